package accesslog

import (
	"bytes"
	"strconv"

	"cachelab/sim/lang"
)

// monitorLine is a line of redis-cli MONITOR: 1767225600.000001 [0 192.0.2.1:50000] "GET" "key"
type monitorLine struct {
	time, database []byte
	args           [][]byte
	prefixed       []byte
}

var errNotMonitor = lang.Errorf(`is not like 1767225600.000001 [0 client] "GET" "key"`)

func isMonitorLine(line []byte) bool { return new(monitorLine).parse(line) }

func (m *monitorLine) parse(line []byte) bool {
	line = bytes.TrimPrefix(trim(line), []byte("+")) // as it comes from a socket
	stamp, rest, _ := bytes.Cut(line, []byte(" ["))
	origin, rest, found := bytes.Cut(rest, []byte(`] "`))
	m.time = stamp
	m.database, _, _ = bytes.Cut(origin, []byte(" "))
	_, _, timed := decimal(stamp)
	if _, numbered := digits(m.database); !found || !timed || !numbered {
		return false
	}
	m.args = m.args[:0]
	for found {
		end := closingQuote(rest)
		if end < 0 {
			return false
		}
		m.args = append(m.args, rest[:end])
		rest, found = bytes.CutPrefix(rest[end+1:], []byte(` "`))
	}
	return len(rest) == 0
}

// closingQuote is the index of the first quote that no backslash escapes, or -1.
func closingQuote(text []byte) int {
	for i := 0; i < len(text); i++ {
		switch text[i] {
		case '\\':
			i++
		case '"':
			return i
		}
	}
	return -1
}

// key undoes Redis's escapes, which are among Go's, and keeps databases apart.
func (m *monitorLine) key(arg []byte) []byte {
	if bytes.IndexByte(arg, '\\') >= 0 {
		if text, err := strconv.Unquote(`"` + string(arg) + `"`); err == nil {
			arg = []byte(text)
		}
	}
	if string(m.database) == "0" {
		return arg
	}
	m.prefixed = append(m.prefixed[:0], "[db "...)
	m.prefixed = append(m.prefixed, m.database...)
	m.prefixed = append(m.prefixed, "] "...)
	m.prefixed = append(m.prefixed, arg...)
	return m.prefixed
}

func (l *Log) readMonitor() error {
	var m monitorLine
	flushes := 0
	err := l.eachServerLine(func(line []byte) error {
		if !m.parse(line) {
			if string(bytes.Trim(line, "+ ")) == "OK" {
				return nil
			}
			return errNotMonitor
		}
		if name := m.args[0]; bytes.EqualFold(name, []byte("flushdb")) || bytes.EqualFold(name, []byte("flushall")) {
			flushes++
		}
		return l.takeCommand(&m)
	})
	if flushes > 0 {
		l.advise(lang.Textf("FLUSHDB and FLUSHALL are not replayed, and the log has %s", lang.Number(flushes)))
	}
	return err
}

func (l *Log) takeCommand(m *monitorLine) error {
	name := m.args[0]
	command := lookUp(redisCommands, name)
	if command.first == unknown {
		l.skip(name)
		return nil
	}
	from, to, ok := command.span(m.args)
	if !ok {
		return lang.Errorf("%s has too few arguments", quoted(name))
	}
	if err := l.measure(&cells{timePart: m.time}); err != nil {
		return err
	}
	l.record.Key = m.key(m.args[from])
	l.perform(command.first, name)
	if command.then != unknown {
		l.perform(command.then, name)
	}
	step := max(command.step, 1)
	for i := from + step; i < to; i += step {
		l.record.Key = m.key(m.args[i])
		l.perform(command.rest, name)
	}
	return nil
}
