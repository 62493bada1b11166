package scene

import (
	"fmt"

	"cachelab/sim/lang"
	"cachelab/sim/overload"
	"cachelab/sim/trace"
	"cachelab/views/canvas"
)

// rateLimit shows the queue of a leaky bucket, and for any other algorithm what it has left to give.
func (p painter) rateLimit(s server) gate {
	limit := p.now.RateLimit
	g := gate{node: trace.RateLimit, name: p.limitName(), short: p.l.T("limit", "限流"), factRows: 1}
	g.facts = counted(nil, s.Tallies[trace.RateRefusals], canvas.Warn, p.l.T("%s refused", "已拒绝 %s"), "«%s")
	if limit.Shared {
		g.factRows++
		g.facts = counted(g.facts, s.Tallies[trace.RateUnchecked], canvas.Bad, p.l.T("%s without Redis", "%s 次查不到限额"), "")
	}
	if p.now.Instances > 1 {
		g.facts = counted(g.facts, s.Tallies[trace.RateAdmissions], canvas.Plain, p.l.T("%s let in", "放行 %s"), "●%s")
	}
	if limit.Algorithm == overload.LeakyBucket {
		return p.holding(g, s, trace.InLeakyBucket, p.l.T("%s wait a turn", "%s 个在排队"))
	}
	if s.several() && !limit.Shared {
		return g
	}
	g.bodyRows = 1
	g.body = func(c canvas.Canvas) []fact {
		p.drawAllowance(c.Rows(0, 1), s)
		return nil
	}
	return g
}

// limitName names the algorithm only in a scenario that does.
func (p painter) limitName() string {
	limit := p.now.RateLimit
	rate := lang.Number(limit.PerSecond) + "/s"
	switch {
	case limit.Ramp > 0:
		return p.l.T("limit ramps to ", "逐步放量到 ") + rate
	case limit.Shared:
		return p.l.T("shared limit ", "共享限额 ") + rate
	case p.now.Gives("rate_limit.algorithm"):
		return p.now.Setting("rate_limit.algorithm").Said().In(p.l) + " " + rate
	}
	return p.l.T("rate limit ", "限流 ") + rate
}

// drawAllowance is as the latest read found it, for a limiter does nothing between reads.
func (p painter) drawAllowance(c canvas.Canvas, s server) {
	limit := p.now.RateLimit
	spent := s.LimitSpent
	if limit.Shared {
		spent = p.Census.LimitSpent
	}
	if limit.Shared && p.Census.LimitUnknown {
		c.Fit(0, 0, p.l.T("count unknown", "查不到计数"), canvas.Bad)
		return
	}
	size := limit.Size()
	left := max(0, size-int(spent))
	wording := p.l.T("%s left", "还剩 %s")
	if limit.Algorithm == overload.TokenBucket {
		wording = p.l.T(plural(left, "%s token", "%s tokens"), "令牌 %s")
	}
	ink := canvas.Good
	if left == 0 {
		ink = canvas.Warn
	}
	widest := canvas.Width(fmt.Sprintf(p.l.T("%s tokens", "令牌 %s"), lang.Number(size)))
	cells := min(size, c.W-widest-1)
	x := 0
	if cells > 0 {
		c.Repeat(0, 0, cells, empty.glyph, canvas.Faint)
		c.Repeat(0, 0, marksFor(left*cells, size), "■", ink)
		x = cells + 1
	}
	c.Fit(x, 0, fmt.Sprintf(wording, lang.Number(left)), ink)
}
