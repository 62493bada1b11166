package lanes

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"cachelab/sim/cache"
	"cachelab/sim/lang"
	"cachelab/sim/scenario"
	"cachelab/sim/trace"
	"cachelab/views/canvas"
	"cachelab/views/parts"
)

// Watcher follows a trace, and knows who holds what of the row that was last touched.
type Watcher struct {
	Holders []Holder

	l     lang.Lang
	key   string
	run   *trace.Trace
	held  trace.Holdings
	hands map[int]hand // by actor

	mechanisms mechanisms
	sale       trace.SaleState
	sold       int
}

// hand is what one actor carries.
type hand struct {
	key, value  string
	uncommitted bool
	lease, lock bool   // as far as it knows
	command     string // the last that it sent to Redis
	callerLeft  bool
	stock       *trace.Event // what Redis last told a buyer
	ending      *trace.Event
}

// NewWatcher starts just after an event, with a key that may be "".
func NewWatcher(s *scenario.Scenario, run *trace.Trace, start *trace.Event, key string, l lang.Lang) *Watcher {
	w := &Watcher{Holders: holdersOf(s, l), l: l, key: key, run: run, held: run.HoldingsAfter(start), hands: map[int]hand{}}
	if s.HasSale() {
		w.sale = trace.OpenSale(s.Sale.Stock)
	}
	return w
}

// Apply takes events in the trace's order.
func (w *Watcher) Apply(e *trace.Event) {
	w.held = w.run.HoldingsAfter(e)
	w.key = cmp.Or(e.Key, w.key)
	if at := strings.LastIndex(e.Key, "row:"); at >= 0 { // a lock or a lease is about its row
		w.key = e.Key[at:]
	}
	w.hands[e.Actor] = w.hands[e.Actor].after(e)
	w.mechanisms.apply(e)
	w.followSale(e)
}

func (h hand) after(e *trace.Event) hand {
	switch e.Kind {
	case cache.L1Hit, cache.RedisHit, trace.DBRead, trace.DBCommit:
		h.key, h.value = e.Key, e.Value
		h.uncommitted = false
	case trace.DBUpdate, trace.DBRollback:
		h.uncommitted = e.Kind == trace.DBUpdate
	case trace.StockRead, trace.StockSet, trace.StockTake:
		h.stock = e
	case trace.FaultCaller:
		h.callerLeft = true
	case cache.LeaseTake:
		h.lease = true
	case cache.LockAcquire, cache.LockRelease, cache.LockLost:
		h.lock = e.Kind == cache.LockAcquire && !strings.HasPrefix(e.Key, cache.LockPrefix+"{") // one of Redlock's is only a vote
	case cache.LockMajority:
		h.lock = true
	case cache.RedisCall:
		if e.Value != "PTTL" {
			h.command = e.Value
		}
	}
	if endings[e.Kind] != "" {
		h.ending = e
	}
	return h
}

// Hand tells what an actor carries, or how it ended.
func (w *Watcher) Hand(actor int) canvas.Line {
	h, l := w.hands[actor], w.l
	if h.ending != nil {
		phrase := parts.PhraseFor(h.ending, l)
		return parts.Say(endings[h.ending.Kind]+" "+phrase.Text, phrase.Ink)
	}
	if h.stock != nil {
		return basket(h.stock, l)
	}
	var things []canvas.Span
	if h.value != "" {
		value := trace.Copy{Value: h.value}
		things = append(things, copySpan(value, w.held.Stale(h.key, value)))
	}
	if h.uncommitted {
		things = append(things, canvas.Span{Text: l.T("an open write", "未提交的写"), Ink: canvas.Write})
	}
	if h.lease {
		things = append(things, canvas.Span{Text: l.T("lease", "租约"), Ink: canvas.Accent})
	}
	if h.lock {
		things = append(things, canvas.Span{Text: l.T("lock", "锁"), Ink: canvas.Accent})
	}
	if len(things) == 0 {
		return parts.Say(l.T("has nothing", "还没拿到值"), canvas.Faint)
	}
	line := parts.Say(l.T("has", "拿着"), canvas.Faint)
	for _, thing := range things {
		line = append(line, canvas.Span{Text: " "}, thing)
	}
	return line
}

