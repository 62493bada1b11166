package eviction

import (
	"context"
	"hash/fnv"
	"math"
	"slices"

	"cachelab/sim/evict"
	"cachelab/sim/rig"
	"cachelab/sim/setting"
)

// Counters is a small sketch, beside the exact counts that it stands in for.
type Counters struct {
	*Script
	Rows    [][]uint32
	Added   int       // how many of the requests
	Key     evict.Key // in hand, or None
	Columns []int     // its counter in each row
	Tallies []Tally   // by key, for those seen so far
	Ages    bool      // counts are halved now and then
}

// Tally is one key's counts. Exact is halved when the sketch is; Reads never is.
type Tally struct{ Reads, Exact, Estimate uint32 }

func (Counters) Snapshot() {}

var SketchKind = rig.Register(rig.Kind[Counters]{
	Name:   "sketch",
	Events: []string{"start", "add", "halve", "estimate"},
	Measures: []string{
		"adds", "counters", "too_high", "too_low", "halvings", "key_reads", "key_estimate", "key_largest", "first_reads", "first_estimate",
	},
	Pictures: []string{"counters"},
	Read: func(o *setting.Options) rig.Play[Counters] {
		script := readScript(o, "cat dog cat owl cat")
		width := readWidth(o, 8, 1, 16, "4", "8", "12", "16")
		depth := readDepth(o, 3, 1, 4, "1", "2", "3", "4")
		period := o.Int("halve_every", 0, 0, mostTyped, "0", "4", "8", "16").
			Label("Halving period", "减半周期").Help("Halve every counter after this many reads. 0 is never", "每隔多少次访问把所有计数器减半。0 表示不减")
		return func(_ context.Context, tape *rig.Tape[Counters]) error {
			c := counting{Counters{Script: script, Ages: period > 0}, evict.NewSketch(width, depth, math.MaxUint32), tape}
			tape.Set("counters", float64(width*depth))
			c.play(period)
			return nil
		}
	},
})

var sketchLines = map[string]string{"add": ".add(i, 1)", "halve": "word >> 1", "estimate": "min(least"}

type counting struct {
	Counters
	sketch *evict.Sketch
	tape   *rig.Tape[Counters]
}

func (c *counting) hash(k evict.Key) uint64 {
	h := fnv.New64a()
	h.Write([]byte(c.Names[k]))
	return h.Sum64()
}

func (c *counting) play(period int) {
	c.show("start", evict.None)
	for _, k := range c.Requests {
		if int(k) == len(c.Tallies) {
			c.Tallies = append(c.Tallies, Tally{})
		}
		c.sketch.Add(c.hash(k))
		c.Added++
		c.Tallies[k].Reads++
		c.Tallies[k].Exact++
		if c.show("add", k); c.Ages && c.Added%period == 0 {
			c.sketch.Halve()
			for i := range c.Tallies {
				c.Tallies[i].Exact /= 2
			}
			c.tape.Set("halvings", float64(c.Added/period))
			c.show("halve", evict.None)
		}
	}
	c.show("estimate", c.mostOverrated())
}

// mostOverrated is the last key requested, if no estimate is further out.
func (c *counting) mostOverrated() evict.Key {
	worst := c.Requests[len(c.Requests)-1]
	for k, tally := range c.Tallies {
		if tally.Estimate-tally.Exact > c.Tallies[worst].Estimate-c.Tallies[worst].Exact {
			worst = evict.Key(k)
		}
	}
	return worst
}

func (c *counting) show(event string, inHand evict.Key) {
	var high, low float64
	for k := range c.Tallies {
		tally := &c.Tallies[k]
		if tally.Estimate = c.sketch.Estimate(c.hash(evict.Key(k))); tally.Estimate > tally.Exact {
			high++
		} else if tally.Estimate < tally.Exact {
			low++
		}
	}
	s := c.Counters
	s.Key, s.Rows, s.Tallies = inHand, c.sketch.Rows(), slices.Clone(c.Tallies)
	if inHand != evict.None {
		var largest uint32
		for row, counters := range s.Rows {
			s.Columns = append(s.Columns, c.sketch.Column(c.hash(inHand), row))
			largest = max(largest, counters[s.Columns[row]])
		}
		c.tape.Set("key_reads", float64(s.Tallies[inHand].Reads))
		c.tape.Set("key_estimate", float64(s.Tallies[inHand].Estimate))
		c.tape.Set("key_largest", float64(largest))
	}
	if len(s.Tallies) > 0 {
		c.tape.Set("first_reads", float64(s.Tallies[0].Reads))
		c.tape.Set("first_estimate", float64(s.Tallies[0].Estimate))
	}
	c.tape.Set("adds", float64(s.Added))
	c.tape.Set("too_high", high)
	c.tape.Set("too_low", low)
	c.tape.Ran(sketchLines[event])
	c.tape.Show(0, event, s)
}
