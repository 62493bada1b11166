// Package sim runs a scenario on the real cache code and a virtual clock, and
// returns the trace. It knows nothing of terminals.
package sim

import (
	"cmp"
	"context"
	"math"
	"time"

	"cachelab/sim/backend"
	"cachelab/sim/lang"
	"cachelab/sim/scenario"
	"cachelab/sim/sched"
	"cachelab/sim/trace"
)

// Options say what a run is for.
type Options struct {
	// Record keeps events and series for playback. Without it, there are only results.
	Record bool
	// For is what the recording will be read for. It is cheaper if that is not pictures.
	For trace.Purpose
	// Progress, if set, is told now and then what share of the work is done.
	Progress func(share float64)
	// OnSecond, if set, is given each second in which something happened, as it ends.
	OnSecond func(trace.Second)
	// Redis, if set, is a real server to use in place of the embedded one.
	Redis *backend.Address
	// Service, if set, serves reads and writes in place of the scenario's cache.
	Service NewService
	// Clock, if set, takes the place of the virtual one.
	Clock Clock
}

// Clock is an Environment in which a script is played by its times.
type Clock interface {
	sched.Environment
	// AdvanceTo lets time pass until t. RunDue lets what is due at this instant go first.
	AdvanceTo(t time.Duration)
	RunDue()
	// Start begins a request, and does not wait for its end. ctx says whose it is.
	Start(ctx context.Context, request func())
	// Live is how many requests and jobs have not ended, and Finish returns once none is left.
	Live() int
	Finish()
	// Waiting is the jobs, among the live, that have yet to begin. Horizon is when the longest sleep ends.
	Waiting() sched.Waiting
	Horizon() time.Duration
	// Watch has look called between one task's turn and the next. After Stop, nothing waits.
	Watch(look func())
	Stop(cause error)
}

const never time.Duration = math.MaxInt64

// Run on the virtual clock gives the same trace for the same scenario, on any machine.
func Run(ctx context.Context, s *scenario.Scenario, options Options) (*trace.Trace, error) {
	if s.Rig != nil && options.Redis != nil {
		return nil, lang.Errorf("a rig has no Redis, so it cannot run on a real one")
	} else if s.Rig != nil {
		return s.Rig.Run(ctx, options.Progress)
	}
	live, err := Start(ctx, s, options)
	if err != nil {
		return nil, err
	}
	return live.RunToEnd(ctx)
}

// Live is a run that its caller advances, and may add to as it goes. However
// it is stepped, it does what Run would with the whole script.
type Live struct {
	// Passing either stops the run with an error. Start sets them to the limits for any scenario.
	MaxInFlight  int
	MaxHeldBytes int64

	sys       *system
	clock     Clock
	timetable *timetable
	until     time.Duration
	progress  progress
	latest    *scenario.Line // that has been played, and is blamed for passing a limit
	turns     int
	stopped   error
}

// Start leaves the clock at 0. Finish or RunToEnd must follow.
func Start(ctx context.Context, s *scenario.Scenario, options Options) (*Live, error) {
	clock := options.Clock
	if clock == nil {
		clock = sched.New(uint64(s.Seed))
	}
	redis, err := backend.NewRedis(ctx, options.Redis, clock)
	if err != nil {
		return nil, err
	}
	sys, err := newSystem(ctx, s, setup{env: clock, redis: redis, newService: options.Service, recording: options.Record, purpose: options.For})
	if err != nil {
		redis.Close()
		return nil, err
	}
	l := &Live{
		MaxInFlight: scenario.MaxInFlight, MaxHeldBytes: scenario.MaxHeldBytes, sys: sys, clock: clock,
		timetable: newTimetable(s), until: cmp.Or(s.Until, never), progress: progress{show: options.Progress, total: s.Requests()},
	}
	if options.OnSecond != nil {
		sys.recorder.OnSecond = func(second trace.Second) {
			if redis.Err() == nil && l.stopped == nil { // or it would count a real failure as the scenario's
				options.OnSecond(second)
			}
		}
	}
	return l, nil
}

// RunToEnd plays the rest of the script, and finishes.
func (l *Live) RunToEnd(ctx context.Context) (*trace.Trace, error) {
	_ = l.Advance(ctx, l.until) // it leaves its error in stopped
	result := l.finish(ctx)
	if err := cmp.Or(l.sys.redis.Err(), l.stopped); err != nil {
		return nil, err
	}
	return result, nil
}

// Advance plays the script up to a time, whatever the scenario's own until.
// After an error, the run can only be finished.
func (l *Live) Advance(ctx context.Context, until time.Duration) error {
	l.clock.Watch(func() { l.countTurn(ctx) })
	for l.stopped == nil {
		next, ok := l.timetable.next(until)
		if !ok {
			break
		}
		l.clock.AdvanceTo(next.at)
		l.stopOn(l.play(ctx, next))
	}
	if until != never && l.stopped == nil {
		l.clock.AdvanceTo(until)
		l.sys.tell((*trace.Recorder).Tick)
	}
	return l.stopped
}

// play never waits for a request: callers do not slow down because the system has.
func (l *Live) play(ctx context.Context, a arrival) error {
	if a.line.IsTraffic() {
		l.clock.RunDue()
	}
	if l.stopped != nil {
		return nil
	}
	l.latest = a.line
	if !a.line.IsTraffic() {
		return l.carryOut(ctx, a.line)
	}
	if ctx.Err() != nil {
		return stoppedBy(ctx)
	}
	if l.inFlight() >= l.MaxInFlight {
		return a.line.Source.Errorf("at %s, requests in flight passed the limit of %d; lower the rate, or shorten what they wait for",
			a.at, l.MaxInFlight)
	}
	l.clock.Start(l.sys.request(a))
	l.progress.begin(a.at)
	l.countTurn(ctx)
	return nil
}

// carryOut looks at once at a server that is replaced, since its successor may take a large filter.
func (l *Live) carryOut(ctx context.Context, line *scenario.Line) error {
	if err := l.sys.carryOut(ctx, line, l.checkHeld); err != nil || len(l.sys.retirees) == 0 {
		return err
	}
	return l.checkHeld()
}

// Finish lets the work in flight end, and frees all that the run holds.
func (l *Live) Finish() *trace.Trace { return l.finish(context.Background()) }

func (l *Live) finish(ctx context.Context) *trace.Trace {
	defer l.sys.redis.Close()
	l.clock.Watch(func() { l.countTurn(ctx) })
	l.clock.Finish()
	return l.sys.recorder.Finish(l.sys.now())
}
