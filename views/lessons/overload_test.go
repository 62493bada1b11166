package lessons

import (
	"io"
	"strings"
	"testing"

	"github.com/charmbracelet/lipgloss"

	"cachelab/sim"
	"cachelab/sim/lang"
	"cachelab/sim/playback"
	"cachelab/sim/scenario"
	"cachelab/views/canvas"
	"cachelab/views/instruments"
	"cachelab/views/lanes"
	"cachelab/views/parts"
	"cachelab/views/scene"
)

// filmOf is a run's frames in the smallest window, from its start to its end.
func filmOf(t *testing.T, text string, shown parts.Instrument) (frames []string) {
	t.Helper()
	s, err := scenario.Read("test", strings.NewReader(text))
	if err != nil {
		t.Fatal(err)
	}
	run := parts.Run{Scenario: s}
	if run.Trace, err = sim.Run(t.Context(), s, sim.Options{Record: true}); err != nil {
		t.Fatal(err)
	}
	whole := playback.Whole(run.Trace)
	whole.Highlights = whole.Notable()
	line := playback.New(whole)
	theme := canvas.NewTheme(lipgloss.NewRenderer(io.Discard), canvas.Unknown, false)
	for at := line.Length % (line.Length / 40); at <= line.Length; at += line.Length / 40 {
		r := parts.Reading{Run: run, Moment: line.At(at)}
		side := scene.Side{Reading: r}
		if r.Highlight != nil {
			side.Caption = scene.CaptionFor(r.Highlight.Event)
		}
		player := Player{Reading: r, Layout: SceneLayout{}, Scene: scene.Scene{Sides: []scene.Side{side}}, Instrument: shown, Voice: Narration{}}
		frames = append(frames, parts.Draw(player, parts.MinWidth, parts.MinHeight, lang.EN).Render(theme))
	}
	return frames
}

func TestOverloadAndWriteBehindAreDrawn(t *testing.T) {
	const crash = "{cache: {write: write-behind}, script: [{write: 1, count: 3, rate: 10}, {at: 500ms, restart: 1}]}"
	const crowded = "{rate_limit: {per_second: 50}, cache: {design: hardened, write: write-behind, load_limit: {concurrent: 1, wait: 1ms}}, script: [{write: 1}, {read: 1..30}]}"
	for name, c := range map[string]struct {
		scenario    string
		shown       parts.Instrument
		want, never []string
	}{
		"a rate limit":                 {"{rate_limit: {burst: 1}, script: [{read: 1..3}]}", instruments.Chart{Series: "refused"}, []string{"rate limit", "2 refused"}, nil},
		"tokens":                       {"{rate_limit: {algorithm: token-bucket, per_second: 5, burst: 3}, script: [{read: 1..2}]}", nil, []string{"token bucket", "■■■ 3 tokens", "■·· 1 token"}, nil},
		"a leaky bucket":               {"{rate_limit: {algorithm: leaky-bucket, per_second: 2}, script: [{read: 1..4}]}", nil, []string{"3 wait a turn", "○ ○ ○"}, nil},
		"a shared limit without Redis": {"{rate_limit: {per_second: 5, shared: on}, script: [{redis: down}, {read: 1..2}]}", nil, []string{"shared limit", "count unknown"}, nil},
		"a bulkhead":                   {"{cache: {load_limit: {concurrent: 1, wait: 1ms}}, script: [{read: 1..4}]}", instruments.Chart{Series: "errors"}, []string{"bulkhead", "3 refused"}, nil},
		// The first query holds the connection after its caller has gone.
		"a queue behind wasted work": {"{db: {pool: 1, latency: 1s, timeout: 100ms}, script: [{read: 1..2, rate: 2}]}", instruments.Chart{Series: "errors"}, []string{"1 queued", "timed out"}, nil},
		"capacity and faults":        {"{until: 5s, db: {pool: 1, latency: 50ms}, script: [{read: 1..200, rate: 40}, {at: 2s, redis: flush}]}", instruments.Chart{Series: "db_qps"}, []string{"20┤─", "capacity", "↑", "second: 40"}, nil},
		"a buffer":                   {crash, instruments.Chart{Series: "unsaved"}, []string{"buffer", "◆3", "a write is lost"}, nil},
		"a dead server's flush":      {crash, lanes.Instrument{}, []string{"owed", "buffers v4", "a write is lost"}, []string{" later"}},
		"a shed query and its retry": {"{clients: {retries: 1, backoff: 1s}, db: {pool: 1, queue: 1}, script: [{read: 1..3}]}", lanes.Instrument{}, []string{"joins queue", "queue is full", "retry in 1s"}, nil},
		"more gates than rows":       {crowded, instruments.Chart{Series: "answered"}, []string{"limit «", "bulkhead «"}, nil},
	} {
		film := strings.Join(filmOf(t, c.scenario, c.shown), "\n")
		for _, text := range c.want {
			if !strings.Contains(film, text) {
				t.Errorf("%s: no frame shows %q", name, text)
			}
		}
		for _, text := range c.never {
			if strings.Contains(film, text) {
				t.Errorf("%s: a frame shows %q", name, text)
			}
		}
	}
}
