package scenario

import (
	"cmp"
	"slices"
	"strings"

	"cachelab/sim/backend"
	"cachelab/sim/lang"
	"cachelab/sim/rig"
	"cachelab/sim/yamldoc"
)

// idleness is some settings that have no effect at times, though their declarations cannot tell:
// it hangs on the script, the command, or a setting that is declared after them.
type idleness struct {
	paths string // with spaces between; a section stands for all that is in it
	when  func(p *plot, s *Scenario) bool
	why   lang.Text
}

func (rule idleness) covers(path string) bool {
	for listed := range strings.FieldsSeq(rule.paths) {
		if path == listed || strings.HasPrefix(path, listed+".") {
			return true
		}
	}
	return false
}

func withoutLine(actions ...string) lang.Text {
	return lang.Textf("has no effect without a line in the script with %s", anyOf(actions...))
}

var forExploreAlone = lang.Textf("has an effect only in explore")

// A protection that is in force is not among these, even if the traffic never needs it.
var idlenesses = []idleness{
	{"cache db.log_lag", func(_ *plot, s *Scenario) bool { return s.Cache.Replaced },
		lang.Textf("has no effect, since your own code takes the place of the cache section")},
	{"explore", func(p *plot, _ *Scenario) bool { return !p.Explored }, forExploreAlone},
	{"sale", func(p *plot, _ *Scenario) bool { return !p.has(Buy) }, withoutLine("buy")},
	{"drive", func(p *plot, _ *Scenario) bool { return !p.onDrive },
		lang.Textf("has no effect without a request to the drive, such as list")},
	{"drive.invalidate", func(p *plot, _ *Scenario) bool { return !p.driveWrites },
		lang.Textf("has no effect without a write to the drive, such as upload")},
	{"cache", func(p *plot, _ *Scenario) bool { return !p.cached },
		lang.Textf("has no effect, since no request goes through the cache")},
	{"redis", func(p *plot, _ *Scenario) bool { return !p.usesRedis }, unusedRedis},
	{"db", func(p *plot, _ *Scenario) bool { return !p.queried && !p.has(Warm) }, unusedDB},
	{"db.rows db.empty_rows", func(p *plot, s *Scenario) bool { return !p.usesRows() && s.Cache.Bloom == nil },
		withoutLine("read", "write", "warm")},
	{"clients rate_limit", func(p *plot, _ *Scenario) bool { return !p.called }, withoutLine("read", "buy")},
	{"clients.timeout", func(p *plot, _ *Scenario) bool { return !p.untimed },
		lang.Textf("has no effect, since each line has a timeout of its own")},

	{"cache.ttl", func(p *plot, _ *Scenario) bool { return p.onlyDriveFills() }, driveHasItsOwn},
	{"cache.jitter", func(p *plot, s *Scenario) bool { return p.onlyDriveFills() && s.Cache.JitterPercent == 0 }, driveHasItsOwn},
	{"cache.jitter_clock", func(p *plot, s *Scenario) bool {
		return !p.onDrive && s.Cache.JitterFor(s.Cache.TTL, s.Cache.JitterWindow) == 0
	},
		without(anyOf("cache.jitter"))},
	{"cache.null_ttl cache.singleflight cache.lock cache.delete_on_error cache.load_limit",
		func(p *plot, _ *Scenario) bool { return !p.loads }, withoutLine("read")},
	{"cache.early_refresh cache.mark_empty cache.version_check cache.serialize cache.detach_delete",
		func(p *plot, _ *Scenario) bool { return !p.queried && !p.has(Warm) }, unusedDB},
	{"cache.read_through", func(p *plot, _ *Scenario) bool { return !p.has(ReadRows, Preload) }, withoutLine("read")},
	{"cache.read_through", func(_ *plot, s *Scenario) bool { return s.Cache.Write == WriteThrough || s.Cache.Write == WriteBehind },
		lang.Textf("has no effect, since write-through and write-behind always read through")},
	{"cache.write cache.second_delete cache.flush_after db.log_lag",
		func(p *plot, _ *Scenario) bool { return !p.has(WriteRows) }, withoutLine("write")},
	{"db.replica_lag", func(p *plot, _ *Scenario) bool { return !p.has(WriteRows) && !p.driveWrites }, withoutLine("write")},
	{"cache.detach_delete cache.replay_deletes cache.retry_deletes cache.l1.clear_last",
		func(p *plot, s *Scenario) bool { return !p.deletes(s) }, withoutLine("write")},
	{"cache.unlink redis.free", func(p *plot, s *Scenario) bool { return !p.deletes(s) && s.Cache.Lock == nil }, withoutLine("write")},
	{"redis.free", func(_ *plot, s *Scenario) bool { return s.Cache.Unlink && s.Cache.Lock == nil }, without(anyOf("cache.unlink: off"))},
	{"cache.pattern_delete redis.walk", func(p *plot, s *Scenario) bool { return !p.walks(s) }, withoutLine("purge", "upload")},
	{"cache.broadcast", func(p *plot, s *Scenario) bool { return !p.deletes(s) && !p.reconnects(s) }, withoutLine("write")},
	{"cache.broadcast", func(p *plot, s *Scenario) bool {
		return (s.Instances == 1 || s.Cache.L1 == nil && !s.Cache.Flight.Forget) && !p.reconnects(s)
	}, lang.Textf("only adds a PUBLISH to each write, since no other server has an L1 to clear")},
	{"cache.l1.clear_on_reconnect", func(_ *plot, s *Scenario) bool { return !s.Cache.Broadcast }, without(anyOf("cache.broadcast"))},

	{"redis.failover_after", func(p *plot, _ *Scenario) bool { return !p.crashes && !p.splits }, withoutLine("redis: crash", "isolate")},
	{"redis.replica_lag", func(p *plot, s *Scenario) bool {
		return s.Redis.Replicas > 0 && !p.crashes && !p.splits && !p.ever(waitsForReplica)
	}, lang.Textf("has no effect without a crash, an isolate or redis.wait, since replicas serve no reads")},
	{"redis.hash_tags", func(p *plot, s *Scenario) bool { return s.Redis.Shards > 1 && !p.ever(keepsOwnKeys) },
		without(anyOf("cache.lease", "cache.lock", "cache.version_check"))},
	{"redis.min_replicas_max_lag", func(p *plot, _ *Scenario) bool { return !p.splits }, withoutLine("redis: isolate")},
	{"redis.full_coverage", func(p *plot, _ *Scenario) bool { return !p.crashes }, withoutLine("redis: crash")},
	{"redis.snapshot_every", func(p *plot, s *Scenario) bool { return !p.readsDisk() && s.Redis.SnapshotPause == 0 }, unreadDisk},
	{"redis.snapshot_every", func(_ *plot, s *Scenario) bool { return s.Redis.HasLog() && s.Redis.SnapshotPause == 0 },
		lang.Textf("has no effect beside redis.aof, since a restart reads the log")},
	{"redis.aof", func(p *plot, s *Scenario) bool {
		return !p.readsDisk() && (s.Redis.AOF != backend.SyncAlways || s.Redis.SyncTime == 0)
	}, unreadDisk},
}

