package cache

import (
	"context"

	"github.com/redis/go-redis/v9"
)

// cluster is a client of Redis Cluster. go-redis finds each key's node, but
// sends a SCAN to one node only, and a DEL whole, whatever its keys' slots.
type cluster struct {
	client
	nodes ClusterClient
}

func (c cluster) primaries(ctx context.Context) ([]primary, error) {
	nodes, err := Primaries(ctx, c.nodes)
	var all []primary
	for _, node := range nodes {
		all = append(all, goRedis{node})
	}
	return all, err
}

func (c cluster) Del(ctx context.Context, keys ...string) *redis.IntCmd {
	return c.eachSlot(ctx, pipeline.Del, keys)
}

func (c cluster) Unlink(ctx context.Context, keys ...string) *redis.IntCmd {
	return c.eachSlot(ctx, pipeline.Unlink, keys)
}

type deleter func(pipe pipeline, ctx context.Context, keys ...string) *redis.IntCmd

// eachSlot sends one command for each slot, in one round trip to each node.
func (c cluster) eachSlot(ctx context.Context, del deleter, keys []string) *redis.IntCmd {
	pipe := c.pipeline()
	var parts []*redis.IntCmd
	for _, group := range BySlot(keys) {
		parts = append(parts, del(pipe, ctx, group...))
	}
	_, err := pipe.Exec(ctx)
	var removed int64
	for _, part := range parts {
		removed += part.Val()
	}
	return redis.NewIntResult(removed, err)
}
