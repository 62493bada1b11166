package overload

import (
	"math"
	"sync"
	"time"
)

// slidingCounter estimates a sliding window from two fixed ones. It
// supposes that the reads of the one before were evenly spread.
type slidingCounter struct {
	window time.Duration
	limit  int

	mu            sync.Mutex
	number        int64 // of the window that count is for
	before, count int
}

func (s *slidingCounter) take(r request) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	n, left := windowAt(r.now(), s.window)
	s.moveTo(n)
	// before × left / window: a guess
	used := s.weigh(left) + s.count
	if used >= s.limit {
		r.note(RateRefuse, used)
		return ErrRefused
	}
	s.count++
	r.note(RateAdmit, used+1)
	return nil
}

func (s *slidingCounter) moveTo(n int64) {
	if n == s.number {
		return
	}
	s.before = 0
	if n == s.number+1 {
		s.before = s.count
	}
	s.number = n
	s.count = 0
}

// weigh counts the window before by how much of it the sliding one still covers.
func (s *slidingCounter) weigh(left time.Duration) int {
	return int(math.Ceil(float64(s.before) * float64(left) / float64(s.window)))
}

func (s *slidingCounter) takeShared(r request) error {
	const script = `
	local function count(key)
		return redis.call('GET',key) or 0
	end
	local used = count(KEYS[1]) +
		math.ceil(count(KEYS[2]) *
			ARGV[1] / ARGV[2])
	if used >= tonumber(ARGV[3]) then
		return -1 -- refused
	end
	redis.call('INCR', KEYS[1])
	redis.call('PEXPIRE',
		KEYS[1], ARGV[4])
	return used + 1`
	return r.ask(script, s.call(r.now()))
}

// call gives both keys one hash tag, since a Cluster refuses a script across slots.
func (s *slidingCounter) call(now time.Time) scriptCall {
	const prefix = "rate:{sliding}:"
	n, left := windowAt(now, s.window)
	keys := on(prefix+windowName(s.window, n), prefix+windowName(s.window, n-1))
	return keys.with(int64(left), int64(s.window), int64(s.limit), life(left+s.window))
}
