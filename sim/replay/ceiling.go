package replay

import (
	"math"
	"slices"
	"time"

	"cachelab/sim/evict"
)

// ceiling is a cache with room for every key. A smaller one only misses more, even with a TTL,
// since no other times of filling cover a key's reads with fewer lifetimes.
type ceiling struct {
	tally
	ttl   time.Duration
	seen  int
	until []time.Duration // by key; 0 if it is not cached. Nil while no key has left.
}

const forever = time.Duration(math.MaxInt64)

func (c *ceiling) replay(b *block) {
	if b.plain() && c.until == nil {
		c.requests += b.known - c.seen
		c.seen = b.known
		return
	}
	if c.until == nil {
		c.until = slices.Repeat([]time.Duration{forever}, c.seen)
	}
	c.until = lengthened(c.until, b.known)
	for i, k := range b.keys {
		now, end := time.Duration(0), forever
		if c.ttl > 0 {
			now, end = b.times[i], b.times[i]+c.ttl
		}
		switch {
		case k == evict.None:
		case b.removes(i):
			c.until[k] = 0
		case c.until[k] <= now:
			c.until[k] = end
			c.add(b, i, 1)
		}
	}
}
