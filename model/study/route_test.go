package study

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"cachelab/chapters"
	"cachelab/sim/lang"
)

func routeNamed(course *chapters.Course, id string) *chapters.Route {
	return (&Progress{Route: id}).RouteIn(course)
}

func TestRoutesTakeAsLongAsTheirNamesSay(t *testing.T) {
	course, lib := builtIn()
	estimates := Estimate(course, lib)
	for _, l := range lang.All {
		for _, route := range course.Routes {
			t.Log(l, route.ID, estimates.Of(l, route.Stops()...).Round(time.Minute))
			for _, stop := range route.Stops() {
				if estimates.Of(l, stop) == 0 {
					t.Errorf("%s stops at %s, which the course does not have", route.ID, stop)
				}
			}
		}
		if hour := estimates.Of(l, routeNamed(course, "one-hour").Stops()...); hour < 45*time.Minute || hour > 72*time.Minute {
			t.Errorf("in %s the one-hour route takes %s", l, hour)
		}
		week := routeNamed(course, "one-week")
		for _, day := range week.Stages {
			if length := estimates.Of(l, day.Stops...); len(week.Stages) != 7 || length < 45*time.Minute || length > 2*time.Hour {
				t.Errorf("in %s, %q of %d days takes %s", l, day.Title.EN, len(week.Stages), length)
			}
		}
	}
}

func TestTheFourteenQuestionsAreInOrder(t *testing.T) {
	course, _ := builtIn()
	var numbers []int
	for _, stop := range routeNamed(course, "fourteen-questions").Stops() {
		if listing, err := course.Listing(stop.ID); err == nil && stop.Kind == chapters.LessonStop {
			numbers = append(numbers, listing.Number)
		}
	}
	if got := fmt.Sprint(numbers); got != "[1 2 3 4 5 6 7 8 9 10 11 12 13 14]" {
		t.Error(got)
	}
}

func TestAnEstimateFollowsTheContent(t *testing.T) {
	dir := t.TempDir()
	lesson := fmt.Sprintf("id: mine\ntitle: {en: Mine, zh: 我的}\nscenario: {script: [{read: 1}]}\nruns: {plain: {}}\nsteps:\n  - {run: plain, en: %s, zh: %s}\n",
		strings.Repeat("a word. ", 100), strings.Repeat("缓存。", 350))
	if err := os.WriteFile(filepath.Join(dir, "mine.yaml"), []byte(lesson), 0o600); err != nil {
		t.Fatal(err)
	}
	_, lib := builtIn()
	course := must(chapters.BuiltIn()) // its own, since a folder changes it
	if _, err := course.AddFolder(dir); err != nil {
		t.Fatal(err)
	}
	estimates, mine := Estimate(course, lib), chapters.Stop{Kind: chapters.LessonStop, ID: "mine"}
	for l, want := range map[lang.Lang]time.Duration{lang.EN: time.Minute + toWatch, lang.ZH: 2*time.Minute + toWatch} {
		if got := estimates.Of(l, mine).Round(time.Second); got != want {
			t.Errorf("200 words, or 700 characters, take %s in %s; want %s", got, l, want)
		}
	}
}

func TestThereIsAlwaysOneNextThing(t *testing.T) {
	course, lib := builtIn()
	now := time.Date(2026, 3, 2, 20, 0, 0, 0, time.UTC)
	j := NewJournal()
	j.Now = func() time.Time { return now }
	next := func(when, stop string, reason Reason) {
		t.Helper()
		if got := j.Next(course, lib, now); got.Stop.String() != stop || got.Reason != reason {
			t.Fatalf("%s, next is %s for reason %d; want %s for %d", when, got.Stop, got.Reason, stop, reason)
		}
		if early := j.Next(course, nil, now); reason <= InCourse && early.Stop.String() != stop {
			t.Errorf("%s, next is %s until the library is read", when, early.Stop)
		}
	}
	finish := func(id string) { j.Add(Record{Kind: LessonDone, Item: id}) }

	next("at first", "lesson/why-cache", InCourse)
	j.Add(Record{Kind: AtStep, Item: "lru", Step: ":interview"})
	next("in mid-lesson", "lesson/lru", LeftOpen)
	finish("lru")
	next("after it", "lesson/eviction", InCourse)

	j.Add(Record{Kind: AtStep, Item: "scan", Step: ":interview"})
	j.Add(Record{Kind: ChoseRoute, Item: "one-week", Step: "level/slow-reader"})
	next("on a route", "level/slow-reader", OnRoute)
	j.Add(Record{Kind: LevelBroken, Item: "slow-reader", Score: 7})
	next("further on it", "level/double-delete", OnRoute)
	j.Add(Record{Kind: Answered, Item: lib.Questions[0].ID, Score: int(Right)})
	now = now.AddDate(0, 0, 1)
	next("the day after an answer", "quiz/due", ReviewsDue)
	j.Add(Record{Kind: Answered, Item: lib.Questions[0].ID, Score: int(Sure)})
	next("after the review", "level/double-delete", OnRoute)
	j.Add(Record{Kind: ChoseRoute, Item: NoRoute})
	next("off the route", "lesson/why-cache", InCourse)
	j.Add(Record{Kind: ChoseRoute, Item: "of-a-later-release", Step: "brief/shop"})
	next("on an unknown route", "lesson/why-cache", InCourse)

	hour := routeNamed(course, "one-hour").Stops()
	j.Add(Record{Kind: ChoseRoute, Item: "one-hour", Step: hour[1].String()})
	for _, stop := range slices.Concat(hour[1:], hour[:1]) { // what was skipped comes last
		next("on the short route", stop.String(), OnRoute)
		finish(stop.ID)
	}
	for _, listing := range course.Listings() {
		finish(listing.ID)
	}
	next("with every lesson done", "level/"+lib.Levels[0].ID, ToPractise)
	for _, level := range lib.Levels {
		j.Add(Record{Kind: LevelBroken, Item: level.ID})
	}
	for _, drill := range lib.Drills {
		j.Add(Record{Kind: DrillPassed, Item: drill.ID})
	}
	next("with the lab and the drills done", "interview/"+lib.Threads[0].ID, ToPractise)
	for _, card := range lib.Cards {
		j.Add(Record{Kind: CardMarked, Item: card.ID})
	}
	next("with the interviews done", "brief/"+lib.Briefs[0].ID, ToPractise)
	for _, brief := range lib.Briefs {
		j.SaveRound(brief.ID, Round{Phase: InReview})
	}
	next("with all done", "quiz/practice", AllDone)
}
