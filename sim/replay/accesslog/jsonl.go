package accesslog

import (
	"bytes"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/segmentio/encoding/json"

	"cachelab/sim/lang"
)

const mostDepth = 10_000

var errNotJSON = lang.Errorf("is not one JSON object")

func isJSONLine(line []byte) bool {
	onlyItsStart := len(line) == headBytes && bytes.HasPrefix(line, []byte(`{"`))
	return onlyItsStart || new(jsonWalker).walk(line, func(_, _ []byte) {})
}

var jsonDocument = regexp.MustCompile(`^\s*(\[\s*\{\s*"|\{\s*\n\s*")`)

func isJSONDocument(head []byte) bool { return jsonDocument.Match(head) }

// jsonWalker visits an object's values by their dotted paths, so that a.b is found whether it is nested or is one name.
type jsonWalker struct {
	tokens json.Tokenizer
	path   []byte
	levels []jsonLevel
}

type jsonLevel struct {
	prefix int // of the path
	array  bool
	index  int
}

// walk lends visit each string, number and truth value as text. It is false if line is not one object.
func (w *jsonWalker) walk(line []byte, visit func(path, value []byte)) bool {
	if line = trim(line); len(line) == 0 || line[0] != '{' || !w.shallow(line) || !json.Valid(line) {
		return false
	}
	w.path, w.levels = w.path[:0], w.levels[:0]
	t := &w.tokens
	for t.Reset(line); t.Next(); {
		switch t.Delim {
		case '{', '[':
			w.enter(t.Delim)
		case '}', ']':
			w.levels = w.levels[:len(w.levels)-1]
		case ',':
			w.nextItem()
		case ':':
		default:
			level := w.levels[len(w.levels)-1]
			if t.IsKey && !level.array {
				w.path = append(w.path[:level.prefix], t.String()...)
			} else if t.Value.String() {
				visit(w.path, t.String())
			} else if !t.Value.Null() {
				visit(w.path, t.Value)
			}
		}
	}
	return true
}

// shallow keeps json.Valid, which recurses, from following a line of nothing but brackets.
func (w *jsonWalker) shallow(line []byte) bool {
	if len(line) < mostDepth {
		return true
	}
	for w.tokens.Reset(line); w.tokens.Next(); {
		if w.tokens.Depth > mostDepth {
			return false
		}
	}
	return true
}

func (w *jsonWalker) enter(opener json.Delim) {
	if len(w.levels) > 0 {
		w.path = append(w.path, '.')
	}
	w.levels = append(w.levels, jsonLevel{prefix: len(w.path), array: opener == '[', index: -1})
	w.nextItem()
}

func (w *jsonWalker) nextItem() {
	if level := &w.levels[len(w.levels)-1]; level.array {
		level.index++
		w.path = strconv.AppendInt(w.path[:level.prefix], int64(level.index), 10)
	}
}

func sampleJSON(lines []headLine) sample {
	const mostFields = 200
	var s sample
	var w jsonWalker
	for _, line := range lines {
		w.walk([]byte(line.text), func(path, value []byte) {
			i := slices.IndexFunc(s.columns, func(c column) bool { return c.name == string(path) })
			if i < 0 && len(s.columns) < mostFields {
				i = len(s.columns)
				s.columns = append(s.columns, column{name: string(path)})
			}
			if i >= 0 {
				s.columns[i].values = append(s.columns[i].values, string(value))
			}
		})
	}
	return s
}

func (l *Log) readJSONL() error {
	paths, found := l.byPart(), sampleJSON(l.headLines())
	l.adviseOnColumns(found)
	var w jsonWalker
	var c cells
	var seen [parts]bool
	pick := func(path, value []byte) {
		for part, wanted := range paths {
			if wanted != "" && wanted == string(path) {
				c[part] = value
				seen[part] = true
			}
		}
	}
	err := l.eachLine(func(line []byte) error {
		c = cells{}
		if !w.walk(line, pick) {
			return errNotJSON
		}
		return l.take(&c)
	})
	for part, path := range paths {
		if path != "" && !seen[part] && len(found.columns) > 0 && (err == nil || l.faults.hopeless()) {
			return found.lacks(path, partFlags[part])
		}
	}
	return err
}

// lacks says what to give a flag in place of a path that no line has.
func (s sample) lacks(path, flag string) error {
	names := s.names()
	for _, name := range names {
		if strings.HasSuffix(strings.ToLower("."+name), strings.ToLower("."+path)) {
			return lang.Errorf("has no field %q; use %s %s", path, flag, bare(name))
		}
	}
	return lang.Errorf("has no field %q for %s; it has %s", path, flag, Listed(names))
}

func (s sample) fieldHint(named Columns) lang.Text {
	if _, found := s.likelyKey(); found {
		return s.keyHint(named)
	}
	return lang.Textf(". Its fields are %s", Listed(s.names()))
}
