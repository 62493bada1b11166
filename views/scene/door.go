package scene

import (
	"fmt"
	"slices"
	"time"

	"cachelab/sim/cache"
	"cachelab/sim/lang"
	"cachelab/sim/playback"
	"cachelab/sim/trace"
	"cachelab/views/canvas"
	"cachelab/views/parts"
)

// door is where a wire from the servers meets one of Redis's primaries, or a group of them.
type door struct {
	store
	health
	pile  pile
	label string                   // which servers use it, unless all do
	takes func(playback.Mark) bool // nil if it takes all
}

func (p painter) doors() []door {
	switch {
	case p.isCluster():
		return p.shardDoors()
	case p.isPair():
		return p.pairDoors()
	}
	return []door{p.doorTo(p.redis, 1)}
}

func (p painter) doorTo(s store, shards ...int) door {
	d := door{store: s, pile: p.redisPile(s, shards)}
	if len(shards) == 1 {
		d.health = p.healthOf(shards[0])
	}
	return d
}

// drawRedisWires are cut at the servers' end by open breakers, and at the other by a primary that is down.
func (p painter) drawRedisWires() {
	all := p.serversIn(1)[0]
	open := p.now.Cache.Breaker != nil && int(all.Tripped) >= p.now.Instances && !p.anyProbing()
	for i, d := range p.doors() {
		w := d.wire
		if open {
			p.drawWire(w, "┄")
			p.c.Sub(w.left, w.out, w.length()-1, 1).Text(0, 0, parts.FirstFitting(w.length()-1, p.l.T("─╱ skipping Redis ", "─╱ 跳过 Redis "), p.l.T("─╱ skips Redis", "─╱ 跳过 Redis"), p.l.T("─╱ skipped", "─╱ 跳过")), canvas.Bad)
		} else {
			p.drawWire(w, "─")
		}
		above := p.c.Sub(w.left+1, max(d.box.Min.Y, w.out-1), w.length()-2, 1)
		switch {
		case d.label != "" && len(d.pile.marks) == 0:
			say(above, canvas.Warn, d.label)
		case i == 0 && !open && all.Tripped > 0 && p.now.Instances > 1 && !p.redisIsLate():
			some, of := lang.Number(int(all.Tripped)), lang.Number(p.now.Instances)
			say(above, canvas.Bad, fmt.Sprintf(p.l.T("%s of %s tripped", "%s/%s 已熔断"), some, of), fmt.Sprintf(p.l.T("%s tripped", "%s 已熔断"), some))
		}
		if d.refuses {
			p.c.Text(w.right-1, w.out, "╳", canvas.Bad)
			p.c.Text(w.right-1, w.back, "╳", canvas.Bad)
		}
		if d.yard.Dy() == 1 && d.pile.scale > 1 { // its scale is on the wire
			w.left += clearWire
		}
		p.drawMarks(w, p.drawPile(d.store, d.pile), func(m playback.Mark) bool {
			return m.Wire == playback.RedisWire && (d.takes == nil || d.takes(m)) && !(d.silent && isOutOfDate(m))
		})
	}
	if p.isPair() {
		p.drawTakeover()
	}
}

func (p painter) anyProbing() bool {
	return slices.ContainsFunc(p.Census.Servers[:], func(s *trace.Server) bool { return s.Breaker.State == cache.HalfOpen })
}

// redisPile is the calls to some shards that have had no reply.
func (p painter) redisPile(s store, shards []int) pile {
	n, inWait := 0, 0
	var wait time.Duration
	for _, shard := range shards {
		if calls, _ := p.waitingFor(shard); p.isLate(shard) {
			n += calls
			inWait += p.Census.Redis.Shard(shard).InWait
			wait = max(wait, p.waitAt(shard))
		}
	}
	if n == 0 {
		return pile{}
	}
	most := p.Extent.Places[trace.AtRedis]
	if p.isCluster() {
		most = max(n, p.Extent.ShardQueue)
	}
	scale := scaleFor(most, s.capacity())
	marks := p.waitingAt(trace.AtRedis, scale)
	if p.isCluster() { // the census does not say what each shard's calls came for
		marks = slices.Repeat([]canvas.Span{p.mark(queued)}, marksFor(n, scale))
	}
	if followed := p.followedAt(trace.AtRedis); followed != nil && slices.Contains(shards, max(1, followed.Shard)) {
		p.pickOut(marks, len(marks))
	}
	facts := counted(nil, n, canvas.Bad, p.l.T(plural(n, "%s call waits", "%s calls wait"), "%s 个调用在等"), p.l.T("%s wait", "%s 等"))
	if inWait == n {
		facts = counted(nil, n, canvas.Warn, p.l.T("%s in WAIT", "%s 个在 WAIT"), "%s WAIT")
	}
	facts = append(facts, fact{long: parts.Brief(wait), ink: canvas.Bad})
	return pile{marks, n, most, scale, facts}
}
