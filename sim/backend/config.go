package backend

import "time"

// RedisConfig is how Redis behaves when it is healthy.
type RedisConfig struct {
	Latency time.Duration
	Timeout time.Duration
	// Redis runs one command at a time. These model how long one holds up its shard.
	Walk         time.Duration // for each key that KEYS or SCAN looks at
	Free         time.Duration // for each key that DEL frees; UNLINK leaves that to another thread
	OpsPerSecond int           // every command takes its share of a second; 0 is no limit

	Topology
	MaxKeys int // for each shard; 0 is no limit
	// Untagged leaves the cache's own keys with names that a Cluster refuses in one command.
	Untagged bool
	// OneTag places every key as if its prefix had a hash tag.
	OneTag bool

	Replication
	Persistence
}

// Topology is fixed for a run. The zero value is one node.
type Topology struct {
	Shards   int
	Replicas int // of each
}

// Replication is how a shard gets over the death of its primary.
type Replication struct {
	ReplicaLag    time.Duration
	FailoverAfter time.Duration
	// Wait, if set, follows each write with WAIT for one replica, for at most this long.
	Wait time.Duration
	// A primary refuses writes unless it has heard from MinReplicas within MaxLag.
	MinReplicas int
	MaxLag      time.Duration
	// FullCoverage stops every shard while one that has no replica is dead.
	FullCoverage bool
}

// Persistence is what a node keeps on disk.
type Persistence struct {
	SnapshotEvery time.Duration
	SnapshotPause time.Duration // for the fork
	AOF           AOF
	SyncTime      time.Duration // of one fsync, which writes wait for under SyncAlways
}

// AOF says when the log of writes reaches the disk.
type AOF string

const (
	NoAOF           AOF = "off"
	SyncEverySecond AOF = "everysec"
	SyncAlways      AOF = "always"
)

// Persists says whether a restart finds anything.
func (p Persistence) Persists() bool { return p.SnapshotEvery > 0 || p.HasLog() }

func (p Persistence) HasLog() bool { return p.AOF == SyncEverySecond || p.AOF == SyncAlways }

// Blocks says whether commands can have to wait for one another.
func (c RedisConfig) Blocks() bool {
	return c.Walk > 0 || c.Free > 0 || c.OpsPerSecond > 0 || c.forks() || c.syncsWrites()
}

func (p Persistence) forks() bool       { return p.SnapshotEvery > 0 && p.SnapshotPause > 0 }
func (p Persistence) syncsWrites() bool { return p.AOF == SyncAlways && p.SyncTime > 0 }

// FollowsKeys says whether the model has to know each key's state, and when it expires.
func (c RedisConfig) FollowsKeys() bool { return c.Replicas > 0 || c.Persists() || c.MaxKeys > 0 }
