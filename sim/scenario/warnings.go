package scenario

import (
	"slices"
	"strings"

	"cachelab/sim/lang"
	"cachelab/sim/yamldoc"
)

// Use is a scenario, and whether it is to be explored or run.
type Use struct {
	*Scenario
	Explored    bool
	MadeForRuns bool // so that what the explorer leaves out of the system is no surprise
	Steered     bool // in the sandbox, which plays on past until, and where a node may be killed at any time
}

// MaxWarnings is the most that are listed. One more then counts the rest.
const MaxWarnings = 20

// Warnings is what is valid in some scenarios, but does nothing, or not what it seems to.
// Whatever they share, such as a file or a flag, need have an effect in only one of them.
func Warnings(uses ...Use) (warnings []*yamldoc.Error) {
	a := &audit{byPlace: map[place]*finding{}}
	for _, use := range uses {
		if use.Rig != nil {
			a.checkRig(use.Scenario)
			continue
		}
		p := newPlot(use)
		for _, stage := range p.stages {
			a.checkSettings(p, stage)
			a.checkSurprises(p, stage)
		}
		a.checkLines(p)
		a.checkExplored(p)
	}
	found := slices.DeleteFunc(slices.Clone(a.findings), a.goesWithoutSaying)
	for i, f := range found {
		if i == MaxWarnings {
			return append(warnings, &yamldoc.Error{Pos: f.Pos, Message: lang.Textf("%d more warnings are left out", len(found)-i)})
		}
		warnings = append(warnings, &yamldoc.Error{Pos: f.Pos, Path: f.path, Message: f.why})
	}
	return warnings
}

// audit gathers what is to be said of each value that someone wrote.
type audit struct {
	findings []*finding
	byPlace  map[place]*finding
}

type place struct {
	yamldoc.Pos
	path      string
	surprises bool
}

type finding struct {
	place
	why     lang.Text
	matters bool // in some run, or at some time
}

// hasEffect is the reason that judge is given for a value that matters.
var hasEffect lang.Text

// judge is told why a value has no effect in one run, or else hasEffect.
func (a *audit) judge(v yamldoc.Value, why lang.Text) {
	f := a.findingAt(place{Pos: v.Pos(), path: v.Path()}, why)
	f.matters = f.matters || why == hasEffect
}

// caution is for a value that surprises in one run, whatever it does in the others.
func (a *audit) caution(v yamldoc.Value, why lang.Text) {
	a.findingAt(place{Pos: v.Pos(), path: v.Path(), surprises: true}, why)
}

func (a *audit) findingAt(at place, why lang.Text) *finding {
	if a.byPlace[at] == nil {
		a.byPlace[at] = &finding{place: at, why: why}
		a.findings = append(a.findings, a.byPlace[at])
	}
	return a.byPlace[at]
}

// goesWithoutSaying is also true of a key in a group that has no effect as a whole.
func (a *audit) goesWithoutSaying(f *finding) bool {
	if f.matters || strings.HasPrefix(f.path, "script.") {
		return f.matters
	}
	return slices.ContainsFunc(a.findings, func(group *finding) bool {
		return !group.matters && group.why == f.why && group.File == f.File && strings.HasPrefix(f.path, group.path+".")
	})
}

func without(needed lang.Text) lang.Text { return lang.Textf("has no effect without %s", needed) }

// anyOf names settings or actions as they are written.
func anyOf(names ...string) lang.Text {
	return lang.Text{EN: strings.Join(names, " or "), ZH: strings.Join(names, " 或 ")}
}
