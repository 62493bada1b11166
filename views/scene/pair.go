package scene

import (
	"fmt"
	"image"

	"cachelab/sim/lang"
	"cachelab/sim/playback"
	"cachelab/sim/trace"
	"cachelab/views/canvas"
	"cachelab/views/parts"
)

// pair is one primary, and under it what a crash would leave: its replica, or else its disk.
// Nodes keep their places, so after a promotion the primary is the lower one.
type pair struct {
	primary, other store
	link           image.Rectangle
	upward         bool
}

func (p painter) isPair() bool {
	return p.nodes && p.now.Redis.Shards <= 1 && (p.now.Redis.Replicas > 0 || p.now.Redis.Persists())
}

func (p painter) pair() pair {
	all := p.redis.box
	rows := (all.Dy() - 1) / 2
	if rows < 3 { // its twin may have shards, and so room of another height
		rows, all.Max.Y = 1, all.Min.Y+3
	}
	upper, link, lower := all, all, all
	upper.Max.Y = all.Max.Y - rows - 1
	link.Min.Y, link.Max.Y = upper.Max.Y, upper.Max.Y+1
	lower.Min.Y = link.Max.Y
	from := p.servers.Max.X
	if p.Census.Redis.Shard(1).Promotions%2 == 1 {
		return pair{primary: storeAt(lower, from), other: storeAt(upper, from), link: link, upward: true}
	}
	return pair{primary: storeAt(upper, from), other: storeAt(lower, from), link: link}
}

func (p painter) drawPair() {
	at, sh := p.pair(), p.Census.Redis.Shard(1)
	primary, other := p.primaryNode(sh), p.replicaNode(sh)
	switch {
	case p.now.Redis.Replicas == 0:
		other = p.diskNode(sh)
	case sh.TwoPrimaries:
		other = p.strandedNode(sh)
	}
	primary.accented = p.Caption.Spot == playback.AtRedis
	other.accented = primary.accented
	primary.bodyWidth = p.leastShelf()
	other.bodyWidth = p.leastShelf()
	p.drawNode(at.primary.box, primary)
	p.drawNode(at.other.box, other)
	p.drawLink(p.area(at.link), sh, at.upward)
}

// leastShelf is the width in which a node's keys can still be told.
func (p painter) leastShelf() int {
	const oneKey = 9
	if n := len(p.keys.inRedis); n > 1 && n <= fewKeys {
		return n*bareValue - 1
	}
	return oneKey
}

func (p painter) primaryNode(sh *trace.Shard) redisNode {
	l, h := p.l, p.healthOf(1)
	n := redisNode{name: l.T("Redis primary", "Redis 主节点"), short: l.T("primary", "主节点"), status: h.status(l), notes: p.shardNotes(1)}
	if p.now.Redis.Replicas == 0 {
		n.name, n.short = "Redis", "Redis"
	}
	switch {
	case h.word != "":
	case sh.InWait > 0:
		n.status = fact{l.T("WAITs for its replica", "正在 WAIT"), "WAIT", canvas.Warn}
	case sh.TwoPrimaries:
		n.name, n.short = l.T("NEW primary", "新主节点"), l.T("NEW", "新主节点")
	case sh.Promotions > 0:
		n.name, n.short = l.T("NEW primary", "新主节点"), l.T("primary", "新主节点")
	case sh.Restarts > 0:
		n.status = p.restarted(sh)
	}
	if len(p.keys.inRedis) > fewKeys {
		n.detail = p.keyCount(p.Census.Redis.Keys)
	}
	if !sh.IsStopped() && len(sh.Lost) > 0 {
		n.notes = append(n.notes, fact{long: l.T("never got ", "没收到 ") + p.lostCommands(sh), ink: canvas.Bad})
	}
	n.body = func(c canvas.Canvas) []fact { return p.drawContents(c, h) }
	return n
}

func (p painter) restarted(sh *trace.Shard) fact {
	if sh.Disk == "" {
		return fact{p.l.T("came back empty", "重启后为空"), p.l.T("restarted", "空着重启"), canvas.Warn}
	}
	return fact{fmt.Sprintf(p.l.T("came back from its %s", "已从 %s 恢复"), sh.Disk), fmt.Sprintf(p.l.T("from %s", "%s 恢复"), sh.Disk), canvas.Warn}
}

func (p painter) keyCount(keys int) string {
	return fmt.Sprintf(p.l.T(plural(keys, "%s key", "%s keys"), "%s 个 key"), lang.Number(keys))
}

