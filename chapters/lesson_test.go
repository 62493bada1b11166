package chapters

import (
	"errors"
	"io/fs"
	"strings"
	"testing"

	"cachelab/sim/trace"
)

const sample = `id: herd
scenario: {db: {rows: 1}, script: [{read: 1, count: 2000}]}
runs:
  naive: {expect: {db_queries: 2000}}
  fixed: {with: {cache.singleflight: true}}
steps:
  - run: fixed
    until: db.query
    code: Aside.loadOnce
    predict: {en: "How many?", zh: 几次？, of: db_queries, options: [2000, 1]}
    en: "{{naive.db_queries}} became {{db_queries}} in {{db.latency}}: {{db_queries % naive.db_queries}}."
    zh: >-
      变成了
      一次，{{now.flight.share}}
  - {en: "{{now.flight.share}}", zh: b, expect: {naive.db_queries / db_queries: 100..}}
  - {en: again, zh: c}
`

// smaller is for tests that make the runs many times, to which their size is nothing.
var smaller = strings.NewReplacer("2000", "200", "2,000", "200").Replace

func check(t *testing.T, text string) ([]*ReadyStep, error) {
	lesson, err := ReadLesson("l.yaml", strings.NewReader(text))
	if err != nil {
		return nil, err
	}
	readySteps, problems := NewLab(lesson).Check(t.Context())
	return readySteps, errors.Join(problems...)
}

func TestNumbersAndAnswersComeFromTheRun(t *testing.T) {
	readySteps, err := check(t, sample)
	if err != nil {
		t.Fatal(err)
	}
	first, second, third := readySteps[0], readySteps[1], readySteps[2]
	if first.Text.EN != "**2,000** became **1** in **30ms**: **0.05%**." || first.Text.ZH != "变成了一次，**0**" || second.Text.EN != "**1,999**" {
		t.Errorf("texts: %+v, %+v", first.Text, second.Text)
	}
	if first.Question.Answer != 1 {
		t.Errorf("the answer is option %d", first.Question.Answer)
	}
	if first.Trace().Events[first.Until].Kind != trace.DBQuery || second.From != first.Until || third.From != 0 {
		t.Errorf("stretches: ..%d, %d..%d, %d..", first.Until, second.From, second.Until, third.From)
	}
	unfixed, err := check(t, strings.NewReplacer("singleflight: true", "singleflight: false", "100..", "1").Replace(sample))
	if err != nil || unfixed[0].Question.Answer != 0 {
		t.Errorf("the answer did not follow the run (%v)", err)
	}
}

