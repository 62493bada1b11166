lesson: write-strategies
questions:
  - id: write-strategies-merging
    step: write-behind
    understood: [cache.write, script.1.count]
    scenario:
      db: {rows: 3}
      cache: {write: write-behind, flush_after: 5s}
      script: [{write: 1..3, count: 120, for: 2s}]
    draw: [{db.rows: [2, 4, 6, 10], script.1.write: [1..2, 1..4, 1..6, 1..10]}, {script.1.count: [60, 120, 300]}]
    number: {of: db_writes}
    en: >-
      One server uses write-behind, and saves a row {{cache.flush_after}} after its first unsaved
      write. In two seconds it takes {{requests}} writes, spread evenly over {{db.rows}} rows, and
      then no more. How many row writes does the DB get?
    zh: 单个实例使用异步写回，一行数据被修改后，过 {{cache.flush_after}} 落库。它在两秒内收到 {{requests}} 次写入，均匀分布在 {{db.rows}} 行上，之后再没有写入。数据库一共收到多少次行写入？
    why:
      en: >-
        Writes to a row before its save become one, so the DB gets one for each row: {{db_writes}}.
        The saving comes from rewrites. Rows that are written once save nothing.
      zh: 同一行在落库之前的多次写入会合并成一次，所以每行一次，共 {{db_writes}} 次。省下的都是重复写入；每行只写一次的话，一次也省不了。

  - id: write-strategies-loss
    step: backlog
    understood: [cache.write]
    scenario:
      cache: {write: write-behind, flush_after: 1s}
      script: [{write: 1..1000, rate: 50, for: 8s}, {at: 8s, restart: 1}]
    draw: [{script.1.rate: [20, 50, 100]}, {cache.flush_after: [1s, 2s, 5s]}]
    number: {of: lost_writes, within: 10%}
    en: >-
      A server takes a steady {{script.1.rate}} writes a second, each to a different row. Write-behind
      holds each in memory for {{cache.flush_after}}, and the DB keeps up. The server dies. About how
      many acknowledged writes are lost?
    zh: 一个实例每秒稳定收到 {{script.1.rate}} 次写入，每次写的行都不同。异步写回把每次写入在内存里留 {{cache.flush_after}} 再落库，数据库跟得上。实例突然挂了，大约丢失多少已确认的写入？
    why:
      en: >-
        All that is in the buffer: {{script.1.rate}} a second × {{cache.flush_after}}, and the run lost
        {{lost_writes}}. That is the best case. If the DB falls behind, so much more is in the buffer.
      zh: 缓冲里的全都会丢：每秒 {{script.1.rate}} 次 × {{cache.flush_after}}，实测 {{lost_writes}} 次。这还是最好的情况；数据库一旦跟不上，缓冲里积压的会更多。

  - id: write-strategies-race
    step: two-writers
    en: >-
      A writes v2 to a row and B writes v3, both with write-through: the DB, then the cache.
      Order the steps so that the DB ends on v3 and the cache on v2.
    zh: A 和 B 修改同一条数据，分别写入 v2 和 v3，都走写穿：先写数据库，再写缓存。请给各步排序，使数据库最终是 v3，缓存却是 v2。
    order:
      - {en: A commits v2, zh: A 提交 v2}
      - {en: B commits v3, zh: B 提交 v3}
      - {en: B sets the cache to v3, zh: B 把缓存写成 v3}
      - {en: A sets the cache to v2, zh: A 把缓存写成 v2}
    why:
      en: >-
        Each writer keeps its own order, DB and then cache, but nothing orders one writer against the
        other. All of B fits between A's two steps.
      zh: 每个写请求自己都是先数据库、后缓存，但两个写请求之间没有任何顺序保证，B 的两步完全可以插在 A 的两步之间。

  - id: write-strategies-next-read
    step: compare
    scenario: {script: [{warm: 1}, {at: 1s, write: 1}, {at: 1.2s, read: 1}]}
    runs:
      aside: {expect: {redis_hits: 0, stale_reads: 0}}
      through: {with: {cache.write: write-through}, expect: {redis_hits: 1, stale_reads: 0}}
      around: {with: {cache.write: write-around}, expect: {redis_hits: 1, stale_reads: 1}}
      behind: {with: {cache.write: write-behind}, expect: {redis_hits: 1, stale_reads: 0}}
    en: >-
      A cached row is written once, and read just afterwards. Nothing else happens. Under which
      strategies is that read a cache hit on the new value?
    zh: 一行已缓存的数据被写了一次，紧接着被读到，此外没有别的操作。在哪些策略下，这次读会命中缓存，并且读到新值？
    options:
      - {right: true, en: Write-through, zh: 写穿}
      - {right: true, en: Write-behind, zh: 异步写回}
      - en: Cache-aside
        zh: 旁路缓存
        why: {en: "The write deleted the key. The read gets the new value, but from the DB.", zh: 写操作删了 key。读到的是新值，但来自数据库。}
      - en: Write-around, with no delete
        zh: 不删缓存的绕写
        why: {en: "It hits, but on the old value: nobody told the cache.", zh: 确实命中了，但那是旧值，没有人通知缓存。}
    why:
      en: >-
        Both put the new row in the cache before they acknowledge. They differ in whether the DB has
        it by then.
      zh: 这两种都会在返回之前把新值写进缓存，区别在于那时数据库里有没有。

  - id: write-strategies-read-through
    step: read-through
    en: A team moves from cache-aside to a thin read-through library over the same Redis. What changes?
    zh: 某团队从旁路缓存换成了一个简单的读穿类库，Redis 还是原来那个。有什么变化？
    options:
      - {right: true, en: The loading code lives in one place, zh: 回源的代码集中到了一处}
      - en: A slow fill can no longer store an old row
        zh: 慢回填不会再写入旧值
        why:
          en: The query and the fill are still two steps, and a write can come between them.
          zh: 查库和回填仍然是两步，写操作照样能插在中间。
      - en: The first read of a key is a hit
        zh: 第一次读某个 key 就能命中
        why:
          en: It is still loaded on demand. Only a preload or a write puts it there sooner.
          zh: 数据仍然是按需加载的，只有预热或者写入才能让它提前进缓存。
      - en: Redis queries the DB for itself
        zh: 改由 Redis 自己去查数据库
        why:
          en: Redis knows nothing of your DB. The library runs the query.
          zh: Redis 并不知道你的数据库，执行查询的是类库。
    why:
      en: >-
        Read-through changes who takes the steps, and not the steps. On one workload the two make the
        same queries and the same stale reads.
      zh: 读穿改变的是由谁来做，而不是做什么。同一组负载下，两者的查库次数和读到旧值的次数完全相同。

  - id: write-strategies-choose
    step: compare
    diagnostic: write-strategies
    en: Each of these pairs some cached data with a strategy for writing it. Which pairs are sound?
    zh: 下面每一项都给一种数据配了一种缓存写策略。哪些搭配是合适的？
    options:
      - {right: true, en: "A video's view count: write-behind", zh: 视频的播放量：异步写回}
      - {right: true, en: "A nightly import of new rows: write-around", zh: 每晚批量导入的新数据：绕写}
      - {right: true, en: "A profile shown right after its edit: write-through", zh: 改完立刻要展示的个人资料：写穿}
      - en: "A paid order: write-behind"
        zh: 已支付的订单：异步写回
        why:
          en: A crash would lose orders that the customer was told had gone through.
          zh: 一旦崩溃，已经告诉用户成功的订单就丢了。
      - en: "A popular item's price: write-around, with no delete"
        zh: 热门商品的价格：绕写，不删缓存
        why:
          en: A popular row is cached, so the old price would be served until its TTL ends.
          zh: 热门数据一定在缓存里，旧价格会一直返回到 TTL 到期。
    why:
      en: Ask two things of the data. Will it be read soon? Can you afford to lose a write?
      zh: 对数据问两个问题：写完很快会被读吗？丢一次写入，承受得起吗？

  - id: write-strategies-watch
    step: crash
    watch: lanes
    scenario:
      cache: {write: write-behind, ttl: 30s}
      script: [{warm: 1}, {at: 1s, write: 1}, {at: 1.5s, restart: 1}, {at: 40s, read: 1}]
    expect: {lost_writes: 1, stale_reads: 1, db_writes: 0, errors: 0}
    en: The write of v2 was acknowledged, yet a later read got v1. What would have prevented it?
    zh: v2 的写入已经返回成功，之后却读到了 v1。怎样才能避免？
    options:
      - {right: true, en: Making the write durable before the reply, zh: 先持久化，再返回成功}
      - en: Deleting the key after the write, not setting it
        zh: 写完之后删缓存，而不是更新
        why: {en: "The DB has only v1, so a reload gets v1 all the sooner.", zh: 数据库里只有 v1，删了只会更早读到 v1。}
      - en: Giving the row a longer TTL in Redis
        zh: 把 Redis 里的 TTL 调长
        why: {en: That hides the loss for longer. The DB still never gets v2., zh: 那只是把问题藏得更久，数据库仍然拿不到 v2。}
      - en: Having the key's writers take turns
        zh: 让同一个 key 的写操作串行
        why: {en: There was only one writer., zh: 这里只有一个写请求。}
    why:
      en: >-
        The debt to the DB was only in the server's memory. Commit first, or append the write to a
        durable log that is replayed after a crash.
      zh: 欠数据库的这次写入只记在实例的内存里。要么先提交，要么先追加到持久化的日志里，崩溃后再重放。

  - id: write-strategies-behind-risk
    step: crash
    diagnostic: write-strategies
    scenario:
      db: {rows: 10}
      cache: {write: write-behind, flush_after: 2s}
      script: [{write: 1..10, rate: 50, for: 5s}, {at: 5.5s, restart: 1}]
    runs:
      behind: {expect: {lost_writes: 1.., db_writes % through.db_writes: ..20}}
      through: {with: {cache.write: write-through}, expect: {lost_writes: 0}}
    en: With write-behind, a write goes to the cache and reaches the database later. Compared with write-through, what is the trade?
    zh: 异步写回（Write-Behind）先写缓存，稍后再写数据库。和写穿（Write-Through）相比，它的取舍是什么？
    options:
      - en: Fewer DB writes, but a crash can lose some
        zh: 写库更少，但崩溃可能丢数据
        right: true
      - en: Fewer DB writes, but the next read misses
        zh: 写库更少，但写完再读会未命中
        why:
          en: The new value is in the cache, so the next read hits.
          zh: 新值就在缓存里，下一次读会命中。
      - en: Safer writes, but each of them takes longer
        zh: 写入更可靠，但每次写都更慢
        why:
          en: That describes write-through, which waits for the DB.
          zh: 那说的是写穿，它要等数据库写完。
      - en: Faster writes, but more load on the DB
        zh: 写入更快，但数据库压力更大
        why:
          en: Writes to one row are merged, so the DB gets fewer.
          zh: 同一行的多次写入会合并，数据库的写入反而更少。
    why:
      en: Until the flush, the database lacks writes that were acknowledged. In a run, DB writes fell from {{through.db_writes}} to {{db_writes}}, and a crash lost {{lost_writes}} writes. It suits view counts, not orders.
      zh: 落库之前，已确认的写入并不在数据库里。实测写库从 {{through.db_writes}} 次降到 {{db_writes}} 次，一次崩溃丢了 {{lost_writes}} 次写入。它适合播放量，不适合订单。

  - id: write-strategies-estimate-loss-window
    step: save-delay
    draw: [{writes: [4000, 30e3, 100e3]}, {servers: [4, 20]}, {delay: [1, 5, 30]}]
    figures: {each: writes / servers, lost: each * delay}
    number: {is: lost, within: 2x}
    en: "{{servers}} servers share {{writes}} writes a second, each to a different row. Write-behind holds a write in its server for {{delay}} s. One server crashes. About how many writes are lost?"
    zh: "{{servers}} 个实例平分每秒 {{writes}} 次写，每次写的都是不同的行。异步写回会把每次写在实例内存里留 {{delay}} 秒。一个实例崩溃，大约丢多少次写？"
    why:
      en: "That server takes {{each}} a second, and owes the last {{delay}} s of them: **{{lost}}**. Each was acknowledged."
      zh: "这个实例每秒接收 {{each}} 次写，最近 {{delay}} 秒的都还没落库，共 **{{lost}}** 次。而它们都已经返回成功了。"
