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

// redisIsSilent says that nothing can come out of Redis.
func (p painter) redisIsSilent() bool {
	return p.Census.Redis.Fault == trace.RedisDown || p.Census.Redis.Fault == trace.RedisHang
}

// redisWait is how long the oldest call has had no reply.
func (p painter) redisWait() time.Duration {
	if p.Census.In(trace.AtRedis) == 0 {
		return 0
	}
	return p.AsOf - p.Census.Redis.OldestCall
}

// redisIsLate says that a call has outlasted a round trip. Until then calls are on the wire, and not in a pile.
func (p painter) redisIsLate() bool { return p.redisWait() > 2*p.now.Redis.Latency }

func (p painter) drawRedis(c canvas.Canvas) {
	if p.now.Cache.Disabled {
		c.Centre(c.H/2, p.l.T("no cache", "没有缓存"), canvas.Faint)
		return
	}
	state := p.Census.Redis
	trouble := map[trace.Kind]string{
		trace.RedisDown: p.l.T("DOWN", "宕机"), trace.RedisHang: p.l.T("HUNG", "无响应"), trace.RedisFlaky: p.l.T("FLAKY", "不稳定"),
	}[state.Fault]
	if trouble == "" && p.now.Redis.Blocks() && p.redisWait() > 10*p.now.Redis.Latency {
		trouble = p.l.T("BUSY", "忙不过来")
	}
	title := "Redis"
	if trouble != "" {
		title += p.l.T(": ", "：") + trouble
	} else if len(p.keys.inRedis) > fewKeys {
		title = p.countedTitle(state.Keys, c.W-4)
	}
	inside := node(c, title, p.border(playback.AtRedis, trouble != ""))
	if inside = p.drawStock(inside); inside.H == 0 {
		return
	}
	held := shelf{
		painter: p, names: p.keys.inRedis, copyOf: func(key string) trace.Copy { return p.Holdings.Redis(key, p.Clock) },
		ttl: p.now.Cache.TTL, grace: p.now.Cache.Grace, unreachable: p.redisIsSilent(),
	}
	if p.now.Cache.Lock == nil { // its twin's locks are not its own
		held.names = slices.DeleteFunc(slices.Clone(held.names), isLock)
	}
	if hot, share := p.hotKey(); hot != "" && inside.H > 2 {
		held.hot = hot
		ink := canvas.Plain
		if p.redisIsLate() {
			ink = canvas.Warn
		}
		said := fmt.Sprintf("%s: %d%%", hot, share)
		drawFacts(inside, []fact{{fmt.Sprintf(p.l.T("%s has %d%% of all GETs", "%s 占全部 GET 的 %d%%"), hot, share), said + p.l.T(" of GETs", " 的 GET"), ink}})
		inside = inside.Rows(1, inside.H)
	}
	notes := held.draw(inside)
	if len(p.keys.inRedis) > fewKeys {
		notes = counted(notes, state.Nulls, canvas.Warn, p.l.T("%s cached as ∅", "%s 个是 ∅"), "∅%s")
	}
	if state.Fault == trace.RedisHang {
		notes = append(notes, fact{long: fmt.Sprintf(p.l.T("timeout %s", "超时 %s"), parts.Brief(p.now.Redis.Timeout)), ink: canvas.Faint})
	}
	notes = counted(notes, p.now.Redis.OpsPerSecond, canvas.Faint, p.l.T("serves %s/s", "每秒处理 %s"), "")
	if p.Census.BroadcastDown {
		notes = append(notes, fact{p.l.T("broadcasts are lost", "广播收不到"), p.l.T("no pub/sub", "广播断开"), canvas.Bad})
	}
	if covered := p.Caption.Spot == playback.AtRedis && p.db.box.Min.Y == p.redis.box.Max.Y; !covered {
		drawOnBorder(c, notes)
	}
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

// redisPile is the calls that have had no reply.
func (p painter) redisPile() pile {
	if !p.redisIsLate() {
		return pile{}
	}
	n := p.Census.In(trace.AtRedis)
	scale := scaleFor(p.Extent.Places[trace.AtRedis], p.redis.capacity())
	marks := p.waitingAt(trace.AtRedis, scale)
	if p.followedAt(trace.AtRedis) != nil {
		p.pickOut(marks, len(marks))
	}
	facts := counted(nil, n, canvas.Bad, p.l.T(plural(n, "%s call waits", "%s calls wait"), "%s 个调用在等"), p.l.T("%s wait", "%s 等"))
	facts = append(facts, fact{long: parts.Brief(p.redisWait()), ink: canvas.Bad})
	return pile{marks, n, p.Extent.Places[trace.AtRedis], scale, facts}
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
