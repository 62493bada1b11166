package scene

import (
	"fmt"
	"slices"

	"cachelab/sim/cache"
	"cachelab/sim/lang"
	"cachelab/sim/playback"
	"cachelab/sim/trace"
	"cachelab/views/canvas"
	"cachelab/views/parts"
)

func (p painter) drawDB(c canvas.Canvas) {
	overloaded := p.Census.In(trace.InDBQueue) >= max(1, p.now.DB.Pool)
	title := p.l.T("database", "数据库")
	switch {
	case p.Census.DB.Down:
		title = p.l.T("DB: DOWN", "数据库：宕机")
	case overloaded:
		title = p.l.T("DB: overloaded", "数据库：过载")
	}
	inside := node(c, title, p.border(playback.AtDB, overloaded || p.Census.DB.Down))
	if p.Caption.Spot != playback.AtDB { // which would cover them
		drawOnBorder(c, p.dbNotes())
	}

	if inside = p.drawOrders(inside); inside.H == 0 {
		return
	}
	rows := p.dbRows(inside.W)
	if inside.H == 1 && len(rows) > 0 && p.Extent.Load <= 2 { // with room for one thing, a quiet database shows its row
		drawFacts(inside.Sub(0, 0, inside.W-3, 1), rows)
		drawRows(inside.Sub(inside.W-2, 0, 2, 1), p.waitingAt(trace.InDB, 1), inside.W)
		return
	}
	dataRows := min(len(rows), inside.H/2)
	if len(p.keys.inDB) > max(1, dataRows) && p.now.UsesDrive() {
		dataRows = 0 // bare versions would not say whose they are
	}
	drawFacts(inside.Rows(0, dataRows), rows)
	inside = inside.Rows(dataRows+min(dataRows, inside.H/8, 1), inside.H)
	used := p.drawConnections(inside)
	const mostLoadRows = 12
	if top := used + min(1, (inside.H-used)/5); p.Extent.Load > 2 && !p.onlyBuyers() {
		p.drawLoad(inside.Rows(max(top, inside.H-mostLoadRows), inside.H))
	}
}

// dbNotes is what decides how much the database can take, after the length of a queue that has no room for a label.
func (p painter) dbNotes() (notes []fact) {
	if p.db.yard.Dy() < rowsForPileLabel {
		notes = counted(notes, p.Census.In(trace.InDBQueue), canvas.Bad, p.l.T("%s queued", "%s 个排队"), "%s")
	}
	if len(notes) > 0 {
		return notes
	}
	each := fmt.Sprintf(p.l.T("%s a query", "每次 %s"), parts.Brief(p.now.DB.Latency))
	notes = append(notes, fact{each, each, canvas.Faint})
	if p.now.DB.Latency > p.Scenario.DB.Latency {
		notes[0].ink = canvas.Bad
	}
	return counted(notes, p.now.DB.Queue, canvas.Faint, p.l.T("queue ≤ %s", "队列 ≤ %s"), "")
}

// dbRows is the committed rows, if they are few, and the replica's.
func (p painter) dbRows(width int) (rows []fact) {
	if len(p.keys.inDB) > fewKeys {
		return nil
	}
	lag := p.now.DB.ReplicaLag
	for _, key := range p.keys.inDB {
		value, known := p.Holdings.DB(key)
		if !known {
			continue
		}
		shown := parts.Row(value)
		if value == "" {
			shown = p.l.T("no row", "不存在")
		}
		rows = append(rows, fact{tail(key, width-1-canvas.Width(shown)) + " " + shown, shown, canvas.Strong})
		if replica := p.Holdings.Replica(key); lag > 0 && replica != value {
			behind := stale.glyph + parts.Row(replica)
			rows = append(rows, fact{p.l.T("replica ", "从库 ") + behind, p.l.T("replica ", "从库 ") + behind, stale.ink})
		} else if lag > 0 {
			rows = append(rows, fact{p.l.T("replica ", "从库 ") + shown, p.l.T("replica ", "从库 ") + shown, canvas.Plain})
		}
	}
	if p.now.Cache.Write == cache.ChangeLog {
		rows = append(rows, fact{long: p.l.T("change log → server 1", "变更日志 → 实例 1"), ink: canvas.Write})
	}
	return rows
}

