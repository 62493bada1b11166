package sched

import (
	"encoding/binary"
	"math"
	"math/rand/v2"
	"sync"
)

// Purpose keeps random streams apart, so that turning jitter on leaves the
// traffic as it was.
type Purpose uint64

const (
	Ties Purpose = iota
	Arrivals
	Jitter
	Refresh
	Backoff
)

// Stream returns the nth independent random stream for a purpose.
func Stream(seed uint64, purpose Purpose, n int) *rand.Rand {
	return rand.New(source(seed, purpose, n))
}

// SharedStream is a purpose's first Stream, made safe for concurrent use.
func SharedStream(seed uint64, purpose Purpose) *rand.Rand {
	return rand.New(&lockedSource{source: source(seed, purpose, 0)})
}

type lockedSource struct {
	mu     sync.Mutex
	source rand.Source
}

func (l *lockedSource) Uint64() uint64 {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.source.Uint64()
}

func source(seed uint64, purpose Purpose, n int) rand.Source {
	var key [32]byte
	binary.LittleEndian.PutUint64(key[0:], seed)
	binary.LittleEndian.PutUint64(key[8:], uint64(purpose))
	binary.LittleEndian.PutUint64(key[16:], uint64(n))
	return rand.NewChaCha8(key)
}

// Zipf returns a source of ranks 1..n, with rank k drawn in proportion to
// k^-skew. rand.Zipf needs a skew above 1; this takes any positive one.
// It is Hörmann and Derflinger's rejection-inversion, which needs no table.
func Zipf(random *rand.Rand, n int64, skew float64) func() int64 {
	q := 1 - skew
	area, inverse := math.Log, math.Exp // the integral of x^-skew, and its inverse
	if q != 0 {
		area = func(x float64) float64 { return math.Expm1(q*math.Log(x)) / q }
		inverse = func(y float64) float64 { return math.Exp(math.Log1p(max(q*y, -1)) / q) }
	}
	low, high := area(1.5)-1, area(float64(n)+0.5)
	const remembered = 1024
	var known []float64 // the thresholds of the commonest ranks, once worked out
	draws := 0
	threshold := func(k float64) float64 {
		common := k < float64(len(known))
		if common && known[int(k)] != 0 {
			return known[int(k)]
		}
		least := area(k+0.5) - math.Pow(k, -skew)
		if common {
			known[int(k)] = least
		}
		return least
	}
	return func() int64 {
		if draws++; draws == remembered { // a script may have thousands of short lines
			known = make([]float64, remembered)
		}
		for {
			u := low + float64(random.Float64()*(high-low)) // the conversion forbids a fused multiply-add
			k := min(max(math.Round(inverse(u)), 1), float64(n))
			if u >= threshold(k) {
				return int64(k)
			}
		}
	}
}
