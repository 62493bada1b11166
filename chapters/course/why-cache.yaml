id: why-cache
number: 1
title: {en: "Why cache?", zh: 为什么要缓存}
question:
  en: When does a cache pay, and when does it cost?
  zh: 缓存什么时候划算，什么时候帮倒忙？

scenario:
  db: {rows: 20000, latency: 10ms}
  redis: {latency: 1ms}
  script:
    - {read: 1..20, rate: 100, for: 4s, pick: uniform}

runs:
  direct:
    label: {en: "one read, no cache", zh: 读一次，没有缓存}
    with: {cache.enabled: off, script: [{read: 7}]}
    expect: {db_queries: 1, max_ms: 10}
  quiet:
    label: {en: 100 reads a second, zh: 每秒 100 次读}
    with: &bare
      <<: &rush
        db.pool: 4
        clients.timeout: 300ms
        script: [{read: 1..20, rate: 100, for: 1.5s}]
      cache.enabled: off
    expect: {errors: 0, max_ms: 10}
  full:
    label: {en: 400 reads a second, zh: 每秒 400 次读}
    with: {<<: *bare, script.1.rate: 400}
    expect: {errors: 0, max_ms: 10, db_peak_in_flight: 4}
  behind:
    label: {en: 450 reads a second, zh: 每秒 450 次读}
    with: {<<: *bare, script.1.rate: 450}
    expect: {errors: 0, max_ms: 150..299}
  tipped:
    label: {en: 500 reads a second, zh: 每秒 500 次读}
    with: {<<: *bare, script.1.rate: 500}
  buried:
    label: {en: "1,000 reads a second", zh: "每秒 1,000 次读"}
    with: {<<: *bare, script.1.rate: 1000}
    expect: {answered@1s: 0}
  swamped:
    label: {en: "rush hour, no cache", zh: 高峰期，没有缓存}
    with: {<<: *bare, script.1.rate: 600}
    expect: {db_queries: 900, errors % requests: 50..70}
  spared:
    label: {en: "rush hour, with a cache", zh: 高峰期，有缓存}
    with: {<<: *rush, script.1.rate: 600}
    expect: {db_queries: 20, errors: 0}
  twice:
    label: {en: one row read twice, zh: 同一条数据读两次}
    with: {script: [{read: 7, count: 2, rate: 1}]}
    expect: {db_queries: 1, redis_hits: 1, max_ms: 12, p50_ms: 1}
  none:
    label: {en: no cache, zh: 不用缓存}
    with: {cache.enabled: off, script: &once [{read: 1..400, rate: 100}]}
    expect: {mean_ms: 10, mean_all_ms: 10}
  unique:
    label: {en: "a cache, no row read twice", zh: 有缓存，数据从不重复}
    with: {script: *once}
    expect: {hits: 0, mean_ms: 12}
  varied:
    label: {en: reads over 400 rows, zh: 读分散在 400 条数据上}
    with: {script.1.read: 1..400}
    expect: {mean_ms: 7..9}
  popular:
    label: {en: reads over 20 rows, zh: 读集中在 20 条数据上}
    expect: {hits % requests: 94..}
  edited:
    label: {en: a few writes, zh: 少量写}
    with: &mixed
      script:
        - {warm: 1..20}
        - {read: 1..20, rate: 100, for: 4s, pick: uniform}
        - {write: 1..20, rate: 10, for: 4s, pick: uniform}
    expect: {hits % reads: 88..94}
  even:
    label: {en: as many writes as reads, zh: 读写一样多}
    with: {<<: *mixed, script.3.rate: 100}
    expect: {hits % reads: 45..60, mean_all_ms: ..9.9}
  churned:
    label: {en: mostly writes, zh: 写多读少}
    with: {<<: *mixed, script.3.rate: 300}
    expect: {stale_reads: 2.., db_queries % reads: ..90}

