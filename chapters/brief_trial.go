package chapters

import (
	"slices"

	"cachelab/sim/lang"
	"cachelab/sim/trace"
	"cachelab/sim/yamldoc"
)

// DesignTrial is something that a design must come through.
type DesignTrial struct {
	Item
	Title, Story lang.Text
	Hint         lang.Text // for a design that fails it
	Lesson       string    // that teaches the remedy
	Goals        []Aim     // each with a label; none if it is explored
	Explored     bool      // it must hold in every order
	WarnedBy     []*Clarification
	Twisted      bool // the twist brought it, or rewrote it

	source *yamldoc.Node // its with, script and explore, with sums still in them
	run    *Run          // that its goals are about
}

// goalLabels are for the goals that need none of their own.
var goalLabels = map[string]lang.Text{
	"errors % requests": {EN: "failed requests", ZH: "请求失败率"},
	"p99_ms":            {EN: "p99 (ms)", ZH: "p99（毫秒）"},
	"write_ms":          {EN: "mean write (ms)", ZH: "平均写耗时（毫秒）"},
	"stalest_s":         {EN: "stalest read (s)", ZH: "旧值最多落后（秒）"},
	"stale_reads":       {EN: "stale reads", ZH: "读到旧值"},
	"lost_writes":       {EN: "lost writes", ZH: "丢失的写入"},
}

func (b *Brief) decodeTrials(v, twist yamldoc.Value) {
	for _, item := range limited(v.Need("trials")) {
		b.Trials = appendNew(b.Trials, b.decodeTrial(item, v.Get("goals")), item)
	}
	if !twist.Get("trials").Present() {
		return
	}
	for _, item := range limited(twist.Get("trials")) {
		t := b.decodeTrial(item, v.Get("goals"))
		t.Twisted = true
		if i := indexOf(b.Trials, t.ID); i >= 0 {
			b.Trials[i] = t
		} else {
			b.Trials = append(b.Trials, t)
		}
	}
}

func (b *Brief) decodeTrial(v, usualGoals yamldoc.Value) *DesignTrial {
	v.Only("id", "story", "hint", "lesson", "with", "script", "alone", "explore", "goals", "en", "zh")
	t := &DesignTrial{
		Item: decodeItem(v), Title: bothLanguages(v), Story: b.figures.text(v.Need("story")), Hint: b.figures.text(v.Need("hint")),
		Lesson: v.Need("lesson").Text(""), Explored: v.Get("explore").Present(),
		run: &Run{Name: v.Get("id").Text(""), Scenario: b.blank},
	}
	lines := v.Get("script").Items()
	if alone := v.Get("alone").Bool(t.Explored); !alone {
		lines = slices.Concat(b.traffic, lines)
	}
	script := yamldoc.List(v.Pos())
	for _, line := range lines {
		script = script.Append(line.Node())
	}
	if v.Err() != nil {
		return t
	}
	t.source, _ = v.Node().Without("story").Without("hint").With("script", script) // v is a mapping
	if t.Explored && v.Get("goals").Present() {
		v.Get("goals").Fail("does not go with explore, where the goal is to hold in every order")
	} else if !t.Explored {
		checkDropped(v.Get("goals"), usualGoals)
		t.decodeGoals(b, v.As(overlaid(usualGoals.Node(), v.Get("goals"))))
	}
	return t
}

func checkDropped(goals, usual yamldoc.Value) {
	for formula, goal := range goals.Entries() {
		if goal.IsOff() && !usual.Get(formula).Present() {
			goal.Fail("drops nothing, since the brief has no such goal")
		}
	}
}

// decodeGoals leaves out a goal that is off.
func (t *DesignTrial) decodeGoals(b *Brief, v yamldoc.Value) {
	if !v.IsMap() {
		v.Fail("needs goals, such as {p99_ms: ..100}")
		return
	}
	goals, err := workOut(v.Node(), b.figures.names, b.figures.lookUp)
	v.Report(err)
	for formula, goal := range v.Entries() {
		if goal.IsOff() {
			goals = goals.Without(formula)
		}
	}
	t.Goals = decodeAims(v.As(goals), scope{&Lesson{Runs: []*Run{t.run}}, t.run})
	for i := range t.Goals {
		goal := &t.Goals[i]
		if goal.Label == (lang.Text{}) {
			goal.Label = goalLabels[goal.Of.written]
		}
		if goal.Label == (lang.Text{}) {
			v.Report(goal.Pos.Errorf("this goal needs a label; write it as {is: RANGE, en: ..., zh: ...}"))
		}
	}
}

// Score is the results that its goals are about, as far as a scoreboard can count them while it runs.
func (t *DesignTrial) Score() []string {
	names := []string{"db_queries"}
	for _, goal := range t.Goals {
		name := goal.Of.terms[0].name
		if counted, ok := map[string]string{"stalest_s": "stale_reads", "p99_ms": "max_ms"}[name]; ok {
			name = counted
		}
		if slices.Contains(trace.RunningNames(), name) && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}
