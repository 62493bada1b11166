package overload

import (
	"sync"
	"time"
)

// slidingLog is the exact sliding window. It keeps the time of each read that it let in.
type slidingLog struct {
	window time.Duration
	limit  int

	mu  sync.Mutex
	log []time.Time // oldest first
}

func (s *slidingLog) take(r request) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	now := r.now()
	s.forgetUpTo(now.Add(-s.window))
	if len(s.log) >= s.limit {
		r.note(RateRefuse, len(s.log))
		return ErrRefused
	}
	s.log = append(s.log, now)
	r.note(RateAdmit, len(s.log))
	return nil
}

func (s *slidingLog) forgetUpTo(t time.Time) {
	for len(s.log) > 0 && !s.log[0].After(t) {
		s.log = s.log[1:]
	}
}

// takeShared keeps the log in a sorted set, with the times as scores.
func (s *slidingLog) takeShared(r request) error {
	const script = `
	local log = KEYS[1]
	redis.call('ZREMRANGEBYSCORE',
		log, '-inf', ARGV[1])
	local n = redis.call('ZCARD', log)
	if n >= tonumber(ARGV[2]) then
		return -1 -- refused
	end
	redis.call('ZADD', log,
		ARGV[3], ARGV[5])
	redis.call('PEXPIRE', log, ARGV[4])
	return n + 1`
	return r.ask(script, s.call(r))
}

// call names the member by more than its time, or two reads at one instant would count as one.
func (s *slidingLog) call(r request) scriptCall {
	now := r.now()
	score := roundUp(now).UnixMicro()
	call := on("rate:log").with(now.Add(-s.window).UnixMicro(), int64(s.limit), score, life(s.window))
	call.args = append(call.args, decimal(score)+r.limiter.rt.NewToken(r.ctx))
	return call
}
