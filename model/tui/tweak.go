package tui

import (
	"cmp"
	"context"
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"cachelab/chapters"
	"cachelab/model/stage"
	"cachelab/sim"
	"cachelab/sim/lang"
	"cachelab/sim/scenario"
	"cachelab/sim/setting"
	"cachelab/sim/yamldoc"
	"cachelab/views/lessons"
	"cachelab/views/parts"
	"cachelab/views/settings"
)

// tweak is the settings panel of one step, and the run that its changes make.
type tweak struct {
	ctx       context.Context
	ready     *chapters.ReadyStep
	transport *transport

	settingsList
	open    bool
	problem error

	prompt *field        // for a goal's one value, in place of the panel
	judged *lessons.Task // the step's goal, after the latest attempt
	failed map[int]bool  // of its choices
	take   stage.Take    // of the latest run

	changes    []change
	scenario   *scenario.Scenario  // the step's, with the changes
	comparison *lessons.Comparison // nil while the lesson's own run is on screen
	running    bool
	progress   progress
	stop       context.CancelFunc
	whenShown  func() // once, when the run in hand is on screen
}

type change struct{ path, value string }

func (c change) String() string { return c.path + "=" + c.value }

func newTweak(ctx context.Context, ready *chapters.ReadyStep, transport *transport) *tweak {
	return &tweak{ctx: ctx, ready: ready, transport: transport, scenario: ready.Step.Run.Scenario, stop: func() {}, failed: map[int]bool{}}
}

// keys is none while the panel is closed, or t is nil.
func (t *tweak) keys() keyMap {
	switch {
	case t != nil && t.prompt != nil:
		return t.promptKeys()
	case t == nil || !t.open:
		return nil
	}
	keys := t.settingsList.keys(t.settings(), func(c change) (tea.Cmd, bool) {
		cmd := t.set(c)
		return cmd, t.problem == nil
	}, func(err error) { t.problem = err })
	keys = keys.after(func() { t.problem = nil })
	return append(keys, on(either(keyBack, keyTweak, keyTab), "close", "关闭").when(t.editing == nil).does(func() { t.open = false }))
}

func (t *tweak) settings() []scenario.Setting { return t.ready.Step.Settings(t.scenario) }

// field is nil unless a value is being typed.
func (t *tweak) field() *field { return cmp.Or(t.prompt, t.editing) }

// set makes a change and reruns. One that is refused leaves all as it was.
func (t *tweak) set(c change) tea.Cmd {
	displaced := t.scenario.Displaced(c.path, c.value)
	changes := slices.DeleteFunc(slices.Clone(t.changes), func(earlier change) bool {
		return earlier.path == c.path || strings.HasPrefix(earlier.path, c.path+".") || slices.Contains(displaced, earlier.path)
	})
	for _, path := range displaced {
		if t.ready.Step.Run.Scenario.Gives(path) {
			changes = append(changes, change{path, setting.Default})
		}
	}
	s, err := t.apply(changes)
	if err != nil || s.Setting(c.path).Value != c.value {
		changes = append(changes, c)
		s, err = t.apply(changes)
	}
	if t.problem = err; err != nil {
		return nil
	}
	if len(changes) == 0 {
		t.undo()
		return nil
	}
	t.changes, t.scenario = changes, s
	t.selected = min(t.selected, len(t.settings())-1)
	return t.rerun()
}

func (t *tweak) apply(changes []change) (*scenario.Scenario, error) {
	var overrides []scenario.Override
	for _, c := range changes {
		override, err := scenario.ParseOverride("", c.String())
		if err != nil {
			return nil, err
		}
		overrides = append(overrides, override)
	}
	s, err := t.ready.Step.Run.Scenario.With(overrides...)
	if err != nil {
		return nil, err
	}
	return s, chapters.Playable(s, yamldoc.Pos{})
}

func (t *tweak) rerun() tea.Cmd {
	t.stop()
	ctx, stop := context.WithCancel(t.ctx)
	t.stop, t.running, t.whenShown = stop, true, func() {}
	t.progress.set(0)
	own := stage.NewRun(lang.Text{EN: "yours", ZH: "你的设置"}, t.scenario, nil)
	return func() tea.Msg {
		var err error
		own.Trace, err = sim.Run(ctx, own.Scenario, sim.Options{Record: true, Progress: t.progress.set})
		return result(func() tea.Cmd {
			if ctx.Err() == nil { // or else a later change, or another step, has taken over
				t.show(own, err)
			}
			return nil
		})
	}
}

func (t *tweak) show(own parts.Run, err error) {
	if t.running, t.problem = false, err; err != nil {
		t.open = true
		return
	}
	lesson := stage.NewRun(lang.Text{EN: "lesson", ZH: "课程设置"}, t.ready.Step.Run.Scenario, t.ready.Trace())
	t.comparison = &lessons.Comparison{Lesson: lesson}
	for _, c := range t.changes {
		t.comparison.Changes = append(t.comparison.Changes, stage.AsTyped(t.ready.Step.Setting(t.scenario, c.path)))
	}
	if t.ready.Step.Goal != nil {
		t.judge(own)
	}
	t.play(stage.Retake(t.ready, own))
	t.whenShown()
}

func (t *tweak) play(take stage.Take) {
	t.take = take
	t.transport.load(take)
	t.transport.play()
}

// undo goes back to the lesson's own run.
func (t *tweak) undo() {
	t.stop()
	t.judged = nil
	t.changes, t.scenario, t.comparison, t.running, t.problem = nil, t.ready.Step.Run.Scenario, nil, false, nil
	t.selected = min(t.selected, len(t.settings())-1)
	t.play(stage.NewTake(t.ready))
}

func (t *tweak) view() *settings.Panel {
	v := &settings.Panel{Rows: t.settings(), Selected: t.selected, Editing: t.editing.view(), Problem: messageOf(t.problem, t.settings()...), Progress: -1}
	for _, c := range t.changes {
		v.Changed = append(v.Changed, c.path)
	}
	v.Caution = cautionFor(v, scenario.Use{Scenario: t.scenario})
	if t.running {
		v.Progress = t.progress.get()
	}
	return v
}
