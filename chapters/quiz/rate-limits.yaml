lesson: rate-limits
questions:
  - id: rate-limits-edge
    step: edge
    scenario:
      rate_limit: {algorithm: fixed-window, per_second: 50}
      script: [{at: 0.9s, read: 1, count: 120}, {at: 1.1s, read: 1, count: 30}]
    draw: [{rate_limit.per_second: [40, 50, 80]}, {script.2.count: [30, 120]}]
    understood: [rate_limit.algorithm]
    number: {of: admitted_peak}
    en: >-
      A fixed window lets in {{rate_limit.per_second}} reads in each whole second of the clock. {{script.1.count}} reads
      come at 0.9 s, and {{script.2.count}} more at 1.1 s. How many get in altogether?
    zh: 固定窗口按整秒计数，每秒放行 {{rate_limit.per_second}} 个。第 0.9 秒来了 {{script.1.count}} 个请求，第 1.1 秒又来了 {{script.2.count}} 个。一共放行多少个？
    why:
      en: The count goes back to zero at 1 s, so each wave gets up to {{rate_limit.per_second}}. That is {{admitted_peak}} within 0.2 s.
      zh: 计数在第 1 秒清零，所以两波各自最多放行 {{rate_limit.per_second}} 个，0.2 秒内共放行了 {{admitted_peak}} 个。

  - id: rate-limits-weight
    step: counter
    scenario:
      rate_limit: {algorithm: sliding-counter, per_second: 100}
      script: [{at: 0.5s, read: 1, count: 80}, {at: 1.25s, read: 1, count: 150}]
    draw: [{script.1.count: [40, 60, 80]}, {script.2.at: [1.25s, 1.5s, 1.75s]}]
    understood: [rate_limit.algorithm]
    number: {of: rate.admit - script.1.count}
    en: >-
      A sliding window of two weighted counters allows {{rate_limit.per_second}} a second. The window from 0 s to 1 s let in
      {{script.1.count}} reads. The next reads are 150 at once, at {{script.2.at}}. How many of those get in?
    zh: 用两个计数器加权估算的滑动窗口，每秒限 {{rate_limit.per_second}} 个。0 到 1 秒的窗口放行了 {{script.1.count}} 个。之后直到第 {{script.2.at}}，才同时来了 150 个请求。其中能放行多少个？
    why:
      en: Weigh the {{script.1.count}} by the share of their window that the past second still covers. The rest of the {{rate_limit.per_second}} is free, which is {{rate.admit - script.1.count}}.
      zh: 往回看一秒，还盖着上一个窗口的几成，那 {{script.1.count}} 个就按几成算。从 {{rate_limit.per_second}} 个里扣掉它，还剩 {{rate.admit - script.1.count}} 个。

  - id: rate-limits-bucket-bound
    step: tokens
    scenario:
      rate_limit: {per_second: 40, burst: 60}
      script: [{read: 1, rate: 500, for: 1.2s}]
    draw: [{rate_limit.per_second: [40, 100]}, {rate_limit.burst: [30, 60, 150]}]
    number: {of: admitted_peak, within: 2}
    en: >-
      A token bucket holds {{rate_limit.burst}} tokens, gains {{rate_limit.per_second}} a second, and is full. A flood
      of 500 reads a second begins. About how many reach the backend in its first second?
    zh: 令牌桶的容量是 {{rate_limit.burst}}，每秒补充 {{rate_limit.per_second}} 个，现在是满的。每秒 500 个请求的洪峰来了，头一秒大约有多少个打到后端？
    why:
      en: The {{rate_limit.burst}} saved, and what drips in during that second. The run let in {{admitted_peak}}. Size the backend for both, and not for the rate alone.
      zh: 攒下的 {{rate_limit.burst}} 个，加上这一秒里补充的，实测放行 {{admitted_peak}} 个。后端的容量要按两者之和准备，不能只看速率。

  - id: rate-limits-leaky-wait
    step: leaky
    scenario:
      rate_limit: {algorithm: leaky-bucket, per_second: 50, queue: 100}
      script: [{warm: 1}, {read: 1, count: 300}]
    draw: [{rate_limit.per_second: [20, 50, 200]}, {rate_limit.queue: [40, 100]}]
    understood: [rate_limit.algorithm]
    number: {of: max_ms, within: 6%, unit: ms}
    en: >-
      A leaky bucket lets out {{rate_limit.per_second}} reads a second, and its queue holds {{rate_limit.queue}}. 300 reads
      of a cached row come at once. About how long does the slowest take to be answered?
    zh: 漏桶每秒放出 {{rate_limit.per_second}} 个请求，队列能排 {{rate_limit.queue}} 个。300 个请求同时来读一条已缓存的数据，成功的请求里最慢的大约要多久？
    why:
      en: The last in the queue waits for its length over the rate, {{max_ms}} ms in the run. The other {{refused}} found it full, and were refused at once.
      zh: 队尾的请求要等“队列长度除以速率”那么久，实测 {{max_ms}} ms。其余 {{refused}} 个排不进去，立即被拒绝。

  - id: rate-limits-fleet
    step: fleet
    scenario:
      instances: 3
      rate_limit: {algorithm: sliding-log, per_second: 50}
      script: [{read: 1, count: 300}]
    draw: [{instances: [3, 5, 10]}, {rate_limit.per_second: [20, 50]}]
    understood: [rate_limit.algorithm]
    number: {of: admitted_peak}
    en: >-
      Each of {{instances}} servers keeps an exact limit of {{rate_limit.per_second}} a second in its own memory.
      300 reads come at once, spread evenly over them. How many get in?
    zh: "{{instances}} 个实例各自在内存里精确限流，每秒 {{rate_limit.per_second}} 个。300 个请求同时到达，均匀分到各个实例。一共放行多少个？"
    why:
      en: Each lets in up to {{rate_limit.per_second}} of its own share, which makes {{admitted_peak}}. Adding servers raises the limit, and the DB behind them has not grown.
      zh: 每个实例最多放行 {{rate_limit.per_second}} 个，合计 {{admitted_peak}} 个。加实例就等于放宽了限流，可后面的数据库并没有变大。

  - id: rate-limits-strict
    step: compare
    scenario:
      rate_limit: {per_second: 5}
      script: [{at: 0.9s, read: 1, count: 5}, {at: 1.8s, read: 1, count: 5}]
    runs:
      log: {with: {rate_limit.algorithm: sliding-log}, expect: {admitted_peak: 5}}
      fixed: {with: {rate_limit.algorithm: fixed-window}, expect: {admitted_peak: 10}}
      counter: {with: {rate_limit.algorithm: sliding-counter}, expect: {admitted_peak: 9}}
      tokens: {with: {rate_limit.burst: 5}, expect: {admitted_peak: 9}}
    understood: [rate_limit]
    en: A partner bans you if any one second, wherever it begins, has more than 5 of your calls. You want to send 5 at once. Which limiter, set to 5 a second, is safe?
    zh: 合作方规定，任意一秒内调用超过 5 次就封禁。你又希望能一次发出 5 个。都设成每秒 5 个，哪种限流器是安全的？
    options:
      - {right: true, en: A sliding window with a log, zh: 记日志的滑动窗口}
      - en: A sliding window with two counters
        zh: 两个计数器的滑动窗口
        why:
          en: It supposes that the last window's calls were evenly spread. Two waves 0.9 s apart got {{counter.admitted_peak}} in.
          zh: 它假设上一个窗口的调用是均匀的。相隔 0.9 秒的两波，实测放行了 {{counter.admitted_peak}} 个。
      - en: A token bucket that holds 5
        zh: 容量为 5 的令牌桶
        why:
          en: It passes its 5, and then those that drip in. Two waves 0.9 s apart got {{tokens.admitted_peak}} in.
          zh: 桶里的 5 个用完，新补的还能接着用。相隔 0.9 秒的两波，实测放行了 {{tokens.admitted_peak}} 个。
      - en: A fixed window of one second
        zh: 一秒一个的固定窗口
        why:
          en: Your edges are not the partner's. Two waves, one on each side of an edge, got {{fixed.admitted_peak}} in.
          zh: 对方可不按你的边界来数。边界两侧各来一波，实测放行了 {{fixed.admitted_peak}} 个。
    why:
      en: Only the log counts the very second that ends now, so its worst second had {{log.admitted_peak}}. With a limit this small, an entry for each call costs nothing.
      zh: 只有日志数的正好是刚过去的这一秒，所以最坏的一秒也只有 {{log.admitted_peak}} 个。限额这么小，每次调用存一条也不算什么。

  - id: rate-limits-hang
    step: redis-away
    scenario:
      instances: 2
      cache: {enabled: off}
      redis: {timeout: 1s}
      rate_limit: {algorithm: fixed-window, per_second: 100, shared: on}
      script: [{redis: hang}, {read: 1..20, rate: 20}]
    expect: {errors: 0, p50_ms: 1030}
    understood: [instances, cache.enabled, rate_limit]
    en: A service uses Redis only for a shared rate limit, which fails open. Its Redis calls time out after {{redis.timeout}}. Under light traffic, Redis hangs. What do users see?
    zh: 某服务只用 Redis 做分布式限流，出错时放行，Redis 调用的超时是 {{redis.timeout}}。流量不大时，Redis 突然无响应。用户会看到什么？
    options:
      - {right: true, en: Every read is a second slower, zh: 每个请求都慢了一秒}
      - en: Nothing, since the limit fails open
        zh: 毫无察觉，因为出错就放行
        why:
          en: It fails open only once the call has failed, and a hang takes the whole timeout to fail.
          zh: 要等调用失败了才放行，而无响应要等满超时才算失败。
      - en: Every read is refused
        zh: 每个请求都被拒绝
        why:
          en: That is failing closed. Here they are all let in, in the end.
          zh: 那是 fail closed。这里最终都会放行。
      - en: Only reads over the limit are slower
        zh: 只有超出限额的请求变慢
        why:
          en: A server cannot know which those are without asking Redis, so every read asks.
          zh: 不问 Redis 就不知道谁超了限额，所以每个请求都要问。
    why:
      en: The limiter is on every read's path. The median read took {{p50_ms}} ms, and none failed. Give that call a timeout of a few milliseconds, or a breaker.
      zh: 限流器在每个请求的必经之路上。实测耗时中位数是 {{p50_ms}} ms，没有请求失败。这次调用的超时应该只有几毫秒，或者给它加上熔断。
