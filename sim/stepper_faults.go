package sim

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"time"

	"cachelab/sim/backend"
	"cachelab/sim/cache"
	"cachelab/sim/scenario"
	"cachelab/sim/trace"
)

// addFaults makes a move of each of the script's faults, in their order, and of each that the scenario lists.
func (st *Stepper) addFaults(lines []*scenario.Line) {
	requests := slices.Clone(st.movers)
	faults := 0
	add := func(m *Mover, number int) {
		faults++
		m.Name = "f" + strconv.Itoa(faults)
		m.Stack = -st.numbers.after(0, sight{what: m.Job, number: number})
		st.movers = append(st.movers, m)
	}
	for i, line := range lines {
		add(st.scripted(line, i), i)
	}
	for _, fault := range st.scenario.Explore.Faults {
		switch fault {
		case scenario.CallerLeaves:
			st.leavers++
			for _, request := range requests {
				if request.leave == nil {
					add(st.callerLeaving(request), request.Root)
				}
			}
		case scenario.Failover:
			st.crashes++
			for shard := 1; shard <= st.scenario.Redis.Shards; shard++ {
				add(st.failingOver(shard), shard)
			}
		default:
			add(st.listed(fault), 0)
		}
	}
}

func (st *Stepper) scripted(line *scenario.Line, place int) *Mover {
	return &Mover{
		Job:      line.Source.String(),
		possible: func() bool { return st.scenery == place },
		run: func() {
			st.scenery++
			st.sys.setFault(line)
		},
	}
}

func (st *Stepper) listed(fault scenario.Fault) *Mover {
	m := &Mover{Job: string(fault)}
	switch fault {
	case scenario.FailedDelete:
		m.possible = func() bool { return !st.redis.WillDropDelete() }
		m.run = func() {
			st.redis.DropDelete()
			st.sys.announce(cache.Event{Step: trace.FaultDelete})
		}
	case scenario.LostBroadcast:
		m.possible = func() bool { return !st.sys.dropMessage.Load() }
		m.run = func() {
			st.sys.dropMessage.Store(true)
			st.sys.announce(cache.Event{Step: trace.FaultBroadcast})
		}
	case scenario.LockExpiry:
		m.possible = func() bool { return len(st.heldLock()) > 0 }
		m.run = func() {
			for _, name := range st.heldLock() {
				st.sys.announce(cache.Event{Step: trace.RedisExpire, Key: name})
				st.redis.ExpireKey(name)
			}
		}
	case scenario.BreakerTimer:
		m.run = func() {
			st.outwaitBreaker()
			st.sys.announce(cache.Event{Step: trace.FaultTimer})
		}
	}
	return m
}

// failingOver kills a primary, and has a replica or a restart take its place at once.
func (st *Stepper) failingOver(shard int) *Mover {
	return &Mover{
		Job:      string(scenario.Failover),
		Shard:    shard,
		possible: func() bool { return st.crashes > 0 },
		run: func() {
			st.crashes--
			st.redis.FailOver(shard)
		},
	}
}

// callerLeaving cancels a request's context, at any time while it is in progress.
func (st *Stepper) callerLeaving(request *Mover) *Mover {
	request.who.Context, request.leave = context.WithCancel(context.Background())
	return &Mover{
		Job:      string(scenario.CallerLeaves),
		Root:     request.Root,
		possible: func() bool { return st.leavers > 0 && request.inProgress() },
		run: func() {
			st.leavers--
			request.leave()
			st.sys.observe(request.who, cache.Event{Step: trace.FaultCaller})
			if request.signal != nil && request.signal.ctx.Err() != nil {
				st.wake(request)
			}
		},
	}
}

// heldLock is the first row's lock that is in Redis: under Redlock, each of its copies that is.
func (st *Stepper) heldLock() []string {
	config := cmp.Or(st.scenario.Cache.Lock, new(cache.LockConfig))
	for _, id := range st.ids {
		held := slices.DeleteFunc(config.Copies(backend.Key(id)), func(name string) bool { return st.redis.Value(name) == "" })
		if len(held) > 0 {
			return held
		}
	}
	return nil
}

// outwaitBreaker is the only thing that moves the clock.
func (st *Stepper) outwaitBreaker() {
	if breaker := st.scenario.Cache.Breaker; breaker != nil {
		st.now += breaker.OpenFor + breaker.Window + time.Nanosecond
	}
}
