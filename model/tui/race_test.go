package tui

import (
	"strings"
	"testing"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"cachelab/chapters"
)

// level opens the nth, counting from 1.
func level(t *testing.T, n int) *learner {
	l := open(t, "").press("/race", "enter")
	for range n - 1 {
		l.press("j")
	}
	return l.press("enter")
}

func TestBreakItByHandAndProveTheFix(t *testing.T) {
	l := level(t, 2).sees("par 7").press("1111222").sees("nothing broke", "!choose a fix")
	l.press("uuuu").sees("moves 3", "▸ SET v1").press("9222", "1").sees("You broke it in 7 moves", " !v1")

	l.press("enter").sees("It breaks.", "has 8 moves", "!SELECT")
	for range 9 {
		l.send(tick(time.Second))
	}
	if l.sees("↳ DEL", " !v1").wantsTicks() {
		t.Error("it ticks after the counterexample has ended")
	}
	l.press("enter", "down", "enter", "s").sees("It holds.", "Bounds:", "v1 refused", "!!v1")
	l.press("esc").sees("✗ breaks", "✓ holds").press("esc").sees("✓ 2", "your best 7")
}

func TestHintsComeOneByOneAndTheSolutionEarnsNoCredit(t *testing.T) {
	l := level(t, 1).press("i").sees("Hint 1 of 2").press("i").sees("Hint 2 of 2", "no credit")
	l.press("i", "s").sees("has 7 moves", " !v1").press("enter").sees("That is the solution.")
	l.press("r", "2", "1111", "22").sees("moves 7", "choose a fix").press("esc").sees("!✓", "!your best")
}

func TestFaultsAndTimersAreMoves(t *testing.T) {
	level(t, 4).sees("[2] Fail the next DEL").press("2111").sees("DEL fails", "You broke it in 4 moves")
	level(t, 6).sees("![3]", "↳ Timer").press("222").sees("[3] Timer")
}

func TestSearchCanBeLeft(t *testing.T) {
	l := level(t, 4).press("2111")
	search := l.app.press(tea.KeyMsg{Type: tea.KeyEnter})
	l.sees("Trying every order").press("esc")
	l.do(search)
	l.sees("choose a fix", "!breaks")
}

func TestClosingTableOpensItsCounterexamples(t *testing.T) {
	if testing.Short() {
		t.Skip("explores every level under every strategy")
	}
	l := level(t, 22).sees("!·  ", "!?  ").press("j").sees("[✗]", "It breaks")
	l.press("enter", "s").sees("DB first", " !v1").press("esc", "ll").sees("[✓]", "A lease is a token", "!cache.", "It holds")
	l.press("enter").sees("which fix holds").press(strings.Repeat("j", 10)).sees("[✗]", "this holds: release only your own")
}

func TestALessonLeadsToItsRacesExercisesDrillsAndBriefs(t *testing.T) {
	open(t, "delete-order").press(strings.Repeat("n", 16)).sees("write-order/cache.go").press("n").sees("lease/cache.go").press("n").sees("Quiz").press("esc").
		sees("[After “Delete order”]", "▸  Q", "The slow reader", "Workshop", "Incident drill").
		press(strings.Repeat("j", 20)).sees("▸      Design round").press(strings.Repeat("k", 20), "jj", "enter").sees("The slow reader", "par 7")
}

func TestATeachersLessonCanEndInTheLab(t *testing.T) {
	const text = `{id: own, then: race-lab, scenario: {script: [{read: 1}]}, runs: {a: {}}, steps: [{run: a, en: Look., zh: 看。}]}`
	lesson, err := chapters.ReadLesson("own.yaml", strings.NewReader(text))
	if err != nil {
		t.Fatal(err)
	}
	l := open(t, "")
	l.app.learn(lesson, 1)
	l.press("n").sees("[Race lab]", "The slow reader")
}

func TestNextGoesThroughEveryLevelAndEndsAtTheList(t *testing.T) {
	l := level(t, 1)
	for _, next := range l.app.library().Levels {
		l.sees(next.Title.EN).press("n")
	}
	l.sees("The closing table")
}

func TestAHintShowsEvenWhenEveryoneHasFinished(t *testing.T) {
	level(t, 1).sees("You choose who runs next").press("１", "222", "i").sees("nothing broke", "Hint 1 of 2")
}

func TestAFixIsExplainedBeforeItIsTried(t *testing.T) {
	level(t, 2).press("1112221").sees("a timer deletes again").press("down").sees("A lease is a token", "!a timer deletes again")
}

func TestTheLabHasItsOwnHelp(t *testing.T) {
	level(t, 1).press("?").sees("move that actor one step", "on server 2", "!In a lesson")
}

func TestTheDatabaseHasItsRowBeforeTheFirstMove(t *testing.T) {
	level(t, 2).sees("v1  -")
}

func TestAStrayDigitAfterTheWinningMoveChoosesNothing(t *testing.T) {
	level(t, 2).press("1112221", "123").sees("choose a fix", "▸ delete twice", "!holds", "!breaks")
}

func TestComingStepsFollowTheOthersMoves(t *testing.T) {
	l := level(t, 1).sees("▸ GET → v1", "▸ DEL · UPDATE · COMMIT v2", "!SELECT", "!That move changed")
	l.press("2").sees("▸ GET → miss* · SELECT → v1*", "✓ DEL ▸ UPDATE", "changed the coming steps of Reader 1")
	l.press("2").sees("▸ GET → miss · SELECT → v1 ·", "!That move changed")
	l.press("2").sees("▸ GET → miss · SELECT → v2*")
	l.press("uuu").sees("▸ GET → v1", "!SELECT")
}

func TestACallerThatLeavesCancelsTheDelete(t *testing.T) {
	l := level(t, 15).sees("Writer 1's caller leaves  ○ not now").press("11").sees("▸ DEL", "!not now")
	l.press("2").sees("▸ DEL is cancelled*").press("1").sees("You broke it in 4 moves", "DEL is cancelled")
}