// drawConnections shows the queries that are running, and returns the rows that it took.
func (p painter) drawConnections(c canvas.Canvas) int {
	pool, abandoned := p.now.DB.Pool, p.Census.DB.Abandoned
	busy := p.Census.In(trace.InDB) + abandoned
	// A connection that has just been freed is already the next query's, though that has yet to wake.
	handedOver := clamp(pool-busy, 0, p.Census.In(trace.InDBQueue))
	busy += handedOver
	most := max(pool, busy)
	brief := func(n int) string { return lang.Number(n) + "/" + lang.Number(pool) }
	facts := []fact{{fmt.Sprintf(p.l.T("%s connections busy", "连接占用 %s"), brief(busy)), fmt.Sprintf(p.l.T("%s busy", "占用 %s"), brief(busy)), canvas.Plain}}
	if pool == 0 {
		most = max(most, p.Extent.Load)
		brief = func(n int) string { return fmt.Sprintf(p.l.T("%s running", "%s 执行中"), lang.Number(n)) }
		facts = []fact{{brief(busy), brief(busy), canvas.Plain}}
	}
	facts = counted(facts, abandoned, canvas.Bad, p.l.T(plural(abandoned, "✗ %s caller gave up", "✗ %s callers gave up"), "✗ %s 个调用方已放弃"), "")

	factRows := clamp(c.H-4, 1, 2)
	if p.now.Clients.Timeout == 0 && p.now.DB.Timeout == 0 {
		factRows = 1
	}
	markRows := clamp(marksFor(most, max(1, c.W/2)), 1, max(1, (c.H-factRows)*2/3))
	if most <= c.W {
		markRows = 1
	}
	slots := c.Rows(factRows, markRows)
	if c.H == 1 {
		slots = c.Sub(0, 0, c.W-canvas.Width(brief(most))-1, 1)
		if most > slots.W && slots.W < 2*noteWidth { // too few marks would say nothing
			drawFacts(c, facts)
			return 1
		}
		c.Right(0, brief(busy), canvas.Plain)
	} else {
		drawFacts(c.Rows(0, factRows), facts)
	}

	scale := scaleWithNote(most, slots)
	marks := p.waitingAt(trace.InDB, scale)
	if p.followedAt(trace.InDB) != nil {
		p.pickOut(marks, 0)
	}
	next := read
	if p.onlyBuyers() {
		next = write
	}
	marks = append(marks, slices.Repeat([]canvas.Span{p.mark(next)}, handedOver/scale)...)
	if abandoned > 0 {
		marks = append(marks, slices.Repeat([]canvas.Span{p.mark(failed)}, marksFor(abandoned, scale))...)
	}
	for len(marks) < pool/scale {
		marks = append(marks, p.mark(empty))
	}
	if across := c.W / boxWidth; pool > 0 && scale == 1 && factRows+boxHeight*marksFor(most, across) <= c.H-5 {
		return factRows + drawBoxed(c.Rows(factRows, c.H), marks)
	}
	p.drawScaled(slots, marks, marksFor(most, scale), scale)
	return factRows + markRows
}

const boxWidth, boxHeight = 5, 3

// drawBoxed gives each connection a box, and returns the rows that they took.
func drawBoxed(c canvas.Canvas, marks []canvas.Span) int {
	rows := marksFor(len(marks), c.W/boxWidth)
	across := marksFor(len(marks), rows)
	for i, mark := range marks {
		c.Sub(i%across*boxWidth, i/across*boxHeight, boxWidth, boxHeight).Box(false, canvas.Faint).Centre(0, mark.Text, mark.Ink)
	}
	return rows * boxHeight
}

// drawLoad is the database's work along the timeline, to the same scale for twins.
func (p painter) drawLoad(c canvas.Canvas) {
	if c.H == 0 || p.Secret && !p.Live {
		return
	}
	if c.H == 1 {
		c = c.Sub(c.Text(0, 0, p.l.T("at once ", "并发 "), canvas.Faint), 0, c.W, 1)
	} else {
		peak := lang.Number(slices.Max(append([]int{playback.LoadOf(p.Census)}, p.Load...)))
		c.Fit(0, 0, parts.FirstFitting(c.W, p.l.T("queries at once, peak ", "并发查询数，峰值 ")+peak, p.l.T("at once, peak ", "并发峰值 ")+peak, p.l.T("peak ", "峰值 ")+peak), canvas.Faint)
		c = c.Rows(1, c.H)
	}
	const quiet = 10 // a few queries must not fill the chart
	top := max(p.Extent.Load, quiet)
	for x := range c.W {
		from, to := x*playback.LoadPoints/c.W, min(len(p.Load), (x+1)*playback.LoadPoints/c.W)
		if from >= to {
			break
		}
		load, ink := slices.Max(p.Load[from:to]), canvas.Accent
		if pool := p.now.DB.Pool; pool > 0 && load >= 2*pool {
			ink = canvas.Bad
		}
		c.Text(x, c.H-1, "_", canvas.Faint)
		for y, left := c.H-1, marksFor(load*c.H*8, top); left > 0; y, left = y-1, left-8 {
			c.Repeat(x, y, 1, parts.Eighths[min(left, 8)], ink)
		}
	}
}

// queueScale is that of the database's queue. Piles in a server use it too, so that they can be compared.
func (p painter) queueScale() int {
	return scaleFor(p.Extent.Places[trace.InDBQueue], p.db.capacity())
}

// dbPile is the queries that wait for a connection.
func (p painter) dbPile() pile {
	n, scale := p.Census.In(trace.InDBQueue), p.queueScale()
	marks := p.waitingAt(trace.InDBQueue, scale)
	if joined := p.followedAt(trace.InDBQueue); joined != nil {
		left := p.Census.Counts.Of(trace.DBWait) - n
		p.pickOut(marks, (joined.Counts.Of(trace.DBWait)-1-left)/scale)
	}
	facts := counted(nil, n, canvas.Bad, p.l.T("%s queued", "%s 个排队"), p.l.T("%s queued", "排队 %s"))
	if wait := p.Census.DB.Wait; wait > 0 {
		facts = append(facts, fact{long: p.l.T("wait ", "等 ") + parts.Brief(wait), ink: canvas.Bad})
	}
	return pile{marks, n, p.Extent.Places[trace.InDBQueue], scale, facts}
}
