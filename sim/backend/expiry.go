package backend

import (
	"time"

	"cachelab/sim/sched"
)

// deadlines knows when each key expires. miniredis's own FastForward sorts
// every key on every call, which is far too slow to do once a command.
type deadlines struct {
	byKey map[string]time.Duration
	queue sched.Heap[deadline] // may hold deadlines that were since replaced
	// firstIsChecked spares a look in byKey at every event.
	firstIsChecked bool
}

type deadline struct {
	at  time.Duration
	key string
}

func (d deadline) Before(other deadline) bool {
	return d.at < other.at || d.at == other.at && compareKeys(d.key, other.key) < 0
}

func newDeadlines() *deadlines { return &deadlines{byKey: map[string]time.Duration{}} }

func (d *deadlines) set(key string, at time.Duration) {
	d.firstIsChecked = false
	d.byKey[key] = at
	d.queue.Push(deadline{at, key})
	if d.queue.Len() > 2*len(d.byKey)+1024 {
		d.dropReplaced()
	}
}

// dropReplaced keeps memory in proportion to keys, not to writes.
func (d *deadlines) dropReplaced() {
	d.queue = sched.Heap[deadline]{}
	for key, at := range d.byKey { // the heap's order is total, so map order is lost
		d.queue.Push(deadline{at, key})
	}
}

func (d *deadlines) forget(key string) {
	d.firstIsChecked = false
	delete(d.byKey, key)
}

// next is the key that expires first.
func (d *deadlines) next() (deadline, bool) {
	for d.queue.Len() > 0 {
		first := d.queue.Min()
		if !d.firstIsChecked {
			at, ok := d.byKey[first.key]
			d.firstIsChecked = ok && at == first.at
		}
		if d.firstIsChecked {
			return first, true
		}
		d.queue.Pop()
	}
	return deadline{}, false
}
