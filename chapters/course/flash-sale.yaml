id: flash-sale
title: {en: A flash sale, zh: 秒杀与超卖}
question:
  en: How do you sell 20 items to 200 buyers, and not 21?
  zh: 200 人抢 20 件，怎样做到一件不多、一件不少？

scenario:
  sale: {stock: 20, deduct: get-set}
  db: {latency: 5ms, pool: 1}
  script:
    - {buy: 1..200, for: 50ms}

runs:
  calm:
    label: {en: one buyer at a time, zh: 一个一个来}
    with: {script: [{buy: 1..30, for: 300ms}]}
    expect: {sold: 20, oversold: 0, sold_out: 10}
  rush:
    label: {en: "GET, then SET", zh: 先 GET 再 SET}
    expect: {sold: 80, oversold: 60, errors: 0}
  pair:
    label: {en: two buyers and the last item, zh: 两个人抢最后一件}
    with: {sale.stock: 1, db.pool: off, script: [{buy: 1}, {at: 500us, buy: 2}]}
    expect: {sold: 2, oversold: 1}
  checked:
    label: {en: "GET, then DECR", zh: 先 GET 再 DECR}
    with: {sale.deduct: get-decr}
    expect: {oversold: 3}
  stocked:
    label: {en: 100 in stock, zh: 库存 100 件}
    with: {sale.deduct: get-decr, sale.stock: 100}
    expect: {oversold: 3}
  slow_db:
    label: {en: a slower DB, zh: 数据库变慢}
    with: {sale.deduct: get-decr, db.latency: 30ms}
    expect: {oversold: 3}
  squeezed:
    label: {en: "a denser crowd, a slower Redis", zh: 请求更密，Redis 更慢}
    with: {sale.deduct: get-decr, script.1.for: 10ms, redis.latency: 2ms}
  selected:
    label: {en: SELECT first, zh: 先查库再下单}
    with: {sale.deduct: select}
    expect: {oversold: 100..}
  db_only:
    label: {en: the DB decides, zh: 全交给数据库}
    with: {sale.deduct: off, sale.db_check: on}
    expect: {sold: 20, oversold: 0, db_writes: 200, write_ms / decr.write_ms: 20..}
  keyed:
    label: {en: one order each, zh: 每人限一单}
    with: {sale.deduct: get-decr, sale.order_key: on}
    expect: {oversold: 3, order.repeat: 0}
  decr:
    label: {en: DECR alone, zh: 直接 DECR}
    with: {sale.deduct: decr}
    expect: {sold: 20, oversold: 0, db_writes: 20, stock.short: 180}
  sunk:
    label: {en: DECR alone, zh: 直接 DECR}
    with: &hiccup
      sale.deduct: decr
      sale.give_back: on
      script:
        - {buy: 1..60, for: 15ms}
        - {at: 78ms, db: down}
        - {at: 110ms, db: up}
        - {at: 120ms, buy: 61..80, for: 20ms}
    expect: {errors: 5, stock.return: 5, unsold: 5}
  scripted:
    label: {en: a Lua script, zh: Lua 脚本}
    with: {<<: *hiccup, sale.deduct: lua}
    expect: {errors: 5, stock.return: 5, sold: 20, unsold: 0}
  retried:
    label: {en: one buyer and a slow DB, zh: 一个买家，数据库卡了一下}
    with:
      sale.deduct: lua
      db: {latency: 150ms, pool: off}
      clients: {timeout: 100ms, retries: 1}
      script: [{buy: 1}, {at: 50ms, change: {db.latency: 60ms}}]
    expect: {retries: 1, errors: 0, double_orders: 1}
  impatient:
    label: {en: retries, zh: 超时重试}
    with: &impatient
      sale.deduct: lua
      db: {latency: 120ms, pool: off}
      clients: {timeout: 100ms, retries: 2}
      script: [{buy: 1..30, for: 600ms}, {at: 100ms, change: {db.latency: 30ms}}]
    expect: {double_orders: 5, buy.double: 5, oversold: 0}
  once:
    label: {en: no retries, zh: 不重试}
    with: {<<: *impatient, clients: {timeout: 100ms}}
    expect: {errors: 5, sold: 20, buy.done: 15}
  indexed:
    label: {en: a unique index, zh: 唯一索引}
    with: {<<: *impatient, sale.order_key: on}
    expect: {double_orders: 0, order.repeat: 5, unsold: 5}
  bounded:
    label: {en: the DB checks the stock, zh: 数据库校验库存}
    with: {<<: *impatient, sale.db_check: on}
    expect: {double_orders: 5, order.no_stock: 0}
  marked:
    label: {en: the script marks buyers, zh: 脚本里记下买家}
    with: {<<: *impatient, sale.mark_buyers: on}
    expect: {buyer.seen: 5, sold: 20}
  revived:
    label: {en: Lua and a failover, zh: Lua 遇上故障转移}
    with: &failover
      sale: {deduct: lua, mark_buyers: on, order_key: on}
      redis: {replicas: 1, replica_lag: 80ms, failover_after: 100ms}
      script: [{buy: 1..60, for: 600ms}, {at: 245ms, redis: crash}]
    expect: {oversold: 3, redis.unsent: 3}
  logged:
    label: {en: AOF on every write, zh: 每次写都刷盘}
    with: {<<: *failover, redis.aof: always}
    expect: {oversold: 1..}
  hasty:
    label: {en: a quicker failover, zh: 更快的故障转移}
    with: {<<: *failover, redis.failover_after: 10ms}
    expect: {oversold / revived.oversold: 1, errors / revived.errors: ..0.5}
  waited:
    label: {en: WAIT for the replica, zh: WAIT 等从节点}
    with: {<<: *failover, redis.wait: 50ms}
    expect: {oversold: 0, unsold: 10..}
  patient:
    label: {en: a longer WAIT, zh: WAIT 等得更久}
    with: {<<: *failover, redis.wait: 100ms}
    expect: {oversold: 0, unsold: 0}
  last_line:
    label: {en: the DB checks the stock, zh: 数据库校验库存}
    with: {<<: *failover, sale.db_check: on}
    expect: {sold: 20, order.no_stock / revived.oversold: 1}

