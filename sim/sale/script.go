package sale

import (
	"context"

	"cachelab/sim/cache"
	"cachelab/sim/trace"
)

// What the script returns, if not the number of items left.
const noneLeft, seenBefore = -1, -2

// byScript checks and deducts in one step: Redis runs nothing else during a script.
func (s *Shop) byScript(ctx context.Context, buyer int64) error {
	const script = `
local call = redis.call
local stock, me = KEYS[1], KEYS[2]
if me and call('GET', me) then
  return -2 -- seen before
end
local left = call('GET', stock)
if tonumber(left or 0) <= 0 then
  return -1 -- none left
end
if me then call('SET', me, '1') end
return call('DECR', stock)`
	s.sending(ctx, "EVAL", StockKey)
	n, err := s.eval(ctx, script, buyer)
	s.replied(ctx, scriptEvent(n), err)
	switch n {
	case noneLeft:
		return ErrSoldOut
	case seenBefore:
		return ErrRepeat
	}
	return err
}

func scriptEvent(reply int) cache.Event {
	switch reply {
	case noneLeft:
		return cache.Event{Step: trace.StockNone, Key: StockKey}
	case seenBefore:
		return cache.Event{Step: trace.BuyerSeen, Key: StockKey}
	}
	return stockEvent(trace.StockTake, reply)
}
