package workshop

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"cachelab/chapters"
	"cachelab/model/workshop/wire"
	"cachelab/sim"
	"cachelab/sim/explore"
	"cachelab/sim/lang"
	"cachelab/sim/scenario"
	"cachelab/sim/trace"
	"cachelab/views/races"
)

// Verdict is a learner's code judged on an exercise.
type Verdict struct {
	Problem  *Problem  // if it could not be built; there are then no Outcomes
	Outcomes []Outcome // one for each trial
}

// Outcome is one trial, on the first seed that fails it or else the first.
type Outcome struct {
	Trial    *chapters.CodeTrial
	Passed   bool
	Said     lang.Text // what happened, and what was demanded
	Scenario *scenario.Scenario
	Remarks

	// At most one of these is set.
	Problem  *Problem
	Trace    *trace.Trace      // of a run
	Schedule *explore.Position // that breaks it or gets it stuck, or else one in which it holds
}

// Failed is the first trial that was not passed, or nil.
func (v Verdict) Failed() *Outcome {
	if i := slices.IndexFunc(v.Outcomes, func(o Outcome) bool { return !o.Passed }); i >= 0 {
		return &v.Outcomes[i]
	}
	return nil
}

func (v Verdict) Passed() bool { return v.Problem == nil && v.Failed() == nil }

// Reason is why it fails, with any schedule a step a line, or else what it has come through.
func (v Verdict) Reason(l lang.Lang) string {
	if v.Problem != nil {
		return v.Problem.Text().In(l)
	}
	o := v.Failed()
	if o == nil {
		var said []string
		for _, o := range v.Outcomes {
			said = append(said, o.line(l))
		}
		if i := slices.IndexFunc(v.Outcomes, func(o Outcome) bool { return o.Dropped.File != "" }); i >= 0 {
			said = append(said, v.Outcomes[i].DroppedNote().In(l))
		}
		return strings.Join(said, "\n")
	}
	lines := []string{o.line(l)}
	if o.Schedule != nil {
		for i, step := range Steps(o.Scenario, o.Schedule, l) {
			lines = append(lines, fmt.Sprintf("%3d. %s", i+1, step))
		}
	}
	if o.Dropped.File != "" {
		lines = append(lines, o.DroppedNote().In(l))
	}
	return strings.Join(lines, "\n")
}

func (o Outcome) line(l lang.Lang) string {
	return o.Trial.Title.In(l) + l.T(": ", "：") + o.Said.In(l)
}

// DroppedNote is for Remarks that have a Dropped.
func (r Remarks) DroppedNote() lang.Text {
	return lang.Text{
		EN: where(r.Dropped) + "this call does not get the request's context, so it goes on after its caller has given up; pass ctx",
		ZH: where(r.Dropped) + "这次调用没有传请求的 context，调用方放弃之后它还会继续；请传入 ctx",
	}
}

// Steps is a schedule in words, each move with the learner's line.
func Steps(s *scenario.Scenario, p *explore.Position, l lang.Lang) []string {
	steps := races.Schedule{Scenario: s, Position: p, Shown: len(p.Ends)}.Steps(l)
	for move := range steps {
		if at := LineOf(p, move); at.File != "" {
			steps[move] += "  (" + strings.TrimSuffix(where(at), ": ") + ")"
		}
	}
	return steps
}

// LineOf is the learner's line at which a schedule's move is made, counting from 0.
func LineOf(p *explore.Position, move int) wire.Place {
	from := p.First
	if move > 0 {
		from = p.Ends[move-1]
	}
	for _, e := range p.Trace.Events[from:p.Ends[move]] {
		if len(e.Stack) > 0 && e.Kind != trace.ReadStart && e.Kind != trace.WriteStart {
			return wire.Place{File: e.Stack[0].File, Line: e.Stack[0].Number}
		}
	}
	return wire.Place{}
}

// Judge builds a folder and puts it through an exercise's trials, on every core. built, if set,
// is called between the two. An error is not the learner's code's: that is in the Verdict.
func Judge(ctx context.Context, dir string, e *chapters.Exercise, built func()) (Verdict, error) {
	program, err := Build(ctx, dir)
	if trouble, ok := errors.AsType[*Problem](err); ok {
		return Verdict{Problem: trouble}, nil
	} else if err != nil {
		return Verdict{}, err
	}
	defer program.Close()
	if built != nil {
		built()
	}
	return program.judge(ctx, e)
}

func (p *Program) judge(ctx context.Context, e *chapters.Exercise) (Verdict, error) {
	v := Verdict{Outcomes: make([]Outcome, len(e.Trials))}
	trials, ctx := errgroup.WithContext(ctx)
	trials.SetLimit(runtime.GOMAXPROCS(0))
	for i, trial := range e.Trials {
		trials.Go(func() (err error) {
			v.Outcomes[i], err = p.try(ctx, trial)
			return err
		})
	}
	return v, trials.Wait()
}

func (p *Program) try(ctx context.Context, trial *chapters.CodeTrial) (Outcome, error) {
	try := p.runOnEachSeed
	if len(trial.Demands) == 0 {
		try = p.tryEveryOrder
	}
	o, err := try(ctx, trial)
	if trouble, ok := errors.AsType[*Problem](err); ok {
		o.Problem, o.Said = trouble, trouble.Text()
		return o, nil
	}
	return o, err
}

func (p *Program) runOnEachSeed(ctx context.Context, trial *chapters.CodeTrial) (first Outcome, err error) {
	for n, s := range trial.Scenarios() {
		o := Outcome{Trial: trial, Scenario: s}
		t, remarks, err := p.Run(ctx, s, sim.Options{Record: true})
		if o.Remarks = remarks; err != nil {
			return o, err
		}
		o.Trace = t
		o.Passed, o.Said = trial.Judge(t)
		if !o.Passed {
			return o, nil
		} else if n == 0 {
			first = o
		}
	}
	return first, nil
}

func (p *Program) tryEveryOrder(ctx context.Context, trial *chapters.CodeTrial) (Outcome, error) {
	o := Outcome{Trial: trial, Scenario: trial.Scenario}
	result, remarks, err := p.Explore(ctx, o.Scenario, explore.Options{First: true})
	if o.Remarks = remarks; err != nil {
		return o, err
	}
	o.Passed = result.Holds()
	o.Said = lang.Each(func(l lang.Lang) string { return races.Found(o.Scenario, result, l) })
	if moves := result.Witness(); moves != nil {
		o.Schedule, remarks, err = p.play(ctx, o.Scenario, moves)
		o.Output = remarks.Output // of this order alone
	} else if o.Passed {
		o.Schedule, err = p.playInTurns(ctx, o.Scenario)
	}
	return o, err
}
