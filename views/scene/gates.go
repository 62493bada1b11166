package scene

import (
	"fmt"
	"slices"

	"cachelab/sim/cache"
	"cachelab/sim/lang"
	"cachelab/sim/scenario"
	"cachelab/sim/sched"
	"cachelab/sim/trace"
	"cachelab/views/canvas"
	"cachelab/views/parts"
)

// gate is one part of a server. What it asks for must not change as the run plays, or the picture would jump.
type gate struct {
	node        trace.Node
	name, short string
	caller      bool // it only counts the calls on a wire
	hidden      bool // it keeps its room
	facts       []fact
	factRows    int

	body     func(canvas.Canvas) []fact // draws what it holds, and returns any note on that
	bodyRows int
	gist     fact // stands for the body where that has no room
}

// gates lists a server's parts in the order of the read path: up to Redis, and after it.
func (p painter) gates(s server) (before, after []gate) {
	settings := &p.now.Cache
	add := func(gates []gate, inUse bool, describe func(server) gate) []gate {
		if !inUse {
			return gates
		}
		return append(gates, describe(s))
	}
	before = add(before, p.now.RateLimit != nil, p.rateLimit)
	if p.onlyBuyers() {
		after = add(after, p.Extent.Places[trace.Stalled] > 0, p.stalled)
		return append(before, p.takeGate(s)), append(after, p.orderGate(s))
	}
	if !settings.Disabled {
		before = add(before, settings.L1 != nil, p.l1)
		before = add(before, settings.Bloom != nil, p.filter)
		before = add(before, settings.Breaker != nil, p.breaker)
		before = add(before, true, p.redisCalls)
		after = add(after, settings.ReplayDeletes && p.Extent.DeletesMissed, p.owedDeletes)
		after = add(after, settings.Write == scenario.WriteBehind, p.writeBuffer)
		after = add(after, settings.Replaced, p.ownCode)
		after = add(after, settings.Singleflight, p.flight)
		after = add(after, settings.Lock != nil, p.lock)
		after = add(after, settings.Serialize, p.turns)
		after = add(after, settings.Limit != nil, p.bulkhead)
	}
	after = add(after, p.Extent.Places[trace.Stalled] > 0, p.stalled)
	return before, append(after, p.dbCalls(s))
}

func (p painter) l1(s server) gate {
	g := gate{node: trace.L1, name: p.l.T("L1, in memory", "L1 本地缓存"), short: "L1", factRows: 1}
	g.facts = p.hitsAndMisses(s.Tallies[trace.L1Hits], s.Tallies[trace.L1Misses])
	if len(p.keys.inL1) > 2*fewKeys {
		g.factRows++
		g.facts = counted(g.facts, s.L1Peak, canvas.Plain, p.l.T("up to %s entries", "最多 %s 条"), "")
	}
	if s.several() || s.first >= trace.NamedServers {
		return g
	}
	held := shelf{painter: p, names: p.keys.inL1, copyOf: func(key string) trace.Copy { return p.Holdings.L1(s.first, key, p.Clock) }, ttl: p.now.Cache.L1.TTL, lazy: true}
	g.body = held.draw
	g.bodyRows = held.rowsWanted(p.servers.Dx() - 4)
	g.gist = held.gist()
	return g
}

func (p painter) hitsAndMisses(hits, misses int32) []fact {
	facts := counted(nil, hits, canvas.Good, p.l.T(plural(hits, "%s hit", "%s hits"), "命中 %s"), "✓%s")
	return counted(facts, misses, canvas.Warn, p.l.T(plural(misses, "%s miss", "%s misses"), "未命中 %s"), "□%s")
}

// filter says where a rejected read goes: only a filter of the database's keys ends it.
func (p painter) filter(s server) gate {
	g := gate{node: trace.Bloom, name: p.l.T("Bloom filter", "布隆过滤器"), short: p.l.T("filter", "布隆"), factRows: 2}
	loads := func(line scenario.Line) bool { return line.IsRead() && line.Action != scenario.GetKeys }
	switch n := s.Tallies[trace.FilterRejects]; {
	case p.now.Cache.Bloom.Holds == cache.DBKeys:
		g.facts = counted(nil, n, canvas.Good, p.l.T("∅ %s turned back", "∅ 拦回 %s"), "∅%s")
	case slices.ContainsFunc(p.now.Script, loads):
		g.facts = counted(nil, n, canvas.Warn, p.l.T("%s sent on to DB", "%s 个转去查库"), p.l.T("%s→DB", "%s→库"))
	default:
		g.facts = counted(nil, n, canvas.Warn, p.l.T("%s told \"miss\"", "%s 个按未命中返回"), "□%s")
	}
	if leaks := s.Tallies[trace.FilterLeaks]; leaks > 0 {
		g.facts = counted(g.facts, leaks, canvas.Warn, p.l.T("? %s slipped by", "? 漏过 %s"), "?%s")
	} else {
		g.facts = counted(g.facts, s.Tallies[trace.FilterPasses], canvas.Plain, p.l.T("%s passed", "放行 %s"), "")
	}
	return g
}

