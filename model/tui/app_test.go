package tui

import (
	"fmt"
	"io"
	"strings"
	"sync"
	"testing"
	"time"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/lipgloss"
	"github.com/charmbracelet/x/exp/teatest"

	"cachelab/chapters"
	"cachelab/model/search"
	"cachelab/model/study"
	"cachelab/sim/lang"
	"cachelab/views/canvas"
)

// learner drives the app with no terminal and no clock: background work is
// done at once, and time passes only when asked to.
type learner struct {
	*testing.T
	app  *App
	quit bool
}

// The course is shared, since reading it takes longer than most tests.
var builtIn = sync.OnceValues(chapters.BuiltIn)

func options(journal *study.Journal) Options {
	theme := canvas.NewTheme(lipgloss.NewRenderer(io.Discard), canvas.Unknown, false)
	return Options{Lang: lang.EN, Theme: theme, Journal: journal, Seed: func() uint64 { return 1 }, Lab: sharedLab}
}

var labs = map[*chapters.Lesson]*chapters.Lab{}

// sharedLab makes each run once for all the tests that do their background work in turn.
func sharedLab(lesson *chapters.Lesson) *chapters.Lab {
	if labs[lesson] == nil {
		labs[lesson] = chapters.NewLab(lesson)
	}
	return labs[lesson]
}

func newApp(t *testing.T, id string, noMotion bool) *App {
	course, err := builtIn()
	if err != nil {
		t.Fatal(err)
	}
	var start Start
	if lesson, err := course.Find(id); err == nil {
		start = LessonAt(lesson, 0)
	}
	o := options(study.NewJournal())
	o.NoMotion = noMotion
	return New(t.Context(), course, start, o)
}

func open(t *testing.T, id string) *learner { return sit(t, newApp(t, id, false)) }

var indexes = map[indexed]func() *search.Index{}

// indexed is all that an index is made from.
type indexed struct {
	course *chapters.Course
	pages  string
}

// shareIndex saves each of some hundreds of apps from folding the whole course again.
func shareIndex(app *App) {
	key := indexed{course: app.course}
	for _, page := range app.pages() {
		key.pages += fmt.Sprint(pageID(page), page.Title, page.About)
	}
	if indexes[key] == nil {
		indexes[key] = app.index
	}
	app.index = indexes[key]
}

func sit(t *testing.T, app *App) *learner {
	shareIndex(app)
	l := &learner{T: t, app: app}
	l.send(tea.WindowSizeMsg{Width: 80, Height: 24})
	t.Cleanup(func() { // a live run's coroutines would outlast the test
		for len(app.stack) > 1 {
			app.pop()
		}
		l.do(tea.Batch(app.chores...))
	})
	if known := estimates[app.course]; known != nil { // Init, less the reading that is the same for each app
		l.do(guarded(app.first))
		app.library()
		app.estimates = known
		l.do(app.buildIndex)
		return l
	}
	l.do(app.Init())
	estimates[app.course] = app.estimates
	return l
}

var estimates = map[*chapters.Course]study.Estimates{}

func (l *learner) send(msg tea.Msg) {
	l.app.ticking = true // so that it asks for no real tick
	if elapsed, ok := msg.(tick); ok {
		l.app.top().advance(time.Duration(elapsed))
		return
	}
	_, cmd := l.app.Update(msg)
	l.do(cmd)
}

func (l *learner) do(cmd tea.Cmd) {
	if cmd == nil {
		return
	}
	switch msg := cmd().(type) {
	case tea.BatchMsg:
		for _, cmd := range msg {
			l.do(cmd)
		}
	case tea.QuitMsg:
		l.quit = true
	default:
		l.send(msg)
	}
}

var named = map[string]tea.KeyType{
	"enter": tea.KeyEnter, "esc": tea.KeyEsc, "tab": tea.KeyTab, "space": tea.KeySpace, "up": tea.KeyUp, "down": tea.KeyDown,
	"left": tea.KeyLeft, "right": tea.KeyRight, "ctrl+u": tea.KeyCtrlU, "ctrl+c": tea.KeyCtrlC, "backspace": tea.KeyBackspace, "end": tea.KeyEnd,
}

// press sends each word as one message: a named key, or a burst of typing.
func (l *learner) press(words ...string) *learner {
	for _, word := range words {
		l.send(keyNamed(word))
	}
	return l
}

func keyNamed(word string) tea.KeyMsg {
	if kind, ok := named[word]; ok {
		return tea.KeyMsg{Type: kind}
	}
	return tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune(word)}
}

