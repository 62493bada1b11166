package backend

import (
	"context"

	"cachelab/sim/cache"
	"cachelab/sim/evict"
	"cachelab/sim/trace"
)

// A full shard evicts by exact LRU, and counts keys. Redis samples, and counts bytes.

// limitKeys starts afresh, with the keys in order of name.
func (r *Redis) limitKeys(sh *shard) {
	sh.recency = nil
	if r.config.MaxKeys == 0 {
		return
	}
	sh.recency, _ = evict.NewNamed("lru", r.config.MaxKeys) // the name and the capacity are valid
	for _, key := range r.keysOn(sh) {
		r.useKey(inBulk, sh, key)
	}
}

func (r *Redis) noteReads(sh *shard, keys []string) {
	for _, key := range keys {
		if sh.recency.Has(key) {
			sh.recency.Use(key)
		}
	}
}

func (r *Redis) noteWrites(cause context.Context, sh *shard, keys []keyState) {
	for _, k := range keys {
		if !k.exists() {
			sh.recency.Remove(k.name)
		}
	}
	for _, k := range keys {
		if k.exists() {
			r.useKey(cause, sh, k.name)
		}
	}
}

// useKey may evict another. That goes to the replicas and the disk as a DEL.
func (r *Redis) useKey(cause context.Context, sh *shard, key string) {
	victim, evicted := sh.recency.Use(key)
	if !evicted {
		return
	}
	r.remove(cause, sh, victim)
	r.announce(sh, cache.Event{Step: trace.RedisEvict, Key: r.shown(victim)})
}

func (r *Redis) remove(cause context.Context, sh *shard, key string) {
	r.copyTo(cause, sh, keyState{name: key})
}

func (r *Redis) copyTo(cause context.Context, sh *shard, k keyState) {
	_ = r.write(cause, sh, []string{k.name}, func() error {
		r.restore(sh.primary, k)
		return nil
	})
}
