package rounds

import (
	"fmt"

	"cachelab/sim/lang"
	"cachelab/views/canvas"
	"cachelab/views/parts"
)

// NotesTitle is for what the learner has found out.
var NotesTitle = lang.Text{EN: "Notes", ZH: "笔记"}

// Notes is the same thing in several wordings, the fullest first.
type Notes []Blocks

// fitting is the first wording that fits, or else the last.
func (n Notes) fitting(width, height int, l lang.Lang) (lines []canvas.Line) {
	for _, wording := range n {
		if lines = wording.lines(width, l); len(lines) <= height {
			break
		}
	}
	return lines
}

// draw takes as much of c as it needs, and says so if that is not enough.
func (n Notes) draw(c canvas.Canvas, l lang.Lang) {
	const border = 2
	if c.W == 0 || c.H <= border {
		return
	}
	lines := n.fitting(c.W-2*border, c.H-border, l)
	c = c.Rows(0, len(lines)+border)
	inside := parts.Panel(c, NotesTitle.In(l)).Inset(1, 0)
	inside.Lines(0, lines[:inside.H])
	if hidden := len(lines) - inside.H; hidden > 0 {
		parts.Caption(c, parts.OneLine(fmt.Sprintf(l.T("`tab` shows all (%d more lines)", "还有 %d 行，按 `tab` 看全部"), hidden), canvas.Faint))
	}
}
