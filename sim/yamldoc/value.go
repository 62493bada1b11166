package yamldoc

import (
	"iter"
	"slices"
	"strconv"
	"strings"

	"cachelab/sim/lang"
)

// Value reads a Node as the type that the caller expects. The first mistake in
// the document sticks, so a caller reads everything and asks for Err once.
type Value struct {
	node *Node // nil if the key was left out
	pos  Pos
	path string
	err  *error
}

// Root starts reading a document.
func Root(n *Node) Value { return Value{node: n, pos: n.Pos, err: new(error)} }

func (v Value) Err() error    { return *v.err }
func (v Value) Node() *Node   { return v.node }
func (v Value) Pos() Pos      { return v.pos }
func (v Value) Path() string  { return v.path }
func (v Value) Present() bool { return v.node != nil }
func (v Value) IsMap() bool   { return v.is(mapping) }
func (v Value) IsList() bool  { return v.is(list) }
func (v Value) IsEmpty() bool { return v.is(empty) }

func (v Value) is(s shape) bool { return v.node != nil && v.node.shape == s }

// Fail records a mistake in this value.
func (v Value) Fail(format string, args ...any) {
	v.Report(&Error{Pos: v.pos, Path: v.path, Message: lang.Textf(format, args...)})
}

// Report records an error that already names its place. It ignores nil.
func (v Value) Report(err error) {
	if *v.err == nil {
		*v.err = err
	}
}

// Get is the value of a key, which may not be Present.
func (v Value) Get(key string) Value { return v.descend(key, v.node.child(key)) }

// As reads another node in v's place.
func (v Value) As(n *Node) Value {
	v.node = n
	return v
}

// Apart is v with a record of mistakes of its own, for a caller that reports them later.
func (v Value) Apart() Value {
	v.err = new(error)
	return v
}

// Need is Get for a key that must be there.
func (v Value) Need(key string) Value {
	child := v.Get(key)
	if !child.Present() {
		v.Fail("needs the key %q", key)
	}
	return child
}

func (v Value) descend(name string, n *Node) Value {
	child := Value{node: n, pos: v.pos, path: name, err: v.err}
	if v.path != "" {
		child.path = v.path + "." + name
	}
	if n != nil {
		child.pos = n.Pos
	}
	return child
}

// Only checks that v is a mapping with no keys but these.
func (v Value) Only(known ...string) Value {
	if v.isOtherThan(mapping) {
		v.Fail("needs keys and values, such as {%s: ...}", known[0])
	}
	if !v.IsMap() {
		return v
	}
	for i, key := range v.node.keys {
		if !slices.Contains(known, key) {
			at := v
			at.pos = v.node.keyPos[i]
			at.Fail("unknown key %s; %s", quote(key), keyAdvice(key, known))
		}
	}
	return v
}

func keyAdvice(key string, known []string) lang.Text {
	if _, err := strconv.Atoi(key); err == nil {
		return lang.Textf("a comma starts a new key, so write numbers without one, such as 1000")
	}
	if strings.ContainsAny(key, ":：") {
		return lang.Textf(`a key ends with ":" and a space`)
	}
	return Suggest(key, known)
}

// Entries ranges over a mapping in the order written.
func (v Value) Entries() iter.Seq2[string, Value] {
	return func(yield func(string, Value) bool) {
		if v.isOtherThan(mapping) {
			v.Fail("needs keys and values")
		}
		if v.IsMap() {
			for i, key := range v.node.keys {
				if !yield(key, v.descend(key, v.node.children[i])) {
					return
				}
			}
		}
	}
}

// Items is a list's items.
func (v Value) Items() []Value {
	if v.isOtherThan(list) {
		v.Fail(`needs a list, with "- " before each item`)
	}
	if !v.IsList() {
		return nil
	}
	items := make([]Value, len(v.node.children))
	for i := range items {
		items[i] = v.Item(i)
	}
	return items
}

// Item is one of Items, counting from 0.
func (v Value) Item(i int) Value { return v.descend(strconv.Itoa(i+1), v.node.children[i]) }

// OneOrMany is a list's items, or a lone value as a list of one.
func (v Value) OneOrMany() []Value {
	if v.IsList() || !v.Present() {
		return v.Items()
	}
	return []Value{v}
}

// isOtherThan lets an empty value pass as an empty collection: that is what commenting out its lines leaves behind.
func (v Value) isOtherThan(s shape) bool { return v.Present() && !v.is(s) && !v.IsEmpty() }

// quote shows a user's text in a message, escaped and of bounded length.
func quote(text string) string {
	if runes := []rune(text); len(runes) > 40 {
		text = string(runes[:40]) + "..."
	}
	return strconv.Quote(text)
}
