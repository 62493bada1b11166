package sim

import (
	"errors"
	"fmt"
	"io"
	"math"
	"sort"
	"sync"
	"time"

	"cachelab/sim/backend"
	"cachelab/sim/cache"
	"cachelab/sim/drive"
	"cachelab/sim/scenario"
	"cachelab/sim/trace"
)

// deleted is newer than any version: once a file is gone, every copy of it is stale.
const deleted backend.Version = math.MaxInt

// history is what a read is judged against.
type history struct {
	mu       sync.Mutex
	finished map[string]backend.Version // by subject, the newest write that has finished
	gone     map[string]bool            // subjects whose delete has committed
	ends     map[string][]writeEnd      // by subject, in order; nil unless the run is recorded, since it grows
}

// writeEnd is when every older version became stale.
type writeEnd struct {
	version backend.Version
	at      time.Duration
}

func newHistory(recording bool) *history {
	h := &history{finished: map[string]backend.Version{}, gone: map[string]bool{}}
	if recording {
		h.ends = map[string][]writeEnd{}
	}
	return h
}

func (h *history) commit(change backend.Change) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if change.Version == 0 {
		h.gone[change.Subject] = true
	}
}

// finish takes the changes of a write that has ended.
func (h *history) finish(changes []backend.Change, at time.Duration) {
	h.mu.Lock()
	defer h.mu.Unlock()
	for _, change := range changes {
		if change.Version == 0 {
			change.Version = deleted
		}
		if h.ends != nil && change.Version > h.finished[change.Subject] {
			h.ends[change.Subject] = append(h.ends[change.Subject], writeEnd{change.Version, at})
		}
		h.finished[change.Subject] = max(h.finished[change.Subject], change.Version)
	}
}

// staleFor is how long a value had been stale when a read began. It is 0 unless the run is recorded.
func (h *history) staleFor(key, value string, began time.Duration) time.Duration {
	h.mu.Lock()
	defer h.mu.Unlock()
	ends, version := h.ends[drive.Subject(key)], backend.VersionOf(value)
	first := sort.Search(len(ends), func(i int) bool { return ends[i].version > version })
	if first == len(ends) {
		return 0
	}
	return began - ends[first].at
}

// least is the oldest version that a read of key may return, if it begins now.
func (h *history) least(key string) backend.Version {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.finished[drive.Subject(key)]
}

// verdict is a read's last event. It takes the least version as of when the read began.
func (h *history) verdict(line *scenario.Line, key, value string, err error, least backend.Version) cache.Event {
	absent := errors.Is(err, cache.ErrNotFound)
	outcome := trace.ReadDone
	switch {
	case err != nil && !absent:
		outcome = trace.ReadError
	case line.Action == scenario.GetKeys && value == "":
		outcome = trace.ReadMiss
	case absent && least > 0 && !h.isGone(key), !absent && least > 1 && backend.VersionOf(value) < least:
		outcome = trace.ReadStale
	case absent:
		outcome = trace.ReadAbsent
	case value == "":
		value = cache.Empty
	}
	return cache.Event{Step: outcome, Key: key, Value: value}
}

func (h *history) isGone(key string) bool {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.gone[drive.Subject(key)]
}

func (h *history) writeState(w io.Writer) {
	h.mu.Lock()
	defer h.mu.Unlock()
	fmt.Fprintln(w, h.finished, h.gone)
}
