package backend

import (
	"context"
	"maps"
	"slices"
	"time"

	"cachelab/sim/cache"
	"cachelab/sim/trace"
)

// disk is kept as its difference from the primary's memory, so that a save costs nothing here.
type disk struct {
	unsaved           map[string]keyState // what the disk has of each key that has changed since
	snapshotAt, logAt time.Duration       // when each is next written, or never
}

func newDisk() disk { return disk{unsaved: map[string]keyState{}, snapshotAt: never, logAt: never} }

func (d *disk) nextSave() time.Duration { return min(d.snapshotAt, d.logAt) }

func (d *disk) stopSaving() { d.snapshotAt, d.logAt = never, never }

// configureDisk takes a change of persistence to begin with a save of everything.
func (r *Redis) configureDisk(sh *shard, before Persistence) {
	now := r.config.Persistence
	if !sh.dead && (now.SnapshotEvery != before.SnapshotEvery || now.AOF != before.AOF) {
		sh.disk = newDisk()
	}
}

// noteUnsaved is given a key as it was before a change. As in Redis, nothing is saved unless something has changed.
func (r *Redis) noteUnsaved(cause context.Context, sh *shard, was keyState) {
	config := r.config
	if !config.Persists() {
		return
	}
	first := len(sh.unsaved) == 0
	if _, noted := sh.unsaved[was.name]; !noted && config.AOF != SyncAlways {
		sh.unsaved[was.name] = was
	}
	switch {
	case sh.dead:
	case !r.timeless:
		r.scheduleSaves(sh)
	case first && len(sh.unsaved) > 0 && len(sh.replicas) == 0: // with no clock, a save may come at any step
		r.later(cause, SaveJob, 0, func(context.Context) {
			if !sh.dead {
				clear(sh.unsaved)
				r.announce(sh, cache.Event{Step: trace.RedisSave, Value: config.medium()})
			}
		})
	}
}

func (r *Redis) scheduleSaves(sh *shard) {
	now := r.now()
	if every := r.config.SnapshotEvery; every > 0 {
		sh.snapshotAt = now.Truncate(every) + every
	}
	if r.config.AOF == SyncEverySecond {
		sh.logAt = now.Truncate(time.Second) + time.Second
	}
}

// medium is what a restart reads. With both, Redis takes the log.
func (p Persistence) medium() string {
	switch {
	case p.HasLog():
		return trace.Log
	case p.SnapshotEvery > 0:
		return trace.Snapshot
	}
	return ""
}

func (r *Redis) save(sh *shard, at time.Duration) {
	medium := trace.Log
	if at == sh.snapshotAt {
		medium = trace.Snapshot
		sh.snapshotAt = never
		sh.busyUntil = max(sh.busyUntil, at) + r.config.SnapshotPause
	} else {
		sh.logAt = never
	}
	if medium == r.config.medium() {
		clear(sh.unsaved)
	}
	r.news = append(r.news, news{at: at, event: cache.Event{Step: trace.RedisSave, Value: medium, Count: sh.number}})
}

// restart brings a node back with what its disk has.
func (r *Redis) restart(sh *shard) {
	r.announce(sh, cache.Event{Step: trace.RedisRestart, Value: r.config.medium()})
	if !r.config.Persists() {
		for _, key := range r.keysOn(sh) {
			sh.unsaved[key] = keyState{name: key}
		}
	}
	for _, key := range slices.SortedFunc(maps.Keys(sh.unsaved), compareKeys) {
		saved, had := sh.unsaved[key], r.stateOf(sh.primary, key)
		r.restore(sh.primary, saved)
		r.rewind(sh, had, saved)
	}
	sh.disk = newDisk()
}
