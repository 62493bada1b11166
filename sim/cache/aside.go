package cache

import (
	"context"
	"fmt"
	"sync"
	"time"
)

// Query does some work in the database and returns the row as it then stands.
// It returns ErrNotFound if there is no such row.
type Query func(ctx context.Context) (string, error)

// Policy is how one kind of data is cached.
type Policy struct {
	TTL          time.Duration // 0 is for ever
	Jitter       Jitter        // added to each TTL; nil adds nothing
	NullTTL      time.Duration // how long "not found" is cached; 0 is never
	Singleflight bool          // concurrent misses on a key share one load
	MarkEmpty    bool          // cache an empty value as a marker, so that it is a hit
	Flight       FlightConfig  // with Singleflight
	Lock         *LockConfig
	Write        WriteOrder    // "" is DBThenDelete
	SecondDelete time.Duration // the wait, in orders that delete twice

	// Version, if set, reads a row's version, and Redis refuses any older than one
	// that it has heard of. A deleted row has none, so it takes a lease to guard that.
	Version func(row string) int64
	// Serialize has a key's loads and writes take turns, within this process.
	Serialize bool

	// Grace keeps a row in Redis this long past its TTL. A read in that time gets
	// the old row at once, and starts a refresh: logical expiry.
	Grace time.Duration
	// Early lets reads start a refresh before the TTL ends, by this much on
	// average. Make it about the time that a load takes, or more.
	Early time.Duration

	// DeleteOnError deletes a key whose load has failed. It is a mistake, here
	// to be studied: it undoes the fills of the loads that got through.
	DeleteOnError bool
	// DeleteOnCallersContext is another: a caller that leaves after its commit
	// takes the delete with it.
	DeleteOnCallersContext bool
}

// Aside applies a Policy to a Cache. Several may share one Cache.
type Aside struct {
	cache  *Cache
	policy Policy

	missPath    loader
	refreshPath loader
	write       writeFunc

	flights    Group
	turns      turns
	refreshing sync.Map // of keys
}

// NewAside fails if the policy names an unknown write order, or asks for a fenced Redlock.
func NewAside(c *Cache, policy Policy) (*Aside, error) {
	write, ok := writeFuncs[policy.Write]
	if !ok {
		return nil, fmt.Errorf("cache: unknown write order %q", policy.Write)
	}
	if l := policy.Lock; l != nil && l.Fence && len(l.Redlock) > 0 {
		return nil, errFencedRedlock
	}
	a := &Aside{
		cache:   c.withRefreshWindow(policy.refreshWindow()),
		policy:  policy,
		write:   write,
		flights: c.rt.NewGroup(),
	}
	c.redis.reserved.add(policy.prefixes()...)

	// From the inside out. A miss goes flight, lock, turn, lease, load.
	path := loader(a.load)
	if c.redis.leases {
		path = path.inside(a.loadLeased)
	}
	if policy.Serialize {
		path = path.inside(a.loadInTurn)
	}
	a.refreshPath = path
	if policy.Lock != nil {
		a.refreshPath = path.inside(a.loadIfUnlocked)
		path = path.inside(a.loadLocked)
	}
	if policy.Singleflight && policy.Flight.Recheck {
		path = path.inside(a.loadIfMissing)
	}
	if policy.Singleflight {
		path = path.inside(a.loadOnce)
	}
	if policy.Singleflight && policy.Flight.Timeout > 0 {
		path = path.inside(a.loadDetached)
	}
	a.missPath = path
	return a, nil
}
