package lanes

import "cachelab/sim/trace"

// laneLayout gives each actor a column. A later actor takes over the column of
// one that has ended, if they are on the same side and the same server.
type laneLayout struct {
	lanes  []lane
	column map[int]int
	idle   map[int]bool // jobs that find nothing to do, such as the flush of a server that has died
}

type lane struct {
	reads, writes bool // neither is background jobs alone
	buys          bool
	instance      int
}

// takes lets a write's second delete follow it in its own column.
func (l lane) takes(actor lane) bool {
	return l.instance == actor.instance && l.reads == actor.reads && l.buys == actor.buys && (l.writes || !actor.writes)
}

func layLanes(t *trace.Trace) laneLayout {
	ends := map[int]int{}
	layout := laneLayout{column: map[int]int{}, idle: map[int]bool{}}
	for i := range t.Events {
		e := &t.Events[i]
		if e.Kind == trace.TimerDone && t.Events[ends[e.Actor]].Kind == trace.TimerFire {
			layout.idle[e.Actor] = true
		}
		ends[e.Actor] = i
	}
	var busyUntil []int
	for i := range t.Events {
		e := &t.Events[i]
		if _, placed := layout.column[e.Actor]; placed || e.Actor == 0 || layout.idle[e.Actor] || e.Kind == trace.RedisReplicate {
			continue
		}
		wanted, column := lane{reads: e.Role == trace.Reader, writes: e.Role == trace.Writer, buys: e.Errand == trace.ToBuy, instance: e.Instance}, 0
		for column < len(layout.lanes) && (!layout.lanes[column].takes(wanted) || busyUntil[column] > i) {
			column++
		}
		if column == len(layout.lanes) && column < mostLanes {
			layout.lanes, busyUntil = append(layout.lanes, wanted), append(busyUntil, 0)
		}
		if layout.column[e.Actor] = column; column < mostLanes {
			busyUntil[column] = ends[e.Actor]
		}
	}
	return layout.readersFirst()
}

// readersFirst puts the columns in the same order in every run.
func (layout laneLayout) readersFirst() laneLayout {
	sorted := laneLayout{column: map[int]int{}, idle: layout.idle}
	moved := map[int]int{mostLanes: mostLanes}
	for _, reads := range []bool{true, false} {
		for i, lane := range layout.lanes {
			if lane.reads == reads {
				moved[i], sorted.lanes = len(sorted.lanes), append(sorted.lanes, lane)
			}
		}
	}
	for actor, column := range layout.column {
		sorted.column[actor] = moved[column]
	}
	return sorted
}
