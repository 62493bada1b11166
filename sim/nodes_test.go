package sim_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"cachelab/sim"
	"cachelab/sim/backend"
	"cachelab/sim/cache"
	"cachelab/sim/explore"
	"cachelab/sim/trace"
)

// Row 1 is written at 900ms, so its DEL is sent at 931ms.
const lostDelete = `{redis: {replicas: 1, replica_lag: 200ms, failover_after: 1s},
	script: [{warm: 1}, {at: 900ms, write: 1}, {at: 1s, redis: crash}, {at: 3s, read: 1, rate: 10, for: 1s}]}`

func TestAFailoverLosesWhatWasOnItsWay(t *testing.T) {
	for settings, stale := range map[string]float64{
		"seed=1":                 10,
		"redis.replicas=2":       10,
		"redis.replica_lag=70ms": 10,
		"redis.replica_lag=68ms": 0,
		"redis.replicas=0":       0, // it comes back empty
		"cache.ttl=3450ms":       5, // the old row keeps its time of expiry
		"redis.wait=500ms":       10,
		"redis.wait=500ms cache.retry_deletes=100ms": 0,
		"cache.retry_deletes=100ms":                  10, // the DEL did not fail
	} {
		t.Run(settings, func(t *testing.T) {
			expect(t, run(t, lostDelete, strings.Fields(settings)...), want{"stale_reads": stale})
		})
	}
}

func TestCallsFailUntilTheTakeoverAndOnThatShardAlone(t *testing.T) {
	const text = `{redis: {shards: 3, replicas: 1, failover_after: 2s},
		script: [{warm: 1..30}, {at: 1s, redis: crash, shard: 2}, {at: 2s, read: 1..30}, {at: 3s, read: 1..30}]}`
	onSecond := 0.0
	for id := range int64(30) {
		if backend.ShardOf(cache.Slot(backend.Key(id+1)), 3) == 2 {
			onSecond++
		}
	}
	expect(t, run(t, text), want{"db_queries": onSecond, "redis_hits": 60 - onSecond})
	expect(t, run(t, text, "redis.replicas=0"), want{"db_queries": 2 * onSecond})
	expect(t, run(t, text, "redis.replicas=0", "redis.full_coverage=on"), want{"db_queries": 30 + onSecond})
}

func TestShardsHaveRedisClisRanges(t *testing.T) {
	for slot, shard := range map[int]int{0: 1, 5460: 1, 5461: 2, 10922: 2, 10923: 3, 16383: 3} {
		if got := backend.ShardOf(slot, 3); got != shard {
			t.Errorf("slot %d is on shard %d, not %d", slot, got, shard)
		}
	}
}

func TestARestartHasWhatWasOnDisk(t *testing.T) {
	// Rows 1, 2 and 3 are deleted before the snapshot, before the last second, and within it. Row 4 never is.
	const text = `{redis: {failover_after: 1s}, script: [{warm: 1..4}, {at: 4s, write: 1}, {at: 6s, write: 2}, {at: 7100ms, write: 3},
		{at: 7500ms, redis: crash}, {at: 10s, read: 1..4}]}`
	for setting, metrics := range map[string]want{
		"seed=1":                  {"stale_reads": 0, "redis_hits": 0},
		"redis.snapshot_every=5s": {"stale_reads": 2, "redis_hits": 3},
		"redis.snapshot_every=8s": {"stale_reads": 0, "redis_hits": 0}, // it had yet to take one
		"redis.aof=everysec":      {"stale_reads": 1, "redis_hits": 2},
		"redis.aof=always":        {"stale_reads": 0, "redis_hits": 1},
		"redis={failover_after: 1s, aof: everysec, snapshot_every: 5s}": {"stale_reads": 1, "redis_hits": 2},
	} {
		t.Run(setting, func(t *testing.T) { expect(t, run(t, text, setting), metrics) })
	}
}

