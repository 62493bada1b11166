package trace

import "cachelab/sim/cache"

// Kind names an event: one of the cache's steps, or one of those below.
type Kind = cache.Step

const (
	RunStart Kind = "run.start"
	RunEnd   Kind = "run.end"

	// A read ends in exactly one of ReadDone, ReadAbsent, ReadMiss, ReadStale and ReadError.
	ReadStart   Kind = "read.start"
	Pause       Kind = "request.pause"
	ReadDone    Kind = "read.done"
	ReadAbsent  Kind = "read.absent"
	ReadMiss    Kind = "read.miss" // a get, which never goes on to the database
	ReadStale   Kind = "read.stale"
	ReadError   Kind = "read.error"
	WriteStart  Kind = "write.start"
	WriteDone   Kind = "write.done"
	WriteAbsent Kind = "write.absent" // of a file or folder that does not exist
	WriteError  Kind = "write.error"
	TimerFire   Kind = "timer.fire"
	TimerDone   Kind = "timer.done"

	FlightWait Kind = "flight.wait"

	DBQuery    Kind = "db.query"   // a read arrived
	DBWait     Kind = "db.wait"    // no connection was free
	DBRead     Kind = "db.read"    // it got a connection and saw the row
	DBConnect  Kind = "db.connect" // it left the queue, with no row to see
	DBReply    Kind = "db.reply"
	DBError    Kind = "db.error" // its Value is TimedOut, QueueFull or ""
	DBShed     Kind = "db.shed"  // its queue was full
	DBUpdate   Kind = "db.update"
	DBCommit   Kind = "db.commit"
	DBChange   Kind = "db.change" // something else that the same commit changed
	DBRollback Kind = "db.rollback"
	DBDown     Kind = "db.down"
	DBUp       Kind = "db.up"

	DBReplicate Kind = "db.replicate"
	LogHear     Kind = "log.hear" // the follower of the change log has read a commit

	// The explorer's faults.
	FaultDelete    Kind = "fault.delete"
	FaultBroadcast Kind = "fault.broadcast"
	FaultTimer     Kind = "fault.timer"
	FaultCaller    Kind = "fault.caller"

	// A learner's own code.
	RedisReply Kind = "redis.reply" // to a command that changed nothing
	CodeResume Kind = "code.resume" // with a reply that Redis gave a step ago

	ServerRestart  Kind = "server.restart"
	SettingsChange Kind = "settings.change"
	ConsoleCommand Kind = "redis.console"

	BroadcastHear Kind = "broadcast.hear"
	BroadcastLost Kind = "broadcast.lost"
	BroadcastDown Kind = "broadcast.down"
	BroadcastUp   Kind = "broadcast.up"

	RedisWarm   Kind = "redis.warm"
	RedisExpire Kind = "redis.expire"
	RedisDown   Kind = "redis.down"
	RedisHang   Kind = "redis.hang"
	RedisFlaky  Kind = "redis.flaky"
	RedisUp     Kind = "redis.up"
	RedisFlush  Kind = "redis.flush"

	// Redis as several nodes. Count is the shard, from 1. A fault's Key is the one server that it befalls, if any.
	RedisReadOnly  Kind = "redis.readonly"
	RedisCrash     Kind = "redis.crash"     // its TTL is the time until the takeover
	RedisIsolate   Kind = "redis.isolate"   // its Key is the server that is on the primary's side
	RedisPromote   Kind = "redis.promote"   // a replica has taken over
	RedisDemote    Kind = "redis.demote"    // a primary that was cut off has found out, and dropped its keys
	RedisRestart   Kind = "redis.restart"   // its Value is Snapshot, Log or ""
	RedisSave      Kind = "redis.save"      // its Value is Snapshot or Log
	RedisReplicate Kind = "redis.replicate" // its Value is the command, and its TTL the time that it was on its way
	RedisUnsent    Kind = "redis.unsent"    // the same of one that never arrived
	RedisWait      Kind = "redis.wait"      // a write has run, and WAITs; its Value is what the primary has
	RedisUnheard   Kind = "redis.unheard"   // WAIT has failed; its Value is what the primary has
	RedisForget    Kind = "redis.forget"    // a key did not survive a takeover or a restart
	RedisRevive    Kind = "redis.revive"    // one is back as it used to be
	RedisEvict     Kind = "redis.evict"
	RedisMigrate   Kind = "redis.migrate"  // its Value is the slots
	RedisMoveKey   Kind = "redis.move_key" // one has gone over
	RedisHandOver  Kind = "redis.hand_over"
	RedisMoved     Kind = "redis.moved" // its Value is the shard to go to
	RedisAsk       Kind = "redis.ask"
)

// Why a query failed, if the database was up.
const TimedOut, QueueFull = "timeout", "full"

// NotReplicated is the Reason of a write whose WAIT has failed.
const NotReplicated = "WAIT"

// What Redis keeps on disk.
const Snapshot, Log = "RDB", "AOF"

// Node is where an event happens, in the order of the read path.
type Node int

const (
	Nowhere Node = iota
	Client
	RateLimit
	Buffer // of write-behind
	L1
	Bloom
	Breaker
	Redis
	Flight
	Bulkhead
	DB
)

var kindIndex = func() map[Kind]int {
	index := make(map[Kind]int, len(kinds))
	for i, k := range kinds {
		index[k.kind] = i
	}
	return index
}()

func indexOf(kind Kind) int {
	i, ok := kindIndex[kind]
	if !ok {
		panic("trace: the event " + kind + " is missing from the table of kinds")
	}
	return i
}

// NodeOf is where a kind of event happens.
func NodeOf(kind Kind) Node { return kinds[indexOf(kind)].node }

// Kinds lists every kind of event.
func Kinds() []Kind {
	all := make([]Kind, len(kinds))
	for i, k := range kinds {
		all[i] = k.kind
	}
	return all
}

// Known says whether a name is a kind of event.
func Known(kind Kind) bool {
	_, ok := kindIndex[kind]
	return ok
}
