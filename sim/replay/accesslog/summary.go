package accesslog

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"cachelab/sim/lang"
)

// Summary is what became of a log's lines, once Each has returned.
type Summary struct {
	Requests int
	Removals int           // writes and deletes
	Written  int           // the removals that are writes
	Skipped  int           // operations that are neither requests nor removals
	Span     time.Duration // if times were read

	skippedByName map[string]*int
}

const mostSkippedNames, longestName = 200, 24

func (s *Summary) skip(name []byte) {
	s.Skipped++
	name = name[:min(len(name), longestName)]
	if count := s.skippedByName[string(name)]; count != nil {
		*count++
	} else if len(s.skippedByName) < mostSkippedNames {
		if s.skippedByName == nil {
			s.skippedByName = map[string]*int{}
		}
		s.skippedByName[string(name)] = new(1)
	}
}

// MostSkipped lists the commonest of the skipped operations, escaped, with their counts.
func (s Summary) MostSkipped() string {
	const most = 4
	counts := s.skippedByName
	names := slices.SortedFunc(maps.Keys(counts), func(a, b string) int { return cmp.Or(*counts[b]-*counts[a], cmp.Compare(a, b)) })
	var shown []string
	for _, name := range names[:min(len(names), most)] {
		shown = append(shown, fmt.Sprintf("%s ×%s", bare(name), lang.Number(*counts[name])))
	}
	if len(names) > most {
		shown = append(shown, "...")
	}
	return strings.Join(shown, ", ")
}

var errNoRequests = lang.Errorf("has no requests")

// faults are the lines that could not be read.
type faults struct {
	good, bad int
	places    []string // of the first few
	first     error
	cutShort  error // why the last line, which has no line end, could not be read
}

func (f *faults) add(line int, cause error) {
	const mostPlaces = 5
	f.bad++
	if f.first == nil {
		f.first = lang.Errorf("line %d: %w", line, cause)
	}
	if f.bad <= mostPlaces {
		f.places = append(f.places, strconv.Itoa(line))
	} else if f.bad == mostPlaces+1 {
		f.places = append(f.places, "...")
	}
}

// hopeless spares reading all of a log in the wrong format.
func (f *faults) hopeless() bool { return f.bad >= 10_000 && f.bad > f.good }

func (l *Log) unreadable() error {
	f := l.faults
	if l.looksLike != "" && l.looksLike != l.Name {
		return lang.Errorf("cannot be read in the format %s, but looks like --format %s", l.Name, l.looksLike)
	}
	return lang.Errorf("%s of %s lines cannot be read in the format %s, starting at %w", lang.Number(f.bad), lang.Number(f.bad+f.good), l.Name, f.first)
}

func (l *Log) verdict() error {
	switch f := l.faults; {
	case f.bad > f.good, f.bad > 0 && l.Requests == 0:
		return l.unreadable()
	case l.Requests > 0:
		return nil
	case f.cutShort != nil:
		return f.cutShort
	case l.Skipped > 0:
		return lang.Errorf("has no requests, only %s", l.MostSkipped())
	case l.Removals > 0:
		return lang.Errorf("has no requests, only writes and deletes")
	}
	return errNoRequests
}

// Warnings are the reasons to doubt what was read.
func (l *Log) Warnings() []lang.Text {
	warnings := slices.Clone(l.advice)
	if f := l.faults; f.bad > 0 {
		warnings = append(warnings, lang.Textf("bad lines left out: %s of %s (at %s). The first is %w",
			lang.Number(f.bad), lang.Number(f.bad+f.good), strings.Join(f.places, ", "), f.first))
	}
	if l.faults.cutShort != nil {
		warnings = append(warnings, lang.Textf("the last line is cut short, and was left out; it is %w", l.faults.cutShort))
	}
	if c := l.clock; c.late > 0 {
		warnings = append(warnings, lang.Textf("times out of order: %s, by up to %s. Each was taken as the latest time before it; for exact results, sort the log by time",
			lang.Number(c.late), c.mostLate))
	}
	return warnings
}
