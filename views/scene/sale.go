package scene

import (
	"cmp"
	"fmt"
	"slices"

	"cachelab/sim/cache"
	"cachelab/sim/lang"
	"cachelab/sim/sale"
	"cachelab/sim/scenario"
	"cachelab/sim/trace"
	"cachelab/views/canvas"
)

// A flash sale: the stock in Redis, the orders in the database, and the two steps between them.

var (
	item     = newSign("▣", canvas.Accent, "in stock", "库存", "stock", "库存")
	purchase = newSign(write.glyph, write.ink, "purchase", "抢购请求", "buy", "抢购")
	bought   = newSign(answered.glyph, answered.ink, "got one", "抢到", "got one", "抢到")
	soldOut  = newSign(notFound.glyph, notFound.ink, "sold out", "已售罄", "sold out", "售罄")
	excess   = newSign(stale.glyph, stale.ink, "one too many", "多出来的", "excess", "多出")

	// inSale is what the usual glyphs are called when they are a buyer's.
	inSale = map[*sign]*sign{write: purchase, answered: bought, notFound: soldOut, stale: excess}
)

func (p painter) hasSale() bool { return p.Scenario.HasSale() }

// saleState has the stock in place even in the instant before the sale opens.
func (p painter) saleState() trace.SaleState {
	return cmp.Or(p.Census.Sale, trace.OpenSale(p.now.Sale.Stock))
}

func (p painter) onlyBuyers() bool {
	other := func(line scenario.Line) bool { return line.IsTraffic() && line.Action != scenario.Buy }
	return p.hasSale() && !slices.ContainsFunc(p.now.Script, other)
}

// keepsStock goes by the shard's slots until a buyer has called it. Under one tag they do not tell.
func (p painter) keepsStock(sh *trace.Shard) bool {
	slot := cache.Slot(sale.StockKey)
	hasSlot := func(r trace.SlotRange) bool { return r.First <= slot && slot <= r.Last }
	return sh.Calls > 0 || !p.now.Redis.OneTag && slices.ContainsFunc(sh.Slots, hasSlot)
}

// wordForBuyers renames the legend's signs.
func (key legend) wordForBuyers() {
	for usual, buyers := range inSale {
		key[buyers] = key[buyers] || key[usual]
		delete(key, usual)
	}
}

// buyersName is what a crowd of buyers calls those with a sign.
func (p painter) buyersName(s *sign) lang.Text {
	switch {
	case s == stale && p.Counts.Of(trace.BuyDouble) == 0:
		return lang.Text{EN: "oversold", ZH: "超卖"}
	case s == stale && p.Counts.Of(trace.BuyOversold) == 0:
		return lang.Text{EN: "bought twice", ZH: "买了两次"}
	case inSale[s] != nil:
		return inSale[s].name
	}
	return s.name
}

// amount is some marks of one sign.
type amount struct {
	sign *sign
	n    int
}

// drawAmounts has facts and, if there is room under them, marks.
func (p painter) drawAmounts(c canvas.Canvas, facts []fact, amounts ...amount) {
	factRows := clamp(c.H-3, 1, 3)
	drawFacts(c.Rows(0, factRows), facts)
	field := c.Rows(factRows, c.H)
	if field.H == 0 {
		return
	}
	total := 0
	for _, a := range amounts {
		total += a.n
	}
	scale := scaleWithNote(total, field)
	var marks []canvas.Span
	for _, a := range amounts {
		if a.sign != empty || scale == 1 {
			marks = append(marks, slices.Repeat([]canvas.Span{p.mark(a.sign)}, marksFor(a.n, scale))...)
		}
	}
	p.drawScaled(field, marks, marksFor(total, scale)+min(scale-1, len(amounts)), scale)
}

// drawStock is Redis's count, with the items that the database no longer has marked. It returns the room that is left.
func (p painter) drawStock(c canvas.Canvas) canvas.Canvas {
	if !p.hasSale() {
		return c
	}
	own := c.Rows(0, max(1, c.H/2))
	if p.onlyBuyers() {
		own = c
	}
	state := p.saleState()
	switch {
	case !p.now.Sale.Deduct.InRedis():
		own.Fit(0, 0, p.l.T("keeps no stock", "不存库存"), canvas.Faint)
	case state.Lost:
		own.Fit(0, 0, p.l.T("stock is lost", "库存丢了"), canvas.Bad)
	default:
		left := max(0, state.InRedis)
		phantom := max(0, left-p.Counts.Unsold(state.Stock))
		count := fmt.Sprintf(p.l.T("stock %d", "库存 %d"), state.InRedis)
		facts := counted([]fact{{count, count, canvas.Strong}}, phantom, canvas.Bad, p.l.T("! %s sold already", "! %s 件其实已售出"), "!%s")
		p.drawAmounts(own, facts, amount{item, left - phantom}, amount{excess, phantom}, amount{empty, max(0, state.Stock-left)})
	}
	return c.Rows(own.H, c.H)
}

