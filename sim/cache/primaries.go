package cache

import (
	"context"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/redis/go-redis/v9"
)

// ClusterClient is the methods that go-redis's client of that name has, and its others lack.
type ClusterClient interface {
	ForEachMaster(ctx context.Context, visit func(context.Context, *redis.Client) error) error
	MasterForKey(ctx context.Context, key string) (*redis.Client, error)
}

// Primaries is the nodes that own a Cluster's slots, in the order of their addresses.
func Primaries(ctx context.Context, c ClusterClient) ([]*redis.Client, error) {
	var mu sync.Mutex
	var nodes []*redis.Client
	err := c.ForEachMaster(ctx, func(_ context.Context, node *redis.Client) error {
		mu.Lock()
		defer mu.Unlock()
		nodes = append(nodes, node)
		return nil
	})
	slices.SortFunc(nodes, func(a, b *redis.Client) int {
		return strings.Compare(a.Options().Addr, b.Options().Addr)
	})
	return withSlots(ctx, c, nodes), err
}

// withSlots drops a dead primary that has been replaced, which Redis 7.0 still lists as
// one. go-redis tells a slot's owner only by a key, so this tries keys, in its own map.
func withSlots(ctx context.Context, c ClusterClient, nodes []*redis.Client) []*redis.Client {
	owners, tried := map[*redis.Client]bool{}, map[int]bool{}
	for n := 0; len(owners) < len(nodes) && len(tried) < Slots; n++ {
		key := strconv.Itoa(n)
		if tried[Slot(key)] {
			continue
		}
		tried[Slot(key)] = true
		owner, err := c.MasterForKey(ctx, key)
		if err != nil || !slices.Contains(nodes, owner) {
			return nodes // the map has a hole, or has just changed
		}
		owners[owner] = true
	}
	return slices.DeleteFunc(nodes, func(node *redis.Client) bool { return !owners[node] })
}
