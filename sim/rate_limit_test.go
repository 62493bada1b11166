package sim_test

import (
	"testing"
	"time"

	"cachelab/sim/overload"
	"cachelab/sim/trace"
)

const acrossAnEdge = "{cache: {enabled: off}, rate_limit: {per_second: 20}, script: [{at: 0.8s, read: 1, count: 80, for: 0.4s}]}"

func TestThePeakIsOfTheWorstSecondWhereverItBegins(t *testing.T) {
	for limit, peak := range map[string]float64{
		"{algorithm: fixed-window}":             40,
		"{algorithm: fixed-window, window: 2s}": 40,
		"{algorithm: sliding-log}":              20,
		"{algorithm: sliding-counter}":          23, // 20 × the 195 ms that have slid out
		"{algorithm: token-bucket, burst: 20}":  27, // and 20 × 395 ms
		"{algorithm: leaky-bucket}":             20,
		"off":                                   0,
	} {
		t.Run(limit, func(t *testing.T) {
			expect(t, run(t, acrossAnEdge, "rate_limit="+limit), want{"admitted_peak": peak})
		})
	}
	expect(t, run(t, acrossAnEdge, "rate_limit.algorithm=fixed-window"), want{"db_peak_qps": 20}) // aligned seconds hide it
	const steady = "{rate_limit: {algorithm: sliding-log, per_second: 2, window: 5s}, script: [{read: 1, rate: 3, for: 20s}]}"
	expect(t, run(t, steady), want{"admitted_peak": 10})
}

func TestALeakyBucketsReadsWaitInIt(t *testing.T) {
	const crowd = "{cache: {enabled: off}, rate_limit: {algorithm: leaky-bucket, per_second: 10, queue: 5}, script: [{read: 1..9}]}"
	queued := record(t, crowd)
	expect(t, queued.Results, want{"refused": 3, "db_queries": 6, "max_ms": 530, "db_peak_in_flight": 1})
	if got := queued.CensusAt(250*time.Millisecond, len(queued.Events)).In(trace.InLeakyBucket); got != 3 {
		t.Errorf("%d wait at 250 ms, want 3", got)
	}
	impatient := record(t, crowd, "clients.timeout=250ms")
	expect(t, impatient.Results, want{"refused": 3, "db_queries": 3, "errors": 6})
	if lookups, failed := impatient.Final().Lookups(), len(impatient.Door.Failed); lookups != 3 || failed != 3 {
		t.Errorf("%d got as far as the cache, and %d failed without being refused; want 3 of each", lookups, failed)
	}
}

func TestASharedLimit(t *testing.T) {
	const fleet = `{instances: 3, cache: {enabled: off}, redis: {latency: 5ms},
		rate_limit: {algorithm: fixed-window, per_second: 6, shared: on}, script: [{read: 1..30}, {redis: up}]}`
	for name, c := range map[string]struct {
		settings []string
		want     want
	}{
		"not shared":         {[]string{"rate_limit.shared=off"}, want{"admitted_peak": 18, "redis_calls": 0, "max_ms": 30}},
		"a trip for each":    {nil, want{"admitted_peak": 6, "redis_calls": 30, "max_ms": 35, "p50_ms": 5}},
		"open":               {[]string{"script.2={redis: down}"}, want{"admitted_peak": 30, "refused": 0}},
		"closed":             {[]string{"script.2={redis: down}", "rate_limit.without_redis=closed"}, want{"admitted_peak": 0, "refused": 30}},
		"local":              {[]string{"script.2={redis: down}", "rate_limit.without_redis=local"}, want{"admitted_peak": 6}},
		"a hang":             {[]string{"script.2={redis: hang}"}, want{"max_ms": 1030, "errors": 0}},
		"a caller leaves":    {[]string{"script.2={redis: hang}", "clients.timeout=100ms"}, want{"admitted_peak": 0, "errors": 30, "refused": 0}},
		"a restart":          {[]string{"script=[{read: 1..9}, {at: 0.1s, restart: 1}, {at: 0.2s, read: 1..9}]"}, want{"admitted_peak": 6}},
		"a flush":            {[]string{"script=[{read: 1..9}, {at: 0.1s, redis: flush}, {at: 0.2s, read: 1..9}]"}, want{"admitted_peak": 12}},
		"more servers later": {[]string{"rate_limit.without_redis=local", "script=[{redis: down}, {at: 1s, change: {instances: 6}}, {at: 2s, read: 1..30}]"}, want{"admitted_peak": 6}},
	} {
		t.Run(name, func(t *testing.T) { expect(t, run(t, fleet, c.settings...), c.want) })
	}
}

func TestAnExactSharedLimitHoldsBetweenMicroseconds(t *testing.T) {
	const uneven = "{cache: {enabled: off}, rate_limit: {per_second: 10, shared: on}, script: [{at: 900ns, read: 1, count: 12}, {at: 1000000100ns, read: 1, count: 3}]}"
	for _, algorithm := range []string{"sliding-log", "leaky-bucket"} {
		expect(t, run(t, uneven, "rate_limit.algorithm="+algorithm), want{"admitted_peak": 10})
	}
	const thirds = "{cache: {enabled: off}, rate_limit: {algorithm: leaky-bucket, per_second: 10, shared: on}, script: [{read: 1, rate: 30, for: 2s}]}"
	expect(t, run(t, thirds), want{"admitted_peak": 10})
}

func TestASharedCountIsOnOneSlotAndSurvivesAFailover(t *testing.T) {
	const failover = `{instances: 2, cache: {enabled: off}, rate_limit: {per_second: 6, shared: on, without_redis: closed},
		redis: {shards: 2, replicas: 1, failover_after: 10ms},
		script: [{read: 1..9}, {at: 10ms, redis: crash, shard: 1}, {at: 10ms, redis: crash, shard: 2}, {at: 50ms, read: 1..9}]}`
	for _, limit := range []string{"{burst: 6}", "{algorithm: fixed-window}", "{algorithm: sliding-log}", "{algorithm: sliding-counter}", "{algorithm: leaky-bucket, queue: 5}"} {
		t.Run(limit, func(t *testing.T) {
			expect(t, run(t, failover, "rate_limit="+limit), want{"db_queries": 6})
			expect(t, run(t, failover, "rate_limit="+limit, "redis.replica_lag=1s"), want{"db_queries": 12}) // unless the replica is behind
		})
	}
}

func TestTheDoorCountsEveryAttempt(t *testing.T) {
	retried := record(t, acrossAnEdge, "clients={retries: 1, backoff: 300ms}", "script.1.count=2000")
	counts, door := retried.Final(), retried.Door
	if len(door.Arrived) != counts.Of(trace.ReadStart, overload.Retry) || len(door.Admitted) != retried.Results.DBQueries || len(door.Failed) != 0 {
		t.Errorf("%d came, %d were let in and %d failed, in a run with %+v", len(door.Arrived), len(door.Admitted), len(door.Failed), retried.Results)
	}
}