func TestDisksHoldRedisUp(t *testing.T) {
	const forks = `{redis: {snapshot_every: 1s, snapshot_pause: 50ms}, script: [{warm: 1}, {at: 1s, read: 1}, {at: 2s, read: 1}]}`
	expect(t, run(t, forks), want{"max_ms": 50, "p50_ms": 1}) // nothing had changed by the second
	const syncs = `{db: {latency: 0s}, redis: {aof: always, fsync: 10ms}, script: [{write: 1..100}]}`
	expect(t, run(t, syncs), want{"write_ms": 20.9}) // the first has its own, and the rest share the next
}

func TestASplitBrain(t *testing.T) {
	// Server 1 stays with the old primary. Its DEL never reaches the new one.
	const text = `{instances: 2, redis: {replicas: 2, failover_after: 2s}, script: [{warm: 1}, {at: 1s, redis: isolate, instance: 1},
		{at: 4s, write: 1, instance: 1}, {at: 5s, read: 1, instance: 2}, {at: 5s, read: 1, instance: 1}, {at: 6s, redis: up}, {at: 9s, read: 1, instance: 1}]}`
	expect(t, run(t, text), want{"stale_reads": 2, "cache_errors": 0})
	refusing := []string{"redis.min_replicas_to_write=1", "redis.min_replicas_max_lag=1s", "cache.retry_deletes=1s"}
	expect(t, run(t, text, refusing...), want{"stale_reads": 2}) // both at 5s; by 9s the retry has landed
	if refused := run(t, text, refusing...).CacheErrors; refused == 0 {
		t.Error("the old primary took a write")
	}
	expect(t, run(t, text, "script.6.at=2s"), want{"stale_reads": 0}) // healed before the takeover
}

func TestALockHasTwoHoldersAfterAFailover(t *testing.T) {
	const text = `{instances: 2, cache: {lock: on}, redis: {replicas: 1}, explore: {property: two-holders, faults: failover}, script: [{read: 1, count: 2}]}`
	if !isBroken(t, text) || isBroken(t, text, "explore.faults=[]") || isBroken(t, text, "redis.wait=1s") {
		t.Error("a failover, and only one with no WAIT, must give the lock to two")
	}
}

func TestWhatRedlockPromises(t *testing.T) {
	const text = `{instances: 2, db: {latency: 2s}, redis: {shards: 3, failover_after: 200ms}, cache: {lock: {ttl: 5s, retry: 300ms, redlock: on}},
		script: [{read: 1, instance: 1}, {at: 100ms, redis: crash, shard: 1}, {at: 500ms, read: 1, instance: 2}, {redis: up}]}`
	const bareMajority = "script.4={redis: down, shard: 3, instance: 1}"
	for settings, holders := range map[[2]string]float64{
		{"seed=1", "seed=1"}:                         1,
		{bareMajority, "seed=1"}:                     2, // one of its two comes back empty
		{bareMajority, "redis.aof=always"}:           1,
		{bareMajority, "redis.failover_after=5s"}:    1,
		{"cache.lock.ttl=1s", "seed=1"}:              2,
		{"cache.lock.ttl=1s", "cache.lock.renew=on"}: 1,
	} {
		t.Run(fmt.Sprint(settings), func(t *testing.T) { expect(t, run(t, text, settings[:]...), want{"db_peak_in_flight": holders}) })
	}
}

func TestTheExplorerFindsTheLostDeleteAndTheOldSnapshot(t *testing.T) {
	const text = `{explore: {faults: failover}, script: [{warm: 1}, {write: 1}]}`
	for settings, broken := range map[string]bool{
		"seed=1": false, "redis.replicas=1": true, "redis.replicas=1 redis.shards=3": true, "redis.replicas=1 cache.lease=on": true,
		"redis.replicas=1 redis.wait=1s": true, "redis.replicas=1 redis.wait=1s cache.retry_deletes=1s": false,
		"redis.snapshot_every=1s": true, "redis.aof=everysec": true, "redis.aof=always": false,
	} {
		if isBroken(t, text, strings.Fields(settings)...) != broken {
			t.Errorf("with %s, broken should be %v", settings, broken)
		}
	}
}

