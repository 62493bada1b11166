package scenario

import (
	"cmp"
	"slices"
	"time"

	"cachelab/sim/backend"
	"cachelab/sim/cache"
	"cachelab/sim/lang"
	"cachelab/sim/yamldoc"
)

// checkLines takes the script in the order in which it happens.
func (a *audit) checkLines(p *plot) {
	items := p.written("script").Items()
	now := &moment{plot: p, system: p.Scenario, faults: map[Action]*Line{}, rewritten: map[int]*Line{}, settled: p.settledAt()}
	for _, i := range p.inOrder() {
		line := &p.Script[i]
		if !p.happens(line) {
			a.judge(items[i], lang.Textf("never happens: it is at %s, and until is %s", yamldoc.FormatDuration(line.At), yamldoc.FormatDuration(p.Until)))
			continue
		}
		a.judge(items[i], now.whyIdle(line))
		a.checkOptions(now, i, items[i])
		now.pass(line)
	}
}

func (p *plot) inOrder() []int {
	order := make([]int, len(p.Script))
	for i := range order {
		order[i] = i
	}
	// At one instant, traffic goes last. To the explorer, there is no time.
	rank := func(i int) time.Duration {
		if p.Script[i].IsTraffic() {
			return p.Script[i].At + 1
		}
		return p.Script[i].At
	}
	if !p.Explored {
		slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(rank(a), rank(b)) })
	}
	return order
}

// settledAt allows generously for the work that the last request leaves. Only a queue, or retries, last longer.
func (p *plot) settledAt() time.Duration {
	var longest time.Duration
	for _, s := range p.stages {
		work := time.Second + 2*(s.DB.Latency+s.DB.ReplicaLag+s.DB.LogLag+s.Redis.ReplicaLag+s.Cache.SecondDelete) + 10*s.Redis.Latency
		if s.Cache.Write == WriteBehind {
			work += s.Cache.FlushAfter
		}
		longest = max(longest, work)
	}
	return p.lastRequest + p.longestPause + longest
}

// moment is how things stand as a line comes.
type moment struct {
	*plot
	system    *Scenario
	faults    map[Action]*Line // the latest of each kind that is in force
	rewritten map[int]*Line
	crashed   []*Line
	migrated  bool
	settled   time.Duration
}

func (m *moment) pass(line *Line) {
	switch {
	case line.Change != nil:
		m.system = line.Change.System
		for i, r := range line.Change.Rewrites {
			m.rewritten[r.Index] = &line.Change.Rewrites[i].Line
		}
	case line.State == Crash && line.Instance == 0:
		m.crashed = append(m.crashed, line)
	case line.State == Migrate:
		m.migrated = true
	case line.State == Up && line.Instance == 0 && line.Shard == 0:
		delete(m.faults, line.Action)
	case line.State != "" && line.State != Flush:
		m.faults[line.Action] = line
	}
}

func (m *moment) whyIdle(line *Line) lang.Text {
	switch {
	case line.IsTraffic() || line.Action == Console:
		return hasEffect
	case !m.Explored && !m.Steered && line.At > m.settled && line.State != Up:
		return lang.Textf("comes after the last request, which is at %s, so only work that is still under way can meet it", yamldoc.FormatDuration(m.lastRequest))
	case line.Action == Warm:
		return m.whyNotWarmed(line)
	case line.Action == Restart && line.Instance > m.system.Instances:
		return noSuchServerYet(line)
	case line.Action == Restart && !m.ever(remembers):
		return lang.Textf("has no effect, since a server keeps nothing in its own memory, such as cache.l1")
	case line.Change != nil:
		return m.whyNoChange(line)
	}
	return m.whyNoFault(line)
}

func noSuchServerYet(line *Line) lang.Text {
	return lang.Textf("has no effect, since there is no instance %d at %s", line.Instance, yamldoc.FormatDuration(line.At))
}

func remembers(s *Scenario) bool {
	c := s.Cache
	keepsKeys := c.L1 != nil || c.Bloom != nil && c.Bloom.Holds == cache.CachedKeys || c.ReplayDeletes || c.Write == WriteBehind
	keepsCounts := c.Breaker != nil || s.RateLimit != nil || s.Clients.Budget > 0
	keepsWaiters := c.Singleflight || c.Serialize || c.Limit != nil || c.Grace+c.Early > 0
	return c.Replaced || keepsKeys || keepsCounts || keepsWaiters
}

func (m *moment) whyNotWarmed(line *Line) lang.Text {
	switch {
	case !m.cacheIsOn() && !m.Explored:
		return without(anyOf("cache.enabled: on"))
	case (line.First < 1 || line.Last > m.DB.Rows) && !m.has(WriteRows):
		return lang.Textf("warms only the rows that exist, and db.rows is %s", lang.Number(m.DB.Rows))
	}
	return hasEffect
}