// Row tells the event that was applied last.
func (w *Watcher) Row(e *trace.Event, now time.Duration) Row {
	move := parts.PhraseFor(e, w.l)
	switch h := w.hands[e.Actor]; {
	case e.Kind == cache.RedisError:
		move.Text = h.command + w.l.T(" fails", " 失败")
	case e.Kind == cache.RedisAbandon && h.callerLeft:
		move.Text = h.command + w.l.T(" is cancelled", " 被取消")
	}
	if e.Kind == cache.RedisAbandon {
		move.Text = w.hands[e.Actor].command + w.l.T(" is cancelled", " 被取消")
	}
	glyph := cmp.Or(gestureOf(e.Kind).glyph, endings[e.Kind], notes.glyph)
	return Row{Move: move, Glyph: glyph, Arrow: w.arrow(e), Holds: w.Holds(now)}
}

func (w *Watcher) arrow(e *trace.Event) Arrow {
	gesture := gestureOf(e.Kind)
	holder := w.placeOf(gesture.store, e.Instance)
	if gesture.store == inLock || gesture.store == inRedis && cache.OwnPrefix(e.Key) == cache.LockPrefix {
		holder = w.placeOfLock(e.Key)
	}
	switch {
	case holder < 0:
		return Arrow{}
	case e.Kind == trace.DBReplicate:
		return Arrow{From: w.placeOf(inDB, 0), To: holder}
	case gesture.store == inRedisReplica && w.Holders[holder].lock != "" && cache.OwnPrefix(e.Key) == cache.LockPrefix:
		return Arrow{From: w.placeOf(inLock, 0), To: holder}
	case gesture.store == inRedisReplica:
		return Arrow{From: w.placeOf(inRedis, 0), To: holder}
	case gesture.way == fetches:
		return Arrow{From: holder, To: theActor}
	}
	return Arrow{From: theActor, To: holder, Stopped: gesture.way == isStopped}
}

func (w *Watcher) placeOfLock(name string) int {
	return slices.IndexFunc(w.Holders, func(h Holder) bool { return h.store == inLock && strings.HasPrefix(name, h.lock) })
}

// placeOf is -1 for a holder that is not shown.
func (w *Watcher) placeOf(kind store, instance int) int {
	place := slices.IndexFunc(w.Holders, func(h Holder) bool {
		return h.store == kind && (h.instance == instance || !kind.isOnEachServer())
	})
	if standIn, ok := standIns[kind]; ok && place < 0 {
		return w.placeOf(standIn, 0)
	}
	return place
}

// Holds is what each holder has at a time.
func (w *Watcher) Holds(now time.Duration) (holds []canvas.Span) {
	for _, holder := range w.Holders {
		holds = append(holds, w.hold(holder, now))
	}
	return holds
}

func (w *Watcher) hold(holder Holder, now time.Duration) canvas.Span {
	if w.sale.Stock > 0 {
		return stockIn(holder.store, w.sale, w.sold)
	}
	var cached trace.Copy
	switch holder.store {
	case inDB:
		committed, _ := w.held.DB(w.key)
		return valueSpan(committed, canvas.Plain)
	case inBuffer:
		return valueSpan(w.held.Unsaved(holder.instance, w.key), canvas.Write)
	case inLock:
		return valueSpan(w.held.Redis(holder.lock+w.key, now).Value, canvas.Accent)
	case inRedisReplica:
		if cached = w.held.Backup(holder.lock+w.key, now); holder.lock != "" {
			return valueSpan(cached.Value, canvas.Accent)
		}
	case inLease:
		return w.mechanisms.lease(w.key, w.l)
	case inBreaker:
		return w.mechanisms.breaker(holder.instance, w.l)
	case inLog:
		return w.mechanisms.unread()
	case inFlight:
		flight, open := w.mechanisms.flight(holder.instance)
		if open && flight.value == "" {
			return canvas.Span{Text: "○", Ink: canvas.Accent}
		}
		cached.Value = flight.value
	case inReplica:
		cached.Value = w.held.Replica(w.key)
	case inRedis:
		cached = w.held.Redis(w.key, now)
	case inL1:
		cached = w.held.L1(holder.instance, w.key, now)
	}
	return copySpan(cached, w.held.Stale(w.key, cached))
}

// copySpan writes a copy: v2, !v1 if it is stale, or - if there is none.
func copySpan(cached trace.Copy, stale bool) canvas.Span {
	if stale {
		return canvas.Span{Text: "!" + parts.Row(cached.Value), Ink: canvas.Bad}
	}
	return valueSpan(cached.Value, canvas.Good)
}

func valueSpan(value string, ink canvas.Ink) canvas.Span {
	if value == "" {
		ink = canvas.Faint
	}
	return canvas.Span{Text: parts.Row(value), Ink: ink}
}
