package sim

import (
	"cmp"

	"cachelab/sim/backend"
	"cachelab/sim/cache"
	"cachelab/sim/drive"
	"cachelab/sim/scenario"
	"cachelab/sim/trace"
)

// facts answers a census's questions.
type facts struct {
	*backend.DB
	config backend.DBConfig
	redis  *backend.Redis
	nodes  backend.RedisConfig // at the start
	drive  bool
}

func (sys *system) facts(s *scenario.Scenario) facts {
	return facts{DB: sys.db, config: s.DB, redis: sys.redis, nodes: s.Redis, drive: sys.drive != nil}
}

func (facts) Subject(key string) string { return drive.Subject(key) }

func (f facts) Initial(subject string) (value string, known bool) {
	id, isRow := backend.IDOf(subject)
	if row, exists := f.config.Initial(id); isRow && exists {
		return cmp.Or(row, cache.Empty), true
	}
	return "", isRow
}

func (f facts) HasNodes() bool {
	return f.nodes.Shards > 1 || f.nodes.FollowsKeys() || f.redis.FollowsKeys()
}

func (f facts) Topology() (shards, replicas int) { return max(1, f.nodes.Shards), f.nodes.Replicas }

func (f facts) FirstOwner(slot int) int { return backend.ShardOf(slot, f.nodes.Shards) }

func (f facts) ShardOfKey(key string) int { return f.redis.ShardOfKey(key) }

func (facts) ReasonFor(err error) string { return backend.ReasonFor(err) }

func (f facts) Shard(number int) trace.ShardStatus {
	status := f.redis.Shard(number)
	for i := range status.Coming {
		f.unstamp(&status.Coming[i].Value)
	}
	return status
}

func (f facts) Copies(key string) trace.Copies {
	copies := f.redis.Copies(key)
	f.unstamp(&copies.Backup.Value)
	f.unstamp(&copies.Stranded.Value)
	return copies
}

// unstamp leaves a value as events give it.
func (f facts) unstamp(value *string) {
	if f.drive {
		*value, _ = backend.Unstamp(*value)
	}
}
