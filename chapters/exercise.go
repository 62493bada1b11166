package chapters

import (
	"embed"
	"go/ast"
	"go/parser"
	"go/token"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"

	"cachelab/sim/lang"
	"cachelab/sim/yamldoc"
)

//go:embed workshop
var builtInWorkshop embed.FS

// Exercise is code for the learner to write, and the trials that judge it.
type Exercise struct {
	Item
	Title, Brief     lang.Text
	Lesson           string // its id, or ""
	Hints            []lang.Text
	Start, Reference string // cache.go, as it is in a learner's module
	Trials           []*CodeTrial
	FromTeacher      bool // its code is someone else's, and must not run until the learner asks
}

const maxCodeSize = 256 << 10

// readExercises takes a folder for each, which has exercise.yaml, start/cache.go and reference/cache.go. It runs no code.
func readExercises(s *shelf, folders []string, common []*CodeTrial) []*Exercise {
	var names []string
	for _, folder := range folders {
		names = append(names, path.Join(folder, "exercise.yaml"))
	}
	return slices.DeleteFunc(readItems(s, names, one(exerciseDecoder(common))), func(e *Exercise) bool {
		folder := folders[slices.IndexFunc(names, func(name string) bool { return path.Join(s.dir, name) == e.Pos.File })]
		var startErr, referenceErr error
		e.Start, startErr = e.readCode(s, folder, "start")
		e.Reference, referenceErr = e.readCode(s, folder, "reference")
		s.problems = append(s.problems, startErr, referenceErr)
		return startErr != nil || referenceErr != nil
	})
}

// readCode gives the built-in exercises, which are compiled with this module, a learner's import path.
func (e *Exercise) readCode(s *shelf, folder, which string) (string, error) {
	var raw []byte
	name := path.Join(folder, which, "cache.go")
	file, err := s.files.Open(name)
	if err == nil {
		defer file.Close()
		raw, err = io.ReadAll(io.LimitReader(file, maxCodeSize+1))
	}
	if err != nil {
		return "", e.Pos.Errorf("needs %s/cache.go beside it: %w", which, err)
	} else if len(raw) > maxCodeSize {
		return "", e.Pos.Errorf("%s/cache.go is over the limit of %d KB", which, maxCodeSize>>10)
	}
	text, err := yamldoc.Text(path.Join(s.dir, name), raw)
	return strings.NewReplacer(`"cachelab/sim/lab"`, `"workshop/lab"`, "\uFEFF", "", "\r\n", "\n").Replace(text), err
}

// workshopContents is the built-in exercises' folders, and the trials that every exercise has.
func workshopContents(problems *[]error) (folders []string, common []*CodeTrial) {
	s := &shelf{files: builtInWorkshop, dir: "chapters"}
	common = readFiles(s, []string{"workshop/contents.yaml"}, func(v yamldoc.Value) []*CodeTrial {
		for _, id := range v.Only("exercises", "trials").Need("exercises").Items() {
			folders = append(folders, "workshop/"+id.Text(""))
		}
		return decodeCodeTrials(v.Need("trials"), nil)
	})
	*problems = append(*problems, s.problems...)
	return folders, common
}

func builtInExercises(problems *[]error) []*Exercise {
	s := &shelf{files: builtInWorkshop, dir: "chapters"}
	folders, common := workshopContents(problems)
	exercises := readExercises(s, folders, common)
	*problems = append(*problems, s.problems...)
	return exercises
}

// ownExercises is those in the folders under a teacher's exercises, which need not exist.
func ownExercises(s *shelf) []*Exercise {
	var folders []string
	for _, entry := range s.entries(exercisesFolder) {
		name := path.Join(exercisesFolder, entry.Name())
		if info, err := fs.Stat(s.files, name); err == nil && info.IsDir() {
			folders = append(folders, name)
		}
	}
	if folders == nil {
		return nil
	}
	_, common := workshopContents(&s.problems)
	exercises := readExercises(s, folders, common)
	for _, e := range exercises {
		e.FromTeacher = true
	}
	return exercises
}

func exerciseDecoder(common []*CodeTrial) func(yamldoc.Value) *Exercise {
	return func(v yamldoc.Value) *Exercise {
		v.Only("id", "title", "lesson", "brief", "hints", "trials")
		e := &Exercise{
			Item: decodeItem(v), Title: decodeText(v.Need("title"), ""), Brief: decodeText(v.Need("brief"), ""),
			Lesson: v.Get("lesson").Text(""), Hints: decodeTexts(v.Need("hints")), Trials: decodeCodeTrials(v.Need("trials"), common),
		}
		if slices.Contains([]string{"lab", "cachelab", "vendor"}, e.ID) {
			v.Get("id").Fail("the id %q is taken by a folder of the workshop's own", e.ID)
		}
		return e
	}
}

// CheckExercise finds what is wrong with one, short of building it.
func (c *Course) CheckExercise(e *Exercise) (problems []error) {
	if e.Lesson != "" {
		if _, err := c.Listing(e.Lesson); err != nil {
			problems = append(problems, e.Pos.Errorf("%w", err))
		}
	}
	for _, code := range []struct{ which, text string }{{"start", e.Start}, {"reference", e.Reference}} {
		file, err := parser.ParseFile(token.NewFileSet(), "cache.go", code.text, parser.SkipObjectResolution)
		if err != nil {
			problems = append(problems, e.Pos.Errorf("%s/cache.go is not valid Go: %w", code.which, err))
		} else if !slices.ContainsFunc(file.Decls, isNew) {
			problems = append(problems, e.Pos.Errorf("%s/cache.go has no func New", code.which))
		}
	}
	return problems
}

func isNew(declaration ast.Decl) bool {
	function, ok := declaration.(*ast.FuncDecl)
	return ok && function.Recv == nil && function.Name.Name == "New"
}

// Exercise finds an exercise by its id or its number.
func (lib *Library) Exercise(id string) (*Exercise, error) {
	return findNumbered(lang.Textf("exercise"), id, lib.Exercises, func(e *Exercise) string { return e.ID })
}
