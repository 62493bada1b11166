package chapters

import (
	"context"
	"maps"
	"slices"

	"cachelab/sim"
	"cachelab/sim/lang"
	"cachelab/sim/trace"
)

// Lab runs a lesson's runs, each once and only when a step needs it, so that
// the first step can play while the rest are still to do. One goroutine at a
// time may use it; the steps that it returns never change.
type Lab struct {
	Lesson *Lesson
	// Progress, if set, is told how far the run in hand has got.
	Progress func(share float64)
	// Unwatched says that the steps are for their numbers, and will not be played.
	Unwatched bool

	traces map[*Run]*trace.Trace
	room   int64 // for more of them, in bytes
}

func NewLab(lesson *Lesson) *Lab {
	return &Lab{Lesson: lesson, traces: map[*Run]*trace.Trace{}, room: MaxLessonBytes}
}

// ReadyStep is a step with its runs made and its numbers filled in.
type ReadyStep struct {
	Step        *Step
	Traces      map[*Run]*trace.Trace
	From, Until int // it plays the events after From, up to and including Until
	Text        lang.Text
	Task        lang.Text   // if the step has a goal; Text is then about the solution
	Choices     []lang.Text // of the goal, if it has them
	Question    *Guess      // nil if the step has no prediction

	follow int // a request
}

func (s *ReadyStep) Trace() *trace.Trace { return s.Traces[s.Step.Run] }

func (l *Lab) purposeOf(run *Run) trace.Purpose {
	switch {
	case !l.Lesson.pictures(run):
		return trace.Numbers
	case l.Unwatched:
		return trace.Events
	}
	return trace.Pictures
}

// Trace makes a run, if it has not been made.
func (l *Lab) Trace(ctx context.Context, run *Run) (*trace.Trace, error) {
	if l.traces[run] == nil {
		t, err := sim.Run(ctx, run.Scenario, sim.Options{Record: true, For: l.purposeOf(run), Progress: l.Progress})
		if err != nil {
			return nil, err
		}
		if t.Bytes() > l.room {
			return nil, l.Lesson.Pos.Errorf("with the run %q, the lesson's recordings pass the limit of %d MB; use fewer runs, or shorter ones", run.Name, MaxLessonBytes/1_000_000)
		}
		l.room -= t.Bytes()
		l.traces[run] = t
	}
	return l.traces[run], nil
}

// pictures says whether any step plays or plots a run. A table or a formula needs only its numbers.
func (l *Lesson) pictures(run *Run) bool {
	return slices.ContainsFunc(l.Steps, func(s *Step) bool {
		plotted := s.Show.Kind != Table && slices.Contains(s.Show.Runs, run)
		tried := s.Goal != nil && slices.Contains(s.Goal.Runs(), run)
		return s.Run == run || s.Twin == run || plotted || tried
	})
}

// Prepare readies the lesson's nth step, counting from 0.
func (l *Lab) Prepare(ctx context.Context, n int) (*ReadyStep, error) {
	step := l.Lesson.Steps[n]
	formulas := step.formulas()
	runs := append([]*Run{step.Run}, step.Show.Runs...)
	if step.Twin != nil {
		runs = append(runs, step.Twin)
	}
	if step.Goal != nil {
		runs = append(runs, step.Goal.Runs()...)
	}
	for _, caption := range step.Captions {
		for _, f := range caption.Text.formulas {
			runs = append(runs, f.runs()...)
		}
	}
	if err := l.make(ctx, runs, formulas); err != nil {
		return nil, err
	}
	ready := &ReadyStep{Step: step, Traces: maps.Clone(l.traces)}
	var err error
	if ready.From, ready.Until, err = l.stretch(n); err != nil {
		return nil, err
	}
	if err := ready.prepareScene(); err != nil {
		return nil, err
	}
	e := ready.evidence()
	if err := e.allFinite(formulas, step.Pos); err != nil {
		return nil, err
	}
	ready.Text = step.Text.fill(e, "**")
	if step.Predict != nil {
		err = ready.preparePrediction()
	} else if step.Goal != nil {
		err = ready.prepareGoal()
	}
	return ready, err
}

func (s *ReadyStep) evidence() evidence {
	return evidence{traces: s.Traces, soFar: &s.Trace().Events[s.Until]}
}

// make makes some runs, and those that some formulas need.
func (l *Lab) make(ctx context.Context, runs []*Run, formulas []Formula) error {
	for _, f := range formulas {
		runs = append(runs, f.runs()...)
	}
	for _, run := range runs {
		if _, err := l.Trace(ctx, run); err != nil {
			return err
		}
	}
	return nil
}

func (s *Step) formulas() []Formula {
	formulas := slices.Clone(s.Text.formulas)
	if p := s.Predict; p != nil {
		formulas = append(append(formulas, p.Of), p.Text.formulas...)
		for _, option := range p.Options {
			formulas = append(formulas, option.Text.formulas...)
		}
	}
	if s.Goal != nil {
		formulas = append(formulas, s.Goal.formulas()...)
	}
	return formulas
}

// stretch finds where a step starts and stops. It goes on from the previous
// step if that stopped short of the end of the same run.
func (l *Lab) stretch(n int) (from, until int, err error) {
	step := l.Lesson.Steps[n]
	t := l.traces[step.Run]
	until = len(t.Events) - 1
	if step.From.Kind != "" {
		from, err = step.From.find(step.Run, t, 0)
		from = max(0, from-1)
	} else if n > 0 && l.Lesson.Steps[n-1].Run == step.Run {
		if _, from, err = l.stretch(n - 1); from == until {
			from = 0
		}
	}
	if err == nil && step.Until.Kind != "" {
		until, err = step.Until.find(step.Run, t, from+1)
	}
	return from, until, err
}

// Check runs the whole lesson. It returns the steps that could be prepared,
// with nil for the others, and everything that is false or cannot be played.
func (l *Lab) Check(ctx context.Context) (readySteps []*ReadyStep, problems []error) {
	verify := func(expectations []Expectation, soFar *trace.Event) {
		for _, x := range expectations {
			if err := x.verify(evidence{traces: l.traces, soFar: soFar}); err != nil {
				problems = append(problems, err)
			}
		}
	}
	if err := l.make(ctx, l.Lesson.Runs, nil); err != nil {
		return nil, []error{err}
	}
	for _, run := range l.Lesson.Runs {
		verify(run.Expect, l.traces[run].Last())
	}
	for n, step := range l.Lesson.Steps {
		ready, err := l.Prepare(ctx, n)
		if err != nil {
			ready, problems = nil, append(problems, err)
		} else {
			verify(step.Expect, ready.evidence().soFar)
			problems = append(problems, ready.checkKnobs(ctx)...)
		}
		readySteps = append(readySteps, ready)
	}
	return readySteps, problems
}
