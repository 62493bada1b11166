// Package cache is the multi-level cache that the course teaches.
//
// A [Cache] is the levels: an in-process L1, a Bloom filter, a circuit
// breaker and Redis. An [Aside] is the cache-aside logic above it: load on a
// miss, invalidate on a write. Both are safe for concurrent use.
//
// With its options left at zero it is the design found in textbooks, flaws
// included, so that lessons can show them. The comments name each flaw, and
// each fix is an option with a file of its own.
//
// Start at [Aside.Read] in read.go. A hit ends in get.go. A miss goes through
// miss.go, and is cached by fill.go. [Aside.Write] is in write.go.
package cache

import (
	"context"
	"errors"
	"time"

	"github.com/redis/go-redis/v9"
)

// ErrNotFound says that a row does not exist. It is an answer, not a failure.
var ErrNotFound = errors.New("not found")

// Config chooses a Cache's protections. One that is left nil or zero is off.
type Config struct {
	// Prefix goes before every key in Redis. If it ends in a separator, as "shop:"
	// does, every key under it is taken to be the cache's: see ReplayDeletes.
	Prefix string

	L1      *L1Config
	Filter  *Filter
	Breaker *BreakerConfig
	Limit   *LimitConfig

	// ReplayDeletes makes good the deletes that Redis missed, before reading it again.
	// Past 10,000 keys it deletes all under the Prefix instead, if those are the cache's.
	// If they are not, it lists up to a million, and any more are lost.
	ReplayDeletes bool
	// RetryAfter, if set, retries a delete that Redis missed, after this and then twice as long each time.
	RetryAfter time.Duration
	// Lease drops any fill whose key was deleted since its load began.
	// It brings L1's ClearLast and GuardBackfill with it.
	Lease bool
	// Channel is where changes are published. Pass its messages to [Cache.Receive].
	Channel string
	// Unlink deletes with UNLINK, so that Redis frees large values in the background.
	Unlink bool
	// UseKeys finds a pattern's keys with KEYS, which stalls Redis, and not with SCAN.
	UseKeys bool
	// HashTags names a key's lease, lock and marks so that they share its Redis Cluster slot.
	// It is always on for go-redis's ClusterClient. All servers must agree on it.
	HashTags bool

	Runtime Runtime
}

// Cache is one app server's view of the cache levels.
type Cache struct {
	rt      Runtime
	l1      local
	l1Rules L1Config
	guard   guard
	breaker breaker
	redis   *redisTier
	changes *changeLog
	missed  *missedDeletes // nil if they are lost
	limit   *loadLimit     // nil if there is none

	retryAfter time.Duration
	// refreshWindow is the end of an entry's life in Redis, in which reads refresh it.
	refreshWindow time.Duration
}

// New returns a Cache in front of client. Set the client's timeouts: they alone
// bound the deletes that go on after their caller has left. And with go-redis,
// a caller's deadline ends a call only under ContextTimeoutEnabled.
func New(client redis.Cmdable, config Config) *Cache {
	rt := config.Runtime.withDefaults()
	if _, onCluster := client.(ClusterClient); onCluster {
		config.HashTags = true
	}
	c := &Cache{
		rt:      rt,
		l1:      newLocal(config.L1, rt),
		guard:   newGuard(config.Filter, rt),
		redis:   newRedisTier(clientOf(client), config, rt),
		changes: &changeLog{saw: rt.Saw},
		limit:   newLoadLimit(config.Limit, rt),

		retryAfter: config.RetryAfter,
	}
	c.breaker = newBreaker(config.Breaker, c.redis)
	if config.L1 != nil {
		c.l1Rules = *config.L1
	}
	if config.Lease {
		c.l1Rules.ClearLast = true
		c.l1Rules.GuardBackfill = true
	}
	if config.ReplayDeletes {
		c.missed = &missedDeletes{breaker: c.breaker, redis: c.redis}
		c.breaker = c.missed
	}
	return c
}

// withRefreshWindow is the same levels, for entries that are refreshed.
func (c *Cache) withRefreshWindow(window time.Duration) *Cache {
	view := *c
	view.refreshWindow = window
	return &view
}

// Admit tells a filter of the database's keys about a row that is about to be
// inserted. [Aside.Write] does this itself.
func (c *Cache) Admit(ctx context.Context, key string) { c.guard.written(ctx, key) }

// tryRedis runs a command behind the breaker, and says whether it got a reply.
func (c *Cache) tryRedis(ctx context.Context, key string, command func() error) bool {
	if !c.breaker.allow(ctx) {
		return false
	}
	err := command()
	c.breaker.record(ctx, err)
	c.survive(ctx, key, err)
	return err == nil
}

// survive counts a failed cache operation. The request goes on without it:
// a cache is there to make requests faster, not to make them fail.
func (c *Cache) survive(ctx context.Context, key string, err error) {
	if err != nil {
		c.rt.Observe(ctx, Event{Step: CacheError, Key: key, Err: err})
	}
}
