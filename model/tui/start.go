package tui

import (
	"cmp"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"cachelab/chapters"
	"cachelab/model/study"
	"cachelab/sim/scenario"
)

// Start opens a screen over the home screen. The nil Start opens none.
type Start func(*App) tea.Cmd

// LessonAt opens a lesson at a step, counted from 1, or with 0 where the learner left it.
func LessonAt(lesson *chapters.Lesson, step int) Start {
	return func(a *App) tea.Cmd { return a.learn(lesson, step) }
}

// Races opens the race lab and, unless it is nil, a level.
func Races(level *chapters.Level) Start {
	return func(a *App) tea.Cmd { return a.openRaces(level) }
}

// Quiz opens a quiz.
func Quiz(r study.Request) Start { return func(a *App) tea.Cmd { return a.openQuiz(r) } }

// Interview opens a mock interview.
func Interview(r study.Request, allowed time.Duration) Start {
	return func(a *App) tea.Cmd {
		return (&mock{app: a, cards: a.Journal.Mock(r, a.library()), allowed: allowed}).open()
	}
}

// Drills opens the list of drills and, unless it is nil, one of them.
func Drills(drill *chapters.Drill) Start {
	return func(a *App) tea.Cmd { return a.openDrills(drill) }
}

// Rounds opens the list of briefs and, unless it is nil, the round on one of them.
func Rounds(brief *chapters.Brief) Start {
	return func(a *App) tea.Cmd { return a.openRounds(brief) }
}

// Workshop opens the exercises in a folder, or in the one last used if that is "".
func Workshop(dir string) Start {
	return func(a *App) tea.Cmd {
		a.Workbench.Folder = cmp.Or(dir, a.Workbench.Folder)
		return a.openWorkshop()
	}
}

// Sandbox opens the sandbox on a scenario, or on the usual one if that is nil.
func Sandbox(s *scenario.Scenario) Start {
	return func(a *App) tea.Cmd { return a.openSandbox(s) }
}
