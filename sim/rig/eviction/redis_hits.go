package eviction

import (
	"context"
	"time"

	"cachelab/sim/evict"
	"cachelab/sim/rig"
	"cachelab/sim/setting"
)

// Ratios has nothing but its measures to show.
type Ratios struct{}

func (Ratios) Snapshot() {}

var RedisHitsKind = rig.Register(rig.Kind[Ratios]{
	Name:     "redis-hits",
	Events:   []string{"start", "batch"},
	Measures: []string{"counted", "exact_pct", "lru_pct", "lfu_pct", "random_pct"},
	Pictures: []string{"hits"},
	Read: func(o *setting.Options) rig.Play[Ratios] {
		samples := readSamples(o, true)
		capacity := readCapacity(o, 1000, 1, 100_000, "100", "1000", "5000")
		rate := o.Int("rate", 100, 1, 1_000_000, "10", "100", "1000", "10000").
			Label("Requests a second", "每秒请求数").Help("Requests a second. Redis's LRU clock ticks once a second", "每秒请求数。Redis 的 LRU 时钟每秒走一格")
		requests := readRequests(o, 60_000, longRun, 200_000, "20000", "60000", "200000")
		traffic := readTraffic(o, 10_000, 1, Steady)
		return func(ctx context.Context, tape *rig.Tape[Ratios]) error {
			var spaces []*keyspace
			for _, rule := range []string{"lru", "lfu", "random"} {
				spaces = append(spaces, newKeyspace("allkeys-"+rule, traffic.KeyCount, capacity, samples, traffic.seed))
			}
			return playHits(ctx, tape, spaces, evict.NewLRU(capacity), traffic.draw(requests), time.Second/time.Duration(rate))
		}
	},
})

func playHits(ctx context.Context, tape *rig.Tape[Ratios], spaces []*keyspace, exact evict.Policy, keys []evict.Key, gap time.Duration) error {
	tape.Show(0, "start", Ratios{})
	hits, counted, misses := make([]int, len(spaces)), 0, 0
	for i := 0; i < longRun && ctx.Err() == nil; i++ {
		some := part(keys, i)
		counted, misses = counted+len(some), misses+evict.Misses(exact, some)
		for n, space := range spaces {
			for _, k := range some {
				if space.now += gap; space.get(k) {
					hits[n]++
				} else {
					space.set(k, 0)
				}
			}
			tape.Set(space.rule+"_pct", rig.Percent(hits[n], counted))
		}
		tape.Set("counted", float64(counted))
		tape.Set("exact_pct", rig.Percent(counted-misses, counted))
		tape.Show(spaces[0].now, "batch", Ratios{})
	}
	return ctx.Err()
}
