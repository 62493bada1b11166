package sim

import (
	"context"
	"reflect"
	"sync/atomic"
	"time"

	"cachelab/sim/cache"
	"cachelab/sim/drive"
	"cachelab/sim/overload"
	"cachelab/sim/scenario"
	"cachelab/sim/sched"
	"cachelab/sim/trace"
)

// server is one app server. A change of settings replaces its software, and a restart the whole of it.
type server struct{ atomic.Pointer[software] }

// software is a server's memory.
type software struct {
	client  *overload.Client
	limiter *overload.Limiter
	service Service
	till    *till // nil if there is no sale

	// These are the scenario's own cache, which keys as text and the drive always use.
	levels *cache.Cache
	users  *users // of levels
	aside  *cache.Aside
	behind *cache.Behind // kept under any other strategy, since it may still owe writes
	drive  *drive.Service
}

func (sys *system) newServer(d *deployment) (*server, error) {
	s := &software{client: sys.newClient(d), limiter: sys.newLimiter(d), levels: sys.newLevels(d), users: new(users)}
	s.till = sys.newTill(d)
	if sys.newService != nil {
		s.service = sys.newService(sys.host())
	}
	cold := new(server)
	cold.Store(s)
	return cold, sys.applyPolicy(s, d)
}

// upgrade rebuilds only what a change has touched, so that a new TTL does not empty L1.
func (sys *system) upgrade(instance int, before, d *deployment) error {
	s := *d.servers[instance].Load()
	was, now := before.scenario, d.scenario
	if was.Clients != now.Clients {
		s.client = sys.newClient(d)
	}
	sharesChange := now.RateLimit != nil && now.RateLimit.Shared && was.Instances != now.Instances
	if sharesChange || !reflect.DeepEqual(was.RateLimit, now.RateLimit) {
		s.limiter = sys.newLimiter(d)
	}
	if was.Sale != now.Sale {
		s.till = sys.newTill(d)
	}
	if !reflect.DeepEqual(was.Cache.Levels, now.Cache.Levels) {
		sys.retire(before, instance)
		s.levels, s.users = sys.newLevels(d), new(users)
	}
	if !reflect.DeepEqual(was.Cache, now.Cache) {
		if err := sys.applyPolicy(&s, d); err != nil {
			return err
		}
	}
	d.servers[instance].Store(&s)
	return nil
}

func (sys *system) newClient(d *deployment) *overload.Client {
	return overload.NewClient(d.scenario.Clients, sys.runtime(), sys.backoffs.Int64N)
}

func (sys *system) newLimiter(d *deployment) *overload.Limiter {
	fleet := overload.Fleet{Redis: sys.redis, Servers: d.scenario.Instances}
	return overload.NewLimiter(d.scenario.RateLimit, fleet, sys.runtime())
}

func (sys *system) newLevels(d *deployment) *cache.Cache {
	return sys.redis.NewCache(d.scenario.Cache.ConfigWith(sys.redis.Prefix, d.dbKeys, sys.runtime()))
}

// applyPolicy builds all that stands on a server's levels.
func (sys *system) applyPolicy(s *software, d *deployment) (err error) {
	if s.aside, err = cache.NewAside(s.levels, d.policy); err != nil {
		return err
	}
	if sys.newService == nil {
		s.service = sys.builtInService(s, &d.scenario.Cache)
	}
	if sys.drive == nil {
		return nil
	}
	if s.drive, err = drive.NewService(sys.drive, sys.db, s.levels, d.policy, sys.driveJitter(d.scenario)); err != nil {
		return err
	}
	s.drive.DefaultOrderOnly = d.scenario.Drive.DefaultOrderOnly
	return nil
}

func (sys *system) builtInService(s *software, settings *scenario.Cache) Service {
	aside := cacheAside{sys.host(), s.levels, s.aside}
	switch {
	case settings.Disabled:
		return uncached{aside}
	case settings.Write == scenario.WriteBehind && s.behind == nil:
		s.behind = cache.NewBehind(s.aside, sys.rows, settings.FlushAfter)
		return writeThrough{readThrough{aside, s.behind}}
	case settings.Write == scenario.WriteBehind:
		s.behind = s.behind.With(s.aside, settings.FlushAfter)
		return writeThrough{readThrough{aside, s.behind}}
	case settings.Write == scenario.WriteThrough:
		return writeThrough{readThrough{aside, cache.NewThrough(s.aside, sys.rows)}}
	case settings.ReadThrough:
		return readThrough{aside, cache.NewThrough(s.aside, sys.rows)}
	}
	return aside
}

func (sys *system) date() time.Time { return sched.Epoch.Add(sys.env.Now()) }

// runtime is the environment as a server's code sees it.
func (sys *system) runtime() cache.Runtime {
	return cache.Runtime{
		Now:          sys.date,
		Sleep:        sys.env.SleepWithin,
		After:        sys.after,
		WithTimeout:  sys.env.WithTimeout,
		Observe:      sys.observe,
		Yield:        func(_ context.Context, step string) { sys.env.Step(step) },
		Saw:          sys.saw,
		NewSemaphore: func(n int64) cache.Semaphore { return sys.env.NewSemaphore(n) },
		NewToken:     func(ctx context.Context) string { return actorOf(ctx).token() },
		ExpFloat64:   sys.luck.ExpFloat64,
		NewGroup: func() cache.Group {
			return sys.env.NewGroup(func(follower context.Context) { sys.observe(follower, cache.Event{Step: trace.FlightWait}) })
		},
	}
}
