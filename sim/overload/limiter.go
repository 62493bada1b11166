package overload

import (
	"context"
	"errors"
	"time"

	"cachelab/sim/cache"
)

// ErrRefused is for a request over the rate limit.
var ErrRefused = errors.New("over the rate limit")

// A limiter's steps. In the first two, Count is how much of a bucket's tokens or a window's reads is spent.
const (
	RateAdmit     cache.Step = "rate.admit"
	RateRefuse    cache.Step = "rate.refuse"
	RateWait      cache.Step = "rate.wait"      // in a leaky bucket; TTL is for how long
	RateLeave     cache.Step = "rate.leave"     // its caller gave up before it was let in
	RateReply     cache.Step = "rate.reply"     // Redis has decided
	RateUnchecked cache.Step = "rate.unchecked" // Redis has not
)

// algorithm lets a request in, or returns why not.
type algorithm interface {
	// take counts in this server's memory.
	take(r request) error
	// takeShared counts in Redis, with all the other servers.
	takeShared(r request) error
}

// Limiter stands at one server's door. A nil one lets everything in.
type Limiter struct {
	RateConfig
	rt    cache.Runtime
	redis Redis

	algorithm algorithm
	ownShare  algorithm // of a shared limit
}

// Fleet is what a shared limit needs to know.
type Fleet struct {
	Redis   Redis
	Servers int
}

// NewLimiter starts its ramp now. It uses rt's Now, Sleep, NewToken and Observe, which
// must be set. Observe must not call back into the Limiter.
func NewLimiter(config *RateConfig, fleet Fleet, rt cache.Runtime) *Limiter {
	if config == nil {
		return nil
	}
	l := &Limiter{RateConfig: *config, rt: rt, redis: fleet.Redis}
	l.algorithm = newAlgorithm(*config, rt.Now())
	if config.Shared {
		l.ownShare = newAlgorithm(config.dividedBy(fleet.Servers), rt.Now())
	}
	return l
}

func newAlgorithm(c RateConfig, now time.Time) algorithm {
	switch c.Algorithm {
	case FixedWindow:
		return &fixedWindow{window: c.Window, limit: c.Size()}
	case SlidingLog:
		return &slidingLog{window: c.Window, limit: c.Size()}
	case SlidingCounter:
		return &slidingCounter{window: c.Window, limit: c.Size()}
	case LeakyBucket:
		return newLeakyBucket(c)
	}
	return newTokenBucket(c, now)
}

// Admit comes first: a request that is turned away here costs nothing further in.
func (l *Limiter) Admit(ctx context.Context, key string) error {
	if l == nil {
		return nil
	}
	r := request{ctx, key, l}
	if l.Shared {
		return l.admitShared(r)
	}
	return l.algorithm.take(r)
}

// request is one attempt, at the door.
type request struct {
	ctx     context.Context
	key     string
	limiter *Limiter
}

func (r request) now() time.Time { return r.limiter.rt.Now() }

func (r request) note(step cache.Step, used int) {
	r.report(cache.Event{Step: step, Key: r.key, Count: used})
}

func (r request) report(e cache.Event) { r.limiter.rt.Observe(r.ctx, e) }
