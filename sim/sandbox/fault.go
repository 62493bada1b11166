package sandbox

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"time"

	"cachelab/sim/scenario"
	"cachelab/sim/yamldoc"
)

// Fault is trouble that one key brings on.
type Fault int

const (
	RedisDown Fault = iota
	RedisHang
	RedisFlaky
	RedisFlush
	Restart
	Flood
	HotKey
	SlowDB
	DBDown
	Crash // of the first shard's primary, which has row 1
	FaultCount
)

// Mark is the fault's key.
func (f Fault) Mark() string { return strconv.Itoa((int(f) + 1) % 10) }

const (
	burst     = 15 * time.Second
	floodIDs  = 100_000
	floodRate = 500
	hotRate   = 2000
	slowdown  = 10
)

var redisStates = map[Fault]scenario.State{RedisDown: scenario.Down, RedisHang: scenario.Hang, RedisFlaky: scenario.Flaky}

// Inject brings a fault on, or ends one that lasts until it is ended.
func (s *Session) Inject(ctx context.Context, f Fault) error {
	return s.doLine(ctx, f.Mark(), s.lineFor(f))
}

func (s *Session) lineFor(f Fault) string {
	active, usual := s.Active(f), s.scenario.DB.Latency
	switch {
	case active && redisStates[f] != "":
		return "{redis: up}"
	case f == RedisFlaky:
		return "{redis: flaky, fails: 1, of: 2}"
	case redisStates[f] != "":
		return fmt.Sprintf("{redis: %s}", redisStates[f])
	case f == RedisFlush:
		return "{redis: flush}"
	case f == Crash:
		return "{redis: crash}"
	case f == Restart:
		return fmt.Sprintf("{restart: %d}", len(s.past(f))%s.present.Instances+1)
	case f == Flood:
		return fmt.Sprintf("{read: %d..%d, rate: %d, for: %s, pick: uniform}", 2*MaxRows, 2*MaxRows+floodIDs, floodRate, burst)
	case f == HotKey:
		return fmt.Sprintf("{read: 1, rate: %d, for: %s}", hotRate, burst)
	case f == SlowDB && active:
		return fmt.Sprintf("{change: {db.latency: %s}}", yamldoc.FormatDuration(usual))
	case f == SlowDB:
		return fmt.Sprintf("{change: {db.latency: %s}}", yamldoc.FormatDuration(slowdown*max(usual, time.Millisecond)))
	case active:
		return "{db: up}"
	}
	return "{db: down}"
}

// Active says whether a fault is in force.
func (s *Session) Active(f Fault) bool {
	switch f {
	case RedisDown, RedisHang, RedisFlaky:
		return s.state(scenario.SetRedis) == redisStates[f]
	case DBDown:
		return s.state(scenario.SetDB) == scenario.Down
	case Crash:
		return s.live.Census().Redis.Shard(1).Dead
	case SlowDB:
		return s.present.DB.Latency > s.scenario.DB.Latency
	case Flood, HotKey:
		return slices.ContainsFunc(s.past(f), func(a Act) bool { return s.Now() < a.At+burst })
	}
	return false
}

func (s *Session) past(f Fault) []Act {
	return slices.DeleteFunc(slices.Clone(s.Tape.Acts), func(a Act) bool { return a.Mark != f.Mark() || a.At > s.Now() })
}

// state is what the latest line of its kind has left.
func (s *Session) state(action scenario.Action) (state scenario.State) {
	var since time.Duration
	for _, line := range s.scenario.Script {
		if line.Action == action && !line.HappensOnce() && since <= line.At && line.At <= s.Now() {
			state, since = line.State, line.At
		}
	}
	return state
}
