package yamldoc

import (
	"errors"
	"io"
	"strings"
	"unicode/utf8"

	"github.com/goccy/go-yaml"
	"github.com/goccy/go-yaml/ast"
	"github.com/goccy/go-yaml/parser"
)

// Read parses one document, whose bytes are as for Text.
func Read(name string, r io.Reader) (*Node, error) {
	raw, err := io.ReadAll(io.LimitReader(r, MaxBytes+1))
	if err != nil {
		return nil, err
	}
	if len(raw) > MaxBytes {
		return nil, Pos{File: name}.Errorf("the file is larger than the limit of 1 MiB")
	}
	text, err := Text(name, raw)
	if err != nil {
		return nil, err
	}
	return parse(text, func(line int) Pos { return Pos{name, line} })
}

// Typed parses a value that was typed, not saved. Mistakes name only source.
func Typed(source, text string) (*Node, error) {
	if !utf8.ValidString(text) {
		return nil, Pos{File: source}.Errorf("has bytes that are not UTF-8 text; set the terminal to UTF-8")
	}
	return parse(text, func(int) Pos { return Pos{File: source} })
}

func parse(text string, at func(line int) Pos) (*Node, error) {
	tokens, err := tokenize(strings.ReplaceAll(text, "\r\n", "\n"), at)
	if err != nil {
		return nil, err
	}
	file, err := parser.Parse(tokens, 0)
	if err != nil {
		if syntax, ok := errors.AsType[yaml.Error](err); ok && syntax.GetToken() != nil {
			line := syntax.GetToken().Position.Line
			return nil, at(line).Errorf("not valid YAML: %s", explain(syntax.GetMessage(), text, line))
		}
		return nil, at(0).Errorf("not valid YAML: %v", err)
	}
	var body ast.Node
	for _, doc := range file.Docs {
		if doc.Body == nil || doc.Body.Type() == ast.DirectiveType {
			continue
		}
		if body != nil {
			return nil, at(doc.Body.GetToken().Position.Line).Errorf("a second document starts here; keep one to a file")
		}
		body = doc.Body
	}
	if body == nil {
		return &Node{Pos: at(1)}, nil
	}
	return (&converter{at: at, anchors: map[string]ast.Node{}}).convert(body, 0)
}

type converter struct {
	at      func(line int) Pos
	anchors map[string]ast.Node
	values  int
	bytes   int // of text
}

func (c *converter) convert(source ast.Node, depth int) (*Node, error) {
	n := &Node{Pos: c.at(source.GetToken().Position.Line)}
	if c.values++; c.values > MaxValues {
		return nil, n.Errorf("with its aliases expanded, the file has more than the limit of %d values", MaxValues)
	}
	if depth > MaxDepth {
		return nil, tooDeep(n.Pos)
	}
	switch source := source.(type) {
	case *ast.AnchorNode:
		c.anchors[source.Name.GetToken().Value] = source.Value
		return c.convert(source.Value, depth)
	case *ast.AliasNode:
		name := source.Value.GetToken().Value
		if c.anchors[name] == nil {
			return nil, n.Errorf("the alias *%s has no anchor; define &%s above it", name, name)
		}
		return c.convert(c.anchors[name], depth+1)
	case *ast.TagNode:
		return nil, n.Errorf("the tag %s has no meaning here; remove it", source.Start.Value)
	case *ast.NullNode:
	case *ast.LiteralNode:
		n.shape, n.text = scalar, source.Value.Value
	case *ast.SequenceNode:
		n.shape = list
		for _, item := range source.Values {
			child, err := c.convert(item, depth+1)
			if err != nil {
				return nil, err
			}
			n.children = append(n.children, child)
		}
	case *ast.MappingNode:
		return c.convertMapping(n, source, depth)
	default:
		n.shape, n.text = scalar, source.GetToken().Value
	}
	if c.bytes += len(n.text); c.bytes > MaxTextBytes {
		return nil, n.Errorf("with its aliases expanded, the file has more than the limit of %d MiB of text", MaxTextBytes>>20)
	}
	return n, nil
}

func (c *converter) convertMapping(n *Node, source *ast.MappingNode, depth int) (*Node, error) {
	if len(source.Values) > MaxKeys {
		return nil, tooManyKeys(n.Pos)
	}
	n.shape = mapping
	var inherited []*Node
	for _, pair := range source.Values {
		child, err := c.convert(pair.Value, depth+1)
		if err != nil {
			return nil, err
		}
		key := pair.Key.GetToken()
		switch {
		case !pair.Key.IsMergeKey():
			n.add(key.Value, c.at(key.Position.Line), child)
		case child.shape == list:
			inherited = append(inherited, child.children...)
		default:
			inherited = append(inherited, child)
		}
	}
	return inherit(n, inherited)
}

// inherit applies <<. Inherited keys come first, since overrides apply in order.
func inherit(own *Node, parents []*Node) (*Node, error) {
	n := &Node{Pos: own.Pos, shape: mapping}
	for _, source := range append(parents, own) {
		if source.shape != mapping {
			return nil, n.Errorf("<< needs an alias of a mapping")
		}
		for i, key := range source.keys {
			if source == own || own.child(key) == nil && n.child(key) == nil {
				n.add(key, source.keyPos[i], source.children[i])
			}
		}
		if len(n.keys) > MaxKeys {
			return nil, tooManyKeys(n.Pos)
		}
	}
	return n, nil
}
