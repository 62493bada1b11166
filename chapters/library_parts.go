package chapters

import (
	"errors"
	"path"
	"sync"

	"cachelab/sim/yamldoc"
)

// Part is some of a Library that can be read without the rest.
type Part int

const (
	Levels Part = iota // and the strategies
	Drills
	Briefs
	Exercises
	Questions
	Cards
	Threads
	Reference // the glossary and the cheat sheet
	partCount
)

var AllParts = []Part{Levels, Drills, Briefs, Exercises, Questions, Cards, Threads, Reference}

// LibraryOf is quicker than Library, for a command that needs only some parts. Others may be missing from it.
func (c *Course) LibraryOf(parts ...Part) (*Library, error) {
	lib := &Library{}
	var problems []error
	for _, part := range parts {
		read, err := c.parts[part]()
		lib.add(read)
		problems = append(problems, err)
	}
	for _, folder := range c.Folders {
		lib.add(&folder.Library)
	}
	return lib, errors.Join(problems...)
}

func (c *Course) wholeLibrary() (*Library, error) { return c.LibraryOf(AllParts...) }

// add has each thing replace any with the same id.
func (lib *Library) add(more *Library) {
	lib.Levels = replace(lib.Levels, more.Levels)
	lib.Drills = replace(lib.Drills, more.Drills)
	lib.Briefs = replace(lib.Briefs, more.Briefs)
	lib.Exercises = replace(lib.Exercises, more.Exercises)
	lib.Questions = replace(lib.Questions, more.Questions)
	lib.Cards = replace(lib.Cards, more.Cards)
	lib.Threads = replace(lib.Threads, more.Threads)
	lib.Strategies = append(lib.Strategies, more.Strategies...)
	lib.Glossary = append(lib.Glossary, more.Glossary...)
	lib.CheatSheet.Problems = append(lib.CheatSheet.Problems, more.CheatSheet.Problems...)
	lib.CheatSheet.Checklist = append(lib.CheatSheet.Checklist, more.CheatSheet.Checklist...)
}

// builtInParts reads each when it is first wanted.
func builtInParts() (parts [partCount]func() (*Library, error)) {
	for part := range partCount {
		parts[part] = sync.OnceValues(part.read)
	}
	return parts
}

func (p Part) read() (*Library, error) {
	s, lib := &shelf{files: builtIn, dir: "chapters"}, &Library{}
	switch p {
	case Levels:
		lib.Levels, lib.Strategies = readRaces(s)
	case Drills:
		lib.Drills = readItems(s, s.names("drills"), one(decodeDrill))
	case Briefs:
		lib.Briefs = readItems(s, s.names("briefs"), one(decodeBrief))
	case Exercises:
		lib.Exercises = builtInExercises(&s.problems)
	case Questions:
		lib.Questions = readItems(s, s.names("quiz"), decodeQuestions)
	case Cards:
		lib.Cards = readItems(s, s.names("cards"), decodeCards)
	case Threads:
		lib.Threads = readItems(s, s.names("threads"), decodeThreads)
	case Reference:
		lib.Glossary, lib.CheatSheet = readReference(s)
	}
	return lib, errors.Join(s.problems...)
}

func readRaces(s *shelf) ([]*Level, []Strategy) {
	var levels []string
	strategies := readFiles(s, []string{"races/contents.yaml"}, func(v yamldoc.Value) (all []Strategy) {
		for _, id := range v.Only("levels", "strategies").Need("levels").Items() {
			levels = append(levels, "races/"+id.Text("")+".yaml")
		}
		for _, item := range v.Need("strategies").Items() {
			all = append(all, decodeStrategy(item.Only("with", "how", "en", "zh")))
		}
		return all
	})
	return readItems(s, levels, one(decodeLevel)), strategies
}

func readReference(s *shelf) (glossary []Term, sheet CheatSheet) {
	for _, name := range s.names("reference") {
		if path.Base(name) == "glossary.yaml" {
			glossary = readFiles(s, []string{name}, decodeGlossary)
		} else if sheets := readFiles(s, []string{name}, one(decodeCheatSheet)); len(sheets) > 0 {
			sheet = sheets[0]
		}
	}
	return glossary, sheet
}
