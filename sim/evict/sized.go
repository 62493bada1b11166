package evict

import (
	"fmt"
	"math"
	"strings"
)

// SizeAware names the policies that have a form for entries of different sizes.
// ARC's and W-TinyLFU's rules count entries, and Belady's is no longer the best.
var SizeAware = []string{"fifo", "lru", "lfu", "sieve", "s3fifo"}

// Sized is a policy with a capacity in bytes. A miss evicts in the policy's
// own order until the entry fits, and an entry keeps the size that it came with.
type Sized struct {
	policy         Policy // is never full by its own count
	table          *table
	sizes          []int      // by key
	evictOne       func() Key // None if it only moved keys
	evicted        func(Key)
	used, capacity int
}

// NewSized makes one of the SizeAware policies, for the keys below some number.
// It tells evicted of each victim.
func NewSized(name string, capacity, keys int, evicted func(Key)) (*Sized, error) {
	const unlimited = math.MaxInt
	s := &Sized{sizes: make([]int, keys), capacity: capacity, evicted: evicted}
	switch name {
	case "fifo":
		p := NewFIFO(unlimited)
		s.policy, s.table, s.evictOne = p, &p.table, p.queue.pop
	case "lru":
		p := NewLRU(unlimited)
		s.policy, s.table, s.evictOne = p, &p.table, p.list.pop
	case "lfu":
		p := NewLFU(unlimited)
		s.policy, s.table, s.evictOne = p, &p.table, removing(p, p.leastUsed)
	case "sieve":
		p := NewSieve(unlimited)
		s.policy, s.table, s.evictOne = p, &p.table, removing(p, p.sweep)
	case "s3fifo":
		p := NewS3FIFO(capacity) // which divides the bytes between its queues
		p.size = unlimited
		p.sizes = s.sizes
		s.policy, s.table, s.evictOne = p, &p.table, p.evict
	default:
		return nil, fmt.Errorf("%q has no form with sizes; choose from %s", name, strings.Join(SizeAware, ", "))
	}
	s.table.reserve(keys)
	return s, nil
}

func removing(p Policy, choose func() Key) func() Key {
	return func() Key {
		victim := choose()
		p.Remove(victim)
		return victim
	}
}

// Request is one use of k. A miss is admitted, unless it is larger than the whole cache.
func (s *Sized) Request(k Key, size int) (hit, cached bool) {
	if s.holds(k) {
		s.policy.Request(k)
		return true, true
	}
	if size > s.capacity {
		return false, false
	}
	ghost := s.table.Knows(k)
	s.table.Remove(k)
	s.makeRoom(size)
	s.sizes[k] = size
	s.used += size
	s.policy.Request(k)
	if ghost {
		s.policy.(*S3FIFO).main.toFront(k) // no other has ghosts
	}
	return false, true
}

func (s *Sized) makeRoom(size int) {
	for s.used+size > s.capacity {
		if victim := s.evictOne(); victim != None {
			s.used -= s.sizes[victim]
			s.evicted(victim)
		}
	}
}

func (s *Sized) holds(k Key) bool { return s.table.Knows(k) && !s.table.queueOf(k).ghost }

// Remove forgets k, as a delete or an expiry does.
func (s *Sized) Remove(k Key) {
	if s.holds(k) {
		s.used -= s.sizes[k]
	}
	s.policy.Remove(k)
}

// Repeat is [Repeat].
func (s *Sized) Repeat(k Key, times int) { Repeat(s.policy, k, times) }

// Prefetch is [Prefetch].
func (s *Sized) Prefetch(keys []Key) { Prefetch(s.policy, keys) }
