package evict

import (
	"math"
	"math/bits"
	"slices"
)

// Sketch is a Count-Min sketch: rows of counters, in each of which a key has
// one. Keys share counters, so an estimate may be too high, but never too low.
type Sketch struct {
	cells        counters
	width, depth int
	limit        uint32
}

// NewSketch has depth rows of width counters, which stop at limit.
func NewSketch(width, depth int, limit uint32) *Sketch {
	return &Sketch{newCounters(width*depth, limit), width, depth, limit}
}

// Add counts one use of a key. Any number will do for a key.
func (s *Sketch) Add(key uint64) {
	for row := range s.depth {
		i := s.cell(key, row)
		// A full counter stays as it is.
		room := s.limit - s.cells.at(i)
		s.cells.add(i, min(room, 1))
	}
}

// Estimate is the key's least counter, the one that others have added least to.
func (s *Sketch) Estimate(key uint64) uint32 {
	least := s.limit
	for row := range s.depth {
		i := s.cell(key, row)
		n := s.cells.at(i)
		least = min(least, n)
	}
	return least
}

// Halve ages every count, so that old favourites fade.
func (s *Sketch) Halve() {
	c := s.cells
	// A word holds several counters.
	for i, word := range c.words {
		half := word >> 1
		c.words[i] = half & c.lower
	}
}

func (s *Sketch) cell(key uint64, row int) int {
	return row*s.width + s.Column(key, row)
}

// Column is where a key is counted in a row. The hash is SplitMix64.
func (s *Sketch) Column(key uint64, row int) int {
	h := key*0x9e3779b97f4a7c15 + uint64(row)<<32
	h = (h ^ h>>30) * 0xbf58476d1ce4e5b9
	h = (h ^ h>>27) * 0x94d049bb133111eb
	column, _ := bits.Mul64(h^h>>31, uint64(s.width))
	return int(column)
}

// Rows is a copy of the counters.
func (s *Sketch) Rows() [][]uint32 {
	all := make([]uint32, s.width*s.depth)
	for i := range all {
		all[i] = s.cells.at(i)
	}
	return slices.Collect(slices.Chunk(all, s.width))
}

// Bytes is the size of the counters.
func (s *Sketch) Bytes() int { return 4 * len(s.cells.words) }

// Bound is how far too high one estimate may be after some adds, and the
// least chance that it is within that.
func (s *Sketch) Bound(adds int) (excess, confidence float64) {
	return math.E / float64(s.width) * float64(adds), 1 - math.Exp(-float64(s.depth))
}

// widen splits each column in two, which changes no estimate.
func (s *Sketch) widen() {
	s.width *= 2
	wider := newCounters(s.width*s.depth, s.limit)
	for i := range s.width * s.depth {
		wider.add(i, s.cells.at(i/2))
	}
	s.cells = wider
}

func (s *Sketch) clone() *Sketch {
	twin := *s
	twin.cells.words = slices.Clone(s.cells.words)
	return &twin
}