var (
	unusedRedis    = lang.Textf("has no effect, since no request reaches Redis")
	unusedDB       = lang.Textf("has no effect, since no request reaches the database")
	driveHasItsOwn = lang.Textf("has no effect on the drive, which has its own TTLs")
	unreadDisk     = lang.Textf("has no effect, since only a node that crashes, and has no replica, reads its disk")
)

func (p *plot) usesRows() bool       { return p.has(ReadRows, WriteRows, Preload, Warm) }
func (p *plot) onlyDriveFills() bool { return p.onDrive && !p.usesRows() && !p.has(SetKeys) }
func (p *plot) readsDisk() bool      { return p.crashes && p.Redis.Replicas == 0 }

func waitsForReplica(s *Scenario) bool { return s.Redis.Wait > 0 }

func keepsOwnKeys(s *Scenario) bool {
	return s.Cache.Lease || s.Cache.Lock != nil || s.Cache.VersionCheck || s.Cache.Replaced
}

func (p *plot) reconnects(s *Scenario) bool { return p.has(SetBroadcast) && clearsOnReconnect(s) }

func (p *plot) deletes(s *Scenario) bool {
	return p.writes || s.Cache.DeleteOnError || s.Cache.Replaced
}

// walks allows for a replay of missed deletes, which past its limit deletes by pattern.
func (p *plot) walks(s *Scenario) bool {
	return p.has(PurgeKeys) || p.driveWrites || s.Cache.Replaced || s.Cache.ReplayDeletes && p.deletes(s)
}

func (a *audit) checkSettings(p *plot, s *Scenario) {
	a.checkDeclared(s, defaults().declared, func(declared *Setting) lang.Text {
		why := cmp.Or(firstReason(idlenesses, p, s, declared.Path), lacks(declared))
		if p.Explored && !p.MadeForRuns {
			return cmp.Or(why, firstReason(unexplored, p, s, declared.Path))
		}
		return why
	})
}

func firstReason(rules []idleness, p *plot, s *Scenario, path string) lang.Text {
	for _, rule := range rules {
		if rule.covers(path) && rule.when(p, s) {
			return rule.why
		}
	}
	return hasEffect
}

func (a *audit) checkRig(s *Scenario) {
	bare := mustParse("rig: " + s.Rig.Name)
	a.checkDeclared(s, rig.Decode(yamldoc.Root(bare)).Settings, lacks)
}

// checkDeclared passes over a setting that is spelled out as off, and would be anyway.
func (a *audit) checkDeclared(s *Scenario, unwritten []*Setting, whyIdle func(*Setting) lang.Text) {
	for i, declared := range s.declared {
		asksNothing := declared.Value == unwritten[i].Value && slices.Contains([]string{off, "none", "0", "0s", "[]"}, declared.Value)
		if v := s.written(declared.Path); v.Present() && !asksNothing {
			a.judge(v, whyIdle(declared))
		}
	}
}

func lacks(declared *Setting) lang.Text {
	if declared.Needs == nil {
		return hasEffect
	}
	return without(anyOf(declared.Needs...))
}
