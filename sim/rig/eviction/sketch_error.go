package eviction

import (
	"context"
	"math"

	"cachelab/sim/evict"
	"cachelab/sim/rig"
	"cachelab/sim/setting"
)

// Excesses is how far too high a sketch's estimates are, over all the keys.
type Excesses struct {
	Keys  [64]int // by excess, in equal bins from 0 to Top; the last has all beyond too
	Top   float64
	Bound float64
}

func (Excesses) Snapshot() {}

var SketchErrorKind = rig.Register(rig.Kind[Excesses]{
	Name:     "sketch-error",
	Events:   []string{"start", "batch"},
	Measures: []string{"adds", "mean_excess", "worst_excess", "bound", "within_pct", "promised_pct", "too_low", "kb"},
	Pictures: []string{"errors"},
	Read: func(o *setting.Options) rig.Play[Excesses] {
		width := readWidth(o, 1024, 1, 1<<20, "256", "1024", "4096", "16384", "65536")
		depth := readDepth(o, 4, 1, 8, "1", "2", "4", "8")
		requests := readRequests(o, 200_000, longRun, 1_000_000, "20000", "200000", "1000000")
		traffic := readTraffic(o, 10_000, 0.8, Steady)
		return func(ctx context.Context, tape *rig.Tape[Excesses]) error {
			return playErrors(ctx, tape, evict.NewSketch(width, depth, math.MaxUint32), traffic.draw(requests), traffic.KeyCount)
		}
	},
})

func playErrors(ctx context.Context, tape *rig.Tape[Excesses], sketch *evict.Sketch, keys []evict.Key, keyCount int) error {
	const room = 1.25 // beyond the final bound
	final, promised := sketch.Bound(len(keys))
	tape.Set("promised_pct", 100*promised)
	tape.Set("within_pct", 100)
	tape.Set("kb", float64(sketch.Bytes())/1000)
	tape.Show(0, "start", Excesses{Top: room * final})

	exact, adds := make([]int, keyCount), 0
	for i := 0; i < longRun && ctx.Err() == nil; i++ {
		for _, k := range part(keys, i) {
			sketch.Add(uint64(k))
			exact[k]++
			adds++
		}
		s := Excesses{Top: room * final}
		s.Bound, _ = sketch.Bound(adds)
		var sum, worst, within, low int
		for k, n := range exact {
			excess := int(sketch.Estimate(uint64(k))) - n
			if sum, worst = sum+excess, max(worst, excess); excess < 0 {
				low++
			} else if float64(excess) <= s.Bound {
				within++
			}
			s.Keys[max(0, min(int(float64(excess*len(s.Keys))/s.Top), len(s.Keys)-1))]++
		}
		tape.Set("adds", float64(adds))
		tape.Set("mean_excess", float64(sum)/float64(keyCount))
		tape.Set("worst_excess", float64(worst))
		tape.Set("bound", s.Bound)
		tape.Set("within_pct", rig.Percent(within, keyCount))
		tape.Set("too_low", float64(low))
		tape.Show(0, "batch", s)
	}
	return ctx.Err()
}
