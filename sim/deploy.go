package sim

import (
	"context"
	"iter"
	"reflect"
	"time"

	"cachelab/sim/backend"
	"cachelab/sim/cache"
	"cachelab/sim/scenario"
	"cachelab/sim/trace"
)

// deployment is the settings in force, and the servers that run them. It is replaced, never changed.
type deployment struct {
	scenario *scenario.Scenario
	policy   cache.Policy
	dbKeys   *cache.Filter
	servers  []*server
}

func (sys *system) servers() []*server { return sys.deployed.Load().servers }

// deploy puts settings in force, at the start or on a change. Requests in flight finish under the old.
func (sys *system) deploy(ctx context.Context, s *scenario.Scenario) (err error) {
	before := sys.deployed.Load()
	d := &deployment{scenario: s, dbKeys: before.dbKeys, servers: make([]*server, s.Instances)}
	d.policy = s.Cache.PolicyWith(sys.jitter(s, s.Cache.JitterFor(s.Cache.TTL, s.Cache.JitterWindow)))
	sys.db.Configure(s.DB)
	if err := sys.redis.Configure(s.Redis); err != nil {
		return err
	}
	if s.RateLimit != nil {
		sys.tell(func(r *trace.Recorder, _ time.Duration) { r.CountAdmittedOver(s.RateLimit.Span()) })
	}
	if !reflect.DeepEqual(before.scenario.Cache.Bloom, s.Cache.Bloom) {
		if d.dbKeys, err = sys.filterOfDBKeys(ctx, s); err != nil {
			return err
		}
	}
	for instance := len(before.servers) - 1; instance >= s.Instances; instance-- {
		sys.retire(before, instance) // it stops gracefully: what it owes is still saved
	}
	copy(d.servers, before.servers)
	for instance := range d.servers {
		if instance < len(before.servers) {
			err = sys.upgrade(instance, before, d)
		} else {
			d.servers[instance], err = sys.newServer(d)
		}
		if err != nil {
			return err
		}
	}
	sys.nextServer %= s.Instances
	sys.deployed.Store(d)
	return nil
}

// filterOfDBKeys makes one filter that stands for every server's copy: the model
// is that news of an insert reaches them all at once.
func (sys *system) filterOfDBKeys(ctx context.Context, s *scenario.Scenario) (*cache.Filter, error) {
	config := s.Cache.Bloom
	if config == nil || config.Holds != cache.DBKeys {
		return nil, nil
	}
	filter := cache.NewFilter(*config)
	for id := range sys.ids(ctx, 1, s.DB.Rows) {
		filter.Add(backend.Key(id))
	}
	for _, id := range sys.rows.Written() {
		filter.Add(backend.Key(id))
	}
	if sys.drive != nil {
		for _, key := range sys.drive.Keys() {
			filter.Add(key)
		}
	}
	return filter, ctx.Err()
}

// ids is a range of rows, or those in it that the system is confined to. It is cut short if ctx ends.
func (sys *system) ids(ctx context.Context, first, last int64) iter.Seq[int64] {
	return func(yield func(int64) bool) {
		for _, id := range sys.only {
			if first <= id && id <= last && !yield(id) {
				return
			}
		}
		for id := first; sys.only == nil && id <= last && ctx.Err() == nil; id++ {
			if !yield(id) {
				return
			}
		}
	}
}

func (sys *system) jitter(s *scenario.Scenario, window time.Duration) cache.Jitter {
	tick := s.Cache.JitterClock
	switch {
	case window == 0:
		return nil
	case tick == 0:
		return cache.RandomJitter(window, sys.jitters.Int64N)
	}
	// Virtual time falls on round numbers, which a real clock's does not. The
	// model is a reading anywhere in the next second, cut down to the tick.
	return cache.ClockJitter(window, func() time.Time {
		return sys.date().Add(time.Duration(sys.jitters.Int64N(int64(time.Second)))).Truncate(tick)
	})
}

// driveJitter is in whole seconds, as the drive has it, unless jitter is proportional.
func (sys *system) driveJitter(s *scenario.Scenario) func(ttl, window time.Duration) cache.Jitter {
	return func(ttl, window time.Duration) cache.Jitter {
		jitter := sys.jitter(s, s.Cache.JitterFor(ttl, window))
		if jitter == nil || s.Cache.JitterPercent > 0 {
			return jitter
		}
		return func() time.Duration { return jitter().Truncate(time.Second) }
	}
}
