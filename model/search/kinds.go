package search

import (
	"fmt"

	"cachelab/chapters"
	"cachelab/sim/lang"
)

// Kind is a sort of thing to find. Its name is a public format.
type Kind string

const (
	Lesson   Kind = "lesson"
	Level    Kind = "level"
	Drill    Kind = "drill"
	Brief    Kind = "brief"
	Exercise Kind = "exercise"
	Card     Kind = "card"
	Term     Kind = "term"
	Page     Kind = "page" // a screen of the app, such as the glossary
)

// kinds has a row for each, in the order that settles a tie.
var kinds = []struct {
	kind    Kind
	name    lang.Text
	entries func(shelf) []Entry
}{
	{Lesson, lang.Text{EN: "lesson", ZH: "课程"}, lessons},
	{Page, lang.Text{EN: "page", ZH: "页面"}, func(s shelf) []Entry { return s.pages }},
	{Level, lang.Text{EN: "level", ZH: "关卡"}, levels},
	{Drill, lang.Text{EN: "drill", ZH: "演练"}, drills},
	{Card, lang.Text{EN: "card", ZH: "面试题"}, cards},
	{Exercise, lang.Text{EN: "exercise", ZH: "代码练习"}, exercises},
	{Brief, lang.Text{EN: "brief", ZH: "设计题"}, briefs},
	{Term, lang.Text{EN: "term", ZH: "术语"}, terms},
}

// Name is what a learner calls the kind.
func (k Kind) Name() lang.Text {
	for _, row := range kinds {
		if row.kind == k {
			return row.name
		}
	}
	return lang.Same(string(k))
}

// Entry is one thing to find.
type Entry struct {
	Kind         Kind
	ID           string
	Label        string // such as Q9, or a level's number
	Title, About lang.Text
	Step         int // from 1, if it is one step of a lesson

	fullNames []lang.Text // besides its title, such as Q9; a part of one is no match
	headings  []lang.Text // that it stands under
	body      []lang.Text
	teacher   string // for a term, the lesson that teaches it
	cause     string // for a drill, the lesson that would give its answer away
}

// Heading is the title, after a lesson's number.
func (e Entry) Heading(l lang.Lang) string {
	if e.Label == "" {
		return e.Title.In(l)
	}
	return e.Label + " " + e.Title.In(l)
}

type shelf struct {
	course *chapters.Course
	*chapters.Library
	pages []Entry
}

func numbered(en, zh string, n int) lang.Text {
	return lang.Text{EN: fmt.Sprintf(en, n), ZH: fmt.Sprintf(zh, n)}
}

func lessons(s shelf) (entries []Entry) {
	for _, listing := range s.course.Listings() {
		e := Entry{ID: listing.ID, Label: listing.Label(), Title: listing.Title, About: listing.Question, headings: []lang.Text{listing.Topic.Title}}
		if n := listing.Number; n > 0 {
			e.fullNames = []lang.Text{numbered("Q%d", "%d", n), numbered("question %d", "第 %d 题", n)}
		}
		if lesson, err := listing.Open(); err == nil {
			for _, step := range lesson.Steps {
				e.body = append(e.body, step.Texts()...)
			}
			e.body = append(e.body, lesson.Interview.Texts()...)
		}
		entries = append(entries, e)
	}
	return append(entries, handsOn(s)...)
}

func handsOn(s shelf) (entries []Entry) {
	for _, turn := range s.course.HandsOn() {
		title := lang.Each(func(l lang.Lang) string { return chapters.HandsOnTitle.In(l) + l.T(": ", "：") + turn.Title.In(l) })
		entries = append(entries, Entry{
			ID: turn.Lesson.ID, Step: turn.Step, Title: title, About: turn.Where(),
			fullNames: []lang.Text{chapters.HandsOnTitle, turn.Title}, body: turn.Lesson.Steps[turn.Step-1].Texts(),
		})
	}
	return entries
}

func levels(s shelf) (entries []Entry) {
	for i, level := range s.Levels {
		e := Entry{ID: level.ID, Label: fmt.Sprint(i + 1), Title: level.Title, About: level.Goal, body: []lang.Text{level.Why}}
		e.fullNames = []lang.Text{lang.Same(e.Label), numbered("level %d", "第 %d 关", i+1)}
		for _, fix := range level.Fixes {
			e.body = append(e.body, fix.Name)
		}
		entries = append(entries, e)
	}
	return entries
}

// drills are known by their symptoms, since naming the cause is the exercise.
func drills(s shelf) (entries []Entry) {
	for i, drill := range s.Drills {
		entries = append(entries, Entry{
			ID: drill.ID, Label: fmt.Sprint(i + 1), Title: drill.Title, About: drill.Alert,
			fullNames: []lang.Text{lang.Same(fmt.Sprint(i + 1)), numbered("drill %d", "演练 %d", i+1)}, body: []lang.Text{drill.System}, cause: drill.Lesson,
		})
	}
	return entries
}

// briefs are known by what the interviewer says first, since the rest is for the learner to ask.
func briefs(s shelf) (entries []Entry) {
	for i, b := range s.Briefs {
		entries = append(entries, Entry{
			ID: b.ID, Label: fmt.Sprint(i + 1), Title: b.Title, About: b.Pitch,
			fullNames: []lang.Text{numbered("brief %d", "设计题 %d", i+1)}, headings: []lang.Text{{EN: "System design round", ZH: "系统设计"}},
		})
	}
	return entries
}

func exercises(s shelf) (entries []Entry) {
	for i, e := range s.Exercises {
		entries = append(entries, Entry{
			ID: e.ID, Label: fmt.Sprint(i + 1), Title: e.Title, About: e.Brief,
			fullNames: []lang.Text{numbered("exercise %d", "练习 %d", i+1)}, headings: []lang.Text{{EN: "Workshop", ZH: "代码工坊"}},
		})
	}
	return entries
}

func cards(s shelf) (entries []Entry) {
	for _, card := range s.Cards {
		if script, err := s.course.Script(card); err == nil {
			entries = append(entries, Entry{ID: card.ID, Title: script.Question, body: append(script.Texts(), card.Points...)})
		}
	}
	return entries
}

func terms(s shelf) (entries []Entry) {
	for _, term := range s.Glossary {
		entries = append(entries, Entry{ID: term.Name.EN, Title: term.Name, About: term.Means, teacher: term.Lesson})
	}
	return entries
}
