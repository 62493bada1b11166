// Package evict is the eviction policies that the lessons, L1 and replay share.
//
// A policy decides which keys stay; it holds no values. It is deterministic,
// and not safe for concurrent use. A missed key is always admitted.
package evict

import (
	"fmt"
	"math"
	"slices"
	"strings"
)

// Key is a small number that stands for a key. It indexes an array where a
// textbook would use a map, so a policy's memory follows the largest Key.
type Key uint32

// None is no key.
const None Key = math.MaxUint32

// Policy is a cache of at least one entry.
type Policy interface {
	// Request is one use of k. On a miss k is admitted, and if the cache was
	// full, victim leaves it. Otherwise victim is None.
	Request(k Key) (hit bool, victim Key)
	// Remove forgets k, as a delete or an expiry does.
	Remove(k Key)
	// Knows says whether k is cached or is a ghost. If not, its number may be reused.
	Knows(k Key) bool
	// Len is the number of cached keys.
	Len() int
	// View copies the policy's insides, and changes nothing.
	View() View
}

// Online names the policies that need no knowledge of the future.
var Online = []string{"fifo", "lru", "lfu", "sieve", "s3fifo", "arc", "wtinylfu"}

// Optimum is the name of [Belady].
const Optimum = "belady"

// Hash identifies a key to a sketch, which remembers it after its number is reused.
// Where numbers are never reused it may be nil.
type Hash func(Key) uint64

// New makes one of the Online policies.
func New(name string, capacity int, hash Hash) (Policy, error) {
	if capacity < 1 {
		return nil, fmt.Errorf("a capacity is at least 1, not %d", capacity)
	}
	switch name {
	case "fifo":
		return NewFIFO(capacity), nil
	case "lru":
		return NewLRU(capacity), nil
	case "lfu":
		return NewLFU(capacity), nil
	case "sieve":
		return NewSieve(capacity), nil
	case "s3fifo":
		return NewS3FIFO(capacity), nil
	case "arc":
		return NewARC(capacity), nil
	case "wtinylfu":
		return NewTinyLFU(capacity, hash), nil
	}
	return nil, fmt.Errorf("unknown policy %q; choose from %s", name, strings.Join(Online, ", "))
}

// Misses requests each key in turn, and counts the misses.
func Misses(p Policy, keys []Key) int {
	misses := 0
	for some := range slices.Chunk(keys, Lookahead) {
		Prefetch(p, some)
		for _, k := range some {
			if hit, _ := p.Request(k); !hit {
				misses++
			}
		}
	}
	return misses
}