steps:
  - id: one-at-a-time
    run: calm
    code: [sale.Shop.getThenSet, sale.Shop.Buy]
    score: [sold, oversold, sold_out]
    captions:
      - {at: stock.set#20, en: the last item is taken, zh: 最后一件被扣掉了}
      - {at: buy.sold_out#10, en: the rest are told "sold out", zh: 后面的人被告知已售罄}
    en: >-
      A bakery chalks up how many cakes are left. Each clerk reads the board, writes one less, and takes the order.
      Here Redis is the board, and the DB the order book. {{requests}} buyers come one at a time for {{sale.stock}} items:
      {{sold}} get one, and {{sold_out}} are told "sold out". It passes every test.
    zh: 包子铺在黑板上写着还剩几笼，伙计看一眼，改成少一笼，再开单。这里 Redis 就是黑板，数据库就是账本。{{requests}} 个人一个一个来买 {{sale.stock}} 件商品：{{sold}} 人买到，{{sold_out}} 人被告知已售罄。这段代码，怎么测都是对的。

  - id: oversell
    run: rush
    code: sale.Shop.getThenSet
    score: [sold, oversold, sold_out]
    captions:
      - {at: stock.set#80, en: Redis's count reaches 0, zh: Redis 里的库存减到 0}
      - {at: order.oversold, en: an order with no item for it, zh: 这一单已经没有货了}
    predict:
      en: Now a **flash sale**. {{requests}} buyers come within {{script.1.for}}, four in each millisecond, and a Redis command takes {{redis.latency}}. How many orders are made for the {{sale.stock}} items?
      zh: 现在是**秒杀**：{{requests}} 个人在 {{script.1.for}} 内涌进来，每毫秒 4 个；一条 Redis 命令要 {{redis.latency}}。{{sale.stock}} 件商品，最后会有多少笔订单？
      of: sold
      options:
        - {is: 20, en: "20: Redis runs one command at a time", zh: 20 笔，Redis 是单线程的}
        - {is: 21..30, en: a few too many, zh: 多出几笔}
        - {is: 50.., en: several times the stock, zh: 库存的好几倍}
    en: >-
      {{sold}} orders for {{sale.stock}} items: the shop has **oversold** by {{oversold}}. Four buyers read each number before
      any of them writes, so four sales take one off the count. Nothing failed, and Redis ends on a tidy 0.
      You find out in the warehouse.
    zh: "{{sale.stock}} 件商品卖出了 {{sold}} 单，**超卖** {{oversold}} 件。每个数字都被 4 个人读到之后才改掉，于是卖 4 件，库存只减 1。全程没有报错，Redis 里也正好是 0，等仓库发货时才会发现。"

  - id: the-gap
    run: pair
    show: lanes
    code: sale.Shop.getThenSet
    en: >-
      Slowed down, with one item. Both buyers read 1, both write 0, and both order. Each command is atomic,
      but the pair is not: the **check** and the **act** are two round trips, and anyone can get in between.
      A mutex would only hold back the buyers on its own server.
    zh: 放慢了看最后一件：两个人都读到 1，都写回 0，都下了单。每条命令都是原子的，两条合起来却不是：**判断**和**扣减**分两次往返，中间谁都能插进来。进程内的锁也只管得住自己这一个实例。

  - id: widen-the-gap
    run: checked
    show: scene
    code: sale.Shop.getThenDecr
    score: [sold, oversold]
    settings:
      - {path: sale.stock, choices: [20, 100]}
      - {path: script.1.for, en: All come within, zh: 多久之内到齐, choices: [50ms, 20ms, 10ms]}
      - {path: db.latency, choices: [5ms, 30ms]}
      - {path: redis.latency, choices: [1ms, 2ms, 5ms]}
    goal:
      en: A colleague swaps the SET for an atomic DECR. It now oversells by only {{checked.oversold}}, and they would keep a few spares. Show them that spares will not do.
      zh: 同事把 SET 换成了原子的 DECR，只超卖 {{checked.oversold}} 件，说多备几件货就行。请你证明给他看：备货是兜不住的。
      reach:
        oversold: {is: 30.., en: oversold, zh: 超卖件数}
      solution: squeezed
      not_yet:
        en: "{{oversold}} so far. Who gets past the check when the last item has in truth been taken?"
        zh: 才超卖 {{oversold}} 件。想一想：最后一件其实已经有主的时候，还有哪些人能通过判断？
      tempting:
        - run: stocked
          why:
            en: Still {{oversold}}. DECR loses no update, so only the race for the last item counts.
            zh: 还是 {{oversold}} 件。DECR 不会丢失更新，出问题的只有抢最后一件的那一刻。
        - run: slow_db
          why:
            en: Still {{oversold}}. Who may order is settled in Redis, before the DB hears of it.
            zh: 还是 {{oversold}} 件。谁能下单，在 Redis 里就定了，和数据库快慢无关。
    en: >-
      Oversold by {{oversold}}. The count is right now, but the decision still rests on the GET. Everyone who is between
      their GET and their DECR when the last item goes gets through: about the buyers a second times one
      round trip. Both are worst on the day of the sale.
    zh: 超卖 {{oversold}} 件。数是减对了，可放不放行，看的还是 GET 读到的旧值。最后一件被扣掉时，所有夹在 GET 和 DECR 之间的人都能过关，人数约等于 QPS 乘以一次往返的耗时。偏偏秒杀当天，这两个数都最大。

  - id: one-step
    run: checked
    code: sale.Shop.justDecr
    score: [sold, oversold, db_writes, write_ms]
    captions:
      - {run: decr, at: stock.short, en: "below zero: sold out", zh: 减成负数，就是卖完了}
      - {run: db_only, at: db.wait#180, en: every buyer queues for one row, zh: 所有人排队等同一行}
      - {run: selected, at: order.oversold, en: they all read the stock before any order, zh: 还没人下单时，大家就都查完了}
    goal:
      en: Close the gap, and spare the DB. All orders lock one row, so it takes them one at a time.
      zh: 把这个空档堵上。下单要锁住商品那一行，所以这里的数据库一次只处理一个请求。选一个方案，既不超卖，又不压垮数据库。
      reach:
        oversold: {is: 0, en: oversold, zh: 超卖件数}
        db_writes: {is: ..30, en: DB writes, zh: 写库次数}
      solution: decr
      choices:
        - run: selected
          en: SELECT the stock, then order
          zh: 先查数据库里的真实库存再下单
          why:
            en: A plain SELECT takes no lock, so this is the same gap in a slower place. Oversold by {{oversold}}.
            zh: 普通的 SELECT 不加锁，空档还在，只是换到了更慢的地方。超卖 {{oversold}} 件。
        - run: decr
          en: DECR first, then read its reply
          zh: 上来就 DECR，再看返回值
        - run: db_only
          en: No Redis; UPDATE if stock > 0
          zh: 不用 Redis，库存大于 0 才 UPDATE
          why:
            en: Correct, and enough for a small sale. But all {{db_writes}} buyers queue for one row, most of them to hear "sold out", and wait {{write_ms}} ms on average.
            zh: 结果是对的，人少时这样就够了。可 {{db_writes}} 个人全在排队等同一行，平均等 {{write_ms}} ms，大多数只等来一句已售罄。
        - run: keyed
          en: Allow each buyer only one order
          zh: 限制每个买家只能下一单
          why:
            en: These are {{requests}} different people, and none orders twice. Still oversold by {{oversold}}.
            zh: 这是 {{requests}} 个不同的人，本来就没人下两单。照样超卖 {{oversold}} 件。
    en: >-
      No two buyers get the same reply from DECR, so exactly {{sold}} see zero or more. The check and the act are one step.
      The other {{sold_out}} are turned away in one round trip, and the DB sees only {{db_writes}} writes.
      This is why stock is **deducted in Redis first**.
    zh: DECR 给每个人的返回值都不一样，拿到非负数的正好 {{sold}} 个，判断和扣减合成了一步。其余 {{sold_out}} 个人一次往返就被挡了回去，数据库只写了 {{db_writes}} 次。这就是用 Redis **预扣库存**。

  - id: below-zero
    run: sunk
    code: [sale.Shop.undo, sale.Shop.justDecr]
    score: [sold, errors, unsold]
    captions:
      - {at: db.rollback, en: an order fails, zh: 有订单失败了}
      - {at: stock.return#5, en: five items are given back, zh: 回补了 5 件库存}
      - {at: buy.start#61, en: more buyers come, zh: 又来了一批人}
    predict:
      en: 60 buyers DECR a stock of {{sale.stock}}. The DB fails {{errors}} of the orders, and each gives its item back with INCR. Then 20 more buyers come. How many items are left unsold?
      zh: 60 个人对 {{sale.stock}} 件库存执行 DECR。有 {{errors}} 笔订单写库失败，各自用 INCR **回补库存**。随后又来了 20 个人。最后还剩几件没卖掉？
      of: unsold
      options:
        - {is: 0, en: "none: the latecomers get them", zh: 一件不剩，后来的人买走了}
        - {is: 5, en: all five, zh: 5 件都没卖掉}
    en: >-
      Every buyer who lost also took one off, so the count stood at -40, and five INCRs made it -35.
      The latecomers hear "sold out" while {{unsold}} items sit on the shelf. That is **underselling**.
      A loser should leave the count alone, and that needs an `if` inside Redis.
    zh: 没抢到的人也各减了 1，库存早已是 -40，回补 5 件只是变成 -35。后来的人都被告知已售罄，仓库里却还躺着 {{unsold}} 件，这叫**少卖**。没抢到就不该动库存，这需要在 Redis 里面做判断。
    expect: {stock.short: 60}

  - id: lua
    run: scripted
    twin: sunk
    code: sale.Shop.byScript
    score: [sold, errors, unsold]
    captions:
      - {at: stock.none, en: the count stops at 0, zh: 库存停在 0}
      - {at: stock.take#25, en: the five are sold again, zh: 回补的 5 件又卖出去了}
    en: >-
      A **Lua script** reads, checks and deducts, and Redis runs nothing else until it ends. The count stops at 0,
      so what is given back is sold again: {{sold}} orders, not {{sunk.sold}}. Keep it short, since everyone
      waits for it. Press `c` to read it.
    zh: "**Lua 脚本**把读取、判断、扣减放在一起，执行期间 Redis 不处理别的命令。库存停在 0，回补的就能再卖出去：成交 {{sold}} 单，而不是 {{sunk.sold}} 单。脚本要短，因为所有人都在等它。按 `c` 可以看脚本。"

  - id: retry
    run: retried
    show: lanes
    code: sale.Shop.Buy
    predict:
      en: One buyer, and the Lua script. The DB is slow for a moment, so the buyer's app gives up after {{clients.timeout}} and tries again. That try succeeds. How many orders does the buyer have?
      zh: 只有一个买家，用的是 Lua 脚本。数据库卡了一下，客户端等了 {{clients.timeout}} 就超时重试，第二次成功了。这个买家名下有几笔订单？
      of: sold
      options:
        - {is: 1, en: "one: the first try failed", zh: 一笔，第一次失败了}
        - {is: 2, en: two, zh: 两笔}
    en: >-
      A timeout does not mean "it failed". It means "I don't know". The caller stopped waiting, but the server
      went on and committed. The script is atomic, and it ran twice. A double tap or a gateway's retry does the same.
      A purchase must be **idempotent**: safe to repeat.
    zh: 超时不等于失败，只是不知道结果。客户端不等了，服务端照样把订单提交了。脚本是原子的，可它执行了两遍；用户连点两下、网关自动重试，也是一样。所以下单必须**幂等**：重复执行，效果和一次相同。

  - id: order-key
    run: impatient
    show: scene
    code: [sale.Shop.byScript, sale.Orders.insert]
    score: [double_orders, unsold, errors]
    captions:
      - {run: marked, at: buyer.seen, en: a retry takes nothing, zh: 重试不再扣库存}
      - {run: indexed, at: order.repeat, en: "refused, but it had taken an item", zh: 订单被拒，可库存已经扣了}
      - {run: once, at: buy.error#5, en: "told it failed, yet the order is made", zh: 提示失败，订单却照样生成}
    goal:
      en: In a crowd, {{impatient.double_orders}} slow purchases are retried and buy twice. Stop that, and hurt nobody else.
      zh: 人一多，{{impatient.double_orders}} 个慢请求被重试，各买了两次。只改一处，做到不重复下单、库存全部卖完，而且没有人看到报错。
      reach:
        double_orders: {is: 0, en: double orders, zh: 重复订单}
        unsold: {is: 0, en: unsold, zh: 未售出}
        errors: {is: 0, en: errors, zh: 报错}
      solution: marked
      choices:
        - run: once
          en: Never retry a purchase
          zh: 抢购请求一律不重试
          why:
            en: "{{errors}} buyers are shown an error, though their orders were made. They will press the button again, and that is a retry too."
            zh: "{{errors}} 个人看到了报错，订单其实已经生成。他们会自己再点一次，那同样是重试。"
        - run: indexed
          en: A unique index on the buyer
          zh: 订单表按买家建唯一索引
          why:
            en: The DB refuses each second order, but its item has already left Redis. Unless you also give those back, {{unsold}} are never sold.
            zh: 数据库拒绝了重复的订单，可 Redis 里的库存已经扣了。不另外回补的话，就少卖 {{unsold}} 件。
        - run: bounded
          en: UPDATE only if stock > 0
          zh: 数据库库存大于 0 才 UPDATE
          why:
            en: There was stock for both orders, so both pass. This check counts items; it does not know who is asking.
            zh: 两笔订单下单时都有货，所以都能通过。这个条件只管数量，不管是谁在买。
        - run: marked
          en: The script notes who has one
          zh: 脚本里记下谁已经扣过
    en: >-
      A retry can only be known by a key that stays the same: here, the buyer. The script checks that key, sets it
      and deducts in one step, so {{buyer.seen}} retries took nothing. Keep the unique index too, as the **order key**
      of last resort: the mark is only as safe as Redis is.
    zh: 要认出重试，得有一个每次都不变的**幂等键**，这里就是买家 id，也就是**一人一单**。脚本查标记、留标记、扣库存一步完成，{{buyer.seen}} 次重试一件也没多扣。唯一索引仍然要建，用来兜底：Redis 会丢数据，标记也会跟着丢。

  - id: stock-returns
    run: revived
    code: sale.Shop.byScript
    score: [sold, oversold, errors]
    captions:
      - {at: redis.crash, en: the primary dies, zh: 主节点宕机}
      - {at: redis.promote, en: the replica takes over, zh: 从节点升为主节点}
      - {at: order.oversold, en: an item is sold again, zh: 同一件货又卖了一次}
    predict:
      en: Script, marks and index are all in place. Redis's replica is {{redis.replica_lag}} behind under the load. Soon after the last item goes, the primary dies and the replica takes over. How many orders in all?
      zh: 脚本、标记、唯一索引都有了。高峰期 Redis 从节点落后 {{redis.replica_lag}}。最后一件刚卖完，主节点宕机，从节点接替。最终有多少笔订单？
      of: sold
      options:
        - {is: 20, en: "20: the script is atomic", zh: 20 笔，脚本是原子的}
        - {is: 21..30, en: a few more than 20, zh: 比 20 笔多几笔}
        - {is: 40, en: "40: it all goes on sale again", zh: 40 笔，全部重卖一遍}
    en: >-
      Atomic is not durable. The primary answers before its replica has heard, so the last {{redis.unsent}} deductions died with it.
      The new primary still had those items, and sold them to new buyers, whom no mark or index could stop.
      Whatever was sold within the replica's lag can be sold again.
    zh: 原子不等于不丢。主节点不等从节点收到就返回，最后 {{redis.unsent}} 次扣减跟着它一起没了。新的主节点以为还有货，又卖给了新来的人，标记和唯一索引都拦不住。主从延迟那段时间里卖了多少，就可能多卖多少。

  - id: last-line
    run: revived
    code: sale.Orders.insert
    score: [sold, oversold, unsold]
    captions:
      - {run: last_line, at: order.no_stock, en: "0 rows changed: sold out", zh: 影响 0 行，告知已售罄}
      - {run: waited, at: redis.error, en: "deducted, yet the call fails", zh: 库存扣了，请求却失败了}
      - {run: logged, at: redis.promote, en: the log is on the dead machine, zh: 日志在宕机的那台机器上}
    goal:
      en: The same failover will come again. Sell every item, and none of them twice.
      zh: 同样的故障转移还会再来。要把货全部卖完，而且一件都不能多卖。
      reach:
        oversold: {is: 0, en: oversold, zh: 超卖件数}
        unsold: {is: 0, en: unsold, zh: 未售出}
      solution: last_line
      choices:
        - run: logged
          en: Fsync the AOF on every write
          zh: AOF 每次写都刷盘
          why:
            en: The deductions are safe on the dead primary's disk. But it is the replica that takes over, with what it had heard.
            zh: 扣减记录好好地躺在旧主节点的磁盘上，可接替它的是从节点，从节点只有自己收到的那部分。
        - run: last_line
          en: UPDATE only if stock > 0
          zh: 数据库库存大于 0 才 UPDATE
        - run: waited
          en: WAIT up to 50 ms for the replica
          zh: 扣完用 WAIT 等从节点 50 ms
          why:
            en: A WAIT that times out undoes nothing, so {{unsold}} items left Redis with no order. A longer one would do here, but every winner pays the lag, and Redis may promote a replica that did not answer.
            zh: WAIT 超时不会撤销写入，{{unsold}} 件库存扣了却没下单。等得更久在这里可行，但每单都要多等一个主从延迟；从节点不止一个时，升为主节点的也未必是确认过的那个。
        - run: hasty
          en: Fail over ten times as fast
          zh: 把故障转移提速十倍
          why:
            en: Fewer buyers see an error. What the replica had not heard is lost all the same, so it still oversells by {{oversold}}.
            zh: 报错的人是少了，可从节点没收到的扣减照样丢，还是超卖 {{oversold}} 件。
    en: >-
      Redis let {{order.no_stock}} too many through, and `UPDATE … WHERE stock > 0` changed no row for them. The DB counts the stock
      in the same transaction as the order, so the two cannot part. Use both:
      **Redis turns the crowd away, and the database has the last word.**
    zh: Redis 多放了 {{order.no_stock}} 个人，可 `UPDATE … WHERE stock > 0` 影响 0 行，订单没下成。库存和订单在同一个事务里提交，不会只丢一半。两层都要有：**Redis 挡流量，数据库兜底。**

interview:
  question:
    en: How do you keep a flash sale from overselling?
    zh: 秒杀怎么防止超卖？
  answer:
    en: |-
      Overselling comes from checking the stock and deducting it in two steps. So I load the stock into Redis beforehand, and one Lua script checks it, checks that this buyer has not bought, and deducts. Most buyers are turned away there, and only the winners reach the database.
      Redis is a filter, not the record. It replicates asynchronously, so a failover can bring sold stock back. The order's transaction therefore runs UPDATE where stock is above zero, and a unique index on the buyer and the sale makes a retry harmless.
      If an order surely failed, I give its item back. Some will still leak, so a job reconciles Redis with the orders. I would rather undersell for a while than oversell.
    zh: |-
      超卖的根源是判断库存和扣减库存分成了两步。我会提前把库存加载到 Redis，用一个 Lua 脚本完成判断库存、判断是否买过和预扣库存。绝大多数请求在这里就被挡掉，只有抢到的才去写库。
      但 Redis 只是过滤，不是账本。主从复制是异步的，故障转移之后，卖掉的库存可能又回来。所以下单的事务里要用 UPDATE 加库存大于 0 的条件兜底，再按用户和活动建唯一索引，保证重试是幂等的。
      订单确定失败就回补库存；总会有漏掉的，所以还要定时拿订单和 Redis 对账。原则是宁可暂时少卖，不能超卖。
  follow_ups:
    - question:
        en: DECR is atomic. Why deduct a flash sale's stock with a Lua script?
        zh: DECR 本身就是原子的，秒杀扣库存为什么还要用 Lua？
      answer:
        en: DECR and a look at its reply never oversell. But losers drive the count below zero, which swallows stock that is given back, and DECR cannot also check the buyer in the same step.
        zh: 直接 DECR 再看返回值，确实不会超卖。但没抢到的请求会把库存减成负数，回补的库存就被吞掉了；而且它没法在同一步里判断这个人是否买过。
    - question:
        en: A flash sale has deducted an item in Redis, and the write of its order times out. Do you give the item back?
        zh: 秒杀时 Redis 已经扣了库存，写订单却超时了，要不要回补？
      answer:
        en: Not yet, since it may have committed. Retry under the same order key, or look the order up, and give back only once it has surely failed.
        zh: 先不要，订单可能已经提交了。用同一个幂等键重试，或者查一下订单，确定失败了再回补。
    - question:
        en: In a flash sale, even the buyers who got past Redis are too many for the database. What then?
        zh: 秒杀时，光是通过了 Redis 预扣的请求，数据库就扛不住，怎么办？
      answer:
        en: Put their orders on a message queue, answer "queued", and write at the database's pace. A queue may deliver twice, so the unique index matters even more.
        zh: 把下单请求放进消息队列削峰，先返回“排队中”，再按数据库能承受的速度写入。消息可能重复投递，所以唯一索引更不能少。
