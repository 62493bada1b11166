package stage

import (
	"errors"
	"io"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"
	"unicode"

	"github.com/charmbracelet/lipgloss"
	"github.com/charmbracelet/x/exp/golden"

	"cachelab/chapters"
	"cachelab/sim/lang"
	"cachelab/views/canvas"
	"cachelab/views/lessons"
	"cachelab/views/parts"
)

var (
	plain = canvas.NewTheme(lipgloss.NewRenderer(io.Discard), canvas.Unknown, false)
	ascii = canvas.NewTheme(lipgloss.NewRenderer(io.Discard), canvas.Unknown, true)
)

// The course is shared, since reading it takes longer than most tests.
var sharedCourse = sync.OnceValues(chapters.BuiltIn)

func library(t testing.TB) (*chapters.Course, *chapters.Library) {
	course, err := sharedCourse()
	if err != nil {
		t.Fatal(err)
	}
	lib, err := course.Library()
	if err != nil {
		t.Fatal(err)
	}
	return course, lib
}

func builtIn(t testing.TB) []*chapters.Lesson {
	course, _ := library(t)
	all, err := course.Lessons()
	if err != nil {
		t.Fatal(err)
	}
	return all
}

func readyStepsOf(t testing.TB, lesson *chapters.Lesson) []*chapters.ReadyStep {
	readySteps, problems := chapters.NewLab(lesson).Check(t.Context())
	if len(problems) > 0 {
		t.Fatal(errors.Join(problems...))
	}
	return readySteps
}

func frame(lesson *chapters.Lesson, n int, ready *chapters.ReadyStep, share float64) lessons.Player {
	return frameOf(NewTake(ready), Heading(lesson, n), ready, share)
}

func frameOf(take Take, heading parts.Heading, ready *chapters.ReadyStep, share float64) lessons.Player {
	return take.Player(heading, time.Duration(share*float64(take.Timeline.Length)), lessons.Narration{Text: ready.Text})
}

func TestBuiltInCourse(t *testing.T) {
	if testing.Short() {
		t.Skip("runs every lesson")
	}
	for _, lesson := range builtIn(t) {
		t.Run(lesson.ID, func(t *testing.T) {
			t.Parallel()
			lab := chapters.NewLab(lesson) // makes each run once
			if problems := Check(t.Context(), lab); len(problems) > 0 {
				t.Fatal(errors.Join(problems...))
			}
			if handout, err := Handout(t.Context(), lab, lang.ZH); err != nil || strings.Contains(handout, "{{") {
				t.Errorf("handout: %v\n%s", err, handout)
			}
			readySteps := make([]*chapters.ReadyStep, len(lesson.Steps))
			for n := range readySteps {
				var err error
				if readySteps[n], err = lab.Prepare(t.Context(), n); err != nil {
					t.Fatal(err)
				}
			}
			checkScenes(t, readySteps)
			for n, ready := range readySteps {
				take := NewTake(ready)
				checkFitsEveryWindow(t, Heading(lesson, n), ready, take)
				if len(ready.Step.Code) > 0 {
					checkCodePanel(t, ready.Step.ID, take)
				}
				pictures := map[string]bool{}
				for _, share := range []float64{0, 0.25, 0.5, 0.75, 1} {
					player := frameOf(take, Heading(lesson, n), ready, share)
					player.Timeline.At = 0 // it always moves
					screen := parts.Draw(player, 80, 24, lang.EN).Render(ascii)
					if i := strings.IndexFunc(screen, func(r rune) bool { return r > unicode.MaxASCII }); i >= 0 {
						t.Errorf("step %s: --ascii shows %.1q", ready.Step.ID, screen[i:])
					}
					_, belowTheClock, _ := strings.Cut(screen, "\n")
					pictures[belowTheClock] = true
				}
				if len(pictures) < 3 {
					t.Errorf("step %s hardly moves", ready.Step.ID)
				}
			}
		})
	}
}

func TestBuiltInLevels(t *testing.T) {
	course, lab := library(t)
	for _, level := range lab.Levels {
		if problems := CheckLevel(t.Context(), course, level); len(problems) > 0 {
			t.Error(errors.Join(problems...))
		}
	}
}

func everyInstrument(t *testing.T, edit *strings.Replacer) *chapters.Lesson {
	text, err := os.ReadFile("testdata/instruments.yaml")
	if err != nil {
		t.Fatal(err)
	}
	lesson, err := chapters.ReadLesson("instruments.yaml", strings.NewReader(edit.Replace(string(text))))
	if err != nil {
		t.Fatal(err)
	}
	return lesson
}

