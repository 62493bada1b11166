package replay

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"math/bits"
	"slices"
	"strings"
	"testing"
	"time"

	"cachelab/sim/evict"
	"cachelab/sim/replay/accesslog"
	"cachelab/sim/sched"
)

// row is a line of a log with every column.
type row struct {
	second, key, size, count int
	op                       string
}

var allColumns = accesslog.Columns{Key: "key", Size: "size", Time: "time", Op: "op", Count: "count"}

func tableOf(rows []row) string {
	text := []byte("time,key,size,count,op\n")
	for _, r := range rows {
		text = fmt.Appendf(text, "%d,k%d,%d,%d,%s\n", r.second, r.key, r.size, r.count, r.op)
	}
	return string(text)
}

// randomRows numbers keys in the order that they are first read, as a replay does.
func randomRows(seed uint64, length, keys int) []row {
	random := sched.Stream(seed, sched.Arrivals, 0)
	next, numbers := sched.Zipf(random, int64(keys), 0.3+random.Float64()), map[int64]int{}
	rows, second := make([]row, length), 0
	for i := range rows {
		second += random.IntN(3) / 2
		rank := next()
		r := row{second: second, size: 1 + int(rank*37%50) + random.IntN(3), count: 1, op: "get"}
		if i > 0 && random.IntN(20) < int(seed%4) {
			r.op = []string{"set", "delete"}[random.IntN(2)]
		}
		if i > 0 && random.IntN(15) == 0 {
			r.size = []int{0, 400}[random.IntN(2)]
			r.count = 1 + random.IntN(1+random.IntN(400))
		}
		if _, seen := numbers[rank]; !seen && r.op == "get" {
			numbers[rank] = len(numbers)
		}
		r.key = keys + int(rank)
		if number, seen := numbers[rank]; seen {
			r.key = number
		}
		rows[i] = r
	}
	return rows
}

type plainEntry struct {
	key, size, filled, lastUse, uses int
	inMain                           bool
}

// plainCache is five policies as their papers give them, on a slice with the oldest first.
type plainCache struct {
	policy          string
	capacity, hand  int
	entries, ghosts []*plainEntry
}

func sizeOfAll(entries []*plainEntry, counts func(*plainEntry) bool) (sum int) {
	for _, e := range entries {
		if counts == nil || counts(e) {
			sum += e.size
		}
	}
	return sum
}

func indexOfKey(entries []*plainEntry, key int) int {
	return slices.IndexFunc(entries, func(e *plainEntry) bool { return e.key == key })
}

func (c *plainCache) remove(key int) {
	c.ghosts = slices.DeleteFunc(c.ghosts, func(e *plainEntry) bool { return e.key == key })
	if i := indexOfKey(c.entries, key); i >= 0 {
		c.entries = slices.Delete(c.entries, i, i+1)
		if i < c.hand {
			c.hand--
		}
		if c.hand == len(c.entries) {
			c.hand = 0
		}
	}
}

func (c *plainCache) read(e plainEntry) (hit bool) {
	if i := indexOfKey(c.entries, e.key); i >= 0 {
		c.entries[i].lastUse = e.lastUse
		c.entries[i].uses++
		return true
	}
	if e.size > c.capacity {
		return false
	}
	e.inMain = indexOfKey(c.ghosts, e.key) >= 0
	c.remove(e.key)
	for sizeOfAll(c.entries, nil)+e.size > c.capacity {
		c.evict()
	}
	c.entries = append(c.entries, &e)
	return false
}

func (c *plainCache) evict() {
	switch c.policy {
	case "fifo":
		c.remove(c.entries[0].key)
	case "lru":
		c.remove(slices.MinFunc(c.entries, func(a, b *plainEntry) int { return a.lastUse - b.lastUse }).key)
	case "lfu":
		c.remove(slices.MinFunc(c.entries, func(a, b *plainEntry) int { return (a.uses-b.uses)<<32 + a.lastUse - b.lastUse }).key)
	case "sieve":
		for ; c.entries[c.hand].uses > 0; c.hand = (c.hand + 1) % len(c.entries) {
			c.entries[c.hand].uses = 0
		}
		c.remove(c.entries[c.hand].key)
	case "s3fifo":
		c.evictS3FIFO()
	}
}

