package scenario

import (
	"time"

	"cachelab/sim/setting"
	"cachelab/sim/yamldoc"
)

// Property is what the explorer tries to break.
type Property string

const (
	// EndsStale is a cache holding an old version once every actor has finished.
	EndsStale Property = "ends-stale"
	// StaleRead is a read returning a version older than a write that had finished before it began.
	StaleRead Property = "stale-read"
	// TwoHolders is two requests holding a key's lock, neither of whose TTL has run out.
	TwoHolders Property = "two-holders"
	// Oversold is more orders than the sale had stock.
	Oversold Property = "oversold"
	// DoubleOrder is two orders for one buyer.
	DoubleOrder Property = "double-order"
)

// Fault is something that the explorer may make happen, once for each time that it is listed.
type Fault string

const (
	FailedDelete  Fault = "failed-delete"
	LostBroadcast Fault = "lost-broadcast"
	LockExpiry    Fault = "lock-expiry"
	BreakerTimer  Fault = "breaker-timer"
	CallerLeaves  Fault = "caller-leaves"
	Failover      Fault = "failover"
)

// Explore is the explore section. A run ignores it.
type Explore struct {
	Property Property
	Faults   []Fault
	MaxPause time.Duration // the most that a request may wait in all; 0 is no bound
}

var faultNames = []string{string(FailedDelete), string(LostBroadcast), string(LockExpiry), string(BreakerTimer), string(CallerLeaves), string(Failover)}

func declareExplore(o *setting.Options) (e Explore) {
	o.ShowRestIf(false) // the panel is of a run
	e.Property = setting.Word(o, "property", EndsStale, EndsStale, StaleRead, TwoHolders, Oversold, DoubleOrder).Fixed().
		Label("Property", "要检查的性质").Help("What the explorer tries to make happen", "穷举时要设法触发的问题")
	e.Faults = setting.Custom(o, "faults", readFaults, faultNames...).Fixed().
		Label("Faults", "可注入的故障").Help("The explorer may use each once for each time that it is listed", "穷举时可以注入的故障；列几次就能用几次")
	e.MaxPause = o.DurationOrOff("max_pause", MaxTime, off, "100ms", "1s").Fixed().
		Label("Longest pause", "最长停顿").Help("The most that the explorer makes a request wait, in all", "穷举时一个请求总共最多等多久")
	if pause := o.Written("max_pause"); pause.Present() && !pause.IsOff() && e.MaxPause == 0 {
		pause.Fail("must be more than 0s; use off for no bound")
	}
	return e
}

func readFaults(v yamldoc.Value) (faults []Fault, written string) {
	if !v.Present() {
		return nil, "[]"
	}
	for _, item := range v.OneOrMany() {
		faults = append(faults, Fault(item.OneOf("", faultNames...)))
	}
	return faults, v.Node().String()
}
