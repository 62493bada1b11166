package sim_test

import (
	"context"
	"errors"
	"math"
	"strings"
	"testing"
	"testing/synctest"

	"cachelab/sim"
	"cachelab/sim/trace"
)

func runWithin(t *testing.T, megabytes int64, text string, settings ...string) error {
	t.Helper()
	live, err := sim.Start(t.Context(), load(t, text, settings...), sim.Options{})
	if err != nil {
		t.Fatal(err)
	}
	live.MaxHeldBytes = megabytes * 1e6
	_, err = live.RunToEnd(t.Context())
	return err
}

// Each runs to its end once it has been given what its error advises.
func TestWhatGrowsStopsTheRunAndIsNamed(t *testing.T) {
	for _, c := range []struct{ what, text, fix string }{
		{"keys in Redis", "{db: {rows: 9000}, script: [{read: 1..3000, rate: 1000}]}", "cache.ttl=100ms"},
		{"keys in Redis", "{db: {rows: 9000}, script: [{warm: 1..1500}, {warm: 1501..3100}]}", "db.rows=1900"},
		{"keys in Redis", "{redis: {replicas: 3}, script: [{read: 1..900, rate: 1000}]}", "redis.replicas=0"},
		{"writes on their way", "{redis: {replicas: 1, replica_lag: 1h}, cache: {write: db-then-update}, script: [{write: 1, count: 1500, rate: 1000}]}", "redis.replica_lag=5ms"},
		{"writes on their way", "{redis: {replicas: 1, replica_lag: 1h}, rate_limit: {algorithm: sliding-log, shared: on}, script: [{read: 1, count: 260, rate: 500}]}", "redis.replica_lag=1ms"},
		{"keys that pattern deletes have found", "{cache: {pattern_delete: keys}, script: [{warm: 1..500}, {purge: '*', count: 40}]}", "cache.pattern_delete=scan"},
		{"entries in L1", "{instances: 50, cache: {l1: on}, script: [{read: 1..101, count: 5000, rate: 1000}]}", "cache.l1.capacity=10"},
		{"deletes that Redis has missed", "{cache: {replay_deletes: on}, script: [{redis: down}, {write: 1..2600, rate: 1000}]}", "script.1={redis: up}"},
		{"servers that were restarted", "{db: {latency: 1h}, cache: {bloom: {holds: cached-keys}}, script: [{read: 1}, {at: 1s, restart: 1}]}", "db.latency=5ms"},
		{"servers that were restarted", "{cache: {bloom: on, write: double-delete, second_delete: 1h}, script: [{write: 1}, {at: 1s, change: {cache.bloom: off}}]}", "cache.second_delete=5ms"},
		{"rows and orders", "{cache: {enabled: off}, script: [{write: 1..5000, rate: 1000}]}", "script.1.write=1..3000"},
		{"timers", "{db: {replica_lag: 1h}, script: [{write: 1, count: 1500, rate: 1000}]}", "db.replica_lag=10ms"},
		{"broadcasts", "{instances: 100, cache: {broadcast: on}, script: [{write: 1..400}]}", "script.1.rate=1000"},
		{"reads in the rate limit's window", "{rate_limit: {algorithm: sliding-log, per_second: 9000, window: 1h}, cache: {l1: on}, script: [{read: 1, count: 15000, rate: 5000}]}", "rate_limit.window=1s"},
	} {
		t.Run(c.what, func(t *testing.T) {
			err := runWithin(t, 1, c.text)
			if err == nil || !strings.HasPrefix(err.Error(), "test.yaml:1: at ") || !strings.Contains(err.Error(), "limit of 1 MB, most of it for "+c.what) {
				t.Errorf("got %v", err)
			}
			if err := runWithin(t, 1, c.text, c.fix); err != nil {
				t.Errorf("with %s: %v", c.fix, err)
			}
		})
	}
}

func TestAFilterThatIsStillInServiceIsNotCountedForARestart(t *testing.T) {
	if err := runWithin(t, 1, "{db: {latency: 1h}, cache: {bloom: on}, script: [{read: 1}, {at: 1s, restart: 1}]}"); err != nil {
		t.Error(err)
	}
}

func TestPurchasesLeftRunningByRetriesStopTheRun(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := load(t, "{clients: {timeout: 10ms, retries: 10}, db: {latency: 1h}, sale: {deduct: off}, script: [{buy: 1..150}]}")
		live, err := sim.Start(t.Context(), s, sim.Options{})
		if err != nil {
			t.Fatal(err)
		}
		live.MaxInFlight = 400
		if _, err = live.RunToEnd(t.Context()); err == nil || !strings.Contains(err.Error(), "the work that they left running passed the limit of 800") {
			t.Errorf("got %v", err)
		}
	})
}

