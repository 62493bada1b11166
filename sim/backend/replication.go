package backend

import (
	"context"
	"time"

	"cachelab/sim/cache"
	"cachelab/sim/sched"
	"cachelab/sim/trace"
)

// change is what one command did on a primary. A replica gets all of it or none.
type change struct {
	cause context.Context
	sent  time.Duration
	keys  []keyState
	acks  []*ack // of the calls that WAIT for it

	membersThrough int // of collections, in its stream up to and including it
}

// ack is the outcome of a WAIT.
type ack struct {
	sched.Signal
	err error
}

// inBulk is the cause of a warm-up's changes, which reach the replicas at once if nothing is ahead of them.
var inBulk context.Context = bulk{context.Background()}

type bulk struct{ context.Context }

func (sh *shard) isLinked() bool { return !sh.dead && !sh.split.isBeforeTakeover() }

// replicate sends a change on its way. The primary does not wait for it to arrive.
func (r *Redis) replicate(cause context.Context, sh *shard, keys []keyState) {
	if len(keys) == 0 || len(sh.replicas) == 0 {
		return
	}
	c := &change{cause: cause, sent: r.now(), keys: keys}
	if cause == inBulk && len(sh.stream) == 0 && sh.isLinked() {
		r.apply(sh, c)
		return
	}
	if n := len(sh.stream); n > 0 {
		c.membersThrough = sh.stream[n-1].membersThrough
	}
	for _, k := range keys {
		c.membersThrough += len(k.members)
	}
	sh.stream = append(sh.stream, c)
	r.ship(sh)
}

// ship starts a job for the oldest change. There is one job at a time, so that none overtakes another.
func (r *Redis) ship(sh *shard) {
	if sh.shipping || len(sh.stream) == 0 || !sh.isLinked() {
		return
	}
	sh.shipping = true
	due := max(r.now(), r.dueAtReplicas(sh.stream[0]))
	r.later(sh.stream[0].cause, ReplicationJob, due-r.now(), func(ctx context.Context) {
		sh.shipping = false
		// The clock is not asked again: once a load is stopped, waits end at once, and this would spin.
		if len(sh.stream) > 0 && sh.isLinked() && r.dueAtReplicas(sh.stream[0]) <= due {
			r.deliver(ctx, sh)
		}
		r.ship(sh)
	})
}

func (r *Redis) dueAtReplicas(c *change) time.Duration { return c.sent + r.config.ReplicaLag }

func (r *Redis) deliver(ctx context.Context, sh *shard) {
	c := sh.stream[0]
	sh.stream[0] = nil
	sh.stream = sh.stream[1:]
	r.apply(sh, c)
	arrival := r.eventOf(trace.RedisReplicate, sh, c)
	r.afterUnlock(func() { r.Observe(ctx, arrival) })
	r.acknowledge(c, nil)
}

func (r *Redis) apply(sh *shard, c *change) {
	for _, replica := range sh.replicas {
		r.expireSilently(replica)
		for _, k := range c.keys {
			r.restore(replica, k)
		}
	}
}

// eventOf names a change by its first key that is not the cache's own bookkeeping. Its TTL is its time on the way.
func (r *Redis) eventOf(kind trace.Kind, sh *shard, c *change) cache.Event {
	k := c.keys[0]
	for _, other := range c.keys {
		if _, isRow := IDOf(r.shown(other.name)); isRow {
			k = other
		}
	}
	command := "DEL"
	if k.exists() {
		command = "SET " + k.value
	}
	return cache.Event{Step: kind, Key: r.shown(k.name), Value: command, TTL: r.now() - c.sent, Count: sh.number}
}

// expectAck has a write WAIT for all that its primary has done so far.
func (r *Redis) expectAck(sh *shard, c *call) {
	if c.config.Wait == 0 || !c.writes() || len(sh.stream) == 0 && len(sh.replicas) > 0 {
		return
	}
	c.ack = &ack{Signal: r.env.NewSignal()}
	if len(sh.stream) > 0 {
		latest := sh.stream[len(sh.stream)-1]
		latest.acks = append(latest.acks, c.ack)
	}
}

// beginningOfWait gives what the write has done, since its caller will tell of that only after the wait.
func (r *Redis) beginningOfWait(ctx context.Context, c *call) cache.Event {
	r.lock()
	defer r.unlock()
	var name string
	for _, key := range c.keys() {
		if _, isRow := IDOf(r.shown(key)); isRow || name == "" {
			name = key
		}
	}
	sh := r.holderOf(name)
	written := sh.primary
	if sh.split.holds(r.ServerOf(ctx)) && sh.split.stranded != nil {
		written = sh.split.stranded
	}
	k := r.stateOf(written, name)
	return cache.Event{Step: trace.RedisWait, Key: r.shown(name), Value: k.value, TTL: min(r.left(k), trace.Forever), Count: sh.number}
}

// waitForReplica undoes nothing if it fails: the write stays on the primary.
func (r *Redis) waitForReplica(ctx context.Context, c *call) error {
	within, cancel := r.env.WithTimeout(ctx, c.config.Wait)
	defer cancel()
	err := ErrNotReplicated
	if c.ack.Wait(within) == nil {
		err = c.ack.err
	}
	if err == nil {
		return nil
	}
	r.tellUnheardWrite(c)
	if ctx.Err() != nil {
		return ctx.Err()
	}
	return err
}

// tellUnheardWrite puts the picture right: the caller will report an error, and not what its write did.
func (r *Redis) tellUnheardWrite(c *call) {
	r.lock()
	defer r.unlock()
	for _, key := range c.keys() {
		sh := r.holderOf(key)
		k := r.stateOf(sh.primary, key)
		r.announce(sh, cache.Event{Step: trace.RedisUnheard, Key: r.shown(key), Value: k.value, TTL: min(r.left(k), trace.Forever)})
	}
}

func (r *Redis) acknowledge(c *change, err error) {
	for _, a := range c.acks {
		a.err = err
		r.afterUnlock(a.Fire)
	}
	c.acks = nil
}

// release ends every WAIT on a shard.
func (r *Redis) release(sh *shard, err error) {
	for _, c := range sh.stream {
		r.acknowledge(c, err)
	}
}
