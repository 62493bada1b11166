// Package rounds draws the design round.
package rounds

import (
	"cachelab/sim/lang"
	"cachelab/views/canvas"
	"cachelab/views/parts"
)

// Frame is any screen of a round, under a row that says where in the round it is.
type Frame struct {
	Title  lang.Text
	Phases []lang.Text
	At     int
	Body   parts.Screen
}

func (v Frame) Draw(c canvas.Canvas, l lang.Lang) {
	top := c.Inset(1, 0)
	title := v.Title.In(l)
	phases := v.phases(" ▸ ", l)
	if canvas.Width(title)+2+phases.Width() > top.W {
		phases = v.phases(" ", l)
	}
	top.Line(top.W-phases.Width(), 0, phases)
	room := top.Sub(0, 0, top.W-phases.Width()-1, 1)
	if room.Fit(0, 0, title, canvas.Title); canvas.Width(title) > room.W {
		c.Overflow()
	}
	v.Body.Draw(c.Rows(1, c.H), l)
}

func (v Frame) phases(between string, l lang.Lang) (line canvas.Line) {
	for i, phase := range v.Phases {
		if i > 0 {
			line = append(line, canvas.Span{Text: between, Ink: canvas.Faint})
		}
		switch name := phase.In(l); {
		case i == v.At:
			line = append(line, canvas.Span{Text: "[" + name + "]", Ink: canvas.Title})
		case i < v.At:
			line = append(line, canvas.Span{Text: name})
		default:
			line = append(line, canvas.Span{Text: name, Ink: canvas.Faint})
		}
	}
	return line
}

// wideWindow has room for two columns.
const wideWindow = 120

// IsWide says that a window has room for two columns.
func IsWide(width int) bool { return width >= wideWindow }

// page is the room for words in a frame's body: under a blank row, and over what to do next and the keys.
func page(c canvas.Canvas) canvas.Canvas { return c.Sub(2, 1, c.W-4, c.H-3) }

// columns divides a page. In a narrow window the second has no width.
func columns(c canvas.Canvas) (main, side canvas.Canvas) {
	all := page(c)
	if !IsWide(c.W) {
		return all.Sub(0, 0, parts.ProseWidth, all.H), all.Sub(0, 0, 0, 0)
	}
	width := min(all.W*3/5, parts.ProseWidth)
	return all.Sub(0, 0, width, all.H), all.Sub(width+3, 0, parts.ProseWidth, all.H)
}

// drawNext says what to do now, on the row over the keys.
func drawNext(c canvas.Canvas, next lang.Text, l lang.Lang) {
	if text := next.In(l); text != "" {
		row := c.Sub(1, c.H-2, c.W-2, 1)
		row.Lines(0, canvas.Wrap("→ "+text, row.W, canvas.Plain))
	}
}
