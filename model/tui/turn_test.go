package tui

import (
	"strings"
	"testing"
	"time"

	"cachelab/chapters"
	"cachelab/model/study"
)

const turnsLesson = `id: turns
scenario: {db: {rows: 1}, script: [{read: 1, count: 40}, {at: 9s, read: 1}]}
runs:
  naive: {}
  flight: {with: {cache.singleflight: on}}
  longer: {with: {cache.ttl: 1h}}
  few: {with: {script.1.count: 5}}
  one: {with: {script.1.count: 1}}
steps:
  - run: naive
    show: {table: [naive], columns: [db_queries]}
    predict: {en: How many queries, zh: 几次, of: db_queries, options: [{is: 1, en: just one, zh: 一}, {is: 40, en: one each, zh: 各一次}]}
    captions: [{at: redis.hit, en: a late hit, zh: 命中}]
    en: That was the herd.
    zh: 击穿
  - run: naive
    show: scene
    goal:
      en: Pick a fix.
      zh: 选一个
      reach: {db_queries: {is: 1, en: queries, zh: 查库}}
      solution: flight
      choices:
        - {run: longer, en: A longer TTL, zh: 延长, why: {en: "Still {{db_queries}} of them.", zh: 不行}}
        - {run: flight, en: Share the load, zh: 合并}
    en: They shared it.
    zh: 合并了
  - run: naive
    settings: [{path: script.1.count, en: Crowd, zh: 人数, choices: [40, 5, 1, 20]}, db.latency]
    goal:
      en: Thin the crowd.
      zh: 减少
      reach: {db_queries: {is: ..2, en: queries, zh: 查库}}
      solution: one
      not_yet: {en: Too many., zh: 太多}
      tempting: [{run: few, why: {en: Five is a crowd too., zh: 还是多}}]
    en: "A crowd of {{script.1.count}} will do."
    zh: 行了
  - {en: The end., zh: 完}
`

func openTurns(t *testing.T) *learner {
	course, err := builtIn()
	if err != nil {
		t.Fatal(err)
	}
	lesson, err := chapters.ReadLesson("turns.yaml", strings.NewReader(turnsLesson))
	if err != nil {
		t.Fatal(err)
	}
	return sit(t, New(t.Context(), course, LessonAt(lesson, 0), options(study.NewJournal())))
}

func TestAPredictionIsSettledByTheRun(t *testing.T) {
	l := openTurns(t).press("1")
	frames := 0
	for ; !strings.Contains(l.app.View(), "The answer"); frames++ {
		l.sees("Your guess: just one", "How many queries", "!That was the herd", "?", "!t tweak")
		l.send(tick(frameTime))
	}
	if frames < 10 {
		t.Errorf("the verdict came after %d frames", frames)
	}
	// It comes with the fortieth query, and not with the end of the run.
	l.sees("You said: just one. The answer: one each", "That was the herd.", "40 queries", "!a late hit", "▶ 1×")
	l.press("r").sees("!40 queries", "The answer")
}

func TestEnterGoesToAVerdictBeforeItTurnsThePage(t *testing.T) {
	l := openTurns(t).press("2", "enter").sees("Right: one each", "1/4")
	l.press("enter").sees("2/4")
}

func TestAPredictionThatWasLeftUnsettledIsAskedAgain(t *testing.T) {
	openTurns(t).press("1", "n", "p").sees("[1] just one", "!The answer")
}

func TestAChoiceIsJudgedOnceItHasPlayed(t *testing.T) {
	l := openTurns(t).press("n").sees("✗ queries 40 (goal 1)", "[1] A longer TTL")
	l.press("1").sees("Trying: A longer TTL", "!Still")
	l.waits(time.Minute).sees("✗ Still 40 of them.", "✗[1]", "!They shared it")
	l.press("2").sees("Trying: Share the load", "!You did it")
	l.press("enter").sees("You did it: Share the load", "They shared it.", "✓ queries 1 (goal 1)")
	l.press("enter").sees("3/4")
}

func TestATurnOffersOnlyItsOwnSettings(t *testing.T) {
	l := openTurns(t).press("nn", "enter").sees("Settings 1/2", "▸ Crowd", "DB latency", "!Singleflight")
	l.press("left").sees("✗ queries 20 (goal ≤ 2)", "Too many.")
	l.press("right", "right").sees("Five is a crowd too.", "!Too many.")
	l.press("enter", "ctrl+u", "2", "enter").sees("You did it: Crowd → 2", "A crowd of 2 will do.", "!Settings")
}

func TestASolvedTurnStaysSolved(t *testing.T) {
	l := openTurns(t).press("nn", "enter", "right", "right").sees("You did it: Crowd → 1")
	l.press("n", "p").sees("You did it: Crowd → 1", "!esc undo")
	l.press("u").sees("Your turn.", "!You did it")
	l.press("enter", "right", "right", "esc").sees("!Your turn.", "!Thin the crowd.")
}
