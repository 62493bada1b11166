package study

import (
	"time"
	"unicode"

	"cachelab/chapters"
	"cachelab/sim/lang"
)

// What an estimate allows for each thing. docs/routes.md lists them for learners.
const (
	perWord      = time.Minute / 200
	perCharacter = time.Minute / 350 // of Chinese

	toWatch    = 10 * time.Second // a step's run
	toPredict  = 15 * time.Second
	toGuess    = 45 * time.Second // through a step that stops to ask
	toChoose   = 45 * time.Second // in a turn that offers choices
	toTune     = 90 * time.Second // in any other turn
	toAnswer   = time.Minute      // an interview question, aloud
	toFollowUp = 20 * time.Second
	toMark     = 30 * time.Second // one's own answer to a card

	perQuestion = 40 * time.Second // of a quiz, with its explanation
	perMove     = 30 * time.Second // of a level's par, with the false starts
	perFix      = 30 * time.Second
	toDiagnose  = 2 * time.Minute  // a drill, and to read its review
	toWrite     = 15 * time.Minute // an exercise's code

	perEstimate = time.Minute
	perDecision = 20 * time.Second
	perTrial    = 30 * time.Second // to watch it, and to revise
)

// Estimates is how long each lesson, each brief and each stop of a route, takes in each language.
type Estimates map[lang.Lang]map[chapters.Stop]time.Duration

// Estimate reads the whole course. What does not load takes no time.
func Estimate(course *chapters.Course, lib *chapters.Library) Estimates {
	var stops []chapters.Stop
	for _, listing := range course.Listings() {
		stops = append(stops, chapters.Stop{Kind: chapters.LessonStop, ID: listing.ID})
	}
	for _, route := range course.Routes {
		stops = append(stops, route.Stops()...)
	}
	for _, brief := range lib.Briefs {
		stops = append(stops, chapters.Stop{Kind: chapters.BriefStop, ID: brief.ID})
	}
	all := Estimates{}
	for _, l := range lang.All {
		all[l] = map[chapters.Stop]time.Duration{}
		for _, stop := range stops {
			if _, known := all[l][stop]; !known { // routes share most of their stops
				all[l][stop] = estimator{course, lib, l}.stop(stop)
			}
		}
	}
	return all
}

// Of adds up some stops.
func (e Estimates) Of(l lang.Lang, stops ...chapters.Stop) (sum time.Duration) {
	for _, stop := range stops {
		sum += e[l][stop]
	}
	return sum
}

type estimator struct {
	course *chapters.Course
	lib    *chapters.Library
	l      lang.Lang
}

func (e estimator) stop(stop chapters.Stop) time.Duration {
	switch stop.Kind {
	case chapters.LessonStop:
		if lesson, err := e.course.Find(stop.ID); err == nil {
			return e.lesson(lesson)
		}
	case chapters.LevelStop:
		if level, err := e.lib.Level(stop.ID); err == nil {
			return e.level(level)
		}
	case chapters.DrillStop:
		if d, err := e.lib.Drill(stop.ID); err == nil {
			return e.reading(d.Alert, d.System, d.Happened) + toDiagnose + d.Scenario.Until - d.Paged
		}
	case chapters.ExerciseStop:
		if exercise, err := e.lib.Exercise(stop.ID); err == nil {
			return e.reading(exercise.Brief) + toWrite
		}
	case chapters.BriefStop:
		if brief, err := e.lib.Brief(stop.ID); err == nil {
			return e.brief(brief)
		}
	case chapters.InterviewStop:
		if thread, err := e.lib.Thread(stop.ID); err == nil {
			return e.thread(thread)
		}
	case chapters.QuizStop:
		if Mode(stop.ID) == Diagnostic {
			return diagnosticLength * perQuestion
		}
	}
	return 0
}

// lesson counts the quiz that follows it.
func (e estimator) lesson(lesson *chapters.Lesson) time.Duration {
	questions := Request{Lesson: lesson.ID}.Pool(e.course, e.lib.Questions)
	sum := e.interview(lesson.Interview) + perQuestion*time.Duration(min(len(questions), QuestionsAfterALesson))
	for _, step := range lesson.Steps {
		sum += e.reading(step.Texts()...) + toWatch
		if step.Predict != nil {
			sum += toPredict
		}
		if step.Ask {
			sum += toGuess
		}
		if step.Goal != nil && len(step.Goal.Choices) > 0 {
			sum += toChoose
		} else if step.Goal != nil {
			sum += toTune
		}
	}
	return sum
}

func (e estimator) interview(interview *chapters.Interview) time.Duration {
	if interview == nil {
		return 0
	}
	return e.reading(interview.Texts()...) + toAnswer + toFollowUp*time.Duration(len(interview.FollowUps))
}

func (e estimator) level(level *chapters.Level) time.Duration {
	sum := e.reading(level.Goal, level.Why) + perMove*time.Duration(level.Par)
	for _, fix := range level.Fixes {
		sum += e.reading(fix.Name, fix.Why) + perFix
	}
	return sum
}

// brief counts its trials twice: before the twist, and after it.
func (e estimator) brief(b *chapters.Brief) time.Duration {
	sum := e.reading(b.Pitch, b.Answer, b.Twist.Text, b.Twist.Answer)
	for _, q := range b.Questions {
		sum += e.reading(q.Text, q.Answer, q.Why)
	}
	sum += perEstimate*time.Duration(len(b.Estimates)) + perDecision*time.Duration(len(b.Decisions))
	return sum + perTrial*time.Duration(len(b.Trials)+len(b.Twist.Brief.Trials))
}

func (e estimator) thread(thread *chapters.Thread) (sum time.Duration) {
	for _, id := range thread.Cards {
		card, err := e.lib.Card(id)
		if err != nil {
			continue
		}
		script, _ := e.course.Script(card)
		sum += e.interview(script) + toMark
	}
	return sum
}

// reading goes by Chinese characters, and by words for all else.
func (e estimator) reading(texts ...lang.Text) (sum time.Duration) {
	for _, text := range texts {
		counted := false // the word in hand
		for _, r := range text.In(e.l) {
			switch {
			case unicode.IsSpace(r):
				counted = false
			case lang.IsHan(r):
				sum += perCharacter
				counted = false
			case !counted && (unicode.IsLetter(r) || unicode.IsDigit(r)):
				sum += perWord
				counted = true
			}
		}
	}
	return sum
}
