package chapters

import (
	"context"
	"runtime"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"cachelab/sim"
	"cachelab/sim/explore"
	"cachelab/sim/lang"
	"cachelab/sim/scenario"
	"cachelab/sim/trace"
)

// Outcome is how a design did in one trial.
type Outcome struct {
	Trial     *DesignTrial
	Passed    bool
	Standings []Standing // a goal each; an explored trial has one
	Scenario  *scenario.Scenario
	Trace     *trace.Trace   // nil if it was explored
	Explored  explore.Result // zero if it was run, or if the explorer cannot follow the design
}

// Judgement is how a design did in all its trials.
type Judgement struct {
	Plan     *Plan
	Outcomes []Outcome // in the order of the trials
	Passed   bool      // all of them, within the budget
}

// Judging says what a judgement is for. Its functions are called one at a time, on other goroutines.
type Judging struct {
	Watched   bool                // the traces are to be played
	Progress  func(share float64) // may be nil
	OnOutcome func(Outcome)       // may be nil; called in the order of the trials, each as soon as it can be
}

// exploringBudget keeps a trial to about a second.
const exploringBudget = 400_000

// Judge runs every trial, on every core, until ctx ends.
func (p *Plan) Judge(ctx context.Context, how Judging) (*Judgement, error) {
	trials := p.Brief.Trials
	j := &Judgement{Plan: p, Outcomes: make([]Outcome, len(trials))}
	purpose := trace.Numbers
	if how.Watched {
		purpose = trace.Pictures
	}
	told := 0
	err := onEveryCore(ctx, len(trials), how.Progress, func(ctx context.Context, i int, progress func(float64)) (func(), error) {
		outcome, err := p.try(ctx, trials[i], sim.Options{For: purpose, Progress: progress})
		return func() {
			j.Outcomes[i] = outcome
			for ; how.OnOutcome != nil && told < len(trials) && j.Outcomes[told].Trial != nil; told++ {
				how.OnOutcome(j.Outcomes[told])
			}
		}, err
	})
	if err != nil {
		return nil, err
	}
	j.Passed = p.Bill.InBudget() && len(j.Failures()) == 0
	return j, nil
}

// Failures is the outcomes that did not pass.
func (j *Judgement) Failures() []Outcome {
	return slices.DeleteFunc(slices.Clone(j.Outcomes), func(o Outcome) bool { return o.Passed })
}

// job is the ith of some that run side by side. Its finish runs while no other's does.
type job func(ctx context.Context, i int, progress func(share float64)) (finish func(), err error)

// onEveryCore starts the jobs in order, and reports their mean progress.
func onEveryCore(ctx context.Context, jobs int, progress func(float64), work job) error {
	var mu sync.Mutex
	shares, total := make([]float64, jobs), 0.0
	advance := func(i int, share float64) {
		mu.Lock()
		defer mu.Unlock()
		if share > shares[i] && progress != nil {
			total += share - shares[i]
			shares[i] = share
			progress(min(1, tidy(total/float64(jobs))))
		}
	}
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i := range jobs {
		group.Go(func() error {
			finish, err := work(ctx, i, func(share float64) { advance(i, share) })
			if err != nil {
				return err
			}
			advance(i, 1)
			mu.Lock()
			defer mu.Unlock()
			finish()
			return nil
		})
	}
	return group.Wait()
}

// Play runs one trial, for the scene.
func (p *Plan) Play(ctx context.Context, t *DesignTrial) (Outcome, error) {
	return p.try(ctx, t, sim.Options{})
}

func (p *Plan) try(ctx context.Context, t *DesignTrial, options sim.Options) (Outcome, error) {
	s, err := p.Scenario(t)
	if err != nil {
		return Outcome{}, err
	}
	o := Outcome{Trial: t, Scenario: s}
	if t.Explored {
		err = o.explore(ctx, options.Progress)
	} else {
		err = o.run(ctx, options)
	}
	if err != nil && ctx.Err() == nil && p.Design != nil {
		err = p.Brief.inPlainWords(err)
	}
	o.Passed = !slices.ContainsFunc(o.Standings, func(s Standing) bool { return !s.Met })
	return o, err
}

func (o *Outcome) run(ctx context.Context, options sim.Options) (err error) {
	options.Record = true
	if o.Trace, err = sim.Run(ctx, o.Scenario, options); err != nil {
		return err
	}
	e := evidence{traces: map[*Run]*trace.Trace{o.Trial.run: o.Trace}, soFar: o.Trace.Last()}
	for _, goal := range o.Trial.Goals {
		o.Standings = append(o.Standings, goal.standing(e))
	}
	return nil
}

// ExploredGoal is the label of an explored trial's one goal, which wants 0.
var ExploredGoal = lang.Text{EN: "orders of events that break it", ZH: "会出错的执行顺序"}

// explore fails a design that it cannot decide: where stale data is forbidden, a maybe is a no.
func (o *Outcome) explore(ctx context.Context, progress func(float64)) (err error) {
	if o.Scenario.Cache.Write != scenario.WriteBehind {
		options := explore.Options{Budget: exploringBudget, ShorteningBudget: exploringBudget, First: true, Progress: progress}
		o.Explored, err = explore.Search(ctx, o.Scenario, options)
	}
	standing := Standing{Label: ExploredGoal, Got: "?", Wanted: "0", Met: o.Explored.Holds()}
	if standing.Met {
		standing.Got = "0"
	} else if o.Explored.Witness() != nil {
		standing.Got = "≥ 1"
	}
	o.Standings = []Standing{standing}
	return err
}

// Shortfall is the goals that were missed, on one line. It is empty if none was.
func (o Outcome) Shortfall() lang.Text {
	if o.Trial.Explored && !o.Passed && o.Explored.Witness() == nil {
		return lang.Text{EN: "the explorer cannot show that every order is safe", ZH: "穷举无法证明每种执行顺序都安全"}
	}
	return lang.Each(func(l lang.Lang) (line string) {
		for _, s := range o.Standings {
			if s.Met {
				continue
			} else if line != "" {
				line += l.T("; ", "；")
			}
			line += s.Label.In(l) + l.T(": ", "：") + s.Got + l.T(", against ", "，目标 ") + s.Wanted
		}
		return line
	})
}

// firstFailure stops at the first of some trials that the design fails. It is nil if there is none.
func (p *Plan) firstFailure(ctx context.Context, trials []*DesignTrial) (*Outcome, error) {
	for _, t := range trials {
		if o, err := p.try(ctx, t, sim.Options{For: trace.Numbers}); err != nil || !o.Passed {
			return &o, err
		}
	}
	return nil, nil
}
