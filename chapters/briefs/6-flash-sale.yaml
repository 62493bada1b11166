id: flash-sale
title: {en: A flash sale on phones, zh: 手机秒杀}
pitch:
  en: At noon on Friday we sell a new phone at half price. Last time the site went down, and we still sold more than we had. Design it.
  zh: 周五中午我们要半价秒杀一款新手机。上次活动网站挂了，居然还超卖了。请你来设计。

scale: 200
figures:
  buyers: 60e3
  rush_s: 2
  stock: 4000
  watchers: 300e3
  reload_s: 2
  rows: 1000
  entry_bytes: 2000
  db_ms: 20
  db_connections: 200
  shard_ops: 100e3
  buys: buyers / rush_s
  page_reads: watchers / reload_s
  db_qps: db_connections * 1000 / db_ms
budget: 520

asks: 6
questions:
  - id: crowd
    en: How many people will try to buy, and how many phones are there?
    zh: 有多少人抢？库存有多少？
    answer:
      en: "**{{buyers}}** press the button within **{{rush_s}} seconds**. There are **{{stock}}** phones, and we must sell every one, and no more."
      zh: "**{{buyers}}** 人会在 **{{rush_s}} 秒**内点下按钮。库存 **{{stock}}** 台，必须卖完，绝不能超卖。"
    why: {en: "Nearly everyone loses, and a loser need never reach the database.", zh: 绝大多数人注定抢不到，他们的请求根本不必到数据库。}
  - id: payment
    en: How do people pay?
    zh: 用户怎么付款？
    answer: {en: "Later, through another service. You only make the order.", zh: 下单之后由支付服务处理，你只负责生成订单。}
    why: {en: "It comes after the rush, at its own pace.", zh: 付款在抢购之后，不在这条链路上。}
  - id: page
    en: What do people do before the sale opens?
    zh: 开抢前后，用户还会做什么？
    answer: {en: "**{{watchers}}** of them reload the phone's page every **{{reload_s}} seconds**, and go on doing so.", zh: "**{{watchers}}** 人每 **{{reload_s}} 秒**刷新一次商品页，开抢之后也不停。"}
    why: {en: "The page is one hot key, on the same Redis as the stock.", zh: 商品页是一个热点 key，还和库存在同一个 Redis 上。}
    warns: page
  - id: capacity
    en: What can the database and one Redis node take?
    zh: 数据库和单个 Redis 节点各能扛多少？
    answer:
      en: "An order takes **{{db_ms}} ms**, and **{{db_connections}}** can be made at once. A Redis node serves **{{shard_ops}}** commands a second."
      zh: "下一单要 **{{db_ms}} 毫秒**，最多同时处理 **{{db_connections}}** 单。一个 Redis 节点每秒能处理 **{{shard_ops}}** 条命令。"
    why: {en: It shows that the database can serve the winners and nobody else., zh: 问了才知道，数据库只够服务抢到的那些人。}
  - id: colours
    en: Does the phone come in several colours?
    zh: 手机有几种颜色？
    answer: {en: Only black., zh: 只有黑色。}
    why: {en: Each would be a count like this one., zh: 就算有多种，也只是多几个同样的计数。}
  - id: limit
    en: May one person buy more than one?
    zh: 一个人能买多台吗？
    answer: {en: "**One each.** Expect them to press the button twice.", zh: "**每人限购一台。**他们肯定会连点。"}
    why: {en: A second press must neither make an order nor use up a phone., zh: 重复点击既不能多下一单，也不能白占一台库存。}
    warns: [double-click, one-each]
  - id: failures
    en: Can making an order fail?
    zh: 下单会不会失败？
    answer: {en: "The database sometimes drops out for a moment. **No phone may be left unsold** because of it.", zh: 数据库偶尔会闪断，但**不能因此少卖**。}
    why: {en: An item that was taken in Redis and never ordered is sold to nobody., zh: Redis 里扣了库存却没生成订单，这台就谁也买不到了。}
    warns: db-blip
  - id: captcha
    en: Is there a captcha?
    zh: 有没有验证码？
    answer: {en: "Yes. The crowd that I gave you is those who get past it.", zh: 有。刚才说的人数，已经是通过验证码之后的了。}
    why: {en: "Worth naming in an interview, but it is already in the figures.", zh: 面试时值得一提，但它的效果已经算在数字里了。}

