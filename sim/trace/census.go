package trace

import (
	"slices"
	"sort"
	"time"

	"cachelab/sim/cache"
	"cachelab/sim/overload"
)

// NamedServers is how many servers a trace tells apart. It counts the rest together.
const NamedServers = 4

// Census is the whole system at one moment. It counts every request, sampled or not.
type Census struct {
	// These have pointers, and the collector scans only as far as the last one.
	Redis   RedisState
	Deaf    Faults // the servers that hear no broadcasts
	Servers [NamedServers + 1]*Server

	At      time.Duration
	Counts  Counts
	Clients [ErrandCount]Clients
	Places  [PlaceCount][ErrandCount]int32 // requests and jobs
	DB      DBState
	Sale    SaleState

	L1Peak       int
	AdmittedPeak int
	LimitUnknown bool          // Redis gave the latest read no answer on a shared limit
	LimitSpent   int32         // as the latest read on any server found it
	Slowest      time.Duration // of the reads that have ended

	reads, writes, all mean
	seq                int // of the latest event that it takes in
}

// Clients is the requests of one errand.
type Clients struct {
	Waiting int32
	Ended   [OutcomeCount]int32
	Oldest  time.Duration // when it began, if any is waiting
}

// Begun is all of them.
func (c Clients) Begun() int {
	begun := c.Waiting
	for _, n := range c.Ended {
		begun += n
	}
	return int(begun)
}

// Server is one app server, or several together.
type Server struct {
	Places     [PlaceCount]int32
	Tallies    [TallyCount]int32
	L1Peak     int32               // the most entries that an L1 has had since it was last emptied, expired ones included
	LimitSpent int32               // of its rate limit, as the latest read found it
	Tripped    int32               // breakers that are open or half-open
	Breaker    cache.BreakerStatus // of several, the latest to be heard from
}

// Plus is two servers taken together.
func (s Server) Plus(other Server) Server {
	for place, n := range other.Places {
		s.Places[place] += n
	}
	for tally, n := range other.Tallies {
		s.Tallies[tally] += n
	}
	s.Tripped += other.Tripped
	s.L1Peak = max(s.L1Peak, other.L1Peak)
	return s
}

// Tally is something that each server counts for itself.
type Tally uint8

const (
	L1Hits Tally = iota
	L1Misses
	FilterPasses
	FilterLeaks // passes of a row that does not exist
	FilterRejects
	DeletesOwed
	DeletesReplayed
	RedisHits
	RedisMisses
	RedisErrors
	Fills
	Deletes
	Shares
	LocksTaken
	Queries
	Updates
	RateAdmissions
	RateRefusals
	RateUnchecked
	BulkheadRefusals
	Buffered
	Saved
	Lost
	ItemsTaken
	ItemsReturned
	BuyersSeen
	TallyCount
)

var tallies = map[Kind]Tally{
	cache.L1Hit: L1Hits, cache.L1Null: L1Hits, cache.L1Miss: L1Misses,
	cache.BloomPass: FilterPasses, cache.BloomReject: FilterRejects,
	cache.RedisHit: RedisHits, cache.RedisNull: RedisHits, cache.RedisMiss: RedisMisses, cache.RedisError: RedisErrors,
	cache.ReplayQueue: DeletesOwed, cache.ReplayDelete: DeletesReplayed,
	cache.RedisSet: Fills, cache.RedisDelete: Deletes,
	cache.FlightShare: Shares, cache.LockAcquire: LocksTaken,
	DBQuery: Queries, DBUpdate: Updates,
	overload.RateAdmit: RateAdmissions, overload.RateUnchecked: RateUnchecked,
	overload.RateRefuse: RateRefusals, cache.LimitShed: BulkheadRefusals,
	cache.BehindBuffer: Buffered, cache.BehindSaved: Saved, cache.BehindLost: Lost,
	StockSet: ItemsTaken, StockTake: ItemsTaken, StockReturn: ItemsReturned, BuyerSeen: BuyersSeen,
}

