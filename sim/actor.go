package sim

import (
	"cmp"
	"context"
	"strconv"
	"sync/atomic"
	"time"

	"cachelab/sim/backend"
	"cachelab/sim/cache"
	"cachelab/sim/scenario"
	"cachelab/sim/trace"
)

// actor is a request or a background job, and its own context. A run does not
// end that: when it is cancelled, it lets the work in flight finish.
type actor struct {
	context.Context
	trace.Actor

	job     string           // its kind, if it is one
	nextJob string           // the kind of the next that it starts, if that is no plain timer
	changes []backend.Change // that it has committed
	using   *users           // of the levels that it began on

	line        *scenario.Line // for its pause
	paused      bool           // it has had its pause
	frozenUntil atomic.Int64   // its jobs wait for this time
}

type actorKey struct{}

func (a *actor) Value(key any) any {
	if key == (actorKey{}) {
		return a
	}
	return a.Context.Value(key)
}

func actorOf(ctx context.Context) *actor { return ctx.Value(actorKey{}).(*actor) }

// nobody is the origin of a job that no request has caused.
func nobody() *actor { return &actor{Context: context.Background(), Actor: trace.Actor{Chosen: true}} }

// enrol gives an actor its number.
func (sys *system) enrol(who *actor) {
	who.ID = int(sys.actors.Add(1))
	who.Root = cmp.Or(who.Root, who.ID)
}

const tokenMark = "#"

func (a *actor) token() string { return tokenMark + strconv.Itoa(a.ID) }

func (a *actor) wrote(e cache.Event) backend.Change {
	change := backend.Change{Subject: e.Key, Version: backend.VersionOf(e.Value)}
	a.changes = append(a.changes, change)
	return change
}

// The kinds of background job.
const timerJob, retryJob, messageJob, replicaJob, logJob = "timer", "retry", "message", "replica", "log"

func jobOf(origin *actor, kind string, instance int) *actor {
	return &actor{Context: context.Background(), job: kind, Actor: trace.Actor{
		Root: origin.Root, Role: trace.Timer, Errand: origin.Errand, Instance: instance, Line: origin.Line, Chosen: origin.Chosen,
	}}
}

// background runs a job on a server, as an actor of its own, once wait has passed.
func (sys *system) background(origin *actor, kind string, instance int, wait time.Duration, job func(context.Context)) {
	who, work := sys.newJob(origin, kind, instance, wait, job)
	sys.env.After(who, wait, work)
}

func (sys *system) newJob(origin *actor, kind string, instance int, wait time.Duration, job func(context.Context)) (who *actor, work func()) {
	who = jobOf(origin, kind, instance)
	who.use(origin.using)
	if wait == 0 && kind == timerJob { // it is doing its request's load
		who.line, who.paused = origin.line, origin.paused
	}
	return who, func() {
		sys.wait(time.Duration(origin.frozenUntil.Load()) - sys.env.Now())
		sys.enrol(who)
		sys.observe(who, beginningOf(kind, wait))
		job(who)
		sys.observe(who, cache.Event{Step: trace.TimerDone})
		sys.leave(who, 0)
	}
}

func beginningOf(job string, wait time.Duration) cache.Event {
	switch job {
	case messageJob:
		return cache.Event{Step: trace.BroadcastHear}
	case logJob:
		return cache.Event{Step: trace.LogHear}
	}
	return cache.Event{Step: trace.TimerFire, TTL: wait}
}

// after is how a server's code starts a job.
func (sys *system) after(ctx context.Context, wait time.Duration, job func(context.Context)) {
	origin := actorOf(ctx)
	kind := cmp.Or(origin.nextJob, timerJob)
	origin.nextJob = ""
	sys.background(origin, kind, origin.Instance, wait, job)
}

// pauseIfDue stalls a request, once, at the step that its line asks for.
func (sys *system) pauseIfDue(who *actor, e cache.Event) {
	if who.paused || !who.line.PausesAfter(e.Step) {
		return
	}
	who.paused = true
	sys.observe(who, cache.Event{Step: trace.Pause, Key: e.Key, TTL: who.line.Pause})
	if who.line.PauseAt == scenario.Frozen {
		who.frozenUntil.Store(int64(sys.env.Now() + who.line.Pause))
	}
	sys.wait(who.line.Pause)
}
