package instruments

import (
	"fmt"
	"slices"
	"sort"
	"time"

	"cachelab/sim/lang"
	"cachelab/sim/overload"
	"cachelab/sim/trace"
	"cachelab/views/canvas"
	"cachelab/views/parts"
)

// Door sets the reads that came against those that a rate limit let in, far finer than by
// the second. Each run has a strip, on one clock and one scale, with the step's own last.
type Door struct{ Against []parts.Run }

// strip is one run, up to the moment that is shown.
type strip struct {
	parts.Run
	trace.Door
	own bool
}

func (d Door) Needs(_ parts.Reading, _ lang.Lang) (w, h int) {
	const borderAndAxis = 3
	rowsEach := 3
	if len(d.Against) > 2 {
		rowsEach = 2
	}
	return parts.MinWidth - 4, max(parts.PanelHeight, borderAndAxis+rowsEach*(len(d.Against)+1))
}

func (d Door) strips(r parts.Reading) (strips []strip) {
	for _, run := range d.Against {
		strips = append(strips, strip{Run: run, Door: doorUpTo(run.Trace.Door, besideClock(r))})
	}
	own := doorUpTo(r.Trace.Door, r.Clock)
	// Of the reads of one instant, only some may have been played.
	own.Arrived = own.Arrived[:min(len(own.Arrived), r.Counts.Of(trace.ReadStart, trace.BuyStart, overload.Retry))]
	own.Admitted = own.Admitted[:min(len(own.Admitted), r.Counts.Of(overload.RateAdmit))]
	return append(strips, strip{r.Run, own, true})
}

func doorUpTo(door trace.Door, now time.Duration) trace.Door {
	cut := func(times []time.Duration) []time.Duration {
		return times[:sort.Search(len(times), func(i int) bool { return times[i] > now })]
	}
	return trace.Door{Arrived: cut(door.Arrived), Admitted: cut(door.Admitted), Failed: cut(door.Failed)}
}

func (d Door) Draw(c canvas.Canvas, r parts.Reading, l lang.Lang) {
	strips := d.strips(r)
	gutter, most := 0, 0
	for _, s := range strips {
		most = max(most, len(s.Trace.Door.Arrived))
		if len(strips) > 1 {
			gutter = max(gutter, min(canvas.Width(s.Label.In(l)), c.W/4))
		}
	}
	gutter = max(gutter, canvas.Width(lang.Number(most))) + 1
	ruler := rulerFor(strips, c.W-gutter-3)
	inside := parts.Panel(c, fmt.Sprintf(l.T("Reads at the door, in each %s", "入口处的读请求，每 %s 一格"), parts.Brief(ruler.bin)))
	each := (inside.H - 1) / len(strips)
	if each < 2 || ruler.bins == 0 {
		c.Overflow()
		return
	}
	top := 1
	for _, s := range strips {
		top = max(top, slices.Max(ruler.count(s.Trace.Door.Arrived)), slices.Max(ruler.count(s.Admitted)))
	}
	y := inside.H - 1 - each*len(strips)
	for _, s := range strips {
		s.drawGutter(inside.Sub(0, y, gutter, each), top, len(strips) > 1, l)
		s.draw(inside.Sub(gutter, y, len(ruler.columns), each), ruler, top, l)
		y += each
	}
	ruler.draw(inside.Sub(gutter, y, len(ruler.columns), 1), r.Clock)
	parts.Caption(c, doorLegend(strips, ruler, l))
}

func doorLegend(strips []strip, ruler ruler, l lang.Lang) canvas.Line {
	line := canvas.Line{
		{Text: "░ " + l.T("came", "到达"), Ink: canvas.Faint},
		{Text: "  █ ", Ink: canvas.Accent}, {Text: l.T("let in", "放行")},
	}
	if slices.ContainsFunc(ruler.columns, func(c column) bool { return c.edge }) {
		line = append(line, canvas.Span{Text: "  ┃ ", Ink: canvas.Warn}, canvas.Span{Text: l.T("window's edge", "窗口边界")})
	}
	if slices.ContainsFunc(strips, func(s strip) bool { return len(s.Failed) > 0 }) {
		line = append(line, canvas.Span{Text: "  ✗ ", Ink: canvas.Bad}, canvas.Span{Text: l.T("not refused, but failed", "没被拒绝，却失败了")})
	}
	return line
}

