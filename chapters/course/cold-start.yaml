id: cold-start
title: {en: Cold start, zh: 冷启动}
question:
  en: The cache is empty. Won't it just fill up again?
  zh: 缓存空了，等一会儿不就自己填满了吗？

scenario:
  until: 12s
  db: {rows: 500, latency: 100ms, pool: 5}
  clients: {timeout: 500ms}
  script:
    - &traffic {read: 1..500, rate: 200, for: ever, pick: zipf, skew: 0.7}
    - {warm: 1..400}
    - {at: 1s, redis: flush}

runs:
  warm:
    label: {en: a warm cache, zh: 缓存是热的}
    with: {until: 2s, script: [*traffic, {warm: 1..400}]}
    expect: {errors: 0, db_peak_qps: ..25, hits % reads: 90..}
  flushed:
    label: {en: no protection, zh: 无防护}
    expect: {errors@0s: 0, answered@11s: 20..60, db_queries@11s: 140.., last_error_s: 11.., redis.set: ..100}
  queue:
    label: {en: "three reads, one connection", zh: 三个请求，一个连接}
    with:
      until: 1s
      db: {rows: 3, pool: 1, latency: 400ms}
      script: [{read: 1..3, rate: 4}]
    expect: {db.read: 3, redis.set: 1, errors: 2}
  merged:
    label: {en: singleflight, zh: singleflight}
    with: {cache.singleflight: on}
    expect: {answered@11s: ..75}
  patient:
    label: {en: a 2s timeout, zh: 超时改成 2s}
    with: {clients.timeout: 2s}
    expect: {answered@11s: ..125, redis.set - flushed.redis.set: 1..}
  larger:
    label: {en: 8 connections, zh: 8 个连接}
    with: {db.pool: 8}
    expect: {answered@11s: ..100, db_queries@11s: 81.., redis.set - flushed.redis.set: 1..}
  loose:
    label: {en: a long wait for a turn, zh: 排队可以等很久}
    with: {cache.load_limit: {concurrent: 5, wait: 1s}}
    expect: {answered@11s: ..60, db_peak_in_flight: 5}
  bulkhead:
    label: {en: "bulkhead, short wait", zh: 舱壁，只等一小会儿}
    with: &bulkhead {cache.load_limit: {concurrent: 5, wait: 200ms}}
    expect: {errors - refused: 0, db.read - db.reply: 0, last_error_s: 3..8, hit_pct@11s: 85..}
  launch:
    label: {en: all traffic at once, zh: 直接全量}
    with: {script: [*traffic], rate_limit: {per_second: 200}}
    expect: {answered@11s: ..60, refused: 0}
  launch_bulkhead:
    label: {en: bulkhead, zh: 舱壁}
    with: {<<: *bulkhead, script: [*traffic]}
    expect: {errors - refused: 0, ramped.errors - errors: 1..}
  ramped:
    label: {en: a steady ramp, zh: 稳步放量}
    with: {script: [*traffic], rate_limit: {per_second: 200, ramp: 10s}}
    expect: {errors - refused: 0, db_peak_qps: ..55}
  hurried:
    label: {en: a hurried ramp, zh: 放量太快}
    with: {script: [*traffic], rate_limit: {per_second: 200, ramp: 4s}}
    expect: {answered@11s: ..130, db_queries@11s: 51.., redis.set: ..200}
  dawdling:
    label: {en: a very slow ramp, zh: 放量太慢}
    with: {script: [*traffic], rate_limit: {per_second: 200, ramp: 30s}}
    expect: {errors - refused: 0}
  unloaded:
    label: {en: starts empty, zh: 空着上线}
    with: {until: 10s, script: [&later {<<: *traffic, at: 5s}]}
    expect: {errors % requests: 70..}
  wrong_half:
    label: {en: cold half preloaded, zh: 预热冷的一半}
    with: {until: 10s, script: [*later, {preload: 251..500, rate: 50}]}
    expect: {errors % requests: 40..}
  preloaded:
    label: {en: hot half preloaded, zh: 预热热的一半}
    with: {until: 10s, script: [*later, {preload: 1..250, rate: 50}]}
    expect: {errors: 0, requests: 1000, hit_pct@5s: 75..}
  launch_preloaded:
    label: {en: preloaded, zh: 先预热}
    with: {until: 17s, script: [*later, {preload: 1..250, rate: 50}]}
    expect: {errors: 0, requests - launch.requests: 0}

