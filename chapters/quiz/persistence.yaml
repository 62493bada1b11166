lesson: persistence
questions:
  - id: persistence-undone
    step: undone
    understood: [redis.failover_after, db.rows]
    scenario:
      db: {rows: 100}
      cache: {ttl: 1h}
      redis: {snapshot_every: 60s, failover_after: 1s}
      script: [{warm: 1..100}, {at: 500ms, write: 1..100, rate: 1, for: 80s}, {at: 80s, redis: crash}, {at: 200s, read: 1..100}]
    draw: [{redis.snapshot_every: [30s, 45s, 60s]}, {script.2.for: [70s, 80s, 85s], script.3.at: [70s, 80s, 85s]}]
    en: Redis caches 100 rows for {{cache.ttl}}, and takes a snapshot every {{redis.snapshot_every}}. Each second another row is updated and its key deleted. At {{script.3.at}} the writes stop, Redis crashes, and it restarts from its snapshot. How many rows are now stale?
    zh: Redis 缓存了 100 行，TTL 是 {{cache.ttl}}，每 {{redis.snapshot_every}} 做一次快照。每秒都有另一行被更新并删除缓存。第 {{script.3.at}} 写入停止，Redis 宕机，随后从快照恢复。现在有多少行是旧值？
    number: {of: stale_reads, within: 1}
    why:
      en: "Every DEL since the last snapshot is undone, one for each second: {{stale_reads}}. Those before it are safe, because the snapshot lacks their keys."
      zh: 最后一次快照之后的 DEL 全被撤销，每秒一条，共 {{stale_reads}} 条。更早的没事，因为快照里已经没有那些 key 了。

  - id: persistence-ttl
    step: undone
    understood: [redis.snapshot_every, redis.failover_after, db.rows]
    scenario:
      db: {rows: 1}
      cache: {ttl: 60s}
      redis: {snapshot_every: 10s, failover_after: 20s}
      script: [{warm: 1}, {at: 12s, write: 1}, {at: 15s, redis: crash}, {at: 35500ms, read: 1, rate: 1, for: 120s}]
    draw: [{cache.ttl: [45s, 60s, 90s, 120s]}]
    en: At 0s a row is cached with a TTL of {{cache.ttl}}. A snapshot at 10s has it. At 12s the row changes and its key is deleted. Redis crashes, and is back from that snapshot at 35s. For how many more seconds does it serve the old row?
    zh: 第 0 秒缓存了一行，TTL 是 {{cache.ttl}}，第 10 秒的快照里有它。第 12 秒这一行被修改，缓存被删除。之后 Redis 宕机，第 35 秒从那份快照恢复。旧值还会被读到多少秒？
    number: {of: stale_reads, within: 1, unit: s}
    why:
      en: "Redis stores the time at which a key expires, not the time left. The clock ran on while it was down, so {{stale_reads}}s of the TTL remain."
      zh: Redis 存的是过期的时刻，不是剩余时长。宕机期间时间照样在走，所以 TTL 还剩 {{stale_reads}} 秒。

  - id: persistence-always
    step: while-down
    watch: scene
    scenario:
      db: {rows: 3}
      redis: {aof: always, failover_after: 2s}
      script: [{warm: 1..3}, {at: 1s, redis: crash}, {at: 2s, write: 2}, {at: 4s, read: 2, rate: 2, for: 2s}]
    runs:
      plain: {expect: {stale_reads: 4}}
      replayed: {with: {cache.replay_deletes: on}, expect: {stale_reads: 0}}
      saved: {with: {redis.snapshot_every: 100ms}, expect: {stale_reads: 4}}
      leased: {with: {cache.lease: on}, expect: {stale_reads: 4}}
    en: This Redis fsyncs every write, yet it serves an old row after its restart. Why?
    zh: 这个 Redis 每次写入都刷盘，重启之后却读到了旧值。为什么？
    options:
      - {right: true, en: The DEL was sent while Redis was down, zh: DEL 是在 Redis 宕机期间发的}
      - en: The DEL had not yet reached the disk
        zh: DEL 还没来得及落盘
        why: {en: "With always, a DEL is on disk before its reply. This one never ran.", zh: always 会先落盘再响应。这条 DEL 根本没执行过。}
      - en: A slow reader filled in the old row afterwards
        zh: 有个慢请求事后把旧值回填了进去
        why: {en: No read came before the restart. The old row was there all along., zh: 重启之前没有任何读请求，旧值一直就在那儿。}
      - en: The restart renewed its TTL
        zh: 重启让它的 TTL 重新计时了
        why: {en: "A restart keeps each time of expiry, and this one was far off.", zh: 重启不改变过期时刻，而且这个 key 离过期还早。}
    why:
      en: A log has only what Redis ran. The DEL failed, so the old row was still in the log, and came back. Replay failed deletes before reading Redis again.
      zh: 日志里只有 Redis 执行过的命令。DEL 失败了，旧值还在日志里，于是跟着回来了。重新读 Redis 之前，要先补做失败的删除。

  - id: persistence-process
    step: aof
    en: Redis has AOF with `appendfsync everysec`, on a healthy disk. In which case can it lose a write that it had acknowledged?
    zh: Redis 开着 AOF，`appendfsync everysec`，磁盘正常。哪种情况下，它确认过的写入可能丢失？
    options:
      - {right: true, en: The machine loses power, zh: 机器突然断电}
      - en: Its process gets kill -9
        zh: 进程被 kill -9
        why: {en: "Each write has been handed to the kernel, which outlives the process and still writes it out.", zh: 每条写入都已经交给了内核，进程没了，内核照样会把它写到磁盘。}
      - en: It is shut down cleanly
        zh: 正常关机
        why: {en: A clean shutdown fsyncs the log first., zh: 正常关闭会先把日志刷盘。}
      - en: A rewrite of the log fails halfway
        zh: AOF 重写到一半失败了
        why: {en: The old files stay in use until the new one is complete., zh: 新文件写完之前，用的一直是旧文件。}
    why:
      en: Only the fsync is put off, so the last second is in the kernel's memory. It is lost if the kernel goes too.
      zh: 推迟的只是 fsync，最后一秒的数据在内核的内存里。连内核一起没了，它才会丢。

  - id: persistence-empty
    step: compare
    en: A cache's Redis restarts with nothing on disk, and not from a snapshot. What does that gain?
    zh: 缓存用的 Redis 不从快照恢复，而是空着重启。这样做的好处是什么？
    options:
      - {right: true, en: No row that had been deleted can come back, zh: 删过的旧值不可能复活}
      - en: The database has less to do afterwards
        zh: 之后数据库的压力更小
        why: {en: "It has far more: every read misses until the cache has refilled.", zh: 恰恰相反：缓存重新填满之前，每次读都会回源。}
      - en: Its keys no longer need to have a TTL at all
        zh: key 从此不用再设 TTL
        why: {en: "Deletes can still fail or race while it runs, and a TTL bounds those.", zh: 运行期间删除仍然可能失败或者遇上竞态，要靠 TTL 兜底。}
      - en: Reads succeed while it is down
        zh: 宕机期间读请求也能命中
        why: {en: "While it is down it serves nothing, whatever is on its disk.", zh: 宕机期间它什么都服务不了，和磁盘上有什么无关。}
    why:
      en: An empty cache cannot be wrong. It can only be cold, so the DB must be able to take that, or be protected by a limit and a warm-up.
      zh: 空的缓存不会错，只会冷。所以数据库要么扛得住，要么有限流和预热保护。

  - id: persistence-fork
    step: how-often
    en: "Every minute on the minute, all of Redis's clients wait about 300 ms. The slow log is empty. Redis holds 20 GB, and has RDB on. What is the likeliest cause?"
    zh: 每隔整整一分钟，Redis 的所有客户端都会卡大约 300 ms，慢日志却是空的。Redis 里有 20 GB 数据，开着 RDB。最可能的原因是什么？
    options:
      - {right: true, en: The fork that starts a snapshot, zh: 做快照之前的 fork}
      - en: The main thread writing the file
        zh: 主线程在写快照文件
        why: {en: "A child process writes it, and 20 GB would take far longer.", zh: 文件是子进程写的，而且 20 GB 远不止这点时间。}
      - en: A KEYS command on a timer
        zh: 有定时任务在执行 KEYS
        why: {en: That would be in the slow log., zh: 那样的话，慢日志里会有记录。}
      - en: The fsync that comes after each write
        zh: 每次写入之后的 fsync
        why: {en: "That is AOF with always, and would slow each write, not one a minute.", zh: 那是 AOF 的 always，会拖慢每一次写，而不是一分钟一次。}
    why:
      en: A fork copies the page tables on the main thread, so it takes longer the more memory there is. INFO gives it as latest_fork_usec.
      zh: fork 要在主线程里复制页表，内存越大越慢。INFO 里的 latest_fork_usec 就是它的耗时。
