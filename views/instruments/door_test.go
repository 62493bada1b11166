package instruments

import (
	"io"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/charmbracelet/lipgloss"

	"cachelab/sim"
	"cachelab/sim/lang"
	"cachelab/sim/playback"
	"cachelab/sim/scenario"
	"cachelab/views/canvas"
	"cachelab/views/parts"
)

func doorRun(t *testing.T, limit, script string) parts.Run {
	t.Helper()
	s, err := scenario.Read("test", strings.NewReader("{db: {pool: 1, timeout: 700ms}, rate_limit: "+limit+", script: "+script+"}"))
	if err != nil {
		t.Fatal(err)
	}
	recorded, err := sim.Run(t.Context(), s, sim.Options{Record: true})
	if err != nil {
		t.Fatal(err)
	}
	return parts.Run{Label: lang.Text{EN: "a run with a long name", ZH: "名字很长的一次运行"}, Scenario: s, Trace: recorded}
}

func readingAt(run parts.Run, share float64) parts.Reading {
	line := playback.New(playback.Whole(run.Trace))
	return parts.Reading{Run: run, Moment: line.At(time.Duration(share * float64(line.Length)))}
}

const burst = "[{at: 0.8s, read: 1..80, for: 0.4s}]"

func TestTheDoorShowsTheEdgeTheWorstSecondAndTheHarm(t *testing.T) {
	theme := canvas.NewTheme(lipgloss.NewRenderer(io.Discard), canvas.Unknown, false)
	for _, c := range []struct {
		algorithm   string
		share       float64
		want, never []string
	}{
		{"fixed-window", 1, []string{"40 in 1s", "┃█", "✗ 9", "░"}, nil},
		{"fixed-window", 0, []string{"┃"}, []string{"in 1s", "✗", "██"}},
		{"sliding-log", 1, []string{"20 in 1s"}, []string{"┃", "✗"}},
	} {
		picture := canvas.New(80, 8)
		Door{}.Draw(picture, readingAt(doorRun(t, "{per_second: 20, algorithm: "+c.algorithm+"}", burst), c.share), lang.EN)
		text := picture.Render(theme)
		for _, want := range c.want {
			if !strings.Contains(text, want) {
				t.Errorf("%s lacks %q:\n%s", c.algorithm, want, text)
			}
		}
		for _, never := range c.never {
			if strings.Contains(text, never) {
				t.Errorf("%s shows %q:\n%s", c.algorithm, never, text)
			}
		}
	}
}

func TestTheDoorFitsWhatItAsksFor(t *testing.T) {
	runs := []parts.Run{
		doorRun(t, "{algorithm: fixed-window, window: 1ms}", burst),
		doorRun(t, "{algorithm: sliding-counter, per_second: 10, window: 300ms}", burst),
		doorRun(t, "{algorithm: leaky-bucket, per_second: 1}", burst),
		doorRun(t, "{algorithm: fixed-window, per_second: 1, window: 1h}", "[{read: 1}, {at: 8000h, read: 1..9}]"),
		doorRun(t, "off", "[{read: 1}, {at: 1s, change: {rate_limit: on}}, {at: 2s, read: 1..900}]"),
		doorRun(t, "on", "[{warm: 1}]"),
	}
	random := rand.New(rand.NewPCG(1, 1))
	for n := range 200 {
		door := Door{Against: runs[:random.IntN(5)]}
		r, l := readingAt(runs[n%len(runs)], random.Float64()), []lang.Lang{lang.EN, lang.ZH}[random.IntN(2)]
		w, h := door.Needs(r, l)
		c := canvas.New(w+random.IntN(2)*random.IntN(120), h+random.IntN(2)*random.IntN(30))
		if door.Draw(c, r, l); c.Overflowed() {
			t.Fatalf("run %d beside %d others overflows %dx%d", n%len(runs), len(door.Against), c.W, c.H)
		}
	}
}