// Run with -update to accept a change, then read the diff.
func TestGoldenFrames(t *testing.T) {
	lesson := everyInstrument(t, strings.NewReplacer())
	for n, ready := range readyStepsOf(t, lesson) {
		t.Run(ready.Step.ID, func(t *testing.T) {
			playing := parts.Draw(frame(lesson, n, ready, 0.6), 80, 24, lang.EN).Render(plain)
			ended := parts.Draw(frame(lesson, n, ready, 1), 80, 24, lang.ZH).Render(plain)
			golden.RequireEqual(t, []byte(playing+"\n"+ended))
		})
	}
}

func TestEveryInstrumentDrawsEveryRun(t *testing.T) {
	lesson := everyInstrument(t, strings.NewReplacer())
	readySteps := readyStepsOf(t, lesson)
	for _, shown := range readySteps {
		for n, played := range readySteps {
			screen := frame(lesson, n, played, 0.5)
			screen.Instrument = NewTake(shown).Instrument
			for _, size := range [][2]int{{80, 24}, {121, 41}, {220, 60}} {
				for line := range strings.SplitSeq(parts.Draw(screen, size[0], size[1], lang.ZH).Render(plain), "\n") {
					if lipgloss.Width(line) > size[0] {
						t.Fatalf("%s on %s at %v: %q", shown.Step.ID, played.Step.ID, size, line)
					}
				}
			}
		}
	}
}

func TestOpenPredictionGivesNothingAway(t *testing.T) {
	lesson := everyInstrument(t, strings.NewReplacer())
	question := lessons.Question{Options: []lang.Text{lang.Same("a"), lang.Same("b")}}
	for n, ready := range readyStepsOf(t, lesson) {
		if id := ready.Step.ID; id == "chart" || id == "table" {
			asking := NewTake(ready).Player(Heading(lesson, n), 0, question)
			if screen := parts.Draw(asking, 80, 24, lang.EN).Render(plain); strings.Contains(screen, " 40") || strings.Contains(screen, "40┤") {
				t.Errorf("the answer, 40, is on screen:\n%s", screen)
			}
		}
	}
}

func TestCheckFindsOverflow(t *testing.T) {
	lesson := everyInstrument(t, strings.NewReplacer("zh: 图表", "zh: "+strings.Repeat("长", 160)))
	problems := Check(t.Context(), chapters.NewLab(lesson))
	if len(problems) != 1 || !strings.Contains(problems[0].Error(), "overflows 80x24 in Chinese") {
		t.Errorf("got %v", problems)
	}
}

// BenchmarkOpen is from choosing a lesson to having its first frame.
func BenchmarkOpen(b *testing.B) {
	for _, lesson := range builtIn(b) {
		b.Run(lesson.ID, func(b *testing.B) {
			for b.Loop() {
				ready, err := chapters.NewLab(lesson).Prepare(b.Context(), 0)
				if err != nil {
					b.Fatal(err)
				}
				parts.Draw(frame(lesson, 0, ready, 0), 80, 24, lang.EN).Render(plain)
			}
		})
	}
}

// BenchmarkWholeLesson is the work that goes on in the background meanwhile.
func BenchmarkWholeLesson(b *testing.B) {
	for _, lesson := range builtIn(b) {
		b.Run(lesson.ID, func(b *testing.B) {
			for b.Loop() {
				readyStepsOf(b, lesson)
			}
		})
	}
}

// BenchmarkFrame draws each step of the course late in its run, at 120x40, in Chinese.
func BenchmarkFrame(b *testing.B) {
	var takes []Take
	var voices []lessons.Voice
	for _, lesson := range builtIn(b) {
		for _, ready := range readyStepsOf(b, lesson) {
			takes, voices = append(takes, NewTake(ready)), append(voices, lessons.Narration{Text: ready.Text})
		}
	}
	spent := make([]time.Duration, len(takes))
	for b.Loop() {
		for i, take := range takes {
			began := time.Now()
			parts.Draw(take.Player(parts.Heading{Steps: 1}, take.Timeline.Length*4/5, voices[i]), 120, 40, lang.ZH).Render(plain)
			spent[i] += time.Since(began)
		}
	}
	b.ReportMetric(b.Elapsed().Seconds()*1000/float64(b.N*len(takes)), "mean-ms/frame")
	b.ReportMetric(slices.Max(spent).Seconds()*1000/float64(b.N), "slowest-step-ms/frame")
}
