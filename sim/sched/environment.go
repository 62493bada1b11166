// Package sched says how ordinary blocking code waits, and runs it on a virtual
// clock, one coroutine at a time, in an order that depends only on a seed.
package sched

import (
	"context"
	"iter"
	"time"
)

// Environment decides when the system's code runs: by the virtual clock, one
// step at a time for the explorer, or on goroutines and the wall clock.
//
// Code that is written for it guards what it shares with mutexes, as on
// goroutines, and never waits or calls Step while it holds one.
type Environment interface {
	// Now is the time since the run began.
	Now() time.Duration
	// SleepWithin waits for d, or returns an error if ctx ends first.
	SleepWithin(ctx context.Context, d time.Duration) error
	WithTimeout(ctx context.Context, d time.Duration) (context.Context, context.CancelFunc)
	// After runs job by itself once wait has passed. ctx says whose job it is.
	After(ctx context.Context, wait time.Duration, job func())
	// AfterEach is After for each number, at far less cost. The jobs must
	// be brief, and nothing may wait for them: a run that is stopped drops them.
	AfterEach(wait time.Duration, numbers iter.Seq[int], jobOf JobOf)

	NewSemaphore(slots int64) *Semaphore
	// NewGroup returns a singleflight group. It calls onWait for each follower that it can name.
	NewGroup(onWait func(follower context.Context)) Flights

	Turns
}

// JobOf makes one of AfterEach's jobs. ctx says whose it is.
type JobOf func(number int) (ctx context.Context, job func())

// Flights is the part of singleflight.Group that a cache uses.
type Flights interface {
	Do(key string, fn func() (any, error)) (v any, err error, shared bool)
}

// Turns is what a Semaphore or a Group is built on.
type Turns interface {
	// Step marks a point at which another could get in first. next says what the caller is about to do.
	Step(next string)
	// NewSignal returns one for the caller to wait on.
	NewSignal() Signal
}

// Signal wakes one waiter, once.
type Signal interface {
	// Wait returns nil once Fire has been called, or an error if ctx ends first.
	Wait(ctx context.Context) error
	Fire()
}

// Epoch is the date at which a run begins.
var Epoch = time.Unix(0, 0)
