package tui

import (
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"cachelab/chapters"
	"cachelab/model/study"
	"cachelab/sim/lang"
)

var roundsFolder, _ = filepath.Abs("../stage/testdata/rounds") // some tests change folder

// canteen is a brief whose trials take no time.
var canteen = sync.OnceValue(func() *chapters.Brief {
	course, _ := chapters.BuiltIn()
	added, err := course.AddFolder(roundsFolder)
	if err != nil {
		panic(err)
	}
	return added.Briefs[0]
})

// inRound opens the round as it would have been saved.
func inRound(saved study.Round) Start {
	return func(a *App) tea.Cmd {
		a.Journal.SaveRound(canteen().ID, saved)
		return Rounds(canteen())(a)
	}
}

func roundTours() []tour {
	at := func(phase study.Phase) Start { return inRound(study.Round{Phase: phase}) }
	return []tour{
		{place: "menu Design round", start: Rounds(nil)},
		{place: "round roundAsk", start: at(study.Asking)},
		{place: "round roundEstimate", start: at(study.Estimating)},
		{place: "round roundEstimate typing", start: at(study.Estimating), keys: "4"},
		{place: "round roundEstimate answered", start: at(study.Estimating), keys: "4 enter"},
		{place: "round roundDesign", start: at(study.Designing)},
		{place: "round roundDesign impossible", start: inRound(study.Round{Phase: study.OnTrial, Design: chapters.Design{"news": "log", "breaker": "on"}})},
		{place: "roundNotes", start: at(study.Designing), keys: "tab"},
		{place: "round roundWatch", start: at(study.Designing), keys: "enter"},
		{place: "round roundWatch explored", start: at(study.Designing), repeat: "enter"},
		{place: "round roundBoard", start: at(study.OnTrial)},
		{place: "round roundTwist", start: at(study.AtTwist)},
		{place: "round roundReview", start: at(study.InReview)},
		{place: "round roundReview typing", start: at(study.InReview), keys: "S"},
		{place: "notice A canteen's menu", start: at(study.Designing), keys: "R"},
	}
}

func sitRound(t *testing.T, journal *study.Journal) *learner {
	return begin(t, journal, 0, Rounds(canteen()))
}

func TestARoundPlayedWell(t *testing.T) {
	j := study.NewJournal()
	l := sitRound(t, j).sees("[Ask]", "2 left", "!2,500")
	l.press("enter").sees("2,500, who each look", "1 left").press("enter", "enter").sees("straight in the database", "0 left")
	l.press("3").sees("!On Fridays").press("enter").sees("[Estimate]", "2,500, who each look", "!must guess")
	l.press("0.4k").sees("= 400").press("enter").sees("✓ Close enough", "2,500 ÷ 5 = 500")
	l.press("enter", "3 ms", "enter").sees("!✓", "!✗").press("esc", "2000 KB", "enter").sees("You said 2 MB")

	l.press("enter").sees("[Design]", "$10 a month, of $200", "Prices are made up", "at 1/10 scale", "!singleflight")
	l.press("right", "down").sees("on +$40").press("right").sees("$50 a month", "singleflight")
	l.press("enter").sees("[Trials]", "Noon", "1/3", "○ failed requests", "!Passed")
	l.send(tick(time.Minute))
	l.sees("✓ Passed").press("enter").sees("The soup runs out", "!had you asked").press("enter", "enter").sees("In every order", "!It breaks")
	l.press("enter").sees("✗ It breaks", "A slow reader").press("enter").sees("2 of 3 trials passed", "▸ ✗ In every order")

	l.press("enter").sees("[Design]", "It failed In every order").press("down", "right").sees("Leases*")
	l.press("enter").sees("In every order").press("enter").sees("✓ It holds").press("enter").sees("passes every trial")
	l.press("enter").sees("[Twist]", "2 seconds", "from $200 to $500", "2 of 3 trials passed")
	l.press("enter").sees("[Twist: Trials]", "The soup runs out").press("enter").sees("✗ Failed").press("enter", "enter").sees("[Twist: Design]")
	l.press("down", "down", "right", "enter", "esc").sees("passes every trial").press("enter").sees("[Review]", "2 of the 2", "2 of 2 within")
	if l.wantsTicks() {
		t.Error("the review ticks")
	}
	l.press("right").sees("No design that passes is known to cost less")
	l.press("right", "right", "right", "right", "right").sees("I merge its loads", "Follow the change log").press("enter").sees("[Design round]")
	if j.Briefs["canteen"] != 150 || j.Twists["canteen"] != 450 {
		t.Errorf("progress has %v before the twist, and %v after", j.Briefs, j.Twists)
	}
}