steps:
  - id: thin-ice
    run: warm
    code: Aside.Read
    captions:
      - {at: redis.hit#100, en: Redis answers most reads, zh: 大部分请求由 Redis 返回}
      - {at: db.query#20, en: so a small DB is enough, zh: 所以小数据库也够用}
    en: >-
      A small kitchen can feed a crowd as long as the buffet is stocked. This DB has
      {{db.pool}} connections and takes {{db.latency}} a query, so it can do 50 a second.
      The site gets {{script.1.rate}} reads a second, and each gives up after
      {{clients.timeout}}. It works, because {{hits % reads}} of them hit.
    zh: 只要自助餐台上有菜，小厨房也能招待一大群人。这个数据库有 {{db.pool}} 个连接，一次查询 {{db.latency}}，每秒最多处理 50 次。网站每秒有 {{script.1.rate}} 次读，每次最多等 {{clients.timeout}}。之所以撑得住，是因为命中率有 {{hits % reads}}。

  - id: collapse
    run: flushed
    until: read.start@11.9s
    code: [Aside.load, Aside.Read]
    captions:
      - {at: redis.flush, en: Redis is emptied, zh: Redis 被清空了}
      - {at: read.error#20, en: readers give up before their query ends, zh: 查询还没做完，请求就超时了}
      - {at: read.start@11s, spot: redis, en: "10 s later, still nearly empty", zh: 十秒过去，还是几乎全空}
    predict:
      en: At {{script.3.at}} Redis is emptied. The DB is healthy, and could reload all {{db.rows}} rows in ten seconds. How is the site, ten seconds later?
      zh: 第 1 秒，Redis 被清空了。数据库一切正常，十秒就能把 {{db.rows}} 行数据全部读一遍。十秒之后，网站怎么样了？
      of: answered@11s
      settled: read.start@11s
      options:
        - {is: 190.., en: back to normal, zh: 已经恢复}
        - {is: 100..189, en: most reads work, zh: 大部分请求成功}
        - {is: ..99, en: most reads fail, zh: 大部分请求失败}
    en: >-
      It answers {{answered@11s}} of {{script.1.rate}} reads a second, and there is no end in sight.
      The misses bring {{db_queries@11s}} queries a second to a DB that can do 50. It works
      flat out, yet the cache does not fill. An empty cache under full traffic is a
      **cold start**.
    zh: 每秒 {{script.1.rate}} 个请求只成功 {{answered@11s}} 个，而且看不到头。未命中的请求每秒带来 {{db_queries@11s}} 次查询，数据库却只能处理 50 次。它一刻不停地干活，缓存就是填不起来。空缓存直接面对全部流量，这就是**冷启动**。

  - id: wasted-work
    run: queue
    follow: read.start#2
    code: Aside.load
    captions:
      - {at: db.wait, en: the second read loses time in the queue, zh: 第二个请求排队耽误了时间}
      - {at: read.error, en: it gives up; the DB works on for nobody, zh: 它超时走了，数据库还在白干}
      - {at: read.error#2, spot: redis, en: "3 queries, only 1 row cached", zh: 查了 3 次，只回填 1 行}
    en: >-
      Here is why: three reads share one slow connection. Two lose time in the queue, and give up in
      mid-query. Our DB finishes the query anyway, but nobody is left to fill the cache, so the
      misses go on. In the large run, {{flushed.db.read}} queries got a connection, and
      {{flushed.db.read - flushed.db.reply}} of them were wasted like this.
    zh: 把规模缩小就看清了：三个请求共用一个很慢的连接。后两个排队耽误了时间，查到一半就超时放弃了。这个数据库照样把它查完，却没人回填；不回填就继续未命中，队列一直是满的，成了恶性循环。刚才排到连接的 {{flushed.db.read}} 次查询里，有 {{flushed.db.read - flushed.db.reply}} 次就这样白做了。
    expect: {flushed.db.read / flushed.db.reply: 5..}

  - id: tempting
    run: flushed
    score: [redis_hits, errors]
    code: loadLimit.enter
    captions:
      - {run: merged, at: read.start@9s, spot: db, en: few misses are for the same key, zh: 未命中的很少是同一个 key}
      - {run: patient, at: read.start@9s, spot: db, en: the queue has grown to match, zh: 队列也跟着变长了}
      - {run: larger, at: read.start@9s, spot: db, en: 8 connections are swamped too, zh: 8 个连接照样被挤满}
      - {run: bulkhead, at: limit.shed#50, en: some are refused; the rest finish in time, zh: 拒绝一部分，其余的按时完成}
      - {run: bulkhead, at: read.start@10s, spot: redis, en: Redis has filled up again, zh: Redis 又填起来了}
    goal:
      en: An overload that outlives its cause is a **metastable failure**. Pick the change that gets the site well again within ten seconds of losing its cache.
      zh: 诱因已经消失，过载却停不下来，这叫**亚稳态故障**。选一个方案，让网站在缓存清空后十秒内恢复。
      reach:
        errors@11s: {is: 0, en: failed in the last second, zh: 最后一秒的失败数}
      solution: bulkhead
      choices:
        - run: merged
          en: Have misses share their queries
          zh: 用 singleflight 合并回源
          why:
            en: Singleflight merges misses of the same key. These are spread over {{db.rows}} keys, so {{db_queries@11s}} queries a second still reach a DB that can do 50.
            zh: singleflight 只能合并同一个 key 的回源。这些未命中分散在 {{db.rows}} 个 key 上，每秒仍有 {{db_queries@11s}} 次查询，而数据库只能处理 50 次。
        - run: bulkhead
          en: Turn some of the misses away
          zh: 拒绝一部分未命中的请求
        - run: patient
          en: Raise the timeout to 2 s
          zh: 把超时放宽到 2 秒
          why:
            en: More fills get in at first. But the misses still outrun the DB, so the queue grows until it is {{clients.timeout}} long, and the same loop closes.
            zh: 开头确实多回填了一些。可未命中仍然超过数据库的容量，队列一直涨到要排 {{clients.timeout}}，同样的恶性循环又形成了。
        - run: larger
          en: Buy a DB that does 80 a second
          zh: 数据库扩容到每秒 80 次
          why:
            en: An empty cache sends it nearly {{script.1.rate}} a second. The queue is too long before enough rows are cached, and it sticks at {{db_queries@11s}} queries a second.
            zh: 缓存一空，每秒将近 {{script.1.rate}} 次查询压过来。还没回填多少，队列就已经太长，最后卡在每秒 {{db_queries@11s}} 次查询。
    en: >-
      This is a **bulkhead**: only {{bulkhead.cache.load_limit.concurrent}} loads enter the DB at once, and one that waits
      {{bulkhead.cache.load_limit.wait}} for a turn is refused. Wasted queries fall from {{flushed.db.read - flushed.db.reply}} to
      {{db.read - db.reply}}, and every fill makes later misses fewer.
    zh: 这就是**舱壁**（bulkhead），也就是给回源限并发：只放 {{bulkhead.cache.load_limit.concurrent}} 个同时进数据库，等了 {{bulkhead.cache.load_limit.wait}} 还没轮到就拒绝。白做的查询从 {{flushed.db.read - flushed.db.reply}} 次降到 {{db.read - db.reply}} 次，每回填一次，后面的未命中就少一些。

  - id: bulkhead
    run: loose
    until: read.start@11.9s
    settings: [cache.load_limit.wait, cache.load_limit.concurrent, clients.timeout]
    score: [redis_hits, errors]
    code: loadLimit.enter
    captions:
      - {at: redis.flush, en: Redis is emptied, zh: Redis 被清空了}
      - {at: read.start@11s, spot: server, en: a turn comes too late to be of use, zh: 轮到的时候，已经来不及了}
    predict:
      en: Nobody likes to refuse. Keep the limit of {{cache.load_limit.concurrent}}, but let a load wait {{cache.load_limit.wait}} for its turn. Callers still leave after {{clients.timeout}}. Does the site recover?
      zh: 谁都不愿意拒绝用户。并发上限还是 {{cache.load_limit.concurrent}}，但允许排队等 {{cache.load_limit.wait}}；调用方的超时仍是 {{clients.timeout}}。网站还能恢复吗？
      of: errors@11s
      settled: read.start@11s
      options:
        - {is: 0, en: "yes, the DB is still protected", zh: 能，数据库仍然有保护}
        - {is: 1.., en: "no, it sticks as before", zh: 不能，和原来一样卡住}
    en: >-
      The limit is still on, and {{db.read - db.reply}} queries are wasted all the same. A long
      wait only moved the queue: a read gets its turn with no time left to use it. The wait and the
      query together must fit in the timeout.
    zh: 并发上限还在，却照样白做了 {{db.read - db.reply}} 次查询。等得太久，只是把队列换了个地方：轮到的时候，剩下的时间已经不够查一次库了。排队时间加上查询耗时，必须小于超时。
    expect: {db.read - db.reply: 300..}

  - id: refusals
    run: bulkhead
    twin: flushed
    until: read.start@11.9s
    score: [redis_hits, errors]
    code: loadLimit.enter
    captions:
      - {at: limit.shed#50, en: "only {{cache.load_limit.concurrent}} loads at once; the excess is refused", zh: "同时只放 {{cache.load_limit.concurrent}} 个回源，多的拒绝"}
      - {run: flushed, at: read.start@6s, spot: db, en: "always busy, but too late to fill Redis", zh: 一直在忙，却来不及回填}
      - {at: read.start@10s, en: Redis has refilled; nobody fails now, zh: Redis 填起来了，不再有人失败}
    en: >-
      With the short wait, the loop works for us. The price is {{refused}} reads refused on purpose, the
      last of them in second {{last_error_s}}, against timeouts without end.
      Hits never meet the bulkhead. Give those that it refuses a default or an older copy, if you
      can: that is **degrading**.
    zh: 只等一小会儿，恶性循环就成了良性循环。代价是主动拒绝了 {{refused}} 个请求，到第 {{last_error_s}} 秒为止；不设防则是没完没了的超时。命中的请求根本不经过舱壁。被拒绝的请求，能给默认值或旧数据就给，这就是**降级**。

  - id: ramp
    run: launch
    settings:
      - {path: rate_limit.ramp, en: Time to full traffic, zh: 多久放到全量, choices: [off, 2s, 4s, 6s, 10s, 15s, 30s]}
    score: [redis_hits, errors, refused]
    code: [overload.tokenBucket.take]
    captions:
      - {at: read.error#50, spot: db, en: full traffic on an empty cache swamps the DB, zh: 空缓存遇上全部流量，数据库被压垮}
      - {run: ramped, at: read.start@3s, spot: server, en: the door lets in a few more each second, zh: 入口每秒多放一点进来}
      - {run: ramped, at: read.start@11s, en: "full traffic, and all are answered", zh: 放到全量，全部成功}
    goal:
      en: Some cold starts are planned, like this launch. A **rate limit** at the door can ramp up from nothing. Be at full traffic in {{until}}, with no timeouts on the way.
      zh: 有些冷启动是计划内的，比如这次上线。入口的**限流**可以从零开始逐步放量。请在 {{until}} 内放到全量，而且全程没有请求超时。
      reach:
        errors - refused: {is: 0, en: timeouts, zh: 超时的请求}
        answered@11s: {is: 195.., en: answered in the last second, zh: 最后一秒的成功数}
      solution: ramped
      not_yet:
        en: Too fast, and the misses outrun the DB. Too slow, and the door is still half shut at the end. Which was this?
        zh: 放得太快，未命中会压垮数据库；放得太慢，到最后还没放开。这次是哪一种？
      tempting:
        - run: hurried
          why:
            en: It began well. Then traffic grew faster than Redis filled, and once reads time out, the fills stop.
            zh: 起初一切正常，可流量涨得比缓存填得快。请求一开始超时，回填就停了。
        - run: dawdling
          why:
            en: The DB is safe, but the door turned away {{refused}} of {{requests}} reads, and is still not open.
            zh: 数据库是安全了，可 {{requests}} 个请求被入口拒绝了 {{refused}} 个，到现在还没放开。
    en: >-
      As the cache fills, each read costs the DB less, so more can come in. Its peak was
      {{db_peak_qps}} a second. But the door cannot tell a hit from a miss, and it refused
      {{refused}} reads.
    zh: 缓存越满，每个请求给数据库的压力越小，就可以多放一些进来，查库峰值是每秒 {{db_peak_qps}} 次。不过入口分不清谁会命中，一共拒绝了 {{refused}} 个请求。

  - id: too-fast
    run: hurried
    twin: ramped
    until: read.start@11.9s
    score: [redis_hits, errors, refused]
    code: [overload.tokenBucket.take]
    captions:
      - {at: read.start@4s, spot: db, en: traffic grew faster than Redis filled, zh: 流量涨得比缓存填得快}
      - {run: ramped, at: read.start@10.5s, en: "full traffic, and all are answered", zh: 放到全量，全部成功}
      - {at: read.start@11.3s, en: "stuck: readers keep timing out", zh: 卡住了，请求不断超时}
    en: >-
      A ramp is a guess at how fast the cache will fill. Take {{rate_limit.ramp}} in place of
      {{ramped.rate_limit.ramp}}, and the misses cross the DB's capacity. The fills stop, and it
      sticks at {{answered@11s}} answers a second. So raise traffic as the hit ratio and the DB
      allow, and not by the clock alone.
    zh: 放量的速度，其实是在猜缓存填得有多快。把 {{ramped.rate_limit.ramp}} 缩短成 {{rate_limit.ramp}}，未命中就越过了数据库的容量，回填停止，卡在每秒成功 {{answered@11s}} 个。所以放量要看着命中率和数据库负载来，不能只按时间表推进。

  - id: preload
    run: preloaded
    twin: unloaded
    from: redis.set#220
    until: read.start@9s
    score: [redis_hits, errors]
    code: Aside.load
    captions:
      - {at: redis.set#230, en: a job loads the hot rows first, zh: 任务先把热点数据装进来}
      - {run: unloaded, at: read.error#100, spot: db, en: the misses swamp the DB, zh: 未命中压垮了数据库}
      - {at: read.start@8.5s, en: most reads hit; nobody fails, zh: 大部分命中，没有人失败}
    predict:
      en: Or fill the cache first. A job **preloads** the hotter half of the rows, which get over three quarters of the reads. Then all {{script.1.rate}} a second come at once, to a DB that can do 50. How many fail?
      zh: 也可以先把缓存填上。先**预热**较热的那一半数据，它们占了四分之三以上的访问；再一次放开每秒 {{script.1.rate}} 个请求，数据库每秒仍只能处理 50 次。会有多少请求失败？
      of: errors
      settled: read.start@8.5s
      options:
        - {is: 0, en: none, zh: 一个都没有}
        - {is: 1..499, en: "some, at first", zh: 开头有一些}
        - {is: 500.., en: most of them, zh: 大部分}
    en: >-
      The misses need only fit in the DB, and this half gives a hit ratio of {{hit_pct@5s}}% at
      once. The cost is a start {{script.1.at}} later, and knowing what is hot: preload the
      other half, and {{wrong_half.errors}} reads fail. Jitter the TTLs, or all that you
      loaded expires together.
    zh: 不必全部预热，只要剩下的未命中数据库接得住就行：这一半数据一上来就有 {{hit_pct@5s}}% 的命中率。代价是晚 {{script.1.at}} 上线，还得知道哪些是热点：换成另一半，就有 {{wrong_half.errors}} 个请求失败。TTL 记得加抖动，否则它们会一起过期。

  - id: compare
    run: launch_bulkhead
    show: {table: [launch, ramped, launch_bulkhead, launch_preloaded], columns: [errors, refused]}
    code: loadLimit.enter
    captions:
      - {at: limit.shed#50, en: the excess is refused; the DB keeps up, zh: 多的被拒绝，数据库跟得上}
      - {at: read.start@10s, spot: redis, en: Redis is warm and takes over, zh: 缓存热了，接过流量}
    en: >-
      One empty cache, four ways to start. Each remedy keeps the DB's work useful until the
      cache can take over. Preload and ramp up when you choose the moment. Keep the bulkhead on
      always, for it alone needs no warning. Then test it: empty the cache under peak load.
    zh: 同样是空缓存，四种启动方式。每种对策都是在缓存接手之前，保证数据库不做无用功。时机由你定的时候，就预热、逐步放量；舱壁则要常开，只有它防得住突发的冷启动。最后别忘了演练：在峰值流量下清空一次缓存。

interview:
  question:
    en: Redis was emptied at peak traffic, and the site has not recovered. Why, and what would have prevented it?
    zh: 高峰期 Redis 被清空，网站一直没恢复。为什么？怎么预防？
  answer:
    en: |-
      The database was sized for the misses, not for the traffic. With an empty cache its queue grows until reads time out before their queries end. The database stays busy, but nobody fills the cache, so the misses go on. That loop does not end by itself.
      To get out, I cut the load until queries finish in time, and let traffic back as the hit ratio rises. To prevent it, I put a bulkhead on loads: a cap on how many run at once, and a wait much shorter than the timeout. Some reads are refused, but every query fills a key.
      For a planned start I also preload the hottest keys, at a limited rate and with jittered TTLs, and ramp traffic up.
    zh: |-
      数据库的容量是按未命中的量准备的，不是按全部流量。缓存一空，队列越排越长，请求等不到查询结束就超时了。数据库一直很忙，却没人回填，于是继续未命中。这个循环不会自己结束。
      要恢复，我会先限流，直到查询能在超时之前完成，再随着命中率回升逐步放量。要预防，我会给回源加舱壁：限制并发数，排队时间要远小于超时。这样会拒绝一部分请求，但每次查询都能回填一个 key。
      如果是计划内的启动，我还会限速预热最热的 key，TTL 加上抖动，然后分批放量。
  follow_ups:
    - question:
        en: You cap how many cache misses may query the DB at once. How do you choose the cap?
        zh: 你给缓存回源加了并发上限（舱壁），这个上限该设多大？
      answer:
        en: Start from the DB's capacity times its latency, divided among the servers. The limit is per server, so adding servers loosens it.
        zh: 从“数据库容量乘以查询耗时”算起，再分摊到各个实例。限额是按实例算的，所以应用扩容会让它变松。
    - question:
        en: In a cold start, reads time out before they can fill the cache. Why not let a load finish after its caller has gone?
        zh: 冷启动时，请求还没回填就超时了。调用方走了，让回源继续做完不行吗？
      answer:
        en: That helps, since the query then fills the cache. Run it on its own context, and still bound how many there are, or they pile up.
        zh: 有用，这样查询就不会白做。给回源独立的 context，但仍然要限制数量，否则它们会越积越多。
    - question:
        en: A DB's queue is so long that callers time out in mid-query. Would cancelling their queries be enough?
        zh: 数据库排队太长，调用方总是查到一半就超时。把这些没人等的查询取消掉，够不够？
      answer:
        en: No. The next in line is nearly out of time too. Skip those that cannot finish, or serve the newest first.
        zh: 不够，排在后面的那个同样快超时了。应该跳过来不及完成的，或者先处理最新的请求。
