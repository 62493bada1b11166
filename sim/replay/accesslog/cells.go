package accesslog

import (
	"bytes"
	"math"
	"regexp"

	"cachelab/sim/lang"
	"cachelab/sim/typed"
)

// cells is the text of each part of a request.
type cells [parts][]byte

func (at *places) pick(row [][]byte, into *cells) {
	for part, column := range at {
		if column >= 0 {
			into[part] = row[column]
		}
	}
}

// take makes a record of the columns that the user named.
func (l *Log) take(c *cells) error {
	does, name := reads, trim(c[opPart])
	if l.Op != "" {
		does = actionOf(name)
	}
	switch {
	case does == unknown:
		return lang.Errorf("%s is not a known operation, such as get, set or delete", quoted(name))
	case does == neither:
		l.skip(name)
		return nil
	case !hasText(c[keyPart]):
		return lang.Errorf("has no key in column %s", bare(l.Key))
	}
	if err := l.measure(c); err != nil || l.record.Count == 0 {
		return err
	}
	l.record.Key = c[keyPart]
	l.perform(does, name)
	return nil
}

// measure puts the size, count and time in the record in hand, if they are wanted.
func (l *Log) measure(c *cells) (err error) {
	if l.HasSizes() {
		if l.record.Size, err = sizeOf(c[sizePart]); err != nil {
			return err
		}
	}
	if l.HasCounts() {
		if err := l.setCount(c[countPart]); err != nil {
			return err
		}
	}
	if l.readsTimes() {
		l.record.Time, err = l.clock.read(trim(c[timePart]))
	}
	return err
}

func (l *Log) setCount(text []byte) error {
	count, ok := wholeNumber(text, typed.Count)
	if !ok {
		return lang.Errorf("%s is not a count", quoted(text))
	}
	l.record.Count = count
	l.counted += count
	if l.counted > MaxCounted {
		l.failed = lang.Errorf("its counts add up to more than the limit of %s", lang.Number(MaxCounted))
	}
	return nil
}

// sizeOf is 0 where a log gives no size.
func sizeOf(text []byte) (int, error) {
	if text = trim(text); len(text) == 0 || string(text) == "-" {
		return 0, nil
	}
	size, ok := wholeNumber(text, "B")
	if !ok || size > MaxSize {
		return 0, lang.Errorf("%s is not a whole number of bytes, up to 1 TiB", quoted(text))
	}
	return size, nil
}

// In much of Europe, 2.000 is two thousand.
var dottedThousands = regexp.MustCompile(`^\d{1,3}\.\d{3}$`)

func wholeNumber(text []byte, unit string) (int, bool) {
	if n, ok := digits(text); ok {
		return n, true
	}
	n, err := typed.Number(string(text), unit)
	return int(n), err == nil && n >= 0 && n < 1e18 && n == math.Trunc(n) && !dottedThousands.Match(trim(text))
}

// digits reads a number of up to 18 digits, and nothing else.
func digits(text []byte) (n int, ok bool) {
	for _, b := range text {
		if b-'0' > 9 {
			return 0, false
		}
		n = 10*n + int(b-'0')
	}
	return n, len(text) > 0 && len(text) <= 18
}

// trim is bytes.TrimSpace, but quick enough to call for every cell.
func trim(text []byte) []byte {
	if last := len(text) - 1; last < 0 || text[0]-'!' <= '~'-'!' && text[last]-'!' <= '~'-'!' {
		return text
	}
	return bytes.TrimSpace(text)
}
