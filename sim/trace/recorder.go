package trace

import (
	"container/list"
	"fmt"
	"slices"
	"time"

	"cachelab/sim/cache"
	"cachelab/sim/overload"
)

// Actor is a request or a timer, for as long as it runs.
type Actor struct {
	ID       int
	Root     int
	Role     Role
	Errand   Errand
	Instance int
	Line     int  // of the script
	Chosen   bool // for the sample, whatever becomes of it
	At       Line // of a learner's own code, if that is what it runs

	path          route
	events        []Event
	dropped       bool // from the sample, for having too many events, or too much company
	place         Place
	accepted      bool          // by a rate limit, in its latest attempt
	since         time.Duration // it has been at its place
	request, call *list.Element // among those that a census has waiting

	shard     int           // of its latest call, if there are several
	inQueue   *list.Element // among that shard's calls
	inWait    bool
	waitedFor string // the key whose change RedisWait has told of
}

// Recorder turns events into a Trace.
type Recorder struct {
	// OnSecond, if set, is given each second in which something happened, as it ends.
	OnSecond func(Second)

	counts             Counts
	hash               uint64
	latencies          latencies
	second             Second
	secondsReads       map[string]int // by key
	secondsLatencies   latencies
	reads, writes, all mean
	seen               int // events
	stock              int // of a sale, at its start
	watcher            func(Event)
	counter            *counter // nil unless events are kept or watched; so is ledger
	ledger             *Ledger
	grid               grid
	peaks              Results // of its fields, the peaks
	sample             *sample // nil if only Results are wanted
	seconds            []Second
	gets               map[string][]time.Duration
	getCount           int
	keyspace           []Slot
	admitted           worstStretch
	door               Door
	stalest            time.Duration
	emptyPages         int
}

// NewRecorder returns a Recorder that wants only Results, and uses a fixed amount of memory.
func NewRecorder() *Recorder {
	r := newRecorder()
	r.Record(0, nil, cache.Event{Step: RunStart})
	return r
}

// NewPlaybackRecorder returns one that also keeps all that it takes to play the run back.
func NewPlaybackRecorder(system System) *Recorder {
	r := newRecorder()
	r.sample = newSample()
	r.gets = map[string][]time.Duration{}
	r.counter = newCounter(system)
	r.ledger = newLedger(system, 1)
	r.grid.step = 100 * time.Microsecond
	r.Record(0, nil, cache.Event{Step: RunStart})
	return r
}

func newRecorder() *Recorder {
	return &Recorder{hash: fnvOffset, latencies: latencies{}, secondsReads: map[string]int{}, secondsLatencies: latencies{}}
}

// Tick closes the second that has been, if at is past it.
func (r *Recorder) Tick(at time.Duration) {
	if at-r.second.At >= time.Second {
		r.closeSecond()
		r.second = Second{At: at.Truncate(time.Second), InDB: r.counts.InDB()}
	}
}

// InDB is told how many are in the database or its queue, as one more comes in.
func (r *Recorder) InDB(inside int) { r.second.InDB = max(r.second.InDB, inside) }

// StaleFor is told how long a stale read's value had been out of date.
func (r *Recorder) StaleFor(age time.Duration) { r.stalest = max(r.stalest, age) }

func (r *Recorder) Counts() Counts { return r.counts }

func (r *Recorder) wantsSeries() bool { return r.sample != nil || r.OnSecond != nil }

// Watch is for a Recorder that keeps no events, before any request. It passes on
// those of the chosen actors and the World as they come, but for those that come in bulk.
func (r *Recorder) Watch(system System, see func(Event)) {
	r.watcher = see
	r.counter = newCounter(system)
	r.counter.now.Sale = OpenSale(r.stock)
	r.ledger = newLedger(system, presentOnly)
}

// Census is the present, of a Recorder that keeps or watches events.
func (r *Recorder) Census() *Census {
	if r.watcher != nil {
		r.counter.lookAtPool() // wasted work ends with no event
	}
	census := r.counter.take()
	census.Counts = r.counts
	census.L1Peak = r.peaks.L1PeakEntries
	census.AdmittedPeak = r.admitted.worst.Count
	census.DB.PeakInFlight = max(r.peaks.DBPeakInFlight, r.second.InDB, census.In(InDB)+census.In(InDBQueue))
	census.DB.PeakQPS = max(r.peaks.DBPeakQPS, r.second.Counts.Of(DBQuery))
	return census
}

