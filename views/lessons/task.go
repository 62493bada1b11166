package lessons

import (
	"fmt"
	"strconv"

	"cachelab/sim/lang"
	"cachelab/sim/scenario"
	"cachelab/views/canvas"
	"cachelab/views/parts"
)

// Task is the learner's turn, and how the latest attempt went.
type Task struct {
	Text    lang.Text
	HandsOn bool
	Aims    []Aim    // as the run on screen has them
	Attempt *Attempt // nil before the first

	Prompt      *parts.Field // while a value is being typed
	PromptLabel lang.Text
	Problem     lang.Text // with the value

	Choices []Choice
	Cursor  int
}

// Aim is one thing that a turn demands, and how a run did on it.
type Aim struct {
	Label       lang.Text
	Got, Wanted string
	Met         bool
}

// Line has no verdict if nothing has been got yet.
func (a Aim) Line(l lang.Lang) canvas.Line {
	if a.Got == "" {
		wanted := a.Wanted
		if _, err := strconv.Atoi(wanted); err == nil { // a bare number would read as a result
			wanted = "= " + wanted
		}
		return canvas.Line{{Text: "○ ", Ink: canvas.Faint}, {Text: a.Label.In(l) + " "}, {Text: wanted, Ink: canvas.Strong}}
	}
	mark := canvas.Span{Text: "✗ ", Ink: canvas.Bad}
	if a.Met {
		mark = canvas.Span{Text: "✓ ", Ink: canvas.Good}
	}
	return canvas.Line{
		mark, {Text: a.Label.In(l) + " "}, {Text: a.Got, Ink: canvas.Strong},
		{Text: fmt.Sprintf(l.T(" (goal %s)", "（目标 %s）"), a.Wanted), Ink: canvas.Faint},
	}
}

// Choice is one of the answers to pick from.
type Choice struct {
	Text   lang.Text
	Failed bool // it has been tried
}

// Attempt is a run judged against a goal. Text is the narration if it is reached.
type Attempt struct {
	Reached, Shown bool // Shown is the lesson's own solution
	Text           lang.Text
	Changes        []scenario.Setting
	Chosen         lang.Text // in place of Changes, if it was a choice
}

// A task takes a row for its aims, three for its text, and two for an answer.
const taskRows, answerRow = 3, 4

func (t Task) Draw(c canvas.Canvas, r parts.Reading, l lang.Lang) {
	switch a := t.Attempt; {
	case a != nil && a.Reached && t.Prompt == nil && !r.Unsettled:
		t.drawReached(c, r, l)
	case t.Choices != nil:
		t.drawChoosing(c, r, l)
	default:
		t.drawTuning(c, l)
	}
}

func (t Task) drawReached(c canvas.Canvas, r parts.Reading, l lang.Lang) {
	a := t.Attempt
	verdict := canvas.Span{Text: l.T("✓ You did it:", "✓ 成功了："), Ink: canvas.Good}
	if a.Shown {
		verdict = canvas.Span{Text: l.T("A solution:", "参考解法：")}
	}
	line := withChanges(verdict, a.Changes, l)
	if t.Choices != nil {
		line = canvas.Line{verdict, {Text: l.T(" ", "") + a.Chosen.In(l), Ink: canvas.Accent}}
	}
	c.Line(0, 0, line)
	Narration{Text: a.Text}.Draw(c, r, l)
	t.drawAims(c.Rows(c.H-1, 1), l)
}

func (t Task) drawText(c canvas.Canvas, l lang.Lang) {
	lead := l.T("**Your turn.** ", "**动手试试：**")
	if t.HandsOn {
		lead = l.T("**Hands-on.** ", "**动手练习：**")
	}
	c.Rows(1, taskRows).Lines(0, canvas.Wrap(lead+t.Text.In(l), c.W, canvas.Plain))
}

func (t Task) drawTuning(c canvas.Canvas, l lang.Lang) {
	t.drawAims(c.Rows(0, 1), l)
	t.drawText(c, l)
	if t.Prompt != nil {
		x := c.Text(0, answerRow, "▸ "+t.PromptLabel.In(l)+l.T(": ", "："), canvas.Title)
		t.Prompt.Draw(c.Sub(x, answerRow, c.W, 1))
	}
	if t.Problem != (lang.Text{}) {
		c.Fit(0, answerRow+1, "✗ "+t.Problem.In(l), canvas.Bad)
	} else if t.Attempt != nil && t.Prompt == nil {
		c.Lines(answerRow, canvas.Wrap(l.T("✗ Not yet. ", "✗ 还不行。")+t.Attempt.Text.In(l), c.W, canvas.Warn))
	}
}

// drawChoosing has the reason for a failure take the place of the task, whose aims stay above it.
func (t Task) drawChoosing(c canvas.Canvas, r parts.Reading, l lang.Lang) {
	switch a := t.Attempt; {
	case a == nil:
		t.drawAims(c.Rows(0, 1), l)
		t.drawText(c, l)
	case r.Unsettled:
		t.drawText(c, l)
		c.Line(0, answerRow, watchFor(l.T("Trying: ", "试试："), a.Chosen, l))
		return
	default:
		t.drawAims(c.Rows(0, 1), l)
		c.Rows(1, taskRows).Lines(0, canvas.Wrap("✗ "+a.Text.In(l), c.W, canvas.Warn))
	}
	const columns = 2
	width := c.W / columns
	for i, choice := range t.Choices {
		cursor, cross, ink := " ", " ", canvas.Plain
		if choice.Failed {
			cross, ink = "✗", canvas.Faint
		}
		if i == t.Cursor {
			cursor, ink = "▸", canvas.Title
		}
		line := canvas.Line{
			{Text: cursor, Ink: canvas.Accent}, {Text: cross, Ink: canvas.Bad},
			{Text: fmt.Sprintf("[%d] ", i+1), Ink: canvas.Accent}, {Text: choice.Text.In(l), Ink: ink},
		}
		if line.Width() > width {
			c.Overflow()
		}
		c.Line(i%columns*width, answerRow+i/columns, line)
	}
}

func (t Task) drawAims(c canvas.Canvas, l lang.Lang) {
	var line canvas.Line
	for _, aim := range t.Aims {
		line = append(append(line, aim.Line(l)...), canvas.Span{Text: "  "})
	}
	if len(line) > 0 && c.Line(0, 0, line[:len(line)-1]) > c.W {
		c.Overflow()
	}
}
