package workshop

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"hash/maphash"
	"slices"
	"time"

	"cachelab/model/workshop/wire"
	"cachelab/sim"
	"cachelab/sim/sched"
	"cachelab/sim/trace"
)

// bridge puts a learner's program in the cache's place. The system's actors tell it what
// happens, one at a time, and make the calls that it reports.
type bridge struct {
	ctx     context.Context
	stop    context.CancelCauseFunc
	program *Program
	seed    uint64
	locates bool // each wait is given its line, which takes a dump of every goroutine

	process *process
	failure error
	output  string
	dropped wire.Place // the first call that a request made without its context
	hashes  maphash.Seed
	scripts map[string]string // each as it is sent to Redis

	recall *recall // nil if every message is to reach the program

	world
}

// world is one system. The explorer goes through thousands.
type world struct {
	host        sim.Host
	timed       bool // or else nothing times out, and a timer is a move
	servers     int
	requests    []*request // by their numbers, from 1
	values      values
	inRedis     map[string]string // as the program last left it
	storedBytes int               // of those
	alarms      map[int]bool      // that are still to ring
}

func newBridge(ctx context.Context, program *Program, seed int64) *bridge {
	b := &bridge{program: program, seed: uint64(seed), hashes: maphash.MakeSeed(), scripts: map[string]string{}}
	b.ctx, b.stop = context.WithCancelCause(ctx)
	return b
}

// finish ends the program, and puts what was wrong with it before whatever error that led to.
func (b *bridge) finish(err error) error {
	b.endProcess()
	if interrupted := context.Cause(b.ctx); interrupted != nil {
		return interrupted
	}
	b.stop(nil)
	return err
}

func (b *bridge) endProcess() {
	if b.process != nil {
		b.output += b.process.close()
		b.output = b.output[max(0, len(b.output)-keptPrinted):]
		b.process = nil
	}
}

func (b *bridge) fail(err error) {
	if b.over() {
		return
	}
	b.failure = err
	b.stop(err)
	for _, r := range b.requests {
		r.wake()
	}
}

func (b *bridge) over() bool { return b.failure != nil || b.host.Abandoned() }

// newService is a sim.NewService.
func (b *bridge) newService(host sim.Host) sim.Service {
	if host.Rows != b.host.Rows {
		b.newWorld(host)
	}
	return b.startServer()
}

func (b *bridge) newWorld(host sim.Host) {
	limited, cancel := host.Runtime.WithTimeout(context.Background(), time.Second)
	defer cancel()
	_, timed := limited.Deadline()
	b.world = world{host: host, timed: timed, values: newValues(), inRedis: map[string]string{}, alarms: map[int]bool{}}
	if b.recall != nil {
		b.recall.newWorld()
	} else {
		b.resetProgram()
	}
}

// remember is for a search.
func (b *bridge) remember() {
	b.recall = &recall{send: b.send, reset: b.resetProgram, fail: b.fail, roots: map[int]*history{}}
}

func (b *bridge) resetProgram() {
	if b.process != nil && b.send(wire.Message{Reset: true}).Heavy {
		b.endProcess()
	}
	if b.process == nil && b.failure == nil {
		process, err := startProcess(b.ctx, b.program.binary, b.program.folder)
		if err != nil {
			b.fail(err)
			return
		}
		b.process = process
	}
}

func (b *bridge) startServer() *service {
	b.servers++
	s := &service{bridge: b, number: b.servers}
	b.atOnce(s, wire.Message{Start: &wire.Start{Seed: b.seed<<20 + uint64(s.number)}})
	return s
}

// exchange reports nothing once the program has failed.
func (b *bridge) exchange(m wire.Message) wire.Report {
	if b.recall == nil || b.over() {
		return b.send(m)
	}
	return b.recall.exchange(m)
}

func (b *bridge) send(m wire.Message) wire.Report {
	if b.over() {
		return wire.Report{}
	}
	m.Now = b.host.Runtime.Now().Sub(sched.Epoch)
	report, trouble := b.process.exchange(m)
	if trouble != nil {
		b.fail(trouble)
		return wire.Report{}
	}
	return report
}

