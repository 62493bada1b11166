package settings

import (
	"slices"

	"cachelab/sim/lang"
	"cachelab/views/canvas"
	"cachelab/views/parts"
)

// List is labels and their values, in groups.
type List struct {
	Rows     []Row
	Selected int
	Editing  *parts.Field // the selected row's value, while it is being typed
}

// Row is one thing that can be set.
type Row struct {
	Group, Label, Value lang.Text
	Changed             bool
	Turns               bool // the arrows give it other values
	Idle                bool // it has no effect, as the others stand
}

const (
	leastGroupWidth = 13
	leastLabelWidth = 26
)

// Draw keeps the selected row in sight, and returns the first that it drew.
func (s List) Draw(c canvas.Canvas, l lang.Lang) (top int) {
	groups, labels := leastGroupWidth, leastLabelWidth
	for _, row := range s.Rows {
		groups = max(groups, canvas.Width(row.Group.In(l))+1)
		labels = max(labels, canvas.Width(row.Label.In(l)))
	}
	grouped := slices.ContainsFunc(s.Rows, func(r Row) bool { return r.Group != s.Rows[0].Group })
	top = parts.Scrolled(s.Selected, len(s.Rows), c.H)
	for y, row := range s.Rows[top:min(len(s.Rows), top+c.H)] {
		line := c.Rows(y, 1)
		if grouped {
			if y == 0 || row.Group != s.Rows[top+y-1].Group {
				line.Text(0, 0, row.Group.In(l), canvas.Faint)
			}
			line = line.Sub(groups, 0, line.W, 1)
		}
		s.drawRow(line, top+y, labels, l)
	}
	return top
}

func (s List) drawRow(c canvas.Canvas, n, labels int, l lang.Lang) {
	row, selected, ink := s.Rows[n], n == s.Selected, canvas.Plain
	if selected {
		ink = canvas.Title
		c.Text(0, 0, "▸", ink)
	} else if row.Idle {
		ink = canvas.Faint
	}
	x := c.Text(2, 0, row.Label.In(l), ink)
	if row.Changed {
		c.Text(x, 0, "*", canvas.Warn)
	}
	value, said := c.Sub(2+labels+1, 0, c.W, 1), row.Value.In(l)
	switch {
	case selected && s.Editing != nil:
		s.Editing.Draw(value.Sub(2, 0, value.W, 1))
	case selected && row.Turns:
		value.Fit(0, 0, "◂ "+said+" ▸", ink)
	default:
		value.Fit(2, 0, said, ink)
	}
}