// drawReplicaStock is the count that a failover would bring back.
func (p painter) drawReplicaStock(c canvas.Canvas) []fact {
	if !p.now.Sale.Deduct.InRedis() {
		return nil
	}
	state := p.saleState()
	left := max(0, state.InReplica)
	taken := max(0, left-max(0, state.InRedis))
	count := fmt.Sprintf(p.l.T("stock %d", "库存 %d"), state.InReplica)
	facts := counted([]fact{{count, count, canvas.Strong}}, taken, canvas.Bad, p.l.T("! %s behind", "! 落后 %s 件"), "!%s")
	p.drawAmounts(c, facts, amount{item, left - taken}, amount{excess, taken}, amount{empty, max(0, state.Stock-left)})
	return nil
}

// drawOrders has a place for each item, and the orders that fill or overflow them. It returns the room that is left.
func (p painter) drawOrders(c canvas.Canvas) canvas.Canvas {
	if !p.hasSale() {
		return c
	}
	own := c
	if roomForConnections := c.H >= 9; roomForConnections {
		own = c.Rows(0, c.H-2)
	}
	if !p.onlyBuyers() {
		own = c.Rows(0, max(1, c.H/2))
	}
	state, sold := p.saleState(), p.Counts.Of(trace.OrderMade)
	facts := []fact{{
		fmt.Sprintf(p.l.T(plural(sold, "%d order, stock %d", "%d orders, stock %d"), "订单 %d，库存 %d"), sold, state.Stock-sold),
		fmt.Sprintf(p.l.T("sold %d/%d", "售出 %d/%d"), sold, state.Stock), canvas.Strong,
	}}
	facts = counted(facts, p.Counts.Of(trace.OrderOversold), canvas.Bad, p.l.T("! %s oversold", "! 超卖 %s 件"), "!%s")
	doubles := p.Counts.Of(trace.OrderDouble)
	facts = counted(facts, doubles, canvas.Bad, p.l.T(plural(doubles, "! %s double order", "! %s double orders"), "! 重复下单 %s 笔"), "!%s")
	unsold := p.Counts.Unsold(state.Stock)
	if atRest := p.Counts.Waiting()+p.Counts.InDB() == 0; atRest && p.Counts.Of(trace.BuySoldOut) > 0 {
		facts = counted(facts, unsold, canvas.Warn, p.l.T("%s never sold", "%s 件没卖掉"), p.l.T("%s left", "剩%s"))
	}
	facts = counted(facts, p.Counts.Of(trace.OrderNoStock, trace.OrderRepeat), canvas.Warn, p.l.T("« %s refused", "« 拒绝 %s 笔"), "«%s")
	p.drawAmounts(own, facts, amount{bought, sold - state.BadOrders}, amount{excess, state.BadOrders}, amount{item, unsold})
	return c.Rows(own.H, c.H)
}

// takeGate is the first step of a purchase.
func (p painter) takeGate(s server) gate {
	config := p.now.Sale
	g := gate{node: trace.Redis, short: "Redis", caller: true, factRows: 4, hidden: !config.Deduct.InRedis()}
	g.name = p.now.Setting("sale.deduct").Words[string(config.Deduct)].In(p.l)
	if config.Deduct == sale.Lua && config.MarkBuyers {
		g.name = p.l.T("Lua, marks buyers", "Lua，每人一次")
	}
	g.short = g.name
	g.facts = counted(nil, s.Tallies[trace.RedisErrors], canvas.Bad, p.l.T("%s failed", "失败 %s"), "✗%s")
	g.facts = counted(g.facts, s.Tallies[trace.ItemsTaken], canvas.Good, p.l.T("%s let through", "放行 %s"), "✓%s")
	g.facts = counted(g.facts, s.Tallies[trace.BuyersSeen], canvas.Warn, p.l.T("%s seen before", "%s 个已扣过"), "«%s")
	g.facts = counted(g.facts, s.Tallies[trace.ItemsReturned], canvas.Write, p.l.T("%s given back", "回补 %s"), "+%s")
	return g
}

// orderGate is the second.
func (p painter) orderGate(s server) gate {
	g := p.dbCalls(s)
	switch checks := p.now.Sale.Checks; {
	case checks.InStock && checks.Unique:
		g.name = p.l.T("stock > 0, unique", "有库存才下单，唯一")
	case checks.InStock:
		g.name = p.l.T("order if in stock", "有库存才下单")
	case checks.Unique:
		g.name = p.l.T("order, unique key", "下单，唯一索引")
	default:
		g.name = p.l.T("order, unchecked", "下单，不校验")
	}
	g.short = g.name
	return g
}