estimates:
  - id: buys
    label: {en: Purchases a second, zh: 抢购 QPS}
    en: How many attempts to buy come in a second?
    zh: 每秒有多少次抢购请求？
    is: buys
    worked: {en: "{{buyers}} ÷ {{rush_s}} s = **{{buys}}**.", zh: "{{buyers}} ÷ {{rush_s}} 秒 = **{{buys}}**。"}
    measured: {trial: rush, is: requests / rush_s * scale, en: in the trial, zh: 考验中的请求}
  - id: db-time
    label: {en: Time to serve them all, zh: 全部走数据库的耗时}
    en: If every attempt went to the database, how many seconds would it take to answer them all?
    zh: 如果每次抢购都走数据库，全部处理完要多少秒？
    is: buyers / db_qps
    unit: s
    worked:
      en: "It does {{db_connections}} ÷ {{db_ms}} ms = {{db_qps}} a second, so **{{buyers / db_qps}} s**. The winners alone take {{stock / db_qps}} s."
      zh: "它每秒处理 {{db_connections}} ÷ {{db_ms}} 毫秒 = {{db_qps}} 单，要 **{{buyers / db_qps}} 秒**。只处理抢到的，{{stock / db_qps}} 秒就够。"
    measured: {trial: rush, is: db_writes * scale * db.latency / db.pool, en: with your design, zh: 你的方案}
  - id: page
    label: {en: Load from the page, zh: 商品页带来的负载}
    en: If each reload reads Redis, how busy is the node that holds the page, as a percentage?
    zh: 如果每次刷新都读 Redis，存着商品页的那个节点，负载是百分之多少？
    is: 100 * page_reads / shard_ops
    unit: "%"
    worked:
      en: "{{watchers}} ÷ {{reload_s}} s = {{page_reads}} a second, on one key. That is **{{100 * page_reads / shard_ops}}%** of {{shard_ops}}."
      zh: "{{watchers}} ÷ {{reload_s}} 秒 = 每秒 {{page_reads}} 次，都在一个 key 上，是 {{shard_ops}} 的 **{{100 * page_reads / shard_ops}}%**。"
    measured: {trial: page, is: 100 * busiest_key_gets / 1.5 * scale / shard_ops, en: with your design, zh: 你的方案}

scenario:
  instances: 4
  clients: {timeout: 1s}
  db: {rows: "{{rows}}", latency: "{{db_ms}}ms", pool: "{{db_connections}}"}
  redis: {ops_per_second: "{{shard_ops}}", replica_lag: 30ms, failover_after: 500ms}
  sale: {stock: "{{stock}}"}
  script:
    - {buy: "1..{{buyers / 4}}", for: 100ms}
    - {at: 100ms, buy: "{{buyers / 4 + 1}}..{{buyers}}", for: "{{rush_s - 0.1}}s"}

choices:
  - {id: shards, only: [1, 2, 3]}
  - {id: memory, only: [1gb, 2gb, 4gb]}
  - replicas
  - l1
  - l1-ttl
  - database
  - id: deduct
    group: &stock {en: Stock and orders, zh: 库存与订单}
    en: Take an item by
    zh: 扣库存的方式
    help: {en: "What a buyer must get past before the database is asked for an order.", zh: 请求到数据库下单之前，先要过哪一关。}
    lesson: flash-sale
    options:
      none: {en: the database alone, zh: 只靠数据库, with: {sale.deduct: "off"}}
      get-set: {en: "GET, then SET", zh: 先 GET 再 SET, with: {sale.deduct: get-set}}
      get-decr: {en: "GET, then DECR", zh: 先 GET 再 DECR, with: {sale.deduct: get-decr}}
      decr: {en: DECR alone, zh: 直接 DECR, with: {sale.deduct: decr}}
      lua: {en: a Lua script, zh: Lua 脚本, with: {sale.deduct: lua}}
      marks: {en: Lua that marks buyers, zh: Lua 脚本并记下买家, with: {sale.deduct: lua, sale.mark_buyers: "on"}}
  - id: give-back
    group: *stock
    en: Give stock back
    zh: 回补库存
    help: {en: "If an order fails or is a repeat, its item goes back into Redis.", zh: 下单失败或重复时，把这一件加回 Redis。}
    lesson: flash-sale
    with: {sale.give_back: "on"}
  - id: db-check
    group: *stock
    en: DB checks the stock
    zh: 数据库校验库存
    help: {en: "UPDATE … WHERE stock > 0. If no row changes, there is no order.", zh: UPDATE … WHERE stock > 0，影响行数为 0 就不下单。}
    lesson: flash-sale
    with: {sale.db_check: "on"}
  - id: order-key
    group: *stock
    en: Unique order key
    zh: 订单唯一索引
    help: {en: "A unique index refuses a buyer's second order.", zh: 唯一索引会拒绝同一个买家的第二笔订单。}
    lesson: flash-sale
    with: {sale.order_key: "on"}
  - id: rate-limit
    group: {en: Protections, zh: 防护}
    en: Rate limit
    zh: 限流
    help: {en: "Each server lets in 2,000 requests a second, and fails the rest.", zh: 每个实例每秒放行 2000 个请求，其余的直接报错。}
    lesson: rate-limits
    with: {rate_limit.per_second: 2000}
  - herd
