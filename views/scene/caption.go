package scene

import (
	"fmt"
	"strings"

	"cachelab/sim/lang"
	"cachelab/sim/playback"
	"cachelab/sim/trace"
	"cachelab/views/canvas"
	"cachelab/views/parts"
)

// drawCaption writes along the bottom of its node, and on over the gap beside it, where no wire runs.
func (p painter) drawCaption() {
	text := p.Caption.Text.In(p.l)
	if text == "" {
		return
	}
	room := p.c.Sub(p.servers.Min.X, p.c.H-1, p.c.W, 1)
	switch p.Caption.Spot {
	case playback.AtRedis:
		room = p.c.Sub(p.servers.Max.X, p.captionRow, p.c.W, 1)
		if _, unscoped, named := strings.Cut(text, p.l.T(": ", "：")); named && !p.Caption.Written && canvas.Width(text)+3 > room.W {
			text = unscoped // the picture shows which shard or server it is
		}
		text = " " + text + " ▲"
		if p.captionRow == p.db.box.Min.Y { // or half of the database's name would be left
			p.c.Repeat(p.db.box.Min.X+1, p.captionRow, p.db.box.Dx()-2, "─", canvas.Faint)
		}
		room.Right(0, text, canvas.Callout)
	case playback.AtDB:
		text = " " + text + " ▲"
		room.Right(0, text, canvas.Callout)
	case playback.AtServer:
		text = "▲ " + text + " "
		room.Fit(0, 0, text, canvas.Callout)
	default:
		from, arrow := 0, "▲ "
		for range p.c.Sub(0, p.c.H-1, p.clients.Max.X, 1).Glyphs() { // the crowd has the row, so it stands beside them
			from, arrow = p.clients.Max.X, "◀ "
		}
		text = arrow + text + " "
		room = p.c.Sub(from, p.c.H-1, p.c.W, 1)
		room.Fit(0, 0, text, canvas.Callout)
	}
	if canvas.Width(text) > room.W && p.Caption.Written {
		room.Overflow()
	}
}

// DrawCaptionAlone is for when something else has all the room: it writes any caption at the end of a row.
func (s Scene) DrawCaptionAlone(c canvas.Canvas, l lang.Lang) {
	for _, side := range s.Sides {
		if text := side.Caption.Text.In(l); text != "" {
			c.Inset(1, 0).Right(0, " "+text+" ", canvas.Callout)
		}
	}
}

// CaptionFor words an event that no teacher has.
func CaptionFor(e *trace.Event) Caption {
	caption := Caption{Text: lang.Each(func(l lang.Lang) string { return plainWords(e, l) }), Spot: playback.SpotOf(e.Kind), Errand: e.Errand}
	if e.Kind == trace.SettingsChange && strings.HasPrefix(e.Value, "db.") {
		caption.Spot = playback.AtDB
	}
	return caption
}

func plainWords(e *trace.Event, l lang.Lang) string {
	switch e.Kind {
	case trace.ReadError:
		return l.T("a read fails", "有读请求失败了")
	case trace.BuyError:
		return l.T("a purchase fails", "有抢购请求失败了")
	case trace.OrderOversold:
		return l.T("an order with no item for it", "这一单已经没有货了")
	case trace.ReadStale:
		return l.T("a reader gets an old value", "有请求读到了旧值")
	case trace.RedisExpire:
		if n := e.Counts.Of(trace.RedisExpire); n > 1 {
			return fmt.Sprintf(l.T("%s keys have expired", "已有 %s 个 key 过期"), lang.Number(n))
		}
	case trace.SettingsChange:
		if latency, slower := strings.CutPrefix(e.Value, "db.latency="); slower && !strings.Contains(latency, "=") {
			return fmt.Sprintf(l.T("a query now takes %s", "现在一次查询要 %s"), latency)
		}
		return l.T("the settings change", "配置变了")
	}
	return parts.PhraseFor(e, l).Text
}
