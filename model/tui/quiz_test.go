package tui

import (
	"fmt"
	"slices"
	"testing"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"cachelab/chapters"
	"cachelab/model/study"
	"cachelab/sim/lang"
)

var monday = time.Date(2026, 3, 2, 20, 0, 0, 0, time.UTC)

// begin opens the app on a journal, so many days after monday.
func begin(t *testing.T, j *study.Journal, day int, start Start) *learner {
	course, err := builtIn()
	if err != nil {
		t.Fatal(err)
	}
	j.Now = func() time.Time { return monday.AddDate(0, 0, day) }
	o := options(j)
	o.Workbench = madeUpBench(t)
	return sit(t, New(t.Context(), course, start, o))
}

func asked(t *testing.T, ids ...string) *learner {
	return begin(t, study.NewJournal(), 0, Quiz(study.Request{Mode: study.Practice, Only: ids, Seed: 1}))
}

func (l *learner) sheet() *study.Sheet { return l.app.top().(*quiz).sheet }

// digit is the key of the option that was written nth.
func (l *learner) digit(n int) string { return fmt.Sprint(slices.Index(l.sheet().Shown, n) + 1) }

func (l *learner) digits(right bool) (keys []string) {
	for n, option := range l.sheet().Options {
		if option.Right == right {
			keys = append(keys, l.digit(n))
		}
	}
	return keys
}

// answers gives the right answer to any kind of question, with the keys that a learner would.
func (l *learner) answers() *learner {
	l.Helper()
	switch s := l.sheet(); s.Kind {
	case chapters.Typed:
		l.press(lang.Number(s.Number.Value), "enter")
	case chapters.OneChoice:
		l.press(l.digits(true)...)
	case chapters.SeveralChoices:
		l.press(l.digits(true)...).press("enter")
	case chapters.InOrder:
		for n := range s.Options {
			l.press(l.digit(n))
		}
		l.press("enter")
	}
	return l.sees("✓ Right.")
}

func TestEachWrongOptionHasItsOwnExplanation(t *testing.T) {
	l := asked(t, "breakdown-three-incidents")
	l.press(l.digits(false)[0]).sees("✗ Not quite", "0 of 1 right")
	for n, option := range l.sheet().Options {
		if !option.Right {
			l.press(l.digit(n)).sees("[" + l.digit(n) + "] " + option.Why.EN[:30])
		}
	}
	if l.press("L").sees("✗ 不对", "答对 0/1"); l.app.Journal.Answers != 1 {
		t.Errorf("looking at the options made %d answers", l.app.Journal.Answers)
	}
}

func TestOneEnterTooManyAnswersNothing(t *testing.T) {
	for _, id := range []string{"three-incidents", "watch-local", "flight-order", "flights"} {
		if l := asked(t, "breakdown-"+id).press("enter", "space", "enter"); l.app.Journal.Answers != 0 {
			t.Errorf("%s was answered", id)
		}
	}
	asked(t, "breakdown-right-cure").press("enter", "down", "enter").sees("![✓]", "Several are right")
	asked(t, "breakdown-three-incidents").press("down", "enter").sees(" of 1 right")
}

func TestSeveralChoicesAndOrder(t *testing.T) {
	l := asked(t, "breakdown-right-cure")
	l.press(l.digits(true)[0], l.digits(false)[0], "u").sees("[✓]").press("enter").sees("✗ Not quite", "✓ ", " → ")

	l = asked(t, "breakdown-flight-order")
	l.press(l.digit(1), l.digit(0), l.digit(2), l.digit(3)).sees("[4]", "![5]").press(l.digit(4), "enter").sees("yours was 2 1 3 4 5")
}

func TestTypedAnswerIsEchoedBeforeItIsMarked(t *testing.T) {
	l := asked(t, "breakdown-flights")
	l.press("1.5.2", "enter").sees("Not a number yet", "!Not quite").press("esc")
	l.press("1,5", "enter").sees("1,5 could be 1.5 or 15", "!Not quite").press("esc", "１．２ｋ").sees("= 1,200")
	l.press("enter").sees("You said 1,200", "The run gave "+lang.Number(l.sheet().Number.Value))

	l = asked(t, "breakdown-flights")
	l.send(tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune(lang.Number(l.sheet().Number.Value)), Paste: true})
	if l.press(" queries", "enter").sees("✓ Right."); l.quit {
		t.Error("the q of queries quit")
	}
}

