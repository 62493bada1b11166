package replay

import (
	"cmp"
	"context"
	"runtime"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"cachelab/sim/evict"
)

// runs is what the replays of one spooled log share.
type runs struct {
	Options
	parsed *spool
	counts *census
	report *Report
	future *evict.Future
	curve  func() (*lruCurve, error) // nil if LRU is run like any other policy

	work int // in records
	done atomic.Int64
}

// replayer is a cache that counts its misses.
type replayer interface {
	replay(*block)
	missed() tally
}

// room is the capacity at which nothing is evicted.
func (r *runs) room() int {
	if r.InBytes {
		return r.report.KeyBytes
	}
	return r.report.Keys
}

// atOnce bounds the runs' memory, since each has a few dozen bytes for every key.
func (r *runs) atOnce() int {
	const most, keysInAll = 4, 20_000_000
	return max(1, min(runtime.GOMAXPROCS(0), most, keysInAll/r.report.Keys))
}

func (r *runs) fill(ctx context.Context) error {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(r.atOnce())
	if unweighted := r.report.requestedBytes == 0 && !r.NeedTimes; unweighted && (len(r.Capacities) > 1 || r.Target > 0) {
		r.curve = sync.OnceValues(func() (*lruCurve, error) { return curveOf(ctx, r.parsed, r.report.Keys) })
	}
	steps := len(r.Capacities)
	if r.Target > 0 {
		steps += r.searchSteps()
	}
	r.work = len(r.TTLs) * len(r.Policies) * steps * r.parsed.records
	r.report.Sweeps = make([]Sweep, len(r.TTLs))
	for i, ttl := range r.TTLs {
		sweep := &r.report.Sweeps[i]
		*sweep = r.sweep(ttl)
		unbounded := &ceiling{ttl: ttl}
		if err := r.parsed.each(ctx, unbounded.replay); err != nil {
			return cmp.Or(group.Wait(), err)
		}
		sweep.Ceiling = r.report.result(sweep.run("", 0), unbounded.tally)
		r.start(ctx, group, sweep)
	}
	return group.Wait()
}

func (r *runs) start(ctx context.Context, group *errgroup.Group, sweep *Sweep) {
	sweep.Results = make([]Result, len(sweep.Policies)*len(sweep.Capacities))
	if r.Target > 0 && sweep.Ceiling.HitRatio >= r.Target {
		sweep.Smallest = make([]Result, len(sweep.Policies))
	} else if r.Target > 0 {
		r.advance(len(sweep.Policies) * r.searchSteps() * r.parsed.records)
	}
	for i := range sweep.Results {
		one := sweep.run(sweep.Policies[i/len(sweep.Capacities)], sweep.Capacities[i%len(sweep.Capacities)])
		group.Go(func() (err error) {
			sweep.Results[i], err = r.measure(ctx, one)
			return err
		})
	}
	for i := range sweep.Smallest {
		of := sweep.run(sweep.Policies[i], 0)
		group.Go(func() (err error) {
			sweep.Smallest[i], err = r.smallest(ctx, of)
			return err
		})
	}
}

func (r *runs) measure(ctx context.Context, one run) (Result, error) {
	if one.policy == "lru" && r.curve != nil {
		curve, err := r.curve()
		if err != nil {
			return Result{}, err
		}
		r.advance(r.parsed.records)
		return r.report.result(one, tally{requests: r.report.Requests - curve.hitsAt(one.capacity)}), nil
	}
	cache, err := r.cacheFor(one)
	if err != nil {
		return Result{}, err
	}
	err = r.parsed.each(ctx, func(b *block) {
		cache.replay(b)
		r.advance(len(b.keys))
	})
	return r.report.result(one, cache.missed()), err
}

func (r *runs) cacheFor(one run) (replayer, error) {
	if one.policy == evict.Optimum {
		return newOptimum(one.capacity, r.future), nil
	}
	return newOnline(one, r.counts)
}

func (r *runs) advance(records int) {
	if r.Progress != nil {
		r.Progress(float64(r.done.Add(int64(records))) / float64(r.work))
	}
}
