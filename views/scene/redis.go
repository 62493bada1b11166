package scene

import (
	"fmt"
	"slices"
	"time"

	"cachelab/sim/lang"
	"cachelab/sim/playback"
	"cachelab/sim/trace"
	"cachelab/views/canvas"
	"cachelab/views/parts"
)

// redisIsLate says that a call to any shard has outlasted a round trip.
func (p painter) redisIsLate() bool {
	return p.Census.In(trace.AtRedis) > 0 && p.AsOf-p.Census.Redis.OldestCall > 2*p.now.Redis.Latency
}

func (p painter) drawRedis(c canvas.Canvas) {
	switch {
	case p.now.Cache.Disabled && !p.hasSale():
		c.Centre(c.H/2, p.l.T("no cache", "没有缓存"), canvas.Faint)
	case p.isCluster():
		p.drawShards()
	case p.isPair():
		p.drawPair()
	default:
		p.drawOnlyNode(c)
	}
}

func (p painter) drawOnlyNode(c canvas.Canvas) {
	h, sh := p.healthOf(1), p.Census.Redis.Shard(1)
	title, notes := "Redis", p.shardNotes(1)
	if status := h.status(p.l); h.word != "" {
		title += p.l.T(": ", "：")
		title = parts.FirstFitting(c.W-4, title+status.long, status.long, title+status.short, status.short)
	} else if len(p.keys.inRedis) > fewKeys {
		title = p.countedTitle(p.Census.Redis.Keys, c.W-4)
	}
	if sh.Restarts > 0 && !sh.Dead {
		notes = append(notes, p.restarted(sh))
	}
	notes = append(notes, p.drawContents(node(c, title, p.border(playback.AtRedis, h.word != "")), h)...)
	if covered := p.Caption.Spot == playback.AtRedis && p.captionRow == p.redis.box.Max.Y-1; !covered {
		drawOnBorder(c, notes)
	}
}

// redisShelf is what the primaries hold.
func (p painter) redisShelf(h health) shelf {
	held := shelf{
		painter: p, names: p.keys.inRedis, copyOf: func(key string) trace.Copy { return p.Holdings.Redis(key, p.Clock) },
		ttl: p.now.Cache.TTL, grace: p.now.Cache.Grace, unreachable: h.silent,
	}
	if p.now.Cache.Lock == nil { // its twin's locks are not its own
		held.names = slices.DeleteFunc(slices.Clone(held.names), isLock)
	}
	return held
}

// copiesIn draws what another node holds of the same keys.
func (p painter) copiesIn(copyOf func(key string, now time.Duration) trace.Copy) func(canvas.Canvas) []fact {
	held := p.redisShelf(health{})
	held.copyOf = func(key string) trace.Copy { return copyOf(key, p.Clock) }
	held.secondary = true
	return held.draw
}

// drawContents is the inside of the only primary. It returns the notes for its border.
func (p painter) drawContents(inside canvas.Canvas, h health) []fact {
	if inside = p.drawStock(inside); inside.H == 0 {
		return nil
	}
	held := p.redisShelf(h)
	if hot, share := p.hotKey(); hot != "" && inside.H > 2 {
		held.hot = hot
		ink := canvas.Plain
		if p.redisIsLate() {
			ink = canvas.Warn
		}
		drawFacts(inside, []fact{p.hotKeyFact(hot, share, ink)})
		inside = inside.Rows(1, inside.H)
	}
	notes := held.draw(inside)
	if len(p.keys.inRedis) > fewKeys {
		notes = counted(notes, p.Census.Redis.Nulls, canvas.Warn, p.l.T("%s cached as ∅", "%s 个是 ∅"), "∅%s")
	}
	if h.hangs {
		notes = append(notes, fact{long: fmt.Sprintf(p.l.T("timeout %s", "超时 %s"), parts.Brief(p.now.Redis.Timeout)), ink: canvas.Faint})
	}
	notes = counted(notes, p.now.Redis.OpsPerSecond, canvas.Faint, p.l.T("serves %s/s", "每秒处理 %s"), "")
	notes = counted(notes, p.now.Redis.MaxKeys, canvas.Faint, p.l.T("holds ≤ %s", "上限 %s"), "")
	switch _, deaf := p.Census.Deaf.Among(p.now.Instances, 0); {
	case len(deaf) == p.now.Instances:
		notes = append(notes, fact{p.l.T("broadcasts are lost", "广播收不到"), p.l.T("no pub/sub", "广播断开"), canvas.Bad})
	case len(deaf) > 0:
		notes = append(notes, fact{long: fmt.Sprintf(p.l.T("no broadcasts to %s", "%s 收不到广播"), serverNames(deaf, p.l)), ink: canvas.Bad})
	}
	return notes
}

// hotKey is the one key among many that takes a large share of the GETs so far, if any does.
func (p painter) hotKey() (key string, percent int) {
	const hotPercent, enough = 25, 20
	if p.Live || len(p.keys.inRedis) <= 2*fewKeys || len(p.Trace.Busiest) == 0 {
		return "", 0
	}
	busiest := p.Trace.Busiest[0]
	gets, _ := slices.BinarySearch(busiest.Times, p.Census.At+1)
	percent = min(100, 100*gets/max(1, p.Census.Redis.Gets))
	if gets < enough || percent < hotPercent {
		return "", 0
	}
	return busiest.Key, percent
}

func (p painter) hotKeyFact(key string, percent int, ink canvas.Ink) fact {
	return fact{fmt.Sprintf(p.l.T("%s has %d%% of all GETs", "%s 占全部 GET 的 %d%%"), key, percent), fmt.Sprintf(p.l.T("%s: %d%% of GETs", "%s: %d%% 的 GET"), key, percent), ink}
}

// countedTitle says how many keys Redis has, in as many words as fit.
func (p painter) countedTitle(keys, width int) string {
	n := lang.Number(keys)
	titles := []string{
		fmt.Sprintf(p.l.T(plural(keys, "Redis: %s key", "Redis: %s keys"), "Redis：%s 个 key"), n),
		fmt.Sprintf(p.l.T("Redis %s keys", "Redis：%s key"), n),
	}
	for _, title := range titles {
		if canvas.Width(title) <= width {
			return title
		}
	}
	return p.l.T("Redis: ", "Redis：") + n
}
