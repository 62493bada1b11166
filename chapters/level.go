package chapters

import (
	"context"

	"cachelab/sim/explore"
	"cachelab/sim/lang"
	"cachelab/sim/scenario"
	"cachelab/sim/yamldoc"
)

// Level is a race for the learner to bring about by hand, and fixes to try on it.
type Level struct {
	Item
	Title, Goal lang.Text
	Why         lang.Text // shown once it is broken
	Lesson      string    // that teaches it, or ""
	Hints       []lang.Text
	Par         int // the fewest moves that break it
	Scenario    *scenario.Scenario
	Fixes       []Fix
}

// Strategy is a change to a scenario.
type Strategy struct {
	Name      lang.Text
	How       lang.Text // it works; may be empty
	Overrides []scenario.Override
}

// Fix is a Strategy with the verdict that its level claims for it.
type Fix struct {
	Strategy
	Holds bool
	Why   lang.Text
	Pos   yamldoc.Pos
}

func decodeLevel(v yamldoc.Value) *Level {
	v.Only("id", "lesson", "title", "goal", "why", "hints", "par", "scenario", "fixes")
	l := &Level{
		Item:  decodeItem(v),
		Title: decodeText(v.Need("title"), ""), Goal: decodeText(v.Need("goal"), ""), Why: decodeText(v.Need("why"), ""),
		Par: int(v.Need("par").Int(1, 1, 1000)), Hints: decodeTexts(v.Need("hints")), Lesson: v.Get("lesson").Text(""),
	}
	for _, fix := range v.Need("fixes").Items() {
		fix.Only("with", "how", "holds", "why", "en", "zh")
		l.Fixes = append(l.Fixes, Fix{decodeStrategy(fix), fix.Need("holds").Bool(false), decodeText(fix.Need("why"), ""), fix.Pos()})
	}
	if source := v.Need("scenario"); source.Present() {
		var err error
		l.Scenario, err = scenario.Decode(source.Node())
		v.Report(err)
	}
	return l
}

func decodeStrategy(v yamldoc.Value) Strategy {
	s := Strategy{Name: bothLanguages(v), Overrides: decodeOverrides(v.Need("with"))}
	if how := v.Get("how"); how.Present() {
		s.How = decodeText(how, "")
	}
	return s
}

func decodeOverrides(v yamldoc.Value) []scenario.Override {
	var overrides []scenario.Override
	for path, value := range v.Entries() {
		overrides = append(overrides, scenario.Override{Path: path, Value: value.Node()})
	}
	return overrides
}

// Trial is a level explored under a strategy.
type Trial struct {
	Scenario *scenario.Scenario
	explore.Result
}

// Try explores the level. The zero Strategy changes nothing.
func (l *Level) Try(ctx context.Context, strategy Strategy, options explore.Options) (Trial, error) {
	s, err := l.Scenario.With(strategy.Overrides...)
	if err != nil {
		return Trial{}, err
	}
	result, err := explore.Search(ctx, s, options)
	return Trial{s, result}, err
}

// Check proves that the level breaks in its par and no fewer moves, and that
// each fix has the verdict that it claims. It returns a trial for each fix.
func (l *Level) Check(ctx context.Context) (trials []Trial, problems []error) {
	plain, err := l.Try(ctx, Strategy{}, explore.Options{})
	switch moves := len(plain.Counterexample); {
	case err != nil:
		return nil, []error{err}
	case !plain.Broken:
		problems = append(problems, l.Pos.Errorf("no order was found that breaks the level"))
	case moves != l.Par:
		problems = append(problems, l.Pos.Errorf("par is %d, but the fewest moves that break it are %d", l.Par, moves))
	}
	for _, fix := range l.Fixes {
		trial, err := l.Try(ctx, fix.Strategy, explore.Options{})
		switch trials = append(trials, trial); {
		case err != nil:
			return nil, []error{err}
		case !trial.Decided:
			problems = append(problems, fix.Pos.Errorf("%q is too large to decide", fix.Name))
		case trial.Holds() != fix.Holds:
			problems = append(problems, fix.Pos.Errorf("%q claims holds: %v, but the explorer finds otherwise", fix.Name, fix.Holds))
		}
	}
	return trials, problems
}
