package eviction

import (
	"context"
	"slices"
	"strings"
	"time"

	"cachelab/sim/evict"
	"cachelab/sim/rig"
	"cachelab/sim/sched"
	"cachelab/sim/setting"
)

// Maxmemory is a full Redis taking a burst of new keys. The old ones were last
// used a second apart, key 0 first, so exact LRU would evict them in order.
type Maxmemory struct {
	Policy   string
	Capacity int      // and the first new key
	Objects  []Object // by key
	Sampled  []evict.Key
	Pool     []Candidate
	Victim   evict.Key
	Refused  bool // the latest write was
}

func (Maxmemory) Snapshot() {}

// Idle is the seconds since a key was used.
func (s Maxmemory) Idle(k evict.Key) int { return s.Capacity - s.Objects[k].Used }

var MaxmemoryKind = rig.Register(rig.Kind[Maxmemory]{
	Name:     "redis-maxmemory",
	Events:   []string{"start", "sample", "write"},
	Measures: []string{"evicted", "refused", "evicted_with_ttl", "oldest_pct", "looked_at"},
	Pictures: []string{"keys", "pool"},
	Read: func(o *setting.Options) rig.Play[Maxmemory] {
		var b burst
		b.policy = o.OneOf("policy", maxmemoryPolicies...).
			Label("Eviction policy", "淘汰策略").Help("maxmemory-policy: which keys may be evicted, and by what rule", "maxmemory-policy：哪些 key 可以淘汰，按什么规则")
		sampled := b.policy != "noeviction" && !strings.HasSuffix(b.policy, "random")
		b.samples = readSamples(o, sampled)
		b.pooled = o.Bool("pool", true).
			Needs(sampled, samplingPolicies...).
			Label("Pool of candidates", "候选池").Help("Keep the best 16 candidates between evictions, as Redis has since 3.0", "保留最合适的 16 个候选供下次使用，Redis 3.0 起如此")
		b.withTTL = o.Int("with_ttl", 0, 0, 100, "0", "10", "25", "50", "100").
			Label("Keys with a TTL, %", "带 TTL 的 key 占比").Help("The percentage of keys that have a TTL", "有百分之几的 key 带 TTL")
		b.capacity = readCapacity(o, 400, 1, 400, "45", "100", "400")
		b.writes = o.Int("writes", 200, 1, 200, "6", "50", "200").
			Label("New keys", "新写入的 key 数").Help("How many new keys are written to the full server", "内存满了之后再写入多少个新 key")
		b.seed = o.Seed()
		return b.play
	},
})

var samplingPolicies = []string{"policy: allkeys-lru", "allkeys-lfu", "volatile-lru", "volatile-lfu", "volatile-ttl"}

func readSamples(o *setting.Options, sampled bool) int {
	return o.Int("samples", 5, 1, 64, "1", "2", "3", "5", "10", "20").
		Needs(sampled, samplingPolicies...).
		Label("Keys sampled", "抽样个数").Help("maxmemory-samples: how many keys are drawn for each eviction", "maxmemory-samples：每次淘汰抽查几个 key")
}

type burst struct {
	policy                             string
	samples, withTTL, capacity, writes int
	pooled                             bool
	seed                               uint64
}

func (b burst) play(ctx context.Context, tape *rig.Tape[Maxmemory]) error {
	const hour, closeUpWrites = 3600, 20
	space := newKeyspace(b.policy, b.capacity+b.writes, b.capacity, b.samples, b.seed)
	space.pooled = b.pooled
	ttls := sched.Stream(b.seed, sched.Jitter, 0)
	deadline := func() int {
		if at := hour + ttls.IntN(hour); ttls.IntN(100) < b.withTTL {
			return at
		}
		return 0
	}
	for k := range evict.Key(b.capacity) {
		space.set(k, deadline())
		space.now += time.Second
	}
	show := func(event string, victim evict.Key, refused bool) {
		tape.Show(0, event, Maxmemory{b.policy, b.capacity, slices.Clone(space.objects), slices.Clone(space.sampled), slices.Clone(space.pool), victim, refused})
	}
	show("start", evict.None, false)
	if b.writes <= closeUpWrites {
		space.sampledHook = func() { show("sample", evict.None, false) }
	}
	var victims []evict.Key
	withTTL := 0
	for n := 1; n <= b.writes; n++ {
		victim, ok := space.set(evict.Key(b.capacity+n-1), deadline())
		if ok {
			if victims = append(victims, victim); space.objects[victim].Deadline > 0 {
				withTTL++
			}
		}
		oldest := slices.DeleteFunc(slices.Clone(victims), func(k evict.Key) bool { return int(k) >= len(victims) })
		tape.Set("refused", float64(n-len(victims)))
		tape.Set("evicted", float64(len(victims)))
		tape.Set("evicted_with_ttl", float64(withTTL))
		tape.Set("oldest_pct", rig.Percent(len(oldest), len(victims)))
		tape.Set("looked_at", float64(space.looked))
		if n%((b.writes+longRun-1)/longRun) == 0 || n == b.writes {
			show("write", victim, !ok)
		}
	}
	return ctx.Err()
}
