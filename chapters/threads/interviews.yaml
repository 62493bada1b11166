threads:
  - id: self-test
    en: Self-test
    zh: 自测题
    about:
      en: Five questions on the multi-level cache, from memory.
      zh: 多级缓存的五道核心题，凭记忆作答。
    cards: [self-test-read, self-test-bloom, self-test-floods, self-test-breaker, self-test-writes]
    extra: true

  - id: basics
    en: Why and what to cache
    zh: 缓存基础
    about:
      en: From why you would cache to proving that it works.
      zh: 从为什么用缓存，问到怎么证明它有效。
    cards: [why-cache, what-to-cache, key-naming, lists-or-objects, what-to-monitor]

  - id: multi-level
    en: Multi-level caches
    zh: 多级缓存
    about:
      en: From a local cache and Redis to where that design fails.
      zh: 从本地缓存加 Redis，问到这套方案的漏洞。
    cards: [two-levels, read-path, write-path, l1-across-servers, hardening]

  - id: penetration
    en: Penetration
    zh: 缓存穿透
    about:
      en: From absent rows to keeping a Bloom filter right.
      zh: 从不存在的数据，问到布隆过滤器怎么维护。
    cards: [penetration, reject-invalid-keys, null-caching, bloom-filter, bloom-contents]

  - id: avalanche
    en: Avalanche
    zh: 缓存雪崩
    about:
      en: From the three classic problems to a cache that will not refill.
      zh: 从缓存三大问题，问到缓存迟迟填不起来。
    cards: [three-floods, avalanche, ttl-jitter, redis-down, cold-start]

  - id: hot-keys
    en: Breakdown and hot keys
    zh: 击穿与热点 key
    about:
      en: From one key that expires to the traps in sharing a load.
      zh: 从一个 key 过期，问到合并回源的陷阱。
    cards: [breakdown, rebuild, hot-key, detached-load]

  - id: locks
    en: Distributed locks
    zh: 分布式锁
    about:
      en: From SET NX to a lock with two holders.
      zh: 从 SET NX，问到一把锁出现两个持有者。
    cards: [locks, transactions-and-lua, redisson, lock-fencing, redlock]

  - id: consistency
    en: Consistency with the DB
    zh: 缓存与数据库一致性
    about:
      en: From cache-aside to following the change log.
      zh: 从旁路缓存，问到订阅 binlog。
    cards: [cache-aside, delete-order, double-delete, retry-deletes, change-log]

  - id: races
    en: Races in the cache
    zh: 并发读写的竞态
    about:
      en: From the order of a write to closing the last race.
      zh: 从写的顺序，问到怎么堵住最后一种竞态。
    cards: [delete-order, stale-fill, serialise-per-key, version-check, leases]

  - id: write-strategies
    en: Read and write strategies
    zh: 缓存读写模式
    about:
      en: Each strategy in turn, and then the choice among them.
      zh: 逐个问读写模式，最后问怎么选。
    cards: [read-through, write-around, write-through, write-behind, write-strategies]

  - id: protection
    en: Limit, break, degrade
    zh: 限流、熔断、降级
    about:
      en: From telling them apart to retries that make things worse.
      zh: 从三者的区别，问到重试怎么帮倒忙。
    cards: [limit-break-degrade, rate-limit-algorithms, rate-limits, breaker, bulkheads, retry-storm]

  - id: recovery
    en: Warm-up and recovery
    zh: 预热与故障恢复
    about:
      en: From a planned start to an outage that outlives its cause.
      zh: 从计划内的预热，问到诱因消失后仍在持续的故障。
    cards: [warm-up, cold-start, overload, metastable-failure]

  - id: eviction
    en: Eviction
    zh: 淘汰算法
    about:
      en: From writing an LRU to beating it.
      zh: 从手写 LRU，问到怎么胜过它。
    cards: [write-an-lru, scan-pollution, sizing-a-cache, w-tinylfu]

  - id: redis-usage
    en: Using Redis
    zh: Redis 基本用法
    about:
      en: From choosing Redis to making several commands atomic.
      zh: 从为什么选 Redis，问到多条命令的原子性。
    cards: [redis-or-memcached, data-types, pipelines, transactions-and-lua]

  - id: redis-memory
    en: Redis and its memory
    zh: Redis 过期与内存
    about:
      en: From expiry to memory that is not given back.
      zh: 从过期删除，问到内存为什么不释放。
    cards: [redis-expiry, maxmemory-policies, redis-approximate-lru, memory-fragmentation]

  - id: redis-stalls
    en: Why Redis stalls
    zh: Redis 阻塞与大 key
    about:
      en: From why it is fast to tracking down a stall.
      zh: 从它为什么快，问到怎么排查卡顿。
    cards: [why-redis-is-fast, scan, big-keys, slow-commands, big-key-stall]

  - id: redis-failover
    en: Persistence and failover
    zh: 持久化与高可用
    about:
      en: From RDB and AOF to the writes that a failover loses.
      zh: 从 RDB 和 AOF，问到故障转移丢掉的写入。
    cards: [rdb-or-aof, persistence, replication-and-sentinel, expiry-on-replicas, failover, split-brain]

  - id: scaling
    en: Scaling out
    zh: 缓存扩展与分片
    about:
      en: From one server to growing a cluster under load.
      zh: 从单机，问到带着流量给集群扩容。
    cards: [cache-evolution, http-cache-layers, consistent-hashing, cluster-slots, cluster, shard-and-grow]

  - id: flash-sale
    en: A flash sale
    zh: 秒杀
    about:
      en: From an atomic script to a retry that buys twice.
      zh: 从 Lua 脚本的原子性，问到超卖和重复下单。
    cards: [transactions-and-lua, flash-sale, double-orders]

  - id: durability
    en: Durable storage
    zh: 存储引擎的持久性
    about:
      en: From surviving a power cut to changing stores with no loss.
      zh: 从断电不丢数据，问到不停机迁移。
    cards: [durability, crc-hmac-aead, group-commit, storage-layouts, copy-on-write, migration]
    extra: true

  - id: in-process
    en: A store inside a process
    zh: 进程内 KV 存储
    about:
      en: From loading a store to sharing it between processes.
      zh: 从怎么加载，问到多个进程怎么共用。
    cards: [lazy-loading, lock-granularity, mmap, sharing-between-processes]
    extra: true
