topic: redis
cards:
  - id: redis-or-memcached
    sources:
      - https://github.com/awsdocs/amazon-elasticache-docs/blob/2b949d58608f3edfa250123824ecaf253e0cea4b/doc_source/redis/SelectEngine.md
      - https://github.com/memcached/memcached/blob/master/doc/memcached.1
      - https://github.com/memcached/memcached/wiki/ReleaseNotes1429
      - https://github.com/redis/docs/blob/main/content/commands/object-encoding.md
      - https://github.com/redis/docs/blob/main/content/operate/oss_and_stack/management/optimization/latency.md
    question:
      en: "Redis or Memcached: how do you choose?"
      zh: Redis 和 Memcached 怎么选？
    points:
      - en: Memcached stores opaque values; Redis has data structures
        zh: Memcached 只存字节串，Redis 有丰富的数据结构
      - en: Memcached uses many cores; Redis runs commands on one thread
        zh: Memcached 是多线程的，Redis 单线程执行命令
      - en: Redis has persistence, replication and clustering built in
        zh: Redis 自带持久化、复制和集群
      - en: Choose by the features needed, not by speed
        zh: 按需要的功能来选，而不是比速度
    answer:
      en: |-
        Memcached is a cache and little else. Values are opaque bytes, up to a megabyte by default. It is multithreaded, so one process can use a large machine. Its servers do not know about each other: clients or a proxy shard the keys, and a lost node means misses.
        Redis has hashes, lists, sets and sorted sets that I can change in place, plus scripts, persistence, replication and clustering. It runs commands on one thread, so one slow command delays everyone, and I scale by adding shards.
        For simple gets, the network usually dominates with either, so I choose by features. For a large cache of disposable blobs, Memcached is simpler to run. If I also need leaderboards, rate limits or failover, I take Redis, and accept that it has more to configure and more ways to go wrong.
      zh: |-
        Memcached 就是一个纯粹的缓存。value 是不透明的字节串，默认最大 1 MB。它是多线程的，一个进程就能用满一台大机器。节点之间互不通信，分片由客户端或代理来做，丢一个节点就是多一批未命中。
        Redis 有 Hash、List、Set、ZSet，可以在服务端直接修改，还有脚本、持久化、复制和集群。它用单线程执行命令，一条慢命令会拖住所有请求，扩展要靠加分片。
        简单的读取，两者的耗时通常都花在网络上，所以我按功能来选。如果只是缓存大量对象，丢了也无妨，Memcached 运维更简单；如果还要排行榜、限流或者故障转移，我就选 Redis，代价是配置更多，能出问题的地方也更多。
    follow_ups:
      - question:
          en: How do they manage memory differently?
          zh: 两者的内存管理有什么不同？
        answer:
          en: Memcached puts items in slab chunks of fixed sizes, and wastes the unused part of each. Redis uses a general allocator, normally jemalloc, and can fragment as keys come and go.
          zh: Memcached 用 slab 把内存切成固定规格的块，块里用不完的部分就浪费了。Redis 用通用分配器，通常是 jemalloc，key 频繁增删会产生碎片。
      - question:
          en: Is persistence always good for a cache?
          zh: 对缓存来说，持久化一定是好事吗？
        answer:
          en: No. It gives a warm restart, but costs forks and disk writes, and can bring back values that were invalidated after the last save.
          zh: 不一定。它让重启后缓存是热的，但有 fork 和写盘的开销，还可能让上次保存之后已经失效的值复活。

  - id: expiry-on-replicas
    lesson: persistence
    sources:
      - https://github.com/redis/docs/blob/main/content/operate/oss_and_stack/management/replication.md
      - https://github.com/redis/docs/blob/main/content/commands/expire.md
      - https://github.com/redis/redis/issues/1768
      - https://github.com/redis/redis/pull/4950
      - https://github.com/redis/redis/pull/296
      - https://github.com/redis/redis/pull/8474
    question:
      en: How do expired keys behave on a Redis replica, and after a restart from RDB or AOF?
      zh: 过期的 key 在 Redis 从节点上怎么处理？从 RDB 或 AOF 恢复时呢？
    points:
      - en: The primary expires keys and sends a delete to replicas
        zh: 由主节点判定过期，再把删除同步给从节点
      - en: Since 3.2, a replica hides an expired key from reads
        zh: 从 3.2 起，从节点不会返回已过期的 key
      - en: Deadlines are absolute, so time runs while Redis is down
        zh: 存的是绝对时间，停机期间照样计时
      - en: A primary drops expired keys as it loads an RDB; the AOF logs deletes
        zh: 主节点加载 RDB 时丢弃过期 key，AOF 会记录删除
    answer:
      en: |-
        The primary decides. When it expires a key, it sends a delete to its replicas and to the AOF, so every copy changes in the same order. A replica does not delete the key itself. But since Redis 3.2 it checks its own clock on a read, and reports an expired key as missing; older versions returned the value. Once promoted, it expires keys on its own.
        Deadlines are stored as absolute times, so a restart does not renew a TTL. A primary loading an RDB drops the keys whose time has passed. A replica loads them and waits for the primary's delete. The AOF also records absolute deadlines, so replay does not extend them.
        The cost is that dead keys can hold memory on replicas, and that it all relies on clocks, so I keep those synchronised.
      zh: |-
        过期由主节点说了算。它删除过期 key 时，会把一条删除命令发给从节点并写入 AOF，保证各个副本按同样的顺序变化。从节点不会自己删，但从 3.2 起，读的时候它会按本机时钟判断，过期了就当作不存在；更早的版本会把值返回。升为主节点之后，它才自己处理过期。
        过期时间存的是绝对时间戳，所以重启不会续期。主节点加载 RDB 时会丢弃已过期的 key；从节点则照常加载，等主节点发来删除。AOF 里记的也是绝对时间，重放不会延长 TTL。
        代价是过期的 key 可能还占着从节点的内存，而且这一切依赖时钟，所以我会做好时间同步。
    follow_ups:
      - question:
          en: Can an RDB file contain keys that have already expired?
          zh: RDB 文件里会有已经过期的 key 吗？
        answer:
          en: Yes. Old versions left them out when saving. Redis 7.0 writes any that it has not yet deleted, and filters them when a primary loads the file.
          zh: 会。早期版本保存时会跳过它们；Redis 7.0 会把还没来得及删除的也写进去，等主节点加载时再过滤。
      - question:
          en: A replica's clock is ten minutes fast. What happens?
          zh: 从节点的时钟快了十分钟会怎样？
        answer:
          en: Since 7.0 it is always sent absolute deadlines, so reads there miss ten minutes early. If promoted, it really deletes every key with less than ten minutes left, which can start an avalanche.
          zh: 7.0 起，同步给从节点的一律是绝对时间，所以在它上面读，key 会提前十分钟失效。如果它升为主节点，剩余不到十分钟的 key 会被真正删除，可能引发缓存雪崩。

  - id: pipelines
    lesson: big-key
    sources:
      - https://github.com/redis/docs/blob/main/content/develop/using-commands/pipelining.md
      - https://github.com/redis/docs/blob/main/content/operate/oss_and_stack/management/optimization/latency.md
      - https://github.com/redis/docs/blob/main/content/operate/oss_and_stack/reference/cluster-spec.md
    question:
      en: You need to read 1,000 keys from Redis. How do a pipeline and MGET help, and how do they differ?
      zh: 要从 Redis 读 1000 个 key，Pipeline 和 MGET 有什么用？两者有什么区别？
    points:
      - en: One at a time, the round trips dominate
        zh: 逐条发送，时间都花在网络往返上
      - en: A pipeline sends many commands before reading replies
        zh: Pipeline 连续发送多条命令，再统一读取响应
      - en: MGET is one atomic command; a pipeline is not atomic
        zh: MGET 是一条原子命令，Pipeline 不是原子的
      - en: "Bound the batch: replies take memory, big commands block"
        zh: 批次要有上限：响应占内存，大命令会阻塞
    answer:
      en: |-
        One at a time, with a one-millisecond round trip, that takes a second, nearly all of it waiting. A pipeline sends the commands without waiting, then reads the replies in order. That saves the round trips, and many system calls on the server too.
        MGET is a single command, so it is atomic and a little cheaper, but it only reads strings. A pipeline can mix any commands. It is not atomic: other clients' commands can run in between, and one error does not stop the rest, so I check every reply.
        Either way I keep batches bounded, say a few hundred keys. Redis holds the replies in memory until I read them, and a huge MGET blocks everyone else. Larger batches buy throughput at the cost of latency.
      zh: |-
        逐条读的话，一次往返 1 毫秒，总共就要 1 秒，几乎全是在等网络。Pipeline 是连续发出命令，不等响应，最后再按顺序读取。这样既省了往返，也省了服务端大量的系统调用。
        MGET 是一条命令，所以是原子的，开销也更小一点，但只能读字符串。Pipeline 可以混合任意命令，但不是原子的：中间可能插入其他客户端的命令，某一条出错也不影响后面的，所以每个响应我都会检查。
        不管用哪种，我都会限制批次大小，比如一批几百个。响应在被读走之前一直占着 Redis 的内存，过大的 MGET 还会阻塞其他请求。批次越大，吞吐越高，延迟也越高。
    follow_ups:
      - question:
          en: What if one command needs another's result?
          zh: 后一条命令依赖前一条的结果怎么办？
        answer:
          en: A pipeline cannot do that. Use a Lua script, which runs the logic on the server.
          zh: Pipeline 做不到。用 Lua 脚本，把逻辑放到服务端执行。
      - question:
          en: What changes in a cluster?
          zh: 在集群里有什么不同？
        answer:
          en: MGET needs all its keys in one slot. A cluster client splits a pipeline by node, so order holds only within each node.
          zh: MGET 的 key 必须在同一个槽。集群客户端会把 Pipeline 按节点拆开，所以只有同一节点内的顺序有保证。
      - question:
          en: The connection drops halfway. Do you resend?
          zh: 发到一半连接断了，能重发吗？
        answer:
          en: Some commands may have run, and I cannot tell which. Reads are safe to resend; INCR or LPUSH could be applied twice.
          zh: 有些命令可能已经执行，但不知道是哪些。读命令可以重发，INCR、LPUSH 就可能被执行两次。

  - id: transactions-and-lua
    lesson: flash-sale
    sources:
      - https://github.com/redis/docs/blob/main/content/develop/using-commands/transactions.md
      - https://github.com/redis/redis-doc/blob/master/docs/interact/programmability/_index.md
      - https://redis.io/commands/delex
      - https://valkey.io/commands/delifeq
    question:
      en: Are Redis transactions atomic? When would you use Lua instead?
      zh: Redis 的事务是原子的吗？什么时候改用 Lua？
    points:
      - en: MULTI queues; EXEC runs it all with nothing in between
        zh: MULTI 让命令入队，EXEC 连续执行，不被打断
      - en: A queueing error aborts all; a runtime error undoes nothing
        zh: 入队出错全部放弃，执行出错不会回滚
      - en: WATCH gives optimistic check-and-set, with retries
        zh: WATCH 提供乐观锁，冲突了要重试
      - en: Lua can branch on what it reads, but blocks and has no rollback
        zh: Lua 能根据读到的值做判断，但会阻塞，也不回滚
    answer:
      en: |-
        They are isolated, but they do not roll back. MULTI queues commands, and EXEC runs them with no other client in between. If a command is rejected while queueing, say for a missing argument, nothing runs. If one fails while running, say on the wrong type, the others still take effect.
        Inside a transaction I cannot act on a value that I read. For that I WATCH the key and read it first; EXEC then aborts if it has changed, and I retry. Under contention that retries a lot.
        So for check-then-write, such as taking stock, I use Lua. The script reads, decides and writes in one uninterrupted step. It has no rollback either, and blocks everyone while it runs, so I keep it short and validate before the first write.
      zh: |-
        它保证隔离，但不支持回滚。MULTI 之后命令先入队，EXEC 时连续执行，中间不会插入其他客户端的命令。入队时就出错，比如少了参数，整个事务都不执行；执行时才出错，比如类型不对，其他命令照样生效。
        事务里没法根据读到的值做判断。要做就得先 WATCH 再读，如果 key 被改过，EXEC 会放弃执行，由我重试。竞争激烈时重试会很多。
        所以扣库存这类先判断再写的操作，我用 Lua，读取、判断、写入一步完成，不会被打断。脚本同样不回滚，而且执行期间会阻塞所有请求，所以我会写得很短，并在第一次写入之前做完校验。
    follow_ups:
      - question:
          en: Does releasing a lock need a script?
          zh: 释放分布式锁一定要用 Lua 脚本吗？
        answer:
          en: Only on older servers. Redis 8.4 compares and deletes in one command, `DELEX key IFEQ token`, and Valkey 9.0 has `DELIFEQ`.
          zh: 旧版本才需要。Redis 8.4 的 `DELEX key IFEQ 唯一标识` 一条命令就能比较并删除，Valkey 9.0 有 `DELIFEQ`。
      - question:
          en: Why might EVALSHA fail after a restart?
          zh: 重启之后 EVALSHA 为什么可能失败？
        answer:
          en: Scripts are only cached, so the client must load them again on NOSCRIPT. Functions, from Redis 7.0, are stored with the data.
          zh: 脚本只是被缓存，客户端收到 NOSCRIPT 要重新加载。Redis 7.0 的 Functions 则会和数据一起保存。
      - question:
          en: A script loops for ever. What happens?
          zh: 脚本死循环了会怎样？
        answer:
          en: After five seconds by default, other clients get BUSY, but the script runs on. SCRIPT KILL works only if it has not written; otherwise it takes SHUTDOWN NOSAVE.
          zh: 默认五秒后其他客户端会收到 BUSY，但脚本不会停。还没写过数据可以用 SCRIPT KILL，写过就只能 SHUTDOWN NOSAVE。

  - id: replication-and-sentinel
    lesson: failover
    sources:
      - https://github.com/redis/docs/blob/main/content/operate/oss_and_stack/management/replication.md
      - https://github.com/redis/docs/blob/main/content/operate/oss_and_stack/management/sentinel.md
      - https://github.com/valkey-io/valkey/pull/911
    question:
      en: How does Redis replicate, and how does Sentinel fail over?
      zh: Redis 的主从复制是怎么做的？哨兵怎么完成故障转移？
    points:
      - en: A full sync by snapshot, then an asynchronous stream
        zh: 先用快照全量同步，再异步传播命令
      - en: A reconnect resumes from the backlog if it can
        zh: 断线重连时，尽量从积压缓冲区增量同步
      - en: A quorum declares the primary down; a majority elects a leader
        zh: 达到 quorum 判定客观下线，过半数选出领头哨兵
      - en: The best replica is promoted, and clients ask for its address
        zh: 提升最合适的从节点，客户端向哨兵获取新地址
      - en: Writes that were not yet replicated are lost
        zh: 还没复制过去的写入会丢失
    answer:
      en: |-
        A new replica loads a snapshot of the primary, then follows its stream of writes asynchronously. After a disconnect it sends its replication id and offset. If the primary's backlog still covers the gap, it gets only that; otherwise it syncs in full again.
        Sentinels ping the primary. One that gets no valid reply in time marks it subjectively down; when a quorum agrees, it is objectively down. A majority of all Sentinels then elects a leader, which picks a replica by priority, then by offset, promotes it and repoints the others. Clients ask Sentinel for the new address.
        I run at least three Sentinels on separate machines. This buys availability, not durability: writes fail during the switch, and any not yet replicated are lost. A shorter timeout switches sooner, but also by mistake more often.
      zh: |-
        新的从节点先加载主节点的快照，之后异步接收写命令。断线重连时，它带上复制 ID 和偏移量；缺的部分还在积压缓冲区里就增量同步，否则重新全量同步。
        哨兵不断 ping 主节点，超时没有有效回复就标记为主观下线；达到 quorum 个哨兵同意，就是客观下线。接着由过半数的哨兵选出一个领头的，它先按优先级、再按偏移量挑一个从节点升为主，并让其他从节点改为复制它。客户端向哨兵获取新地址。
        我至少会部署三个哨兵，放在不同的机器上。这保证的是可用性，而不是不丢数据：切换期间写入会失败，没复制过去的写入会丢。超时设得越短，切换越快，误判也越多。
    follow_ups:
      - question:
          en: How large should the backlog be?
          zh: 积压缓冲区该设多大？
        answer:
          en: At least the write rate in bytes times the longest disconnect you want to survive. The default is just 1 MB in Redis, and 10 MB in Valkey.
          zh: 至少是每秒写入的字节数乘以要容忍的断线时长。Redis 默认只有 1 MB，Valkey 是 10 MB。
      - question:
          en: Five Sentinels, quorum two, and only two are alive. Is there a failover?
          zh: 五个哨兵，quorum 为二，只剩两个存活，能切换吗？
        answer:
          en: No. Two can declare the primary down, but electing a leader takes three.
          zh: 不能。两个哨兵可以判定客观下线，但选出领头哨兵需要三票。
      - question:
          en: Why is it dangerous to auto-restart a primary with no persistence?
          zh: 主节点不开持久化又自动重启，有什么危险？
        answer:
          en: It can come back empty before Sentinel notices. The replicas then sync from it, and are emptied too.
          zh: 它可能在哨兵察觉之前就空着启动了，从节点跟着同步，数据也被清空。

  - id: split-brain
    lesson: failover
    sources:
      - https://github.com/redis/docs/blob/main/content/operate/oss_and_stack/management/sentinel.md
      - https://github.com/redis/docs/blob/main/content/operate/oss_and_stack/management/replication.md
      - https://github.com/redis/docs/blob/main/content/operate/oss_and_stack/reference/cluster-spec.md
      - https://github.com/redis/docs/blob/main/content/commands/wait.md
    question:
      en: What is split brain in Redis, and can you stop it from losing writes?
      zh: Redis 的脑裂是怎么回事？能避免丢数据吗？
    points:
      - en: A cut-off primary keeps taking writes while a replica is promoted
        zh: 旧主被隔离后仍在接受写入，另一边已选出新主
      - en: It rejoins as a replica, and those writes are discarded
        zh: 旧主恢复后变成从节点，这些写入被丢弃
      - en: min-replicas-to-write and max-lag bound the window
        zh: min-replicas-to-write 和 max-lag 能限制丢失窗口
      - en: It costs availability, and loss is still possible
        zh: 代价是可用性，而且仍然可能丢
    answer:
      en: |-
        A partition cuts the primary off from its replicas and most Sentinels, but some clients can still reach it. The majority promotes a replica, and now two primaries accept writes. When the network heals, the old one becomes a replica and copies the new one. Nothing is merged, so everything it acknowledged meanwhile is gone.
        I can bound that. With min-replicas-to-write at one and min-replicas-max-lag at ten, a primary that has heard from no replica for ten seconds refuses writes. I then lose about ten seconds, not the whole partition. The price is availability: if all replicas are down, a healthy primary refuses writes too.
        I cannot make it zero, because replication is asynchronous. So anything that must not be lost lives in a database, and Redis holds a copy.
      zh: |-
        网络分区让主节点连不上从节点和多数哨兵，但一部分客户端还连得上它。多数派那边提升了一个从节点，于是两个主节点同时接受写入。网络恢复后，旧主降为从节点，去同步新主的数据。两边不会合并，它在这期间确认过的写入全部丢失。
        损失是可以限制的。把 min-replicas-to-write 设为 1，min-replicas-max-lag 设为 10，主节点十秒收不到任何从节点的确认就拒绝写入，这样只丢十秒左右，而不是整个分区期间的数据。代价是可用性：从节点全挂了，健康的主节点也写不了。
        但复制是异步的，做不到完全不丢。所以不能丢的数据我会放在数据库里，Redis 只存副本。
    follow_ups:
      - question:
          en: It is only a cache. Why care?
          zh: 只是缓存，丢了又怎样？
        answer:
          en: A lost delete brings an old value back, and a lost lock lets two clients hold it.
          zh: 丢的是删除，旧值就会复活；丢的是锁，就会有两个客户端同时持有。
      - question:
          en: Does Redis Cluster have the same problem?
          zh: Redis Cluster 也有这个问题吗？
        answer:
          en: Yes, but bounded. A primary that cannot reach most primaries stops taking writes after cluster-node-timeout, 15 seconds by default.
          zh: 有，但窗口有限。主节点联系不上多数主节点，超过 cluster-node-timeout 就停止写入，默认是 15 秒。
      - question:
          en: Doesn't WAIT fix it?
          zh: 用 WAIT 不就解决了吗？
        answer:
          en: It reports how many replicas have the write, which makes loss much less likely. But a timeout undoes nothing, and a replica that lacks the write may still be promoted.
          zh: 它返回有几个从节点收到了写入，能大大降低丢失的概率。但超时不会撤销写入，被提升的也仍可能是没收到的那个从节点。

  - id: rdb-or-aof
    lesson: persistence
    sources:
      - https://github.com/redis/docs/blob/main/content/operate/oss_and_stack/management/persistence.md
      - https://github.com/redis/docs/blob/main/content/operate/oss_and_stack/management/optimization/latency.md
      - https://github.com/redis/redis/blob/7.0.15/redis.conf
    question:
      en: Redis persists with RDB or AOF. How does each work, and what can each lose?
      zh: Redis 的两种持久化方式 RDB 和 AOF 各是怎么工作的？分别可能丢多少数据？
    points:
      - en: RDB is a snapshot by a forked child; it loses all since then
        zh: RDB 是 fork 子进程做的快照，会丢快照之后的数据
      - en: AOF logs writes; everysec risks about a second
        zh: AOF 记录写命令，everysec 大约会丢一秒
      - en: Rewriting compacts the AOF, and can start it with an RDB
        zh: 重写能压缩 AOF，开头可以是 RDB 格式
      - en: Both fork, which costs a pause and extra memory
        zh: 两者都要 fork，带来停顿和额外的内存
    answer:
      en: |-
        RDB is a snapshot. Redis forks, and the child writes a compact file while the parent keeps serving. It loads quickly and makes a good backup, but a crash loses everything since the last one, usually minutes.
        AOF, which is off by default, appends each write command. The fsync policy sets the loss: "always" syncs before replying, which is slow; "everysec", the default policy, risks about a second, or more on a slow disk; "no" leaves it to the kernel. The log grows, so Redis rewrites it in the background, by default starting with an RDB image. Since 7.0 that is a base file plus incremental files.
        For data that matters I use AOF with everysec, plus snapshots kept elsewhere. For a pure cache, RDB or nothing. Snapshots and rewrites both fork, which pauses the server and copies each page written meanwhile, so I leave spare memory.
      zh: |-
        RDB 是快照。Redis fork 出子进程写一个紧凑的文件，主进程继续服务。它加载快，适合备份，但宕机会丢掉上次快照之后的所有写入，通常是几分钟。
        AOF 默认不开启，它追加记录每条写命令，丢多少取决于刷盘策略：always 先刷盘再响应，很慢；默认策略 everysec 大约丢一秒，磁盘慢时会更多；no 则交给内核。日志会越来越大，所以要在后台重写，重写后的开头默认是 RDB 格式。7.0 起，它拆成了一个基础文件加若干增量文件。
        重要的数据我用 everysec 的 AOF，再把快照备份到别处；纯缓存只开 RDB，或者都不开。快照和重写都要 fork，会让服务短暂停顿，期间被修改的页还要复制一份，所以内存要留余量。
    follow_ups:
      - question:
          en: Both are on. Which is loaded at startup?
          zh: 两个都开着，启动时加载哪个？
        answer:
          en: "The AOF, as it is more complete. So turn AOF on in the running server first: editing redis.conf and restarting can lose the data."
          zh: AOF，因为它更完整。所以要先在运行中的实例上开启 AOF；只改配置文件再重启，可能丢数据。
      - question:
          en: Is the AOF a write-ahead log?
          zh: AOF 是预写日志吗？
        answer:
          en: No. Redis runs the command first, then appends it. With always, the sync still comes before the reply.
          zh: 不是。Redis 先执行命令，再追加日志。不过在 always 下，刷盘仍然发生在响应之前。
      - question:
          en: Why turn off transparent huge pages?
          zh: 为什么要关闭透明大页？
        answer:
          en: After a fork, one small write can copy a whole huge page, which raises both latency and memory use.
          zh: fork 之后，一次很小的写入就可能复制整个大页，延迟和内存占用都会上升。

  - id: why-redis-is-fast
    lesson: big-key
    sources:
      - https://github.com/redis/docs/blob/main/content/operate/oss_and_stack/management/optimization/latency.md
      - https://github.com/redis/redis/blob/7.0.15/redis.conf
      - https://github.com/redis/docs/blob/main/content/commands/unlink.md
      - https://github.com/redis/docs/blob/main/content/commands/slowlog-get.md
    question:
      en: Why is Redis fast? Is it really single-threaded?
      zh: Redis 为什么快？它真的是单线程吗？
    points:
      - en: Data is in memory, in structures that make commands cheap
        zh: 数据在内存里，数据结构让多数命令开销很小
      - en: One event loop multiplexes non-blocking sockets
        zh: 一个事件循环，用 I/O 多路复用处理所有连接
      - en: Commands run on one thread; background work and I/O need not
        zh: 命令由单线程执行，后台任务和网络 I/O 可以多线程
      - en: One slow command delays every client
        zh: 一条慢命令会拖住所有客户端
    answer:
      en: |-
        Mostly because the data is in memory, in structures that make common commands constant or logarithmic time. One event loop watches all the sockets, with epoll on Linux, and serves whichever is ready, so it never waits on one client. Commands run one at a time, so the data needs no locks.
        Only command execution is single-threaded. Background threads do the AOF's once-a-second fsync and, since 4.0, can free large values. A forked child writes snapshots. Redis 6.0 added optional I/O threads for sockets, because network calls often cost more than the command. Commands still run on the main thread.
        The trade-off is that one slow command, such as KEYS or a long script, delays every client, and execution is limited to one core. So I keep commands small, pipeline them, and shard when that core is full.
      zh: |-
        主要是因为数据在内存里，而且数据结构让常用命令只需要常数或对数时间。网络方面，一个事件循环通过 I/O 多路复用监听所有连接，在 Linux 上就是 epoll，谁就绪就处理谁，不会卡在某个客户端上。命令逐条执行，数据也就不用加锁。
        单线程的只是命令执行。AOF 每秒一次的刷盘由后台线程来做，4.0 起释放大对象也可以交给后台，快照则由子进程来写。6.0 加入了可选的 I/O 线程，因为网络读写往往比命令本身更耗时，但命令仍在主线程执行。
        代价是一条慢命令，比如 KEYS 或者很长的脚本，会拖住所有客户端，而且执行只能用一个核。所以我会让命令尽量小，多用 Pipeline，单核跑满了就分片。
    follow_ups:
      - question:
          en: One thread, so no races in my code?
          zh: 既然是单线程，业务代码就没有竞态了吗？
        answer:
          en: Each command is atomic, but a sequence is not. Another client can write between my GET and my SET. Use INCR, WATCH or a script.
          zh: 单条命令是原子的，多条不是。我的 GET 和 SET 之间，别人照样可以写入。要用 INCR、WATCH 或者脚本。
      - question:
          en: Latency spikes, but the slow log is empty. Where do you look?
          zh: 延迟有毛刺，慢日志却是空的，查哪里？
        answer:
          en: It times only command execution. I turn on the latency monitor, which is off by default, and check forks, slow AOF syncs, mass expiry, swap and the network.
          zh: 慢日志只统计命令的执行时间。延迟监控默认是关的，我会先打开它，再排查 fork、AOF 刷盘慢、集中过期、swap 和网络。

  - id: data-types
    sources:
      - https://github.com/redis/docs/blob/main/content/commands/object-encoding.md
      - https://github.com/redis/docs/blob/main/content/operate/oss_and_stack/management/optimization/memory-optimization.md
      - https://github.com/redis/redis/blob/001eb5142322710f838e5143dd43e413a91f70bf/src/t_zset.c
      - https://github.com/redis/redis/blob/002443d3f827e35263fc35368ada56dbc0cd7e1b/src/dict.c
    question:
      en: What are Redis's main data types, and how are they stored inside?
      zh: Redis 有哪些主要的数据类型？底层是怎么实现的？
    points:
      - en: String, list, hash, set and sorted set, each with a use
        zh: String、List、Hash、Set、ZSet，各有用途
      - en: "Small collections are packed: listpack (once ziplist) or intset"
        zh: 小集合用紧凑编码：listpack（原 ziplist）或 intset
      - en: Large ones use a hash table, or a quicklist for lists
        zh: 变大后用哈希表，List 用 quicklist
      - en: A large sorted set is a skip list plus a hash table
        zh: 大的 ZSet 是跳表加哈希表
    answer:
      en: |-
        I use strings for cached values and counters, hashes for objects, lists for queues, sets for membership, and sorted sets for rankings. A string is stored as an integer, or as an SDS, a byte array that knows its length.
        Collections change encoding as they grow. Small hashes and sorted sets are packed into one block, a listpack, which replaced the ziplist in Redis 7.0. Small sets use an intset if all integers, and otherwise, since 7.2, a listpack. Past a threshold, hashes and sets become hash tables. A long list is a quicklist, a linked list of packed blocks. A large sorted set is a skip list, for ranges and ranks, plus a hash table from member to score.
        Packing saves a lot of memory, but lookups scan the block, so I keep the thresholds modest and check with OBJECT ENCODING.
      zh: |-
        String 用来存缓存值和计数器，Hash 存对象，List 做队列，Set 做去重和成员判断，ZSet 做排行榜。String 底层是整数，或者 SDS，也就是自带长度的字节数组。
        集合类型的编码会随大小变化。小的 Hash 和 ZSet 紧凑地放在一块连续内存里，叫 listpack，它在 7.0 取代了 ziplist。小的 Set 全是整数就用 intset，否则从 7.2 起也用 listpack。超过阈值后，Hash 和 Set 转成哈希表。长的 List 是 quicklist，即由紧凑块串成的链表。大的 ZSet 是跳表加哈希表：跳表负责范围查询和排名，哈希表负责按成员查分数。
        紧凑编码很省内存，但查找要顺序扫描，所以阈值我不会调得太大，并会用 OBJECT ENCODING 确认实际的编码。
    follow_ups:
      - question:
          en: When does a sorted set stop being a listpack?
          zh: ZSet 什么时候不再用 listpack？
        answer:
          en: By default, above 128 members, or when one member is longer than 64 bytes. A single long member converts the whole key.
          zh: 默认是成员超过 128 个，或者某个成员超过 64 字节。只要有一个长成员，整个 key 就会转换。
      - question:
          en: Does growing a hash table block the server?
          zh: 哈希表扩容会阻塞服务吗？
        answer:
          en: It rehashes gradually. Both tables exist for a while, each operation moves a little, and lookups check both.
          zh: 它用渐进式 rehash：新旧两张表并存，每次操作顺带迁移一点，查找时两张表都看。
      - question:
          en: How does a skip list find a rank in O(log n)?
          zh: 跳表怎么在 O(log n) 内算出排名？
        answer:
          en: Each forward pointer records how many nodes it skips. The rank is the sum of those spans along the search path.
          zh: 每个前向指针都记着自己跨过了多少个节点，把查找路径上的跨度加起来就是排名。

  - id: memory-fragmentation
    sources:
      - https://github.com/redis/docs/blob/main/content/operate/oss_and_stack/management/optimization/memory-optimization.md
      - https://github.com/redis/docs/blob/main/content/commands/info.md
      - https://github.com/redis/redis/blob/7.0.15/redis.conf
    question:
      en: You deleted half the keys, but Redis uses as much RAM as before. Why, and what do you do?
      zh: 删了一半的 key，Redis 占用的内存却没降。为什么？怎么办？
    points:
      - en: A page with any live data cannot go back to the OS
        zh: 页里只要还有数据，就不能还给操作系统
      - en: mem_fragmentation_ratio is RSS over used memory
        zh: mem_fragmentation_ratio 是 RSS 除以已用内存
      - en: "The ratio misleads after a peak or when small: check the bytes"
        zh: 峰值过后或实例很小时比值会失真，要看字节数
      - en: Free space is reused; active defrag reclaims it, for CPU
        zh: 空闲空间会被复用；主动碎片整理能回收，但耗 CPU
    answer:
      en: |-
        Redis has freed the values, but the allocator can only return whole pages, and the surviving keys are scattered across them. So used_memory falls, while the resident size that the system sees stays high.
        In INFO memory, mem_fragmentation_ratio is roughly resident over used. I do not trust it alone: it can stay high after a peak, and huge on a nearly empty instance. I look at the wasted bytes, and at allocator_frag_ratio. If the data will grow back, I do nothing, since that space gets reused.
        If I need the memory, I turn on activedefrag, available since 4.0 in builds with Redis's own jemalloc. It moves values into fuller pages while serving, at some cost in CPU and latency. Otherwise I fail over to a freshly loaded replica. Either way, I size the machine for the peak.
      zh: |-
        Redis 已经释放了这些值，但分配器只能把整页还给操作系统，而剩下的 key 零散地分布在各个页里。所以 used_memory 降了，系统看到的常驻内存 RSS 却没降。
        INFO memory 里的 mem_fragmentation_ratio 大致就是 RSS 除以已用内存。我不会只看它：峰值过后它往往偏高，几乎为空的实例上更是大得离谱。我会看浪费的字节数和 allocator_frag_ratio。如果数据还会涨回来，就不用管，这些空间会被复用。
        确实需要回收时，我会打开 activedefrag，它从 4.0 开始提供，依赖 Redis 自带的 jemalloc，能一边服务一边把数据搬到更满的页里，代价是一些 CPU 和延迟。也可以切换到刚加载完数据的从节点。无论如何，机器内存都要按峰值来规划。
    follow_ups:
      - question:
          en: What does a ratio below 1 mean?
          zh: 比值小于 1 说明什么？
        answer:
          en: "Less is resident than was allocated, which usually means swapping. That is worse than fragmentation: a command may wait for the disk, and all the others wait for it."
          zh: 常驻内存比分配的还少，通常是用到了 swap。这比碎片更糟：一条命令等磁盘，其他命令都得跟着等。
      - question:
          en: Does maxmemory protect you from it?
          zh: maxmemory 能防住碎片吗？
        answer:
          en: No. It limits what Redis has allocated, not the resident size. The process can be killed for lack of memory while still under maxmemory.
          zh: 不能。它限制的是 Redis 分配的内存，而不是 RSS。还没到 maxmemory，进程就可能因为内存不足被杀掉。
      - question:
          en: You turned on activedefrag and nothing happened. Why?
          zh: 打开了 activedefrag 却没动静，为什么？
        answer:
          en: By default it starts only when the waste passes both 100 MB and 10%.
          zh: 默认要碎片同时超过 100 MB 和 10%，它才开始整理。

  - id: persistence
    lesson: persistence
    points:
      - en: An empty restart is never stale, but is a cold start
        zh: 空着重启不会有旧值，但要冷启动
      - en: RDB and everysec undo recent deletes, so old rows come back
        zh: RDB 和 everysec 会撤销最近的删除，旧值复活
      - en: Even always lacks the deletes that failed while it was down
        zh: always 也没有宕机期间失败的删除
      - en: Replay failed deletes, and keep a TTL that you can bear
        zh: 补做失败的删除，TTL 设在能容忍的范围

  - id: failover
    lesson: failover
    points:
      - en: Until the promotion, every read goes to the database
        zh: 从节点提升之前，所有请求都回源
      - en: Replication is asynchronous, so acknowledged writes can be lost
        zh: 复制是异步的，已确认的写入可能丢失
      - en: A lost delete revives a row; a lost lock gets two holders
        zh: 丢删除会让旧值复活，丢锁会有两个持有者
      - en: WAIT and min-replicas narrow it; a TTL and the DB's check bound it
        zh: WAIT、min-replicas 只能缩小窗口，靠 TTL 和数据库兜底

  - id: cluster
    lesson: cluster
    points:
      - en: Several keys need one slot, so use narrow hash tags
        zh: 多 key 操作要在同一个槽，hash tag 范围要小
      - en: "Contain a dead shard: replicas, no full coverage, a breaker a node"
        zh: 隔离单个分片的故障：从节点、关全覆盖、按节点熔断
      - en: The client must follow MOVED and ASK
        zh: 客户端要能处理 MOVED 和 ASK
      - en: Watch the busiest shard; a hot key has one home
        zh: 盯最忙的分片；热点 key 只在一个节点上

  - id: flash-sale
    lesson: flash-sale
    points:
      - en: Overselling comes from checking and deducting in two steps
        zh: 超卖的根源是判断和扣减分成了两步
      - en: One Lua script checks the stock and the buyer, and deducts
        zh: 一个 Lua 脚本完成判断库存、判断重复和预扣
      - en: A failover can bring stock back, so UPDATE only where stock > 0
        zh: 故障转移会让库存回来，UPDATE 要带库存大于 0 的条件
      - en: A unique index makes a retry harmless
        zh: 用唯一索引保证重试幂等
      - en: Give back what surely failed, and reconcile the rest
        zh: 确定失败就回补，其余靠对账

  - id: double-orders
    lesson: flash-sale
    question:
      en: A purchase times out and is retried. How do you keep it from making two orders?
      zh: 下单请求超时后被重试，怎么避免重复下单？
    points:
      - en: A timeout means that the outcome is unknown
        zh: 超时只说明结果未知，不等于失败
      - en: Every retry carries the same key
        zh: 每次重试都带同一个幂等键
      - en: A unique index, in the order's own transaction, has the last word
        zh: 最终靠唯一索引，和订单在同一个事务里
      - en: A refused repeat must not keep the stock that it took
        zh: 被拒绝的重复请求不能占着库存
    answer:
      en: |-
        A timeout only tells me that the caller stopped waiting. The first try may have committed, or may still be running beside the second. Turning retries off does not help, since people press the button again.
        So every try carries the same key: the buyer and the sale if each may have one item, or else an id made before the first try. The orders table has a unique index on it. Looking for the order before inserting is not enough, because both tries can find none. On a duplicate, I answer with the order that exists.
        In a flash sale, the Lua script also marks the buyer, so that a retry takes no second item from Redis. That mark can be lost in a failover, so the index stays, and a repeat that it refuses gives its item back.
      zh: |-
        超时只说明调用方不等了，第一次请求可能已经提交，也可能还在和重试同时执行。关掉重试也没用，用户自己会再点。
        所以每次请求都要带同一个幂等键：一人一单就用用户加活动，否则在第一次请求之前先生成一个 id。订单表对它建唯一索引。先查再插是不够的，两个请求可能都查不到。遇到唯一键冲突，就把已有的订单返回给用户。
        秒杀时，我还会在 Lua 脚本里给买家留标记，让重试不再多扣 Redis 的库存。但标记可能在故障转移时丢失，所以唯一索引不能省；被它拒绝的请求，要把多扣的库存回补。
    follow_ups:
      - question:
          en: To stop double orders, why not take a Redis lock for each buyer?
          zh: 防止重复下单，给每个买家加一把 Redis 分布式锁行不行？
        answer:
          en: A lock only keeps two tries from overlapping. A retry after its release still needs to find the first order, and the lock can expire or be lost.
          zh: 锁只能让两次请求不同时执行。锁释放之后的重试，还是得查到第一笔订单才行；而且锁会过期，也会丢。
      - question:
          en: A flash sale's script marks a buyer, and the server dies before it writes the order. What then?
          zh: 秒杀脚本已经给买家留了标记，实例却在写订单之前宕机了，会怎样？
        answer:
          en: The item is gone from Redis and the buyer has no order. A job must compare marks with orders, and either make the order or undo both.
          zh: Redis 里库存扣了，买家却没有订单。要有对账任务比对标记和订单，要么补单，要么删掉标记并回补库存。
