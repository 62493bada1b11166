package lanes

import (
	"fmt"
	"strconv"

	"cachelab/sim/lang"
	"cachelab/sim/scenario"
	"cachelab/sim/trace"
	"cachelab/views/canvas"
)

// In a flash sale, Redis and the database each hold a count of the stock, in place of a row.

func saleHolders(s *scenario.Scenario, l lang.Lang) []Holder {
	holders := []Holder{
		{Name: l.T("DB", "库"), Title: l.T("DB stock", "数据库库存"), store: inDB, harm: l.T("excess", "超卖")},
		{Name: l.T("orders", "订单"), Title: l.T("Orders", "订单"), store: inOrders, harm: l.T("excess", "多了")},
	}
	if s.Sale.Deduct.InRedis() {
		holders = append(holders, Holder{Name: "Redis", Title: l.T("Redis stock", "Redis 库存"), store: inRedis, harm: l.T("too big", "虚高")})
	}
	if s.Sale.Deduct.InRedis() && s.Redis.Replicas > 0 {
		holders = append(holders, Holder{Name: l.T("repl.", "从"), Title: l.T("Its replica", "从节点"), store: inRedisReplica, harm: l.T("behind", "落后")})
	}
	return holders
}

func (w *Watcher) followSale(e *trace.Event) {
	w.sale = w.sale.After(e)
	w.sold = e.Counts.Of(trace.OrderMade)
}

// stockIn is one holder's count. Redis's is marked while it offers more than the database has.
func stockIn(where store, state trace.SaleState, sold int) canvas.Span {
	switch left := state.Stock - sold; {
	case where == inOrders:
		return countSpan(sold, state.BadOrders > 0)
	case where == inDB:
		return countSpan(left, left < 0)
	case where == inRedisReplica:
		return countSpan(state.InReplica, state.InReplica > max(0, state.InRedis))
	case state.Lost:
		return valueSpan("", canvas.Faint)
	default:
		return countSpan(state.InRedis, state.InRedis > max(0, left))
	}
}

func countSpan(n int, wrong bool) canvas.Span {
	if wrong {
		return canvas.Span{Text: "!" + strconv.Itoa(n), Ink: canvas.Bad}
	}
	return canvas.Span{Text: strconv.Itoa(n), Ink: canvas.Plain}
}

// basket is what a buyer has in hand, by its latest reply from Redis.
func basket(e *trace.Event, l lang.Lang) canvas.Line {
	if e.Kind == trace.StockRead {
		return canvas.Line{{Text: fmt.Sprintf(l.T("saw %s left", "读到还剩 %s"), e.Value)}}
	}
	return canvas.Line{{Text: l.T("has taken one", "已扣到一件"), Ink: canvas.Accent}}
}

func saleLegends(l lang.Lang) (marks, harm string) {
	return l.T("● read  ◆ write  ✓ got one  ∅ sold out  ", "● 读  ◆ 写  ✓ 抢到  ∅ 已售罄  "), l.T("! more than there should be", "! 比应有的多")
}
