package scene

import (
	"fmt"
	"slices"
	"strings"

	"cachelab/sim/cache"
	"cachelab/sim/playback"
	"cachelab/sim/trace"
	"cachelab/views/canvas"
	"cachelab/views/parts"
)

func (p painter) drawWires() {
	p.drawWire(p.clientWire, "─")
	p.drawMarks(p.clientWire, p.clientWire.right-1, func(m playback.Mark) bool { return m.Wire == playback.ClientWire })

	p.drawWire(p.db.wire, "─")
	p.drawMarks(p.db.wire, p.drawPile(p.db, p.dbPile()), func(m playback.Mark) bool {
		return m.Wire == playback.DBWire && !(p.Census.DB.Down && isOutOfDate(m))
	})

	if !p.now.Cache.Disabled || p.hasSale() {
		p.drawRedisWires()
	}
}

func (p painter) drawWire(w wire, line string) {
	p.c.Repeat(w.left, w.back, w.length(), line, canvas.Faint)
	p.c.Repeat(w.left, w.out, w.length(), line, canvas.Faint)
	p.c.Text(w.left, w.back, "◂", canvas.Faint)
	p.c.Text(w.right-1, w.out, "▸", canvas.Faint)
}

// drawMarks moves a wire's marks along it. Those on their way out stop at a column.
func (p painter) drawMarks(w wire, stop int, isOnIt func(playback.Mark) bool) {
	var marks []playback.Mark
	traffic := map[int]int{} // by lane
	for _, m := range p.Marks {
		if isOnIt(m) {
			marks = append(marks, m)
			traffic[w.lane(m.Back)]++
		}
	}
	slices.SortStableFunc(marks, func(a, b playback.Mark) int { return prominence(a) - prominence(b) })
	for _, m := range marks {
		lane := p.c.Sub(w.left, w.lane(m.Back), w.length()-1, 1)
		if w.lane(m.Back) == w.out {
			lane = lane.Sub(0, 0, stop-w.left, 1)
		}
		if m.Back {
			lane = lane.Sub(1, 0, lane.W, 1)
		}
		p.drawMark(lane, m, traffic[w.lane(m.Back)] > lane.W/2)
	}
}

// isOutOfDate is for a silent store: a reply that was sampled before it failed. A crowd's marks lag the clock a little.
func isOutOfDate(m playback.Mark) bool {
	return m.Back && m.Cargo != playback.Failure && m.Cargo != playback.Write
}

// prominence puts bad news above the rest, and what can be read above all.
func prominence(m playback.Mark) int {
	switch {
	case m.Followed:
		return 3
	case m.Alone:
		return 2
	case m.Cargo == playback.Failure || m.Cargo == playback.StaleAnswer:
		return 1
	}
	return 0
}

func (p painter) drawMark(lane canvas.Canvas, m playback.Mark, dense bool) {
	what := signs[m.Cargo]
	if e := m.Event; (e.Kind == cache.RedisHit || e.Kind == cache.RedisNull) && p.staleWhenSent(e) {
		what = stale
	}
	mark := p.mark(what)
	if m.Followed {
		mark = canvas.Span{Text: followed.glyph, Ink: what.ink}
	}
	if m.Alone && m.Wire != playback.ClientWire {
		long, short := p.label(m)
		mark.Text = parts.FirstFitting(lane.W-2, mark.Text+" "+long, mark.Text+" "+short, mark.Text)
	}
	room := float64(lane.W - canvas.Width(mark.Text) + 1)
	x := int(m.Progress * room)
	if !m.Alone {
		// Marks step together, and a full wire has gaps that move with them, or it would look still.
		first := int(m.Departed * room)
		if dense && first%3 == 0 && prominence(m) == 0 {
			return
		}
		x = min(int((m.Departed+m.Progress)*room)-first, int(room)-1)
	}
	if m.Back {
		x = int(room) - 1 - x
	}
	lane.Text(x, 0, mark.Text, mark.Ink)
}

func (p painter) staleWhenSent(hit *trace.Event) bool {
	return !p.Live && p.Trace.HoldingsAfter(hit).Stale(hit.Key, trace.Copy{Value: hit.Value})
}

// label says what a mark carries.
func (p painter) label(m playback.Mark) (long, short string) {
	e, l := m.Event, p.l
	same := func(text string) (string, string) { return text, text }
	switch e.Kind {
	case cache.RedisCall:
		if e.Errand == trace.ToBuy {
			return e.Value + " " + e.Key, e.Value
		}
		if m.Value == "" || strings.HasPrefix(e.Key, cache.LockPrefix) || strings.HasPrefix(e.Key, cache.LeasePrefix) {
			return e.Value + " " + shownKey(e), e.Value + " " + strings.Split(e.Key, ":")[0]
		}
		value := parts.Row(m.Value)
		if m.Value == cache.Empty && p.now.Cache.MarkEmpty {
			value = emptyMarker
		}
		return e.Value + " " + e.Key + " " + value, e.Value + " " + value
	case trace.DBQuery:
		return "SELECT " + e.Key, "SELECT"
	case trace.DBUpdate:
		return "UPDATE " + e.Key, "UPDATE"
	case trace.DBCommit:
		return "COMMIT " + parts.Row(e.Value), "COMMIT"
	case cache.RedisHit, trace.DBReply:
		if e.Value == "" {
			return same(l.T("no row", "不存在"))
		}
		return e.Key + " " + parts.Row(e.Value), parts.Row(e.Value)
	case cache.RedisError:
		switch {
		case e.Reason == trace.NotReplicated:
			return l.T("WAIT timed out", "WAIT 超时"), "WAIT"
		case e.Reason == trace.TimedOut && (p.nodes || p.healthOf(1).hangs):
			return same(l.T("timed out", "超时"))
		case e.Reason != "" && e.Reason != trace.TimedOut:
			return same(e.Reason)
		}
	case trace.RedisAsk, trace.RedisMoved:
		return parts.PhraseFor(e, l).Text, parts.WordFor(e, l).Text + " " + e.Value
	case trace.DBError:
		if e.Value == trace.TimedOut {
			return same(l.T("timed out", "超时"))
		}
	case cache.RedisScan, cache.RedisKeys:
		return same(fmt.Sprintf(l.T(plural(e.Count, "%d key", "%d keys"), "%d 个 key"), e.Count))
	case trace.BroadcastHear:
		return fmt.Sprintf(l.T("broadcast to server %d", "广播给实例 %d"), e.Instance+1), l.T("broadcast", "广播")
	case trace.LogHear:
		return same(l.T("change log", "变更日志"))
	case cache.RedisMiss, cache.RedisNull:
		return same(parts.WordFor(e, l).Text)
	}
	return parts.PhraseFor(e, l).Text, parts.WordFor(e, l).Text
}

// shownKey never puts a pattern after DEL, which takes none.
func shownKey(e *trace.Event) string {
	if (e.Value == "DEL" || e.Value == "UNLINK") && strings.ContainsAny(e.Key, "*?[") {
		return "…"
	}
	return e.Key
}
