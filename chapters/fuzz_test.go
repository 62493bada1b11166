package chapters

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"cachelab/sim/yamldoc"
)

// fuzzLoader starts from the example files that match a pattern, which must load.
func fuzzLoader[T any](f *testing.F, examples string, decode func(yamldoc.Value) []T) {
	load := func(text []byte) error {
		s := &shelf{files: fstest.MapFS{"own.yaml": {Data: text}}}
		if loaded := readFiles(s, []string{"own.yaml"}, decode); len(loaded) > 0 && errors.Join(s.problems...) != nil {
			return errors.New("a file with a mistake was let in")
		}
		return errors.Join(s.problems...)
	}
	names, _ := filepath.Glob("../docs/examples/*/" + examples)
	if len(names) == 0 {
		f.Fatalf("no example matches %s", examples)
	}
	for _, name := range names {
		text, err := os.ReadFile(name)
		if err = errors.Join(err, load(text)); err != nil {
			f.Fatal(err)
		}
		f.Add(text)
		f.Add(text[:len(text)/2])
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		if err := load(text); err != nil && !strings.HasPrefix(err.Error(), "own.yaml") {
			t.Errorf("the error does not name the file: %v", err)
		}
	})
}

// taught has the lessons that the examples refer to.
func taught(f *testing.F) *Course {
	course, err := BuiltIn()
	if err == nil {
		_, err = course.AddFolder("../docs/examples/course")
	}
	if err != nil {
		f.Fatal(err)
	}
	return course
}

func FuzzLevel(f *testing.F)     { fuzzLoader(f, "races/*.yaml", one(decodeLevel)) }
func FuzzDrill(f *testing.F)     { fuzzLoader(f, "drills/*.yaml", one(decodeDrill)) }
func FuzzQuestions(f *testing.F) { fuzzLoader(f, "quiz/*.yaml", taught(f).decodeOwnQuestions) }
func FuzzCards(f *testing.F)     { fuzzLoader(f, "cards/*.yaml", taught(f).decodeOwnCards) }

func FuzzExercise(f *testing.F) {
	_, common := workshopContents(new([]error))
	fuzzLoader(f, "exercises/*/exercise.yaml", one(exerciseDecoder(common)))
}

func FuzzBrief(f *testing.F) { fuzzLoader(f, "briefs/*.yaml", one(taught(f).decodeOwnBrief)) }
