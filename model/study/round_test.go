package study

import (
	"path/filepath"
	"reflect"
	"testing"
	"time"

	"cachelab/chapters"
)

func TestARoundComesBackAsItWasSaved(t *testing.T) {
	j := Open(File(filepath.Join(t.TempDir(), "progress.jsonl")))
	want := Round{
		Phase: OnTrial, Notes: chapters.Notes{Asked: []string{"a"}, Estimates: map[string]float64{"b": 0.5}},
		Told: []string{"c"}, Design: chapters.Design{"ttl": "1m"}, Tried: true, Twisted: true,
	}
	j.SaveRound("brief", want)
	j.RoundOn("brief").Estimates["b"] = 7
	for _, p := range []*Progress{j.Progress, Open(j.File).Progress} {
		if got := p.RoundOn("brief"); !reflect.DeepEqual(got, want) {
			t.Errorf("got %+v", got)
		}
	}
	j.SaveRound("brief", Round{Phase: "from a later release"})
	if got := j.RoundOn("brief").Phase; got != Asking {
		t.Errorf("an unknown phase opens at %q", got)
	}
}

func TestAnOpenRoundIsTheNextThing(t *testing.T) {
	course := must(chapters.BuiltIn())
	lib, j := must(course.Library()), NewJournal()
	brief := lib.Briefs[0]
	expect := func(when string, want bool) {
		t.Helper()
		if got := j.Next(course, lib, time.Now()); (got.ID == brief.ID) != want {
			t.Errorf("%s, next is %s", when, got.Stop)
		}
	}
	j.SaveRound(brief.ID, Round{Phase: Designing})
	expect("in a round", true)
	j.Add(Record{Kind: AtStep, Item: "breakdown"})
	expect("after turning to a lesson", false)
	j.SaveRound(brief.ID, Round{Phase: InReview})
	expect("after its review", false)
	j.SaveRound("gone", Round{Phase: Designing})
	if got := j.Next(course, lib, time.Now()); got.Kind == chapters.BriefStop {
		t.Errorf("next is %s, which the course lacks", got.Stop)
	}

	for _, cost := range []int{300, 200, 250} {
		j.AddDesign(brief, cost)
	}
	j.AddDesign(brief.Twist.Brief, 400)
	if j.Briefs[brief.ID] != 200 || j.Twists[brief.ID] != 400 {
		t.Errorf("the best are %v and %v", j.Briefs, j.Twists)
	}
}
