package accesslog

import (
	"bytes"

	"cachelab/sim/lang"
)

// combinedLine is what the common and combined formats share. Whatever comes before
// the request or after the size, such as a virtual host or a user agent, is passed over.
type combinedLine struct{ time, request, status, size []byte }

var errNotCombined = lang.Errorf(`is not like host - - [time] "GET /path HTTP/1.1" status size`)

func isCombinedLine(line []byte) bool {
	c, ok := parseCombined(line)
	if ok {
		_, err := new(clock).read(c.time)
		ok = err == nil
	}
	return ok
}

func parseCombined(line []byte) (c combinedLine, ok bool) {
	bracket := max(0, bytes.IndexByte(line, ']'))
	between, rest, _ := bytes.Cut(line[bracket:], []byte(` "`))
	before := line[:bracket+max(0, bytes.LastIndexByte(between, ']'))]
	open := bytes.LastIndexByte(before, '[')
	if open < 0 {
		return c, false
	}
	c.time = before[open+1:]
	// Old servers did not escape a quote in the request, so the one that ends it is the one before a status.
	for end := 0; ; end++ {
		next := closingQuote(rest[end:])
		if next < 0 {
			return c, false
		}
		end += next
		c.request = rest[:end]
		var after []byte
		c.status, after = firstWord(rest[end+1:])
		if _, numeric := digits(c.status); numeric && len(c.status) == 3 {
			c.size, _ = firstWord(after)
			_, numeric = digits(c.size)
			return c, numeric || string(c.size) == "-"
		}
	}
}

func firstWord(text []byte) (word, rest []byte) {
	text = bytes.TrimLeft(text, " \t")
	for i, b := range text {
		if b == ' ' || b == '\t' || b == '"' {
			return text[:i], text[i:]
		}
	}
	return text, nil
}

func (l *Log) readCombined() error {
	return l.eachServerLine(func(line []byte) error {
		c, ok := parseCombined(line)
		if !ok {
			return errNotCombined
		}
		method, target, _ := bytes.Cut(c.request, []byte(" "))
		if protocol := bytes.LastIndex(target, []byte(" HTTP/")); protocol >= 0 {
			target = target[:protocol]
		}
		return l.takeWeb(&cells{keyPart: trim(target), sizePart: c.size, timePart: c.time, opPart: method}, c.status)
	})
}
