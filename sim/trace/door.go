package trace

import (
	"slices"
	"time"

	"cachelab/sim/overload"
)

// DoorPicture is the name under which a lesson shows a Door.
const DoorPicture = "door"

// Door is when each read came to a rate limit, and what became of it. Each list is in order, and counts every attempt.
type Door struct {
	Admitted []time.Duration
	Arrived  []time.Duration
	Failed   []time.Duration // when a read failed that had been let in, or left in the queue
}

// note keeps what an event means at the door.
func (d *Door) note(actor *Actor, e *Event) {
	switch e.Kind {
	case ReadStart, BuyStart, overload.Retry:
		d.fail(actor, e.At)
		d.Arrived = append(d.Arrived, e.At+e.TTL) // a retry's is after its backoff
	case ReadError, BuyError:
		d.fail(actor, e.At)
	case overload.RateAdmit:
		d.Admitted = append(d.Admitted, e.At)
		actor.accepted = true
	case overload.RateWait:
		actor.accepted = true
	}
}

func (d *Door) fail(actor *Actor, at time.Duration) {
	if actor.accepted {
		d.Failed = append(d.Failed, at)
	}
	actor.accepted = false
}

func (d *Door) finished() Door {
	slices.Sort(d.Arrived)
	return *d
}

// Stretch is some reads that came within one span of time.
type Stretch struct {
	From  time.Duration
	Count int
}

// WorstStretch finds the first span that had most of some times, wherever it begins.
func WorstStretch(times []time.Duration, span time.Duration) Stretch {
	w := worstStretch{span: span}
	for _, at := range times {
		w.add(at)
	}
	return w.worst
}

// worstStretch keeps only the times of the latest span.
type worstStretch struct {
	span   time.Duration
	latest []time.Duration
	worst  Stretch
}

func (w *worstStretch) add(at time.Duration) {
	w.latest = append(w.latest, at)
	for len(w.latest) > 1 && w.latest[0] <= at-w.span {
		w.latest = w.latest[1:]
	}
	if len(w.latest) > w.worst.Count {
		w.worst = Stretch{w.latest[0], len(w.latest)}
	}
}
