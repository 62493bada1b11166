package sched

import (
	"context"
	"math"
	"slices"
	"testing"
	"time"
)

type number int

func (n number) Before(other number) bool { return n < other }

func TestHeapSorts(t *testing.T) {
	random := Stream(1, Ties, 0)
	var heap Heap[number]
	var model []number
	for range 5000 {
		if random.IntN(5) < 3 || len(model) == 0 {
			n := number(random.IntN(100))
			heap.Push(n)
			model = append(model, n)
			continue
		}
		slices.Sort(model)
		if got := heap.Pop(); got != model[0] {
			t.Fatalf("popped %d, want %d", got, model[0])
		}
		model = model[1:]
	}
}

func wakeOrder(seed uint64) []int {
	s := New(seed)
	var order []int
	for i := range 10 {
		s.AdvanceTo(time.Duration(i / 5))
		s.Start(context.Background(), func() {
			s.Sleep(time.Second - s.Now())
			order = append(order, i)
		})
	}
	s.Finish()
	return order
}

func TestTiesGoByAgeAndThenBySeed(t *testing.T) {
	order := wakeOrder(1)
	if slices.Max(order[:5]) != 4 {
		t.Errorf("the older five did not wake first: %v", order)
	}
	if !slices.Equal(order, wakeOrder(1)) || slices.Equal(order, wakeOrder(2)) {
		t.Error("the order must follow the seed, and nothing else")
	}
}

func TestAfterEachRunsInTheOrderOfAnAfterForEach(t *testing.T) {
	orderOf := func(schedule func(*Scheduler, []int, JobOf)) (order []int) {
		s := New(3)
		jobOf := func(n int) (context.Context, func()) {
			return context.Background(), func() {
				order = append(order, n)
				s.Sleep(time.Duration(n % 3))
				order = append(order, -n)
			}
		}
		for _, numbers := range [][]int{{1, 2, 3, 4, 5}, {}, {6, 7, 8}, {9}} {
			schedule(s, numbers, jobOf)
		}
		s.Finish()
		return order
	}
	together := orderOf(func(s *Scheduler, numbers []int, jobOf JobOf) { s.AfterEach(5, slices.Values(numbers), jobOf) })
	oneByOne := orderOf(func(s *Scheduler, numbers []int, jobOf JobOf) {
		for _, n := range numbers {
			ctx, job := jobOf(n)
			s.After(ctx, 5, job)
		}
	})
	if len(together) != 18 || !slices.Equal(together, oneByOne) {
		t.Errorf("got %v, want %v", together, oneByOne)
	}
}

func TestZipfMatchesItsFormula(t *testing.T) {
	// The share of requests that go to the top fifth of 1,000 keys, by harmonic sums.
	for skew, want := range map[float64]float64{0: 20, 0.8: 64.62, 1: 78.53, 1.2: 89.02} {
		rank, top := Zipf(Stream(1, Arrivals, 0), 1000, skew), 0
		for range 200_000 {
			switch r := rank(); {
			case r < 1 || r > 1000:
				t.Fatalf("skew %v drew rank %d", skew, r)
			case r <= 200:
				top++
			}
		}
		if got := float64(top) / 2000; math.Abs(got-want) > 0.4 {
			t.Errorf("skew %v: the top fifth got %.2f%%, want %v%%", skew, got, want)
		}
	}
}
