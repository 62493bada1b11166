package sim

import (
	"context"
	"errors"
	"strconv"

	"cachelab/sim/backend"
	"cachelab/sim/cache"
	"cachelab/sim/sale"
	"cachelab/sim/scenario"
	"cachelab/sim/trace"
)

// openSale puts the stock in the database and, as a job would before the sale, in Redis.
func (sys *system) openSale(config sale.Config) error {
	stock := strconv.Itoa(config.Stock)
	sys.announce(cache.Event{Step: trace.SaleOpen, Key: sale.StockKey, Value: stock, Count: config.Stock})
	return sys.redis.PutAll(func(put func(backend.Entry) bool) {
		put(backend.Entry{Key: sys.redis.Prefix + sale.StockKey, Value: stock, TTL: scenario.MaxTime})
	})
}

func buyerName(id int64) string { return "buyer:" + strconv.FormatInt(id, 10) }

func (sys *system) buy(who *actor, s *server, a arrival) {
	key := sys.keyOf(a)
	sys.observe(who, cache.Event{Step: trace.BuyStart, Key: key})
	answer, err := s.call(who, a, key)
	if err != nil {
		answer = string(trace.BuyError)
	}
	sys.observe(who, cache.Event{Step: trace.Kind(answer), Key: key})
}

// till is a server's shop, as its callers meet it.
type till struct {
	sys  *system
	shop *sale.Shop
}

func (sys *system) newTill(d *deployment) *till {
	if sys.orders == nil {
		return nil
	}
	return &till{sys, sale.NewShop(d.scenario.Sale, sys.redis.Commands(), sys.redis.Prefix, sys.orders, sys.runtime())}
}

// buy is one attempt, whose answer is the kind of event that ends the purchase.
// A caller that times out stops waiting, but the server does not stop working.
func (t *till) buy(ctx context.Context, buyer int64) (string, error) {
	if _, timed := ctx.Deadline(); !timed {
		return answerTo(t.shop.Buy(context.WithoutCancel(ctx), buyer))
	}
	var answer string
	var err error
	done := t.sys.env.NewSignal()
	t.sys.after(ctx, 0, func(ctx context.Context) {
		answer, err = answerTo(t.shop.Buy(ctx, buyer))
		done.Fire()
	})
	if late := done.Wait(ctx); late != nil {
		return "", late
	}
	return answer, err
}

func answerTo(order sale.Order, err error) (string, error) {
	answer := trace.BuyDone
	switch {
	case errors.Is(err, sale.ErrSoldOut):
		answer = trace.BuySoldOut
	case errors.Is(err, sale.ErrRepeat):
		answer = trace.BuyRepeat
	case err != nil:
		return "", err
	case order.Oversold:
		answer = trace.BuyOversold
	case order.Double:
		answer = trace.BuyDouble
	}
	return string(answer), nil
}
