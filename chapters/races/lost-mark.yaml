id: lost-mark
lesson: flash-sale
title:
  en: A retry that buys twice
  zh: 重试买了两次
goal:
  en: A Lua script deducts the stock and marks the buyer, so that a retry takes nothing. Redis has a replica, and may fail over once. Give the one buyer two orders.
  zh: Lua 脚本扣库存时会给买家留标记，重试就不会再扣。Redis 有一个从节点，你可以触发一次故障转移。请让同一个买家下两单。

scenario:
  sale: {stock: 2, mark_buyers: on}
  redis: {replicas: 1}
  explore: {property: double-order, faults: [failover]}
  script: [{buy: 1, count: 2}]
par: 5

hints:
  - en: Where is the mark, just after the script has run?
    zh: 脚本刚执行完时，标记存在哪里？
  - en: Run the first try's script, fail over before the replica has it, and then retry.
    zh: 先让第一次请求执行脚本，趁从节点还没收到就故障转移，然后再重试。
why:
  en: The mark died with the primary, so the new one took the retry for a new buyer. A failover is just when callers time out and retry.
  zh: 标记随着主节点一起丢了，新的主节点把重试当成了新买家。而故障转移的时候，恰恰最容易超时重试。

fixes:
  - en: the DB checks the stock
    zh: 数据库校验库存
    with: {sale.db_check: on}
    holds: false
    why:
      en: There is stock for both orders. This check counts items, not buyers.
      zh: 两笔订单都有货。这个条件只管数量，不管是谁在买。
  - en: a unique order key
    zh: 订单唯一索引
    with: {sale.order_key: on}
    holds: true
    why:
      en: The key is committed with the order, so one cannot be lost without the other.
      zh: 幂等键和订单在同一个事务里提交，不会只丢其中一个。
