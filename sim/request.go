package sim

import (
	"cmp"
	"context"
	"errors"
	"time"

	"cachelab/sim/backend"
	"cachelab/sim/cache"
	"cachelab/sim/drive"
	"cachelab/sim/scenario"
	"cachelab/sim/trace"
)

// sampledPerLine is how many of a line's requests, evenly spaced, are kept for playback.
const sampledPerLine = 400

func evenly(a arrival) bool { return a.n*sampledPerLine%a.line.Count < sampledPerLine }

// request gives an arrival its number and its server, and returns its work.
func (sys *system) request(a arrival) (who *actor, work func()) {
	servers, instance := sys.servers(), a.line.Instance-1
	if instance < 0 || instance >= len(servers) {
		instance = sys.nextServer
		sys.nextServer = (instance + 1) % len(servers)
	}
	role, serve := trace.Writer, (*system).write
	if a.line.Action == scenario.Preload {
		role, serve = trace.Timer, (*system).preload
	} else if a.line.Action == scenario.Buy {
		serve = (*system).buy
	} else if a.line.IsRead() {
		role, serve = trace.Reader, (*system).read
	}
	who = &actor{Context: context.Background(), line: a.line, Actor: trace.Actor{
		Role: role, Errand: sys.errandOf(a), Instance: instance, Line: a.index, Chosen: sys.choose(a),
	}}
	sys.enrol(who)
	who.use(servers[instance].Load().users)
	return who, func() {
		serve(sys, who, servers[instance], a)
		sys.leave(who, sys.env.Now()-a.at) // from when it was due, so that a machine which falls behind cannot hide it
		sys.ended.Add(1)
	}
}

func (sys *system) errandOf(a arrival) trace.Errand {
	if a.line.Action == scenario.Buy {
		return trace.ToBuy
	}
	if !a.line.IsRead() {
		return trace.ToWrite
	}
	if _, exists := sys.rows.Peek(a.id); !exists && a.line.Action == scenario.ReadRows {
		return trace.ToReadAbsent
	}
	return trace.ToRead
}

// preload warms the cache as a real job must: each row that is missing costs a query.
func (sys *system) preload(who *actor, s *server, a arrival) {
	sys.observe(who, cache.Event{Step: trace.TimerFire})
	_, _ = s.Load().service.Read(who, a.id) // a row that fails is left to its first reader
	sys.observe(who, cache.Event{Step: trace.TimerDone})
}

// keyOf is the key that a request is about.
func (sys *system) keyOf(a arrival) string {
	switch a.line.Action {
	case scenario.ReadRows, scenario.WriteRows, scenario.Preload:
		return backend.Key(a.id)
	case scenario.GetKeys, scenario.SetKeys, scenario.PurgeKeys:
		return a.line.Keys[a.id]
	case scenario.Buy:
		return buyerName(a.id)
	case scenario.Usage:
		return drive.UsageKey(a.id)
	case scenario.List:
		return sys.drive.ListKey(a.id, a.order())
	case scenario.Upload, scenario.Mkdir:
		return drive.Subject(sys.drive.ListKey(a.id, drive.Orders[0]))
	}
	return drive.MetaKey(a.id)
}

// order goes on to the next sort order each time the ids come round.
func (a arrival) order() drive.Order {
	return a.line.Orders[a.n/a.line.IDs()%int64(len(a.line.Orders))]
}

func (sys *system) read(who *actor, s *server, a arrival) {
	key := sys.keyOf(a)
	least := sys.history.least(key)
	sys.observe(who, cache.Event{Step: trace.ReadStart, Key: key})
	value, err := s.call(who, a, key)
	verdict := sys.history.verdict(a.line, key, value, err, least)
	if verdict.Step == trace.ReadStale {
		age := sys.history.staleFor(key, value, a.at)
		sys.tell(func(r *trace.Recorder, _ time.Duration) { r.StaleFor(age) })
	}
	sys.observe(who, verdict)
}

// call is a read or a purchase, as a caller makes it. Most have no timeout, retry or limit, and a large run need not pay for them.
func (s *server) call(ctx context.Context, a arrival, key string) (string, error) {
	first := s.Load()
	timeout := cmp.Or(a.line.Timeout, first.client.Timeout)
	if timeout == 0 && first.client.Retries == 0 && first.limiter == nil {
		return first.attempt(ctx, a, key)
	}
	return first.client.Do(ctx, key, timeout, func(ctx context.Context) (string, error) {
		now := s.Load() // a retry meets the settings of its own time
		if err := now.limiter.Admit(ctx, key); err != nil {
			return "", err
		}
		return now.attempt(ctx, a, key)
	})
}

func (s *software) attempt(ctx context.Context, a arrival, key string) (string, error) {
	switch a.line.Action {
	case scenario.Buy:
		return s.till.buy(ctx, a.id)
	case scenario.GetKeys:
		return s.levels.Get(ctx, key)
	case scenario.Stat:
		return s.drive.Stat(ctx, a.id)
	case scenario.List:
		return s.drive.List(ctx, a.id, a.order(), a.line.Page)
	case scenario.Usage:
		return s.drive.Usage(ctx, a.id)
	}
	return s.service.Read(ctx, a.id)
}

func (sys *system) write(who *actor, s *server, a arrival) {
	key := sys.keyOf(a)
	sys.observe(who, cache.Event{Step: trace.WriteStart, Key: key})
	outcome := trace.WriteDone
	switch err := sys.writeOn(who, s.Load(), a, key); {
	case errors.Is(err, cache.ErrNotFound):
		outcome = trace.WriteAbsent
	case err != nil:
		outcome = trace.WriteError
	}
	sys.history.finish(who.changes, sys.now())
	sys.observe(who, cache.Event{Step: outcome, Key: key})
}

func (sys *system) writeOn(ctx context.Context, s *software, a arrival, key string) error {
	switch a.line.Action {
	case scenario.SetKeys:
		return s.levels.Set(ctx, key, backend.Version(1).String(), sys.deployed.Load().policy.NextTTL())
	case scenario.PurgeKeys:
		return s.levels.DeleteByPattern(ctx, key)
	case scenario.Upload:
		return s.drive.Upload(ctx, a.id)
	case scenario.Rename:
		return s.drive.Rename(ctx, a.id)
	case scenario.Move:
		return s.drive.Move(ctx, a.id, a.line.To)
	case scenario.Copy:
		return s.drive.Copy(ctx, a.id, a.line.To)
	case scenario.Delete:
		return s.drive.Delete(ctx, a.id)
	case scenario.Mkdir:
		return s.drive.Mkdir(ctx, a.id)
	}
	if a.line.Bypass {
		_, err := sys.rows.Update(ctx, a.id)
		return err
	}
	return s.service.Write(ctx, a.id)
}
