package backend

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/redis/go-redis/v9"
)

// call is one round trip.
type call struct {
	cmds   []redis.Cmder
	shard  *shard // that it has gone to. Only a walk sets it beforehand.
	config RedisConfig
	named  []string // see keys
	ack    *ack     // if it is to WAIT
}

// keys is all that its commands name. A single node seldom needs to know.
func (c *call) keys() []string {
	if c.named == nil {
		for _, cmd := range c.cmds {
			c.named = append(c.named, keysOf(cmd)...)
		}
		c.named = slices.Compact(c.named)
	}
	return c.named
}

func (c *call) writes() bool { return slices.ContainsFunc(c.cmds, writes) }

// make waits out a call's latency, its turn and its cost. The call takes effect at
// the end. One that would outlast its timeout, or its caller, has no effect.
func (r *Redis) make(ctx context.Context, c *call) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	if err := r.depart(c); err != nil {
		return err
	}
	if err := r.travel(ctx, c); err != nil {
		return err
	}
	err := r.finish(ctx, c)
	if c.ack == nil || err != nil && !errors.Is(err, redis.Nil) {
		return err
	}
	r.Observe(ctx, r.beginningOfWait(ctx, c))
	if unheard := r.waitForReplica(ctx, c); unheard != nil {
		return unheard
	}
	return err
}

func (r *Redis) depart(c *call) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	c.config = r.config
	if r.faults.dropDelete && deletesRow(c.cmds[0]) {
		r.faults.dropDelete = false
		return ErrRedisDown
	}
	return nil
}

// travel takes a call to its shard, by way of any that sends it on, and through the queue.
func (r *Redis) travel(ctx context.Context, c *call) error {
	trip := min(c.config.Latency, c.config.Timeout)
	if err := r.env.SleepWithin(ctx, trip); err != nil {
		return err
	}
	for _, redirect := range r.redirects(ctx, c) {
		r.Observe(ctx, redirect)
		if err := r.env.SleepWithin(ctx, trip); err != nil {
			return err
		}
	}
	wait, outcome := r.arrive(ctx, c)
	if err := r.env.SleepWithin(ctx, wait); err != nil {
		return err
	}
	return outcome
}

// arrive is where a call meets the faults and the queue. It has its outcome after the wait.
func (r *Redis) arrive(ctx context.Context, c *call) (wait time.Duration, outcome error) {
	now := r.lock()
	defer r.unlock()
	sh, refusal := r.route(c)
	server := r.ServerOf(ctx)
	fault := r.faults.meet(server, sh.number)
	done, syncs := r.turnOf(sh, c, now)
	switch {
	case fault.hangs || sh.isCutOffFrom(server) || c.config.Latency+done-now > c.config.Timeout:
		return max(0, c.config.Timeout-c.config.Latency), ErrRedisTimeout
	case fault.fails || sh.dead:
		return 0, ErrRedisDown
	case refusal != nil:
		return 0, refusal
	case fault.readOnly && c.writes():
		return 0, ErrReadOnly
	}
	sh.busyUntil = done
	if syncs {
		sh.syncsAt = done - c.config.SyncTime
	}
	return done - now, nil
}

// turnOf is when a call that arrives now would be done, and whether it needs an fsync of its own.
// Writes that arrive before an fsync has begun share it.
func (r *Redis) turnOf(sh *shard, c *call, now time.Duration) (done time.Duration, syncs bool) {
	done = max(sh.busyUntil, now) + r.cost(sh, c)
	if c.config.syncsWrites() && c.writes() && sh.syncsAt <= now {
		return done + c.config.SyncTime, true
	}
	return done, false
}

// cost is how long a call holds its shard up.
func (r *Redis) cost(sh *shard, c *call) (cost time.Duration) {
	config := &c.config
	if config.OpsPerSecond > 0 {
		cost = time.Duration(len(c.cmds)) * time.Second / time.Duration(config.OpsPerSecond)
	}
	if config.Walk == 0 && config.Free == 0 {
		return cost
	}
	for _, cmd := range c.cmds {
		switch args := cmd.Args(); args[0] {
		case "keys":
			cost += config.Walk * time.Duration(r.sizeOf(sh))
		case "scan":
			count := args[len(args)-1].(int64)
			cost += config.Walk * time.Duration(min(int64(r.sizeOf(sh)), count))
		case "del":
			cost += config.Free * time.Duration(len(args)-1)
		}
	}
	return cost
}

// finish runs a call that has had its turn, on whichever node has its keys by now.
func (r *Redis) finish(ctx context.Context, c *call) error {
	now := r.lock()
	defer r.unlock()
	sh, err := r.route(c)
	switch {
	case err != nil:
		return err
	case sh.dead:
		return ErrRedisDown
	case r.isUncovered():
		return ErrClusterDown
	case sh.split.holds(r.ServerOf(ctx)):
		return r.runStranded(ctx, sh, c, now)
	case c.writes() && len(sh.replicas) < r.config.MinReplicas:
		return ErrNoReplicas
	}
	err = r.run(ctx, sh, c)
	r.expectAck(sh, c)
	return err
}

func (r *Redis) makeAtOnce(c *call) error {
	r.lock()
	defer r.unlock()
	sh, err := r.route(c)
	if err != nil {
		return err
	}
	return r.run(context.Background(), sh, c)
}
