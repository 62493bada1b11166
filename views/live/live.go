// Package live draws a run that is going on: the sandbox and the drills.
package live

import (
	"fmt"
	"slices"
	"time"

	"cachelab/sim/lang"
	"cachelab/sim/sandbox"
	"cachelab/sim/trace"
	"cachelab/views/canvas"
	"cachelab/views/parts"
	"cachelab/views/scene"
)

// Screen is a run that is going on: the sandbox, or a drill.
type Screen struct {
	Title   lang.Text
	Status  lang.Text     // before the clock
	Reading parts.Reading // with no Trace
	Monitor Monitor
	Playing bool
	Speed   float64
	Tray    Tray
}

// Tray is the learner's controls, under the charts.
type Tray interface {
	Height() int
	Draw(c canvas.Canvas, l lang.Lang)
}

func (v Screen) Draw(c canvas.Canvas, l lang.Lang) {
	state := "■"
	if v.Playing {
		state = "▶"
	}
	status := fmt.Sprintf("%s   %s %.1fs   %s %s×", v.Status.In(l), l.T("sim time", "模拟时间"), v.Reading.Clock.Seconds(), state, lang.Number(v.Speed))
	parts.Heading{Title: v.Title}.Draw(c, l, status)
	body := c.Rows(1, c.H-2)
	tray := v.Tray.Height()
	pictures := body.Sub(1, 0, c.W-2, body.H-tray)
	v.Monitor.Draw(pictures.Rows(v.drawScene(pictures, l), pictures.H), l)
	v.Tray.Draw(body.Rows(body.H-tray, tray), l)
}

// drawScene leaves the charts what they need and a quarter of what is over, and returns the rows that it took.
func (v Screen) drawScene(c canvas.Canvas, l lang.Lang) int {
	picture := scene.Scene{Sides: []scene.Side{{Reading: v.Reading}}}
	if h := v.Reading.Highlight; h != nil && !v.Reading.Secret { // in a drill, it would name the cause
		picture.Sides[0].Caption = scene.CaptionFor(h.Event)
	}
	rows := c.H - v.Monitor.LeastHeight(c.W)
	if rows < picture.LeastHeight() || v.Reading.Census == nil {
		return 0
	}
	rows -= max(0, rows-picture.RoomyHeight()) / 4
	picture.Draw(c.Rows(0, rows), l)
	return rows
}

// Switches is the sandbox's faults, what happened last, and its totals.
type Switches struct {
	Active  []bool // by sandbox.Fault
	Reading parts.Reading
	Pinned  *trace.Counts // at the same time in the pinned run
	Note    lang.Text
	Problem lang.Text
	Prompt  *parts.Field // for the name of a file
}

var switchNames = [...]lang.Text{
	{EN: "Redis down", ZH: "Redis 宕机"}, {EN: "Redis hangs", ZH: "Redis 无响应"}, {EN: "Redis flaky", ZH: "Redis 不稳定"},
	{EN: "flush Redis", ZH: "清空 Redis"}, {EN: "restart one", ZH: "重启实例"}, {EN: "absent ids", ZH: "不存在的 id"},
	{EN: "hot key", ZH: "热点 key"}, {EN: "slow DB", ZH: "数据库变慢"}, {EN: "DB down", ZH: "数据库宕机"},
	{EN: "kill primary", ZH: "主节点宕机"},
}

func (Switches) Height() int { return 4 }

func (s Switches) Draw(c canvas.Canvas, l lang.Lang) {
	const across, width = 5, 16
	c = c.Rows(c.H-s.Height(), s.Height())
	for i, name := range switchNames {
		key := sandbox.Fault(i).Mark()
		line := canvas.Line{{Text: " " + key + " ", Ink: canvas.Accent}, {Text: name.In(l)}}
		if s.Active[i] {
			line = parts.Say("●"+key+" "+name.In(l), canvas.Bad)
		}
		c.Line(i%across*width, i/across, line)
	}
	s.drawNote(c.Sub(1, 2, c.W-2, 2), l)
}

// drawNote has two rows. A problem may take both.
func (s Switches) drawNote(c canvas.Canvas, l lang.Lang) {
	switch {
	case s.Prompt != nil:
		s.Prompt.Draw(c.Sub(c.Text(0, 0, l.T("Save as ", "保存为 "), canvas.Accent), 0, c.W, 1))
		if s.Problem != (lang.Text{}) {
			c.Fit(0, 1, "✗ "+s.Problem.In(l), canvas.Bad)
		}
		return
	case s.Problem != (lang.Text{}):
		c.Lines(0, canvas.WrapPlain("✗ "+s.Problem.In(l), c.W, canvas.Bad))
		return
	case s.Note != lang.Text{}:
		c.Fit(0, 0, s.Note.In(l), canvas.Good)
	default:
		c.Line(0, 0, latestNews(s.Reading, l))
	}
	s.drawTotals(c.Rows(1, 1), l)
}

func latestNews(r parts.Reading, l lang.Lang) canvas.Line {
	for _, e := range slices.Backward(r.Shown) {
		if e.Actor == 0 && e.Kind != trace.RunStart {
			return append(parts.Say(parts.Brief(e.At.Truncate(100*time.Millisecond))+" ", canvas.Faint), r.Describe(e, l)...)
		}
	}
	return parts.Say(l.T("Press a number to break something. Then t, to fix it.", "按数字键制造故障，再按 t 调参数把它修好。"), canvas.Plain)
}

func (s Switches) drawTotals(c canvas.Canvas, l lang.Lang) {
	var line canvas.Line
	names := []string{"errors", "stale_reads", "db_queries", "requests"}
	if s.Reading.Scenario.HasSale() {
		names = []string{"errors", "oversold", "double_orders", "sold", "requests"}
	}
	for _, name := range names {
		value := func(counts *trace.Counts) string {
			return parts.MetricValue(parts.MetricOf(counts.Totals().Metrics(), name))
		}
		total := canvas.Line{{Text: parts.MetricName(name, l) + " ", Ink: canvas.Faint}, {Text: value(s.Reading.Counts), Ink: canvas.Strong}}
		if s.Pinned != nil {
			total = append(total, canvas.Span{Text: l.T(" vs ", " 对比 ") + value(s.Pinned)})
		}
		if line.Width()+total.Width() <= c.W {
			line = append(append(line, total...), canvas.Span{Text: "   "})
		}
	}
	c.Line(0, 0, line)
}
