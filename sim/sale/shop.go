// Package sale is a flash sale: a little stock, and a crowd of buyers at once.
// Redis turns most of them away, and the database takes the orders of the rest.
// All of it is safe for concurrent use.
package sale

import (
	"context"
	"errors"
	"strconv"

	"cachelab/sim/backend"
	"cachelab/sim/cache"
	"cachelab/sim/trace"
)

// These two are answers, not failures: trying again would not change them.
var (
	ErrSoldOut = errors.New("sale: sold out")
	ErrRepeat  = errors.New("sale: this buyer has ordered already")
)

// Config is one sale. A buyer is meant to get one item.
type Config struct {
	Stock  int
	Deduct Deduct
	// MarkBuyers has the Lua script remember who has taken an item.
	MarkBuyers bool
	// GiveBack returns an item to Redis if it was taken and no order came of it.
	GiveBack bool
	Checks
}

// StockKey counts the items in Redis. Its hash tag keeps it in one slot with the buyers' keys, as a script needs.
const StockKey = trace.SaleTag + "stock"

// BuyerKey marks a buyer who has taken an item.
func BuyerKey(buyer int64) string { return trace.SaleTag + "buyer:" + strconv.FormatInt(buyer, 10) }

// Shop is the sale on one app server. It keeps nothing between purchases.
type Shop struct {
	Config
	redis  backend.Commands
	prefix string
	stock  string // what Redis calls StockKey
	db     *Orders
	rt     cache.Runtime
}

// NewShop uses rt's Observe, which must be set.
func NewShop(config Config, redis backend.Commands, prefix string, db *Orders, rt cache.Runtime) *Shop {
	return &Shop{Config: config, redis: redis, prefix: prefix, stock: prefix + StockKey, db: db, rt: rt}
}

// Buy takes an item, and then orders it. No transaction spans the two.
func (s *Shop) Buy(ctx context.Context, buyer int64) (Order, error) {
	err := s.take(ctx, buyer)
	if err != nil {
		return Order{}, err
	}
	order, err := s.place(ctx, buyer)
	if err != nil {
		s.undo(ctx, buyer, err)
	}
	return order, err
}

func (s *Shop) place(ctx context.Context, buyer int64) (Order, error) {
	return s.db.Place(ctx, buyer, s.Checks)
}

// undo puts Redis right after an order that was not made. If it fails too, an item stays unsold.
func (s *Shop) undo(ctx context.Context, buyer int64, why error) {
	if !s.Deduct.InRedis() {
		return
	}
	if s.marks() && why != ErrRepeat {
		s.unmark(ctx, buyer)
	}
	// Sold out: the item never existed.
	if s.GiveBack && why != ErrSoldOut {
		s.giveBack(ctx)
	}
}

func (s *Shop) marks() bool { return s.MarkBuyers && s.Deduct == Lua }

func (s *Shop) unmark(ctx context.Context, buyer int64) {
	key := s.prefix + BuyerKey(buyer)
	s.sending(ctx, "DEL", BuyerKey(buyer))
	err := s.redis.Del(ctx, key).Err()
	s.replied(ctx, cache.Event{Step: trace.BuyerUnmark, Key: BuyerKey(buyer)}, err)
}

func (s *Shop) giveBack(ctx context.Context) {
	s.sending(ctx, "INCR", StockKey)
	left, err := s.incr(ctx)
	s.replied(ctx, stockEvent(trace.StockReturn, left), err)
}

func (s *Shop) sending(ctx context.Context, command, key string) {
	s.rt.Observe(ctx, cache.Event{Step: cache.RedisCall, Key: key, Value: command})
}

// replied reports a command's outcome, or its error.
func (s *Shop) replied(ctx context.Context, outcome cache.Event, err error) {
	if err != nil {
		outcome = cache.Event{Step: cache.RedisError, Key: outcome.Key, Err: err}
	}
	s.rt.Observe(ctx, outcome)
}

func stockEvent(step cache.Step, left int) cache.Event {
	return cache.Event{Step: step, Key: StockKey, Value: strconv.Itoa(left)}
}