func TestRunPlaysUnderItsQuestionAndAgainAfterIt(t *testing.T) {
	l := asked(t, "breakdown-watch-local").sees("0.000s", "both queried the DB")
	if !l.wantsTicks() || l.press("s").sees("SELECT → v1").answers().wantsTicks() {
		t.Error("it does not play, or plays on under the explanation")
	}
	l.press("r").sees("0.000s", "✓ ", "back to the answer").press("esc").sees("✓ Right.")
}

func TestOneKeyOpensTheStepAndAnotherReturns(t *testing.T) {
	l := asked(t, "breakdown-leader-fails").press("w").sees("!Q9").press("i")
	before := l.app.View()
	lesson, step, _ := l.app.course.Demonstration(l.sheet().Question)
	l.press("w").sees("Breakdown · Q9", fmt.Sprintf(" %d/%d ", step+1, lesson.Length()), "esc back to the question", "!Predict.")
	if l.press("esc").app.View() != before || len(l.app.Journal.Steps) > 0 {
		t.Errorf("it did not come back, or moved the learner's place to %v", l.app.Journal.Steps)
	}
}

func TestVisitToAGoalShowsItsSolution(t *testing.T) {
	l := asked(t, "breakdown-leader-fails").press("i")
	lesson, _, _ := l.app.course.Demonstration(l.sheet().Question)
	q := *l.sheet().Question
	q.Step = lesson.Steps[slices.IndexFunc(lesson.Steps, func(s *chapters.Step) bool { return s.Goal != nil })].ID
	l.sheet().Question = &q
	l.press("w").sees("A solution", "esc back to the question").press("esc").sees("Added to your mistakes")
}

func TestAWeekOfPractice(t *testing.T) {
	j := study.NewJournal()
	l := begin(t, j, 0, nil).press("tab", "jjjjjjj", "enter").sees("Nothing is due", "1  Diagnostic").press("enter").sees("1/12")
	lesson, _ := l.app.course.Listing(l.sheet().Lesson)
	missed := l.sheet().ID
	l.press("i", "enter").answers().press("enter", "esc")
	l.sees("1 of 2 right.", "Next review: tomorrow, 2 questions", "1  Lesson: "+lesson.Title.EN, "!2  Lesson")
	l.press("enter").sees(lesson.Title.EN, "!What next").press("esc", "esc").sees("0   Due for review", "1   Past mistakes")

	l = begin(t, j, 0, Quiz(study.Request{Mode: study.Mistakes})).sees("1/1")
	if l.sheet().ID != missed {
		t.Errorf("it asks %s", l.sheet().ID)
	}
	l.press("i", "enter", "2").answers().press("enter", "enter", "tab").sees("0   Past mistakes")

	l = begin(t, j, 1, nil).sees("questions due: 2").press("tab", "jjjjjjj", "enter")
	l.answers().press("enter").answers().press("enter").sees("2 of 2 right.", "tomorrow, 1 question.")
	begin(t, j, 2, Quiz(study.Request{Mode: study.Review})).answers().press("enter").sees("Monday 9 March, 1 question.")
	begin(t, j, 3, Quiz(study.Request{Mode: study.Review})).sees("Next review: Monday 9 March").press("L").sees("3 月 9 日")
}

func TestCramAndItsRetryScheduleNothing(t *testing.T) {
	l := begin(t, study.NewJournal(), 0, Quiz(study.Request{Mode: study.Cram, Lesson: "breakdown", Count: 1})).sees("Cram · Breakdown")
	l.press("i", "enter").sees("schedule is as it was").press("2").answers()
	if j := l.app.Journal; j.Answers != 2 || !j.NextDue(l.app.library().Questions).IsZero() {
		t.Errorf("got %+v", j.Questions)
	}
}

func TestPerfectDiagnosticLeadsToAnInterview(t *testing.T) {
	l := begin(t, study.NewJournal(), 0, Quiz(study.Request{Mode: study.Diagnostic, Seed: 2}))
	for range 12 {
		l.answers().press("enter")
	}
	l.sees("12 of 12 right.", "!Lesson:").press("enter").sees("Mock interview", "1:30")
}
