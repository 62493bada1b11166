package explore

import (
	"flag"
	"math/rand/v2"
	"reflect"
	"testing"

	"cachelab/sim"
	"cachelab/sim/explore/bruteforce"
	"cachelab/sim/scenario"
)

func agreesWithBruteForce(t *testing.T, s *scenario.Scenario, service sim.NewService, got Result, settings []string) {
	t.Helper()
	want, err := bruteforce.Search(s, service)
	merged := bruteforce.Findings{
		Schedules: got.Schedules.Int64(), EndsStale: got.EndsStale, Broken: got.Broken, Stuck: got.Stuck, Counterexample: got.Counterexample, Deadlock: got.Deadlock,
	}
	if err != nil || !reflect.DeepEqual(merged, want) {
		t.Errorf("%q\nsearch %+v\n brute %+v, %v", settings, merged, want, err)
	}
}

var (
	bruteSeed  = flag.Uint64("brute.seed", 1, "of the scenarios that are compared with brute force")
	bruteCases = flag.Int("brute.cases", 150, "how many are compared")
	bruteMost  = flag.Int64("brute.most", 700, "the most schedules that one may have")
)

func TestSearchAgreesWithBruteForce(t *testing.T) {
	if testing.Short() {
		t.Skip("tries every order without merging")
	}
	t.Parallel()
	choices := [][]string{
		{"script=[{read: 1}, {write: 1}]", "script=[{warm: 1}, {read: 1}, {write: 1}]", "script=[{write: 1, count: 2}]", "script=[{read: 1, count: 2}]",
			"script=[{warm: 1}, {write: 1}, {read: 1, count: 2}]", "script=[{read: 0}, {write: 0}, {redis: down}]", "script=[{read: 1, count: 3}]",
			"script=[{read: 1, setup: true}, {write: 1}, {broadcast: down}, {broadcast: up}]", "script=[{read: 1..2}, {redis: hang}]"},
		{"cache.write=db-then-delete", "cache.write=delete-then-db", "cache.write=db-then-update", "cache.write=double-delete", "cache.write=change-log"},
		{"seed=1", "cache.l1=on", "cache.l1={guard_backfill: on, clear_last: on}", "cache.singleflight={forget: on}", "cache.serialize=on",
			"cache.lease=on", "cache.version_check=on", "cache.lock=on", "cache={l1: on, lease: on}", "cache={l1: on, version_check: on}", "cache.load_limit.concurrent=1",
			"cache.breaker={failures: 1}", "cache.null_ttl=1s", "cache.bloom={holds: cached-keys, warmup: 1}", "cache.singleflight={timeout: 1s}",
			"cache.lock={fence: on}", "cache.l1={capacity: 1}", "cache={l1: {clear_on_reconnect: on}, broadcast: on}"},
		{"seed=1", "seed=1", "instances=2", "db.replica_lag=1s", "cache.retry_deletes=1s", "cache.replay_deletes=on"},
		{"seed=1", "explore.property=stale-read", "explore.max_pause=100ms", "explore.faults=failed-delete", "explore.faults=caller-leaves",
			"explore={property: two-holders, faults: lock-expiry}", "explore.faults=[failed-delete, breaker-timer]"},
	}
	random, compared, broken := rand.New(rand.NewPCG(*bruteSeed, 1)), 0, 0
	for compared < *bruteCases {
		var settings []string
		for _, options := range choices {
			settings = append(settings, options[random.IntN(len(options))])
		}
		s := load(t, oneEach, settings...)
		got, err := Search(t.Context(), s, Options{Budget: int(7 * *bruteMost)})
		if err != nil {
			t.Fatal(settings, err)
		}
		if !got.Counted() || !got.Schedules.IsInt64() || got.Schedules.Int64() > *bruteMost {
			continue // too large for brute force to be quick
		}
		agreesWithBruteForce(t, s, nil, got, settings)
		compared++
		if got.Broken {
			broken++
		}
	}
	if broken < compared/12 || broken > compared*11/12 {
		t.Errorf("%d of %d were broken, so one verdict is hardly tested", broken, compared)
	}
}

func TestRedissNodesArePartOfTheState(t *testing.T) {
	t.Parallel()
	for _, settings := range [][]string{
		{"redis.replicas=1"},
		{"redis={replicas: 1, wait: 1s}"},
		{"redis={replicas: 1, wait: 1s}", "cache.retry_deletes=1s", "script=[{warm: 1}, {write: 1}]"},
		{"redis={replicas: 1, shards: 2}", "script=[{warm: 1..4}, {write: 3}]"},
		{"redis={replicas: 2}", "explore.faults=[failover, failover]", "script=[{warm: 1}, {write: 1}]"},
		{"redis.snapshot_every=1s", "script=[{read: 1, setup: true}, {write: 1}, {read: 1}]"},
		{"redis.replicas=1", "explore.faults=[]", "script=[{warm: 1}, {write: 1}, {redis: crash}]"},
		{"redis.replicas=1", "cache.lock=on", "explore.property=two-holders", "script=[{read: 1}]"},
		{"redis.max_keys=1", "explore.faults=[]", "script=[{warm: 1}, {read: 2}, {write: 1}]"},
	} {
		s := load(t, `{explore: {faults: failover}, script: [{warm: 1}, {write: 1}, {read: 1}]}`, settings...)
		agreesWithBruteForce(t, s, nil, decide(t, s), settings)
	}
}

func TestDeletesOwedArePartOfTheState(t *testing.T) {
	s := load(t, `{cache: {write: double-delete, version_check: on, replay_deletes: on}, explore: {faults: failed-delete},
		script: [{read: 0}, {write: 0}, {redis: down}]}`)
	agreesWithBruteForce(t, s, nil, decide(t, s), nil)
}
