package chapters

import (
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"

	"cachelab/sim/lang"
	"cachelab/sim/yamldoc"
)

const exercisesFolder = "exercises"

var (
	ownFolders    = []string{"quiz", "cards", "threads", "races", "drills", "briefs", exercisesFolder}
	exerciseFiles = []string{"exercise.yaml", "start/cache.go", "reference/cache.go"}
)

// Unread names each file and folder that was passed over, and says why. Hidden ones are nobody's course.
func (f *Folder) Unread() []*yamldoc.Error { return f.shelf.unread(".") }

func (s *shelf) unread(folder string) (notes []*yamldoc.Error) {
	for _, entry := range s.entries(folder) {
		name := path.Join(folder, entry.Name())
		info, err := fs.Stat(s.files, name) // through a link
		isFolder := err == nil && info.IsDir()
		switch {
		case isFolder && isLookedInto(name):
			notes = append(notes, s.unread(name)...)
		case !s.hasOpened(name) && !isExerciseFile(name):
			at := yamldoc.Pos{File: path.Join(s.dir, name)}
			notes = append(notes, &yamldoc.Error{Pos: at, Message: lang.Textf("was not read; %s", whyUnread(name, isFolder))})
		}
	}
	return notes
}

// hasOpened allows for a file system on which Quiz is quiz.
func (s *shelf) hasOpened(name string) bool {
	return slices.ContainsFunc(s.opened, func(opened string) bool {
		start := opened[:min(len(opened), len(name))]
		return opened == name || start != name && strings.EqualFold(start, name) && s.isSameFile(start, name)
	})
}

func (s *shelf) isSameFile(a, b string) bool {
	first, firstErr := fs.Stat(s.files, a)
	second, secondErr := fs.Stat(s.files, b)
	return firstErr == nil && secondErr == nil && os.SameFile(first, second)
}

func isLookedInto(folder string) bool {
	parts := strings.Split(folder, "/")
	if parts[0] == exercisesFolder && len(parts) > 1 {
		return len(parts) == 2 || isExerciseFile(path.Join(folder, "cache.go"))
	}
	return slices.Contains(ownFolders, folder)
}

func isExerciseFile(name string) bool {
	parts := strings.SplitN(name, "/", 3)
	return len(parts) == 3 && parts[0] == exercisesFolder && slices.Contains(exerciseFiles, parts[2])
}

func whyUnread(name string, isFolder bool) lang.Text {
	switch {
	case strings.HasPrefix(name, exercisesFolder+"/"):
		return lang.Textf("each exercise is a folder with just %s", strings.Join(exerciseFiles, ", "))
	case !isFolder:
		return lang.Textf("a course's files end in .yaml or .yml")
	case path.Dir(name) != ".":
		return lang.Textf("put its files straight into %s", path.Dir(name))
	}
	return lang.Textf("lessons go at the top, and other things in %s", strings.Join(ownFolders, ", "))
}
