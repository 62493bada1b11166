package instruments

import (
	"slices"
	"time"

	"cachelab/views/canvas"
	"cachelab/views/parts"
)

// ruler divides a Door's time into bins of a round length, and lays them out in columns.
type ruler struct {
	from, bin time.Duration
	bins      int
	columns   []column
}

// column shows a bin. One that is an edge is extra, so that the line there hides no bar.
type column struct {
	bin  int
	edge bool
}

func rulerFor(strips []strip, width int) ruler {
	if width < 2 {
		return ruler{}
	}
	from, to := busySpan(strips[0].Trace)
	for _, s := range strips[1:] {
		first, last := busySpan(s.Trace)
		from, to = min(from, first), max(to, last)
	}
	from = from.Truncate(time.Second)
	mostEdges := width / 8
	r := ruler{bin: roundBin(to-from, width-mostEdges)}
	r.from = from.Truncate(r.bin)
	r.bins = int((to-r.from)/r.bin) + 1
	var edges []int
	for bin := 1; bin < r.bins; bin++ {
		if slices.ContainsFunc(strips, func(s strip) bool { return r.showsEdge(s, bin) }) {
			edges = append(edges, bin)
		}
	}
	if len(edges) > mostEdges { // they would be all that there is to see
		edges = nil
	}
	bars := width - len(edges)
	for x := range bars {
		bin := x * r.bins / bars
		if len(edges) > 0 && edges[0] == bin {
			r.columns = append(r.columns, column{bin, true})
			edges = edges[1:]
		}
		r.columns = append(r.columns, column{bin: bin})
	}
	return r
}

// roundBin is the shortest round length that divides a span into fewer bins than most.
func roundBin(span time.Duration, most int) time.Duration {
	for unit := time.Millisecond; ; unit *= 10 {
		for _, digit := range [...]time.Duration{1, 2, 5} {
			if bin := digit * unit; int(span/bin) < most-1 {
				return bin
			}
		}
	}
}

// showsEdge goes by the limit that is in force then. Windows of a few bins are too short to draw.
func (r ruler) showsEdge(s strip, bin int) bool {
	const fewestBins = 4
	limit := s.Scenario.At(r.start(bin)).RateLimit
	return limit != nil && limit.Algorithm.HasEdges() && limit.Window >= fewestBins*r.bin && r.start(bin)%limit.Window == 0
}

func (r ruler) start(bin int) time.Duration { return r.from + time.Duration(bin)*r.bin }

func (r ruler) binOf(at time.Duration) int { return max(0, int((at-r.from)/r.bin)) }

func (r ruler) count(times []time.Duration) []int {
	counts := make([]int, r.bins)
	for _, at := range times {
		counts[min(r.binOf(at), r.bins-1)]++
	}
	return counts
}

// columnOf is the first column of a time's bin, or just past the last.
func (r ruler) columnOf(at time.Duration) int {
	x, _ := slices.BinarySearchFunc(r.columns, r.binOf(at), func(c column, bin int) int { return c.bin - bin })
	return x
}

// draw labels every tenth bin, and points to the present.
func (r ruler) draw(c canvas.Canvas, now time.Duration) {
	present := min(r.columnOf(now), c.W-1)
	free := 0
	for bin := 0; bin < r.bins; bin += 10 {
		label, x := parts.Brief(r.start(bin)), r.columnOf(r.start(bin))
		end := x + canvas.Width(label)
		if x >= free && end <= c.W && (present < x || present >= end) {
			free = c.Text(x, 0, label, canvas.Faint) + 1
		}
	}
	c.Text(present, 0, "▲", canvas.Accent)
}
