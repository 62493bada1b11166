package realredis_test

import (
	"context"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"

	"cachelab/sim/cache"
	"cachelab/sim/scenario"
)

// These hand go-redis's ClusterClient straight to cache.New.
func TestTheCacheOnACluster(t *testing.T) {
	servers := startServers(t, threeShards)
	for _, c := range []struct {
		name  string
		check func(*group)
	}{
		{"hardened", hardenedSettlesAfterAStorm},
		{"slow fill", aPatternDeleteVoidsLeases},
		{"patterns", aPatternDeleteReachesEveryNode},
		{"sweep", theSweepReachesEveryNode},
		{"dead node", aDeadNodeDoesNotSpareTheRest}, // last
	} {
		t.Run(c.name, func(t *testing.T) {
			g := &group{servers.Group, t}
			for _, n := range g.Primaries {
				g.do(n, "FLUSHALL")
			}
			c.check(g)
		})
	}
}

// hardened is that design, and every other protection that keeps keys in Redis.
func (g *group) hardened(db *versions) *app {
	design := parse(g.t, `{cache: {design: hardened, ttl: 1h, version_check: on, lock: {fence: on, renew: on, retry: 1ms}}, script: [{read: 1}]}`).Cache
	policy := design.PolicyWith(nil)
	policy.Version = versionOf
	client := g.client()
	a := newApp(g.t, client, db, design.ConfigWith("shop:", nil, cache.Runtime{}), policy)

	changes := client.Subscribe(g.t.Context(), "shop:"+scenario.Channel)
	g.t.Cleanup(func() { changes.Close() })
	if _, err := changes.Receive(g.t.Context()); err != nil {
		g.t.Fatal(err)
	}
	go func() {
		for message := range changes.Channel(redis.WithChannelSize(10_000)) {
			a.cache.Receive(context.Background(), message.Payload)
		}
	}()
	return a
}

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !holds(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("waited in vain until %s", what)
		}
	}
}

func hardenedSettlesAfterAStorm(g *group) {
	db := newVersions()
	apps := []*app{g.hardened(db), g.hardened(db)}
	keys := append(numbered("row:", 9), "{user:1}:cart", "odd}name", "{}empty", "{open")
	together(12, func(n int) {
		for i := range 3 * len(keys) {
			a, key := apps[(n+i)%2], keys[i%len(keys)]
			switch {
			case n == 0 && i%10 == 0:
				a.InvalidateMatching(g.t.Context(), "row:*")
			case n%4 == 0:
				a.write(key)
			default:
				a.read(key)
			}
		}
	})
	published := len(apps[0].saw(cache.BroadcastSend)) + len(apps[1].saw(cache.BroadcastSend))
	for _, a := range apps {
		own := len(a.saw(cache.BroadcastSend))
		eventually(g.t, "every message was heard", func() bool { return len(a.saw(cache.Changed)) >= own+published })
		if stale := a.stale(keys...); len(stale) > 0 || len(a.saw(cache.LockAcquire)) == 0 || len(a.saw(cache.RedisSet)) == 0 {
			g.t.Errorf("%v are stale, or it never took a lock and filled", stale)
		}
		a.metNoError()
	}
	for _, n := range g.Primaries {
		if keys := g.do(n, "KEYS *"); !strings.Contains(keys, "shop:fence:") {
			g.t.Errorf("the node at %s has no fence, only %s", n.Addr(), keys)
		}
	}
}

func aPatternDeleteVoidsLeases(g *group) {
	a := newApp(g.t, g.client(), newVersions(), cache.Config{Prefix: "shop:", Lease: true}, cache.Policy{TTL: time.Hour})
	keys := numbered("row:", 12)
	for _, key := range keys {
		a.Read(g.t.Context(), key, func(ctx context.Context) (string, error) {
			old := a.db.row(key)
			a.db.update(key)(ctx)
			a.InvalidateMatching(ctx, "row:*")
			return old, nil
		})
	}
	if refused, stale := a.saw(cache.FillRefuse), a.stale(keys...); len(refused) != len(keys) || len(stale) > 0 {
		g.t.Errorf("%d fills were refused, and %v are stale", len(refused), stale)
	}
	a.metNoError()
}

func (g *group) fill(client redis.UniversalClient, keys ...[]string) {
	pipe := client.Pipeline()
	for _, key := range slices.Concat(keys...) {
		pipe.Set(g.t.Context(), key, "old", 0)
	}
	if _, err := pipe.Exec(g.t.Context()); err != nil {
		g.t.Fatal(err)
	}
}

func (g *group) count(glob string, nodes []*node) (count int) {
	for _, n := range nodes {
		count += len(strings.Fields(strings.Trim(g.do(n, "KEYS "+glob), "[]")))
	}
	return count
}

func aPatternDeleteReachesEveryNode(g *group) {
	client := g.client()
	for _, config := range []cache.Config{{}, {UseKeys: true}, {Unlink: true}} {
		g.fill(client, numbered("list:", 700), numbered("list:{tag}:", 5), numbered("row:", 300))
		err := cache.New(client, config).DeleteByPattern(g.t.Context(), "list:*")
		if lists, rows := g.count("list:*", g.Primaries), g.count("row:*", g.Primaries); err != nil || lists != 0 || rows != 300 {
			g.t.Errorf("with %+v, %d lists and %d rows are left (%v)", config, lists, rows, err)
		}
	}
}

func theSweepReachesEveryNode(g *group) {
	client, now := g.client(), time.Now()
	g.fill(client, numbered("shop:untouched:", 400), numbered("shopping:", 30))
	a := newApp(g.t, client, newVersions(), cache.Config{
		Prefix: "shop:", ReplayDeletes: true, Breaker: &cache.BreakerConfig{Failures: 1, OpenFor: time.Second, Successes: 1},
		Runtime: cache.Runtime{Now: func() time.Time { return now }},
	}, cache.Policy{TTL: time.Hour})
	for _, n := range g.Primaries {
		g.do(n, "CONFIG SET min-replicas-to-write 1")
	}
	for _, key := range numbered("row:", 10_050) {
		a.Invalidate(g.t.Context(), key)
	}
	for _, n := range g.Primaries {
		g.do(n, "CONFIG SET min-replicas-to-write 0")
	}
	now = now.Add(time.Hour)
	a.read("row:1")
	if ours, others := g.count("shop:untouched:*", g.Primaries), g.count("shopping:*", g.Primaries); ours != 0 || others != 30 {
		g.t.Errorf("%d of the cache's keys are left, and %d of another program's 30", ours, others)
	}
}

func aDeadNodeDoesNotSpareTheRest(g *group) {
	client := g.client()
	g.fill(client, numbered("list:", 300))
	g.Primaries[1].Kill()
	err := cache.New(client, cache.Config{}).DeleteByPattern(g.t.Context(), "list:*")
	if left := g.count("list:*", []*node{g.Primaries[0], g.Primaries[2]}); err == nil || left != 0 {
		g.t.Errorf("it left %d keys on the living, and returned %v", left, err)
	}
}
