package cache

import "time"

// Event is one step that the cache took. Fields that do not apply are zero.
type Event struct {
	Step    Step
	Key     string
	Value   string        // what was found or stored; for RedisCall, the command; for RedisScan, the cursor
	TTL     time.Duration // the life given to an entry, or left to an L1 hit
	Count   int           // entries in L1 after a set; keys in a page; a fencing number
	Breaker BreakerStatus // after a breaker step
	Err     error
}

// Step names a kind of Event. Later versions may add more.
type Step string

const (
	L1Hit     Step = "l1.hit"
	L1Null    Step = "l1.null" // found a cached "not found"
	L1Miss    Step = "l1.miss"
	L1Set     Step = "l1.set"
	L1Delete  Step = "l1.delete"
	L1Evict   Step = "l1.evict"
	L1Refuse  Step = "l1.refuse" // dropped a backfill that a change had overtaken
	HotDetect Step = "hot.detect"

	BloomPass   Step = "bloom.pass"
	BloomReject Step = "bloom.reject"
	BloomAdd    Step = "bloom.add"

	BreakerPass     Step = "breaker.pass"
	BreakerSkip     Step = "breaker.skip"
	BreakerSuccess  Step = "breaker.success"
	BreakerFailure  Step = "breaker.failure"
	BreakerOpen     Step = "breaker.open"
	BreakerHalfOpen Step = "breaker.half_open"
	BreakerClose    Step = "breaker.close"

	RedisCall   Step = "redis.call" // a command was sent
	RedisHit    Step = "redis.hit"
	RedisNull   Step = "redis.null"
	RedisMiss   Step = "redis.miss"
	RedisSet    Step = "redis.set"
	RedisDelete Step = "redis.delete"
	RedisScan   Step = "redis.scan"
	RedisKeys   Step = "redis.keys"
	RedisPong   Step = "redis.pong"
	RedisError  Step = "redis.error"

	RedisAbandon Step = "redis.abandon" // the caller left before the reply

	FlightLead  Step = "flight.lead"
	FlightDone  Step = "flight.done"
	FlightShare Step = "flight.share" // got the result of another's load

	BroadcastSend Step = "broadcast.send"

	ReplayQueue  Step = "replay.queue" // Redis missed a delete
	ReplayDelete Step = "replay.delete"
	ReplayWait   Step = "replay.wait" // passed Redis by, while another request replays

	LockAcquire Step = "lock.acquire"
	LockBusy    Step = "lock.busy"
	LockRenew   Step = "lock.renew"
	LockRelease Step = "lock.release"
	LockLost    Step = "lock.lost" // it had expired, so it was left alone

	// Under Redlock, those are of one primary's copy, and these of the whole.
	LockMajority Step = "lock.majority"
	LockMinority Step = "lock.minority"

	LeaseTake  Step = "lease.take"
	LeaseVoid  Step = "lease.void"
	FillRefuse Step = "fill.refuse" // by a lease, a version check or fencing
	TurnTake   Step = "turn.take"
	TurnWait   Step = "turn.wait"
	RetryQueue Step = "retry.queue"
	Changed    Step = "cache.changed" // this server has heard of a change

	RefreshOverdue Step = "refresh.overdue" // served a row that is past its TTL
	RefreshStart   Step = "refresh.start"

	LimitWait Step = "limit.wait"
	LimitShed Step = "limit.shed"

	BehindBuffer Step = "behind.buffer" // a write is owed to the database
	BehindSaved  Step = "behind.saved"  // it has got there, or a later one in its place has
	BehindLost   Step = "behind.lost"   // it will never get there

	CacheError Step = "cache.error" // an operation failed, and the request went on
)

// found names the outcome of a lookup that returned value.
func found(value string, hit, null, miss Step) Step {
	switch value {
	case "":
		return miss
	case Null:
		return null
	}
	return hit
}

func either(ok bool, yes, no Step) Step {
	if ok {
		return yes
	}
	return no
}
