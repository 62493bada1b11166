package accesslog

import (
	"bytes"
	"cmp"
	"strings"

	"cachelab/sim/lang"
)

const fieldsDirective, dateDirective = "#Fields:", "#Date:"

// w3c reads the extended log format of IIS and CloudFront. A #Fields line names the columns until the next one.
type w3c struct {
	*Log
	width                       int
	at                          places
	method, query, date, status int    // columns, or -1
	day                         []byte // from #Date, for a log with no date column

	row       [][]byte
	key, time []byte
}

func (l *Log) readW3C() error { return l.eachServerLine((&w3c{Log: l}).readLine) }

func (w *w3c) readLine(line []byte) error {
	if line[0] == '#' {
		w.direct(line)
		return nil
	}
	if w.width == 0 {
		return lang.Errorf("comes before any #Fields line")
	}
	if w.split(line); len(w.row) != w.width {
		return lang.Errorf("has a field count of %d, but #Fields names %d", len(w.row), w.width)
	}
	var c cells
	w.at.pick(w.row, &c)
	if query := w.cell(w.query); len(query) > 0 && string(query) != "-" {
		w.key = joined(w.key, c[keyPart], '?', query)
		c[keyPart] = w.key
	}
	if day := w.dayOfRow(); day != nil && isTimeOfDay(c[timePart]) {
		w.time = joined(w.time, day, ' ', c[timePart])
		c[timePart] = w.time
	}
	if string(c[keyPart]) == "-" {
		c[keyPart] = nil
	}
	if w.Op != "" || w.method < 0 {
		return w.take(&c)
	}
	c[opPart] = w.row[w.method]
	return w.takeWeb(&c, w.cell(w.status))
}

func (w *w3c) cell(column int) []byte {
	if column < 0 {
		return nil
	}
	return w.row[column]
}

func (w *w3c) dayOfRow() []byte {
	if w.date < 0 {
		return w.day
	}
	return w.row[w.date]
}

func isTimeOfDay(text []byte) bool { return bytes.IndexByte(text, ':') == len("15") }

func joined(buffer, left []byte, between byte, right []byte) []byte {
	return append(append(append(buffer[:0], left...), between), right...)
}

func (w *w3c) direct(line []byte) {
	if rest, ok := bytes.CutPrefix(line, []byte(dateDirective)); ok {
		day, _ := firstWord(rest)
		w.day = bytes.Clone(day)
	} else if rest, ok := bytes.CutPrefix(line, []byte(fieldsDirective)); ok && w.lines.ended {
		w.failed = w.setFields(strings.Fields(string(rest)))
	}
}

func (w *w3c) setFields(names []string) (err error) {
	firstOf := func(usual ...string) string {
		for _, name := range usual {
			if indexOf(name, names) >= 0 {
				return name
			}
		}
		return usual[0]
	}
	columns := w.Columns
	columns.Key = cmp.Or(columns.Key, firstOf("cs-uri-stem", "cs-uri"))
	if w.HasSizes() {
		columns.Size = cmp.Or(columns.Size, firstOf("sc-bytes", "bytes"))
	}
	if w.readsTimes() {
		columns.Time = cmp.Or(columns.Time, "time")
	}
	w.width = len(names)
	w.method = indexOf("cs-method", names)
	w.date = indexOf("date", names)
	w.status = indexOf("sc-status", names)
	w.query = -1
	if w.Key == "" && columns.Key == "cs-uri-stem" {
		w.query = indexOf("cs-uri-query", names)
	}
	w.at, err = columns.locate(names, w.lines.number)
	return err
}

// split cuts at tabs if there are any, as CloudFront has; otherwise at spaces outside quotes.
func (w *w3c) split(line []byte) {
	line = bytes.Trim(line, " ")
	if bytes.IndexByte(bytes.TrimRight(line, "\t"), '\t') >= 0 {
		w.row = splitInto(w.row[:0], line, []byte("\t"))
		for len(w.row) > w.width && len(w.row[len(w.row)-1]) == 0 {
			w.row = w.row[:len(w.row)-1]
		}
		return
	}
	w.row = w.row[:0]
	line = trim(line)
	afterQuotes := len(line) - bytes.LastIndex(line, []byte(`" `)) // a quote among this many last bytes is never closed
	if bytes.HasSuffix(line, quote) {
		afterQuotes = 1
	}
	for ; len(line) > 0; line = bytes.TrimLeft(line, " ") {
		var field []byte
		if line[0] == '"' && len(line) > afterQuotes {
			field, line, _ = bytes.Cut(line[1:], []byte(`" `))
			field = bytes.TrimSuffix(field, quote)
		} else {
			field, line, _ = bytes.Cut(line, []byte(" "))
		}
		w.row = append(w.row, field)
	}
}
