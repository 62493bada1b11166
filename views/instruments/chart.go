// Package instruments has the charts and tables that show one side of a run of the cache.
package instruments

import (
	"math"
	"time"

	"cachelab/sim/cache"
	"cachelab/sim/lang"
	"cachelab/sim/trace"
	"cachelab/views/canvas"
	"cachelab/views/parts"
)

// Chart is a series over time. Against, if set, is drawn behind on the same scale and clock.
type Chart struct {
	Series  string
	Against *parts.Run
	Top     int // the least that the axis goes up to
}

// series is either a count for each second, or a level that follows the counts.
type series struct {
	title     lang.Text
	perSecond string // one of trace.Second's metrics
	result    string // the field of Results that is its exact peak, which a sample may miss
	level     func(*trace.Event) (int, bool)
}

func counted(of func(*trace.Counts) int) func(*trace.Event) (int, bool) {
	return func(e *trace.Event) (int, bool) { return of(&e.Counts), true }
}

func total(kind trace.Kind) func(*trace.Event) (int, bool) {
	return counted(func(c *trace.Counts) int { return c.Of(kind) })
}

// inDB passes over a query that has found the pool full, until it is in the queue.
func inDB(e *trace.Event) (int, bool) {
	atTheDoor := (e.Kind == trace.DBQuery || e.Kind == trace.DBUpdate) && e.Place != trace.InDB
	return e.Counts.InDB(), !atTheDoor && e.Kind != trace.DBShed
}

func l1Entries(e *trace.Event) (int, bool) { return e.Count, e.Kind == cache.L1Set && e.Instance == 0 }

var chartSeries = map[string]series{
	"db_queries":   {title: lang.Text{EN: "DB queries so far", ZH: "累计查库次数"}, level: total(trace.DBQuery)},
	"db_qps":       {title: lang.Text{EN: "DB queries a second", ZH: "每秒查库次数"}, perSecond: "db_queries"},
	"db_in_flight": {title: lang.Text{EN: "Queries in the DB at once", ZH: "数据库中并发的查询"}, level: inDB, result: "db_peak_in_flight"},
	"redis_calls":  {title: lang.Text{EN: "Redis calls so far", ZH: "累计 Redis 调用"}, level: total(cache.RedisCall)},
	"waiting":      {title: lang.Text{EN: "Requests waiting", ZH: "等待中的请求"}, level: counted((*trace.Counts).Waiting)},
	"l1_entries":   {title: lang.Text{EN: "Entries in L1", ZH: "L1 中的条目数"}, level: l1Entries, result: "l1_peak_entries"},
	"stale_reads":  {title: lang.Text{EN: "Stale reads so far", ZH: "累计读到旧值"}, level: total(trace.ReadStale)},
	"answered":     {title: lang.Text{EN: "Answers a second", ZH: "每秒成功的请求"}, perSecond: "answered"},
	"errors":       {title: lang.Text{EN: "Errors a second", ZH: "每秒失败的请求"}, perSecond: "errors"},
	"retries":      {title: lang.Text{EN: "Retries a second", ZH: "每秒重试次数"}, perSecond: "retries"},
	"refused":      {title: lang.Text{EN: "Refusals a second", ZH: "每秒拒绝次数"}, perSecond: "refused"},
	"hit_pct":      {title: lang.Text{EN: "Hit ratio (%)", ZH: "命中率（%）"}, perSecond: "hit_pct"},
	"unsaved":      {title: lang.Text{EN: "Writes not yet in the DB", ZH: "尚未落库的写入"}, level: counted((*trace.Counts).Unsaved)},
}

func (s series) points(t *trace.Trace, events []*trace.Event) []trace.Point {
	if s.level == nil {
		return t.Series(s.perSecond)
	}
	return trace.Level(events, s.level)
}

func (s series) peak(t *trace.Trace) int {
	if exact, ok := t.Results.Metric(s.result); ok {
		return int(exact)
	}
	return trace.Peak(s.points(t, t.All()))
}

