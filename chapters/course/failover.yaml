id: failover
title: {en: Replicas and failover, zh: 主从复制与故障转移}
question:
  en: A replica takes over. What did you lose?
  zh: 从节点接管之后，到底丢了什么？

scenario:
  db: {rows: 1}
  redis: {replicas: 1, replica_lag: 200ms, failover_after: 2s}
  script:
    - {warm: 1}
    - {at: 900ms, write: 1}
    - {at: 1s, redis: crash}
    - {at: 3500ms, read: 1, rate: 2, for: 3s}

runs:
  copied:
    label: {en: a primary and its replica, zh: 一主一从}
    with: {script: [{warm: 1}, {at: 1s, write: 1}, {at: 2s, read: 1}]}
    expect: {write_ms: 31, redis.replicate: 2}
  gap:
    label: {en: one replica, zh: 一个从节点}
    with: &busy
      instances: 2
      db: {rows: 100, pool: 6}
      clients.timeout: 500ms
      script:
        - {warm: 1..100}
        - {read: 1..100, rate: 400, for: 4s, pick: zipf}
        - {at: 1s, redis: crash}
    expect: {db_queries: 800, db_queries@3s: 0, errors: 400..}
  two_replicas:
    label: {en: two replicas, zh: 两个从节点}
    with: {<<: *busy, redis.replicas: 2}
    expect: {db_queries: 800}
  broken:
    label: {en: a circuit breaker, zh: 加熔断器}
    with: {<<: *busy, cache.breaker: {open_for: 1s}}
    expect: {db_queries: 800..}
  local:
    label: {en: with L1, zh: 加上 L1}
    with: {<<: *busy, cache.l1: {ttl: 5s}}
  lasting:
    label: {en: a TTL of an hour, zh: TTL 一小时}
    with: {<<: *busy, cache.ttl: 1h}
    expect: {db_queries: 800}
  lost:
    label: {en: no protection, zh: 无防护}
    expect: {stale_reads: 6, cache_errors: 0, redis.unsent: 1}
  waited:
    label: {en: WAIT, zh: WAIT}
    with: {redis.wait: 500ms}
    expect: {stale_reads: 6, cache_errors: 1}
  retried:
    label: {en: failed deletes are retried, zh: 删除失败就重试}
    with: {cache.retry_deletes: 300ms}
    expect: {stale_reads: 6, retry.queue: 0}
  versioned:
    label: {en: a version check, zh: 版本校验}
    with: {cache.version_check: on}
    expect: {stale_reads: 6}
  confirmed:
    label: {en: WAIT and retries, zh: WAIT 加重试}
    with: {redis.wait: 500ms, cache.retry_deletes: 300ms}
  confirmed_calm:
    label: {en: WAIT with no crash, zh: WAIT，不宕机}
    with: {redis.wait: 500ms, script: [{warm: 1}, {at: 1s, write: 1}]}
    expect: {write_ms: 231}
  lost_lock:
    label: {en: one lock, zh: 单节点的锁}
    with: &locked
      instances: 2
      db.latency: 4s
      cache.lock: {ttl: 10s, retry: 1s}
      script:
        - {at: 900ms, read: 1, instance: 1}
        - {at: 1s, redis: crash}
        - {at: 3500ms, read: 1, instance: 2}
    expect: {db_peak_in_flight: 2, lock.acquire: 2}
  redlock:
    label: {en: Redlock on three primaries, zh: 三个主节点上的 Redlock}
    with: &redlock
      <<: *locked
      redis: {shards: 3, replicas: 0, failover_after: 2s}
      cache.lock: {ttl: 10s, retry: 2s, redlock: on}
      script:
        - {at: 900ms, read: 1, instance: 1}
        - {at: 1s, redis: crash, shard: 2}
        - {at: 3500ms, read: 1, instance: 2}
    expect: {db_peak_in_flight: 1, lock.majority: 1, lock.minority: 1}
  bare:
    label: {en: Redlock with two of three, zh: 只拿到两票的 Redlock}
    with: &bare
      <<: *redlock
      script:
        - {at: 900ms, read: 1, instance: 1}
        - {at: 1s, redis: crash, shard: 2}
        - {at: 3500ms, read: 1, instance: 2}
        - {at: 800ms, redis: down, shard: 3, instance: 1}
    expect: {db_peak_in_flight: 2, lock.majority: 2}
  patient:
    label: {en: a late restart, zh: 延迟重启}
    with: {<<: *bare, redis.failover_after: 10s}
    expect: {db_peak_in_flight: 1}
  split:
    label: {en: the old primary takes writes, zh: 旧主照常写入}
    with: &split
      instances: 2
      db.rows: 3
      redis: {replicas: 2, replica_lag: 200ms, failover_after: 2s}
      cache.retry_deletes: 500ms
      script:
        - {warm: 1..3}
        - {at: 1s, redis: isolate, instance: 1}
        - {at: 1500ms, write: 1, instance: 1}
        - {at: 4s, write: 2..3, rate: 2, instance: 1}
        - {at: 5s, read: 1..3, rate: 10, instance: 2}
        - {at: 5500ms, redis: up}
        - {at: 9s, read: 1..3, rate: 10, instance: 1}
    expect: {stale_reads@5s: 3, stale_reads@9s: 3, cache_errors: 0}
  taking:
    label: {en: the old primary takes writes, zh: 旧主照常写入}
    with: &taking
      <<: *split
      script:
        - {warm: 1..3}
        - {at: 1s, redis: isolate, instance: 1}
        - {at: 1500ms, write: 1, instance: 1}
        - {at: 4s, write: 2..3, rate: 2, instance: 1}
        - {at: 5500ms, redis: up}
        - {at: 9s, read: 1..3, rate: 10}
    expect: {stale_reads: 3}
  refusing:
    label: {en: it refuses after 1s alone, zh: 失联 1 秒后拒绝写入}
    with: {<<: *taking, redis.min_replicas_to_write: 1, redis.min_replicas_max_lag: 1s}
    expect: {stale_reads: 1}