steps:
  - id: picture
    run: direct
    code: Aside.Read
    captions:
      - {at: read.start, spot: clients, en: a reader asks for row 7, zh: 用户要读第 7 条数据}
      - {at: db.query, en: the server asks the database, zh: 应用去查数据库}
      - {at: read.done, en: "the answer is back in {{max_ms}} ms", zh: "{{max_ms}} ms 后拿到结果"}
    en: >-
      Readers are on the left, your app is in the middle, and the database (DB) is on the
      right. Watch one read, `●`, travel to the DB and back. Its reader waits, `○`, and
      is answered, `✓`. In this model a query takes {{db.latency}}; we play it slowly.
    zh: 左边是用户，中间是你的应用，右边是数据库。看一个读请求 `●` 怎样走到数据库再回来：用户先是等待 `○`，然后拿到结果 `✓`。在这个模型里，查一次库要 {{db.latency}}，这里是慢放。

  - id: baseline
    run: quiet
    score: [db_queries, errors, max_ms]
    code: Aside.Read
    settings:
      - {path: script.1.rate, en: Reads a second, zh: 每秒读多少次}
    captions:
      - {run: tipped, at: db.wait#40, en: reads come faster than the DB can answer, zh: 请求来得太快，数据库查不过来}
      - {run: tipped, at: read.error, en: readers tire of waiting and give up, zh: 用户等不及，超时了}
    goal:
      en: Find this DB's breaking point. It runs {{db.pool}} queries at a time, {{db.latency}} each, and readers give up after {{clients.timeout}}. Type how many reads a second make some fail within {{script.1.for}}, but not most.
      zh: 找出这个数据库的极限。它同时只能跑 {{db.pool}} 条查询，每条 {{db.latency}}；用户最多等 {{clients.timeout}}。请求持续 {{script.1.for}}，每秒读多少次，会开始有人失败，但还不到一半？
      reach:
        errors: {is: 1.., en: failed reads, zh: 失败请求}
        read.done % requests: {is: 50.., en: answered, zh: 成功率}
      solution: tipped
      not_yet:
        en: "{{errors}} of {{requests}} failed. One connection answers 100 reads a second. Aim a quarter or so past what all {{db.pool}} can do."
        zh: "{{requests}} 个请求失败了 {{errors}} 个。一个连接每秒能查 100 次；试试比 {{db.pool}} 个连接的极限再多两三成。"
      tempting:
        - run: full
          why:
            en: That is exactly what the DB can do. Every connection is busy, but no queue forms. Push a little further.
            zh: 这正好是数据库的极限：连接全在忙，但还没人排队。再加一点。
        - run: behind
          why:
            en: Nearly. A queue forms, but the rush ends when the wait has only reached {{max_ms}} ms. A little more.
            zh: 很接近了。已经开始排队，只是这波请求结束时，最长才等了 {{max_ms}} ms。再加一点。
        - run: buried
          why:
            en: Far past it. The queue is soon so long that everyone gives up. How many queries can the DB finish in a second?
            zh: 过头了，队伍很快就长到谁也等不及。算一算：数据库每秒能查完多少条？
    en: >-
      The DB can finish 400 queries a second. At {{script.1.rate}}, the rest queue, and the queue
      only grows. Once the wait passes {{clients.timeout}}, every new reader fails, `✗`: {{errors}} in this run.
      And all of them were asking for the same 20 rows.
    zh: 数据库每秒最多查 400 条。每秒来 {{script.1.rate}} 个请求，多出来的只好排队，而且越排越长。等待一旦超过 {{clients.timeout}}，后来的请求就全部失败 `✗`，这次是 {{errors}} 个。可它们读来读去，其实就那 20 条数据。
    expect: {db.pool: 4, direct.max_ms: 10}

  - id: note
    run: twice
    code: [Aside.Read, Aside.load]
    captions:
      - {at: redis.miss, en: "no copy here, so ask the DB", zh: 没有副本，只好去查库}
      - {at: redis.set, en: keep a copy for next time, zh: 存一份副本，下次用}
      - {at: redis.hit, en: the copy answers; the DB rests, zh: 直接用副本，不必查库}
    en: >-
      Look up a phone number once, jot it down, and next time read the note. A **cache**,
      here Redis, is the note. The first read finds nothing (a **miss**), asks the DB and
      stores a copy (a **fill**): {{max_ms}} ms. The second finds the copy (a **hit**):
      {{p50_ms}} ms. The copy lasts for its time to live (**TTL**).
    zh: 电话号码查过一次就抄在纸条上，下次直接看。**缓存**就是这张纸条，这里用的是 Redis。第一次读，Redis 里没有（**未命中**），于是查数据库（**回源**），再存一份副本（**回填**），共 {{max_ms}} ms。第二次读**命中**了副本，只要 {{p50_ms}} ms。副本能留多久，由过期时间（**TTL**）决定。

  - id: reuse
    run: spared
    twin: swamped
    score: [db_queries, errors, max_ms]
    code: Aside.Read
    captions:
      - {at: redis.set, en: a miss leaves a copy, zh: 未命中之后留下副本}
      - {at: read.done#800, en: "nobody fails here, and the DB ran just {{now.db.query}} queries", zh: "这边无人失败，只查了 {{now.db.query}} 次库"}
    predict:
      en: Rush hour brings {{script.1.rate}} reads a second, well past that DB's limit. This time all {{requests}}, of the same 20 rows, go through the cache. How many reach the DB?
      zh: 高峰期每秒 {{script.1.rate}} 次读，远超那个数据库的极限。这次 {{requests}} 次读（仍是那 20 条数据）先经过缓存，有多少次会查库？
      of: db_queries
      settled: read.done#800
      options:
        - {is: 20..30, en: about 20, zh: 20 次左右}
        - {is: 150..250, en: about 200, zh: 200 次左右}
        - {is: 400..500, en: about half, zh: 一半左右}
    en: >-
      Above, no cache; below, the same readers with one. Each row is loaded once, and the
      rest are hits. The share of reads that hit, the **hit ratio**, is {{hits % requests}}.
      The DB has next to nothing to do, and {{swamped.errors}} failures become {{errors}}.
    zh: 上面没有缓存，下面有，请求完全一样。每条数据只查一次库，其余都命中。命中的请求所占的比例叫**命中率**，这里是 {{hits % requests}}。数据库几乎闲了下来，失败的请求从 {{swamped.errors}} 个降到 {{errors}} 个。

  - id: no-reuse
    run: unique
    twin: none
    score: [db_queries, redis_hits, mean_ms]
    code: [Aside.Read, Aside.load]
    captions:
      - {at: redis.set#100, en: copies pile up; nobody reads them, zh: 副本越存越多，却没人再读}
      - {at: read.done#400, en: "every read took {{mean_ms}} ms, not {{none.mean_ms}}", zh: "每次读都要 {{mean_ms}} ms，原来只要 {{none.mean_ms}} ms"}
    predict:
      en: A quiet hour, with no queue. Nobody ever asks for the same row twice, so nothing hits. How does the mean read compare with having no cache?
      zh: 换到不用排队的低峰期。假如每条数据都只被读一次，一次也命中不了。和不用缓存相比，读的平均耗时会怎样？
      of: mean_ms - none.mean_ms
      options:
        - {is: -0.1..0.1, en: the same, zh: 一样}
        - {is: 0.2.., en: slower, zh: 更慢}
        - {is: ..-0.2, en: a little faster, zh: 稍快一点}
    en: >-
      A miss is not free. It pays {{redis.latency}} for the lookup in Redis, then the query, then
      {{redis.latency}} for the fill: {{mean_ms}} ms, against {{none.mean_ms}} ms with no cache. And the DB
      is spared nothing. Only hits pay that back.
    zh: 未命中是有代价的：先花 {{redis.latency}} 查缓存，再查库，最后还要花 {{redis.latency}} 回填，一共 {{mean_ms}} ms，而直接查库只要 {{none.mean_ms}} ms；数据库也一点没轻松。这些代价只有靠命中才能赚回来。
    expect: {db_queries - none.db_queries: 0}

  - id: curve
    run: varied
    show: {table: [none, unique, varied, popular], columns: [redis_hits, db_queries, mean_ms]}
    score: [redis_hits, db_queries, mean_ms]
    code: [Aside.Read, Aside.load]
    captions:
      - {at: redis.hit#10, en: a few rows are read again, zh: 有些数据被再次读到}
      - {at: read.done#400, en: "{{hits % requests}} hit, enough to beat no cache", zh: "命中 {{hits % requests}}，已经比不用缓存快"}
    en: >-
      Every read pays for the lookup, and a miss adds the query and the fill. So the mean
      is `1 + 11 × miss ratio` ms: {{mean_ms}} ms at {{hits % requests}} hits, and level
      with no cache at about 18%. A cache needs **reuse**: the same key, read again before
      its copy is gone.
    zh: 每次读都要查缓存，未命中再加上查库和回填，所以平均耗时是 `1 + 11 × 未命中率` 毫秒。命中率 {{hits % requests}} 时是 {{mean_ms}} ms，仍然划算；低到 18% 左右，就和不用缓存持平了。缓存靠的是**复用**：副本还在的时候，同一个 key 又被读到。
    expect: {popular.mean_ms: 1.55..1.65}

  - id: writes
    run: edited
    show: scene
    score: [redis_hits, db_queries, db_writes]
    code: [dbThenDelete, Aside.load]
    captions:
      - {at: redis.delete, en: a write deletes the old copy, zh: 写请求删掉了旧副本}
      - {at: redis.miss, en: so that row's next read misses, zh: 再读这条数据就未命中}
      - {at: db.query#30, en: nearly every write costs one more query, zh: 几乎每写一次，就要多回源一次}
    en: >-
      Writes eat reuse. Each one deletes the cached copy, so that readers do not get the
      old row, and the next read of that key misses. With {{script.3.rate}} writes to
      every {{script.2.rate}} reads, at random, the hit ratio is {{hits % reads}}: about
      the share of requests that are reads.
    zh: 写会破坏复用。每次写都要删掉缓存里的副本，免得别人读到旧数据，于是这个 key 的下一次读就会未命中。每 {{script.2.rate}} 次读里随机穿插 {{script.3.rate}} 次写，命中率是 {{hits % reads}}，大致就是读请求所占的比例。
    expect: {reads % requests: 88..94, db_queries % db_writes: 90..100}

  - id: break-it
    run: edited
    settings:
      - {path: script.3.rate, en: Writes a second, zh: 每秒写多少次}
    score: [redis_hits, db_queries, mean_all_ms]
    code: [dbThenDelete, Aside.load]
    captions:
      - {run: churned, at: redis.miss#40, en: copies go before they are reused, zh: 副本还没用上就被删了}
      - {run: churned, at: db.query#250, en: most reads reach the DB anyway, zh: 大多数读还是落到了数据库}
    goal:
      en: With reads alone, 18% hits broke even. Now make a cache that hits 20% or more, and is still slower than none ({{none.mean_all_ms}} ms). Reads stay at {{script.2.rate}} a second; type the writes a second.
      zh: 只有读的时候，命中率 18% 就能回本。现在让缓存命中 20% 以上，却仍然比不用缓存（{{none.mean_all_ms}} ms）慢。读保持每秒 {{script.2.rate}} 次，每秒写多少次能做到？
      reach:
        hits % reads: {is: 20.., en: hit ratio, zh: 命中率}
        mean_all_ms: {is: 10.1.., en: mean request (ms), zh: 平均耗时（ms）}
      solution: churned
      not_yet:
        en: Reads are {{reads % requests}} of the requests, and the hit ratio follows that share. Aim for about a quarter.
        zh: 读占请求的 {{reads % requests}}，命中率大致跟着这个比例走。试试让它在四分之一上下。
      tempting:
        - run: even
          why:
            en: Even with a write for every read, about half of the reads hit. A hit saves 9 ms, and a miss costs only 2 more.
            zh: 就算读写一样多，也还有一半左右的读能命中。命中一次省 9 ms，未命中只多花 2 ms。
    en: >-
      {{hits % reads}} of reads hit, yet the mean request takes {{mean_all_ms}} ms, because every
      write pays for a delete as well. The cache still spares the DB a few queries, but it
      costs more time than it saves. A hit ratio alone does not tell you that a cache pays.
    zh: 命中率有 {{hits % reads}}，请求的平均耗时却是 {{mean_all_ms}} ms，因为每次写还要多删一次缓存。缓存虽然还能替数据库挡掉一些查询，论耗时却已经得不偿失。划不划算，不能只看命中率。

  - id: compare
    run: churned
    show: {table: [none, edited, churned], columns: [db_queries, mean_all_ms, stale_reads]}
    score: [db_queries, stale_reads]
    code: [Aside.Read, dbThenDelete]
    captions:
      - {at: read.stale, en: this reader got an out-of-date copy, zh: 这个用户读到了过时的副本}
    en: >-
      So "read-heavy" is arithmetic, not a slogan: estimate how often each key is read
      between writes. Then count the other costs: memory, one more system to run, and
      copies that can be wrong. With mostly writes, {{stale_reads}} reads got an old
      row, `!`: they were **stale**.
    zh: 所以“读多写少”不是口号，是算出来的：先看每个 key 在两次写之间会被读几次。此外还有别的成本：内存、多维护一个系统，以及副本可能过时。“写多读少”这一轮，就有 {{stale_reads}} 次读到了**旧值** `!`，也就是常说的**脏数据**。

interview:
  question:
    en: Why use a cache, and when would you not?
    zh: 为什么要用缓存？什么情况下不该用？
  answer:
    en: |-
      A cache keeps copies of results somewhere cheaper to read. It cuts latency, and it takes load off the database, which is the hardest part to scale.
      It only pays when data is reused. Every read pays for a lookup, and a miss also pays for the query and the fill, so with no hits a cache is slower than none. Each write deletes a copy and causes a miss, so with reads and writes mixed at random, a key's hit ratio is at best about its share of reads.
      So I cache data that is read often, changes seldom, and may be briefly out of date, such as a folder's listing. I do not cache what is read once, written constantly, or must be exact.
    zh: |-
      缓存是把结果的副本放在读取更快、开销更小的地方。一是降低延迟，二是给数据库减压，而数据库通常是最难扩容的。
      只有数据会被复用，缓存才划算。每次读都要先查缓存，未命中还要再查库、回填，所以一次都不命中的缓存比没有还慢。每次写又会删掉副本、造成一次未命中，所以读写随机交错时，命中率大致不会超过这个 key 上读请求的占比。
      因此我会缓存读多写少、又能容忍短暂不一致的数据，比如文件列表。只读一次的、写得很频繁的、必须绝对准确的数据，就不缓存。
  follow_ups:
    - question:
        en: A cache's hit ratio falls from 99% to 98%. Does it matter?
        zh: 缓存命中率从 99% 掉到 98%，要紧吗？
      answer:
        en: Yes. The database sees the misses, and they have just doubled. Watch the miss rate.
        zh: 要紧。数据库承受的是未命中的那部分，它刚刚翻了一倍。监控要盯未命中率。
    - question: {en: "Can a cache be worth it even if requests get no faster?", zh: 如果请求没有变快，缓存还有价值吗？}
      answer:
        en: Yes, if the database is near its limit. Every hit is a query that it does not run.
        zh: 有，前提是数据库快到瓶颈了。每命中一次，数据库就少跑一条查询。
    - question:
        en: What do you monitor on a cache in production?
        zh: 线上的缓存要监控哪些指标？
      answer:
        en: Misses for each kind of key, database load, tail latency, cache errors, memory and evictions.
        zh: 各类 key 的未命中率、数据库负载、长尾延迟、缓存错误数，还有内存用量和淘汰次数。
