package chapters

import (
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"cachelab/sim/yamldoc"
)

func everything(...string) bool { return true }

func TestTheCourseHasNoWarningButThoseThatItTeaches(t *testing.T) {
	if testing.Short() {
		t.Skip("reads the whole course")
	}
	course, err := BuiltIn()
	if err != nil {
		t.Fatal(err)
	}
	for _, example := range []string{"course", "practice"} {
		folder, err := course.AddFolder("../docs/examples/" + example)
		if err != nil || folder.Unread() != nil {
			t.Fatal(err, folder.Unread())
		}
	}
	lessons, _ := course.Lessons()
	library, _ := course.Library()
	var got []string
	for _, warning := range (&Folder{Lessons: lessons, Library: *library}).Warnings(everything) {
		got = append(got, path.Base(path.Dir(warning.File))+"/"+path.Base(warning.File)+" "+warning.Path)
	}
	// Each is an overfull filter that is being studied, or a wrong answer that is shown to do nothing.
	onPurpose := []string{
		"course/bloom-filter.yaml cache.bloom.expected", "course/hardening.yaml cache.broadcast", "course/flash-sale.yaml redis.aof",
		"races/no-token.yaml cache.lock.ttl", "races/change-log.yaml db.log_lag", "races/lost-lock.yaml cache.lock.renew",
		"quiz/bloom-filter.yaml cache.bloom.expected", "quiz/flash-sale.yaml redis.aof", "quiz/hardening.yaml cache.broadcast",
		"quiz/persistence.yaml redis.snapshot_every",
	}
	if !slices.Equal(got, onPurpose) {
		t.Errorf("warnings: %q", got)
	}
}

func TestAFoldersExercisesAreReadWholeAndAsText(t *testing.T) {
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS("../docs/examples/course")); err != nil {
		t.Fatal(err)
	}
	for name, text := range map[string]string{
		"exercises/sliding/start/cache.go":  "package cache\n\n// \xbb\xba\xb4\xe6\n",
		"exercises/sliding/start/helper.go": "package cache\n",
		"briefs/latin.yaml":                 "id: latin\n# \x93quoted\x94\n",
	} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	course, _ := BuiltIn()
	folder, err := course.AddFolder(dir)
	for _, place := range []string{"start/cache.go:3: ", "briefs/latin.yaml:2: "} {
		if err == nil || !strings.Contains(err.Error(), place+"the line has bytes that are not UTF-8") {
			t.Errorf("%s was not refused: %v", place, err)
		}
	}
	if unread := folder.Unread(); len(unread) != 1 || path.Base(unread[0].File) != "helper.go" {
		t.Errorf("unread: %q", unread)
	}
}

func TestAFigureThatNoSumNamesIsWarnedOf(t *testing.T) {
	b := must(exampleBrief(t, "figures: {stale_s: 2}", "figures: {stale: 2}", "  rows: 1000\n", "  rows: 1000\n  spare: 3\n"))(t)
	var got []string
	for _, warning := range (&Folder{Library: Library{Briefs: []*Brief{b}}}).Warnings(everything) {
		got = append(got, warning.Path)
	}
	if want := []string{"figures.spare", "twist.figures.stale"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAnExploredTrialTakesNoSeeds(t *testing.T) {
	const trial = "{id: a, en: a, zh: a, seeds: 2, scenario: {explore: {property: ends-stale}, script: [{read: 1}, {write: 1}]}}"
	v := yamldoc.Root(must(yamldoc.Read("e.yaml", strings.NewReader(trial)))(t))
	if decodeCodeTrial(v); !says(v.Err(), "seeds: does not go with explore") {
		t.Errorf("got %v", v.Err())
	}
}
