package stage

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"cachelab/chapters"
	"cachelab/sim/lang"
	"cachelab/views/canvas"
)

func TestBuiltInQuestions(t *testing.T) {
	if testing.Short() {
		t.Skip("runs every question")
	}
	t.Parallel()
	course, lib := library(t)
	var all []*chapters.Asked
	count := map[string]int{}
	for _, q := range lib.Questions {
		asked, problems := CheckQuestion(t.Context(), course, q)
		if len(problems) > 0 {
			t.Error(errors.Join(problems...))
			continue
		}
		all = append(all, asked)
		checkContext(t, asked)
		count[q.Lesson]++
		count[fmt.Sprint("kind ", asked.Kind)]++
		if q.Outcomes() > 1 && asked.Measured {
			count["generated"]++
		}
		if asked.Watch != nil {
			count["watched"]++
		}
	}
	t.Log(count)
	count["all"] = len(all)
	least := map[string]int{"all": 150, "generated": 30, "watched": 10}
	for _, kind := range []chapters.AnswerKind{chapters.OneChoice, chapters.SeveralChoices, chapters.InOrder, chapters.Typed} {
		least[fmt.Sprint("kind ", kind)] = 5
	}
	for _, lesson := range course.Listings() {
		least[lesson.ID] = 5
	}
	for what, n := range least {
		if count[what] < n {
			t.Errorf("%s: %d questions, want at least %d", what, count[what], n)
		}
	}
	for _, g := range Guess(all) {
		if t.Logf("%+v", g); g.Problems() != nil {
			t.Error(g.Problems())
		}
	}
}

func TestGuessingByLengthIsCaught(t *testing.T) {
	// Of 20 questions with two options, the right one is the longer in so many.
	for longer, want := range map[int]string{7: "shortest", 8: "", 10: "", 12: "", 13: "longest"} {
		var all []*chapters.Asked
		for i := range 20 {
			all = append(all, &chapters.Asked{Options: []chapters.Choice{
				{Text: lang.Text{EN: "longer", ZH: "甲"}, Right: i < longer},
				{Text: lang.Text{EN: "**short**", ZH: "乙"}, Right: i >= longer},
			}})
		}
		results := Guess(all)
		english, chinese := results[0].Problems(), results[1].Problems()
		if chinese != nil || (english == nil) != (want == "") || !strings.Contains(fmt.Sprint(english), want) {
			t.Errorf("%d longer: got %v and %v, want %q", longer, english, chinese, want)
		}
	}
}

func TestBuiltInCardsAndTerms(t *testing.T) {
	course, lib := library(t)
	for _, card := range lib.Cards {
		if problems := CheckCard(course, lib, card); len(problems) > 0 {
			t.Error(errors.Join(problems...))
			continue
		}
		script, _ := course.Script(card)
		// A minute is about 130 words, or 240 characters. An English term among them is said in about two.
		words := len(strings.Fields(script.Answer.EN))
		characters := utf8.RuneCountInString(regexp.MustCompile(` ?[!-~]+ ?`).ReplaceAllString(script.Answer.ZH, "字字"))
		if words < 80 || words > 180 || characters < 140 || characters > 340 || len(script.FollowUps) < 2 || len(script.FollowUps) > 3 {
			t.Errorf("%s: %d words, %d characters, %d follow-ups", card.ID, words, characters, len(script.FollowUps))
		}
		if note := CardPages(card, script, Heading(&chapters.Lesson{}, 0))[0].Note.EN; strings.HasPrefix(note, "Recall only") != card.RecallOnly() {
			t.Errorf("%s: the note is %q", card.ID, note)
		}
	}
	for _, term := range lib.Glossary {
		if problems := CheckTerm(course, term); len(problems) > 0 {
			t.Error(errors.Join(problems...))
		}
	}
}

