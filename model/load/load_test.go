package load_test

import (
	"context"
	"errors"
	"math/rand/v2"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"cachelab/model/load"
	"cachelab/sim/scenario"
)

// These run in a synctest bubble: the goroutines are real, and the clock moves only when all of them wait.

func parse(t *testing.T, text string, settings ...string) *scenario.Scenario {
	t.Helper()
	s, err := scenario.Read("test.yaml", strings.NewReader(text))
	if err != nil {
		t.Fatal(err)
	}
	return with(t, s, settings...)
}

func with(t *testing.T, s *scenario.Scenario, settings ...string) *scenario.Scenario {
	t.Helper()
	var err error
	for _, setting := range settings {
		var override scenario.Override
		if err == nil {
			override, err = scenario.ParseOverride("test", setting)
		}
		if err == nil {
			s, err = s.With(override)
		}
	}
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func measure(t *testing.T, s *scenario.Scenario) (report *load.Report) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		var err error
		if report, err = load.Run(t.Context(), s, load.Options{}); err != nil {
			t.Fatal(err)
		}
	})
	return report
}

// With no race to decide them, all the results must be the simulator's. Each case names one that shows its subject at work.
func TestAgreesWithTheSimulation(t *testing.T) {
	const thrice = `{read: 1}, {at: 1s, write: 1}, {at: 2s, read: 1}`
	const twoServers = `instances: 2, cache: {l1: on, broadcast: on, write: db-then-update}, script: [{read: 1, instance: 2}, {at: 1s, write: 1, instance: 1}, {at: 2s, read: 1, count: 2}`
	for name, c := range map[string]struct {
		text, metric string
		want         float64
	}{
		"stampede":            {`script: [{read: 1, count: 200}]`, "db_queries", 200},
		"singleflight":        {`cache: {singleflight: on}, script: [{read: 1, count: 200}]`, "shared", 199},
		"expiry":              {`cache: {ttl: 10s}, script: [{warm: 1..50}, {at: 9s, read: 1..50}, {at: 11s, read: 1..50}]`, "redis_hits", 50},
		"clock":               {`cache: {ttl: 10s, jitter: 10s, jitter_clock: 1us}, script: [{warm: 1..50}, {at: 10.5s, read: 1..50}]`, "db_queries", 50},
		"absent":              {`db: {rows: 1}, cache: {null_ttl: 1m}, script: [{read: 2, rate: 1, count: 4}]`, "null_hits", 3},
		"empty":               {`db: {empty_rows: 1}, cache: {mark_empty: on}, script: [{warm: 1}, {read: 1}]`, "redis_hits", 1},
		"filter":              {`db: {rows: 5}, cache: {bloom: {holds: db-keys}}, script: [{read: 1..9}, {at: 1s, write: 9}, {at: 2s, read: 9}]`, "bloom_rejects", 4},
		"no cache":            {`cache: {enabled: off}, script: [` + thrice + `]`, "redis_calls", 0},
		"write around":        {`cache: {write: write-around}, script: [` + thrice + `]`, "stale_reads", 1},
		"write through":       {`cache: {write: write-through}, script: [` + thrice + `]`, "redis_hits", 1},
		"write behind":        {`cache: {write: write-behind}, script: [{write: 1, rate: 9, count: 5}]`, "db_writes", 1},
		"sale":                {`sale: {stock: 20, mark_buyers: on}, clients: {timeout: 30s}, script: [{buy: 1..50, count: 100}]`, "sold", 20},
		"crash":               {`cache: {write: write-behind}, script: [{write: 1, rate: 9, count: 5}, {at: 0.9s, restart: 1}]`, "lost_writes", 5},
		"one buffer":          {`cache: {write: write-behind, flush_after: 5s}, script: [{write: 1}, {at: 1s, change: {cache.flush_after: 100ms}}, {at: 2s, write: 1}, {at: 10s, redis: flush}, {at: 11s, read: 1}]`, "db_writes", 1},
		"change log":          {`cache: {write: change-log}, script: [` + thrice + `]`, "db_queries", 2},
		"in transaction":      {`cache: {write: delete-in-transaction}, script: [` + thrice + `]`, "write_ms", 31},
		"replica":             {`db: {replica_lag: 5s}, cache: {ttl: 1s}, script: [` + thrice + `, {at: 9s, read: 1}]`, "stale_reads", 1},
		"bypass":              {`script: [{read: 1}, {at: 1s, write: 1, bypass: true}, {at: 2s, read: 1}]`, "stale_reads", 1},
		"slow reader":         {`script: [{read: 1, pause: 1.5s}, {at: 1s, write: 1}, {at: 2s, read: 1}]`, "stale_reads", 1},
		"lease":               {`cache: {lease: on}, script: [{read: 1, pause: 1.5s}, {at: 1s, write: 1}, {at: 2s, read: 1}]`, "db_queries", 2},
		"watchdog":            {`cache: {lock: {renew: on}}, script: [{read: 1, pause: 2.1s}, {at: 1.5037s, read: 1}]`, "db_queries", 1},
		"frozen":              {`cache: {lock: {renew: on}}, script: [{read: 1, pause: 2.1s, pause_at: frozen}, {at: 1.5s, read: 1}]`, "db_queries", 2},
		"broadcast":           {twoServers + `]`, "l1_hits", 1},
		"lost message":        {twoServers + `, {broadcast: down}]`, "stale_reads", 1},
		"down":                {`cache: {breaker: on}, script: [{redis: down}, {read: 1, rate: 10, count: 9}]`, "cache_errors", 5},
		"hang":                {`script: [{redis: hang}, {read: 1}]`, "max_ms", 2030},
		"flaky":               {`script: [{warm: 1}, {redis: flaky, fails: 1, of: 4}, {read: 1, rate: 1, count: 6}]`, "db_queries", 2},
		"flush":               {`script: [{warm: 1..9}, {at: 1s, redis: flush}, {at: 2s, read: 1..9}]`, "db_queries", 9},
		"console":             {`script: [{warm: 1..9}, {at: 1s, console: DEL row:1 row:2}, {at: 2s, read: 1..9}]`, "db_queries", 2},
		"text keys":           {`script: [{set: [a, ab, c]}, {at: 1s, purge: "a*"}, {at: 2s, get: [a, ab, c]}]`, "redis_hits", 1},
		"preload":             {`script: [{preload: 1..9}, {at: 1s, read: 1..9}]`, "requests", 9},
		"drive":               {`script: [{list: 1}, {stat: 1}, {at: 1s, upload: 1}, {at: 2s, rename: 1}, {at: 3s, mkdir: 1}, {at: 4s, list: 1, rate: 1, count: 2}]`, "db_writes", 3},
		"caller leaves Redis": {`script: [{redis: hang}, {read: 1, timeout: 100ms}]`, "max_ms", 100},
		"pool":                {`db: {pool: 2}, script: [{read: 1..10}]`, "max_ms", 152},
		"queue":               {`db: {pool: 2, queue: 3}, script: [{read: 1..10, rate: 1000}]`, "refused", 5},
		"db timeout":          {`db: {pool: 1, timeout: 70ms}, script: [{read: 1..5}, {at: 80ms, read: 9}]`, "errors", 3},
		"retries":             {`clients: {retries: 2, backoff: 1s}, script: [{db: down}, {read: 1}, {at: 2s, db: up}]`, "retries", 2},
		"caller timeout":      {`cache: {singleflight: {timeout: 1s}}, script: [{read: 1, timeout: 9ms}, {at: 5ms, read: 1}]`, "errors", 1},
		"rate limit":          {`rate_limit: {per_second: 1, burst: 3}, script: [{read: 1..9}]`, "refused", 6},
		"leaky bucket":        {`rate_limit: {algorithm: leaky-bucket, per_second: 2, queue: 4}, script: [{read: 1..9}]`, "admitted_peak", 2},
		"shared limit":        {`instances: 3, rate_limit: {algorithm: sliding-log, per_second: 4, shared: on}, script: [{read: 1..9}]`, "refused", 5},
		"until":               {`until: 2s, script: [{read: 1, rate: 5, for: ever}, {at: 1s, change: {script.1.rate: 10}}]`, "requests", 15},
		"wider pool":          {`db: {pool: 1}, script: [{read: 1..9}, {at: 10ms, change: {db.pool: off}}]`, "max_ms", 41},
		"change":              {`cache: {l1: on}, script: [{read: 1}, {at: 1s, change: {cache.ttl: 9s, instances: 2}}, {at: 2s, read: 1, count: 2}]`, "l1_hits", 1},
	} {
		t.Run(name, func(t *testing.T) {
			report := measure(t, parse(t, "{"+c.text+"}"))
			report.Simulated.TraceHash = ""
			if got, _ := report.Measured.Metric(c.metric); got != c.want || report.Measured != report.Simulated {
				t.Errorf("%s = %v, want %v\nmeasured  %+v\nsimulated %+v", c.metric, got, c.want, report.Measured, report.Simulated)
			}
		})
	}
}