func TestTimersThatHaveYetToFireAreNotInFlight(t *testing.T) {
	live, err := sim.Start(t.Context(), load(t, "{db: {replica_lag: 1h}, script: [{write: 1, count: 200, rate: 10}]}"), sim.Options{})
	if err != nil {
		t.Fatal(err)
	}
	live.MaxInFlight = 5
	if _, err := live.RunToEnd(t.Context()); err != nil {
		t.Error(err)
	}
}

const polling = "{cache: {lock: {ttl: 9s, wait: 9s, retry: 10ms}}, db: {latency: 3s}, script: [{read: 1, count: 60}]}"

// Progress is reported at even steps of work, so a true bar is a straight line.
func TestProgressFollowsTheWorkOfRequestsThatPoll(t *testing.T) {
	var shares []float64
	runWith(t, sim.Options{Progress: func(share float64) { shares = append(shares, share) }}, load(t, polling))
	if len(shares) < 30 {
		t.Fatalf("only %d reports", len(shares))
	}
	for i, share := range shares {
		if done := float64(i+1) / float64(len(shares)); math.Abs(share-done) > 0.06 {
			t.Fatalf("it showed %.2f with %.2f of the work done", share, done)
		}
	}
}

// The bubble fails the test if a goroutine is left behind.
func TestCancelAfterTheLastArrivalEndsThePolling(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		s := load(t, polling, "db.latency=1h", "cache.lock={renew: on, ttl: 10ms, wait: 60s}")
		reports := 0
		_, err := sim.Run(ctx, s, sim.Options{Progress: func(float64) {
			reports++
			cancel()
		}})
		if !errors.Is(err, context.Canceled) || reports != 1 {
			t.Errorf("after %d reports it ended with %v", reports, err)
		}
	})
}

func TestRecordingOfManyThatPollKeepsWholeRequestsAndExactResults(t *testing.T) {
	if testing.Short() {
		t.Skip("records 150,000 events")
	}
	recorded := measured(t, polling, "script.1.count=160")
	if want := run(t, polling, "script.1.count=160"); recorded.Results != want {
		t.Errorf("got %+v, want %+v", recorded.Results, want)
	}
	began, ended := len(eventsOf(recorded, trace.ReadStart)), len(eventsOf(recorded, trace.ReadDone))
	if began != ended || began < 10 {
		t.Errorf("it kept %d beginnings and %d ends", began, ended)
	}
}

func TestLimitsThatNeedNoRunToFind(t *testing.T) {
	const log = "rate_limit: {algorithm: sliding-log, shared: on, per_second: 10001}\n"
	for _, c := range []struct{ under, past, want string }{
		{"{db: {rows: 4000000}, script: [{warm: 1..9000000}]}", "db.rows=4000001", "warm at most 4000000"},
		{"{db: {rows: 9000000}, script: [{warm: 1..2000001}]}", "redis.replicas=1", "warm at most 2000000"},
		{"{db: {rows: 9000000}, redis: {max_keys: 100}, script: [{warm: 1..9000000}]}", "redis.max_keys=off", "takes 4500 MB"},
		{log + "script: [{read: 1, rate: 10000, for: 1m}]", "script.1.rate=10001", "could hold 10001 reads"},
		{log + "script: [{read: 1, rate: 10, for: 1m}, {at: 1s, change: {script.1.rate: 20}}]", "script.2={at: 1s, change: {script.1.rate: 20000}}", "could hold 10001 reads"},
	} {
		if _, err := load(t, c.under).With(overridesOf(t, c.past)...); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s with %s: got %v", c.under, c.past, err)
		}
	}
}

func TestALongRecordingStopsTheRun(t *testing.T) {
	const long = "script: [{read: 1, rate: 1, for: 20m}]"
	live, err := sim.Start(t.Context(), load(t, long), sim.Options{Record: true})
	if err != nil {
		t.Fatal(err)
	}
	live.MaxHeldBytes = 1e6
	if _, err = live.RunToEnd(t.Context()); err == nil || !strings.Contains(err.Error(), "most of it for its recording") {
		t.Errorf("got %v", err)
	}
	if err := runWithin(t, 1, long); err != nil {
		t.Errorf("with no recording: %v", err)
	}
}
