package sim

import (
	"context"
	"slices"
	"strconv"
	"time"

	"cachelab/sim/backend"
	"cachelab/sim/lang"
	"cachelab/sim/scenario"
	"cachelab/sim/sched"
	"cachelab/sim/trace"
)

// MaxActors is the most requests that a Stepper takes.
const MaxActors = 64

// ErrTooManyActors is from NewStepper.
var ErrTooManyActors = lang.Errorf("more than %d requests", MaxActors)

// StepperOptions say what a Stepper is for.
type StepperOptions struct {
	Record  bool       // keep a trace
	Service NewService // in place of the scenario's cache
	// ScriptsAfresh runs every Lua call. Otherwise each distinct one runs once, and its effect is reused.
	ScriptsAfresh bool
}

// Stepper runs a scenario's system with no clock: the caller says who takes the next step.
type Stepper struct {
	scenario *scenario.Scenario
	options  StepperOptions
	script   []arrival
	ids      []int64
	tasks    sched.Tasks
	redis    *backend.Ageless
	numbers  *numbers

	attempt
}

// attempt is all that Restart throws away.
type attempt struct {
	sys      *system
	now      time.Duration
	movers   []*Mover // requests in the script's order, then faults, then jobs
	running  *Mover
	blocked  []*Mover // in the order in which they began to wait
	woken    []*Mover
	draining bool
	began    int // the events of the set-up

	checker checker
	owned   []owned
	tokens  []string // that have been in Redis, oldest first
	opaque  map[int]Stack
	scenery int // how many of the script's faults have happened
	leavers int // how many more callers may leave
	crashes int // how many more primaries may die
}

// Mover is something that can take a step: a request, a background job or a fault.
type Mover struct {
	Name     string // the same in every schedule: "1", "2", "2.1" for 2's first job, "f1"
	Role     trace.Role
	Instance int
	Root     int    // the number of the request that it is, that it came from, or that it befalls
	Shard    int    // that a failover befalls
	Job      string // what a background job or a fault is
	Buyer    string // the id of one who buys
	Next     string // the step that it is held before; "" if it has not begun
	Stack    Stack

	who      *actor
	run      func()
	possible func() bool // if set, whether it can begin
	task     *sched.Task
	signal   *signal // that it is blocked on
	held     bool
	done     bool
	passes   int
	jobs     int
	sawTime  time.Duration
	leave    context.CancelFunc
	timing
}

// CanMove is false for one that has finished, or is waiting for another.
func (m *Mover) CanMove() bool {
	switch {
	case m.done || m.tooSoon():
		return false
	case m.task != nil:
		return m.held
	}
	return m.possible == nil || m.possible()
}

func (m *Mover) Done() bool { return m.done }

func (m *Mover) inProgress() bool { return m.task != nil && !m.done }

// NewStepper is ready at the start. Close must follow.
func NewStepper(s *scenario.Scenario, options StepperOptions) (st *Stepper, err error) {
	if err := checkSteppable(s); err != nil {
		return nil, err
	}
	st = &Stepper{scenario: withoutTime(s), options: options, numbers: newNumbers(), ids: []int64{}}
	if st.scenario.Requests() > MaxActors {
		return nil, ErrTooManyActors
	}
	all := newTimetable(st.scenario)
	for next, ok := all.next(never); ok; next, ok = all.next(never) {
		isRow := next.line.Action == scenario.ReadRows || next.line.Action == scenario.WriteRows
		if isRow && !slices.Contains(st.ids, next.id) {
			st.ids = append(st.ids, next.id)
		}
		st.script = append(st.script, next)
	}
	slices.SortStableFunc(st.script, func(a, b arrival) int { return a.index - b.index })
	st.redis = backend.NewAgeless(steps{st}, options.ScriptsAfresh)
	if err := st.start(); err != nil {
		st.Close()
		return nil, err
	}
	return st, nil
}

// start builds the system, plays the set-up, and lines up the movers.
func (st *Stepper) start() (err error) {
	st.attempt = attempt{opaque: map[int]Stack{}}
	st.checker = newChecker(st)
	st.sys, err = newSystem(context.Background(), st.scenario, setup{
		env: steps{st}, redis: st.redis.Redis, newService: st.options.Service, recording: st.options.Record,
		only: st.ids, watch: st.watch, saw: st.sawNumber,
	})
	if err != nil {
		return err
	}
	st.sys.recorder.KeepAll()
	var requests []arrival
	var faults []*scenario.Line
	for _, a := range st.script {
		switch {
		case a.line.IsTraffic() && a.line.SetUp:
			st.movers = append(st.movers, st.newRequest(a))
		case a.line.IsTraffic():
			requests = append(requests, a)
		case a.line.SetUp || a.line.Action == scenario.Warm:
			if err := st.sys.carryOut(context.Background(), a.line, roomEnough); err != nil {
				return err
			}
		default:
			faults = append(faults, a.line)
		}
		st.settle()
	}
	st.began = st.sys.recorder.Seen()
	st.sys.actors.Store(0)
	for _, a := range requests {
		st.movers = append(st.movers, st.newRequest(a))
	}
	st.addFaults(faults)
	return nil
}

