package playback

import (
	"cmp"
	"slices"
	"time"

	"cachelab/sim/trace"
)

// WorthFollowing lists some of the stretch's requests, the worst off first: for
// each errand and outcome the slowest, and the quickest if it fared quite differently.
func (s Stretch) WorthFollowing() (requests []int) {
	type fate struct {
		errand  trace.Errand
		outcome trace.Outcome
	}
	type request struct {
		id   int
		took time.Duration
		fate
	}
	var all []request
	began := map[int]time.Duration{}
	for i := range s.Trace.Events {
		e := &s.Trace.Events[i]
		if trace.Begins(e.Kind) && i <= s.Until {
			began[e.Actor] = e.At
		}
		start, inTime := began[e.Actor]
		if outcome, ends := trace.OutcomeOf(e.Kind); ends && inTime && i > s.From {
			all = append(all, request{e.Actor, e.At - start, fate{e.Errand, outcome}})
		}
	}
	slices.SortStableFunc(all, func(a, b request) int {
		return cmp.Or(cmp.Compare(b.outcome, a.outcome), cmp.Compare(a.errand, b.errand), cmp.Compare(b.took, a.took))
	})
	var slowest request
	for i, r := range all {
		if i == 0 || all[i-1].fate != r.fate {
			slowest = r
			requests = append(requests, r.id)
		} else if quickest := i+1 == len(all) || all[i+1].fate != r.fate; quickest && 2*r.took < slowest.took {
			requests = append(requests, r.id)
		}
	}
	return requests
}
