package trace

import (
	"math"
	"slices"
	"strconv"
	"time"

	"cachelab/sim/cache"
)

// Forever is the TTL in an event of a key that has none.
const Forever time.Duration = math.MaxInt64 / 2

// ShardStatus is what one of Redis's shards says of itself.
type ShardStatus struct {
	Coming     []Command // some of those on their way, oldest first
	OnTheirWay int       // commands that the replicas have yet to apply
	Replicas   int

	Disk    string // what a restart would read: Snapshot, Log or ""
	Unsaved int    // keys whose latest change is not on it

	TakeoverAt   time.Duration // while the primary is dead or cut off, and has not been replaced
	CutOffWith   int           // the app server, from 1, that is on the cut-off primary's side
	Dead, CutOff bool
	TwoPrimaries bool // a replica has taken over, and the cut-off one does not know
}

// Command is one that a primary has sent to its replicas.
type Command struct {
	Key, Value string // as in RedisReplicate
	Sent, Due  time.Duration
}

// SlotRange takes in both of its ends.
type SlotRange struct{ First, Last int }

// Shard is one of Redis's shards at a moment.
type Shard struct {
	ShardStatus
	Lost   []Command // the first few that the latest takeover lost
	Reason string    // for which it last failed a call, though it was up

	Refused, InWait, Evicted int           // calls that it failed for Reason; calls that WAIT; keys
	StoppedAt, SavedAt       time.Duration // when the primary last died or was cut off; when Disk was last written

	Promotions, Restarts int
	TookOverAt           time.Duration
	// What the latest takeover or restart did: commands that never arrived, and keys that went or came back.
	Unsent, Forgotten, Revived int
	Demoted                    bool // the primary that it replaced has found out
	SentSince                  bool // a command has reached a replica since

	// These are kept only if there are several shards.
	Slots                []SlotRange
	Keys, Calls, Waiting int
	OldestCall           time.Duration // when it was sent, if any is waiting
	Importing, Exporting int           // migrations under way
	ExportsTo            int
	Asks, Moveds         int // replies
}

// IsStopped says that the primary's commands do not reach its replicas, and that a takeover is on its way.
func (s *Shard) IsStopped() bool { return s.Dead || s.CutOff && !s.TwoPrimaries }

func (s *Shard) isSettled() bool { return s.OnTheirWay == 0 && (s.Replicas > 0 || s.Unsaved == 0) }

// takeIn comes before the status that follows the event.
func (s *Shard) takeIn(e *Event) {
	const mostLost = 4
	switch e.Kind {
	case RedisCrash, RedisIsolate:
		if !s.IsStopped() {
			s.StoppedAt = e.At
		}
	case RedisPromote:
		s.Promotions++
		s.takeOver(e.At)
	case RedisRestart:
		s.Restarts++
		s.takeOver(e.At)
	case RedisDemote:
		s.Demoted = true
	case RedisReplicate:
		s.SentSince = true
	case RedisUnsent:
		if s.Unsent++; s.Unsent <= mostLost {
			s.Lost = append(slices.Clip(s.Lost), Command{Key: e.Key, Value: e.Value})
		}
	case RedisForget:
		s.Forgotten++
	case RedisRevive:
		s.Revived++
	case RedisEvict:
		s.Evicted++
	case RedisSave:
		if e.Value == s.Disk {
			s.SavedAt = e.At
		}
	}
}

func (s *Shard) takeOver(at time.Duration) {
	s.TookOverAt = at
	s.Lost = nil
	s.Unsent, s.Forgotten, s.Revived = 0, 0, 0
	s.Demoted, s.SentSince = false, false
}

func (s *Shard) refuse(reason string) {
	if reason != s.Reason {
		s.Reason, s.Refused = reason, 0
	}
	s.Refused++
}

func (s *Shard) redirect(kind Kind) {
	if kind == RedisAsk {
		s.Asks++
	} else {
		s.Moveds++
	}
}

// ServerName is how a fault's Key gives an app server, from 1. With 0 it names none.
func ServerName(server int) string {
	if server == 0 {
		return ""
	}
	return strconv.Itoa(server)
}

// RedirectsTo is the shard that a MOVED or an ASK names.
func (e *Event) RedirectsTo() int {
	shard, _ := strconv.Atoi(e.Value)
	return shard
}

// isAboutNodes is true of what only Redis's nodes tell. Each has its shard as its Count.
func isAboutNodes(kind Kind) bool {
	switch kind {
	case RedisCrash, RedisIsolate, RedisPromote, RedisDemote, RedisRestart, RedisSave, RedisReplicate, RedisUnsent, RedisWait,
		RedisUnheard, RedisForget, RedisRevive, RedisEvict, RedisMigrate, RedisMoveKey, RedisHandOver, RedisMoved, RedisAsk:
		return true
	}
	return false
}

func isFault(kind Kind) bool {
	return kind == RedisDown || kind == RedisHang || kind == RedisFlaky || kind == RedisReadOnly || kind == RedisUp
}

// isAftermath is true of what a takeover or a restart has done, which is told after it.
func isAftermath(kind Kind) bool {
	return kind == RedisUnsent || kind == RedisForget || kind == RedisRevive
}

// mayChangeNodes is false of most of a run's events, after which there is no need to ask.
func (e *Event) mayChangeNodes() bool {
	switch e.Kind {
	case cache.RedisCall, cache.RedisHit, cache.RedisNull, cache.RedisMiss, cache.RedisError, cache.RedisAbandon, RedisExpire, RedisFlush, ConsoleCommand:
		return false
	}
	return e.Node == Redis && !isFault(e.Kind)
}

// restatesKey says whether an event gives what Redis has of a key, though no request has put it so.
func (e *Event) restatesKey() bool {
	return e.Kind == RedisForget || e.Kind == RedisEvict || e.Kind == RedisRevive || e.Kind == RedisUnheard || e.Kind == RedisWait
}

// missesPrimary is true of a write that went to a primary which has been replaced, or that was told when its WAIT began.
func (e *Event) missesPrimary() bool { return e.Stranded || e.toldBefore }

// isBookkeeping is true of a lease, a lock or a mark.
func isBookkeeping(key string) bool { return cache.OwnPrefix(key) != "" }
