package scenario

import (
	"slices"

	"cachelab/sim/sale"
	"cachelab/sim/setting"
)

// HasSale says whether any line of the script is a purchase.
func (s *Scenario) HasSale() bool {
	return slices.ContainsFunc(s.Script, func(line Line) bool { return line.Action == Buy })
}

func declareSale(o *setting.Options) (c sale.Config) {
	c.Stock = o.Int("stock", 10, 1, MaxStock, "1", "10", "20", "100", "1000").Fixed().
		Label("Stock", "库存").Help("Items on sale, in the database and in Redis at the start", "秒杀的商品件数；开始时数据库和 Redis 里各记一份")
	c.Deduct = setting.Word(o, "deduct", sale.Lua, sale.GetSet, sale.GetDecr, sale.Decr, sale.Lua, sale.Select, sale.NoDeduct).Fixed().
		Means(string(sale.GetSet), "GET, then SET", "先 GET 再 SET").
		Means(string(sale.GetDecr), "GET, then DECR", "先 GET 再 DECR").
		Means(string(sale.Decr), "DECR alone", "直接 DECR").
		Means(string(sale.Lua), "a Lua script", "Lua 脚本").
		Means(string(sale.Select), "SELECT, no Redis", "查库，不用 Redis").
		Label("Take an item by", "预扣库存的方式").Help("What a buyer must get past before the database takes an order", "下单之前，先怎样判断和扣减库存")
	c.MarkBuyers = o.Bool("mark_buyers", false).ShownIf(c.Deduct == sale.Lua, "sale.deduct: lua").
		Label("Script marks buyers", "脚本里记下买家").Help("The script takes no item for a buyer who has taken one", "同一个买家再来，Lua 脚本不再扣库存")
	c.GiveBack = o.Bool("give_back", false).ShownIf(c.Deduct.InRedis(), "sale.deduct: lua", "decr", "get-decr", "get-set").
		Label("Give stock back", "回补库存").Help("INCR the stock in Redis if an order fails or is a repeat", "下单失败或重复时，用 INCR 把库存加回 Redis")
	c.InStock = o.Bool("db_check", false).
		Label("DB checks the stock", "数据库校验库存").Help("UPDATE … WHERE stock > 0: no row changed, no order", "UPDATE … WHERE stock > 0：影响行数为 0 就不下单")
	c.Unique = o.Bool("order_key", false).
		Label("Unique order key", "订单唯一索引").Help("A unique index refuses a buyer's second order", "唯一索引拒绝同一个买家的第二笔订单")
	return c
}
