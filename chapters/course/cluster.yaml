id: cluster
title: {en: Redis Cluster, zh: Redis Cluster}
question:
  en: What breaks when one Redis becomes three?
  zh: 一个 Redis 变成三个，哪些东西会坏？

scenario:
  instances: 2
  db: {rows: 300, pool: 6}
  clients: {timeout: 500ms}
  redis: {shards: 3, failover_after: 10s}
  script:
    - {warm: 1..300}
    - {read: 1..300, rate: 400, for: 4s, pick: uniform}

runs:
  routed:
    label: {en: three shards, zh: 三个分片}
    with: {instances: 1, db.rows: 3, script: [{warm: 1..3}, {read: 1..3, rate: 2}]}
    expect: {redis_hits: 3, max_ms: 1}
  one_down:
    label: {en: the other shards serve on, zh: 其余分片照常服务}
    with: &down
      script: [{warm: 1..300}, {read: 1..300, rate: 400, for: 4s, pick: uniform}, {at: 1s, redis: crash, shard: 2}]
    expect: {errors: 0, hit_pct@2s: 60..72}
  uncovered:
    label: {en: every shard required, zh: 要求槽全覆盖}
    with: {<<: *down, redis.full_coverage: on}
    expect: {hit_pct@2s: 0, errors: 500..}
  tripped:
    label: {en: one breaker for all shards, zh: 所有分片共用熔断器}
    with: {<<: *down, cache.breaker: {open_for: 5s}}
    expect: {errors: 500.., hit_pct@3s: 0}
  refused:
    label: {en: "leases, named as before", zh: 租约，名字照旧}
    with: &leased
      cache.lease: on
      redis.hash_tags: off
      redis.ops_per_second: 250
      db: {rows: 30, pool: 20}
      script: [{read: 1..30, rate: 300, for: 2s, pick: uniform}]
  single:
    label: {en: "leases, one Redis", zh: 租约，单个 Redis}
    with: &plain
      cache.lease: on
      db.rows: 3
      instances: 1
      redis.shards: 1
      script: [{read: 1, rate: 2, count: 4}]
    expect: {redis_hits: 3}
  crossed:
    label: {en: "leases, three shards", zh: 租约，三个分片}
    with: {<<: *plain, redis.shards: 3, redis.hash_tags: off}
    expect: {redis_hits: 0, errors: 0, cache_errors: 4}
  tagged:
    label: {en: a tag for each row, zh: 每行一个标签}
    with: {<<: *leased, redis.hash_tags: on}
  lumped:
    label: {en: one tag for all, zh: 所有 key 一个标签}
    with: {<<: *leased, redis.one_tag: on}
  fewer:
    label: {en: two shards, zh: 两个分片}
    with: {<<: *leased, redis.shards: 2}
    expect: {redis_hits: 0}
  moving:
    label: {en: slot 1421 moves, zh: 迁移 1421 号槽}
    with:
      db.rows: 3
      redis.latency: 20ms
      script:
        - {warm: 1..3}
        - {read: 1, rate: 2, for: 8s}
        - {at: 700ms, redis: migrate, slots: 1421, shard: 2, for: 3s}
    expect: {db_queries: 0, redis.ask: 3, redis.moved: 2, max_ms: 40, requests@4s + requests@5s: 4}
  hot:
    label: {en: one hot key, zh: 一个热点 key}
    with: &hot
      redis: {shards: 3, ops_per_second: 400, timeout: 300ms}
      db.pool: 2
      script:
        - {warm: 1..300}
        - {read: 2..300, rate: 300, for: 3s, pick: uniform}
        - {at: 500ms, read: 1, rate: 450, for: 2500ms}
  hot_moved:
    label: {en: its slot is moved, zh: 迁走它的槽}
    with:
      <<: *hot
      script:
        - {warm: 1..300}
        - {read: 2..300, rate: 300, for: 3s, pick: uniform}
        - {at: 500ms, read: 1, rate: 450, for: 2500ms}
        - {at: 600ms, redis: migrate, slots: 1421, shard: 3, for: 100ms}
  hot_copied:
    label: {en: two replicas each, zh: 每个分片两个从节点}
    with: {<<: *hot, redis.replicas: 2}
  hot_local:
    label: {en: L1 for 100ms, zh: 本地缓存 100ms}
    with: {<<: *hot, cache.l1: {ttl: 100ms}}
  hot_patient:
    label: {en: a longer timeout, zh: 调大超时}
    with: {<<: *hot, redis.timeout: 3s}