steps:
  - id: replicate
    run: copied
    code: Aside.Write
    captions:
      - {at: write.done, en: the writer is told that all is done, zh: 写请求已经返回成功}
      - {at: redis.replicate, en: only now the replica deletes it, zh: 从节点这时才删掉}
    en: >-
      A **replica** is a second Redis that repeats the primary's writes. The primary replies first and passes the command on afterwards:
      replication is **asynchronous**. The lag is usually under a millisecond, and far more under load. Here it is {{redis.replica_lag}}, so that you can see it.
    zh: "**从节点**是另一个 Redis，把主节点的写命令重放一遍。主节点先响应，再把命令传过去，所以复制是**异步**的。延迟平时不到一毫秒，压力大时会长得多；这里设成 {{redis.replica_lag}}，好让你看清楚。"

  - id: gap
    run: gap
    score: [db_queries, errors]
    captions:
      - {at: redis.crash, en: the primary dies, zh: 主节点宕机}
      - {at: read.error, en: every key is on the replica; nobody asks it, zh: key 都在从节点上，却没人去读}
      - {at: redis.promote, en: the replica takes over, zh: 从节点接管}
    predict:
      en: The primary dies under {{script.2.rate}} reads a second. Its replica has every key, and is promoted {{redis.failover_after}} later. How many queries does the DB get?
      zh: 每秒 {{script.2.rate}} 次读，主节点突然宕机。从节点上 key 是全的，{{redis.failover_after}} 之后升为主节点。数据库会收到多少次查询？
      of: db_queries
      options:
        - {is: 0, en: "none", zh: 一次都没有}
        - {is: 50..150, en: "one for each of the {{db.rows}} rows", zh: "{{db.rows}} 行各一次"}
        - {is: 700..900, en: every read in those seconds, zh: 这几秒里的每一次读}
    en: >-
      Clients talk to the primary. **Sentinel**, or the other nodes of a Cluster, must wait to be sure that it is dead, vote, and promote a replica.
      That **gap** is {{redis.failover_after}} here; by default Sentinel waits 30s first. Afterwards the cache is warm, but {{errors}} reads have failed.
    zh: 客户端只连主节点。**哨兵**（或集群里的其他节点）要先等一阵确认它真的挂了，再投票、提升从节点。这段**空档**在这里是 {{redis.failover_after}}，哨兵默认光等就要 30 秒。接管后缓存是热的，可已经有 {{errors}} 个请求失败了。

  - id: survive
    run: gap
    from: redis.crash
    score: [db_queries, errors]
    goal:
      en: You cannot make the gap zero; a hasty vote replaces primaries that were only slow. So get the service through it.
      zh: 空档不可能压到零：判得太急，只是卡了一下的主节点也会被换掉。那就想办法让服务撑过这段时间。
      reach:
        errors: {is: 0, en: failed reads, zh: 失败请求}
      solution: local
      choices:
        - run: two_replicas
          en: Add a second replica
          zh: 再加一个从节点
          why:
            en: Now two replicas wait for the same vote. A second one covers the next failure, not this gap.
            zh: 现在是两个从节点一起等投票。多一个从节点防的是下一次故障，填不上这段空档。
        - run: local
          en: Cache locally for 5s
          zh: 各实例在本地缓存 5 秒
        - run: broken
          en: Add a circuit breaker
          zh: 在 Redis 前面加熔断器
          why:
            en: A breaker spares callers the wait for a dead Redis. It sends them to the DB all the same, and {{errors}} fail there.
            zh: 熔断器省掉的是等 Redis 的时间，请求照样全部去查库，{{errors}} 个在那里超时。
        - run: lasting
          en: Raise the TTL to an hour
          zh: 把 Redis 的 TTL 调到一小时
          why:
            en: No key had expired. They were all there, on a node that nobody was asking.
            zh: 并没有 key 过期。它们都在，只是在一个没人访问的节点上。
    en: >-
      Only something outside Redis helps while Redis is away. With the hot rows in **L1**, the DB gets {{db_queries}} queries, not {{gap.db_queries}}.
      Merging loads and limiting them help too. Plan for the gap as for any outage.
    zh: Redis 不在的时候，只有 Redis 之外的东西帮得上忙。热点数据留在 **L1** 里，查库就从 {{gap.db_queries}} 次降到 {{db_queries}} 次；合并回源、回源限流也有用。这段空档，要当成一次宕机来准备。

  - id: lost-delete
    run: lost
    code: Aside.Write
    score: [stale_reads, cache_errors]
    captions:
      - {at: redis.delete, en: the DEL succeeds, zh: DEL 成功了}
      - {at: redis.crash, en: the primary dies, zh: 主节点宕机}
      - {at: redis.promote, en: the replica never got the DEL, zh: 从节点没收到那条 DEL}
      - {at: read.stale, en: the deleted row is back, zh: 删掉的旧值回来了}
    predict:
      en: A writer updates the row to v2 and deletes its key. Redis says OK. Less than a tenth of a second later the primary dies. What do readers get after the failover?
      zh: 写请求把数据更新成 v2，删除缓存，Redis 返回了成功。不到 0.1 秒，主节点宕机。故障转移之后，读请求会读到什么？
      of: stale_reads
      settled: read.stale
      options:
        - {is: 0, en: "v2, after one miss", zh: 未命中一次，然后读到 v2}
        - {is: 1.., en: "v1, until its TTL ends", zh: 一直是 v1，直到 TTL 到期}
    en: >-
      The DEL was still on its way, and died with the primary. The replica takes over with v1. Every step succeeded, so there is
      no error in any log. A failover loses **the last moments of acknowledged writes**, and for a cache the ones that matter are deletes.
    zh: 那条 DEL 还在路上，就随主节点一起没了，从节点带着 v1 接管。每一步都是成功的，日志里找不到任何报错。故障转移会丢掉**最后一小段已经确认的写入**，对缓存来说，要命的是其中的删除。

  - id: wait
    run: lost
    from: write.start
    score: [stale_reads, cache_errors]
    captions:
      - {run: waited, at: redis.error, en: "the writer knows, and moves on", zh: 写请求知道了，却没有下文}
      - {run: confirmed, at: redis.error, en: WAIT fails; a retry is queued, zh: WAIT 失败，放入重试队列}
      - {run: confirmed, at: redis.delete, en: the retry deletes v1, zh: 重试删掉了 v1}
    goal:
      en: Stop v1 from being served after this failover. One tool is new. **WAIT**, sent after a write, blocks until a replica has it, or fails.
      zh: 别让 v1 在这次故障转移之后被读到。有一个新工具：在写命令之后发 **WAIT**，它会一直等到从节点收到，等不到就报告失败。
      reach:
        stale_reads: {is: 0, en: stale reads, zh: 读到旧值}
      solution: confirmed
      choices:
        - run: waited
          en: WAIT after each DEL
          zh: 每次 DEL 之后 WAIT
          why:
            en: WAIT does not send the DEL any sooner, or hold up a failover. It told the writer that the DEL might be lost, and the writer did nothing about it.
            zh: WAIT 不会让 DEL 传得更快，也拦不住故障转移。它只是告诉写请求“这条 DEL 可能丢了”，而写请求什么也没做。
        - run: retried
          en: Retry each DEL that fails
          zh: DEL 失败就重试
          why:
            en: This DEL did not fail. The primary ran it and said so, and there was nothing to retry.
            zh: 这条 DEL 并没有失败。主节点执行了，也返回了成功，没有什么可重试的。
        - run: confirmed
          en: WAIT, and retry if that fails
          zh: WAIT，失败了就重试
        - run: versioned
          en: Keep a version in Redis
          zh: 删除时在 Redis 里留下新版本号
          why:
            en: The number was written to the same primary, and was lost with the DEL. Nothing that is kept in Redis can guard against Redis forgetting.
            zh: 版本号写在同一个主节点上，和 DEL 一起丢了。存在 Redis 里的东西，防不了 Redis 自己丢数据。
    en: >-
      WAIT turns a silent loss into an error, and the retry mends it. Each write now takes the lag too: {{confirmed_calm.write_ms}} ms, not {{copied.write_ms}}.
      It is no guarantee. A failed WAIT undoes nothing, and with several replicas, one that lacks the write can still be promoted.
    zh: WAIT 把悄无声息的丢失变成了报错，再由重试来补救。代价是每次写都要等上复制延迟：从 {{copied.write_ms}} ms 变成 {{confirmed_calm.write_ms}} ms。它也不是保证：WAIT 失败不会撤销写入；从节点有多个时，被提升的也可能恰好是没收到的那个。

  - id: lost-lock
    run: lost_lock
    show: lanes
    until: db.read#2
    code: lock.acquire
    en: >-
      A lock is a write like any other. Reader 1 takes it, and the primary dies before the replica hears. The new primary has no lock,
      so it gives one to reader 2. **Both hold it**, well inside its TTL of {{cache.lock.ttl}}. Neither a token nor a watchdog would have stopped that.
    zh: 加锁也只是一次普通的写入。请求 1 拿到锁，从节点还没收到，主节点就宕机了。新主节点上没有这把锁，于是又给了请求 2。锁的 TTL 是 {{cache.lock.ttl}}，远没到期，**两个请求却同时持锁**。唯一标识和看门狗都拦不住。

  - id: redlock
    run: redlock
    show: lanes
    until: lock.minority
    code: lock.takeMajority
    en: >-
      **Redlock** does without replicas. It asks several independent primaries for the lock, here three (lock1 to lock3), and needs most of them.
      One crashes and comes back empty, and gives its copy to reader 2. But one of three is no majority, so reader 2 hands it back and waits.
    zh: "**Redlock** 不依赖从节点，而是向几个互相独立的主节点分别加锁，这里是三个（锁1 到锁3），多数成功才算拿到。其中一个宕机后空着重启，把锁给了请求 2；可三票里只有一票，不够多数，请求 2 只好退回去等着。"

  - id: bare-majority
    run: bare
    show: lanes
    until: lock.majority#2
    code: lock.takeMajority
    predict:
      en: The same crash, but this time reader 1 could not reach the third primary, and won with two of three. Can reader 2 get a majority too?
      zh: 同样的宕机，只是这次请求 1 连不上第三个主节点，靠三票里的两票拿到了锁。请求 2 还能拿到多数吗？
      of: lock.majority
      options:
        - {is: 1, en: "no, there is only one majority", zh: 不能，多数只可能有一个}
        - {is: 2, en: "yes, both hold the lock", zh: 能，两个请求同时持锁}
    expect: {patient.db_peak_in_flight: 1}
    en: >-
      The primary that forgot has voted twice. So Redlock needs a node to fsync each write, or stay down for a whole TTL.
      And a holder that stalls past the TTL still overlaps the next. To spare the DB, any of these locks will do. To be correct, **let the DB check**.
    zh: 丢了数据的那个主节点投了两次票。所以 Redlock 要求节点每次写都刷盘，或者宕机后等满一个 TTL 再重启。即便如此，持有者卡顿超过 TTL，照样会和下一个重叠。只为给数据库减压，哪种锁都够用；事关正确性，**要让数据库来校验**。

  - id: split-brain
    run: split
    show: scene
    until: read.stale#3
    score: [stale_reads, cache_errors]
    captions:
      - {at: redis.isolate, en: "cut off, but alive", zh: 失联了，但还活着}
      - {at: redis.promote, en: now there are two primaries, zh: 现在有两个主节点}
      - {at: redis.delete#3, en: server 1 deletes on the old one, zh: 实例 1 还在旧主上删}
      - {at: read.stale#3, en: server 2 reads from the new one, zh: 实例 2 读的是新主}
    en: >-
      A primary need not die to be replaced. This one is cut off with server 1, while Sentinel promotes a replica for server 2: a **split brain**.
      All of server 1's DELs succeed, on a node that nobody else reads. Server 2 serves every old row.
    zh: 主节点没死也可能被换掉。它和实例 1 一起被隔在网络另一边，哨兵又给实例 2 提升了一个新主，这就是**脑裂**。实例 1 的 DEL 条条成功，却都发给了一个别人不再读的节点；实例 2 读到的全是旧值。

  - id: heal
    score: [stale_reads, cache_errors]
    captions:
      - {at: redis.demote, en: the old one's writes are dropped, zh: 旧主上的写入全部作废}
    predict:
      en: The network heals, and the two primaries meet. One has had three DELs that the other has not. Then server 1 reads the three rows. How many are stale?
      zh: 网络恢复，两个主节点碰面了，其中一个比另一个多执行了三条 DEL。之后实例 1 再读这三行，有几行是旧值？
      of: stale_reads@9s
      options:
        - {is: 0, en: "none: the DELs are merged in", zh: 没有，那些 DEL 会合并过去}
        - {is: 3, en: "all three", zh: 三行都是}
    en: >-
      Nothing is merged. The old primary becomes a replica, throws away all that it has, and copies the new one. A crash loses one lag's worth of writes.
      A split brain loses **all that the old primary took for as long as it lasted**.
    zh: 不会合并。旧主降为从节点，清空自己的数据，去复制新主。宕机丢的只是复制延迟那一小段，脑裂丢的却是**整个期间旧主收下的所有写入**。

  - id: min-replicas
    run: refusing
    twin: taking
    score: [stale_reads, cache_errors]
    captions:
      - {at: redis.error, en: refused; it will be retried, zh: 写入被拒绝，稍后重试}
    predict:
      en: With `min-replicas-to-write 1`, a primary refuses writes once no replica has answered for {{redis.min_replicas_max_lag}}. Refused DELs are retried. The three writes come 0.5s, 3s and 3.5s after the cut. How many rows stay stale?
      zh: 配上 `min-replicas-to-write 1`：超过 {{redis.min_replicas_max_lag}} 没有从节点回应，主节点就拒绝写入，被拒的 DEL 会重试。三次写分别在失联后 0.5、3 和 3.5 秒。最后有几行是旧值？
      of: stale_reads
      options:
        - {is: 0, en: "none", zh: 一行都没有}
        - {is: 1, en: "one", zh: 一行}
        - {is: 3, en: "all three", zh: 三行都是}
    en: >-
      The first DEL came before the primary had noticed, and is lost. The other two were refused, and retried on the new primary. So this **bounds** the loss,
      to 10s by default. Its price is that a healthy primary with no live replica refuses writes too. The last defence is still the TTL.
    zh: 第一条 DEL 来的时候主节点还没察觉，所以丢了；后两条被拒绝，后来在新主上重试成功。可见它只能**限制**损失，默认是 10 秒。代价是从节点全挂时，健康的主节点也写不了。最后兜底的还是 TTL。

interview:
  question:
    en: Your cache's Redis has a replica and Sentinel. What can still go wrong in a failover?
    zh: 缓存用的 Redis 配了从节点和哨兵，故障转移时还会出什么问题？
  answer:
    en: |-
      Two things. First there is a gap, often tens of seconds, until a replica is promoted. Meanwhile every read goes to the database, so I need a local cache, merged loads or a limit, as for any outage.
      Second, replication is asynchronous, so the last acknowledged writes can be lost. A lost delete brings an old row back, with no error anywhere. A lost lock gets a second holder. In a split brain, the old primary goes on taking writes that are later thrown away.
      WAIT with retries, and min-replicas-to-write, make those windows smaller but do not close them. So every key has a TTL, and anything that must be right, such as stock, is checked by the database.
    zh: |-
      两类问题。一是从宕机到从节点被提升有一段空档，常常是几十秒。这期间所有请求都会回源，所以要像应对宕机一样，准备好本地缓存、合并回源或者限流。
      二是复制是异步的，最后一小段已确认的写入可能丢失。丢了删除，旧值就会复活，而且没有任何报错；丢了锁，就会有第二个持有者。脑裂时，旧主还会继续接受写入，之后全部作废。
      WAIT 加重试、min-replicas-to-write 能缩小窗口，但消除不了。所以每个 key 都要有 TTL，库存这类不能错的数据要由数据库来校验。
  follow_ups:
    - question:
        en: Does WAIT make Redis's replication synchronous?
        zh: 用了 WAIT，Redis 的复制就是同步的了吗？
      answer:
        en: No. The write is applied and visible first, and WAIT only reports how many replicas have it. A timeout undoes nothing, and a replica that lacks it may still be promoted.
        zh: 不是。写入先生效，别人已经能读到，WAIT 只是报告有几个从节点收到了。超时不会撤销，没收到的从节点也仍可能被提升。
    - question:
        en: Why not shorten a failover's gap by having Sentinel act after one second?
        zh: 把哨兵的判定时间调到一秒来缩短空档，不行吗？
      answer:
        en: A slow command, a fork or a network blip then looks like death. Each needless failover can lose writes, and makes the old primary copy the new one.
        zh: 那样一条慢命令、一次 fork 或者网络抖动都会被当成宕机。每次误切换都可能丢写入，旧主还得重新同步。
    - question:
        en: After a Redis failover, how would you clear old rows that may have come back?
        zh: Redis 故障转移之后，怎么清掉可能复活的旧值？
      answer:
        en: Delete again the keys of all rows that changed from a little before the crash, for instance by rewinding the consumer of the change log. Deletes are safe to repeat.
        zh: 把宕机前一小段时间起改过的数据再删一遍，比如回退变更日志的消费位点。删除是幂等的，重复没有关系。
