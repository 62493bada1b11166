package evict

import (
	"math"
	"testing"

	"cachelab/sim/sched"
)

func TestSketchSizeAndBound(t *testing.T) {
	s := NewSketch(65536, 4, math.MaxUint32)
	excess, confidence := s.Bound(1e9)
	if s.Bytes() != 1<<20 || math.Round(excess) != 41478 || math.Round(1e4*confidence) != 9817 {
		t.Errorf("%d bytes, within %v with chance %v", s.Bytes(), excess, confidence)
	}
}

func TestSketchOverestimatesWithinItsBound(t *testing.T) {
	const adds = 100_000
	s, truth := NewSketch(300, 3, math.MaxUint32), map[uint64]uint32{}
	next := sched.Zipf(sched.Stream(1, sched.Arrivals, 0), 5000, 1)
	for range adds {
		key := uint64(next())
		s.Add(key)
		truth[key]++
	}
	excess, confidence := s.Bound(adds)
	wider, halved, within := s.clone(), s.clone(), 0
	wider.widen()
	halved.Halve()
	for key, count := range truth {
		got := s.Estimate(key)
		if got < count || wider.Estimate(key) != got || halved.Estimate(key) != got/2 {
			t.Fatalf("key %d, used %d times: %d, widened %d, halved %d", key, count, got, wider.Estimate(key), halved.Estimate(key))
		}
		if float64(got-count) <= excess {
			within++
		}
	}
	if share := float64(within) / float64(len(truth)); share < confidence {
		t.Errorf("%v of estimates are within the bound, fewer than %v", share, confidence)
	}
}

func TestPackedCountersLeaveTheirNeighboursAlone(t *testing.T) {
	for _, limit := range []uint32{1, 3, 5, 15, 200, 70_000, math.MaxUint32} {
		s := NewSketch(37, 1, limit)
		for i := range 37 {
			s.cells.add(i, limit-uint32(i)%limit)
		}
		s.Halve()
		for i, got := range s.Rows()[0] {
			if want := (limit - uint32(i)%limit) / 2; got != want {
				t.Errorf("limit %d, counter %d: %d, not %d", limit, i, got, want)
			}
		}
	}
}

func TestTinyLFUsSegments(t *testing.T) {
	p := NewTinyLFU(10_000, nil)
	for i := range 20_000 {
		p.Request(Key(i % 10_000))
	}
	v := p.View()
	for i, want := range []int{100, 1980, 7920} {
		if q := v.Queues[i]; len(q.Entries) != want {
			t.Errorf("%s holds %d, not %d", q.Name, len(q.Entries), want)
		}
	}
	if rows := v.Sketch.Rows(); len(rows) != 4 || len(rows[0]) != 40_000 {
		t.Errorf("the sketch is %d by %d", len(rows), len(rows[0]))
	}
}

func TestTinyLFUCountsToFifteenAndHalves(t *testing.T) {
	p := NewTinyLFU(4, nil)
	for i := 1; i <= 60; i++ {
		p.Request('A')
		v := p.View()
		want, checked := map[int]uint32{14: 14, 39: 15, 40: 7, 41: 8, 60: 7}[i]
		if got := v.Sketch.Estimate('A'); v.Halved != (i == 40 || i == 60) || checked && got != want {
			t.Errorf("request %d: estimate %d, halved %v", i, got, v.Halved)
		}
	}
}

func TestTinyLFUShowsEachContest(t *testing.T) {
	p, outcomes := NewTinyLFU(8, nil), map[bool]int{}
	next := sched.Zipf(sched.Stream(1, sched.Arrivals, 0), 50, 1)
	for range 2000 {
		_, victim := p.Request(Key(next()))
		loser, c := None, p.View().Contest
		if c != nil {
			outcomes[c.Admitted()]++
			if loser = c.Candidate.Key; c.Admitted() {
				loser = c.Incumbent.Key
			}
		}
		if victim != loser {
			t.Fatalf("evicted %d after %+v", victim, c)
		}
	}
	if len(outcomes) != 2 {
		t.Errorf("outcomes: %v", outcomes)
	}
}