func (chart Chart) Needs(r parts.Reading, l lang.Lang) (w, h int) {
	return widthForLegend(r, chart.Against, l), parts.PanelHeight
}

// widthForLegend has room to name a run, and the one that it is set against.
func widthForLegend(r parts.Reading, against *parts.Run, l lang.Lang) int {
	const marksAndBorder = 10
	if against == nil {
		return parts.HalfWidth
	}
	return max(parts.HalfWidth, canvas.Width(r.Label.In(l)+against.Label.In(l))+marksAndBorder)
}

func (chart Chart) Draw(c canvas.Canvas, r parts.Reading, l lang.Lang) {
	s := chartSeries[chart.Series]
	p := parts.Plot{Now: r.Clock, Solid: upTo(s.points(r.Trace, r.Shown), r.Clock)}
	p.From, p.To = s.span(r.Run)
	if !r.HidesWhatComes() {
		p.Scale = max(chart.Top, s.peak(r.Trace))
	}
	inside := parts.Panel(c, s.title.In(l)+s.latest(r, p.To, l))
	if other := chart.Against; other != nil {
		from, to := s.span(*other)
		p.From, p.To = min(p.From, from), max(p.To, to)
		p.Shaded = s.points(other.Trace, other.Trace.All())
		p.ShadedUntil = besideClock(r)
		p.Scale = max(p.Scale, s.peak(other.Trace))
		parts.Legend(c, r.Label.In(l), other.Label.In(l))
	} else {
		parts.Caption(c, parts.Say(r.Label.In(l), canvas.Faint))
	}
	if r.Scenario.Until > 0 {
		p.Marks = upsets(r.Shown)
	}
	if db := r.Scenario.DB; chart.Series == "db_qps" && db.Latency > 0 {
		p.Limit, p.LimitName = int(time.Duration(db.Pool)*time.Second/db.Latency), l.T("capacity", "容量")
	}
	p.Draw(inside)
}

// besideClock is how far another run is drawn: as far as this one has played, and whole once that has ended.
func besideClock(r parts.Reading) time.Duration {
	if r.Ended {
		return math.MaxInt64
	}
	return r.Clock
}

// span leaves a rate's last stragglers out: that traffic stops is not a fall in the rate.
func (s series) span(run parts.Run) (from, to time.Duration) {
	from, to = busySpan(run.Trace)
	if until := run.Scenario.Until; s.level == nil && until > from {
		to = min(to, until-1)
	}
	return from, to
}

// latest is the figure for the last whole second of steady traffic, to follow the title.
func (s series) latest(r parts.Reading, end time.Duration, l lang.Lang) string {
	at := min(r.Clock, end+1) - time.Second
	if s.level != nil || r.Scenario.Until == 0 || at < 0 {
		return ""
	}
	return l.T(": ", "：") + lang.Number(parts.MetricOf(r.Trace.SecondAt(at).Metrics(), s.perSecond).Value)
}

// upsets is when the script broke, mended or changed something.
func upsets(events []*trace.Event) (times []time.Duration) {
	for _, e := range events {
		switch e.Kind {
		case trace.SettingsChange, trace.ServerRestart, trace.DBDown, trace.DBUp,
			trace.RedisFlush, trace.RedisDown, trace.RedisHang, trace.RedisFlaky, trace.RedisUp, trace.RedisReadOnly,
			trace.RedisCrash, trace.RedisIsolate, trace.RedisPromote, trace.RedisRestart, trace.RedisMigrate, trace.RedisHandOver:
			times = append(times, e.At)
		}
	}
	return times
}

// busySpan is from the first request to the end of the run.
func busySpan(t *trace.Trace) (from, to time.Duration) {
	for i := range t.Events {
		if from = t.Events[i].At; t.Events[i].Actor != 0 {
			break
		}
	}
	return from, t.Events[len(t.Events)-1].At
}

func upTo(points []trace.Point, now time.Duration) []trace.Point {
	for i, point := range points {
		if point.At > now {
			return points[:i]
		}
	}
	return points
}
