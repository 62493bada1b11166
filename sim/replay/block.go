package replay

import (
	"time"

	"cachelab/sim/evict"
	"cachelab/sim/replay/accesslog"
)

// block is consecutive records, by column. A column that is not wanted is empty.
type block struct {
	keys   []evict.Key // None for the removal of a key that was never read
	ops    []accesslog.Op
	sizes  []int
	times  []time.Duration
	counts []int
	mixed  bool // some op is not a Read
	known  int  // every key is below this
}

// plain says whether there is nothing to a record but its key.
func (b *block) plain() bool {
	return !b.mixed && len(b.sizes) == 0 && len(b.times) == 0 && len(b.counts) == 0
}

func (b *block) removes(i int) bool { return b.ops[i] == accesslog.Remove }

func (b *block) count(i int) int {
	if len(b.counts) == 0 {
		return 1
	}
	return b.counts[i]
}

// entrySize is 1 with no largest sizes. It falls back on the key's, or a 304 would cache a large file for nothing.
func (b *block) entrySize(i int, largest []int) int {
	switch {
	case largest == nil:
		return 1
	case b.sizes[i] == 0 || b.ops[i] == accesslog.PartRead:
		return largest[b.keys[i]]
	}
	return b.sizes[i]
}

// tally is some requests, and their bytes.
type tally struct {
	requests int
	bytes    float64 // a count times a size can pass any integer
}

func (t *tally) add(b *block, i, requests int) {
	t.requests += requests
	if len(b.sizes) > 0 {
		t.bytes += float64(requests) * float64(b.sizes[i])
	}
}

func (t *tally) missed() tally { return *t }

// lengthened has at least n items.
func lengthened[T any](items []T, n int) []T {
	if n <= len(items) {
		return items
	}
	longer := make([]T, max(n, 2*len(items)))
	copy(longer, items)
	return longer
}
