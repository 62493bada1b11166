package sim

import (
	"cmp"
	"context"
	"time"

	"cachelab/sim/backend"
	"cachelab/sim/cache"
	"cachelab/sim/trace"
)

func (sys *system) redisHooks() backend.Hooks {
	return backend.Hooks{
		OnPublish: sys.deliver,
		Announce:  sys.hearFromRedis,
		Observe:   sys.observe,
		Later:     sys.laterInRedis,
		ServerOf:  func(ctx context.Context) int { return originOf(ctx).Instance + 1 },
	}
}

func originOf(ctx context.Context) *actor {
	if who, ok := ctx.Value(actorKey{}).(*actor); ok {
		return who
	}
	return nobody()
}

func (sys *system) hearFromRedis(at time.Duration, e cache.Event) {
	if sys.drive != nil && e.Value != "" {
		e.Value, _ = backend.Unstamp(e.Value)
	}
	if sys.watch != nil {
		sys.watch(nil, e)
	}
	sys.record(at, nil, e)
	// Subscribers are connected to the first shard.
	if e.Count == 1 && (e.Step == trace.RedisPromote || e.Step == trace.RedisRestart) {
		sys.resubscribe(func(instance int) bool { return !sys.subscriptions.isDown(instance) })
	}
}

// firstReplication numbers those jobs apart, so that requests have the same numbers with replicas or without.
const firstReplication = 1 << 30

// laterInRedis starts one of Redis's own jobs. It runs on no server, so it has no event of its own at either end.
// A command on its way to a replica is told as a job of the request that sent it.
func (sys *system) laterInRedis(ctx context.Context, kind backend.Job, wait time.Duration, job func(context.Context)) {
	who := jobOf(originOf(ctx), string(kind), originOf(ctx).Instance)
	sys.env.After(who, wait, func() {
		if kind != backend.ReplicationJob {
			job(who)
			return
		}
		who.ID = firstReplication + int(sys.replications.Add(1))
		who.Root = cmp.Or(who.Root, who.ID)
		job(who)
		sys.leave(who, 0)
	})
}
