package sim

import (
	"bytes"
	"crypto/sha256"
	"slices"

	"cachelab/sim/cache"
	"cachelab/sim/scenario"
	"cachelab/sim/trace"
)

// Stack numbers the sequence of things that a mover has seen. The code is deterministic, so
// that stands for its whole stack: two movers with the same Stack can take each other's place.
type Stack int32

// IsFault says that the mover is one, and so need never move.
func (s Stack) IsFault() bool { return s < 0 }

// sight is one thing that a mover has seen.
type sight struct {
	what, key, value string
	number           int
}

// numbers outlive a Restart, so that the same thing has the same number in every schedule.
type numbers struct {
	stacks map[sequence]Stack
	states map[[sha256.Size]byte]int32
	text   bytes.Buffer
}

type sequence struct {
	before Stack
	latest sight
}

func newNumbers() *numbers {
	return &numbers{stacks: map[sequence]Stack{}, states: map[[sha256.Size]byte]int32{}}
}

func (n *numbers) after(before Stack, latest sight) Stack {
	s := sequence{before, latest}
	stack, known := n.stacks[s]
	if !known {
		stack = Stack(len(n.stacks) + 1)
		n.stacks[s] = stack
	}
	return stack
}

func (st *Stepper) see(m *Mover, s sight) { m.Stack = st.numbers.after(m.Stack, s) }

// namesMatter says that like requests cannot take each other's place, since the state tells them apart.
func (st *Stepper) namesMatter() bool {
	return st.tracksRequests() || st.options.Service != nil
}

func (st *Stepper) tracksRequests() bool {
	return st.scenario.Explore.MaxPause > 0 || slices.Contains(st.scenario.Explore.Faults, scenario.CallerLeaves)
}

// watch takes an event for something that its mover has seen.
func (st *Stepper) watch(_ *actor, e cache.Event) {
	if st.draining {
		return
	}
	m := st.running
	st.checker.observe(m, e)
	if m == nil {
		return
	}
	switch e.Step {
	case cache.RedisCall: // its Step follows
		return
	case trace.RedisReplicate, trace.RedisUnsent: // no mover's code is told
		return
	case cache.L1Set:
		e.Count = 0 // L1's size, which the mover never sees
	}
	st.see(m, sight{string(e.Step), e.Key, st.nameOf(e.Value), e.Count})
}

func (st *Stepper) sawNumber(number uint64) {
	if st.running != nil {
		st.see(st.running, sight{what: "number", number: int(number)})
	}
}

// seeSurroundings is for what a mover can find out with no event to show it.
func (st *Stepper) seeSurroundings(m *Mover) {
	if st.draining || m.isInRedis() {
		return
	}
	if m.sawTime != st.now {
		m.sawTime = st.now
		st.see(m, sight{what: "time", number: int(st.now)})
	}
	if m.leave != nil && m.who.Err() != nil {
		st.see(m, sight{what: "caller has left"})
	}
	if _, reports := st.serviceOf(m.Instance).(Stateful); !reports {
		st.seeAllThereIs(m)
	}
}

// seeAllThereIs is for a Service that reports nothing. Its memory, and the stack of each of its
// requests, can depend on whatever Redis and the database held at any step taken on that server.
func (st *Stepper) seeAllThereIs(m *Mover) {
	outside := st.numberOf(st.writeOutside)
	told := st.numbers.after(st.opaque[m.Instance], sight{what: "outside", number: int(outside)})
	told = st.numbers.after(told, sight{what: "mover", number: int(m.Stack)})
	st.opaque[m.Instance] = told
	m.Stack = told
}

func (st *Stepper) serviceOf(instance int) Service { return st.sys.servers()[instance].Load().service }
