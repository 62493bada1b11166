package sched

import (
	"context"
	"time"
)

// timed is a context that ends on the virtual clock. It has no Done channel,
// since a task must never block on one; whatever waits asks what is left instead.
type timed struct {
	context.Context
	sched    *Scheduler
	deadline time.Time
}

func (c timed) Deadline() (time.Time, bool) { return c.deadline, true }

func (c timed) Err() error {
	if c.sched.date().Before(c.deadline) {
		return nil
	}
	return context.DeadlineExceeded
}

func (s *Scheduler) date() time.Time { return Epoch.Add(s.now) }

func (s *Scheduler) WithTimeout(parent context.Context, d time.Duration) (context.Context, context.CancelFunc) {
	if left, ok := s.left(parent); ok {
		d = min(d, left)
	}
	return timed{parent, s, s.date().Add(d)}, func() {}
}

// left is the time until ctx's deadline, if it has one.
func (s *Scheduler) left(ctx context.Context) (time.Duration, bool) {
	deadline, ok := ctx.Deadline()
	if !ok {
		return 0, false
	}
	return max(0, deadline.Sub(s.date())), true
}

func (s *Scheduler) SleepWithin(ctx context.Context, d time.Duration) error {
	if s.stopped != nil {
		return s.stopped
	}
	if left, ok := s.left(ctx); ok && left < d {
		s.Sleep(left)
		return context.DeadlineExceeded
	}
	s.Sleep(d)
	return nil
}

type signal struct {
	sched   *Scheduler
	waiting *Task
	fired   bool
}

func (s *Scheduler) NewSignal() Signal { return &signal{sched: s} }

func (g *signal) Wait(ctx context.Context) error {
	if g.fired {
		return nil
	}
	g.waiting = g.sched.tasks.current
	if left, ok := g.sched.left(ctx); ok {
		g.sched.wakeIn(left, g.waiting, &g.fired)
	}
	g.sched.tasks.Park()
	g.waiting = nil
	if !g.fired {
		return context.DeadlineExceeded
	}
	return nil
}

func (g *signal) Fire() {
	g.fired = true
	if g.waiting != nil {
		g.sched.wakeIn(0, g.waiting, nil)
	}
}
