package tui

import (
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"cachelab/chapters"
	"cachelab/model/stage"
	"cachelab/views/workshops"
)

// takeAway is a page after a lesson's last step: the reference of an exercise that links to it.
type takeAway struct {
	exercise *chapters.Exercise
	page     workshops.Page
}

// takeAwayAt is nil for any other page. It reads the library only once the learner has come that far.
func (p *player) takeAwayAt(page int) *takeAway {
	n := page - len(p.lesson.Steps) - len(p.interview)
	if n < 0 {
		return nil
	}
	exercises := stage.ExercisesOf(p.lesson, p.app.library())
	if n >= len(exercises) {
		return nil
	}
	return &takeAway{exercises[n], stage.TakeAway(p.lesson, exercises[n])}
}

func (p *player) takeAwayKeys() keyMap {
	write := on(keyWatch, "write it yourself", "自己写一遍").starts(p.openExercise)
	// Here the keys for a page scroll the code.
	next := on(either(keyEnter, keyOnward), "next", "下一步").starts(func() tea.Cmd { return p.turnTo(p.page + 1) })
	previous := on(keyBackward, "previous", "上一步").starts(func() tea.Cmd { return p.turnTo(p.page - 1) })
	return slices.Concat(keyMap{next, write}, p.app.pageKeys(&p.takeAway.page), keyMap{previous, backKey(p.leave)})
}

// openExercise goes back to the exercise, if the learner came from it.
func (p *player) openExercise() tea.Cmd {
	if b, ok := p.app.stack[len(p.app.stack)-2].(*bench); ok && b.exercise == p.takeAway.exercise {
		p.leave()
		return nil
	}
	return p.app.openExercise(p.takeAway.exercise)
}
