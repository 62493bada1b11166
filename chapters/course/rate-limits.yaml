id: rate-limits
title: {en: Rate limiters, zh: 限流算法}
question:
  en: The limit is 100 a second. How did 200 get in?
  zh: 限流是每秒 100 个，怎么进来了 200 个？

scenario:
  db: {rows: 2000, latency: 50ms, pool: 6}
  clients: {timeout: 1s}
  rate_limit: {algorithm: fixed-window, per_second: 100}
  script:
    - &burst {at: 0.8s, read: 1..300, for: 0.4s}
    - &trickle {at: 1.2s, read: 301..400, rate: 20, for: 1.2s}

runs:
  inside:
    label: {en: fixed window, zh: 固定窗口}
    with: {script: [{at: 0.2s, read: 1..300, for: 0.4s}, *trickle]}
    expect: {admitted_peak: 100, errors - refused: 0, refused: 200}
  fixed:
    label: {en: fixed window, zh: 固定窗口}
    expect: {admitted_peak: 200, db_peak_qps: 100, errors - refused: 30..}

  two_bursts:
    label: {en: fixed window, zh: 固定窗口}
    with: &two {script: [*burst, {at: 3.2s, read: 501..580, for: 0.1s}]}
  short:
    label: {en: windows of 100 ms, zh: 100 ms 的窗口}
    with: {<<: *two, rate_limit.window: 100ms}
    expect: {admitted_peak: ..100, refused@3s: 70}
  halved:
    label: {en: 50 a window, zh: 每个窗口 50 个}
    with: {<<: *two, rate_limit.per_second: 50}
    expect: {admitted_peak: 100, refused@3s: 30}
  long:
    label: {en: windows of 2s, zh: 2 秒的窗口}
    with: {<<: *two, rate_limit.window: 2s}
    expect: {admitted_peak: 200}
  slid:
    label: {en: sliding log, zh: 滑动日志}
    with: {<<: *two, rate_limit.algorithm: sliding-log}
    expect: {admitted_peak: 100, errors - refused: 0}

  log:
    label: {en: sliding log, zh: 滑动日志}
    with: {rate_limit.algorithm: sliding-log}
    expect: {admitted_peak: 100, errors - refused: 0}
  counter:
    label: {en: sliding counter, zh: 滑动计数}
    with: {rate_limit.algorithm: sliding-counter}
    expect: {admitted_peak: 110..140, errors - refused: 0}
  waves:
    label: {en: sliding counter, zh: 滑动计数}
    with: &waves
      rate_limit.algorithm: sliding-counter
      script: [{at: 0.9s, read: 1..100}, {at: 1.2s, read: 101..200}]
    expect: {admitted_peak: 120}
  wave_at_edge:
    label: {en: just after the edge, zh: 紧跟在边界之后}
    with: {<<: *waves, script.2.at: 1s}
    expect: {admitted_peak: 100, refused: 100}
  wave_too_late:
    label: {en: a whole window later, zh: 隔了一整个窗口}
    with: {<<: *waves, script.2.at: 2s}
    expect: {admitted_peak: 100, refused: 0}
  wave_late:
    label: {en: late in the next window, zh: 下一个窗口的末尾}
    with: {<<: *waves, script.2.at: 1.8s}
    expect: {admitted_peak: 180}

  tokens:
    label: {en: token bucket, zh: 令牌桶}
    with: {rate_limit: {algorithm: token-bucket, burst: 100}}
    expect: {admitted_peak: 140..160, errors - refused: 0}
  leaky:
    label: {en: leaky bucket, zh: 漏桶}
    with: {rate_limit: {algorithm: leaky-bucket, queue: 80}}
    expect: {admitted_peak: 100, db.wait: 0, errors - refused: 0, max_ms: 800..900}

  fleet:
    label: {en: a limit on each server, zh: 每个实例各自限流}
    with: {instances: 4, rate_limit.algorithm: sliding-log}
    expect: {refused: 0, admitted_peak: 300.., errors: 100..}
  split:
    label: {en: 25 for each server, zh: 每个实例 25 个}
    with: &uneven
      instances: 4
      rate_limit: {algorithm: sliding-log, per_second: 25}
      script:
        - {read: 1..200, rate: 56, for: 2s, instance: 1}
        - {at: 10ms, read: 201..300, rate: 8, for: 2s, instance: 2}
        - {at: 50ms, read: 301..400, rate: 8, for: 2s, instance: 3}
        - {at: 90ms, read: 401..500, rate: 8, for: 2s, instance: 4}
    expect: {requests@1s: 80, refused: 50..}
  shared:
    label: {en: "100 for all, in Redis", zh: 在 Redis 里共用 100 个}
    with: {<<: *uneven, rate_limit: {algorithm: sliding-log, shared: on}}
    expect: {errors: 0, rate.reply - requests: 0}

  open:
    label: {en: let all in, zh: 全部放行}
    with: &away
      instances: 4
      rate_limit: {algorithm: sliding-log, shared: on}
      script: [&flood {read: 1..900, rate: 250, for: 3s}, &down {at: 1s, redis: down}]
    expect: {db_queries@0s: 100, db_queries@2s: 250}
  closed:
    label: {en: refuse all, zh: 全部拒绝}
    with: {<<: *away, rate_limit.without_redis: closed}
    expect: {answered@2s: 0, db_queries@2s: 0}
  whole:
    label: {en: 100 on each server, zh: 每个实例 100 个}
    with: {<<: *away, script: [*flood, *down, {at: 1s, change: {rate_limit.shared: off}}]}
    expect: {db_queries@2s: 250, refused@2s: 0}
  local:
    label: {en: 25 on each server, zh: 每个实例 25 个}
    with: {<<: *away, rate_limit.without_redis: local}
    expect: {errors - refused: 0}

