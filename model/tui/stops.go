package tui

import (
	"fmt"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"cachelab/chapters"
	"cachelab/model/study"
	"cachelab/sim/lang"
	"cachelab/views/menus"
)

// stopItem is one thing to do, as a row. Until the library has been read, only a lesson has its own title.
func (a *App) stopItem(stop chapters.Stop) item {
	it := item{id: stop.String(), open: func() tea.Cmd { return a.openStop(stop) }}
	switch stop.Kind {
	case chapters.LessonStop:
		if listing, err := a.course.Listing(stop.ID); err == nil {
			it.Entry = a.lessonEntry(listing)
		}
	case chapters.LevelStop:
		it.Title = raceLabTitle
		if level, err := a.shelved.Level(stop.ID); err == nil {
			it.About = joined(level.Title, level.Goal)
		}
	case chapters.DrillStop:
		it.Title = lang.Text{EN: "Incident drill", ZH: "故障演练"}
		if drill, err := a.shelved.Drill(stop.ID); err == nil {
			it.About = joined(drill.Title, drill.Alert)
		}
	case chapters.ExerciseStop:
		it.Title = workshopTitle
		if exercise, err := a.shelved.Exercise(stop.ID); err == nil {
			it.About = joined(exercise.Title, lang.Text{EN: "Write it in Go, in your own editor.", ZH: "用自己的编辑器，拿 Go 写出来。"})
		}
	case chapters.BriefStop:
		it.Title = roundsTitle
		if brief, err := a.shelved.Brief(stop.ID); err == nil {
			it.Entry = a.briefEntry(brief)
			it.Title, it.About = roundsTitle, joined(brief.Title, brief.Pitch)
		}
	case chapters.InterviewStop:
		it.Title = mockTitle
		if thread, err := a.shelved.Thread(stop.ID); err == nil {
			it.About = joined(thread.Title, thread.About)
		}
	case chapters.QuizStop:
		it.Entry = modes[study.Mode(stop.ID)]
	}
	if !it.Started {
		it.Detail = a.estimate(stop)
	}
	it.Done = a.Journal.HasDone(stop, a.libraryIfRead())
	return it
}

func (a *App) openStop(stop chapters.Stop) tea.Cmd {
	switch stop.Kind {
	case chapters.LevelStop:
		return opener(a, a.library().Level, stop.ID, a.openLevel)()
	case chapters.DrillStop:
		return opener(a, a.library().Drill, stop.ID, a.openDrill)()
	case chapters.ExerciseStop:
		return opener(a, a.library().Exercise, stop.ID, a.openExercise)()
	case chapters.BriefStop:
		return opener(a, a.library().Brief, stop.ID, a.openRound)()
	case chapters.InterviewStop:
		return a.interviewOn(stop.ID)()
	case chapters.QuizStop:
		return a.quizItem(study.Mode(stop.ID)).open()
	}
	return a.learnByID(stop.ID)
}

func (a *App) lessonEntry(l *chapters.Listing) menus.Entry {
	entry := menus.Entry{Title: l.Title, About: l.Question, Label: l.Label(), Done: a.Journal.Lessons[l.ID]}
	if _, entry.Started = a.Journal.Steps[l.ID]; entry.Started {
		entry.Detail = a.whereLeft(l)
	} else {
		entry.Detail = a.estimate(chapters.Stop{Kind: chapters.LessonStop, ID: l.ID})
	}
	return entry
}

// whereLeft reads only the latest lesson, since reading many would delay the first screen.
func (a *App) whereLeft(l *chapters.Listing) lang.Text {
	if l.ID == a.Journal.Latest {
		if lesson, err := l.Open(); err == nil {
			return lang.Each(func(in lang.Lang) string {
				return fmt.Sprintf(in.T("enter goes on from step %d of %d", "按 enter 从第 %d/%d 步继续"), lesson.StepAt(a.Journal.Steps[l.ID])+1, lesson.Length())
			})
		}
	}
	return lang.Text{EN: "enter goes on from where you left it", ZH: "按 enter 从上次的位置继续"}
}

// estimate is empty until the course has been read.
func (a *App) estimate(stops ...chapters.Stop) lang.Text {
	return lang.Each(func(l lang.Lang) string { return roughly(a.estimates.Of(l, stops...), l) })
}

// roughly claims no more precision than an estimate has.
func roughly(d time.Duration, l lang.Lang) string {
	switch {
	case d == 0:
		return ""
	case d >= 100*time.Minute:
		return fmt.Sprintf(l.T("about %g hours", "约 %g 小时"), d.Round(30*time.Minute).Hours())
	case d >= 30*time.Minute:
		d = d.Round(5 * time.Minute)
	}
	return fmt.Sprintf(l.T("about %.0f min", "约 %.0f 分钟"), max(1, d.Minutes()))
}

// joined puts a dot between two texts, unless one is empty.
func joined(first, second lang.Text) lang.Text {
	return lang.Each(func(l lang.Lang) string {
		if first.In(l) == "" || second.In(l) == "" {
			return first.In(l) + second.In(l)
		}
		return first.In(l) + " · " + second.In(l)
	})
}