func (p painter) breaker(s server) gate {
	g := gate{node: trace.Breaker, name: p.l.T("breaker", "熔断器"), factRows: 2}
	g.short = g.name
	if s.several() {
		g.facts = counted(nil, s.Tripped, canvas.Bad, p.l.T("%s tripped", "%s 个已熔断"), p.l.T("%s open", "%s 开"))
		return g
	}
	limit := p.now.Cache.Breaker
	switch status := s.Breaker; status.State {
	case cache.Open:
		left := parts.Countdown(status.RetryAt.Sub(sched.Epoch) - p.Clock)
		g.facts = []fact{
			{p.l.T("─╱ ─ OPEN ", "─╱ ─ 打开 ") + left, p.l.T("OPEN ", "打开 ") + left, canvas.Bad},
			{long: p.l.T("reads skip Redis", "读请求跳过 Redis"), ink: canvas.Bad},
		}
	case cache.HalfOpen:
		count := fmt.Sprintf("✓%d/%d", status.Successes, limit.Successes)
		g.facts = []fact{
			{p.l.T("─┄┄─ half-open ", "─┄┄─ 半开 ") + count, p.l.T("half-open", "半开"), canvas.Warn},
			{long: p.l.T("probing Redis", "正在探测 Redis"), ink: canvas.Warn},
		}
	default:
		count := fmt.Sprintf("✗%d/%d", status.Failures, limit.Failures)
		g.facts = []fact{{p.l.T("──── closed ", "──── 关闭 ") + count, p.l.T("closed", "关闭"), canvas.Good}}
		if status.Failures > 0 {
			g.facts[0].short = count
			g.facts[0].ink = canvas.Warn
		}
	}
	return g
}

func (p painter) owedDeletes(s server) gate {
	g := gate{name: p.l.T("deletes Redis missed", "Redis 漏掉的删除"), short: p.l.T("owed DELs", "待删"), factRows: 1}
	g.facts = counted(nil, s.Tallies[trace.DeletesOwed], canvas.Warn, p.l.T("%s noted", "记下 %s"), "◆%s")
	// A replay that fails is sent again, so these can outnumber the deletes.
	g.facts = counted(g.facts, s.Tallies[trace.DeletesReplayed], canvas.Write, p.l.T("%s resent", "重发 %s 次"), p.l.T("%s resent", "重发%s"))
	return g
}

func (p painter) redisCalls(s server) gate {
	g := gate{node: trace.Redis, name: p.l.T("ask Redis", "查 Redis"), short: "Redis", caller: true, factRows: 4}
	g.facts = counted(nil, s.Tallies[trace.RedisErrors], canvas.Bad, p.l.T("%s failed", "失败 %s"), "✗%s")
	g.facts = append(g.facts, p.hitsAndMisses(s.Tallies[trace.RedisHits], s.Tallies[trace.RedisMisses])...)
	sets, deletes := s.Tallies[trace.Fills], s.Tallies[trace.Deletes]
	g.facts = counted(g.facts, sets, canvas.Write, p.l.T(plural(sets, "%s SET", "%s SETs"), "SET %s 次"), "")
	g.facts = counted(g.facts, deletes, canvas.Write, p.l.T(plural(deletes, "%s DEL", "%s DELs"), "DEL %s 次"), "")
	return g
}

func (p painter) dbCalls(s server) gate {
	g := gate{node: trace.DB, name: p.l.T("on a miss, ask DB", "未命中就查库"), short: "DB", caller: true, factRows: 2}
	if p.now.Cache.Disabled {
		g.name = p.l.T("ask the DB", "直接查库")
	} else if p.Extent.Clients[trace.ToWrite] > 0 {
		g.name = p.l.T("to the DB", "回源与写库")
	}
	queries, updates := s.Tallies[trace.Queries], s.Tallies[trace.Updates]
	g.facts = counted(nil, queries, canvas.Strong, p.l.T(plural(queries, "%s query", "%s queries"), "查询 %s 次"), "●%s")
	g.facts = counted(g.facts, updates, canvas.Write, p.l.T(plural(updates, "%s write", "%s writes"), "写入 %s 次"), "◆%s")
	return g
}

// holding gives a gate the pile of those that wait in it.
func (p painter) holding(g gate, s server, place trace.Place, doing string) gate {
	n := s.Places[place]
	g.facts = append(counted(nil, n, canvas.Warn, doing, "○%s"), g.facts...)
	// Servers share their traffic about evenly. One that has more changes its scale.
	most := max(int(n), marksFor(p.Extent.Places[place]*(s.last-s.first+1), p.now.Instances))
	e := p.followedAt(place)
	return p.piled(g, waiting, int(n), most, e != nil && s.has(e))
}

