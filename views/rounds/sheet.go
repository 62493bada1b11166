package rounds

import (
	"cachelab/sim/lang"
	"cachelab/views/canvas"
	"cachelab/views/parts"
)

// Sheet is words to scroll through, in one column or in two side by side.
type Sheet struct {
	Tabs    []lang.Text
	Tab     int // the first column's; the second has the next
	Columns []Blocks
	Scroll  int
	Next    lang.Text
	Saving  *Saving // takes the place of Next
}

// Saving asks for the name of a file, or says what became of it. No mark in it means anything.
type Saving struct {
	Field *parts.Field // nil once it is saved
	Says  lang.Text
	Ink   canvas.Ink
}

func (v Sheet) Draw(c canvas.Canvas, l lang.Lang) {
	v.drawTabs(c.Inset(1, 0), l)
	room, set := v.set(c, l)
	scroll := min(v.Scroll, overhang(room, set))
	for n, lines := range set {
		lines = lines[min(scroll, len(lines)):]
		room.Sub(n*(room.W+gutter)/2, 0, room.W, room.H).Lines(0, lines[:min(room.H, len(lines))])
	}
	if scroll > 0 {
		c.Text(c.W-1, 2, "↑", canvas.Accent)
	}
	if scroll < overhang(room, set) {
		c.Inset(1, 0).Right(2+room.H, l.T("↓ more", "↓ 下面还有"), canvas.Accent)
	}
	if v.Saving == nil {
		drawNext(c, v.Next, l)
		return
	}
	lines := v.Saving.lines(c.W-2, l)
	foot := c.Sub(1, c.H-1-len(lines), c.W-2, len(lines))
	foot.Lines(0, lines)
	if v.Saving.Field != nil {
		v.Saving.Field.Draw(foot.Sub(lines[foot.H-1].Width(), foot.H-1, foot.W, 1))
	}
}

func (s *Saving) lines(width int, l lang.Lang) []canvas.Line {
	const most = 3
	lines := canvas.WrapPlain(s.Says.In(l), width, s.Ink)
	lines = lines[:min(most, len(lines))]
	if s.Field != nil {
		lines = append(lines, parts.Say(l.T("Save as: ", "保存为："), canvas.Title))
	}
	return lines
}

func (v Sheet) drawTabs(c canvas.Canvas, l lang.Lang) {
	x := 0
	for i, tab := range v.Tabs {
		if v.Tab <= i && i < v.Tab+len(v.Columns) {
			x = c.Text(x, 0, "["+tab.In(l)+"]", canvas.Title)
		} else {
			x = c.Text(x, 0, " "+tab.In(l)+" ", canvas.Faint)
		}
	}
}

const gutter = 4

// set is the room that the columns have, and their lines.
func (v Sheet) set(c canvas.Canvas, l lang.Lang) (room canvas.Canvas, set [][]canvas.Line) {
	foot := 1
	if v.Saving != nil {
		foot = len(v.Saving.lines(c.W-2, l))
	}
	room = c.Sub(2, 2, min(c.W-4, len(v.Columns)*parts.ProseWidth), c.H-4-foot)
	for _, column := range v.Columns {
		set = append(set, column.lines((room.W+gutter)/len(v.Columns)-gutter, l))
	}
	return room, set
}

// overhang is how many lines do not fit.
func overhang(room canvas.Canvas, set [][]canvas.Line) (n int) {
	for _, lines := range set {
		n = max(n, len(lines)-room.H)
	}
	return n
}

// Scrolled is Scroll after a move of some rows, in a frame in a window of some size.
func (v Sheet) Scrolled(by, w, h int, l lang.Lang) int {
	most := overhang(v.set(canvas.New(w, max(0, h-1)), l))
	return max(0, min(min(v.Scroll, most)+by, most))
}
