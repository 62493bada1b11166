package chapters

import (
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"

	"cachelab/sim/lang"
	"cachelab/sim/yamldoc"
)

// Library is all of a course but its lessons.
type Library struct {
	Levels     []*Level   // from easy to hard
	Strategies []Strategy // the columns of the race lab's closing table
	Drills     []*Drill
	Briefs     []*Brief
	Exercises  []*Exercise
	Questions  []*Question
	Cards      []*Card
	Threads    []*Thread
	Glossary   []Term
	CheatSheet CheatSheet
}

// Item is something that progress is stored under.
type Item struct {
	ID  string
	Pos yamldoc.Pos
}

func (i Item) item() Item { return i }

type identified interface{ item() Item }

func decodeItem(v yamldoc.Value) Item { return Item{decodeID(v), v.Pos()} }

func decodeID(v yamldoc.Value) string { return decodeName(v.Need("id"), v.Get("id").Text("")) }

// shelf reads files of one course. A file with a mistake is left out, and noted.
type shelf struct {
	files    fs.FS
	dir      string // as its author knows it
	problems []error
	opened   []string
}

// entries lists what is not hidden in a folder, which need not exist.
func (s *shelf) entries(folder string) []fs.DirEntry {
	entries, err := fs.ReadDir(s.files, folder)
	if !errors.Is(err, fs.ErrNotExist) {
		s.problems = append(s.problems, err)
	}
	return slices.DeleteFunc(entries, func(entry fs.DirEntry) bool { return strings.HasPrefix(entry.Name(), ".") })
}

// names lists the YAML files of a folder.
func (s *shelf) names(folder string) (names []string) {
	for _, entry := range s.entries(folder) {
		name, extension := entry.Name(), strings.ToLower(path.Ext(entry.Name()))
		if !entry.IsDir() && (extension == ".yaml" || extension == ".yml") {
			names = append(names, path.Join(folder, name))
		}
	}
	return names
}

func readFiles[T any](s *shelf, names []string, decode func(yamldoc.Value) []T) (all []T) {
	for _, name := range names {
		s.opened = append(s.opened, name)
		v, err := openYAML(s.files, s.dir, name)
		if err == nil {
			if items := decode(v); v.Err() == nil {
				all = append(all, items...)
			}
			err = v.Err()
		}
		s.problems = append(s.problems, err)
	}
	return all
}

// readItems is readFiles for things whose ids must differ.
func readItems[T identified](s *shelf, names []string, decode func(yamldoc.Value) []T) []T {
	seen := map[string]yamldoc.Pos{}
	return slices.DeleteFunc(readFiles(s, names, decode), func(thing T) bool {
		item := thing.item()
		first, taken := seen[item.ID]
		if taken {
			s.problems = append(s.problems, item.Pos.Errorf("the id %q is also in %s; give each its own", item.ID, first))
		} else {
			seen[item.ID] = item.Pos
		}
		return taken
	})
}

func one[T any](decode func(yamldoc.Value) T) func(yamldoc.Value) []T {
	return func(v yamldoc.Value) []T { return []T{decode(v)} }
}

// Level finds a level by its id or its number.
func (lib *Library) Level(id string) (*Level, error) {
	return findNumbered(lang.Textf("level"), id, lib.Levels, func(l *Level) string { return l.ID })
}

// Drill finds a drill by its id or its number.
func (lib *Library) Drill(id string) (*Drill, error) {
	return findNumbered(lang.Textf("drill"), id, lib.Drills, func(d *Drill) string { return d.ID })
}

// Brief finds a brief by its id or its number.
func (lib *Library) Brief(id string) (*Brief, error) {
	return findNumbered(lang.Textf("brief"), id, lib.Briefs, func(b *Brief) string { return b.ID })
}
