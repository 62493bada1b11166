lesson: cold-start
questions:
  - id: cold-start-fill-rate
    step: refusals
    understood: [db.rows]
    scenario:
      db: {rows: 2000, latency: 50ms}
      cache: {load_limit: {concurrent: 10, wait: 20ms}}
      script: [{read: 1..2000, rate: 600, for: 3s}]
    draw: [{cache.load_limit.concurrent: [4, 6, 10, 16]}, {db.latency: [40ms, 100ms, 200ms]}]
    number: {of: answered@2s, within: 10%}
    en: >-
      A cold cache gets {{script.1.rate}} reads a second, each of a different key. A bulkhead allows
      {{cache.load_limit.concurrent}} loads at once and refuses the rest. A query takes
      {{db.latency}}. How many keys are filled a second?
    zh: 冷缓存每秒收到 {{script.1.rate}} 次读，key 各不相同。舱壁只允许 {{cache.load_limit.concurrent}} 个回源同时进行，其余的拒绝。一次查询要 {{db.latency}}。每秒能回填多少个 key？
    why:
      en: >-
        Throughput is concurrency over latency: {{cache.load_limit.concurrent}} / {{db.latency}},
        and the run had {{answered@2s}}. If the DB slows down, the same bulkhead sends it less.
      zh: 吞吐等于并发数除以耗时：{{cache.load_limit.concurrent}} / {{db.latency}}，实测 {{answered@2s}} 个。数据库变慢时，同一个舱壁会自动少放一些。

  - id: cold-start-ramp-cost
    step: ramp
    scenario:
      rate_limit: {per_second: 100, burst: 2, ramp: 10s}
      script: [{read: 1, rate: 100, for: 20s}]
    draw: [{rate_limit.per_second: [40, 100, 200], script.1.rate: [40, 100, 200]}, {rate_limit.ramp: [6s, 10s, 16s]}]
    number: {of: refused, within: 10%}
    en: >-
      A service starts with a cold cache, and lets traffic in gradually. Traffic is a steady
      {{script.1.rate}} reads a second from the start. The rate limit rises evenly from nothing
      to that rate over {{rate_limit.ramp}}. Nobody retries. About how many reads does the ramp
      refuse?
    zh: 服务刚启动，缓存是冷的，所以要逐步放量。从一开始，流量就稳定在每秒 {{script.1.rate}} 次读。限流值在 {{rate_limit.ramp}} 内从零匀速升到这个速率，没有重试。放量期间大约会拒绝多少个请求？
    why:
      en: >-
        On average the limit is half the traffic, so it refuses half of {{script.1.rate}} a second
        for {{rate_limit.ramp}}: {{refused}} in the run. A slower ramp is safer, and costs more,
        unless another cluster takes those reads.
      zh: 平均下来限流值只有流量的一半，所以 {{rate_limit.ramp}} 内每秒 {{script.1.rate}} 个请求有一半被拒绝，实测 {{refused}} 个。放量越慢越安全，代价也越大，除非有别的集群接住这些请求。

  - id: cold-start-wait
    step: bulkhead
    understood: [cache.load_limit.concurrent, db.rows, db.pool]
    scenario:
      db: {rows: 2000, latency: 50ms, pool: 5}
      clients: {timeout: 500ms}
      cache: {load_limit: {concurrent: 5, wait: 100ms}}
      script: [{read: 1..2000, rate: 300, for: 5s}]
    draw: [{cache.load_limit.wait: [50ms, 200ms, 1s, 3s]}, {clients.timeout: [400ms, 800ms]}]
    of: answered@4s
    en: >-
      300 cache misses a second meet a DB that can do 100. A bulkhead lets 5 queries of
      {{db.latency}} run at once; the rest wait in order for up to {{cache.load_limit.wait}}.
      Callers leave after {{clients.timeout}}, and a query that has begun runs to its end. How
      many a second are answered, once it settles?
    zh: 每秒 300 个缓存未命中，数据库每秒只能处理 100 个，每个 {{db.latency}}。舱壁限制同时只查 5 个，其余的按顺序排队，最多等 {{cache.load_limit.wait}}。调用方 {{clients.timeout}} 后放弃，已经开始的查询会执行到底。稳定之后，每秒成功多少个？
    options:
      - is: 90..110
        en: About a hundred
        zh: 一百个左右
        why:
          en: That needs a wait well under the timeout. Here a read's turn comes just as its caller leaves.
          zh: 那得等待时间明显短于超时才行。这里轮到它的时候，调用方正好要走了。
      - is: ..10
        en: Next to none
        zh: 几乎一个也没有
        why:
          en: That happens if reads may wait out their timeout. Here they get in early, or are refused.
          zh: 允许请求一直等到超时才会这样。这里它们要么早早轮到，要么被拒绝。
      - is: 250..
        en: Nearly all 300
        zh: 接近 300 个
        why:
          en: Waiting adds no capacity. The DB can do 100 a second at best.
          zh: 排队不会增加容量，数据库每秒最多 100 个。
    why:
      en: >-
        The run answered {{answered@4s}} a second. Under overload a queue is always as long as it may
        be, so the wait and the query together must fit in the caller's timeout.
      zh: 实测每秒成功 {{answered@4s}} 个。过载时，队列允许多长就会排多长，所以等待加上查询的时间，必须在调用方的超时之内。

  - id: cold-start-loop
    step: wasted-work
    en: Redis has been emptied under full traffic. Put the chain that keeps it empty in order.
    zh: Redis 在全量流量下被清空了。请把让它一直填不起来的因果链排好顺序。
    order:
      - {en: Most reads miss, zh: 大部分读请求未命中}
      - {en: Queries come faster than the DB ends them, zh: 查询到达的速度超过数据库的处理速度}
      - {en: The wait in the queue nears the timeout, zh: 排队时间逼近超时}
      - {en: Callers give up in mid-query, zh: 查到一半，调用方放弃了}
      - {en: Nobody writes the rows to the cache, zh: 没有人把结果写回缓存}
    why:
      en: >-
        The last link leads back to the first, so the outage needs no more help from its trigger.
        Break any link, and the cache begins to fill.
      zh: 最后一环又接回第一环，所以不需要诱因，故障也能持续下去。打断任何一环，缓存就能开始回填。

  - id: cold-start-way-out
    step: tempting
    scenario:
      until: 12s
      db: {rows: 500, latency: 100ms, pool: 5}
      clients: {timeout: 1s}
      script: [&reads {read: 1..500, rate: 200, for: ever, pick: zipf, skew: 0.7}]
    runs:
      stuck: {expect: {answered@11s: ..80}}
      merged: {with: {cache.singleflight: on}, expect: {answered@11s: ..100}}
      longer: {with: {cache.ttl: 1h}, expect: {answered@11s: ..80}}
      fleet: {with: {instances: 4}, expect: {answered@11s: ..80}}
      bounded:
        with: {script: [*reads, {at: 3s, change: {cache.load_limit: {concurrent: 5, wait: 100ms}}}]}
        expect: {answered@11s: 180..}
    en: >-
      The cache was emptied ten minutes ago. The DB is flat out, the misses are on many keys, and
      nearly all of them time out in its queue. What gets the site back?
    zh: 缓存十分钟前被清空。数据库跑满了，未命中分散在大量 key 上，几乎全都在排队时超时。怎样才能让网站恢复？
    options:
      - {right: true, en: Refuse most of the misses at once, zh: 把大部分未命中直接拒绝掉}
      - en: Merge the misses with singleflight
        zh: 用 singleflight 合并回源
        why:
          en: It merges loads of one key, and these are many. A run with it still answered {{merged.answered@11s}} of 200 a second.
          zh: 它只合并同一个 key 的回源，而这里 key 很多。实测每秒 200 个仍然只成功 {{merged.answered@11s}} 个。
      - en: Give the cached rows a longer TTL
        zh: 把缓存数据的 TTL 调得更长
        why:
          en: A TTL matters only to a row that gets into the cache, and none does.
          zh: 数据进得了缓存，TTL 才有意义，而现在根本进不去。
      - en: Start more app servers
        zh: 给应用多加几个实例
        why:
          en: They send the same queries to the same DB.
          zh: 它们还是把同样多的查询发给同一个数据库。
    why:
      en: >-
        With a short queue, the queries that do run end in time and fill the cache. Nine seconds
        after a bulkhead was turned on, a run was back to {{bounded.answered@11s}} answers a second.
      zh: 队列短了，执行的查询就能按时完成并回填。实测打开舱壁九秒后，每秒成功的请求回到了 {{bounded.answered@11s}} 个。

  - id: cold-start-preload
    step: preload
    diagnostic: outages
    en: You are writing a job to preload a new cache from the live DB. Which of these belong in it?
    zh: 你要写一个任务，从线上数据库预热一个新缓存。下面哪些做法是对的？
    options:
      - {right: true, en: Load the most-read keys first, zh: 先加载读得最多的 key}
      - {right: true, en: Keep to the rate that the DB can spare, zh: 速度控制在数据库的余量以内}
      - {right: true, en: Add a random extra to each TTL, zh: 每个 TTL 都加上随机抖动}
      - en: Hold traffic until every row is loaded
        zh: 所有数据都加载完才放流量
        why:
          en: It is enough that the remaining misses fit in the DB. The long tail may not even fit in the cache.
          zh: 剩下的未命中数据库接得住就够了，长尾数据缓存里未必放得下。
      - en: Store the rows with no TTL
        zh: 预热的数据不设 TTL
        why:
          en: The job can race a write, as any fill can. With no TTL, that old row stays for good.
          zh: 预热和普通回填一样会与写操作竞争。没有 TTL，那个旧值就永远留下了。
    why:
      en: >-
        A preload is DB load too, so spend it on the keys that bring the most hits. Without jitter,
        it sets up an avalanche for one TTL later.
      zh: 预热本身也是数据库的负载，要花在最能带来命中的 key 上。不加抖动，就等于预约了一个 TTL 之后的雪崩。

  - id: cold-start-watch
    step: collapse
    watch: {chart: hit_pct}
    scenario:
      until: 10s
      db: {rows: 500, latency: 100ms, pool: 5}
      clients: {timeout: 1s}
      script: [{read: 1..500, rate: 200, for: ever, pick: zipf, skew: 0.7}, {warm: 1..500}, {at: 2s, redis: flush}]
    expect: {hit_pct@9s: ..40, errors@9s: 100.., redis.expire: 0, cache_errors: 0, not_found@9s: 0}
    en: Redis was emptied under steady traffic, at the chart's arrow. Why does the hit ratio stop climbing?
    zh: 流量一直很平稳，图中箭头处 Redis 被清空了。命中率为什么涨不上去？
    options:
      - {right: true, en: Loads time out before they can fill, zh: 回源还没来得及回填就超时了}
      - en: Rows expire as fast as they are filled
        zh: 回填的速度赶不上过期的速度
        why: {en: The TTL is two minutes. Nothing expired., zh: TTL 是两分钟，没有任何 key 过期。}
      - en: Redis is rejecting the writes
        zh: Redis 拒绝了回填的写入
        why: {en: No Redis call failed. The queue is at the DB., zh: Redis 的调用都没有失败，排队的地方在数据库。}
      - en: The rows asked for do not exist
        zh: 请求的数据根本不存在
        why: {en: "They all hit before the flush, so they exist.", zh: 清空之前它们全都命中，说明数据是存在的。}
    why:
      en: >-
        The DB's queue grew to the length of the timeout. Only {{redis.set}} of {{db_queries}}
        queries ended in a fill.
      zh: 数据库的排队时间涨到了和超时一样长，{{db_queries}} 次查询里只有 {{redis.set}} 次完成了回填。

  - id: cold-start-estimate-connections
    step: thin-ice
    draw: [{queries: [2000, 8000, 30e3]}, {ms: [5, 20, 80]}]
    figures: {busy: queries * ms / 1000}
    number: {is: busy, within: 2x}
    en: "A DB gets {{queries}} queries a second, and each holds a connection for {{ms}} ms. About how many connections are busy at a time?"
    zh: "数据库每秒收到 {{queries}} 次查询，每次占用连接 {{ms}} 毫秒。同一时刻大约有多少个连接在忙？"
    why:
      en: "Rate times duration, which is Little's law: {{queries}} × {{ms / 1000}} s is **{{busy}}**. With a smaller pool, the queue grows without end."
      zh: "速率乘以耗时，这就是利特尔法则：{{queries}} × {{ms / 1000}} 秒 = **{{busy}}**。连接池比这小，队列就会越排越长。"
