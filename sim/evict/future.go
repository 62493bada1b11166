package evict

import "math"

// Never is the next use of a key that is not requested again.
const Never = math.MaxUint32

// Future says, for each request of a trace, when its key is next used.
// Several Beladys may share one.
type Future struct {
	next []uint32
	last []uint32 // by key: its latest request, counted from 1
}

// NewFuture has room for a trace of some length, which must be less than Never.
func NewFuture(requests int) *Future { return &Future{next: make([]uint32, 0, requests)} }

// Add appends requests, and returns f.
func (f *Future) Add(keys []Key) *Future {
	for _, k := range keys {
		if int(k) >= len(f.last) {
			f.last = grown(f.last, k)
		}
		if before := f.last[k]; before > 0 {
			f.next[before-1] = uint32(len(f.next))
		}
		f.next = append(f.next, Never)
		f.last[k] = uint32(len(f.next))
	}
	return f
}

// Remove notes a write or delete of k, which leaves a cached copy with no next use.
func (f *Future) Remove(k Key) {
	if int(k) < len(f.last) {
		f.last[k] = 0
	}
}

// NextUse is the index of the next request for the same key, or Never.
func (f *Future) NextUse(request int) uint32 { return f.next[request] }

// Len is the number of requests.
func (f *Future) Len() int { return len(f.next) }