func TestARoundPlayedBadly(t *testing.T) {
	j := study.NewJournal()
	l := sitRound(t, j).press("3", "n").sees("have not asked for").press("p", "2", "enter").sees("You must guess", "How many people eat here?")
	l.press("5万", "enter").sees("100 times too high").press("enter", "i").sees("It is 2 MB").press("L", "enter").sees("[设计]")
	l.press("enter", "esc").sees("3 项考验通过了 0 项").press("n").sees("[需求变更]").press("n", "n", "esc", "n")
	l.sees("[复盘]", "中午", "[1] 课程").press("1")
	if p, inLesson := l.app.top().(*player); !inLesson || p.lesson.ID != "breakdown" {
		t.Fatalf("it opened %s", placeOf(l.app))
	}
	l.press("esc").sees("[复盘]", "[1] 课程")
	if len(j.Briefs)+len(j.Twists) > 0 || !j.HasDone(chapters.Stop{Kind: chapters.BriefStop, ID: "canteen"}, nil) {
		t.Errorf("a round that was failed counts as %v and %v", j.Briefs, j.Twists)
	}
}

func TestATrialThatWasNotAskedAboutIsASurprise(t *testing.T) {
	l := sitRound(t, study.NewJournal()).press("n", "n", "tab").sees("Noon", "!soup", "1 that you have not asked about")
	l.press("tab", "enter", "enter", "enter").sees("The soup runs out", "had you asked: “Who changes the menu?”")
	l.press("p", "tab", "end").sees("!that you have not asked about")
}

func TestAnImpossibleDesignKeepsItsChoices(t *testing.T) {
	l := sitRound(t, study.NewJournal()).press("n", "n", "right", "jjjjj").sees("needs “On a write”").press("k", "right", "j", "right")
	l.sees("nobody to run a breaker", "10 seconds", "follow the log", "!run the trials").press("enter").sees("[Design]")
	l.press("left").sees("!nobody to run", "10 seconds", "follow the log", "✗ $310 a month")
}

func TestADesignThatTheExplorerCannotFollowIsToldSo(t *testing.T) {
	l := begin(t, study.NewJournal(), 0, inRound(study.Round{Phase: study.OnTrial, Design: chapters.Design{"news": "behind"}}))
	l.press("j", "j", "j", "k", "r").sees("In every order", "cannot show that every order is safe").press("enter").sees("▸ ✗ In every order")
}

func TestARoundResumesAfterEveryKey(t *testing.T) {
	file := study.File(filepath.Join(t.TempDir(), "progress.jsonl"))
	again := func() *learner { return sitRound(t, study.Open(file)) }
	again().press("1")
	again().sees("[Ask]", "1 left").press("n", "450", "enter")
	again().sees("Estimate 2 of 2").press("up").sees("You said 450").press("n", "right")
	again().sees("[Design]", "10 seconds").press("enter")
	again().sees("[Trials]", "1 of 3 trials passed").press("n")
	again().sees("[Twist]", "0 of 3 trials passed").press("n")
	again().sees("[Twist: Design]", "10 seconds", "of $500").press("R", "esc").sees("10 seconds").press("R", "enter").sees("[Ask]", "2 left")
	again().sees("[Ask]", "2 left")
}

func TestLeavingTheTrialsCancelsThem(t *testing.T) {
	m := newMonkey(t, 1)
	m.start(inRound(study.Round{Phase: study.Designing, Design: canteen().Par}))
	m.press("enter")
	r := m.app.top().(*round)
	r.Last = nil
	m.give(keyNamed("esc"))
	if !strings.Contains(m.app.View(), "Running the trials") || !r.moving() {
		t.Fatalf("it shows no progress:\n%s", m.app.View())
	}
	work := r.ctx
	m.press("esc")
	if work.Err() == nil || r.Last != nil || r.Phase != study.Designing {
		t.Errorf("after esc it is at %s, with %v", r.Phase, r.Last)
	}
}

func TestTheExportNeverOverwrites(t *testing.T) {
	l := begin(t, study.NewJournal(), 0, inRound(study.Round{Phase: study.InReview}))
	t.Chdir(t.TempDir())
	if err := os.WriteFile("canteen-design.md", []byte("mine"), 0o644); err != nil {
		t.Fatal(err)
	}
	l.press("S", "enter").sees("that file exists", "Save as: canteen-design.md")
	l.press("ctrl+u", "none/x.md", "enter").sees("✗", "none/x.md").press("ctrl+u", "`q`.md", "enter").sees("Saved as `q`.md")
	kept, _ := os.ReadFile("canteen-design.md")
	saved, _ := os.ReadFile("`q`.md")
	if string(kept) != "mine" || !strings.HasPrefix(string(saved), "# A canteen's menu\n") || !strings.Contains(string(saved), "**The twist**: People queue") {
		t.Errorf("the old file has %q, and the new one %q", kept, saved)
	}
}

func TestARoundIsFoundFromPracticeSearchAndHome(t *testing.T) {
	first := library(t).Briefs[0]
	l := open(t, "").press("/", first.Title.EN, "enter").sees("[Ask]", first.Title.EN).press("1", "n", "esc", "esc")
	l.sees("go on where you left off", "enter goes on from “Estimate”").press("enter").sees("[Estimate]").press("esc", "tab")
	l.app.home.show(roundsTitle.EN)
	l.press("enter").sees("• 1   " + first.Title.In(lang.EN))
}
