package scenario

import (
	"math"
	"time"

	"github.com/bits-and-blooms/bloom/v3"

	"cachelab/sim/cache"
	"cachelab/sim/yamldoc"
)

// The limits that docs/scenarios.md states.
const (
	MaxRequests     = 50_000_000
	MaxInFlight     = 100_000 // each holds a coroutine's stack
	MaxWarmKeys     = 10_000_000
	MaxRows         = 100_000_000
	MaxDriveEntries = 100_000
	MaxStock        = 1_000_000
	MaxKeyBytes     = 200
	MaxChanges      = 500
	MaxRetries      = 10
	MaxInstances    = 1000
	MaxShards       = 64
	MaxReplicas     = 5
	MaxNodeFaults   = 100       // crashes, splits and migrations, each of which may copy every key
	MaxFilterBytes  = 256 << 20 // all instances together
	MaxLatency      = time.Hour
	MaxTime         = 365 * 24 * time.Hour

	never    time.Duration = math.MaxInt64
	maxID                  = 1e15
	maxCount               = 1e9
)

// checkFilters bounds the memory of all the Bloom filters together.
func (s *Scenario) checkFilters(blamed yamldoc.Value) {
	filter := s.Cache.Bloom
	if filter == nil {
		return
	}
	bits, _ := bloom.EstimateParameters(filter.Expected, filter.FalsePositive)
	size := int64(bits / 8)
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
		case Warm:
			if warmed += line.IDs() * int64(1+s.Redis.Replicas); warmed > MaxWarmKeys {
				item.Fail("warms %d keys in all, over the limit of %d", warmed, MaxWarmKeys)
			}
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
