package eviction

import (
	"context"
	"slices"

	"cachelab/sim/evict"
	"cachelab/sim/rig"
	"cachelab/sim/setting"
)

// Race is every policy on one workload. A scan's reads can never hit, so
// ratios are of the users' requests alone.
type Race struct {
	Phases   [3]Phase
	Capacity int
	Runners  []Runner // in the order of Policies
}

// Runner is how one policy has done.
type Runner struct {
	Policy       string
	Hits         []int // in each batch so far
	Held, Wanted int   // keys; those of them that users may still ask for
}

func (Race) Snapshot() {}

// Percent is the hit ratio over some of the batches.
func (r Runner) Percent(from, to int) float64 {
	hits := 0
	for _, n := range r.Hits[from:to] {
		hits += n
	}
	return rig.Percent(hits, (to-from)*batchSize)
}

// Overall is the hit ratio so far.
func (r Runner) Overall() float64 { return r.Percent(0, len(r.Hits)) }

// InPhase is the hit ratio since the phase began.
func (r Runner) InPhase() float64 {
	return r.Percent((len(r.Hits)-1)/BatchesPerPhase*BatchesPerPhase, len(r.Hits))
}

var RaceKind = rig.Register(rig.Kind[Race]{
	Name:   "policy-race",
	Events: []string{"start", "batch", "phase"},
	Measures: func() (names []string) {
		for _, suffix := range []string{"_pct", "_phase_pct", "_junk"} {
			for _, policy := range Policies {
				names = append(names, policy+suffix)
			}
		}
		return append(names, "requests")
	}(),
	Pictures: []string{"race", "lru-lfu"},
	Read: func(o *setting.Options) rig.Play[Race] {
		workload := o.OneOf("workload", workloadNames...).
			Means("steady", "steady", "平稳").
			Means("scan", "a scan comes through", "中途来一次扫描").
			Means("shift", "the hot keys change", "热点转移").
			Means("loop", "a loop", "循环读").
			Means("feed", "a feed of new items", "信息流").
			Means("mixed", "a mix", "混合").
			Label("Workload", "流量模式").Help("What the traffic does in the race's three phases", "三个阶段里的流量模式")
		start := Race{Phases: workloads[workload]}
		start.Capacity = readCapacity(o, 100, 1, 2000, "20", "50", "100", "105", "110", "150", "200")
		traffic := readTraffic(o, 200, 0.8, start.Phases[0])
		return func(ctx context.Context, tape *rig.Tape[Race]) error {
			return start.play(ctx, tape, traffic.batches(start.Phases))
		}
	},
})

func (s Race) play(ctx context.Context, tape *rig.Tape[Race], batches []batch) error {
	var future []evict.Key
	for _, b := range batches {
		future = append(future, b.keys...)
	}
	var policies []evict.Policy
	for _, name := range Policies {
		p, err := newPolicy(name, s.Capacity, future)
		if err != nil {
			return err
		}
		policies, s.Runners = append(policies, p), append(s.Runners, Runner{Policy: name})
	}
	tape.Show(0, "start", s)
	for n, b := range batches {
		s.Runners = slices.Clone(s.Runners)
		for i, p := range policies {
			s.Runners[i].run(p, b, tape)
		}
		tape.Set("requests", float64((n+1)*batchSize))
		if (n+1)%BatchesPerPhase == 0 {
			tape.Show(0, "phase", s)
		} else {
			tape.Show(0, "batch", s)
		}
	}
	return ctx.Err()
}

func (r *Runner) run(p evict.Policy, b batch, tape *rig.Tape[Race]) {
	r.Hits = append(r.Hits, len(b.keys)-evict.Misses(p, b.keys))
	r.Held = p.Len()
	r.Wanted = len(slices.DeleteFunc(held(p), func(k evict.Key) bool { return k < b.low || k >= b.high }))
	tape.Set(r.Policy+"_pct", r.Overall())
	tape.Set(r.Policy+"_phase_pct", r.InPhase())
	tape.Set(r.Policy+"_junk", float64(r.Held-r.Wanted))
}
