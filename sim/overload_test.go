package sim_test

import (
	"testing"
	"time"

	"cachelab/sim/trace"
)

// The database can do 200 queries a second and is asked for 150. For three seconds it is slow.
const blip = `
until: 30s
cache: {enabled: off}
db: {latency: 50ms, pool: 10}
clients: {timeout: 500ms, retries: 3}
script:
  - {read: 1..1000, rate: 150, for: ever}
  - {at: 5s, change: {db.latency: 400ms}}
  - {at: 8s, change: {db.latency: 50ms}}
`

// inSecond is a figure of the series.
func inSecond(t *testing.T, run *trace.Trace, at time.Duration, name string) int {
	t.Helper()
	metric, ok := trace.Find(run.SecondAt(at).Metrics(), name)
	if !ok {
		t.Fatalf("no series %s", name)
	}
	return int(metric.Value)
}

func TestOverloadOutlivesItsTrigger(t *testing.T) {
	storm := record(t, blip)
	within(t, "answers before the blip", inSecond(t, storm, 4*time.Second, "answered"), 150, 150)
	within(t, "answers 20s after it", inSecond(t, storm, 28*time.Second, "answered"), 0, 0)
	within(t, "queries 20s after it", inSecond(t, storm, 28*time.Second, "db_queries"), 600, 600)

	calm := run(t, blip, "script.2={at: 5s, change: {db.latency: 50ms}}")
	expect(t, calm, want{"errors": 0, "retries": 0})
}

func TestWhatEndsARetryStorm(t *testing.T) {
	for remedy, recovers := range map[string]bool{
		"clients.retries=off":                    true,
		"clients.budget=10%":                     true,
		"db.queue=20":                            true,
		"rate_limit={per_second: 180, burst: 5}": true,
		"clients={backoff: 200ms, jitter: on}":   false, // later, but no fewer
		"db.queue=1000":                          false,
	} {
		answered := inSecond(t, record(t, blip, remedy), 28*time.Second, "answered")
		if answered >= 140 != recovers {
			t.Errorf("with %s, %d of 150 are answered 20s after the blip", remedy, answered)
		}
	}
}

func TestABulkheadKeepsTheDatabaseUseful(t *testing.T) {
	const crowd = `{db: {latency: 50ms, pool: 10}, clients: {timeout: 500ms}, cache: {ttl: 1ms}, script: [{read: 1..1000, rate: 600, for: 10s}]}`
	within(t, "answers with no limit", inSecond(t, record(t, crowd), 9*time.Second, "answered"), 0, 20)
	limited := record(t, crowd, "cache.load_limit={concurrent: 10, wait: 100ms}")
	within(t, "answers with a limit", inSecond(t, limited, 9*time.Second, "answered"), 190, 210)
}

func TestRetriesAndTheirBudget(t *testing.T) {
	const outage = `{clients: {retries: 3}, script: [{db: down}, {read: 1..1000, rate: 100}]}`
	expect(t, run(t, outage), want{"errors": 1000, "retries": 3000, "db_queries": 4000})
	within(t, "retries on a budget of 10%", run(t, outage, "clients.budget=10%").Retries, 100, 110)
	expect(t, run(t, "{clients: {retries: 3}, script: [{read: 5000}]}"), want{"retries": 0})
	// Four tries of 31ms, and waits of 100, 200 and 400.
	expect(t, run(t, outage, "clients.backoff=100ms"), want{"max_ms": 824, "mean_ms": 824})
	within(t, "mean with jitter", int(run(t, outage, "clients={backoff: 100ms, jitter: on}").Mean), 450, 500)
}

func TestRateLimitRampsUp(t *testing.T) {
	ramped := record(t, "{rate_limit: {per_second: 100, burst: 2, ramp: 10s}, script: [{read: 1, rate: 500, for: 15s}]}")
	within(t, "let in at 2s", inSecond(t, ramped, 2*time.Second, "answered"), 24, 26)
	within(t, "let in at 12s", inSecond(t, ramped, 12*time.Second, "answered"), 99, 101)
	within(t, "refused", ramped.Results.Refused, ramped.Results.Errors, ramped.Results.Errors)
}

func TestPreloadCostsQueriesAndIsNoRequest(t *testing.T) {
	expect(t, run(t, "script: [{preload: 1..100, rate: 100}, {at: 2s, read: 1..100}]"), want{"db_queries": 100, "redis_hits": 100, "requests": 100})
}

func TestDeleteOnErrorUndoesOthersFills(t *testing.T) {
	// One connection: the first reader fills the key, and the last ones time out after it has.
	const herd = "{db: {pool: 1, timeout: 100ms}, script: [{read: 1, count: 20}, {at: 1s, read: 1}]}"
	expect(t, run(t, herd), want{"redis_hits": 1})
	expect(t, run(t, herd, "cache.delete_on_error=on"), want{"redis_hits": 0})
}

func TestARefusedQueryWasNeverInTheDatabase(t *testing.T) {
	for _, action := range []string{"read", "write", "buy"} {
		results := run(t, `{db: {pool: 2, queue: 3}, script: [{`+action+`: 1..9}, {at: 2s, `+action+`: 11..19}]}`, "sale.stock=99")
		expect(t, results, want{"db_peak_in_flight": 5, "refused": 8})
	}
	// The first keeps its connection after its caller has gone, and the rest time out in the queue.
	slow := run(t, `{db: {pool: 1, queue: 1, latency: 5s, timeout: 50ms}, script: [{read: 1}, {at: 1s, read: 2..9}, {at: 2s, read: 2..9}]}`)
	expect(t, slow, want{"db_peak_in_flight": 1})
}