steps:
  - id: slots
    run: routed
    code: [Slot, hashed]
    captions:
      - {at: redis.hit#1, en: "row:1 is in slot 1421", zh: "row:1 在 1421 号槽"}
      - {at: redis.hit#2, en: "row:2 is in slot 13806", zh: "row:2 在 13806 号槽"}
      - {at: redis.hit#3, en: "row:3 is in slot 9679", zh: "row:3 在 9679 号槽"}
    en: >-
      A Cluster divides 16,384 **slots** among its primaries, and a key's slot is a hash of its name. There is no proxy. Each client keeps
      a copy of the map, works out the slot, and goes straight to that **shard**. So a hit is still one round trip, and each shard has only its own keys.
    zh: 集群把 16384 个**槽**分给各个主节点，key 的名字一哈希，就知道它在哪个槽。中间没有代理：客户端自己存一份槽表，算出槽，直接去找对应的**分片**。所以命中仍然只要一次往返，每个分片也只有自己那部分 key。

  - id: one-down
    run: one_down
    twin: uncovered
    until: read.start@3900ms
    score: [db_queries, errors]
    captions:
      - {at: redis.crash, en: shard 2 dies, zh: 分片 2 宕机}
      - {run: uncovered, at: read.error, en: the healthy shards refuse too, zh: 健康的分片也拒绝服务}
    en: >-
      Shard 2 dies with no replica. By default, once that is agreed, the whole Cluster refuses to serve: `cluster-require-full-coverage`.
      For a cache, turn that off. Then {{hit_pct@2s}}% of reads still hit, this DB can carry the rest, and nobody fails.
    zh: 分片 2 宕机，又没有从节点。默认开着 `cluster-require-full-coverage`，一旦确认下线，整个集群都拒绝服务。当缓存用就该关掉它：这样还有 {{hit_pct@2s}}% 的请求命中，剩下的数据库扛得住，没有一个请求失败。

  - id: one-breaker
    run: tripped
    twin: one_down
    until: read.start@3900ms
    score: [db_queries, errors]
    captions:
      - {at: breaker.open, en: it opens for all three shards, zh: 三个分片一起被熔断}
    predict:
      en: Your servers still have the breaker from the days of one Redis. It opens after {{cache.breaker.failures}} failures in a row. With one shard of three dead, what does it do?
      zh: 实例里还留着单机时代的熔断器：连续失败 {{cache.breaker.failures}} 次就打开。三个分片死了一个，它会怎么样？
      of: now.errors
      options:
        - {is: 0, en: "stays closed: most calls succeed", zh: 不会打开，多数调用是成功的}
        - {is: 500.., en: "opens, and makes things far worse", zh: 会打开，而且让情况糟得多}
    en: >-
      At this rate, {{cache.breaker.failures}} calls in a row soon happen to go to the dead shard. The breaker opens, and skips the two healthy shards as well.
      A third of an outage has become a whole one, and {{now.errors}} reads have failed. On a Cluster, keep **a breaker for each node**.
    zh: 流量这么大，很快就会碰上连续 {{cache.breaker.failures}} 次调用都落在死掉的分片上。熔断器一打开，两个健康的分片也被跳过了。三分之一的故障被放大成了全部，已经有 {{now.errors}} 个请求失败。用集群，就要**按节点熔断**。

  - id: crossslot
    run: crossed
    twin: single
    score: [redis_hits, db_queries, cache_errors]
    code: redisTier.setIf
    captions:
      - {at: redis.error, en: the fill is refused, zh: 回填被拒绝}
    predict:
      en: This cache fills with a Lua script, which checks `lease:row:1` and then sets `row:1`. It has worked for years. Move it to the Cluster, and read the row {{requests}} times. What happens?
      zh: 这个缓存用 Lua 脚本回填：先检查 `lease:row:1`，再写 `row:1`，多年来一直正常。把它搬到集群上，读 {{requests}} 次这一行，结果会怎样？
      of: db_queries
      options:
        - {is: 1, en: "one miss, then hits", zh: 未命中一次，之后都命中}
        - {is: 4, en: "right answers, but never a hit", zh: 结果都对，但从不命中}
        - {is: 0, en: every read fails, zh: 每次读都报错}
    en: >-
      A command, a transaction or a script runs on one node, so all its keys must be in **one slot**. These two are not, and Redis answers `CROSSSLOT`.
      A cache shrugs off a failed fill, so no caller sees an error. The hit ratio is simply zero. MGET and a DEL of two keys have the same rule.
    zh: 一条命令、一个事务或脚本只在一个节点上执行，用到的 key 必须在**同一个槽**。这两个不在，Redis 就返回 `CROSSSLOT`。回填失败不影响请求，调用方看不到任何报错，只是命中率成了零。MGET、一次 DEL 多个 key 也受这个限制。

  - id: hash-tags
    run: refused
    score: [db_queries, errors]
    code: [Tagged, hashed]
    goal:
      en: Wasted commands swamp the shards ({{redis.ops_per_second}} a second each). Get the hits back. If a name has a **hash tag** in braces, only the tag is hashed.
      zh: 流量一大，这些无用功就把分片压垮了（每个每秒只能处理 {{redis.ops_per_second}} 条）。请把命中率找回来。提示：名字里有花括号时，只有括号里的 **hash tag** 参与哈希。
      reach:
        db_queries: {is: ..100, en: DB queries, zh: 查库次数}
        errors: {is: 0, en: failed reads, zh: 失败请求}
      solution: tagged
      choices:
        - run: lumped
          en: "Begin every key with {app}"
          zh: "所有 key 都以 {app} 开头"
          why:
            en: No script is refused now, because every key is in one slot. So they are all on one shard, which cannot keep up, while two stand idle.
            zh: 脚本不再被拒绝，因为所有 key 都在同一个槽里。可它们也就全挤在一个分片上，这个忙不过来，另外两个闲着。
        - run: fewer
          en: Use two shards, not three
          zh: 把分片从三个减到两个
          why:
            en: The rule is one slot, not one node. Slots can move at any time, so Redis refuses two even when it has both.
            zh: 规则是同一个槽，不是同一个节点。槽随时可能迁走，所以就算两个槽都在自己这里，Redis 也会拒绝。
        - run: tagged
          en: "Tag each lease: {row:7}"
          zh: "给租约打上行的标签 {row:7}"
    en: >-
      `{row:7}` hashes as `row:7` does, so each lease lands beside its row, and the rows still spread over all the shards.
      Tag **the smallest group that must be atomic**: one row, one user, one order. A tag can never be split across nodes.
    zh: "`{row:7}` 和 `row:7` 的哈希值相同，于是每个租约都落在自己那一行旁边，各行仍然分散在所有分片上。标签要打在**必须原子操作的最小范围**上：一行、一个用户、一张订单。同一个标签下的 key，永远没法拆到多个节点。"

  - id: ask
    run: moving
    until: redis.ask#3
    score: [db_queries, max_ms]
    captions:
      - {at: redis.migrate, en: row 1's slot begins to move, zh: 第 1 行所在的槽开始迁移}
      - {at: redis.ask, en: "not here any more: ask shard 2", zh: 已经搬走了，去问分片 2}
    en: >-
      To rebalance, a slot's keys are moved one by one while it goes on serving. The old owner answers for those that it still has. For any other
      it says **ASK**: try there, this once. The client keeps its map, since the slot's other keys may not have gone yet.
    zh: 扩缩容时，槽里的 key 一个个搬过去，期间照常服务。还没搬走的，原节点自己回答；不在了的，它回一个 **ASK**：这一次去那边问问。客户端不会更新槽表，因为这个槽里别的 key 可能还没搬。

  - id: moved
    score: [db_queries, max_ms]
    captions:
      - {at: redis.hand_over, en: the slot is shard 2's, zh: 槽归分片 2 了}
      - {at: redis.moved, en: "MOVED: update your map", zh: MOVED：请更新槽表}
    predict:
      en: The move ends, and shard 1 will now answer **MOVED**. Nobody tells the {{instances}} servers, which read this row eight more times in all. How many of those reads are sent on?
      zh: 迁移完成，分片 1 从此会回答 **MOVED**。没人通知这 {{instances}} 个实例，它们一共还要再读八次这一行。其中几次会被重定向？
      of: redis.moved
      options:
        - {is: 1, en: "just the first", zh: 只有第一次}
        - {is: 2, en: "one on each server", zh: 每个实例一次}
        - {is: 8, en: "all eight", zh: 八次都会}
    en: >-
      MOVED means for good, so each client mends its own map and goes direct from then on. The whole move cost some second round trips, and {{db_queries}} misses.
      Redis 8.4 and Valkey 9 can also copy a slot whole and then switch, with no ASK at all.
    zh: MOVED 表示永久搬走了，所以每个客户端各自更新槽表，之后就直接去新节点。整个迁移只是多了几次往返，未命中 {{db_queries}} 次。Redis 8.4 和 Valkey 9 还支持把槽整个复制完再切换，连 ASK 都不需要。

  - id: hot-shard
    run: hot
    score: [errors, mean_ms]
    captions:
      - {at: read.start@500ms, spot: clients, en: everyone wants row 1, zh: 所有人都来读第 1 行}
      - {at: redis.error, en: its neighbours time out too, zh: 同分片的 key 也跟着超时}
    en: >-
      Three shards serve {{redis.ops_per_second}} commands a second each, and get only {{requests@1s}} in all. But {{script.3.rate}} of those are for one key. Its shard's queue
      grows until calls time out, and **every key on that shard** waits in the same queue. A chart of the Cluster's average load would look fine.
    zh: 三个分片每个每秒能处理 {{redis.ops_per_second}} 条命令，总流量才 {{requests@1s}}。可其中 {{script.3.rate}} 条读的是同一个 key，它所在的分片越排越长，直到超时，**这个分片上的所有 key** 都跟着排队。只看集群的平均负载，一切正常。

  - id: cool-it
    run: hot
    score: [errors, mean_ms]
    goal:
      en: You are on call, and one shard is drowning. Which of these cools it?
      zh: 轮到你值班，一个分片快被打满了。哪个办法能让它降温？
      reach:
        errors: {is: 0, en: failed reads, zh: 失败请求}
        mean_ms: {is: ..10, en: "mean read, ms", zh: 平均耗时 ms}
      solution: hot_local
      choices:
        - run: hot_moved
          en: Move its slot to shard 3
          zh: 把热点 key 的槽迁到分片 3
          why:
            en: Shard 1 recovers, and shard 3 drowns. This key alone needs more than one node can serve, wherever it lives.
            zh: 分片 1 缓过来了，轮到分片 3 被打满。光这一个 key 就超过了单个节点的能力，放在哪儿都一样。
        - run: hot_copied
          en: Give each shard two replicas
          zh: 每个分片加两个从节点
          why:
            en: Replicas serve nothing unless clients send READONLY and accept old rows. These clients read from primaries, as most do by default.
            zh: 客户端不发 READONLY、不接受旧值，从节点就一个请求也不会分担。这里的客户端只读主节点，多数客户端默认如此。
        - run: hot_patient
          en: Raise the timeout to 3s
          zh: 把 Redis 超时调到 3 秒
          why:
            en: Calls come faster than the shard can run them, so a longer wait only makes a longer queue. The mean read takes {{mean_ms}} ms.
            zh: 请求来得比分片处理得快，等得越久，队只会越长。平均一次读要 {{mean_ms}} ms。
        - run: hot_local
          en: Cache locally for 100ms
          zh: 各实例在本地缓存 100ms
    en: >-
      A Cluster spreads keys, not the reads of one key. With even {{hot_local.cache.l1.ttl}} of **L1**, each server asks for the hot row about ten times a second,
      however many want it. The price is that a change can take that long to show.
    zh: 集群分散的是 key，分散不了同一个 key 的读。哪怕 **L1** 只缓存 {{hot_local.cache.l1.ttl}}，不管有多少人要读，每个实例每秒也只需问 Redis 十次左右。代价是数据变了，最多要晚这么久才能看到。

interview:
  question:
    en: You are moving a cache from one Redis to Redis Cluster. What do you check?
    zh: 要把缓存从单个 Redis 迁到 Redis Cluster，你会检查哪些地方？
  answer:
    en: |-
      First, anything with several keys: MGET, transactions and scripts need one slot. I give keys that belong together a hash tag, as narrow as I can, since one tag cannot be split. A cache hides failed fills, so I watch the hit ratio and CROSSSLOT errors. SCAN has to visit every primary.
      Second, partial failure. Each shard gets a replica, I turn off full coverage, and I break circuits by node, so that one dead shard costs only its share.
      Third, the client must follow MOVED and ASK, and refresh its map after a failover.
      Last, I watch the busiest shard and not the average. A hot key still lives on one node, so it needs a local cache or copies.
    zh: |-
      一是多 key 操作：MGET、事务和脚本要求所有 key 在同一个槽。相关的 key 我会加 hash tag，范围尽量小，因为同一个标签没法再拆。回填失败不会报给调用方，所以要盯着命中率和 CROSSSLOT 错误。SCAN 也得遍历每个主节点。
      二是局部故障：每个分片配从节点，关掉槽全覆盖的要求，按节点熔断，让一个分片挂了只影响它那一份。
      三是客户端要能处理 MOVED 和 ASK，故障转移后会刷新槽表。
      最后，监控看最忙的分片，而不是平均值。热点 key 仍然只在一个节点上，要靠本地缓存或者多副本。
  follow_ups:
    - question:
        en: In Redis Cluster, how does ASK differ from MOVED?
        zh: Redis Cluster 的 ASK 和 MOVED 有什么区别？
      answer:
        en: MOVED says that the slot has a new owner, so the client updates its map. ASK comes during a migration, and is for that one command, which the client sends after ASKING.
        zh: MOVED 表示槽已经换了主人，客户端要更新槽表。ASK 出现在迁移过程中，只对这一条命令有效，客户端要先发 ASKING 再重发。
    - question:
        en: Two keys are on the same node of a Redis Cluster. Can one script use both?
        zh: 两个 key 在 Redis Cluster 的同一个节点上，一个脚本能同时操作它们吗？
      answer:
        en: Only if they are in the same slot. Otherwise it is refused with CROSSSLOT, since either slot could be moved.
        zh: 只有在同一个槽里才行，否则会报 CROSSSLOT，因为任何一个槽都可能被迁走。
