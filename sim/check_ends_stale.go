package sim

import (
	"context"
	"errors"
	"io"
	"slices"

	"cachelab/sim/backend"
	"cachelab/sim/cache"
	"cachelab/sim/trace"
)

// endsStale has nothing to follow: it is judged once everyone has finished.
type endsStale struct{}

func (endsStale) observe(*Mover, cache.Event) {}
func (endsStale) writeState(io.Writer)        {}
func (endsStale) breached() bool              { return false }

// EndsStale says whether some cache holds an old version, once Finished. After it, only Restart or Close may follow.
func (st *Stepper) EndsStale() bool {
	for _, id := range st.ids {
		row, exists := st.sys.rows.Peek(id)
		isOld := func(cached string) bool {
			return cached != "" && (exists && cached == cache.Null || backend.VersionOf(cached) < backend.VersionOf(row))
		}
		for instance := range st.sys.servers() {
			if slices.ContainsFunc(st.copies(instance, id), isOld) {
				return true
			}
		}
	}
	return false
}

// copies finds out what a Service that reports nothing holds by reading from it once more.
func (st *Stepper) copies(instance int, id int64) (copies []string) {
	service := st.serviceOf(instance)
	if transparent, ok := service.(Transparent); ok {
		return transparent.Copies(id)
	}
	st.sys.db.SetDown(true) // so that the read fills no cache, and cannot be served by a lagging replica
	st.redis.SetFault(backend.Scope{}, backend.Fault{})
	who := &actor{Context: context.Background(), Actor: trace.Actor{Role: trace.Timer, Instance: instance}}
	st.sys.enrol(who)
	others := st.movers
	st.movers = []*Mover{{Role: trace.Timer, Instance: instance, who: who, run: func() {
		switch row, err := service.Read(who, id); {
		case err == nil:
			copies = []string{row}
		case errors.Is(err, cache.ErrNotFound):
			copies = []string{cache.Null}
		}
	}}}
	st.settle()
	st.movers = others
	return copies
}
