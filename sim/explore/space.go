package explore

import (
	"context"
	"encoding/binary"
	"slices"

	"cachelab/sim"
	"cachelab/sim/lang"
	"cachelab/sim/scenario"
)

// path is a schedule, by the Stack of whoever makes each move. Movers with the same Stack are alike.
type path []sim.Stack

// space is the states of a scenario. A search walks it on numbers alone, and the
// code runs only for a move that has not been seen in the same shared state before.
type space struct {
	ctx      context.Context
	property scenario.Property
	root     sim.State
	path     path // from the root to the state that is being looked at

	outcomes map[move]outcome
	endings  map[sim.Shared]bool // whether to finish there is to end stale

	stepper *sim.Stepper
	played  path // by the stepper
	spoilt  bool // the stepper must restart, whatever it has played

	budget, steps, kept   int
	states, replays, work int
	progress              func(float64)
}

type move struct {
	shared int32
	mover  sim.Stack
}

type outcome struct {
	possible bool
	shared   sim.Shared
	movers   []sim.Stack // that take the mover's place: itself, its jobs, and any that it woke
}

func newSpace(ctx context.Context, stepper *sim.Stepper, property scenario.Property) *space {
	return &space{
		ctx: ctx, property: property, root: stepper.State(), stepper: stepper, replays: 1,
		outcomes: map[move]outcome{}, endings: map[sim.Shared]bool{},
	}
}

// allow begins a search, with a budget of its own.
func (x *space) allow(budget int, progress func(float64)) {
	x.budget, x.progress = budget, progress
	x.steps, x.kept, x.path = 0, 0, path{}
}

// keep counts a state against the budget: as two steps, or more for a large one, which bounds the memory.
func (x *space) keep(s sim.State) error {
	x.states++
	x.kept += 2 + len(s.Movers)/4
	return x.spend(0)
}

// spend counts steps of the code.
func (x *space) spend(steps int) error {
	const lookEvery = 2048
	x.steps += steps
	spent := max(x.steps, x.kept)
	if spent > x.budget {
		return errBudget
	}
	x.work += 1 + steps
	if x.work < lookEvery {
		return nil
	}
	x.work = 0
	if x.progress != nil {
		x.progress(float64(spent) / float64(x.budget))
	}
	return x.ctx.Err()
}

// after is the state that a move leads to from s, which is at the end of x.path. It is built in room.
func (x *space) after(s sim.State, mover sim.Stack, room []sim.Stack) (next sim.State, possible bool, err error) {
	m := move{s.Shared.Number, mover}
	o, known := x.outcomes[m]
	if !known {
		if o, err = x.run(s, mover); err != nil {
			return sim.State{}, false, err
		}
		x.outcomes[m] = o
	}
	if !o.possible {
		return sim.State{}, false, nil
	}
	movers := without(append(room[:0], s.Movers...), mover)
	for _, added := range o.movers {
		place, _ := slices.BinarySearch(movers, added)
		movers = slices.Insert(movers, place, added)
	}
	return sim.State{Shared: o.shared, Movers: movers}, true, nil
}

func without(movers []sim.Stack, one sim.Stack) []sim.Stack {
	if i := slices.Index(movers, one); i >= 0 {
		return slices.Delete(movers, i, i+1)
	}
	return movers
}

// run makes a move on the real code.
func (x *space) run(s sim.State, mover sim.Stack) (outcome, error) {
	if err := x.catchUp(); err != nil {
		return outcome{}, err
	}
	m, err := x.moverWith(mover)
	if err != nil || !m.CanMove() {
		return outcome{}, err
	}
	x.stepper.Move(m)
	x.played = append(x.played, mover)
	next := x.stepper.State()
	for _, bystander := range without(slices.Clone(s.Movers), mover) {
		next.Movers = without(next.Movers, bystander)
	}
	return outcome{true, next.Shared, next.Movers}, x.spend(x.costOfNewMove())
}

// costOfNewMove is in steps. It is more in a large system, so that a budget bounds the time there too.
func (x *space) costOfNewMove() int {
	const usualMachines = 64
	return 1 + max(0, x.stepper.Machines()-usualMachines)
}

// catchUp brings the stepper to the end of x.path: on from where it stands if it can, or else from the start.
func (x *space) catchUp() error {
	onTheWay := len(x.played) <= len(x.path) && slices.Equal(x.played, x.path[:len(x.played)])
	if x.spoilt || !onTheWay {
		x.replays++
		x.played, x.spoilt = x.played[:0], false
		if err := x.stepper.Restart(); err != nil {
			return err
		}
	}
	ahead := x.path[len(x.played):]
	for _, mover := range ahead {
		m, err := x.moverWith(mover)
		if err != nil || !m.CanMove() {
			return ErrUnrepeatable
		}
		x.stepper.Move(m)
		x.played = append(x.played, mover)
	}
	return x.spend(len(ahead))
}

// ErrUnrepeatable is from Search, for a Service that is not deterministic.
var ErrUnrepeatable = lang.Errorf("the code took other steps when the same order was played again, so it cannot be explored")

func (x *space) moverWith(stack sim.Stack) (*sim.Mover, error) {
	for _, m := range x.stepper.Movers() {
		if m.Stack == stack && m.IsFree() {
			return m, nil
		}
	}
	return nil, ErrUnrepeatable
}

// endsStale is for a state that has finished, at the end of x.path.
func (x *space) endsStale(s sim.State) (bool, error) {
	stale, known := x.endings[s.Shared]
	if known {
		return stale, nil
	}
	if err := x.catchUp(); err != nil {
		return false, err
	}
	x.spoilt = true
	x.endings[s.Shared] = x.stepper.EndsStale()
	return x.endings[s.Shared], nil
}

// breaks says whether the property is broken in s, which is at the end of x.path.
func (x *space) breaks(s sim.State) (bool, error) {
	if x.property == scenario.EndsStale && s.Finished() {
		return x.endsStale(s)
	}
	return s.Shared.Breached, nil
}

// isStuck is sim.Stepper.Stuck for s, which is at the end of x.path.
func (x *space) isStuck(s sim.State) (bool, error) {
	var room [roomForMovers]sim.Stack
	for _, mover := range s.Movers {
		if mover.IsFault() {
			continue
		}
		if _, possible, err := x.after(s, mover, room[:]); possible || err != nil {
			return false, err
		}
	}
	return !s.Finished(), nil
}

// roomForMovers is enough for most states, so that a move need not allocate.
const roomForMovers = 16

// appendKey is s as a map's key.
func appendKey(key []byte, s sim.State) []byte {
	key = binary.AppendUvarint(key, uint64(s.Shared.Number))
	for _, mover := range s.Movers {
		key = binary.AppendVarint(key, int64(mover))
	}
	return key
}
