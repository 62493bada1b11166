id: delete-order
number: 11
title: {en: Delete order, zh: 缓存与数据库一致性}
question:
  en: Update the database first, or delete the key first?
  zh: 先更新数据库，还是先删缓存？

scenario:
  db: {rows: 1, latency: 30ms}
  cache: {ttl: 120s, write: db-then-delete}
  script:
    - {warm: 1}
    - {at: 10ms, write: 1}
    - {at: 20ms, read: 1}
    - {at: 2s, read: 1}

runs:
  quiet:
    label: {en: no overlap, zh: 没有并发}
    with: {script: [{warm: 1}, {at: 1s, read: 1}, {at: 2s, write: 1}, {at: 3s, read: 1}]}
    expect: {stale_reads: 0, db_queries: 1}
  first:
    label: {en: delete first, zh: 先删缓存}
    with: {cache.write: delete-then-db}
    expect: {stale_reads: 1}
  after:
    label: {en: update first, zh: 先更新数据库}
    expect: {stale_reads: 0, redis_hits: 1}
  slow:
    label: {en: "one delete, slow reader", zh: 只删一次，读请求慢}
    with: &slow
      script: [{read: 1, pause: 100ms}, {at: 40ms, write: 1}, {at: 2s, read: 1}]
    expect: {stale_reads: 1}
  staged:
    label: {en: update first, zh: 先更新数据库}
    with: &staged
      db.rows: 2
      script: [{warm: 1}, {at: 100ms, read: 1, pause: 1ms}, {at: 0s, write: 1}, {at: 3s, read: 1}]
  crossed:
    label: {en: "a stall, on a cached row", zh: 有缓存时卡顿}
    with: {<<: *staged, script.2.pause: 100ms, script.3.at: 150ms}
    expect: {redis_hits: 1}
  dawdled:
    label: {en: a stall after the write, zh: 写完之后才卡顿}
    with: {<<: *staged, script.2.pause: 100ms}
  broken:
    label: {en: "a miss, a stall and a write", zh: 未命中、卡顿、写入}
    with: {<<: *staged, script.1.warm: 2, script.2.pause: 100ms, script.3.at: 150ms}
  busy_first:
    label: {en: delete first, zh: 先删缓存}
    with: &busy
      db.rows: 10
      cache.write: delete-then-db
      script: [{warm: 1..10}, {read: 1..10, rate: 200, for: 10s, pick: uniform}, {at: 1s, write: 1..10, rate: 2, for: 9s}]
    expect: {stale_reads: 100..}
  busy_after:
    label: {en: update first, zh: 先更新数据库}
    with: {<<: *busy, cache.write: db-then-delete}
    expect: {stale_reads: 0}
  lasting:
    label: {en: how long it lasts, zh: 旧值留多久}
    with:
      script: [{read: 1, pause: 100ms}, {at: 40ms, write: 1}, {at: 1s, read: 1, rate: 0.5, for: 140s}]
    expect: {stale_reads: 60, last_stale_s: 119, db_queries: 2}
  twice:
    label: {en: "delete twice, slow reader", zh: 延迟双删，读请求慢}
    with: {<<: *slow, cache.write: double-delete, cache.second_delete: 500ms}
    expect: {stale_reads: 0, redis.delete: 2}
  outwaited:
    label: {en: "delete twice, slower reader", zh: 延迟双删，读请求更慢}
    with: {<<: *slow, cache.write: double-delete, cache.second_delete: 500ms, script.1.pause: 600ms}
    expect: {stale_reads: 1, redis.delete: 2}
  lagging:
    label: {en: second delete after 500ms, zh: 500ms 后再删}
    with: &lagging
      db.replica_lag: 500ms
      cache.write: double-delete
      cache.second_delete: 500ms
      script: [{warm: 1}, {write: 1}, {at: 500ms, read: 1, pause: 400ms}, {at: 1s, read: 1, rate: 10, for: 5s}]
    expect: {stale_reads@5s: 10}
  hasty:
    label: {en: second delete after 700ms, zh: 700ms 后再删}
    with: {<<: *lagging, cache.second_delete: 700ms}
    expect: {stale_reads@5s: 10}
  swept:
    label: {en: second delete after 1.2s, zh: 1.2s 后再删}
    with: {<<: *lagging, cache.second_delete: 1200ms}
  leisurely:
    label: {en: second delete after 3s, zh: 3s 后再删}
    with: {<<: *lagging, cache.second_delete: 3s}
    expect: {stale_reads@5s: 0, stale_reads: 20..}
  lost:
    label: {en: "update first, delete fails", zh: 先更新数据库，删除失败}
    with:
      script:
        - {warm: 1}
        - {at: 1s, redis: down}
        - {at: 1s, write: 1}
        - {at: 2s, redis: up}
        - {at: 3s, read: 1, rate: 0.5, for: 138s}
    expect: {errors: 0, cache_errors: 1, stale_reads: 59, last_stale_s: 119, db_queries: 1}