func (m *moment) whyNoChange(line *Line) lang.Text {
	for _, r := range line.Change.Rewrites {
		was := cmp.Or(m.rewritten[r.Index], &m.Script[r.Index])
		goesOn := was.Has(was.SentBefore(line.At)) || r.Line.Has(r.Line.SentBefore(line.At))
		if goesOn && was.Source.String() != r.Line.Source.String() {
			return hasEffect
		}
	}
	if !sameValues(m.system.declared, line.Change.System.declared) {
		return hasEffect
	}
	return lang.Textf("changes nothing: each value is in force already, or its line has ended")
}

func sameValues(a, b []*Setting) bool {
	return slices.EqualFunc(a, b, func(a, b *Setting) bool { return a.Value == b.Value })
}

// SameAs says whether two scenarios have the same settings and script, however they are written.
func (s *Scenario) SameAs(other *Scenario) bool {
	sameLine := func(a, b Line) bool { return a.Source.String() == b.Source.String() }
	return sameValues(s.declared, other.declared) && slices.EqualFunc(s.Script, other.Script, sameLine)
}

func (m *moment) whyNoFault(line *Line) lang.Text {
	inForce := m.faults[line.Action]
	switch {
	case line.Action == SetRedis && !m.usesRedis:
		return unusedRedis
	case line.Action == SetDB && !m.queried:
		return unusedDB
	case line.Action == SetBroadcast && !m.ever(broadcasts) && !m.ever(clearsOnReconnect):
		return without(needsBroadcast)
	case line.State == Up && inForce == nil && len(m.crashed) > 0 && line.Action == SetRedis:
		return lang.Textf("ends no fault; a crash ends by itself, after redis.failover_after")
	case line.State == Up && inForce == nil:
		return lang.Textf("ends no fault, since none is in force")
	case inForce != nil && line.repeats(inForce), m.isDead(line):
		return lang.Textf("has no effect, since that fault is in force already")
	case line.State == Migrate && !m.migrated && m.owns(line.Move):
		return lang.Textf("moves nothing, since shard %d has those slots already", line.Shard)
	}
	return hasEffect
}

var needsBroadcast = lang.Text{EN: "cache.broadcast, and instances > 1", ZH: "cache.broadcast 和 instances > 1"}

func broadcasts(s *Scenario) bool { return s.Cache.Broadcast && !s.Cache.Disabled && s.Instances > 1 }

func clearsOnReconnect(s *Scenario) bool {
	return s.Cache.Broadcast && s.Cache.L1 != nil && s.Cache.L1.ClearOnReconnect
}

func (l *Line) repeats(earlier *Line) bool {
	lasts := l.State == Down || l.State == Hang || l.State == ReadOnly
	return lasts && l.State == earlier.State && l.Instance == earlier.Instance && l.Shard == earlier.Shard
}

// isDead says that a line crashes a primary that has yet to get over the first crash.
func (m *moment) isDead(line *Line) bool {
	first := slices.IndexFunc(m.crashed, func(crash *Line) bool { return crash.Shard == line.Shard })
	if line.State != Crash || line.Instance > 0 || first < 0 || m.Explored || m.splits {
		return false
	}
	return !m.ever(func(s *Scenario) bool { return m.crashed[first].At+s.Redis.FailoverAfter <= line.At })
}

func (m *moment) owns(move backend.Move) bool {
	return backend.ShardOf(move.First, m.Redis.Shards) == move.To && backend.ShardOf(move.Last, m.Redis.Shards) == move.To
}

func (a *audit) checkOptions(m *moment, index int, item yamldoc.Value) {
	line := &m.Script[index]
	for key, v := range item.Entries() {
		if !m.changed[index] {
			a.judge(v, m.whyIdleOption(line, key))
		}
	}
	if timeout := item.Get("timeout"); timeout.Present() && !timeout.IsOff() && line.Timeout == 0 {
		a.caution(timeout, zeroIsOff)
	}
}

func (m *moment) whyIdleOption(line *Line, key string) lang.Text {
	alone := line.Count == 1 && line.IsTraffic()
	switch {
	case key == "setup" && line.SetUp && !m.Explored:
		return forExploreAlone
	case key == "timeout" && line.Timeout > 0 && m.Explored:
		return explorerHasNoClock
	case key == "pause_at" && line.Pause == 0:
		return without(anyOf("pause"))
	case (key == "pick" && line.Pick != InOrder || key == "skew") && line.IDs() == 1:
		return lang.Textf("has no effect, since the line has only one id")
	case (key == "rate" || key == "for") && alone && !line.Endless:
		return lang.Textf("has no effect, since the line makes only one request; give it two of count, rate and for")
	case key == "instance" && line.IsTraffic() && line.Rate == 0 && line.Instance > m.system.Instances:
		return noSuchServerYet(line)
	case key == "bypass" && line.Bypass && !m.cacheIsOn():
		return without(anyOf("cache.enabled: on"))
	}
	return hasEffect
}
