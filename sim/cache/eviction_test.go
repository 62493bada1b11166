package cache

import (
	"strconv"
	"testing"
	"time"

	"github.com/cespare/xxhash/v2"

	"cachelab/sim/evict"
	"cachelab/sim/sched"
)

// The bare policy keeps a number for every key, while L1 reuses a few.
func TestL1FollowsItsPolicyInBoundedMemory(t *testing.T) {
	const capacity = 20
	for _, name := range evict.Online {
		l := newLocal(&L1Config{TTL: time.Hour, Capacity: capacity, Policy: name}, Runtime{}.withDefaults()).(*l1)
		bare, err := evict.New(name, capacity, func(k evict.Key) uint64 { return xxhash.Sum64String(strconv.Itoa(int(k))) })
		if err != nil {
			t.Fatal(err)
		}
		next := sched.Zipf(sched.Stream(1, sched.Arrivals, 0), 10_000, 1)
		for i := range 20_000 {
			k := evict.Key(next())
			key := strconv.Itoa(int(k))
			if i%10 == 0 {
				if l.entries[key] != nil {
					bare.Remove(k)
				}
				l.delete(t.Context(), key)
				continue
			}
			_, hit := l.get(t.Context(), key)
			if !hit {
				l.set(t.Context(), key, "row", forever, nil)
			}
			if want, _ := bare.Request(k); hit != want || len(l.entries) != bare.Len() {
				t.Fatalf("%s, request %d: hit %v with %d entries, not %v with %d", name, i, hit, len(l.entries), want, bare.Len())
			}
		}
		if kept := l.eviction.Numbers(); kept > 4*capacity {
			t.Errorf("%s keeps %d numbers for %d keys", name, kept, capacity)
		}
	}
}
