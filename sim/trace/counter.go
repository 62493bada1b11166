package trace

import (
	"container/list"
	"time"

	"cachelab/sim/cache"
	"cachelab/sim/overload"
)

// System is what a census needs to know that no event tells.
type System interface {
	// Pool is the state of the database's connections.
	Pool() (full bool, abandoned int)
	// Subject is what a key is a copy of.
	Subject(key string) string
	// Initial is a subject's value before any write, or "". Only a row's is known.
	Initial(subject string) (value string, known bool)

	// HasNodes says whether Redis has shards, replicas, a disk or a limit on its keys.
	HasNodes() bool
	Topology() (shards, replicas int)
	// FirstOwner is the shard that starts with a slot. Shards are from 1.
	FirstOwner(slot int) int
	ShardOfKey(key string) int
	Shard(number int) ShardStatus
	Copies(key string) Copies
	// ReasonFor is the Reason of a call to Redis that has failed.
	ReasonFor(err error) string
}

// counter keeps the Census of the present. Its memory follows the requests in
// flight and the keys in Redis, not the length of the run.
type counter struct {
	now      Census
	system   System
	requests [ErrandCount]list.List // of the times at which they began, oldest first
	calls    list.List              // the same, to Redis
	inRedis  map[string]bool        // whether each key is a null
	tripped  map[int]bool           // by server
	changed  [NamedServers + 1]bool // the servers that no census has as they are now
	shardCounter
}

func newCounter(system System) *counter {
	c := &counter{system: system, inRedis: map[string]bool{}, tripped: map[int]bool{}}
	for i := range c.now.Servers {
		c.now.Servers[i] = new(Server)
	}
	if system.HasNodes() {
		c.beginShards()
	}
	return c
}

// server is one to change. Censuses share those that have not changed between them.
func (c *counter) server(instance int) *Server {
	i := min(instance, NamedServers)
	if !c.changed[i] {
		c.changed[i] = true
		c.now.Servers[i] = new(*c.now.Servers[i])
	}
	return c.now.Servers[i]
}

func (c *counter) count(actor *Actor, e *Event) {
	c.now.At = e.At
	c.now.seq = e.seq
	if tally, counted := tallies[e.Kind]; counted && (actor != nil || e.Kind == cache.BehindLost) {
		c.server(e.Server()).Tallies[tally]++
	}
	c.locate(actor, e)
	c.countKeys(e)
	c.now.Sale = c.now.Sale.After(e)
	poolFull := c.lookAtPool()
	if actor == nil {
		c.countFault(e)
		c.countShards(nil, e)
		return
	}
	if e.Node == Breaker {
		c.setBreaker(e.Instance, e.Breaker)
	}
	switch e.Kind {
	case DBQuery:
		c.now.DB.Queries[actor.Errand]++
	case cache.BloomPass:
		if actor.Errand == ToReadAbsent {
			c.server(e.Instance).Tallies[FilterLeaks]++
		}
	case overload.RateAdmit, overload.RateRefuse:
		c.now.LimitSpent = int32(e.Count)
		c.server(e.Instance).LimitSpent = int32(e.Count)
	case overload.RateReply, overload.RateUnchecked:
		c.now.LimitUnknown = e.Kind == overload.RateUnchecked
	case cache.L1Set:
		server := c.server(e.Instance)
		server.L1Peak = max(server.L1Peak, int32(e.Count))
	}
	c.countClient(actor, e)
	e.Place = placeAfter(e.Kind, actor.place, poolFull)
	c.move(actor, e.Place, e.At)
	c.countShards(actor, e)
}

func (c *counter) lookAtPool() (full bool) {
	full, c.now.DB.Abandoned = c.system.Pool()
	return full
}

