package lanes

import (
	"slices"
	"strings"

	"cachelab/sim/cache"
	"cachelab/sim/lang"
	"cachelab/sim/scenario"
	"cachelab/sim/trace"
	"cachelab/views/canvas"
)

// mechanisms is what leases, breakers, flights and the change log hold. It needs every event of a run.
type mechanisms struct {
	leased   []string // keys
	breakers []*trace.Event
	flights  []flight
	log      []string // versions that the follower has yet to read
}

// flight is a load that readers may join.
type flight struct {
	instance, leader int
	value            string // "" until it has read one
}

// ShowMechanisms gives a column to each that the scenario uses, as its set-up has left it.
func (w *Watcher) ShowMechanisms(s *scenario.Scenario, setUp []trace.Event) {
	l := w.l
	if s.Cache.Lease {
		w.Holders = append(w.Holders, Holder{Name: l.T("lease", "租约"), Title: l.T("Lease", "租约"), store: inLease})
	}
	if s.Cache.Breaker != nil {
		breaker := Holder{Name: l.T("breaker", "熔断器"), Title: l.T("Breaker", "熔断器"), store: inBreaker}
		w.Holders = append(w.Holders, onEachServer(s, breaker, l.T("brk.", "熔断"))...)
	}
	if s.Cache.Singleflight {
		shared := Holder{Name: l.T("flight", "回源"), Title: l.T("Flight", "合并的回源"), store: inFlight}
		w.Holders = append(w.Holders, onEachServer(s, shared, l.T("fl.", "回源"))...)
	}
	if s.Cache.Write == cache.ChangeLog {
		w.Holders = append(w.Holders, Holder{Name: l.T("log", "日志"), Title: l.T("Change log", "变更日志"), store: inLog})
	}
	for i := range setUp {
		w.mechanisms.apply(&setUp[i])
		w.followSale(&setUp[i])
	}
}

func (m *mechanisms) apply(e *trace.Event) {
	leads := func(f flight) bool { return f.leader == e.Root }
	leasedKey := strings.TrimPrefix(e.Key, cache.LeasePrefix)
	switch e.Kind {
	case cache.LeaseTake:
		m.leased = append(m.leased, leasedKey)
	case cache.LeaseVoid:
		m.leased = slices.DeleteFunc(m.leased, func(key string) bool { return key == leasedKey })
	case cache.BreakerOpen, cache.BreakerHalfOpen, cache.BreakerClose:
		m.breakers = append(m.breakers, e)
	case cache.FlightLead:
		m.flights = append(m.flights, flight{instance: e.Instance, leader: e.Root})
	case trace.DBRead:
		if i := slices.IndexFunc(m.flights, leads); i >= 0 {
			m.flights[i].value = e.Value
		}
	case cache.FlightDone:
		m.flights = slices.DeleteFunc(m.flights, leads)
	case trace.DBCommit:
		m.log = append(m.log, e.Value)
	case trace.LogHear:
		m.log = m.log[min(1, len(m.log)):]
	}
}

func (m *mechanisms) lease(key string, l lang.Lang) canvas.Span {
	if slices.Contains(m.leased, key) {
		return canvas.Span{Text: l.T("valid", "有效"), Ink: canvas.Accent}
	}
	return valueSpan("", canvas.Faint)
}

func (m *mechanisms) breaker(instance int, l lang.Lang) canvas.Span {
	latest := cache.BreakerClose
	for _, e := range m.breakers {
		if e.Instance == instance {
			latest = e.Kind
		}
	}
	switch latest {
	case cache.BreakerOpen:
		return canvas.Span{Text: l.T("open", "打开"), Ink: canvas.Warn}
	case cache.BreakerHalfOpen:
		return canvas.Span{Text: l.T("half", "半开"), Ink: canvas.Warn}
	}
	return canvas.Span{Text: l.T("closed", "关闭"), Ink: canvas.Plain}
}

// flight is a server's latest, which is the one that a reader would join.
func (m *mechanisms) flight(instance int) (latest flight, open bool) {
	for _, f := range slices.Backward(m.flights) {
		if f.instance == instance {
			return f, true
		}
	}
	return flight{}, false
}

func (m *mechanisms) unread() canvas.Span {
	if len(m.log) == 0 {
		return valueSpan("", canvas.Faint)
	}
	return valueSpan(m.log[len(m.log)-1], canvas.Write)
}
