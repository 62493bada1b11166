// Package curves draws the hit ratios of a replayed access trace.
package curves

import (
	"fmt"
	"math"
	"strconv"

	"cachelab/sim/evict"
	"cachelab/sim/lang"
	"cachelab/sim/replay"
	"cachelab/views/canvas"
)

// Chart is each policy's hit ratio against capacity, on a logarithmic axis.
// It needs two capacities or more.
type Chart struct{ replay.Sweep }

var policyMarks = map[string]canvas.Span{
	"fifo": {Text: "F", Ink: canvas.Plain}, "lru": {Text: "L", Ink: canvas.Accent},
	"lfu": {Text: "U", Ink: canvas.Warn}, "sieve": {Text: "S", Ink: canvas.Good},
	"s3fifo": {Text: "3", Ink: canvas.Write}, "arc": {Text: "A", Ink: canvas.Bad},
	"wtinylfu": {Text: "W", Ink: canvas.Strong}, evict.Optimum: {Text: "B", Ink: canvas.Faint},
}

func (v Chart) Draw(c canvas.Canvas, l lang.Lang) {
	const axis = len("100%") + 1
	c.Fit(0, 0, l.T("Hit ratio by capacity (log scale). Marks side by side are level.", "命中率随容量的变化（对数坐标）。并排的标记表示高度相同。"), canvas.Faint)
	p := curvePlot{Sweep: v.Sweep, Canvas: c.Sub(axis, 1, c.W-axis, c.H-3), margin: len(v.Policies) / 2}
	p.chooseScale()
	for y := range p.H {
		if up := p.H - 1 - y; up%rowsPerTick == 0 {
			c.Text(0, 1+y, fmt.Sprintf("%3d%%┤", p.low+p.step*up/rowsPerTick), canvas.Faint)
		} else {
			c.Text(axis-1, 1+y, "│", canvas.Faint)
		}
	}
	var legend canvas.Line
	for i, name := range v.Policies {
		p.drawLine(i)
		legend = append(legend, policyMarks[name], canvas.Span{Text: " " + name + "  "})
	}
	labels, free := c.Sub(axis, c.H-2, p.W, 1), 0
	for i, capacity := range v.Capacities {
		p.drawMarks(i)
		label := shortCount(capacity)
		if v.InBytes {
			label = replay.ShortBytes(capacity)
		}
		if x := min(max(0, p.x(i)-len(label)/2), p.W-len(label)); x >= free {
			free = labels.Text(x, 0, label, canvas.Faint) + 1
		}
	}
	c.Line(axis, c.H-1, legend)
}

const rowsPerTick = 3

type curvePlot struct {
	replay.Sweep
	canvas.Canvas
	margin    int // for marks beside the first and last points
	low, step int // percent at the bottom, and between ticks
}

// chooseScale takes the finest round scale that holds every result.
func (p *curvePlot) chooseScale() {
	least, most := 100.0, 0.0
	for _, r := range p.Results {
		least, most = min(least, 100*r.HitRatio), max(most, 100*r.HitRatio)
	}
	ticks := max(1, (p.H-1)/rowsPerTick)
	for _, p.step = range []int{1, 2, 5, 10, 15, 20, 25, 50, 100} {
		round := min(p.step, 5)
		if p.low = max(0, min(int(least)/round*round, 100-ticks*p.step)); float64(p.low+ticks*p.step) >= most {
			return
		}
	}
}

func (p curvePlot) x(capacity int) int {
	above := func(i int) float64 { return math.Log(float64(p.Capacities[i]) / float64(p.Capacities[0])) }
	return p.margin + int(math.Round(above(capacity)/above(len(p.Capacities)-1)*float64(p.W-1-2*p.margin)))
}

func (p curvePlot) y(ratio float64) int {
	return p.H - 1 - int(math.Round((100*ratio-float64(p.low))/float64(p.step)*rowsPerTick))
}

func (p curvePlot) drawLine(policy int) {
	for i := 1; i < len(p.Capacities); i++ {
		from, to := p.At(policy, i-1), p.At(policy, i)
		left, right := p.x(i-1), p.x(i)
		for x := left + 1; x < right; x++ {
			ratio := from.HitRatio + (to.HitRatio-from.HitRatio)*float64(x-left)/float64(right-left)
			p.Text(x, p.y(ratio), "·", policyMarks[from.Policy].Ink)
		}
	}
}

// drawMarks sets marks that share a row side by side, so that none hides another.
func (p curvePlot) drawMarks(capacity int) {
	rows := make([]canvas.Line, p.H)
	for policy, name := range p.Policies {
		if y := p.y(p.At(policy, capacity).HitRatio); 0 <= y && y < p.H {
			rows[y] = append(rows[y], policyMarks[name])
		}
	}
	for y, marks := range rows {
		p.Line(p.x(capacity)-len(marks)/2, y, marks)
	}
}

// shortCount shortens only what it can write exactly.
func shortCount(n int) string {
	switch {
	case n%1e6 == 0:
		return strconv.Itoa(n/1e6) + "M"
	case n%1e3 == 0:
		return strconv.Itoa(n/1e3) + "k"
	}
	return strconv.Itoa(n)
}
