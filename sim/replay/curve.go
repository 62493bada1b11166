package replay

import (
	"context"
	"math/bits"

	"cachelab/sim/evict"
)

// lruCurve is LRU's hits at every capacity, from one pass (Mattson and others, 1970).
//
// An LRU cache of any size holds the top of one stack, which has the keys in order of use. So a read hits in every
// cache at least as large as its key's depth. A removed key leaves a hole, which is free room to the caches that
// reach it, until a read from below fills it.
type lruCurve struct {
	hits []int // by depth, and then summed

	// Each read takes the next slot, so a depth is the number of taken slots from the key's own upwards.
	slotOf []uint32 // by key; 0 if it is not in the stack
	next   int
	taken  []uint64 // a bit for each slot with a key or a hole
	sums   []int32  // a Fenwick tree of the bits in each word of taken
	holes  *bitset
	height int
}

func curveOf(ctx context.Context, parsed *spool, keys int) (*lruCurve, error) {
	words := keys/32 + 2 // twice the slots that can be taken, so that compacting is rare
	c := &lruCurve{
		hits: make([]int, keys+1), slotOf: make([]uint32, keys), next: 1,
		taken: make([]uint64, words), sums: make([]int32, words+1), holes: newBitset(64 * words),
	}
	err := parsed.each(ctx, c.replay)
	for depth := 1; depth < len(c.hits); depth++ {
		c.hits[depth] += c.hits[depth-1]
	}
	return &lruCurve{hits: c.hits}, err
}

func (c *lruCurve) hitsAt(capacity int) int { return c.hits[min(capacity, len(c.hits)-1)] }

func (c *lruCurve) replay(b *block) {
	for i, k := range b.keys {
		if !b.removes(i) {
			c.read(k)
			c.hits[1] += b.count(i) - 1
		} else if k != evict.None && c.slotOf[k] != 0 {
			c.holes.add(int(c.slotOf[k]))
			c.slotOf[k] = 0
		}
	}
}

func (c *lruCurve) read(k evict.Key) {
	if c.next == 64*len(c.taken) {
		c.compact()
	}
	slot := int(c.slotOf[k])
	if slot != 0 {
		c.hits[c.height-c.below(slot)]++
	}
	if hole := c.holes.highest(); hole > slot {
		c.holes.remove(hole)
		c.flip(hole, -1)
		if slot != 0 {
			c.holes.add(slot) // the caches that held k still have as much room
		}
	} else if slot != 0 {
		c.flip(slot, -1)
	}
	c.slotOf[k] = uint32(c.next)
	c.flip(c.next, +1)
	c.next++
}

func (c *lruCurve) flip(slot, change int) {
	c.taken[slot>>6] ^= bit(slot)
	c.height += change
	for i := slot>>6 + 1; i < len(c.sums); i += i & -i {
		c.sums[i] += int32(change)
	}
}

// below counts the taken slots under one.
func (c *lruCurve) below(slot int) int {
	n := bits.OnesCount64(c.taken[slot>>6] & (bit(slot) - 1))
	for i := slot >> 6; i > 0; i &= i - 1 {
		n += int(c.sums[i])
	}
	return n
}

// compact moves the stack down to the lowest slots, so that memory follows the keys and not the reads.
func (c *lruCurve) compact() {
	for k, slot := range c.slotOf {
		if slot != 0 {
			c.slotOf[k] = uint32(c.below(int(slot)) + 1)
		}
	}
	holes := newBitset(c.next)
	for hole := c.holes.highest(); hole > 0; hole = c.holes.highest() {
		c.holes.remove(hole)
		holes.add(c.below(hole) + 1)
	}
	c.holes = holes
	height := c.height
	c.height = 0
	clear(c.taken)
	clear(c.sums)
	for c.next = 1; c.next <= height; c.next++ {
		c.flip(c.next, +1)
	}
}
