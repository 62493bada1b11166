package overload

import "time"

// Algorithm is how a limiter counts.
type Algorithm string

const (
	TokenBucket    Algorithm = "token-bucket"
	FixedWindow    Algorithm = "fixed-window"
	SlidingLog     Algorithm = "sliding-log"
	SlidingCounter Algorithm = "sliding-counter"
	LeakyBucket    Algorithm = "leaky-bucket"
)

// HasWindow says whether it counts over RateConfig.Window.
func (a Algorithm) HasWindow() bool { return a == SlidingLog || a.HasEdges() }

// HasEdges says whether its windows begin at whole multiples of their length.
func (a Algorithm) HasEdges() bool { return a == FixedWindow || a == SlidingCounter }

// Fallback is what a shared limit does with a request that Redis gives no answer for.
type Fallback string

const (
	FailOpen   Fallback = "open"
	FailClosed Fallback = "closed"
	OwnShare   Fallback = "local"
)

// RateConfig bounds the reads that are let in, by each server or by all together.
type RateConfig struct {
	Algorithm Algorithm // "" is TokenBucket
	PerSecond int

	Burst  int           // a token bucket's size
	Ramp   time.Duration // its rate rises evenly from nothing to PerSecond in this time
	Window time.Duration // in whole milliseconds
	Queue  int           // the most that wait in a leaky bucket

	Shared       bool
	WithoutRedis Fallback
}

// Size is the tokens of a full bucket, the reads of one window, or the places in the queue.
func (c RateConfig) Size() int {
	switch {
	case c.Algorithm.HasWindow():
		return max(1, int(int64(c.PerSecond)*c.Window.Milliseconds()/1000))
	case c.Algorithm == LeakyBucket:
		return c.Queue
	}
	return c.Burst
}

// Span is the stretch of time to judge it by: a second, or its window if that is longer.
func (c RateConfig) Span() time.Duration {
	if c.Algorithm.HasWindow() {
		return max(time.Second, c.Window)
	}
	return time.Second
}

// dividedBy rounds down, but never to nothing.
func (c RateConfig) dividedBy(servers int) RateConfig {
	c.PerSecond = max(1, c.PerSecond/servers)
	c.Burst = max(1, c.Burst/servers)
	c.Queue = max(1, c.Queue/servers)
	return c
}

// windowAt numbers the windows from the Unix epoch, so that all servers agree.
func windowAt(now time.Time, window time.Duration) (number int64, left time.Duration) {
	since := time.Duration(now.UnixNano())
	return int64(since / window), window - since%window
}
