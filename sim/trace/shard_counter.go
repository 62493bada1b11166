package trace

import (
	"container/list"
	"fmt"
	"slices"
	"time"

	"cachelab/sim/cache"
)

// shardCounter is the part of a counter that keeps Census.Redis.Shards.
type shardCounter struct {
	unshared uint64 // a bit for each shard that no census has as it is now

	// These are for several shards.
	queues []list.List    // of the times at which calls were sent, oldest first
	homes  map[string]int // of the keys in Redis
	owners []int          // of the slots
}

// beginShards is called once Redis is more than one plain node.
func (c *counter) beginShards() {
	shards, replicas := c.system.Topology()
	for range shards {
		c.now.Redis.Shards = append(c.now.Redis.Shards, &Shard{ShardStatus: ShardStatus{Replicas: replicas}})
	}
	if shards == 1 {
		return
	}
	c.queues = make([]list.List, shards)
	c.homes = map[string]int{}
	c.owners = make([]int, cache.Slots)
	for slot := range c.owners {
		c.owners[slot] = c.system.FirstOwner(slot)
	}
	c.listSlots()
}

func (c *counter) isSharded() bool { return len(c.now.Redis.Shards) > 1 }

// shard is one to change. Censuses share those that have not changed between them.
func (c *counter) shard(number int) *Shard {
	i := max(number, 1) - 1
	if c.unshared == 0 {
		c.now.Redis.Shards = slices.Clone(c.now.Redis.Shards)
	}
	if c.unshared&(1<<i) == 0 {
		c.unshared |= 1 << i
		c.now.Redis.Shards[i] = new(*c.now.Redis.Shards[i])
	}
	return c.now.Redis.Shards[i]
}

// locate tells an event which node it happens on.
func (c *counter) locate(actor *Actor, e *Event) {
	if c.now.Redis.Shards == nil {
		if !isAboutNodes(e.Kind) && (e.Kind != SettingsChange || !c.system.HasNodes()) {
			return
		}
		c.beginShards()
	}
	if e.Node != Redis {
		return
	}
	if c.isSharded() {
		e.Shard = c.shardOf(actor, e)
	}
	if actor == nil || e.Kind == RedisReplicate {
		return
	}
	sh := c.now.Redis.Shard(e.Shard)
	e.Stranded = sh.TwoPrimaries && sh.CutOffWith == e.Instance+1
	switch e.Kind {
	case RedisWait:
		actor.waitedFor = e.Key
	case cache.RedisCall:
		actor.waitedFor = ""
	default:
		e.toldBefore = e.Key == actor.waitedFor
	}
}

func (c *counter) shardOf(actor *Actor, e *Event) int {
	switch {
	case isAboutNodes(e.Kind), isFault(e.Kind):
		return e.Count
	case e.Kind == RedisFlush, e.Kind == ConsoleCommand:
		return 0
	case e.Kind == cache.RedisCall && slices.Contains([]string{"PING", "PUBLISH", "SCAN", "KEYS"}, e.Value):
		return 1
	case actor != nil && actor.shard != 0 && e.Kind != cache.RedisCall:
		return actor.shard
	}
	return c.system.ShardOfKey(e.Key)
}

// countShards comes after locate.
func (c *counter) countShards(actor *Actor, e *Event) {
	if c.now.Redis.Shards == nil {
		return
	}
	if actor != nil {
		c.countCall(actor, e)
	}
	switch {
	case e.Kind == RedisFlush, e.Kind == SettingsChange, e.Kind == ConsoleCommand:
		for i := range c.now.Redis.Shards {
			c.shard(i + 1).ShardStatus = c.system.Shard(i + 1)
		}
	case e.Kind == RedisUp && e.Key == "":
		c.heal(e.Count)
	case e.mayChangeNodes():
		sh := c.shard(e.Shard)
		sh.takeIn(e)
		sh.ShardStatus = c.system.Shard(max(e.Shard, 1))
		c.countMigration(e)
	}
}

func (c *counter) countCall(actor *Actor, e *Event) {
	if waits := e.Kind == RedisWait; e.Node == Redis && waits != actor.inWait {
		actor.inWait = waits
		if waits {
			c.shard(e.Shard).InWait++
		} else {
			c.shard(actor.shard).InWait--
		}
	}
	if e.Kind == cache.RedisError && e.Reason != "" && e.Reason != TimedOut {
		c.shard(e.Shard).refuse(e.Reason)
	}
	if !c.isSharded() {
		return
	}
	c.leaveQueue(actor, e)
	switch e.Kind {
	case cache.RedisCall:
		actor.shard = e.Shard
		c.shard(e.Shard).Calls++
	case RedisAsk, RedisMoved:
		actor.shard = e.RedirectsTo()
		c.shard(e.Shard).redirect(e.Kind)
	}
	if e.Place == AtRedis && actor.inQueue == nil {
		actor.inQueue = c.queues[actor.shard-1].PushBack(e.At)
		c.measureQueue(actor.shard)
	}
}

func (c *counter) leaveQueue(actor *Actor, e *Event) {
	if actor.inQueue != nil && e.Kind != RedisWait {
		c.queues[actor.shard-1].Remove(actor.inQueue)
		actor.inQueue = nil
		c.measureQueue(actor.shard)
	}
}

func (c *counter) measureQueue(number int) {
	sh, queue := c.shard(number), &c.queues[number-1]
	if sh.Waiting = queue.Len(); sh.Waiting > 0 {
		sh.OldestCall = queue.Front().Value.(time.Duration)
	}
}

// heal ends a split that has had no takeover, since no other event tells of that.
func (c *counter) heal(number int) {
	for i, sh := range c.now.Redis.Shards {
		if (number == 0 || number == i+1) && sh.CutOff && !sh.TwoPrimaries {
			c.shard(i + 1).CutOff = false
		}
	}
}

func (c *counter) countMigration(e *Event) {
	if e.Kind != RedisMigrate && e.Kind != RedisHandOver {
		return
	}
	var slots SlotRange
	if _, err := fmt.Sscanf(e.Value, "%d..%d", &slots.First, &slots.Last); err != nil {
		panic("trace: a migration of " + e.Value)
	}
	under := 1
	if e.Kind == RedisHandOver {
		under = -1
	}
	c.shard(e.Shard).Importing += under
	givers := map[int]bool{e.Shard: true}
	for slot := slots.First; slot <= slots.Last; slot++ {
		if owner := c.owners[slot]; !givers[owner] {
			givers[owner] = true
			c.shard(owner).Exporting += under
			c.shard(owner).ExportsTo = e.Shard
		}
		if e.Kind == RedisHandOver {
			c.owners[slot] = e.Shard
		}
	}
	c.listSlots()
}

func (c *counter) listSlots() {
	for i := range c.now.Redis.Shards {
		c.shard(i + 1).Slots = nil
	}
	first := 0
	for slot, owner := range c.owners {
		if slot+1 == len(c.owners) || c.owners[slot+1] != owner {
			sh := c.shard(owner)
			sh.Slots = append(sh.Slots, SlotRange{first, slot})
			first = slot + 1
		}
	}
}

// rehome counts a key on the shard that has it or, with 0, on none.
func (c *counter) rehome(key string, number int) {
	if was := c.homes[key]; was != 0 {
		c.shard(was).Keys--
		delete(c.homes, key)
	}
	if number != 0 {
		c.shard(number).Keys++
		c.homes[key] = number
	}
}
