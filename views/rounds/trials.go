package rounds

import (
	"fmt"
	"slices"

	"cachelab/sim/lang"
	"cachelab/views/canvas"
	"cachelab/views/lessons"
	"cachelab/views/parts"
	"cachelab/views/races"
)

// Board is how a design did in every trial, and against its budget.
type Board struct {
	Verdict       Block
	Rows          []BoardRow
	Cursor        int
	Story, Advice Blocks // of the row at the cursor; its goals stand between them, unless every row has its own
	Design        Table  // that was judged, if there is room
	Next          lang.Text
}

// BoardRow is a trial, or the budget.
type BoardRow struct {
	Mark          canvas.Span
	Title, Remark lang.Text
	Goals         Goals // they take the place of the remark, if there is room
}

func (v Board) Draw(c canvas.Canvas, l lang.Lang) {
	const usualDetail = 7 // rows, so that the list keeps its form as the cursor moves
	main, side := columns(c)
	verdict, detail := v.Verdict.lines(main.W, l), slices.Concat(v.Story, v.Advice).lines(main.W, l)
	rows := v.withGoals(main.W, l)
	if len(verdict)+len(rows)+usualDetail+2 > main.H {
		detail = Blocks{v.Story, v.Rows[v.Cursor].Goals, v.Advice}.lines(main.W, l)
		room := max(1, min(len(v.Rows), main.H-len(verdict)-len(detail)))
		rows = v.inBrief(l)[parts.Scrolled(v.Cursor, len(v.Rows), room):][:room]
	}
	parts.DrawBlocks(main, [][]canvas.Line{verdict, rows, detail})
	if side.W > 0 {
		lines := v.Design.lines(side.W-4, l)
		inside := parts.Panel(side.Rows(0, len(lines)+2), l.T("Your design", "你的方案")).Inset(1, 0)
		inside.Lines(0, lines[:inside.H])
	}
	drawNext(c, v.Next, l)
}

func (v Board) title(n, width int, l lang.Lang) canvas.Line {
	cursor, ink := "  ", canvas.Plain
	if n == v.Cursor {
		cursor, ink = "▸ ", canvas.Title
	}
	return canvas.Line{{Text: cursor, Ink: ink}, v.Rows[n].Mark, {Text: parts.Padded(v.Rows[n].Title.In(l), width), Ink: ink}}
}

func (v Board) inBrief(l lang.Lang) (lines []canvas.Line) {
	width := 0
	for _, row := range v.Rows {
		width = max(width, canvas.Width(row.Title.In(l))+columnGap)
	}
	for n, row := range v.Rows {
		lines = append(lines, append(v.title(n, width, l), canvas.Span{Text: row.Remark.In(l), Ink: canvas.Faint}))
	}
	return lines
}

func (v Board) withGoals(width int, l lang.Lang) (lines []canvas.Line) {
	for n, row := range v.Rows {
		lines = append(lines, v.title(n, 0, l))
		lines = append(lines, Under{Under{row.Goals}}.lines(width, l)...)
	}
	return lines
}

// Progress is how far some work has got.
type Progress struct {
	Of    lang.Text
	Share float64
}

func (p Progress) lines(_ int, l lang.Lang) []canvas.Line {
	const cells, whole = 20, 100
	meter := parts.Score{Right: int(p.Share * whole), Of: whole}.Meter(cells)[:cells]
	line := append(parts.Say(p.Of.In(l)+" ", canvas.Plain), meter...)
	return []canvas.Line{append(line, canvas.Span{Text: fmt.Sprintf(" %.0f%%", whole*p.Share), Ink: canvas.Faint})}
}

// Order is a trial that was explored: one order of its steps, on the lanes.
type Order struct {
	Heading  parts.Heading
	Status   lang.Text
	Schedule races.Schedule // it has no position if the explorer cannot follow the design
	Above    Blocks
	Voice    Blocks
}

func (v Order) Draw(c canvas.Canvas, l lang.Lang) {
	v.Heading.Draw(c, l, v.Status.In(l))
	words := c.Sub(1, 1, min(c.W-2, parts.ProseWidth), c.H-2)
	y := words.Lines(0, v.Above.lines(words.W, l))
	if v.Schedule.Position != nil {
		v.Schedule.Draw(c.Rows(1+y, words.H-y-lessons.VoiceHeight), l)
		y = words.H - lessons.VoiceHeight
	} else {
		y++
	}
	words.Lines(y, v.Voice.lines(words.W, l))
}
