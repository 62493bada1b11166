//go:build unix

package sim_test

import (
	"context"
	"runtime"
	"syscall"
	"testing"
	"time"

	"cachelab/sim"
	"cachelab/sim/backend"
	"cachelab/sim/scenario"
)

// Each key is read three times: a miss and a fill, then two hits.
const (
	largeKeys = 100_000
	largeRun  = "{db: {rows: 100000}, cache: {ttl: 300s}, script: [{read: 1..100000, rate: 5000, for: 60s}]}"
)

func BenchmarkLargeRun(b *testing.B) { benchmarkRun(b, load(b, largeRun), 4*largeKeys) }

// BenchmarkTenTimesTheRequests is over the same keys.
func BenchmarkTenTimesTheRequests(b *testing.B) {
	benchmarkRun(b, load(b, largeRun, "script.1.for=600s"), 32*largeKeys)
}

// BenchmarkSixShardsWithReplicas is BenchmarkLargeRun on twelve nodes.
func BenchmarkSixShardsWithReplicas(b *testing.B) {
	benchmarkRun(b, load(b, largeRun, "redis={shards: 6, replicas: 1}"), 4*largeKeys)
}

func benchmarkRun(b *testing.B, s *scenario.Scenario, commands int) {
	defer reportCost(b)()
	for b.Loop() {
		if calls := runWith(b, sim.Options{}, s).Results.RedisCalls; calls != commands {
			b.Fatalf("%d commands, so the baseline is not the same work", calls)
		}
	}
}

// BenchmarkLargeRunsCommandsAlone is the baseline: the same commands through
// the same client and server, with no cache, clock or trace.
func BenchmarkLargeRunsCommandsAlone(b *testing.B) {
	ctx := context.Background()
	defer reportCost(b)()
	for b.Loop() {
		redis, err := backend.NewEmbedded()
		if err != nil {
			b.Fatal(err)
		}
		for i := range int64(3 * largeKeys) {
			key := "cachelab:" + backend.Key(i%largeKeys+1)
			if redis.Client.Get(ctx, key).Val() == "" {
				redis.Client.Set(ctx, key, "v1", 300*time.Second)
			}
		}
		redis.Close()
	}
}

// reportCost adds CPU time on all cores, and the memory taken from the system.
func reportCost(b *testing.B) (done func()) {
	cpu := func() time.Duration {
		var usage syscall.Rusage
		if err := syscall.Getrusage(syscall.RUSAGE_SELF, &usage); err != nil {
			b.Fatal(err)
		}
		return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
	}
	before := cpu()
	return func() {
		b.ReportMetric(float64((cpu()-before).Milliseconds())/float64(b.N), "cpu-ms/op")
		var memory runtime.MemStats
		runtime.ReadMemStats(&memory)
		b.ReportMetric(float64(memory.Sys)/1e6, "peak-MB")
	}
}
