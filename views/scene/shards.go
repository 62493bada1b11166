package scene

import (
	"cmp"
	"fmt"
	"image"
	"slices"
	"strings"

	"cachelab/sim/lang"
	"cachelab/sim/playback"
	"cachelab/sim/trace"
	"cachelab/views/canvas"
)

const mostBerths = 12

// berth is the rows of one shard, or of all those that have no room of their own.
type berth struct {
	store
	shards []int // from 1
}

func (p painter) isCluster() bool { return p.nodes && len(p.Census.Redis.Shards) > 1 }

// berths divides Redis's room. If there are too many shards, those in trouble have the first claim.
func (p painter) berths() []berth {
	all := make([]int, len(p.Census.Redis.Shards))
	for i := range all {
		all[i] = i + 1
	}
	room := p.redis.box
	rooms := min(len(all), room.Dy(), mostBerths)
	var rest []int
	if rooms < len(all) {
		urgency := make([]int, len(all)+1)
		for _, n := range all {
			urgency[n] = p.urgencyOf(n)
		}
		slices.SortStableFunc(all, func(a, b int) int { return urgency[b] - urgency[a] })
		all, rest = all[:rooms-1], all[rooms-1:]
		slices.Sort(all)
	}
	each := room.Dy() / rooms
	berths := make([]berth, rooms)
	for i := range berths {
		top := room.Min.Y + i*each
		berths[i] = berth{store: storeAt(image.Rect(room.Min.X, top, room.Max.X, top+each), p.servers.Max.X), shards: rest}
		if i < len(all) {
			berths[i].shards = all[i : i+1]
		}
	}
	return berths
}

// urgencyOf keeps a place for a shard that will be in trouble, so that rows seldom move.
func (p painter) urgencyOf(shard int) int {
	switch {
	case p.isAiling(shard):
		return 3
	case p.Extent.Troubled&(1<<(shard-1)) != 0:
		return 2
	case len(p.keys.inRedis) <= 2*fewKeys && slices.ContainsFunc(p.keys.inRedis, func(key string) bool { return p.Holdings.Shard(key) == shard }):
		return 1
	}
	return 0
}

// isAiling leaves out what every shard suffers for the death of one.
func (p painter) isAiling(shard int) bool {
	sh := p.Census.Redis.Shard(shard)
	return sh.Dead || sh.CutOff || p.healthOf(shard).word != "" && !p.clusterIsDown()
}

func (p painter) drawShards() {
	berths := p.berths()
	berthOf := make([]int, len(p.Census.Redis.Shards)+1)
	for i, b := range berths {
		for _, shard := range b.shards {
			berthOf[shard] = i
		}
	}
	names, most := make([][]string, len(berths)), 0
	for _, key := range p.redisShelf(health{}).names {
		if shard := p.Holdings.Shard(key); shard != 0 {
			i := berthOf[shard]
			if names[i] = append(names[i], key); len(berths[i].shards) == 1 {
				most = max(most, len(names[i]))
			}
		}
	}
	for i, b := range berths {
		if len(b.shards) > 1 {
			p.drawNode(b.box, p.groupNode(b.shards))
			continue
		}
		shard := b.shards[0]
		n := p.shardNode(shard, names[i], most)
		if sh := p.Census.Redis.Shard(shard); p.now.Redis.Replicas > 0 {
			b.box = p.drawReplicaBeside(b.box, sh, &n)
		}
		p.addSlots(&n, shard, b.box.Dx())
		p.drawNode(b.box, n)
	}
}

