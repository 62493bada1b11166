package tui

import (
	"flag"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"cachelab/chapters"
	"cachelab/model/study"
)

var (
	stressSeed  = flag.Uint64("stress.seed", 1, "of TestRandomInputOnEveryScreen")
	stressTimes = flag.Int("stress.times", 1, "multiplies its length")
)

// tour is the way to one place, as placeOf names it.
type tour struct {
	place  string
	start  Start
	keys   string // once
	repeat string // until it is there
}

func library(t *testing.T) *chapters.Library {
	course, err := builtIn()
	if err != nil {
		t.Fatal(err)
	}
	lib, err := course.Library()
	if err != nil {
		t.Fatal(err)
	}
	return lib
}

func tours(t *testing.T, lib *chapters.Library) []tour {
	lesson := func(id string) Start { return func(a *App) tea.Cmd { return a.learnByID(id) } }
	interview, race, drill := Interview(study.Request{Topic: "redis", Seed: 1}, 2*time.Second), Races(lib.Levels[0]), Drills(lib.Drills[0])
	exercise := atExercise(t, "singleflight")
	all := []tour{
		{place: "menu Lessons"},
		{place: "menu Practice", keys: "tab"},
		{place: "menu Look up", keys: "tab tab"},
		{place: "finder typing", keys: "/lock"},
		{place: "menu By topic", keys: "/By␣topic enter"},
		{place: "menu Every card", keys: "/Every␣card enter"},
		{place: "menu Glossary", keys: "/Glossary enter"},
		{place: "menu Cheat sheet", keys: "/Cheat␣sheet enter"},
		{place: "menu A week to an interview", keys: "j j enter"},
		{place: "menu Race lab", start: Races(nil)},
		{place: "menu Incident drills", start: Drills(nil)},
		{place: "menu After “Breakdown”", start: afterLesson(t, "breakdown")},
		{place: "help", keys: "?"},

		{place: "player", start: lesson("delete-order")},
		{place: "player question", start: lesson("breakdown"), repeat: "n"},
		{place: "player goal", start: lesson("breakdown"), repeat: "n"},
		{place: "player interview", start: lesson("delete-order"), repeat: "n"},
		{place: "player settings", start: lesson("breakdown"), keys: "t"},
		{place: "player settings typing", start: lesson("delete-order"), keys: "t enter"},
		{place: "player rig", start: lesson("durability")},
		{place: "player rig settings", start: lesson("lru"), keys: "t"},
		{place: "player rig guess", start: lesson("lru"), repeat: "n"},
		{place: "player rig goal typing", start: lesson("lru"), repeat: "n enter"},

		{place: "race", start: race},
		{place: "race broken", start: race, keys: strings.Repeat("i ", len(lib.Levels[0].Hints)+1) + "esc"},
		{place: "trial", start: race, repeat: "i"},
		{place: "matrix", start: Races(nil), keys: "end enter"},

		{place: "mock answering", start: interview},
		{place: "mock answering typing", start: interview, keys: "tab"},
		{place: "mock ticking", start: interview, keys: "enter"},
		{place: "mock script", start: interview, keys: "enter enter"},
		{place: "report Mock interview · Persistence and failover", start: interview, keys: "enter enter esc"},
		{place: "report Your progress", keys: "/Your␣progress enter"},

		{place: "playground", start: Sandbox(nil)},
		{place: "playground settingsTray", start: Sandbox(nil), keys: "t"},
		{place: "playground settingsTray typing", start: Sandbox(nil), keys: "t enter"},
		{place: "playground consoleTray typing", start: Sandbox(nil), keys: ":"},
		{place: "playground saveTray typing", start: Sandbox(nil), keys: "S"},
		{place: "incident alerted", start: drill},
		{place: "incident diagnosing", start: drill, keys: "enter"},
		{place: "incident responding", start: drill, keys: "enter 1"},
		{place: "review", start: drill, keys: "enter 1 s"},

		{place: "notice Workshop", start: func(a *App) tea.Cmd { return Workshop(t.TempDir())(a) }},
		{place: "menu Workshop", start: Workshop(""), repeat: "enter"},
		{place: "bench", start: exercise},
		{place: "bench fault", start: exercise, keys: "j j"},
		{place: "notice Workshop 6 · Singleflight by hand", start: exercise, keys: "c"},
		{place: "reading", start: exercise, keys: "c enter"},
		{place: "runReplay", start: exercise, keys: "enter"},
		{place: "orderReplay", start: exercise, keys: "j enter"},
		{place: "player code", start: lesson("delete-order"), repeat: "n"},
	}
	all = append(all, roundTours()...)
	for kind, id := range questionOfEachKind(t, lib) {
		only := Quiz(study.Request{Mode: study.Practice, Only: []string{id}, Seed: 1})
		all = append(all, tour{place: "quiz " + quizKinds[kind], start: only}, tour{place: "quiz " + quizKinds[kind] + " answered", start: only, keys: "i"})
		if kind == 0 {
			all = append(all, tour{place: "report Quiz", start: only, keys: "i enter"})
		}
	}
	return all
}

func afterLesson(t *testing.T, id string) Start {
	return func(a *App) tea.Cmd {
		lesson, err := a.course.Find(id)
		if err != nil {
			t.Fatal(err)
		}
		a.offerPractice(lesson)
		return nil
	}
}

var quizKinds = [...]string{chapters.OneChoice: "one", chapters.SeveralChoices: "several", chapters.InOrder: "order", chapters.Typed: "number", "watch"}

