package scene

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"cachelab/sim/lang"
	"cachelab/sim/playback"
	"cachelab/sim/trace"
	"cachelab/views/canvas"
)

// health is how a shard's primary meets calls. The zero value is well.
type health struct {
	word    string // for what is wrong
	only    []int  // the servers that it is wrong for, unless that is all
	silent  bool   // nothing can come out of it
	refuses bool   // its wire ends in a cross
	hangs   bool
}

var faultWords = map[trace.Kind]lang.Text{
	trace.RedisDown: {EN: "DOWN", ZH: "宕机"}, trace.RedisHang: {EN: "HUNG", ZH: "无响应"},
	trace.RedisFlaky: {EN: "FLAKY", ZH: "不稳定"}, trace.RedisReadOnly: {EN: "READ-ONLY", ZH: "只读"},
}

// healthOf takes a shard from 1.
func (p painter) healthOf(shard int) health {
	sh := p.Census.Redis.Shard(shard)
	fault, struck := p.Census.Redis.Faults.Among(p.now.Instances, shard)
	switch {
	case sh.Dead:
		return health{word: p.l.T("DEAD", "宕机"), silent: true, refuses: true}
	case len(struck) == p.now.Instances:
		down, hangs := fault == trace.RedisDown, fault == trace.RedisHang
		return health{word: faultWords[fault].In(p.l), silent: down || hangs, refuses: down, hangs: hangs}
	case sh.IsStopped():
		return health{word: p.l.T("CUT OFF", "失联"), hangs: true}
	case p.clusterIsDown():
		return health{word: "CLUSTERDOWN", silent: true}
	case fault != "":
		return health{word: faultWords[fault].In(p.l), only: struck, hangs: fault == trace.RedisHang}
	case p.now.Redis.Blocks() && p.waitAt(shard) > 10*p.now.Redis.Latency && sh.InWait == 0:
		return health{word: p.l.T("BUSY", "忙不过来")}
	}
	return health{}
}

// status words it for a title. What befalls some servers only must never read as if it befell all.
func (h health) status(l lang.Lang) fact {
	if h.only == nil {
		return fact{h.word, h.word, canvas.Bad}
	}
	return fact{fmt.Sprintf(l.T("%[1]s for %[2]s", "对%[2]s %[1]s"), h.word, serverNames(h.only, l)), l.T("partly ", "部分") + h.word, canvas.Bad}
}

func (p painter) clusterIsDown() bool {
	uncovered := func(sh *trace.Shard) bool { return sh.Dead && sh.Replicas == 0 }
	return p.now.Redis.FullCoverage && slices.ContainsFunc(p.Census.Redis.Shards, uncovered)
}

// serverNames takes them from 1.
func serverNames(servers []int, l lang.Lang) string {
	if len(servers) > 2 {
		return fmt.Sprintf(l.T("%s servers", "%s 个实例"), lang.Number(len(servers)))
	}
	var numbers []string
	for _, n := range servers {
		numbers = append(numbers, strconv.Itoa(n))
	}
	return l.T(plural(len(servers), "server ", "servers "), "实例 ") + strings.Join(numbers, l.T(", ", "、"))
}

// waitingFor is the calls to a shard that have had no reply, and when the oldest was sent.
func (p painter) waitingFor(shard int) (calls int, oldest time.Duration) {
	if sh := p.Census.Redis.Shard(shard); len(p.Census.Redis.Shards) > 1 {
		return sh.Waiting, sh.OldestCall
	}
	return p.Census.In(trace.AtRedis), p.Census.Redis.OldestCall
}

func (p painter) waitAt(shard int) time.Duration {
	calls, oldest := p.waitingFor(shard)
	if calls == 0 {
		return 0
	}
	return p.AsOf - oldest
}

// isLate says that a call has outlasted a round trip. Until then calls are on the wire, and not in a pile.
func (p painter) isLate(shard int) bool {
	return p.waitAt(shard) > 2*p.now.Redis.Latency || p.Census.Redis.Shard(shard).InWait > 0
}

// untilTakeover is a countdown in tenths of a second.
func (p painter) untilTakeover(sh *trace.Shard) string {
	const tenth = 100 * time.Millisecond
	return fmt.Sprintf("%.1fs", (max(0, sh.TakeoverAt-p.Clock) + tenth - 1).Truncate(tenth).Seconds())
}

func (p painter) isHot(shard int) bool { return playback.IsHot(p.Census, p.Since, shard) }

// shardNotes is the news of a shard that its keys do not show.
func (p painter) shardNotes(shard int) (notes []fact) {
	sh, l := p.Census.Redis.Shard(shard), p.l
	if sh.Dead && sh.Replicas == 0 {
		back := fmt.Sprintf(l.T("back in %s", "%s 后重启"), p.untilTakeover(sh))
		notes = append(notes, fact{back, back, canvas.Warn})
	}
	if sh.Reason == trace.NotReplicated {
		notes = counted(notes, sh.Refused, canvas.Bad, l.T(plural(sh.Refused, "✗ %s WAIT failed; the write stays", "✗ %s WAITs failed; the writes stay"), "✗ WAIT 失败 %s 次，写入不撤销"), l.T("✗%s WAIT failed", "✗%s WAIT 失败"))
	} else if !sh.TwoPrimaries {
		notes = append(notes, refusals(sh)...)
	}
	return counted(notes, sh.Evicted, canvas.Warn, l.T("%s evicted", "已淘汰 %s"), l.T("%s evicted", "淘汰 %s"))
}

func refusals(sh *trace.Shard) []fact {
	if sh.Reason == trace.NotReplicated {
		return nil
	}
	return counted(nil, sh.Refused, canvas.Bad, "✗ %s "+sh.Reason, "✗%s "+sh.Reason)
}

// serverTrouble is what keeps a server from the Redis that the others have, if anything does.
func (p painter) serverTrouble(s server) (trouble fact) {
	l, redis := p.l, &p.Census.Redis
	if redis.Shards == nil && redis.Faults == nil && p.Census.Deaf == nil {
		return trouble
	}
	among := func(servers []int) bool {
		return slices.ContainsFunc(servers, func(n int) bool { return s.first < n && n <= s.last+1 })
	}
	for shard := 1; shard <= max(1, len(redis.Shards)); shard++ {
		sh, h := redis.Shard(shard), p.healthOf(shard)
		switch {
		case sh.TwoPrimaries && among([]int{sh.CutOffWith}):
			return fact{l.T("on the OLD primary", "连着旧主节点"), l.T("on OLD primary", "连着旧主"), canvas.Bad}
		case sh.CutOff && !sh.TwoPrimaries && (s.several() || s.first+1 != sh.CutOffWith):
			return fact{l.T("╳ cut off from Redis", "╳ 连不上 Redis"), "╳ Redis", canvas.Bad}
		case among(h.only):
			return fact{"Redis " + h.word, "╳ Redis", canvas.Bad}
		}
	}
	if _, deaf := p.Census.Deaf.Among(p.now.Instances, 0); len(deaf) < p.now.Instances && among(deaf) {
		return fact{l.T("╳ hears no broadcasts", "╳ 收不到广播"), l.T("╳ pub/sub", "╳ 广播"), canvas.Bad}
	}
	return trouble
}
