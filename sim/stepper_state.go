package sim

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"io"
	"slices"
)

// State is a moment of a search. Two with equal States have the same futures, and what
// a move does depends only on Shared and on the Stack of the one that makes it.
type State struct {
	Shared Shared
	Movers []Stack // in order, of all that have not finished and are not blocked
}

// Shared stands for all that is not on one mover's stack.
type Shared struct {
	Number   int32
	Blocked  bool // someone is waiting for another
	Breached bool // the property has been broken, whatever comes next
}

// Finished is as for a Stepper.
func (s State) Finished() bool { return !s.Shared.Blocked && s.Unfinished() == 0 }

// Unfinished is how many requests and jobs have at least one move to make.
func (s State) Unfinished() (n int) {
	for _, m := range s.Movers {
		if !m.IsFault() {
			n++
		}
	}
	return n
}

// State asks each owner of shared state for its part.
func (st *Stepper) State() State {
	s := State{Shared: Shared{st.numberOf(st.writeShared), len(st.blocked) > 0, st.checker.breached()}}
	for _, m := range st.movers {
		if m.IsFree() {
			s.Movers = append(s.Movers, m.Stack)
		}
	}
	slices.Sort(s.Movers)
	return s
}

// IsFree says that it is among a State's Movers.
func (m *Mover) IsFree() bool { return !m.done && m.signal == nil }

func (st *Stepper) numberOf(write func(io.Writer)) int32 {
	n := st.numbers
	n.text.Reset()
	write(&n.text)
	digest := sha256.Sum256(n.text.Bytes()) // the text grows with the servers and the keys
	number, known := n.states[digest]
	if !known {
		number = int32(len(n.states))
		n.states[digest] = number
	}
	return number
}

// writeOutside is the state that is in no server.
func (st *Stepper) writeOutside(w io.Writer) {
	st.redis.WriteState(w, st.nameOf)
	st.sys.db.WriteState(w)
	st.sys.rows.WriteState(w)
	if st.sys.orders != nil {
		st.sys.orders.WriteState(w)
	}
	st.sys.subscriptions.writeState(w)
	fmt.Fprintln(w, st.sys.dropMessage.Load(), int64(st.now))
}

func (st *Stepper) writeShared(w io.Writer) {
	st.writeOutside(w)
	for instance := range st.sys.servers() {
		if service, ok := st.serviceOf(instance).(Stateful); ok {
			service.WriteState(w)
		}
		fmt.Fprintln(w, st.opaque[instance])
	}
	for _, o := range st.owned {
		fmt.Fprint(w, o.maker, " ")
		o.WriteState(w)
	}
	for _, m := range st.blocked {
		fmt.Fprint(w, m.Stack, " ")
	}
	fmt.Fprintln(w, len(st.tokens), st.scenery, st.leavers, st.crashes)
	st.checker.writeState(w)
	if st.tracksRequests() {
		st.writeRequests(w)
	}
}

// writeRequests is for the moves that reach from one mover to another: timers under a bound on pauses, and callers that leave.
func (st *Stepper) writeRequests(w io.Writer) {
	for _, m := range st.movers {
		if m.done || m.Stack.IsFault() {
			continue
		}
		fmt.Fprint(w, m.Name, m.inProgress(), m.who.Err() != nil, int64(m.waited))
		for _, s := range m.spans {
			if !s.request.done {
				fmt.Fprint(w, " ", s.request.Name, ":", int64(s.waited))
			}
		}
		fmt.Fprintln(w)
	}
}

// owned is a semaphore or a group. It is known by the Stack of whoever made it, and its place among others of the same.
type owned struct {
	Stateful
	maker Stack
}

func (st *Stepper) own(thing Stateful) {
	m := cmp.Or(st.running, new(Mover))
	first, _ := slices.BinarySearchFunc(st.owned, m.Stack, func(o owned, maker Stack) int { return cmp.Compare(o.maker, maker) })
	place := first
	for place < len(st.owned) && st.owned[place].maker == m.Stack {
		place++
	}
	st.owned = slices.Insert(st.owned, place, owned{thing, m.Stack})
	st.see(m, sight{what: "made", number: place - first})
}
