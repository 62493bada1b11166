package lanes

import (
	"cachelab/sim/lang"
	"cachelab/views/canvas"
	"cachelab/views/parts"
)

// Picture is some actors' moves, with time running down.
type Picture struct {
	Actors    []Actor
	Holders   []Holder
	Holds     []canvas.Span // by holder, now
	Rows      []Row
	TimeWidth int // the columns for a row's Time, and a gap
}

// Actor heads a column.
type Actor struct {
	Name   string
	Reads  bool
	Notes  []canvas.Line // how it stands now, for a picture with room to say
	Coming []canvas.Span // what it would do from here on, likewise
}

// Row is one move. Column is -1 for something that happens to everyone.
type Row struct {
	Time   string
	Column int
	Move   canvas.Span
	Glyph  string
	Arrow  Arrow
	Holds  []canvas.Span // by holder, after the move
}

// Arrow is between two holders, by their places, or between one and its row's actor. The zero Arrow is none.
type Arrow struct {
	From, To int
	Stopped  bool // it failed, or was refused
}

// theActor is an end of an Arrow.
const theActor = -1

// Draw fills the inside of a panel, and explains the marks on its border. It draws
// a sequence diagram if there is room, and otherwise a table.
func (p Picture) Draw(panel canvas.Canvas, l lang.Lang) {
	inside := panel.Inset(1, 1)
	marks := l.T("● read  ◆ write or fill  □ miss  ○ waits  ✗ failed  ", "● 读  ◆ 写或回填  □ 未命中  ○ 等待  ✗ 失败  ")
	legend := l.T("! stale: differs from the DB", "! 旧值：与数据库不一致")
	if ofSale := len(p.Holders) > 0 && p.Holders[0].harm != ""; ofSale {
		marks, legend = saleLegends(l)
	}
	if d, fits := p.diagram(inside); fits {
		d.draw(l)
		legend = parts.FirstFitting(panel.W-4, marks+legend, legend)
	} else {
		p.drawTable(inside)
	}
	parts.Caption(panel, parts.Say(legend, canvas.Faint))
}

// pitch is the rows of the screen for each move. It allows for some that are
// to come, so that the first few do not shift.
func (p Picture) pitch(height int) int {
	const expected, widest = 9, 3
	return max(1, min(height/max(len(p.Rows), expected), widest))
}

// latest is the last rows that fit.
func (p Picture) latest(height int) []Row { return p.Rows[max(0, len(p.Rows)-max(0, height)):] }
