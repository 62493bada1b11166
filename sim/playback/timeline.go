// Package playback turns a stretch of a trace into something to watch. Virtual
// time runs from microseconds to minutes, so the screen keeps a time of its
// own, in which a request can be seen to cross a wire. Events are always shown
// in the trace's order, so every frame is one true moment of the run.
package playback

import (
	"slices"
	"sort"
	"time"

	"cachelab/sim/trace"
)

// Stretch is the events of a trace after index From, up to and including index Until.
type Stretch struct {
	Trace       *trace.Trace
	From, Until int
	Cut         bool  // the clock starts at the first of them, and does not run up to it
	Highlights  []int // indexes of events
	Follow      int   // the request to follow through a crowd; 0 is none
}

// Whole is all of a trace.
func Whole(t *trace.Trace) Stretch { return Stretch{Trace: t, Until: len(t.Events) - 1} }

// Beside is the part of another run that has the same times on the clock.
func (s Stretch) Beside(other *trace.Trace) Stretch {
	lastBy := func(at time.Duration) int {
		return max(0, sort.Search(len(other.Events), func(i int) bool { return other.Events[i].At > at })-1)
	}
	twin := Whole(other)
	twin.Cut = s.Cut
	if s.Cut {
		twin.From = lastBy(s.start() - 1)
	} else if s.From > 0 {
		twin.From = lastBy(s.start())
	}
	if s.Until < len(s.Trace.Events)-1 {
		twin.Until = lastBy(s.Trace.Events[s.Until].At)
	}
	return twin
}

// start is where the clock begins.
func (s Stretch) start() time.Duration {
	if s.Cut && s.From < s.Until {
		return s.Trace.Events[s.From+1].At
	}
	return s.Trace.Events[s.From].At
}

// warmed starts after the keys that are in Redis from the beginning, unless they are the point.
func (s Stretch) warmed() Stretch {
	first := s.From + 1
	if s.Cut || first >= s.Until || s.Trace.Events[first].Kind != trace.RedisWarm || s.Trace.Events[first].At > 0 {
		return s
	}
	last := s.Trace.EndOfWave(first)
	if last < s.Until && !slices.ContainsFunc(s.Highlights, func(i int) bool { return i <= last }) {
		s.From = last
	}
	return s
}

// Timeline gives each event of one stretch, or of several on one clock, its time on screen.
type Timeline struct {
	Length     time.Duration
	Highlights []Highlight // in order
	Extent     Extent

	sides []*side
	clock curve // virtual time
	stops []time.Duration
}

// side is one stretch, with its times.
type side struct {
	Stretch
	events []*trace.Event // all of the trace's
	beats  []beat         // one for each event of the stretch
	// flow is the time in which a crowd's marks move. It slows when play does.
	flow    curve
	marks   []crossing
	journey []int // the indexes of the followed request's events
	load    []int
	watched time.Duration // on screen, for what forNodes slows
}

// beat is one event, and the hops that end and start there.
type beat struct {
	at                time.Duration
	arriving, leaving *Hop
	arrivesAlone      bool // the hop has the screen to itself
	leavesAlone       bool
	highlights        []int
}

// New plays the stretches together. The first sets the clock's start.
func New(stretches ...Stretch) *Timeline {
	l := &Timeline{}
	for _, stretch := range stretches {
		l.sides = append(l.sides, newSide(stretch))
	}
	l.schedule()
	l.findStops()
	l.measure()
	return l
}

