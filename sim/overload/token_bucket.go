package overload

import (
	"sync"
	"time"
)

// tokenBucket saves up for a burst. In any stretch, the bucket and what drips in meanwhile can pass.
type tokenBucket struct {
	perSecond, burst int
	ramp             time.Duration

	mu          sync.Mutex
	tokens      float64
	start, last time.Time
}

func newTokenBucket(c RateConfig, now time.Time) *tokenBucket {
	return &tokenBucket{perSecond: c.PerSecond, burst: c.Burst, ramp: c.Ramp, tokens: float64(c.Burst), start: now, last: now}
}

func (b *tokenBucket) take(r request) error {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.refill(r.now()) // up to burst
	if b.tokens < 1 {
		r.note(RateRefuse, b.burst)
		return ErrRefused
	}
	b.tokens--
	r.note(RateAdmit, b.spent())
	return nil
}

func (b *tokenBucket) spent() int { return b.burst - int(b.tokens) }

// refill needs no timer: it adds what has been earned since the last request.
func (b *tokenBucket) refill(now time.Time) {
	// The conversion forbids a fused multiply-add, which would round differently on some machines.
	b.tokens += float64(b.rate(now) * now.Sub(b.last).Seconds())
	b.tokens = min(b.tokens, float64(b.burst))
	b.last = now
}

// rate gives a cold cache time to fill: as it does, each request costs the database less.
func (b *tokenBucket) rate(now time.Time) float64 {
	full := float64(b.perSecond)
	if age := now.Sub(b.start); age < b.ramp {
		return full * age.Seconds() / b.ramp.Seconds()
	}
	return full
}

// takeShared keeps the tokens and their time in one key. With no key, the bucket is full.
// It counts in millionths of a token, and never lets a late request turn the time back.
func (b *tokenBucket) takeShared(r request) error {
	const script = `
	local one, now = 1e6, ARGV[1] + 0
	local full = ARGV[3] * one
	local had, last = string.match(
		redis.call('GET', KEYS[1]) or '',
		'(%d+) (%d+)')
	last = tonumber(last or now)
	now = math.max(now, last)
	local tokens = math.min(full,
		(had or full) +
		(now - last) * ARGV[2])
	if tokens < one then
		return -1 -- refused
	end
	tokens = tokens - one
	redis.call('SET', KEYS[1],
		string.format('%.0f %.0f',
			tokens, now), 'PX', ARGV[4])
	return ARGV[3] -
		math.floor(tokens / one)`
	return r.ask(script, b.call(r.now()))
}

func (b *tokenBucket) call(now time.Time) scriptCall {
	toFill := time.Duration(b.burst) * time.Second / time.Duration(b.perSecond)
	return on("rate:tokens").with(now.UnixMicro(), int64(b.perSecond), int64(b.burst), life(toFill))
}