// settle plays the movers that there are to their end, and drops them.
func (st *Stepper) settle() {
	for {
		next := slices.IndexFunc(st.movers, (*Mover).CanMove)
		if next < 0 {
			break
		}
		st.Move(st.movers[next])
	}
	st.movers = nil
}

func (st *Stepper) newRequest(a arrival) *Mover {
	who, work := st.sys.request(a)
	number := len(st.movers) + 1
	m := &Mover{Name: strconv.Itoa(number), Role: who.Role, Instance: who.Instance, Root: number, who: who, run: work}
	st.see(m, sight{what: string(a.line.Action), key: st.sys.keyOf(a), number: who.Instance})
	if a.line.Action == scenario.Buy {
		m.Buyer = strconv.FormatInt(a.id, 10)
	}
	if a.line.Bypass {
		st.see(m, sight{what: "bypass"})
	}
	if st.namesMatter() {
		st.see(m, sight{what: m.Name})
	}
	return m
}

// Machines is how many servers and nodes of Redis each State and each Restart goes through.
func (st *Stepper) Machines() int {
	redis := st.scenario.Redis
	return st.scenario.Instances + redis.Shards*(1+redis.Replicas)
}

// Movers lists everyone, finished or not, in an order that does not depend on the schedule.
func (st *Stepper) Movers() []*Mover { return st.movers }

// PossibleMoves is the names of those who can move. There are none once it has Finished.
func (st *Stepper) PossibleMoves() (names []string) {
	for _, m := range st.movers {
		if m.CanMove() && !st.Finished() {
			names = append(names, m.Name)
		}
	}
	return names
}

// FirstKey is the key of the first row that a request is about, or "".
func (st *Stepper) FirstKey() string {
	if len(st.ids) == 0 {
		return ""
	}
	return backend.Key(st.ids[0])
}

// Find returns the mover with a name, or nil.
func (st *Stepper) Find(name string) *Mover {
	if i := slices.IndexFunc(st.movers, func(m *Mover) bool { return m.Name == name }); i >= 0 {
		return st.movers[i]
	}
	return nil
}

// Finished says that every request and job has ended. Faults need not have happened.
func (st *Stepper) Finished() bool {
	return !slices.ContainsFunc(st.movers, func(m *Mover) bool { return !m.done && m.Role != trace.World })
}

// Stuck says that some request or job has not ended, and that none can move. Only a fault could free it.
func (st *Stepper) Stuck() bool {
	return !st.Finished() && !slices.ContainsFunc(st.movers, func(m *Mover) bool { return m.Role != trace.World && m.CanMove() })
}

// Move has one that CanMove take one step. Any that it wakes go on to their own next.
func (st *Stepper) Move(m *Mover) {
	switch {
	case m.Role == trace.World:
		st.running = m
		m.run()
		st.running = nil
		m.done = true
	case m.task == nil:
		m.passes = 1 // beginning and the first step are one move
		st.fire(m)
		m.task = st.tasks.New(m.who, func() {
			m.run()
			m.done = true
		})
		st.resume(m)
	default:
		st.resume(m)
	}
	st.resumeWoken()
}

func (st *Stepper) resume(m *Mover) {
	st.seeSurroundings(m)
	m.held = false
	st.running = m
	st.tasks.Run(m.task)
	st.running = nil
}

func (st *Stepper) resumeWoken() {
	for len(st.woken) > 0 {
		next := st.woken[0]
		st.woken = st.woken[1:]
		st.resume(next)
	}
}

// Restart goes back to the start, more cheaply than a new Stepper would.
func (st *Stepper) Restart() error {
	st.drain()
	st.redis.Reset()
	return st.start()
}

// drain lets everything in progress fail, which is the quickest way to end it.
func (st *Stepper) drain() {
	st.draining = true
	st.sys.abandoned.Store(true)
	st.redis.SetFault(backend.Scope{}, backend.Fault{Fails: 1, Of: 1})
	st.sys.db.SetDown(true)
	for _, m := range st.movers {
		if m.held {
			st.resume(m)
			st.resumeWoken()
		}
	}
	for {
		next := slices.IndexFunc(st.blocked, func(m *Mover) bool { return m.signal.mayGiveUp })
		if next < 0 {
			return
		}
		st.wake(st.blocked[next])
		st.resumeWoken()
	}
}

func (st *Stepper) Close() {
	st.drain()
	st.tasks.Close()
	st.redis.Close()
}

// Trace is what has happened so far, if it is being recorded. The actors' first
// event is at the index returned; before it is the set-up.
func (st *Stepper) Trace() (t *trace.Trace, first int) { return st.sys.recorder.SoFar(), st.began }