// CountAdmittedOver sets the span of time that Results.AdmittedPeak is for, from now on.
func (r *Recorder) CountAdmittedOver(span time.Duration) { r.admitted.span = span }

// AdmittedLately is how many were let in within that span, up to the latest of them.
func (r *Recorder) AdmittedLately() int { return len(r.admitted.latest) }

// Ledger goes with Census. It changes as the run goes on.
func (r *Recorder) Ledger() *Ledger { return r.ledger }

// Forget says that a server has lost its L1 and its breaker's state. The next event tells why.
func (r *Recorder) Forget(at time.Duration, instance int) {
	if r.counter == nil {
		return
	}
	r.markGrid(at)
	r.counter.setBreaker(instance, cache.BreakerStatus{})
	if instance < NamedServers {
		r.counter.server(instance).L1Peak = 0
		r.ledger.emptyL1(instance, &Event{Kind: ServerRestart, At: at, seq: r.seen})
	}
}

// markGrid takes a census of the instant that has ended, if the next is in another stretch.
func (r *Recorder) markGrid(next time.Duration) {
	if r.sample != nil && r.sample.purpose == Pictures && r.grid.crossed(r.counter.now.At, next) {
		r.grid.add(r.Census())
		r.counter.now.At = next
	}
}

// Record takes events in order of time. A nil actor is the World.
func (r *Recorder) Record(at time.Duration, actor *Actor, e cache.Event) {
	r.markGrid(at)
	r.Tick(at)
	kind := indexOf(e.Step)
	r.counts[kind]++
	r.second.Counts[kind]++

	if e.Step == overload.RateAdmit { // the steps that follow it say as much, so it is not hashed
		r.admitted.add(at)
	} else {
		r.mixEvent(at, actor, kind, &e)
	}

	switch e.Step {
	case cache.L1Set:
		r.peaks.L1PeakEntries = max(r.peaks.L1PeakEntries, e.Count)
	case SaleOpen:
		r.stock = e.Count
	case ReadStart:
		if r.wantsSeries() {
			r.secondsReads[e.Key]++
			r.second.Busiest = max(r.second.Busiest, r.secondsReads[e.Key])
		}
	}

	if r.counter != nil {
		r.observe(at, actor, kind, e)
	}
	r.seen++
}

// observe does the part of Record that only a picture needs.
func (r *Recorder) observe(at time.Duration, actor *Actor, kind int, e cache.Event) {
	event := Event{
		Kind: e.Step, Node: kinds[kind].node, At: at, Key: e.Key, Value: e.Value, TTL: e.TTL, Count: e.Count, Breaker: e.Breaker,
		Counts: r.counts, seq: r.seen,
	}
	chosen := true
	if actor != nil {
		event.Actor, event.Root, event.Role, event.Errand, event.Instance = actor.ID, actor.Root, actor.Role, actor.Errand, actor.Instance
		chosen = actor.Chosen
	}
	if e.Step == cache.RedisError {
		event.Reason = r.counter.system.ReasonFor(e.Err)
	}
	r.counter.count(actor, &event)
	if r.sample == nil {
		r.ledger.note(&event, &r.counter.now.Redis)
		if chosen && !comesInBulk(e.Step) {
			r.watcher(event)
		}
		return
	}
	if e.Step == cache.RedisCall && e.Value == "GET" {
		r.gets[e.Key] = append(r.gets[e.Key], at)
		r.getCount++
	}
	if e.Step == cache.RedisScan && e.Count == 0 {
		r.emptyPages++
	}
	if r.sample.purpose == Numbers && e.Step != RunEnd {
		return
	}
	if r.sample.purpose == Pictures {
		r.noteForPictures(actor, &event)
	}
	if actor == nil && !r.sample.wants(&event, kind) {
		return
	}
	if chosen && r.sample.admitCensus(&event) {
		event.census = r.Census()
	}
	r.sample.add(actor, kind, &event)
}

func (r *Recorder) noteForPictures(actor *Actor, e *Event) {
	r.ledger.note(e, &r.counter.now.Redis)
	if actor != nil {
		r.door.note(actor, e)
	}
}

