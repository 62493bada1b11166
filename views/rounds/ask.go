package rounds

import (
	"slices"

	"cachelab/sim/lang"
	"cachelab/views/canvas"
	"cachelab/views/parts"
)

// Ask is the interviewer's opening, and the questions that can be put to them.
type Ask struct {
	Pitch, Allowance lang.Text
	Questions        []parts.Option
	Cursor           int
	Answer           lang.Text // to the question at the cursor, if it has been asked
	Notes            Notes
	Next             lang.Text
}

// Quoted is what the interviewer says.
func Quoted(says lang.Text) Block { return quoted{says} }

type quoted struct{ says lang.Text }

func (q quoted) lines(width int, l lang.Lang) []canvas.Line {
	lines := canvas.Wrap(q.says.In(l), width-2, canvas.Plain)
	for i, line := range lines {
		lines[i] = append(parts.Say("┃ ", canvas.Accent), line...)
	}
	return lines
}

func (v Ask) Draw(c canvas.Canvas, l lang.Lang) {
	const answerRows = 3
	main, side := columns(c)
	pitch := Quoted(v.Pitch).lines(main.W, l)
	allowance := canvas.Wrap(v.Allowance.In(l), main.W, canvas.Plain)
	var answer []canvas.Line
	if v.Answer != (lang.Text{}) {
		answer = Quoted(v.Answer).lines(main.W, l)
	}
	for len(answer) < answerRows { // so that nothing jumps when an answer comes
		answer = append(answer, nil)
	}
	questions := parts.OptionLines(v.Questions, v.Cursor, main.W, l)
	room := max(1, min(len(questions), main.H-len(pitch)-len(allowance)-len(answer)))
	top := parts.Scrolled(len(parts.OptionLines(v.Questions[:v.Cursor], v.Cursor, main.W, l)), len(questions), room)
	parts.DrawBlocks(main, [][]canvas.Line{pitch, slices.Concat(allowance, questions[top:top+room]), answer})
	v.Notes.draw(side, l)
	drawNext(c, v.Next, l)
}
