package accesslog

import (
	"encoding/csv"
	"slices"
	"strconv"
	"strings"

	"cachelab/sim/lang"
)

// headerLines is how far down a header is looked for.
const headerLines = 20

// separators are tried in this order.
const separators = "\t,;|"

// layout is the shape of a table.
type layout struct {
	separator rune
	first     headLine
	header    bool // first is a header, not a request
}

// cells is nil if the line cannot be read with this separator.
func (l headLine) cells(separator rune) []string {
	r := csv.NewReader(strings.NewReader(l.text))
	r.Comma, r.LazyQuotes = separator, true
	cells, _ := r.Read()
	for i := range cells {
		cells[i] = strings.TrimSpace(cells[i])
	}
	return cells
}

func (l headLine) filled(separator rune) int {
	return len(slices.DeleteFunc(l.cells(separator), func(cell string) bool { return cell == "" }))
}

func (f Format) candidates() []rune {
	if f.Separator != 0 {
		return []rune{f.Separator}
	}
	return []rune(separators)
}

func (f Format) layoutOf(lines []headLine) (layout, error) {
	if len(lines) == 0 {
		return layout{}, lang.Errorf("has no row in its first %d KiB", headBytes>>10)
	}
	lines = lines[:min(len(lines), headerLines)]
	for part, column := range f.byPart() {
		if _, err := strconv.Atoi(column); err == nil || column == "" {
			continue
		}
		if f.Header != nil && !*f.Header {
			return layout{}, lang.Errorf("with no header, %s needs a number", partFlags[part])
		}
		return byName(column, partFlags[part], lines, f.candidates())
	}
	return f.byNumber(lines, f.candidates())
}

// byName takes the first line that names the column as the header, and so passes over a title.
func byName(name, flag string, lines []headLine, candidates []rune) (layout, error) {
	var widest, header []string
	var found layout
	for _, line := range lines {
		for _, separator := range candidates {
			cells := line.cells(separator)
			if len(cells) > len(widest) {
				widest = cells
			}
			if indexOf(name, cells) >= 0 && len(cells) > len(header) {
				found, header = layout{separator: separator, first: line, header: true}, cells
			}
		}
		if len(header) == 1 && len(candidates) > 1 {
			found.separator = ',' // any would do for the header, but a row with a comma is then refused
		}
		if header != nil {
			return found, nil
		}
	}
	if len(candidates) > 1 && indexOf(name, lines[0].cells(' ')) >= 0 {
		return found, errSpaces
	}
	return found, lang.Errorf("has no column %q in its first %d lines; the widest has %s. Check %s and --separator",
		name, headerLines, Listed(widest), flag)
}

var errSpaces = lang.Errorf("its columns seem to have spaces between them; add --separator ' '")

func indexOf(name string, header []string) int {
	name = strings.TrimSpace(name)
	if column := slices.Index(header, name); column >= 0 {
		return column
	}
	return slices.IndexFunc(header, func(cell string) bool { return strings.EqualFold(cell, name) })
}

// places says which column, from 0, has each part of a request; -1 is none.
type places [parts]int

// locate finds the columns in the header, or first row, of some line.
func (c Columns) locate(header []string, line int) (at places, err error) {
	for part, name := range c.byPart() {
		number, err := strconv.Atoi(name)
		byNumber := err == nil
		column := number - 1
		if !byNumber && name != "" {
			column = indexOf(name, header)
		}
		switch {
		case name == "":
		case byNumber && number < 1:
			return at, lang.Errorf("columns count from 1, so there is no column %d", number)
		case column < 0 || column >= len(header):
			return at, lang.Errorf("line %d has no column %s, only %s. Check %s and --separator", line, bare(name), Listed(header), partFlags[part])
		case !byNumber && slices.Contains(header[column+1:], header[column]):
			return at, lang.Errorf("line %d names %q twice; give %s a number", line, name, partFlags[part])
		}
		at[part] = column
	}
	return at, nil
}

func (f Format) byNumber(lines []headLine, candidates []rune) (layout, error) {
	first := lines[0]
	l := layout{separator: ',', first: first}
	fits := slices.DeleteFunc(slices.Clone(candidates), func(separator rune) bool { return len(first.cells(separator)) < 2 })
	switch {
	case len(candidates) == 1:
		l.separator = f.Separator
	case len(fits) == 1, slices.Contains(fits, '\t'):
		l.separator = fits[0]
	case len(fits) > 1:
		return l, lang.Errorf("line %d could be split at %q or at %q; choose with --separator", first.number, fits[0], fits[1])
	}
	cells := first.cells(l.separator)
	isWide := func(separator rune) bool { return lines[len(lines)-1].filled(separator) > 1 }
	if (f.Header == nil || *f.Header) && first.filled(l.separator) == 1 && slices.ContainsFunc(candidates, isWide) {
		return l, lang.Errorf("line %d looks like a title; remove it, or give --column a name", first.number)
	}
	if _, err := f.locate(cells, first.number); err != nil {
		if len(cells) == 1 && len(candidates) > 1 && len(first.cells(' ')) > 1 {
			err = errSpaces
		}
		return l, err
	}
	if f.Header != nil {
		l.header = *f.Header
		return l, nil
	}
	// A header is words above numbers. With no numbers, nothing tells it from a request.
	numeric := 0
	for _, line := range lines[1:] {
		if slices.ContainsFunc(line.cells(l.separator), isNumber) {
			numeric++
		}
	}
	if l.header = !slices.ContainsFunc(cells, isNumber); l.header && 2*numeric < len(lines) {
		return l, lang.Errorf("line %d (%s) may be a header or a request; add --header or --header=false", first.number, Listed(cells))
	}
	return l, nil
}

func isNumber(cell string) bool {
	_, err := strconv.ParseFloat(cell, 64)
	return err == nil && strings.ContainsAny(cell, "0123456789")
}