func kindOf(asked *chapters.Asked) int {
	if asked.Watch != nil {
		return len(quizKinds) - 1
	}
	return int(asked.Kind)
}

func questionOfEachKind(t *testing.T, lib *chapters.Library) (ids [len(quizKinds)]string) {
	for _, q := range lib.Questions {
		asked, err := q.Ask(t.Context(), 0)
		if err != nil {
			t.Fatal(err)
		}
		if ids[kindOf(asked)] = q.ID; !slices.Contains(ids[:], "") {
			break
		}
	}
	return ids
}

// placeOf is the type of the screen on top, and then its state.
func placeOf(a *App) string {
	words := []string{reflect.Indirect(reflect.ValueOf(a.top())).Type().Name()}
	say := func(when bool, word string) {
		if when {
			words = append(words, word)
		}
	}
	switch s := a.top().(type) {
	case *menu:
		say(true, s.tabs[s.tab].title.EN)
	case *report:
		say(true, s.title.EN)
	case *player:
		settings := s.tweak != nil && s.tweak.open
		say(s.waiting(), "waiting")
		say(s.page >= len(s.lesson.Steps) && s.takeAway == nil, "interview")
		say(s.takeAway != nil, "code")
		say(s.ready() != nil && s.ready().Step.Run.Scenario.Rig != nil, "rig")
		say(s.asking(), "question")
		say(s.guessing(), "guess")
		say(s.tasked() && !settings, "goal")
		say(settings, "settings")
	case *notice:
		say(true, s.page.Title.EN)
	case *bench:
		say(s.fault() != nil, "fault")
	case *race:
		say(s.broken(), "broken")
	case *quiz:
		if s.sheet != nil {
			say(true, quizKinds[kindOf(s.sheet.Asked)])
		}
		say(s.answer != nil, "answered")
	case *mock:
		say(true, []string{"answering", "ticking", "script"}[min(s.page, modelAnswer)])
	case *playground:
		if s.tray != nil {
			say(true, reflect.TypeOf(s.tray).Elem().Name())
		}
	case *incident:
		if s.alert {
			return "incident alerted"
		}
		return "incident " + [...]string{diagnosing: "diagnosing", responding: "responding"}[s.phase]
	case *round:
		say(true, reflect.TypeOf(s.part).Elem().Name())
		switch part := s.part.(type) {
		case *roundEstimate:
			say(part.settled(), "answered")
		case *roundDesign:
			say(s.Problem != nil, "impossible")
		case *roundWatch:
			say(part.trial().Explored, "explored")
		}
	case *review:
		say(s.pages == nil, "waiting")
	}
	say(a.top().typing(), "typing")
	return strings.Join(words, " ")
}

// screenTypes reads this package for every type with a view that is a screen or a tray.
func screenTypes(t *testing.T) (names []string) {
	files, _ := filepath.Glob("*.go")
	for _, name := range files {
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, 0)
		if err != nil {
			t.Fatal(err)
		}
		for _, decl := range file.Decls {
			if f, ok := decl.(*ast.FuncDecl); ok && f.Name.Name == "view" && f.Recv != nil &&
				slices.Contains([]string{"parts.Screen", "live.Tray"}, types.ExprString(f.Type.Results.List[0].Type)) {
				names = append(names, strings.TrimPrefix(types.ExprString(f.Recv.List[0].Type), "*"))
			}
		}
	}
	if len(names) == 0 {
		t.Fatal("found no screen")
	}
	return names
}

// Each place gets every sort of input, and then the monkey wanders on from it.
// For a longer run: go test ./model/tui -run RandomInput -stress.seed 2 -stress.times 20
func TestRandomInputOnEveryScreen(t *testing.T) {
	if testing.Short() {
		t.Skip("opens every lesson and screen")
	}
	lib := library(t)
	course, _ := builtIn()
	all := tours(t, lib)
	for _, name := range screenTypes(t) {
		if !slices.ContainsFunc(all, func(to tour) bool { return slices.Contains(strings.Fields(to.place), name) }) {
			t.Errorf("no tour goes to the screen %s", name)
		}
	}
	t.Chdir(t.TempDir()) // the sandbox saves here

	inputs := 0
	run := func(name string, play func(*monkey)) {
		t.Run(name, func(t *testing.T) {
			before := goroutines()
			m := newMonkey(t, *stressSeed)
			for range *stressTimes {
				play(m)
				m.goHome()
			}
			m.leftNothingRunning(before)
			inputs += len(m.history)
		})
	}
	for _, to := range all {
		run(to.place, func(m *monkey) {
			for _, input := range []func(){m.resize, m.paste, m.key, m.key, m.key} {
				m.reach(to)
				input()
			}
			m.wander(60)
		})
	}
	for _, listing := range course.Listings() {
		run("lesson "+listing.ID, func(m *monkey) {
			lesson, err := listing.Open()
			if err != nil {
				m.Fatal(err)
			}
			m.Cleanup(func() { delete(labs, lesson) }) // all the course's runs together take gigabytes
			m.start(func(a *App) tea.Cmd { return newPlayer(a, lesson, m.IntN(len(lesson.Steps))).open() })
			m.wander(30)
		})
	}
	for _, level := range lib.Levels {
		run("level "+level.ID, func(m *monkey) {
			m.start(Races(level))
			m.wander(40)
		})
	}
	t.Logf("%d inputs", inputs)
}
