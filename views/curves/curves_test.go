package curves

import (
	"io"
	"strings"
	"testing"

	"github.com/charmbracelet/lipgloss"

	"cachelab/sim/lang"
	"cachelab/sim/replay"
	"cachelab/views/canvas"
	"cachelab/views/parts"
)

func TestCurvesPutEachMarkAtItsHeight(t *testing.T) {
	for _, c := range []struct {
		from, to    float64
		left, right string
	}{{0, 1, "  0%┤L", "100%┤"}, {0.2, 0.7, " 20%┤L", " 70%┤"}, {0.96, 0.99, " 96%┤L", " 99%┤"}} {
		for _, l := range lang.All {
			page := canvas.New(parts.MinWidth, 19)
			Chart{replay.Sweep{Policies: []string{"lru"}, Capacities: []int{10, 1000}, Results: []replay.Result{
				{Policy: "lru", HitRatio: c.from}, {Policy: "lru", HitRatio: c.to},
			}}}.Draw(page, l)
			text := page.Render(canvas.NewTheme(lipgloss.NewRenderer(io.Discard), canvas.Dark, false))
			_, rest, _ := strings.Cut(text, c.right)
			top, _, _ := strings.Cut(rest, "\n")
			if !strings.Contains(text, c.left) || !strings.HasSuffix(top, "L") || !strings.Contains(text, "1k\n") || strings.Contains(text, "…") {
				t.Errorf("%+v:\n%s", c, text)
			}
		}
	}
}
