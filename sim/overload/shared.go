package overload

import (
	"context"
	"errors"
	"strconv"
	"time"

	"cachelab/sim/cache"
)

// Redis runs a Lua script that returns a whole number.
type Redis interface {
	Eval(ctx context.Context, script string, keys, args []string) (int64, error)
}

var errNoRedis = errors.New("no answer from Redis")

// refusal is a script's reply for a request over the limit.
const refusal = -1

// admitShared pays a round trip for every request, even one that is then refused.
func (l *Limiter) admitShared(r request) error {
	err := l.algorithm.takeShared(r)
	if err != errNoRedis {
		return err
	}
	r.note(RateUnchecked, 0)
	switch l.WithoutRedis {
	case OwnShare: // limit / servers
		return l.ownShare.take(r)
	case FailClosed:
		r.note(RateRefuse, 0)
		return ErrRefused
	}
	r.note(RateAdmit, 0)
	return nil // fail open
}

// scriptCall is a script's KEYS and ARGV.
type scriptCall struct{ keys, args []string }

func on(keys ...string) scriptCall { return scriptCall{keys: keys} }

func (c scriptCall) with(numbers ...int64) scriptCall {
	for _, n := range numbers {
		c.args = append(c.args, decimal(n))
	}
	return c
}

func decimal(n int64) string { return strconv.FormatInt(n, 10) }

// roundUp is for a time that a script keeps, in microseconds. One that was too early would let a read in too soon.
func roundUp(t time.Time) time.Time { return t.Add(time.Microsecond - 1).Truncate(time.Microsecond) }

// life is the TTL, in milliseconds, of a key that matters for d. The second more is for a slow round trip.
func life(d time.Duration) int64 { return (d + time.Second).Milliseconds() }

// eval checks and counts in one script. As two commands, two servers could both take the last place.
func (r request) eval(script string, call scriptCall) (int64, error) {
	key := call.keys[0]
	r.report(cache.Event{Step: cache.RedisCall, Key: key, Value: "EVAL"})
	reply, err := r.limiter.redis.Eval(r.ctx, script, call.keys, call.args)
	if err == nil {
		r.report(cache.Event{Step: RateReply, Key: key})
		return reply, nil
	}
	if r.ctx.Err() != nil {
		r.report(cache.Event{Step: cache.RedisAbandon, Key: key, Err: err})
		r.note(RateLeave, 0)
		return 0, r.ctx.Err()
	}
	r.report(cache.Event{Step: cache.RedisError, Key: key, Err: err})
	return 0, errNoRedis
}

// ask runs a script that replies with how much of the limit is in use, or with a refusal.
func (r request) ask(script string, call scriptCall) error {
	used, err := r.eval(script, call)
	if err != nil {
		return err
	}
	if used == refusal {
		r.note(RateRefuse, r.limiter.Size())
		return ErrRefused
	}
	r.note(RateAdmit, int(used))
	return nil
}
