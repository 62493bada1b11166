package playback

import (
	"time"

	"cachelab/sim/cache"
	"cachelab/sim/trace"
)

// LoadPoints is how many values a whole Moment.Load has.
const LoadPoints = 120

// Extent is the most of each thing that will have to be drawn, on any side. It fixes the scales.
type Extent struct {
	Clients       [trace.ErrandCount]int
	Places        [trace.PlaceCount]int
	Load          int
	Unsaved       int
	RedisHangs    bool
	DeletesMissed bool
	ShardQueue    int    // the most calls that wait for one of several
	Troubled      uint64 // a bit for each shard that is ever down, hot or part of a migration
}

func (x *Extent) takeIn(c, since *trace.Census) {
	for errand := range trace.ErrandCount {
		x.Clients[errand] = max(x.Clients[errand], ClientsSince(c, since, errand).Begun())
	}
	for place := range trace.PlaceCount {
		x.Places[place] = max(x.Places[place], c.In(place))
	}
	x.Load = max(x.Load, LoadOf(c))
	x.RedisHangs = x.RedisHangs || c.Redis.Faults.Has(trace.RedisHang)
	x.DeletesMissed = x.DeletesMissed || c.Counts.Of(cache.ReplayQueue) > 0
	x.Unsaved = max(x.Unsaved, c.Counts.Unsaved())
	for i, sh := range c.Redis.Shards {
		x.ShardQueue = max(x.ShardQueue, sh.Waiting)
		if sh.Dead || sh.CutOff || sh.Importing+sh.Exporting > 0 || IsHot(c, since, i+1) {
			x.Troubled |= 1 << i
		}
	}
	for _, fault := range c.Redis.Faults {
		if fault.Shard > 0 {
			x.Troubled |= 1 << (fault.Shard - 1)
		}
	}
}

// CallsSince is the calls to one of several shards, and to all, after an earlier census, which may be nil.
func CallsSince(c, since *trace.Census, shard int) (own, all int) {
	own, all = c.Redis.Shard(shard).Calls, c.Counts.Of(cache.RedisCall)
	if since != nil {
		own -= since.Redis.Shard(shard).Calls
		all -= since.Counts.Of(cache.RedisCall)
	}
	return own, all
}

// IsHot says that a shard has had far more than an even share of the calls.
func IsHot(c, since *trace.Census, shard int) bool {
	const enough = 60
	own, all := CallsSince(c, since, shard)
	return own >= enough && float64(own)/float64(all) >= 1.4/float64(len(c.Redis.Shards))+0.05
}

// ClientsSince leaves out the requests that had ended by an earlier census, which may be nil.
func ClientsSince(c, since *trace.Census, errand trace.Errand) trace.Clients {
	clients := c.Clients[errand]
	if since != nil {
		for outcome, n := range since.Clients[errand].Ended {
			clients.Ended[outcome] -= n
		}
	}
	return clients
}

// LoadOf is the queries in the database or its queue.
func LoadOf(c *trace.Census) int { return c.In(trace.InDB) + c.In(trace.InDBQueue) + c.DB.Abandoned }

// measure finds the Extent, and the database's load along the timeline.
func (l *Timeline) measure() {
	for _, s := range l.sides {
		if len(s.Trace.Censuses) == 0 {
			continue
		}
		s.load = make([]int, LoadPoints)
		var before *trace.Census
		for point := range s.load {
			now := l.census(s, l.Length*time.Duration(point+1)/LoadPoints)
			if before == nil {
				before = l.census(s, 0)
			}
			for _, c := range s.Trace.CensusesBetween(before, now) {
				l.Extent.takeIn(c, nil)
				s.load[point] = max(s.load[point], LoadOf(c))
			}
			before = now
		}
	}
}

func (l *Timeline) census(s *side, t time.Duration) *trace.Census {
	return s.Trace.CensusAt(l.clock.at(t), s.From+1+s.shownBy(t))
}
