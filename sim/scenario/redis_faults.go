package scenario

import (
	"cmp"
	"slices"
	"time"

	"cachelab/sim/backend"
	"cachelab/sim/cache"
	"cachelab/sim/yamldoc"
)

var redisStates = []string{
	string(Down), string(Up), string(Hang), string(Flaky), string(Flush), string(ReadOnly), string(Crash), string(Isolate), string(Migrate),
}

func decodeRedisFault(v yamldoc.Value, line *Line, instances int) {
	line.State = State(v.Get("redis").OneOf("", redisStates...))
	line.Instance = decodeInstance(v.Get("instance"), instances)
	line.Shard = int(v.Get("shard").Int(0, 1, MaxShards))
	decodeFlakiness(v, line)
	decodeMove(v, line)
	switch line.State {
	case Crash, Isolate:
		line.Shard = cmp.Or(line.Shard, 1)
	case Flush:
		if line.Instance > 0 || line.Shard > 0 {
			v.Fail("flush empties all of Redis, for every server; remove shard and instance")
		}
	}
}

func decodeFlakiness(v yamldoc.Value, line *Line) {
	if line.State != Flaky {
		if v.Get("fails").Present() || v.Get("of").Present() {
			v.Fail("fails and of go only with redis: flaky")
		}
		return
	}
	line.Of = int(v.Need("of").Int(1, 1, maxCount))
	line.Fails = int(v.Need("fails").Int(1, 1, int64(line.Of)))
}

func decodeMove(v yamldoc.Value, line *Line) {
	if line.State != Migrate {
		if v.Get("slots").Present() || v.Get("for").Present() {
			v.Fail("slots and for go only with redis: migrate")
		}
		return
	}
	if line.Instance > 0 {
		v.Get("instance").Fail("slots move for every server; remove it")
	}
	v.Need("shard")
	first, last := decodeIDs(v.Need("slots"))
	if first < 0 || last >= cache.Slots {
		v.Get("slots").Fail("slots go from 0 to %d", cache.Slots-1)
	}
	line.Move = backend.Move{First: int(first), Last: int(last), To: line.Shard, Takes: v.Get("for").Duration(time.Second, time.Millisecond, MaxLatency)}
}

// HappensOnce says that a redis line leaves no fault in force for a later one to end.
func (l *Line) HappensOnce() bool { return l.State == Flush || l.State == Crash || l.State == Migrate }

// checkRedisFaults holds each against the nodes that there are.
func (s *Scenario) checkRedisFaults(items []yamldoc.Value) {
	var earlier []*Line
	for i := range s.Script {
		line, item := &s.Script[i], items[i]
		switch {
		case line.Shard > s.Redis.Shards:
			item.Get("shard").Fail("there is no shard %d; set redis.shards to at least that", line.Shard)
		case line.State == Isolate && s.Redis.Replicas == 0:
			item.Fail("isolate needs a replica to take over; set redis.replicas to 1 or more")
		case line.State == Migrate && s.Redis.Shards == 1:
			item.Fail("there is no other shard for slots to come from; set redis.shards to 2 or more")
		case line.State == Migrate && slices.ContainsFunc(earlier, line.movesSlotsOf):
			item.Fail("some of these slots are still moving then; start later, or move others")
		}
		if line.State != Crash && line.State != Isolate && line.State != Migrate {
			continue
		}
		if earlier = append(earlier, line); len(earlier) > MaxNodeFaults {
			item.Fail("is over the limit of %d crashes, splits and migrations", MaxNodeFaults)
			return
		}
	}
}

func (l *Line) movesSlotsOf(other *Line) bool {
	a, b := l.Move, other.Move
	return other.State == Migrate && a.First <= b.Last && b.First <= a.Last && l.At <= other.At+b.Takes && other.At <= l.At+a.Takes
}
