package scene

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"cachelab/sim/lang"
	"cachelab/sim/scenario"
	"cachelab/views/canvas"
	"cachelab/views/parts"
)

// UsualScore is the results that tell most about runs like these. It does not look at how they end.
func UsualScore(runs ...*scenario.Scenario) []string {
	writes := func(line scenario.Line) bool { return line.IsTraffic() && !line.IsRead() }
	switch {
	case slices.ContainsFunc(runs, (*scenario.Scenario).HasSale):
		return []string{"sold", "oversold", "double_orders", "errors"}
	case slices.ContainsFunc(runs, func(s *scenario.Scenario) bool { return s.Cache.Write == scenario.WriteBehind }):
		return []string{"db_writes", "stale_reads", "lost_writes"}
	case slices.ContainsFunc(runs, func(s *scenario.Scenario) bool { return slices.ContainsFunc(s.Script, writes) }):
		return []string{"db_queries", "stale_reads", "errors"}
	}
	return []string{"db_queries", "max_ms", "errors"}
}

// harms are the results of which any is bad news.
var harms = []string{"errors", "stale_reads", "lost_writes", "oversold", "double_orders"}

// drawScore names a side and gives its figures at the present moment, in the same columns for each side.
func (s Scene) drawScore(c canvas.Canvas, n int, l lang.Lang) {
	if c.H == 0 {
		return
	}
	side := s.Sides[n]
	label := side.Label.In(l)
	labelWidth := 0
	for _, other := range s.Sides {
		labelWidth = max(labelWidth, canvas.Width(other.Label.In(l))+2)
	}
	var line canvas.Line
	for shown := len(s.Score); shown > 0; shown-- {
		if line = s.figures(n, s.Score[:shown], l); line.Width() <= c.W-min(labelWidth, c.W/3) {
			break
		}
	}
	left := c.W - line.Width()
	c.Line(left, 0, line)
	if soFar := l.T("so far  ", "截至此刻  "); !side.Ended && left-canvas.Width(soFar) >= labelWidth {
		left -= canvas.Width(soFar)
		c.Text(left, 0, soFar, canvas.Faint)
	}
	c.Sub(0, 0, left-1, 1).Fit(0, 0, label, canvas.Title)
}

func (s Scene) figures(n int, names []string, l lang.Lang) (line canvas.Line) {
	side := s.Sides[n]
	metrics := side.Census.Metrics(side.AsOf)
	const slowInQueries = 4
	slow := float64(slowInQueries*side.Scenario.DB.Latency) / float64(time.Millisecond)
	for i, name := range names {
		metric := parts.MetricOf(metrics, name)
		ink := canvas.Strong
		if slices.Contains(harms, name) && metric.Value > 0 {
			ink = canvas.Bad
		} else if strings.HasSuffix(name, "_ms") && metric.Value > slow {
			ink = canvas.Warn
		}
		value, width := parts.MetricValue(metric), 5
		if value != lang.Number(metric.Value) { // it has a unit
			width = 8
		}
		if i < len(names)-1 {
			width += 2
		}
		line = append(line, canvas.Span{Text: parts.MetricName(name, l) + " ", Ink: canvas.Faint}, canvas.Span{Text: fmt.Sprintf("%-*s", width, value), Ink: ink})
	}
	return line
}
