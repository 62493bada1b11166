package playback

import (
	"math"
	"slices"
	"time"
)

const (
	travel      = 440 * time.Millisecond // across a wire
	leastTravel = 130 * time.Millisecond // hops that would be quicker than this overlap instead
	frameDwell  = 700 * time.Millisecond // on each frame of a rig

	// What a stretch may spend, besides its highlights and the hops that cross alone.
	fewHopsBudget = 10 * time.Second
	crowdBudget   = 4 * time.Second
	clockBudget   = 3500 * time.Millisecond
	framesBudget  = 13 * time.Second

	dwellShare = 0.25 // of a hop, for an event that crosses no wire
)

// pace is how long the screen gives to each hop, and to each gap in virtual time.
type pace struct {
	perHop   time.Duration
	perFrame time.Duration
	perGap   float64 // screen time for a unit of virtual time, up to longestFor
}

func newPace(sides []*side, instants []time.Duration) pace {
	var hops float64
	for _, s := range sides {
		hops = max(hops, s.weight())
	}
	var p pace
	if len(sides[0].Trace.Censuses) > 0 { // or nothing on screen would move between events
		p.perGap = gapRate(instants)
	}
	p.perFrame = min(frameDwell, framesBudget/time.Duration(max(1, len(sides[0].beats))))
	if p.perHop = min(travel, time.Duration(float64(fewHopsBudget)/max(hops, 1))); p.overlaps() {
		p.perHop = time.Duration(float64(crowdBudget) / hops)
	}
	return p
}

// overlaps says that there are too many hops to show one after another.
func (p pace) overlaps() bool { return p.perHop < leastTravel }

func (s *side) weight() (hops float64) {
	for i, b := range s.beats {
		hops += b.arriving.share() + b.leaving.share()
		if s.dwells(i) {
			hops += dwellShare
		}
	}
	return hops
}

// dwells is false for the rest of a warm-up, a wave of expiries or a page of deletes.
func (s *side) dwells(beat int) bool {
	before, e := s.event(beat-1), s.event(beat)
	repeats := e.Kind == before.Kind && e.At == before.At && e.Actor == before.Actor
	return s.beats[beat].leaving == nil && !repeats
}

// share is a hop's length. The clients' wire is the short one.
func (h *Hop) share() float64 {
	switch {
	case h == nil:
		return 0
	case h.Wire == ClientWire:
		return 0.6
	}
	return 1
}

func scaled(d time.Duration, by float64) time.Duration { return time.Duration(float64(d) * by) }

// longestFor grows with the logarithm of a gap, so that dead time is skipped and a long wait still looks long.
func longestFor(gap time.Duration) time.Duration {
	const perDecade, longest = 320 * time.Millisecond, 1800 * time.Millisecond
	return min(longest, scaled(perDecade, math.Log10(1+float64(gap)/float64(2*time.Millisecond))))
}

func (p pace) forGap(gap time.Duration) time.Duration {
	return time.Duration(min(float64(longestFor(gap)), float64(gap)*p.perGap))
}

// forNodes is the least time on screen for a gap in which a command is on its way to a replica, or a takeover
// is counted down. Neither has events along the way. A stretch slows for the first few only.
func (s *side) forNodes(from, to time.Duration, next int) (least time.Duration) {
	const whole, budget = 1600 * time.Millisecond, 5 * time.Second
	if s.watched >= budget || len(s.Trace.Censuses) == 0 || s.Trace.LastCensus().Redis.Shards == nil {
		return 0
	}
	slowFor := func(begins, ends time.Duration) {
		if ends > begins {
			least = max(least, scaled(whole, float64(min(to, ends)-from)/float64(ends-begins)))
		}
	}
	shards := s.Trace.CensusAt(from, s.From+1+next).Redis.Shards
	for _, sh := range shards {
		if sh.IsStopped() {
			slowFor(sh.StoppedAt, sh.TakeoverAt)
		} else if len(shards) == 1 && len(sh.Coming) == 1 {
			slowFor(sh.Coming[0].Sent, sh.Coming[0].Due)
		}
	}
	s.watched += least
	return least
}

// gapRate is the highest rate at which all the gaps fit the clock's budget.
func gapRate(instants []time.Duration) float64 {
	var gaps []time.Duration
	var linear time.Duration // the gaps that are below their limit
	for i := 1; i < len(instants); i++ {
		gaps = append(gaps, instants[i]-instants[i-1])
		linear += instants[i] - instants[i-1]
	}
	slices.Sort(gaps)
	// The longest gaps reach their limit first. They may not take more than half.
	budget := clockBudget
	for _, gap := range slices.Backward(gaps) {
		rate := float64(budget) / float64(linear)
		if float64(gap)*rate <= float64(longestFor(gap)) || budget <= 0 {
			return rate
		}
		budget = max(clockBudget/2, budget-longestFor(gap))
		linear -= gap
	}
	return math.MaxFloat32
}
