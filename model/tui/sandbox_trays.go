package tui

import (
	"fmt"
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"cachelab/sim/lang"
	"cachelab/sim/scenario"
	"cachelab/sim/typed"
	"cachelab/views/live"
	"cachelab/views/settings"
)

// settingsTray changes the run as it goes.
type settingsTray struct{ settingsList }

func (t *settingsTray) typedIn() *field { return t.editing }

func (t *settingsTray) keys(p *playground) keyMap {
	keys := t.settingsList.keys(p.session.Settings(), func(c change) (tea.Cmd, bool) {
		cmd := t.set(p, c.path, c.value)
		return cmd, p.problem == nil
	}, func(err error) { p.problem = err })
	return append(keys, on(either(keyBack, keyTweak), "close", "关闭").when(t.editing == nil).does(p.closeTray))
}

func (t *settingsTray) set(p *playground, path, value string) tea.Cmd {
	if p.rerunning() {
		return nil
	}
	again, err := p.session.Set(p.app.ctx, path, value)
	if p.problem = err; again != nil {
		return p.rerun(*again, p.session.Now())
	}
	return nil
}

func (t *settingsTray) view(p *playground, switches live.Switches) live.Tray {
	v := settings.Panel{Rows: p.session.Settings(), Editing: t.editing.view(), Problem: switches.Problem, Progress: -1}
	if v.Selected = min(t.selected, len(v.Rows)-1); p.rerunning() {
		v.Progress = p.progress.get()
	}
	atFirst := p.session.FirstSettings()
	for _, row := range v.Rows {
		if !slices.ContainsFunc(atFirst, func(s scenario.Setting) bool { return s.Path == row.Path && s.Value == row.Value }) {
			v.Changed = append(v.Changed, row.Path)
		}
	}
	v.Caution = cautionFor(&v, scenario.Use{Scenario: p.session.Present(), Steered: true})
	return v
}

// consoleTray keeps its latest exchanges while it is closed.
type consoleTray struct {
	field *field
	past  []live.ConsoleEntry
}

func (t *consoleTray) typedIn() *field { return t.field }

func (t *consoleTray) keys(p *playground) keyMap {
	line := strings.TrimSpace(typed.Plain(t.field.text()))
	return keyMap{
		on(keyEnter, "send", "发送").when(line != "").does(func() { t.send(p, line) }),
		on(keyUp, "the last command", "上一条命令").when(len(t.past) > 0).does(func() { t.field = newField(t.past[len(t.past)-1].Typed) }),
		on(keyBack, "close", "关闭").does(p.closeTray),
	}
}

func (t *consoleTray) send(p *playground, line string) {
	const kept = 10
	answer, err := p.session.Console(p.app.ctx, line)
	t.past = append(t.past[max(0, len(t.past)-kept):], live.ConsoleEntry{Typed: line, Answer: answer, Problem: messageOf(err)})
	t.field = newField("")
}

func (t *consoleTray) view(*playground, live.Switches) live.Tray {
	return live.Console{Past: t.past, Field: *t.field.view()}
}

// saveTray asks for the name of a file.
type saveTray struct{ field *field }

func (t *saveTray) typedIn() *field { return t.field }

func (t *saveTray) keys(p *playground) keyMap {
	name := strings.TrimSpace(t.field.text())
	save := func() {
		if p.problem = p.save(name); p.problem != nil {
			return
		}
		p.closeTray()
		p.note = lang.Each(func(l lang.Lang) string {
			return fmt.Sprintf(l.T("Saved up to %.1fs. To repeat it: cachelab run %s", "已保存前 %.1f 秒。复现：cachelab run %s"), p.session.Now().Seconds(), name)
		})
	}
	return keyMap{on(keyEnter, "save", "保存").when(name != "").does(save), t.field.clearKey(), cancelKey(p.closeTray)}
}

func (t *saveTray) view(_ *playground, switches live.Switches) live.Tray {
	switches.Prompt = t.field.view()
	return switches
}

func (p *playground) save(name string) error {
	text, err := p.session.File()
	if err != nil {
		return err
	}
	return writeNew(name, text)
}
