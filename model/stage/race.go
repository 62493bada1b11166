package stage

import (
	"context"
	"fmt"

	"cachelab/chapters"
	"cachelab/sim/explore"
	"cachelab/sim/lang"
	"cachelab/sim/scenario"
	"cachelab/sim/trace"
	"cachelab/views/races"
)

// Schedule plays some moves, and shows them all.
func Schedule(s *scenario.Scenario, moves []string) (races.Schedule, error) {
	position, err := explore.Play(s, moves)
	return races.Schedule{Scenario: s, Position: position, Shown: len(moves)}, err
}

// Planning is a Schedule with what each mover would go on to do, marked where the last move has changed that.
func Planning(s *scenario.Scenario, moves []string) (races.Schedule, error) {
	schedule, err := Schedule(s, moves)
	if err != nil || schedule.Broken {
		return schedule, err
	}
	if schedule.Plans, err = plansOf(schedule); err != nil || len(moves) == 0 {
		return schedule, err
	}
	earlier, err := Schedule(s, moves[:len(moves)-1])
	if err != nil {
		return schedule, err
	}
	before, err := plansOf(earlier)
	for name, plan := range before {
		schedule.Plans[name] = schedule.Plans[name].Since(plan)
	}
	return schedule, err
}

func plansOf(now races.Schedule) (map[string]races.Plan, error) {
	plans := map[string]races.Plan{}
	for _, m := range now.Movers {
		if m.Role == trace.World {
			continue
		}
		alone, err := explore.PlayOn(now.Scenario, now.Moves, m.Name)
		if err != nil {
			return nil, err
		}
		plans[m.Name] = races.PlanOf(now, m, alone)
	}
	return plans, nil
}

// Hint is the nth of some hints, counting from 0, with its place among them.
func Hint(hints []lang.Text, n int) lang.Text {
	return lang.Each(func(l lang.Lang) string {
		return fmt.Sprintf(l.T("Hint %d of %d: %s", "提示 %d/%d：%s"), n+1, len(hints), hints[n].In(l))
	})
}

// CheckLevel proves a level's claims, and that its text fits the smallest window.
func CheckLevel(ctx context.Context, course *chapters.Course, level *chapters.Level) []error {
	trials, problems := level.Check(ctx)
	if _, err := course.Listing(level.Lesson); level.Lesson != "" && err != nil {
		problems = append(problems, level.Pos.Errorf("%v", err))
	}
	start, err := Planning(level.Scenario, nil)
	if err != nil {
		return append(problems, err)
	}
	screens := []races.Race{{Above: level.Goal, Below: races.Movers{}}, {Above: level.Why, Below: races.Movers{}}}
	for i := range level.Hints {
		screens = append(screens, races.Race{Below: races.Movers{Hint: Hint(level.Hints, i)}})
	}
	for i, trial := range trials {
		screens = append(screens, races.Race{Below: races.Finding{Scenario: trial.Scenario, Result: &trial.Result, Why: level.Fixes[i].Why}})
	}
	for _, screen := range screens {
		screen.Schedule = start
		problems = append(problems, overflows(level.Pos, lang.Textf("the level's text"), screen)...)
	}
	return problems
}
