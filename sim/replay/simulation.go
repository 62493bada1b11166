package replay

import (
	"time"

	"cachelab/sim/evict"
)

// store is a policy with a capacity in entries or in bytes.
type store interface {
	Request(k evict.Key, size int) (hit, cached bool)
	Repeat(k evict.Key, times int)
	Remove(k evict.Key)
	Prefetch(keys []evict.Key)
}

// byEntries is a store in which every size counts as one.
type byEntries struct {
	evict.Policy
	evicted func(evict.Key)
}

func (s *byEntries) Request(k evict.Key, _ int) (hit, cached bool) {
	hit, victim := s.Policy.Request(k)
	if victim != evict.None {
		s.evicted(victim)
	}
	return hit, true
}

func (s *byEntries) Repeat(k evict.Key, times int) { evict.Repeat(s.Policy, k, times) }
func (s *byEntries) Prefetch(keys []evict.Key)     { evict.Prefetch(s.Policy, keys) }

// simulation is one run of an online policy.
type simulation struct {
	tally
	store   store
	expiry  *expiry // nil with no TTL
	largest []int   // size by key, if the capacity is in bytes
}

// newOnline is the quickest way to make a run of an online policy.
func newOnline(one run, counts *census) (replayer, error) {
	switch {
	case one.policy != "lru" && one.policy != "fifo":
		return newSimulation(one, counts)
	case one.ttl > 0 || one.inBytes:
		return newLedger(one, counts), nil
	}
	return newStamps(one), nil
}

func newSimulation(one run, counts *census) (*simulation, error) {
	s := &simulation{}
	evicted := func(evict.Key) {}
	if one.ttl > 0 {
		s.expiry = newExpiry(one.ttl, counts.keys)
		evicted = s.expiry.forget
	}
	if one.inBytes {
		sized, err := evict.NewSized(one.policy, one.capacity, counts.keys, evicted)
		s.store, s.largest = sized, counts.largest
		return s, err
	}
	policy, err := evict.New(one.policy, one.capacity, nil)
	evict.Reserve(policy, counts.keys)
	s.store = &byEntries{policy, evicted}
	return s, err
}

func (s *simulation) replay(b *block) {
	if entries, ok := s.store.(*byEntries); ok && b.plain() {
		s.requests += evict.Misses(entries.Policy, b.keys)
		return
	}
	if s.expiry != nil {
		s.expiry.reserve(b.known)
	}
	for i, k := range b.keys {
		if i%evict.Lookahead == 0 {
			s.prefetch(b.keys[i:min(i+evict.Lookahead, len(b.keys))])
		}
		if s.expiry != nil {
			s.expire(b.times[i])
		}
		if !b.removes(i) {
			s.read(b, i)
		} else if k != evict.None {
			s.remove(k)
		}
	}
}

func (s *simulation) prefetch(keys []evict.Key) {
	s.store.Prefetch(keys)
	if s.expiry != nil {
		s.expiry.prefetch(keys)
	}
}

// expire frees an entry's room as soon as its time is up, whether or not it is read again.
func (s *simulation) expire(now time.Duration) {
	for s.expiry.due(now) {
		s.remove(s.expiry.oldest())
	}
}

func (s *simulation) remove(k evict.Key) {
	s.store.Remove(k)
	if s.expiry != nil {
		s.expiry.forget(k)
	}
}

func (s *simulation) read(b *block, i int) {
	k, count := b.keys[i], b.count(i)
	hit, cached := s.store.Request(k, b.entrySize(i, s.largest))
	if !cached {
		s.add(b, i, count)
		return
	}
	if !hit {
		s.add(b, i, 1)
	}
	if !hit && s.expiry != nil {
		s.expiry.fill(k, b.times[i])
	}
	if count > 1 {
		s.store.Repeat(k, count-1)
	}
}
