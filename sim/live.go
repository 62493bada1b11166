package sim

import (
	"context"
	"math"
	"time"

	"cachelab/sim/backend"
	"cachelab/sim/cache"
	"cachelab/sim/scenario"
	"cachelab/sim/trace"
)

// What can be done with a run on the virtual clock, between one Advance and the next.

func (l *Live) Now() time.Duration { return l.clock.Now() }

// Census is the present, of a run that is being watched. Ledger goes with it.
func (l *Live) Census() *trace.Census {
	census := l.sys.recorder.Census()
	census.At = l.Now()
	return census
}

func (l *Live) Ledger() *trace.Ledger { return l.sys.recorder.Ledger() }

// Extend takes the same scenario with more lines, none of them in the past.
// Faults and changes that are for now happen at once.
func (l *Live) Extend(ctx context.Context, s *scenario.Scenario) error {
	l.timetable.extend(s)
	return l.Advance(ctx, l.Now())
}

// Watch is given what happens to the system, and to some of its requests.
// A line that is a hundred times as busy has ten times as many watched.
func (l *Live) Watch(see func(trace.Event)) {
	const ofABurst = 20
	l.sys.recorder.Watch(l.sys.facts(l.sys.deployed.Load().scenario), see)
	due := map[int]time.Duration{}
	l.sys.choose = func(a arrival) bool {
		if a.line.Rate == 0 {
			return a.n < ofABurst
		} else if a.at < due[a.index] {
			return false
		}
		due[a.index] = a.at + time.Duration(float64(2*time.Second)/math.Sqrt(a.line.Rate))
		return true
	}
}

// Ask runs a console command that leaves no mark.
func (l *Live) Ask(c backend.Command) (backend.Reply, error) { return l.sys.redis.Console(c) }

// LastReply is Redis's answer to the script's latest console line.
func (l *Live) LastReply() backend.Reply { return l.sys.lastReply }

// Local is what each server's L1 holds.
func (l *Live) Local() [][]cache.LocalEntry {
	all := make([][]cache.LocalEntry, len(l.sys.servers()))
	for i, s := range l.sys.servers() {
		all[i] = s.Load().levels.Local()
	}
	return all
}

// Row is what the database has committed.
func (l *Live) Row(id int64) (row string, exists bool) { return l.sys.rows.Peek(id) }
