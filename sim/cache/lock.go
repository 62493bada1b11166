package cache

import (
	"context"
	"sync/atomic"
	"time"
)

// LockConfig has one loader for a key across all servers, by a lock in Redis.
type LockConfig struct {
	TTL   time.Duration // frees the lock if its holder dies
	Retry time.Duration // between a waiter's looks at the cache and the lock
	Wait  time.Duration // after which a waiter loads without the lock

	Renew bool // extend the TTL for as long as the load runs
	Fence bool // number the holders, and refuse a fill from one that was overtaken
	// Redlock, if set, takes the lock on several primaries, and needs most of them. It has
	// a hash tag for each: words that Redis Cluster puts on different nodes.
	Redlock []string

	// Two common mistakes, to be studied and not used.
	NoOwnerCheck bool // release with a plain DEL
	LeakOnError  bool // do not release if the load fails
}

// lock is one caller's claim on a key.
type lock struct {
	*LockConfig
	cache    *Cache
	key      string
	name     string
	owner    string
	number   int64 // from fencing
	released atomic.Bool
}

func (a *Aside) newLock(ctx context.Context, key string) *lock {
	return &lock{
		LockConfig: a.policy.Lock,
		cache:      a.cache,
		key:        key,
		name:       LockPrefix + key,
		owner:      a.cache.rt.NewToken(ctx),
	}
}

// attempt is how a try for the lock ended.
type attempt int

const (
	held attempt = iota
	busy
	unreachable
)

// loadLocked fails open: with Redis unreachable there is no lock, and everyone loads.
func (a *Aside) loadLocked(ctx context.Context, m *miss, next loader) (string, error) {
	c := a.cache
	l := a.newLock(ctx, m.key)
	giveUp := c.rt.Now().Add(l.Wait)
	for {
		got := l.acquire(ctx)
		if got == held {
			return a.loadHolding(ctx, m, l,
				next.inside(a.loadIfMissing))
		}
		late := !c.rt.Now().Before(giveUp)
		if got == unreachable || late {
			return next(ctx, m) // no lock
		}
		err := c.rt.Sleep(ctx, l.Retry)
		if err != nil {
			return "", err
		}
		v := c.recheck(ctx, m.key)
		if v != "" {
			return decode(v)
		}
	}
}

// loadIfUnlocked is for a refresh. It never waits: whoever has the lock is doing the same work.
func (a *Aside) loadIfUnlocked(ctx context.Context, m *miss, next loader) (string, error) {
	l := a.newLock(ctx, m.key)
	switch l.acquire(ctx) {
	case held:
		return a.loadHolding(ctx, m, l, next)
	case unreachable:
		return next(ctx, m)
	}
	return "", nil
}

func (a *Aside) loadHolding(ctx context.Context, m *miss, l *lock, next loader) (v string, err error) {
	// Released on every way out.
	defer func() {
		l.release(ctx, err)
	}()
	l.keepAlive(ctx)
	m.holder = l.number
	return next(ctx, m)
}

func (l *lock) acquire(ctx context.Context) attempt {
	taken := false
	answered := l.cache.tryRedis(ctx, l.name, func() (err error) {
		taken, err = l.take(ctx)
		return err
	})
	switch {
	case !answered:
		return unreachable
	case !taken:
		return busy
	}
	return held
}

func (l *lock) take(ctx context.Context) (taken bool, err error) {
	r := l.cache.redis
	if len(l.Redlock) > 0 {
		return l.takeMajority(ctx)
	}
	if !l.Fence {
		return r.lock(ctx, l.name, l.owner, l.TTL)
	}
	l.number, err = r.lockNumbered(ctx, l.key, l.owner, l.TTL)
	return l.number > 0, err
}

// keepAlive is the watchdog. It stops when the process does, so it cannot
// save a holder that is frozen.
func (l *lock) keepAlive(ctx context.Context) {
	if !l.Renew || l.TTL == 0 {
		return
	}
	tick := func(ctx context.Context) {
		if l.released.Load() {
			return
		}
		if l.renew(ctx) { // still ours
			l.keepAlive(ctx)
		}
	}
	l.cache.rt.After(ctx, l.TTL/3, tick)
}

// renew is false only once the lock is known to be lost.
func (l *lock) renew(ctx context.Context) bool {
	renewed := false
	answered := l.cache.tryRedis(ctx, l.name, func() (err error) {
		renewed, err = l.poll(func(name string) (bool, error) {
			return l.cache.redis.renew(ctx, name, l.owner, l.TTL)
		})
		return err
	})
	return renewed || !answered
}

func (l *lock) release(ctx context.Context, loadErr error) {
	l.released.Store(true)
	if l.LeakOnError && loadErr != nil {
		return // others wait out the TTL
	}
	ctx = context.WithoutCancel(ctx)
	c := l.cache
	c.tryRedis(ctx, l.name, func() error {
		return l.unlock(ctx)
	})
}

func (l *lock) unlock(ctx context.Context) error {
	r := l.cache.redis
	_, err := l.poll(func(name string) (bool, error) {
		if l.NoOwnerCheck {
			return true, r.unlockAnyones(ctx, name)
		}
		return true, r.unlock(ctx, name, l.owner)
	})
	return err
}
