// Package replay runs an access log through eviction policies.
//
// Every cache starts empty. A read that misses fills its entry, and a write, a delete or the end of its TTL removes it.
package replay

import (
	"context"
	"io"
	"slices"

	"cachelab/sim/evict"
	"cachelab/sim/lang"
	"cachelab/sim/replay/accesslog"
)

// Run reads a log once, and replays it.
func Run(ctx context.Context, r io.Reader, asked Options) (Report, error) {
	if err := asked.Check(); err != nil {
		return Report{}, err
	}
	o := asked.tidied()
	log, err := accesslog.Open(r, o.Format)
	if err != nil {
		return Report{}, err
	}
	defer log.Close()
	counts := &census{keepSizes: o.InBytes}
	replay := runMany
	if o.streams() {
		replay = runOne
	}
	report, err := replay(ctx, log, counts, o)
	if err != nil {
		return Report{}, err
	}
	report.Target = o.Target
	report.explain(asked, counts.sizeless())
	return report, nil
}

// streams says whether there is only one run, which needs to know nothing of the log in advance.
func (o Options) streams() bool {
	runs := len(o.Policies) * len(o.Capacities) * len(o.TTLs)
	return runs == 1 && o.Target == 0 && !o.InBytes && o.Policies[0] != evict.Optimum
}

// runOne replays the log as it is read.
func runOne(ctx context.Context, log *accesslog.Log, counts *census, o Options) (Report, error) {
	sweep := o.sweep(o.TTLs[0])
	only := sweep.run(o.Policies[0], o.Capacities[0])
	cache, err := newOnline(only, counts)
	if err != nil {
		return Report{}, err
	}
	unbounded := &ceiling{ttl: sweep.TTL}
	report, err := read(ctx, log, counts, func(b *block) error {
		cache.replay(b)
		unbounded.replay(b)
		return nil
	})
	if err != nil {
		return report, err
	}
	sweep.Results = []Result{report.result(only, cache.missed())}
	sweep.Ceiling = report.result(sweep.run("", 0), unbounded.tally)
	report.Sweeps = []Sweep{sweep}
	return report, nil
}

// runMany spools the log, so that only a few caches need be in memory at once.
func runMany(ctx context.Context, log *accesslog.Log, counts *census, o Options) (Report, error) {
	parsed, err := newSpool()
	if err != nil {
		return Report{}, err
	}
	defer parsed.close()
	foresee := slices.Contains(o.Policies, evict.Optimum)
	report, err := read(ctx, log, counts, func(b *block) error {
		if foresee && counts.reads > MaxBeladyRequests {
			return lang.Errorf("has more requests than belady's limit of %d million; name the other policies with --policy", MaxBeladyRequests/1_000_000)
		}
		return parsed.add(b)
	})
	if err != nil {
		return report, err
	}
	runs := &runs{Options: o, parsed: parsed, counts: counts, report: &report}
	if len(o.Capacities) == 0 && o.Target == 0 {
		runs.Capacities = capacitiesUpTo(runs.room())
	}
	if foresee {
		if runs.future, err = futureOf(ctx, parsed, counts.reads); err != nil {
			return report, err
		}
	}
	err = runs.fill(ctx)
	return report, err
}
