id: overload
title: {en: Retry storms and overload, zh: 重试风暴与过载}
question:
  en: The DB was slow for two seconds. Why is it still down?
  zh: 数据库只慢了两秒，为什么到现在还没恢复？

scenario:
  until: 10s
  db: {rows: 1000, latency: 50ms, pool: 5}
  clients: {timeout: 500ms, retries: 3}
  script:
    - &misses {read: 11..1000, rate: 70, for: ever}
    - &hits {read: 1..10, rate: 30, for: ever}
    - &warm {warm: 1..10}
    - &slow {at: 1s, change: {db.latency: 400ms}}
    - &fast {at: 3s, change: {db.latency: 50ms}}

runs:
  hiccup:
    label: {en: one read, zh: 一个请求}
    with: {clients.backoff: 50ms, until: 200ms, script: [{read: 11}, {at: 0.5ms, db: down}, {at: 70ms, db: up}]}
    expect: {errors: 0, retries: 1, db_queries: 2}
  once:
    label: {en: no retries, zh: 不重试}
    with: {clients.retries: off}
    expect: {last_error_s: 3, answered@9s: 100, db_queries@0s: 70}
  storm:
    label: {en: 3 instant retries, zh: 立即重试 3 次}
    expect: {errors@0s: 0, answered@9s: 30, db_queries@9s: 280}
  light:
    label: {en: "the same, with fewer misses", zh: 同样重试，未命中更少}
    with: {script.1.rate: 20}
    expect: {errors: 0, retries: 1.., retries@7s: 0}
  polite:
    label: {en: 3 retries with backoff, zh: 退避后重试 3 次}
    with: {clients: {backoff: 200ms, jitter: on}}
    expect: {answered@9s: 30, db_queries@9s: 260..300, p99_ms - storm.p99_ms: 1..}
  budget:
    label: {en: retry budget, zh: 重试预算}
    with: {clients.budget: 10%}
    expect: {last_error_s: ..4, db_peak_qps: ..100}
  one_retry:
    label: {en: 1 retry, zh: 只重试 1 次}
    with: {clients.retries: 1}
    expect: {db_queries@9s: 140}
  impatient:
    label: {en: a 200ms timeout, zh: 超时改成 200ms}
    with: {clients.timeout: 200ms}
    expect: {db_queries@9s: 280}
  doubled:
    label: {en: twice the DB, zh: 数据库扩容一倍}
    with: {db.pool: 10}
    expect: {db_queries@9s: 280}
  outage:
    label: {en: no retry budget, zh: 不设重试预算}
    with: &outage
      until: 2.5s
      clients.backoff: 200ms
      script: [*misses, *hits, *warm, {at: 0.5s, db: down}, {at: 1s, db: up}]
    expect: {errors: 0}
  outage_budget:
    label: {en: retry budget, zh: 重试预算}
    with: {<<: *outage, clients.budget: 10%}
    expect: {errors: 10..35}
  long_queue:
    label: {en: a queue of 100, zh: 队列 100}
    with: &spiky
      db.queue: 100
      script: [*misses, *hits, *warm, *slow, *fast, {at: 0.2s, read: 901..925}]
    expect: {answered@9s: ..30, errors@0s: 0}
  short_queue:
    label: {en: a queue of 5, zh: 队列 5}
    with: {<<: *spiky, db.queue: 5}
    expect: {errors@9s: 0}
  fitting_queue:
    label: {en: a queue of 30, zh: 队列 30}
    with: {<<: *spiky, db.queue: 30}
  full_queue:
    label: {en: a queue of 50, zh: 队列 50}
    with: {<<: *spiky, db.queue: 50}
  shed:
    label: {en: a short DB queue, zh: 数据库短队列}
    with: {db.queue: 10}
    expect: {last_error_s: ..4, refused: 100..}
  burst:
    label: {en: all wait equally long, zh: 等待时间都一样}
    with: &burst {until: 8s, db.queue: 10, clients.backoff: 1s, script: [{read: 1..200}]}
    expect: {errors: 140, answered@0s: 15, answered@1s: 15}
  burst_jitter:
    label: {en: "jitter: random waits", zh: 加抖动：随机等待}
    with: {<<: *burst, clients.jitter: on}
    expect: {errors: 0}
  limited:
    label: {en: rate limit, zh: 限流}
    with: &limited {rate_limit: {per_second: 105, burst: 10}}
    expect: {last_error_s: ..5, errors@0s: 0}
  popular:
    label: {en: rate limit, zh: 限流}
    with: {<<: *limited, until: 5s, script: &popular [*misses, *hits, *warm, {at: 1s, change: {script.2.rate: 130}}]}
    expect: {answered@4s: 100..110, errors@4s: 85..105}
  popular_shed:
    label: {en: a short DB queue, zh: 数据库短队列}
    with: {db.queue: 10, until: 5s, script: *popular}
    expect: {errors: 0, answered@4s: 200}

