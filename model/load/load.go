// Package load runs a scenario on real goroutines and the wall clock, to be
// set beside the simulation. The system is the same code, so the database,
// Redis's added latency and the faults are still models, which sleep.
package load

import (
	"cmp"
	"context"
	"math"
	"sync"
	"time"

	"cachelab/sim"
	"cachelab/sim/backend"
	"cachelab/sim/lang"
	"cachelab/sim/scenario"
	"cachelab/sim/trace"
)

// Options say where a run goes, and who watches.
type Options struct {
	// Redis, if set, is a real server to use in place of the embedded one.
	Redis *backend.Address
	// Simulating and Measuring, if set, are told how far each half has got.
	Simulating, Measuring func(share float64)
}

// Report is one scenario, run both ways.
type Report struct {
	Measured  trace.Results // with no TraceHash: it would differ each time
	Simulated trace.Results
	Took      time.Duration
	Late      time.Duration // the most that a request began after its time; its latency includes this
}

// connections is how many a real server gets, for all the app servers together.
const connections = 32

// Run simulates s, and then plays it in real time. It leaves nothing on a real server, even if ctx ends.
func Run(ctx context.Context, s *scenario.Scenario, options Options) (*Report, error) {
	lastArrival, err := check(ctx, s, options.Redis != nil)
	if err != nil {
		return nil, err
	}
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	clock := &wallClock{run: ctx, stop: stop, lastArrival: lastArrival}
	if options.Redis != nil {
		options.Redis = options.Redis.In(backend.RealTime{Connections: connections, Channel: channelOf(s), Stop: stop})
	}
	timed, err := sim.Start(ctx, s, sim.Options{Clock: clock, Redis: options.Redis}) // first, so that a bad address is told at once
	if err != nil {
		return nil, err
	}
	simulated, length, err := simulate(ctx, s, lastArrival, options.Simulating)
	if err != nil {
		timed.Finish()
		return nil, err
	}
	done := showProgress(clock, length, options.Measuring)
	measured, err := timed.RunToEnd(ctx)
	done()
	if err := cmp.Or(err, context.Cause(ctx)); err != nil {
		return nil, err
	}
	return &Report{Measured: asMeasured(measured.Results), Simulated: simulated, Took: clock.took, Late: clock.late}, nil
}

// asMeasured drops what would differ each time, and digits that a sleep cannot keep to.
func asMeasured(r trace.Results) trace.Results {
	r.TraceHash = ""
	for _, milliseconds := range []*float64{&r.P50, &r.P99, &r.MaxRead} {
		*milliseconds = math.Round(*milliseconds*1000) / 1000
	}
	return r
}

// simulate also finds how long the real thing should take.
func simulate(ctx context.Context, s *scenario.Scenario, lastArrival time.Duration, progress func(float64)) (trace.Results, time.Duration, error) {
	live, err := sim.Start(ctx, s, sim.Options{Progress: progress})
	if err != nil {
		return trace.Results{}, 0, err
	}
	simulated, err := live.RunToEnd(ctx)
	if err != nil {
		return trace.Results{}, 0, err
	}
	length := live.Now()
	if length == s.Until { // nothing waits for until itself
		length = lastArrival
	}
	if length > MaxLength {
		err = lang.Errorf("its work would end at %s%s", length.Round(time.Second), tooLong)
	}
	return simulated.Results, length, err
}

func showProgress(clock *wallClock, length time.Duration, show func(share float64)) (done func()) {
	if show == nil {
		return func() {}
	}
	ctx, cancel := context.WithCancel(context.Background())
	var ticker sync.WaitGroup
	ticker.Go(func() {
		for clock.SleepWithin(ctx, 100*time.Millisecond) == nil {
			show(min(1, float64(clock.Now())/float64(max(length, 1))))
		}
	})
	return func() {
		cancel()
		ticker.Wait()
	}
}