func TestAValueInCodeHasNoMarks(t *testing.T) {
	readySteps, err := check(t, strings.Replace(sample, "{{db.latency}}", "`sleep {{db.latency}}`", 1))
	if err != nil {
		t.Fatal(err)
	}
	if got, want := readySteps[0].Text.EN, "**2,000** became **1** in `sleep 30ms`: **0.05%**."; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAStepRunsOnlyWhatItNeeds(t *testing.T) {
	lesson, err := ReadLesson("l.yaml", strings.NewReader(sample))
	if err != nil {
		t.Fatal(err)
	}
	if ready, err := NewLab(lesson).Prepare(t.Context(), 1); err != nil || len(ready.Traces) != 1 {
		t.Errorf("made %d runs (%v)", len(ready.Traces), err)
	}
}

func TestCheckCanFail(t *testing.T) {
	for _, c := range []struct{ old, new, want string }{
		{"db_queries: 2000}", "db_queries: 1..5}", "l.yaml:4: db_queries is expected to be 1-5, but the run gives 2000"},
		{"100..", "..100", "l.yaml:15: naive.db_queries / db_queries is expected"},
		{"until: db.query", "until: breaker.open", `l.yaml:8: breaker.open never happens in run "fixed"`},
		{"until: db.query", "until: db.query#2", "db.query#2 never happens"},
		{"until: db.query", "until: db.query@1s", "db.query@1s never happens"},
		{"until: db.query", "until: db.querry", `did you mean "db.query"`},
		{"Aside.loadOnce", "Aside.loadonce", `l.yaml:9: steps.1.code: there is no function "Aside.loadonce"; did you mean "Aside.loadOnce"`},
		{", zh: c", "", "l.yaml:16: steps.3: the Chinese text is missing"},
		{"{{db.latency}}", "{{db.latncy}}", `did you mean "db.latency"`},
		{"{{db.latency}}", "{{db.latency / db_queries}}", "which is not a number"},
		{"{{db.latency}}", "{{db_queries / errors}}", "divides by zero"},
		{"{{db.latency}}", "{{answerd@1s}}", `did you mean "answered"`},
		{"{{db.latency}}", "{{answered@500ms}}", "needs a whole second"},
		{"db_queries: 2000}", "answered@1s: 2000}", "answered@1s is expected to be 2,000, but the run gives 0"},
		{"en: again", `en: "{{errors"`, "has no }}"},
		{"[2000, 1]", "[2000, 2]", "fits 0 options"},
		{"[2000, 1]", "[1.., 1]", "fits 2 options"},
		{"run: fixed", "run: fxed", `did you mean "fixed"`},
		{"count: 2000", "count: 300000, rate: 1000", "over a lesson's limit"},
		{"singleflight: true", "ttl: 5", "l.yaml:5: cache.ttl: needs a unit"},
		{"id: herd", "id: My Lesson", "lower-case"},
	} {
		if _, err := check(t, smaller(strings.Replace(sample, c.old, c.new, 1))); err == nil || !strings.Contains(err.Error(), smaller(c.want)) {
			t.Errorf("%s → %s\n got %v\nwant %s", c.old, c.new, err, c.want)
		}
	}
}

func TestAGoalTellsTheLearnersRunFromItsOwn(t *testing.T) {
	const goal = `  - {run: naive, en: "{{naive.db_queries}} to {{db_queries}}", zh: d, goal: {en: try, zh: t, not_yet: {en: n, zh: n}, reach: {db_queries@0s: 1}, solution: fixed}}`
	readySteps, err := check(t, sample+goal)
	if err != nil {
		t.Fatal(err)
	}
	if text := readySteps[len(readySteps)-1].Text.EN; text != "**2,000** to **1**" {
		t.Errorf("the narration is %q", text)
	}
}

func TestBuiltInLessonsFollowTheArc(t *testing.T) {
	course, err := sharedCourse()
	if err != nil {
		t.Fatal(err)
	}
	lessons, err := course.Lessons()
	if err != nil {
		t.Fatal(err)
	}
	if files, _ := fs.Glob(builtIn, "course/*.yaml"); len(files) != len(lessons)+1 {
		t.Errorf("%d files, but the contents list %d lessons", len(files), len(lessons))
	}
	for i, l := range lessons {
		if l.Header != course.Listings()[i].Header {
			t.Errorf("%s: the header must come before the first blank line", l.ID)
		}
		predictions := 0
		for _, step := range l.Steps {
			if step.Predict != nil {
				predictions++
			}
			if step.ID == "" {
				t.Errorf("%v: the step has no id", step.Pos)
			}
		}
		longest := 15
		if l.ID == "hardening" { // each of its changes has a step, and so has each of its limits
			longest = 19
		}
		if l.Length() < 6 || l.Length() > longest || predictions < 2 || l.Interview == nil || len(l.Interview.FollowUps) < 2 {
			t.Errorf("%s has %d steps, %d predictions and an interview: %v", l.ID, l.Length(), predictions, l.Interview != nil)
		}
		if l.Steps[0].Predict != nil {
			t.Errorf("%s opens on a question, so nothing moves", l.ID)
		}
	}
}

func FuzzReadLesson(f *testing.F) {
	f.Add(sample)
	for _, name := range []string{"course/breakdown.yaml", "course/lru.yaml"} { // with captions, twins, goals and a rig
		text, err := builtIn.ReadFile(name)
		if err != nil {
			f.Fatal(err)
		}
		f.Add(string(text))
	}
	f.Fuzz(func(t *testing.T, text string) {
		if _, err := ReadLesson("l.yaml", strings.NewReader(text)); err != nil && !strings.HasPrefix(err.Error(), "l.yaml") {
			t.Errorf("the error does not name the file: %v", err)
		}
	})
}

func BenchmarkLoadCourse(b *testing.B) {
	for b.Loop() {
		if _, err := BuiltIn(); err != nil {
			b.Fatal(err)
		}
	}
}
