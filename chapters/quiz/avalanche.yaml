lesson: avalanche
questions:
  - id: avalanche-peak
    step: spike
    understood: [cache.ttl]
    scenario:
      db: {rows: 300}
      cache: {ttl: 300s}
      script: [{warm: 1..300}, {at: 300s, read: 1..300, rate: 500, for: 3s}]
    draw:
      - {db.rows: [300, 2000, 5000], script.1.warm: [1..300, 1..2000, 1..5000], script.2.read: [1..300, 1..2000, 1..5000]}
      - {script.2.rate: [200, 500, 1000]}
    number: {of: db_peak_qps, within: 5%}
    en: >-
      {{db.rows}} keys expire at the same instant. Reads go on at {{script.2.rate}} a second,
      cycling through the keys in order, and a miss is refilled in about {{db.latency}}. How
      many queries does the DB get in the first second?
    zh: "{{db.rows}} 个 key 在同一瞬间过期。读请求保持每秒 {{script.2.rate}} 次，按顺序轮流读这些 key，未命中后约 {{db.latency}} 完成回填。过期后的第一秒，数据库会收到多少次查询？"
    why:
      en: >-
        A query needs both an expired key and a read of it. So the peak is the smaller of
        {{db.rows}} keys and {{script.2.rate}} reads: {{db_peak_qps}}. Expiry alone sends
        nothing to the DB.
      zh: 既要 key 过期，又要有人来读，才会查库。所以峰值是 {{db.rows}} 个 key 和 {{script.2.rate}} 次读中较小的那个：{{db_peak_qps}}。过期本身不会产生查询。

  - id: avalanche-clock
    step: coarse-clock
    understood: [cache.ttl, cache.jitter_clock]
    scenario:
      cache: {ttl: 300s, jitter: 30s, jitter_clock: 1us}
      script: [{warm: 1..1000}, {at: 400s, read: 1}]
    draw: [{cache.jitter: [30s, 20s, 35s, 50s, 18s, 45s]}]
    number: {of: expiry_seconds}
    en: >-
      Code spreads TTLs over a window of n seconds, here {{cache.jitter}}, by adding
      `Nanosecond() % n` seconds. The clock ticks in microseconds, so `Nanosecond()` is always
      a multiple of 1,000. How many different TTLs can come out?
    zh: 为了把 TTL 分散到 {{cache.jitter}} 的窗口里，代码给它加上 `Nanosecond() % n` 秒，n 是窗口的秒数。但时钟只精确到微秒，`Nanosecond()` 总是 1,000 的倍数。一共能得到几种不同的 TTL？
    why:
      en: >-
        The remainder is always a multiple of the greatest common divisor of n and 1,000.
        Dividing n by that leaves {{expiry_seconds}}, and {{expiry_peak}} of {{db.rows}} keys
        expired in one second. Use a random number.
      zh: 余数一定是 n 和 1,000 的最大公约数的倍数，n 除以这个公约数，只剩 {{expiry_seconds}} 种。实测 {{db.rows}} 个 key 里有 {{expiry_peak}} 个在同一秒过期。抖动要用随机数。

  - id: avalanche-jitter-buys
    step: total
    scenario:
      db: {rows: 200}
      cache: {ttl: 300s, jitter: 30s}
      script: [{warm: 1..200}, {at: 299s, read: 1..200, rate: 100, for: 45s, pick: uniform}]
    runs:
      jitter: {expect: {db_queries % fixed.db_queries: 96..104, db_peak_qps % fixed.db_peak_qps: ..25}}
      fixed: {with: {cache.jitter: off}}
    en: >-
      A job caches a batch of busy keys with a TTL of 300 s. You add a random 0 to 30 s to
      each. When the batch expires and is loaded again, what is different for the DB?
    zh: 预热任务缓存了一批访问频繁的 key，TTL 是 300 秒。你给每个 TTL 随机加上 0 到 30 秒。这批 key 过期并重新加载时，数据库的压力有什么不同？
    options:
      - en: A lower peak, and about the same total
        zh: 峰值降低，总量基本不变
        right: true
      - en: A lower peak, and a much lower total
        zh: 峰值降低，总量也大幅减少
        why:
          en: The chart looks smaller, but it is only wider. Every key must still be loaded again.
          zh: 曲线看着矮了，其实只是变宽了。每个 key 终究都要回源。
      - en: A lower peak, but a higher total
        zh: 峰值降低，但总量增加
        why:
          en: Added jitter never shortens a TTL, so no key is loaded more often.
          zh: 抖动是往上加的，不会缩短 TTL，没有哪个 key 会更频繁地回源。
      - en: The same peak, about 15 seconds later
        zh: 峰值不变，只是推迟约 15 秒
        why:
          en: That would follow from one random number for the whole batch. Each key draws its own.
          zh: 整批共用一个随机数才会这样。这里每个 key 各取各的。
    why:
      en: >-
        Jitter spreads the work and removes none. In a run the peak fell from
        {{fixed.db_peak_qps}} queries a second to {{db_peak_qps}}, while the totals were
        {{fixed.db_queries}} and {{db_queries}}.
      zh: 抖动只是把活儿摊开，并没有让活儿变少。实测峰值从每秒 {{fixed.db_peak_qps}} 次降到 {{db_peak_qps}} 次，总量分别是 {{fixed.db_queries}} 次和 {{db_queries}} 次。

  - id: avalanche-window
    step: many-keys
    en: >-
      60,000 keys are cached together with a TTL of an hour, and each is read every few
      seconds. The DB can spare 200 queries a second. Which is the narrowest jitter that keeps
      their reloads at about that rate?
    zh: 60,000 个 key 同时写入缓存，TTL 一小时，每个 key 每隔几秒就会被读到。数据库每秒还能多承受 200 次查询。要把回源压到这个水平，抖动窗口至少要多宽？
    options:
      - en: About 5 minutes
        zh: 5 分钟左右
        right: true
      - en: About 30 seconds
        zh: 30 秒左右
        why:
          en: A common default, but here it lets 2,000 keys expire each second.
          zh: 这是常见的默认值，但在这里意味着每秒有 2,000 个 key 过期。
      - en: About 1 minute
        zh: 1 分钟左右
        why:
          en: That looks generous, yet it lets 1,000 keys expire each second.
          zh: 看着已经不短了，可每秒仍有 1,000 个 key 过期。
      - en: About 30 minutes
        zh: 30 分钟左右
        why:
          en: It works, but is six times what is needed, and rows may be stale for that much longer.
          zh: 管用，但这是所需宽度的六倍，数据不一致的时间也会跟着变长。
    why:
      en: >-
        The window is the keys divided by the spare rate: 60,000 / 200 = 300 s. It depends on
        the number of keys and on the DB, so no one default suits every batch.
      zh: 窗口等于 key 的数量除以数据库的余量：60,000 / 200 = 300 秒。它取决于 key 有多少、数据库能扛多少，没有通用的默认值。

  - id: avalanche-hidden-spike
    step: warm-l1
    scenario:
      db: {rows: 200}
      cache: {ttl: 300s, l1: {ttl: 30s}}
      script:
        - {warm: 1..200}
        - {at: 269s, read: 1..200, for: 30s}
        - {at: 299s, read: 1..200, rate: 100, for: 35s, pick: uniform}
    runs:
      warm: {expect: {db_peak_qps: ..20}}
      restarted:
        with:
          script: [{warm: 1..200}, {at: 300s, restart: 1}, {at: 300s, read: 1..200, rate: 100, for: 35s, pick: uniform}]
        expect: {db_peak_qps: 60..}
    en: >-
      All your keys expire from Redis in the same second, yet the DB sees no spike. The server
      also keeps rows locally for 30 s, and those copies are of all ages. When would the spike
      appear?
    zh: 所有 key 在同一秒从 Redis 过期，数据库却没有出现尖峰。实例上还有一层 30 秒的本地缓存，里面的副本有新有旧。什么情况下尖峰会冒出来？
    options:
      - en: If the server restarts just as the keys expire
        zh: key 过期时，实例恰好重启
        right: true
      - en: In any case, 30 s after Redis's keys expire
        zh: 迟早会来，就在过期 30 秒之后
        why:
          en: >-
            Only if the local copies were all made together. Being of all ages, they run out
            one by one.
          zh: 本地副本同时写入才会这样。它们有新有旧，是陆续过期的。
      - en: If Redis's TTL is doubled for all of the keys
        zh: 把 Redis 里的 TTL 统一加倍之后
        why:
          en: The keys would expire together later, and the local copies would hide it just the same.
          zh: 那只是晚一些同时过期，本地副本照样能把它掩盖住。
      - en: Never, as long as the local cache is turned on
        zh: 只要开着本地缓存，就不会出现
        why:
          en: It helps only while it is warm. It lives in the process, and goes with it.
          zh: 它只在已经预热时才管用。它在进程内存里，进程没了它也就没了。
    why:
      en: >-
        Local copies of mixed ages act as jitter, but a restart loses them. In a run the peak
        was {{db_peak_qps}} queries a second with them, and {{restarted.db_peak_qps}} after a
        restart. Keep the jitter.
      zh: 新旧不一的本地副本起到了抖动的作用，可一重启就没了。实测有它们时峰值是每秒 {{db_peak_qps}} 次，重启后是 {{restarted.db_peak_qps}} 次。所以抖动还是要加。

  - id: avalanche-redis-gone
    step: compare
    diagnostic: avalanche
    scenario:
      script: [{warm: 1..100}, {at: 1s, redis: down}, {at: 1s, read: 1..100, rate: 1000, for: 1s}]
    runs:
      bare: {expect: {db_queries: 1000, db_peak_in_flight: 25..}}
      breaker: {with: {cache.breaker: on}, expect: {db_queries: 1000}}
      jitter: {with: {cache.jitter: 30s}, expect: {db_queries: 1000}}
      local: {with: {cache.l1: on}, expect: {db_queries: 100}}
      limited: {with: {cache.load_limit: {concurrent: 5, wait: 10ms}}, expect: {db_queries: ..250, db_peak_in_flight: 5}}
    en: >-
      Redis goes down at peak traffic, and reads fall back to the DB. Which of these, set up
      beforehand, would lessen the load on the DB?
    zh: 高峰期 Redis 整个宕机，读请求转去查库。下面哪些措施如果事先做了，能减轻数据库的压力？
    options:
      - en: A cap on concurrent loads that refuses the excess
        zh: 限制回源并发，超出的直接拒绝
        right: true
      - en: A local cache of the most popular rows
        zh: 用本地缓存保存最热门的数据
        right: true
      - en: A circuit breaker round the calls to Redis
        zh: 给 Redis 调用加上熔断器
        why:
          en: It spares Redis and saves waiting, but each read that it turns away goes to the DB.
          zh: 它保护的是 Redis，也省去了等待，但被它挡下的读全都会去查库。
      - en: Random jitter on the TTL of every key in Redis
        zh: 给每个 key 的 TTL 加随机抖动
        why:
          en: That cures the other avalanche. When Redis is down, every key is gone whatever its TTL.
          zh: 那治的是另一种雪崩。Redis 一宕机，不管 TTL 是多少，所有 key 都读不到。
    why:
      en: >-
        Only what answers or refuses a read spares the DB. Of {{requests}} reads in a run,
        {{breaker.db_queries}} reached it with a breaker, {{jitter.db_queries}} with jitter,
        {{local.db_queries}} with a local cache and {{limited.db_queries}} with a cap.
      zh: 请求要么由缓存接住，要么直接拒绝，才能给数据库减压。实测 {{requests}} 次读的查库次数：熔断 {{breaker.db_queries}}，抖动 {{jitter.db_queries}}，本地缓存 {{local.db_queries}}，限制并发 {{limited.db_queries}}。

  - id: avalanche-watch-waves
    step: spike
    watch: {chart: db_qps}
    scenario:
      db: {rows: 200}
      cache: {ttl: 15s}
      script: [{warm: 1..200}, {at: 1s, read: 1..200, rate: 100, for: 49s}]
    expect: {db_queries: 600, db_peak_qps: 90..100, cache_errors: 0, read.absent: 0}
    en: >-
      Reads are steady and spread evenly over {{db.rows}} rows, yet the DB is hit in waves.
      What went wrong?
    zh: 读流量很平稳，均匀分布在 {{db.rows}} 条数据上，数据库的压力却一波接一波。问题出在哪里？
    options:
      - en: Keys filled together expire together
        zh: 大量 key 同时过期
        right: true
      - en: One hot key expires, and its readers pile up
        zh: 一个热点 key 过期，请求扎堆回源
        why:
          en: That is breakdown. No key here is hot, and each wave loads every row once.
          zh: 那是缓存击穿。这里没有热点 key，每一波都是所有数据各查一次。
      - en: The ids being read do not exist in the DB
        zh: 请求的 id 在数据库里不存在
        why:
          en: That is penetration, which gives a steady load. Between the waves, these reads all hit.
          zh: 那是缓存穿透，压力会是持续的。而这里两波之间的读全都命中。
      - en: Redis keeps failing and then coming back
        zh: Redis 反复宕机，又反复恢复
        why:
          en: That could make waves too, but no call to Redis failed. It answered with misses.
          zh: 那也会形成一波波的压力，但这里 Redis 没有报错，只是返回了未命中。
    why:
      en: >-
        The keys were warmed at once with a TTL of {{cache.ttl}}. Each wave refills them
        together, which sets up the next. Jitter on every fill breaks the rhythm.
      zh: 这批 key 是同时预热的，TTL 都是 {{cache.ttl}}。每一波又把它们一起回填，埋下了下一波。每次回填都加上抖动，才能打散这个节奏。

  - id: avalanche-on-the-hour
    step: jitter
    diagnostic: avalanche
    scenario:
      db: {rows: 200}
      cache: {ttl: 300s}
      script: [{warm: 1..200}, {at: 299s, read: 1..200, rate: 100, for: 45s, pick: uniform}]
    runs:
      fixed: {}
      jittered: {with: {cache.jitter: 30s}, expect: {db_peak_qps % fixed.db_peak_qps: ..25}}
      later: {with: {cache.ttl: 310s}, expect: {db_peak_qps % fixed.db_peak_qps: 85..}}
      merged: {with: {cache.singleflight: on}, expect: {db_peak_qps % fixed.db_peak_qps: 85..}}
      nulls: {with: {cache.null_ttl: 60s}, expect: {db_peak_qps % fixed.db_peak_qps: 100}}
    en: At midnight a job caches the whole catalogue, with a TTL of one hour. At one o'clock sharp the DB is flooded with queries for many different products. What is the fix?
    zh: 零点，定时任务把全部商品写入缓存，TTL 一小时。一点整，数据库被大量不同商品的查询打满。该怎么改？
    options:
      - en: Add a random extra to each TTL
        zh: 给每个 TTL 加上随机值
        right: true
      - en: Raise every TTL to two hours
        zh: 把 TTL 统一调到两小时
        why:
          en: They would still expire together, at two o'clock.
          zh: 它们仍然会同时过期，只是改到了两点。
      - en: Merge each key's concurrent loads
        zh: 合并同一个 key 的并发回源
        why:
          en: That cures one hot key. Here each of many keys needs a query of its own.
          zh: 那治的是单个热点 key。这里是大量不同的 key，每个都得查一次。
      - en: Cache "not found" as well
        zh: 把“不存在”也缓存起来
        why:
          en: That is for rows that do not exist. These all do.
          zh: 那是给不存在的数据用的，而这些商品都存在。
    why:
      en: "This is an avalanche: keys that are filled together expire together. Jitter spreads their reloads. In a smaller run, the peak fell from {{db_peak_qps}} queries a second to {{jittered.db_peak_qps}}."
      zh: 这是缓存雪崩：一起写入的 key 一起过期。随机抖动能把回源摊开。小规模实测，峰值从每秒 {{db_peak_qps}} 次降到 {{jittered.db_peak_qps}} 次。

  - id: avalanche-estimate-jitter-width
    step: peak
    draw: [{keys: [300e3, 1.2e6, 6e6]}, {spare: [2000, 5000, 20e3]}]
    figures: {window: keys / spare}
    number: {is: window, within: 2x, unit: s}
    en: "{{keys}} keys were cached at once, and each is reloaded as soon as it expires. The DB has {{spare}} queries a second to spare. About how wide must the TTL's jitter be?"
    zh: "{{keys}} 个 key 是同时写入缓存的，每个一过期就会回源。数据库每秒还有 {{spare}} 次查询的余量。TTL 的抖动范围大约要多宽？"
    why:
      en: "Jitter does not lessen the reloads, it spreads them: {{keys}} ÷ {{spare}} a second is **{{window}} seconds**."
      zh: "抖动不会减少回源的总数，只是把它们摊开：{{keys}} ÷ 每秒 {{spare}} = **{{window}} 秒**。"
