package sim_test

import (
	"fmt"
	"testing"
	"time"

	"cachelab/sim"
	"cachelab/sim/backend"
	"cachelab/sim/trace"
)

// checkCensuses holds each census against the counts of events, which are kept apart from it.
func checkCensuses(t *testing.T, run *trace.Trace, what []string) {
	t.Helper()
	for _, c := range run.Censuses {
		var clients trace.Clients
		for _, some := range c.Clients {
			clients.Waiting += some.Waiting
			clients.Ended[trace.Failed] += some.Ended[trace.Failed]
			clients.Ended[trace.Stale] += some.Ended[trace.Stale]
		}
		var servers trace.Server
		for _, s := range c.Servers {
			servers = servers.Plus(*s)
		}
		for name, pair := range map[string][2]int{
			"waiting":        {int(clients.Waiting), c.Counts.Waiting()},
			"failed":         {int(clients.Ended[trace.Failed]), c.Counts.Errors()},
			"stale":          {int(clients.Ended[trace.Stale]), c.Counts.Of(trace.ReadStale)},
			"in flights":     {c.In(trace.InFlight), c.Counts.Followers()},
			"on its servers": {int(servers.Places[trace.InDBQueue]), c.In(trace.InDBQueue)},
			"queries":        {int(servers.Tallies[trace.Queries]), c.Counts.Of(trace.DBQuery)},
		} {
			if pair[0] != pair[1] {
				t.Fatalf("%q at %v: %d %s, want %d", what, c.At, pair[0], name, pair[1])
			}
		}
		if inside := c.In(trace.InDB) + c.In(trace.InDBQueue); inside > c.Counts.InDB() {
			t.Fatalf("%q at %v: %d in the database, of %d that went there", what, c.At, inside, c.Counts.InDB())
		}
	}
	last := run.Censuses[len(run.Censuses)-1]
	if last.Places != [trace.PlaceCount][trace.ErrandCount]int32{} || last.DB.Abandoned != 0 {
		t.Errorf("%q ends with someone still waiting: %v, %d abandoned", what, last.Places, last.DB.Abandoned)
	}
}

func censusAt(run *trace.Trace, at time.Duration) *trace.Census {
	return run.CensusAt(at, len(run.Events))
}

func recorded(t *testing.T, text string) *trace.Trace {
	t.Helper()
	return runWith(t, sim.Options{Record: true}, load(t, text))
}

// Each of these has many times more requests than the sample keeps.
func TestCensusCountsThoseOutsideTheSample(t *testing.T) {
	if testing.Short() {
		t.Skip("large runs")
	}
	for _, c := range []struct {
		scenario string
		at       time.Duration
		place    trace.Place
		want     int
	}{
		{"{db: {pool: 8}, script: [{read: 1, count: 3001}]}", 20 * time.Millisecond, trace.InDBQueue, 2993},
		{"{db: {pool: 8}, script: [{read: 1, count: 3001}]}", 100 * time.Millisecond, trace.InDBQueue, 3001 - 4*8},
		{"{db: {pool: 8}, script: [{write: 1, count: 3001}]}", 100 * time.Millisecond, trace.InDB, 8},
		{"{instances: 7, cache: {singleflight: on}, script: [{read: 1, count: 3001}]}", 20 * time.Millisecond, trace.InFlight, 2994},
		{"{cache: {lock: on}, script: [{read: 1, count: 901}]}", 25 * time.Millisecond, trace.BehindLock, 900},
		{"{cache: {load_limit: {concurrent: 5}}, script: [{read: 1..1000, count: 2001}]}", 20 * time.Millisecond, trace.AtBulkhead, 1996},
		{"{script: [{redis: hang}, {read: 1, count: 3001}]}", 500 * time.Millisecond, trace.AtRedis, 3001},
		{"{clients: {retries: 1, backoff: 1s}, script: [{db: down}, {read: 1, count: 3001}]}", 500 * time.Millisecond, trace.BackingOff, 3001},
	} {
		run := recorded(t, c.scenario)
		if got := censusAt(run, c.at).In(c.place); got != c.want || !run.Sampled {
			t.Errorf("%s at %v: %d, want %d; sampled: %v", c.scenario, c.at, got, c.want, run.Sampled)
		}
		checkCensuses(t, run, []string{c.scenario})
	}
}

func TestCensusSeesWorkThatIsWasted(t *testing.T) {
	run := recorded(t, "{db: {pool: 3, latency: 1s}, clients: {timeout: 100ms}, script: [{read: 1..5}]}")
	if c := censusAt(run, 500*time.Millisecond); c.DB.Abandoned != 3 || c.In(trace.InDB) != 0 || c.Clients[trace.ToRead].Ended[trace.Failed] != 5 {
		t.Errorf("got %+v, and clients %+v", c.DB, c.Clients)
	}
}