steps:
  - id: window
    run: inside
    show: door
    score: &score [admitted_peak, refused, errors]
    code: overload.fixedWindow.take
    captions:
      - {at: rate.refuse, en: this second's 100 are used up, zh: 这一秒的 100 个用完了}
      - {at: read.start@1.3s, spot: server, en: "a new window, and a new 100", zh: 新的窗口，又有 100 个}
    en: >-
      A museum sells 100 tickets for each hour. That is a **fixed window**: one counter, set back to
      zero by the clock. Ours lets in {{rate_limit.per_second}} reads a second, which the DB can just finish before
      the callers leave. A burst of 300 comes, {{refused}} are refused, and the rest are answered.
    zh: 景区按整点分时段售票，每个时段 100 张。这就是**固定窗口**：一个计数器，到点清零。我们每秒放行 {{rate_limit.per_second}} 个读请求，数据库刚好能在调用方超时之前处理完。突然来了 300 个，{{refused}} 个被拒绝，其余的全部成功。

  - id: edge
    run: fixed
    score: *score
    code: overload.fixedWindow.take
    captions:
      - {at: rate.refuse, en: this second's 100 are used up, zh: 这一秒的 100 个用完了}
      - {at: rate.admit#101, en: the edge sets the count back to 0, zh: 过了边界，计数清零}
      - {at: db.error#20, en: "they were let in, and time out here", zh: 放进来了，却在这里超时}
    predict:
      en: The same 300 reads in 0.4s, and the same limit of {{rate_limit.per_second}} a second. But now they come from 0.8s to 1.2s. What is the most that get in within one second?
      zh: 还是 0.4 秒内来 300 个请求，限流还是每秒 {{rate_limit.per_second}} 个，只是这次从第 0.8 秒持续到第 1.2 秒。一秒之内最多会放进来多少个？
      of: admitted_peak
      settled: rate.admit#200
      options:
        - {is: ..110, en: "100", zh: 100 个}
        - {is: 111..170, en: about 140, zh: 140 个左右}
        - {is: 171..250, en: "200", zh: 200 个}
        - {is: 251.., en: all 300, zh: 全部 300 个}
    en: >-
      100 get in just before the edge, and 100 more just after. {{errors - refused}} reads were
      let in only to time out in the DB's queue. Yet a dashboard that counts by the second shows a
      peak of {{db_peak_qps}}, for it has the same edges.
    zh: "边界前放了 100 个，边界后又放了 100 个，这就是**临界问题**。{{errors - refused}} 个请求被放了进来，却在数据库的队列里超时。可是按秒统计的监控上，峰值只有 {{db_peak_qps}}，因为监控和限流器用的是同一条边界。"

  - id: slide
    run: two_bursts
    score: *score
    code: overload.slidingLog.take
    captions:
      - {run: short, at: rate.refuse@3.2s, en: a harmless burst is refused, zh: 无害的突发也被拒绝了}
      - {run: halved, at: rate.refuse@3.2s, en: a harmless burst is refused, zh: 无害的突发也被拒绝了}
      - {run: long, at: rate.admit#200, en: all 200 are spent at once, zh: 200 个名额一下子用光}
      - {run: slid, at: rate.refuse@1.02s, en: "no edge: the first 100 still count", zh: 没有边界，前 100 个仍然算数}
      - {run: slid, at: rate.admit#180, en: the harmless burst gets in, zh: 无害的突发全部放行}
    goal:
      en: Mend the limiter. No second, wherever it begins, may let in more than 100. And at 3.2s comes a harmless burst of 80, which must all get in.
      zh: 来修这个限流器。不管从哪一刻算起，一秒内放行的都不能超过 100 个。另外，第 3.2 秒还有一波无害的突发，共 80 个，必须全部放行。
      reach:
        admitted_peak: {is: ..100, en: let in within a second, zh: 一秒内最多放行}
        refused@3s: {is: 0, en: refused in that burst, zh: 这一波里被拒绝的}
      solution: slid
      choices:
        - run: short
          en: "Ten short windows, of 10 each"
          zh: 把一秒切成十个窗口，每个 10 个
          why:
            en: The edges matter less. But a quiet window's reads cannot be saved for the next, so {{refused@3s}} of the harmless 80 are refused.
            zh: 边界的影响是小了。可空闲窗口的名额攒不下来，无害的 80 个里有 {{refused@3s}} 个被拒绝。
        - run: slid
          en: "Look back 1s from each read"
          zh: 每来一个请求，就往回数一秒
        - run: halved
          en: "50 a window, so two make 100"
          zh: 每个窗口只放 50 个，两个正好 100
          why:
            en: The bound holds, but only by giving up half of the capacity all day. {{refused@3s}} of the harmless 80 are refused.
            zh: 上限是守住了，代价是全天都只用一半的容量。无害的 80 个里有 {{refused@3s}} 个被拒绝。
        - run: long
          en: "Fewer edges: 200 in each 2s"
          zh: 减少边界，每 2 秒放 200 个
          why:
            en: Nothing spreads a window's reads over it. The burst takes all {{admitted_peak}} at once, with no need of an edge.
            zh: 窗口并不会把名额均匀摊开。这波突发一口气拿走了 {{admitted_peak}} 个，连边界都用不着。
    en: >-
      This is a **sliding window**, kept as a **log** of when each read got in. It is exact, but
      holds an entry for each: a limit of 10,000 for a million users can be ten billion entries.
    zh: 这就是**滑动窗口**，这里用**日志**实现：记下每个请求放行的时间。它很精确，但每个请求都要占一条记录：一百万用户、每人限一万次，最多就是一百亿条。

  - id: counter
    run: counter
    show: {picture: door, against: log}
    score: *score
    code: overload.slidingCounter.take
    captions:
      - {at: rate.admit#101, en: the last window's weight begins to fall, zh: 上一个窗口的权重开始下降}
    en: >-
      The cheap sliding window has two **counters**: this window's and the last one's. At 1.2s,
      the past second still covers 80% of the last window, so it counts 80 of those 100. That is a
      guess. It lets in {{admitted_peak}} within a second, and here the DB copes.
    zh: 省内存的滑动窗口只用两个**计数器**：当前窗口的和上一个窗口的。在第 1.2 秒往回看一秒，还盖着上一个窗口的 80%，就把那 100 个算作 80 个。这只是估算，一秒内放行了 {{admitted_peak}} 个，这次数据库扛住了。

  - id: fool
    run: waves
    show: door
    settings:
      - {path: script.2.at, en: Second wave comes at, zh: 第二波到达的时间, choices: [1s, 1.2s, 1.4s, 1.6s, 1.8s, 2s, 2.5s]}
    score: *score
    code: overload.slidingCounter.take
    captions:
      - {run: wave_late, at: rate.admit#101, en: it takes the first wave to be mostly gone, zh: 它以为第一波已经滑出去大半}
    goal:
      en: Now fool the two counters. A wave of 100 reads comes at 0.9s. Time a second wave of 100, so that at least 170 get in within one second.
      zh: 现在换你来骗过这两个计数器。第一波 100 个请求在第 0.9 秒到达。给第二波的 100 个挑个时间，让一秒之内至少放行 170 个。
      reach:
        admitted_peak: {is: 170.., en: let in within a second, zh: 一秒内最多放行}
      solution: wave_late
      not_yet:
        en: When does the first wave count for little, though it is less than a second old?
        zh: 什么时候第一波的权重已经很小，可它过去还不到一秒？
      tempting:
        - run: wave_at_edge
          why:
            en: That fools a fixed window. Here, just after the edge, the last window counts in full, and all {{refused}} are refused.
            zh: 这招骗得过固定窗口。可在这里，刚过边界时上一个窗口是全额计入的，{{refused}} 个全被拒绝。
        - run: wave_too_late
          why:
            en: They all get in, and rightly. The waves are over a second apart, so no one second has both.
            zh: 是全部放行了，但放得没错：两波相隔超过一秒，没有哪一秒同时包含它们。
    en: >-
      {{admitted_peak}}. The counter supposes that the last window's reads were evenly spread, and these all came at
      its end. It is close for ordinary traffic, but it is no promise against someone who aims.
    zh: "{{admitted_peak}} 个。计数器假设上一个窗口的请求是均匀分布的，而第一波全挤在窗口末尾。对正常流量它估得很准，但防不住存心钻空子的人。"

  - id: tokens
    run: tokens
    show: door
    score: *score
    code: [overload.tokenBucket.take, overload.tokenBucket.refill]
    captions:
      - {at: rate.refuse, en: "the bucket is empty: now only the drip", zh: 桶空了，只能等令牌一个个补}
    predict:
      en: Back to the 300 reads in 0.4s. A **token bucket** has no windows. This one starts full, with {{rate_limit.burst}} tokens, and gains {{rate_limit.per_second}} a second. What is the most that get in within one second?
      zh: 回到 0.4 秒内的那 300 个请求。**令牌桶**没有窗口。这个桶一开始是满的，有 {{rate_limit.burst}} 个令牌，每秒补充 {{rate_limit.per_second}} 个。一秒之内最多会放进来多少个？
      of: admitted_peak
      settled: read.start@1.8s
      options:
        - {is: ..110, en: "100", zh: 100 个}
        - {is: 111..179, en: about 150, zh: 150 个左右}
        - {is: 180.., en: "200", zh: 200 个}
    en: >-
      {{admitted_peak}}: the 100 saved, 40 earned during the burst, and a few later reads. At worst it is
      **size + rate × time**, so you choose the burst apart from the rate. And tokens keep coming, so the
      readers after the burst get in. The log shut them out until 1.8s.
    zh: "{{admitted_peak}} 个：攒下的 100 个，突发期间补的 40 个，再加上随后的几个。上限是**容量 + 速率 × 时间**，所以突发量和速率可以分开设。而且桶里一直在补令牌，突发之后的请求马上就能进；刚才的滑动日志却把它们一直挡到第 1.8 秒。"
    expect: {rate.admit - log.rate.admit: 50..}

  - id: leaky
    run: leaky
    show: door
    score: [admitted_peak, refused, max_ms]
    code: [overload.leakyBucket.take, overload.leakyBucket.book]
    captions:
      - {at: rate.wait#40, en: they queue here and leave 10 ms apart, zh: 在这里排队，每 10 ms 放一个}
      - {at: rate.refuse, en: the queue is full, zh: 队列满了}
      - {at: read.start@1.6s, spot: db, en: "an even flow: nobody queues here", zh: 匀速到达，这里没人排队}
    en: >-
      A **leaky bucket** makes reads wait, and lets out one every 10 ms. The others can only
      refuse; this one smooths, and the DB never has a queue. The callers pay instead, with up to {{max_ms}} ms. A
      full queue takes its length over the rate, so keep that under their timeout.
    zh: "**漏桶**让请求排队，每 10 ms 放出一个。别的算法只会拒绝，它却能把流量削平，数据库前面始终没人排队。代价由调用方承担，最慢的等了 {{max_ms}} ms。排完整个队列的时间是队列长度除以速率，要让它小于调用方的超时。"

  - id: compare
    run: leaky
    show: {picture: door, against: [fixed, log, counter, tokens]}
    score: *score
    code: overload.Limiter.Admit
    captions:
      - {at: read.start@1s, spot: server, en: two of them have an edge here, zh: 有两种算法在这里遇到边界}
    en: >-
      One burst, and five meanings of "100 a second". A fixed window will do for a rough quota, and a log
      for a small, strict one, such as logins. A token bucket suits most APIs; a leaky one, a backend that can take no burst.
    zh: 同一波突发，五种“每秒 100 个”。粗略的配额用固定窗口就够；登录次数这类量小又要严格的，用滑动日志；大多数接口适合令牌桶；下游一点突发都受不了，就用漏桶。

  - id: fleet
    run: fleet
    show: scene
    score: *score
    code: overload.slidingLog.take
    captions:
      - {at: rate.admit#300, en: "each has seen only 75, so all pass", zh: 每个实例只看到 75 个，全部放行}
      - {at: db.error#40, en: "one DB gets them all, and they time out", zh: 数据库只有一个，请求排到超时}
    predict:
      en: The service grows to {{instances}} servers, which take turns. Each runs the exact sliding log, at {{rate_limit.per_second}} a second. The burst of 300 comes again. How many are refused?
      zh: 服务扩容到 {{instances}} 个实例，轮流接请求。每个实例都用精确的滑动日志，每秒 {{rate_limit.per_second}} 个。那 300 个请求又来了，会拒绝多少个？
      of: refused
      settled: rate.admit#300
      options:
        - {is: 0, en: none, zh: 一个也不拒绝}
        - {is: 1..150, en: about 100, zh: 100 个左右}
        - {is: 151.., en: about 200, zh: 200 个左右}
    en: >-
      Each server counts in its own memory, so the limit is really 400, and it rises with each server
      that you add. {{errors}} reads time out. A limit on each server protects that server. It does not
      protect what they all share.
    zh: 每个实例都在自己的内存里计数，所以真正的上限是 400，而且每加一个实例就涨一截。{{errors}} 个请求超时了。**单机限流**保护的是实例自己，保护不了大家共用的数据库。

  - id: shared
    run: shared
    twin: split
    score: [redis_calls, refused]
    code: overload.slidingLog.takeShared
    captions:
      - {run: split, at: rate.refuse#5, en: "server 1 refuses, while three have room", zh: 实例 1 在拒绝，另外三个还有富余}
      - {at: read.start@1.2s, spot: redis, en: every read asks here first, zh: 每个请求都先来这里问}
    en: >-
      You could give each server 25. But let one big client stick to server 1, and {{split.refused}} reads
      are refused, with only {{requests@1s}} a second in all. A **shared limit** counts in Redis, where one Lua script
      checks and adds. It refuses none, and costs every read one more round trip.
    zh: 可以给每个实例分 25 个。但只要有个大客户一直连着实例 1，总共每秒才 {{requests@1s}} 个请求，也有 {{split.refused}} 个被拒绝。**分布式限流**把计数放在 Redis 里，用一个 Lua 脚本完成判断和累加。这次一个都没拒绝，代价是每个请求多一次往返。

  - id: redis-away
    run: open
    show: door
    score: *score
    code: overload.Limiter.admitShared
    captions:
      - {run: open, at: db.wait@1.8s, en: no limit and no cache at once, zh: 限流和缓存同时没了}
      - {run: closed, at: rate.refuse@1.8s, en: "all are refused, and the DB is idle", zh: 全部拒绝，数据库却闲着}
      - {run: whole, at: db.wait@1.8s, en: four limits of 100 stop nothing, zh: 四个 100 加起来，什么也没拦住}
      - {run: local, at: rate.refuse@1.8s, en: each server holds its own share, zh: 每个实例守住自己那一份}
    goal:
      en: Now the limiter needs Redis. {{script.1.rate}} reads a second come to {{instances}} servers, the DB can do 120, and at 1s Redis goes down. What should a server do with a read that it cannot count?
      zh: 现在限流器依赖 Redis 了。{{instances}} 个实例每秒共收到 {{script.1.rate}} 个请求，数据库每秒能处理 120 次，第 1 秒 Redis 宕机。查不到计数时，实例该怎么办？
      reach:
        db_queries@2s: {is: ..120, en: DB queries a second, zh: 每秒查库次数}
        answered@2s: {is: 80.., en: answers a second, zh: 每秒成功的请求}
      solution: local
      choices:
        - run: open
          en: "Let it in, to stay available"
          zh: 直接放行，可用性优先
          why:
            en: That is failing open, and it suits a quota. But this limit guards the DB, which now gets {{db_queries@2s}} queries a second, just when the cache has gone too.
            zh: 这叫 fail open，适合只是做配额的限流。可这个限流是保护数据库的：缓存没了，限流也没了，数据库每秒收到 {{db_queries@2s}} 次查询。
        - run: closed
          en: "Refuse it, to keep the DB safe"
          zh: 直接拒绝，数据库的安全优先
          why:
            en: That is failing closed, and it suits paid texts or password guesses. Here it turns Redis's outage into ours, with {{answered@2s}} answers from a healthy DB.
            zh: 这叫 fail closed，适合发短信、试密码这类场景。用在这里，Redis 的故障就成了整个服务的故障：数据库好好的，成功的请求却是 {{answered@2s}} 个。
        - run: local
          en: "Count in memory, to 25 a second"
          zh: 改在本机计数，每秒 25 个
        - run: whole
          en: "Count in memory, to the same 100"
          zh: 改在本机计数，仍是每秒 100 个
          why:
            en: Four servers at 100 each is a limit of 400. Nobody is refused, and the DB gets {{db_queries@2s}} queries a second.
            zh: 四个实例各 100 个，上限就成了 400。谁也没被拒绝，数据库每秒收到 {{db_queries@2s}} 次查询。
    en: >-
      Each server falls back on its own share. That is unfair to a busy one, but it is good enough for an
      outage. Give the call a short timeout too: if Redis hangs, every read waits it out.
    zh: 每个实例退回到自己的那一份，用单机限流兜底。这对忙的实例不公平，但撑过故障足够了。这次调用的超时也要设短：Redis 一旦无响应，每个请求都得等满它。

interview:
  question:
    en: Design a rate limiter for a service that runs on many servers. Where does the count live, and what can go wrong?
    zh: 给一个多实例的服务设计限流。计数放在哪里？可能出什么问题？
  answer:
    en: |-
      First I ask what it protects. To protect each server, a token bucket in its own memory is enough. For a user's quota or a shared database, such limits multiply with the servers, and dividing them refuses too early when traffic is uneven.
      So I count in Redis, and check and update in one Lua script, with a TTL on the key. I'd use a token bucket, which sets the burst apart from the rate. A fixed window is simpler, but passes double across its edge. A sliding log is exact, but stores every request.
      That costs a round trip for each request, and makes Redis a dependency. I give the call a short timeout, and when it fails each server falls back on its own share. A refused caller gets a 429 with Retry-After.
    zh: |-
      我会先问限流保护的是什么。保护实例自己，本机内存里一个令牌桶就够了。如果是用户配额或者共用的数据库，单机限额会随实例数成倍增加；按实例均分，流量不均时又会误伤。
      所以我把计数放在 Redis 里，用一个 Lua 脚本完成判断和更新，并给 key 设上过期时间。算法选令牌桶，突发量和速率可以分开设；固定窗口更简单，但边界处会放过两倍；滑动日志精确，但每个请求都要存。
      代价是每个请求多一次往返，还多了对 Redis 的依赖。所以调用的超时要短，失败时退回单机限流兜底。被拒绝的请求返回 429，并带上 Retry-After。
  follow_ups:
    - question:
        en: A limiter in Redis sends GET, compares the count, and then sends INCR. What is wrong with that?
        zh: 一个基于 Redis 的限流器先 GET，比较计数，再 INCR。有什么问题？
      answer:
        en: Many servers can read 99 before any adds, and all pass. Judge by INCR's own reply, and set the TTL in the same script, or a crash leaves a key that never expires.
        zh: 多个实例可能都读到 99，然后全部放行。应该直接用 INCR 的返回值判断，并在同一个脚本里设置过期时间，否则中途崩溃会留下永不过期的 key。
    - question:
        en: A token bucket in Redis needs the time. Whose clock should it use?
        zh: 放在 Redis 里的令牌桶需要当前时间，该用谁的时钟？
      answer:
        en: Redis's, by calling TIME in the script, since the servers' clocks differ. If you pass the time in, never let the stored one go backwards.
        zh: 用 Redis 的，在脚本里调用 TIME，因为各实例的时钟有偏差。如果时间由调用方传入，就要保证存下的时间不会倒退。
    - question:
        en: A shared rate limit is one key in Redis, and that key has become too hot. What now?
        zh: 分布式限流的计数是 Redis 里的一个 key，它成了热点，怎么办？
      answer:
        en: More shards won't help one key. Let each server take tokens in batches, and put a loose local limit in front, so that a flood never reaches Redis. Batches cost some accuracy.
        zh: 加分片帮不了单个 key。让每个实例从令牌桶里成批领取，再在前面放一道宽松的单机限流，别让洪峰打到 Redis。成批领取会损失一些精度。
