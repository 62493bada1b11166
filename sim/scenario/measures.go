package scenario

import (
	"math"
	"slices"

	"github.com/bits-and-blooms/bloom/v3"

	"cachelab/sim/trace"
)

type measure func(*Scenario, *trace.Trace) float64

// measures are the numbers, beyond Results, that a lesson can quote.
var measures = map[string]measure{
	"reads": func(_ *Scenario, t *trace.Trace) float64 { return float64(t.Final().Of(trace.ReadStart)) },
	"hits":  func(_ *Scenario, t *trace.Trace) float64 { return float64(t.Final().Hits()) },
	"absent_queries": func(_ *Scenario, t *trace.Trace) float64 {
		return float64(t.LastCensus().DB.Queries[trace.ToReadAbsent])
	},
	"real_errors": func(_ *Scenario, t *trace.Trace) float64 {
		return float64(t.LastCensus().Clients[trace.ToRead].Ended[trace.Failed])
	},
	"expiry_peak": func(_ *Scenario, t *trace.Trace) float64 {
		return float64(trace.Peak(t.PerSecond(trace.RedisExpire)))
	},
	"expiry_seconds": func(_ *Scenario, t *trace.Trace) float64 {
		return float64(len(secondsWith(t, trace.RedisExpire)))
	},
	"redis_keys": func(_ *Scenario, t *trace.Trace) float64 { return float64(t.LastCensus().Redis.Keys) },
	"stalest_s":  func(_ *Scenario, t *trace.Trace) float64 { return t.Stalest.Seconds() },
	"last_stale_s": func(_ *Scenario, t *trace.Trace) float64 {
		return slices.Max(append(secondsWith(t, trace.ReadStale), 0))
	},
	"last_error_s": func(_ *Scenario, t *trace.Trace) float64 {
		return slices.Max(append(secondsWith(t, trace.ReadError), 0))
	},
	"busiest_key_gets": func(_ *Scenario, t *trace.Trace) float64 {
		if len(t.Busiest) == 0 {
			return 0
		}
		return float64(len(t.Busiest[0].Times))
	},
	"busiest_shard_pct": func(_ *Scenario, t *trace.Trace) float64 {
		if shards := t.LastCensus().Redis.Shards; len(shards) > 1 {
			busiest := slices.MaxFunc(shards, func(a, b *trace.Shard) int { return a.Calls - b.Calls })
			return 100 * float64(busiest.Calls) / float64(max(1, t.Results.RedisCalls))
		}
		return 100
	},
	"fullest_shard_keys": func(_ *Scenario, t *trace.Trace) float64 {
		redis := t.LastCensus().Redis
		if len(redis.Shards) > 1 {
			return float64(slices.MaxFunc(redis.Shards, func(a, b *trace.Shard) int { return a.Keys - b.Keys }).Keys)
		}
		return float64(redis.Keys)
	},
	"empty_pages": func(_ *Scenario, t *trace.Trace) float64 { return float64(t.EmptyPages) },

	"bloom_bits":   ofFilter(func(m, _, _ float64) float64 { return m }),
	"bloom_hashes": ofFilter(func(_, k, _ float64) float64 { return k }),
	"bloom_kb":     ofFilter(func(m, _, _ float64) float64 { return m / 8000 }),
	// The percentage of false positives that theory predicts, with every row in the filter.
	"bloom_formula": ofFilter(func(m, k, n float64) float64 { return 100 * math.Pow(1-math.Exp(-k*n/m), k) }),
}

func ofFilter(of func(bits, hashes, rows float64) float64) measure {
	return func(s *Scenario, _ *trace.Trace) float64 {
		if s.Cache.Bloom == nil {
			return 0
		}
		m, k := bloom.EstimateParameters(s.Cache.Bloom.Expected, s.Cache.Bloom.FalsePositive)
		return of(float64(m), float64(k), float64(s.DB.Rows))
	}
}

func secondsWith(t *trace.Trace, kind trace.Kind) []float64 {
	var seconds []float64
	for _, point := range t.PerSecond(kind) {
		if point.Value > 0 {
			seconds = append(seconds, point.At.Seconds())
		}
	}
	return seconds
}
