package chapters

import (
	"context"
	"slices"

	"cachelab/sim"
	"cachelab/sim/lang"
	"cachelab/sim/trace"
)

// Notes are what a learner found out and worked out before they designed.
type Notes struct {
	Asked     []string           `json:"asked,omitempty"`     // ids of questions
	Estimates map[string]float64 `json:"estimates,omitempty"` // by id, in the estimate's unit
}

// Review is what there is to learn from a judged design.
type Review struct {
	*Judgement
	Notes       Notes
	Par         *Plan // the cheapest design known
	Missed      []*Clarification
	Estimates   []ReviewedEstimate
	Protections []ReviewedProtection
}

// ReviewedEstimate is an answer beside the sum, and beside what the design did before any twist.
type ReviewedEstimate struct {
	*Estimate
	Answered, Close bool
	Answer          float64
	MeasuredAs      lang.Text // empty if no trial measures it
	Measured        float64   // scaled back up
}

// ReviewedProtection is how a design does without one of its protections.
type ReviewedProtection struct {
	Decision *Decision
	Option   *Alternative
	Cost     float64  // that doing without would save
	Earned   bool     // a trial that it passes fails without, or it cannot be built without
	Without  *Outcome // of that trial; nil if there is none
}

// Review runs the design without each of its protections, on every core. progress may be nil.
func (j *Judgement) Review(ctx context.Context, notes Notes, progress func(share float64)) (*Review, error) {
	b := j.Plan.Brief
	par, err := b.Plan(b.Par)
	if err != nil {
		return nil, err
	}
	r := &Review{Judgement: j, Notes: notes, Par: par, Missed: b.Missed(notes.Asked)}
	if err := r.reviewEstimates(ctx); err != nil {
		return nil, err
	}
	for _, d := range b.Decisions {
		if option := b.Chosen(j.Plan.Design, d); d.Protection && b.Applies(j.Plan.Design, d) && option != d.Options[0] {
			r.Protections = append(r.Protections, ReviewedProtection{Decision: d, Option: option})
		}
	}
	err = onEveryCore(ctx, len(r.Protections), progress, func(ctx context.Context, i int, _ func(float64)) (func(), error) {
		return func() {}, r.tryWithout(ctx, &r.Protections[i])
	})
	if err != nil {
		return nil, err
	}
	return r, nil
}

func (r *Review) tryWithout(ctx context.Context, p *ReviewedProtection) (err error) {
	without, unbuildable := r.Plan.Brief.Plan(r.Plan.Design.With(p.Decision, p.Decision.Options[0]))
	if unbuildable != nil {
		p.Earned = true
		return nil
	}
	var passed []*DesignTrial
	for _, o := range r.Outcomes {
		if o.Passed {
			passed = append(passed, o.Trial)
		}
	}
	p.Cost = r.Plan.Bill.Total - without.Bill.Total
	p.Without, err = without.firstFailure(ctx, likeliestFirst(passed, p.Decision))
	p.Earned = p.Without != nil
	return err
}

// likeliestFirst puts first the trials that teach what a decision's lesson does.
func likeliestFirst(trials []*DesignTrial, d *Decision) []*DesignTrial {
	distance := func(t *DesignTrial) int { return int(oneIf(t.Lesson != d.Lesson)) }
	return slices.SortedStableFunc(slices.Values(trials), func(a, b *DesignTrial) int { return distance(a) - distance(b) })
}

func (r *Review) reviewEstimates(ctx context.Context) error {
	original, unbuildable := r.Plan.Brief.Original.Plan(r.Plan.Design)
	outcomes := slices.Clone(r.Outcomes)
	for _, e := range r.Plan.Brief.Estimates {
		reviewed := ReviewedEstimate{Estimate: e}
		reviewed.Answer, reviewed.Answered = r.Notes.Estimates[e.ID]
		reviewed.Close = reviewed.Answered && e.Accepts(reviewed.Answer)
		if e.measured != nil && unbuildable == nil {
			i := slices.IndexFunc(outcomes, func(o Outcome) bool { return o.Trial == e.measured.trial })
			if i < 0 {
				o, err := original.try(ctx, e.measured.trial, sim.Options{For: trace.Numbers})
				if err != nil {
					return err
				}
				i, outcomes = len(outcomes), append(outcomes, o)
			}
			if value, err := original.measure(e.measured.is, outcomes[i]); err == nil { // or this design has nothing to divide by
				reviewed.Measured, reviewed.MeasuredAs = value, e.measured.label
			}
		}
		r.Estimates = append(r.Estimates, reviewed)
	}
	return nil
}

// measure works out a sum that may name a trial's results.
func (p *Plan) measure(s sum, o Outcome) (float64, error) {
	subject := o.Scenario.Subject()
	return s.value(func(name string) string {
		if _, isFigure := p.Brief.figures.values[name]; !isFigure && slices.Contains(subject.Totals, name) {
			return plainNumber(subject.Total(o.Trace, name))
		}
		return p.lookUp(name)
	})
}

// Verdict says in a line what came of doing without it.
func (p ReviewedProtection) Verdict() lang.Text {
	return lang.Each(func(l lang.Lang) string {
		switch {
		case p.Without != nil:
			return l.T("without it, “", "去掉后“") + p.Without.Trial.Title.In(l) + l.T("” fails (", "”不通过（") + p.Without.Shortfall().In(l) + l.T(")", "）")
		case p.Earned:
			return l.T("another of your choices needs it", "你的另一项选择依赖它")
		case p.Cost > 0:
			return l.T("every trial that you pass is passed without it, for ", "去掉它，已通过的考验照样通过，每月还能省 ") + Money(p.Cost) + l.T(" less", "")
		}
		return l.T("every trial that you pass is passed without it", "去掉它，已通过的考验照样通过")
	})
}
