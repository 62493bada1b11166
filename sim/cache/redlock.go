package cache

import (
	"context"
	"errors"
)

var errFencedRedlock = errors.New("cache: Redlock's primaries share no counter, so they cannot number its holders; turn off Fence or Redlock")

// Copies is the names of a key's lock: one, or under Redlock one for each primary.
func (c *LockConfig) Copies(key string) []string {
	if len(c.Redlock) == 0 {
		return []string{LockPrefix + key}
	}
	var names []string
	for _, tag := range c.Redlock {
		names = append(names, LockPrefix+"{"+tag+"}"+key)
	}
	return names
}

// takeMajority is Redlock. Two callers cannot both have a majority, unless a
// primary forgets its lock. And no majority stops a TTL from running out.
func (l *lock) takeMajority(ctx context.Context) (bool, error) {
	r, now := l.cache.redis, l.cache.rt.Now
	expires := now().Add(l.TTL)
	won, err := l.poll(func(name string) (bool, error) {
		return r.lock(ctx,
			name, l.owner, l.TTL)
	})
	if won && now().Before(expires) {
		r.rt.Observe(ctx, Event{Step: LockMajority, Key: l.name, Value: l.owner})
		return true, nil
	}
	// Give back what it did get.
	_ = l.unlock(ctx)
	r.rt.Observe(ctx, Event{Step: LockMinority, Key: l.name})
	return false, err
}

// poll asks about each copy of the lock. It fails only if none answers.
func (l *lock) poll(ask func(name string) (bool, error)) (majority bool, err error) {
	names := l.Copies(l.key)
	yes, silent := 0, 0
	for _, name := range names {
		agrees, failure := ask(name)
		if failure != nil {
			err = failure
			silent++
		} else if agrees {
			yes++
		}
	}
	if silent == len(names) {
		return false, err
	}
	return yes > len(names)/2, nil
}