start: {deduct: get-set}
prices:
  deduct: {en: Stock in Redis, zh: Redis 预扣库存, costs: '20 * (sale.deduct > 0) + 40 * (sale.deduct == "lua") + 30 * sale.mark_buyers'}
  give-back: {en: Giving stock back, zh: 回补库存, costs: 30 * sale.give_back}
  db-check: {en: Stock check in the DB, zh: 数据库校验库存, costs: 40 * sale.db_check}
  order-key: {en: Unique order key, zh: 订单唯一索引, costs: 40 * sale.order_key}

goals:
  errors % requests: ..1
  oversold: {is: 0, en: oversold, zh: 超卖}
  unsold: {is: 0, en: left unsold, zh: 少卖}
trials:
  - id: rush
    en: Noon
    zh: 开抢
    story: {en: "{{buyers}} buyers race for {{stock}} phones, a quarter of them in the first instant.", zh: "{{buyers}} 人抢 {{stock}} 台手机，其中四分之一在开抢的瞬间涌入。"}
    hint: {en: "Turn the losers away before the database, in one step that nobody can come between.", zh: 要在数据库之前挡掉抢不到的人，而且判断和扣减必须是一步，中间不能被插队。}
    lesson: flash-sale
  - id: page
    en: Everyone reloads
    zh: 所有人都在刷新
    story: {en: "The page is read {{page_reads}} times a second while the sale goes on.", zh: "抢购的同时，商品页每秒被读 {{page_reads}} 次。"}
    hint: {en: "One key is more than one node can serve, and purchases queue behind it.", zh: 一个 key 的流量就超过了一个节点的上限，抢购请求只能排在后面。}
    lesson: hot-key
    alone: true
    script:
      - {warm: 1}
      - {read: 1, rate: "{{page_reads}}", for: 1500ms}
      - {at: 1s, buy: "1..{{2 * stock}}", rate: "{{buys}}"}
    goals: {p99_ms: ..100}
  - id: double-click
    en: Double clicks
    zh: 用户连点
    story: {en: "Each buyer presses the button twice.", zh: 每个买家都连点了两次。}
    hint: {en: "Something has to know a buyer the second time. If that is the database, the item has already been taken.", zh: 得有地方认出这是同一个买家。如果到了数据库才认出来，库存已经被多扣了一次。}
    lesson: flash-sale
    alone: true
    script:
      - {buy: &early "1..{{4 * stock}}", rate: 4000}
      - {at: 5ms, buy: *early, rate: 4000}
    goals: {double_orders: {is: 0, en: second orders, zh: 重复下单}}
  - id: db-blip
    en: The database blinks
    zh: 数据库闪断
    story: {en: "Redis has just sold out, and the winners' orders are queued. For a moment, every order fails.", zh: Redis 里的库存刚被抢完，订单还在排队，这时有一瞬间所有下单都失败了。}
    hint: {en: "Those buyers took an item in Redis, and made no order. It must go back, to a count that has not fallen below zero.", zh: 这些买家扣了库存，却没有生成订单。库存得回补，而且计数不能已经减成了负数，否则补了也白补。}
    lesson: flash-sale
    alone: true
    script:
      - {buy: "1..{{buyers / 2}}", rate: "{{buys}}"}
      - {at: 200ms, db: down}
      - {at: 300ms, db: up}
    goals: {errors % requests: ..10}
  - id: last-one
    en: The last phone
    zh: 最后一台
    story: {en: "Three buyers, and one phone. The explorer tries every order of their steps.", zh: 三个买家抢最后一台。穷举他们每一步的所有先后顺序。}
    hint: {en: "Between looking at the stock and taking from it, another buyer can do both.", zh: 查库存和扣库存之间，另一个买家可以把这两步都做完。}
    lesson: flash-sale
    with: {sale.stock: 1}
    explore: {property: oversold}
    script: [{buy: 1..3}]
  - id: one-each
    en: One each
    zh: 一人一单
    story: {en: "One buyer's two presses, in every order of their steps.", zh: 同一个买家点了两次。穷举每一步的所有先后顺序。}
    hint: {en: "The test for a second order has to be atomic too: in the script, or in an index.", zh: 判断是否重复下单也必须是原子的：要么放进脚本，要么靠唯一索引。}
    lesson: flash-sale
    explore: {property: double-order}
    script: [{buy: 1, count: 2}]

