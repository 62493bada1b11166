package backend

import (
	"context"
	"time"

	"github.com/redis/go-redis/v9"
)

// Commands is the part of go-redis for code that uses Redis as more than a cache.
type Commands interface {
	Get(ctx context.Context, key string) *redis.StringCmd
	Set(ctx context.Context, key string, value any, ttl time.Duration) *redis.StatusCmd
	Del(ctx context.Context, keys ...string) *redis.IntCmd
	Incr(ctx context.Context, key string) *redis.IntCmd
	Decr(ctx context.Context, key string) *redis.IntCmd
	Eval(ctx context.Context, script string, keys []string, args ...any) *redis.Cmd
}

// Commands is an app server's client. It is not inlined, for the same reason as NewCache.
//
//go:noinline
func (r *Redis) Commands() Commands { return r.client.(*redis.Client) }
