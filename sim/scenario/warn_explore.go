package scenario

import (
	"slices"

	"cachelab/sim/cache"
	"cachelab/sim/lang"
	"cachelab/sim/yamldoc"
)

var explorerHasNoClock = lang.Textf("explore ignores it, since it tries orders and has no clock; use run")

func always(*plot, *Scenario) bool { return true }

// unexplored is what sim.Stepper takes out of a scenario, or never comes to.
var unexplored = []idleness{
	{`until clients rate_limit db.latency db.pool db.queue db.timeout
		redis.latency redis.timeout redis.ops_per_second redis.walk redis.free redis.replica_lag redis.failover_after
		redis.min_replicas_to_write redis.min_replicas_max_lag redis.snapshot_pause redis.fsync
		cache.ttl cache.jitter cache.jitter_clock cache.grace cache.early_refresh cache.l1.ttl cache.l1.hot_reads
		cache.lock.ttl cache.lock.retry cache.lock.wait cache.lock.renew cache.breaker.open_for`, always, explorerHasNoClock},
	{"cache.bloom.expected cache.bloom.false_positive", always,
		lang.Textf("explore ignores it, and makes a filter of just the script's rows")},
	{"cache.second_delete db.log_lag", func(p *plot, _ *Scenario) bool { return p.Explore.MaxPause == 0 },
		lang.Textf("has no effect without explore.max_pause, since a request may stall for longer than any delay")},
	{"explore.max_pause", func(_ *plot, s *Scenario) bool { return !setsTimers(s) },
		lang.Textf("has no effect without a delay to hold it against, such as a second delete's")},
	{"seed", func(p *plot, s *Scenario) bool { return !p.drawn && !s.Cache.Replaced }, withoutLine("pick: uniform", "zipf")},
}

func setsTimers(s *Scenario) bool {
	c := s.Cache
	delaysDelete := c.Write == cache.DoubleDelete || c.Write == cache.DeleteDBDelete || c.Write == cache.ChangeLog
	return delaysDelete || c.RetryAfter > 0 || s.DB.ReplicaLag > 0 || s.Redis.Persists() || c.Replaced
}

// checkExplored is for what would make "holds" say less than it seems to.
func (a *audit) checkExplored(p *plot) {
	if !p.Explored {
		return
	}
	if needed := p.lacksToBreak(); needed != (lang.Text{}) {
		a.caution(p.written("explore.property"), lang.Textf("%s cannot happen without %s, so no order can show it", p.Explore.Property, needed))
	}
	for i, v := range p.written("explore.faults").OneOrMany() {
		a.judge(v, p.whyIdleFault(p.Explore.Faults[i]))
	}
	for i, item := range p.written("script").Items() {
		if bound := p.Explore.MaxPause; bound > 0 && p.Script[i].Pause > bound {
			a.caution(item.Get("pause"), lang.Textf("is longer than explore.max_pause, %s, so the verdict does not cover it", yamldoc.FormatDuration(bound)))
		}
	}
}

func (p *plot) lacksToBreak() lang.Text {
	purchases, repeated := p.purchases()
	switch property := p.Explore.Property; {
	case property == TwoHolders && (p.Cache.Lock == nil || p.Cache.Disabled):
		return anyOf("cache.lock")
	case property == TwoHolders && !p.loads, property == StaleRead && !p.has(ReadRows):
		return lang.Textf("a line with %s", ReadRows)
	case (property == StaleRead || property == EndsStale) && !p.has(WriteRows) && !p.has(SetKeys):
		return lang.Textf("a line with %s", WriteRows)
	case property == EndsStale && p.Cache.Disabled && !p.has(Warm):
		return anyOf("cache.enabled: on")
	case property == Oversold && purchases <= int64(p.Sale.Stock):
		return lang.Textf("more purchases than sale.stock")
	case property == DoubleOrder && !repeated:
		return lang.Textf("a buyer who buys twice")
	}
	return lang.Text{}
}

// purchases counts them, and says whether two may be one buyer's.
func (p *plot) purchases() (count int64, repeated bool) {
	var earlier []*Line
	for i := range p.Script {
		line := &p.Script[i]
		if line.Action != Buy {
			continue
		}
		count += line.Count
		overlaps := func(other *Line) bool { return line.First <= other.Last && other.First <= line.Last }
		repeated = repeated || line.Count > line.IDs() || line.Pick != InOrder || slices.ContainsFunc(earlier, overlaps)
		earlier = append(earlier, line)
	}
	return count, repeated
}

func (p *plot) whyIdleFault(fault Fault) lang.Text {
	c := p.Cache
	switch {
	case !p.usesRedis && fault != CallerLeaves:
		return unusedRedis
	case fault == FailedDelete && !p.deletes(p.Scenario):
		return withoutLine("write")
	case fault == LostBroadcast && !broadcasts(p.Scenario):
		return without(needsBroadcast)
	case fault == LockExpiry && c.Lock == nil && !c.Replaced:
		return without(anyOf("cache.lock"))
	case fault == BreakerTimer && c.Breaker == nil:
		return without(anyOf("cache.breaker"))
	}
	return hasEffect
}