// Progress is stored under these ids. Add to the file; take one out only with its subject.
func TestReleasedIDsAreStillThere(t *testing.T) {
	course, lib := library(t)
	var ids []string
	for _, lesson := range course.Listings() {
		ids = append(ids, "lesson "+lesson.ID)
	}
	for _, level := range lib.Levels {
		ids = append(ids, "level "+level.ID)
	}
	for _, drill := range lib.Drills {
		ids = append(ids, "drill "+drill.ID)
	}
	for _, b := range lib.Briefs {
		ids = append(ids, "brief "+b.ID)
	}
	for _, e := range lib.Exercises {
		ids = append(ids, "exercise "+e.ID)
	}
	for _, q := range lib.Questions {
		ids = append(ids, "question "+q.ID)
	}
	for _, card := range lib.Cards {
		ids = append(ids, "card "+card.ID)
	}
	for _, lesson := range builtIn(t) {
		for _, step := range lesson.Steps {
			for _, id := range append([]string{step.ID}, step.Was...) {
				ids = append(ids, "step "+lesson.ID+" "+id)
			}
		}
	}
	released, err := os.ReadFile("testdata/released-ids.txt")
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(released)) {
		if !slices.Contains(ids, strings.TrimSpace(line)) {
			t.Errorf("%s is gone, and learners' progress on it", strings.TrimSpace(line))
		}
	}
}

// On A4 at 11 points, a page has room for 50 lines, and a column of the table for 20 cells.
func TestCheatSheetIsOnePage(t *testing.T) {
	_, lib := library(t)
	for _, l := range lang.All {
		lines := 6 + len(lib.CheatSheet.Checklist) // the headings
		for _, r := range lib.CheatSheet.Problems {
			tallest := 0
			for _, cell := range []lang.Text{r.Problem, r.Symptom, r.Fix, r.Cost, r.TurnOff} {
				tallest = max(tallest, len(canvas.Wrap(cell.In(l), 20, canvas.Plain)))
			}
			lines += tallest
		}
		if lines > 50 || len(lib.CheatSheet.Problems) == 0 {
			t.Errorf("%d lines in %s", lines, l)
		}
	}
}

// firstProblem is what check says of a folder that has one file.
func firstProblem(t *testing.T, name, text string) string {
	course, _ := chapters.BuiltIn()
	file := filepath.Join(t.TempDir(), name, "own.yaml")
	if err := errors.Join(os.Mkdir(filepath.Dir(file), 0o700), os.WriteFile(file, []byte(text), 0o600)); err != nil {
		t.Fatal(err)
	}
	own, err := course.AddFolder(filepath.Dir(filepath.Dir(file)))
	for _, q := range own.Questions {
		_, problems := CheckQuestion(t.Context(), course, q)
		err = errors.Join(append(problems, err)...)
	}
	for _, card := range own.Cards {
		err = errors.Join(append(CheckCard(course, &chapters.Library{}, card), err)...)
	}
	return fmt.Sprint(err)
}

func TestMistakesInTheExamplesAreFound(t *testing.T) {
	for name, edits := range map[string][][3]string{
		"quiz": {
			{"", "", "<nil>"},
			{"step: l1", "step: l2", `no step "l2"`},
			{"lesson: breakdown", "lesson: brakedown", "breakdown"},
			{"id: own-fleet", "id: own-l1", "is also in"},
			{"right: true, ", "why: {en: a, zh: a}, ", "needs right: true"},
			{"        why: {en: \"Hits", "        #", "why"},
			{"The hits keep it alive", "It expires all the same", "two options both read"},
			{"{instances: 2..9}, ", "", "can be memorised"},
			{"2..9", "2..90000", "at most 10000"},
			{"    number:", "    expect: {db_queries: 2}\n    number:", "that was with instances drawn as"},
			{"命中不会续期。", strings.Repeat("长", 700), "overflows 80x24 in Chinese"},
		},
		"cards": {
			{"", "", "<nil>"},
			{"topic: floods", "topic: flood", "floods"},
			{"    lesson: breakdown\n", "", "needs the sources"},
			{"      - {en: Every", "      # Every", "three to five"},
			{"一个热点 key 过期", strings.Repeat("长", 800), "overflows 80x24 in Chinese"},
		},
	} {
		example, err := os.ReadFile("../../docs/examples/practice/" + name + "/breakdown.yaml")
		if err != nil {
			t.Fatal(err)
		}
		if page, _ := os.ReadFile("../../docs/questions.md"); !strings.Contains(string(page), string(example)) {
			t.Errorf("docs/questions.md does not show the example of %s as it is", name)
		}
		for _, edit := range edits {
			if got := firstProblem(t, name, strings.Replace(string(example), edit[0], edit[1], 1)); !strings.Contains(got, edit[2]) {
				t.Errorf("with %.30q for %q: got %s, want %s", edit[1], edit[0], got, edit[2])
			}
		}
	}
}