func (p painter) piled(g gate, what *sign, n, most int, holdsFollowed bool) gate {
	g.factRows = 2
	g.bodyRows = max(1, marksFor(most, max(1, (p.servers.Dx()-4)/2)))
	g.body = func(c canvas.Canvas) []fact {
		scale := scaleWithNote(most, c)
		if shared := p.queueScale(); shared > scale && most > shared {
			scale = max(shared, scaleBesideNote(most, c))
		}
		if n == 0 {
			return nil
		}
		marks := slices.Repeat([]canvas.Span{p.mark(what)}, marksFor(n, scale))
		if holdsFollowed {
			p.pickOut(marks, len(marks))
		}
		p.drawScaled(c, marks, marksFor(most, scale), scale)
		return nil
	}
	return g
}

func (p painter) flight(s server) gate {
	g := gate{node: trace.Flight, name: "singleflight", short: "singleflight"}
	g.facts = counted(nil, s.Tallies[trace.Shares], canvas.Good, p.l.T("%s shared a query", "%s 个共享了结果"), "✓%s")
	return p.holding(g, s, trace.InFlight, p.l.T("%s wait to share", "%s 个等回源结果"))
}

// ownCode is where requests wait for anything but Redis and the database.
func (p painter) ownCode(s server) gate {
	g := gate{node: trace.Flight, name: p.l.T("your code", "你的代码"), short: p.l.T("yours", "代码")}
	return p.holding(g, s, trace.InFlight, p.l.T("%s wait in it", "%s 个在里面等"))
}

func (p painter) lock(s server) gate {
	g := gate{name: p.l.T("Redis lock", "Redis 锁"), short: p.l.T("lock", "锁")}
	g.facts = counted(nil, s.Tallies[trace.LocksTaken], canvas.Plain, p.l.T(plural(s.Tallies[trace.LocksTaken], "taken %s time", "taken %s times"), "加锁 %s 次"), "")
	return p.holding(g, s, trace.BehindLock, p.l.T("%s wait for it", "%s 个在等锁"))
}

func (p painter) turns(s server) gate {
	g := gate{name: p.l.T("one at a time", "串行执行"), short: p.l.T("turn", "串行")}
	return p.holding(g, s, trace.ForTurn, p.l.T("%s wait a turn", "%s 个在排队"))
}

func (p painter) bulkhead(s server) gate {
	g := gate{node: trace.Bulkhead, short: p.l.T("bulkhead", "舱壁")}
	g.name = fmt.Sprintf(p.l.T("bulkhead: max %s", "舱壁：最多 %s 个"), lang.Number(p.now.Cache.Limit.Concurrent))
	g.facts = counted(nil, s.Tallies[trace.BulkheadRefusals], canvas.Bad, p.l.T("%s refused", "已拒绝 %s"), "«%s")
	return p.holding(g, s, trace.AtBulkhead, p.l.T("%s wait a turn", "%s 个在排队"))
}

// stalled shows what a lone stalled request has in hand: that is what will land late.
func (p painter) stalled(s server) gate {
	g := gate{name: p.l.T("stalled", "卡住的请求"), short: p.l.T("stall", "卡住"), factRows: 1}
	g = p.holding(g, s, trace.Stalled, p.l.T("%s stalled", "%s 个卡住了"))
	g.hidden = s.Places[trace.Stalled] == 0
	if s.Places[trace.Stalled] != 1 {
		return g
	}
	for i, e := range slices.Backward(p.Shown) {
		if e.Kind == trace.Pause && s.has(e) && p.Shown[i-1].Actor == e.Actor && p.Shown[i-1].Value != "" {
			held := parts.Row(p.Shown[i-1].Value)
			g.facts[0] = fact{fmt.Sprintf(p.l.T("with %s in hand", "手里拿着 %s"), held), "○" + held, canvas.Warn}
			break
		}
	}
	return g
}

func (p painter) writeBuffer(s server) gate {
	g := gate{node: trace.Buffer, name: p.l.T("write buffer", "写缓冲"), short: p.l.T("buffer", "缓冲")}
	unsaved := int(s.Tallies[trace.Buffered] - s.Tallies[trace.Saved] - s.Tallies[trace.Lost])
	g.facts = counted(nil, s.Tallies[trace.Lost], canvas.Bad, p.l.T("%s LOST", "丢失 %s"), "✗%s")
	g.facts = counted(g.facts, unsaved, canvas.Warn, p.l.T("%s not in DB yet", "%s 个未落库"), "◆%s")
	return p.piled(g, write, unsaved, max(unsaved, marksFor(p.Extent.Unsaved*(s.last-s.first+1), p.now.Instances)), false)
}
