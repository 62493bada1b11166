package chapters

import (
	"context"

	"cachelab/sim"
	"cachelab/sim/trace"
)

// prepareGoal proves that the turn fails as set, and passes when solved.
func (s *ReadyStep) prepareGoal() error {
	goal, e := s.Step.Goal, s.evidence()
	s.Task = goal.Text.fill(e, "**")
	if s.AttemptWith(s.Step.Run).Reached {
		return goal.Pos.Errorf("the goal is reached with nothing changed")
	}
	solved := s.AttemptWith(goal.Solution)
	if !solved.Reached {
		return goal.Pos.Errorf("the solution, run %q, does not reach the goal", goal.Solution.Name)
	}
	s.Text = solved.Text
	for _, try := range goal.tries() {
		switch reached := s.AttemptWith(try.Run).Reached; {
		case reached && try.Why != nil:
			return try.Pos.Errorf("run %q has a why for failing, but it reaches the goal", try.Run.Name)
		case !reached && try.Why == nil:
			return try.Pos.Errorf("run %q does not reach the goal, so it needs a why", try.Run.Name)
		}
	}
	for _, choice := range goal.Choices {
		s.Choices = append(s.Choices, choice.Label.fill(e, ""))
	}
	return nil
}

// checkKnobs proves that a learner who has only the step's settings can make each of
// the goal's runs, and that the first press of an arrow does not reach it for them.
func (s *ReadyStep) checkKnobs(ctx context.Context) (problems []error) {
	step := s.Step
	if !step.OnlyKnobs {
		return nil
	}
	for _, run := range step.Goal.Runs() {
		if made, err := step.turned(step.Differences(run.Scenario)...); err != nil || !sameSettings(made, run.Scenario) {
			problems = append(problems, step.Goal.Pos.Errorf("run %q differs from the step's in more than its settings, so a learner cannot make it", run.Name))
		}
	}
	first := step.Settings(step.Run.Scenario)[0]
	if len(first.Choices) == 0 {
		return problems
	}
	for _, by := range []int{1, -1} {
		pressed := first
		pressed.Value = first.Neighbour(by)
		own, err := step.turned(pressed)
		if err != nil {
			continue // the learner is told why not
		}
		t, err := sim.Run(ctx, own, sim.Options{Record: true, For: trace.Numbers})
		if err != nil {
			return append(problems, err)
		}
		if s.Attempt(own, t).Reached {
			return append(problems, step.Goal.Pos.Errorf("one press, to %s=%s, reaches the goal; give the learner something to work out", pressed.Path, pressed.Value))
		}
	}
	return problems
}
