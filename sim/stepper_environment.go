package sim

import (
	"cmp"
	"context"
	"iter"
	"slices"
	"strconv"
	"time"

	"cachelab/sim/backend"
	"cachelab/sim/sched"
	"cachelab/sim/trace"
)

// steps is the Environment of a Stepper: it holds each task before every step that others could see.
type steps struct{ st *Stepper }

func (s steps) Now() time.Duration { return s.st.now }

// SleepWithin is how a reader waits for a lock. With no clock it could poll for ever, so it gives up.
func (s steps) SleepWithin(_ context.Context, d time.Duration) error {
	if d > 0 {
		return context.DeadlineExceeded
	}
	return nil
}

// WithTimeout sets none: any step may take any time.
func (s steps) WithTimeout(ctx context.Context, _ time.Duration) (context.Context, context.CancelFunc) {
	return ctx, func() {}
}

func (s steps) Step(next string) {
	m := s.st.running
	if m == nil || s.st.draining {
		return
	}
	s.st.see(m, sight{what: next})
	if m.passes > 0 {
		m.passes--
		return
	}
	m.Next, m.held = next, true
	s.st.tasks.Park()
}

// After makes a job a mover of its own.
func (s steps) After(ctx context.Context, wait time.Duration, run func()) {
	st := s.st
	if st.draining {
		return
	}
	who, parent := actorOf(ctx), cmp.Or(st.running, new(Mover))
	parent.jobs++
	m := &Mover{
		Name: parent.Name + "." + strconv.Itoa(parent.jobs), Role: trace.Timer, Instance: who.Instance, Root: parent.Root, Job: who.job,
		who: who, run: run, sawTime: parent.sawTime,
		Stack: parent.Stack, // what the job will do was settled by what its parent saw
	}
	if m.isInRedis() {
		st.see(m, sight{what: m.Job})
		st.see(parent, sight{what: m.Job}) // no event shows whether Redis had one running already
	} else {
		st.see(m, sight{what: m.Job, key: strconv.Itoa(m.Instance), number: parent.jobs})
	}
	st.arm(m, wait)
	if m.Job == retryJob { // during a replay it would only be turned away and queued again
		m.possible = func() bool { return !st.sys.servers()[m.Instance].Load().levels.Replaying() }
	}
	place := slices.IndexFunc(st.movers, func(other *Mover) bool { return other.Role == trace.Timer && other.Name > m.Name })
	if place < 0 {
		place = len(st.movers)
	}
	st.movers = slices.Insert(st.movers, place, m)
}

func (s steps) AfterEach(wait time.Duration, numbers iter.Seq[int], jobOf sched.JobOf) {
	for number := range numbers {
		ctx, job := jobOf(number)
		s.After(ctx, wait, job)
	}
}

// isInRedis is true of a job that runs on no server, whichever request it is shown under.
func (m *Mover) isInRedis() bool {
	job := backend.Job(m.Job)
	return job == backend.ReplicationJob || job == backend.SaveJob || job == backend.TakeoverJob
}

func (s steps) NewSemaphore(slots int64) *sched.Semaphore {
	semaphore := sched.NewSemaphore(s, slots)
	s.st.own(semaphore)
	return semaphore
}

func (s steps) NewGroup(onWait func(context.Context)) sched.Flights {
	group := sched.NewGroup(s, func() { onWait(s.st.running.who) })
	s.st.own(group)
	return group
}

type signal struct {
	st        *Stepper
	waiter    *Mover
	fired     bool
	mayGiveUp bool // a flight's follower may not
	ctx       context.Context
}

func (s steps) NewSignal() sched.Signal { return &signal{st: s.st} }

func (g *signal) Wait(ctx context.Context) error {
	if !g.fired && ctx.Err() == nil {
		g.st.nameTokens()
		g.waiter, g.ctx = g.st.running, ctx
		g.mayGiveUp = ctx != context.Background()
		g.waiter.signal = g
		g.st.blocked = append(g.st.blocked, g.waiter)
		g.st.tasks.Park()
	}
	if !g.fired {
		return context.Canceled
	}
	return nil
}

func (g *signal) Fire() {
	g.fired = true
	if g.waiter != nil {
		g.st.wake(g.waiter)
	}
}

// wake has a mover that is blocked go on, once the one that is running has stopped.
func (st *Stepper) wake(m *Mover) {
	m.signal.waiter = nil
	m.signal = nil
	st.blocked = slices.DeleteFunc(st.blocked, func(other *Mover) bool { return other == m })
	st.woken = append(st.woken, m)
}
