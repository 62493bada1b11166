topic: outages
cards:
  - id: breaker
    lesson: breaker
    points:
      - en: Closed, it counts failures; at a threshold it opens and fails fast.
        zh: 关闭（Closed）时统计失败，达到阈值就打开（Open），调用立即失败。
      - en: "After a cool-down it is half-open: successes close it, a failure reopens it."
        zh: 冷却后进入半开（Half-Open）：连续成功就关闭，失败一次重新打开。
      - en: It protects Redis and my latency, not the database.
        zh: 它保护的是 Redis 和响应时间，不是数据库。
      - en: Trip on a failure rate over a window, and cap the probes.
        zh: 按滑动窗口的失败率触发，并限制探测数量。
      - en: Replay the deletes that were skipped while it was open.
        zh: 打开期间跳过的删除，恢复后要补做。

  - id: redis-down
    lesson: hardening
    question:
      en: Redis caches most of your reads, and it goes down. How do you keep serving without killing the database?
      zh: 大部分读请求都靠 Redis 缓存扛着，现在它宕机了。怎么既继续服务，又不压垮数据库？
    answer:
      en: |-
        First I stop waiting for it, with a short timeout and a breaker. But that sends every miss of the local cache (L1) to the database. If Redis answered 95% of those reads, the database now gets twenty times its usual number.
        So I cap concurrent loads at what the database can take, shared out among the servers. A request waits briefly for a turn, and then gets an old value, a default or an error. L1 and singleflight keep the hot keys cheap. I am choosing to fail some requests quickly, so that the rest succeed.
        Recovery needs care too. If Redis kept its data, I replay the deletes that it missed before I read it. If it is empty, I keep the limit on while it warms.
      zh: |-
        第一步是别再等它：设置较短的超时，加上熔断器。但这样一来，本地缓存 L1 未命中的请求全都会去查库。如果这些请求原来有 95% 由 Redis 回答，数据库的读压力就是平时的二十倍。
        所以要按数据库的承受能力限制回源并发，把额度分到各个实例。请求最多排一小会儿队，轮不到就降级：返回旧值、默认值或者直接报错。热点 key 靠 L1 和 singleflight 扛住。这是主动让一部分请求快速失败，来保住其余的。
        恢复时也要小心。Redis 的数据还在，就先补做漏掉的删除再读；数据没了，就保持限流，等它预热。
    points:
      - en: A short timeout and a breaker stop the waiting.
        zh: 用短超时和熔断器，不再干等。
      - en: "That moves the reads to the database: 95% hits means twenty times the load."
        zh: 读请求因此转到数据库：命中率 95%，压力就是二十倍。
      - en: Cap concurrent loads; degrade or refuse the excess.
        zh: 限制回源并发，超出的降级或拒绝。
      - en: L1 and singleflight keep hot keys cheap.
        zh: 热点 key 靠 L1 和 singleflight 扛住。
      - en: On recovery, replay missed deletes, and keep the limit while it warms.
        zh: 恢复时先补做删除，预热期间保持限流。
    follow_ups:
      - question: {en: "Why limit concurrency, and not the rate?", zh: 为什么限制并发数，而不是 QPS？}
        answer:
          en: When queries slow down, a fixed rate piles up more of them. A limit on concurrency lets fewer in by itself.
          zh: 查询变慢时，QPS 不变，积压就越来越多。限制并发的话，放进去的请求会自动变少。
      - question: {en: "Would you add servers during the outage?", zh: 故障期间要不要给应用扩容？}
        answer:
          en: Not blindly. Each new one has a cold L1 and its own quota of loads, so the database gets more.
          zh: 不能盲目扩。新实例的 L1 是空的，还各带一份回源额度，数据库的压力反而更大。

  - id: delete-order
    lesson: delete-order
    points:
      - en: Update the database, and delete the key after the commit.
        zh: 先更新数据库，提交之后再删缓存。
      - en: Deleting first lets any read during the update refill the old row.
        zh: 先删缓存的话，更新期间的读会把旧值填回去。
      - en: A slow fill can follow the delete; a lease or version check stops it.
        zh: 慢回填可能晚于删除，租约或版本校验才能堵死。
      - en: "The delete can fail: retry from a queue, or follow the change log."
        zh: 删除可能失败：用队列重试，或者订阅 binlog。
      - en: "It is eventual: every key has a TTL, and exact reads use the database."
        zh: 这只是最终一致：TTL 兜底，必须最新的读直接查库。

  - id: stale-fill
    level: slow-reader
    question:
      en: You update the database and then delete the cached copy. How can the cache still be wrong?
      zh: 已经先更新数据库再删缓存了，为什么还会留下脏数据（旧值）？
    answer:
      en: |-
        It takes a miss and a slow reader. The reader misses, reads version one from the database, and stalls, say for garbage collection. A writer commits version two, and deletes a key that is not there yet. Then the reader wakes, and fills in version one.
        The race takes milliseconds, but nothing knows that the entry is wrong, so it stays for a whole TTL, or until the next write. It is rarer than the delete-first race, because the reader must be slower than an entire write. At high traffic it still happens.
        If a TTL of staleness is bearable, I accept it. A second delete lowers the odds. To close it, I make the fill conditional, with a lease or a version, which costs extra work on each miss.
      zh: |-
        这需要一次未命中，再加一个慢的读请求。读请求未命中，从数据库读到 v1，然后卡了一下，比如碰上 GC。这时写请求提交 v2，去删一个还不存在的 key。随后读请求醒来，把 v1 填进了缓存。
        竞争只有几毫秒，但没人知道这条缓存是错的，它会一直留到 TTL 到期或者下一次写。这比先删缓存的问题少见，因为读请求得比整个写操作还慢；可流量一大，照样会发生。
        如果业务能容忍一个 TTL 的旧值，我就接受它。延迟双删能降低概率；要彻底堵住，就得在回填时校验租约或版本号，代价是每次未命中都多一些开销。
    points:
      - en: "The order: miss, read old row, commit, delete, late fill."
        zh: 顺序是：未命中、读到旧值、提交、删除、迟到的回填。
      - en: The old value stays for a whole TTL, or until the next write.
        zh: 旧值会留到 TTL 到期或下一次写。
      - en: "It is rare: the reader must be slower than a whole write."
        zh: 它比较少见：读请求得比整个写操作还慢。
      - en: A second delete lowers the odds; a lease or a version closes it.
        zh: 延迟双删只降低概率，租约或版本校验才能堵住。
    follow_ups:
      - question: {en: "Would filling with SET NX fix it?", zh: 回填改用 SET NX 能解决吗？}
        answer:
          en: No. The delete left the key absent, so the old fill succeeds.
          zh: 不能。删除之后 key 正好不存在，旧值照样写得进去。
      - question: {en: "Can it happen without a slow reader?", zh: 读请求不慢，也会出现这种情况吗？}
        answer:
          en: Yes, with a lagging replica. A read that begins after the delete is given the old row, and caches it. Fill from the primary, or check versions.
          zh: 会，比如主从延迟。删除之后才开始的读，从从库拿到旧值再回填。要么回源只读主库，要么校验版本号。

  - id: double-delete
    level: double-delete
    question:
      en: What is a delayed double delete, and does it work?
      zh: 什么是延迟双删？它真的管用吗？
    answer:
      en: |-
        It deletes the key once more, a little after the write, to sweep away any old value that a racing reader has filled in. There are two forms: delete, update, wait, delete; and update, delete, wait, delete. I prefer the second. In the first, any read during the update can refill the old row, and it is served for the whole wait.
        The wait must exceed the slowest read and fill, plus any replica lag. Neither has a hard bound, so it lowers the odds, and guarantees nothing.
        I schedule the second delete in the background, so that the writer does not sleep. It costs another delete and often another miss. I keep the TTL, and use a lease if the race must really be closed.
      zh: |-
        延迟双删是在写完之后过一会儿再删一次，把并发的读请求填回去的旧值，也就是脏数据清掉。它有两种写法：删缓存、更新、延迟再删；或者更新、删缓存、延迟再删。我倾向后一种。前一种里，更新期间的任何读都可能填回旧值，整个延迟期间读到的都是它。
        延迟必须超过最慢的一次查库加回填，还要算上主从延迟。这两样都没有硬上限，所以它只能降低概率，给不了保证。
        第二次删除要放到后台，别让写请求干等。代价是多一次删除，往往还多一次未命中。TTL 仍然不能省，真要堵死就用租约。
    points:
      - en: A later delete sweeps away a racing reader's old fill.
        zh: 晚一点再删一次，清掉并发读填回的旧值。
      - en: There are two forms; deleting first can serve old data for the whole wait.
        zh: 有两种写法；先删的那种，整个延迟期间都可能是旧值。
      - en: The wait must exceed the slowest fill plus replica lag.
        zh: 延迟要超过最慢的回填加上主从延迟。
      - en: Neither is bounded, so it only lowers the odds.
        zh: 两者都没有上限，所以只能降低概率。
      - en: Do it in the background, and keep the TTL.
        zh: 第二次删除放到后台，TTL 不能省。
    follow_ups:
      - question: {en: "Why not wait a whole minute, to be safe?", zh: 为了保险，延迟一分钟行不行？}
        answer:
          en: It catches slower readers, but an old value that was filled at once is then served for that minute.
          zh: 是能清掉更慢的回填，可一开始就填进去的旧值，也要被读上整整一分钟。
      - question: {en: "The server restarts during the wait. What happens?", zh: 等待期间实例重启了，会怎样？}
        answer:
          en: A timer in memory is lost, and the delete with it. Use a durable delay queue, with retries.
          zh: 内存里的定时器丢了，第二次删除也就没了。要用持久化的延迟队列，并且失败重试。

  - id: leases
    level: slow-reader
    question:
      en: What is a lease on a cache fill, and what does it guarantee?
      zh: 缓存回填的租约是什么？它能保证什么？
    answer:
      en: |-
        A lease is permission to fill one key. On a miss, before it queries the database, the reader gets a token that the cache remembers. Deleting the key destroys the token too. The fill is accepted only if the token is still there, checked and written in one step, which in Redis means a script.
        So if a write commits and deletes while I am loading, my old row is refused. Unlike a second delete, that assumes nothing about how slow I can be.
        It costs extra work on each miss, and a key that is written constantly may seldom get filled. It also guards only fills. It cannot help if the delete is lost, comes before the commit, or if I read from a lagging replica.
      zh: |-
        租约就是回填某个 key 的许可。读请求未命中后、查库之前，先领一个凭证，缓存会记住它。删除这个 key 时，凭证一并作废。回填时凭证还在才允许写入，校验和写入必须一步完成，在 Redis 里就是一段 Lua 脚本。
        这样，如果我回源期间有写请求提交并删了缓存，我手里的旧值就会被拒绝。和延迟双删不同，它不需要假设读请求最慢有多慢。
        代价是每次未命中多一些开销，写得很频繁的 key 可能总也填不上。而且它只管回填：删除丢了、删除早于提交，或者读的是有延迟的从库，它都无能为力。
    points:
      - en: Take a token on a miss, before the query.
        zh: 未命中后、查库之前先领凭证。
      - en: A delete destroys the token.
        zh: 删除会让凭证作废。
      - en: The fill checks the token and writes in one step.
        zh: 回填时校验凭证并写入，一步完成。
      - en: It assumes nothing about timing.
        zh: 不依赖任何时间上的假设。
      - en: No help with a lost or early delete, or a lagging replica.
        zh: 解决不了删除丢失、删除过早和主从延迟。
    follow_ups:
      - question: {en: "How does it differ from a rebuild lock?", zh: 它和重建缓存用的锁有什么区别？}
        answer:
          en: A lock limits who loads, and a write does not cancel it. A lease decides whether the result may be stored. Giving out one lease at a time does both jobs.
          zh: 锁限制的是谁去回源，写操作不会让它失效；租约决定的是结果能不能写入。如果同一时间只发一个租约，就兼有两种作用。
      - question: {en: "With leases, can a read after a write still get the old row?", zh: 有了租约，写完之后的读还会拿到旧值吗？}
        answer:
          en: Yes, by joining a singleflight load that began before the write. The lease keeps the row out of Redis, not out of the reply. Forget the flight on a write.
          zh: 会，它可能加入写之前就开始的那次 singleflight。租约不让旧值进 Redis，却拦不住它被返回。写的时候要调用 Forget。

  - id: retry-deletes
    level: failed-delete
    question:
      en: The database commits, and then the cache delete fails. What do you do?
      zh: 数据库提交成功了，删缓存却失败了，怎么办？
    answer:
      en: |-
        The write has happened, so I report success. But no transaction spans both systems, and the old value will stay until its TTL ends unless somebody deletes it.
        So I put the key on a queue, and a worker retries with backoff, acknowledging only once the delete has worked. Deletes are safe to repeat and to reorder, so at-least-once delivery is enough. The queue must be durable, and must not live in the Redis that has just failed.
        I could still crash between the commit and the enqueue. To close that gap, I write the key to an outbox table in the same transaction. The cost is another write and a worker to watch, and reads are stale until the retry lands.
      zh: |-
        数据已经写成功了，所以照常返回成功。但数据库和缓存之间没有事务，如果没人再去删，旧值就会一直留到 TTL 到期。
        我会把这个 key 放进队列，由消费者退避重试，删除成功才确认消息。删除重复执行、乱序执行都没关系，所以至少投递一次就够了。队列必须持久化，而且不能放在刚出故障的那个 Redis 里。
        提交之后、入队之前，进程仍然可能崩溃。要堵住这个空档，就在同一个事务里把 key 写进本地消息表。代价是多一次写入、多一个要监控的消费者，而且重试成功之前读到的仍是旧值。
    points:
      - en: The write stands; without a retry, the old value lasts its TTL.
        zh: 写已经生效；不重试，旧值就留到 TTL 到期。
      - en: Retry from a durable queue, with backoff.
        zh: 用持久化的队列，退避重试。
      - en: Deletes are safe to repeat, so at-least-once is enough.
        zh: 删除是幂等的，至少投递一次就够。
      - en: An outbox in the same transaction covers a crash before the enqueue.
        zh: 同一事务里写本地消息表，防止入队前崩溃。
      - en: Reads are stale until the retry lands.
        zh: 重试成功之前，读到的仍是旧值。
    follow_ups:
      - question: {en: "Why not delete inside the transaction, and roll back if it fails?", zh: 为什么不在事务里删缓存，失败就回滚？}
        answer:
          en: A reader can refill the old row before the commit. And Redis being down would then stop all writes.
          zh: 提交之前，读请求就可能把旧值填回去。而且 Redis 一宕机，所有写操作都跟着失败。
      - question: {en: "Redis comes back with a backlog of deletes. Can you read it?", zh: Redis 恢复了，删除还积压着，能直接读吗？}
        answer:
          en: Only if old values are bearable. Otherwise drain the backlog first, or start empty and warm up under a load limit.
          zh: 能容忍旧值才行。否则先把积压处理完，或者清空缓存，在限流保护下重新预热。

  - id: change-log
    level: change-log
    sources:
      - https://docs.confluent.io/kafka-connectors/debezium-mysql-source/current/overview.md
      - https://dev.mysql.com/worklog/task/?id=6355
    question:
      en: How do you invalidate a cache from the database's change log?
      zh: 怎么通过订阅 binlog 让缓存失效？有什么优缺点？
    answer:
      en: |-
        The application writes only to the database. A consumer follows its change log, such as MySQL's binlog through Canal or Debezium, maps each changed row to its keys, and deletes them. It saves its position only after the deletes have worked, so a crash repeats a few and loses none.
        The log has only committed changes, and it has every writer's, including scripts and other services.
        The costs are a pipeline to run, and its lag, during which reads are stale. It makes sure that the delete happens, but not that it happens last: a slow reader can still fill an old row afterwards. So I alert on lag, keep the TTL, and add a lease where it matters.
      zh: |-
        应用只写数据库。另起一个消费者订阅变更日志，比如用 Canal 或 Debezium 读 MySQL 的 binlog，把每行变更换算成对应的 key 再删除。删除成功之后才保存位点，这样崩溃时只会重复几次，不会漏。
        好处是日志里只有已提交的变更，而且不管是谁写的都能看到，包括脚本和别的服务。
        代价是多维护一条链路，链路有延迟，这期间读到的是旧值。另外，它保证删除一定发生，却不保证发生在最后：慢的读请求仍可能随后填回旧值。所以要监控消费延迟，保留 TTL，重要的数据再加租约。
    points:
      - en: A consumer maps logged row changes to keys, and deletes them.
        zh: 消费者把日志里的行变更换算成 key 并删除。
      - en: It saves its position only after the delete has worked.
        zh: 删除成功之后才保存位点。
      - en: It sees only committed changes, from every writer.
        zh: 只看到已提交的变更，而且覆盖所有写入方。
      - en: Reads are stale for as long as it lags.
        zh: 消费延迟期间，读到的是旧值。
      - en: A slow reader can still fill after the delete.
        zh: 慢的读请求仍可能在删除之后回填。
    follow_ups:
      - question: {en: "A user saves, reloads, and sees the old value. What now?", zh: 用户保存后马上刷新，看到的还是旧值，怎么办？}
        answer:
          en: Also delete directly after the commit, and keep the log as the safety net. Or read that user's data from the primary for a while.
          zh: 提交后先直接删一次，日志用来兜底。或者让这个用户在短时间内直接读主库。
      - question: {en: "Each folder's listing is cached, and a file moves. What must the log record?", zh: 每个目录的文件列表都有缓存，一个文件换了目录，日志里需要有什么？}
        answer:
          en: The row before the change as well as after. Without the old folder's id, its listing is never cleared.
          zh: 变更前后的整行都要有。拿不到原目录的 id，就清不掉它的列表。
      - question: {en: "Can the delete arrive before the new row is visible?", zh: 删除会不会早于新数据可见？}
        answer:
          en: In MySQL it can. With lossless semi-sync replication, the binlog is sent before the storage engine commits, so a read in that gap refills the old row.
          zh: MySQL 里有可能。无损半同步复制会先发出 binlog，再在存储引擎里提交，这个空档里的读会把旧值填回去。

  - id: serialise-per-key
    level: delete-first
    question:
      en: Can you keep a cache consistent with the database by making reads and writes of a key take turns?
      zh: 把同一个 key 的读写串行化，能保证缓存和数据库一致吗？
    answer:
      en: |-
        It removes the races, because they all come from a load overlapping a write. I give each key a lock or a queue. A load holds it from the query to the fill, and a write holds it across the commit and the delete. Hits do not need it, and other keys carry on.
        But a lock in memory works only within one server. With several, I must route each key to one owner, or use a distributed lock, which can expire under its holder.
        The cost is throughput: a key gets one operation at a time, so one slow query delays everyone behind it. And a failed delete still leaves the old value. I use it for a few keys, and otherwise prefer a lease.
      zh: |-
        它能消除竞争，因为这些竞争都来自回源和写操作的交错。做法是给每个 key 配一把锁或者一个队列：回源从查库到回填全程持有，写操作从更新到删缓存全程持有。命中的读不用排队，不同的 key 也互不影响。
        但内存里的锁只在单个实例内有效。多实例时，要么把同一个 key 固定路由到一个实例，要么用分布式锁，而分布式锁可能中途过期。
        代价是吞吐量：一个 key 同时只能做一件事，一条慢查询就会堵住后面所有请求。删除失败的问题也依然存在。所以我只对少数 key 这么做，一般优先用租约。
    points:
      - en: A lock or queue for each key keeps loads and writes from overlapping.
        zh: 每个 key 一把锁或一个队列，让回源和写不再交错。
      - en: It must cover query to fill, and commit to delete.
        zh: 要覆盖从查库到回填、从更新到删除的全过程。
      - en: Across servers it needs routing by key, or a distributed lock.
        zh: 多实例时要按 key 路由，或者用分布式锁。
      - en: It costs throughput, and one slow query delays the rest.
        zh: 代价是吞吐量，一条慢查询会堵住后面的请求。
      - en: It does not fix a failed delete.
        zh: 解决不了删除失败。
    follow_ups:
      - question: {en: "A thousand misses queue for one key. Is that a thousand queries?", zh: 一千个未命中的请求排在同一个 key 上，要查一千次库吗？}
        answer:
          en: Not if each looks in the cache again when its turn comes, or singleflight merges them first.
          zh: 不用。轮到自己时先再查一次缓存，或者排队之前先用 singleflight 合并。
      - question: {en: "You route by key, and then add a server. What can go wrong?", zh: 按 key 路由之后又扩容了，会有什么问题？}
        answer:
          en: For a moment a key has two owners, and the race is back. The old owner must finish its work before the new one starts.
          zh: 切换的瞬间，一个 key 会同时归两个实例管，竞争又回来了。要等旧实例处理完，新实例才能接手。

  - id: version-check
    level: two-writers
    question:
      en: Two writers update the same row and its cached copy. How do you keep the newer value?
      zh: 两个写请求并发更新同一条数据和它的缓存，怎么保证留下的是新值？
    answer:
      en: |-
        The database orders the commits, but nothing orders the SETs, so the older value can arrive last. The simplest cure is to delete instead, since deletes work in any order.
        If I must update the cache, I give the row a version that the database raises in the same transaction. A Lua script compares it with the cached version, and refuses a lower one. The comparison and the write must be one step, and readers' fills go through the same script.
        A delete must leave the version behind as a tombstone, or an old value would find nothing to lose to. The costs are a version column, a script on each write, and memory for tombstones, which must outlive the slowest request.
      zh: |-
        提交的顺序由数据库保证，SET 的顺序却没人管，所以旧值可能最后才到。最简单的办法是改成删缓存，删除不论先后结果都一样。
        如果一定要更新缓存，就给数据加版本号，由数据库在同一个事务里递增。写缓存时用 Lua 脚本和已有的版本比较，更低的一律拒绝。比较和写入必须一步完成，读请求的回填也要走同一个脚本。
        删除时还得把版本号作为墓碑留下，否则旧值来了就没有东西可比。代价是多一个版本字段，每次写都要跑脚本，墓碑还要占内存，而且得留得比最慢的请求更久。
    points:
      - en: SETs can arrive in a different order from the commits.
        zh: SET 到达的顺序可能和提交顺序相反。
      - en: Deleting instead makes the order irrelevant.
        zh: 改成删缓存，顺序就无关紧要了。
      - en: Otherwise, take a version from the database and refuse lower ones.
        zh: 否则由数据库生成版本号，缓存拒绝更低的版本。
      - en: Compare and write in one step, for fills too.
        zh: 比较和写入一步完成，回填也不例外。
      - en: A delete leaves the version behind as a tombstone.
        zh: 删除时把版本号作为墓碑留下。
    follow_ups:
      - question: {en: "Can the servers' timestamps be the version?", zh: 能用应用服务器的时间戳当版本号吗？}
        answer:
          en: No. Clocks differ, and the writer that read its clock first may commit last.
          zh: 不能。各机器的时钟有偏差，而且先取时间的请求也可能后提交。
      - question: {en: "Is a plain compare-and-set on the cache enough?", zh: 只对缓存做普通的 CAS 够不够？}
        answer:
          en: No. It shows that the entry has not changed since I read it, not that my row is newer. It works if I read the entry, then the database, and redo both on a conflict.
          zh: 不够。它只说明缓存在我读过之后没变，不代表我手里的数据是最新的。得先读缓存、再读数据库，冲突时两步都重来。

  - id: l1-across-servers
    level: second-server
    sources:
      - https://redis.io/topics/pubsub
      - https://redis.io/docs/latest/develop/clients/client-side-caching
    question:
      en: Every server has a local cache (L1) in front of Redis. How do you keep them in step?
      zh: 每个实例都在 Redis 前面有一层本地缓存 L1，怎么让它们保持一致？
    answer:
      en: |-
        A write clears only its own server's L1, so the others serve the old value until their TTL ends. The first tool is therefore a short TTL: it is how long servers may disagree.
        If that is too long, I broadcast. After the commit I delete from Redis, then from my L1, and publish the key. Each server drops its copy, and any backfill already under way. Redis goes first, or they would refill from it.
        Redis pub/sub delivers at most once, so a server that is disconnected never gets the message. I clear L1 on reconnecting, and keep the short TTL as the real bound. The cost is a message to every server for each write, so L1 suits data that seldom changes.
      zh: |-
        写操作只能清掉本实例的 L1，其他实例会继续返回旧值，直到过期。所以第一个手段是把 TTL 设短，它就是实例之间最长的不一致时间。
        如果还嫌长，就加广播。提交之后先删 Redis，再删自己的 L1，然后发布这个 key；各实例收到后丢掉副本，正在进行的回填也一并作废。必须先删 Redis，否则它们又会从那里读回旧值。
        Redis 的发布订阅最多投递一次，掉线的实例永远收不到那条消息。所以重连后要清空 L1，真正的保证仍然是短 TTL。代价是每次写都要通知所有实例，因此 L1 适合很少变的数据。
    points:
      - en: A write clears only its own L1; the TTL bounds the disagreement.
        zh: 写只能清掉自己的 L1，不一致的上限由 TTL 决定。
      - en: Delete from Redis first, then L1, then publish the key.
        zh: 先删 Redis，再删 L1，然后广播这个 key。
      - en: Receivers drop their copy, and any backfill under way.
        zh: 收到广播就丢掉副本，并作废进行中的回填。
      - en: "Pub/sub is at most once: clear L1 on reconnecting, and keep the TTL."
        zh: 发布订阅最多投递一次：重连后清空 L1，TTL 不能省。
    follow_ups:
      - question: {en: "Would a stream or a message queue be better?", zh: 换成 Stream 或消息队列会更好吗？}
        answer:
          en: "It keeps messages, so a server can catch up. But each server must read all of them: in one shared consumer group, only one would hear."
          zh: 消息会保留，掉线后能补读。但每个实例都得读到全部消息；如果共用一个消费组，就只有一个实例能收到。
      - question: {en: "Can Redis send the invalidations itself?", zh: 能让 Redis 自己发失效通知吗？}
        answer:
          en: Yes. With `CLIENT TRACKING`, it tells a client when a key that it has read changes. The client must still flush its cache if the connection is lost.
          zh: 能。开启 `CLIENT TRACKING` 后，客户端读过的 key 一变，Redis 就会通知它。连接断开时，客户端仍然要清空本地缓存。

  - id: scan
    lesson: scan
    points:
      - en: "Not KEYS: it walks every key in one command, and all clients stall."
        zh: 不能用 KEYS：一条命令遍历全部 key，所有客户端都被卡住。
      - en: SCAN and UNLINK until the cursor is 0; an empty page is not the end.
        zh: 用 SCAN 加 UNLINK，直到游标为 0；空页不代表结束。
      - en: SCAN is the same total work, and is not a snapshot.
        zh: SCAN 的总工作量不变，也不是快照。
      - en: In a cluster, scan every primary, unless a hash tag fixes the slot.
        zh: 集群里每个主节点都要扫，除非 hash tag 限定了槽。
      - en: On a busy path, delete by name, use one hash, or version the key.
        zh: 频繁的写路径上，按名字删、放进一个 hash，或给 key 带版本号。

  - id: slow-commands
    lesson: big-key
    sources:
      - https://github.com/redis/docs/blob/main/content/commands/slowlog-get.md
      - https://github.com/redis/docs/blob/main/content/commands/unlink.md
      - https://github.com/redis/docs/blob/13f5662831eadeddfd40a25c6c550e485eaabeff/content/operate/oss_and_stack/management/optimization/latency.md
      - https://github.com/redis/docs/blob/main/content/develop/using-commands/keyspace.md
      - https://github.com/valkey-io/valkey/pull/913
    question:
      en: Redis stalls now and then. Which commands do that, and how do you find them?
      zh: Redis 偶尔卡顿。哪些命令会造成阻塞？怎么排查？
    answer:
      en: |-
        Redis runs commands one at a time, so one slow command delays every client. The suspects do work that grows with the data: KEYS, SMEMBERS or HGETALL on a large collection, DEL of one (Valkey frees lazily by default), and long Lua scripts.
        I start with `SLOWLOG GET`, which lists the commands that ran longer than a threshold. It counts only execution, not the network or the wait behind others. So it shows the culprit and not the victims, and an empty log does not prove that clients were served quickly.
        Then I cut the work into pieces, with SCAN, SSCAN or HSCAN, and delete with UNLINK, which frees memory in the background. The price is more round trips, and a result that is no longer a snapshot.
      zh: |-
        Redis 一次只执行一条命令，一条慢命令就会拖住所有客户端。要怀疑的是耗时随数据量增长的操作：KEYS，对大集合执行 SMEMBERS、HGETALL 或 DEL（Valkey 默认在后台释放），还有很长的 Lua 脚本。
        我会先看 `SLOWLOG GET`，它列出执行时间超过阈值的命令。它只算执行本身，不含网络和排队的时间。所以里面只有肇事的命令，没有被连累的；慢日志是空的，也不代表客户端没有变慢。
        找到之后把工作拆小：遍历改用 SCAN、SSCAN、HSCAN，删除改用 UNLINK，让内存在后台释放。代价是往返次数变多，结果也不再是某一时刻的快照。
    points:
      - en: Commands run one at a time, so a slow one delays everyone.
        zh: 命令逐条执行，一条慢命令会拖住所有人。
      - en: Suspect KEYS, whole-collection reads and deletes, and long scripts.
        zh: 怀疑 KEYS、大集合的整体读取和删除、长脚本。
      - en: The slow log counts execution only, not network or waiting.
        zh: 慢日志只算执行时间，不含网络和排队。
      - en: Use the SCAN family and UNLINK, and give up the snapshot.
        zh: 改用 SCAN 系列和 UNLINK，代价是不再有快照。
    follow_ups:
      - question: {en: "Will last night's stall still be in the log?", zh: 昨晚的卡顿，现在还能在慢日志里查到吗？}
        answer:
          en: Perhaps not. It keeps only the latest `slowlog-max-len` entries, so collect them regularly.
          zh: 不一定。它只保留最近的 `slowlog-max-len` 条，所以要定期采集。
      - question: {en: "Clients time out, but the slow log is empty. What next?", zh: 客户端超时了，慢日志却是空的，接下来查什么？}
        answer:
          en: "Lower `slowlog-log-slower-than`. Then look outside commands: the network, the client's pool, a fork for a snapshot, swapping, or many keys expiring at once."
          zh: 先调低 `slowlog-log-slower-than`，再查命令之外的原因：网络、客户端连接池、生成快照时的 fork、swap，或者大量 key 同时过期。