// Leave is called after an actor's last event.
func (r *Recorder) Leave(actor *Actor, took time.Duration) {
	switch actor.Role {
	case Writer:
		r.all.add(took)
		r.writes.add(took)
	case Reader:
		r.all.add(took)
		r.reads.add(took)
		r.latencies.add(took)
		if r.wantsSeries() {
			r.second.addRead(took)
			r.secondsLatencies.add(took)
		}
	}
	if r.sample != nil {
		r.sample.settle(actor)
	}
}

// Seen is how many events there have been.
func (r *Recorder) Seen() int { return r.seen }

// Purpose is what a recording will be read for. Each keeps less than the one before.
type Purpose int

const (
	Pictures Purpose = iota
	Events           // no call stacks, no ledger, and no census but the first and the last
	Numbers          // nor any event but the first and the last
)

// KeepFor leaves out of a recording what its purpose does not need.
func (r *Recorder) KeepFor(purpose Purpose) {
	if r.sample != nil {
		r.sample.purpose = purpose
	}
}

// KeepAll is for a handful of actors that are watched in mid-request: it
// keeps each event at once, so that SoFar is complete.
func (r *Recorder) KeepAll() {
	if r.sample != nil {
		r.sample.all = true
	}
}

// SoFar is the events up to now, of a Recorder that keeps all.
func (r *Recorder) SoFar() *Trace {
	return &Trace{Events: r.sample.ordered(), Ledger: r.ledger}
}

// Keyspace keeps the keys that a pattern delete walks.
func (r *Recorder) Keyspace(slots []Slot) { r.keyspace = append([]Slot{}, slots...) }

func (r *Recorder) closeSecond() {
	r.peaks.DBPeakQPS = max(r.peaks.DBPeakQPS, r.second.Counts.Of(DBQuery))
	r.peaks.DBPeakInFlight = max(r.peaks.DBPeakInFlight, r.second.InDB)
	if !r.wantsSeries() || r.second.Counts == (Counts{}) {
		return
	}
	r.second.P99 = r.secondsLatencies.percentile(99)
	clear(r.secondsLatencies)
	clear(r.secondsReads)
	if r.sample != nil {
		r.seconds = append(r.seconds, r.second)
	}
	if r.OnSecond != nil {
		r.OnSecond(r.second)
	}
}

// Finish ends the run.
func (r *Recorder) Finish(at time.Duration) *Trace {
	r.Record(at, nil, cache.Event{Step: RunEnd})
	r.closeSecond()
	t := &Trace{Seconds: r.seconds, Results: r.counts.Totals()}
	t.Results.DBPeakQPS, t.Results.DBPeakInFlight = r.peaks.DBPeakQPS, r.peaks.DBPeakInFlight
	t.Results.L1PeakEntries = r.peaks.L1PeakEntries
	t.Results.AdmittedPeak = r.admitted.worst.Count
	t.Results.Mean, t.Results.MeanAll, t.Results.MaxRead = r.reads.milliseconds(), r.all.milliseconds(), r.latencies.percentile(100)
	t.Results.Unsold = r.counts.Unsold(r.stock)
	t.Results.MeanWrite = r.writes.milliseconds()
	t.Results.P50, t.Results.P99 = r.latencies.percentile(50), r.latencies.percentile(99)
	t.Results.TraceHash = fmt.Sprintf("%016x", r.hash)
	if r.sample != nil {
		t.Events = r.sample.ordered()
		t.Sampled = len(t.Events) < r.seen
		t.Censuses = r.censuses(t.Events)
		t.Stalest = r.stalest
		t.EmptyPages = r.emptyPages
		t.Ledger = r.ledger
		t.Door = r.door.finished()
		t.Ledger.Entries() // sorted now, so that a finished trace is only ever read
		t.Busiest, t.Keyspace = busiest(r.gets), r.keyspace
	}
	return t
}

// censuses is those of the grid and of the kept events, in order.
func (r *Recorder) censuses(kept []Event) []*Census {
	all := r.grid.censuses
	for i := range kept {
		if census := kept[i].census; census != nil {
			all = append(all, census)
		}
	}
	slices.SortStableFunc(all, func(a, b *Census) int { return a.seq - b.seq })
	return slices.CompactFunc(all, func(a, b *Census) bool { return a.seq == b.seq })
}
