id: persistence
title: {en: RDB and AOF, zh: RDB 与 AOF}
question:
  en: After a crash, is a warm cache better than an empty one?
  zh: 宕机重启之后，带着数据一定比空着好吗？

scenario:
  db: {rows: 400, pool: 6}
  clients: {timeout: 700ms}
  redis: {failover_after: 500ms}
  script:
    - {warm: 1..400}
    - {read: 1..400, rate: 400, for: 5s, pick: uniform}
    - {at: 1900ms, redis: crash}

runs:
  empty:
    label: {en: nothing on disk, zh: 不持久化}
    expect: {errors: 300.., db_queries@4s: 200..}
  warm:
    label: {en: RDB snapshots, zh: RDB 快照}
    with: {redis.snapshot_every: 1500ms}
    expect: {errors: 0, db_queries@3s: 0}
  undone:
    label: {en: a snapshot every 5s, zh: 每 5 秒一次快照}
    with:
      db: {rows: 3}
      redis: {failover_after: 1s, snapshot_every: 5s}
      cache.ttl: 30s
      script:
        - {warm: 1..3}
        - {at: 6s, write: 2}
        - {at: 7s, read: 2}
        - {at: 8s, redis: crash}
        - {at: 10s, read: 2, rate: 1, for: 5s}
    expect: {stale_reads: 5, redis.revive: 1}
  seldom:
    label: {en: a snapshot every 100s, zh: 每 100 秒一次快照}
    with: &priced
      db: {rows: 60}
      cache.ttl: 1h
      redis: {failover_after: 1s, snapshot_every: 100s, snapshot_pause: 300ms}
      script:
        - {warm: 1..60}
        - {read: 1..60, rate: 10, for: 220s, pick: uniform}
        - {at: 199.9s, redis: crash}
        - {at: 200ms, write: 1..60, rate: 0.5, for: 199s}
  often:
    label: {en: a snapshot every 10s, zh: 每 10 秒一次快照}
    with: {<<: *priced, redis.snapshot_every: 10s}
  frantic:
    label: {en: a snapshot every second, zh: 每秒一次快照}
    with: {<<: *priced, redis.snapshot_every: 1s}
  logged:
    label: {en: "AOF, everysec", zh: AOF，everysec}
    with: &logged
      db: {rows: 400, pool: 6}
      redis: {failover_after: 500ms, aof: everysec, fsync: 5ms}
      script:
        - {warm: 1..400}
        - {read: 1..400, rate: 400, for: 4s, pick: uniform}
        - {at: 1900ms, redis: crash}
        - {write: 1..400, rate: 40, for: 1800ms}
    expect: {stale_reads: 20.., errors: 0}
  synced:
    label: {en: "AOF, always", zh: AOF，always}
    with: {<<: *logged, redis.aof: always}
    expect: {stale_reads: 0, write_ms - logged.write_ms: 5..6}
  unheard:
    label: {en: "AOF, always", zh: AOF，always}
    with:
      db: {rows: 3}
      redis: {failover_after: 2s, aof: always}
      script: [{warm: 1..3}, {at: 1s, redis: crash}, {at: 2s, write: 2}, {at: 4s, read: 2, rate: 1, for: 3s}]
    expect: {stale_reads: 3, cache_errors: 1, redis.revive: 0}
  missed:
    label: {en: "AOF, always", zh: AOF，always}
    with: &missed
      db: {rows: 400, pool: 6}
      redis: {failover_after: 500ms, aof: always, fsync: 5ms}
      script:
        - {warm: 1..400}
        - {read: 1..400, rate: 400, for: 5s, pick: uniform}
        - {at: 1900ms, redis: crash}
        - {write: 1..400, rate: 20, for: 2400ms}
  replayed:
    label: {en: "always, and deletes replayed", zh: always，并补做删除}
    with: {<<: *missed, cache.replay_deletes: on}
  replayed_loosely:
    label: {en: "everysec, and deletes replayed", zh: everysec，并补做删除}
    with: {<<: *missed, cache.replay_deletes: on, redis.aof: everysec}
  leased:
    label: {en: "always, and leases", zh: always，加租约}
    with: {<<: *missed, cache.lease: on}
  cold:
    label: {en: nothing on disk, zh: 不持久化}
    with: {<<: *missed, redis.aof: off}

