terms:
  - en: admission
    zh: 准入
    lesson: tinylfu
    means:
      en: Deciding whether a new key is worth the entry that it would evict.
      zh: 判断一个新 key 值不值得挤掉已有的条目。
  - en: amplification
    zh: 放大
    lesson: storage-layouts
    means:
      en: "What a store really writes, reads or keeps on disk, divided by what it was asked to: write, read and space amplification."
      zh: 存储实际写入、读取或占用的量与业务所需的量之比，分为写放大、读放大和空间放大。
  - en: AOF
    zh: AOF 日志
    lesson: persistence
    means:
      en: Redis's append-only file of write commands. Synced once a second, it risks about a second of writes.
      zh: Redis 追加记录写命令的持久化方式。每秒刷盘一次时，大约会丢一秒的写入。
  - en: append log
    zh: 追加日志
    lesson: durability
    means:
      en: A file that is only added to, and replayed after a crash. Written before the data that it protects, it is a write-ahead log (WAL).
      zh: 只在末尾追加的文件，崩溃后靠重放来恢复。先于数据写入时，称为预写日志（WAL）。
  - en: ARC
    zh: 自适应替换缓存
    lesson: eviction
    means:
      en: An eviction policy that splits its room between keys seen once and keys seen again, and moves the split by remembering what it evicted.
      zh: 一种淘汰策略：把空间分给只访问过一次的和访问过多次的 key，并根据淘汰记录自动调整比例。
  - en: avalanche
    zh: 缓存雪崩
    lesson: avalanche
    means:
      en: Much of the cache failing at once, because many keys expire together or Redis is down.
      zh: 缓存大面积同时失效，原因是大量 key 集中过期，或者 Redis 宕机。
  - en: backfill
    zh: 回填
    lesson: read-path
    means:
      en: Copying a value found in Redis into L1. In a migration, it means copying the existing rows to the new store.
      zh: 把在 Redis 里查到的值写进 L1。在数据迁移中，指把存量数据补到新存储。
  - en: backoff
    zh: 退避
    lesson: overload
    means:
      en: Waiting longer before each retry, with jitter so that clients do not retry together.
      zh: 每次重试前等得更久，并加上随机抖动，避免客户端同时重试。
  - en: Belady's optimum
    zh: Belady 最优算法
    lesson: eviction
    means:
      en: Evict the key whose next use is furthest away. It needs the future, so it serves as a limit to compare policies with.
      zh: 淘汰下一次访问最晚的 key。它需要预知未来，所以只用作比较各种策略的上限。
  - en: big key
    zh: 大 key
    lesson: big-key
    means:
      en: A value or collection so large that reading or deleting it delays other clients.
      zh: 值或集合太大，读取或删除它会拖慢其他客户端。
  - en: Bloom filter
    zh: 布隆过滤器
    lesson: bloom-filter
    means:
      en: A bit array that says "certainly never added" or "probably added", in about ten bits a key for 1% false positives. It cannot delete.
      zh: 一个位数组，能回答“一定没加入过”或“可能加入过”。误判率 1% 时每个 key 约占 10 位。不支持删除。
  - en: breakdown
    zh: 缓存击穿
    lesson: breakdown
    means:
      en: One hot key goes, and every reader runs the same query until it is refilled. Also called a cache stampede or dogpile.
      zh: 单个热点 key 失效，回填之前所有请求都去执行同一条查询。英文多称 cache stampede。
  - en: broadcast
    zh: 广播失效
    lesson: hardening
    means:
      en: Telling every server to drop a key from its L1. Redis pub/sub delivers at most once, so a message can be lost.
      zh: 通知所有实例从 L1 删掉某个 key。Redis 的发布订阅最多投递一次，消息可能丢失。
  - en: bulkhead
    zh: 舱壁隔离
    lesson: cold-start
    means:
      en: A separate pool or limit for each kind of work, so that one slow dependency cannot use up everything.
      zh: 给每类调用单独的资源池或并发上限，避免一个慢依赖耗尽所有资源。
  - en: cache consistency
    zh: 缓存与数据库一致性
    lesson: delete-order
    means:
      en: Keeping cached copies in step with the database. The usual way, to update and then delete, is only eventually consistent.
      zh: 让缓存里的副本跟上数据库，也叫双写一致性。通常是先更新数据库再删缓存，只能做到最终一致。
  - en: cache-aside
    zh: 旁路缓存
    lesson: cache-aside
    means:
      en: The application fills the cache on a miss, and deletes the copy after it writes to the database.
      zh: 由应用管理缓存：未命中时查库并回填，写完数据库后删除缓存。
  - en: CDN
    zh: 内容分发网络
    lesson: tiers
    means:
      en: Shared HTTP caches near the users, which answer before a request reaches your servers.
      zh: 部署在用户附近的共享 HTTP 缓存，请求不必到达源站就能得到响应。
  - en: change log
    zh: 变更日志
    means:
      en: The database's record of committed changes, such as MySQL's binlog. Following it is change data capture (CDC).
      zh: 数据库对已提交变更的记录，比如 MySQL 的 binlog。订阅它的做法叫变更数据捕获（CDC）。
  - en: checksum
    zh: 校验和
    lesson: durability
    means:
      en: A short value computed from data, such as a CRC. It detects accidental damage, but neither repairs it nor stops tampering.
      zh: 由数据算出的一小段值，比如 CRC。能发现意外损坏，但不能修复，也防不了篡改。
  - en: circuit breaker
    zh: 熔断器
    lesson: breaker
    means:
      en: Stops calling a failing dependency for a while. Closed lets calls through; open refuses them. One around Redis does not protect the database.
      zh: 依赖出故障时暂时不再调用它：关闭（Closed）时放行，打开（Open）时拒绝。给 Redis 加熔断，保护不了数据库。
  - en: cold start
    zh: 冷启动
    lesson: cold-start
    means:
      en: Serving traffic with an empty cache, so that each key's first read goes to the database.
      zh: 缓存还是空的就开始接流量，每个 key 的第一次读都要查库。
  - en: compaction
    zh: 合并
    lesson: storage-layouts
    means:
      en: Rewriting a log or tables without their overwritten and deleted records. It frees space, at the cost of more writes.
      zh: 重写日志或数据文件，去掉被覆盖和已删除的记录。用额外的写入换回空间。
  - en: consistent hashing
    zh: 一致性哈希
    lesson: sharding
    means:
      en: Placing keys and nodes on a ring, so that when a node joins or leaves only its share of the keys moves.
      zh: 把 key 和节点映射到同一个环上，增减节点时只有它那一份 key 需要迁移。
  - en: Count-Min sketch
    zh: Count-Min sketch
    lesson: tinylfu
    means:
      en: A fixed table of counters that estimates how often a key was seen. Collisions can only make the estimate too high.
      zh: 用固定大小的计数器表估计 key 的出现次数。哈希冲突只会让估计偏高。
  - en: CROSSSLOT
    zh: 跨槽错误
    lesson: cluster
    means:
      en: Redis Cluster's refusal of a command, a transaction or a script whose keys are in different slots.
      zh: 一条命令、事务或脚本用到的 key 不在同一个槽时，Redis Cluster 返回的错误。
  - en: cuckoo filter
    zh: 布谷鸟过滤器
    lesson: bloom-filter
    means:
      en: A filter that stores a short fingerprint of each key. Unlike a Bloom filter, it can delete a key that was added.
      zh: 为每个 key 存一小段指纹的过滤器。和布隆过滤器不同，它能删除加入过的 key。
  - en: degrading
    zh: 降级
    means:
      en: Giving a lesser answer, such as an old value or a default, when the full one is unavailable or too costly.
      zh: 完整的结果拿不到或代价太高时，退而求其次，返回旧值或默认值。
  - en: delayed double delete
    zh: 延迟双删
    lesson: delete-order
    means:
      en: Deleting a key again some time after a write. The name covers both "delete, update, delete" and "update, delete, delete". Neither is a guarantee.
      zh: 写完之后过一会儿再删一次缓存。“删、更新、再删”和“更新、删、再删”都叫这个名字，两者都不能保证一致。
  - en: distributed lock
    zh: 分布式锁
    lesson: locks
    means:
      en: A lock that servers share. In Redis it is a key with a TTL and a random token, and it can expire under its holder.
      zh: 多个实例共用的锁。在 Redis 里是一个带 TTL 和唯一标识的 key，可能在持有期间过期。
  - en: dual write
    zh: 双写
    lesson: migration
    means:
      en: Writing to both the old and the new store during a migration. Older rows still need a backfill.
      zh: 迁移期间同时写新旧两个存储。存量数据仍然需要另外补齐。
  - en: durability
    zh: 持久性
    means:
      en: The promise that an acknowledged write survives a crash or a power cut.
      zh: 已确认的写入在崩溃或断电之后依然存在。
  - en: early refresh
    zh: 提前刷新
    lesson: rebuild
    means:
      en: Each read may refresh a key in the background, with odds that rise towards its expiry. It needs steady traffic.
      zh: 每次读都按概率在后台刷新，越临近过期概率越大。要求流量持续。
  - en: eventual consistency
    zh: 最终一致性
    lesson: delete-order
    means:
      en: Copies may differ for a while, and agree once writes stop. It sets no deadline by itself.
      zh: 副本可以暂时不同，写入停止后终会一致。它本身不承诺要多久。
  - en: eviction
    zh: 淘汰
    lesson: lru
    means:
      en: Removing an entry to make room. Expiry, in contrast, removes it because its time is up.
      zh: 为腾出空间而移除条目。过期则是因为时间到了，两者不是一回事。
  - en: fail open
    zh: 故障时放行
    lesson: read-path
    means:
      en: Treating a cache error as a miss, so that the request goes on to the database. Failing closed returns the error.
      zh: 把缓存错误当作未命中，让请求继续查库。fail-closed 则是直接报错。
  - en: failover
    zh: 故障转移
    lesson: failover
    means:
      en: Promoting a replica when the primary fails. With asynchronous replication, the latest writes can be lost.
      zh: 主节点故障时把从节点提升为主，也叫主从切换。异步复制下，最近的写入可能丢失。
  - en: false positive
    zh: 误判
    lesson: bloom-filter
    means:
      en: A filter's "probably" for a key that was never added. It costs a lookup, and the answer is still right.
      zh: 过滤器把没加入过的 key 判为可能存在。代价是多查一次，结果不会错。
  - en: fencing token
    zh: fencing 编号
    lesson: locks
    means:
      en: A number that rises with each grant of a lock. The store refuses writes with a lower one than it has seen.
      zh: 每次加锁都递增的编号。存储方见过更大的编号后，就拒绝编号更小的写入。
  - en: FIFO
    zh: 先进先出
    lesson: lru
    means:
      en: Evict the entry that came in first, however often it has been read.
      zh: 淘汰最早进入的条目，不管它被读过多少次。
  - en: fill
    zh: 回填
    lesson: why-cache
    means:
      en: Storing a copy in the cache after a miss.
      zh: 未命中之后，把查到的结果写进缓存。
  - en: fixed window
    zh: 固定窗口
    lesson: rate-limits
    means:
      en: A rate limiter with one counter, which the clock sets back to zero. Across that edge, twice the limit can pass.
      zh: 只用一个计数器、到点清零的限流算法。在窗口边界处可能放过两倍的请求，即临界问题。
  - en: flash sale
    zh: 秒杀
    lesson: flash-sale
    means:
      en: A little stock and a crowd of buyers at one instant. Redis turns most away, and the database has the last word.
      zh: 少量库存，大量买家在同一瞬间来抢。用 Redis 挡掉绝大多数请求，最终以数据库为准。
  - en: fsync
    zh: 刷盘
    lesson: durability
    means:
      en: The call that waits until a file's data is on disk. A new or renamed file needs its directory synced too.
      zh: 等待文件数据真正落盘的系统调用。新建或重命名的文件，还要对所在目录刷盘。
  - en: group commit
    zh: 组提交
    lesson: group-commit
    means:
      en: Letting many writes share one fsync, and acknowledging them after it. It needs concurrent writers to pay.
      zh: 多个写入共用一次刷盘，刷完再一起确认。有并发写入时才划算。
  - en: half-open
    zh: 半开
    lesson: breaker
    means:
      en: A breaker's trial state after its cool-down. Probe calls decide whether it closes or opens again.
      zh: 熔断器冷却之后的试探状态（Half-Open），由探测请求的成败决定是关闭还是重新打开。
  - en: hash slot
    zh: 哈希槽
    lesson: sharding
    means:
      en: One of the 16,384 buckets into which Redis Cluster hashes keys. Each slot belongs to one primary.
      zh: Redis 集群把 key 哈希到 16,384 个槽里，每个槽归一个主节点负责。
  - en: hash tag
    zh: 哈希标签
    lesson: cluster
    means:
      en: The part of a key in braces. Redis Cluster hashes only that, so keys with one tag share a slot.
      zh: key 里花括号中的部分。Redis 集群只对它做哈希，所以 hash tag 相同的 key 在同一个槽。
  - en: hit ratio
    zh: 命中率
    lesson: why-cache
    means:
      en: The share of reads that the cache answers (hits). The database feels the rest, the misses.
      zh: 直接从缓存拿到结果的读请求所占的比例。数据库承受的是其余未命中的部分。
  - en: hot key
    zh: 热点 key
    lesson: hot-key
    means:
      en: A key that takes a large share of the traffic, all of it on one Redis node.
      zh: 占了很大比例流量的单个 key，这些流量全落在一个 Redis 节点上。
  - en: idempotent
    zh: 幂等
    lesson: overload
    means:
      en: Having the same effect however many times it is done, and so safe to retry. A delete is; an increment is not.
      zh: 执行多少次效果都一样，所以可以放心重试。删除是幂等的，自增不是。
  - en: invalidation
    zh: 缓存失效
    lesson: cache-aside
    means:
      en: Removing a copy because its source has changed. The Chinese 失效 is also used for plain expiry.
      zh: 数据源变了，主动删掉缓存里的副本。“失效”也常用来指自然过期，要看上下文。
  - en: jitter
    zh: 随机抖动
    lesson: avalanche
    means:
      en: A random amount added to a TTL or a retry's wait. It lowers the peak, not the total.
      zh: 给 TTL 或重试间隔随机加上一段。降低的是峰值，不是总量。
  - en: L1
    zh: 本地缓存
    lesson: two-levels
    means:
      en: A cache in the server's own memory. It needs no network, and each server has its own.
      zh: 实例自己内存里的缓存。不走网络，每个实例各有一份。
  - en: lazy expiry
    zh: 惰性删除
    lesson: redis-memory
    means:
      en: Removing an expired key when it is next touched. Redis also samples keys in the background, to free those that nobody reads.
      zh: 过期的 key 等到再被访问时才删除。Redis 还会定期抽样，清理没人访问的过期 key。
  - en: leaky bucket
    zh: 漏桶
    lesson: rate-limits
    means:
      en: A rate limiter that queues requests and lets them out evenly. It smooths a burst, at the cost of waiting.
      zh: 让请求排队、再匀速放出的限流算法。能削平突发流量，代价是等待。
  - en: lease
    zh: 租约
    lesson: hardening
    means:
      en: Permission to fill a key, taken before the query and destroyed by a delete. The word is also used for any lock with a TTL.
      zh: 回填某个 key 的许可，查库之前领取，删除会让它作废。这个词也泛指带过期时间的锁。
  - en: LFU
    zh: 最不经常使用
    lesson: eviction
    means:
      en: Evict the entry that has been read least often. Without ageing, old favourites never leave.
      zh: 淘汰访问次数最少的条目。计数不衰减的话，过去的热点会一直占着位置。
  - en: Little's law
    zh: 利特尔法则
    means:
      en: The mean number of requests in progress is their rate times the mean time that each takes.
      zh: 平均并发数等于请求速率乘以平均耗时。
  - en: load
    zh: 回源
    lesson: read-path
    means:
      en: Fetching a value from the database after a miss.
      zh: 未命中之后，去数据库取数据。
  - en: load shedding
    zh: 过载丢弃
    lesson: overload
    means:
      en: Refusing some requests at once when overloaded, so that the rest finish in time.
      zh: 过载时直接拒绝一部分请求，让其余的能按时完成。
  - en: locality
    zh: 局部性
    lesson: locality
    means:
      en: The tendency to use the same data again soon (temporal), or data near it (spatial).
      zh: 刚用过的数据很快会再用（时间局部性），相邻的数据也容易被用到（空间局部性）。
  - en: lock token
    zh: 锁的唯一标识
    lesson: locks
    means:
      en: The random value that a holder stores in a lock. It is checked on release, so that nobody frees another's lock.
      zh: 持有者存在锁里的随机值。释放时先校验它，才不会删掉别人的锁。
  - en: logical expiry
    zh: 逻辑过期
    lesson: rebuild
    means:
      en: Keeping a value past its TTL, and serving it while a background job refreshes it. HTTP calls this stale-while-revalidate.
      zh: 值在 TTL 之后仍然保留，先返回旧值，再由后台刷新。HTTP 里叫 stale-while-revalidate。
  - en: LRU
    zh: 最近最少使用
    lesson: lru
    means:
      en: Evict the entry that has gone unused for longest. Redis approximates it by sampling a few keys.
      zh: 淘汰最久没被访问的条目。Redis 通过抽样少量 key 来近似它。
  - en: LSM tree
    zh: LSM 树
    lesson: storage-layouts
    means:
      en: A store that gathers writes in memory, flushes them as sorted files and merges those later. A read may check several files.
      zh: 先在内存里攒写入，再刷成有序文件，之后逐步合并。一次读可能要查多个文件。
  - en: Lua script
    zh: Lua 脚本
    lesson: locks
    means:
      en: Code that Redis runs with no other command in between. It blocks other clients meanwhile, and does not roll back.
      zh: 在 Redis 里执行的一段代码，中间不会插入别的命令。执行期间会阻塞其他客户端，出错也不回滚。
  - en: maxmemory policy
    zh: 内存淘汰策略
    lesson: redis-memory
    means:
      en: "What Redis does at its memory limit: evict from all keys, evict only keys with a TTL, or refuse writes that add data."
      zh: Redis 内存达到上限时的做法：从所有 key 里淘汰、只淘汰带 TTL 的，或者拒绝新增数据的写入。
  - en: metastable failure
    zh: 亚稳态故障
    lesson: cold-start
    means:
      en: An overload that outlives its trigger, because retries or a cache that cannot refill keep it going.
      zh: 诱因消失后仍然持续的过载，因为重试或者填不上的缓存在不断维持它。
  - en: miss
    zh: 未命中
    lesson: why-cache
    means:
      en: A lookup that finds no usable copy. It pays for the lookup, the query and the fill.
      zh: 缓存里没有可用的副本。查缓存、查库、回填的开销一样都省不了。
  - en: MOVED and ASK
    zh: MOVED 与 ASK 重定向
    lesson: cluster
    means:
      en: A Cluster node's two redirections. MOVED says that a slot has a new owner; ASK, that one key of a migrating slot may be elsewhere.
      zh: 集群节点的两种重定向。MOVED 表示槽换了主人；ASK 表示槽正在迁移，这个 key 可能已经在别处。
  - en: multi-level cache
    zh: 多级缓存
    lesson: two-levels
    means:
      en: A local cache (L1) on each server, in front of a shared one such as Redis. A read tries each in turn.
      zh: 每个实例一份本地缓存（L1），后面是 Redis 这样的共享缓存。读请求逐级查找。
  - en: null caching
    zh: 空值缓存
    lesson: penetration
    means:
      en: Caching "not found" under a short TTL. It stops repeats of an absent id, but not fresh ones. Also called negative caching.
      zh: 把“不存在”也缓存起来，TTL 设短。能挡住重复的 id，挡不住不断变化的 id。
  - en: order key
    zh: 幂等键
    lesson: flash-sale
    means:
      en: An id that stays the same across a request's retries, so that a unique index can refuse the repeats. Also called an idempotency key.
      zh: 同一个请求无论重试几次都不变的 id，唯一索引靠它拒绝重复的订单。秒杀里通常是用户加活动。
  - en: outbox
    zh: 本地消息表
    means:
      en: A table of messages to send, written in the same transaction as the change, so that a crash cannot lose one. One may be sent twice.
      zh: 和业务变更在同一个事务里写入的待发消息表，进程崩溃也不会漏发，但可能重复发送。
  - en: overselling
    zh: 超卖
    lesson: flash-sale
    means:
      en: Taking more orders than there is stock. Its opposite, underselling, is saying "sold out" with items left.
      zh: 订单数超过了库存。反过来，还有货却提示售罄，叫少卖。
  - en: p99
    zh: p99 延迟
    lesson: two-levels
    means:
      en: The time within which 99% of requests finish. It shows the slow tail that a mean hides.
      zh: 99% 的请求都能在这个时间内完成。它反映的是被平均值掩盖的长尾。
  - en: page cache
    zh: 页缓存
    lesson: durability
    means:
      en: The operating system's copy of file data in memory. A write that is only there survives a process crash, but not a power cut.
      zh: 操作系统在内存里缓存的文件数据。只写到这里的数据，进程崩溃不会丢，断电会丢。
  - en: pattern delete
    zh: 模糊删除
    lesson: scan
    means:
      en: Deleting every key that matches a pattern. Use SCAN, since KEYS blocks every other client.
      zh: 删除匹配某个模式的所有 key。要用 SCAN，因为 KEYS 会阻塞其他客户端。
  - en: penetration
    zh: 缓存穿透
    lesson: penetration
    means:
      en: Reads for rows that do not exist. Nothing is ever filled, so each one reaches the database.
      zh: 请求的数据根本不存在，永远不会回填，所以每次都要查库。
  - en: periodic expiry
    zh: 定期删除
    lesson: redis-memory
    means:
      en: Redis samples keys that have a TTL, ten times a second by default, and frees those that have expired.
      zh: Redis 默认每秒十次抽查带 TTL 的 key，释放其中已过期的。
  - en: pipeline
    zh: 管道
    lesson: big-key
    means:
      en: Sending many commands before reading their replies. It saves round trips, and is not atomic.
      zh: 连续发出多条命令，再统一读取响应。省的是网络往返，不保证原子性。
  - en: rate limiting
    zh: 限流
    lesson: overload
    means:
      en: Capping the requests allowed in a period, whether or not anything is failing. In Chinese, 限流 also covers limits on concurrency.
      zh: 不管有没有故障，都限制单位时间内的请求数。“限流”也常包括限制并发数。
  - en: RDB
    zh: RDB 快照
    lesson: persistence
    means:
      en: Redis's snapshot file, written by a forked child. A crash loses every write since the last one.
      zh: Redis 由子进程写出的快照文件。宕机会丢掉上次快照之后的所有写入。
  - en: read-through
    zh: 读穿
    lesson: write-strategies
    means:
      en: The cache itself loads from the database on a miss. Despite the Chinese name, it has nothing to do with penetration.
      zh: 未命中时由缓存组件自己回源。也译作“读穿透”，但和缓存穿透无关。
  - en: rebuild lock
    zh: 互斥锁重建
    lesson: rebuild
    means:
      en: A lock that lets one request reload a missing key, while the others wait for it. It is a cure for breakdown.
      zh: key 失效时只让拿到锁的请求回源，其余的等它。这是应对缓存击穿的办法之一。
  - en: Redis Cluster
    zh: Redis 集群
    lesson: cluster
    means:
      en: Redis sharded over several primaries by hash slot, with its own failover and no need for Sentinel.
      zh: 按哈希槽把数据分到多个主节点的 Redis，自带故障转移，不需要哨兵。
  - en: RedisBloom
    zh: RedisBloom
    lesson: bloom-filter
    means:
      en: The Redis module for Bloom and cuckoo filters (BF.ADD, BF.EXISTS). Servers share one filter, at a round trip a check.
      zh: 提供布隆过滤器和布谷鸟过滤器的 Redis 模块（BF.ADD、BF.EXISTS）。各实例共用一份，每次检查多一次往返。
  - en: Redisson
    zh: Redisson
    lesson: locks
    means:
      en: A Java client for Redis. Its lock is reentrant, and is renewed by a watchdog unless you give it a lease time.
      zh: Redis 的 Java 客户端。它的分布式锁可重入；不指定 leaseTime 时，由看门狗自动续期。
  - en: Redlock
    zh: 红锁
    lesson: failover
    means:
      en: A lock taken on a majority of independent Redis primaries. It survives losing a minority of them, but not a paused holder.
      zh: 在多数独立的 Redis 主节点上加锁。能容忍少数节点故障，但解决不了持有者卡住的问题。
  - en: reentrant lock
    zh: 可重入锁
    lesson: locks
    means:
      en: A lock that its holder can take again. It keeps a count, and is free at zero. Redisson's is; plain SET NX is not.
      zh: 持有者可以再次获取的锁，靠计数实现，减到零才释放。Redisson 的锁可重入，普通的 SET NX 不行。
  - en: replica lag
    zh: 主从延迟
    means:
      en: How far a replica is behind its primary. A fill from a lagging replica can cache an old row after the delete.
      zh: 从库落后于主库的时间。从有延迟的从库回源，可能在删除之后又缓存旧值。
  - en: replication
    zh: 主从复制
    lesson: failover
    means:
      en: A primary (or master) sends its writes to replicas. Redis does so asynchronously, so a replica can be behind.
      zh: 主节点把写入同步给从节点。Redis 的复制是异步的，从节点可能落后。
  - en: retry budget
    zh: 重试预算
    lesson: overload
    means:
      en: A cap on retries as a share of requests, so that failures cannot multiply the load.
      zh: 把重试限制在请求量的一定比例内，避免故障时流量成倍放大。
  - en: retry storm
    zh: 重试风暴
    lesson: overload
    means:
      en: Retries adding load to a service that is failing from load, which causes more retries.
      zh: 服务因过载而失败，重试又加重过载，引来更多重试。
  - en: S3-FIFO
    zh: S3-FIFO
    lesson: eviction
    means:
      en: "An eviction policy of three FIFO queues: a small one that tries new keys, a main one, and a ghost list of keys that the small one dropped."
      zh: 由三个 FIFO 队列组成的淘汰策略：小队列试用新 key，主队列长期保存，幽灵队列记录被小队列淘汰的 key。
  - en: SCAN
    zh: 游标遍历
    lesson: scan
    means:
      en: Redis's command for walking the keys a page at a time. It is the same work as KEYS, in pieces, and is not a snapshot.
      zh: Redis 分批遍历 key 的命令。总工作量和 KEYS 一样，只是拆开了，结果也不是快照。
  - en: scan pollution
    zh: 缓存污染
    lesson: eviction
    means:
      en: A pass over many keys, each read once, that evicts the useful entries. It is unrelated to the SCAN command.
      zh: 大量只读一次的 key 把有用的条目挤出缓存。这里的扫描与 SCAN 命令无关。
  - en: Sentinel
    zh: 哨兵
    lesson: failover
    means:
      en: Processes that watch a Redis primary, agree that it is down, promote a replica, and tell clients its address.
      zh: 监控 Redis 主节点的一组进程：共同判定它下线后完成故障转移，并把新地址告诉客户端。
  - en: sharding
    zh: 分片
    lesson: sharding
    means:
      en: Splitting the keys among nodes. It adds room and throughput, but one hot key still has one node.
      zh: 把 key 分散到多个节点。容量和吞吐都能增加，但单个热点 key 仍然只在一个节点上。
  - en: SIEVE
    zh: SIEVE
    lesson: eviction
    means:
      en: Eviction in which a hit only marks an entry. A hand goes from old to new, clears marks, and evicts the first unmarked. A long scan can flush it.
      zh: 一种淘汰策略：命中时只做标记；指针从旧到新扫过，清除沿途的标记，淘汰第一个没有标记的条目。它不一定扛得住长扫描。
  - en: shared rate limit
    zh: 分布式限流
    lesson: rate-limits
    means:
      en: One limit for all servers, usually counted in Redis by a Lua script. It costs a round trip, and needs a plan for when Redis is away.
      zh: 所有实例共用一个限额，通常用 Lua 脚本在 Redis 里计数。每个请求多一次往返，还要想好 Redis 不可用时怎么办。
  - en: singleflight
    zh: 合并回源
    lesson: breakdown
    means:
      en: Concurrent misses on one key in one process share one load, and its delay or error. Also called request coalescing.
      zh: 同一进程内对同一个 key 的并发未命中共用一次回源，也共担它的延迟和错误。
  - en: sliding window
    zh: 滑动窗口
    lesson: rate-limits
    means:
      en: Counting over the latest stretch of time, not a fixed interval. Rate limiters count requests so, and breakers failures.
      zh: 按最近一段时间而不是固定区间来统计。限流用它统计请求数，熔断器用它统计失败率。
  - en: slow log
    zh: 慢日志
    lesson: big-key
    means:
      en: Redis's list of commands that ran for longer than a threshold. It does not count time spent waiting.
      zh: Redis 记录的执行时间超过阈值的命令，也叫慢查询日志。排队的时间不算在内。
  - en: snapshot
    zh: 快照
    lesson: durability
    means:
      en: A copy of the whole state at one moment. Recovery loads it, and replays only the log that came after.
      zh: 某一时刻全部状态的副本。恢复时先加载它，只需重放之后的日志。
  - en: split brain
    zh: 脑裂
    lesson: failover
    means:
      en: Two primaries taking writes at once, after a partition. When it heals, the writes to the old one are lost.
      zh: 网络分区后，新旧两个主节点同时接受写入。恢复之后，旧主这期间的写入会丢失。
  - en: stale data
    zh: 脏数据
    lesson: delete-order
    means:
      en: An old value left in the cache after the database has changed. It stays until it is deleted or expires.
      zh: 数据库已经变了，缓存里还留着的旧值。它会一直留到被删除或者过期。
  - en: stale read
    zh: 读到旧值
    lesson: delete-order
    means:
      en: A read that returns a value which a finished write has replaced. It is not SQL's dirty read, which sees uncommitted data.
      zh: 读到已被写操作替换掉的值，也就是读到脏数据。它不同于数据库的“脏读”（读到未提交的数据）。
  - en: thundering herd
    zh: 惊群
    lesson: breakdown
    means:
      en: A crowd doing the same work at once. Some mean one hot key (breakdown), others mass expiry (avalanche), so say which.
      zh: 大量请求同时去做同一件事。有人指单个热点 key（击穿），有人指集中过期（雪崩），使用时要说清楚。
  - en: token bucket
    zh: 令牌桶
    lesson: rate-limits
    means:
      en: A rate limiter in which each request spends a token. The refill sets the mean rate, and the bucket's size sets the burst.
      zh: 每个请求消耗一个令牌的限流算法。补充速度决定平均速率，桶的大小决定突发量。
  - en: tombstone
    zh: 墓碑
    lesson: migration
    means:
      en: A record that a key was deleted, kept so that an older value cannot come back.
      zh: 表示某个 key 已被删除的记录，用来防止更旧的值重新出现。
  - en: torn write
    zh: 撕裂写
    lesson: durability
    means:
      en: A write of which only part reached the disk before a crash.
      zh: 崩溃时只有一部分落盘的写入。
  - en: TTL
    zh: 过期时间
    lesson: why-cache
    means:
      en: "Time to live: how long an entry lasts. A plain read does not extend it, and it bounds the harm of a lost delete."
      zh: 一条缓存能存活多久。普通的读不会续期；删除丢失时，靠它兜底。
  - en: UNLINK
    zh: 异步删除
    lesson: scan
    means:
      en: Redis's delete that removes a key at once, and frees a large collection's memory in the background. By default Valkey's DEL does so too.
      zh: Redis 的删除命令：立即移除 key，大集合的内存交给后台释放。Valkey 的 DEL 默认也是这样。
  - en: Valkey
    zh: Valkey
    means:
      en: "An open-source fork of Redis 7.2. Some defaults differ: from 8.0, DEL frees memory in the background."
      zh: 从 Redis 7.2 分出来的开源分支。部分默认值不同，比如从 8.0 起 DEL 在后台释放内存。
  - en: version check
    zh: 版本校验
    means:
      en: The cache refuses a row whose version is lower than one that it has heard of.
      zh: 缓存记着见过的最高版本号，拒绝写入版本更低的数据。
  - en: virtual node
    zh: 虚拟节点
    lesson: sharding
    means:
      en: One of a node's many places on a consistent-hashing ring. They even out the shares of keys.
      zh: 一个节点在一致性哈希环上的多个位置之一，用来让 key 分布得更均匀。
  - en: W-TinyLFU
    zh: W-TinyLFU
    lesson: tinylfu
    means:
      en: An eviction policy with a small LRU window. A key that leaves it enters a full main cache only if it is more frequent than the victim.
      zh: 一种淘汰策略：新 key 先进很小的 LRU 窗口；主缓存已满时，估计频率高于被淘汰者才能进入。
  - en: WAIT
    zh: WAIT 命令
    lesson: failover
    means:
      en: Blocks until some replicas have a client's earlier writes, or a timeout. It reports how many do, and undoes nothing.
      zh: 阻塞到指定数量的从节点收到此前的写入，或者超时。它只报告有几个收到，不会撤销写入。
  - en: warm-up
    zh: 预热
    lesson: cold-start
    means:
      en: Filling a cache before it takes full traffic. Without jitter, the warmed keys all expire together.
      zh: 在接入全部流量之前先填充缓存。不加抖动的话，这些 key 会同时过期。
  - en: watchdog
    zh: 看门狗
    lesson: locks
    means:
      en: A background job that renews a lock's TTL while its holder works, as in Redisson. It freezes when the process does.
      zh: 持有者工作期间给锁续期的后台任务，Redisson 就自带一个。进程卡住时，它也会一起卡住。
  - en: write-around
    zh: 绕写
    lesson: write-strategies
    means:
      en: Writes go to the database and put nothing in the cache. An old copy must still be deleted, or left to expire.
      zh: 写操作只写数据库，不往缓存里放。已有的旧副本仍要删除，或者等它过期。
  - en: write-behind
    zh: 异步写回
    lesson: write-strategies
    means:
      en: Writes are acknowledged from the cache, and reach the database later. A crash loses those not yet flushed. Also called write-back.
      zh: 写入缓存就返回成功，之后再写数据库。崩溃会丢失尚未落库的写入。也叫 write-back。
  - en: write-through
    zh: 写穿
    lesson: write-strategies
    means:
      en: "A write updates the database and the cache before it returns. That alone is not strong consistency: two writers can still cross."
      zh: 数据库和缓存都写完才返回，也叫直写。光靠它不是强一致，并发写仍可能乱序。
  - en: Zipf distribution
    zh: Zipf 分布
    lesson: locality
    means:
      en: A model of popularity in which the key of rank r gets reads in proportion to 1/r^s. A larger skew s puts more on the top keys.
      zh: 一种热度模型：排名第 r 的 key，访问量与 1/r^s 成正比。倾斜度 s 越大，流量越集中。
