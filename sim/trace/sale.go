package trace

import (
	"slices"
	"strconv"
	"strings"

	"cachelab/sim/cache"
)

// The events of a flash sale.
const (
	SaleOpen Kind = "sale.open" // Count is the stock

	// A purchase ends in exactly one of the six after BuyStart.
	BuyStart    Kind = "buy.start"
	BuyDone     Kind = "buy.done"
	BuySoldOut  Kind = "buy.sold_out"
	BuyRepeat   Kind = "buy.repeat"   // told that they have ordered already
	BuyOversold Kind = "buy.oversold" // promised an item that does not exist
	BuyDouble   Kind = "buy.double"   // given a second order
	BuyError    Kind = "buy.error"

	// In Redis. Value, if there is one, is its count of the stock afterwards.
	StockRead   Kind = "stock.read"
	StockSet    Kind = "stock.set"
	StockTake   Kind = "stock.take"
	StockShort  Kind = "stock.short" // DECR went below zero
	StockNone   Kind = "stock.none"  // the script found none, and changed nothing
	StockReturn Kind = "stock.return"
	BuyerSeen   Kind = "buyer.seen"
	BuyerUnmark Kind = "buyer.unmark"

	// In the database. Value is its stock afterwards. A transaction that does not fail ends in one of the first three.
	OrderMade     Kind = "order.made"
	OrderNoStock  Kind = "order.no_stock"
	OrderRepeat   Kind = "order.repeat"
	OrderOversold Kind = "order.oversold" // said of the order just made, as is the next
	OrderDouble   Kind = "order.double"
)

// SaleTag begins each of a sale's keys in Redis.
const SaleTag = "{sale}:"

// SaleState is what the counts do not tell of a sale. With no sale, it is zero.
type SaleState struct {
	Stock              int  // at the start
	InRedis, InReplica int  // their counts
	Lost               bool // Redis has no count
	BadOrders          int  // that are oversold, double or both
}

// OpenSale is a sale before any buyer has come.
func OpenSale(stock int) SaleState { return SaleState{Stock: stock, InRedis: stock, InReplica: stock} }

// After takes in an event.
func (s SaleState) After(e *Event) SaleState {
	switch {
	case e.Kind == SaleOpen:
		return OpenSale(e.Count)
	case s.Stock == 0:
	case e.Kind == OrderMade && CountOf(e.Value) < 0, e.Kind == OrderDouble && CountOf(e.Value) >= 0:
		s.BadOrders++
	case e.Kind == RedisFlush:
		s.InRedis, s.InReplica, s.Lost = 0, 0, true
	case e.Key == SaleTag+"stock" && !e.missesPrimary():
		return s.afterRedis(e)
	}
	return s
}

// afterRedis takes in an event of the stock's key: a buyer's, the console's, or a node's own.
func (s SaleState) afterRedis(e *Event) SaleState {
	switch e.Kind {
	case StockSet, StockTake, StockShort, StockReturn, cache.RedisSet, RedisRevive, RedisUnheard, RedisWait:
		s.InRedis, s.Lost = CountOf(e.Value), e.Value == ""
	case cache.RedisDelete, RedisForget, RedisEvict, RedisExpire:
		s.InRedis, s.Lost = 0, true
	case RedisReplicate:
		s.InReplica = CountOf(strings.TrimPrefix(e.Value, "SET "))
	}
	return s
}

// CountOf is the stock in the Value of an event of a sale.
func CountOf(value string) int {
	n, _ := strconv.Atoi(value) // anything else is no stock
	return n
}

// Unsold is how much of a stock has no order.
func (c *Counts) Unsold(stock int) int { return max(0, stock-c.Of(OrderMade)) }

var saleResults = []string{"sold", "oversold", "double_orders", "unsold", "sold_out"}

// Concerns is false for a sale's results in a run that had no sale, and for the peak in one that no rate limit let into.
func (r Results) Concerns(metric string) bool {
	if metric == "admitted_peak" {
		return r.AdmittedPeak > 0
	}
	return r.Sold+r.Unsold > 0 || !slices.Contains(saleResults, metric)
}
