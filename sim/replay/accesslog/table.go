package accesslog

import (
	"bufio"
	"bytes"
	"encoding/csv"
	"errors"
	"slices"

	"cachelab/sim/lang"
)

func (l *Log) readTable() error {
	lines := l.headLines()
	shape, err := l.layoutOf(lines)
	if err != nil {
		return err
	}
	names := shape.first.cells(shape.separator)
	at, err := l.locate(names, shape.first.number)
	if err != nil {
		return err
	}
	l.adviseOnColumns(sampleTable(lines, shape))
	for l.lines.number < shape.first.number-1 { // a title
		if _, err := l.lines.next(); err != nil {
			return err
		}
	}
	t := table{Log: l, layout: shape, at: at, rows: newRowSplitter(&l.lines, shape.separator)}
	return l.eachLine(t.readRow)
}

type table struct {
	*Log
	layout
	at       places
	rows     *rowSplitter
	firstRow [][]byte
}

func (t *table) readRow(line []byte) error {
	row, err := t.rows.split(line)
	if err != nil {
		if t.header && t.firstRow == nil {
			t.failed = lang.Errorf("line %d: %w", t.first.number, err)
		}
		return err
	}
	if t.firstRow == nil {
		t.first.number = t.lines.number
		for _, cell := range row {
			t.firstRow = append(t.firstRow, bytes.Clone(cell))
		}
		if t.header {
			return nil
		}
	}
	var fault error
	switch {
	case len(row) != len(t.firstRow) || len(row) <= slices.Max(t.at[:]):
		fault = lang.Errorf("has a column count of %d, but line %d has %d; check its quotes and separators", len(row), t.first.number, len(t.firstRow))
	case t.header && len(row) > 1 && slices.EqualFunc(row, t.firstRow, bytes.Equal): // joined files repeat it
	default:
		var found cells
		t.at.pick(row, &found)
		fault = t.take(&found)
	}
	if fault != nil && !slices.ContainsFunc(row, hasText) {
		return nil
	}
	return fault
}

func hasText(cell []byte) bool { return len(trim(cell)) > 0 }

// rowSplitter cuts a line with no quotes by itself, which is several times as fast, and gives any other to encoding/csv.
type rowSplitter struct {
	lines     *lineReader
	separator []byte
	row       [][]byte

	quoted, unquoted []byte
	source           bytes.Reader
	buffer           *bufio.Reader
	csv              *csv.Reader
}

func newRowSplitter(lines *lineReader, separator rune) *rowSplitter {
	s := &rowSplitter{lines: lines, separator: []byte(string(separator))}
	s.buffer = bufio.NewReader(&s.source)
	s.csv = csv.NewReader(s.buffer)
	s.csv.Comma = separator
	s.csv.FieldsPerRecord = -1
	s.csv.ReuseRecord = true
	return s
}

var quote = []byte(`"`)

// split lends the cells of the row that begins with line.
func (s *rowSplitter) split(line []byte) ([][]byte, error) {
	if bytes.IndexByte(line, '"') < 0 {
		s.row = splitInto(s.row[:0], line, s.separator)
		return s.row, nil
	}
	s.quoted = append(append(s.quoted[:0], line...), '\n')
	var rest []byte
	if bytes.Count(line, quote)%2 == 1 {
		rest = s.restOfRow()
		s.quoted = append(s.quoted, rest...)
	}
	if err := s.unquote(); err != nil {
		return nil, err // and the lines after the first are read again, as rows of their own
	}
	s.lines.number += bytes.Count(rest, []byte("\n"))
	_, err := s.lines.text.Discard(len(rest))
	return s.row, err
}

// restOfRow looks ahead to the end of the line that closes an open quote. It is empty if none does within the limit.
func (s *rowSplitter) restOfRow() []byte {
	text, room := s.lines.text, max(0, MaxLineBytes-len(s.quoted))
	for _, reach := range []int{min(text.Buffered(), room), room} {
		ahead, err := text.Peek(reach)
		end := 0
		for line := range bytes.Lines(ahead) {
			end += len(line)
			whole := line[len(line)-1] == '\n' || err != nil
			if whole && bytes.Count(line, quote)%2 == 1 {
				return ahead[:end]
			}
		}
	}
	return nil
}

func (s *rowSplitter) unquote() error {
	s.source.Reset(s.quoted)
	s.buffer.Reset(&s.source)
	cells, err := s.csv.Read()
	if parse, ok := errors.AsType[*csv.ParseError](err); ok {
		return lang.Errorf(`%w; put such a field in quotes, and write a quote in it as ""`, parse.Err)
	}
	s.row = s.row[:0]
	s.unquoted = slices.Grow(s.unquoted[:0], len(s.quoted))
	for _, cell := range cells {
		start := len(s.unquoted)
		s.unquoted = append(s.unquoted, cell...)
		s.row = append(s.row, s.unquoted[start:])
	}
	return err
}

func splitInto(row [][]byte, line, separator []byte) [][]byte {
	if len(separator) > 1 {
		return slices.AppendSeq(row, bytes.SplitSeq(line, separator))
	}
	for {
		end := bytes.IndexByte(line, separator[0])
		if end < 0 {
			return append(row, line)
		}
		row = append(row, line[:end])
		line = line[end+1:]
	}
}
