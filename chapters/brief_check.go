package chapters

import (
	"context"
	"errors"
	"maps"
	"slices"

	"cachelab/sim/lang"
	"cachelab/sim/scenario"
	"cachelab/sim/yamldoc"
)

const (
	provingSeeds = 3
	mostWins     = 2 // briefs that one design may pass
)

// checkBriefAsWritten finds the mistakes that take no run to find.
func (c *Course) checkBriefAsWritten(first *Brief) error {
	for _, b := range []*Brief{first, first.Twist.Brief} {
		start, err := b.plan(b.overridesOf(b.Start))
		if err != nil {
			return atBrief(b, err)
		}
		for _, t := range b.Trials {
			if _, err := start.scenario(t); err != nil {
				return atBrief(b, err)
			} else if _, err := c.Listing(t.Lesson); err != nil {
				return t.Pos.Errorf("%v", err)
			}
		}
	}
	for _, d := range first.Decisions {
		if _, err := c.Listing(d.Lesson); d.Lesson != "" && err != nil {
			return d.Pos.Errorf("%v", err)
		}
		for _, option := range d.Options {
			if _, err := first.configured(option.overrides); err != nil {
				return atBrief(first, err)
			}
		}
	}
	if first.Trials[0].Explored || first.Twist.Brief.Trials[0].Explored {
		return first.Trials[0].Pos.Errorf("the first trial is drawn while the learner designs, so it cannot be an explored one")
	}
	if needed := len(first.Missed(nil)); needed > first.Asks {
		return first.Pos.Errorf("%d questions matter, and asks allows only %d; raise it", needed, first.Asks)
	}
	return nil
}

// atBrief gives an error a place, if it has none in the brief's own file.
func atBrief(b *Brief, err error) error {
	if placed, ok := errors.AsType[*yamldoc.Error](err); ok && placed.File == b.Pos.File {
		return err
	}
	return b.Pos.Errorf("%v", err)
}

// CheckBrief proves that a brief has to be thought about: no stock answer passes, two
// different designs do, the twist breaks par and can be met, and par cannot be trimmed.
// Its designs are also tried on the other briefs.
func (c *Course) CheckBrief(ctx context.Context, b *Brief, all []*Brief) []error {
	if err := c.checkBriefAsWritten(b); err != nil {
		return []error{err}
	}
	p, after := &proof{ctx: ctx, at: b.Pos}, b.Twist.Brief
	par, also, twistPar := p.built(b.Plan(b.Par)), p.built(b.Plan(b.Also)), p.built(after.Plan(after.Par))
	if len(p.problems) > 0 {
		return p.problems
	}
	p.mustFail(lang.Textf("the starting design"), p.built(b.Plan(b.Start)))
	p.mustFail(lang.Textf("the start with the hardened preset"), p.built(b.hardened()))
	if everything, err := b.Plan(b.everythingOn()); err == nil {
		p.mustFail(lang.Textf("par with every protection on"), everything)
	}
	p.mustPass(lang.Same("par"), par)
	p.mustPass(lang.Same("also"), also)
	p.mustPass(lang.Same("twist.par"), twistPar)
	if broken, err := after.Plan(b.Par); err == nil {
		p.mustFail(lang.Textf("after the twist, par"), broken)
	}
	p.mustDiffer(par, also)
	p.mustRoundTrip(par)
	p.mustRoundTrip(twistPar)
	p.mustBeCheapest(lang.Same("par"), par)
	p.mustBeCheapest(lang.Same("twist.par"), twistPar)
	p.mustNotWinOthers(lang.Same("par"), par, all)
	p.mustNotWinOthers(lang.Same("also"), also, all)
	p.mustNotWinOthers(lang.Same("twist.par"), twistPar, all)
	return p.problems
}

func (b *Brief) hardened() (*Plan, error) {
	return b.PlanWith(scenario.Override{Path: "cache.design", Value: yamldoc.Scalar(b.Pos, "hardened")})
}

// everythingOn is par with the last option of each protection.
func (b *Brief) everythingOn() Design {
	design := b.Par
	for _, d := range b.Decisions {
		if d.Protection {
			design = design.With(d, d.Options[len(d.Options)-1])
		}
	}
	return design
}

// proof gathers what is wrong with a brief.
type proof struct {
	ctx      context.Context
	at       yamldoc.Pos
	problems []error
	killers  []string // the trials that have failed a design, the latest first
}

func (p *proof) built(plan *Plan, err error) *Plan {
	if err != nil {
		p.problems = append(p.problems, p.at.Errorf("%v", err))
	}
	return plan
}