func (c *plainCache) evictS3FIFO() {
	mainSize := c.capacity - max(1, c.capacity/10)
	oldest := func(inMain bool) int {
		return slices.IndexFunc(c.entries, func(e *plainEntry) bool { return e.inMain == inMain })
	}
	fromMain := sizeOfAll(c.entries, func(e *plainEntry) bool { return e.inMain }) > mainSize || oldest(false) < 0
	for oldest(fromMain) >= 0 {
		e := c.entries[oldest(fromMain)]
		c.remove(e.key)
		switch {
		case fromMain && e.uses == 0:
			return
		case fromMain:
			e.uses = min(e.uses, 3) - 1
		case e.uses >= 2:
			e.inMain, e.uses = true, 0
		default:
			for c.ghosts = append(c.ghosts, e); sizeOfAll(c.ghosts, nil) > mainSize; {
				c.ghosts = c.ghosts[1:]
			}
			return
		}
		c.entries = append(c.entries, e)
	}
}

// plainRun replays rows one request at a time. For ARC and W-TinyLFU, an endless plainCache follows the policy itself.
func plainRun(rows []row, one run) (misses int, byteHitRatio float64) {
	c := &plainCache{policy: one.policy, capacity: one.capacity}
	var policy evict.Policy
	if !slices.Contains(evict.SizeAware, one.policy) {
		c.capacity = math.MaxInt
		policy, _ = evict.New(one.policy, one.capacity, nil) // or none, for the ceiling
	}
	remove := func(key int) {
		if c.remove(key); policy != nil {
			policy.Remove(evict.Key(key))
		}
	}
	largest := map[int]int{}
	for _, r := range rows {
		if r.op == "get" {
			largest[r.key] = max(largest[r.key], r.size)
		}
	}
	var bytes, hitBytes, requests int
	for _, r := range rows {
		for _, e := range slices.Clone(c.entries) {
			if one.ttl > 0 && time.Duration(r.second-e.filled)*time.Second >= one.ttl {
				remove(e.key)
			}
		}
		if r.op != "get" {
			remove(r.key)
			continue
		}
		e := plainEntry{key: r.key, size: 1, filled: r.second}
		if one.inBytes {
			e.size = cmp.Or(r.size, largest[r.key])
		}
		for range r.count {
			requests++
			e.lastUse = requests
			if policy != nil {
				_, victim := policy.Request(evict.Key(r.key))
				c.remove(int(victim))
			}
			if bytes += r.size; c.read(e) {
				hitBytes += r.size
			} else {
				misses++
			}
		}
	}
	return misses, float64(hitBytes) / float64(bytes)
}

func TestEveryRunAgreesWithAPlainCache(t *testing.T) {
	for seed := range uint64(24) {
		rows := randomRows(seed, 400, 5+int(seed)*2)
		o := Options{Format: accesslog.Format{Columns: allColumns}, Capacities: []int{1, 3, 12, 30}}
		if o.InBytes = seed%8 < 4; o.InBytes {
			o.Capacities = []int{30, 200, 450, 1000}
		}
		if seed%3 > 0 {
			o.TTLs = []time.Duration{time.Second, 25 * time.Second}
		}
		for _, sweep := range mustRun(t, tableOf(rows), o).Sweeps {
			for _, got := range append(sweep.Results, sweep.Ceiling) {
				if got.Policy == evict.Optimum {
					continue
				}
				misses, byteHitRatio := plainRun(rows, sweep.run(got.Policy, got.Capacity))
				if got.Misses != misses || *got.ByteHitRatio != byteHitRatio || got.Misses < sweep.Ceiling.Misses {
					t.Fatalf("seed %d: %+v, but the plain cache misses %d times, with %v of bytes hit", seed, got, misses, byteHitRatio)
				}
			}
		}
	}
}

