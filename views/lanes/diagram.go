package lanes

import (
	"cmp"
	"slices"

	"cachelab/sim/lang"
	"cachelab/views/canvas"
	"cachelab/views/parts"
)

// diagram is a sequence diagram: readers at the left, writers at the right, and
// the holders between them, each a box at the top of a lifeline.
type diagram struct {
	Picture
	heads, body     canvas.Canvas
	actors, holders []post
}

// post is where a box and its lifeline stand.
type post struct {
	left, width int
	line        int
	onRight     bool // of the holders
}

const (
	headHeight, leastMoves  = 4, 11
	leastActor, leastHolder = 20, 9
	mostActor, mostHolder   = 32, 20
	widePanel               = 90 // from here on a table would leave the holders too far from the moves
	roomForMove             = 26 // from a lifeline: the words, and then an arrow
)

func (p Picture) diagram(c canvas.Canvas) (d diagram, fits bool) {
	actors, holders := len(p.Actors), len(p.Holders)
	x := p.TimeWidth
	width := c.W - x
	heads, narrowest := headHeight, leastHolder
	for _, holder := range p.Holders {
		narrowest = max(narrowest, canvas.Width(holder.Name)+3)
	}
	if c.H < headHeight+leastMoves {
		heads = 1
	}
	if actors == 0 || width < actors*leastActor+holders*narrowest || heads == 1 && c.W < widePanel {
		return d, false
	}
	holderSlot := max(narrowest, min(width/(2*actors+holders), (width-actors*leastActor)/holders))
	actorSlot := (width - holders*holderSlot) / actors
	d = diagram{p, c.Rows(0, heads), c.Rows(heads, c.H), make([]post, actors), make([]post, holders)}

	// In a narrow slot the lifeline moves outward, to leave room for the words.
	outer := max(2, min(actorSlot+holderSlot/2-roomForMove, actorSlot/2))
	placeActor := func(i int, onRight bool) {
		line := x + outer
		if onRight {
			line = x + actorSlot - 2 - outer
		}
		d.actors[i] = newPost(x, actorSlot, mostActor, line)
		d.actors[i].onRight = onRight
		x += actorSlot
	}
	left, right := p.sides()
	for _, i := range left {
		placeActor(i, false)
	}
	for _, i := range p.holdersInOrder() {
		d.holders[i] = newPost(x, holderSlot, mostHolder, x+(holderSlot-1)/2)
		x += holderSlot
	}
	for _, i := range right {
		placeActor(i, true)
	}
	return d, true
}

// newPost keeps its box in a slot, as nearly centred on the lifeline as that allows.
func newPost(x, slot, widest, line int) post {
	width := min(slot-1, widest)
	return post{left: max(x, min(line-width/2, x+slot-1-width)), width: width, line: line}
}

// sides splits the actors in half if they all read, or all write.
func (p Picture) sides() (left, right []int) {
	for i, actor := range p.Actors {
		if actor.Reads {
			left = append(left, i)
		} else {
			right = append(right, i)
		}
	}
	if len(left) == 0 || len(right) == 0 {
		all := slices.Concat(left, right)
		half := (len(all) + 1) / 2
		return all[:half], all[half:]
	}
	return left, right
}

// holdersInOrder is as a read meets them.
func (p Picture) holdersInOrder() (order []int) {
	for i := range p.Holders {
		order = append(order, i)
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(p.Holders[a].store, p.Holders[b].store) })
	return order
}

func (d diagram) draw(l lang.Lang) {
	for i, actor := range d.Actors {
		inside := d.drawHead(d.actors[i], actor.Name, canvas.Faint)
		for y, note := range actor.Notes {
			inside.Inset(max(0, min(1, (inside.W-note.Width())/2)), 0).Line(0, y, note)
		}
	}
	for i, holder := range d.Holders {
		d.drawHolder(d.holders[i], holder, d.Holds[i], l)
	}
	ahead := d.rowsAhead()
	rows := d.latest(d.body.H - ahead)
	pitch := max(1, min(d.pitch(d.body.H), (d.body.H-ahead)/max(1, len(rows))))
	if len(rows) < len(d.Rows) {
		d.heads.Text(1, d.heads.H-1, "↑", canvas.Faint)
	}
	top := func(i int) int { return i*pitch + pitch/2 }
	for i, row := range rows {
		d.drawHolding(d.body.Rows(top(i), pitch), row.Holds)
	}
	for i, row := range rows {
		line := d.body.Rows(top(i), 1)
		d.drawMove(line, row, i >= lastMove(rows))
		for h, hold := range row.Holds {
			if i == 0 || hold != rows[i-1].Holds[h] {
				line.Text(d.holders[h].line-canvas.Width(hold.Text)/2, 0, hold.Text, hold.Ink)
			}
		}
	}
	if ahead > 0 {
		d.drawComing(d.body.Rows(len(rows)*pitch, ahead), l)
	}
}

// rowsAhead is for the steps to come and the rule above them. They never take over half of the lifelines.
func (d diagram) rowsAhead() int {
	longest := 0
	for _, actor := range d.Actors {
		longest = max(longest, len(actor.Coming))
	}
	if longest == 0 || d.body.H < leastMoves || longest+1 > d.body.H/2 {
		return 0
	}
	return longest + 1
}