// fails says why a plan does, or is empty. It tries the likeliest trials first, since it stops at one.
func (p *proof) fails(plan *Plan, changed *Decision) lang.Text {
	if !plan.Bill.InBudget() {
		return lang.Textf("it costs %s, and the budget is %s", Money(plan.Bill.Total), Money(plan.Bill.Budget))
	}
	rank := func(t *DesignTrial) int {
		if i := slices.Index(p.killers, t.ID); i >= 0 && !t.Twisted {
			return i
		} else if t.Twisted {
			return -1
		}
		return len(p.killers)
	}
	trials := slices.SortedStableFunc(slices.Values(plan.Brief.Trials), func(a, b *DesignTrial) int { return rank(a) - rank(b) })
	if changed != nil {
		trials = likeliestFirst(trials, changed)
	}
	failure, err := plan.firstFailure(p.ctx, trials)
	switch {
	case err != nil:
		p.problems = append(p.problems, atBrief(plan.Brief, err))
		return lang.Explain(err)
	case failure == nil:
		return lang.Text{}
	}
	p.killers = slices.Insert(p.killers, 0, failure.Trial.ID)
	return lang.Textf("trial %q gives %s", failure.Trial.ID, failure.Shortfall())
}

func (p *proof) passes(plan *Plan, changed *Decision) bool {
	return plan != nil && p.fails(plan, changed) == lang.Text{}
}

func (p *proof) mustFail(name lang.Text, plan *Plan) {
	if p.passes(plan, nil) {
		p.problems = append(p.problems, p.at.Errorf("%s passes, and must not; tighten a goal or the budget, or add a trial", name))
	}
}

func (p *proof) mustPass(name lang.Text, plan *Plan) {
	for shift := range int64(provingSeeds) {
		reseeded := plan.reseeded(shift)
		if why := p.fails(reseeded, nil); why != (lang.Text{}) {
			p.problems = append(p.problems, p.at.Errorf("%s must pass, but on seed %d %s", name, plan.Brief.blank.Seed+shift, why))
			return
		}
	}
}

// reseeded leaves out the explored trials, which no seed changes, on all seeds but the first.
func (p *Plan) reseeded(shift int64) *Plan {
	again, brief := *p, *p.Brief
	brief.Trials = slices.DeleteFunc(slices.Clone(brief.Trials), func(t *DesignTrial) bool { return t.Explored && shift > 0 })
	again.Brief, again.seedShift = &brief, shift
	return &again
}

func (p *proof) mustDiffer(par, also *Plan) {
	if len(par.Brief.differences(par.Design, also.Design)) < 2 || !par.Bill.paysMoreThan(also.Bill) || !also.Bill.paysMoreThan(par.Bill) {
		p.problems = append(p.problems, p.at.Errorf("par and also must differ in two choices or more, and each must pay for something that the other saves"))
	}
	if also.Bill.Total < par.Bill.Total {
		p.problems = append(p.problems, p.at.Errorf("also costs %s, which is less than par's %s; swap them", Money(also.Bill.Total), Money(par.Bill.Total)))
	}
}

func (p *proof) mustRoundTrip(par *Plan) {
	again := p.built(par.Brief.PlanWith(par.Changes()...))
	if again != nil && !maps.Equal(again.settings, par.settings) {
		p.problems = append(p.problems, p.at.Errorf("par cannot be made from the start with --set; let no two choices set the same setting"))
	}
}

func (p *proof) mustBeCheapest(name lang.Text, par *Plan) {
	for _, d := range par.Brief.Decisions {
		for _, option := range d.Options {
			cheaper, err := par.Brief.Plan(par.Design.With(d, option))
			if err == nil && cheaper.Bill.Total < par.Bill.Total && p.passes(cheaper, d) {
				p.problems = append(p.problems, p.at.Errorf("%s still passes with %s: %s, for %s less; make that its choice, or add a trial that needs more",
					name, d.ID, option.ID, Money(par.Bill.Total-cheaper.Bill.Total)))
			}
		}
	}
}

// mustNotWinOthers gives each other brief all of the design's settings that it allows.
func (p *proof) mustNotWinOthers(name lang.Text, plan *Plan, all []*Brief) {
	var won []string
	for _, other := range all {
		if other.ID == plan.Brief.ID {
			continue
		}
		allowed := slices.DeleteFunc(slices.Clone(plan.overrides), func(o scenario.Override) bool { return other.allow(o.Path, yamldoc.Root(o.Value)) != nil })
		elsewhere := &proof{ctx: p.ctx} // what is wrong with another brief is for its own check
		if moved, err := other.PlanWith(allowed...); err == nil && elsewhere.passes(moved, nil) {
			won = append(won, other.ID)
		}
	}
	if len(won) >= mostWins {
		p.problems = append(p.problems, p.at.Errorf("%s also passes the briefs %v; no design may pass more than %d", name, won, mostWins))
	}
}
