package backend

import (
	"context"
	"math"
	"strings"
	"time"

	"cachelab/sim/cache"
	"cachelab/sim/trace"
)

// Expiries and saves have no timers: whoever takes the lock first does all that is due, in order of time.

const never time.Duration = math.MaxInt64

// news is an event, or else something to do, that has to wait until the lock is free.
type news struct {
	at    time.Duration
	event cache.Event
	do    func()
}

// lock returns with nothing overdue.
func (r *Redis) lock() (now time.Duration) {
	const batch = 1024 // bounds the news that a wave of expiries holds
	for {
		r.mu.Lock()
		now = r.now()
		for len(r.news) < batch {
			if !r.doNextDue(now) {
				return now
			}
		}
		r.unlock()
	}
}

func (r *Redis) unlock() {
	all := r.news
	r.news = nil
	r.mu.Unlock()
	for _, n := range all {
		if n.do != nil {
			n.do()
		} else {
			r.Announce(n.at, n.event)
		}
	}
}

func (r *Redis) doNextDue(now time.Duration) bool {
	var expiring, saving *shard
	expiry, save := deadline{at: never}, never
	for _, sh := range r.shards {
		if next, ok := sh.primary.nextDeadline(); ok && next.Before(expiry) {
			expiring, expiry = sh, next
		}
		if next := sh.nextSave(); next < save {
			saving, save = sh, next
		}
	}
	switch {
	case min(expiry.at, save) > now:
		return false
	case expiry.at <= save:
		r.expire(expiring.primary, expiry)
	default:
		r.save(saving, save)
	}
	return true
}

func (r *Redis) expire(n node, due deadline) {
	sh := r.holderOf(due.key)
	n.expire(due.key)
	if sh.primary != n { // a real server, which has been replaced for this shard
		return
	}
	sh.recency.Remove(due.key)
	r.news = append(r.news, news{at: due.at, event: cache.Event{Step: trace.RedisExpire, Key: r.shown(due.key)}})
}

// announce tells of something that has just happened to a shard.
func (r *Redis) announce(sh *shard, e cache.Event) {
	e.Count = sh.number
	r.news = append(r.news, news{at: r.env.Now(), event: e})
}

func (r *Redis) afterUnlock(do func()) { r.news = append(r.news, news{do: do}) }

// later starts a job, which runs with the lock held.
func (r *Redis) later(ctx context.Context, kind Job, wait time.Duration, job func(context.Context)) {
	r.afterUnlock(func() {
		r.Later(ctx, kind, wait, func(ctx context.Context) {
			r.lock()
			defer r.unlock()
			job(ctx)
		})
	})
}

// shown is a key as events name it.
func (r *Redis) shown(name string) string {
	name = strings.TrimPrefix(name, r.Prefix)
	if r.hashTags() {
		return cache.Untagged(r.Prefix, name)
	}
	return name
}

// nameOfKey undoes shown.
func (r *Redis) nameOfKey(key string) string {
	if r.hashTags() {
		key = cache.Tagged(r.Prefix, key)
	}
	return r.Prefix + key
}
