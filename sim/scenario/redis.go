package scenario

import (
	"cmp"
	"slices"
	"strconv"
	"time"

	"cachelab/sim/backend"
	"cachelab/sim/cache"
	"cachelab/sim/setting"
	"cachelab/sim/yamldoc"
)

func declareRedis(o *setting.Options) (c backend.RedisConfig) {
	c.Latency = o.Duration("latency", time.Millisecond, 0, MaxLatency, "0s", "1ms", "5ms", "50ms").
		Label("Redis latency", "Redis 耗时").Help("Modelled time for one command", "一条命令的耗时（模拟值）")
	c.Timeout = o.Duration("timeout", time.Second, time.Microsecond, MaxLatency, "50ms", "200ms", "1s", "3s").
		Label("Redis timeout", "Redis 超时").Help("How long a call waits for a Redis that hangs", "Redis 无响应时，一次调用等多久")
	c.OpsPerSecond = o.IntOrOff("ops_per_second", 0, maxCount, off, "500", "5000", "100000").
		Label("Redis throughput", "Redis 吞吐上限").Help("Modelled: commands that a shard serves a second; the rest queue", "每个分片每秒能处理的命令数，超出的排队（模拟值）")
	c.Walk = o.DurationOrOff("walk", time.Second, off, "200ns", "10us", "50us").
		Label("Time to scan a key", "遍历一个 key 的耗时").Help("Modelled: Redis is busy this long for each key that it looks at", "Redis 每遍历一个 key 占用的时间（模拟值）")
	c.Free = o.DurationOrOff("free", time.Second, off, "1ms", "10ms").
		Label("Time to free a key", "释放一个 key 的耗时").Help("Modelled: Redis is busy this long for each key that DEL frees", "DEL 每释放一个 key 占用的时间（模拟值）")
	c.MaxKeys = o.IntOrOff("max_keys", 0, maxCount, off, "100", "1000", "10000").
		Label("Keys a shard can hold", "每个分片的 key 上限").Help("Modelled: past this, the least recently used key goes", "超过之后，淘汰最久没用过的 key（模拟值）")
	o.Heading("Redis's nodes", "Redis 的节点")
	declareShards(o, &c)
	c.Replication = declareReplication(o, c.Topology)
	c.Persistence = declarePersistence(o)
	return c
}

func declareShards(o *setting.Options, c *backend.RedisConfig) {
	c.Shards = o.Int("shards", 1, 1, MaxShards, "1", "2", "3", "6").Fixed().
		Label("Shards", "分片数").Help("Primaries, which divide Redis Cluster's 16,384 slots evenly", "主节点的个数，平分 Redis Cluster 的 16384 个槽")
	c.Replicas = o.Int("replicas", 0, 0, MaxReplicas, "0", "1", "2").Fixed().
		Label("Replicas", "从节点数").Help("Copies of each primary, one of which takes over if it dies", "每个主节点有几个从节点；主节点宕机后由其中一个接管")
	c.Untagged = !o.Bool("hash_tags", true).Fixed().ShownIf(c.Shards > 1, "redis.shards > 1").
		Label("Hash tags", "哈希标签").Help("Name a key's lease, lock and marks so that they share its slot", "给租约、锁和标记加 hash tag，让它们和 key 落在同一个槽")
	c.OneTag = o.Bool("one_tag", false).Fixed().ShownIf(c.Shards > 1, "redis.shards > 1").
		Label("One tag for all keys", "所有 key 同一个标签").Help("A mistake: begin every key with {app}, so that all share one slot", "反面教材：每个 key 都以 {app} 开头，全部落在同一个槽")
}