func newSide(stretch Stretch) *side {
	s := &side{Stretch: stretch.warmed(), events: stretch.Trace.All()}
	s.beats = make([]beat, 0, max(0, s.Until-s.From))
	all, seen := travellers{}, map[Way]bool{}
	redirects := map[trace.Kind]bool{}
	// The first hop of each kind crosses alone, so that a cause is seen before the crowd's effect.
	alone := func(h *Hop) bool {
		if h == nil {
			return false
		}
		first := !seen[h.Way] && s.Follow == 0
		seen[h.Way] = true
		return first || h.Event.Root == s.Follow
	}
	for i, e := range s.events[:s.Until+1] {
		if s.Follow != 0 && e.Root == s.Follow {
			s.journey = append(s.journey, i)
		}
		if arriving, leaving := all.hops(e); i > s.From {
			b := beat{arriving: arriving, leaving: leaving, arrivesAlone: alone(arriving), leavesAlone: alone(leaving)}
			if isRedirect := e.Kind == trace.RedisAsk || e.Kind == trace.RedisMoved; isRedirect && !redirects[e.Kind] && s.Follow == 0 {
				redirects[e.Kind] = true
				b.arrivesAlone, b.leavesAlone = true, true
			}
			s.beats = append(s.beats, b)
		}
	}
	for nth, i := range s.Highlights {
		if s.From < i && i <= s.Until {
			b := &s.beats[i-s.From-1]
			b.highlights = append(b.highlights, nth)
		}
	}
	return s
}

func (s *side) event(beat int) *trace.Event { return s.events[s.From+1+beat] }

// Ask is a frame that has a question, and its time on screen.
type Ask struct {
	*trace.Ask
	At    time.Duration
	Event *trace.Event
}

// Asks lists the first stretch's questions in order.
func (l *Timeline) Asks() (asks []Ask) {
	s := l.sides[0]
	for i, b := range s.beats {
		if e := s.event(i); e.Frame != nil && e.Frame.Ask != nil {
			asks = append(asks, Ask{e.Frame.Ask, b.at, e})
		}
	}
	return asks
}

// TimeOf is when an event of the first stretch is shown, by its index in the trace. The last has the whole take.
func (l *Timeline) TimeOf(event int) time.Duration {
	s := l.sides[0]
	if event >= s.Until || len(s.beats) == 0 {
		return l.Length
	}
	return s.beats[max(0, event-s.From-1)].at
}

// Begins is when the followed request sets out, or 0 if it is under way at the start.
func (l *Timeline) Begins() time.Duration {
	for _, s := range l.sides {
		if len(s.journey) > 0 && s.journey[0] > s.From {
			return s.beats[s.journey[0]-s.From-1].at
		}
	}
	return 0
}

// findStops lists where scrubbing lands: on every event that is shown apart from
// its neighbours, at even steps through a crowd, and on every highlight.
func (l *Timeline) findStops() {
	const stride = 200 * time.Millisecond
	var all []time.Duration
	for _, s := range l.sides {
		for i, b := range s.beats {
			all = append(all, b.at)
			if s.event(i).Frame != nil {
				l.stops = append(l.stops, b.at)
			}
		}
	}
	slices.Sort(all)
	var last time.Duration
	for i, at := range all {
		if i+1 == len(all) || all[i+1]-at >= stride/2 || at-last >= stride {
			l.stops = append(l.stops, at)
			last = at
		}
	}
	for _, h := range l.Highlights {
		l.stops = append(l.stops, h.At)
	}
	slices.Sort(l.stops)
}

// After is the next place to scrub to.
func (l *Timeline) After(t time.Duration) time.Duration { return after(l.stops, t, l.Length) }

// Before is the previous one.
func (l *Timeline) Before(t time.Duration) time.Duration { return before(l.stops, t) }

// NextHighlight is the time of the next highlight, or else the end.
func (l *Timeline) NextHighlight(t time.Duration) time.Duration {
	return after(l.highlightTimes(), t, l.Length)
}

// PreviousHighlight is the time of the previous one, or else the start.
func (l *Timeline) PreviousHighlight(t time.Duration) time.Duration {
	return before(l.highlightTimes(), t)
}

func (l *Timeline) highlightTimes() (times []time.Duration) {
	for _, h := range l.Highlights {
		times = append(times, h.At)
	}
	return times
}

func after(stops []time.Duration, t, end time.Duration) time.Duration {
	if i, _ := slices.BinarySearch(stops, t+1); i < len(stops) {
		return stops[i]
	}
	return end
}

func before(stops []time.Duration, t time.Duration) time.Duration {
	if i, _ := slices.BinarySearch(stops, t); i > 0 {
		return stops[i-1]
	}
	return 0
}
