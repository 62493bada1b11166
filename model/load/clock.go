package load

import (
	"context"
	"iter"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/singleflight"

	"cachelab/sim/sched"
)

// wallClock is the environment of goroutines and real time. Once the run is stopped, nothing waits.
type wallClock struct {
	run         context.Context
	stop        context.CancelCauseFunc // of run
	lastArrival time.Duration           // nothing waits for a scenario's until

	began atomic.Pointer[time.Time]
	due   time.Duration // of what the script is playing
	work  sync.WaitGroup
	live  atomic.Int64

	mu   sync.Mutex
	late time.Duration // the most that a request began after its time
	took time.Duration
}

// begin starts the clock, the first time that it is called. Warm-ups at 0s come before that.
func (c *wallClock) begin() {
	if c.began.Load() == nil {
		c.began.Store(new(time.Now()))
	}
}

func (c *wallClock) Now() time.Duration {
	if began := c.began.Load(); began != nil {
		return time.Since(*began)
	}
	return 0
}

func (c *wallClock) AdvanceTo(t time.Duration) {
	c.due = min(t, c.lastArrival)
	if c.due > 0 {
		c.begin()
		c.wait(c.due - c.Now())
	}
}

func (c *wallClock) Start(_ context.Context, request func()) {
	c.begin()
	due := c.due
	c.spawn(func() {
		c.mu.Lock()
		c.late = max(c.late, c.Now()-due)
		c.mu.Unlock()
		request()
	})
}

func (c *wallClock) After(_ context.Context, wait time.Duration, job func()) {
	c.spawn(func() {
		c.wait(wait)
		job()
	})
}

func (c *wallClock) AfterEach(wait time.Duration, numbers iter.Seq[int], jobOf sched.JobOf) {
	all := slices.Collect(numbers)
	c.After(c.run, wait, func() {
		for _, number := range all {
			_, job := jobOf(number)
			job()
		}
	})
}

func (c *wallClock) spawn(job func()) {
	c.live.Add(1)
	c.work.Go(func() {
		defer c.live.Add(-1)
		job()
	})
}

func (c *wallClock) Live() int { return int(c.live.Load()) }

// Waiting is none, since a job has its goroutine from the start.
func (c *wallClock) Waiting() sched.Waiting { return sched.Waiting{} }

func (c *wallClock) Horizon() time.Duration { return c.lastArrival }

// Watch has no turns to look between.
func (c *wallClock) Watch(func()) {}

func (c *wallClock) Stop(cause error) { c.stop(cause) }

func (c *wallClock) Finish() {
	c.work.Wait()
	c.took = c.Now()
}

func (c *wallClock) SleepWithin(ctx context.Context, d time.Duration) error {
	if d <= 0 {
		return context.Cause(c.run)
	}
	select {
	case <-time.After(d):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	case <-c.run.Done():
		return context.Cause(c.run)
	}
}

func (c *wallClock) wait(d time.Duration) { _ = c.SleepWithin(context.Background(), d) }

func (c *wallClock) WithTimeout(ctx context.Context, d time.Duration) (context.Context, context.CancelFunc) {
	return context.WithTimeout(ctx, d)
}

func (c *wallClock) NewSemaphore(slots int64) *sched.Semaphore { return sched.NewSemaphore(c, slots) }

func (c *wallClock) NewGroup(func(context.Context)) sched.Flights { return new(singleflight.Group) }

// Go's own scheduler decides who goes next.

func (c *wallClock) RunDue()     {}
func (c *wallClock) Step(string) {}

type signal struct {
	fired chan struct{}
	run   context.Context
}

func (c *wallClock) NewSignal() sched.Signal { return signal{make(chan struct{}), c.run} }

func (s signal) Fire() { close(s.fired) }

func (s signal) Wait(ctx context.Context) error {
	select {
	case <-s.fired:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	case <-s.run.Done():
		return context.Cause(s.run)
	}
}
