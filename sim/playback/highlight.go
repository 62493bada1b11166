package playback

import (
	"time"

	"cachelab/sim/cache"
	"cachelab/sim/overload"
	"cachelab/sim/trace"
)

const (
	mostNotable = 5
	hold        = 1300 * time.Millisecond // play all but stops at a highlight
	lingers     = hold + time.Second      // and its caption stays this long
)

// Highlight is an event at which play slows, and which the timeline marks.
type Highlight struct {
	At    time.Duration // on screen
	Side  int           // of the stretches that play together
	Nth   int           // among its stretch's Highlights
	Event *trace.Event
}

// notable is the events that matter in any run, the first time that they happen.
var notable = map[trace.Kind]bool{
	trace.RedisDown: true, trace.RedisHang: true, trace.RedisFlaky: true, trace.RedisUp: true, trace.RedisFlush: true,
	trace.RedisReadOnly: true, trace.RedisCrash: true, trace.RedisIsolate: true, trace.RedisPromote: true, trace.RedisDemote: true,
	trace.RedisRestart: true, trace.RedisUnsent: true, trace.RedisRevive: true, trace.RedisUnheard: true,
	trace.RedisMigrate: true, trace.RedisHandOver: true,
	trace.DBDown: true, trace.DBUp: true, trace.ServerRestart: true, trace.SettingsChange: true,
	trace.BroadcastLost: true, cache.BehindLost: true,
	cache.BreakerOpen: true, cache.BreakerHalfOpen: true, cache.BreakerClose: true,
	trace.RedisExpire: true, trace.ReadStale: true, trace.ReadError: true,
	trace.OrderOversold: true, trace.OrderDouble: true, trace.BuyError: true,
}

// Notable is the indexes of the events to highlight in a stretch that names none of its own.
func (s Stretch) Notable() []int {
	var picked []int
	seen := map[trace.Kind]bool{}
	for i := s.From + 1; i <= s.Until && len(picked) < mostNotable; i++ {
		if e := &s.Trace.Events[i]; notable[e.Kind] && !seen[e.Kind] {
			seen[e.Kind] = true
			picked = append(picked, min(s.Until, s.Trace.EndOfWave(i)))
		}
	}
	return picked
}

// Spot is the part of the picture that a caption belongs to.
type Spot string

const (
	AtClients Spot = "clients"
	AtServer  Spot = "server"
	AtRedis   Spot = "redis"
	AtDB      Spot = "db"
)

// SpotOf is where a kind of event happens.
func SpotOf(kind trace.Kind) Spot {
	_, ends := trace.OutcomeOf(kind)
	switch node := trace.NodeOf(kind); {
	case node == trace.DB:
		return AtDB
	case node == trace.Redis, kind == trace.BroadcastLost:
		return AtRedis
	case ends, trace.Begins(kind), kind == overload.Retry, kind == overload.BudgetSpent:
		return AtClients
	}
	return AtServer
}
