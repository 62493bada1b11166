package scenario

import (
	"cachelab/sim/backend"
	"cachelab/sim/cache"
	"cachelab/sim/trace"
)

// Channel is where servers publish their changes, after the prefix of the run's keys.
const Channel = "changes"

// ConfigWith completes one server's Config. dbKeys is the filter that all share, if they have that kind.
func (l Levels) ConfigWith(prefix string, dbKeys *cache.Filter, rt cache.Runtime) cache.Config {
	config := l.Config
	config.Prefix, config.Filter, config.Runtime = prefix, dbKeys, rt
	if l.Broadcast {
		config.Channel = prefix + Channel
	}
	if l.Bloom != nil && l.Bloom.Holds == cache.CachedKeys {
		config.Filter = cache.NewFilter(*l.Bloom)
	}
	return config
}

// PolicyWith completes the Policy with a run's own source of jitter.
func (c Cache) PolicyWith(jitter cache.Jitter) cache.Policy {
	policy := c.Policy
	policy.Jitter = jitter
	if c.VersionCheck {
		policy.Version = func(row string) int64 { return int64(max(1, backend.VersionOf(row))) }
	}
	if policy.Write == WriteThrough || policy.Write == WriteBehind {
		policy.Write = cache.DBThenUpdate // for the Aside beneath them
	}
	return policy
}

// Fault is what a redis line leaves in force, unless it is something that happens once.
func (l *Line) Fault() backend.Fault {
	if l.State == Down {
		return backend.Fault{Fails: 1, Of: 1}
	}
	return backend.Fault{Hang: l.State == Hang, ReadOnly: l.State == ReadOnly, Fails: l.Fails, Of: l.Of}
}

// PausesAfter says whether a step is where the line's pause belongs.
func (l *Line) PausesAfter(step cache.Step) bool {
	if l.Action == Buy { // between taking an item and ordering it
		return step == trace.StockTake || step == trace.StockSet || step == trace.DBReply
	}
	if l.PauseAt == AfterRedis {
		return step == cache.RedisHit || step == cache.RedisMiss || step == cache.RedisNull
	}
	return step == trace.DBReply || step == trace.DBCommit || step == cache.BehindBuffer
}
