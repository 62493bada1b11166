package sale

import (
	"context"

	"cachelab/sim/cache"
	"cachelab/sim/trace"
)

// Deduct is how a buyer gets an item before ordering it.
type Deduct string

const (
	Lua      Deduct = "lua"
	Decr     Deduct = "decr"
	GetSet   Deduct = "get-set"  // a mistake to study
	GetDecr  Deduct = "get-decr" // another
	Select   Deduct = "select"   // the same mistake, with no Redis
	NoDeduct Deduct = "off"      // every buyer goes on to order
)

// InRedis says whether Redis keeps a count of the stock.
func (d Deduct) InRedis() bool { return d != Select && d != NoDeduct }

// take returns nil if the buyer may go on to order.
func (s *Shop) take(ctx context.Context, buyer int64) error {
	switch s.Deduct {
	case GetSet:
		return s.getThenSet(ctx)
	case GetDecr:
		return s.getThenDecr(ctx)
	case Decr:
		return s.justDecr(ctx)
	case Lua:
		return s.byScript(ctx, buyer)
	case Select:
		return s.bySelect(ctx)
	}
	return nil
}

// getThenSet loses updates: all who read 10 write 9.
func (s *Shop) getThenSet(ctx context.Context) error {
	s.sending(ctx, "GET", StockKey)
	left, err := s.get(ctx)
	s.replied(ctx, stockEvent(trace.StockRead, left), err)
	if err != nil {
		return err
	}
	if left <= 0 {
		return ErrSoldOut
	}
	s.sending(ctx, "SET", StockKey)
	err = s.set(ctx, left-1)
	s.replied(ctx, stockEvent(trace.StockSet, left-1), err)
	return err
}

// getThenDecr counts rightly, but decides on a number that may be old: all who read 1 go on.
func (s *Shop) getThenDecr(ctx context.Context) error {
	s.sending(ctx, "GET", StockKey)
	left, err := s.get(ctx)
	s.replied(ctx, stockEvent(trace.StockRead, left), err)
	if err != nil {
		return err
	}
	if left <= 0 {
		return ErrSoldOut
	}
	s.sending(ctx, "DECR", StockKey)
	left, err = s.decr(ctx)
	s.replied(ctx, stockEvent(trace.StockTake, left), err)
	return err
}

// justDecr decides on DECR's own reply, which no two buyers share.
// Those who come too late take the count below zero.
func (s *Shop) justDecr(ctx context.Context) error {
	s.sending(ctx, "DECR", StockKey)
	left, err := s.decr(ctx)
	s.replied(ctx, decrEvent(left), err)
	if err != nil {
		return err
	}
	if left < 0 {
		return ErrSoldOut
	}
	return nil
}

func decrEvent(left int) cache.Event {
	if left < 0 {
		return stockEvent(trace.StockShort, left)
	}
	return stockEvent(trace.StockTake, left)
}

// bySelect takes no lock, so the row can change before the order is made.
func (s *Shop) bySelect(ctx context.Context) error {
	left, err := s.db.SelectStock(ctx)
	if err == nil && left <= 0 {
		return ErrSoldOut
	}
	return err
}