func (s strip) drawGutter(c canvas.Canvas, top int, named bool, l lang.Lang) {
	if named {
		ink := canvas.Plain
		if s.own {
			ink = canvas.Title
		}
		c.Sub(0, 0, c.W-1, 1).Fit(0, 0, s.Label.In(l), ink)
	}
	for y := 2; y < c.H; y++ {
		c.Right(y, "│", canvas.Faint)
	}
	c.Right(1, lang.Number(top)+"┤", canvas.Faint)
}

// draw has a row above its bars, for failures and for the stretch that has let in most so far.
func (s strip) draw(c canvas.Canvas, ruler ruler, top int, l lang.Lang) {
	bars := c.Rows(1, c.H-1)
	arrived, admitted := ruler.count(s.Arrived), ruler.count(s.Admitted)
	for x, column := range ruler.columns {
		if column.edge && ruler.showsEdge(s, column.bin) {
			for y := range bars.H {
				bars.Text(x, y, "┃", canvas.Warn)
			}
			continue
		}
		drawArrivals(bars.Sub(x, 0, 1, bars.H), arrived[column.bin], admitted[column.bin], top)
	}
	if len(s.Admitted) == 0 {
		return
	}
	span := time.Second
	if limit := s.Scenario.RateLimit; limit != nil {
		span = limit.Span()
	}
	worst := trace.WorstStretch(s.Admitted, span)
	from, to := ruler.columnOf(worst.From), ruler.columnOf(worst.From+span)
	drawBracket(c, from, to)
	s.drawFailures(c, ruler)
	drawBracketNote(c, from, to, fmt.Sprintf(l.T(" %[1]s in %[2]s ", " %[2]s 内 %[1]s 个 "), lang.Number(worst.Count), parts.Brief(span)))
}

// drawFailures marks when they came, and then says how many there were.
func (s strip) drawFailures(c canvas.Canvas, ruler ruler) {
	if len(s.Failed) == 0 {
		return
	}
	failed, end := ruler.count(s.Failed), 0
	for x, column := range ruler.columns {
		if failed[column.bin] > 0 {
			end = c.Text(x, 0, "✗", canvas.Bad)
		}
	}
	total := " " + lang.Number(len(s.Failed))
	c.Fit(max(0, min(end, c.W-canvas.Width(total))), 0, total, canvas.Bad)
}

// drawArrivals draws anything above zero, however small.
func drawArrivals(c canvas.Canvas, arrived, admitted, top int) {
	height := func(n, steps int) int { return (n*c.H*steps + top - 1) / top }
	if arrived > admitted {
		for y := range height(arrived, 1) {
			c.Text(0, c.H-1-y, "░", canvas.Faint)
		}
	}
	for y, left := c.H-1, height(admitted, 8); left > 0; y, left = y-1, left-8 {
		c.Text(0, y, parts.Eighths[min(left, 8)], canvas.Accent)
	}
}

func drawBracket(c canvas.Canvas, from, to int) {
	c.Repeat(from, 0, to-from, "─", canvas.Strong)
	c.Text(from, 0, "┌", canvas.Strong)
	c.Text(max(from, to-1), 0, "┐", canvas.Strong)
}

// drawBracketNote writes on the bracket, or else beside it.
func drawBracketNote(c canvas.Canvas, from, to int, note string) {
	width := canvas.Width(note)
	switch {
	case width <= to-from-2:
		c.Text(from+(to-from-width)/2, 0, note, canvas.Strong)
	case to+width <= c.W:
		c.Text(to, 0, note, canvas.Strong)
	default:
		c.Fit(max(0, from-width), 0, note, canvas.Strong)
	}
}