func TestNodesChangeNothingWhileTheyAreHealthy(t *testing.T) {
	const text = `{instances: 2, db: {rows: 40}, cache: {ttl: 1s, jitter: 1s}, script: [{read: 1..50, rate: 50, for: 3s}, {write: 1..40, rate: 10, for: 3s}]}`
	for _, design := range []string{"seed=1", "cache.lease=on", "cache.version_check=on", "cache.lock={fence: on}", "cache.design=hardened"} {
		one, many := run(t, text, design), run(t, text, design, "redis={shards: 5, replicas: 2, aof: everysec, max_keys: 1000}")
		if one.TraceHash, many.TraceHash = "", ""; one != many {
			t.Errorf("with %s, one node gives %+v, and many %+v", design, one, many)
		}
	}
}

func TestKeysInTwoSlotsAreRefused(t *testing.T) {
	const text = `{redis: {shards: 3, hash_tags: off}, script: [{read: 1, rate: 10, count: 3}]}`
	for _, design := range []string{"cache.lease=on", "cache.version_check=on"} {
		expect(t, run(t, text, design), want{"redis_hits": 0, "cache_errors": 3})
		expect(t, run(t, text, design, "redis.hash_tags=on"), want{"redis_hits": 2, "cache_errors": 0})
	}
}

func TestAPatternDeleteReachesEveryShard(t *testing.T) {
	const text = `{redis: {shards: 3}, script: [{warm: 1..500}, {at: 1s, purge: "row:1*"}, {at: 2s, read: 1..500}]}`
	for _, design := range []string{"seed=1", "cache.pattern_delete=keys", "cache.lease=on"} {
		expect(t, run(t, text, design), want{"db_queries": 111, "errors": 0})
	}
}

func TestMigrationRedirectsAndLosesNothing(t *testing.T) {
	const text = `{instances: 2, redis: {shards: 2, replicas: 1}, script: [{warm: 1..100}, {at: 1s, redis: migrate, slots: 0..8191, shard: 2, for: 1s},
		{at: 500ms, read: 1..100, rate: 1000, for: 2s}, {at: 3s, redis: crash, shard: 1}, {at: 4s, read: 1..100}]}`
	result := measured(t, text)
	expect(t, result.Results, want{"db_queries": 0, "max_ms": 2})
	within(t, "MOVED", result.Final().Of(trace.RedisMoved), 2, 2)
	within(t, "ASK", result.Final().Of(trace.RedisAsk), 200, 300) // half of the keys, gone over for half of the second
}

func TestAFullShardEvictsTheLeastRecentlyUsed(t *testing.T) {
	const text = `{redis: {max_keys: 2}, script: [{warm: 1..2}, {at: 1s, read: 1}, {at: 2s, read: 3}, {at: 3s, read: 1}, {at: 4s, read: 2}]}`
	expect(t, run(t, text), want{"redis_hits": 2, "db_queries": 2})
}

func TestEachShardHasItsOwnQueue(t *testing.T) {
	const text = `{redis: {ops_per_second: 1000}, script: [{warm: 1..400}, {read: 1..400}]}`
	expect(t, run(t, text), want{"max_ms": 401})
	within(t, "the slowest on four", int(run(t, text, "redis.shards=4").MaxRead), 101, 115)
	expect(t, run(t, text, "redis.shards=4", "script.2={read: 1, count: 400}"), want{"max_ms": 401})
}

func TestAFaultCanBefallOneServer(t *testing.T) {
	const text = `{instances: 2, script: [{warm: 1}, {redis: down, instance: 2}, {at: 1s, read: 1, count: 4}]}`
	for _, fault := range []string{"down", "hang", "crash"} {
		expect(t, run(t, text, "script.2.redis="+fault), want{"redis_hits": 2, "db_queries": 2})
	}
	expect(t, run(t, text, "script.2.redis=crash", "script.3.at=6s"), want{"redis_hits": 4})
	const deaf = `{instances: 3, cache: {l1: on, broadcast: on}, script: [{read: 1, count: 3}, {at: 1s, broadcast: down, instance: 2},
		{at: 2s, write: 1, instance: 1}, {at: 3s, read: 1, count: 3}]}`
	expect(t, run(t, deaf), want{"stale_reads": 1})
}

