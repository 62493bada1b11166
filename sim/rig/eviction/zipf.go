package eviction

import (
	"context"
	"slices"

	"cachelab/sim/evict"
	"cachelab/sim/rig"
	"cachelab/sim/setting"
)

// Sizing is an LRU cache on Zipf traffic. As many requests as are counted warm it up first.
type Sizing struct {
	Traffic
	Capacity, requests int
}

func readSizing(o *setting.Options, capacity int) Sizing {
	var s Sizing
	s.Capacity = readCapacity(o, capacity, 1, 100_000, "20", "50", "100", "200", "300", "400", "500", "600", "700", "800", "1000")
	s.Traffic = readTraffic(o, 1000, 1, Steady)
	s.Repeat = o.Int("repeat", 0, 0, 90, "0", "25", "50", "75").
		Label("Repeated requests, %", "重复请求占比").Help("The percentage of requests that repeat one of the last 20", "有百分之几的请求是在重复最近 20 次中的某一次")
	s.requests = readRequests(o, 40_000, longRun, 500_000, "10000", "40000", "200000")
	return s
}

func (s Sizing) drawBoth() (warm, counted []evict.Key) {
	keys := s.draw(2 * s.requests)
	return keys[:s.requests], keys[s.requests:]
}

// Popularity is where the requests have gone, and what LRU holds.
type Popularity struct {
	Sizing
	Busiest []int   // requests for each of the first ranks
	Tenths  [10]int // requests for each tenth of the keys
	Cached  []evict.Key
}

func (Popularity) Snapshot() {}

var ZipfKind = rig.Register(rig.Kind[Popularity]{
	Name:     "zipf",
	Events:   []string{"start", "batch"},
	Measures: []string{"counted", "first", "second", "tenth", "top_pct", "bound_pct", "lru_pct", "misses", "cold_slots"},
	Pictures: []string{"ranks", "tenths", "cached"},
	Read:     func(o *setting.Options) rig.Play[Popularity] { return Popularity{Sizing: readSizing(o, 100)}.play },
})

func (s Popularity) play(ctx context.Context, tape *rig.Tape[Popularity]) error {
	const mostRanks = 50
	warm, keys := s.drawBoth()
	lru := evict.NewLRU(s.Capacity)
	evict.Misses(lru, warm)
	s.Busiest, s.Cached = make([]int, min(mostRanks, s.KeyCount)), held(lru)
	tape.Set("bound_pct", s.bound(s.Capacity))
	tape.Show(0, "start", s)

	var counted, top, misses int
	for i := range longRun {
		s.Busiest = slices.Clone(s.Busiest)
		for _, k := range part(keys, i) {
			counted++
			s.Tenths[int(k)*len(s.Tenths)/s.KeyCount]++
			if int(k) < len(s.Busiest) {
				s.Busiest[k]++
			}
			if int(k) < s.Capacity {
				top++
			}
		}
		misses += evict.Misses(lru, part(keys, i))
		s.Cached = held(lru)
		cold := slices.DeleteFunc(slices.Clone(s.Cached), func(k evict.Key) bool { return int(k) < s.Capacity })
		tape.Set("counted", float64(counted))
		tape.Set("first", float64(s.Busiest[0]))
		tape.Set("second", float64(s.Busiest[1]))
		tape.Set("tenth", float64(s.Busiest[9]))
		tape.Set("top_pct", rig.Percent(top, counted))
		tape.Set("lru_pct", rig.Percent(counted-misses, counted))
		tape.Set("misses", float64(misses))
		tape.Set("cold_slots", float64(len(cold)))
		tape.Show(0, "batch", s)
	}
	return ctx.Err()
}
