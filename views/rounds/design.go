package rounds

import (
	"fmt"

	"cachelab/sim/lang"
	"cachelab/views/canvas"
	"cachelab/views/parts"
	"cachelab/views/scene"
	"cachelab/views/settings"
)

// Design is the choices, under the system that they make and what it costs.
type Design struct {
	Guide   Text        // what to do, or what went wrong the last time
	Picture scene.Scene // it has no side until the first is ready
	Scale   lang.Text
	Bill    Bill
	Problem lang.Text // takes the place of the picture
	Choices settings.List
	Options []lang.Text // of the selected choice
	Chosen  int         // among them
	Help    lang.Text
	Notes   Notes
}

const (
	helpRows     = 2
	leastPicture = 9 // with the row that is under it
	mostBillRows = 14
)

func (v Design) Draw(c canvas.Canvas, l lang.Lang) {
	c.Inset(1, 0).Line(0, 0, append(canvas.Line{v.Guide.Lead}, parts.OneLine(v.Guide.Says.In(l), v.Guide.Ink)...))
	body := c.Rows(1, c.H-2)
	if IsWide(c.W) {
		width := max(parts.MinWidth, c.W*5/8)
		side, billRows := body.Sub(width, 0, parts.ProseWidth, body.H), body.H*2/5
		v.Bill.drawPanel(side.Rows(0, min(billRows, mostBillRows)), l)
		v.Notes.draw(side.Rows(min(billRows, mostBillRows), side.H), l)
		body = body.Sub(0, 0, width, body.H)
	}
	below := min(len(v.Choices.Rows)+2+helpRows, body.H-leastPicture)
	v.drawSystem(body.Rows(0, body.H-below), !IsWide(c.W), l)
	v.drawChoices(body.Rows(body.H-below, below), l)
}

func (v Design) drawSystem(c canvas.Canvas, withBill bool, l lang.Lang) {
	if v.Problem != (lang.Text{}) {
		inside := c.Box(false, canvas.Bad).Inset(2, 0)
		kept := lang.Text{EN: "Your choices are kept. Change one to go on.", ZH: "你的选择都还在，改一项就能继续。"}
		lines := Blocks{Text{Cross, v.Problem, canvas.Bad}, Text{Indent, kept, canvas.Plain}}.lines(min(inside.W, parts.ProseWidth), l)
		inside.Lines(max(0, inside.H-len(lines))/2, lines)
		return
	}
	picture := c.Inset(1, 0)
	if len(v.Picture.Sides) > 0 {
		v.Picture.Draw(picture, l)
	}
	// Nothing moves here, so the row of the scene's legend is free.
	foot := picture.Rows(picture.H-1, 1)
	foot.Repeat(0, 0, foot.W, " ", canvas.Plain)
	end := foot.Right(0, v.Scale.In(l), canvas.Faint)
	if withBill {
		v.Bill.drawRow(foot.Sub(0, 0, end-1, 1), l)
	}
}

func (v Design) drawChoices(c canvas.Canvas, l lang.Lang) {
	panel := c.Rows(0, min(c.H-helpRows, len(v.Choices.Rows)+2))
	title := fmt.Sprintf("%s %d/%d", l.T("Choices", "选项"), v.Choices.Selected+1, len(v.Choices.Rows))
	inside := parts.Panel(panel, title).Inset(1, 0)
	top := v.Choices.Draw(inside, l)
	if top > 0 {
		panel.Text(panel.W-1, 1, "↑", canvas.Accent)
	}
	if top+inside.H < len(v.Choices.Rows) {
		panel.Text(panel.W-1, panel.H-2, "↓", canvas.Accent)
	}
	if len(v.Options) > 0 {
		parts.Caption(panel, v.options(panel.W-4, l))
	}
	help := c.Sub(1, panel.H, min(c.W-2, parts.ProseWidth), c.H)
	help.Lines(0, canvas.Wrap(v.Help.In(l), help.W, canvas.Plain))
}

// options is as many as fit, around the chosen one.
func (v Design) options(width int, l lang.Lang) canvas.Line {
	first, last := 0, len(v.Options)-1
	for {
		line := v.someOptions(first, last, l)
		switch {
		case line.Width() <= width || first == last:
			return line
		case v.Chosen-first > last-v.Chosen:
			first++
		default:
			last--
		}
	}
}

func (v Design) someOptions(first, last int, l lang.Lang) (line canvas.Line) {
	if first > 0 {
		line = parts.Say("◂ ", canvas.Accent)
	}
	for i := first; i <= last; i++ {
		option := canvas.Span{Text: "○ " + v.Options[i].In(l), Ink: canvas.Faint}
		if i == v.Chosen {
			option = canvas.Span{Text: "● " + v.Options[i].In(l), Ink: canvas.Accent}
		}
		if i < last {
			option.Text += "  "
		}
		line = append(line, option)
	}
	if last < len(v.Options)-1 {
		line = append(line, canvas.Span{Text: " ▸", Ink: canvas.Accent})
	}
	return line
}
