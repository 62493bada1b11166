package load

import (
	"context"
	"slices"
	"time"

	"cachelab/sim"
	"cachelab/sim/backend"
	"cachelab/sim/lang"
	"cachelab/sim/scenario"
)

// MaxLength is the longest scenario that is played in real time.
const MaxLength = time.Hour

var tooLong = lang.Textf(", and load takes real time, up to a limit of 1h; shorten it, or use cachelab run")

// check refuses what has no honest meaning on the wall clock.
func check(ctx context.Context, s *scenario.Scenario, realRedis bool) (lastArrival time.Duration, err error) {
	for _, system := range systems(s) {
		if system.Redis.Blocks() {
			return 0, lang.Errorf("redis.walk, redis.free, redis.ops_per_second, redis.snapshot_pause and redis.fsync model a busy Redis, which load cannot measure; turn them off, or use cachelab run")
		}
		if realRedis && (system.Redis.FollowsKeys() || slices.ContainsFunc(s.Script, migrates)) {
			return 0, lang.Errorf("replicas, snapshots, the AOF, max_keys and migrations are modelled on the run's clock, and under load a real server keeps its own; leave out --redis, or use cachelab run")
		}
		c := system.Cache
		if longest := c.TTL + c.Grace + c.JitterFor(c.TTL, c.JitterWindow); realRedis && c.Grace+c.Early > 0 && longest > backend.SafetyTTL {
			return 0, lang.Errorf("cache.grace and cache.early_refresh read a key's TTL, and on a real server that is at most 24h; shorten it")
		}
	}
	for at, line := range sim.Arrivals(s) {
		if ctx.Err() != nil {
			return 0, context.Cause(ctx)
		}
		if at > MaxLength {
			return 0, line.Source.Errorf("this line reaches %s%s", at, tooLong)
		}
		lastArrival = at
	}
	return lastArrival, nil
}

func migrates(line scenario.Line) bool { return line.State == scenario.Migrate }

// systems is s as it starts, and as each change leaves it.
func systems(s *scenario.Scenario) []*scenario.Scenario {
	all := []*scenario.Scenario{s}
	for _, line := range s.Script {
		if line.Change != nil {
			all = append(all, line.Change.System)
		}
	}
	return all
}

// channelOf is where the servers publish, or "" if they never do.
func channelOf(s *scenario.Scenario) string {
	if slices.ContainsFunc(systems(s), func(system *scenario.Scenario) bool { return system.Cache.Broadcast }) {
		return scenario.Channel
	}
	return ""
}
