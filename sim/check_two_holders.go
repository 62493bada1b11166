package sim

import (
	"fmt"
	"io"
	"slices"

	"cachelab/sim/cache"
	"cachelab/sim/trace"
)

// twoHolders is broken by two requests that hold a key's lock, neither of whose TTL has run out.
type twoHolders struct {
	st    *Stepper
	holds []hold // oldest first
	seen  bool
}

type hold struct{ lock, token string }

func (c *twoHolders) observe(m *Mover, e cache.Event) {
	taken := cache.LockAcquire
	if c.st.scenario.Cache.Redlock {
		taken = cache.LockMajority
	}
	switch e.Step {
	case taken:
		c.seen = c.seen || slices.ContainsFunc(c.holds, func(h hold) bool { return h.lock == e.Key })
		c.holds = append(c.holds, hold{e.Key, e.Value})
	case cache.LockRelease, cache.LockLost, trace.ReadError:
		c.drop(m.who.token())
	case trace.RedisExpire: // its holder is excused: no lock can prevent this
		c.drop(c.st.redis.Value(e.Key))
	}
}

func (c *twoHolders) drop(token string) {
	c.holds = slices.DeleteFunc(c.holds, func(h hold) bool { return h.token == token })
}

func (c *twoHolders) writeState(w io.Writer) {
	for _, h := range c.holds {
		fmt.Fprintln(w, h.lock, c.st.nameOf(h.token))
	}
	fmt.Fprintln(w, c.seen)
}

func (c *twoHolders) breached() bool { return c.seen }
