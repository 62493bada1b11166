package sim_test

import (
	"context"
	"errors"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"cachelab/sim"
	"cachelab/sim/cache"
	"cachelab/sim/trace"
)

const everything = `
seed: 7
instances: 3
db: {rows: 200, pool: 8, timeout: 200ms}
cache: {design: textbook, ttl: 2s, jitter: 1s, l1: {ttl: 1s, capacity: 20}, null_ttl: 1s,
  singleflight: true, write: double-delete, breaker: {open_for: 500ms}}
script:
  - {warm: 1..100}
  - {read: 1..250, rate: 500, for: 6s, pick: zipf, skew: 0.9}
  - {write: 1..250, rate: 20, for: 6s, pick: uniform}
  - {at: 1s, read: 7, count: 200}
  - {at: 2s, redis: down}
  - {at: 3s, redis: hang}
  - {at: 4s, redis: up}
  - {at: 5s, redis: flush}
`

func TestOneSeedGivesOneTrace(t *testing.T) {
	// Pinned, so that a machine which disagrees fails. It changes when events do.
	const hash = "a92f3d24d5e4297c"
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	for _, procs := range []int{1, 2, 8, 32} {
		runtime.GOMAXPROCS(procs)
		if got := run(t, everything).TraceHash; got != hash {
			t.Errorf("GOMAXPROCS %d: hash %s, want %s", procs, got, hash)
		}
	}
	if run(t, everything, "seed=8").TraceHash == hash {
		t.Error("another seed gave the same trace")
	}
}

func TestRecordingChangesNoResult(t *testing.T) {
	recorded := record(t, everything)
	if plain := run(t, everything); recorded.Results != plain {
		t.Errorf("recorded %+v\nplain    %+v", recorded.Results, plain)
	}
	if !slices.IsSortedFunc(recorded.Events, func(a, b trace.Event) int { return int(a.At - b.At) }) {
		t.Error("events are out of order")
	}
	queries := 0
	for _, second := range recorded.Seconds {
		queries += second.Counts.Of(trace.DBQuery)
	}
	within(t, "queries in the series", queries, recorded.Results.DBQueries, recorded.Results.DBQueries)
	within(t, "requests left waiting", recorded.Final().Waiting(), 0, 0)
	within(t, "queries left in the database", recorded.Final().InDB(), 0, 0)
}

func TestSampleIsBoundedAndKeepsTheRareRequest(t *testing.T) {
	if testing.Short() {
		t.Skip("20,000 requests at once")
	}
	crowd := record(t, "{cache: {singleflight: true}, script: [{read: 1, count: 20000}]}")
	if !crowd.Sampled {
		t.Error("the trace does not say that it is a sample")
	}
	within(t, "requests kept", len(eventsOf(crowd, trace.ReadStart)), 400, 420)
	within(t, "leaders kept", len(eventsOf(crowd, cache.FlightLead)), 1, 1)
}

func TestEventsKnowTheirSourceLine(t *testing.T) {
	hit := eventsOf(record(t, "{script: [{warm: 1}, {read: 1}]}"), cache.RedisHit)[0]
	get := sim.Functions()["Cache.askRedis"]
	i := slices.IndexFunc(hit.Stack, get.Contains)
	if i < 0 || !strings.Contains(get.Body[hit.Stack[i].Number-get.First], "c.getShared(") {
		t.Errorf("stack %v does not point at Get's call to Redis", hit.Stack)
	}
}

