package playback

import (
	"cmp"
	"slices"
	"time"
)

// slowMotion is the speed of the crowd's marks while the screen is on something else.
const slowMotion = 0.08

// crossing is a hop with its times: on screen if it is alone, and otherwise in its side's flow.
type crossing struct {
	*Hop
	depart, arrive time.Duration
	alone          bool
}

// instants is the virtual times at which any side has an event, after the clock's start.
func (l *Timeline) instants() []time.Duration {
	times := []time.Duration{l.sides[0].start()}
	for _, s := range l.sides {
		for i := range s.beats {
			times = append(times, max(times[0], s.event(i).At))
		}
	}
	slices.Sort(times)
	return slices.Compact(times)
}

// schedule goes through the instants. The clock runs between them, and stands
// still in each for as long as the busiest side needs.
func (l *Timeline) schedule() {
	instants := l.instants()
	p := newPace(l.sides, instants)
	next := make([]int, len(l.sides))
	l.clock = curve{{0, instants[0]}}
	for _, s := range l.sides {
		s.flow = curve{{}}
		s.wait(leastTravel, 1) // so that time 0 is before the first event
	}
	for _, instant := range instants {
		from := l.clock.end().value
		gap := p.forGap(instant - from)
		for n, s := range l.sides {
			gap = max(gap, s.forNodes(from, instant, next[n]))
		}
		for _, s := range l.sides {
			s.wait(gap, 1)
		}
		l.clock = append(l.clock, knot{l.sides[0].now(), instant})
		for n, s := range l.sides {
			for ; next[n] < len(s.beats) && s.event(next[n]).At <= instant; next[n]++ {
				l.play(n, next[n], p)
			}
		}
		l.clock = append(l.clock, knot{l.level(), instant})
	}
	for _, s := range l.sides {
		s.letMarksLand()
	}
	l.Length = l.level()
	slices.SortStableFunc(l.Highlights, func(a, b Highlight) int { return cmp.Compare(a.At, b.At) })
}

// level has every side wait for the slowest, and returns the time.
func (l *Timeline) level() (now time.Duration) {
	for _, s := range l.sides {
		now = max(now, s.now())
	}
	for _, s := range l.sides {
		if behind := now - s.now(); behind < travel/2 {
			s.wait(behind, 1)
		} else {
			s.wait(behind, slowMotion)
		}
	}
	return now
}

func (l *Timeline) play(n, beat int, p pace) {
	s := l.sides[n]
	b, e := &s.beats[beat], s.event(beat)
	if e.Frame != nil {
		s.wait(p.perFrame, 1)
		b.at = s.now()
		return
	}
	s.cross(b.arriving, b.arrivesAlone, p)
	s.wait(time.Microsecond, 1) // so that each event has a time of its own
	b.at = s.now()
	for _, nth := range b.highlights {
		l.Highlights = append(l.Highlights, Highlight{At: s.now(), Side: n, Nth: nth, Event: e})
		s.wait(hold, slowMotion)
	}
	if s.dwells(beat) {
		s.wait(scaled(p.perHop, dwellShare), 1)
	}
	s.cross(b.leaving, b.leavesAlone, p)
}

func (s *side) cross(h *Hop, alone bool, p pace) {
	switch {
	case h == nil:
	case alone || !p.overlaps():
		takes := scaled(p.perHop, h.share())
		if alone {
			takes = scaled(travel, h.share())
		}
		s.marks = append(s.marks, crossing{h, s.now(), s.now() + takes, true})
		s.wait(takes, slowMotion)
	default:
		depart := s.flow.end().value
		s.marks = append(s.marks, crossing{h, depart, depart + scaled(travel, h.share()), false})
		s.wait(scaled(p.perHop, h.share()), 1)
	}
}

func (s *side) now() time.Duration { return s.flow.end().screen }

// wait passes time on screen, while the crowd's marks move at some speed.
func (s *side) wait(d time.Duration, speed float64) {
	if end := s.flow.end(); d > 0 {
		s.flow = append(s.flow, knot{end.screen + d, end.value + scaled(d, speed)})
	}
}

// letMarksLand empties the wires after a run, or a burst. Steady traffic that is cut short stays as it was.
func (s *side) letMarksLand() {
	const burst = 30 // events at one instant
	last := len(s.beats) - 1
	endsInBurst := last >= burst && s.event(last-burst).At == s.event(last).At
	if s.Until < len(s.events)-1 && !endsInBurst {
		return
	}
	var landed time.Duration
	for _, m := range s.marks {
		if !m.alone {
			landed = max(landed, m.arrive)
		}
	}
	s.wait(landed-s.flow.end().value, 1)
}