// shardNode lays its keys out as the fullest shard does, so that they can be compared.
func (p painter) shardNode(shard int, names []string, most int) redisNode {
	l, sh := p.l, p.Census.Redis.Shard(shard)
	n := redisNode{
		name: fmt.Sprintf(l.T("shard %d", "分片 %d"), shard), short: fmt.Sprint("#", shard), bodyWidth: 3,
		status: p.shardStatus(shard), figure: p.shareOf(shard), notes: p.shardNotes(shard),
	}
	n.accented = p.Caption.Spot == playback.AtRedis && (p.Highlight == nil || cmp.Or(p.Highlight.Event.Shard, shard) == shard)
	if sh.Dead { // its status has the countdown
		n.notes = nil
	}
	n.notes = counted(n.notes, sh.Asks, canvas.Warn, "↷ %s ASK", "%s ASK")
	n.notes = counted(n.notes, sh.Moveds, canvas.Warn, "↷ %s MOVED", "%s MOVED")
	if len(sh.Lost) > 0 {
		n.notes = append(n.notes, fact{long: l.T("never got ", "没收到 ") + p.lostCommands(sh), ink: canvas.Bad})
	}
	held := p.redisShelf(p.healthOf(shard))
	held.names = names
	if len(p.keys.inRedis) > 3*fewKeys {
		held.asMany = max(1, most)
		n.notes = append(n.notes, fact{p.keyCount(sh.Keys), p.keyCount(sh.Keys), canvas.Faint})
		if hot, share := p.hotKey(); hot != "" && p.Holdings.Shard(hot) == shard {
			held.hot = hot
			n.notes = []fact{p.hotKeyFact(hot, share, canvas.Warn)}
		}
	}
	n.body = func(c canvas.Canvas) []fact {
		if p.onlyBuyers() && p.keepsStock(sh) {
			p.drawStock(c)
			return nil
		}
		if len(names) == 0 {
			say(c, canvas.Faint, l.T("no keys", "没有 key"))
		}
		return held.draw(c)
	}
	return n
}

// addSlots puts them in a shard's title if every shard's would fit there, and otherwise on its border.
func (p painter) addSlots(n *redisNode, shard, width int) {
	const widestTitle = 38
	var ranges []string
	total := 0
	for _, r := range p.Census.Redis.Shard(shard).Slots {
		if ranges = append(ranges, fmt.Sprint(r.First)); r.Last > r.First {
			ranges[len(ranges)-1] += fmt.Sprint("-", r.Last)
		}
		total += r.Last - r.First + 1
	}
	count := fmt.Sprintf(p.l.T("%s slots", "%s 个槽"), lang.Number(total))
	slots := p.l.T("slots ", "槽 ") + strings.Join(ranges, ",")
	if total == 0 || canvas.Width(slots) > width-4 {
		slots = count
	}
	if width >= widestTitle && len(ranges) == 1 && n.status.long == "" {
		n.detail = slots
	} else {
		n.notes = append(n.notes, fact{long: slots, ink: canvas.Faint})
	}
}

// shardStatus is the worst news of a shard, if it has any.
func (p painter) shardStatus(shard int) fact {
	l, sh, h := p.l, p.Census.Redis.Shard(shard), p.healthOf(shard)
	switch {
	case sh.IsStopped():
		left := p.untilTakeover(sh)
		then := l.T(", takeover in %s", "，%s 后接管")
		if sh.Replicas == 0 {
			then = l.T(", back in %s", "，%s 后重启")
		}
		return fact{h.word + fmt.Sprintf(then, left), h.word + " " + left, canvas.Bad}
	case sh.TwoPrimaries:
		return fact{fmt.Sprintf(l.T("split: %s is cut off", "脑裂：%s 连着旧主"), serverNames([]int{sh.CutOffWith}, l)), l.T("SPLIT", "脑裂"), canvas.Bad}
	case p.isHot(shard) && h.word == l.T("BUSY", "忙不过来"):
		return fact{l.T("HOT, and busy", "过热，忙不过来"), l.T("HOT", "过热"), canvas.Bad}
	case h.word != "":
		return h.status(l)
	case sh.Exporting > 0:
		return fact{fmt.Sprintf(l.T("gives slots to shard %d", "槽位迁往分片 %d"), sh.ExportsTo), fmt.Sprintf(l.T("gives to %d", "迁往 %d"), sh.ExportsTo), canvas.Write}
	case sh.Importing > 0:
		return fact{l.T("takes in slots", "正在迁入槽位"), l.T("takes in", "迁入"), canvas.Write}
	case sh.Refused > 0 && p.redis.box.Dy() < 3*len(p.Census.Redis.Shards): // there is no border to say it on
		return fact{failed.glyph + " " + sh.Reason, sh.Reason, canvas.Bad}
	case p.isHot(shard):
		return fact{l.T("HOT", "过热"), l.T("HOT", "过热"), canvas.Warn}
	case sh.Promotions > 0:
		return fact{l.T("NEW primary", "新主节点"), l.T("NEW", "新主"), canvas.Accent}
	case sh.Restarts > 0:
		return p.restarted(sh)
	}
	return fact{}
}

