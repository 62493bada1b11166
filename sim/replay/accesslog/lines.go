package accesslog

import (
	"bufio"
	"bytes"
	"io"

	"cachelab/sim/lang"
)

// lineReader's buffer holds the longest line.
type lineReader struct {
	text   *bufio.Reader
	number int  // of the last line
	ended  bool // the last line had a line end
}

// next lends a line, without its end.
func (r *lineReader) next() ([]byte, error) {
	line, err := r.text.ReadSlice('\n')
	if err != nil && err != bufio.ErrBufferFull && (err != io.EOF || len(line) == 0) {
		return nil, err
	}
	r.number++
	r.ended = err == nil
	line = withoutEnd(line)
	if len(line) > MaxLineBytes {
		return nil, lang.Errorf("line %d is longer than the limit of %d MiB", r.number, MaxLineBytes>>20)
	}
	return line, nil
}

func withoutEnd(line []byte) []byte {
	if last := len(line) - 1; last >= 0 && line[last] == '\n' {
		line = line[:last]
	}
	if last := len(line) - 1; last >= 0 && line[last] == '\r' {
		line = line[:last]
	}
	return line
}

// eachLine passes every line that is not blank to parse, which says why if it cannot read one.
func (l *Log) eachLine(parse func(line []byte) error) error {
	for l.failed == nil {
		line, err := l.lines.next()
		if err == io.EOF {
			return nil
		} else if err != nil {
			return err
		}
		if isBlank(line) {
			continue
		}
		number := l.lines.number
		switch fault := parse(line); {
		case fault == nil:
			l.faults.good++
		case !l.lines.ended:
			l.faults.cutShort = lang.Errorf("line %d: %w", number, fault)
		default:
			l.faults.add(number, fault)
			if l.faults.hopeless() {
				return l.unreadable()
			}
		}
	}
	return l.failed
}

// eachServerLine is for a log that a server writes, and in which it ends every line.
func (l *Log) eachServerLine(parse func(line []byte) error) error {
	return l.eachLine(func(line []byte) error {
		fault := parse(line)
		if fault == nil && !l.lines.ended {
			l.advise(lang.Textf("the last line, %d, has no line end and may be cut short; it was replayed as it is", l.lines.number))
		}
		return fault
	})
}

func (l *Log) readLines() error {
	take := func(line []byte) {
		l.record.Key = line
		l.send(Read)
	}
	return l.eachLine(func(line []byte) error {
		take(line)
		// No line can be bad, so those that are in the buffer need none of eachLine's care.
		buffered, _ := l.text.Peek(min(l.text.Buffered(), MaxLineBytes))
		whole := buffered[:bytes.LastIndexByte(buffered, '\n')+1]
		for line := range bytes.Lines(whole) {
			l.lines.number++
			if !isBlank(line) {
				take(withoutEnd(line))
			}
		}
		_, err := l.text.Discard(len(whole))
		return err
	})
}

func isBlank(line []byte) bool {
	for _, b := range line {
		if b != ' ' && b != '\t' && b != '\r' && b != '\n' {
			return false
		}
	}
	return true
}
