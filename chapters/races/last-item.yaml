id: last-item
lesson: flash-sale
title:
  en: The last item
  zh: 最后一件
goal:
  en: A flash sale has one item left. Each buyer GETs the stock from Redis and, if any is left, SETs it one lower and orders. Sell the item twice.
  zh: 秒杀只剩最后一件。买家先从 Redis GET 库存，还有货就 SET 成少一件，然后下单。请把这一件卖给两个人。

scenario:
  sale: {stock: 1, deduct: get-set}
  explore: {property: oversold}
  script: [{buy: 1..2}]
par: 6

hints:
  - en: When does a buyer decide that there is stock, and when can others see that?
    zh: 买家是在哪一步认定有货的？别人又是在哪一步才看得到？
  - en: Let both GET before either SETs.
    zh: 让两个人都先 GET，再 SET。
why:
  en: Both read 1 before either wrote 0. Each command is atomic, but the check and the deduction are two commands. Redis ends on 0, as if nothing were wrong.
  zh: 两个人都在对方写回 0 之前读到了 1。每条命令都是原子的，可判断和扣减是两条命令。Redis 里最后是 0，看上去一切正常。

fixes:
  - en: DECR in place of SET
    zh: 把 SET 换成 DECR
    with: {sale.deduct: get-decr}
    holds: false
    why:
      en: The count is right, at -1. But each buyer decided on the GET.
      zh: 数是减对了，成了 -1。可放不放行，看的还是 GET 的结果。
  - en: go by DECR's reply
    zh: 以 DECR 的返回值为准
    with: {sale.deduct: decr}
    holds: true
    why:
      en: Only one buyer can be told 0. The count does fall below zero.
      zh: 只有一个人能拿到 0。不过库存会被减成负数。
  - en: one order for each buyer
    zh: 每人限一单
    with: {sale.order_key: on}
    holds: false
    why:
      en: These are two buyers, with one order each.
      zh: 这是两个不同的买家，各下了一单。
  - en: the DB checks the stock
    zh: 数据库校验库存
    with: {sale.db_check: on}
    holds: true
    why:
      en: The row's lock makes check and write one step. Redis still lets too many through.
      zh: 行锁让判断和扣减成为一步。不过 Redis 放过去的请求还是偏多。