func (c *counter) countClient(actor *Actor, e *Event) {
	clients := &c.now.Clients[actor.Errand]
	if Begins(e.Kind) {
		clients.Waiting++
		actor.request = c.requests[actor.Errand].PushBack(e.At)
	}
	outcome, ends := OutcomeOf(e.Kind)
	if !ends {
		return
	}
	clients.Waiting--
	clients.Ended[outcome]++
	took := e.At - c.requests[actor.Errand].Remove(actor.request).(time.Duration)
	c.now.all.add(took)
	if actor.Role == Writer {
		c.now.writes.add(took)
		return
	}
	c.now.Slowest = max(c.now.Slowest, took)
	c.now.reads.add(took)
}

func (c *counter) move(actor *Actor, to Place, at time.Duration) {
	from := actor.place
	if from == to {
		return
	}
	switch from {
	case AtRedis:
		c.calls.Remove(actor.call)
	case InDBQueue:
		c.now.DB.Wait = at - actor.since
	}
	if to == AtRedis {
		actor.call = c.calls.PushBack(at)
	}
	c.add(actor, from, -1)
	c.add(actor, to, +1)
	actor.place = to
	actor.since = at
}

func (c *counter) add(actor *Actor, place Place, n int32) {
	if place != Gone {
		c.now.Places[place][actor.Errand] += n
		c.server(actor.Instance).Places[place] += n
	}
}

func (c *counter) setBreaker(instance int, status cache.BreakerStatus) {
	server := c.server(instance)
	server.Breaker = status
	if c.tripped[instance] {
		server.Tripped--
	}
	c.tripped[instance] = status.State != cache.Closed
	if c.tripped[instance] {
		server.Tripped++
	}
}

func (c *counter) countFault(e *Event) {
	switch e.Kind {
	case RedisDown, RedisHang, RedisFlaky, RedisReadOnly:
		c.now.Redis.Faults = c.now.Redis.Faults.after(e, e.Kind)
	case RedisUp:
		c.now.Redis.Faults = c.now.Redis.Faults.after(e, "")
	case DBDown, DBUp:
		c.now.DB.Down = e.Kind == DBDown
	case BroadcastDown:
		c.now.Deaf = c.now.Deaf.after(e, e.Kind)
	case BroadcastUp:
		c.now.Deaf = c.now.Deaf.after(e, "")
	}
}

func (c *counter) countKeys(e *Event) {
	if e.Kind == cache.RedisCall && e.Value == "GET" {
		c.now.Redis.Gets++
	}
	if e.missesPrimary() || e.Errand == ToBuy {
		return
	}
	switch e.Kind {
	case RedisMoveKey:
		if c.homes[e.Key] != 0 {
			c.rehome(e.Key, e.Shard)
		}
	case RedisFlush:
		for key := range c.homes {
			c.rehome(key, 0)
		}
		clear(c.inRedis)
		c.now.Redis.Nulls = 0
	case cache.RedisDelete, RedisExpire:
		c.forgetKey(e.Key)
	case cache.RedisSet, RedisWarm:
		c.keepKey(e)
	}
	if e.restatesKey() {
		c.forgetKey(e.Key)
		if e.TTL > 0 && !isBookkeeping(e.Key) {
			c.keepKey(e)
		}
	}
	c.now.Redis.Keys = len(c.inRedis)
}

func (c *counter) keepKey(e *Event) {
	c.forgetKey(e.Key)
	c.inRedis[e.Key] = e.Value == cache.Null
	if c.isSharded() {
		c.rehome(e.Key, c.system.ShardOfKey(e.Key))
	}
	if e.Value == cache.Null {
		c.now.Redis.Nulls++
	}
}

func (c *counter) forgetKey(key string) {
	if c.inRedis[key] {
		c.now.Redis.Nulls--
	}
	delete(c.inRedis, key)
	c.rehome(key, 0)
}

// take is a copy of the present.
func (c *counter) take() *Census {
	census := c.now
	c.unshared = 0
	clear(c.changed[:])
	for errand := range ErrandCount {
		if oldest := c.requests[errand].Front(); oldest != nil {
			census.Clients[errand].Oldest = oldest.Value.(time.Duration)
		}
	}
	if oldest := c.calls.Front(); oldest != nil {
		census.Redis.OldestCall = oldest.Value.(time.Duration)
	}
	return &census
}
