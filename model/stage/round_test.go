package stage

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/charmbracelet/x/exp/golden"

	"cachelab/chapters"
	"cachelab/model/study"
	"cachelab/sim/lang"
	"cachelab/views/parts"
	"cachelab/views/scene"
)

// canteen is the test's brief, with some of its text replaced.
func canteen(t *testing.T, replacements ...string) (*chapters.Course, *chapters.Brief) {
	text, err := os.ReadFile("testdata/rounds/briefs/canteen.yaml")
	folder := filepath.Join(t.TempDir(), "briefs")
	changed := strings.NewReplacer(replacements...).Replace(string(text))
	if err = errors.Join(err, os.Mkdir(folder, 0o755), os.WriteFile(filepath.Join(folder, "canteen.yaml"), []byte(changed), 0o644)); err != nil {
		t.Fatal(err)
	}
	course, _ := chapters.BuiltIn()
	added, err := course.AddFolder(filepath.Dir(folder))
	if err != nil {
		t.Fatal(err)
	}
	return course, added.Briefs[0]
}

func judge(t *testing.T, r *Round) {
	var err error
	if r.Last, err = r.Plan.Judge(t.Context(), chapters.Judging{}); err != nil {
		t.Fatal(err)
	}
}

// playedBadly has wasted a question, missed an estimate and paid for a protection that it has no use for.
func playedBadly(t *testing.T, replacements ...string) (*Round, *chapters.Review) {
	course, brief := canteen(t, replacements...)
	r := NewRound(course, brief, study.Round{
		Notes:  chapters.Notes{Asked: []string{"traffic", "food"}, Estimates: map[string]float64{"peak": 400, "size": 20}},
		Design: chapters.Design{"merge": "on", "nulls": "on"},
	})
	judge(t, r)
	review, err := r.Last.Review(t.Context(), r.Notes, nil)
	if err != nil {
		t.Fatal(err)
	}
	return r, review
}

// The scene and the lanes are left out, since they have golden frames of their own.
func TestGoldenRound(t *testing.T) {
	r, review := playedBadly(t)
	twisted := NewRound(r.Course, r.Original, study.Round{Twisted: true, Design: r.Original.Par})
	judge(t, twisted)
	screens := []struct {
		name  string
		phase study.Phase
		at    func(width int) parts.Screen
	}{
		{"ask", study.Asking, func(int) parts.Screen { return r.Ask(0) }},
		{"estimate", study.Estimating, func(int) parts.Screen { return r.Estimate(1, nil, lang.Text{}) }},
		{"design", study.Designing, func(int) parts.Screen { return r.Designer(4, scene.Scene{}) }},
		{"notes", study.Designing, func(width int) parts.Screen { return r.AllNotes(width) }},
		{"board", study.OnTrial, func(int) parts.Screen { return r.Board(1, 1) }},
		{"twist", study.AtTwist, func(width int) parts.Screen { return twisted.Twist(1, width) }},
		{"result", study.InReview, func(width int) parts.Screen { return r.ReviewPage(review, 0, width).Sheet }},
		{"protections", study.InReview, func(width int) parts.Screen { return r.ReviewPage(review, 3, width).Sheet }},
		{"estimates", study.InReview, func(width int) parts.Screen { return r.ReviewPage(review, 5, width).Sheet }},
	}
	for _, screen := range screens {
		t.Run(screen.name, func(t *testing.T) {
			r.Phase = screen.phase
			small := parts.Draw(r.Frame(screen.at(80)), 80, 24, lang.EN)
			large := parts.Draw(r.Frame(screen.at(120)), 120, 36, lang.ZH)
			if small.Overflowed() || large.Overflowed() {
				t.Error("it overflows")
			}
			golden.RequireEqual(t, []byte(small.Render(plain)+"\n"+large.Render(plain)))
		})
	}
}

func TestTheSketchShowsEachProtection(t *testing.T) {
	course, brief := canteen(t)
	for design, shown := range map[string]bool{"off": false, "on": true} {
		r := NewRound(course, brief, study.Round{Phase: study.Designing, Design: chapters.Design{"merge": design}})
		picture, err := Sketch(t.Context(), r.Plan)
		if err != nil {
			t.Fatal(err)
		}
		if screen := parts.Draw(r.Frame(r.Designer(0, picture)), 80, 24, lang.EN).Render(plain); strings.Contains(screen, "singleflight") != shown {
			t.Errorf("with merging %s:\n%s", design, screen)
		}
	}
}

func TestEveryFailureInAReviewLinksToALesson(t *testing.T) {
	r, review := playedBadly(t)
	for section, want := range map[int]string{0: "write-strategies delete-order", 3: "penetration", 4: "write-strategies", 5: sizingLesson} {
		if got := strings.Join(r.ReviewPage(review, section, 80).Lessons, " "); got != want {
			t.Errorf("%s links to %q, want %q", reviewSections[section].tab.EN, got, want)
		}
	}
	for _, id := range []string{sizingLesson, chapters.BudgetLesson} {
		if !r.HasLesson(id) {
			t.Errorf("there is no lesson %s", id)
		}
	}
}

func TestEveryBriefFitsTheSmallestWindow(t *testing.T) {
	course, lib := library(t)
	for _, b := range lib.Briefs {
		if err := errors.Join(CheckBriefFits(course, b)...); err != nil {
			t.Error(err)
		}
	}
}

func TestCheckFindsABriefThatOverflows(t *testing.T) {
	long := strings.Repeat("长", 700)
	for text, what := range map[string]string{
		"食堂菜单": "title", "周五还行。": "answer", "每秒有多少次读？": "estimate", "拒绝迟到的回填。": "help", "没有人去删这个 key。": "hint", "一次读和一次写同时发生。": "story",
	} {
		problems := CheckBriefFits(canteen(t, text, long))
		if len(problems) != 1 || !strings.Contains(problems[0].Error(), what) || !strings.Contains(problems[0].Error(), "in Chinese") {
			t.Errorf("with a long %s: %v", what, problems)
		}
	}
}

func TestGoldenDesignDocument(t *testing.T) {
	_, review := playedBadly(t)
	golden.RequireEqual(t, []byte(DesignDocument(review, lang.EN)+"\n"+DesignDocument(review, lang.ZH)))
}

func TestABriefsTextStaysTextInTheDocument(t *testing.T) {
	_, review := playedBadly(t,
		"A canteen's menu", `"<b>Menu</b>"`, "The menu page falls over at noon. Design a cache for it.", `"# Noon\n![x](y.png) \e[2J"`,
		"Is the food good?", `"1. [food](y)"`, "en: Merge loads", `en: "a|b"`,
	)
	document := DesignDocument(review, lang.EN)
	for _, want := range []string{`# \<b\>Menu\</b\>`, "\n\\# Noon\n", `!\[x\](y.png)`, `- 1\. \[food\](y)`, `| a\|b |`} {
		if !strings.Contains(document, want) {
			t.Errorf("it lacks %s:\n%s", want, document)
		}
	}
	if strings.Contains(document, "\x1b") {
		t.Error("it has an escape character")
	}
}
