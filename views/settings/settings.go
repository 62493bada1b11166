// Package settings draws the panel of a run's settings.
package settings

import (
	"fmt"
	"slices"

	"cachelab/sim/lang"
	"cachelab/sim/scenario"
	"cachelab/views/canvas"
	"cachelab/views/parts"
)

// Panel lists settings by their labels, in groups. The selected one's path is a detail on the border.
type Panel struct {
	Rows     []scenario.Setting
	Changed  []string // paths
	Selected int
	Editing  *parts.Field // the selected row's value, while it is being typed
	Problem  lang.Text    // why the latest change was refused
	Caution  lang.Text    // why the selected one, as it was changed, does nothing or surprises
	Progress float64      // of the rerun; negative if there is none
}

func (s Panel) Draw(c canvas.Canvas, l lang.Lang) {
	rows, selected := s.Rows, s.Rows[s.Selected]
	inside := parts.Panel(c, fmt.Sprintf("%s %d/%d", l.T("Settings", "参数"), s.Selected+1, len(rows))).Inset(1, 0)
	c.Inset(1, 0).Right(0, " "+selected.Path+" ", canvas.Faint)
	if s.Progress >= 0 {
		parts.Caption(c, parts.Say(parts.RunningText(s.Progress, l), canvas.Accent))
	} else if help := selected.Help.In(l); help != "" {
		parts.Caption(c, parts.Say(help, canvas.Plain))
	}
	remark := s.remark(inside.W, l)
	n := min(len(remark), remarkRows)
	inside.Rows(inside.H-n, n).Lines(0, remark[:n])
	inside = inside.Rows(0, inside.H-n)
	list := List{Selected: s.Selected, Editing: s.Editing}
	for _, setting := range rows {
		list.Rows = append(list.Rows, Row{
			Group: setting.Group, Label: setting.Label, Value: setting.Said(),
			Changed: slices.Contains(s.Changed, setting.Path), Turns: len(setting.Choices) > 0,
		})
	}
	list.Draw(inside, l)
}

const remarkRows = 2

func (s Panel) remark(width int, l lang.Lang) []canvas.Line {
	switch {
	case s.Problem != (lang.Text{}):
		return canvas.Wrap("✗ "+s.Problem.In(l), width, canvas.Bad)
	case s.Caution != (lang.Text{}):
		return canvas.Wrap("! "+s.Caution.In(l), width, canvas.Warn)
	}
	return nil
}

// Needs is the rows that would show every setting.
func (s Panel) Needs() int {
	if s.Problem != (lang.Text{}) || s.Caution != (lang.Text{}) {
		return 2 + len(s.Rows) + remarkRows
	}
	return 2 + len(s.Rows)
}

func (Panel) Height() int { return 10 }
