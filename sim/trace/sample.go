package trace

import (
	"slices"
	"time"

	"cachelab/sim/cache"
)

const (
	// A sample keeps the first few requests of each script line to take each
	// path, so that a lone leader or a false positive is never missed.
	keptPerPath = 12
	// Warm-ups and expiries come in thousands.
	keptPerBulkKind = 32
	mostWaves       = 500
	mostCensuses    = 12_000 // of under 2 KB each
	maxKeptEvents   = 40_000
	// A request that polls has thousands of events, and thousands may poll at once.
	longStory      = 64
	mostLongEvents = 50_000 // of all the actors in flight, beyond each one's first longStory
	// Each actor in flight that is followed holds its events, which outweigh its stack.
	mostFollowed = 12_000
)

func comesInBulk(kind Kind) bool {
	switch kind {
	case RedisWarm, RedisExpire, cache.BehindLost, RedisForget, RedisRevive, RedisEvict, RedisUnsent, RedisUnheard, RedisSave, RedisMoveKey:
		return true
	}
	return false
}

// route is the set of kinds of event that an actor met.
type route [(len(kinds) + 63) / 64]uint64

type linePath struct {
	line int
	path route
}

// sample decides which events to keep. An actor holds its events until it
// ends, because only then is it known whether it did something rare.
type sample struct {
	kept    []*Event // events are too large to move
	all     bool
	purpose Purpose
	paths   map[linePath]int
	stacks  stacks
	spare   [][]Event

	latestBulk int // its index in kept
	censuses   int
	waves      int
	longEvents int
	followed   int // actors that hold events
}

func newSample() *sample { return &sample{paths: map[linePath]int{}, stacks: stacks{}} }

func (s *sample) add(actor *Actor, kind int, e *Event) {
	if actor == nil {
		s.addWorlds(e, kind)
		return
	}
	if !s.all && (!s.hasRoom() || !s.follows(actor)) {
		return
	}
	if actor.At.File != "" {
		e.Stack = []Line{actor.At}
	} else if actor.Chosen && s.purpose == Pictures {
		e.Stack = s.stacks.capture()
	}
	if s.all {
		s.keep(e)
		return
	}
	if actor.events == nil {
		actor.events = s.room()
		s.followed++
	}
	actor.path[kind/64] |= 1 << (kind % 64)
	actor.events = append(actor.events, *e)
}

// follows says whether an actor may have one more event. If not, it loses them all; a chosen one is the last to.
func (s *sample) follows(actor *Actor) bool {
	if actor.events == nil && !actor.Chosen && s.followed >= mostFollowed {
		actor.dropped = true
	}
	if actor.dropped || len(actor.events) < longStory {
		return !actor.dropped
	}
	if s.longEvents < mostLongEvents || actor.Chosen && s.longEvents < 2*mostLongEvents {
		s.longEvents++
		return true
	}
	s.longEvents -= len(actor.events) - longStory
	s.followed--
	actor.events = nil
	actor.dropped = true
	return false
}

// room is for one actor's events. Growing it from nothing would copy each several times.
func (s *sample) room() []Event {
	const usual = 8
	last := len(s.spare) - 1
	if last < 0 {
		return make([]Event, 0, usual)
	}
	events := s.spare[last]
	s.spare = s.spare[:last]
	return events
}

// wants says whether to keep one of the World's events. Of those that come in bulk it keeps
// the first few, and then the end of a wave in each second.
func (s *sample) wants(e *Event, kind int) bool {
	if s.all || !comesInBulk(e.Kind) || e.Counts[kind] <= keptPerBulkKind || s.continuesWave(e) {
		return true
	}
	return s.waves < mostWaves && e.At/time.Second != s.kept[s.latestBulk].At/time.Second
}

func (s *sample) continuesWave(e *Event) bool {
	latest := s.kept[s.latestBulk]
	return comesInBulk(e.Kind) && latest.Kind == e.Kind && latest.At == e.At && latest.seq == e.seq-1
}

func (s *sample) addWorlds(e *Event, kind int) {
	if !comesInBulk(e.Kind) {
		s.keep(e)
		return
	}
	if !s.all && e.Counts[kind] > keptPerBulkKind && s.continuesWave(e) {
		*s.kept[s.latestBulk] = *e
		return
	}
	s.latestBulk = len(s.kept)
	s.keep(e)
	s.waves++
}

// admitCensus says whether an event may have a census of its own. Past the limit, the grid's have to do.
func (s *sample) admitCensus(e *Event) bool {
	if s.purpose != Pictures {
		return e.Kind == RunEnd
	}
	if e.Kind == RunEnd || len(s.kept) > 0 && s.continuesWave(e) { // which takes the place of the one before
		return true
	}
	s.censuses++
	return s.censuses <= mostCensuses
}

func (s *sample) keep(e *Event) { s.kept = append(s.kept, new(*e)) }

func (s *sample) hasRoom() bool { return len(s.kept) < maxKeptEvents }

func (s *sample) settle(actor *Actor) {
	if actor.dropped {
		return
	}
	s.longEvents -= max(0, len(actor.events)-longStory)
	taken := linePath{actor.Line, actor.path}
	s.paths[taken]++
	if (actor.Chosen || s.paths[taken] <= keptPerPath) && s.hasRoom() {
		for i := range actor.events {
			s.keep(&actor.events[i])
		}
	}
	if actor.events != nil {
		s.spare = append(s.spare, actor.events[:0])
		s.followed--
	}
}

func (s *sample) ordered() []Event {
	order := slices.Clone(s.kept)
	slices.SortFunc(order, func(a, b *Event) int { return a.seq - b.seq })
	events := make([]Event, len(order))
	for i, e := range order {
		events[i] = *e
	}
	return events
}
