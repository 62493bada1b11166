package replay

import (
	"slices"

	"cachelab/sim/evict"
)

// earlyKeys is how many keys have their requests counted. One that takes most of a log is among the first to appear.
const earlyKeys = 1 << 10

// census is what is learned of a log as it is read.
type census struct {
	keepSizes bool

	keys      int
	reads     int // records, however many requests each stands for
	requested tally
	early     [earlyKeys]int // requests, by key
	largest   []int          // size, by key
}

func (c *census) add(b *block) {
	c.keys = b.known
	if b.plain() {
		c.reads += len(b.keys)
		for _, k := range b.keys {
			c.countEarly(k, 1)
		}
		return
	}
	if c.keepSizes {
		c.noteSizes(b)
	}
	for i, k := range b.keys {
		if b.removes(i) {
			continue
		}
		c.reads++
		c.countEarly(k, b.count(i))
		c.requested.add(b, i, b.count(i))
	}
}

// countEarly adds nothing for a later key, with no branch for the CPU to guess.
func (c *census) countEarly(k evict.Key, requests int) {
	late := int(min(k/earlyKeys, 1))
	c.early[k%earlyKeys] += requests * (1 - late)
}

// noteSizes is a loop of its own, and a short one, so that the CPU overlaps its loads.
func (c *census) noteSizes(b *block) {
	largest := lengthened(c.largest, b.known)
	for i, k := range b.keys {
		if !b.removes(i) {
			largest[k] = max(largest[k], b.sizes[i])
		}
	}
	c.largest = largest
}

func (c *census) hottest() (k evict.Key, requests int) {
	requests = slices.Max(c.early[:])
	return evict.Key(slices.Index(c.early[:], requests)), requests
}

// keyBytes stops counting once it is past any capacity.
func (c *census) keyBytes() int {
	sum := 0
	for _, size := range c.largest {
		sum = min(sum+size, MaxByteCapacity+1)
	}
	return sum
}

func (c *census) sizeless() int {
	if !c.keepSizes {
		return 0
	}
	n := 0
	for _, size := range c.largest[:c.keys] {
		if size == 0 {
			n++
		}
	}
	return n
}
