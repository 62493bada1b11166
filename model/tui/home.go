package tui

import (
	"fmt"
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"cachelab/chapters"
	"cachelab/model/study"
	"cachelab/sim/lang"
	"cachelab/views/parts"
)

func (a *App) newHome() *menu {
	home := &menu{app: a, status: a.standing, tabs: []tab{
		{lang.Text{EN: "Lessons", ZH: "课程"}, a.firstItems},
		{lang.Text{EN: "Practice", ZH: "练习"}, a.practiceItems},
		{referenceTitle, a.referenceItems},
	}}
	home.more = func() keyMap {
		return keyMap{on(keyNext, "the next thing to do", "去做下一步").onlyInHelp().starts(func() tea.Cmd { return a.nextItem().open() })}
	}
	return home
}

func (a *App) firstItems() []item {
	return slices.Concat([]item{a.nextItem()}, a.routeItems(), a.lessonItems())
}

func (a *App) standing() lang.Text {
	all, due := a.course.Listings(), len(a.Journal.Due(a.shelved.Questions, a.Journal.Now()))
	left := slices.DeleteFunc(slices.Clone(all), func(l *chapters.Listing) bool { return a.Journal.Lessons[l.ID] })
	return lang.Each(func(l lang.Lang) string {
		status := fmt.Sprintf(l.T("%d of %d lessons done", "已学 %d/%d 课"), len(all)-len(left), len(all))
		if due > 0 {
			status += fmt.Sprintf(l.T(" · questions due: %d", " · 待复习 %d 道"), due)
		}
		return status
	})
}

func (a *App) lessonItems() (items []item) {
	mastery := a.Journal.Mastery(a.course, a.shelved)
	for _, l := range a.course.Listings() {
		entry := a.lessonEntry(l)
		entry.Part = score(l.Topic, mastery)
		items = append(items, item{entry, l.ID, func() tea.Cmd { return a.learnByID(l.ID) }})
	}
	return items
}

func score(topic *chapters.Topic, tallies map[string]study.Tally) parts.Score {
	return parts.Score{Name: topic.Title, Right: tallies[topic.ID].Right, Of: tallies[topic.ID].Of}
}

func (a *App) learnByID(id string) tea.Cmd { return a.learnAt(id, 0) }

func (a *App) learnAt(id string, step int) tea.Cmd {
	lesson, err := a.course.Find(id)
	if err != nil {
		return a.fail(err)
	}
	return a.learn(lesson, step)
}

// learn plays a lesson for credit, and then offers its quiz and its practice. Steps count from 1, and 0 is where the learner left it.
func (a *App) learn(lesson *chapters.Lesson, step int) tea.Cmd {
	page := step - 1
	if step == 0 {
		page = lesson.StepAt(a.Journal.Steps[lesson.ID])
	}
	p := newPlayer(a, lesson, page)
	p.turned = func(page int) {
		if step := lesson.StepID(page); step != a.Journal.Steps[lesson.ID] || a.Journal.Latest != lesson.ID {
			a.Journal.Add(study.Record{Kind: study.AtStep, Item: lesson.ID, Step: step})
		}
	}
	p.finished = func() tea.Cmd {
		a.Journal.Add(study.Record{Kind: study.LessonDone, Item: lesson.ID})
		a.home.show(nextID)
		a.offerPractice(lesson)
		if lesson.OpensLab {
			a.openRaces(nil)
		}
		if !slices.ContainsFunc(a.library().Questions, func(q *chapters.Question) bool { return q.Lesson == lesson.ID }) {
			return nil
		}
		return a.openQuiz(study.Request{Mode: study.Practice, Lesson: lesson.ID, Count: study.QuestionsAfterALesson, Seed: a.Seed()})
	}
	return p.open()
}
