package sim

import (
	"time"

	"cachelab/sim/lang"
	"cachelab/sim/overload"
	"cachelab/sim/scenario"
	"cachelab/sim/sched"
	"cachelab/sim/trace"
)

// holding is one of the things that grow as a run goes on. It is counted and not
// measured, so that a scenario passes the limit at the same moment on any machine.
type holding struct {
	bytes  int64
	advice lang.Text // what it is, and how to have less
}

// What each adds to the process's peak, with the collector's headroom. BenchmarkLimits measures them.
const (
	unsavedBytes  = 250
	changeBytes   = 1100 // on its way to a replica, with the request that made it
	nameBytes     = 100  // in a DEL, or in a collection that a change copies
	l1Bytes       = 300
	l1PageBytes   = 4000
	owedBytes     = 300
	rowBytes      = 250
	buyerBytes    = 50
	timerBytes    = 1400
	messageBytes  = 40
	admittedBytes = 20
	loggedBytes   = 60 // besides, in a sliding log
)

var (
	inRedis    = lang.Textf("keys in Redis; use fewer ids or replicas, or a shorter cache.ttl")
	inBacklog  = lang.Textf("writes on their way to Redis's replicas; lower the rate, or redis.replica_lag")
	inDeletes  = lang.Textf("keys that pattern deletes have found; spread the deletes with rate, or use pattern_delete: scan")
	inL1       = lang.Textf("entries in L1; use fewer instances, or a smaller cache.l1.capacity")
	inDebts    = lang.Textf("deletes that Redis has missed; use fewer instances, or end the fault sooner")
	inTables   = lang.Textf("rows and orders in the database; use fewer ids")
	inTimers   = lang.Textf("timers that have yet to fire; lower the rate of writes, or shorten what follows them, such as db.replica_lag")
	inTransit  = lang.Textf("broadcasts on their way; use fewer instances, or spread the writes with rate")
	inWindows  = lang.Textf("reads in the rate limit's window; shorten rate_limit.window")
	inRetirees = lang.Textf("servers that were restarted or changed while they had work in flight; space those lines out, or shorten what the work waits for")
	inTrace    = lang.Textf("its recording; make it shorter, or have fewer requests wait for a lock")
)

func (sys *system) holdings(waiting sched.Waiting) []holding {
	redis := sys.redis.Holds()
	entries, owed := sys.heldByServers()
	return []holding{
		{weigh(redis.Keys, scenario.KeyBytes) + weigh(redis.Unsaved, unsavedBytes), inRedis},
		{weigh(redis.Changes, changeBytes) + weigh(redis.Members, nameBytes), inBacklog},
		{weigh(redis.Deleting, nameBytes), inDeletes},
		{weigh(entries, sys.entryBytes()), inL1},
		{weigh(owed, owedBytes), inDebts},
		{weigh(sys.rows.Held(), rowBytes) + weigh(sys.orders.Buyers(), buyerBytes), inTables},
		{weigh(waiting.Alone, timerBytes), inTimers},
		{weigh(waiting.InBatch, messageBytes), inTransit},
		{sys.heldInWindows(), inWindows},
		{sys.heldByRetirees(), inRetirees},
		{sys.heldInTrace(), inTrace},
	}
}

func weigh(count, bytes int) int64 { return int64(count) * int64(bytes) }

func (sys *system) heldByServers() (entries, owed int) {
	for _, s := range sys.servers() {
		levels := s.Load().levels
		entries += levels.LocalSize()
		owed += levels.Owed()
	}
	return entries, owed
}

func (sys *system) entryBytes() int {
	if sys.listsFolders {
		return l1PageBytes
	}
	return l1Bytes
}

func (sys *system) heldInWindows() int64 {
	limit := sys.deployed.Load().scenario.RateLimit
	if limit == nil {
		return 0
	}
	var admitted int
	sys.tell(func(r *trace.Recorder, _ time.Duration) { admitted = r.AdmittedLately() })
	if limit.Algorithm == overload.SlidingLog {
		return weigh(admitted, admittedBytes+loggedBytes)
	}
	return weigh(admitted, admittedBytes)
}

func (sys *system) heldInTrace() (bytes int64) {
	sys.tell(func(r *trace.Recorder, _ time.Duration) { bytes = r.Bytes() })
	return bytes
}
