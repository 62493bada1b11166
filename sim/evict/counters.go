package evict

import "math/bits"

// counters packs small numbers into words. At 4 bits each, a sketch is far likelier to fit the CPU's cache.
type counters struct {
	words []uint32
	log   uint   // a counter has 1<<log bits
	ones  uint32 // a counter's bits
	lower uint32 // every bit of a word but each counter's highest
}

func newCounters(n int, limit uint32) counters {
	log := uint(bits.Len(uint(max(bits.Len32(limit), 1) - 1)))
	c := counters{words: make([]uint32, (n<<log+31)/32), log: log, ones: 1<<(1<<log) - 1}
	c.lower = ^uint32(0) / c.ones * (c.ones >> 1)
	return c
}

func (c *counters) place(i int) (word int, shift uint) {
	bit := uint(i) << (c.log & 7)
	return int(bit / 32), bit % 32
}

func (c *counters) at(i int) uint32 {
	word, shift := c.place(i)
	return c.words[word] >> shift & c.ones
}

// add must not take a counter past its limit.
func (c *counters) add(i int, n uint32) {
	word, shift := c.place(i)
	c.words[word] += n << shift
}
