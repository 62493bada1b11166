// Package lanes draws requests side by side, one move to a row.
package lanes

import (
	"strconv"
	"time"

	"cachelab/sim/cache"
	"cachelab/sim/lang"
	"cachelab/sim/scenario"
	"cachelab/sim/trace"
	"cachelab/views/canvas"
	"cachelab/views/parts"
)

// Instrument has a column an actor and time running down, with what the database
// and each cache hold after every move.
type Instrument struct{}

const timeWidth, mostLanes = 7, 4

func (layout laneLayout) actors(s *scenario.Scenario, l lang.Lang) (actors []Actor) {
	for _, lane := range layout.lanes {
		name := l.T("Writer", "写请求")
		if lane.reads {
			name = l.T("Reader", "读请求")
		} else if lane.buys && lane.writes {
			name = l.T("Buyer", "买家")
		} else if lane.buys {
			name = l.T("Server's work", "服务端")
		} else if !lane.writes {
			name = l.T("Job", "后台")
		}
		if s.Instances > 1 {
			name += " @" + strconv.Itoa(lane.instance+1)
		}
		actors = append(actors, Actor{Name: name, Reads: lane.reads})
	}
	return actors
}

func pictureOf(r parts.Reading, l lang.Lang) Picture {
	layout, watcher := layLanes(r.Trace), NewWatcher(r.Scenario, r.Trace, r.Shown[0], "", l)
	p := Picture{Actors: layout.actors(r.Scenario, l), Holders: watcher.Holders, TimeWidth: timeWidth}
	named, latest := map[int]bool{0: true}, map[int]trace.Kind{}
	occupants := map[int]int{} // of each column, the latest request
	var now time.Duration
	for _, e := range r.Shown {
		p.Rows = append(p.Rows, watcher.l1Expiries(now, e.At)...)
		watcher.Apply(e)
		now = e.At
		column, byActor := layout.column[e.Actor]
		if !byActor {
			column = -1
		}
		told := e.Kind == trace.ReadError && latest[e.Actor] == trace.DBError && r.Scenario.DB.Pool > 0
		latest[e.Actor] = e.Kind
		if !isMove(e, r.Scenario) || column >= mostLanes || told || layout.idle[e.Actor] {
			continue
		}
		row := watcher.Row(e, now)
		if e.Kind == trace.SettingsChange { // by its label, not its path
			row.Move = r.Describe(e, l)[0]
		}
		row.Time, row.Column = parts.Brief(now), column
		if !named[e.Actor] && e.Role != trace.Timer { // so that a later request in the same column stands out
			row.Move.Text = "#" + strconv.Itoa(e.Actor) + " " + row.Move.Text
			named[e.Actor] = true
			occupants[column] = e.Actor
		}
		p.Rows = append(p.Rows, row)
	}
	for column, actor := range occupants {
		p.Actors[column].Notes = []canvas.Line{parts.Say("#"+strconv.Itoa(actor), canvas.Faint), watcher.Hand(actor)}
	}
	p.Holds = watcher.Holds(now)
	return p
}

// l1Expiries works their rows out from the TTLs, since L1 expires lazily and tells nobody.
func (w *Watcher) l1Expiries(from, to time.Duration) (rows []Row) {
	for _, holder := range w.Holders {
		if cached := w.held.L1(holder.instance, w.key, from); holder.store == inL1 && cached.Value != "" && cached.Expires < to {
			expiry := canvas.Span{Text: w.l.T("L1's copy expires", "L1 的副本过期"), Ink: canvas.Warn}
			rows = append(rows, Row{Time: parts.Brief(cached.Expires), Column: -1, Move: expiry, Holds: w.Holds(cached.Expires + 1)})
		}
	}
	return rows
}

func isMove(e *trace.Event, s *scenario.Scenario) bool {
	switch {
	case e.Kind == trace.RedisUnsent, s.Cache.Redlock && (e.Kind == cache.LockLost || e.Kind == trace.RedisReplicate):
		return false // the row that follows says it
	case e.Actor == 0:
		return e.Kind != trace.RunStart && e.Kind != trace.RunEnd
	case s.Cache.Lock != nil && (e.Kind == cache.RedisMiss || e.Kind == trace.TimerFire):
		return false // there are two or three to each load, and they would bury the lock
	}
	return moves[e.Kind] != gesture{}
}

// Cells is the lanes as text, with a row of headings.
func (Instrument) Cells(r parts.Reading, l lang.Lang) [][]string {
	p := pictureOf(r, l)
	headings := []string{l.T("time", "时间")}
	for _, actor := range p.Actors {
		headings = append(headings, actor.Name)
	}
	for _, holder := range p.Holders {
		headings = append(headings, holder.Name)
	}
	cells := [][]string{headings}
	for _, move := range p.Rows {
		line := make([]string, 1+max(1, len(p.Actors)))
		line[0], line[1+max(0, move.Column)] = move.Time, move.Move.Text
		if move.Column < 0 {
			line[1] = "(" + line[1] + ")"
		}
		for _, hold := range move.Holds {
			line = append(line, hold.Text)
		}
		cells = append(cells, line)
	}
	return cells
}

func (Instrument) Needs(r parts.Reading, l lang.Lang) (w, h int) {
	return timeWidth + laneWidth*max(2, len(layLanes(r.Trace).lanes)) + columnsFor(holdersOf(r.Scenario, l)) + 1, 14
}

func (Instrument) Draw(c canvas.Canvas, r parts.Reading, l lang.Lang) {
	parts.Panel(c, r.Label.In(l)+parts.SampleNote(r, l))
	pictureOf(r, l).Draw(c, l)
}