func (l *learner) sees(texts ...string) *learner {
	l.Helper()
	for _, text := range texts {
		text, absent := strings.CutPrefix(text, "!")
		if strings.Contains(l.app.View(), text) == absent {
			l.Fatalf("%q: want it absent: %v\n%s", text, absent, l.app.View())
		}
	}
	return l
}

func (l *learner) wantsTicks() bool {
	l.app.ticking = false
	return l.app.nextTick() != nil
}

func TestARequestMovesAfterOneKey(t *testing.T) {
	l := open(t, "").press("enter")
	places := map[int]bool{}
	for range 60 {
		l.send(tick(frameTime))
		for line := range strings.Lines(l.app.View()) {
			if wire, _, found := strings.Cut(line, "●"); found && strings.Contains(line, "▸") {
				places[len(wire)] = true
			}
		}
	}
	if len(places) < 3 {
		t.Errorf("in the first two seconds it was at %v", places)
	}
}

// The real program loop, with real ticks and background runs.
func TestPlayALessonWithRealKeyPresses(t *testing.T) {
	if testing.Short() {
		t.Skip("plays in real time")
	}
	app := newApp(t, "", false)
	app.Lab = chapters.NewLab
	tm := teatest.NewTestModel(t, app, teatest.WithInitialTermSize(80, 24))
	for _, act := range []struct{ keys, until string }{
		{"/breakdown\r", "sim time"},
		{"++++", "200 hits"},
		{"\r", "Predict."},
		{"1", "Right: one each, 200"},
		{"\r", "72 readers time out"},
		{"\r", "Add L1"},
		{"2", "You said"},
		{"\r", "four proposals"},
		{"3", "You did it"},
		{"\r", "Follow one reader"},
		{"\r", "Now attack it"},
		{"\rjjlljll", "You did it"},
		{"\r", "Back to one hot key"},
		{"\r", "Sharing has a price"},
		{"\r", "hiccup"},
		{"3", "Right: all 200"},
		{"\r", "with L1"},
		{"\r", "Answer aloud"},
		{"\rL", "缓存击穿是指"},
		{"\r\r\r\r\r", "可以直接用的代码"},
		{"\r", "测验 · 缓存击穿"},
		{"\x1b", "趁热练一练"},
		{"\x1b", "✓ 课程"},
		{"\x1b", "下一课"},
	} {
		for _, r := range act.keys {
			if r < ' ' {
				tm.Send(tea.KeyMsg{Type: tea.KeyType(r)})
			} else {
				tm.Type(string(r))
			}
		}
		teatest.WaitFor(t, tm.Output(), func(out []byte) bool { return strings.Contains(string(out), act.until) },
			teatest.WithDuration(time.Minute), teatest.WithCheckInterval(5*time.Millisecond))
	}
	tm.Type("q")
	tm.WaitFinished(t, teatest.WithFinalTimeout(time.Minute))
}

func TestLearnerOwnsTime(t *testing.T) {
	l := open(t, "delete-order")
	start := l.press("space").app.View()
	l.send(tick(time.Second))
	if l.app.View() != start {
		t.Error("it moved while paused")
	}
	l.press("right", "l").sees("1 waiting")
	if l.press("left", "h").app.View() != start {
		t.Error("two forward and two back is not where it began")
	}
	l.press("down").sees("v1 becomes v2").press("j").sees("the old copy goes").press("up").sees("v1 becomes v2")
	l.press("s").sees("DB queries 1", "r replay").press("r").sees("DB queries 0", "▶ 1×")
	l.press("++").sees("4×").press("-").sees("2×")
	l.sees("!dbThenDelete").press("c").sees("dbThenDelete").press("c").sees("!dbThenDelete", "app server").press("tab").sees("Events")
	l.press("n").sees("2/11").press("p").sees("1/11").press("esc").sees("choose")
}

func TestFollowingGoesFromTheWorstOffToNone(t *testing.T) {
	l := open(t, "breakdown").press("nn").sees("!◉")
	l.press("f", "s").sees("◉ Request #", "times out", "follow next")
	l.press("f", "s").sees("◉ Request #", "returns v1", "!times out")
	l.press("f", "f").sees("!◉", "follow one")
}

