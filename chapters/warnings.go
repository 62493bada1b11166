package chapters

import (
	"cachelab/sim/scenario"
	"cachelab/sim/yamldoc"
)

// Warnings is those of the scenarios in each thing that is wanted, by its id or its kind.
func (f *Folder) Warnings(wants func(names ...string) bool) (warnings []*yamldoc.Error) {
	add := func(uses func() []scenario.Use, names ...string) {
		if wants(names...) {
			warnings = append(warnings, scenario.Warnings(uses()...)...)
		}
	}
	for _, l := range f.Lessons {
		add(l.uses, l.ID)
	}
	for _, l := range f.Levels {
		add(l.uses, l.ID)
	}
	for _, d := range f.Drills {
		add(d.uses, d.ID)
	}
	for _, b := range f.Briefs {
		add(b.uses, "briefs", b.ID)
		if wants("briefs", b.ID) {
			warnings = append(warnings, b.unusedFigures()...)
		}
	}
	for _, e := range f.Exercises {
		add(e.uses, e.ID)
	}
	for _, q := range f.Questions {
		add(q.uses, "quiz", q.Lesson)
	}
	return warnings
}

func (l *Lesson) uses() (uses []scenario.Use) {
	for _, run := range l.Runs {
		uses = append(uses, scenario.Use{Scenario: run.Scenario})
	}
	return uses
}

// uses leaves out a fix that does not load, which check reports as a failure.
func (l *Level) uses() []scenario.Use {
	uses := []scenario.Use{{Scenario: l.Scenario, Explored: true}}
	for _, fix := range l.Fixes {
		if fixed, err := l.Scenario.With(fix.Overrides...); err == nil {
			uses = append(uses, scenario.Use{Scenario: fixed, Explored: true})
		}
	}
	return uses
}

func (d *Drill) uses() []scenario.Use {
	uses := []scenario.Use{{Scenario: d.Scenario}}
	for move := range d.Moves {
		if s, err := d.Alone(move).Scenario(); err == nil {
			uses = append(uses, scenario.Use{Scenario: s})
		}
	}
	return uses
}

func (e *Exercise) uses() (uses []scenario.Use) {
	for _, trial := range e.Trials {
		uses = append(uses, scenario.Use{Scenario: trial.Scenario, Explored: len(trial.Demands) == 0})
	}
	return uses
}

// uses takes its first outcomes as a sample.
func (q *Question) uses() (uses []scenario.Use) {
	const sample = 20
	for outcome := range min(q.Outcomes(), sample) {
		if d, err := q.draft(outcome); err == nil {
			uses = append(uses, d.lesson.uses()...)
		}
	}
	return uses
}

// Uses is the design in each of its trials.
func (p *Plan) Uses() (uses []scenario.Use) {
	for _, trial := range p.Brief.Trials {
		if s, err := p.scenario(trial); err == nil {
			uses = append(uses, scenario.Use{Scenario: s, Explored: trial.Explored, MadeForRuns: true})
		}
	}
	return uses
}

// uses is the trials of the designs that the brief names, before its twist and after.
func (b *Brief) uses() (uses []scenario.Use) {
	for _, brief := range []*Brief{b, b.Twist.Brief} {
		for _, design := range []Design{brief.Start, brief.Par, b.Also} {
			if plan, err := brief.Plan(design); err == nil {
				uses = append(uses, plan.Uses()...)
			}
		}
	}
	return uses
}
