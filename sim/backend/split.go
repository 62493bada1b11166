package backend

import (
	"cmp"
	"context"
	"time"

	"cachelab/sim/cache"
	"cachelab/sim/trace"
)

// split is a primary that is alive, but cut off from its replicas and from all app servers but one.
type split struct {
	server   int // that is on its side; 0 is none
	since    time.Duration
	stranded node // the old primary, once a replica has taken over
}

func (s *split) isBeforeTakeover() bool { return s != nil && s.stranded == nil }

func (s *split) holds(server int) bool { return s != nil && s.server == server }

func (sh *shard) isCutOffFrom(server int) bool {
	return sh.split.isBeforeTakeover() && !sh.split.holds(server)
}

// Isolate cuts a shard's primary off until Heal. After FailoverAfter, the shard has two.
// It does nothing to one that is dead or cut off already.
func (r *Redis) Isolate(scope Scope) {
	now := r.lock()
	defer r.unlock()
	sh := r.shards[scope.Shard-1]
	if sh.dead || sh.split != nil {
		return
	}
	sh.split = &split{server: scope.Server, since: now}
	r.announce(sh, cache.Event{Step: trace.RedisIsolate, Key: trace.ServerName(scope.Server), TTL: r.config.FailoverAfter})
	r.elect(sh)
}

// runStranded is for the server that is on the old primary's side.
func (r *Redis) runStranded(ctx context.Context, sh *shard, c *call, now time.Duration) error {
	alone, old := now-sh.split.since, sh.split.stranded
	switch {
	case old != nil && len(r.shards) > 1: // a Cluster's node stops once it has lost the majority; Sentinel's does not
		return ErrClusterDown
	case c.writes() && r.config.MinReplicas > 0 && alone > r.config.MaxLag:
		return ErrNoReplicas
	case old == nil:
		err := r.run(ctx, sh, c)
		r.expectAck(sh, c)
		return err
	case c.writes() && c.config.Wait > 0:
		c.ack = &ack{Signal: r.env.NewSignal()} // which nothing will fire
	}
	r.expireSilently(old)
	return old.send(c.cmds...)
}

// Heal ends a shard's split, or with 0 every shard's. A primary that has been replaced throws away all that it has.
func (r *Redis) Heal(shard int) {
	r.lock()
	defer r.unlock()
	for _, sh := range r.shards {
		if sh.split == nil || shard != 0 && shard != sh.number {
			continue
		}
		old := sh.split.stranded
		sh.split = nil
		switch {
		case old != nil:
			r.announce(sh, cache.Event{Step: trace.RedisDemote})
			r.broken = cmp.Or(r.broken, r.resync(sh, old))
		case !sh.dead:
			sh.election = nil
			r.ship(sh)
		}
	}
}

// resync makes a node a replica, with a full copy of the primary.
func (r *Redis) resync(sh *shard, n node) (err error) {
	if n == r.real { // other shards may still be using it
		if n, err = r.addNode(); err != nil {
			return err
		}
	}
	n.flush()
	for _, key := range r.keysOn(sh) {
		r.restore(n, r.stateOf(sh.primary, key))
	}
	sh.replicas = append(sh.replicas, n)
	return nil
}
