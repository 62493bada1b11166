lesson: breakdown
questions:
  - id: breakdown-herd-size
    step: refill
    scenario:
      db: {latency: 50ms}
      script: [{warm: 1}, {at: 120s, read: 1, rate: 1000, for: 1s}]
    draw: [{script.2.rate: [500, 1000, 3000]}, {db.latency: [50ms, 100ms, 200ms]}]
    number: {of: db_queries, within: 10%}
    en: >-
      A hot key is read a steady {{script.2.rate}} times a second, and it expires. Its query
      takes {{db.latency}}, however many are running, and nothing merges the misses. About how
      many queries does this one expiry cause?
    zh: 一个热点 key 每秒被稳定地读 {{script.2.rate}} 次，现在它过期了。不管并发多少，查一次库都要 {{db.latency}}，回源没有做任何合并。这一次过期大约会引发多少次查库？
    why:
      en: >-
        Every read misses until the first fill lands, so the herd is the read rate times the
        load time: {{script.2.rate}} a second × {{db.latency}}. The run had {{db_queries}}, as
        Redis's round trip adds a little. A slower DB draws a larger herd.
      zh: 第一次回填完成之前，所有的读都未命中，所以查库次数等于 QPS 乘以回源耗时：每秒 {{script.2.rate}} 次 × {{db.latency}}。算上 Redis 的往返，实测 {{db_queries}} 次。数据库越慢，涌进来的越多。

  - id: breakdown-flights
    step: fleet
    understood: [cache.singleflight]
    scenario:
      instances: 2
      db: {rows: 2}
      cache: {singleflight: on}
      script: [{read: 1..2, count: 600, pick: uniform}]
    draw: [{instances: 3..8}, {db.rows: [2, 3, 5], script.1.read: [1..2, 1..3, 1..5]}]
    number: {of: db_queries}
    en: >-
      {{db.rows}} hot keys have just expired. {{requests}} reads of them arrive at the same
      instant, spread over {{instances}} servers so that every server gets reads of every key.
      Each server uses singleflight. How many queries?
    zh: "{{db.rows}} 个热点 key 刚刚过期。{{requests}} 个读请求同时到达，分散在 {{instances}} 个实例上，每个实例都收到了对每个 key 的请求。各实例都开了 singleflight。会查几次库？"
    why:
      en: >-
        Singleflight merges the loads of one key within one process. So there is a leader for
        each key on each server: {{db.rows}} × {{instances}} = {{db_queries}}, however many
        readers come.
      zh: singleflight 只合并同一个进程里、同一个 key 的回源。每个实例上每个 key 各回源一次：{{db.rows}} × {{instances}} = {{db_queries}}，和请求量无关。

  - id: breakdown-flight-order
    step: share
    en: >-
      A hot key has expired. Order the steps of singleflight, so that the cache is filled once
      and no late reader starts a second query.
    zh: 热点 key 过期了。请给 singleflight 的各步排序，做到只回填一次，后到的请求也不会再发起一次查库。
    order:
      - en: The first reader misses the cache
        zh: 第一个请求查缓存，未命中
      - en: It opens a flight for the key
        zh: 为这个 key 登记一次回源
      - en: It queries the DB
        zh: 查数据库
      - en: It writes the row to the cache
        zh: 把结果写进缓存
      - en: It ends the flight and wakes the waiters
        zh: 撤销登记，唤醒等待的请求
    why:
      en: >-
        The flight must cover both the query and the fill. If it ended before the fill, a
        reader in that gap would find neither a cached row nor a flight to join, and would
        query again.
      zh: 登记必须覆盖查库和回填的全过程。如果先撤销再回填，空档里到达的请求既读不到缓存，也没有进行中的回源可等，就会再查一次库。

  - id: breakdown-leader-fails
    step: shared-error
    scenario:
      cache: {singleflight: on}
      script: [{read: 1}, {at: 10ms, read: 1, count: 99}, {at: 30ms, db: down}, {at: 35ms, db: up}, {at: 1s, read: 1}]
    expect: {errors: 100, db_queries: 2, read.done: 1}
    en: >-
      Under singleflight, 99 readers are waiting for a leader's query. It fails, and the DB is
      well again a moment later. There is no retry logic. What happens?
    zh: 开着 singleflight，99 个请求在等同一次回源。这次查询失败了，数据库随即恢复正常。代码里没有重试逻辑。结果会怎样？
    options:
      - en: All 100 fail, and the next reader tries afresh
        zh: 100 个全部失败，下一个请求重新回源
        right: true
      - en: The leader fails, and a waiter takes its place
        zh: 只有回源的失败，由一个等待者接替
        why:
          en: >-
            Waiters on a mutex would take turns. Singleflight hands them the leader's result,
            error and all.
          zh: 等互斥锁才会轮流上。singleflight 是把同一个结果交给所有人，错误也一样。
      - en: The leader fails, and all 99 then query the DB
        zh: 只有回源的失败，其余 99 个各自查库
        why:
          en: Waiters never run the load themselves. They would need a retry of their own.
          zh: 等待者不会自己执行回源，除非另外写了重试。
      - en: All 100 fail, as do later readers until the TTL ends
        zh: 100 个全部失败，后续请求也一直失败
        why:
          en: Singleflight is not a cache. It forgets the result as soon as the flight ends.
          zh: singleflight 不是缓存，回源一结束，结果就不再保留。
    why:
      en: >-
        Waiters share whatever the leader gets: one failed query failed {{errors}} reads in a
        run. A leader's cancelled context spreads the same way, so give the load its own
        context and timeout.
      zh: 回源拿到什么，等待者就拿到什么：实测一次查询失败，{{errors}} 个请求报错。回源请求的 context 被取消时也一样，所以回源要用独立的 context 和超时。

  - id: breakdown-three-incidents
    step: compare
    diagnostic: breakdown
    en: >-
      Three incidents. A: the DB is flooded with one query, for a row that exists. B: with
      queries that all find nothing. C: with queries for many different rows, an hour after a
      bulk warm-up. What are A, B and C?
    zh: 三次故障，数据库都被打满了。A：全是同一条查询，数据是存在的。B：查询全都查不到数据。C：批量预热一小时后，涌来大量不同数据的查询。A、B、C 依次是什么？
    options:
      - en: Breakdown, penetration, avalanche
        zh: 击穿、穿透、雪崩
        right: true
      - en: Penetration, breakdown, avalanche
        zh: 穿透、击穿、雪崩
        why:
          en: >-
            The names sound alike. In penetration the row does not exist; in breakdown it
            does, and is hot.
          zh: 两个名字很像。穿透是数据不存在；击穿是数据存在，而且很热。
      - en: Avalanche, penetration, breakdown
        zh: 雪崩、穿透、击穿
        why:
          en: "Both follow an expiry. Count the keys: one for breakdown, many for an avalanche."
          zh: 两者都由过期引起，区别在 key 的数量：一个是击穿，一大批是雪崩。
      - en: Breakdown, avalanche, penetration
        zh: 击穿、雪崩、穿透
        why:
          en: >-
            Both involve many keys. But an avalanche's rows exist, so it ends as they are
            cached again.
          zh: 两者都可能涉及很多 key，但雪崩的数据是存在的，重新缓存后就会平息。
    why:
      en: >-
        Ask whether the row exists, and then how many keys went. No row: penetration. One hot
        key expired: breakdown, or a stampede. Many keys at once, or the whole cache:
        avalanche.
      zh: 先问数据存不存在，再问失效的 key 有多少。不存在是穿透；一个热点 key 过期是击穿；大量 key 同时失效或缓存整体不可用是雪崩。

  - id: breakdown-right-cure
    step: compare
    scenario: {cache: {singleflight: on}, script: [{read: 1, count: 200}]}
    runs:
      herd: {expect: {db_queries: 1}}
      local:
        with:
          cache: {singleflight: off, l1: on}
          script: [{warm: 1}, {at: 100s, read: 1, count: 30, rate: 1}, {at: 131s, read: 1, count: 200}]
        expect: {db_queries: 200}
      batch: {with: {script: [{read: 1..200}]}, expect: {db_queries: 200}}
      scan: {with: {cache.bloom: {holds: db-keys}, script: [{read: 2001..2200}]}, expect: {db_queries: ..5}}
    en: >-
      A design review pairs each threat to the DB with a defence. In which pairs does the
      defence remove the cause of the flood?
    zh: 方案评审时，有人给数据库面临的每种风险都配了一个对策。哪些对策真正消除了对应风险的成因？
    options:
      - en: "One hot key expires: singleflight"
        zh: 单个热点 key 过期：singleflight
        right: true
      - en: "A scan of absent ids: a Bloom filter of the DB's keys"
        zh: 扫描不存在的 id：装有全部 key 的布隆过滤器
        right: true
      - en: "Many keys expire together: jitter on the TTL"
        zh: 大量 key 同时过期：TTL 加抖动
        right: true
      - en: "One hot key expires: a local cache in front"
        zh: 单个热点 key 过期：加一层本地缓存
        why:
          en: >-
            The local copy expires too, since hits do not renew it. If Redis has none then,
            that server's readers all fall through.
          zh: 命中不会续期，本地副本同样会过期。那时 Redis 里如果也没有，这个实例的请求照样全部回源。
      - en: "Many keys expire together: singleflight"
        zh: 大量 key 同时过期：singleflight
        why:
          en: >-
            It merges loads of the same key. In a run, {{batch.requests}} different keys still
            made {{batch.db_queries}} queries.
          zh: 它只合并同一个 key 的回源。实测 {{batch.requests}} 个不同的 key 照样查库 {{batch.db_queries}} 次。
    why:
      en: >-
        Each defence removes one cause. Singleflight merges identical loads (breakdown), a
        filter of the DB's keys answers for absent rows (penetration), and jitter parts the
        expiries (avalanche).
      zh: 每种对策只针对一个成因：singleflight 合并相同的回源，治击穿；装有全部 key 的过滤器挡住不存在的数据，治穿透；抖动错开过期时间，治雪崩。

  - id: breakdown-watch-local
    step: l1
    watch: lanes
    scenario:
      db: {rows: 1}
      cache: {ttl: 40s, l1: {ttl: 30s}}
      script: [{warm: 1}, {at: 20s, read: 1, count: 4, for: 36s}, {at: 51s, read: 1, count: 2}]
    runs:
      plain: {expect: {db_queries: 2, l1_hits: 3, l1.evict: 0}}
      merged: {with: {cache.singleflight: on}, expect: {db_queries: 1}}
      roomy: {with: {cache.l1.capacity: 10000}, expect: {db_queries: 2}}
      guarded: {with: {cache.breaker: on}, expect: {db_queries: 2}}
      nulls: {with: {cache.null_ttl: 60s}, expect: {db_queries: 2}}
    en: This key was hitting in the local cache (L1). Then two reads came together, and both queried the DB. What would have made it one query?
    zh: 这个 key 一直在本地缓存 L1 命中，随后两个读同时到达，却都查了库。怎样才能只查一次？
    options:
      - en: Have concurrent misses share one load
        zh: 让并发的未命中共用一次回源
        right: true
      - en: Give L1 room for many more keys
        zh: 把 L1 的容量调大很多
        why:
          en: L1 held just this key. It left because its TTL ran out, which hits do not prevent.
          zh: L1 里只有这一个 key。它消失是因为 TTL 到了，命中挡不住过期。
      - en: Put a circuit breaker in front of Redis
        zh: 在 Redis 前面加一个熔断器
        why:
          en: Redis answered every call. A miss is no failure, so the breaker would stay closed.
          zh: Redis 每次都正常应答。未命中不算失败，熔断器不会打开。
      - en: Cache "not found" for a minute
        zh: 把“不存在”也缓存一分钟
        why:
          en: That is for rows that do not exist. This one does.
          zh: 那是给不存在的数据用的，而这条数据是存在的。
    why:
      en: A hit does not extend a TTL, so even a busy key leaves L1, and by then it had left Redis too. L1 only moves the moment of a breakdown. With singleflight the run made {{merged.db_queries}} query.
      zh: 命中不会续期，再热的 key 也会从 L1 过期，而那时 Redis 里的也没了。L1 只是推迟了击穿。开了 singleflight，实测只查库 {{merged.db_queries}} 次。

  - id: breakdown-defence
    step: singleflight
    diagnostic: breakdown
    scenario: {script: [{warm: 1}, {at: 200s, read: 1, count: 500}]}
    runs:
      bare: {expect: {db_queries: 500}}
      merged: {with: {cache.singleflight: on}, expect: {db_queries: 1}}
      jittered: {with: {cache.jitter: 30s}, expect: {db_queries: 500}}
      filtered: {with: {cache.bloom: {holds: db-keys}}, expect: {db_queries: 500}}
      guarded: {with: {cache.breaker: on}, expect: {db_queries: 500}}
    en: In a flash sale, the best-seller's key expires, and hundreds of requests run the same query at once. What prevents that?
    zh: 秒杀时，爆款商品的 key 过期了，几百个请求同时去执行同一条查询。怎么防？
    options:
      - en: One request loads it, and the rest wait
        zh: 只让一个请求回源，其余的等它
        right: true
      - en: Its TTL gets some random jitter
        zh: 给它的 TTL 加上随机抖动
        why:
          en: That parts many keys. One key still expires at one moment, for all its readers.
          zh: 抖动错开的是大量的 key。单个 key 仍然在某一刻过期，所有请求照样一起未命中。
      - en: A Bloom filter checks each id first
        zh: 先用布隆过滤器检查 id
        why:
          en: The product exists, so the filter passes every request.
          zh: 这个商品是存在的，过滤器会全部放行。
      - en: A circuit breaker guards the calls to Redis
        zh: 给 Redis 的调用加上熔断器
        why:
          en: Redis is well, and a miss is no failure. An open breaker would spare the DB nothing.
          zh: Redis 是正常的，未命中不算失败。就算熔断了，请求也还是去查库。
    why:
      en: "This is breakdown, or a stampede. Singleflight or a lock lets one load serve them all: {{db_queries}} queries became {{merged.db_queries}} in a run. If nobody may wait, use logical expiry."
      zh: 这是缓存击穿。用 singleflight 或互斥锁，让一次回源服务所有请求：实测查库从 {{db_queries}} 次降到 {{merged.db_queries}} 次。不想让请求等，就用逻辑过期。

  - id: breakdown-estimate-herd-size
    step: stampede
    draw: [{reads: [2000, 10e3, 50e3]}, {ms: [20, 100, 400]}]
    figures: {queries: reads * ms / 1000}
    number: {is: queries, within: 2x}
    en: "A key is read {{reads}} times a second, and loading it takes {{ms}} ms. It expires, and nothing merges the loads. About how many queries begin before the first one returns?"
    zh: "一个 key 每秒被读 {{reads}} 次，回源一次要 {{ms}} 毫秒。它过期了，又没有合并回源。第一条查询返回之前，大约会发出多少条查询？"
    why:
      en: "Everyone who comes during the load misses too: {{reads}} × {{ms / 1000}} s is **{{queries}}**. If they slow the DB down, still more join them."
      zh: "回源期间到达的请求全都未命中：{{reads}} × {{ms / 1000}} 秒 = **{{queries}}**。数据库要是因此变慢，还会更多。"
