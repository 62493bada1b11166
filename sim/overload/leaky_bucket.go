package overload

import (
	"sync"
	"time"

	"cachelab/sim/cache"
)

// leakyBucket lets requests out one gap apart. Its queue is only a time: each books the next turn, and sleeps.
type leakyBucket struct {
	gap   time.Duration
	queue int

	mu   sync.Mutex
	next time.Time // the first turn that is free
}

// newLeakyBucket rounds the gap up, so that it never leaks too fast.
func newLeakyBucket(c RateConfig) *leakyBucket {
	rate := time.Duration(c.PerSecond)
	return &leakyBucket{gap: (time.Second + rate - 1) / rate, queue: c.Queue}
}

func (b *leakyBucket) take(r request) error {
	wait, ok := b.book(r)
	if !ok { // the queue is full
		r.note(RateRefuse, b.queue)
		return ErrRefused
	}
	return b.await(r, wait)
}

func (b *leakyBucket) book(r request) (wait time.Duration, ok bool) {
	b.mu.Lock()
	defer b.mu.Unlock()
	now := r.now()
	wait = max(0, b.next.Sub(now))
	if wait > b.longestWait() {
		return 0, false
	}
	b.next = now.Add(wait + b.gap)
	return wait, true
}

func (b *leakyBucket) longestWait() time.Duration { return time.Duration(b.queue) * b.gap }

// await wastes the turn of a caller that gives up.
func (b *leakyBucket) await(r request, wait time.Duration) error {
	if wait >= time.Microsecond { // less is only rounding
		r.report(cache.Event{Step: RateWait, Key: r.key, TTL: wait})
	}
	if wait > 0 {
		if err := r.limiter.rt.Sleep(r.ctx, wait); err != nil {
			r.note(RateLeave, 0)
			return err
		}
	}
	r.note(RateAdmit, 0)
	return nil
}

// takeShared books its turn in Redis, in microseconds, and waits for it here.
func (b *leakyBucket) takeShared(r request) error {
	const script = `
	local now = tonumber(ARGV[1])
	local turn = math.max(now, tonumber(
		redis.call('GET', KEYS[1]) or 0))
	if turn-now > tonumber(ARGV[3]) then
		return -1 -- the queue is full
	end
	redis.call('SET', KEYS[1],
		string.format('%.0f',
			turn + ARGV[2]), 'PX', ARGV[4])
	return turn - now`
	now := r.now()
	wait, err := r.eval(script, b.call(now))
	if err != nil {
		return err
	}
	if wait == refusal {
		r.note(RateRefuse, b.queue)
		return ErrRefused
	}
	turn := roundUp(now).Add(time.Duration(wait) * time.Microsecond)
	return b.await(r, turn.Sub(now))
}

func (b *leakyBucket) call(now time.Time) scriptCall {
	gap := (b.gap + time.Microsecond - 1).Microseconds()
	return on("rate:next").with(roundUp(now).UnixMicro(), gap, int64(b.queue)*gap, life(b.longestWait()+b.gap))
}