func TestAWarmUpGetsTheSimulationsJitter(t *testing.T) {
	report := measure(t, parse(t, `{cache: {ttl: 10s, jitter: 10s}, script: [{warm: 1..1000}, {at: 15s, read: 1..1000}]}`))
	if got := report.Measured.RedisHits; got != report.Simulated.RedisHits || got < 400 || got > 600 {
		t.Errorf("%d hits, and %d simulated", got, report.Simulated.RedisHits)
	}
}

// The bubble fails if any goroutine is left behind, and .ci/run adds the race detector.
func TestAnyMixOfSettingsEndsAndCanBeInterrupted(t *testing.T) {
	if testing.Short() {
		t.Skip("many runs")
	}
	const text = `{instances: 2, db: {rows: 6, empty_rows: 1}, cache: {ttl: 300ms}, script: [
		{warm: 1..3}, {read: 0..7, rate: 100, for: 1s, pick: zipf}, {write: 1..7, rate: 20, for: 1s, pick: uniform, pause: 3ms},
		{read: 2, rate: 10, for: 1s, timeout: 20ms}, {at: 90ms, read: 3, count: 9, pause: 400ms, pause_at: frozen}, {at: 0.6s, purge: "row:*"},
		{at: 200ms, redis: hang}, {at: 300ms, redis: flaky, fails: 1, of: 3}, {at: 450ms, redis: up}, {at: 500ms, db: down}, {at: 550ms, db: up},
		{upload: 1, rate: 9, for: 1s}, {mkdir: 1, rate: 9, for: 1s}, {list: 1..9, rate: 30, for: 1s},
		{at: 650ms, restart: 1}, {at: 700ms, change: {instances: 1, cache.l1: on, db.pool: 3}}, {at: 800ms, redis: flush}]}`
	const nodeFaults = `{at: 100ms, redis: crash}, {at: 150ms, redis: isolate, shard: 2, instance: 1}, {at: 50ms, redis: migrate, slots: 0..9999, shard: 3, for: 300ms},`
	onNodes := strings.Replace(text, "script: [", "redis: {shards: 3, replicas: 2, failover_after: 100ms}, script: ["+nodeFaults, 1)
	random := rand.New(rand.NewPCG(1, 1))
	for i := range 30 {
		s := parse(t, []string{text, onNodes}[i%2])
		var settings []string
		for range 25 {
			options := s.Settings()
			o := options[random.IntN(len(options))]
			if len(o.Choices) == 0 {
				continue
			}
			setting := o.Path + "=" + o.Choices[random.IntN(len(o.Choices))]
			override, _ := scenario.ParseOverride("test", setting)
			// Some choices do not go together, and load refuses a busy Redis.
			if changed, err := s.With(override); err == nil && !changed.Redis.Blocks() {
				s, settings = changed, append(settings, setting)
			}
		}
		if len(settings) < 10 {
			t.Fatalf("only %q were taken", settings)
		}
		if got := measure(t, s).Measured; got.Requests != int(s.Requests()) {
			t.Errorf("%q: %d requests of %d", settings, got.Requests, s.Requests())
		}
		synctest.Test(t, func(t *testing.T) {
			patience, began := time.Duration(1+random.IntN(900))*time.Millisecond, time.Now()
			ctx, cancel := context.WithTimeout(t.Context(), patience)
			defer cancel()
			if _, err := load.Run(ctx, s, load.Options{}); !errors.Is(err, context.DeadlineExceeded) || time.Since(began) != patience {
				t.Errorf("%q: stopped at %v, it ended at %v with %v", settings, patience, time.Since(began), err)
			}
		})
	}
}

