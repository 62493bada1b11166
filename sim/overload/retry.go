// Package overload is what stands between a crowd of callers and a database
// that cannot keep up: timeouts and retries, a retry budget, and a rate limit.
// All of it is safe for concurrent use.
package overload

import (
	"context"
	"errors"
	"time"

	"cachelab/sim/cache"
)

// Its steps are observed along with the cache's.
const (
	Retry       cache.Step = "client.retry"   // TTL is the wait before it
	BudgetSpent cache.Step = "client.give_up" // a retry that the budget would not pay for
)

// ClientConfig is how callers wait and try again. The zero value waits for
// ever, and tries once.
type ClientConfig struct {
	Timeout time.Duration // for each attempt
	Retries int
	Backoff time.Duration // before the first retry; it doubles for each one after
	Jitter  bool          // wait a random part of the backoff
	Budget  float64       // retries allowed for each first attempt; 0 is no bound
}

// Client is the callers of one server. They share a budget.
type Client struct {
	ClientConfig
	rt     cache.Runtime
	random func(n int64) int64
	budget budget
}

// NewClient uses rt's Now, Sleep, WithTimeout and Observe, which must be set.
func NewClient(config ClientConfig, rt cache.Runtime, random func(n int64) int64) *Client {
	return &Client{ClientConfig: config, rt: rt, random: random, budget: budget{share: config.Budget, saved: mostSaved}}
}

// Do tries again after a failure, with a fresh timeout each time.
func (c *Client) Do(ctx context.Context, key string, timeout time.Duration, read cache.Query) (string, error) {
	c.budget.earn()
	return (&call{c, ctx, key, timeout, read}).run()
}

// call is one read, through all its attempts.
type call struct {
	*Client
	ctx   context.Context
	key   string
	limit time.Duration
	read  cache.Query
}

// run makes attempts. Each is more load on whatever has just failed.
func (c *call) run() (string, error) {
	for n := 0; ; n++ {
		v, err := c.attempt()
		if !failed(err) || !c.retry(n) {
			return v, err
		}
	}
}

func failed(err error) bool { return err != nil && !errors.Is(err, cache.ErrNotFound) }

// attempt fails if its answer comes late, for by then the caller has gone.
func (c *call) attempt() (string, error) {
	if c.limit == 0 {
		return c.read(c.ctx)
	}
	deadline := c.rt.Now().Add(c.limit)
	ctx, cancel := c.rt.WithTimeout(c.ctx, c.limit)
	defer cancel()
	v, err := c.read(ctx)
	if c.rt.Now().After(deadline) {
		return "", context.DeadlineExceeded
	}
	return v, err
}

// retry waits for another attempt, after n retries, if there is to be one.
func (c *call) retry(n int) bool {
	if n == c.Retries {
		return false
	} else if !c.budget.spend() {
		c.note(BudgetSpent, 0)
		return false
	}
	return c.backOff(n) == nil
}

// backOff spreads retries out. It does not make them fewer.
func (c *call) backOff(n int) error {
	wait := c.Backoff << n // doubles
	if c.Jitter && wait > 0 {
		wait = c.randomPart(wait)
	}
	c.note(Retry, wait)
	return c.rt.Sleep(c.ctx, wait)
}

func (c *Client) randomPart(d time.Duration) time.Duration { return time.Duration(c.random(int64(d))) }

func (c *call) note(step cache.Step, wait time.Duration) {
	c.rt.Observe(c.ctx, cache.Event{Step: step, Key: c.key, TTL: wait})
}
