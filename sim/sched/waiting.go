package sched

import (
	"cmp"
	"context"
	"iter"
	"slices"
	"time"
)

// Waiting counts the jobs whose time has yet to come. None has a coroutine until then.
type Waiting struct {
	Alone   int // from After
	InBatch int // from AfterEach
}

func (w Waiting) Total() int { return w.Alone + w.InBatch }

func (s *Scheduler) Waiting() Waiting { return s.waiting }

func (s *Scheduler) After(ctx context.Context, wait time.Duration, job func()) {
	born, rank := s.now, s.ties.Uint64()
	s.waiting.Alone++
	s.wakeups.Push(wakeup{at: born + wait, born: born, rank: rank, begin: func() {
		s.waiting.Alone--
		s.run(ctx, job, born, rank)
	}})
}

// batch is the jobs of one AfterEach. Only the next of them is among the wakeups.
type batch struct {
	at, born time.Duration
	jobOf    JobOf
	members  []member // by rank
}

type member struct {
	rank   uint64
	number int
}

// AfterEach runs its jobs in the order that an After for each would.
func (s *Scheduler) AfterEach(wait time.Duration, numbers iter.Seq[int], jobOf JobOf) {
	b := &batch{at: s.now + wait, born: s.now, jobOf: jobOf}
	for number := range numbers {
		b.members = append(b.members, member{s.ties.Uint64(), number})
	}
	slices.SortFunc(b.members, func(x, y member) int { return cmp.Compare(x.rank, y.rank) })
	s.waiting.InBatch += len(b.members)
	s.queueNext(b)
}

func (s *Scheduler) queueNext(b *batch) {
	if s.stopped != nil {
		s.waiting.InBatch -= len(b.members)
		return
	}
	if len(b.members) == 0 {
		return
	}
	next := b.members[0]
	b.members = b.members[1:]
	s.wakeups.Push(wakeup{at: b.at, born: b.born, rank: next.rank, begin: func() {
		s.waiting.InBatch--
		s.queueNext(b)
		ctx, job := b.jobOf(next.number)
		s.run(ctx, job, b.born, next.rank)
	}})
}
