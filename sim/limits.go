package sim

import (
	"cmp"
	"context"
	"time"

	"cachelab/sim/lang"
	"cachelab/sim/trace"
)

// lookEvery is how many units of work go by between looks at what could stop a run.
const lookEvery = 1024

func (l *Live) countTurn(ctx context.Context) {
	l.turns++
	if l.turns%lookEvery == 0 || l.sys.tookMuch.Load() {
		l.sys.tookMuch.Store(false)
		l.stopOn(l.look(ctx))
	}
}

// stopOn keeps the first error, and ignores nil.
func (l *Live) stopOn(err error) {
	if err == nil || l.stopped != nil {
		return
	}
	l.sys.tell(func(*trace.Recorder, time.Duration) { l.stopped = err }) // OnSecond reads it under the recorder's lock
	l.clock.Stop(err)
}

func stoppedBy(ctx context.Context) error {
	return lang.Errorf("run stopped: %w", context.Cause(ctx))
}

func (l *Live) look(ctx context.Context) error {
	l.progress.report(l.turns, l.sys.ended.Load(), l.clock)
	if ctx.Err() != nil {
		return stoppedBy(ctx)
	}
	return cmp.Or(l.sys.redis.Err(), l.checkJobs(), l.checkHeld())
}

// inFlight is the requests and jobs that have begun, each of which holds a stack.
func (l *Live) inFlight() int { return l.clock.Live() - l.clock.Waiting().Total() }

// checkJobs leaves room for each request in flight to have one job, such as its detached load.
func (l *Live) checkJobs() error {
	if most := 2 * l.MaxInFlight; l.inFlight() > most {
		return l.latest.Source.Errorf("at %s, requests in flight and the work that they left running passed the limit of %d; lower the rate or the retries, or shorten what they wait for",
			l.Now(), most)
	}
	return nil
}

func (l *Live) checkHeld() error {
	var total int64
	var largest holding
	for _, h := range l.sys.holdings(l.clock.Waiting()) {
		total += h.bytes
		if h.bytes > largest.bytes {
			largest = h
		}
	}
	if total > l.MaxHeldBytes {
		return l.latest.Source.Errorf("at %s, the run would need more than the limit of %d MB, most of it for %s", l.Now(), l.MaxHeldBytes/1e6, largest.advice)
	}
	return nil
}