func TestProgressFollowsTheClock(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var shares []float64
		report, err := load.Run(t.Context(), parse(t, `{until: 50m, script: [{warm: 1}, {at: 2s, read: 1}]}`), load.Options{
			Measuring: func(share float64) { shares = append(shares, share) },
		})
		if err != nil || len(shares) != 20 || shares[9] != 0.5 || report.Took != 2001*time.Millisecond {
			t.Errorf("%v, %v, %v", report, shares, err)
		}
	})
}

func TestRefusals(t *testing.T) {
	for text, want := range map[string]string{
		`{redis: {ops_per_second: 9}, script: [{read: 1}]}`:     "redis.ops_per_second",
		`{redis: {walk: 1us}, script: [{read: 1}]}`:             "redis.walk",
		`script: [{read: 1}, {change: {redis.free: 1ms}}]`:      "redis.free",
		"script:\n- {read: 1}\n- {read: 1, rate: 1, for: 2h}":   "test.yaml:3: this line reaches 1h0m1s",
		`{db: {latency: 50m, pool: 1}, script: [{read: 1..2}]}`: "would end at 1h40m",
	} {
		synctest.Test(t, func(t *testing.T) {
			if _, err := load.Run(t.Context(), parse(t, text), load.Options{}); err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("%s: got %v", text, err)
			}
		})
	}
}