steps:
  - id: crash
    run: empty
    until: redis.restart
    captions:
      - {at: redis.crash, en: the machine loses power, zh: 机器断电}
      - {at: redis.restart, en: "back, with no keys", zh: 重启了，一个 key 都没有}
    en: >-
      Redis keeps its keys in memory. This one answers {{script.2.rate}} reads a second, for a DB that can take half
      as many. Then its machine dies. For {{redis.failover_after}} every read goes to the DB, and then Redis is back:
      healthy, and empty.
    zh: Redis 的数据都在内存里。这台每秒承担 {{script.2.rate}} 次读，而数据库只扛得住一半。这时机器宕了：{{redis.failover_after}} 里所有请求都去查库，然后 Redis 重启了，状态正常，却是空的。

  - id: empty
    score: [db_queries, errors]
    captions:
      - {at: read.error, en: "Redis is up, and readers time out", zh: Redis 已恢复，请求却开始超时}
    predict:
      en: Nobody has timed out so far. Redis is up, and each miss can refill it. How many readers time out from here on?
      zh: 到现在还没有请求超时。Redis 已经恢复，每次未命中都可以回填。接下来会有多少请求超时？
      of: errors
      options:
        - {is: 0, en: "none: the worst is over", zh: 没有，最难的时候过去了}
        - {is: 1..50, en: a few in the queue, zh: 只有排队的少数几个}
        - {is: 300.., en: hundreds, zh: 好几百个}
    en: >-
      {{errors}} do. The outage was short, but the misses go on, and the queue grows until readers give up. One that gives up
      fills nothing, so the cache stays cold. A restart with nothing on disk is a **cold start** under full traffic.
    zh: 一共 {{errors}} 个。宕机的时间很短，未命中却一直在继续，队越排越长，请求等不及就放弃了；放弃的请求不会回填，缓存也就热不起来。不持久化的重启，就是顶着全部流量**冷启动**。

  - id: snapshot
    run: warm
    twin: empty
    score: [db_queries, errors]
    captions:
      - {at: redis.save, en: a snapshot goes to disk, zh: 快照写入磁盘}
      - {at: redis.restart, en: back with every key, zh: 带着全部 key 回来了}
    en: >-
      With **RDB**, Redis forks now and then, and the child writes all of memory to a file. A restart loads the latest one.
      The same crash now costs {{db_queries}} queries and {{errors}} failures. It looks like a clear win, but so far nobody has changed a row.
    zh: 开启 **RDB** 后，Redis 每隔一段时间 fork 一个子进程，把内存整个写成快照文件，重启时加载最新的一份。同样的宕机，这次只查库 {{db_queries}} 次，失败 {{errors}} 个。看起来稳赚，不过到现在还没有人改过数据。

  - id: undone
    run: undone
    captions:
      - {at: redis.save, en: the snapshot has row 2 at v1, zh: 快照里第 2 行是 v1}
      - {at: redis.delete, en: "a write: v1 is deleted", zh: 写请求删掉了 v1}
      - {at: redis.restart, en: the snapshot is loaded, zh: 加载快照}
      - {at: read.stale, en: the old row is served again, zh: 旧值又被读出来了}
    predict:
      en: A snapshot is taken. Then a writer updates row 2 and deletes its key, and a reader caches v2. Then Redis crashes and restarts. What do readers of row 2 get?
      zh: 先做了一次快照。之后写请求更新第 2 行并删除缓存，读请求回填了 v2。接着 Redis 宕机重启。再读第 2 行，会读到什么？
      of: stale_reads
      settled: read.stale#2
      options:
        - {is: 0, en: "v2, from Redis or the DB", zh: v2，来自 Redis 或数据库}
        - {is: 1, en: "v1 once, then v2", zh: 先读到一次 v1，之后是 v2}
        - {is: 2.., en: v1 every time, zh: 每次都是 v1}
    en: >-
      A crash undoes all that came after the snapshot. For a cache, a lost SET is only a miss. **A lost DEL brings an old row back**,
      and nobody will delete it again. It keeps its old time of expiry, and that TTL is all that ends it.
    zh: 宕机会撤销快照之后的一切。对缓存来说，丢一条 SET 只是多一次未命中；**丢一条 DEL，旧值就复活了**，而且不会再有人来删它。它还带着原来的过期时间，只能等 TTL 到期。

  - id: how-often
    run: seldom
    from: read.start@190s
    score: [stale_reads, mean_ms]
    settings:
      - {path: redis.snapshot_every, choices: [1s, 2s, 5s, 10s, 20s, 50s, 100s]}
    goal:
      en: Prices change all day, and the crash comes just before a snapshot is due. This Redis is large, so each fork stalls it for {{redis.snapshot_pause}} (modelled). How often should it take one?
      zh: 价格一直在变，宕机又偏偏赶在下一次快照之前。这个 Redis 很大，每次 fork 要停顿 {{redis.snapshot_pause}}（模拟值）。多久做一次快照合适？
      reach:
        stale_reads: {is: ..20, en: stale reads, zh: 读到旧值}
        mean_ms: {is: ..15, en: "mean read, ms", zh: 平均耗时 ms}
      solution: often
      not_yet:
        en: Each snapshot shortens what a crash can undo, and makes every reader wait while it forks.
        zh: 快照越勤，宕机能撤销的就越少；可每次 fork，所有请求都得等着。
      tempting:
        - run: frantic
          why:
            en: Little is lost, but Redis spends much of its time forking. The mean read takes {{mean_ms}} ms.
            zh: 丢得是少了，可 Redis 的时间都花在 fork 上，平均一次读要 {{mean_ms}} ms。
    en: >-
      A crash can undo one whole interval, and each snapshot costs a fork, which is longer the more memory there is. So RDB only trades
      one harm for the other. Redis's defaults save once a minute at most, and once an hour if little changes.
    zh: 一次宕机最多撤销一整个间隔；每次快照又要 fork，内存越大停得越久。所以 RDB 只能在两种损失之间折中。按 Redis 的默认配置，最快一分钟存一次，改动少时一小时才存一次。

  - id: aof
    run: logged
    score: [stale_reads, errors]
    captions:
      - {at: redis.save, en: the log reaches the disk, zh: 日志落盘}
      - {at: redis.crash, en: power fails before the next fsync, zh: 下一次刷盘之前断电了}
      - {at: read.stale@2400ms, en: the last second's DELs are undone, zh: 最后一秒的 DEL 被撤销了}
    en: >-
      **AOF** appends each write to a log, and replays it on a restart. With `appendfsync everysec` the log reaches the disk once a second.
      If only the process dies, the kernel still has the rest. Here the machine dies, so the last second goes: {{stale_reads}} stale reads.
    zh: "**AOF** 把每条写命令追加到日志里，重启时重放。`appendfsync everysec` 每秒刷盘一次。如果只是进程挂了，没刷盘的部分还在内核里，不会丢；这里是整机断电，最后一秒就没了，于是有 {{stale_reads}} 次读到旧值。"

  - id: always
    run: synced
    twin: logged
    score: [stale_reads, write_ms]
    captions:
      - {at: redis.restart, en: every DEL was on disk, zh: 每条 DEL 都已落盘}
    en: >-
      With `appendfsync always`, Redis waits for the disk before it replies, so nothing that it has acknowledged is lost: {{stale_reads}} stale reads.
      Each write now waits {{redis.fsync}} for an fsync (modelled). So does any read that comes meanwhile, since one thread runs them all.
    zh: 改成 `appendfsync always`，Redis 先刷盘再响应，确认过的写入就不会丢：旧值 {{stale_reads}} 次。代价是每次写都要等 {{redis.fsync}} 的刷盘（模拟值）；命令是单线程执行的，这期间到达的读也得跟着等。

  - id: while-down
    run: unheard
    score: [stale_reads, cache_errors]
    captions:
      - {at: redis.crash, en: "Redis dies, with all on disk", zh: Redis 宕机，数据都已落盘}
      - {at: redis.error, en: the writer's DEL fails, zh: 写请求的 DEL 失败了}
      - {at: read.stale, en: v1 was never deleted, zh: v1 从来没被删掉}
    predict:
      en: Keep `always`. So far the writers stopped before the crash. This time one updates row 2 while Redis is down. Are there stale reads after the restart?
      zh: 继续用 `always`。前面的写请求在宕机之前就停了，这次有一个在 Redis 宕机期间更新了第 2 行。重启之后会读到旧值吗？
      of: stale_reads
      settled: read.stale
      options:
        - {is: 0, en: "no, the log lost nothing", zh: 不会，日志一条都没丢}
        - {is: 1.., en: "yes, even so", zh: 照样会}
    en: >-
      The log has every command that Redis ran. It cannot have the DELs that **failed while Redis was down**. An empty restart makes those harmless.
      A warm one serves the rows that they were meant to remove: {{stale_reads}} stale reads, with no data lost at all.
    zh: 日志里有 Redis 执行过的每一条命令，却不可能有**宕机期间失败的 DEL**。空着重启，这些失败无关紧要；带着数据重启，本该删掉的旧值就都还在。一条数据没丢，照样有 {{stale_reads}} 次读到旧值。

  - id: safe-restart
    run: missed
    from: redis.crash
    score: [stale_reads, errors]
    goal:
      en: Back to full traffic. These rows are permissions, so none may be stale after the restart, and the DB must not fall over.
      zh: 回到全量流量。这些数据是权限，重启之后一条旧值都不能有，数据库也不能被压垮。哪个方案两头都顾得上？
      reach:
        stale_reads@3s + stale_reads@4s: {is: 0, en: stale once it is back, zh: 恢复后的旧值}
        errors: {is: 0, en: failed requests, zh: 失败请求}
      solution: replayed
      choices:
        - run: cold
          en: Keep nothing, and start empty
          zh: 不持久化，空着重启
          why:
            en: No old row can come back. But this DB cannot take a cold start, and {{errors}} requests fail. With a limit on loads and a warm-up, it could be the best choice.
            zh: 旧值是回不来了，可这个数据库扛不住冷启动，{{errors}} 个请求失败。如果配上回源限流和预热，这倒可能是最好的选择。
        - run: replayed_loosely
          en: Everysec; replay failed DELs
          zh: everysec，并补做失败的删除
          why:
            en: The servers replay the DELs that they saw fail. Those of the last second before the crash had succeeded, so nobody knows that they were undone.
            zh: 实例只会补做自己看到失败的 DEL。宕机前最后一秒的那些当时是成功的，被撤销了也没人知道。
        - run: replayed
          en: Always; replay failed DELs
          zh: always，并补做失败的删除
        - run: leased
          en: Always; a lease on each fill
          zh: always，并给回填加上租约
          why:
            en: A lease stops a slow reader from storing an old row. These rows were stored long ago, and came back from the disk.
            zh: 租约防的是慢请求把旧值写进来。这些旧值早就在里面了，是从磁盘上回来的。
    en: >-
      A warm restart has two holes: DELs that were acknowledged but not on disk, and DELs that failed. `always` closes one, and a **replay** before
      reading Redis again closes the other. That list lives in each server's memory, so keep a TTL as well.
    zh: 带数据重启有两个漏洞：确认了却没落盘的 DEL，和压根没成功的 DEL。`always` 堵上前一个；重新读 Redis 之前先**补做删除**，堵上后一个。待删列表只存在各实例的内存里，所以 TTL 仍然不能省。

  - id: compare
    run: replayed
    from: redis.restart
    show: {table: [cold, missed, replayed_loosely, replayed], columns: [db_queries, errors, stale_reads]}
    en: >-
      For a cache, persistence protects the DB and puts correctness at risk. If the DB can take a cold start, start empty. If it cannot,
      come back warm, with a TTL that you can live with. Either way a restart takes time, which is why Redis usually has a replica.
    zh: 对缓存来说，持久化保护的是数据库，冒的是读到旧值的风险。数据库扛得住冷启动，就空着重启；扛不住，就带着数据回来，并把 TTL 设在能接受的范围内。不管哪种，重启都要时间，所以 Redis 通常还会配从节点。

interview:
  question:
    en: Should a Redis that is only a cache have persistence on?
    zh: 只当缓存用的 Redis，要不要开持久化？
  answer:
    en: |-
      It depends on whether the database can take a cold start. With nothing on disk a restart is empty, so nothing is stale, but every read misses.
      RDB or AOF brings it back warm. The risk is deletes. RDB undoes all since the last snapshot, and AOF with everysec about a second, so rows that I had invalidated come back. Even with always, the deletes that failed during the outage are missing.
      So I prefer a replica for availability, and a limit on loads for the cold start. If I do restart warm, I replay failed deletes, and set a TTL for which I can accept old data. Persistence also costs forks or fsyncs, which hold up every client.
    zh: |-
      要看数据库扛不扛得住冷启动。不持久化，重启后是空的，不会有旧值，但所有请求都会回源。
      开了 RDB 或 AOF，重启后缓存是热的，风险在删除上：RDB 会撤销上次快照之后的所有操作，everysec 的 AOF 大约撤销一秒，已经失效的旧值就复活了。即使用 always，宕机期间失败的删除也不在日志里。
      所以可用性我优先靠从节点，冷启动靠回源限流。如果要带数据重启，就补做失败的删除，并把 TTL 设成业务能容忍旧值的时长。另外，持久化的 fork 和刷盘会拖慢所有请求。
  follow_ups:
    - question:
        en: Redis restarts from a snapshot that is ten minutes old. Do its keys' TTLs start again?
        zh: Redis 用十分钟前的快照重启，里面 key 的 TTL 会重新计时吗？
      answer:
        en: No. It stores the time at which each expires, and drops those whose time has passed. So a TTL still bounds how long an old row can live.
        zh: 不会。存的是过期的绝对时间，已经过期的加载时就丢掉了。所以 TTL 仍然是旧值存活时间的上限。
    - question:
        en: Redis has AOF with everysec, and its process is killed. How much is lost?
        zh: Redis 用 everysec 的 AOF，进程被 kill 了，会丢多少数据？
      answer:
        en: Normally nothing. Redis hands each write to the kernel before it replies, and only the fsync is late. About a second is lost if the machine dies, or two if the disk is slow.
        zh: 一般不会丢。Redis 在响应之前已经把写入交给了内核，推迟的只是 fsync。整机宕掉才会丢一秒左右，磁盘慢的话是两秒。
