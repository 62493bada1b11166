package chapters

import (
	"math"
	"regexp"
	"slices"
	"strings"

	"cachelab/sim/lang"
	"cachelab/sim/scenario"
	"cachelab/sim/trace"
	"cachelab/sim/yamldoc"
)

// CodeTrial is a scenario that a learner's code must come through.
type CodeTrial struct {
	ID       string
	Title    lang.Text
	Scenario *scenario.Scenario
	Seeds    int      // it is run on each, from the scenario's own
	Demands  []Demand // none if it is explored: then it must hold in every order

	run *Run
}

// Demand is a range that a run must be in, and how to say what happened.
type Demand struct {
	Expectation
	Says Prose
}

const maxSeeds, maxTrials = 10, 20

// decodeCodeTrials puts them after the common ones.
func decodeCodeTrials(v yamldoc.Value, common []*CodeTrial) []*CodeTrial {
	trials := slices.Clone(common)
	for i, item := range v.Items() {
		if i == maxTrials {
			item.Fail("is past the limit of %d trials", maxTrials)
			return nil
		}
		trial := decodeCodeTrial(item)
		if slices.ContainsFunc(trials, func(other *CodeTrial) bool { return other.ID == trial.ID }) {
			item.Fail("another trial has the id %q", trial.ID)
		}
		trials = append(trials, trial)
	}
	return trials
}

func decodeCodeTrial(v yamldoc.Value) *CodeTrial {
	v.Only("id", "scenario", "seeds", "demands", "en", "zh")
	t := &CodeTrial{ID: decodeID(v), Title: bothLanguages(v), Seeds: int(v.Get("seeds").Int(3, 1, maxSeeds))}
	if v.Need("scenario"); v.Err() != nil {
		return t
	}
	s, err := scenario.Decode(v.Get("scenario").Node())
	if err == nil {
		err = s.NeedCache("workshop")
	}
	if err == nil {
		t.Scenario, err = s.ForOwnCode()
	}
	if err == nil {
		err = Playable(s, v.Pos())
	}
	if v.Report(err); err != nil {
		return t
	}
	t.run = &Run{Name: t.ID, Scenario: t.Scenario, settings: settingsOf(t.Scenario)}
	in := scope{&Lesson{Runs: []*Run{t.run}}, t.run}
	for text, value := range v.Get("demands").Entries() {
		value.Only("is", "en", "zh")
		t.Demands = append(t.Demands, Demand{Expectation{in.number(value, text), decodeRange(value.Need("is")), value.Pos()}, decodeProse(value, in)})
	}
	if explored := v.Get("scenario").Get("explore").Present(); explored == (len(t.Demands) > 0) {
		v.Fail("needs either demands, or an explore section in its scenario")
	} else if explored && v.Get("seeds").Present() {
		v.Get("seeds").Fail("does not go with explore, where the goal is to hold in every order")
	}
	return t
}

// Scenarios is the trial's on each of its seeds.
func (t *CodeTrial) Scenarios() []*scenario.Scenario {
	var all []*scenario.Scenario
	for n := range int64(t.Seeds) {
		reseeded := *t.Scenario
		reseeded.Seed += n
		all = append(all, &reseeded)
	}
	return all
}

// Judge says what happened in a recorded run, beside what was demanded: of the first demand that it fails, or else of the first.
func (t *CodeTrial) Judge(measured *trace.Trace) (passed bool, said lang.Text) {
	e := evidence{traces: map[*Run]*trace.Trace{t.run: measured}, soFar: measured.Last()}
	failed := slices.IndexFunc(t.Demands, func(d Demand) bool { return d.verify(e) != nil })
	d := t.Demands[max(0, failed)]
	happened := d.Says.fill(e, "")
	happened.EN = agree(happened.EN)
	return failed < 0, lang.Each(func(l lang.Lang) string { return happened.In(l) + l.T("; ", "；") + d.demanded(l) })
}

var numberOrChoice = regexp.MustCompile(`\d[\d,.]*\d|\d|\pL+\|\pL+`)

// agree makes each "query|queries" the word that suits the number before it.
func agree(sentence string) string {
	number := ""
	return numberOrChoice.ReplaceAllStringFunc(sentence, func(found string) string {
		one, many, isChoice := strings.Cut(found, "|")
		switch {
		case !isChoice:
			number = found
			return found
		case number == "1":
			return one
		}
		return many
	})
}

func (d Demand) demanded(l lang.Lang) string {
	number := func(n float64) string {
		if d.Of.operator == "%" {
			return lang.Number(n) + "%"
		}
		return lang.Number(n)
	}
	switch low, high := d.Is.Low, d.Is.High; {
	case high == 0:
		return l.T("there must be none", "一个也不能有")
	case low == high:
		return l.T("it must be ", "必须是 ") + number(low)
	case math.IsInf(low, 0):
		return l.T("at most ", "最多 ") + number(high)
	case math.IsInf(high, 0):
		return l.T("at least ", "至少 ") + number(low)
	default:
		return l.T("from ", "应在 ") + number(low) + l.T(" to ", " 到 ") + number(high) + l.T("", " 之间")
	}
}
