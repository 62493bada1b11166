package tui

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	tea "github.com/charmbracelet/bubbletea"

	"cachelab/chapters"
	"cachelab/model/study"
	"cachelab/sim/lang"
	"cachelab/views/parts"
)

func TestARouteIsChosenByStartingItAndIsRemembered(t *testing.T) {
	file := study.File(filepath.Join(t.TempDir(), "progress.jsonl"))
	again := func() *learner { return begin(t, study.Open(file), 0, nil) }
	l := again().sees("Start here", "estimates", " min a day").press("j", "enter").sees("[One hour]", "0 of 4 done", "!leave the route")
	l.press("esc").sees("Start here").press("enter", "j", "enter").sees("Penetration · Q6")
	for !strings.Contains(l.app.View(), "Quiz · ") {
		l.press("n")
	}
	l.press("esc").sees("Next on your route: One hour", "▸  Q8", "Incident drill").press("esc").sees("1 of 4 done", "▸  Q8")

	l = again().sees("Next on your route: One hour", "▸  Q8", "1 of 4 done, about ")
	l.press("j", "enter", "u").sees("!leave the route")
	again().sees("Next lesson", "▸  Q7")
}

func TestTheNextThingIsInSightOnEveryTab(t *testing.T) {
	l := open(t, "").sees("!n next")
	l.send(tea.KeyMsg{Type: tea.KeyEnd})
	l.sees("n next: Q1 Why cache?", "!Start here").press("tab").sees("n next: Q1").press("n").sees("Why cache? · Q1")
}

func TestEveryStopOfEveryRouteOpensAndComesBack(t *testing.T) {
	l := open(t, "")
	for _, route := range l.app.course.Routes {
		l.do(l.app.openRoute(route))
		list := l.app.top().(*menu)
		for n, stop := range list.listed() {
			list.selected = n
			for _, language := range lang.All {
				if parts.Draw(list.view(), 80, 24, language).Overflowed() {
					t.Errorf("%s overflows in %s", stop.id, language)
				}
			}
			stop.open() // its runs are not made
			if _, failed := l.app.top().(*report); failed || len(l.app.stack) != 3 {
				t.Fatalf("%s opens\n%s", stop.id, l.app.View())
			}
			if l.press("esc"); l.app.top() != list {
				t.Fatalf("esc from %s leads to\n%s", stop.id, l.app.View())
			}
		}
		l.press("esc")
	}
}

func TestAHandsOnExerciseOpensAtItsStep(t *testing.T) {
	const lesson = `
id: mine
title: {en: Mine, zh: 我的}
scenario: {script: [{read: 1, count: 9}]}
runs: {plain: {}, fixed: {with: {cache.singleflight: on}}}
steps:
  - {run: plain, en: First., zh: 第一步。}
  - run: plain
    goal: {hands_on: {en: Tame the zebras, zh: 驯服斑马}, reach: {db_queries: 1}, solution: fixed, not_yet: {en: No., zh: 不行。}, en: Make it one., zh: 降到一次。}
    en: Done.
    zh: 好了。
`
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "mine.yaml"), []byte(lesson), 0o600); err != nil {
		t.Fatal(err)
	}
	course, _ := chapters.BuiltIn()
	if _, err := course.AddFolder(dir); err != nil {
		t.Fatal(err)
	}
	l := sit(t, New(t.Context(), course, nil, options(study.NewJournal())))
	l.press("/斑马").sees("▸  lesson Hands-on: Tame the zebras", "Mine, step 2").press("enter").sees("2/2", "Make it one.")
	l.press("esc", "ctrl+u", "动手练习").sees("Hands-on: Tame the zebras", "page")
	if first := l.app.top().(*finder).results[0]; first.Step == 0 {
		t.Errorf("%s comes before the exercises", first.ID)
	}
	l.press("esc")
	l.app.home.show(chapters.HandsOnTitle.EN)
	l.press("enter").send(tea.KeyMsg{Type: tea.KeyEnd})
	l.sees("[Hands-on]", "▸  Tame the zebras").press("enter").sees("2/2", "Make it one.")
}
