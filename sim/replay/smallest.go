package replay

import (
	"context"
	"math/bits"
	"sort"
)

// smallest bisects for a capacity that reaches the target where the one below it does not. For LRU and Belady in
// entries, none smaller does. Other hit ratios can dip as the capacity grows, so for them one a little smaller might.
func (r *runs) smallest(ctx context.Context, one run) (Result, error) {
	var best Result
	low, high, steps := 0, r.lastRung()+1, 0 // low falls short, and high reaches
	for ; high-low > 1; steps++ {
		middle := (low + high) / 2
		one.capacity = r.rung(middle)
		result, err := r.measure(ctx, one)
		if err != nil {
			return best, err
		}
		if result.HitRatio >= r.Target {
			best, high = result, middle
		} else {
			low = middle
		}
	}
	r.advance((r.searchSteps() - steps) * r.parsed.records)
	best.Target = r.Target
	return best, nil
}

func (r *runs) searchSteps() int { return bits.Len(uint(r.lastRung())) }

// rung numbers the capacities that are tried, from 1: every count of entries, or bytes to three figures.
func (r *runs) rung(i int) int {
	if !r.InBytes || i < 1000 {
		return i
	}
	capacity := 100 + (i-100)%900
	for range (i - 100) / 900 {
		capacity *= 10
	}
	return capacity
}

// lastRung has room for every key, and so gives the ceiling.
func (r *runs) lastRung() int {
	if !r.InBytes {
		return r.room()
	}
	const pastAnyCapacity = 100 + 14*900
	return sort.Search(pastAnyCapacity, func(i int) bool { return r.rung(i) >= r.room() })
}
