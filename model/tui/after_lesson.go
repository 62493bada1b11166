package tui

import (
	"cachelab/chapters"
	"cachelab/sim/lang"
	"cachelab/views/parts"
)

// offerPractice follows a lesson with the next thing to do, and with whatever puts that lesson to use.
func (a *App) offerPractice(lesson *chapters.Lesson) {
	stops := a.library().PracticeFor(lesson.ID)
	if len(stops) == 0 {
		return
	}
	title := lang.Text{EN: "After “" + lesson.Title.EN + "”", ZH: "学完“" + lesson.Title.ZH + "”"}
	heading := parts.Score{Name: lang.Text{EN: "Or put this lesson to use", ZH: "也可以先趁热练一练"}}
	a.openMenu(title, func() []item {
		items := []item{a.instead(a.nextItem())}
		for _, stop := range stops {
			it := a.stopItem(stop)
			it.Part = heading
			items = append(items, it)
		}
		return items
	})
}
