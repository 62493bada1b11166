package scene

import (
	"cmp"

	"cachelab/sim/cache"
	"cachelab/sim/lang"
	"cachelab/sim/playback"
	"cachelab/sim/trace"
	"cachelab/views/canvas"
)

// sign is a glyph with its one meaning. Each has a stand-in of its own in ASCII.
type sign struct {
	glyph       string
	ink         canvas.Ink
	name, short lang.Text
}

func newSign(glyph string, ink canvas.Ink, en, zh, shortEN, shortZH string) *sign {
	return &sign{glyph, ink, lang.Text{EN: en, ZH: zh}, lang.Text{EN: shortEN, ZH: shortZH}}
}

var (
	read     = newSign("●", canvas.Accent, "read", "读请求", "read", "读")
	queued   = newSign("●", canvas.Bad, "queued", "排队中", "queue", "排队") // a read too, which stands in a pile
	absent   = newSign("?", canvas.Warn, "absent id", "不存在的 id", "bad id", "无效")
	write    = newSign("◆", canvas.Write, "write", "写入", "write", "写")
	answered = newSign("✓", canvas.Good, "answered", "成功", "ok", "成功")
	notFound = newSign("∅", canvas.Plain, "not found", "不存在", "none", "无")
	stale    = newSign("!", canvas.Bad, "stale", "旧值", "stale", "旧值")
	failed   = newSign("✗", canvas.Bad, "failed", "失败", "fail", "失败")
	miss     = newSign("□", canvas.Warn, "miss", "未命中", "miss", "未中")
	refused  = newSign("«", canvas.Warn, "refused", "被拒绝", "no", "拒")
	sentOn   = newSign("↷", canvas.Warn, "redirected", "重定向", "sent on", "重定向")
	waiting  = newSign("○", canvas.Warn, "waiting", "等待中", "waits", "等")
	followed = newSign("◉", canvas.Strong, "followed", "跟踪的请求", "this", "跟踪")
	lifeLeft = newSign("▆▄▁", canvas.Good, "TTL left", "剩余 TTL", "TTL", "TTL")
	dead     = newSign("░", canvas.Warn, "expired, still in memory", "已过期，仍占内存", "dead", "过期")
	share    = newSign("%", canvas.Plain, "of all calls", "调用占比", "of calls", "占比")
	cut      = newSign("╳", canvas.Bad, "cut", "断开", "cut", "断")
	empty    = newSign("·", canvas.Faint, "vacant", "空位", "vacant", "空位")

	legendOrder = []*sign{followed, read, queued, absent, write, miss, refused, sentOn, waiting, answered, notFound, stale, failed, item, lifeLeft, dead, empty, cut, share}
)

var signs = [playback.CargoCount]*sign{
	playback.Read: read, playback.ReadOfAbsent: absent, playback.Write: write,
	playback.Answer: answered, playback.NotFound: notFound, playback.StaleAnswer: stale, playback.Failure: failed,
	playback.Miss: miss, playback.Refusal: refused, playback.Redirection: sentOn,
}

// mark is a sign as it is to be drawn: dim, while another request is followed.
func (p painter) mark(s *sign) canvas.Span {
	if p.Following && s != followed {
		return canvas.Span{Text: s.glyph, Ink: canvas.Faint}
	}
	return canvas.Span{Text: s.glyph, Ink: s.ink}
}

// legend is the signs to explain.
type legend map[*sign]bool

var signOf = func() map[string]*sign {
	all := map[string]*sign{}
	for _, s := range legendOrder {
		if s != share && s != cut { // these are explained only among Redis's nodes
			all[s.glyph] = cmp.Or(all[s.glyph], s)
		}
	}
	return all
}()

// takeIn adds the signs that a side shows, and those that have crossed its wires, so that the legend does not flicker.
func (key legend) takeIn(p painter) {
	for glyph := range p.c.Glyphs() {
		if s := signOf[glyph]; s != nil {
			key[s] = true
		}
	}
	for cargo, carried := range p.Carried {
		key[signs[cargo]] = key[signs[cargo]] || carried
	}
	key[queued] = key[queued] || p.Counts.Of(trace.DBWait) > 0 || p.redisIsLate()
	key[lifeLeft] = key[lifeLeft] || p.Counts.Of(cache.RedisSet, trace.RedisWarm, cache.L1Set) > 0
	key[share] = key[share] || p.isCluster()
	key[cut] = key[cut] || p.nodes && p.Counts.Of(trace.RedisCrash, trace.RedisIsolate) > 0
	if p.onlyBuyers() {
		delete(key, queued)
		key.wordForBuyers()
	}
}

// briefWidth is the least in which it can be read.
func (key legend) briefWidth(l lang.Lang) (width int) {
	for s, shown := range key {
		if shown {
			width += canvas.Width(s.glyph+s.short.In(l)) + 2
		}
	}
	return width + 1 // a queue has two glyphs
}

func (key legend) draw(c canvas.Canvas, l lang.Lang) {
	line := func(name func(*sign) lang.Text, inner, outer string) (line canvas.Line) {
		for _, s := range legendOrder {
			if key[inSale[s]] {
				s = inSale[s]
			}
			glyph := s.glyph
			if s == queued { // a pile, which differs from a read without colour too
				glyph += glyph
			}
			if key[s] {
				line = append(line, canvas.Span{Text: glyph, Ink: s.ink}, canvas.Span{Text: inner + name(s).In(l), Ink: canvas.Faint}, canvas.Span{Text: outer})
			}
		}
		return line[:max(0, len(line)-1)]
	}
	long := func(s *sign) lang.Text { return s.name }
	short := func(s *sign) lang.Text { return s.short }
	for _, obvious := range []*sign{cut, empty, queued, lifeLeft} {
		if line(short, " ", " ").Width() > c.W { // in ASCII, "wwrite" cannot be read
			delete(key, obvious)
		}
	}
	c.Line(0, 0, firstFitting(c.W, line(long, " ", "   "), line(long, " ", "  "), line(short, " ", "  "), line(short, " ", " "), line(short, "", " ")))
}

// firstFitting is the first line that fits a width, or else the last.
func firstFitting(width int, lines ...canvas.Line) canvas.Line {
	for _, line := range lines {
		if line.Width() <= width {
			return line
		}
	}
	return lines[len(lines)-1]
}
