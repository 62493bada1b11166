package overload

import (
	"sync"
	"time"
)

// fixedWindow is one counter. Across an edge, twice its limit can pass.
type fixedWindow struct {
	window time.Duration
	limit  int

	mu     sync.Mutex
	number int64 // of the window that count is for
	count  int
}

func (w *fixedWindow) take(r request) error {
	w.mu.Lock()
	defer w.mu.Unlock()
	n, _ := windowAt(r.now(), w.window)
	if n != w.number { // an edge
		w.number = n
		w.count = 0 // forgets them all
	}
	if w.count >= w.limit {
		r.note(RateRefuse, w.count)
		return ErrRefused
	}
	w.count++
	r.note(RateAdmit, w.count)
	return nil
}

// takeShared has a key for each window. With INCR and PEXPIRE apart, a crash between them would leave it for ever.
func (w *fixedWindow) takeShared(r request) error {
	const script = `
	local n = redis.call('INCR',KEYS[1])
	if n == 1 then
		redis.call('PEXPIRE',
			KEYS[1], ARGV[2])
	end
	if n > tonumber(ARGV[1]) then
		return -1 -- refused
	end
	return n`
	return r.ask(script, w.call(r.now()))
}

func (w *fixedWindow) call(now time.Time) scriptCall {
	n, left := windowAt(now, w.window)
	return on("rate:fixed:"+windowName(w.window, n)).with(int64(w.limit), life(left))
}

// windowName has the length in it, so that windows of two lengths never share a key.
func windowName(window time.Duration, number int64) string {
	return window.String() + ":" + decimal(number)
}
