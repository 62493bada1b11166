package rounds

import (
	"fmt"
	"strings"

	"cachelab/sim/lang"
	"cachelab/views/canvas"
	"cachelab/views/parts"
)

// Cost is so much a month.
type Cost struct {
	Label  lang.Text
	Amount float64
	Said   string
	Ink    canvas.Ink // of its bar
}

// Bill is what a design costs, against its budget. It is zero for one that cannot be built.
type Bill struct {
	Total, Budget Cost
	Items         []Cost // the dearest first
	Caveat        lang.Text
}

func (b Bill) within() bool { return b.Total.Amount <= b.Budget.Amount }

func (b Bill) summary(l lang.Lang) canvas.Line {
	return canvas.Line{
		Mark(b.within()), {Text: b.Total.Said, Ink: b.Total.Ink},
		{Text: fmt.Sprintf(l.T(" a month, of %s", "/月，预算 %s"), b.Budget.Said)},
	}
}

// drawMeter ends at the budget, or marks it if the total is past that.
func (b Bill) drawMeter(c canvas.Canvas) {
	whole := max(b.Total.Amount, b.Budget.Amount, 1)
	c.Repeat(0, 0, c.W, "·", canvas.Faint)
	parts.Bar(c, b.Total.Amount, whole, b.Total.Ink)
	c.Text(int(float64(c.W-1)*b.Budget.Amount/whole), 0, "┃", canvas.Strong)
}

// drawRow is the bill in one row.
func (b Bill) drawRow(c canvas.Canvas, l lang.Lang) {
	const summaryWidth, meterWidth = 28, 13
	c.Line(0, 0, b.summary(l))
	x := max(summaryWidth, b.summary(l).Width()+1)
	b.drawMeter(c.Sub(x, 0, meterWidth, 1))
	c.Fit(x+meterWidth+1, 0, b.Caveat.In(l), canvas.Faint)
}

func (b Bill) drawPanel(c canvas.Canvas, l lang.Lang) {
	inside := parts.Panel(c, l.T("Cost", "成本")).Inset(1, 0)
	if b.Total.Said == "" {
		return
	}
	parts.Caption(c, parts.Say(b.Caveat.In(l), canvas.Faint))
	inside.Line(0, 0, b.summary(l))
	b.drawMeter(inside.Rows(1, 1))
	list := inside.Rows(2, inside.H)
	if len(b.Items) < list.H {
		list = list.Rows(1, list.H)
	}
	for y, item := range b.Items {
		if y == list.H-1 && len(b.Items) > list.H {
			list.Text(0, y, fmt.Sprintf(l.T("and %d cheaper items", "另有 %d 项"), len(b.Items)-y), canvas.Faint)
			break
		}
		list.Sub(0, y, list.Right(y, item.Said, canvas.Plain)-1, 1).Fit(0, 0, item.Label.In(l), canvas.Plain)
	}
}

// Costs are bars on one scale.
type Costs []Cost

func (all Costs) lines(width int, l lang.Lang) (lines []canvas.Line) {
	const longestBar = 40
	labels, amounts, most := 0, 0, 1.0
	for _, cost := range all {
		labels = max(labels, canvas.Width(cost.Label.In(l)))
		amounts = max(amounts, len(cost.Said))
		most = max(most, cost.Amount)
	}
	room := max(0, min(longestBar, width-labels-amounts-2*columnGap))
	for _, cost := range all {
		lines = append(lines, canvas.Line{
			{Text: parts.Padded(cost.Label.In(l), labels+columnGap)},
			{Text: fmt.Sprintf("%*s  ", amounts, cost.Said), Ink: canvas.Strong},
			{Text: strings.Repeat("■", int(float64(room)*max(0, cost.Amount)/most)), Ink: cost.Ink},
		})
	}
	return lines
}
