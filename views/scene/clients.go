package scene

import (
	"fmt"
	"slices"

	"cachelab/sim/overload"
	"cachelab/sim/playback"
	"cachelab/sim/scenario"
	"cachelab/sim/trace"
	"cachelab/views/canvas"
	"cachelab/views/parts"
)

// crowd is the clients of one errand, or of all if there is no room to tell them apart.
type crowd struct {
	trace.Clients
	name    string
	most    int // that it will come to
	errands []trace.Errand
}

func (p painter) crowds(rows int) []crowd {
	names := [trace.ErrandCount]string{p.l.T("readers", "读请求"), p.l.T("absent ids", "不存在的 id"), p.l.T("writers", "写请求"), p.l.T("buyers", "买家")}
	var crowds []crowd
	if p.Extent.Clients[trace.ToReadAbsent] > 0 {
		names[trace.ToRead] = p.l.T("real readers", "正常读请求")
		names[trace.ToReadAbsent] = parts.FirstFitting(p.clients.Dx(), p.l.T("absent-id readers", "查不存在的 id"), names[trace.ToReadAbsent])
	}
	all := crowd{name: p.l.T("clients", "客户端")}
	for errand := range trace.ErrandCount {
		one := crowd{playback.ClientsSince(p.Census, p.Since, errand), names[errand], p.Extent.Clients[errand], []trace.Errand{errand}}
		if one.most > 0 {
			crowds = append(crowds, one)
			all = all.plus(one)
		}
	}
	if len(crowds) == 0 || 2*len(crowds) > rows-1 {
		return []crowd{all}
	}
	return crowds
}

// isLike takes all readers as one: a cue such as read.error#100 may fall on either kind.
func (c crowd) isLike(errand trace.Errand) bool {
	reads := func(e trace.Errand) bool { return e == trace.ToRead || e == trace.ToReadAbsent }
	return slices.ContainsFunc(c.errands, func(own trace.Errand) bool { return own == errand || reads(own) && reads(errand) })
}

func (c crowd) plus(other crowd) crowd {
	c.most += other.most
	c.errands = append(c.errands, other.errands...)
	if c.Waiting == 0 || other.Waiting > 0 && other.Oldest < c.Oldest {
		c.Oldest = other.Oldest
	}
	c.Waiting += other.Waiting
	for outcome, n := range other.Ended {
		c.Ended[outcome] += n
	}
	return c
}

// mostMarks allows for each outcome's rounding.
func (c crowd) mostMarks(scale int) int {
	if scale == 1 {
		return c.most
	}
	return min(c.most, marksFor(c.most, scale)+int(trace.OutcomeCount))
}

func (p painter) drawClients(c canvas.Canvas) {
	if p.Live {
		c.Fit(0, 0, fmt.Sprintf(p.l.T("the last %s", "最近 %s"), parts.Brief(playback.Window)), canvas.Faint)
		c = c.Rows(1, c.H)
	}
	if c.W >= 20 {
		c = c.Sub(0, 0, c.W/5*5, c.H) // so that rows can be counted
	}
	crowds := p.crowds(c.H)
	each := (c.H - 1) / len(crowds)
	factRows := min((each+1)/3, 5)
	if each == 2 {
		factRows = 0
	}
	between := min(1, each/6)
	fixed := len(crowds)*(1+factRows+between) - between + 1
	rowsAt := func(scale, pitch int) (rows int) {
		for _, one := range crowds {
			rows += max(1, marksFor(one.mostMarks(scale), (c.W+pitch-1)/pitch))
		}
		return rows
	}
	scale := firstScale(func(scale int) bool { return fixed+rowsAt(scale, 1) <= c.H })
	pitch := 1
	if fixed+rowsAt(scale, 2) <= c.H {
		pitch = 2
	}

	y := (c.H - fixed - rowsAt(scale, pitch)) / 2
	for _, one := range crowds {
		rows := max(1, marksFor(one.mostMarks(scale), (c.W+pitch-1)/pitch))
		nameInk := canvas.Strong
		if p.Caption.Spot == playback.AtClients && one.isLike(p.Caption.Errand) {
			nameInk = canvas.Callout
		}
		c.Fit(0, y, one.name, nameInk)
		if one.Begun() > 1 {
			drawFacts(c.Sub(canvas.Width(one.name)+1, y, c.W, 1), counted(nil, one.Begun(), canvas.Faint, "%s", ""))
		}
		filled := drawRows(c.Rows(y+1, rows), p.crowdMarks(one, scale), one.mostMarks(scale))
		drawFacts(c.Rows(y+1+filled, factRows), p.crowdFacts(one))
		y += 1 + rows + factRows + between
	}
	if scale > 1 {
		drawFacts(c.Rows(y-between, 1), []fact{scaleNote(scale, waiting.glyph, p.l)})
	}
}

