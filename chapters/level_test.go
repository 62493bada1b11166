package chapters

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"

	"cachelab/sim/explore"
)

// The course is shared, since reading it takes longer than most tests.
var sharedCourse = sync.OnceValues(BuiltIn)

func raceLab(t testing.TB) *Library {
	course, err := sharedCourse()
	if err != nil {
		t.Fatal(err)
	}
	lab, err := course.Library()
	if err != nil {
		t.Fatal(err)
	}
	return lab
}

func TestLevelCheckCanFail(t *testing.T) {
	for want, spoil := range map[string]func(*Level){
		"par is 6, but the fewest moves that break it are 7": func(l *Level) { l.Par = 6 },
		"claims holds: true":  func(l *Level) { l.Fixes[0].Holds = true },
		"claims holds: false": func(l *Level) { l.Fixes[1].Holds = false },
		"no order was found":  func(l *Level) { l.Scenario, _ = l.Scenario.With(l.Fixes[1].Overrides...) },
	} {
		shared, _ := raceLab(t).Level("slow-reader")
		level := *shared
		level.Fixes = slices.Clone(level.Fixes)
		spoil(&level)
		if _, problems := level.Check(t.Context()); !strings.Contains(fmt.Sprint(errors.Join(problems...)), want) {
			t.Errorf("got %v, want %s", problems, want)
		}
	}
}

func TestClosingTableIsDecidedAndItsCounterexamplesReplay(t *testing.T) {
	if testing.Short() {
		t.Skip("explores every level under every strategy")
	}
	lab := raceLab(t)
	for _, level := range lab.Levels {
		t.Run(level.ID, func(t *testing.T) {
			t.Parallel()
			for _, strategy := range lab.Strategies {
				trial, err := level.Try(t.Context(), strategy, explore.Options{})
				if err != nil || !trial.Decided {
					t.Fatalf("%s: decided %v, %v", strategy.Name.EN, trial.Decided, err)
				}
				if position, err := explore.Play(trial.Scenario, trial.Counterexample); err != nil || position.Broken != trial.Broken {
					t.Errorf("%s: %v does not replay (%v)", strategy.Name.EN, trial.Counterexample, err)
				}
			}
		})
	}
}
