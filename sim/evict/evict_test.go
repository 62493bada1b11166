package evict_test

import (
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"cachelab/sim/evict"
	"cachelab/sim/sched"
)

var all = append(slices.Clone(evict.Online), evict.Optimum)

func policy(t *testing.T, name string, capacity int, keys []evict.Key) evict.Policy {
	t.Helper()
	if name == evict.Optimum {
		return evict.NewBelady(capacity, evict.NewFuture(len(keys)).Add(keys))
	}
	p, err := evict.New(name, capacity, nil)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func letters(text string) []evict.Key {
	var keys []evict.Key
	for _, r := range text {
		keys = append(keys, evict.Key(r))
	}
	return keys
}

func zipf(random *rand.Rand, requests, distinct int, skew float64) []evict.Key {
	next, keys := sched.Zipf(random, int64(distinct), skew), make([]evict.Key, requests)
	for i := range keys {
		keys[i] = evict.Key(next() - 1)
	}
	return keys
}

// spell writes a view as "queue:A1B0".
func spell(v evict.View) string {
	var queues []string
	for _, q := range v.Queues {
		text := q.Name + ":"
		for _, e := range q.Entries {
			text += string(rune(e.Key)) + string("0123456789+"[min(e.Count, 10)])
		}
		queues = append(queues, text)
	}
	return strings.Join(queues, " ")
}

func TestWorkedExamples(t *testing.T) {
	for _, c := range []struct {
		policy   string
		capacity int
		keys     string
		hits     int
		victims  string
		view     string
	}{
		{"fifo", 2, "ABCDAAAA", 3, "ABC", "queue:A0D0"},
		{"lru", 2, "ABCDAAAA", 3, "ABC", "list:A0D0"},
		{"belady", 2, "ABCDAAAA", 4, "BC", "by next use:A+D+"},
		{"fifo", 2, "ABACA", 1, "AB", "queue:A0C0"},
		{"lru", 2, "ABACA", 2, "B", "list:A0C0"},
		{"lfu", 3, "AAABCBCD", 4, "B", "by uses:A3C2D1"},
		{"sieve", 3, "ABCACDE", 2, "BD", "queue:E0C0A0"},
		{"s3fifo", 3, "ABCAADB", 2, "BC", "small:D0 main:B0A0 ghost:C0"},
		{"arc", 2, "AABCB", 1, "BA", "recent:C0 frequent:B0 recent ghost: frequent ghost:A0"},
		{"wtinylfu", 3, "ABCBDDDE", 3, "CA", "window:E1 probation:D3 protected:B2"},
	} {
		p, hits, victims := policy(t, c.policy, c.capacity, letters(c.keys)), 0, ""
		for _, k := range letters(c.keys) {
			if hit, victim := p.Request(k); hit {
				hits++
			} else if victim != evict.None {
				victims += string(rune(victim))
			}
		}
		if view := spell(p.View()); hits != c.hits || victims != c.victims || view != c.view {
			t.Errorf("%+v: got %d hits, victims %s, %s", c, hits, victims, view)
		}
	}
}

func TestLFUClingsToAnOldFavourite(t *testing.T) {
	// At 800 more the counts tie, and A is the less recently used.
	for more, want := range map[int]evict.Key{0: 'B', 799: 'B', 800: 'A', 801: 'A'} {
		p := evict.NewLFU(2)
		evict.Misses(p, letters(strings.Repeat("A", 1000)+strings.Repeat("B", 200+more)))
		if _, victim := p.Request('C'); victim != want {
			t.Errorf("after %d more uses of B, %c is evicted", more, victim)
		}
	}
}

func TestLRUUnderZipf(t *testing.T) {
	capacities := []int{50, 100, 200, 500}
	for _, c := range []struct {
		skew        float64
		pinned, lru []float64 // percent
	}{
		{0.8, []float64{42.13, 52.58, 64.62, 83.35}, []float64{26.2, 37.7, 52.2, 76.9}},
		{1, []float64{60.11, 69.30, 78.53, 90.75}, []float64{46.0, 57.6, 69.6, 86.6}},
		{1.2, []float64{76.33, 83.10, 89.02, 95.70}, []float64{66.6, 75.9, 84.0, 93.6}},
	} {
		keys := zipf(sched.Stream(1, sched.Arrivals, 0), 500_000, 1000, c.skew)
		for i, capacity := range capacities {
			pinned := 100 * evict.TopShare(capacity, 1000, c.skew)
			lru := 100 - 100*float64(evict.Misses(evict.NewLRU(capacity), keys))/float64(len(keys))
			if math.Abs(pinned-c.pinned[i]) > 0.005 || math.Abs(lru-c.lru[i]) > 0.3 {
				t.Errorf("skew %v, capacity %d: the top keys get %.2f%%, LRU %.2f%%", c.skew, capacity, pinned, lru)
			}
		}
	}
}

func TestZipfIsNotEightyTwenty(t *testing.T) {
	for keys, want := range map[int]float64{100: 0.6936, 1000: 0.7853, 1e6: 0.8882} {
		if got := evict.TopShare(keys/5, keys, 1); math.Abs(got-want) > 0.00005 {
			t.Errorf("the top fifth of %d keys gets %v", keys, got)
		}
	}
	for top, share := range map[int]float64{2: 0.2, 224: 0.8, 688: 0.95, 928: 0.99} {
		if evict.TopShare(top, 1000, 1) < share || evict.TopShare(top-1, 1000, 1) >= share {
			t.Errorf("%d is not the fewest keys that get %v", top, share)
		}
	}
}

// workload is skewed traffic with a loop in the middle.
func workload(seed uint64) (random *rand.Rand, keys []evict.Key, capacity int) {
	random = sched.Stream(seed, sched.Arrivals, 0)
	distinct := 2 + random.IntN(80)
	keys = zipf(random, 600, distinct, 0.1+1.4*random.Float64())
	for i := range random.IntN(200) {
		keys[200+i] = evict.Key(i % distinct)
	}
	return random, keys, 1 + random.IntN(1+random.IntN(40))
}

func TestNoPolicyBeatsBelady(t *testing.T) {
	for seed := range uint64(300) {
		_, keys, capacity := workload(seed)
		least := evict.Misses(policy(t, evict.Optimum, capacity, keys), keys)
		for _, name := range evict.Online {
			if misses := evict.Misses(policy(t, name, capacity, keys), keys); misses < least {
				t.Fatalf("seed %d: %s misses %d times, Belady %d", seed, name, misses, least)
			}
		}
	}
}

// A set follows each policy's answers. The policy must agree with it, stay
// within its capacity, and evict only when full, whatever is removed meanwhile.
func TestPoliciesKeepTheirWord(t *testing.T) {
	for _, name := range all {
		for seed := range uint64(60) {
			random, keys, capacity := workload(seed)
			p, held := policy(t, name, capacity, keys), map[evict.Key]bool{}
			for i, k := range keys {
				if gone := keys[random.IntN(len(keys))]; random.IntN(10) < int(seed%4) {
					p.Remove(gone)
					delete(held, gone)
				}
				hit, victim := p.Request(k)
				mustEvict := !held[k] && len(held) == capacity
				if hit != held[k] || mustEvict != (victim != evict.None) || mustEvict && !held[victim] {
					t.Fatalf("%s, seed %d, request %d: hit %v, victim %d, with %v", name, seed, i, hit, victim, held)
				}
				delete(held, victim)
				held[k] = true
				shown, ghosts := cachedIn(p.View())
				if p.Len() != len(held) || !reflect.DeepEqual(shown, held) || ghosts > 2*capacity-len(held) {
					t.Fatalf("%s, seed %d, request %d: holds %v, shows %+v", name, seed, i, held, p.View())
				}
			}
		}
	}
}

func cachedIn(v evict.View) (cached map[evict.Key]bool, ghosts int) {
	cached = map[evict.Key]bool{}
	for _, q := range v.Queues {
		for _, e := range q.Entries {
			if q.Ghost {
				ghosts++
			} else {
				cached[e.Key] = true
			}
		}
	}
	return cached, ghosts
}

func TestLFUAndBeladyEvictTheLastKeyShown(t *testing.T) {
	for _, name := range []string{"lfu", evict.Optimum} {
		for seed := range uint64(30) {
			random, keys, capacity := workload(seed)
			p := policy(t, name, capacity, keys)
			for _, k := range keys {
				p.Remove(evict.Key(random.IntN(200)))
				shown := p.View().Queues[0].Entries
				if _, victim := p.Request(k); victim != evict.None && victim != shown[len(shown)-1].Key {
					t.Fatalf("%s, seed %d: evicted %d from %v", name, seed, victim, shown)
				}
			}
		}
	}
}

func TestNewRefusesWhatItCannotMake(t *testing.T) {
	for name, capacity := range map[string]int{"lru": 0, "mru": 1, evict.Optimum: 1} {
		if _, err := evict.New(name, capacity, nil); err == nil {
			t.Errorf("made %s of %d", name, capacity)
		}
	}
}

func TestRepeatIsThatManyRequests(t *testing.T) {
	for _, name := range evict.Online {
		for seed := range uint64(10) {
			random, keys, capacity := workload(seed)
			quick, slow := policy(t, name, capacity, nil), policy(t, name, capacity, nil)
			for _, k := range keys[:100] {
				times := random.IntN(1 + random.IntN(1+random.IntN(200*capacity)))
				quick.Request(k)
				evict.Repeat(quick, k, times)
				evict.Misses(slow, slices.Repeat([]evict.Key{k}, 1+times))
				if !reflect.DeepEqual(quick.View(), slow.View()) {
					t.Fatalf("%s, seed %d, %d more times: %+v, not %+v", name, seed, times, quick.View(), slow.View())
				}
			}
		}
	}
}