// RedisState is all of Redis.
type RedisState struct {
	Faults      Faults
	Shards      []*Shard      // nil for as long as it is one node, with no replica, disk, limit or crash
	Keys, Nulls int           // cached values; those among them that say "not found"
	Gets        int           // that have been sent
	OldestCall  time.Duration // when it was sent, if any has no reply
}

var plainNode = &Shard{}

// Shard is one of them, from 1. With 0 it is the first.
func (r *RedisState) Shard(number int) *Shard {
	if r.Shards == nil {
		return plainNode
	}
	return r.Shards[max(number, 1)-1]
}

// DBState is the database.
type DBState struct {
	Down      bool
	Abandoned int           // connections that are busy with a query whose caller has gone
	Wait      time.Duration // how long the latest to leave the queue had been in it

	Queries               [ErrandCount]int32
	PeakInFlight, PeakQPS int
}

// In is how many are at a place.
func (c *Census) In(place Place) int {
	total := 0
	for _, n := range &c.Places[place] {
		total += int(n)
	}
	return total
}

// Metrics is the results so far. The slowest read may be one that is still
// waiting at a time. There are no percentiles, which are known only at the end.
func (c *Census) Metrics(now time.Duration) []Metric {
	slowest := c.Slowest
	for _, readers := range []Clients{c.Clients[ToRead], c.Clients[ToReadAbsent]} {
		if readers.Waiting > 0 {
			slowest = max(slowest, now-readers.Oldest)
		}
	}
	totals := c.Counts.Totals()
	totals.DBPeakInFlight = c.DB.PeakInFlight
	totals.DBPeakQPS = c.DB.PeakQPS
	totals.L1PeakEntries = c.L1Peak
	totals.Unsold = c.Counts.Unsold(c.Sale.Stock)
	totals.AdmittedPeak = c.AdmittedPeak
	totals.MaxRead = float64(slowest) / float64(time.Millisecond)
	totals.Mean = c.reads.milliseconds()
	totals.MeanWrite = c.writes.milliseconds()
	totals.MeanAll = c.all.milliseconds()
	return slices.DeleteFunc(totals.Metrics(), func(m Metric) bool { return m.Name == "p50_ms" || m.Name == "p99_ms" })
}

// RunningNames lists the names of a Census's metrics.
func RunningNames() (names []string) {
	for _, m := range new(Census).Metrics(0) {
		names = append(names, m.Name)
	}
	return names
}

// LastCensus is the end of a recorded run of the cache.
func (t *Trace) LastCensus() *Census { return t.Censuses[len(t.Censuses)-1] }

// CensusAt is the latest census up to a time, taken before the event at index
// next, which is the first that is still to be shown. A takeover comes with all that it did.
func (t *Trace) CensusAt(clock time.Duration, next int) *Census {
	for 0 < next && next < len(t.Events) && isAftermath(t.Events[next].Kind) && t.Events[next].At == t.Events[next-1].At {
		next++
	}
	n := sort.Search(len(t.Censuses), func(i int) bool {
		c := t.Censuses[i]
		return c.At > clock || next < len(t.Events) && c.seq >= t.Events[next].seq
	})
	return t.Censuses[max(0, n-1)]
}

// Holds says how long a census is known to stay true, up to a time. One that unsampled events follow is true of its own moment alone.
func (t *Trace) Holds(c *Census, upTo time.Duration) time.Duration {
	if next := t.indexOf(c) + 1; next < len(t.Censuses) && t.Censuses[next].seq != c.seq+1 {
		return c.At
	}
	return upTo
}

func (t *Trace) indexOf(c *Census) int {
	return sort.Search(len(t.Censuses), func(i int) bool { return t.Censuses[i].seq >= c.seq })
}

// CensusesBetween is two of the trace's censuses, and all that lie between them.
func (t *Trace) CensusesBetween(first, last *Census) []*Census {
	return t.Censuses[t.indexOf(first) : t.indexOf(last)+1]
}