// tell sends a message about a request, and hands out whatever the code does next.
// about says what it is, in words that are the same in every order.
func (b *bridge) tell(r *request, teller *worker, m wire.Message, about uint64) {
	m.Server, m.Request = r.service.number, r.number
	m.Cancel = r.gaveUp || errors.Is(r.ctx.Err(), context.Canceled)
	r.service.told = b.hash(r.service.told, r.token, about, m.Cancel)
	report := b.exchange(m)
	for _, end := range report.Ends {
		if ended := b.requests[end.Request-1]; ended.ctx != nil {
			ended.end = &end
			ended.wake()
		}
	}
	for _, c := range report.Calls {
		b.handOut(c, r, teller)
	}
	if b.timed {
		b.setAlarms(r, report)
	}
}

func (b *bridge) setAlarms(r *request, report wire.Report) {
	for _, alarm := range report.Alarms {
		b.alarms[alarm.ID] = true
		b.host.Alarm(r.ctx, alarm.Wait, func() {
			if b.alarms[alarm.ID] {
				delete(b.alarms, alarm.ID)
				b.tell(r, nil, wire.Message{}, 0)
			}
		})
	}
	for _, id := range report.CalledOff {
		delete(b.alarms, id)
	}
}

// hash is for the explorer, so a timed run does not pay for it.
func (b *bridge) hash(things ...any) uint64 {
	if b.timed {
		return 0
	}
	var h maphash.Hash
	h.SetSeed(b.hashes)
	for _, thing := range things {
		switch thing := thing.(type) {
		case wire.Answer, []string: // which have slices
			fmt.Fprintf(&h, "%#v", thing)
		default:
			maphash.WriteComparable(&h, maphash.Comparable(b.hashes, thing))
		}
	}
	return h.Sum64()
}

// atOnce plays a request outside the run: its calls take no time and meet no fault, and a timer fires only if it cannot end otherwise.
func (b *bridge) atOnce(s *service, first wire.Message) {
	b.requests = append(b.requests, &request{service: s})
	first.Server, first.Request = s.number, len(b.requests)
	var timers []wire.Call
	messages, ended := []wire.Message{first}, false
	answer := func(c wire.Call) {
		if len(messages) > maxCallsAtStart {
			b.fail(endless(c.At, maxCallsAtStart))
		}
		messages = append(messages, wire.Message{Server: first.Server, Request: first.Request, Answer: b.answerAtOnce(c)})
	}
	for sent := 0; sent < len(messages) && !b.over(); sent++ {
		report := b.exchange(messages[sent])
		ended = ended || slices.ContainsFunc(report.Ends, func(e wire.End) bool { return e.Request == first.Request })
		for _, c := range report.Calls {
			if c.Kind == wire.Timer {
				timers = append(timers, c)
			} else {
				answer(c)
			}
		}
		if !ended && sent == len(messages)-1 && len(timers) > 0 {
			slices.SortStableFunc(timers, func(a, b wire.Call) int { return cmp.Compare(a.Timeout, b.Timeout) })
			answer(timers[0])
			timers = timers[1:]
		}
	}
	switch {
	case ended:
	case first.Start != nil:
		b.fail(problem(Deadlock, b.locate(first.Server, first.Request), "New waits here, but no time passes and no request comes until it has returned",
			"New 等在这里，可是它返回之前，时间不会走，请求也不会来"))
	default:
		b.deadlock(first.Server, first.Request)
	}
}

func (b *bridge) locate(server, request int) wire.Place {
	return b.exchange(wire.Message{Server: server, Request: request, Locate: true}).Waiting
}

func (b *bridge) deadlock(server, request int) {
	b.fail(problem(Deadlock, b.locate(server, request), "a request waits here for ever: nothing that is left can wake it", "有请求永远等在这里：已经没有谁能唤醒它了"))
}

func (b *bridge) at(ctx context.Context, place wire.Place) {
	if place.File != "" {
		b.host.At(ctx, trace.Line{File: place.File, Number: place.Line})
	}
}
