package backend

import (
	"context"
	"slices"
	"strconv"
	"time"

	"cachelab/sim/cache"
	"cachelab/sim/trace"
)

// Move says which slots go to which shard. They are all marked at the start, and all handed over at the end.
// In between their keys go one by one, evenly.
type Move struct {
	First, Last int
	To          int
	Takes       time.Duration
}

type migration struct {
	Move
	to      *shard
	waiting map[string]*shard // the keys that have yet to go, and where each is
	ended   int               // its place among those that have, from 1
}

func (m *migration) takes(slot int) bool { return m.First <= slot && slot <= m.Last }

// moving is the migration that a slot is in the middle of, or nil.
func (r *Redis) moving(slot int) *migration {
	for _, m := range r.slots.moves {
		if m.ended == 0 && m.takes(slot) && r.ownerOf(slot, r.slots.ended) != m.to {
			return m
		}
	}
	return nil
}

// hasYetToMove is false for a key that has gone since the start. A new one of its name is made on the target.
func (r *Redis) hasYetToMove(m *migration, name string) bool {
	from := m.waiting[name]
	return from != nil && r.stateOf(from.primary, name).exists()
}

// hasLeft says whether a key that a shard once had is another's.
func (r *Redis) hasLeft(sh *shard, name string) bool {
	slot := r.slotOfKey(name)
	if m := r.moving(slot); m != nil {
		return sh != m.to && sh != m.waiting[name]
	}
	return sh != r.ownerOf(slot, r.slots.ended)
}

// Migrate moves slots to a shard. None of them may be moving already.
func (r *Redis) Migrate(move Move) {
	r.lock()
	defer r.unlock()
	m := &migration{Move: move, to: r.shards[move.To-1], waiting: map[string]*shard{}}
	var keys []string
	for _, sh := range r.shards {
		for _, key := range r.keysOn(sh) {
			if sh != m.to && m.takes(r.slotOfKey(key)) {
				keys = append(keys, key)
				m.waiting[key] = sh
			}
		}
	}
	slices.SortStableFunc(keys, func(a, b string) int { return r.slotOfKey(a) - r.slotOfKey(b) })
	if r.slots.known == nil {
		r.slots.known = map[int]int{}
	}
	r.slots.moves = append(r.slots.moves, m)
	r.announce(m.to, m.event(trace.RedisMigrate))
	r.moveNext(m, keys, move.Takes/time.Duration(len(keys)+1))
}

func (m *migration) event(kind trace.Kind) cache.Event {
	return cache.Event{Step: kind, Value: strconv.Itoa(m.First) + ".." + strconv.Itoa(m.Last), TTL: m.Takes}
}

func (r *Redis) moveNext(m *migration, keys []string, pace time.Duration) {
	r.later(context.Background(), MigrationJob, pace, func(context.Context) {
		if len(keys) > 0 {
			r.moveKey(m, keys[0])
			r.moveNext(m, keys[1:], pace)
			return
		}
		r.slots.ended++
		m.ended = r.slots.ended
		r.announce(m.to, m.event(trace.RedisHandOver))
	})
}

func (r *Redis) moveKey(m *migration, key string) {
	from := m.waiting[key]
	k := r.stateOf(from.primary, key)
	delete(m.waiting, key)
	if k.exists() {
		r.remove(inBulk, from, key)
		r.copyTo(inBulk, m.to, k)
		r.announce(m.to, cache.Event{Step: trace.RedisMoveKey, Key: r.shown(key)})
	}
}