func TestLedgerHoldsWhatWasNotSampled(t *testing.T) {
	run := recorded(t, `{cache: {ttl: 10s, null_ttl: 2s, l1: {ttl: 1s}}, script: [
		{warm: 1..1000}, {at: 1s, read: 1001..1700}, {at: 1.5s, write: 999, bypass: true}, {at: 2s, restart: 1}, {at: 20s, read: 1}]}`)
	for _, c := range []struct {
		at          time.Duration
		keys, nulls int
		stale, inL1 int
	}{{0, 1000, 0, 0, 0}, {1900 * time.Millisecond, 1700, 700, 1, 700}, {2 * time.Second, 1700, 700, 1, 0}, {5 * time.Second, 1000, 0, 1, 0}, {15 * time.Second, 0, 0, 0, 0}} {
		census := censusAt(run, c.at)
		held, keys, stale, inL1 := run.Ledger.Holdings(census), 0, 0, 0
		for _, entry := range held.Entries() {
			cached := held.Redis(entry.Key, c.at)
			keys += min(1, len(cached.Value))
			inL1 += min(1, len(held.L1(0, entry.Key, c.at).Value))
			if held.Stale(entry.Key, cached) {
				stale++
			}
		}
		if census.Redis.Keys != c.keys || census.Redis.Nulls != c.nulls || keys != c.keys || stale != c.stale || inL1 != c.inL1 {
			t.Errorf("at %v: %+v; the ledger has %d, %d stale, %d in L1; want %+v", c.at, census.Redis, keys, stale, inL1, c)
		}
	}
}

func TestWhatARecordingKeepsIsBounded(t *testing.T) {
	if testing.Short() {
		t.Skip("40,000 requests")
	}
	run := recorded(t, "{db: {rows: 20000}, cache: {ttl: 50ms, jitter: 10ms}, script: [{read: 1..20000, rate: 2000, for: 20s, pick: zipf}]}")
	if n := len(run.Censuses); n > 8000 || len(run.Ledger.Entries()) > 2048 || run.Ledger.Stride < 2 {
		t.Errorf("%d censuses, %d keys, stride %d", n, len(run.Ledger.Entries()), run.Ledger.Stride)
	}
	if first := run.Ledger.Entries()[0].Key; first != backend.Key(1) {
		t.Errorf("the first key is %s, not the hottest", first)
	}
}

func TestCensusesAreBoundedWhenEveryRequestIsSampled(t *testing.T) {
	run := recorded(t, "{db: {latency: 1s}, cache: {lock: {retry: 50ms, ttl: 5s}}, script: [{read: 1, count: 400}]}")
	if n := len(run.Censuses); n < 12_000 || n > 12_000+2048+1 || len(run.Events) < 30_000 || run.LastCensus().Counts != *run.Final() {
		t.Errorf("%d censuses for %d events", n, len(run.Events))
	}
}

// One key, rewritten more often than the ledger has room for: its last value is still right.
func TestLedgerEndsRightPastItsLimit(t *testing.T) {
	const writes = 35_000
	run := recorded(t, fmt.Sprintf("{db: {latency: 0s}, cache: {write: db-then-update}, script: [{write: 1, count: %d, rate: 500}]}", writes))
	held, want := run.HoldingsAfter(run.Last()), backend.Version(writes+1).String()
	if got, _ := held.DB("row:1"); got != want || held.Redis("row:1", run.Last().At).Value != want {
		t.Errorf("the DB has %s and Redis %+v, want %s", got, held.Redis("row:1", run.Last().At), want)
	}
}

func TestCommandsBeyondRedissRateQueue(t *testing.T) {
	run := recorded(t, "{redis: {ops_per_second: 1000, latency: 0s}, script: [{warm: 1}, {read: 1, count: 200}]}")
	if waiting := censusAt(run, 50*time.Millisecond).In(trace.AtRedis); run.Results.MaxRead != 200 || waiting != 150 {
		t.Errorf("the slowest took %v ms, and %d were waiting at 50 ms", run.Results.MaxRead, waiting)
	}
}

func TestLedgerTellsACachedEmptyStringFromNothing(t *testing.T) {
	run := recorded(t, "{db: {empty_rows: 1}, cache: {l1: on}, script: [{read: 1}, {at: 1s, read: 1}]}")
	held := run.HoldingsAfter(run.Last())
	cached := held.Redis("row:1", run.Last().At)
	if cached.Value != trace.Blank || held.Stale("row:1", cached) || run.Results.DBQueries != 2 {
		t.Errorf("got %+v after %d queries", cached, run.Results.DBQueries)
	}
}

func TestACopyThatIsAheadOfTheDBIsNotStale(t *testing.T) {
	run := recorded(t, "{cache: {write: write-behind}, script: [{write: 1}, {write: 2000}]}")
	held := run.Ledger.Holdings(censusAt(run, 500*time.Millisecond))
	for _, key := range []string{"row:1", "row:2000"} {
		if cached := held.Redis(key, 500*time.Millisecond); !held.Ahead(key, cached) || held.Stale(key, cached) {
			t.Errorf("%s is %+v", key, cached)
		}
	}
}
