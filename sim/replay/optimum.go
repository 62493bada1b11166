package replay

import (
	"context"

	"cachelab/sim/evict"
)

// optimum counts the misses of evict.Belady, and is several times as fast because it needs no keys: a cache is the set of
// requests that its entries wait for. An entry that waits for none is the first to go, and so is the same as free room.
type optimum struct {
	tally
	future        *evict.Future
	awaited       *bitset
	now           int
	len, capacity int
}

func futureOf(ctx context.Context, parsed *spool, reads int) (*evict.Future, error) {
	future := evict.NewFuture(reads)
	return future, parsed.each(ctx, func(b *block) {
		start := 0
		for i, k := range b.keys {
			if b.removes(i) {
				future.Add(b.keys[start:i]).Remove(k)
				start = i + 1
			}
		}
		future.Add(b.keys[start:])
	})
}

func newOptimum(capacity int, future *evict.Future) *optimum {
	return &optimum{future: future, awaited: newBitset(future.Len()), capacity: capacity}
}

func (o *optimum) replay(b *block) {
	for i := range b.keys {
		if !b.removes(i) && !o.request() {
			o.add(b, i, 1)
		}
	}
}

func (o *optimum) request() (hit bool) {
	hit = o.awaited.has(o.now)
	if hit {
		o.len-- // its bit stays, below all that are still awaited
	} else if o.len == o.capacity {
		o.awaited.remove(o.awaited.highest())
		o.len--
	}
	if next := o.future.NextUse(o.now); next != evict.Never {
		o.awaited.add(int(next))
		o.len++
	}
	o.now++
	return hit
}
