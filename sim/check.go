package sim

import (
	"io"

	"cachelab/sim/cache"
	"cachelab/sim/scenario"
	"cachelab/sim/trace"
)

// checker follows one property through a Stepper's events.
type checker interface {
	observe(m *Mover, e cache.Event)
	// writeState writes all that its later verdicts depend on.
	writeState(w io.Writer)
	breached() bool
}

func newChecker(st *Stepper) checker {
	switch st.scenario.Explore.Property {
	case scenario.StaleRead:
		return &staleRead{st: st}
	case scenario.TwoHolders:
		return &twoHolders{st: st}
	case scenario.Oversold:
		return &badOrder{kind: trace.OrderOversold}
	case scenario.DoubleOrder:
		return &badOrder{kind: trace.OrderDouble}
	}
	return endsStale{}
}

// Broken says whether the scenario's property has been broken by now.
func (st *Stepper) Broken() bool {
	if st.scenario.Explore.Property == scenario.EndsStale {
		return st.Finished() && st.EndsStale()
	}
	return st.checker.breached()
}
