lesson: flash-sale
questions:
  - id: flash-sale-watch-gap
    step: the-gap
    watch: lanes
    understood: [sale.deduct, sale.stock]
    scenario:
      sale: {stock: 1, deduct: get-decr}
      script: [{buy: 1}, {at: 500us, buy: 2}]
    runs:
      broken: {expect: {oversold: 1}}
      decr: {with: {sale.deduct: decr}, expect: {oversold: 0}}
      keyed: {with: {sale.order_key: on}, expect: {oversold: 1}}
    en: Two buyers want the last item of a flash sale. What would have kept it from being sold twice?
    zh: 两个人在抢秒杀的最后一件。怎样做，它才不会被卖两次？
    options:
      - {right: true, en: Deciding by the reply to DECR, zh: 按 DECR 的返回值决定是否放行}
      - en: A unique index on the order's buyer
        zh: 订单表按买家建唯一索引
        why: {en: They are two buyers with one order each., zh: 这是两个不同的买家，各下了一单。}
      - en: Writing the new count back with SET
        zh: 不用 DECR，算出新的库存再用 SET 写回去
        why: {en: That keeps the gap and loses updates too., zh: 空档还在，而且还会丢失更新。}
      - en: A faster database
        zh: 换更快的数据库
        why: {en: Both were let through before the DB heard of either., zh: 还没轮到数据库，两个人就都被放行了。}
    why:
      en: Both passed the check on a GET that was out of date by their DECR. DECR's own replies, 0 and -1, tell the winner from the loser.
      zh: 两个人都凭 GET 的结果通过了判断，等到 DECR 时它已经是旧值了。DECR 的返回值一个是 0，一个是 -1，本来就分得出谁抢到了。

  - id: flash-sale-gap-size
    step: widen-the-gap
    understood: [sale.deduct, sale.stock]
    scenario:
      sale: {stock: 100, deduct: get-decr}
      redis: {latency: 2ms}
      script: [{buy: 1..400, rate: 10000}]
    draw: [{script.1.rate: [10000, 20000]}, {redis.latency: [2ms, 3ms, 5ms]}]
    number: {of: oversold, within: 10%}
    en: >-
      A flash sale of {{sale.stock}} items GETs the stock and, if any is left, sends DECR and orders. Buyers come at a steady
      {{script.1.rate}} a second, and each command takes {{redis.latency}}. By about how many does it oversell?
    zh: 秒杀 {{sale.stock}} 件商品：先 GET 库存，还有货就 DECR 并下单。买家以每秒 {{script.1.rate}} 个的速度均匀到达，每条命令耗时 {{redis.latency}}。大约会超卖多少件？
    why:
      en: >-
        Everyone between their GET and their DECR when the last item goes gets through: {{script.1.rate}} a second × {{redis.latency}}.
        The run had {{oversold}}. The size of the stock does not come into it.
      zh: 最后一件被扣掉时，夹在 GET 和 DECR 之间的人都能过关：每秒 {{script.1.rate}} 个 × {{redis.latency}}，实测 {{oversold}} 件。和库存有多少无关。

  - id: flash-sale-below-zero
    step: below-zero
    scenario:
      sale: {stock: 10, deduct: decr, give_back: on}
      script: [{db: down}, {buy: 1..2}, {at: 10ms, buy: 3..50}, {at: 35ms, db: up}, {at: 1s, buy: 51}]
    expect: {errors: 2, unsold: 2, sold: 8}
    en: >-
      50 buyers DECR a stock of 10, and those who get a reply below zero just leave. Two orders fail, and each INCRs the stock.
      What happens to the next buyer?
    zh: 50 个人对 10 件库存执行 DECR，返回值小于 0 的直接离开。有两笔订单失败，各自用 INCR 回补。下一个买家会怎样？
    options:
      - {right: true, en: 'Told "sold out", with two items left', zh: 被告知已售罄，其实还剩两件}
      - en: Gets one of the two items that were given back
        zh: 买到回补的两件中的一件
        why: {en: "The count was -40, so two INCRs only made it -38.", zh: 库存已经是 -40，回补两次也只是 -38。}
      - en: Gets an item that does not exist
        zh: 下单成功，但其实已经没有货了
        why: {en: A reply below zero never lets anyone through., zh: 返回值是负数，就不会放行。}
      - en: Gets an error from DECR
        zh: DECR 直接报错
        why: {en: Redis's counters are signed. DECR goes below zero without complaint., zh: Redis 的计数是有符号的，减成负数不会报错。}
    why:
      en: The losers' DECRs swallow what is given back, and {{unsold}} items are never sold. A Lua script that deducts only if there is stock keeps the count at 0.
      zh: 没抢到的人把库存减成了负数，回补的都被吞掉，少卖 {{unsold}} 件。用 Lua 脚本，有货才扣，库存就会停在 0。

  - id: flash-sale-timeout
    step: retry
    scenario:
      db: {latency: 150ms}
      clients: {timeout: 100ms}
      script: [{buy: 1}]
    expect: {errors: 1, sold: 1}
    en: A buyer's app sends a purchase, and gives up when no answer has come in 100 ms. What does it know of the order?
    zh: 客户端发出抢购请求，100 ms 没有收到响应，就超时放弃了。关于这笔订单，它能确定什么？
    options:
      - {right: true, en: "Nothing: it may be made, or not, or later", zh: 什么都不能确定}
      - en: It was rolled back when the app gave up
        zh: 客户端放弃时，订单就回滚了
        why: {en: The server may never hear that its caller has left., zh: 服务端未必知道调用方已经走了。}
      - en: It was made, and only the answer was lost on the way
        zh: 订单已经生成，只是响应丢了
        why: {en: It may be so. But the request may also never have arrived., zh: 有可能，但请求也可能根本没送到。}
      - en: It was not made, so a retry is safe
        zh: 订单没生成，可以放心重试
        why: {en: In a run the app saw an error and the order was made all the same., zh: 实测客户端收到了报错，订单却照样生成了。}
    why:
      en: A timeout says only that the caller stopped waiting. So a retry must carry a key by which the server can know it for a repeat.
      zh: 超时只说明调用方不等了。所以重试必须带上幂等键，让服务端认得出这是同一笔。

  - id: flash-sale-index-alone
    step: order-key
    understood: [sale.order_key, script.1.buy, script.2.buy]
    scenario:
      sale: {stock: 10, order_key: on}
      script: [{buy: 1..2}, {at: 100ms, buy: 1..2}, {at: 1s, buy: 11..40}]
    draw: [{sale.stock: [10, 15, 20]}, {script.1.buy: [1..2, 1..3, 1..4], script.2.buy: [1..2, 1..3, 1..4]}]
    number: {of: sold}
    en: >-
      A script takes each purchase's item from a stock of {{sale.stock}} in Redis, whoever asks. A unique index refuses a buyer's second order,
      and nothing is given back. The first {{order.repeat}} buyers each send their purchase twice; then a crowd comes. How many items are sold?
    zh: Redis 里有 {{sale.stock}} 件库存，脚本不管是谁，来一次扣一件。唯一索引会拒绝同一个买家的第二笔订单，但不回补库存。最早的 {{order.repeat}} 个买家各提交了两次，随后大批买家涌入。最终卖出几件？
    why:
      en: Each repeat took an item from Redis before the DB refused it, so {{unsold}} are never sold. Give those back, or have the script turn a repeat away.
      zh: 每个重复请求都是先扣了 Redis 的库存，才被数据库拒绝，于是少卖 {{unsold}} 件。要么回补，要么在脚本里就把重复的挡掉。

  - id: flash-sale-failover
    step: last-line
    scenario:
      sale: {stock: 5}
      redis: {replicas: 1, replica_lag: 200ms, failover_after: 100ms}
      script: [{buy: 1..5}, {at: 100ms, redis: crash}, {at: 1s, buy: 6..20}]
    runs:
      broken: {expect: {oversold: 5}}
      checked: {with: {sale.db_check: on}, expect: {oversold: 0, sold: 5}}
      keyed: {with: {sale.order_key: on}, expect: {oversold: 5}}
      logged: {with: {redis.aof: always}, expect: {oversold: 5}}
    en: A flash sale deducts its stock with a Lua script, and still oversold on the day that Redis failed over. What would have prevented it?
    zh: 秒杀用 Lua 脚本扣库存，Redis 发生故障转移的那天还是超卖了。怎样做才能避免？
    options:
      - {right: true, en: UPDATE the DB's stock only if it is above 0, zh: 数据库扣库存时带上大于 0 的条件}
      - en: A Redis lock around the script
        zh: 在脚本外面再加一把 Redis 分布式锁
        why: {en: No two scripts overlapped. Finished deductions were lost., zh: 脚本并没有并发执行，是已经完成的扣减丢了。}
      - en: Having the primary fsync its AOF on every write
        zh: 让主节点的 AOF 每次写都刷盘
        why: {en: "The replica takes over with what it had heard, whatever is on the primary's disk.", zh: 接替的是从节点，主节点磁盘上有什么都用不上。}
      - en: A unique index on the order's buyer
        zh: 订单表按买家建唯一索引
        why: {en: The stock that came back went to other buyers., zh: 回来的库存卖给了别的买家。}
    why:
      en: Replication is asynchronous, so the new primary lacked the last deductions and offered those items again. Only a count that commits with the orders cannot fall behind them.
      zh: 主从复制是异步的，新的主节点没收到最后几次扣减，又把这些货卖了一遍。只有和订单在同一个事务里提交的库存，才不会和订单对不上。
