package sim

import (
	"cmp"
	"iter"
	"time"

	"cachelab/sim/scenario"
	"cachelab/sim/sched"
)

// arrival is one request, or one warm-up, fault or change.
type arrival struct {
	at    time.Duration
	line  *scenario.Line
	index int   // of the line in the script
	n     int64 // of the request in the line
	id    int64
}

// Before puts warm-ups and faults ahead of traffic, then follows the script.
func (a arrival) Before(b arrival) bool {
	switch {
	case a.at != b.at:
		return a.at < b.at
	case a.line.IsTraffic() != b.line.IsTraffic():
		return b.line.IsTraffic()
	}
	return a.index < b.index
}

// timetable merges the script's lines in order of time. It holds only the next
// request of each, so memory does not grow with the number of requests.
type timetable struct {
	seed    uint64
	script  []scenario.Line
	pending sched.Heap[arrival]
	streams []stream // by the line's place in the script
}

type stream struct {
	line *scenario.Line
	pick func(n int64) int64
}

func newTimetable(s *scenario.Scenario) *timetable {
	t := &timetable{seed: uint64(s.Seed)}
	t.extend(s)
	return t
}

// extend takes the lines that s has beyond those already here.
func (t *timetable) extend(s *scenario.Scenario) {
	t.script = s.Script
	for i := len(t.streams); i < len(s.Script); i++ {
		t.streams = append(t.streams, stream{})
		t.begin(i, new(s.Script[i]), 0) // a copy, or each line would keep the whole script of its time
	}
}

// begin starts a line at its nth request, in the place of any before it.
func (t *timetable) begin(index int, line *scenario.Line, n int64) {
	t.streams[index] = stream{line, picker(line, t.seed, index)}
	if !line.IsTraffic() || line.Has(n) {
		t.pending.Push(arrival{at: line.Time(n), line: line, index: index, n: n})
	}
}

// next stops at until: that instant's faults and changes come, and its traffic does not.
func (t *timetable) next(until time.Duration) (arrival, bool) {
	for t.pending.Len() > 0 {
		if first := t.pending.Min(); first.at > until || first.at == until && first.line.IsTraffic() {
			break
		}
		a := t.pending.Pop()
		if a.line != t.streams[a.index].line {
			continue // it has been rewritten
		}
		a.id = a.line.First + t.streams[a.index].pick(a.n)
		if a.line.Has(a.n + 1) {
			t.pending.Push(arrival{at: a.line.Time(a.n + 1), line: a.line, index: a.index, n: a.n + 1})
		} else {
			t.streams[a.index] = stream{}
		}
		if a.line.Change != nil {
			a.line = &t.script[a.index] // it builds on every change before it, even one added since
			for i := range a.line.Change.Rewrites {
				r := &a.line.Change.Rewrites[i]
				t.begin(r.Index, &r.Line, r.Line.SentBefore(a.at))
			}
		}
		return a, true
	}
	return arrival{}, false
}

// picker returns the offset, in the line's range of ids, of its nth request.
func picker(line *scenario.Line, seed uint64, index int) func(n int64) int64 {
	ids := line.IDs()
	switch line.Pick {
	case scenario.Uniform:
		random := sched.Stream(seed, sched.Arrivals, index)
		return func(int64) int64 { return random.Int64N(ids) }
	case scenario.Zipf:
		rank := sched.Zipf(sched.Stream(seed, sched.Arrivals, index), ids, line.Skew)
		return func(int64) int64 { return rank() - 1 }
	}
	return func(n int64) int64 { return n % ids }
}

// Arrivals is the time and the line of all that Run plays, in its order.
func Arrivals(s *scenario.Scenario) iter.Seq2[time.Duration, *scenario.Line] {
	return func(yield func(time.Duration, *scenario.Line) bool) {
		t := newTimetable(s)
		for {
			if a, ok := t.next(cmp.Or(s.Until, never)); !ok || !yield(a.at, a.line) {
				return
			}
		}
	}
}