func (d diagram) drawComing(c canvas.Canvas, l lang.Lang) {
	c.Repeat(0, 0, c.W, "┄", canvas.Faint)
	c.Centre(0, l.T(" still to come, if each went on alone ", " 接下来：假如只有它自己往下走 "), canvas.Faint)
	for i, actor := range d.Actors {
		for n, step := range actor.Coming {
			line, glyph := c.Rows(1+n, 1), "·"
			if n == 0 {
				glyph = "▸"
			}
			line.Text(d.actors[i].line, 0, glyph, step.Ink)
			d.actors[i].write(line, 1, step)
		}
	}
}

// lastMove is the first of the rows that the latest move made. Only that one has a time.
func lastMove(rows []Row) int {
	for i, row := range slices.Backward(rows) {
		if row.Time != "" {
			return i
		}
	}
	return 0
}

// drawHead draws a lifeline under a box, or under only a name in a short panel, and returns what is inside the box.
func (d diagram) drawHead(at post, name string, ink canvas.Ink) canvas.Canvas {
	for y := range d.body.H {
		d.body.Text(at.line, y, "│", canvas.Faint)
	}
	if d.heads.H < headHeight {
		d.heads.Text(min(max(at.left, at.line-canvas.Width(name)/2), at.left+at.width-canvas.Width(name)), 0, name, canvas.Strong)
		return d.heads.Rows(0, 0)
	}
	box := d.heads.Sub(at.left, 0, at.width, headHeight)
	inside := box.Box(ink == canvas.Bad, ink)
	box.Inset(1, 0).Centre(0, parts.FirstFitting(inside.W, " "+name+" ", name), canvas.Strong)
	if ink != canvas.Bad {
		d.heads.Text(at.line, headHeight-1, "┬", ink)
	}
	return inside
}

func (d diagram) drawHolder(at post, holder Holder, hold canvas.Span, l lang.Lang) {
	border, state := canvas.Faint, canvas.Span{}
	switch hold.Ink {
	case canvas.Bad:
		border = canvas.Bad
		state = canvas.Span{Text: cmp.Or(holder.harm, l.T("stale", "旧值")), Ink: canvas.Bad}
	case canvas.Faint:
		state = canvas.Span{Text: l.T("empty", "空"), Ink: canvas.Faint}
	case canvas.Good:
		state = canvas.Span{Text: l.T("fresh", "最新"), Ink: canvas.Faint}
	}
	inside := d.drawHead(at, parts.FirstFitting(at.width-2, holder.Title, holder.Name), border)
	inside.Centre(0, hold.Text, hold.Ink)
	inside.Centre(1, state.Text, state.Ink)
}

// drawHolding thickens each lifeline for as long as its holder has a copy.
func (d diagram) drawHolding(c canvas.Canvas, holds []canvas.Span) {
	for i, hold := range holds {
		glyph := "┃"
		switch hold.Ink {
		case canvas.Faint:
			continue
		case canvas.Bad:
			glyph = "!"
		}
		for y := range c.H {
			c.Text(d.holders[i].line, y, glyph, hold.Ink)
		}
	}
}

func (d diagram) drawMove(c canvas.Canvas, row Row, latest bool) {
	c.Sub(0, 0, d.TimeWidth-1, 1).Right(0, row.Time, canvas.Faint)
	if row.Column < 0 {
		margin := d.holders[d.holdersInOrder()[0]].line - 2 - d.TimeWidth
		words := "· " + row.Move.Text + " ·"
		if canvas.Width(words) > margin { // it may cross a lifeline
			words = row.Move.Text + " "
		}
		c.Fit(d.TimeWidth, 0, words, row.Move.Ink)
		return
	}
	actor := d.actors[row.Column]
	d.drawArrow(c, row, actor, latest)
	c.Text(actor.line, 0, row.Glyph, row.Move.Ink)
	start := 1
	if row.Arrow.To == theActor {
		start = 3 // past the arrow's head
	}
	actor.write(c, start, row.Move)
}

// write puts words at some distance from a lifeline, on the side of the holders.
func (p post) write(c canvas.Canvas, distance int, words canvas.Span) {
	text := " " + words.Text + " "
	if p.onRight {
		c.Sub(0, 0, p.line+1-distance, 1).Right(0, text, words.Ink)
	} else {
		c.Text(p.line+distance, 0, text, words.Ink)
	}
}

func (d diagram) drawArrow(c canvas.Canvas, row Row, actor post, latest bool) {
	if row.Arrow == (Arrow{}) {
		return
	}
	// An end stands clear of its lifeline, and of the value that is written on a holder's.
	end := func(place int) (x, clear int) {
		if place == theActor {
			return actor.line, 1
		}
		return d.holders[place].line, 1 + (canvas.Width(row.Holds[place].Text)+1)/2
	}
	from, fromClear := end(row.Arrow.From)
	to, toClear := end(row.Arrow.To)
	head, toward := "▶", 1
	if to < from {
		head, toward = "◀", -1
	}
	from += toward * fromClear
	to -= toward * toClear
	if row.Arrow.Stopped {
		head = "✗"
	}
	shaft, ink := "─", canvas.Faint
	if latest {
		shaft, ink = "━", row.Move.Ink
	}
	c.Repeat(min(from, to), 0, toward*(to-from)+1, shaft, ink)
	c.Text(to, 0, head, row.Move.Ink)
}
