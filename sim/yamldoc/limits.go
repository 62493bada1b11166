package yamldoc

import (
	"slices"

	"github.com/goccy/go-yaml/lexer"
	"github.com/goccy/go-yaml/token"
)

const (
	MaxBytes     = 1 << 20
	MaxDepth     = 32
	MaxKeys      = 1000 // in one mapping
	MaxPathBytes = 300  // of a key and those that it is under; the parser copies them for every value
	MaxEmpty     = 1000 // keys and list items with no value

	// These are once aliases are expanded.
	MaxValues    = 500_000
	MaxTextBytes = 16 << 20
)

// tokenize looks at a long text's beginning first. The lexer takes 250 bytes for
// each token and cannot be stopped, and most texts that pass a limit do so early.
func tokenize(text string, at func(line int) Pos) (token.Tokens, error) {
	for length := 16 << 10; length < len(text)/2; length *= 4 {
		if err := refuseCostly(beforeTheCut(lexer.Tokenize(text[:length])), at); err != nil {
			return nil, err
		}
	}
	tokens := lexer.Tokenize(text)
	return tokens, refuseCostly(tokens, at)
}

// beforeTheCut leaves out the tokens that the rest of the text might have changed.
func beforeTheCut(tokens token.Tokens) token.Tokens {
	if i := slices.IndexFunc(tokens, func(t *token.Token) bool { return t.Type == token.InvalidType }); i >= 0 {
		tokens = tokens[:i]
	}
	const unsure = 3
	return tokens[:max(0, len(tokens)-unsure)]
}

// level is a mapping or a list that a token is inside.
type level struct {
	column   int // of a block
	keys     int // so far, of a block
	keyBytes int // of the latest
}

// nesting is the blocks that a token is inside, and then the brackets.
type nesting struct {
	levels   []level
	brackets int
}

func (n *nesting) open() {
	n.levels = append(n.levels, level{})
	n.brackets++
}

func (n *nesting) close() {
	if n.brackets > 0 {
		n.levels = n.levels[:len(n.levels)-1]
		n.brackets--
	}
}

// enter returns the level of an entry that starts in a column.
func (n *nesting) enter(column int) *level {
	if n.brackets == 0 {
		n.levels = slices.DeleteFunc(n.levels, func(l level) bool { return l.column > column })
		if len(n.levels) == 0 || n.levels[len(n.levels)-1].column < column {
			n.levels = append(n.levels, level{column: column})
		}
	}
	return &n.levels[len(n.levels)-1]
}

func (n *nesting) pathBytes() (total int) {
	for _, l := range n.levels {
		total += l.keyBytes
	}
	return total
}

// refuseCostly applies the limits on nesting, keys and empty values before
// the parser runs, since its time or its memory grows with the square of each.
func refuseCostly(tokens token.Tokens, at func(line int) Pos) error {
	var inside nesting
	empties := 0
	for _, t := range tokens {
		here := at(t.Position.Line)
		switch t.Type {
		case token.SequenceStartType, token.MappingStartType:
			inside.open()
		case token.SequenceEndType, token.MappingEndType:
			inside.close()
		case token.SequenceEntryType, token.MappingKeyType, token.MappingValueType:
			column := t.Position.Column
			if t.Type == token.MappingValueType && t.Prev != nil {
				column = t.Prev.Position.Column
			}
			if hasNoValue(t, column) {
				if empties++; empties > MaxEmpty {
					return here.Errorf("more empty values than the limit of %d", MaxEmpty)
				}
			}
			if l := inside.enter(column); t.Type == token.MappingValueType {
				if err := inside.addKey(l, keyBefore(t), here); err != nil {
					return err
				}
			}
		}
		if len(inside.levels) > MaxDepth {
			return tooDeep(here)
		}
	}
	return nil
}

func (n *nesting) addKey(l *level, key string, at Pos) error {
	l.keys++
	l.keyBytes = len(key)
	switch {
	case n.brackets == 0 && l.keys > MaxKeys:
		return tooManyKeys(at)
	case n.pathBytes() > MaxPathBytes:
		return at.Errorf(`the key %s, with those that it is under, is longer than the limit of %d bytes; if it is text with ": " in it, put it in quotes`, quote(key), MaxPathBytes)
	}
	return nil
}

func keyBefore(colon *token.Token) string {
	key := colon.Prev
	for key != nil && key.Type == token.CommentType {
		key = key.Prev
	}
	if key == nil {
		return ""
	}
	return key.Value
}

// hasNoValue looks at what follows the ":" or "-" of an entry that starts in a column.
func hasNoValue(t *token.Token, column int) bool {
	next := t.Next
	for next != nil && next.Type == token.CommentType {
		next = next.Next
	}
	return next == nil || next.Type == token.CollectEntryType || next.Type == token.MappingEndType ||
		next.Position.Line > t.Position.Line && next.Position.Column <= column
}

func tooDeep(at Pos) error { return at.Errorf("nested deeper than the limit of %d levels", MaxDepth) }

func tooManyKeys(at Pos) error {
	return at.Errorf("more keys in one mapping than the limit of %d", MaxKeys)
}
