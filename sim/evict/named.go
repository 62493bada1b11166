package evict

import "github.com/cespare/xxhash/v2"

// Named gives a Policy, which knows keys as small numbers, keys that are text.
// It reuses the numbers, so its memory follows the capacity and not the keys seen.
// A nil one never evicts.
type Named struct {
	policy  Policy
	numbers map[string]Key
	keys    []string // by number
	free    []Key
	sweepAt int
}

// NewNamed takes what New does.
func NewNamed(policy string, capacity int) (e *Named, err error) {
	e = &Named{numbers: map[string]Key{}}
	e.policy, err = New(policy, capacity, func(n Key) uint64 { return xxhash.Sum64String(e.keys[n]) })
	return e, err
}

// Use tells the policy of a hit or a store.
func (e *Named) Use(key string) (victim string, evicted bool) {
	if e == nil {
		return "", false
	}
	_, loser := e.policy.Request(e.number(key))
	if loser == None {
		return "", false
	}
	return e.keys[loser], true
}

func (e *Named) Remove(key string) {
	if e != nil {
		e.policy.Remove(e.number(key))
	}
}

// Has says whether a key is cached or is a ghost.
func (e *Named) Has(key string) bool {
	if e == nil {
		return false
	}
	n, numbered := e.numbers[key]
	return numbered && e.policy.Knows(n)
}

// Order is the keys, queue by queue. That is all of LRU's state, but not of every policy's.
func (e *Named) Order() (keys []string) {
	if e == nil {
		return nil
	}
	for _, queue := range e.policy.View().Queues {
		for _, entry := range queue.Entries {
			keys = append(keys, e.keys[entry.Key])
		}
	}
	return keys
}

// Numbers is how many it has made, which is what its memory follows.
func (e *Named) Numbers() int { return max(len(e.keys), len(e.numbers)) }

func (e *Named) number(key string) Key {
	if n, ok := e.numbers[key]; ok {
		return n
	}
	if len(e.free) == 0 && len(e.keys) >= e.sweepAt {
		e.sweep()
	}
	n := Key(len(e.keys))
	if last := len(e.free) - 1; last >= 0 {
		n = e.free[last]
		e.free = e.free[:last]
	} else {
		e.keys = append(e.keys, "")
	}
	e.keys[n] = key
	e.numbers[key] = n
	return n
}

// sweep frees the numbers that the policy has forgotten. Eviction alone cannot
// free one, since some policies remember an evicted key as a ghost.
func (e *Named) sweep() {
	for i, key := range e.keys {
		if n := Key(i); !e.policy.Knows(n) {
			delete(e.numbers, key)
			e.keys[n] = ""
			e.free = append(e.free, n)
		}
	}
	e.sweepAt = 2 * len(e.numbers) // so that sweeps cost a constant for each new key
}