var unsized = accesslog.Format{Columns: accesslog.Columns{Key: "key", Op: "op", Count: "count"}}

func TestOnePassGivesLRUAtEveryCapacity(t *testing.T) {
	o := Options{Format: unsized, Policies: []string{"lru"}}
	for capacity := range 40 {
		o.Capacities = append(o.Capacities, 1+2*capacity)
	}
	for seed := range uint64(12) {
		rows := randomRows(seed, 1000, 3+int(seed)*9) // long enough to compact several times
		for _, got := range mustRun(t, tableOf(rows), o).Results() {
			if want, _ := plainRun(rows, run{policy: "lru", capacity: got.Capacity}); got.Misses != want {
				t.Fatalf("seed %d: %+v, not %d misses", seed, got, want)
			}
		}
	}
}

// fewestMisses tries every choice of victim.
func fewestMisses(rows []row, capacity int) int {
	costs := map[uint]int{0: 0} // by the set of cached keys
	for _, r := range rows {
		next, key := map[uint]int{}, uint(1)<<r.key
		offer := func(cached uint, cost int) {
			if old, seen := next[cached]; !seen || cost < old {
				next[cached] = cost
			}
		}
		for cached, cost := range costs {
			switch {
			case r.op != "get":
				offer(cached&^key, cost)
			case cached&key != 0:
				offer(cached, cost)
			case bits.OnesCount(cached) < capacity:
				offer(cached|key, cost+1)
			default:
				for left := cached; left != 0; left &= left - 1 {
					offer(cached&^(left&-left)|key, cost+1)
				}
			}
		}
		costs = next
	}
	return slices.Min(slices.Collect(maps.Values(costs)))
}

func TestBeladyIsTheBestEvenWithRemovals(t *testing.T) {
	for seed := range uint64(20) {
		rows := randomRows(seed, 150, 8)
		for _, got := range mustRun(t, tableOf(rows), Options{Format: unsized, Policies: []string{evict.Optimum}, Capacities: []int{1, 2, 3, 5}}).Results() {
			if want := fewestMisses(rows, got.Capacity); got.Misses != want {
				t.Fatalf("seed %d: %+v, not %d misses", seed, got, want)
			}
		}
	}
}

func TestTheSmallestCapacityReachesAndTheOneBelowDoesNot(t *testing.T) {
	for seed := range uint64(8) {
		rows := randomRows(seed, 400, 120)
		o := Options{Format: unsized, Policies: evict.SizeAware, InBytes: seed%2 == 0}
		if o.InBytes {
			o.Columns = allColumns
			o.TTLs = []time.Duration{time.Minute}
		}
		ceiling := mustRun(t, tableOf(rows), o).Sweeps[0].Ceiling.HitRatio
		for _, o.Target = range []float64{ceiling - 0.03, ceiling} {
			sweep := mustRun(t, tableOf(rows), o).Sweeps[0]
			if len(sweep.Smallest) != len(o.Policies) || len(sweep.Results) > 0 {
				t.Fatalf("seed %d: %+v", seed, sweep)
			}
			for _, got := range sweep.Smallest {
				below := got.Capacity - 1
				if figures := len(fmt.Sprint(below)); figures > 3 {
					below -= below % int(math.Pow10(figures-3))
				}
				misses, _ := plainRun(rows, sweep.run(got.Policy, got.Capacity))
				more, _ := plainRun(rows, sweep.run(got.Policy, below))
				if got.Misses != misses || got.HitRatio < o.Target || float64(got.Requests-more)/float64(got.Requests) >= o.Target {
					t.Fatalf("seed %d: %+v; plainly %d misses, and %d at %d", seed, got, misses, more, below)
				}
			}
		}
		o.Target = ceiling + 0.001
		if report := mustRun(t, tableOf(rows), o); len(report.Results()) > 0 || !strings.HasPrefix(report.Notes[0].EN, "no capacity reaches") {
			t.Fatalf("seed %d: %+v", seed, report)
		}
	}
}
