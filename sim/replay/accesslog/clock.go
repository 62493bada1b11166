package accesslog

import (
	"bytes"
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"cachelab/sim/lang"
)

// clock turns a log's times into the time since its first, and never goes back.
type clock struct {
	unit        time.Duration // of numbers
	reach       uint64        // MaxSpan, in that unit
	firstNumber uint64
	firstDate   *time.Time
	layout      int // that worked last

	lastText []byte // many lines share a second
	lastTime time.Duration

	origin, latest time.Duration
	started        bool
	late           int
	mostLate       time.Duration
}

func (c *clock) read(text []byte) (time.Duration, error) {
	if !c.started || !bytes.Equal(text, c.lastText) {
		t, err := c.parse(text)
		if err != nil {
			return 0, err
		}
		c.lastText = append(c.lastText[:0], text...)
		c.lastTime = t
	}
	return c.advance(c.lastTime), nil
}

func (c *clock) advance(t time.Duration) time.Duration {
	if !c.started {
		c.started = true
		c.origin = t
	}
	if t -= c.origin; t < c.latest {
		c.late++
		c.mostLate = max(c.mostLate, c.latest-t)
	} else {
		c.latest = t
	}
	return c.latest
}

func (c *clock) parse(text []byte) (time.Duration, error) {
	if whole, fraction, ok := decimal(text); ok && c.firstDate == nil && (c.started || c.unit != 0 || !isCompactDate(text)) {
		return c.fromNumber(text, whole, fraction)
	}
	date, ok := c.date(string(text))
	if !ok || c.started && c.firstDate == nil {
		return 0, lang.Errorf("%s is not a time like 1767225600.5 or 2026-01-31 23:59:59, or not of the same kind as the first", quoted(text))
	}
	if c.firstDate == nil {
		c.firstDate = new(date)
	}
	since := date.Sub(*c.firstDate)
	if since.Abs() > MaxSpan {
		return 0, tooFar(text)
	}
	return since, nil
}

func tooFar(text []byte) error {
	return lang.Errorf("the time %s is over 100 years from the first; check --time-unit", quoted(text))
}

func (c *clock) fromNumber(text []byte, whole uint64, fraction float64) (time.Duration, error) {
	if !c.started {
		c.unit = cmp.Or(c.unit, unitOf(whole))
		c.reach = uint64(MaxSpan / c.unit)
		c.firstNumber = whole
	}
	if max(whole, c.firstNumber)-min(whole, c.firstNumber) > c.reach {
		return 0, tooFar(text)
	}
	return time.Duration(whole-c.firstNumber)*c.unit + time.Duration(fraction*float64(c.unit)+0.5), nil
}

// unitOf takes a number that is too large to be Unix seconds as a finer Unix time.
func unitOf(first uint64) time.Duration {
	unit := time.Second
	for ; first >= 1e11 && unit > 1; first /= 1000 {
		unit /= 1000
	}
	return unit
}

// decimal keeps the whole part exact, as a float64 would not for nanoseconds.
func decimal(text []byte) (whole uint64, fraction float64, ok bool) {
	i := 0
	for ; i < len(text) && text[i]-'0' <= 9; i++ {
		whole = 10*whole + uint64(text[i]-'0')
	}
	if i == 0 || i > 19 {
		return 0, 0, false
	}
	if i == len(text) {
		return whole, 0, true
	}
	if after, ok := digits(text[i+1:]); ok && text[i] == '.' {
		return whole, float64(after) / math.Pow10(len(text)-i-1), true
	}
	if !bytes.ContainsAny(text, "eE") {
		return 0, 0, false
	}
	n, err := strconv.ParseFloat(string(text), 64)
	return uint64(n), n - math.Floor(n), err == nil && n < 1e19
}

const compactDate = "20060102150405"

func isCompactDate(text []byte) bool {
	date, err := time.Parse(compactDate, string(text))
	return err == nil && date.Year() >= 1970 && date.Year() < 2100
}

// layouts leave out 01/02/2026, which is read two ways. Any may have a fraction of a second.
var layouts = func() []string {
	all := []string{"02/Jan/2006:15:04:05 -0700", "02/Jan/2006:15:04:05", "02/Jan/2006 15:04:05", compactDate, time.RFC1123Z, "Mon, 02 Jan 2006 15:04:05 GMT", "15:04:05"}
	for _, day := range []string{"2006-1-2", "2006/1/2", "2.1.2006", "2 Jan 2006", "2-Jan-2006", "Jan 2, 2006", "2006年1月2日"} {
		for _, zone := range []string{"", "Z07:00", "Z0700", "Z07", " Z07:00", " Z0700", " UTC", " -0700 MST", " PM"} {
			clock := "15:04:05"
			if zone == " PM" {
				clock = "3:04:05"
			}
			all = append(all, day+" "+clock+zone)
		}
		all = append(all, day+" 15:04", day)
	}
	return all
}()

func (c *clock) date(text string) (time.Time, bool) {
	if day := len(time.DateOnly); strings.IndexByte(text, 'T') == day {
		text = text[:day] + " " + text[day+1:]
	}
	date, err := time.Parse(layouts[c.layout], text)
	if err == nil {
		return date, true
	}
	found := slices.IndexFunc(layouts, func(layout string) bool {
		date, err = time.Parse(layout, text)
		return err == nil
	})
	c.layout = max(found, 0)
	return date, found >= 0
}
