package accesslog

import (
	"bytes"
	"strconv"
	"strings"

	"cachelab/sim/lang"
)

// headLine is one of the first lines that are not blank.
type headLine struct {
	text   string
	number int
}

const mostHeadLines = 1000

// headLines leaves out a line that the head has only part of, unless there is no other.
func (l *Log) headLines() []headLine {
	var lines []headLine
	number := 0
	for line := range bytes.Lines(l.head) {
		number++
		partial := len(l.head) == headBytes && !bytes.HasSuffix(line, []byte("\n"))
		if partial && len(lines) > 0 || len(lines) == mostHeadLines {
			break
		}
		if len(bytes.Trim(line, separators+" \r\n")) > 0 {
			lines = append(lines, headLine{string(withoutEnd(line)), number})
		}
	}
	return lines
}

// recognize names the format that at least half of some lines have, if any.
func recognize(lines []headLine) string {
	for _, line := range lines[:min(len(lines), headerLines)] {
		if strings.HasPrefix(line.text, fieldsDirective) {
			return W3C
		}
	}
	for _, format := range []struct {
		name string
		has  func([]byte) bool
	}{{JSONL, isJSONLine}, {Monitor, isMonitorLine}, {Combined, isCombinedLine}, {Twitter, isTwitterLine}} {
		matches := 0
		for _, line := range lines {
			if format.has([]byte(line.text)) {
				matches++
			}
		}
		if matches > 0 && 2*matches >= len(lines) {
			return format.name
		}
	}
	return ""
}

func (l *Log) chooseFormat() error {
	lines := l.headLines()
	known := recognize(lines)
	l.looksLike = known
	switch {
	case l.Name != "":
		if known != "" && known != l.Name {
			l.advise(lang.Textf("it was read as --format %s, but looks like --format %s", l.Name, known))
		}
	case known == W3C, known == JSONL && !l.describesTable(), known != "" && l.Key == "":
		l.Name = known
	case known == Combined && l.isAwksPath(lines[0]):
		return lang.Errorf("is a web server's log, in which column %s is not the path; leave out --column and --separator, and use --format combined", l.Key)
	case known != "":
		l.Name = Table
		l.advise(lang.Textf("it was read as a table, but looks like a known format; leave out the columns and --separator, and use --format %s", known))
	case isJSONDocument(l.head):
		return lang.Errorf("is JSON, but not one object a line; convert it with jq -c, or add --format lines if each line is a key")
	case l.Key != "" || l.Tabular:
		l.Name = Table
	default:
		l.Name = Lines
		l.adviseOnLines(lines)
	}
	switch {
	case l.Name == Table && l.Key == "":
		return lang.Errorf("say which column holds the keys, with --column NAME or --column NUMBER%s", guessTable(lines, l.candidates()).keyHint(l.Columns))
	case l.Name == JSONL && l.Key == "":
		return lang.Errorf("is JSON lines; name the field that holds the keys with --column%s", sampleJSON(lines).fieldHint(l.Columns))
	}
	return nil
}

// isAwksPath says whether the key's column is the path only to awk, which splits inside quotes as a table does not.
func (l *Log) isAwksPath(line headLine) bool {
	column, _ := strconv.Atoi(l.Key)
	before, _, _ := strings.Cut(line.text, `] "`)
	return column == len(strings.Fields(before))+2
}