par: {l1: small, deduct: marks, give-back: "on"}
also: {l1: small, deduct: lua, give-back: "on", order-key: "on"}

answer:
  en: |-
    There are {{buys}} attempts a second, and the database can make {{db_qps}} orders a second. But there are only {{stock}} phones, so more than nine buyers in ten must lose. My aim is to tell them so without touching the database.

    Before the sale I load the stock into Redis. A buyer takes an item there first, and only a winner goes on to make an order. The taking has to be one atomic step. If I GET the stock and then change it, two buyers can both see the last phone, and that is how you oversold. DECR alone is atomic, but the losers drive the count far below zero, and then an item that is given back is never sold. So I use a Lua script, which checks and deducts in one step, and stops at zero.

    One each is a second rule, and needs its own atomic check. The same script marks each buyer, so a second press takes nothing. A unique index on the orders table would do too, though it finds out only after a second item has been taken.

    Now Redis and the database can disagree. An item may be taken in Redis and its order then fail. Nobody is oversold, but a phone is left on the shelf. So whenever an order is not made, I give the item back. A server can still crash between the two, so after the sale I would reconcile the count against the orders.

    The page is the larger load: {{page_reads}} reads a second of one key, where a node serves {{shard_ops}}. More shards cannot divide one key, and purchases would queue behind those reads. So the page comes from each server's local cache, or from a CDN, and Redis is kept for the stock.

    All this trusts Redis not to forget a deduction, which is true until a failover. I would name that risk, and in production keep a check on the stock in the database as well.
  zh: |-
    抢购请求每秒 {{buys}} 次，数据库每秒只能下 {{db_qps}} 单。但库存只有 {{stock}} 台，九成以上的人注定抢不到。我的目标是不碰数据库就把他们挡回去。

    活动开始前，先把库存加载到 Redis。买家先在 Redis 里预扣库存，扣到的才去数据库下单。扣减必须是一个原子操作：如果先 GET 再修改，两个买家可能同时看到最后一台，上次超卖就是这么来的。直接 DECR 是原子的，但没抢到的人会把计数减成很大的负数，之后回补的库存就再也卖不出去。所以我用 Lua 脚本，判断和扣减一步完成，减到零就停。

    一人一单是另一条规则，同样需要原子的判断。我在同一个脚本里记下买家，重复点击就不会再扣库存。也可以给订单表加唯一索引，只是等它发现时，库存已经多扣了一次。

    这样一来，Redis 和数据库可能对不上：库存扣了，下单却失败了。这不会超卖，但会少卖。所以只要订单没生成，就回补库存。实例仍可能在两步之间崩溃，因此活动结束后还要拿订单对账。

    更大的流量其实是商品页：同一个 key 每秒 {{page_reads}} 次读，而一个节点只能扛 {{shard_ops}}。加分片拆不开一个 key，抢购请求还会排在这些读的后面。所以商品页走本地缓存或 CDN，把 Redis 留给库存。

    以上都假设 Redis 不会丢掉已经扣减的库存，而故障转移时这个假设不成立。我会指出这个风险，线上还会在数据库里再校验一次库存来兜底。

twist:
  en: In the rehearsal, the Redis primary **died in the middle of the sale**. Buyers may see errors while it is replaced, but you must still sell every phone, and no more.
  zh: 演练时，Redis 主节点**在抢购中途宕机了**。恢复期间可以报错，但仍然必须卖完，而且不能超卖。
  trials:
    - id: failover
      en: Redis dies mid-sale
      zh: 抢购中 Redis 宕机
      story: {en: "The node that holds the stock crashes when half the phones are gone.", zh: 手机卖到一半，存库存的节点宕机了。}
      hint: {en: "With no replica the count is gone. A replica has it, but lacks the last few deductions.", zh: 没有从节点，库存计数就没了；从节点有这个计数，却少了最后几次扣减。}
      lesson: failover
      with: {redis.shards: 1}
      alone: true
      script:
        - {buy: "1..{{buyers / 2}}", rate: "{{buys}}"}
        - {at: "{{1000 * stock / 2 / buys}}ms", redis: crash}
      goals: {errors % requests: ..60}
  par: {replicas: 1, db-check: "on"}
  answer:
    en: A replica keeps the count, but replication is asynchronous, so it comes up with a few items that were already sold. Redis can only be the filter. The database has to be the judge, with an update that succeeds only while stock remains.
    zh: 从节点能保住计数，但复制是异步的，接管时会多出几台其实已经卖掉的库存。所以 Redis 只能负责挡流量，最终要由数据库把关：只有库存大于零，扣减才能成功。
