package tui

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"cachelab/chapters"
	"cachelab/sim/explore"
	"cachelab/sim/lang"
	"cachelab/sim/scenario"
	"cachelab/views/menus"
	"cachelab/views/parts"
	"cachelab/views/races"
)

// matrix is the closing table. Its cells are explored one after another, in the background.
type matrix struct {
	still
	app         *App
	lab         *chapters.Library
	levels      []*chapters.Level
	ctx         context.Context
	cancel      context.CancelFunc
	trials      []chapters.Trial // row by row, as far as they have got
	problem     error
	row, column int
}

func newMatrix(app *App, lab *chapters.Library) *matrix {
	ctx, cancel := context.WithCancel(app.ctx)
	ofSale := func(level *chapters.Level) bool { return level.Scenario.HasSale() } // which has no cache for a strategy to change
	levels := slices.DeleteFunc(slices.Clone(lab.Levels), ofSale)
	return &matrix{app: app, lab: lab, levels: levels, ctx: ctx, cancel: cancel}
}

func (m *matrix) compute(cell int) tea.Cmd {
	columns := len(m.lab.Strategies)
	if cell == len(m.levels)*columns {
		return nil
	}
	return func() tea.Msg {
		trial, err := m.levels[cell/columns].Try(m.ctx, m.lab.Strategies[cell%columns], explore.Options{})
		return result(func() tea.Cmd {
			if m.problem = err; err != nil || m.ctx.Err() != nil {
				return nil
			}
			m.trials = append(m.trials, trial)
			return m.compute(cell + 1)
		})
	}
}

// at is nil for a cell that is still to come.
func (m *matrix) at(row, column int) *chapters.Trial {
	if cell := row*len(m.lab.Strategies) + column; cell < len(m.trials) {
		return &m.trials[cell]
	}
	return nil
}

func (m *matrix) keys() keyMap {
	selected := m.at(m.row, m.column)
	return keyMap{
		on(keyEnter, "watch it break", "看反例").when(selected != nil && selected.Broken).starts(m.watch),
		on(keyUpDown, "race", "选竞态").moves(func(by int) { m.row = within(m.row+by, len(m.levels)) }),
		on(keyLeftRight, "fix", "选办法").moves(func(by int) { m.column = within(m.column+by, len(m.lab.Strategies)) }),
		backKey(m.leave),
	}
}

func (m *matrix) watch() tea.Cmd {
	return openTrial(m.app, m.levels[m.row], chapters.Fix{Strategy: m.lab.Strategies[m.column]}, nil, func(chapters.Trial) {})
}

func (m *matrix) leave() {
	m.cancel()
	m.app.pop()
}

func (*matrix) marks() []menus.HelpRow {
	return []menus.HelpRow{
		mark("✓", "no order breaks it", "任何顺序都不出问题"),
		mark("✗", "some order does", "存在出问题的顺序"),
		mark("·", "still to be worked out", "还在计算"),
	}
}

func (m *matrix) view() parts.Screen {
	v := races.Matrix{Row: m.row, Column: m.column}
	for _, strategy := range m.lab.Strategies {
		v.Strategies = append(v.Strategies, strategy.Name)
	}
	for row, level := range m.levels {
		verdicts := make([]races.Verdict, len(m.lab.Strategies))
		for column := range verdicts {
			if trial := m.at(row, column); trial != nil {
				verdicts[column] = races.VerdictOf(trial.Result)
			}
		}
		v.Races, v.Cells = append(v.Races, level.Title), append(v.Cells, verdicts)
	}
	selected := m.at(m.row, m.column)
	v.About = lang.Each(func(l lang.Lang) string {
		about := m.fixInWords(l)
		switch {
		case selected != nil && selected.Broken:
			return about + "\n" + races.Conclusion(selected.Scenario, selected.Result, l) + m.cure(l)
		case selected != nil:
			return about + "\n" + races.Conclusion(selected.Scenario, selected.Result, l)
		case m.problem != nil:
			return lang.Explain(m.problem).In(l)
		}
		return about + l.T("\nStill to be worked out…", "\n还在计算…")
	})
	return v
}

func (m *matrix) fixInWords(l lang.Lang) string {
	strategy := m.lab.Strategies[m.column]
	return fmt.Sprintf(l.T("The fix: **%s**. %s", "办法：**%s**。%s"), strategy.Name.In(l), howOf(strategy).In(l))
}

// howOf explains a strategy in its own words, or else by its settings.
func howOf(s chapters.Strategy) lang.Text { return cmp.Or(s.How, races.Mechanism(s.Overrides)) }

// cure names a fix from the level itself, since some rows have no ✓.
func (m *matrix) cure(l lang.Lang) string {
	for _, fix := range m.levels[m.row].Fixes {
		assumes := slices.ContainsFunc(fix.Overrides, func(o scenario.Override) bool { return strings.HasPrefix(o.Path, "explore.") })
		if fix.Holds && !assumes {
			return fmt.Sprintf(l.T("\nIn level %d, this holds: **%s**.", "\n第 %d 关里挡得住的办法：**%s**。"), slices.Index(m.lab.Levels, m.levels[m.row])+1, fix.Name.In(l))
		}
	}
	return ""
}