steps:
  - id: retry
    run: hiccup
    code: overload.call.run
    captions:
      - {at: db.error, en: the query fails, zh: 查询失败了}
      - {at: read.done, en: a second try gets the answer, zh: 再试一次，成功了}
    en: >-
      If a call drops, you dial again. Here a query fails, the client **retries**, and the user
      never knows: {{db_queries}} queries, {{errors}} errors. That is why so many libraries retry.
      But think of a whole town redialling one busy number.
    zh: 电话断了，就再拨一次。这里第一次查询失败，客户端**重试**，用户毫无察觉：查库 {{db_queries}} 次，报错 {{errors}} 次。所以很多类库都自带重试。可要是全城的人都在重拨同一个占线的号码呢？

  - id: blip
    run: once
    until: read.start@5.5s
    code: Aside.load
    captions:
      - {at: settings.change, spot: db, en: the DB turns slow, zh: 数据库变慢了}
      - {at: read.error#30, en: readers time out in the queue, zh: 请求排队排到超时}
      - {at: read.start@4.8s, spot: db, en: "fast again, and the queue has gone", zh: 速度恢复，队列也排空了}
    en: >-
      First, no retries. Each second {{script.2.rate}} reads hit and {{script.1.rate}} miss, and
      the DB can do 100. It is slow for two seconds, and {{errors}} reads reach
      their {{clients.timeout}} timeout. Then the queue drains and all is well. Could retries have
      saved those reads?
    zh: 先看不重试的情况。每秒 {{script.2.rate}} 个请求命中，{{script.1.rate}} 个未命中，数据库每秒能处理 100 次。它慢了两秒，{{errors}} 个请求等满 {{clients.timeout}} 后超时。随后队列排空，一切如常。加上重试，能救回这些请求吗？

  - id: storm
    run: storm
    twin: once
    until: read.start@9.9s
    score: [db_queries, retries, errors]
    code: overload.call.run
    captions:
      - {at: settings.change, spot: db, en: the DB is slow for 2 s, zh: 数据库慢了两秒}
      - {run: once, at: read.start@4.8s, spot: db, en: fast again; the queue has gone, zh: 速度恢复，队列排空}
      - {at: read.start@8s, spot: db, en: "fast again, but retries keep it swamped", zh: 速度恢复了，却被重试压着}
    predict:
      en: The same two slow seconds, but a read that fails is retried up to {{clients.retries}} times. Without retries, {{once.errors}} reads failed. How many now?
      zh: 同样是慢两秒，但失败的请求最多重试 {{clients.retries}} 次。不重试时有 {{once.errors}} 个请求失败，现在呢？
      of: errors
      options:
        - {is: ..49, en: almost none, zh: 几乎没有}
        - {is: 50..249, en: about as many, zh: 差不多}
        - {is: 250.., en: several times as many, zh: 好几倍}
    en: >-
      The DB has been fast again since {{script.5.at}}, and still only the {{answered@9s}} hits
      are answered. {{now.read.error}} reads have failed, with no end in sight. This is a
      **retry storm**: the trigger has gone, and the retries have taken its place.
    zh: 数据库从第 3 秒起就恢复了速度，可每秒成功的仍然只有命中缓存的那 {{answered@9s}} 个。已经有 {{now.read.error}} 个请求失败，而且看不到头。这就是**重试风暴**：最初的诱因早就没了，现在压垮数据库的是重试本身。
    expect: {now.read.error / once.errors: 3..}

  - id: amplify
    run: light
    twin: storm
    from: read.start@2s
    until: read.start@9.9s
    score: [db_queries, retries, errors]
    code: overload.call.run
    captions:
      - {at: settings.change#2, spot: db, en: the slow spell ends, zh: 数据库不慢了}
      - {at: read.start@6s, spot: db, en: "20 misses × 4 tries fit: the queue drains", zh: 20 个未命中各试 4 次，扛得住：排空了}
      - {run: storm, at: read.start@8s, spot: db, en: "70 misses × 4 tries are too many: it stays", zh: 70 个未命中各试 4 次，太多：排不空}
    en: >-
      Each miss now makes four attempts, so {{storm.script.1.rate}} queries a second have become
      {{storm.db_queries@9s}}. Each queues until it has too little time left, fails, and comes back.
      Our DB finishes a query whose caller has gone, so it is busy and useless. At
      {{script.1.rate}} misses a second, four times would fit, and the storm dies.
    zh: 现在每个未命中都要试四次，每秒 {{storm.script.1.rate}} 次查询变成了 {{storm.db_queries@9s}} 次。每次都排到时间不够用，失败，再回来排。调用方走了，这个数据库还会把查询做完，所以它很忙，却全是白忙。如果每秒只有 {{script.1.rate}} 个未命中，放大到四倍也扛得住，风暴就会自己平息。

  - id: backoff
    run: polite
    twin: storm
    until: read.start@9.9s
    score: [db_queries, retries, errors]
    code: overload.call.backOff
    captions:
      - {at: read.start@3.5s, en: each waits a while before it retries, zh: 每次重试之前先等一会儿}
      - {at: read.start@8s, spot: db, en: "later, but just as many: still swamped", zh: 来得晚了，却一个没少：照样过载}
    predict:
      en: "The usual advice is **backoff** with **jitter**: wait up to {{clients.backoff}}, at random, and double that for each retry. Does it end the storm?"
      zh: 常见的建议是**指数退避**加**抖动**：重试前随机等一会儿，最多 {{clients.backoff}}，之后每次上限翻倍。这能平息风暴吗？
      of: answered@9s
      settled: read.start@8s
      options:
        - {is: 90.., en: "yes", zh: 能}
        - {is: 45..89, en: it halves it, zh: 能减轻一半}
        - {is: ..44, en: "no", zh: 不能}
    en: >-
      The DB still gets {{db_queries@9s}} queries a second. New reads keep coming, and each
      still makes four attempts. While this one waits, an older one's wait ends. Backoff changes
      when the retries come, and not how many.
    zh: 数据库每秒仍然收到 {{db_queries@9s}} 次查询。新请求源源不断，每个照样试四次；这个请求在等的时候，更早的那个正好等完了。退避改变的是重试的时间，而不是次数。

  - id: budget
    run: storm
    score: [db_queries, retries, errors]
    code: overload.call.retry
    captions:
      - {run: one_retry, at: read.start@8s, spot: db, en: "70 misses × 2 tries are still too many", zh: 70 个未命中各试 2 次，还是太多}
      - {run: impatient, at: read.start@8s, spot: db, en: "they fail sooner, and return sooner", zh: 失败得更快，回来得也更快}
      - {run: doubled, at: read.start@8s, spot: db, en: twice the DB is swamped too, zh: 扩容一倍，照样被压着}
      - {run: budget, at: read.error#30, en: "the budget is spent: they fail, and do not retry", zh: 预算用完：直接失败，不再重试}
      - {run: budget, at: read.start@7s, spot: db, en: the queue has gone; all are now answered, zh: 队列排空，现在全部成功}
    goal:
      en: The review of the outage has four proposals. Each second {{script.2.rate}} reads hit and {{script.1.rate}} miss, and the DB can do 100. Pick the one that lets the storm die.
      zh: 故障复盘会上有四个提议。每秒 {{script.2.rate}} 个请求命中、{{script.1.rate}} 个未命中，数据库每秒能处理 100 次。选一个能让风暴平息的。
      reach:
        errors@9s: {is: 0, en: failed in the last second, zh: 最后一秒的失败数}
      solution: budget
      choices:
        - run: one_retry
          en: Retry once, and not three times
          zh: 重试从三次减到一次
          why:
            en: When every query times out, one retry each still doubles the load. {{db_queries@9s}} queries a second do not fit in 100, so the queue never drains.
            zh: 所有查询都超时的时候，各重试一次也是翻倍。每秒 {{db_queries@9s}} 次查询，仍然超过 100，队列永远排不空。
        - run: doubled
          en: Double the size of the DB
          zh: 把数据库扩容一倍
          why:
            en: It can now do 200 a second, nearly three times the usual load. But the storm is four times the usual load, {{db_queries@9s}} a second.
            zh: 现在每秒能处理 200 次，接近平时负载的三倍。可风暴是平时的四倍，每秒 {{db_queries@9s}} 次。
        - run: impatient
          en: Fail fast, with a 200 ms timeout
          zh: 快速失败，超时改成 200 ms
          why:
            en: A read that fails sooner is retried sooner. Each miss still makes four attempts, {{db_queries@9s}} a second, and each has less time.
            zh: 失败得快，重试得也快。每个未命中还是试四次，每秒 {{db_queries@9s}} 次，而且每次的时间更不够用了。
        - run: budget
          en: Allow one retry per ten reads
          zh: 每十个请求只许重试一次
    en: >-
      This is a **retry budget**: each new read earns a tenth of a retry. {{storm.retries}} retries became
      {{retries}}. However many reads fail, the misses and their retries still fit in the DB.
    zh: 这就是**重试预算**：每个新请求攒下十分之一次重试的额度。重试从 {{storm.retries}} 次降到 {{retries}} 次。不管失败多少，未命中加上重试都在数据库的容量之内。

  - id: budget-cost
    run: outage_budget
    twin: outage
    score: [retries, errors]
    code: overload.call.retry
    captions:
      - {at: db.down, en: the DB is away for half a second, zh: 数据库断了半秒}
      - {at: read.error#15, en: "no budget left, so these fail", zh: 预算用完，这些请求失败了}
      - {run: outage, at: read.start@2s, en: here retries saved every read, zh: 这边靠重试全部救了回来}
    en: >-
      A budget cannot know which failures are brief. Here the DB is away for half a second. With
      backoff and no budget, the retries outlast that, and no read fails. The
      budget runs dry, and {{errors}} fail that another try would have saved.
    zh: 预算分不清哪些故障只是一瞬间。这次数据库只断了半秒：只退避、不设预算，重试能熬过去，一个也不失败；设了预算，额度很快用完，{{errors}} 个本来再试一次就能成功的请求失败了。

  - id: shed
    run: long_queue
    settings:
      - {path: db.queue, choices: [5, 10, 20, 30, 50, 70, 100]}
    score: [retries, refused, errors]
    code: overload.call.run
    captions:
      - {at: read.start@4s, spot: db, en: this queue is longer than callers will wait, zh: 队太长，调用方等不到头}
      - {run: short_queue, at: read.error#10, en: a healthy DB refuses the burst, zh: 数据库好好的，却拒绝了突发}
      - {run: fitting_queue, at: db.shed#50, en: "the queue is full: the rest are refused at once", zh: 队列满了，其余的立即拒绝}
      - {run: fitting_queue, at: read.start@7s, spot: db, en: recovered; all are answered, zh: 恢复了，全部成功}
    goal:
      en: You may not own the clients. **Load shedding** bounds the DB's queue, and refuses the rest at once. Here a harmless burst comes before the slow spell. Find a bound that takes the burst and ends the storm.
      zh: 客户端未必归你管。**过载丢弃**（load shedding）是给数据库的队列设上限，排不下的立即拒绝。这次变慢之前先有一小波正常的突发。找一个上限，既接得住突发，又能平息风暴。
      reach:
        errors@0s: {is: 0, en: failed in the burst, zh: 突发时的失败数}
        errors@9s: {is: 0, en: failed in the last second, zh: 最后一秒的失败数}
      solution: fitting_queue
      not_yet:
        en: The burst is 25 misses. The DB does 100 a second, and callers wait {{clients.timeout}}. How long does a full queue take?
        zh: 突发是 25 个未命中。数据库每秒处理 100 次，调用方最多等 {{clients.timeout}}。排完整个队列要多久？
      tempting:
        - run: short_queue
          why:
            en: The storm dies. But {{errors@0s}} reads of the burst were refused by a healthy DB, which could have served them in time.
            zh: 风暴是平息了。可突发里有 {{errors@0s}} 个请求被拒绝，而那时数据库很健康，完全来得及处理。
        - run: full_queue
          why:
            en: A queue of 50 takes just the {{clients.timeout}} that callers wait. That leaves no time for the query itself.
            zh: 50 个排完正好是 {{clients.timeout}}，调用方的时间全花在排队上，没给查询本身留下。
    en: >-
      A queue should hold a burst, and no more than the DB can finish before the callers leave. Then whoever
      gets in is answered. There were still {{retries}} retries, but a refusal takes no connection.
    zh: 队列要装得下突发，又要短到调用方超时之前能处理完，这样排进去的就都能成功。重试仍有 {{retries}} 次，但拒绝一个请求并不占用连接。

  - id: jitter
    run: burst_jitter
    twin: burst
    score: [retries, errors]
    code: overload.call.backOff
    captions:
      - {run: burst, at: db.shed#370, en: "all return together, and are refused again", zh: 一起回来，又一起被拒绝}
      - {at: read.done#150, spot: db, en: "they return apart, and fit in", zh: 错开回来，就排得进去}
      - {run: burst, at: read.error#140, en: "{{now.read.error}} run out of retries", zh: "{{now.read.error}} 个请求用完了重试次数"}
    en: >-
      Some bursts are too large for any short queue, and here jitter earns its place.
      {{requests}} misses come at once, and {{burst.answered@0s}} fit. With plain backoff the rest
      return together, the DB idles between waves, and {{burst.errors}} fail. With jitter they
      return apart, and all are answered.
    zh: 突发再大一些，短队列就接不住了，这时抖动就派上用场了。{{requests}} 个未命中同时到达，只排得下 {{burst.answered@0s}} 个。只退避不抖动，其余的会一起回来，两波之间数据库却闲着，最终 {{burst.errors}} 个失败；加了抖动，大家错开回来，全部成功。

  - id: rate-limit
    run: popular
    twin: popular_shed
    until: read.start@4.99s
    score: [db_queries, errors]
    code: overload.tokenBucket.take
    captions:
      - {at: settings.change, spot: clients, en: "more readers come, all for cached rows", zh: 请求变多了，读的都是已缓存的数据}
      - {at: read.start@3.5s, spot: server, en: "refused at the door, though the DB has room", zh: 数据库还有余力，却在入口被拒绝}
    predict:
      en: A **rate limit** at the door, {{rate_limit.per_second}} a second, also ends the storm. Now the DB is well, misses stay at {{script.1.rate}} a second, and hits rise to 130. Do any reads fail?
      zh: 在入口**限流**，每秒放行 {{rate_limit.per_second}} 个，同样能平息风暴。现在数据库很健康，未命中还是每秒 {{script.1.rate}} 个，只是命中的涨到了 130 个。会有请求失败吗？
      of: errors@4s
      settled: read.start@3.5s
      options:
        - {is: 0, en: "no: hits cost the DB nothing", zh: 不会，命中又不查库}
        - {is: 1.., en: "yes, about half", zh: 会，大约一半}
    en: >-
      The limit is a **token bucket**: tokens drip in, and each read takes one, hit or miss. So it
      fails {{errors@4s}} a second that we could have served, where shedding fails none. A rate is a
      guess made in advance, and suits quotas. A full queue is evidence of overload.
    zh: 限流用的是**令牌桶**：令牌匀速补充，不管命不命中，每个请求都要拿走一个。于是每秒有 {{errors@4s}} 个本来处理得了的请求失败，换成过载丢弃则一个都没有。限流值是事先猜的，适合做配额；队列排满，才说明真的过载了。

  - id: compare
    run: limited
    show: {table: [storm, polite, budget, shed, limited], columns: [errors, retries, refused]}
    code: overload.call.retry
    captions:
      - {at: read.error#50, spot: server, en: the door turns the excess away, zh: 多出来的在入口被拒绝}
      - {at: read.start@7s, spot: db, en: so the queue drains, zh: 队列因此排空了}
    en: >-
      The two slow seconds again. Every remedy that works says no to somebody early, so that the
      DB's work goes to callers who are still there. Use them together: a budget, backoff and
      jitter in the client, and a short queue or a bulkhead in front of the DB.
    zh: 回到数据库慢两秒的那次故障。凡是管用的对策，都是尽早放弃一部分请求，让数据库只为还在等的调用方干活。它们要配合使用：客户端设重试预算、退避和抖动，数据库前面放短队列或者舱壁。

interview:
  question:
    en: A database's brief slowdown turned into a long outage. How do retries cause that, and how do you stop it?
    zh: 下游只是短暂变慢，却演变成了长时间故障。重试是怎么造成这种局面的？怎么防？
  answer:
    en: |-
      When calls time out, three retries turn each request into four. If that is more than the database can do, its queue stays too long, so calls keep timing out and keep being retried. The retries now sustain the overload without the trigger.
      Backoff with jitter breaks up waves, but under steady traffic it leaves the number of attempts the same. So in the client I add a retry budget, about a tenth of first attempts. On the server I shed load, with a queue short enough that whatever gets in ends before its timeout. Rate limits I keep for quotas, since a fixed rate knows nothing of cost or health.
      All of these fail some requests early, so that the rest succeed.
    zh: |-
      调用一旦超时，重试三次就把一个请求变成了四个。如果这超过了数据库的容量，队列就一直过长，调用继续超时，继续重试。这时即使诱因消失，重试自己也能把过载维持下去。
      退避加抖动能打散一波波的重试，但流量持续不断时，总次数并没有变。所以在客户端，我会加重试预算，比如不超过首次请求的一成；在服务端做过载丢弃，队列要短到排进去的请求都能在超时之前完成。限流我主要用来做配额，因为固定的速率不了解请求的开销，也不了解下游的状态。
      这些办法都是让一部分请求尽早失败，换取其余的成功。
  follow_ups:
    - question:
        en: To shed load, you bound the queue in front of a DB. How long may it be?
        zh: 为了防过载，你给数据库前面的队列设了上限。这个队列可以设多长？
      answer:
        en: Under capacity times the timeout, less the work itself. At 100 a second, 500 ms and a 50 ms query, that is 45. Leave room for a slower day.
        zh: 要小于“容量乘以扣掉执行时间后的超时”。每秒 100 次、超时 500 ms、查询 50 ms，就是 45 个，还要给变慢留余量。
    - question:
        en: What would you watch, to tell a retry storm from a DB that is merely busy?
        zh: 要分清数据库只是忙，还是陷入了重试风暴，该盯哪些指标？
      answer:
        en: Goodput, the answers that come in time, beside attempts. A DB at full throughput may be serving nobody.
        zh: 对照着看有效吞吐（按时返回的请求）和总尝试次数。数据库吞吐跑满，也可能谁都没服务到。
    - question:
        en: A retry storm is keeping your DB down right now. What do you do?
        zh: 重试风暴已经起来了，数据库一直恢复不了，怎么办？
      answer:
        en: Turn retries off or cut traffic until the queue drains, then restore it in steps.
        zh: 先关掉重试或者切掉一部分流量，等队列排空，再分批恢复。
