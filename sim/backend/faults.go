package backend

//lint:file-ignore ST1005 the errors are in Redis's own words

import (
	"errors"
	"slices"
)

// What can become of a call. Those in capitals are in Redis's own words.
var (
	ErrRedisDown     = errors.New("redis: connection refused")
	ErrRedisTimeout  = errors.New("redis: i/o timeout")
	ErrNotReplicated = errors.New("redis: WAIT found no replica that has the write")
	ErrReadOnly      = errors.New("READONLY You can't write against a read only replica.")
	ErrNoReplicas    = errors.New("NOREPLICAS Not enough good replicas to write.")
	ErrCrossSlot     = errors.New("CROSSSLOT Keys in request don't hash to the same slot")
	ErrTryAgain      = errors.New("TRYAGAIN Multiple keys request during rehashing of slot")
	ErrClusterDown   = errors.New("CLUSTERDOWN The cluster is down")
)

// Fault is how Redis misbehaves. The zero value is healthy.
type Fault struct {
	Hang      bool // calls time out
	Fails, Of int  // the first Fails of every Of calls fail after the usual latency
	ReadOnly  bool
}

// Scope is which calls something applies to: those from one app server, to one shard, or both. 0 is all.
type Scope struct{ Server, Shard int }

func (s Scope) covers(other Scope) bool {
	return (s.Server == 0 || s.Server == other.Server) && (s.Shard == 0 || s.Shard == other.Shard)
}

// faults is those in force. Of several that apply to a call, the latest does.
type faults struct {
	scoped     []scopedFault
	dropDelete bool // the next command that deletes a row fails
}

type scopedFault struct {
	Scope
	Fault
	phase int // where a flaky Redis is in its cycle
}

// mishap is what the faults hold for one call.
type mishap struct{ hangs, fails, readOnly bool }

// SetFault takes the place of any that was in force within its scope.
func (r *Redis) SetFault(scope Scope, fault Fault) {
	r.mu.Lock()
	defer r.mu.Unlock()
	f := &r.faults
	f.scoped = slices.DeleteFunc(f.scoped, func(old scopedFault) bool { return scope.covers(old.Scope) })
	if fault != (Fault{}) || len(f.scoped) > 0 {
		f.scoped = append(f.scoped, scopedFault{Scope: scope, Fault: fault})
	}
}

func (f *faults) meet(server, shard int) mishap {
	for i := len(f.scoped) - 1; i >= 0; i-- {
		if fault := &f.scoped[i]; fault.covers(Scope{server, shard}) {
			fails := fault.phase < fault.Fails
			fault.phase = (fault.phase + 1) % max(1, fault.Of)
			return mishap{hangs: fault.Hang, fails: fails, readOnly: fault.ReadOnly}
		}
	}
	return mishap{}
}
