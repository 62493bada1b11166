package scenario

import (
	"math"
	"time"

	"github.com/bits-and-blooms/bloom/v3"

	"cachelab/sim/cache"
	"cachelab/sim/overload"
	"cachelab/sim/yamldoc"
)

// The limits that docs/scenarios.md and docs/nodes.md state.
const (
	MaxRequests     = 50_000_000
	MaxInFlight     = 100_000 // each holds a coroutine's stack
	MaxWarmKeys     = 10_000_000
	MaxRows         = 100_000_000
	MaxDriveEntries = 100_000
	MaxStock        = 1_000_000
	MaxKeyBytes     = 200
	MaxChanges      = 500
	MaxRewritten    = 10_000_000 // changes to lines, times the lines and keys that each copies
	MaxRetries      = 10
	MaxInstances    = 1000
	MaxShards       = 64
	MaxReplicas     = 5
	MaxNodeFaults   = 100           // crashes, splits and migrations, each of which may copy every key
	MaxFilterBytes  = 256 << 20     // all instances together
	MaxHeldBytes    = 2_000_000_000 // as sim counts them
	KeyBytes        = 500           // what a key on one of Redis's nodes counts for
	MaxSharedLog    = 10_000        // miniredis sorts the whole of it at each call
	MaxLatency      = time.Hour
	MaxTime         = 365 * 24 * time.Hour

	never    time.Duration = math.MaxInt64
	maxID                  = 1e15
	maxCount               = 1e9
)

// FilterBytes is the size of one Bloom filter, or 0 if there is none.
func (c *Cache) FilterBytes() int64 {
	if c.Bloom == nil {
		return 0
	}
	bits, _ := bloom.EstimateParameters(c.Bloom.Expected, c.Bloom.FalsePositive)
	return int64(bits / 8)
}

// checkFilters bounds the memory of all the Bloom filters together.
func (s *Scenario) checkFilters(blamed yamldoc.Value) {
	filter := s.Cache.Bloom
	if filter == nil {
		return
	}
	size := s.Cache.FilterBytes()
	if filter.Holds == cache.CachedKeys {
		size *= int64(s.Instances)
	}
	if size > MaxFilterBytes {
		blamed.Fail("the filters would take %d MiB, over the limit of %d MiB; lower expected, or raise false_positive",
			size>>20, MaxFilterBytes>>20)
	}
}

// checkTotals blames the line at which the script passes a limit.
func (s *Scenario) checkTotals(items []yamldoc.Value) {
	var requests, warmed, created int64
	atOnce := map[time.Duration]int64{}
	for i, count := range s.requestsByLine() {
		line, item := &s.Script[i], items[i]
		switch line.Action {
		case Upload, Copy, Mkdir:
			if created += count; created > MaxDriveEntries {
				item.Fail("makes %d files and folders in all, over the limit of %d", created, MaxDriveEntries)
			}
		case ChangeSettings:
			s.checkSharedLog(line.Change.System, item)
		case Warm:
			if warmed += line.IDs() * int64(1+s.Redis.Replicas); warmed > MaxWarmKeys {
				item.Fail("warms %d keys in all, over the limit of %d", warmed, MaxWarmKeys)
			}
			s.checkWarmUp(line, item)
		}
		if requests += count; requests > MaxRequests {
			item.Fail("makes %d requests in all, over the limit of %d", requests, MaxRequests)
		}
		if line.Rate == 0 {
			if atOnce[line.At] += count; atOnce[line.At] > MaxInFlight {
				item.Fail("starts %d requests at one instant, over the limit of %d in flight; spread them with rate", atOnce[line.At], MaxInFlight)
			}
		}
	}
}

// checkRewrites comes before the changes are read, since reading them is what costs.
func (s *Scenario) checkRewrites(items []yamldoc.Value) {
	copied := 0
	for _, i := range s.changes() {
		v := items[i].Get("change")
		for path := range v.Entries() {
			if n, inScript := s.lineAt(path); inScript && n > 0 {
				copied += len(s.Script) + len(s.Script[n-1].Keys)
			}
		}
		if copied > MaxRewritten {
			v.Fail("each change to a line copies the script and that line's keys, and these pass the limit of %d in all; use fewer lines, or fewer changes to them", MaxRewritten)
			return
		}
	}
}

// checkWarmUp spares a run the wait to find that one line is too much for it.
func (s *Scenario) checkWarmUp(line *Line, item yamldoc.Value) {
	keys := min(line.Last, s.DB.Rows) - max(line.First, 1) + 1
	if s.Redis.MaxKeys > 0 {
		keys = min(keys, int64(s.Redis.MaxKeys)*int64(s.Redis.Shards))
	}
	if copies := keys * int64(1+s.Redis.Replicas); copies*KeyBytes > MaxHeldBytes {
		item.Fail("would put %d keys in Redis and its replicas, which takes %d MB, over the limit of %d MB; warm at most %d",
			copies, copies*KeyBytes/1e6, int(MaxHeldBytes/1e6), MaxHeldBytes/KeyBytes/(1+s.Redis.Replicas))
	}
}

// checkSharedLog bounds the sorted set of a shared sliding log, by the limit itself or by the traffic.
func (s *Scenario) checkSharedLog(system *Scenario, blamed yamldoc.Value) {
	limit := system.RateLimit
	if limit == nil || !limit.Shared || limit.Algorithm != overload.SlidingLog || limit.Size() <= MaxSharedLog {
		return
	}
	var inWindow int64
	for i := range s.Script {
		inWindow += s.Script[i].mostWithin(limit.Window)
		if change := s.Script[i].Change; change != nil {
			for _, r := range change.Rewrites {
				inWindow += r.Line.mostWithin(limit.Window)
			}
		}
	}
	if inWindow > MaxSharedLog {
		blamed.Fail("a shared sliding log could hold %d reads, over the limit of %d; lower per_second or window, or use sliding-counter",
			min(inWindow, int64(limit.Size())), MaxSharedLog)
	}
}

// mostWithin is the most attempts that a line brings to a rate limit in a span of time.
func (l *Line) mostWithin(span time.Duration) int64 {
	if !l.IsRead() && l.Action != Buy {
		return 0
	}
	paced := int64(math.Ceil(l.Rate * span.Seconds()))
	switch {
	case l.Rate == 0:
		return l.Count
	case l.Endless:
		return paced
	}
	return min(l.Count, paced)
}