func TestTiming(t *testing.T) {
	for name, c := range map[string]struct {
		text string
		want want
	}{
		"a miss is GET, query and SET": {"{script: [{read: 1}]}", want{"p50_ms": 32, "redis_calls": 2}},
		"a warm-up is not counted":     {"{script: [{read: 1}, {warm: 1}]}", want{"p50_ms": 1, "redis_calls": 1, "requests": 1}},
		"a fault goes first":           {"{script: [{warm: 1}, {read: 1}, {redis: down}]}", want{"p50_ms": 32, "cache_errors": 2}},
		"a hang costs two timeouts":    {"{script: [{redis: hang}, {read: 1}]}", want{"p50_ms": 2030, "errors": 0}},
		"slower than its timeout":      {"{redis: {latency: 2s}, script: [{read: 1}]}", want{"p50_ms": 2030, "cache_errors": 2}},
		"an outage keeps the data":     {"{script: [{warm: 1}, {redis: down}, {at: 1s, redis: up}, {at: 1s, read: 1}]}", want{"redis_hits": 1}},
		"a flush does not":             {"{script: [{warm: 1}, {at: 1s, redis: flush}, {at: 1s, read: 1}]}", want{"db_queries": 1}},
		"a pool makes a queue":         {"{db: {pool: 2}, script: [{read: 1..100}]}", want{"p50_ms": 752, "p99_ms": 1502}},
		"the queue times out":          {"{db: {pool: 1, timeout: 100ms}, script: [{read: 1..10}]}", want{"errors": 7, "db_queries": 10}},
		"the peak is by aligned second": {"{script: [{at: 500ms, read: 1..100, rate: 100}]}",
			want{"db_peak_qps": 50}},
		"a range is cycled": {"{script: [{read: 1..3, count: 10, rate: 1}]}", want{"db_queries": 3, "redis_hits": 7}},
		"L1 evicts the least recent": {"{cache: {l1: {capacity: 2}}, script: [{read: 1..2, rate: 1}, {at: 2s, read: 1}, {at: 3s, read: 3}, {at: 4s, read: 1..2, rate: 1}]}",
			want{"l1_hits": 2, "redis_hits": 1}},
		"a write inserts":           {"{script: [{read: 5000}, {at: 1s, write: 5000}, {at: 2s, read: 5000, count: 2, rate: 1}]}", want{"redis_hits": 1, "stale_reads": 0}},
		"a failed write rolls back": {"{script: [{db: down}, {write: 1}, {at: 1s, db: up}, {at: 1s, read: 1}]}", want{"errors": 1, "stale_reads": 0}},
	} {
		t.Run(name, func(t *testing.T) { expect(t, run(t, c.text), c.want) })
	}
}

func TestQueuedReadSeesTheRowWhenItGetsAConnection(t *testing.T) {
	read := eventsOf(record(t, "{db: {pool: 1}, script: [{write: 1}, {at: 1ms, read: 1}]}"), trace.DBRead)[0]
	if read.At != 30*time.Millisecond || read.Value != "v2" {
		t.Errorf("read %q at %v, want v2 at 30ms", read.Value, read.At)
	}
}

// The bubble fails the test if a goroutine is left behind.
func TestCancelInMidFlightLeavesNothingRunning(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := load(t, "{db: {latency: 1h}, cache: {singleflight: true}, script: [{read: 1..3, rate: 1000, for: 1h}]}")
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		_, err := sim.Run(ctx, s, sim.Options{Progress: func(float64) { cancel() }})
		if !errors.Is(err, context.Canceled) {
			t.Errorf("got %v, want a cancelled run", err)
		}
	})
}

// The command line's tests fill a queue to the real limit.
func TestGrowingQueueStopsTheRun(t *testing.T) {
	live, err := sim.Start(t.Context(), load(t, "{db: {latency: 1h}, script: [{read: 1, rate: 10, for: 1h}]}"), sim.Options{})
	if err != nil || live.MaxInFlight != 100000 {
		t.Fatalf("got %+v, %v", live, err)
	}
	live.MaxInFlight = 1000
	_, err = live.RunToEnd(t.Context())
	if err == nil || !strings.Contains(err.Error(), "test.yaml:1: at 1m40s, requests in flight passed the limit of 1000;") {
		t.Errorf("got %v", err)
	}
}
