id: view-counter
title: {en: A view counter, zh: 播放量计数}
pitch:
  en: Every video on our site shows how often it has been watched. That one little number is now most of our database's work. Design something better.
  zh: 我们网站的每个视频都显示播放量。就这么一个小小的数字，如今占了数据库的大部分负载。请你重新设计。

scale: 100
figures:
  plays: 1e9
  peak_factor: 3
  shown: 15e3
  rows: 200e3
  entry_bytes: 100
  db_ms: 20
  db_connections: 300
  shard_ops: 100e3
  app_servers: 4
  may_lose: 18e3
  peak: plays / 86400 * peak_factor
  db_qps: db_connections * 1000 / db_ms
budget: 900

asks: 5
questions:
  - id: traffic
    en: How often is a count written, and how often read?
    zh: 播放量写得多频繁？读得多频繁？
    answer:
      en: "**{{plays}}** plays a day, with a peak of **{{peak_factor}}** times the average. Counts are read **{{shown}}** times a second."
      zh: "每天 **{{plays}}** 次播放，高峰是平均的 **{{peak_factor}}** 倍。播放量每秒被读 **{{shown}}** 次。"
    why: {en: "Here writes outnumber reads, and a cache for reads does nothing for those.", zh: 这里写比读还多，而读缓存对写毫无帮助。}
  - id: bots
    en: Do you filter out bots?
    zh: 要不要过滤刷量？
    answer: {en: That is done before a play reaches you., zh: 上游已经过滤过了。}
    why: {en: It changes nothing in this service., zh: 对这个服务没有影响。}
  - id: data
    en: How many videos are there, and how are plays spread?
    zh: 有多少个视频？播放量是怎么分布的？
    answer:
      en: "**{{rows}}**, and a count takes **{{entry_bytes}} bytes** in Redis. A few trending videos get most of the plays."
      zh: "**{{rows}}** 个，每个计数在 Redis 里占 **{{entry_bytes}} 字节**。少数热门视频占了大部分播放。"
    why: {en: Writes can be merged only if they fall on the same rows., zh: 写入落在同一行上，才有合并的余地。}
  - id: capacity
    en: What can the database take?
    zh: 数据库能扛多少？
    answer:
      en: "**{{db_connections}}** connections, and **{{db_ms}} ms** for a query or a write. A Redis node serves **{{shard_ops}}** a second."
      zh: "**{{db_connections}}** 个连接，读写一次都是 **{{db_ms}} 毫秒**。一个 Redis 节点每秒能处理 **{{shard_ops}}** 次。"
    why: {en: It says how many writes must be merged away., zh: 它决定了要合并掉多少写入。}
  - id: format
    en: Is the number shown exactly, or rounded?
    zh: 页面上显示精确值还是约数？
    answer: {en: 'Rounded, as in "1.2M".', zh: 约数，比如“12 万”。}
    why: {en: "It hints that a count need not be exact. Asking what may be lost gets you a number.", zh: 它暗示计数不必精确；直接问能丢多少，才能得到具体的数。}
  - id: loss
    en: May any plays be lost?
    zh: 播放量允许丢吗？
    answer: {en: "A few. When a server crashes, up to **{{may_lose}}** plays may go uncounted.", zh: "可以丢一点。一个实例崩溃时，最多允许少计 **{{may_lose}}** 次。"}
    why: {en: It bounds how long a write may wait in memory., zh: 它决定了一次写入最多能在内存里留多久。}
    warns: crash
  - id: servers
    en: How many app servers are there?
    zh: 有多少个应用实例？
    answer: {en: "**{{app_servers}}**, and they share the plays evenly.", zh: "**{{app_servers}}** 个，流量均分。"}
    why: {en: A crash loses one server's share., zh: 一次崩溃丢的是一个实例的那一份。}
  - id: history
    en: Do you need plays by the day, or only the total?
    zh: 需要按天统计，还是只要总数？
    answer: {en: Only the total. Reports come from the logs., zh: 只要总数，报表是从日志里算的。}
    why: {en: "Fair to ask, but the design is the same.", zh: 问一下无妨，但方案不会因此改变。}

estimates:
  - id: peak
    label: {en: Writes a second, zh: 峰值写 QPS}
    en: How many plays come in a second at the peak?
    zh: 高峰期每秒有多少次播放？
    is: peak
    worked:
      en: "{{plays}} ÷ 86,400 = {{plays / 86400}} a second, and × {{peak_factor}} is **{{peak}}**."
      zh: "{{plays}} ÷ 86,400 = 每秒 {{plays / 86400}} 次，再乘 {{peak_factor}} 是 **{{peak}}**。"
    measured: {trial: peak, is: (requests - reads) / 5 * scale, en: writes in the trial, zh: 考验中的写请求}
  - id: working-set
    label: {en: All the counts, zh: 全部计数的大小}
    en: How many MB do all the counts take in Redis?
    zh: 全部计数在 Redis 里占多少 MB？
    is: rows * entry_bytes / 1e6
    unit: MB
    worked:
      en: "{{rows}} × {{entry_bytes}} bytes = **{{rows * entry_bytes / 1e6}} MB**. The smallest node is plenty."
      zh: "{{rows}} × {{entry_bytes}} 字节 = **{{rows * entry_bytes / 1e6}} MB**，最小的节点都绰绰有余。"
    measured: {trial: peak, is: redis_keys * scale * entry_bytes / 1e6, en: held in your Redis, zh: 你的 Redis 实际存的}
  - id: db-load
    label: {en: Load on the database, zh: 数据库负载}
    en: If each play is one write, how busy is the database at the peak, as a percentage?
    zh: 如果每次播放都写一次库，高峰期数据库的负载是百分之多少？
    is: 100 * peak / db_qps
    unit: "%"
    worked:
      en: "It can do {{db_connections}} ÷ {{db_ms}} ms = {{db_qps}} a second, and {{peak}} is **{{100 * peak / db_qps}}%** of that."
      zh: "它的上限是 {{db_connections}} ÷ {{db_ms}} 毫秒 = 每秒 {{db_qps}} 次，{{peak}} 是它的 **{{100 * peak / db_qps}}%**。"
    measured: {trial: peak, is: 100 * db_writes / 5 * scale * db.latency / db.pool, en: with your design, zh: 你的方案}
  - id: loss
    label: {en: Plays lost in a crash, zh: 一次崩溃丢的播放量}
    en: Each server holds plays for up to two seconds before it saves them. At most how many does one crash lose?
    zh: 每个实例最多把播放量在内存里攒两秒再落库。一个实例崩溃，最多丢多少次？
    is: 2 * peak / app_servers
    worked:
      en: "One server takes {{peak}} ÷ {{app_servers}} = {{peak / app_servers}} a second, so two seconds is **{{2 * peak / app_servers}}**."
      zh: "每个实例每秒收到 {{peak}} ÷ {{app_servers}} = {{peak / app_servers}} 次，两秒就是 **{{2 * peak / app_servers}}**。"
    measured: {trial: crash, is: lost_writes * scale, en: with your design, zh: 你的方案}

scenario:
  instances: "{{app_servers}}"
  clients: {timeout: 1s}
  db: {rows: "{{rows}}", latency: "{{db_ms}}ms", pool: "{{db_connections}}"}
  redis: {ops_per_second: "{{shard_ops}}", failover_after: 2s}
  until: 5s
  script:
    - {warm: "1..{{rows}}"}
    - {write: "1..{{rows}}", rate: "{{peak}}", for: ever, pick: zipf, skew: 1.3}
    - {read: "1..{{rows}}", rate: "{{shown}}", for: ever, pick: zipf, skew: 1.3}

choices:
  - {id: shards, only: [1, 2, 3]}
  - {id: memory, only: [1gb, 2gb, 4gb]}
  - replicas
  - l1
  - l1-ttl
  - database
  - ttl
  - id: write
    options:
      delete: {en: "DB, then delete", zh: 先写库，再删缓存}
      update: {en: "DB, then update", zh: 先写库，再更新缓存, with: {cache.write: db-then-update}}
      soon: {en: write-behind by 200 ms, zh: 异步写回，攒 200 毫秒, with: {cache.write: write-behind, cache.flush_after: 200ms}}
      behind: {en: write-behind by 2 s, zh: 异步写回，攒 2 秒, with: {cache.write: write-behind, cache.flush_after: 2s}}
      late: {en: write-behind by 30 s, zh: 异步写回，攒 30 秒, with: {cache.write: write-behind, cache.flush_after: 30s}}
    help: {en: "Write-behind answers at once, and saves a row later with all its writes merged.", zh: 异步写回先返回成功，过一会儿再把同一行的写入合并落库。}
  - herd
  - bulkhead
prices:
  database: {en: A larger database, zh: 数据库扩容, costs: 250 * (db.pool / usual_pool - 1)}

goals: {errors % requests: ..0.1, p99_ms: ..100}
trials:
  - id: peak
    en: A burst of plays
    zh: 播放高峰
    story: {en: "{{peak}} plays a second, most of them on a few videos.", zh: "每秒 {{peak}} 次播放，大部分集中在少数视频上。"}
    hint: {en: "The database cannot take a write for each play. Merge those to one row, over long enough to matter.", zh: 数据库扛不住每次播放写一次。要把同一行的写入合并，而且攒的时间得够长。}
    lesson: write-strategies
    goals:
      write_ms: ..50
      db_peak_in_flight: {is: "..{{4000 / scale}}", en: longest queue in the DB, zh: 数据库最长排队}
  - id: crash
    en: A server crashes
    zh: 一个实例崩溃
    story: {en: "At the peak, one app server dies with whatever it had not saved.", zh: 高峰期一个应用实例崩溃，没落库的数据随之丢失。}
    hint: {en: "The longer a write waits in memory, the more a crash takes with it.", zh: 写入在内存里攒得越久，崩溃时丢得就越多。}
    lesson: write-strategies
    script: [{at: 4900ms, restart: 1}]
    goals: {lost_writes: "..{{may_lose / scale}}"}
  - id: dead-node
    en: Redis dies
    zh: Redis 宕机
    story: {en: "At the peak, a Redis node is gone for two seconds.", zh: 高峰期一个 Redis 节点宕机，两秒后才恢复。}
    hint: {en: "Its reads join the writes at the database, which needs room for both.", zh: 它的读请求和写入一起压到了数据库上，数据库得同时扛住两者。}
    lesson: breaker
    with: {until: 4s}
    script: [{at: 1s, redis: crash}]
    goals: {p99_ms: ..500, lost_writes: 0}

par: {write: behind}
also: {write: update, database: x4}

answer:
  en: |-
    This one is about writes. {{plays}} plays a day is about {{peak}} a second at the peak, and the database can do {{db_qps}}. Size is no concern: all the counts are {{rows * entry_bytes / 1e6}} MB, so one small Redis node holds them.

    Cache-aside is the wrong tool here. Every play would still be a write to the database, and it would also delete the key, so the most popular counts would be the ones that are never cached.

    Two facts help. Most plays fall on a few videos, and the business can bear to lose a few. So I would use write-behind. A play updates the cache and is answered at once. Each server remembers which rows it owes, and saves each one a little later, with all the plays since merged into a single write. A trending video then costs one write a server for each interval, however often it is played. In production that write adds the plays to the row, so that servers do not overwrite each other.

    The interval is the decision, and it is squeezed from both sides. Too short, and little is merged, so the database is still overloaded. Too long, and a crash loses too much. A server takes {{peak / app_servers}} plays a second, and we may lose {{may_lose}}, so about two seconds is the most. That merges enough to bring the database well under its limit.

    I would be plain about the price: a write that was acknowledged can be lost. That is fine for a view count, and it would not be for money. On an ordinary shutdown a server saves what it owes first, so only a crash loses any.

    The alternative is a database several times the size, with every play written at once. It loses nothing, and costs about three times as much. I would watch how many writes are unsaved, and the age of the oldest.
  zh: |-
    这道题的难点在写。每天 {{plays}} 次播放，峰值大约每秒 {{peak}} 次，而数据库的上限是 {{db_qps}}。容量不是问题：全部计数才 {{rows * entry_bytes / 1e6}} MB，一个小规格的 Redis 节点就放得下。

    旁路缓存在这里不合适。每次播放照样要写库，还会把缓存删掉，结果越热门的计数越缓存不住。

    有两点可以利用：播放集中在少数视频上，业务也允许丢一点。所以我用异步写回。一次播放只更新缓存，立即返回；每个实例记下哪些行还没落库，过一小段时间再把这期间的播放合并成一次写入。这样一个热门视频不管被播多少次，每个实例每个周期只写一次库。线上落库时要写增量，免得实例之间互相覆盖。

    关键是周期取多长，它两头受限。太短，合并不了多少，数据库还是过载；太长，一次崩溃丢得太多。每个实例每秒收到 {{peak / app_servers}} 次播放，业务允许丢 {{may_lose}} 次，所以最多两秒左右。两秒合并下来，数据库的负载已经明显低于上限。

    代价要说清楚：已经返回成功的写入可能丢失。播放量可以这样做，涉及钱就不行。正常下线时实例会先把欠的写完，所以只有崩溃才会丢。

    另一条路是把数据库扩到几倍大，每次播放都同步写库。一次也不丢，但成本大约是三倍。上线后我会监控未落库的写入数，以及其中最早的一条等了多久。

twist:
  en: Creators are now paid by the view. A crash may lose at most **{{may_lose}}** plays.
  zh: 现在要按播放量给创作者分成了。一次崩溃最多只能少计 **{{may_lose}}** 次。
  figures: {may_lose: 3000}
  par: {write: soon, database: x2}
  answer:
    en: The loss is the interval times a server's rate, so the interval has to shrink to a fraction of a second. Less is merged, and the database must grow to match. If nothing at all could be lost, I would put each play in a durable log before answering.
    zh: 丢失量等于周期乘以单个实例的写入速率，所以周期得缩到零点几秒。合并得少了，数据库就得相应扩容。如果一次都不能丢，就要先把每次播放写入持久化的消息队列，再返回成功。
