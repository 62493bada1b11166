package scenario

import (
	"cmp"
	"slices"
	"time"
)

// plot is what happens in one use of a scenario.
type plot struct {
	Use
	usesRedis bool
	stages    []*Scenario // the system as it starts, and as each change leaves it

	// These are of the lines that come before until, and of what changes make of them.
	actions                   map[Action]bool
	loads, writes             bool // some line reads through to the database; some line invalidates
	onDrive, driveWrites      bool
	cached, queried           bool // some line reaches the cache; the database
	called, untimed           bool // some line has callers; with no timeout of its own
	drawn                     bool // some line picks its ids at random
	crashes, splits           bool
	lastRequest, longestPause time.Duration
	widestRead                int64        // the most different rows that one line is sure to read
	changed                   map[int]bool // the lines that a change rewrites
}

func newPlot(use Use) *plot {
	p := &plot{Use: use, stages: []*Scenario{use.Scenario}, actions: map[Action]bool{}, changed: map[int]bool{}}
	for i := range p.Script {
		if p.happens(&p.Script[i]) {
			p.add(&p.Script[i])
		}
	}
	for _, i := range p.changes() {
		if line := &p.Script[i]; p.happens(line) {
			p.stages = append(p.stages, line.Change.System)
			for r := range line.Change.Rewrites {
				p.add(&line.Change.Rewrites[r].Line)
				p.changed[line.Change.Rewrites[r].Index] = true
			}
		}
	}
	p.crashes = p.crashes || p.Steered || p.Explored && slices.Contains(p.Explore.Faults, Failover)
	p.usesRedis = p.reachesRedis()
	return p
}

// happens follows the timetable: the faults of until's own instant come, and its traffic does not.
func (p *plot) happens(line *Line) bool {
	return p.Explored || p.Steered || p.Until == 0 || line.At < p.Until || line.At == p.Until && !line.IsTraffic()
}

func (p *plot) add(line *Line) {
	if line.IsTraffic() || line.Action == Console {
		last := line.Time(max(line.Count, 1) - 1)
		p.lastRequest = max(p.lastRequest, min(last, cmp.Or(p.Until, never)))
		p.longestPause = max(p.longestPause, line.Pause)
	}
	if line.Action == ReadRows && line.Pick == InOrder {
		p.widestRead = max(p.widestRead, min(line.Last, line.First+line.Count-1, p.DB.Rows)-max(line.First, 1)+1)
	}
	kind := line.kind
	isCall := kind.reads && line.Action != Preload || line.Action == Buy
	p.actions[line.Action] = true
	p.loads = p.loads || kind.reads && !kind.onTextKeys
	p.writes = p.writes || kind.writes && line.Action != Buy && line.Action != SetKeys
	p.onDrive = p.onDrive || kind.onDrive
	p.driveWrites = p.driveWrites || kind.writes && kind.onDrive
	p.cached = p.cached || line.IsTraffic() && line.Action != Buy || line.Action == Warm
	p.queried = p.queried || line.IsTraffic() && !kind.onTextKeys
	p.called = p.called || isCall
	p.untimed = p.untimed || isCall && line.Timeout == 0
	p.drawn = p.drawn || line.IsTraffic() && line.Pick != InOrder
	p.crashes = p.crashes || line.State == Crash
	p.splits = p.splits || line.State == Isolate
}

func (p *plot) has(actions ...Action) bool {
	return slices.ContainsFunc(actions, func(action Action) bool { return p.actions[action] })
}

// ever says whether something is true of the system at any time.
func (p *plot) ever(holds func(*Scenario) bool) bool { return slices.ContainsFunc(p.stages, holds) }

func (p *plot) reachesRedis() bool {
	inRedis := func(s *Scenario) bool {
		return p.cached && !s.Cache.Disabled || p.called && s.RateLimit != nil && s.RateLimit.Shared
	}
	return p.ever(inRedis) || p.has(Buy) && p.Sale.Deduct.InRedis() || p.has(Console)
}

func (p *plot) cacheIsOn() bool { return p.ever(func(s *Scenario) bool { return !s.Cache.Disabled }) }