steps:
  - id: two-copies
    run: quiet
    code: [dbThenDelete, Aside.Read]
    captions:
      - {at: db.commit, en: "first the DB: v1 becomes v2", zh: 先改数据库：v1 变成 v2}
      - {at: redis.delete, en: then the old copy goes, zh: 再删掉旧的缓存}
      - {at: redis.set, en: the next reader fills in v2, zh: 下一个读请求回填 v2}
    en: >-
      A shop's price is in the till and on a shelf label. To change it, you update
      the till and pull the label off; the next person to ask writes a new one.
      So a write is two steps: update the DB (v1 to v2), and delete the cached copy.
      With nobody in between, it works.
    zh: 商品的价格，收银系统里有一份，货架标签上也有一份。调价时改系统、撕标签，下一个来问价的人再写张新的。所以一次写操作分两步：更新数据库（v1 变成 v2），删除缓存。中间没人插队时，一切正常。

  - id: delete-first
    run: first
    from: write.start
    show: lanes
    code: [deleteThenDB, Aside.load]
    captions:
      - {at: db.read, en: the reader misses and asks the DB, zh: 读请求未命中，去查库}
      - {at: redis.set, en: it caches what it read, zh: 它把查到的值回填}
      - {at: read.stale, en: a later reader gets the old row, zh: 后来的请求读到了旧值}
    predict:
      en: Try deleting first. The writer deletes the key, then starts its {{db.latency}} update. A reader comes in between. What will the next reader get, once both are done?
      zh: 试试先删缓存。写请求删掉 key，然后花 {{db.latency}} 更新数据库，这期间来了一个读请求。等两者都结束，下一个请求会读到什么？
      of: stale_reads
      options: [{is: 1.., en: the old v1, zh: 旧值 v1}, {is: 0, en: the new v2, zh: 新值 v2}]
    en: >-
      Time runs down, a column a request. The reader misses, reads v1 before the update commits, and
      puts v1 back. No delete is left to come, so later readers get a
      **stale** value. The window is the whole update, and any read inside it is enough.
    zh: 每列是一个请求，从上往下看：读请求未命中，赶在更新提交之前读到 v1，又把 v1 填了回去。缓存已经删过，不会再删，之后的请求读到的都是**旧值**，也就是常说的**脏数据**。整个更新期间都是危险窗口，随便来一个读请求就会中招。

  - id: update-first
    run: after
    twin: first
    from: write.start
    show: scene
    code: [dbThenDelete, Aside.load]
    captions:
      - {at: redis.delete, en: "the delete comes last: v1 is gone", zh: 删除在最后，v1 被清掉}
      - {run: first, at: read.stale, en: this reader gets the old v1, zh: 这边读到旧值 v1}
      - {at: read.done@2s, en: this one gets v2, zh: 这边读到 v2}
    en: >-
      Now update first, with the same timing. The reader in the middle hits v1, which
      is fair: the write has not finished. It fills nothing. Then the delete
      clears v1, and the next read loads v2. This order is the usual advice.
    zh: 换成先更新数据库，时间安排不变。中间那个读请求命中了 v1，这不算错，因为写操作还没结束；它也不会回填。随后删除清掉了 v1，下一次读就拿到 v2。这正是通常推荐的顺序。

  - id: under-traffic
    run: busy_after
    twin: busy_first
    code: dbThenDelete
    captions:
      - {run: busy_first, at: read.stale, spot: redis, en: an old row is stuck in Redis, zh: 旧值留在了 Redis 里}
      - {run: busy_first, at: read.stale@7s, en: more and more readers get old rows, zh: 越来越多的请求读到旧值}
    en: >-
      That timing was staged, so try ordinary traffic: {{script.2.rate}} reads and {{script.3.rate}} writes a
      second, over {{db.rows}} rows. Deleting first gives {{busy_first.stale_reads}} stale reads in ten seconds.
      Updating first gives {{stale_reads}}. A test like this would pass it as safe. Is it?
    zh: 刚才的时机是刻意安排的，换成普通流量再看：{{db.rows}} 条数据，每秒 {{script.2.rate}} 次读、{{script.3.rate}} 次写。十秒下来，先删缓存读到 {{busy_first.stale_reads}} 次旧值，先更新数据库则是 {{stale_reads}} 次。只看这样的压测，你会以为它万无一失。真是这样吗？

  - id: slow-reader
    run: staged
    show: lanes
    settings:
      - {path: script.2.pause, en: Reader's stall before its fill, zh: 读请求回填前卡多久, choices: [1ms, 10ms, 100ms]}
      - {path: script.3.at, en: Write starts at, zh: 写请求何时开始, choices: [0s, 150ms, 1s]}
      - {path: script.1.warm, en: Row that starts in Redis, zh: 一开始缓存了哪一行, choices: [1, 2]}
    code: [dbThenDelete, Aside.load]
    captions:
      - {run: broken, at: redis.delete, en: nothing to delete yet, zh: 这时还没有东西可删}
      - {run: broken, at: redis.set, en: old v1 lands after the delete, zh: 旧值 v1 在删除之后才写入}
    goal:
      en: Break it. A reader asks for row 1 at {{script.2.at}}, and a writer updates it and then deletes the key. Arrange things so that Redis is left holding the old v1.
      zh: 换你来找漏洞。读请求在 {{script.2.at}} 时读第 1 行；写请求先更新这一行，再删缓存。想办法让 Redis 里最后留下旧值 v1。
      reach:
        stale_reads: {is: 1.., en: stale reads afterwards, zh: 事后读到旧值}
      solution: broken
      not_yet:
        en: The last read got no old row. Who could put v1 into Redis after the delete, and where would they have got it?
        zh: 最后那次读没有拿到旧值。想一想：谁能在删除之后把 v1 写进 Redis？它的 v1 又从哪里来？
      tempting:
        - run: dawdled
          why:
            en: The write was over before the reader came, so it stalled with v2 in its hand. That does no harm.
            zh: 读请求来的时候，写已经结束了。它卡住时手里拿的是 v2，卡多久都没事。
        - run: crossed
          why:
            en: The timing is right, but the reader had a hit. Only a reader that misses writes to Redis.
            zh: 时机对了，可读请求命中了缓存。只有未命中的请求才会回填。
    en: >-
      The writer did everything right. But the reader missed, read v1 before the commit, and
      filled it in after the delete. Needing all three makes this race rarer. Yet a pause for
      garbage collection is enough, and busy systems meet rare things daily.
    zh: 写请求每一步都没做错。可读请求未命中，在提交之前读到 v1，又在删除之后才回填。三个条件缺一不可，所以少见得多；但一次 GC 停顿就可能凑齐，流量一大，小概率的事天天都有。

  - id: how-long
    run: lasting
    from: read.start@1s
    show: scene
    code: Aside.Read
    captions:
      - {at: read.stale#20, en: every reader gets the old row, zh: 每个请求读到的都是旧值}
      - {at: redis.expire, en: only the TTL ends it, zh: 直到 TTL 到期才结束}
    en: >-
      The race took milliseconds, but its result stays. Nothing knows that the entry is
      wrong, so it is still served {{last_stale_s}} seconds later. Only the TTL of
      {{cache.ttl}}, or another write, ends it. That is why every cached key needs a TTL.
    zh: 出问题只在一瞬间，后果却会一直留着。谁也不知道这条缓存是错的，{{last_stale_s}} 秒之后读到的还是它。除非再来一次写，否则只能等 {{cache.ttl}} 的 TTL 到期。所以每个缓存 key 都必须设 TTL。

  - id: double-delete
    run: twice
    twin: slow
    from: request.pause
    code: [doubleDelete, Aside.invalidate, Aside.load]
    captions:
      - {at: redis.set, en: old v1 lands here too, zh: 旧值 v1 照样写了进来}
      - {at: redis.delete#2, en: a second delete sweeps it away, zh: 第二次删除把它清掉}
      - {run: slow, at: read.stale, en: "with one delete, v1 is still served", zh: 只删一次，读到的还是 v1}
    en: >-
      A common patch is the **delayed double delete**: delete again a little later,
      here after {{cache.second_delete}}. The slow reader still plants v1, and for a moment
      Redis is wrong. Then the second delete sweeps it away, and the next read gets v2.
    zh: 常见的补救是**延迟双删**：过一会儿再删一次，这里是 {{cache.second_delete}} 之后。慢的读请求照样把 v1 填了进去，Redis 短暂地错了一阵；随后第二次删除把它清掉，下一次读拿到的就是 v2。

  - id: outwaited
    run: lagging
    score: [stale_reads]
    settings:
      - {path: cache.second_delete, choices: [100ms, 300ms, 500ms, 700ms, 850ms, 1200ms, 3s, 10s]}
    code: [doubleDelete, Aside.invalidate, Aside.load]
    captions:
      - {at: db.read, en: the replica still has v1, zh: 从库里还是 v1}
      - {at: redis.set, en: old v1 lands after both deletes, zh: 旧值 v1 在两次删除之后才到}
      - {run: swept, at: redis.delete#2, en: this delete comes after the fill, zh: 这次删除落在了回填之后}
    goal:
      en: How long should it wait? Here reads go to a replica that is {{db.replica_lag}} behind, and a reader can stall for {{script.3.pause}}. Get rid of the old row, and soon.
      zh: 到底该延迟多久？这次读的是从库，主从延迟 {{db.replica_lag}}；读请求还可能卡 {{script.3.pause}}。旧值既要删得掉，又要删得早。
      reach:
        stale_reads@5s: {is: 0, en: stale in the last second, zh: 最后一秒的旧值}
        stale_reads: {is: ..10, en: stale in all, zh: 旧值总数}
      solution: swept
      not_yet:
        en: A delete before the old fill removes nothing. After that fill, v1 is served until the delete comes.
        zh: 删早了，旧值还没回填，等于白删；删晚了，这期间读到的全是 v1。
      tempting:
        - run: hasty
          why:
            en: That beats the lag, and it beats the stall. But a reader can get v1 at the end of the lag, and then stall.
            zh: 这比主从延迟长，也比卡顿长。可读请求可以在从库追上前的最后一刻读到 v1，然后才卡住。
        - run: leisurely
          why:
            en: The old row does go. But a longer wait is not free, since every reader gets v1 until then.
            zh: 旧值是删掉了。可延迟不是越长越好：删掉之前，每个请求读到的都是 v1。
    en: >-
      The delay must cover the lag **plus** the slowest read, and {{cache.second_delete}} does. But you were
      told both numbers. In production neither has a limit, so any delay is a bet. Double
      delete makes the race rarer, and does not remove it.
    zh: 延迟要盖过主从延迟**加上**最慢的一次读，{{cache.second_delete}} 够了。不过这两个数是题目告诉你的，线上它们都没有上限，延迟多久都是在赌。双删只能降低概率，不能根除问题。

  - id: failed-delete
    run: lost
    from: redis.down
    show: scene
    settings: [cache.retry_deletes, cache.ttl]
    code: [Aside.invalidate, Cache.lookup]
    captions:
      - {at: redis.error, en: the delete never arrives, zh: 删除没能送达}
      - {at: redis.up, en: Redis can be reached again, zh: Redis 又连得上了}
      - {at: read.stale#40, en: every reader gets the old row, zh: 每个请求读到的都是旧值}
    predict:
      en: No race this time. Redis is out of reach for one second, just as the writer deletes. The update has committed. For how long do readers get the old row?
      zh: 这次没有并发。只是写请求删缓存时，Redis 恰好有一秒连不上，而数据库已经提交。之后多久还会读到旧值？
      of: last_stale_s
      options:
        - {is: 0, en: not at all, zh: 不会读到}
        - {is: 1..3, en: until Redis is back, zh: 到 Redis 恢复为止}
        - {is: 10.., en: until the TTL ends, zh: 到 TTL 到期为止}
    en: >-
      The write reports success, which is right: the DB has it. The failed delete is
      counted and forgotten, and Redis comes back with v1 intact. It is still served
      at {{last_stale_s}} seconds. Unless something retries the delete, the TTL is the only cure.
    zh: 写请求返回成功，这没错，数据确实进库了。删除失败只是记了一笔就没了下文，Redis 恢复时 v1 原封不动，到第 {{last_stale_s}} 秒还在返回。如果没有人重试这次删除，就只能靠 TTL 兜底。

  - id: compare
    run: slow
    from: write.start
    until: redis.set
    show: {table: [first, slow, outwaited, lost], columns: [stale_reads]}
    code: [dbThenDelete, Aside.load]
    en: >-
      No order is safe by itself. Update first, because its race is the narrowest.
      Retry deletes that fail. Pick the TTL as the longest that you can bear to be
      wrong. And read from the DB whatever must never be stale, such as a balance
      that you are about to spend.
    zh: 没有哪种顺序本身是安全的。先更新数据库，因为它的窗口最窄；删除失败要重试；TTL 按“最多能容忍错多久”来定。至于绝不能读到旧值的数据，比如扣款前的余额，就别走缓存。

interview:
  question:
    en: How do you keep a cache consistent with the database?
    zh: 怎么保证缓存和数据库的一致性？
  answer:
    en: |-
      I update the database, and delete the key once that has committed. Deleting first is worse: any read during the update puts the old row back.
      Update-then-delete still has two holes. A reader can fetch the old row, stall, and fill it in after my delete. And the delete can fail. Either way the old value stays until its TTL ends, so every key has a TTL.
      For the first hole, a delayed second delete lowers the odds, and a lease (a token that a delete voids) or a version check on the fill closes it. For the second, I retry from a queue, or drive the deletes from the database's change log.
      That is eventual consistency. Reads that must be current go to the database.
    zh: |-
      我的做法是先更新数据库，事务提交之后再删缓存。先删缓存更糟：更新期间任何一个读请求都会把旧值填回去。
      先更新再删也还有两个漏洞。一是读请求先查到旧值，卡了一下，在我删除之后才回填；二是删除本身失败。两种情况下旧值都会留到 TTL 到期，所以每个 key 都要设 TTL 兜底。
      针对第一个，延迟双删可以降低概率，回填时校验租约（一删缓存就作废的凭证）或版本号才能堵死。针对第二个，用消息队列重试，或者订阅 binlog 来删缓存。
      这些做到的都是最终一致。必须读到最新值的场景，直接查数据库。
  follow_ups:
    - question:
        en: After a database write, why delete the cached key, and not write the new value?
        zh: 更新数据库之后，为什么是删缓存，而不是更新缓存？
      answer:
        en: Two writers can reach the database in one order and the cache in the other, which leaves the older value cached. Deletes give the same result in any order.
        zh: 两个写请求到达数据库的顺序，和到达缓存的顺序可能正好相反，缓存里留下的就是较旧的值。而删除不论谁先谁后，结果都一样。
    - question: {en: "Isn't double delete \"delete, update, delete\"? How long is the wait?", zh: 延迟双删不是先删一次吗？该延迟多久？}
      answer:
        en: That form is common too. Both rely on the last delete, which must come after the slowest read's fill, plus any replica lag. Neither has a hard bound, so keep the TTL.
        zh: “删缓存、更新数据库、延迟再删”也很常见。两种写法靠的都是最后那次删除，它要晚于最慢的那次回填，还得算上主从延迟。这两样都没有硬上限，所以 TTL 不能省。
    - question:
        en: Why not delete the cached key inside the database transaction?
        zh: 能不能在数据库事务里面删缓存？
      answer:
        en: Until the commit, other readers still see the old row. So that is deleting first, with the same race.
        zh: 提交之前，别的请求读到的还是旧数据。这其实就是先删缓存，问题一模一样。
