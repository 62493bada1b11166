package scenario

import (
	"maps"
	"slices"
	"sync"

	"cachelab/sim/trace"
)

// CacheSubject is the name of the subject of every scenario that names no rig.
const CacheSubject = "cache"

// Subject is all that a lesson or a command has to know about what s runs.
func (s *Scenario) Subject() trace.Subject {
	if s.Rig != nil {
		return s.Rig.Subject
	}
	subject := cacheSubject()
	subject.Total = s.total
	return subject
}

var cacheSubject = sync.OnceValue(func() trace.Subject {
	var events, results []string
	for _, kind := range trace.Kinds() {
		events = append(events, string(kind))
	}
	for _, metric := range (trace.Results{}).Metrics() {
		results = append(results, metric.Name)
	}
	return trace.Subject{
		Name:     CacheSubject,
		Events:   events,
		Results:  results,
		Columns:  []string{"db_queries", "db_peak_qps", "p99_ms", "errors", "stale_reads"},
		Seconds:  trace.SecondNames(),
		Totals:   slices.Concat(results, slices.Sorted(maps.Keys(measures)), events),
		Running:  slices.Concat(events, trace.CountedNames()),
		SoFar:    countSoFar,
		Pictures: []string{trace.Scene, "code", "lanes", "states", "keys", "bits", "scan", "pyramid", trace.DoorPicture},
		Charts: []string{"db_queries", "db_qps", "db_in_flight", "redis_calls", "waiting", "stale_reads", "l1_entries",
			"answered", "errors", "retries", "refused", "hit_pct", "unsaved"},
		Histograms: []string{"expiries", "latency", "keys"},
	}
})

func countSoFar(e *trace.Event, name string) float64 {
	if kind := trace.Kind(name); trace.Known(kind) {
		return float64(e.Counts.Of(kind))
	}
	return trace.ValueOf(e.Counts.Totals().Metrics(), name)
}

func (s *Scenario) total(t *trace.Trace, name string) float64 {
	switch {
	case trace.Known(trace.Kind(name)):
		return countSoFar(t.Last(), name)
	case measures[name] != nil:
		return measures[name](s, t)
	}
	return trace.ValueOf(t.Metrics(), name)
}
