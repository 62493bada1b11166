package yamldoc

import (
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Text is a file's bytes, which are UTF-8 or, with a byte order mark, UTF-16.
func Text(name string, raw []byte) (string, error) {
	text, _, _ := transform.String(unicode.BOMOverride(unicode.UTF8.NewDecoder()), string(raw)) // it marks what it cannot read
	spoiled := "\x00"
	if !utf8.Valid(raw) {
		spoiled += string(utf8.RuneError)
	}
	if i := strings.IndexAny(text, spoiled); i >= 0 {
		at := Pos{name, 1 + strings.Count(text[:i], "\n")}
		return "", at.Errorf("the line has bytes that are not UTF-8 text; save the file as UTF-8")
	}
	return text, nil
}
