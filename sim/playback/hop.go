package playback

import (
	"cachelab/sim/cache"
	"cachelab/sim/overload"
	"cachelab/sim/trace"
)

// Wire joins the app servers to something. There is no other kind: Redis has none to the database.
type Wire uint8

const (
	ClientWire Wire = iota
	RedisWire
	DBWire
)

// Cargo is what crosses a wire.
type Cargo uint8

const (
	Read Cargo = iota
	ReadOfAbsent
	Write
	Answer
	NotFound
	StaleAnswer
	Failure
	Miss
	Refusal
	Redirection
	CargoCount
)

// CargoFor is a request on an errand.
func CargoFor(errand trace.Errand) Cargo {
	return [...]Cargo{trace.ToRead: Read, trace.ToReadAbsent: ReadOfAbsent, trace.ToWrite: Write, trace.ToBuy: Write}[errand]
}

// CargoOf is the end of a request.
func CargoOf(outcome trace.Outcome) Cargo {
	return [...]Cargo{trace.Answered: Answer, trace.NotFound: NotFound, trace.Stale: StaleAnswer, trace.Failed: Failure}[outcome]
}

// Way is one direction of a wire, with one cargo.
type Way struct {
	Wire  Wire
	Back  bool // towards the clients
	Cargo Cargo
}

// Hop is one crossing of a wire.
type Hop struct {
	Way
	Event *trace.Event // that sends it, or that it brings about
	Value string       // the row that it carries, if any
	Shard int          // at its far end, if Redis has several
}

var redisReplies = map[trace.Kind]Cargo{
	cache.RedisHit: Answer, cache.RedisNull: NotFound, cache.RedisMiss: Miss, cache.RedisError: Failure,
	cache.RedisScan: Answer, cache.RedisKeys: Answer, cache.LockAcquire: Answer, cache.LeaseTake: Answer, cache.RedisPong: Answer,
	trace.RedisReply: Answer,
	cache.LockBusy:   Refusal, cache.LockLost: Refusal, cache.FillRefuse: Refusal,

	trace.StockRead: Answer, trace.StockTake: Answer, trace.StockShort: NotFound, trace.StockNone: NotFound, trace.BuyerSeen: Refusal,

	overload.RateReply: Answer,
}

// traveller is what an actor's earlier events say of its next hop.
type traveller struct {
	last trace.Kind
	row  string // that it has read or written, and may put in Redis
	call *Hop   // its latest to Redis
}

// hops is the crossing that ends at an event, and the one that starts there. Either may be nil.
func (t *traveller) hops(e *trace.Event) (arriving, leaving *Hop) {
	arriving, leaving = t.arriving(e), t.leaving(e)
	t.last = e.Kind
	switch e.Kind {
	case trace.DBReply, trace.DBCommit, cache.BehindBuffer:
		if t.row = e.Value; t.row == "" {
			t.row = cache.Null
		}
	}
	return arriving, leaving
}

func hop(e *trace.Event, wire Wire, back bool, cargo Cargo) *Hop {
	return &Hop{Way: Way{wire, back, cargo}, Event: e, Value: e.Value, Shard: e.Shard}
}

const out, back = false, true

func (t *traveller) arriving(e *trace.Event) *Hop {
	if outcome, ends := trace.OutcomeOf(e.Kind); ends {
		return hop(e, ClientWire, back, CargoOf(outcome))
	}
	switch {
	case e.Kind == overload.Retry:
		return hop(e, ClientWire, back, Failure)
	case e.Kind == trace.DBQuery:
		return hop(e, DBWire, out, CargoFor(e.Errand))
	case e.Kind == trace.DBUpdate:
		return hop(e, DBWire, out, Write)
	case e.Kind == trace.RedisAsk, e.Kind == trace.RedisMoved:
		return hop(e, RedisWire, back, Redirection)
	case e.Kind == trace.BroadcastHear:
		return hop(e, RedisWire, back, Write)
	case e.Kind == trace.LogHear:
		return hop(e, DBWire, back, Write)
	case t.last == overload.Retry:
		return &Hop{Way: Way{ClientWire, out, CargoFor(e.Errand)}, Event: e}
	}
	return nil
}

func (t *traveller) leaving(e *trace.Event) *Hop {
	if e.Kind == trace.StockRead && trace.CountOf(e.Value) <= 0 {
		return hop(e, RedisWire, back, NotFound)
	}
	if cargo, isReply := redisReplies[e.Kind]; isReply {
		return hop(e, RedisWire, back, cargo)
	}
	switch e.Kind {
	case trace.ReadStart, trace.WriteStart, trace.BuyStart:
		return hop(e, ClientWire, out, CargoFor(e.Errand))
	case cache.RedisCall:
		return t.command(e)
	case trace.RedisAsk, trace.RedisMoved:
		return t.redirected(e)
	case trace.DBCommit, trace.OrderMade:
		return hop(e, DBWire, back, Answer)
	case trace.OrderNoStock, trace.OrderRepeat:
		return hop(e, DBWire, back, Refusal)
	case trace.DBError, trace.DBRollback:
		return hop(e, DBWire, back, Failure)
	case trace.DBReply:
		if e.Value == "" {
			return hop(e, DBWire, back, NotFound)
		}
		return hop(e, DBWire, back, Answer)
	}
	return nil
}

func (t *traveller) command(e *trace.Event) *Hop {
	if t.last == cache.RedisCall {
		return nil // it shares a round trip with the one before
	}
	command := &Hop{Way: Way{RedisWire, out, Write}, Event: e, Shard: e.Shard}
	switch e.Value {
	case "GET":
		command.Cargo = CargoFor(e.Errand)
	case "SCAN", "KEYS", "PING":
		command.Cargo = Read
	case "SET", "EVAL":
		command.Value = t.row
	}
	t.call = command
	return command
}

// redirected sends the latest command again. Only now is it known that it first went to a shard without its key.
func (t *traveller) redirected(e *trace.Event) *Hop {
	if t.call == nil {
		return nil
	}
	again := *t.call
	again.Shard = e.RedirectsTo()
	t.call.Shard = e.Shard
	t.call = &again
	return t.call
}

// travellers is the actors that have begun and not ended.
type travellers map[int]*traveller

func (all travellers) hops(e *trace.Event) (arriving, leaving *Hop) {
	if e.Actor == 0 {
		return nil, nil
	}
	if all[e.Actor] == nil {
		all[e.Actor] = &traveller{}
	}
	arriving, leaving = all[e.Actor].hops(e)
	if e.Place == trace.Gone {
		delete(all, e.Actor)
	}
	return arriving, leaving
}
