package sched

import (
	"context"
	"math"
	"math/rand/v2"
	"time"
)

// Scheduler is the Environment of the virtual clock. It is not safe for concurrent use: its tasks take turns.
type Scheduler struct {
	now     time.Duration
	tasks   Tasks
	wakeups Heap[wakeup]
	ties    *rand.Rand

	waiting Waiting
	horizon time.Duration
	watch   func()
	stopped error
}

type wakeup struct {
	at, born time.Duration
	rank     uint64
	task     *Task
	void     *bool  // if set and true, the task was woken some other way
	begin    func() // in place of a task, for a job that has yet to be given one
}

// Before puts the older task first, so that a fill which lands at the same
// instant as a later read is always seen by it. The seed orders equal ages.
func (w wakeup) Before(other wakeup) bool {
	switch {
	case w.at != other.at:
		return w.at < other.at
	case w.born != other.born:
		return w.born < other.born
	}
	return w.rank < other.rank
}

func New(seed uint64) *Scheduler { return &Scheduler{ties: Stream(seed, Ties, 0), watch: func() {}} }

func (s *Scheduler) Now() time.Duration { return s.now }

// Live is the number of jobs that have not returned, whether or not they have begun.
func (s *Scheduler) Live() int { return s.tasks.Live() + s.waiting.Total() }

// Horizon is when the longest sleep so far ends.
func (s *Scheduler) Horizon() time.Duration { return s.horizon }

// Watch has look called after each turn that a task takes, from outside any task.
func (s *Scheduler) Watch(look func()) { s.watch = look }

// Stop holds the clock where it is. Only Finish runs anything after that, and nothing waits in it.
func (s *Scheduler) Stop(cause error) { s.stopped = cause }

// Start runs job at once, until it first waits. Call it from outside any task.
func (s *Scheduler) Start(ctx context.Context, job func()) { s.run(ctx, job, s.now, s.ties.Uint64()) }

// Sleep suspends the running task for d.
func (s *Scheduler) Sleep(d time.Duration) {
	if d > 0 {
		s.horizon = max(s.horizon, s.now+d)
		s.wakeIn(d, s.tasks.current, nil)
		s.tasks.Park()
	}
}

// Step does nothing, since the clock decides who goes next.
func (s *Scheduler) Step(string) {}

func (s *Scheduler) NewSemaphore(slots int64) *Semaphore { return NewSemaphore(s, slots) }

func (s *Scheduler) NewGroup(onWait func(context.Context)) Flights {
	return NewGroup(s, func() { onWait(s.tasks.Running()) })
}

// AdvanceTo runs what is due before t, and leaves the clock at t.
func (s *Scheduler) AdvanceTo(t time.Duration) {
	s.RunThrough(t - 1)
	if s.stopped == nil {
		s.now = t
	}
}

// RunDue runs what is due now.
func (s *Scheduler) RunDue() { s.RunThrough(s.now) }

// RunThrough runs what is due by t, and leaves the clock at the last of it.
func (s *Scheduler) RunThrough(t time.Duration) {
	for s.stopped == nil && s.wakeups.Len() > 0 && s.wakeups.Min().at <= t {
		s.wakeNext()
		s.watch()
	}
}

// Finish runs every task to its end and frees the coroutines. A stopped run
// ends this way too: unwinding a task inside singleflight would kill the process.
func (s *Scheduler) Finish() {
	s.RunThrough(math.MaxInt64)
	s.hurry()
	s.tasks.Close()
}

// hurry wakes at once whatever a Stop has left, so that no job goes on ticking beside a long sleep.
func (s *Scheduler) hurry() {
	var early Heap[wakeup]
	for s.wakeups.Len() > 0 {
		next := s.wakeups.Pop()
		next.at = s.now
		early.Push(next)
	}
	s.wakeups = early
	for s.wakeups.Len() > 0 {
		s.wakeNext()
	}
}

func (s *Scheduler) wakeIn(wait time.Duration, t *Task, void *bool) {
	s.wakeups.Push(wakeup{at: s.now + wait, born: t.born, rank: t.rank, task: t, void: void})
}

func (s *Scheduler) wakeNext() {
	next := s.wakeups.Pop()
	if next.void != nil && *next.void {
		return
	}
	s.now = next.at
	if next.begin != nil {
		next.begin()
	} else {
		s.tasks.Run(next.task)
	}
}

func (s *Scheduler) run(ctx context.Context, job func(), born time.Duration, rank uint64) {
	t := s.tasks.New(ctx, job)
	t.born = born
	t.rank = rank
	s.tasks.Run(t)
}