// crowdMarks has those that have ended first, from the best off to the worst.
func (p painter) crowdMarks(c crowd, scale int) (marks []canvas.Span) {
	add := func(s *sign, n int32, holdsFollowed bool) {
		if n > 0 {
			marks = append(marks, slices.Repeat([]canvas.Span{p.mark(s)}, marksFor(int(n), scale))...)
		}
		if n > 0 && holdsFollowed {
			marks[len(marks)-1].Ink = followed.ink
		}
	}
	ours := len(p.Journey) > 0 && slices.Contains(c.errands, p.Journey[0].Errand)
	fate, ended := fateOf(p.Journey)
	for outcome := range trace.OutcomeCount {
		add(signs[playback.CargoOf(outcome)], c.Ended[outcome], ours && ended && fate == outcome)
	}
	add(waiting, c.Waiting, ours && !ended)
	return marks
}

func fateOf(journey []*trace.Event) (outcome trace.Outcome, ended bool) {
	for _, e := range journey {
		if outcome, ended = trace.OutcomeOf(e.Kind); ended {
			break
		}
	}
	return outcome, ended
}

func (p painter) crowdFacts(c crowd) (facts []fact) {
	tell := func(s *sign, n int32) {
		name := s.name
		if slices.Equal(c.errands, []trace.Errand{trace.ToBuy}) {
			name = p.buyersName(s)
		}
		long := s.glyph + " %s " + name.In(p.l)
		facts = counted(facts, n, s.ink, long, s.glyph+"%s")
	}
	// The worst news comes first, since the last may not fit.
	for _, outcome := range []trace.Outcome{trace.Failed, trace.Stale} {
		tell(signs[playback.CargoOf(outcome)], c.Ended[outcome])
	}
	tell(waiting, c.Waiting)
	if waited := p.AsOf - c.Oldest; c.Waiting > 0 && waited > 0 {
		facts = append(facts, fact{long: fmt.Sprintf(p.l.T("  up to %s", "  最久 %s"), parts.Brief(waited)), ink: canvas.Warn})
	}
	for _, outcome := range []trace.Outcome{trace.Answered, trace.NotFound} {
		tell(signs[playback.CargoOf(outcome)], c.Ended[outcome])
	}
	if !slices.Contains(c.errands, trace.ToRead) && !slices.Contains(c.errands, trace.ToBuy) {
		return facts
	}
	if p.trafficHasEnded() { // or a system that has only been left alone would seem to have recovered
		facts = append(facts, fact{p.l.T("traffic has ended", "流量已停"), p.l.T("traffic over", "流量已停"), canvas.Faint})
	}
	retries := p.Counts.Of(overload.Retry)
	facts = counted(facts, retries, canvas.Warn, p.l.T(plural(retries, "%s retry", "%s retries"), "重试 %s 次"), p.l.T(plural(retries, "%s retry", "%s retries"), "重试%s"))
	facts = counted(facts, p.Counts.Of(overload.BudgetSpent), canvas.Plain, p.l.T("%s over budget", "%s 次超出预算"), "")
	if timeout := p.now.Clients.Timeout; timeout > 0 {
		facts = append(facts, fact{long: fmt.Sprintf(p.l.T("timeout %s", "超时 %s"), parts.Brief(timeout)), ink: canvas.Faint})
	}
	return facts
}

// trafficHasEnded says that steady traffic has stopped, after hurting someone.
func (p painter) trafficHasEnded() bool {
	steady := func(line scenario.Line) bool { return line.IsRead() && line.Rate > 0 }
	return !p.Live && p.Crowd && p.Counts.Errors() > 0 && p.Counts.Requests() == p.Trace.Results.Requests && slices.ContainsFunc(p.now.Script, steady)
}
