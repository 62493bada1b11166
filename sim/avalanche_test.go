package sim_test

import (
	"slices"
	"testing"
	"time"

	"cachelab/sim/trace"
)

func TestJitterDependsOnTheWorkload(t *testing.T) {
	if testing.Short() {
		t.Skip("a million requests")
	}
	t.Parallel()
	const expiring = `{db: {rows: 10000}, cache: {ttl: 300s}, script: [{warm: 1..10000},
		{at: 299s, read: 1..10000, rate: 5000, for: 40s, pick: uniform}]}`
	for _, c := range []struct {
		name          string
		settings      []string
		fixed, spread int // reference peaks; each is one seed's draw
	}{
		{"no L1", nil, 3947, 358},
		{"ten times the keys", []string{"db.rows=100000", "script.1.warm=1..100000", "script.2.read=1..100000",
			"cache.l1=on", "script.2.at=289s", "script.2.for=50s"}, 2910, 2263},
		{"a warm L1 of mixed ages", []string{"cache.l1=on",
			"script=[{warm: 1..10000}, {at: 240s, read: 1..10000, for: 30s}, {at: 270s, read: 1..10000, rate: 5000, for: 70s, pick: uniform}]",
		}, 369, 335},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			fixed := run(t, expiring, c.settings...)
			spread := run(t, expiring, append(c.settings, "cache.jitter=30s")...)
			t.Logf("peak %d, with jitter %d", fixed.DBPeakQPS, spread.DBPeakQPS)
			within(t, "peak with a fixed TTL", fixed.DBPeakQPS, c.fixed*90/100, c.fixed*110/100)
			within(t, "peak with jitter", spread.DBPeakQPS, c.spread*90/100, c.spread*110/100)
		})
	}
}

func TestJitterLeavesTheTotalAndTheTrafficAlone(t *testing.T) {
	const text = `{cache: {ttl: 300s}, script: [{warm: 1..1000}, {at: 299s, read: 1..1000, rate: 200, for: 80s, pick: uniform}]}`
	fixed, spread := record(t, text), record(t, text, "cache.jitter=30s")
	within(t, "queries with a fixed TTL", fixed.Results.DBQueries, 1000, 1020)
	within(t, "queries with jitter", spread.Results.DBQueries, 1000, 1020)

	asked := map[int]string{}
	for _, e := range eventsOf(fixed, trace.ReadStart) {
		asked[e.Actor] = e.Key
	}
	compared := 0
	for _, e := range eventsOf(spread, trace.ReadStart) {
		if key, ok := asked[e.Actor]; ok {
			if compared++; key != e.Key {
				t.Fatalf("request %d asks for %s with jitter and %s without", e.Actor, e.Key, key)
			}
		}
	}
	within(t, "requests compared", compared, 400, 500)
}

// expiries returns the seconds past the TTL in which keys expired, and the most in one.
func expiries(t *testing.T, settings ...string) (seconds []int, peak int) {
	const text = "{db: {rows: 30000}, cache: {ttl: 300s, jitter: 30s}, script: [{warm: 1..30000}, {at: 400s, read: 1}]}"
	for _, second := range measured(t, text, settings...).Seconds {
		if n := second.Counts.Of(trace.RedisExpire); n > 0 {
			seconds, peak = append(seconds, int(second.At/time.Second)-300), max(peak, n)
		}
	}
	return seconds, peak
}

func TestJitterSpreadsExpiryOverItsWindow(t *testing.T) {
	for _, clock := range []string{"off", "1ns"} {
		seconds, peak := expiries(t, "cache.jitter_clock="+clock)
		if len(seconds) != 30 || seconds[0] != 0 || seconds[29] != 29 {
			t.Errorf("clock %s: keys expired in seconds %v, want 0 to 29", clock, seconds)
		}
		within(t, "most expiries in a second", peak, 1000, 1120)
	}
}

func TestClockJitterCollapsesOnACoarseClock(t *testing.T) {
	if testing.Short() {
		t.Skip("warms 30,000 keys four times")
	}
	for _, tick := range []string{"100ns", "1us"} {
		seconds, peak := expiries(t, "cache.jitter_clock="+tick)
		if !slices.Equal(seconds, []int{0, 10, 20}) {
			t.Errorf("tick %s, window 30s: got seconds %v", tick, seconds)
		}
		within(t, "most expiries in a second", peak, 10000, 10300)
		if seconds, _ = expiries(t, "cache.jitter_clock="+tick, "cache.jitter=18s"); !slices.Equal(seconds, []int{0, 2, 4, 6, 8, 10, 12, 14, 16}) {
			t.Errorf("tick %s, window 18s: got seconds %v", tick, seconds)
		}
	}
}

func TestBreakerSparesRedisButNotTheDB(t *testing.T) {
	const text = "{cache: {design: textbook}, script: [{warm: 1..1000}, {redis: down}, {read: 1..1000, rate: 100}]}"
	expect(t, run(t, text), want{"redis_calls": 5, "db_queries": 1000, "errors": 0})
	expect(t, run(t, text, "cache.breaker=off", "cache.bloom=off"), want{"redis_calls": 2000, "cache_errors": 2000, "db_queries": 1000})
}
