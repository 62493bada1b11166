package realredis_test

import (
	"context"
	"sync"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"

	"cachelab/model/localredis"
	"cachelab/sim/backend"
	"cachelab/sim/cache"
)

// In each of these, what is done to A reaches the replica, and what is done to B does not.

func underEachFailover(t *testing.T, test func(*testing.T, *group)) {
	t.Parallel()
	for name, plan := range map[string]localredis.Plan{"Sentinel": {Replicas: 1, Sentinels: 3}, "Cluster": {Shards: 3, Replicas: 1}} {
		t.Run(name, func(t *testing.T) { test(t, startServers(t, plan)) })
	}
}

var forAnHour = cache.Policy{TTL: time.Hour}

func TestAFailoverBringsBackADeletedKey(t *testing.T) {
	underEachFailover(t, func(t *testing.T, g *group) {
		client := g.client()
		a := newApp(t, client, newVersions(), cache.Config{}, forAnHour)
		a.read(rowA)
		a.read(rowB)
		a.write(rowA)
		g.cutReplication()
		a.write(rowB)
		g.failOver()
		g.refresh(client)
		stale := a.stale(rowA, rowB)
		a.metNoError()

		m := modelled(t, `{redis: {shards: `+g.shards()+`, replicas: 1, replica_lag: 200ms, failover_after: 1s}, cache: {ttl: 1h}, script: [
			{read: $A}, {at: 100ms, read: $B}, {at: 1s, write: $A}, {at: 1900ms, write: $B},
			{at: 2s, redis: crash}, {at: 4s, read: $A}, {at: 5s, read: $B}]}`)
		steps := []cache.Step{cache.RedisHit, cache.RedisMiss, cache.RedisDelete}
		bothTell(t, a.story(steps...), m.story(1, steps...),
			"redis.miss A", "redis.miss B", "redis.delete A", "redis.delete B", "redis.miss A", "redis.hit B")
		m.hasStale(t, stale, rowB)
	})
}

// beginLoading returns once the app has the key's lock and is in the database, where it stays until the end.
func (a *app) beginLoading(key string) (end func()) {
	begun, ended := make(chan struct{}), make(chan struct{})
	var reader sync.WaitGroup
	reader.Go(func() {
		a.Read(a.t.Context(), key, func(ctx context.Context) (string, error) {
			close(begun)
			<-ended
			return a.db.query(key)(ctx)
		})
	})
	<-begun
	return func() {
		close(ended)
		reader.Wait()
	}
}

func TestAFailoverGivesALockTwoHolders(t *testing.T) {
	underEachFailover(t, func(t *testing.T, g *group) {
		client, db := g.client(), newVersions()
		locked := cache.Policy{TTL: time.Hour, Lock: &cache.LockConfig{TTL: time.Hour, Retry: time.Millisecond, Wait: time.Millisecond}}
		first, second := newApp(t, client, db, cache.Config{}, locked), newApp(t, client, db, cache.Config{}, locked)
		endA := first.beginLoading(rowA)
		g.cutReplication()
		endB := first.beginLoading(rowB)
		g.failOver()
		g.refresh(client)
		second.read(rowA)
		second.read(rowB)
		endA()
		endB()

		m := modelled(t, `{instances: 2, redis: {shards: `+g.shards()+`, replicas: 1, replica_lag: 200ms, failover_after: 1s},
			cache: {ttl: 1h, lock: {ttl: 1h, retry: 10ms, wait: 10ms}}, script: [
			{read: $A, instance: 1, pause: 9s}, {at: 1900ms, read: $B, instance: 1, pause: 9s},
			{at: 2s, redis: crash}, {at: 4s, read: $A, instance: 2}, {at: 5s, read: $B, instance: 2}]}`)
		steps := []cache.Step{cache.LockAcquire, cache.LockBusy, cache.LockRelease, cache.LockLost}
		bothTell(t, first.story(steps...), m.story(1, steps...), "lock.acquire lock:A", "lock.acquire lock:B", "lock.release lock:A", "lock.lost lock:B")
		bothTell(t, second.story(steps...), m.story(2, steps...), "lock.busy lock:A", "lock.acquire lock:B", "lock.release lock:B")
	})
}

