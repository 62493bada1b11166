package study

import (
	"slices"
	"time"

	"cachelab/chapters"
)

// Progress is what the records add up to. All is by id, so editing content resets nothing.
type Progress struct {
	Language  string
	Latest    string            // the lesson that was last open
	Steps     map[string]string // where each unfinished lesson was left
	Lessons   map[string]bool
	Levels    map[string]int // the fewest moves
	Drills    map[string]int // the fewest failed requests
	Cards     map[string]int // the latest percentage
	Exercises map[string]Exercise
	Questions map[string]Memory
	Answers   int
	Route     string           // the one being followed, or ""
	Rounds    map[string]Round // the latest on each brief
	Briefs    map[string]int   // the least that a design which passed has cost
	Twists    map[string]int   // the same, after the twist

	stops     map[string]string // the last that was opened on each route
	reviewed  map[string]bool   // briefs on which any round has come to its review
	openRound string            // a brief, if nothing else has been opened since
}

func fold(records []Record) *Progress {
	p := &Progress{
		Steps: map[string]string{}, Lessons: map[string]bool{}, Levels: map[string]int{},
		Drills: map[string]int{}, Cards: map[string]int{}, Questions: map[string]Memory{}, stops: map[string]string{},
		Exercises: map[string]Exercise{}, Rounds: map[string]Round{}, Briefs: map[string]int{}, Twists: map[string]int{}, reviewed: map[string]bool{},
	}
	slices.SortStableFunc(records, func(a, b Record) int { return a.At.Compare(b.At) }) // an import comes out of order
	for _, r := range records {
		p.apply(r)
	}
	return p
}

func (p *Progress) apply(r Record) {
	switch r.Kind {
	case ChoseLanguage:
		p.Language = r.Item
	case AtStep:
		p.Latest, p.Steps[r.Item] = r.Item, r.Step
		p.openRound = ""
	case LessonDone:
		p.Latest, p.Lessons[r.Item] = r.Item, true
		delete(p.Steps, r.Item)
	case ChoseRoute:
		p.follow(r.Item, r.Step)
	case LevelBroken:
		keepLeast(p.Levels, r)
	case DrillPassed:
		keepLeast(p.Drills, r)
	case InRound:
		p.keepRound(r)
	case BriefPassed:
		keepLeast(p.Briefs, r)
	case TwistPassed:
		keepLeast(p.Twists, r)
	case ExercisePassed, SawReference:
		p.Exercises[r.Item] = p.Exercises[r.Item].after(r.Kind)
	case CardMarked:
		p.Cards[r.Item] = r.Score
	case Answered:
		p.Answers++
		p.Questions[r.Item] = p.Questions[r.Item].after(Grade(r.Score), r.At, r.Cram)
	}
}

// follow sets aside whatever lesson or round was open, since the learner has turned to something else.
func (p *Progress) follow(route, stop string) {
	if route == NoRoute {
		p.Route = ""
		return
	}
	p.Route, p.stops[route], p.Latest = route, stop, ""
	p.openRound = ""
}

func keepLeast(best map[string]int, r Record) {
	if old, ok := best[r.Item]; !ok || r.Score < old {
		best[r.Item] = r.Score
	}
}

// PassMark is the percentage of a card's points that counts as knowing it.
const PassMark = 75

// Tally is how much of something the learner got right.
type Tally struct {
	Right int `json:"right"`
	Of    int `json:"of"`
}

func (t Tally) plus(right bool) Tally {
	if t.Of++; right {
		t.Right++
	}
	return t
}

// Mastery counts, by topic, the questions and cards that were right the last time.
func (p *Progress) Mastery(course *chapters.Course, lib *chapters.Library) map[string]Tally {
	mastery := map[string]Tally{}
	for _, q := range lib.Questions {
		topic := course.TopicOf(q.Lesson)
		mastery[topic] = mastery[topic].plus(p.Questions[q.ID].Right)
	}
	for _, card := range lib.Cards {
		mastery[card.Topic] = mastery[card.Topic].plus(p.Cards[card.ID] >= PassMark)
	}
	return mastery
}

// Due lists the questions whose day has come.
func (p *Progress) Due(questions []*chapters.Question, now time.Time) []*chapters.Question {
	return filter(questions, func(q *chapters.Question) bool { return p.Questions[q.ID].isDue(now) })
}

// NextDue is the first day on which a question is due, or zero if none is in the schedule.
func (p *Progress) NextDue(questions []*chapters.Question) (day time.Time) {
	for _, q := range questions {
		if due := p.Questions[q.ID].Due; !due.IsZero() && (day.IsZero() || due.Before(day)) {
			day = due
		}
	}
	return day
}

// Mistakes lists the questions that were wrong the last time.
func (p *Progress) Mistakes(questions []*chapters.Question) []*chapters.Question {
	return filter(questions, func(q *chapters.Question) bool {
		memory, seen := p.Questions[q.ID]
		return seen && !memory.Right
	})
}

func filter[T any](all []T, keep func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(all), func(item T) bool { return !keep(item) })
}
