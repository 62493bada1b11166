package cache

import (
	"context"
	"time"

	"github.com/redis/go-redis/v9"
)

// commands is the part of go-redis that the cache uses. A field of go-redis's own
// client types would add seconds to the build of every package that holds a Cache.
type commands interface {
	Get(ctx context.Context, key string) *redis.StringCmd
	PTTL(ctx context.Context, key string) *redis.DurationCmd
	Set(ctx context.Context, key string, value any, ttl time.Duration) *redis.StatusCmd
	SetNX(ctx context.Context, key string, value any, ttl time.Duration) *redis.BoolCmd
	Del(ctx context.Context, keys ...string) *redis.IntCmd
	Unlink(ctx context.Context, keys ...string) *redis.IntCmd
	Eval(ctx context.Context, script string, keys []string, args ...any) *redis.Cmd
	Ping(ctx context.Context) *redis.StatusCmd
	Publish(ctx context.Context, channel string, message any) *redis.IntCmd
}

// pipeline queues commands, and sends them in one round trip.
type pipeline interface {
	commands
	Exec(ctx context.Context) ([]redis.Cmder, error)
}

type client interface {
	commands
	pipeline() pipeline
	// primaries is the servers that the keys are divided among.
	primaries(ctx context.Context) ([]primary, error)
}

// primary is one server. SCAN and KEYS see only its own keys.
type primary interface {
	Keys(ctx context.Context, glob string) *redis.StringSliceCmd
	scan(ctx context.Context, cursor uint64, glob string) (keys []string, next uint64, err error)
}

func clientOf(c redis.Cmdable) client {
	if nodes, ok := c.(ClusterClient); ok {
		return cluster{client: goRedis{c}, nodes: nodes}
	}
	return goRedis{c}
}

type goRedis struct{ redis.Cmdable }

func (c goRedis) pipeline() pipeline { return c.Pipeline() }

func (c goRedis) primaries(context.Context) ([]primary, error) { return []primary{c}, nil }

func (c goRedis) scan(ctx context.Context, cursor uint64, glob string) ([]string, uint64, error) {
	return c.Scan(ctx, cursor, glob, scanBatch).Result()
}
