package backend

import (
	"context"
	"slices"
	"time"

	"cachelab/sim/evict"
)

// shard is a primary and its replicas, which have the keys of some slots.
type shard struct {
	number   int // from 1
	primary  node
	replicas []node

	busyUntil time.Duration
	syncsAt   time.Duration // when its latest fsync begins

	stream   []*change // on their way to the replicas, oldest first
	shipping bool      // a job is there to apply the next

	dead     bool
	election *election // while a takeover is on its way
	split    *split    // while a primary is cut off

	disk
	recency *evict.Named // nil with no limit on keys
}

func (r *Redis) addShard() (err error) {
	sh := &shard{number: len(r.shards) + 1, primary: r.real, disk: newDisk()}
	if sh.primary == nil {
		if sh.primary, err = r.addNode(); err != nil {
			return err
		}
	}
	for range r.config.Replicas {
		replica, err := r.addNode()
		if err != nil {
			return err
		}
		sh.replicas = append(sh.replicas, replica)
	}
	r.shards = append(r.shards, sh)
	return nil
}

func (r *Redis) addNode() (node, error) {
	n, err := r.newNode()
	if err == nil {
		r.nodes = append(r.nodes, n)
	}
	return n, err
}

// keysOn is a shard's keys. A real server has other shards' too.
func (r *Redis) keysOn(sh *shard) []string {
	keys := slices.DeleteFunc(sh.primary.keys(), func(key string) bool { return r.holderOf(key) != sh })
	slices.SortFunc(keys, compareKeys)
	return keys
}

// sizeOf is how many of a shard's keys have a TTL. A real server has the other shards' too.
func (r *Redis) sizeOf(sh *shard) int {
	if sh.primary != r.real || len(r.shards) == 1 {
		return sh.primary.size()
	}
	return len(slices.DeleteFunc(r.keysOn(sh), func(key string) bool { return sh.primary.deadlineOf(key) == never }))
}

// run has a shard's primary run a call.
func (r *Redis) run(ctx context.Context, sh *shard, c *call) error {
	send := func() error { return sh.primary.send(c.cmds...) }
	switch {
	case r.live != nil: // its round trips overlap
		primary := sh.primary
		r.mu.Unlock()
		defer r.mu.Lock()
		return primary.send(c.cmds...)
	case !r.config.FollowsKeys():
		return send()
	case c.writes():
		return r.write(ctx, sh, c.keys(), send)
	}
	r.noteReads(sh, c.keys())
	return send()
}

// write does something that may change keys on a primary, and passes on what it did change.
// As in Redis, replicas and the disk get a script's effects and not the script.
func (r *Redis) write(ctx context.Context, sh *shard, keys []string, do func() error) error {
	if !r.config.FollowsKeys() {
		return do()
	}
	before := make([]keyState, len(keys))
	for i, key := range keys {
		before[i] = r.stateOf(sh.primary, key)
	}
	err := do()
	var changed, present []keyState
	for _, was := range before {
		now := r.stateOf(sh.primary, was.name)
		if !now.equal(was) {
			changed = append(changed, now)
			r.noteUnsaved(ctx, sh, was)
		}
		present = append(present, now)
	}
	r.replicate(ctx, sh, changed)
	r.noteWrites(ctx, sh, present)
	return err
}
