package trace

import (
	"maps"
	"math"
	"slices"
	"time"
)

// Results are a run's totals. The JSON names are a public format.
type Results struct {
	Requests       int     `json:"requests"`
	L1Hits         int     `json:"l1_hits"`
	RedisHits      int     `json:"redis_hits"`
	NullHits       int     `json:"null_hits"`
	BloomRejects   int     `json:"bloom_rejects"`
	Shared         int     `json:"shared"`
	RedisCalls     int     `json:"redis_calls"`
	DBQueries      int     `json:"db_queries"`
	DBPeakQPS      int     `json:"db_peak_qps"`
	StaleReads     int     `json:"stale_reads"`
	Errors         int     `json:"errors"`
	CacheErrors    int     `json:"cache_errors"`
	P50            float64 `json:"p50_ms"`
	P99            float64 `json:"p99_ms"`
	Mean           float64 `json:"mean_ms"`
	MeanAll        float64 `json:"mean_all_ms"`
	MaxRead        float64 `json:"max_ms"`
	L1PeakEntries  int     `json:"l1_peak_entries"`
	DBPeakInFlight int     `json:"db_peak_in_flight"`
	DBWrites       int     `json:"db_writes"`
	LostWrites     int     `json:"lost_writes"`
	MeanWrite      float64 `json:"write_ms"`
	Retries        int     `json:"retries"`
	Refused        int     `json:"refused"`
	Sold           int     `json:"sold"`
	Oversold       int     `json:"oversold"`
	DoubleOrders   int     `json:"double_orders"`
	Unsold         int     `json:"unsold"`
	SoldOut        int     `json:"sold_out"`
	AdmittedPeak   int     `json:"admitted_peak"`
	TraceHash      string  `json:"trace_hash"`
}

// Metric is a number in Results, under its JSON name.
type Metric struct {
	Name  string
	Value float64
}

// Metrics lists the numbers in order.
func (r Results) Metrics() []Metric {
	return []Metric{
		{"requests", float64(r.Requests)},
		{"l1_hits", float64(r.L1Hits)},
		{"redis_hits", float64(r.RedisHits)},
		{"null_hits", float64(r.NullHits)},
		{"bloom_rejects", float64(r.BloomRejects)},
		{"shared", float64(r.Shared)},
		{"redis_calls", float64(r.RedisCalls)},
		{"db_queries", float64(r.DBQueries)},
		{"db_peak_qps", float64(r.DBPeakQPS)},
		{"stale_reads", float64(r.StaleReads)},
		{"errors", float64(r.Errors)},
		{"cache_errors", float64(r.CacheErrors)},
		{"p50_ms", r.P50},
		{"p99_ms", r.P99},
		{"max_ms", r.MaxRead},
		{"mean_ms", r.Mean},
		{"mean_all_ms", r.MeanAll},
		{"l1_peak_entries", float64(r.L1PeakEntries)},
		{"db_peak_in_flight", float64(r.DBPeakInFlight)},
		{"db_writes", float64(r.DBWrites)},
		{"lost_writes", float64(r.LostWrites)},
		{"write_ms", r.MeanWrite},
		{"retries", float64(r.Retries)},
		{"refused", float64(r.Refused)},
		{"sold", float64(r.Sold)},
		{"oversold", float64(r.Oversold)},
		{"double_orders", float64(r.DoubleOrders)},
		{"unsold", float64(r.Unsold)},
		{"sold_out", float64(r.SoldOut)},
		{"admitted_peak", float64(r.AdmittedPeak)},
	}
}

// Metric finds a number by its JSON name.
func (r Results) Metric(name string) (float64, bool) {
	metric, ok := Find(r.Metrics(), name)
	return metric.Value, ok
}

// latencies counts reads by how long they took, to six significant digits,
// so that its size does not grow with the number of reads.
type latencies map[time.Duration]int

func (l latencies) add(d time.Duration) {
	unit := time.Duration(1)
	for d/unit >= 1e6 {
		unit *= 10
	}
	l[d.Round(unit)]++
}

// percentile is by nearest rank, in milliseconds.
func (l latencies) percentile(percent int) float64 {
	total := 0
	for _, n := range l {
		total += n
	}
	rank := (total*percent + 99) / 100
	for _, d := range slices.Sorted(maps.Keys(l)) {
		if rank -= l[d]; rank <= 0 {
			return float64(d) / float64(time.Millisecond)
		}
	}
	return 0
}

// mean is an average of durations.
type mean struct {
	total float64
	count int
}

func (m *mean) add(d time.Duration) { m.total, m.count = m.total+float64(d), m.count+1 }

// milliseconds is to the microsecond.
func (m mean) milliseconds() float64 { return math.Round(m.total/float64(max(m.count, 1))/1e3) / 1e3 }