func TestNothingTicksWhileNothingMoves(t *testing.T) {
	l := open(t, "")
	for _, c := range []struct {
		key   string
		ticks bool
	}{
		{"/", false}, {"delete-order", false}, {"enter", true}, {"space", false}, {"space", true},
		{"?", false}, {"esc", true}, {"s", false}, {"n", false}, {"1", true},
	} {
		if got := l.press(c.key).wantsTicks(); got != c.ticks {
			t.Errorf("after %s, ticking is %v", c.key, got)
		}
	}
}

func TestNoMotionShowsTheEndState(t *testing.T) {
	l := sit(t, newApp(t, "breakdown", true)).sees("200 hits")
	if l.press("n").sees("DB queries 0").press("1").sees("DB queries 200").wantsTicks() {
		t.Error("it ticks")
	}
}

func TestSmallWindowSaysSoAndTheLessonResumes(t *testing.T) {
	l := open(t, "delete-order")
	l.send(tick(time.Second))
	before := l.app.View()
	l.send(tea.WindowSizeMsg{Width: 79, Height: 24})
	if l.press("n").sees("Needs 80x24").wantsTicks() {
		t.Error("it plays on unseen")
	}
	if l.send(tea.WindowSizeMsg{Width: 80, Height: 24}); l.app.View() != before {
		t.Error("it did not resume where it was")
	}
}

func TestFastTypingIsSplitButAPasteIsNot(t *testing.T) {
	l := open(t, "breakdown").press("nnn").sees(" 4/")
	l.send(tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune("nq"), Paste: true})
	l.sees(" 4/")
	l.send(tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune("/"), Alt: true}) // esc, then /
	l.press("qL?").sees("Nothing matches")
	l.send(tea.KeyMsg{Type: tea.KeyCtrlU})
	l.send(tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune("雪崩"), Paste: true})
	if l.sees("▸  lesson Q8 Avalanche").quit {
		t.Error("a q that was pasted, or typed in a field, quit")
	}
	if !l.press("ctrl+c").quit {
		t.Error("ctrl+c did not quit from a field")
	}
}

func TestCtrlZSuspends(t *testing.T) {
	if cmd := open(t, "").app.press(tea.KeyMsg{Type: tea.KeyCtrlZ}); cmd == nil || cmd() != (tea.SuspendMsg{}) {
		t.Error("it did not suspend")
	}
}

// choose moves to a row of the open settings panel.
func (l *learner) choose(path string) *learner {
	l.Helper()
	l.press(strings.Repeat("k", 60))
	for range 60 {
		if strings.Contains(l.app.View(), "─ "+path+" ┐") {
			return l
		}
		l.press("j")
	}
	l.Fatalf("no setting %s", path)
	return l
}

func TestTweakRerunsAndCompares(t *testing.T) {
	l := open(t, "breakdown").press("nnt").choose("cache.singleflight").press("right")
	l.sees("You changed: Singleflight → on", "!no help to those").press("esc", "s").sees("DB queries 1 ", "DB queries 200").press("t")

	l.choose("db.latency").press("enter", "ctrl+u", "5", "enter").sees("needs a unit, such as 5s", "run it")
	l.press("s", "enter").sees("Singleflight → on; DB latency → 5s", "500 ms      200")

	l.choose("script.2").press("enter", "ctrl+u", "{read: 2, count: 7}", "enter", "esc", "s").sees("absent ids 7", "!Settings")
	l.press("u").sees("no help to those", "!You changed")

	l.press("t").choose("cache.l1").press("right").sees("You changed").press("left").sees("no help to those")
}

func TestLearnerTypesKeysForTheFilter(t *testing.T) {
	l := open(t, "bloom-filter").press("nn", "enter", "enter").sees("needs a key")
	l.press("q，[a]: apple", "enter", "s").sees("Not yet.", "1 really there", "apple")
	l.press("t", "苹果", "enter", "s").sees("You did it", "pass (false)")
}

func TestOvertakenRerunIsDropped(t *testing.T) {
	l := open(t, "breakdown").press("t").choose("cache.ttl")
	late := l.app.press(tea.KeyMsg{Type: tea.KeyRight})
	l.press("n")
	l.do(late)
	l.sees("Predict.", "!You changed", "DB queries 0")
}

func TestStepThatIsNotReadyShowsProgressAndCanBeLeft(t *testing.T) {
	l := &learner{T: t, app: newApp(t, "avalanche", false)}
	l.send(tea.WindowSizeMsg{Width: 80, Height: 24})
	l.sees("!Running the cache").waits(time.Second).sees("Running the cache").press("esc")
	l.do(l.app.Init())
	l.sees("choose")
}
