package sim

import (
	"context"
	"time"

	"cachelab/sim/backend"
	"cachelab/sim/cache"
	"cachelab/sim/trace"
)

// observe is told of each step that an actor takes.
func (sys *system) observe(ctx context.Context, e cache.Event) {
	who := actorOf(ctx)
	if sys.drive != nil {
		e.Value, _ = backend.Unstamp(e.Value) // the version is all that is shown
	}
	if sys.watch != nil {
		sys.watch(who, e)
	}
	switch e.Step {
	case cache.RedisHit, cache.RedisNull:
		if sys.recording || who.Chosen {
			e.TTL = sys.redis.TTL(sys.redis.Prefix + e.Key)
		}
	case cache.RedisCall:
		if sys.recording && (e.Value == "SCAN" || e.Value == "KEYS") {
			sys.keepKeyspace(e.Key)
		}
	case cache.RedisKeys:
		sys.tookMuch.Store(true)
	case cache.BehindBuffer:
		who.wrote(e)
	case cache.RetryQueue:
		who.nextJob = retryJob
	case trace.DBCommit, trace.DBChange:
		sys.propagate(who, e)
		sys.history.commit(who.wrote(e))
	}
	sys.record(sys.now(), &who.Actor, e)
	if who.line != nil && who.line.Pause > 0 {
		sys.pauseIfDue(who, e)
	}
}

// announce records something that no actor did.
func (sys *system) announce(e cache.Event) {
	if sys.watch != nil {
		sys.watch(nil, e)
	}
	sys.record(sys.now(), nil, e)
}

func (sys *system) record(at time.Duration, who *trace.Actor, e cache.Event) {
	sys.recorderMu.Lock()
	defer sys.recorderMu.Unlock()
	sys.recorder.Record(at, who, e)
}

// tell is for the recorder's other methods. do may call nothing else of the system.
func (sys *system) tell(do func(r *trace.Recorder, now time.Duration)) {
	now := sys.now()
	sys.recorderMu.Lock()
	defer sys.recorderMu.Unlock()
	do(sys.recorder, now)
}

// leave comes after an actor's last event.
func (sys *system) leave(who *actor, took time.Duration) {
	who.stopUsing()
	sys.recorderMu.Lock()
	defer sys.recorderMu.Unlock()
	sys.recorder.Leave(&who.Actor, took)
}

func (sys *system) countInDB(inside int) {
	sys.recorderMu.Lock()
	defer sys.recorderMu.Unlock()
	sys.recorder.InDB(inside)
}

// forget says that a server has lost its L1 and its breaker's state.
func (sys *system) forget(instance int) {
	sys.tell(func(r *trace.Recorder, now time.Duration) { r.Forget(now, instance) })
}

// keepKeyspace keeps what the first walk of the keys had before it.
func (sys *system) keepKeyspace(glob string) {
	sys.keyspace.Do(func() {
		slots := sys.redis.Keyspace(glob)
		sys.tell(func(r *trace.Recorder, _ time.Duration) { r.Keyspace(slots) })
	})
}
