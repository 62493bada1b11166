package backend

import (
	"context"
	"slices"
	"time"

	"cachelab/sim/cache"
	"cachelab/sim/trace"
)

// election is the wait for a takeover. It stands for detection, the vote, and the clients' finding out.
type election struct{ ends time.Duration }

// Crash kills a shard's primary, with its machine. After FailoverAfter a replica
// takes over or, with none, the node is back with what was on its disk.
func (r *Redis) Crash(shard int) {
	r.lock()
	defer r.unlock()
	sh := r.shards[shard-1]
	if r.kill(sh) && sh.election == nil {
		r.elect(sh)
	}
}

// FailOver is Crash and the takeover as one step.
func (r *Redis) FailOver(shard int) {
	r.lock()
	defer r.unlock()
	sh := r.shards[shard-1]
	r.kill(sh)
	r.takeOver(sh)
}

func (r *Redis) kill(sh *shard) (wasAlive bool) {
	if sh.dead {
		return false
	}
	sh.dead = true
	sh.busyUntil = 0
	sh.stopSaving()
	r.announce(sh, cache.Event{Step: trace.RedisCrash, TTL: r.config.FailoverAfter})
	r.release(sh, ErrRedisDown)
	return true
}

func (r *Redis) elect(sh *shard) {
	mine := &election{ends: r.now() + r.config.FailoverAfter}
	sh.election = mine
	r.later(context.Background(), TakeoverJob, r.config.FailoverAfter, func(context.Context) {
		if sh.election == mine {
			r.takeOver(sh)
		}
	})
}

func (r *Redis) takeOver(sh *shard) {
	sh.election = nil
	if len(sh.replicas) == 0 {
		r.restart(sh)
	} else {
		r.promote(sh)
	}
	sh.dead = false
}

// promote loses whatever was still on its way. A primary that died comes back as a replica; one that is cut off stays away.
func (r *Redis) promote(sh *shard) {
	old, lost := sh.primary, sh.stream
	sh.stream = nil
	r.expireSilently(sh.replicas[0])
	sh.primary, sh.replicas = sh.replicas[0], sh.replicas[1:]
	sh.disk = newDisk()
	r.announce(sh, cache.Event{Step: trace.RedisPromote})
	var touched []string
	for _, c := range lost {
		r.announce(sh, r.eventOf(trace.RedisUnsent, sh, c))
		for _, k := range c.keys {
			touched = append(touched, k.name)
		}
	}
	stranded := sh.split.isBeforeTakeover() && !sh.dead
	slices.SortFunc(touched, compareKeys)
	for _, key := range slices.Compact(touched) {
		kept := r.rewind(sh, r.stateOf(old, key), r.stateOf(sh.primary, key))
		for _, replica := range sh.replicas {
			r.restore(replica, kept)
		}
		if !stranded {
			r.restore(old, kept)
		}
	}
	if stranded {
		sh.split.stranded = old
		return
	}
	if sh.split.isBeforeTakeover() {
		sh.split = nil
	}
	sh.replicas = append(sh.replicas, old)
}

// isUncovered is cluster-require-full-coverage at work.
func (r *Redis) isUncovered() bool {
	return r.config.FullCoverage && slices.ContainsFunc(r.shards, func(sh *shard) bool { return sh.dead && len(sh.replicas) == 0 })
}