func (p painter) replicaNode(sh *trace.Shard) redisNode {
	l := p.l
	n := redisNode{name: l.T("replica", "从节点"), body: p.copiesIn(p.Holdings.Backup)}
	n.short = n.name
	if p.onlyBuyers() {
		n.body = p.drawReplicaStock
	}
	switch {
	case sh.Replicas > 1:
		n.name = fmt.Sprintf(l.T("%d replicas", "%d 个从节点"), sh.Replicas)
	case sh.Promotions > 0:
		n.detail = l.T("(was primary)", "(原主节点)")
	}
	if sh.Demoted {
		n.notes = append(n.notes, fact{l.T("it dropped its own keys", "自己的数据已全部丢弃"), l.T("dropped its keys", "原数据已丢弃"), canvas.Warn})
	}
	if len(p.keys.inRedis) > fewKeys {
		n.notes = counted(n.notes, sh.OnTheirWay, canvas.Warn, l.T(plural(sh.OnTheirWay, "%s command behind", "%s commands behind"), "落后 %s 条命令"), l.T("%s behind", "落后 %s"))
	}
	return n
}

func (p painter) strandedNode(sh *trace.Shard) redisNode {
	n := redisNode{name: p.l.T("OLD primary", "旧主节点"), short: p.l.T("OLD", "旧主节点"), notes: refusals(sh), body: p.copiesIn(p.Holdings.Stranded)}
	if p.pair().other.box.Dy() > 1 {
		n.status = fact{p.l.T("still serves", "仍在服务"), p.l.T("serves", "仍在服务"), canvas.Bad}
	}
	return n
}

func (p painter) diskNode(sh *trace.Shard) redisNode {
	l, config := p.l, p.now.Redis
	n := redisNode{name: l.T("disk", "磁盘"), short: l.T("disk", "磁盘"), body: p.copiesIn(p.Holdings.Backup)}
	n.detail = fmt.Sprintf(l.T("RDB every %s", "RDB 每 %s"), parts.Brief(config.SnapshotEvery))
	if config.HasLog() {
		n.detail = "AOF " + string(config.AOF)
	}
	if sh.SavedAt > 0 {
		saved := fmt.Sprintf(l.T("saved at %s", "%s 时落盘"), parts.Brief(sh.SavedAt))
		n.notes = append(n.notes, fact{saved, saved, canvas.Plain})
	} else if sh.Unsaved > 0 {
		n.notes = append(n.notes, fact{l.T("nothing saved yet", "还没落过盘"), l.T("not yet saved", "还没落过盘"), canvas.Warn})
	}
	return n
}

// pairDoors is the wire to the primary and, in a split, that to the one which it has replaced.
func (p painter) pairDoors() []door {
	at, sh := p.pair(), p.Census.Redis.Shard(1)
	main := p.doorTo(at.primary, 1)
	if !sh.CutOff || sh.Dead {
		return []door{main}
	}
	stays := serverNames([]int{sh.CutOffWith}, p.l)
	if !sh.TwoPrimaries {
		main.label = fmt.Sprintf(p.l.T("%s only", "仅%s"), stays)
		return []door{main}
	}
	main.label = p.l.T("the others", "其他实例")
	if p.now.Instances == 2 {
		main.label = serverNames([]int{3 - sh.CutOffWith}, p.l)
	}
	main.takes = func(m playback.Mark) bool { return !m.Event.Stranded }
	old := door{store: at.other, label: stays, takes: func(m playback.Mark) bool { return m.Event.Stranded }}
	return []door{main, old}
}

// drawTakeover is the wire that the replica is about to have, with the time until it does.
func (p painter) drawTakeover() {
	sh, w := p.Census.Redis.Shard(1), p.pair().other.wire
	if !sh.IsStopped() || sh.Replicas == 0 {
		return
	}
	lane, left := p.c.Sub(w.left, w.out, w.length()-1, 1), p.untilTakeover(sh)
	lane.Repeat(0, 0, lane.W, "┄", canvas.Faint)
	p.c.Text(w.right-1, w.out, "▸", canvas.Faint)
	lane.Centre(0, parts.FirstFitting(lane.W,
		fmt.Sprintf(p.l.T(" takes over in %s ", " %s 后接管 "), left), fmt.Sprintf(p.l.T("takeover %s", "%s 后接管"), left), left), canvas.Warn)
}
