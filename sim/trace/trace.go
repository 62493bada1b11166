// Package trace is what a run leaves behind, as plain data: exact results,
// per-second counts, censuses of who waits where, a ledger of who holds what,
// and the events of a bounded sample of requests.
package trace

import (
	"time"

	"cachelab/sim/cache"
)

// Trace is one run. A run that was not recorded has only Results.
type Trace struct {
	Results  Results
	Events   []Event   // from RunStart to RunEnd
	Censuses []*Census // in order
	Ledger   *Ledger
	Seconds  []Second     // in order; a second in which nothing happened is left out
	Busiest  []KeyTraffic // the keys that Redis was asked for most
	Keyspace []Slot       // as the first SCAN or KEYS found it
	Door     Door
	Sampled  bool          // some events are missing from Events
	Stalest  time.Duration // the longest that a read's value had been out of date

	EmptyPages int // of SCAN
}

// Role is what an actor came to do.
type Role uint8

const (
	World Role = iota // no actor: warm-ups, faults and expiry
	Reader
	Writer
	Timer // a background job, such as a second delete
)

// Event is one thing that happened.
type Event struct {
	Kind       Kind
	Node       Node
	At         time.Duration
	Actor      int // from 1, in order of arrival
	Role       Role
	Errand     Errand
	Place      Place // where it leaves its actor
	Root       int   // the request that a background job came from, or else Actor
	Instance   int   // from 0
	Key        string
	Value      string
	TTL        time.Duration
	Count      int
	Shard      int    // from 1, if there are several and it is about one
	Reason     string // why a call to Redis failed: TimedOut, NotReplicated, a code such as READONLY, or ""
	Stranded   bool   // its call goes to a primary that has been replaced
	toldBefore bool   // by RedisWait
	Breaker    cache.BreakerStatus
	Frame      *Frame // nil unless it is a rig's
	Stack      []Line // the lines of sim/cache that were running, innermost first

	seq    int
	census *Census // nil unless its actor was chosen

	// Counts are up to and including this event. They come last, where the collector need not scan them.
	Counts Counts
}

// Server is the instance that an event is about. A restart and what it loses have no actor to tell.
func (e *Event) Server() int {
	if e.Actor == 0 && (e.Kind == ServerRestart || e.Kind == cache.BehindLost) {
		return e.Count
	}
	return e.Instance
}

// Line is a line of a file under sim, such as cache/get.go.
type Line struct {
	File   string
	Number int
}

// Last is the end of a recorded run.
func (t *Trace) Last() *Event { return &t.Events[len(t.Events)-1] }

// Final is the counts at the end of a recorded run.
func (t *Trace) Final() *Counts { return &t.Last().Counts }

// EndOfWave is the index of the last of the events that come with the one at i, such as keys that expire together.
func (t *Trace) EndOfWave(i int) int {
	first := &t.Events[i]
	for comesInBulk(first.Kind) && i+1 < len(t.Events) && t.Events[i+1].Kind == first.Kind && t.Events[i+1].At == first.At {
		i++
	}
	return i
}
