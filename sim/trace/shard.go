package trace

import (
	"math"
	"strconv"
	"time"

	"cachelab/sim/cache"
)

// Forever is the TTL in an event of a key that has none.
const Forever time.Duration = math.MaxInt64 / 2

// ShardStatus is one of Redis's shards at a moment.
type ShardStatus struct {
	Calls     int           // that have reached it
	BusyUntil time.Duration // its queue ends then

	Replicas   int
	OnTheirWay int // commands that the replicas have yet to apply
	Unsaved    int // keys whose latest change is not on disk

	Dead         bool
	TakeoverAt   time.Duration // while the primary is dead or cut off, and has not been replaced
	CutOff       bool
	CutOffWith   int  // the app server, from 1, that is on the cut-off primary's side
	TwoPrimaries bool // a replica has taken over, and the cut-off one does not know
}

// ServerName is how a fault's Key gives an app server, from 1. With 0 it names none.
func ServerName(server int) string {
	if server == 0 {
		return ""
	}
	return strconv.Itoa(server)
}

// restatesKey says whether an event gives what Redis has of a key, though no request has put it so.
func (e *Event) restatesKey() bool {
	return e.Kind == RedisForget || e.Kind == RedisEvict || e.Kind == RedisRevive || e.Kind == RedisUnheard
}

// isBookkeeping is true of a lease, a lock or a mark.
func isBookkeeping(key string) bool { return cache.OwnPrefix(key) != "" }
