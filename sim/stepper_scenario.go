package sim

import (
	"cmp"
	"slices"

	"cachelab/sim/backend"
	"cachelab/sim/cache"
	"cachelab/sim/lang"
	"cachelab/sim/overload"
	"cachelab/sim/scenario"
)

// What a Stepper can take of a scenario, and what it leaves out.

var actors = []scenario.Action{scenario.ReadRows, scenario.WriteRows, scenario.Buy}

var unscheduled = []scenario.Action{scenario.Restart, scenario.ChangeSettings, scenario.Console}

func checkSteppable(s *scenario.Scenario) error {
	for i := range s.Script {
		line := &s.Script[i]
		if other := line.IsTraffic() && !slices.Contains(actors, line.Action); other && !line.SetUp || slices.Contains(unscheduled, line.Action) {
			return line.Source.Errorf("explore cannot schedule %s; its actors are read, write and buy", line.Action)
		}
		if line.State == scenario.Isolate || line.State == scenario.Migrate {
			return line.Source.Errorf("explore cannot schedule %s, which takes a clock; use run", line.State)
		}
	}
	// L1 reports its order of use, which is all of LRU's state but not of the others'.
	if l1 := s.Cache.L1; l1 != nil && l1.Capacity > 0 && cmp.Or(l1.Policy, "lru") != "lru" {
		return lang.Errorf("explore cannot follow the state of %s; set cache.l1.policy to lru, or cache.l1.capacity to off", l1.Policy)
	}
	if s.Cache.Write == scenario.WriteBehind {
		return lang.Errorf("explore cannot follow the state of write-behind; use run, with pause and restart")
	}
	return nil
}

// withoutTime takes out all that depends on the clock: nothing waits, and nothing expires.
func withoutTime(s *scenario.Scenario) *scenario.Scenario {
	const forever = 100 * scenario.MaxTime
	t := *s
	t.DB.Latency, t.DB.Pool, t.DB.Timeout, t.Redis = 0, 0, 0, redisWithoutTime(s.Redis)
	t.Until, t.Clients, t.RateLimit = 0, overload.ClientConfig{}, nil
	c := &t.Cache
	if c.Write == scenario.WriteThrough { // the same steps, with the version chosen at the commit
		c.Write = cache.DBThenUpdate
	}
	c.TTL, c.JitterWindow, c.JitterPercent, c.Grace, c.Early = forever, 0, 0, 0, 0
	if c.NullTTL > 0 {
		c.NullTTL = forever
	}
	c.L1 = edited(c.L1, func(l1 *cache.L1Config) { l1.TTL, l1.HotReads = forever, 0 })
	c.Bloom = edited(c.Bloom, func(f *cache.FilterConfig) { f.Expected, f.FalsePositive = MaxActors, 1e-6 })
	c.Lock = edited(c.Lock, func(l *cache.LockConfig) { l.Renew = false })
	t.Script = slices.Clone(s.Script)
	for i := range t.Script {
		line := &t.Script[i]
		line.At, line.Rate, line.Pause, line.Timeout, line.Endless = 0, 0, 0, 0, false
	}
	return &t
}

// redisWithoutTime keeps the nodes, and what they promise.
func redisWithoutTime(c backend.RedisConfig) backend.RedisConfig {
	return backend.RedisConfig{
		Topology: c.Topology, MaxKeys: c.MaxKeys, Untagged: c.Untagged, OneTag: c.OneTag,
		Replication: backend.Replication{Wait: c.Wait, FullCoverage: c.FullCoverage},
		Persistence: backend.Persistence{SnapshotEvery: c.SnapshotEvery, AOF: c.AOF},
	}
}

func edited[T any](config *T, edit func(*T)) *T {
	if config == nil {
		return nil
	}
	copied := *config
	edit(&copied)
	return &copied
}

// roomEnough is true of any warm-up here, which takes only the rows that the script asks for.
func roomEnough() error { return nil }