func declareReplication(o *setting.Options, nodes backend.Topology) (c backend.Replication) {
	replicated := nodes.Replicas > 0
	c.ReplicaLag = o.Duration("replica_lag", time.Millisecond, 0, MaxLatency, "1ms", "10ms", "50ms", "200ms", "1s").ShownIf(replicated, "redis.replicas").
		Label("Replication lag", "复制延迟").Help("Modelled: a replica applies each command this long after its primary", "从节点比主节点晚这么久执行每条命令（模拟值）")
	c.FailoverAfter = o.Duration("failover_after", 5*time.Second, 0, MaxLatency, "1s", "2s", "5s", "15s", "30s").
		Label("Time to fail over", "故障转移耗时").Help("Modelled: from a crash until a replica takes over, or the node is back", "从宕机到从节点接管，或节点重启完成的时间（模拟值）")
	c.Wait = o.DurationOrOff("wait", MaxLatency, off, "10ms", "100ms", "500ms", "1s").ShownIf(replicated, "redis.replicas").
		Label("WAIT for a replica", "WAIT 等从节点").Help("A write fails, but stays, if no replica has it within this time", "写命令之后 WAIT 一个从节点；超时算失败，但写入不会撤销")
	c.MinReplicas = o.Int("min_replicas_to_write", 0, 0, MaxReplicas, "0", "1", "2").ShownIf(replicated, "redis.replicas").
		Label("Replicas needed to write", "可写的最少从节点数").Help("min-replicas-to-write: with fewer, a primary refuses writes", "min-replicas-to-write：从节点不够这个数，主节点就拒绝写入")
	c.MaxLag = o.Duration("min_replicas_max_lag", 10*time.Second, time.Second, MaxLatency, "1s", "2s", "5s", "10s").ShownIf(c.MinReplicas > 0, "redis.min_replicas_to_write").
		Label("Silence that is borne", "容忍失联的时长").Help("min-replicas-max-lag: a replica counts until it has been silent this long", "min-replicas-max-lag：从节点失联超过这么久，才不算数")
	c.FullCoverage = o.Bool("full_coverage", false).ShownIf(nodes.Shards > 1, "redis.shards > 1").ShownIf(!replicated, "redis.replicas: 0").
		Label("Require every shard", "要求槽全覆盖").Help("cluster-require-full-coverage: all stop while one has no node", "cluster-require-full-coverage：一个分片没有节点，全部停止服务")
	if c.Wait > 0 && !replicated {
		o.Written("wait").Fail("needs a replica to wait for; set redis.replicas to 1 or more")
	}
	if c.MinReplicas > nodes.Replicas {
		o.Written("min_replicas_to_write").Fail("would refuse every write; set redis.replicas to at least %d", c.MinReplicas)
	}
	return c
}

func declarePersistence(o *setting.Options) (c backend.Persistence) {
	c.SnapshotEvery = o.DurationOrOff("snapshot_every", MaxTime, off, "1s", "5s", "10s", "60s").
		Label("RDB snapshot every", "RDB 快照间隔").Help("A node with no replica comes back with its last snapshot", "没有从节点时，宕机后从最近一次快照恢复")
	c.SnapshotPause = o.DurationOrOff("snapshot_pause", MaxLatency, off, "10ms", "50ms", "200ms").ShownIf(c.SnapshotEvery > 0, "redis.snapshot_every").
		Label("Pause to fork", "fork 的停顿").Help("Modelled: each snapshot holds Redis up this long", "每次快照让 Redis 停顿这么久（模拟值）")
	c.AOF = setting.Word(o, "aof", backend.NoAOF, backend.NoAOF, backend.SyncEverySecond, backend.SyncAlways).
		Means("everysec", "every second", "每秒一次").Means("always", "every write", "每次写入").
		Label("AOF's fsync", "AOF 刷盘").Help("Log each write, and put the log on disk this often", "记录每条写命令，并按这个频率刷盘")
	c.SyncTime = o.DurationOrOff("fsync", MaxLatency, off, "1ms", "5ms", "20ms").ShownIf(c.AOF == backend.SyncAlways, "redis.aof: always").
		Label("Time of an fsync", "一次刷盘的耗时").Help("Modelled: Redis waits this long for the disk, for each batch of writes", "每批写命令，Redis 要等磁盘这么久（模拟值）")
	return c
}

// spreadLock finds Redlock a hash tag on each shard.
func (s *Scenario) spreadLock(blamed yamldoc.Value) {
	if !s.Cache.Redlock || s.Cache.Lock == nil {
		return
	}
	if s.Redis.Shards < 3 {
		blamed.Fail("a majority needs three primaries or more; set redis.shards to 3")
		return
	}
	tags := make([]string, s.Redis.Shards)
	for n := 1; slices.Contains(tags, ""); n++ {
		tag := strconv.Itoa(n)
		shard := backend.ShardOf(cache.Slot(tag), len(tags))
		tags[shard-1] = cmp.Or(tags[shard-1], tag)
	}
	s.Cache.Lock.Redlock = tags
}
