topic: overload
cards:
  - id: cold-start
    lesson: cold-start
    points:
      - en: The DB was sized for the misses, not for the traffic
        zh: 数据库的容量按未命中的量准备，而不是全部流量
      - en: Loads time out in the queue, so the cache never fills
        zh: 回源在排队时超时，缓存始终填不起来
      - en: Cut the load first, and let it back as the hit ratio rises
        zh: 先限流，再随着命中率回升逐步放量
      - en: A bulkhead on loads, with a wait well under the timeout
        zh: 给回源加舱壁，排队时间要远小于超时
      - en: For a planned start, preload hot keys and ramp up
        zh: 计划内的启动，先预热热点，再分批放量

  - id: overload
    lesson: overload
    points:
      - en: Retries multiply the load, and then sustain the overload
        zh: 重试把负载成倍放大，进而自己维持过载
      - en: Backoff and jitter change when retries come, not how many
        zh: 退避和抖动改变重试的时间，不改变次数
      - en: A retry budget in the client bounds the extra load
        zh: 客户端用重试预算限制额外的负载
      - en: Shed load, with a queue that drains within the timeout
        zh: 服务端做过载丢弃，队列要能在超时之前排完
      - en: A fixed rate limit knows nothing of cost or health
        zh: 固定的限流值不了解请求的开销和下游的状态

  - id: warm-up
    lesson: cold-start
    sources:
      - https://github.com/MicrosoftDocs/architecture-center/blob/0214251e930b4fdab3bddb91beee33dbacc93c33/docs/best-practices/caching-content.md
      - https://slack.engineering/slacks-incident-on-2-22-22/
      - https://github.com/redis/docs/blob/main/content/operate/oss_and_stack/management/persistence.md
    question:
      en: You are about to send traffic to an empty cache. How do you warm it up?
      zh: 流量马上要切到一个空的缓存上，你怎么预热？
    points:
      - en: A cold cache sends the DB far more than it was sized for
        zh: 缓存是冷的，数据库的压力会远超它的容量规划
      - en: Preload only the hot keys, at a limited rate
        zh: 只预热热点 key，并且限速
      - en: Jitter the TTLs, or they all expire together
        zh: TTL 加随机抖动，避免同时过期
      - en: Ramp traffic up, watching hit ratio and DB load
        zh: 逐步放量，盯住命中率和数据库负载
    answer:
      en: |-
        First I work out the exposure. At a 95% hit ratio the database sees one read in twenty, so an empty cache can send it twenty times its usual load.
        I take the hot keys from recent access logs and load those, hottest first, at a rate the database can spare. Their TTLs get jitter, or everything I loaded together expires together. Then I ramp traffic up in steps, watching the hit ratio and database latency. Singleflight and a cap on concurrent loads cover the keys I did not predict.
        The cost is a slower release, and memory spent on wrong guesses. If the database can take the full load, I skip all this and let the cache fill on demand.
      zh: |-
        我会先算风险有多大。命中率 95% 时，二十次读只有一次落到数据库；缓存一空，数据库的读压力最多会变成平时的二十倍。
        预热时，我从最近的访问日志里统计出热点 key，按热度从高到低加载，速度控制在数据库的余量以内。TTL 要加随机抖动，否则一起加载的数据又会一起过期。然后分批放量，每一步都看命中率和数据库延迟。没预测到的 key，靠 singleflight 和回源并发上限兜底。
        代价是发布变慢，猜错的 key 还会白占内存。如果数据库本来就扛得住全部流量，我就不做预热，让缓存按需回填。
    follow_ups:
      - question:
          en: Why not just restart Redis from a snapshot?
          zh: 直接用快照恢复 Redis 不行吗？
        answer:
          en: It is warm at once, but deletes made after the snapshot are lost, so old values return until their TTLs end. Replay the invalidations, or promote a replica instead.
          zh: 这样起来就是热的，但快照之后的删除都丢了，旧值会复活，直到 TTL 到期。要么补做这段时间的删除，要么改用从节点接管。
      - question:
          en: Can the warm-up job itself store an old value?
          zh: 预热任务自己会不会写入旧值？
        answer:
          en: Yes. It reads a row, a writer updates it and deletes the key, then the job fills. SET NX avoids overwriting a newer fill, but not this race. Keep batches small and always set a TTL.
          zh: 会。任务读出一行，别人更新并删了缓存，任务才回填。SET NX 能避免覆盖更新的值，但挡不住这个竞态。所以批次要小，而且一定要带 TTL。

  - id: limit-break-degrade
    lesson: avalanche
    sources:
      - https://github.com/MicrosoftDocs/architecture-center/blob/0b14ebc6cd962d9d18e6ba70c13a0e9865d16e7e/docs/patterns/throttling-content.md
      - https://github.com/MicrosoftDocs/architecture-center/blob/086cfe937f38075c15031f3927a9f4a4030eb4a4/docs/patterns/circuit-breaker.md
      - https://github.com/MicrosoftDocs/architecture-center/blob/06fd492d4bdf4ed4be7641a9b8bd293e60237981/docs/patterns/bulkhead-content.md
    question:
      en: "Rate limiting, circuit breaking, degrading: how do they differ, and how do they work together?"
      zh: 限流、熔断、降级有什么区别？怎么配合使用？
    points:
      - en: A limit caps load, whether or not anything has failed
        zh: 限流给流量设上限，与有没有故障无关
      - en: A breaker stops calls to a failing dependency, then probes
        zh: 熔断是暂停调用故障的下游，之后再探测
      - en: Degrading is the lesser answer, agreed in advance
        zh: 降级是返回事先约定好的兜底结果
      - en: A breaker on Redis moves load to the DB, so limit the loads
        zh: 熔断 Redis 会把压力转给数据库，回源必须限流
    answer:
      en: |-
        They answer three questions. A limit asks how much I let in, and rejects the excess even when everything is healthy. A breaker asks whether a dependency is worth calling: after enough failures it fails fast, then probes for recovery. Degrading is what I return when either says no: an old value, a default, or a page without recommendations.
        Say Redis hangs. The breaker opens, so requests stop waiting for timeouts. But now every read heads for the database, so I limit those loads to what it can take. Requests over the limit get an old local copy, or a quick error.
        All three sacrifice some requests to save the rest. So I agree in advance which features may degrade: a product description can, a payment check cannot.
      zh: |-
        它们回答的是三个问题。限流管的是放多少请求进来，即使一切正常，超出的部分也要拒绝。熔断管的是下游还值不值得调：失败多了就快速失败，过一会儿再探测。降级管的是被拒绝之后返回什么：旧值、默认值，或者一个没有推荐栏的页面。
        比如 Redis 卡住了，熔断器打开，请求不再干等超时。但这时所有读请求都会去查库，所以我要按数据库的容量给回源限流。超出的请求返回本地的旧值，或者直接报错。
        三者都是牺牲一部分请求来保住其余的，所以哪些功能可以降级要事先商定：商品描述可以，支付校验不行。
    follow_ups:
      - question:
          en: What do you return to a rejected caller?
          zh: 被拒绝的请求该返回什么？
        answer:
          en: 429 if that caller is over its quota, 503 if I am overloaded, with Retry-After. A plain 500 hides the signal to back off.
          zh: 调用方超了配额返回 429，自己过载返回 503，并带上 Retry-After。笼统地返回 500，对方就不知道该退避。
      - question:
          en: Would you limit the rate or the concurrency?
          zh: 限 QPS 还是限并发？
        answer:
          en: Rate for quotas, concurrency to protect a DB. Work in flight is rate times latency, so when the DB slows, a concurrency cap admits less by itself; a rate cap does not.
          zh: 配额用 QPS，保护数据库用并发数。在途请求数等于 QPS 乘以延迟，数据库变慢时，并发上限会自动少放请求，QPS 上限不会。

  - id: rate-limit-algorithms
    lesson: rate-limits
    sources:
      - https://upstash.com/docs/redis/sdks/ratelimit-ts/algorithms
      - https://github.com/golang/time/blob/master/rate/rate.go
      - https://github.com/nginx/nginx.org/blob/19a602601062278af31da0839c467d042593b397/xml/en/docs/http/ngx_http_limit_req_module.xml
    question:
      en: Which rate-limiting algorithms do you know, and which would you pick?
      zh: 常见的限流算法有哪些？你会选哪个？
    points:
      - en: A fixed window can pass twice the limit at its boundary
        zh: 固定窗口在边界处可能放过两倍的请求
      - en: "Sliding window: an exact log, or two weighted counters"
        zh: 滑动窗口：精确的日志，或者两个计数器加权估算
      - en: A token bucket sets an average rate and allows a burst
        zh: 令牌桶限制平均速率，允许突发
      - en: A leaky bucket smooths the output, at the cost of waiting
        zh: 漏桶让输出匀速，代价是排队
    answer:
      en: |-
        A fixed window is one counter per interval. It is cheap, but with a limit of 100 a minute, 100 requests just before the boundary and 100 just after all pass. A sliding window fixes that, either exactly, with a timestamp per request, or approximately, by weighting the previous window's count.
        A token bucket refills at a steady rate up to a capacity, and each request takes a token. So it limits the average and allows a burst of that capacity. A leaky bucket queues requests and releases them evenly, which smooths the output but adds waiting.
        For an API I pick the token bucket, because real traffic is bursty and it stores just two numbers. For a downstream that cannot take any burst, I pick the leaky bucket with a short queue.
      zh: |-
        固定窗口是每个时间段一个计数器，最省事，但有边界问题：每分钟限 100 次，窗口切换前后各来 100 次，全都能通过。滑动窗口解决了这个问题，可以给每个请求记时间戳做到精确，也可以用上一个窗口的计数加权估算。
        令牌桶按固定速率放令牌，放满为止，每个请求取走一个，所以它限制的是平均速率，同时允许桶容量那么大的突发。漏桶让请求排队，再匀速放出，输出平滑，但增加了等待。
        对外接口我选令牌桶，因为真实流量总有突发，而且它只需要存两个数。下游完全扛不住突发时，我选漏桶，并把队列设短。
    follow_ups:
      - question:
          en: Does a token bucket need a timer?
          zh: 令牌桶需要定时器来放令牌吗？
        answer:
          en: No. Store the token count and the time of the last update. Each request adds elapsed time times rate, capped at the capacity.
          zh: 不需要。存下令牌数和上次更新的时间，请求来了按“经过的时间乘以速率”补上，不超过桶容量即可。
      - question:
          en: Does a leaky bucket always smooth the traffic?
          zh: 漏桶一定是匀速放行的吗？
        answer:
          en: Only if it queues. The name also covers a counter that drains at a steady rate, which passes bursts as a token bucket does. nginx's limit_req delays a burst, but with nodelay passes it at once.
          zh: 排队的那种才是。只计数、不排队的实现也叫漏桶，它和令牌桶一样允许突发。nginx 的 limit_req 会让突发请求排队，加上 nodelay 就立即放行。
      - question:
          en: How do you share one limit between servers?
          zh: 多个实例怎么共用一个限额？
        answer:
          en: Keep the state in Redis and check and update it in one Lua script. That costs a round trip per request, and needs a local limit for when Redis is down.
          zh: 把状态放在 Redis 里，用一个 Lua 脚本完成判断和更新。代价是每个请求多一次往返，Redis 不可用时还得有本地限流兜底。

  - id: rate-limits
    lesson: rate-limits
    points:
      - en: A limit on each server multiplies with the servers
        zh: 单机限额会随实例数成倍增加
      - en: Count in Redis, and check and update in one Lua script
        zh: 计数放在 Redis 里，用一个 Lua 脚本判断并更新
      - en: A token bucket sets the burst apart from the rate
        zh: 令牌桶的突发量和速率可以分开设
      - en: It costs a round trip, so give the call a short timeout
        zh: 每个请求多一次往返，调用的超时要短
      - en: Without Redis, each server falls back on its own share
        zh: Redis 不可用时，退回单机限流兜底

  - id: retry-storm
    lesson: overload
    sources:
      - https://docs.aws.amazon.com/wellarchitected/latest/reliability-pillar/rel_mitigate_interaction_failure_limit_retries.md
      - https://github.com/grpc/proposal/blob/master/A6-client-retries.md
    question:
      en: How do you set timeouts and retries without causing a retry storm?
      zh: 超时和重试该怎么设，才不会引发重试风暴？
    points:
      - en: One deadline for the request, passed downstream
        zh: 整个请求一个截止时间，并向下游传递
      - en: Retry only transient failures of idempotent calls
        zh: 只重试幂等调用的暂时性故障
      - en: Capped exponential backoff, with jitter
        zh: 指数退避，设上限，加随机抖动
      - en: Retries multiply across layers, so retry at one
        zh: 多层重试会相乘，只在一层重试
      - en: A retry budget bounds the extra load
        zh: 用重试预算限制额外的流量
    answer:
      en: |-
        I give the whole request a deadline and pass it down, so nobody works for a caller who has left. Each call's timeout sits a little above that dependency's normal tail latency.
        I retry only transient failures, and only idempotent calls, because a timeout does not tell me whether the work happened. The wait doubles each time, up to a cap, with jitter so that clients do not return together. And I retry at one layer: three layers making three attempts each turn one request into 27.
        Backoff delays retries but does not remove them, so I add a budget, say one retry per ten successes. A brief glitch stays hidden, while an outage adds little load. The price is that some requests fail which another attempt would have saved.
      zh: |-
        我会给整个请求设一个截止时间并向下游传递，调用方已经放弃的请求就不再处理。单次调用的超时，设得比下游正常的长尾延迟略高。
        重试只针对暂时性故障，而且调用必须幂等，因为超时并不说明对方没执行。等待时间每次翻倍，设上限，再加随机抖动，免得客户端一起回来。另外只在一层重试：三层各试三次，一个请求就会变成 27 个。
        退避只是推迟重试，并不减少次数，所以我还会加重试预算，比如每成功十次才允许重试一次。这样偶发的抖动能被掩盖，真出故障时也不会多出多少流量。代价是有些本来再试一次就能成功的请求会失败。
    follow_ups:
      - question:
          en: A payment call timed out. May you retry it?
          zh: 支付接口超时了，能重试吗？
        answer:
          en: Only with an idempotency key that the server records atomically with the charge. Otherwise I query the outcome first, since the first attempt may have succeeded.
          zh: 得带幂等键，并且服务端把它和扣款原子地记录下来。否则要先查询结果，因为第一次可能已经成功了。
      - question:
          en: What goes wrong if the timeout is too short?
          zh: 超时设得太短会怎样？
        answer:
          en: A small slowdown becomes total failure. The DB still does the work, but the caller drops the result and retries, so the cache is never filled.
          zh: 下游稍微变慢就成了全面失败。数据库照样在执行，调用方却丢掉结果去重试，缓存始终回填不上。

  - id: bulkheads
    lesson: cold-start
    sources:
      - https://github.com/MicrosoftDocs/architecture-center/blob/06fd492d4bdf4ed4be7641a9b8bd293e60237981/docs/patterns/bulkhead-content.md
      - https://github.com/resilience4j/resilience4j/issues/826
      - https://pkg.go.dev/database/sql#DB.SetMaxOpenConns
    question:
      en: One slow dependency takes your whole service down. How do you isolate it?
      zh: 一个下游变慢，拖垮了整个服务。你怎么做隔离？
    points:
      - en: Slow calls pile up and exhaust a shared pool
        zh: 慢调用越积越多，耗尽共用的资源池
      - en: Give each dependency its own cap, and reject when full
        zh: 每个下游单独设并发上限，满了就拒绝
      - en: A semaphore is cheap; a pool lets the caller walk away
        zh: 信号量开销小；线程池能让调用方先脱身
      - en: Size it from rate times latency; idle capacity is the cost
        zh: 按 QPS 乘以延迟定大小；代价是资源闲置
    answer:
      en: |-
        Calls in flight equal rate times latency. At 200 calls a second and 50 milliseconds, that is ten. If the dependency slows to five seconds it is a thousand, and they take every shared thread or connection, so unrelated requests fail too.
        I add bulkheads: each dependency gets its own concurrency cap, say twenty here, and calls over it are rejected quickly. A semaphore is the cheap way, but the call runs on the caller's thread and needs its own timeout. A separate thread pool lets the caller walk away from a stuck call, at the cost of extra threads and a queue. In Go I use a semaphore and a context deadline.
        The trade-off is utilisation: one compartment can be rejecting work while another sits idle.
      zh: |-
        在途调用数等于 QPS 乘以延迟。每秒 200 次、每次 50 毫秒，就是 10 个；下游慢到 5 秒，就成了 1000 个。它们会占满共用的线程或连接，不相干的请求也跟着失败。
        我会做舱壁隔离：给每个下游单独设并发上限，比如这里设 20，超出的立即拒绝。信号量开销最小，但调用跑在调用方的线程上，必须自己带超时。独立线程池能让调用方从卡住的调用里脱身，代价是多出来的线程和队列。在 Go 里，我用信号量加 context 超时。
        隔离牺牲的是资源利用率：一个舱已经在拒绝请求，另一个舱可能还闲着。
    follow_ups:
      - question:
          en: You have a breaker. Why a bulkhead too?
          zh: 有了熔断器，为什么还要隔离？
        answer:
          en: A breaker reacts after calls have failed or timed out. By then the pool may be gone. A bulkhead caps the damage from the first slow call.
          zh: 熔断器要等调用失败或超时之后才反应，那时资源可能已经耗尽了。隔离从第一个慢调用起就限制住了影响范围。
      - question:
          en: Goroutines are cheap. Does Go need this?
          zh: goroutine 很便宜，Go 也需要隔离吗？
        answer:
          en: Yes. Each one still holds memory and perhaps a connection, and database/sql has no connection limit by default. With a limit, waiters still pile up unless they have deadlines.
          zh: 需要。每个 goroutine 仍然占着内存，可能还有连接，而 database/sql 默认不限连接数。即使限了，不带超时的等待者照样会堆积。

  - id: metastable-failure
    lesson: cold-start
    sources:
      - https://slack.engineering/slacks-incident-on-2-22-22/
      - https://postmortems.app/postmortem/a50e7b06-2f2c-4d13-a340-9a1e7eed59d7
      - https://nanofaroque.github.io/personal_presentations/metastable_failure_cache.html
    question:
      en: The cache is back and traffic is normal, but the database is still overloaded. Why, and what do you do?
      zh: 缓存已经恢复，流量也正常，数据库却一直过载。为什么？怎么办？
    points:
      - en: "Metastable failure: the outage outlives its trigger"
        zh: 亚稳态故障：诱因消失了，故障还在持续
      - en: "The loop: misses, overload, timeouts, no refill"
        zh: 正反馈：未命中、过载、超时、回填不上
      - en: Cut load below DB capacity, then ramp up slowly
        zh: 先把负载压到数据库容量以下，再慢慢放量
      - en: Prevent it with load caps, short queues and retry budgets
        zh: 靠回源并发上限、短队列和重试预算来预防
    answer:
      en: |-
        That is a metastable failure: the trigger has gone, but a feedback loop sustains the outage. Say I serve 10,000 reads a second at a 90% hit ratio, on a database good for 2,000. When the cache empties, the database gets all 10,000. Queries queue and time out, so nothing refills the cache, so the misses continue. Retries add more.
        Waiting will not help, so I break the loop. I shed load until the database answers within the timeout, turn off retries, let the cache fill, then readmit traffic in steps.
        To prevent it, I cap concurrent loads, keep queues short and budget retries, so that some loads always finish. That means rejecting users on purpose. The alternative is paying for a database that can take the whole load.
      zh: |-
        这是亚稳态故障：诱因已经消失，但一个正反馈让故障持续下去。假设每秒一万次读，命中率 90%，数据库能扛两千。缓存一空，一万次全打到数据库，查询排队、超时，缓存就回填不上，于是继续未命中，重试还会火上浇油。
        干等是等不好的，必须打断这个循环。我会先限流，直到数据库能在超时之前返回，同时关掉重试，等缓存填起来，再分批放量。
        预防的办法是限制回源并发、缩短队列、设置重试预算，保证任何时候都有一部分回源能完成。这意味着要主动拒绝一些用户；不想拒绝，就得花钱让数据库扛得住全部流量。
    follow_ups:
      - question:
          en: Which metric shows it?
          zh: 看哪个指标能发现它？
        answer:
          en: Goodput, the requests answered within their deadline. It stays near zero while the DB is fully busy.
          zh: 有效吞吐，也就是在截止时间内完成的请求数。数据库跑满了，它却接近零。
      - question:
          en: Would more application servers help?
          zh: 给应用扩容有用吗？
        answer:
          en: Usually it makes things worse. The DB is the bottleneck, and new servers bring more connections and empty local caches.
          zh: 通常会更糟。瓶颈在数据库，新实例只会带来更多连接和空的本地缓存。
      - question:
          en: Why did the load test not find it?
          zh: 压测为什么没发现？
        answer:
          en: It ran with a warm cache, and the system is healthy at that load until something tips it. Empty the cache at peak load, and see whether it recovers unaided.
          zh: 压测时缓存是热的，没有诱因，系统在这个负载下就是正常的。应该在峰值负载下清空缓存，看它能不能自己恢复。
