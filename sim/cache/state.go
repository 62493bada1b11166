package cache

import (
	"fmt"
	"io"
	"maps"
	"slices"
)

// stateful is a mechanism that remembers something between requests.
type stateful interface{ writeState(w io.Writer) }

// WriteState writes all that a and its Cache remember between requests, but for the Runtime's groups
// and semaphores. Two moments that write the same have the same futures. Nothing else may be running.
func (a *Aside) WriteState(w io.Writer) {
	c := a.cache
	for _, mechanism := range []stateful{c.l1, c.guard, c.breaker, c.changes} {
		mechanism.writeState(w)
		fmt.Fprintln(w)
	}
}

// Replaying says whether a delete that Redis missed is being made good at this moment.
func (c *Cache) Replaying() bool {
	if c.missed == nil {
		return false
	}
	c.missed.mu.Lock()
	defer c.missed.mu.Unlock()
	return c.missed.replaying
}

func (noL1) writeState(io.Writer) {}

func (l *l1) writeState(w io.Writer) {
	for _, key := range slices.Sorted(maps.Keys(l.entries)) {
		e := l.entries[key]
		fmt.Fprintf(w, "%q %q %d ", key, e.value, e.expires.UnixNano())
	}
	fmt.Fprintf(w, "%q", l.eviction.Order())
}

func (h *hotOnly) writeState(w io.Writer) {
	fmt.Fprint(w, h.second.UnixNano(), h.counts, h.hot, h.wasHot)
	h.local.writeState(w)
}

func (noGuard) writeState(io.Writer) {}

func (g bloomGuard) writeState(w io.Writer) {
	f := g.filter
	fmt.Fprint(w, min(f.added, f.config.Warmup))
	_, _ = f.bits.WriteTo(w) // a failure is w's to remember
}

func (noBreaker) writeState(io.Writer) {}

func (b *circuit) writeState(w io.Writer) {
	fmt.Fprint(w, b.State, b.Failures, b.Successes, b.probing)
	if b.State == Open {
		fmt.Fprint(w, " until ", b.RetryAt.UnixNano())
	}
	b.rule.writeState(w)
}

func (s *streak) writeState(w io.Writer) { fmt.Fprint(w, " ", s.failures) }

func (win *window) writeState(w io.Writer) {
	for _, b := range win.buckets {
		if b.calls > 0 {
			fmt.Fprint(w, " ", b.start.UnixNano(), b.calls, b.failures)
		}
	}
}

func (r *referee) writeState(w io.Writer) {
	fmt.Fprint(w, r.abandoned.Load(), " ")
	r.breaker.writeState(w)
}

func (m *missedDeletes) writeState(w io.Writer) {
	fmt.Fprint(w, m.replaying)
	for _, name := range m.owed.order {
		fmt.Fprint(w, name, m.owed.newest[name].version, " ")
	}
	m.breaker.writeState(w)
}

func (l *changeLog) writeState(w io.Writer) {
	fmt.Fprint(w, l.patterns.Load())
	for i := range l.byKey {
		if n := l.byKey[i].Load(); n > 0 {
			fmt.Fprint(w, " ", i, n)
		}
	}
}