func TestAWaitThatTimesOutUndoesNothing(t *testing.T) {
	g := startServers(t, withAReplica)
	conn := g.client().(*redis.Client).Conn() // WAIT is about its own connection's writes
	defer conn.Close()
	var real story
	setAndWait := func(key string, timeout time.Duration) {
		conn.Set(t.Context(), key, "1", 0)
		replicas, err := conn.Wait(t.Context(), 1, timeout).Result()
		if err != nil {
			t.Fatal(err)
		}
		real = real.with(map[int64]cache.Step{0: cache.RedisError, 1: cache.RedisSet}[replicas], key)
	}
	setAndWait(rowA, time.Minute)
	g.cutReplication()
	setAndWait(rowB, 50*time.Millisecond)
	for _, key := range []string{rowA, rowB} {
		if conn.Get(t.Context(), key).Val() == "1" {
			real = real.with(cache.RedisHit, key)
		}
	}

	m := modelled(t, `{redis: {replicas: 1, wait: 50ms, failover_after: 1m}, script: [
		{read: $A}, {at: 1s, redis: isolate, instance: 1}, {at: 2s, read: $B}, {at: 3s, read: $A}, {at: 4s, read: $B}]}`)
	bothTell(t, real, m.story(1, cache.RedisSet, cache.RedisError, cache.RedisHit), "redis.set A", "redis.error B", "redis.hit A", "redis.hit B")
}

func TestAPrimaryWithTooFewReplicasRefusesWritesAndServesReads(t *testing.T) {
	g := startServers(t, localredis.Plan{Replicas: 1, Settings: []string{"min-replicas-to-write 1", "min-replicas-max-lag 600"}})
	a := newApp(t, g.client(), newVersions(), cache.Config{}, forAnHour)
	a.read(rowA)
	a.read(rowB)
	a.write(rowA)
	g.cutReplication()
	a.write(rowB)
	stale := a.stale(rowB)
	a.failedWith(backend.ErrNoReplicas)

	m := modelled(t, `{redis: {replicas: 1, min_replicas_to_write: 1, min_replicas_max_lag: 1s, failover_after: 1m}, cache: {ttl: 1h}, script: [
		{read: $A}, {at: 100ms, read: $B}, {at: 1s, write: $A}, {at: 2s, redis: isolate, instance: 1}, {at: 4s, write: $B}, {at: 5s, read: $B}]}`)
	steps := []cache.Step{cache.RedisDelete, cache.RedisError, cache.RedisHit}
	bothTell(t, a.story(steps...), m.story(1, steps...), "redis.delete A", "redis.error B", "redis.hit B")
	m.hasStale(t, stale, rowB)
}

// A is deleted before the snapshot and B after it, and C is cached after it.
func TestWhatARestartBringsBack(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		settings, inModel string
		snapshot          bool
		hits, stale       []string
	}{
		"nothing":  {settings: "appendonly no"},
		"snapshot": {settings: "appendonly no", snapshot: true, inModel: "snapshot_every: 1s", hits: []string{"redis.hit B"}, stale: []string{rowB}},
		"AOF":      {settings: "appendonly yes", inModel: "aof: always", hits: []string{"redis.hit C"}},
		"both":     {settings: "appendonly yes", snapshot: true, inModel: "aof: always, snapshot_every: 1s", hits: []string{"redis.hit C"}},
	} {
		t.Run(name, func(t *testing.T) {
			g := startServers(t, localredis.Plan{Settings: []string{c.settings, "appendfsync always"}})
			a := newApp(t, g.client(), newVersions(), cache.Config{}, forAnHour)
			a.read(rowA)
			a.read(rowB)
			a.write(rowA)
			if c.snapshot {
				g.do(g.Primaries[0], "SAVE")
			}
			a.write(rowB)
			a.read(rowC)
			g.restart(g.Primaries[0])
			stale := a.stale(rowA, rowB, rowC)
			a.metNoError()

			m := modelled(t, `{redis: {failover_after: 1s, `+c.inModel+`}, cache: {ttl: 1h}, script: [
				{read: $A}, {at: 100ms, read: $B}, {at: 500ms, write: $A}, {at: 1100ms, write: $B}, {at: 1200ms, read: $C},
				{at: 1500ms, redis: crash}, {at: 3s, read: $A}, {at: 4s, read: $B}, {at: 5s, read: $C}]}`)
			bothTell(t, a.story(cache.RedisHit), m.story(1, cache.RedisHit), c.hits...)
			m.hasStale(t, stale, c.stale...)
		})
	}
}
