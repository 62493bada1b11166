package scene

import (
	"cmp"
	"image"

	"cachelab/sim/playback"
	"cachelab/views/canvas"
	"cachelab/views/parts"
)

// redisNode is a primary, a replica, a disk or a shard, in any number of rows.
type redisNode struct {
	name, short string
	status      fact   // in its title
	detail      string // in its title, if there is no status and there is room
	figure      canvas.Span
	bodyWidth   int // the least that its body can do with, on one row
	notes       []fact
	accented    bool
	body        func(canvas.Canvas) (notes []fact)
}

func (n redisNode) border() canvas.Ink {
	switch {
	case n.status.long != "" && n.status.ink == canvas.Bad:
		return canvas.Bad
	case n.accented:
		return canvas.Accent
	}
	return canvas.Faint
}

// title says as much as fits a width.
func (n redisNode) title(width int) canvas.Line {
	ink := canvas.Strong
	if n.border() == canvas.Bad {
		ink = canvas.Bad
	}
	say := func(name, more string, moreInk canvas.Ink) canvas.Line {
		if more == "" {
			return canvas.Line{{Text: name, Ink: ink}}
		}
		return canvas.Line{{Text: name + " ", Ink: ink}, {Text: more, Ink: moreInk}}
	}
	s := n.status
	if s.long == "" {
		return firstFitting(width, say(n.name, n.detail, canvas.Faint), say(n.short, n.detail, canvas.Faint), say(n.name, "", ink), say(n.short, "", ink))
	}
	brief := cmp.Or(s.short, s.long)
	return firstFitting(width, say(n.name, s.long, s.ink), say(n.name, brief, s.ink), say(n.short, s.long, s.ink), say(n.short, brief, s.ink), canvas.Line{{Text: brief, Ink: s.ink}})
}

// leastTitle is the room that nothing else may take: bad news has to say whose it is.
func (n redisNode) leastTitle() int {
	switch {
	case n.status.long == "":
		return canvas.Width(n.short)
	case n.figure.Text == "":
		return canvas.Width(n.short + " " + n.status.short)
	}
	return canvas.Width(n.name + " " + n.status.short)
}

// drawNode has a box if there are the rows. With two, what it holds lies on its bottom border; with one, beside its name.
func (p painter) drawNode(box image.Rectangle, n redisNode) {
	c := p.area(box)
	if c.H == 1 {
		c.Text(0, 0, "[", n.border())
		c.Text(c.W-1, 0, "]", n.border())
		n.drawInLine(c.Inset(1, 0))
		return
	}
	inside := c.Box(false, n.border()).Inset(1, 0)
	top, space := c.Sub(1, 0, c.W-2, 1), canvas.Span{Text: " "}
	if figure := " " + n.figure.Text + " "; n.figure.Text != "" && n.leastTitle()+2+canvas.Width(figure) <= top.W {
		top = top.Sub(0, 0, top.Right(0, figure, n.figure.Ink)+1, 1)
	}
	top.Line(0, 0, append(append(canvas.Line{space}, n.title(top.W-2)...), space))
	if c.H == 2 {
		bottom := c.Sub(1, 1, c.W-2, 1)
		bottom.Repeat(0, 0, bottom.W, " ", canvas.Plain)
		n.body(bottom.Inset(1, 0))
		return
	}
	notes := n.body(inside)
	if covered := p.Caption.Spot == playback.AtRedis && p.captionRow == box.Max.Y-1; !covered {
		drawOnBorder(c, append(n.notes, notes...))
	}
}

func (n redisNode) drawInLine(c canvas.Canvas) {
	const figureWidth = 5
	if n.figure.Text != "" && n.leastTitle()+figureWidth <= c.W {
		c.Right(0, n.figure.Text, n.figure.Ink)
		c = c.Sub(0, 0, c.W-figureWidth, 1)
	}
	n.detail = ""
	end := c.Line(0, 0, n.title(max(c.W-n.bodyWidth-1, min(c.W, n.leastTitle())))) + 1
	n.body(c.Sub(end, 0, c.W, 1))
}

// say is a body of a few words.
func say(c canvas.Canvas, ink canvas.Ink, wordings ...string) {
	c.Text(0, 0, parts.FirstFitting(c.W, append(wordings, "")...), ink)
}
