package rounds

import (
	"slices"
	"strings"

	"cachelab/sim/lang"
	"cachelab/views/canvas"
	"cachelab/views/lessons"
	"cachelab/views/parts"
)

// Block is some words that can be set to any width.
type Block interface {
	lines(width int, l lang.Lang) []canvas.Line
}

// Blocks stand one under another.
type Blocks []Block

func (all Blocks) lines(width int, l lang.Lang) (lines []canvas.Line) {
	for _, block := range all {
		lines = append(lines, block.lines(width, l)...)
	}
	return lines
}

// Draw makes them the voice under a picture.
func (all Blocks) Draw(c canvas.Canvas, _ parts.Reading, l lang.Lang) { c.Lines(0, all.lines(c.W, l)) }

// Text is prose that wraps under its own start.
type Text struct {
	Lead canvas.Span
	Says lang.Text
	Ink  canvas.Ink
}

// Gap is a blank line.
var Gap = Text{}

// What stands before a Text.
var (
	Tick    = canvas.Span{Text: "✓ ", Ink: canvas.Good}
	Cross   = canvas.Span{Text: "✗ ", Ink: canvas.Bad}
	Pending = canvas.Span{Text: "○ ", Ink: canvas.Faint}
	Bullet  = canvas.Span{Text: "• ", Ink: canvas.Faint}
	Indent  = canvas.Span{Text: "  "}
)

// Mark is a tick or a cross.
func Mark(good bool) canvas.Span {
	if good {
		return Tick
	}
	return Cross
}

func (t Text) lines(width int, l lang.Lang) []canvas.Line {
	return hanging(t.Lead, canvas.Wrap(t.Says.In(l), width-canvas.Width(t.Lead.Text), t.Ink))
}

func hanging(lead canvas.Span, lines []canvas.Line) []canvas.Line {
	for i, line := range lines {
		lines[i] = append(canvas.Line{lead}, line...)
		lead = canvas.Span{Text: strings.Repeat(" ", canvas.Width(lead.Text))}
	}
	return lines
}

// Under is a block that is set in from the margin.
type Under struct{ Block }

func (u Under) lines(width int, l lang.Lang) []canvas.Line {
	return hanging(Indent, u.Block.lines(width-len(Indent.Text), l))
}

// Goals are a trial's, as many to a line as fit.
type Goals []lessons.Aim

func (g Goals) lines(width int, l lang.Lang) (lines []canvas.Line) {
	apart := parts.Say("   ", canvas.Plain)
	for _, aim := range g {
		goal, last := aim.Line(l), len(lines)-1
		switch wanted := len(goal) - 1; {
		case last >= 0 && lines[last].Width()+apart.Width()+goal.Width() <= width:
			lines[last] = slices.Concat(lines[last], apart, goal)
		case goal.Width() <= width:
			lines = append(lines, goal)
		default:
			lines = slices.Concat(lines, canvas.WrapLine(goal[:wanted], width), []canvas.Line{{Indent, goal[wanted]}})
		}
	}
	return lines
}

// Table is rows of as many cells each. Its widest columns wrap until it fits.
type Table [][]Text

const columnGap = 2

func (t Table) lines(width int, l lang.Lang) (lines []canvas.Line) {
	if len(t) == 0 {
		return nil
	}
	widths := t.widths(width, l)
	for _, row := range t {
		var set []canvas.Line
		left := 0
		for column, cell := range row {
			for y, line := range cell.lines(widths[column], l) {
				if y == len(set) {
					set = append(set, nil)
				}
				set[y] = slices.Concat(set[y], parts.Say(parts.Padded("", left-set[y].Width()), canvas.Plain), line)
			}
			left += widths[column] + columnGap
		}
		lines = append(lines, set...)
	}
	return lines
}

func (t Table) widths(room int, l lang.Lang) []int {
	widths := make([]int, len(t[0]))
	for _, row := range t {
		for column, cell := range row {
			widths[column] = max(widths[column], canvas.Width(cell.Lead.Text)+parts.OneLine(cell.Says.In(l), cell.Ink).Width())
		}
	}
	room -= columnGap * (len(widths) - 1)
	for _, width := range widths {
		room -= width
	}
	for ; room < 0; room++ {
		widths[slices.Index(widths, slices.Max(widths))]--
	}
	return widths
}
