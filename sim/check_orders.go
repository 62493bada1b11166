package sim

import (
	"fmt"
	"io"

	"cachelab/sim/cache"
	"cachelab/sim/trace"
)

// badOrder is broken by an order that the sale should never have made: one beyond its stock, or a buyer's second.
type badOrder struct {
	kind trace.Kind
	seen bool
}

func (c *badOrder) observe(_ *Mover, e cache.Event) { c.seen = c.seen || e.Step == c.kind }
func (c *badOrder) writeState(w io.Writer)          { fmt.Fprintln(w, c.seen) }
func (c *badOrder) breached() bool                  { return c.seen }
