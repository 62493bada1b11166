// Package yamldoc reads the YAML that people write. Every value remembers its
// file and line, so that a mistake can be named along with its fix.
package yamldoc

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"cachelab/sim/lang"
)

type shape int

const (
	empty shape = iota
	scalar
	list
	mapping
)

// Node is a value in a document. It is never changed, so trees share nodes.
type Node struct {
	Pos
	shape    shape
	text     string
	keys     []string // of a mapping, beside its children
	keyPos   []Pos
	children []*Node
}

// Pos is where a value was written. Line is 0 for a command-line flag.
type Pos struct {
	File string
	Line int
}

func (p Pos) String() string {
	if p.Line == 0 {
		return p.File
	}
	return fmt.Sprintf("%s:%d", p.File, p.Line)
}

// Error is a mistake in a document.
type Error struct {
	Pos
	Path    string // of the value, or ""
	Message lang.Text
}

func (e *Error) Error() string   { return e.Text().EN }
func (e *Error) Text() lang.Text { return lang.Textf("%s: %s", e.Pos, e.WithPath()) }

// WithPath is the mistake without its file and line.
func (e *Error) WithPath() lang.Text {
	if e.Path == "" {
		return e.Message
	}
	return lang.Textf("%s: %s", e.Path, e.Message)
}

// Errorf returns a mistake at p. Its format and arguments are those of lang.Errorf.
func (p Pos) Errorf(format string, args ...any) error {
	return &Error{Pos: p, Message: lang.Textf(format, args...)}
}

// Scalar is a value that was worked out, not written.
func Scalar(at Pos, text string) *Node { return &Node{Pos: at, shape: scalar, text: text} }

func (n *Node) child(key string) *Node {
	if n != nil {
		if i := slices.Index(n.keys, key); i >= 0 {
			return n.children[i]
		}
	}
	return nil
}

// With returns n with value at a dotted path, such as cache.l1.ttl or script.2.
// List items count from 1 and are replaced whole; mappings merge key by key.
func (n *Node) With(path string, value *Node) (*Node, error) {
	if strings.Count(path, ".") >= MaxDepth {
		return nil, value.Errorf("the path is nested deeper than the limit of %d", MaxDepth)
	}
	key, rest, deeper := strings.Cut(path, ".")
	if n != nil && n.shape == list {
		i, err := strconv.Atoi(key)
		if err != nil || i < 1 || i > len(n.children) {
			return nil, value.Errorf("there is no item %q; the list has items 1 to %d", key, len(n.children))
		}
		if deeper {
			if value, err = n.children[i-1].With(rest, value); err != nil {
				return nil, err
			}
		}
		changed := *n
		changed.children = slices.Clone(n.children)
		changed.children[i-1] = value
		return &changed, nil
	}
	if !deeper {
		return n.put(key, value.Pos, merge(n.child(key), value)), nil
	}
	child, err := n.child(key).With(rest, value)
	if err != nil {
		return nil, err
	}
	return n.put(key, value.Pos, child), nil
}

// Append returns a list that is n and then some items.
func (n *Node) Append(items ...*Node) *Node {
	longer := *n
	longer.children = slices.Concat(n.children, items)
	return &longer
}

// Without returns a mapping that lacks a key.
func (n *Node) Without(key string) *Node {
	i := slices.Index(n.keys, key)
	if i < 0 {
		return n
	}
	shorter := *n
	shorter.keys = slices.Delete(slices.Clone(n.keys), i, i+1)
	shorter.keyPos = slices.Delete(slices.Clone(n.keyPos), i, i+1)
	shorter.children = slices.Delete(slices.Clone(n.children), i, i+1)
	return &shorter
}

// Rewritten returns n with the text of each scalar in it replaced.
func (n *Node) Rewritten(rewrite func(at Pos, text string) string) *Node {
	if n.shape == scalar {
		return Scalar(n.Pos, rewrite(n.Pos, n.text))
	}
	changed := *n
	changed.children = nil
	for _, child := range n.children {
		changed.children = append(changed.children, child.Rewritten(rewrite))
	}
	return &changed
}

// List is a list that was put together, not written.
func List(at Pos, items ...*Node) *Node { return &Node{Pos: at, shape: list, children: items} }

func merge(base, over *Node) *Node {
	if base == nil || base.shape != mapping || over.shape != mapping {
		return over
	}
	for i, key := range over.keys {
		base = base.put(key, over.keyPos[i], merge(base.child(key), over.children[i]))
	}
	return base
}

// put returns a mapping that is n with one key set.
func (n *Node) put(key string, at Pos, value *Node) *Node {
	changed := &Node{Pos: at, shape: mapping}
	if n != nil && n.shape == mapping {
		changed.Pos = n.Pos
		changed.keys, changed.keyPos = slices.Clone(n.keys), slices.Clone(n.keyPos)
		changed.children = slices.Clone(n.children)
	}
	if i := slices.Index(changed.keys, key); i >= 0 {
		changed.children[i] = value
	} else {
		changed.add(key, at, value)
	}
	return changed
}

func (n *Node) add(key string, at Pos, value *Node) {
	n.keys, n.keyPos, n.children = append(n.keys, key), append(n.keyPos, at), append(n.children, value)
}

var plainScalar = regexp.MustCompile(`^[\pL\pN_.%+-]+$`)

// String is the node as YAML on one line.
func (n *Node) String() string {
	parts := make([]string, len(n.children))
	for i, child := range n.children {
		parts[i] = child.String()
		if n.shape == mapping {
			parts[i] = n.keys[i] + ": " + parts[i]
		}
	}
	switch n.shape {
	case list:
		return "[" + strings.Join(parts, ", ") + "]"
	case mapping:
		return "{" + strings.Join(parts, ", ") + "}"
	case empty:
		return "null"
	}
	if plainScalar.MatchString(n.text) && !strings.EqualFold(n.text, "null") && n.text != "-" && n.text[0] != '%' {
		return n.text
	}
	return strconv.Quote(n.text)
}
