package replay

import (
	"time"

	"cachelab/sim/lang"
	"cachelab/sim/replay/accesslog"
)

// Result is one policy at one capacity. The fields after HitRatio are there only if they were asked for.
type Result struct {
	Policy       string   `json:"policy"`
	Capacity     int      `json:"capacity"`
	Requests     int      `json:"requests"`
	Misses       int      `json:"misses"`
	HitRatio     float64  `json:"hit_ratio"`
	ByteHitRatio *float64 `json:"byte_hit_ratio,omitempty"`
	CapacityUnit string   `json:"capacity_unit,omitempty"`
	TTLSeconds   float64  `json:"ttl_seconds,omitempty"`
	Target       float64  `json:"target_hit_ratio,omitempty"`
}

// Sweep is the results with one TTL.
type Sweep struct {
	TTL        time.Duration // 0 for none
	InBytes    bool
	Policies   []string
	Capacities []int    // ascending
	Results    []Result // by policy, then by capacity
	Smallest   []Result // that reaches the target, by policy; empty if the ceiling is below it
	Ceiling    Result   // with room for every key
}

// At is the result for Policies[policy] and Capacities[capacity].
func (s Sweep) At(policy, capacity int) Result { return s.Results[policy*len(s.Capacities)+capacity] }

// Report is what was read, and its results.
type Report struct {
	accesslog.Summary
	Format    string
	Keys      int      // distinct, among the requests
	KeyBytes  int      // the room that they all need, if capacities are bytes
	FirstKeys []string // as the log has them, so not safe to print
	Target    float64
	Sweeps    []Sweep

	Notes    []lang.Text // on results that are not there
	Warnings []lang.Text // reasons to doubt those that are

	requestedBytes float64 // 0 if sizes were not read
}

// Results lists every sweep's.
func (r Report) Results() []Result {
	results := []Result{}
	for _, sweep := range r.Sweeps {
		results = append(results, sweep.Results...)
		results = append(results, sweep.Smallest...)
	}
	return results
}

// run is one cache to replay the log through.
type run struct {
	policy   string
	capacity int
	inBytes  bool
	ttl      time.Duration
}

func (r *Report) result(of run, missed tally) Result {
	result := Result{
		Policy: of.policy, Capacity: of.capacity, TTLSeconds: of.ttl.Seconds(),
		Requests: r.Requests, Misses: missed.requests, HitRatio: float64(r.Requests-missed.requests) / float64(r.Requests),
	}
	if r.requestedBytes > 0 {
		result.ByteHitRatio = new((r.requestedBytes - missed.bytes) / r.requestedBytes)
	}
	if of.inBytes {
		result.CapacityUnit = "bytes"
	}
	return result
}

func (o Options) sweep(ttl time.Duration) Sweep {
	return Sweep{TTL: ttl, InBytes: o.InBytes, Policies: o.Policies, Capacities: o.Capacities}
}

func (s Sweep) run(policy string, capacity int) run {
	return run{policy: policy, capacity: capacity, inBytes: s.InBytes, ttl: s.TTL}
}
