package lanes

import (
	"cachelab/sim/cache"
	"cachelab/sim/overload"
	"cachelab/sim/trace"
)

// way is which way something goes between an actor and a store.
type way int

const (
	fetches way = iota
	sends
	isStopped
)

// gesture is how a kind of event is drawn. Its glyphs are the scene's.
type gesture struct {
	glyph string
	store store
	way   way
}

var (
	waits = gesture{glyph: "○"}
	fails = gesture{glyph: "✗"}
	notes = gesture{glyph: "•"}
)

// moves are the events that read or change shared state, or explain a wait.
var moves = map[trace.Kind]gesture{
	cache.L1Hit: {"●", inL1, fetches}, cache.L1Null: {"∅", inL1, fetches},
	cache.L1Set: {"◆", inL1, sends}, cache.L1Delete: {"◆", inL1, sends}, cache.L1Refuse: {"◆", inL1, isStopped},

	cache.RedisHit: {"●", inRedis, fetches}, cache.RedisNull: {"∅", inRedis, fetches}, cache.RedisMiss: {"□", inRedis, fetches},
	cache.RedisSet: {"◆", inRedis, sends}, cache.RedisDelete: {"◆", inRedis, sends}, cache.BroadcastSend: {"◆", inRedis, sends},
	cache.RedisError: {"✗", inRedis, isStopped}, cache.FillRefuse: {"◆", inRedis, isStopped},
	cache.RedisAbandon: {"✗", inRedis, isStopped}, cache.RedisPong: {"●", inRedis, fetches}, trace.RedisReply: {"●", inRedis, fetches},
	cache.LeaseTake: {"●", inLease, fetches}, trace.BroadcastHear: {"●", inRedis, fetches},

	cache.LockAcquire: {"◆", inLock, sends}, cache.LockRenew: {"◆", inLock, sends}, cache.LockRelease: {"◆", inLock, sends},
	cache.LockBusy: {"○", inLock, isStopped}, cache.LockLost: {"✗", inLock, isStopped},

	trace.DBRead: {"●", inReplica, fetches}, trace.DBError: {"✗", inReplica, isStopped}, trace.LogHear: {"●", inLog, fetches},
	trace.DBUpdate: {"◆", inDB, sends}, trace.DBCommit: {"◆", inDB, sends}, trace.DBRollback: {"✗", inDB, isStopped},
	trace.RedisReplicate: {"◆", inRedisReplica, sends}, trace.RedisSave: {"◆", inRedisReplica, sends},
	cache.LockMajority: {glyph: "✓"}, cache.LockMinority: waits,

	trace.DBReplicate: {"◆", inReplica, sends}, cache.BehindBuffer: {"◆", inBuffer, sends},

	trace.FlightWait: waits, trace.Pause: waits, cache.TurnWait: waits, trace.DBWait: waits, cache.LimitWait: waits, overload.Retry: waits,
	overload.RateWait: waits, overload.RateReply: {"●", inRedis, fetches},
	trace.ReadError: fails, trace.FaultCaller: fails, overload.BudgetSpent: fails, overload.RateRefuse: fails, cache.LimitShed: fails, cache.BehindLost: fails,
	cache.BreakerSkip: {"•", inBreaker, isStopped}, trace.TimerFire: notes, cache.ReplayQueue: notes, cache.ReplayDelete: notes,
	cache.RefreshStart: notes, cache.RetryQueue: notes, cache.FlightShare: {"●", inFlight, fetches}, trace.ReadStale: {glyph: "!"},

	trace.StockRead: {"●", inRedis, fetches}, trace.StockSet: {"◆", inRedis, sends}, trace.StockTake: {"◆", inRedis, sends},
	trace.StockShort: {"◆", inRedis, sends}, trace.StockNone: {"◆", inRedis, isStopped}, trace.StockReturn: {"◆", inRedis, sends},
	trace.BuyerSeen: {"◆", inRedis, isStopped}, trace.BuyerUnmark: {"◆", inRedis, sends},
	trace.OrderMade: {"◆", inDB, sends}, trace.OrderNoStock: {"◆", inDB, isStopped}, trace.OrderRepeat: {"◆", inDB, isStopped},
	trace.BuyDone: {glyph: "✓"}, trace.BuyRepeat: {glyph: "✓"}, trace.BuySoldOut: {glyph: "∅"},
	trace.BuyOversold: {glyph: "!"}, trace.BuyDouble: {glyph: "!"}, trace.BuyError: fails,
}

// smallMoves are too many for a lesson, but each costs a move in a race.
var smallMoves = map[trace.Kind]gesture{
	cache.L1Miss: {"□", inL1, fetches}, trace.DBReply: {"●", inReplica, fetches}, cache.FlightLead: notes, cache.TurnTake: notes,
	trace.CodeResume: notes,
}

// endings are the last events of requests.
var endings = map[trace.Kind]string{
	trace.ReadDone: "✓", trace.WriteDone: "✓", trace.ReadAbsent: "∅", trace.WriteAbsent: "∅",
	trace.ReadMiss: "□", trace.ReadStale: "!", trace.ReadError: "✗", trace.WriteError: "✗",
	trace.BuyDone: "✓", trace.BuyRepeat: "✓", trace.BuySoldOut: "∅", trace.BuyOversold: "!", trace.BuyDouble: "!", trace.BuyError: "✗",
}

// IsStep says whether a race gives an event a row.
func IsStep(e *trace.Event) bool {
	beginsOrder := e.Kind == trace.DBUpdate && e.Errand == trace.ToBuy // which the same move ends
	return gestureOf(e.Kind) != gesture{} && e.Kind != trace.TimerFire && !beginsOrder
}

func gestureOf(kind trace.Kind) gesture {
	if g, ok := moves[kind]; ok {
		return g
	}
	return smallMoves[kind]
}
