package chapters

import (
	"maps"
	"math"
	"slices"

	"cachelab/sim/lang"
	"cachelab/sim/scenario"
	"cachelab/sim/trace"
	"cachelab/sim/yamldoc"
)

// Goal makes a step the learner's turn: they change the run, or choose a change, until it measures up.
// In Reach, NotYet, a Why and the step's narration, a name with no run is the learner's run.
type Goal struct {
	Text     Prose
	HandsOn  lang.Text // its title, if it is listed as a hands-on exercise
	NotYet   Prose
	Reach    []Aim
	Solution *Run
	Choices  []Try // if set, the learner picks one of these and changes nothing else
	Tempting []Try // settings that look as if they would do
	Pos      yamldoc.Pos
}

// Aim is one thing that a goal demands. With a label, the learner sees how it stands.
type Aim struct {
	Expectation
	Label lang.Text
}

// Try is an answer that the lesson has foreseen.
type Try struct {
	Run   *Run
	Label Prose  // of a choice
	Why   *Prose // it fails; nil if it does not
	Pos   yamldoc.Pos
}

func (g *Goal) tries() []Try { return slices.Concat(g.Choices, g.Tempting) }

// Runs is the solution and the tries.
func (g *Goal) Runs() []*Run {
	runs := []*Run{g.Solution}
	for _, try := range g.tries() {
		if try.Run != g.Solution {
			runs = append(runs, try.Run)
		}
	}
	return runs
}

func (g *Goal) formulas() []Formula {
	formulas := slices.Concat(g.Text.formulas, g.NotYet.formulas)
	for _, aim := range g.Reach {
		formulas = append(formulas, aim.Of)
	}
	for _, try := range g.tries() {
		formulas = append(formulas, try.Label.formulas...)
		if try.Why != nil {
			formulas = append(formulas, try.Why.formulas...)
		}
	}
	return formulas
}

func (l *Lesson) decodeGoal(v yamldoc.Value, in scope) *Goal {
	v.Only("reach", "solution", "not_yet", "choices", "tempting", "hands_on", "en", "zh")
	g := &Goal{
		Text:     decodeProse(v, in),
		HandsOn:  decodeText(v.Get("hands_on"), ""),
		Reach:    decodeAims(v.Need("reach"), in),
		Solution: l.decodeComparable(v.Need("solution"), in.own),
		Pos:      v.Pos(),
	}
	if v.Get("choices").Present() {
		l.decodeChoices(v, g, in)
		return g
	}
	g.NotYet = decodeProse(v.Need("not_yet").Only("en", "zh"), in)
	for _, item := range v.Get("tempting").Items() {
		item.Only("run", "why").Need("why")
		g.Tempting = append(g.Tempting, l.decodeTry(item, in))
	}
	return g
}

func (l *Lesson) decodeChoices(v yamldoc.Value, g *Goal, in scope) {
	for _, key := range []string{"not_yet", "tempting"} {
		if v.Get(key).Present() {
			v.Get(key).Fail("does not go with choices, where each that fails has a why")
		}
	}
	for _, item := range v.Get("choices").Items() {
		try := l.decodeTry(item.Only("run", "why", "en", "zh"), in)
		try.Label = decodeProse(item, in)
		g.Choices = append(g.Choices, try)
	}
	switch {
	case len(g.Choices) < 2 || len(g.Choices) > 4:
		v.Get("choices").Fail("needs two to four choices")
	case !slices.ContainsFunc(g.Choices, func(t Try) bool { return t.Run == g.Solution }):
		v.Get("solution").Fail("must be the run of one of the choices")
	case !slices.ContainsFunc(g.Choices, func(t Try) bool { return t.Why != nil }):
		v.Get("choices").Fail("needs one that fails, with a why")
	}
}

func (l *Lesson) decodeTry(v yamldoc.Value, in scope) Try {
	try := Try{Run: l.decodeComparable(v.Need("run"), in.own), Pos: v.Pos()}
	if why := v.Get("why"); why.Present() {
		try.Why = new(decodeProse(why.Only("en", "zh"), in))
	}
	return try
}

func decodeAims(v yamldoc.Value, in scope) (aims []Aim) {
	for text, value := range v.Entries() {
		aim := Aim{Expectation: Expectation{Of: in.number(value, text), Pos: value.Pos()}}
		if value.IsMap() {
			aim.Label = bothLanguages(value.Only("is", "en", "zh"))
			value = value.Need("is")
		}
		aim.Is = decodeRange(value)
		aims = append(aims, aim)
	}
	return aims
}

// Verdict is a run judged against a goal.
type Verdict struct {
	Reached   bool
	Text      lang.Text // the narration, or else what is still wrong
	Standings []Standing
	Foreseen  *Run // the lesson's run that has the same settings, if any has
}

// Standing is how a run did on an aim that has a label.
type Standing struct {
	Label       lang.Text
	Got, Wanted string
	Met         bool
}

// Attempt judges a run against the step's goal.
func (s *ReadyStep) Attempt(own *scenario.Scenario, t *trace.Trace) Verdict {
	goal := s.Step.Goal
	e := evidence{traces: maps.Clone(s.Traces), soFar: t.Last(), settings: settingsOf(own)}
	e.traces[attempted] = t
	v := Verdict{Reached: true}
	for _, aim := range goal.Reach {
		met := aim.verify(e) == nil
		v.Reached = v.Reached && met
		if aim.Label != (lang.Text{}) {
			v.Standings = append(v.Standings, aim.standing(e))
		}
	}
	say := goal.NotYet
	for _, try := range goal.tries() {
		if sameSettings(own, try.Run.Scenario) {
			v.Foreseen = try.Run
			if try.Why != nil {
				say = *try.Why
			}
		}
	}
	v.Text = say.fill(e, "")
	if v.Reached {
		v.Text = s.Step.Text.fill(e, "**")
	}
	return v
}

// AttemptWith is Attempt for one of the lesson's own runs.
func (s *ReadyStep) AttemptWith(run *Run) Verdict { return s.Attempt(run.Scenario, s.Traces[run]) }

func (a Aim) standing(e evidence) Standing {
	return Standing{Label: a.Label, Got: a.Of.text(e), Wanted: a.Wanted(), Met: a.verify(e) == nil}
}

// Wanted is its range, as a learner reads it.
func (a Aim) Wanted() string {
	is := a.Is
	if math.IsInf(is.Low, -1) && is.High == 0 && a.Of.operator != "-" {
		is.Low = 0 // nothing that is counted can be less
	}
	if a.Of.operator == "%" {
		return is.String() + "%"
	}
	return is.String()
}
