package rounds

import (
	"cachelab/sim/lang"
	"cachelab/views/canvas"
	"cachelab/views/parts"
)

// Estimate is one sum to do, beside the notes that it is done from.
type Estimate struct {
	Question Blocks
	Field    *parts.Field // nil once it is answered
	Echo     lang.Text    // what the field is taken to mean
	Below    Blocks       // a warning, or the verdict and the sum worked out
	All      Table        // every estimate so far, if there is room
	Notes    Notes
	Next     lang.Text
}

func (v Estimate) Draw(c canvas.Canvas, l lang.Lang) {
	const usualRows = 7 // so that the notes stay where they are
	main, side := columns(c)
	y := main.Lines(0, v.Question.lines(main.W, l))
	if side.W > 0 {
		y++
	}
	if v.Field != nil {
		main.Text(0, y, "▸", canvas.Title)
		v.Field.Draw(main.Sub(2, y, main.W, 1))
		main.Fit(2, y+1, v.Echo.In(l), canvas.Faint)
		y += 2
	}
	y = max(usualRows, main.Lines(y, v.Below.lines(main.W, l)))
	if side.W == 0 {
		side = main.Rows(y, main.H)
	} else if all, top := v.All.lines(main.W, l), max(y, usualRows+3)+1; top+len(all) <= main.H {
		main.Lines(top, all)
	}
	v.Notes.draw(side, l)
	drawNext(c, v.Next, l)
}