func TestAReadOnlyRedisServesOldRows(t *testing.T) {
	const text = `{script: [{warm: 1}, {redis: readonly}, {at: 1s, write: 1}, {at: 2s, read: 1}]}`
	expect(t, run(t, text), want{"stale_reads": 1, "cache_errors": 1})
}

// The picture is drawn from events, so they must tell of all that the nodes do.
func TestEventsAccountForEveryKey(t *testing.T) {
	topologies := []string{
		"replicas: 1, replica_lag: 300ms", "shards: 3, replicas: 2, replica_lag: 300ms, max_keys: 5", "shards: 2, snapshot_every: 700ms",
		"shards: 2, aof: everysec, max_keys: 8", "shards: 3", "shards: 2, replicas: 1, replica_lag: 80ms, wait: 50ms",
	}
	for seed := range uint64(24) {
		random, topology := rand.New(rand.NewPCG(seed, 1)), topologies[seed%6]
		script := "{warm: 1..10}, {read: 1..30, rate: 60, for: 4s, pick: uniform}, {write: 1..30, rate: 15, for: 4s, pick: uniform}"
		for range 3 {
			script += fmt.Sprintf(", {at: %dms, redis: crash}", random.IntN(4000))
		}
		if strings.Contains(topology, "shards") {
			script += fmt.Sprintf(", {at: %dms, redis: migrate, slots: 2000..9000, shard: 2}", random.IntN(3000))
		}
		s := load(t, fmt.Sprintf("{seed: %d, cache: {ttl: 2s, jitter: 2s}, redis: {failover_after: 400ms, %s}, script: [%s]}", seed, topology, script))
		live, err := sim.Start(t.Context(), s, sim.Options{})
		if err != nil {
			t.Fatal(err)
		}
		live.Watch(func(trace.Event) {})
		if err := live.Advance(t.Context(), 4500*time.Millisecond); err != nil {
			t.Fatal(err)
		}
		var drawn []string
		holdings := live.Ledger().Holdings(live.Census())
		for _, entry := range holdings.Entries() {
			if held := holdings.Redis(entry.Key, live.Now()); held.Value != "" {
				drawn = append(drawn, entry.Key+"="+held.Value)
			}
		}
		var real []string
		keys, _ := live.Ask(backend.Command{"KEYS", "*"})
		for _, key := range keys.Keys {
			reply, _ := live.Ask(backend.Command{"GET", key})
			real = append(real, key+"="+reply.Value)
		}
		slices.Sort(drawn)
		slices.Sort(real)
		if !slices.Equal(drawn, real) || len(real) == 0 {
			t.Errorf("seed %d, %s: the picture has %v, and Redis %v", seed, topology, drawn, real)
		}
		live.Finish()
	}
}

// The search refuses to go on if two states that it took for one act differently.
func TestTheExplorerFollowsNodesUnderAnyDesign(t *testing.T) {
	nodes := []string{"redis.replicas=1", "redis={replicas: 1, wait: 1s}", "redis.snapshot_every=1s", "redis={shards: 2, replicas: 1}", "redis.max_keys=1"}
	random := rand.New(rand.NewPCG(1, 1))
	for range 15 {
		var settings []string
		for _, row := range designChoices {
			settings = append(settings, strings.Fields(row[random.IntN(len(row))])...)
		}
		settings = append(settings, nodes[random.IntN(len(nodes))], "explore.faults=failover")
		s := load(t, `{script: [{read: 1}, {write: 1}, {warm: 0}]}`, settings...)
		if _, err := explore.Search(t.Context(), s, explore.Options{Budget: 20_000}); err != nil {
			t.Errorf("%q: %v", settings, err)
		}
	}
}
