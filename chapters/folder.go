package chapters

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"cachelab/sim/lang"
	"cachelab/sim/yamldoc"
)

// OwnTopic is the id of the topic that a teacher's lessons go under.
const OwnTopic = "own"

// Folder is what a teacher has added to the course.
type Folder struct {
	Lessons []*Lesson
	Library

	shelf *shelf
}

// AddFolder adds a teacher's files. Each thing replaces any with the same id, so
// that the folder goes on working when the built-in course grows. With an error,
// which may join several, it still adds and returns what loaded.
func (c *Course) AddFolder(dir string) (*Folder, error) {
	if _, err := os.ReadDir(dir); err != nil {
		return &Folder{}, err
	}
	s := &shelf{files: os.DirFS(dir), dir: filepath.ToSlash(dir)}
	own := &Folder{shelf: s, Lessons: readItems(s, s.names("."), one(decodeOwnLesson))}
	c.Folders = append(c.Folders, own)
	c.addLessons(own.Lessons)
	own.Levels = readItems(s, s.names("races"), one(decodeLevel))
	own.Drills = readItems(s, s.names("drills"), one(decodeDrill))
	own.Briefs = readItems(s, s.names("briefs"), one(c.decodeOwnBrief))
	own.Questions = readItems(s, s.names("quiz"), c.decodeOwnQuestions)
	own.Cards = readItems(s, s.names("cards"), c.decodeOwnCards)
	own.Threads = readItems(s, s.names("threads"), decodeThreads)
	own.Exercises = ownExercises(s)

	c.Library = sync.OnceValues(c.wholeLibrary)
	err := errors.Join(s.problems...)
	if err == nil && len(own.Lessons)+len(own.Levels)+len(own.Drills)+len(own.Briefs)+len(own.Questions)+len(own.Cards)+len(own.Threads)+len(own.Exercises) == 0 {
		err = lang.Errorf("%s has no lessons; each is a .yaml file, and other things go in quiz, cards, threads, races, drills, briefs or exercises under it", dir)
	}
	return own, err
}

// decodeOwnLesson says where a file goes, if it is plainly not a lesson.
func decodeOwnLesson(v yamldoc.Value) *Lesson {
	for _, kind := range [][2]string{{"questions", "quiz"}, {"cards", "cards"}, {"threads", "threads"}, {"twist", "briefs"}, {"par", "races"}, {"alert", "drills"}, {"trials", "exercises/ID"}} {
		if v.Get(kind[0]).Present() && !v.Get("steps").Present() {
			v.Fail("this is not a lesson; move it to a folder named %s", kind[1])
		}
	}
	return decodeLesson(v)
}

func (c *Course) decodeOwnQuestions(v yamldoc.Value) []*Question {
	questions := decodeQuestions(v)
	for _, q := range questions {
		_, _, err := c.Demonstration(q)
		v.Report(err)
		_, err = q.draft(0)
		v.Report(err)
	}
	return questions
}

func (c *Course) decodeOwnCards(v yamldoc.Value) []*Card {
	cards := decodeCards(v)
	for _, card := range cards {
		_, err := c.Script(card)
		v.Report(err)
	}
	return cards
}

func (c *Course) decodeOwnBrief(v yamldoc.Value) *Brief {
	b := decodeBrief(v)
	if v.Err() == nil {
		v.Report(c.checkBriefAsWritten(b))
	}
	return b
}

func (c *Course) addLessons(lessons []*Lesson) {
	own := &Topic{ID: OwnTopic, Title: lang.Text{EN: "Your own lessons", ZH: "自定义课程"}}
	for _, lesson := range lessons {
		own.Lessons = append(own.Lessons, &Listing{lesson.Header, own, func() (*Lesson, error) { return lesson, nil }})
	}
	for _, topic := range c.Topics {
		topic.Lessons = without(topic.Lessons, lessons)
	}
	c.Topics = append(c.Topics, own)
}

func without[T, U identified](all []T, unwanted []U) []T {
	return slices.DeleteFunc(all, func(thing T) bool {
		return slices.ContainsFunc(unwanted, func(other U) bool { return other.item().ID == thing.item().ID })
	})
}

func replace[T identified](old, added []T) []T { return append(without(old, added), added...) }
