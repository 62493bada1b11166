package trace

import (
	"cachelab/sim/cache"
	"cachelab/sim/overload"
)

// Place is where a request or a job is, between one of its events and the next.
type Place uint8

const (
	Gone       Place = iota // it has not begun, or has ended
	Working                 // in its server, and waiting for nothing
	AtRedis                 // it has sent a command, and has no reply
	InFlight                // for another's load
	BehindLock              // it found the lock taken, and polls
	AtBulkhead
	ForTurn // behind a load or write of its key
	Stalled // by its line's pause
	InDBQueue
	InDB // it has a connection
	BackingOff
	InLeakyBucket
	PlaceCount
)

// Errand is what a request came for. A job has the errand of its request.
type Errand uint8

const (
	ToRead       Errand = iota
	ToReadAbsent        // a row that did not exist when the read began
	ToWrite
	ToBuy
	ErrandCount
)

// Outcome is how a request ended, as its client saw it.
type Outcome uint8

const (
	Answered Outcome = iota
	NotFound         // or sold out
	Stale            // or an order that should not have been made
	Failed
	OutcomeCount
)

var outcomes = map[Kind]Outcome{
	ReadDone: Answered, WriteDone: Answered,
	ReadAbsent: NotFound, ReadMiss: NotFound, WriteAbsent: NotFound,
	ReadStale: Stale,
	ReadError: Failed, WriteError: Failed,

	BuyDone: Answered, BuyRepeat: Answered, BuySoldOut: NotFound, BuyOversold: Stale, BuyDouble: Stale, BuyError: Failed,
}

// Begins says whether an event is a request's first.
func Begins(kind Kind) bool { return kind == ReadStart || kind == WriteStart || kind == BuyStart }

// OutcomeOf says how an event ends its request, if it does.
func OutcomeOf(kind Kind) (outcome Outcome, ends bool) {
	outcome, ends = outcomes[kind]
	return outcome, ends
}

// placeAfter is where an event leaves its actor.
func placeAfter(kind Kind, before Place, poolFull bool) Place {
	if _, ends := outcomes[kind]; ends || kind == TimerDone || kind == RedisReplicate {
		return Gone
	}
	switch kind {
	case DBQuery, DBUpdate:
		if poolFull {
			return Working // it is about to queue, or be refused
		}
		return InDB
	case DBRead, DBConnect:
		return InDB
	case DBWait:
		return InDBQueue
	case FlightWait:
		return InFlight
	case cache.LockBusy, cache.LockMinority:
		return BehindLock
	case cache.LimitWait:
		return AtBulkhead
	case cache.TurnWait:
		return ForTurn
	case Pause:
		return Stalled
	case overload.Retry:
		return BackingOff
	case overload.RateWait:
		return InLeakyBucket
	case cache.LockAcquire, cache.LockMajority, cache.RedisHit, cache.RedisNull, cache.L1Hit, cache.L1Null, cache.RedisError, cache.RedisAbandon, cache.BreakerSkip, cache.TurnTake:
		return Working
	}
	switch {
	case before == BehindLock:
		return BehindLock // looking again is part of the wait
	case kind == cache.RedisCall, kind == RedisMoved, kind == RedisAsk, kind == RedisWait:
		return AtRedis
	}
	return Working
}
