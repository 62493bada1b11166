package scale

import (
	"context"
	"fmt"
	"slices"

	"cachelab/sim/rig"
	"cachelab/sim/setting"
)

// Outcome is what a read finds after the nodes have changed.
type Outcome uint8

const (
	Unread   Outcome = iota
	Hit              // the key stayed, or its data went with it
	Miss             // its node has never seen it
	Unserved         // its node is dead, and nothing has taken its place
)

// Shards is keys being placed on nodes, and read again after a node joins or dies.
type Shards struct {
	Placement Placement
	Nodes     []Shard
	Changed   Node     // that has joined or died; 0 until then
	Lookups   []Lookup // the first few keys
	Following int      // the lookup in hand, or -1
	KeyCount  int
	Outcomes  [Unserved + 1]int
}

// Shard is the keys that belong to one node.
type Shard struct {
	Node           Node
	Kept, Gained   int
	Dead, Promoted bool // Promoted: its replica has taken its place
}

// Lookup is where one key was put, and where it was looked for afterwards.
type Lookup struct {
	Key      string
	From, To Node
	Outcome  Outcome
}

func (Shards) Snapshot() {}

const (
	followedKeys = 5
	sweepFrames  = 5
	dyingNode    = Node('B')
)

type shardingSettings struct {
	scheme, change            string
	nodes, virtualNodes, keys int
	replicas, oneTag          bool
	seed                      uint64
}

var ShardingKind = rig.Register(rig.Kind[Shards]{
	Name:   "sharding",
	Events: []string{"start", "place", "fill", "full", "change", "read", "sweep"},
	Measures: []string{
		"placed", "fullest_pct", "emptiest_pct", "moved_pct", "missed_pct", "unserved_pct", "changed_share_pct", "receivers", "points",
	},
	Pictures: []string{"placement"},
	Read: func(o *setting.Options) rig.Play[Shards] {
		var c shardingSettings
		c.scheme = o.OneOf("scheme", "modulo", "ring", "slots").
			Means("modulo", "hash mod N", "哈希取模").
			Means("ring", "a hash ring", "一致性哈希").
			Means("slots", "hash slots", "哈希槽").
			Label("Sharding scheme", "分片方式").Help("Hash mod N, a consistent-hashing ring, or Redis Cluster's slots", "哈希取模、一致性哈希环，或 Redis Cluster 的哈希槽")
		c.nodes = o.Int("nodes", 4, 2, mostNodes, "2", "3", "4", "6", "8").
			Label("Nodes", "节点数").Help("Nodes at the start", "一开始的节点数")
		c.change = o.OneOf("change", "join", "die", "none").
			Means("join", "one joins", "加入一个").
			Means("die", "one dies", "宕机一个").
			Means("none", "none", "不变").
			Label("Change of nodes", "节点变动").Help("A node joins, node B dies, or nothing happens", "加入一个节点、节点 B 宕机，或者不变")
		c.virtualNodes = o.Int("virtual_nodes", 1, 1, 1000, "1", "3", "10", "30", "100", "300", "1000").
			Needs(c.scheme == "ring", "scheme: ring").
			Label("Virtual nodes", "虚拟节点数").Help("On a ring: points for each node", "哈希环上每个节点占多少个点")
		c.replicas = o.Bool("replicas", true).
			Needs(c.scheme == "slots", "scheme: slots").Needs(c.change == "die", "change: die").
			Label("Replicas", "从节点").Help("With slots: each node has a replica that can take its place", "使用哈希槽时，每个节点是否有从节点可以接替")
		c.oneTag = o.Bool("one_tag", false).
			Label("One hash tag for all", "共用一个 hash tag").Help("Gives every key the hash tag {shop}, which only slots heed", "给所有 key 加上 hash tag {shop}，只对哈希槽有效")
		c.keys = o.Int("key_count", 10_000, 100, 200_000, "100", "1000", "10000", "100000").
			Label("Keys", "key 数").Help("Keys that are cached, and then read again", "先写入、再重读的 key 数")
		c.seed = uint64(o.OwnSeed().Needs(c.scheme == "ring", "scheme: ring").
			Help("Stands for the nodes' addresses, which place them on a ring", "相当于节点的地址，决定它们在环上的位置"))
		return c.play
	},
})

func (c shardingSettings) place(nodes []Node) Placement {
	switch c.scheme {
	case "ring":
		return newRing(nodes, c.virtualNodes, c.seed)
	case "slots":
		return newSlots(nodes)
	}
	return Modulo(nodes)
}

func (c shardingSettings) key(i int) string {
	if c.oneTag {
		return fmt.Sprintf("{shop}:%d", i+1)
	}
	return fmt.Sprintf("post:%d", i+1)
}

