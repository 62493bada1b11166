package races

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"cachelab/sim/lang"
	"cachelab/sim/trace"
	"cachelab/views/canvas"
	"cachelab/views/parts"
)

// Movers offers the learner everyone who could move, by the digit of their place, each with its plan.
type Movers struct {
	Note lang.Text // such as word that the schedule has ended unbroken
	Ink  canvas.Ink
	Hint lang.Text
}

// mostMoverRows is for a large cast, which stands in columns.
const mostMoverRows = 6

func (v Movers) height(s Schedule, width int, l lang.Lang) int {
	return max(footHeight, min(len(s.Movers), mostMoverRows)+len(v.text(s, width, l)))
}

func (v Movers) drawFoot(c canvas.Canvas, s Schedule, l lang.Lang) {
	rows := min(len(s.Movers), mostMoverRows)
	width := c.W / max(1, (len(s.Movers)+mostMoverRows-1)/mostMoverRows)
	nameWidth := 0
	for _, m := range s.Movers {
		if m.Role != trace.World {
			nameWidth = max(nameWidth, canvas.Width(s.moverName(m, l)))
		}
	}
	for i, m := range s.Movers {
		ink, digit := canvas.Plain, canvas.Accent
		if !m.Possible {
			ink, digit = canvas.Faint, canvas.Faint
		}
		line := canvas.Line{{Text: fmt.Sprintf("[%d] ", i+1), Ink: digit}, {Text: parts.Padded(s.moverName(m, l), nameWidth) + " ", Ink: ink}}
		if plan, planned := s.Plans[m.Name]; planned {
			line = append(line, plan.fitted(width-line.Width(), l)...)
		} else if m.Finished {
			line = append(line, canvas.Span{Text: l.T(" ✓ done", " ✓ 已完成"), Ink: canvas.Faint})
		} else if !m.Possible {
			line = append(line, canvas.Span{Text: l.T(" ○ not now", " ○ 现在还不行"), Ink: canvas.Faint})
		}
		c.Sub(i/rows*width, i%rows, width, 1).Line(0, 0, line)
	}
	c.Lines(rows, v.text(s, c.W, l))
}

// text is what stands under the movers.
func (v Movers) text(s Schedule, width int, l lang.Lang) (lines []canvas.Line) {
	say := func(text string, ink canvas.Ink) {
		if text != "" {
			lines = append(lines, canvas.Wrap(text, min(width, parts.ProseWidth), ink)...)
		}
	}
	var changed []string
	for _, m := range s.Movers {
		if s.Plans[m.Name].changed {
			changed = append(changed, s.moverName(m, l))
		}
	}
	if len(changed) > 0 {
		say(fmt.Sprintf(l.T("* That move changed the coming steps of %s.", "* 走完这一步，%s 的后续步骤变了。"), strings.Join(changed, l.T(" and ", "、"))), canvas.Warn)
	}
	say(v.Note.In(l), v.Ink)
	say(v.Hint.In(l), canvas.Accent)
	return lines
}

// fitted gives up first the results of the steps, then the steps that are past, and then the furthest.
func (p Plan) fitted(width int, l lang.Lang) canvas.Line {
	all := len(p.steps)
	lines := []canvas.Line{p.line(0, all, inFull, l), p.line(0, all, inBrief, l)}
	lines = append(lines, p.line(p.taken, all, inBrief, l))
	p.leaves = nil // its own steps matter more
	for to := all; to >= p.taken; to-- {
		lines = append(lines, p.line(p.taken, to, inBrief, l))
	}
	if i := slices.IndexFunc(lines, func(line canvas.Line) bool { return line.Width() <= width }); i >= 0 {
		return lines[i]
	}
	return nil
}

// line spells out some of the steps, and counts the rest.
func (p Plan) line(from, to int, w wording, l lang.Lang) (line canvas.Line) {
	aside := func(text string) { line = append(line, canvas.Span{Text: text, Ink: canvas.Faint}) }
	if from > 0 {
		aside(" " + strings.Repeat("✓", from))
	}
	for i := from; i < to; i++ {
		switch i {
		case p.taken:
			line = append(line, canvas.Span{Text: " ▸ ", Ink: canvas.Title})
		case 0:
			aside(" ✓ ")
		default:
			aside(" · ")
		}
		line = append(line, p.span(i, w, l))
	}
	switch {
	case to < len(p.steps):
		aside(fmt.Sprintf(" +%d", len(p.steps)-to))
	case p.waits:
		aside(l.T(" ○ waits", " ○ 等待"))
	case p.taken == len(p.steps):
		aside(l.T(" · done", " · 已完成"))
	}
	for _, job := range p.leaves {
		aside(" ↳ " + cmp.Or(jobNames[job].In(l), job))
	}
	return line
}
