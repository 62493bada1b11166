package sim

import (
	"context"
	"fmt"
	"io"
	"maps"
	"strconv"
	"sync"

	"cachelab/sim/backend"
	"cachelab/sim/cache"
	"cachelab/sim/scenario"
	"cachelab/sim/trace"
)

func (sys *system) setFault(line *scenario.Line) {
	scope := backend.Scope{Server: line.Instance, Shard: line.Shard}
	switch {
	case line.Action == scenario.SetBroadcast:
		sys.setBroadcast(line)
	case line.Action == scenario.SetDB:
		sys.db.SetDown(line.State == scenario.Down)
	case line.State == scenario.Flush:
		sys.redis.Flush()
	case line.State == scenario.Crash, line.State == scenario.Isolate, line.State == scenario.Migrate:
		sys.changeNodes(line, scope) // Redis tells of these itself
		return
	default:
		sys.redis.SetFault(scope, line.Fault())
	}
	event := faultEvent(trace.Kind(string(line.Action)+"."+string(line.State)), scope)
	if line.State == scenario.Flaky {
		event.Value = strconv.Itoa(line.Fails) + "/" + strconv.Itoa(line.Of)
	}
	sys.announce(event)
	if line.Action == scenario.SetRedis && line.State == scenario.Up && line.Instance == 0 {
		sys.redis.Heal(line.Shard)
	}
}

func faultEvent(kind trace.Kind, scope backend.Scope) cache.Event {
	return cache.Event{Step: kind, Key: trace.ServerName(scope.Server), Count: scope.Shard}
}

func (sys *system) changeNodes(line *scenario.Line, scope backend.Scope) {
	switch {
	case line.State == scenario.Migrate:
		sys.redis.Migrate(line.Move)
	case line.State == scenario.Isolate:
		sys.redis.Isolate(scope)
	case scope.Server == 0:
		sys.redis.Crash(scope.Shard)
	default:
		sys.seemToCrash(scope)
	}
}

// seemToCrash is a crash for one server alone: its calls fail for as long, and nothing is lost.
func (sys *system) seemToCrash(scope backend.Scope) {
	sys.redis.SetFault(scope, backend.Fault{Fails: 1, Of: 1})
	sys.announce(faultEvent(trace.RedisDown, scope))
	sys.laterInRedis(context.Background(), backend.TakeoverJob, sys.deployed.Load().scenario.Redis.FailoverAfter, func(context.Context) {
		sys.redis.SetFault(scope, backend.Fault{})
		sys.announce(faultEvent(trace.RedisUp, scope))
	})
}

func (sys *system) setBroadcast(line *scenario.Line) {
	before := sys.subscriptions.set(line.Instance, line.State == scenario.Down)
	sys.resubscribe(func(instance int) bool { return before.isDown(instance) && !sys.subscriptions.isDown(instance) })
}

// subscriptions is which servers hear no broadcasts.
type subscriptions struct {
	mu   sync.Mutex
	down map[int]bool // by server, from 1; 0 stands for the rest
}

// set takes a server from 1, or 0 for all.
func (s *subscriptions) set(server int, down bool) (before *subscriptions) {
	s.mu.Lock()
	defer s.mu.Unlock()
	before = &subscriptions{down: maps.Clone(s.down)}
	if server == 0 || s.down == nil {
		s.down = map[int]bool{}
	}
	s.down[server] = down
	return before
}

func (s *subscriptions) isDown(instance int) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if down, own := s.down[instance+1]; own {
		return down
	}
	return s.down[0]
}

func (s *subscriptions) writeState(w io.Writer) { fmt.Fprint(w, s.down) }