// cluster is a run in progress.
type cluster struct {
	Shards
	shardingSettings
	tape    *rig.Tape[Shards]
	holders []Node // by key: the node that has its data
	moved   int
}

func (c shardingSettings) play(ctx context.Context, tape *rig.Tape[Shards]) error {
	run := &cluster{shardingSettings: c, tape: tape}
	run.Shards = Shards{Placement: c.place(nodesUpTo(c.nodes)), Following: -1, KeyCount: c.keys}
	for _, node := range nodesUpTo(c.nodes) {
		run.Nodes = append(run.Nodes, Shard{Node: node})
	}
	run.show("start")
	run.eachKey(run.put, "place", "fill", "full")
	if c.change != "none" {
		run.alter()
		run.show("change")
		run.eachKey(run.get, "read", "sweep", "sweep")
	}
	return ctx.Err()
}

// eachKey shows the first few keys one by one, and the rest in batches.
func (c *cluster) eachKey(do func(i int), one, batch, last string) {
	for i := range c.keys {
		do(i)
		switch c.Following = -1; {
		case i < followedKeys:
			c.Following = i
			c.tape.Ran("return ")
			c.show(one)
		case i == c.keys-1:
			c.show(last)
		case (i+1)*sweepFrames%c.keys < sweepFrames:
			c.show(batch)
		}
	}
}

func (c *cluster) shard(n Node) *Shard { return &c.Nodes[n-'A'] }

func (c *cluster) put(i int) {
	owner := c.Placement.Owner(c.key(i))
	c.holders = append(c.holders, owner)
	c.shard(owner).Kept++
	if i < followedKeys {
		c.Lookups = append(c.Lookups, Lookup{Key: c.key(i), From: owner})
	}
}

// alter changes the nodes. A client works a modulo or a ring out afresh from the
// nodes that are left. Redis Cluster's table changes only when it is told to.
func (c *cluster) alter() {
	nodes := nodesUpTo(c.nodes + 1)
	if c.change == "join" {
		c.Changed = nodes[c.nodes]
		c.Nodes = append(c.Nodes, Shard{Node: c.Changed})
	} else {
		c.Changed, c.shard(dyingNode).Dead = dyingNode, true
		nodes = slices.DeleteFunc(nodes[:c.nodes], func(n Node) bool { return n == dyingNode })
	}
	switch table, isTable := c.Placement.(*Slots); {
	case !isTable:
		c.Placement = c.place(nodes)
	case c.change == "join":
		c.Placement = table.rebalanced(c.nodes, c.Changed)
	case c.replicas:
		c.shard(dyingNode).Dead, c.shard(dyingNode).Promoted = false, true
	}
}

func (c *cluster) get(i int) {
	from, to := c.holders[i], c.Placement.Owner(c.key(i))
	if from != to {
		c.moved++
		c.shard(from).Kept--
		c.shard(to).Gained++
	}
	_, migrates := c.Placement.(*Slots) // a slot's keys go with it
	outcome := Miss
	if c.shard(to).Dead {
		outcome = Unserved
	} else if from == to || migrates {
		outcome = Hit
	}
	c.Outcomes[outcome]++
	if i < followedKeys {
		c.Lookups[i].To, c.Lookups[i].Outcome = to, outcome
	}
}

func (c *cluster) show(event string) {
	fullest, emptiest, receivers, changed := 0, c.keys, 0, 0
	for _, s := range c.Nodes {
		if held := s.Kept + s.Gained; !s.Dead {
			fullest, emptiest = max(fullest, held), min(emptiest, held)
		}
		if s.Gained > 0 {
			receivers++
		}
	}
	for _, holder := range c.holders {
		if holder == c.Changed {
			changed++
		}
	}
	if c.Changed != 0 {
		changed += c.shard(c.Changed).Gained
	}
	c.tape.Set("placed", float64(len(c.holders)))
	c.tape.Set("fullest_pct", rig.Percent(fullest, c.keys))
	c.tape.Set("emptiest_pct", rig.Percent(emptiest, c.keys))
	c.tape.Set("moved_pct", rig.Percent(c.moved, c.keys))
	c.tape.Set("missed_pct", rig.Percent(c.Outcomes[Miss], c.keys))
	c.tape.Set("unserved_pct", rig.Percent(c.Outcomes[Unserved], c.keys))
	c.tape.Set("changed_share_pct", rig.Percent(changed, c.keys))
	c.tape.Set("receivers", float64(receivers))
	ring, _ := c.Placement.(Ring)
	c.tape.Set("points", float64(len(ring)))
	s := c.Shards
	s.Nodes, s.Lookups = slices.Clone(s.Nodes), slices.Clone(s.Lookups)
	c.tape.Show(0, event, s)
}
