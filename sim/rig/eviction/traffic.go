package eviction

import (
	"cachelab/sim/evict"
	"cachelab/sim/sched"
	"cachelab/sim/setting"
)

// Traffic is requests whose popularity follows Zipf's law. Key 0 is the most popular.
type Traffic struct {
	KeyCount int
	Skew     float64
	Repeat   int // the percentage of requests that are for one of the last few keys
	seed     uint64
}

// lastFew is how far back a repeat reaches.
const lastFew = 20

// readTraffic is told how the traffic begins, since a loop and a feed do not follow Zipf's law.
func readTraffic(o *setting.Options, keyCount int, skew float64, first Phase) Traffic {
	zipf := []string{"workload: steady", "scan", "shift", "mixed"}
	return Traffic{
		KeyCount: o.Int("key_count", keyCount, 10, 100_000, "100", "200", "1000", "10000").
			Needs(first != Feed, append(zipf, "loop")...).
			Label("Different keys", "key 的总数").Help("How many different keys there are", "一共有多少个不同的 key"),
		Skew: o.Float("skew", skew, 0, 3, "0", "0.5", "0.8", "1", "1.2").
			Needs(first == Steady, zipf...).
			Label("Skew to hot keys", "热点倾斜度").Help("Zipf's exponent. At 0 all keys are equally popular", "Zipf 分布的指数。为 0 时所有 key 一样热"),
		seed: uint64(o.OwnSeed().Needs(first != Loop, append(zipf, "feed")...).
			Help("Decides which keys are read", "决定读哪些 key")),
	}
}

func (t Traffic) draw(n int) []evict.Key {
	rank := sched.Zipf(sched.Stream(t.seed, sched.Arrivals, 0), int64(t.KeyCount), t.Skew)
	repeats := sched.Stream(t.seed, sched.Arrivals, 1)
	keys := make([]evict.Key, n)
	for i := range keys {
		if t.Repeat > 0 && i >= lastFew && repeats.IntN(100) < t.Repeat {
			keys[i] = keys[i-1-repeats.IntN(lastFew)]
		} else {
			keys[i] = evict.Key(rank() - 1)
		}
	}
	return keys
}

// bound is the percentage of requests that the formula gives to the most popular keys.
func (t Traffic) bound(top int) float64 { return 100 * evict.TopShare(top, t.KeyCount, t.Skew) }