// shareOf is the part of all calls that some shards have had.
func (p painter) shareOf(shards ...int) canvas.Span {
	var calls, all int
	for _, shard := range shards {
		own, total := playback.CallsSince(p.Census, p.Since, shard)
		calls, all = calls+own, total
	}
	share := canvas.Span{Text: fmt.Sprintf("%d%%", (200*calls+all)/max(1, 2*all)), Ink: canvas.Plain}
	if len(shards) == 1 && p.isHot(shards[0]) {
		share.Ink = canvas.Warn
	}
	return share
}

func (p painter) groupNode(shards []int) redisNode {
	l := p.l
	n := redisNode{name: fmt.Sprintf(l.T("%d others", "其余 %d 个"), len(shards)), short: fmt.Sprintf("+%d", len(shards)), figure: p.shareOf(shards...)}
	keys, ailing := 0, 0
	for _, shard := range shards {
		keys += p.Census.Redis.Shard(shard).Keys
		if p.isAiling(shard) {
			ailing++
		}
	}
	if word := p.healthOf(shards[0]).word; word != "" { // the most urgent is the first
		said := fmt.Sprintf(l.T("%d %s", "%d 个%s"), cmp.Or(ailing, len(shards)), word)
		n.status = fact{said, said, canvas.Bad}
	}
	n.body = func(c canvas.Canvas) []fact {
		say(c, canvas.Faint, p.keyCount(keys))
		return nil
	}
	return n
}

// drawReplicaBeside returns the room that is left for the primary. With too little for both, it leaves a note.
func (p painter) drawReplicaBeside(box image.Rectangle, sh *trace.Shard, primary *redisNode) image.Rectangle {
	const width, linkWidth, leastPrimary = 11, 2, 26
	l, c := p.l, p.area(box)
	if c.W < leastPrimary+linkWidth+width {
		primary.notes = counted(primary.notes, sh.Replicas, canvas.Faint, l.T(plural(sh.Replicas, "%s replica", "%s replicas"), "%s 个从节点"), l.T("+%s replica", "%s 从"))
		return box
	}
	link, state := canvas.Line{{Text: "─▸", Ink: canvas.Faint}}, fact{l.T("in step", "已同步"), "", canvas.Faint}
	switch {
	case sh.IsStopped():
		link, state = canvas.Line{{Text: "┄", Ink: canvas.Faint}, {Text: "╳", Ink: canvas.Bad}}, fact{long: p.untilTakeover(sh), ink: canvas.Warn}
	case sh.Replicas == 0:
		link, state = nil, fact{long: l.T("none", "没有"), ink: canvas.Warn}
	case sh.OnTheirWay > 0:
		link = canvas.Line{p.mark(write), {Text: "▸", Ink: canvas.Faint}}
		state = fact{long: fmt.Sprintf(l.T("%d late", "差 %d"), sh.OnTheirWay), ink: canvas.Warn}
	}
	left := c.W - width - linkWidth
	c.Line(left, (c.H-1)/2, link)
	name := l.T("replica", "从节点")
	if sh.Replicas > 1 {
		name = fmt.Sprintf(l.T("%d repl.", "%d 个从"), sh.Replicas)
	}
	p.drawNode(image.Rect(box.Max.X-width, box.Min.Y, box.Max.X, box.Max.Y), redisNode{name: name, short: name, body: func(c canvas.Canvas) []fact {
		say(c, state.ink, state.long)
		return nil
	}})
	box.Max.X = box.Min.X + left
	return box
}

// captionRowFor is the bottom border of the shard that a caption is about, if that has one to spare.
func (p painter) captionRowFor(shard int) int {
	for _, b := range p.berths() {
		if slices.Contains(b.shards, shard) && b.box.Dy() > 2 {
			return b.box.Max.Y - 1
		}
	}
	return p.captionRow
}

func (p painter) shardDoors() (doors []door) {
	for _, b := range p.berths() {
		d := p.doorTo(b.store, b.shards...)
		d.takes = func(m playback.Mark) bool { return slices.Contains(b.shards, max(1, m.Shard)) }
		doors = append(doors, d)
	}
	return doors
}
