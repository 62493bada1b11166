package backend

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"

	"cachelab/sim/cache"
	"cachelab/sim/trace"
)

// slotMap is how the slots have moved since they were divided evenly.
type slotMap struct {
	moves []*migration // oldest first
	// known is how many moves had ended when each app server last read the map.
	known map[int]int
	ended int
}

// ShardOf is the shard, from 1, that starts with a slot. The ranges are those of redis-cli --cluster create.
func ShardOf(slot, shards int) int {
	return ((2*slot+1)*shards)/(2*cache.Slots) + 1
}

// slotOfKey leaves out the run's prefix, so that a key on screen is in the slot that CLUSTER KEYSLOT gives for it.
func (r *Redis) slotOfKey(name string) int {
	if r.oneTag {
		return cache.Slot("{app}")
	}
	name = strings.TrimPrefix(name, r.Prefix)
	if strings.Contains(name, "{") {
		name = strings.Replace(name, "{"+r.Prefix, "{", 1)
	}
	return cache.Slot(name)
}

// ownerOf is who has a slot, as of the first so many moves to end.
func (r *Redis) ownerOf(slot, ended int) *shard {
	owner, latest := r.shards[ShardOf(slot, len(r.shards))-1], 0
	for _, m := range r.slots.moves {
		if latest < m.ended && m.ended <= ended && m.takes(slot) {
			owner, latest = m.to, m.ended
		}
	}
	return owner
}

// holderOf is the shard that has a key, or would be given it.
func (r *Redis) holderOf(name string) *shard {
	if len(r.shards) == 1 {
		return r.shards[0]
	}
	slot := r.slotOfKey(name)
	if m := r.moving(slot); m != nil && !r.hasYetToMove(m, name) {
		return m.to
	}
	return r.ownerOf(slot, r.slots.ended)
}

// route finds a call's shard, which may refuse it. A pipeline is taken as one command. One with no key goes to the first.
func (r *Redis) route(c *call) (sh *shard, refusal error) {
	if c.shard != nil {
		return c.shard, nil
	}
	if len(r.shards) == 1 || len(c.keys()) == 0 {
		return r.shards[0], nil
	}
	keys := c.keys()
	sh = r.holderOf(keys[0])
	if len(keys) == 1 {
		return sh, nil
	}
	slot := r.slotOfKey(keys[0])
	if slices.ContainsFunc(keys, func(key string) bool { return r.slotOfKey(key) != slot }) {
		return sh, ErrCrossSlot
	}
	// While a slot moves, a node serves several keys only if it has them all.
	if r.moving(slot) != nil && slices.ContainsFunc(keys, func(key string) bool { return !r.stateOf(sh.primary, key).exists() }) {
		return sh, ErrTryAgain
	}
	return sh, nil
}

// redirects is the replies that send a call on, each of which costs a round trip.
// MOVED has its server read the map again. ASK does not, since the slot has not moved yet.
func (r *Redis) redirects(ctx context.Context, c *call) (replies []cache.Event) {
	if c.config.Shards <= 1 || len(c.keys()) == 0 {
		return nil
	}
	r.lock()
	defer r.unlock()
	if len(r.slots.moves) == 0 {
		return nil
	}
	key, server := c.keys()[0], r.ServerOf(ctx)
	slot := r.slotOfKey(key)
	redirect := func(kind trace.Kind, from, to *shard) {
		replies = append(replies, cache.Event{Step: kind, Key: r.shown(key), Value: strconv.Itoa(to.number), Count: from.number})
	}
	believed, owner := r.ownerOf(slot, r.slots.known[server]), r.ownerOf(slot, r.slots.ended)
	if believed != owner {
		r.slots.known[server] = r.slots.ended
		redirect(trace.RedisMoved, believed, owner)
	}
	if holder := r.holderOf(key); holder != owner {
		redirect(trace.RedisAsk, owner, holder)
	}
	return replies
}

// compareKeys puts the cache's own keys in the same order with hash tags as without, since a real Cluster needs them.
func compareKeys(a, b string) int {
	endOfTag := strings.IndexByte(a, '}')
	if endOfTag < 0 {
		return strings.Compare(a, b)
	}
	other, _, _ := strings.Cut(b, "}")
	return cmp.Or(strings.Compare(a[:endOfTag], other), strings.Compare(a, b))
}
