package replay

import (
	"time"

	"cachelab/sim/evict"
)

// expiry links the cached keys in the order that they were filled, which with one TTL is the order that they expire.
type expiry struct {
	ttl    time.Duration
	ring   []life // key k is at k+1; 0 joins the two ends, and never expires
	warmth time.Duration
}

type life struct {
	end            time.Duration // 0 if the key is not cached
	earlier, later uint32
}

func newExpiry(ttl time.Duration, keys int) *expiry {
	e := &expiry{ttl: ttl}
	e.reserve(keys)
	e.ring[0].end = forever
	return e
}

func (e *expiry) reserve(keys int) { e.ring = lengthened(e.ring, keys+1) }

func (e *expiry) due(now time.Duration) bool { return e.ring[e.ring[0].later].end <= now }

func (e *expiry) oldest() evict.Key { return evict.Key(e.ring[0].later - 1) }

func (e *expiry) fill(k evict.Key, now time.Duration) {
	at, newest := uint32(k+1), e.ring[0].earlier
	e.ring[at] = life{end: now + e.ttl, earlier: newest}
	e.ring[newest].later = at
	e.ring[0].earlier = at
}

func (e *expiry) forget(k evict.Key) {
	if l := &e.ring[k+1]; l.end != 0 {
		e.ring[l.earlier].later = l.later
		e.ring[l.later].earlier = l.earlier
		l.end = 0
	}
}

// prefetch is as evict.Prefetch. None wraps round to 0.
func (e *expiry) prefetch(keys []evict.Key) {
	sum := time.Duration(0)
	for _, k := range keys {
		sum += e.ring[k+1].end
	}
	e.warmth = sum
}
