package accesslog

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"cachelab/sim/lang"
)

// sample is the first rows of a log, by column. It serves only to word advice: no result rests on a guess.
type sample struct {
	columns []column
	flags   string // that the log needs beside --column
}

type column struct {
	name   string // or number
	values []string
}

func (s sample) names() []string {
	var names []string
	for _, c := range s.columns {
		names = append(names, c.name)
	}
	return names
}

func sampleTable(lines []headLine, shape layout) sample {
	var s sample
	for i, name := range shape.first.cells(shape.separator) {
		if !shape.header || name == "" || isNumber(name) {
			name = strconv.Itoa(i + 1)
		}
		s.columns = append(s.columns, column{name: name})
	}
	for _, line := range lines {
		isRow := line.number > shape.first.number || line.number == shape.first.number && !shape.header
		if cells := line.cells(shape.separator); isRow && len(cells) == len(s.columns) {
			for i, cell := range cells {
				s.columns[i].values = append(s.columns[i].values, cell)
			}
		}
	}
	return s
}

// guessTable is empty unless some separator cuts nearly all of the lines into as many cells.
func guessTable(lines []headLine, candidates []rune) sample {
	if len(lines) == 0 {
		return sample{}
	}
	for _, separator := range candidates {
		width := len(lines[len(lines)/2].cells(separator))
		rows := slices.DeleteFunc(slices.Clone(lines), func(line headLine) bool { return len(line.cells(separator)) != width })
		if width < 2 || 4*len(rows) < 3*len(lines) {
			continue
		}
		var flags string
		shape, err := Format{Columns: Columns{Key: "1"}, Separator: separator}.layoutOf(rows)
		if err != nil {
			shape.header = slices.ContainsFunc(rows[0].cells(separator), keyName.MatchString)
			if !shape.header {
				flags = " --header=false"
			}
		}
		if _, err := (Format{Columns: Columns{Key: "2"}, Header: &shape.header}).layoutOf(rows); err != nil || separator == ' ' {
			flags = " --separator '" + strings.ReplaceAll(string(separator), "\t", `\t`) + "'" + flags
		}
		s := sampleTable(rows, shape)
		s.flags = flags
		return s
	}
	return sample{}
}

var (
	keyName   = regexp.MustCompile(`(?i)(^|[._ -]|cache|request)(key|uri|url|path)$`)
	countName = regexp.MustCompile(`(?i)^(op_?count|count|requests|hits)$`)
)

// likelyKey is the column that is named like a key or, failing that, has the most values of those that repeat some.
func (s sample) likelyKey() (likely column, found bool) {
	most := 1
	for _, c := range s.columns {
		if keyName.MatchString(c.name) && len(c.values) > 0 {
			return c, true
		}
		distinct := len(slices.Compact(slices.Sorted(slices.Values(c.values))))
		comesBack := distinct < len(slices.Compact(slices.Clone(c.values))) // as a time does not
		if comesBack && distinct > most {
			likely, most = c, distinct
		}
	}
	return likely, most > 1
}

// keyHint is a sentence with all the flags that the log seems to need, to go after another. It may be empty.
func (s sample) keyHint(named Columns) lang.Text {
	key, found := s.likelyKey()
	switch {
	case found:
		named.Key = key.name
		return lang.Textf(". For keys like %s, use --column %s%s", quoted(key.values[0]), bare(key.name), s.flags+s.unusedColumns(named))
	case len(s.columns) > 0:
		return lang.Textf(". Its first row is %s; use --column N%s", Listed(s.firstRow()), s.flags)
	}
	return lang.Text{}
}

func (s sample) firstRow() []string {
	var row []string
	for _, c := range s.columns {
		row = append(row, c.values[:min(len(c.values), 1)]...)
	}
	return row
}

func (l *Log) advise(text lang.Text) { l.advice = append(l.advice, text) }

// adviseOnLines points out a table. Keys may have spaces, so those count only if hardly a line repeats.
func (l *Log) adviseOnLines(lines []headLine) {
	distinct := map[string]bool{}
	for _, line := range lines {
		distinct[line.text] = true
	}
	s := guessTable(lines, []rune(separators))
	if len(s.columns) == 0 && len(lines) > 2 && 10*len(distinct) > 9*len(lines) {
		s = guessTable(lines, []rune{' '})
	}
	if len(s.columns) > 0 || len(lines) > 0 && strings.ContainsAny(lines[0].text, separators) {
		l.advise(lang.Textf("each whole line was read as a key. If this is a table, add --column%s", s.keyHint(l.Columns)))
	}
}

func (l *Log) adviseOnColumns(s sample) {
	if flags := s.unusedColumns(l.Columns); flags != "" {
		l.advise(lang.Textf("the log seems to have operations or counts that were not used; to replay them, add%s", flags))
	}
}

// unusedColumns is the flags for operations and counts that none names, each after a space.
func (s sample) unusedColumns(columns Columns) string {
	flags, named := "", columns.byPart()
	for i, c := range s.columns {
		taken := slices.ContainsFunc(named[:], func(name string) bool { return strings.EqualFold(name, c.name) || name == strconv.Itoa(i+1) })
		part := -1
		if c.hasWrites() {
			part = opPart
		} else if countName.MatchString(c.name) && slices.ContainsFunc(c.values, func(count string) bool { return count != "1" && isNumber(count) }) {
			part = countPart
		}
		if !taken && part >= 0 && named[part] == "" {
			named[part] = c.name
			flags += " " + partFlags[part] + " " + bare(c.name)
		}
	}
	return flags
}

// hasWrites says whether nearly all values are the words of operations, and some change their key.
func (c column) hasWrites() bool {
	known, changes := 0, false
	for _, value := range c.values {
		if does := actionOf([]byte(value)); does != unknown && value[0] > '9' {
			known++
			changes = changes || does == writes || does == deletes
		}
	}
	return changes && 10*known >= 9*len(c.values)
}
