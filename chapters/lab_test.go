package chapters

import (
	"reflect"
	"strings"
	"testing"

	"cachelab/sim"
	"cachelab/sim/scenario"
	"cachelab/sim/trace"
)

func TestAnUnwatchedLabMeasuresTheSame(t *testing.T) {
	lesson, err := ReadLesson("l.yaml", strings.NewReader(smaller(sample)))
	if err != nil {
		t.Fatal(err)
	}
	lab, unwatched := NewLab(lesson), NewLab(lesson)
	unwatched.Unwatched = true
	for _, run := range lesson.Runs {
		want, _ := lab.Trace(t.Context(), run)
		got, err := unwatched.Trace(t.Context(), run)
		if err != nil {
			t.Fatal(err)
		}
		if got.Results != want.Results || len(got.Events) != len(want.Events) || !reflect.DeepEqual(got.Seconds, want.Seconds) {
			t.Errorf("%s: got %+v, want %+v", run.Name, got.Results, want.Results)
		}
		if len(got.Censuses) != 2 || !reflect.DeepEqual(got.LastCensus(), want.LastCensus()) {
			t.Errorf("%s: %d censuses, and the last is %+v", run.Name, len(got.Censuses), got.LastCensus())
		}
	}
}

func TestALessonsRecordingsShareOneLimit(t *testing.T) {
	const text = `{id: long, scenario: {script: [{read: 1, rate: 1, for: 20m}]}, runs: {a: {}, b: {}}, steps: [{en: a, zh: a}]}`
	lesson := must(ReadLesson("l.yaml", strings.NewReader(text)))(t)
	lab := NewLab(lesson)
	first := must(lab.Trace(t.Context(), lesson.Runs[0]))(t)
	if spent := MaxLessonBytes - lab.room; spent != first.Bytes() || spent < 1200*680 {
		t.Errorf("1,200 seconds counted for %d bytes", spent)
	}
	lab.room = 1200 * 680
	if _, err := lab.Trace(t.Context(), lesson.Runs[1]); !says(err, `l.yaml:1: with the run "b", the lesson's recordings pass the limit`) {
		t.Errorf("got %v", err)
	}
}

func TestARunForItsNumbersHasThemAll(t *testing.T) {
	s := must(scenario.Read("s.yaml", strings.NewReader(`{instances: 2, redis: {shards: 2}, db: {rows: 900}, cache: {ttl: 2s, l1: on, pattern_delete: scan}, script: [
		{warm: 1..900}, {read: 1..1000, rate: 200, for: 4s, pick: zipf}, {write: 1..5, rate: 10, for: 1s}, {at: 1s, purge: "row:7"}, {at: 3s, db: down}]}`)))(t)
	want := must(sim.Run(t.Context(), s, sim.Options{Record: true}))(t)
	got := must(sim.Run(t.Context(), s, sim.Options{Record: true, For: trace.Numbers}))(t)
	subject := s.Subject()
	for _, name := range subject.Totals {
		if got, want := subject.Total(got, name), subject.Total(want, name); got != want {
			t.Errorf("%s is %v, want %v", name, got, want)
		}
	}
	if len(got.Events) != 2 || got.EmptyPages == 0 || !reflect.DeepEqual(got.Seconds, want.Seconds) {
		t.Errorf("it has %d events, %d empty pages and the seconds %v", len(got.Events), got.EmptyPages, got.Seconds)
	}
}
