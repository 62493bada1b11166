package replay

import "math/bits"

// bitset is a set of small numbers that finds its highest in a few steps.
// Each level has a bit for each word of the one below that is not 0.
type bitset struct{ levels [][]uint64 }

func newBitset(size int) *bitset {
	s := &bitset{}
	for {
		size = size/64 + 1
		s.levels = append(s.levels, make([]uint64, size))
		if size == 1 {
			return s
		}
	}
}

func bit(n int) uint64 { return 1 << (n & 63) }

func (s *bitset) has(n int) bool { return s.levels[0][n>>6]&bit(n) != 0 }

func (s *bitset) add(n int) {
	for _, words := range s.levels {
		old := words[n>>6]
		words[n>>6] = old | bit(n)
		if old != 0 {
			return
		}
		n >>= 6
	}
}

func (s *bitset) remove(n int) {
	for _, words := range s.levels {
		words[n>>6] &^= bit(n)
		n >>= 6
		if words[n] != 0 {
			return
		}
	}
}

// highest is -1 for an empty set.
func (s *bitset) highest() int {
	n := 0
	for level := len(s.levels) - 1; level >= 0 && n >= 0; level-- {
		n = n<<6 + bits.Len64(s.levels[level][n]) - 1
	}
	return n
}
