id: stock-returns
lesson: flash-sale
title:
  en: Stock that comes back
  zh: 卖掉的库存又回来了
goal:
  en: One item is left, and a Lua script checks and deducts in one step. Redis has a replica, and may fail over once. Sell the item twice all the same.
  zh: 只剩最后一件，Lua 脚本把判断和扣减合成了一步。Redis 有一个从节点，你可以触发一次故障转移。请照样把这一件卖给两个人。

scenario:
  sale: {stock: 1}
  redis: {replicas: 1}
  explore: {property: oversold, faults: [failover]}
  script: [{buy: 1..2}]
par: 5

hints:
  - en: The primary answers before its replica has heard.
    zh: 主节点返回结果时，从节点还没收到。
  - en: Buyer 1 takes the item; fail over at once; buyer 2 takes it again.
    zh: 买家 1 扣掉库存；立刻故障转移；买家 2 再扣一次。
why:
  en: The script was atomic on a node that then died. Its replica never heard of the deduction, took over with a stock of 1, and sold the item again.
  zh: 脚本是原子的，可执行它的节点随后宕机了。从节点没收到这次扣减，带着库存 1 升为主节点，又卖了一次。

fixes:
  - en: the script marks buyers
    zh: 脚本里记下买家
    with: {sale.mark_buyers: on}
    holds: false
    why:
      en: These are two buyers. Besides, the mark is lost with the deduction.
      zh: 这是两个不同的买家；何况标记会和扣减一起丢。
  - en: the DB checks the stock
    zh: 数据库校验库存
    with: {sale.db_check: on}
    holds: true
    why:
      en: Redis may let both through, but the stock is counted where the orders are kept.
      zh: Redis 可能把两个人都放过去，但库存是和订单记在一起的，第二单下不成。
