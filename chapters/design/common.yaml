# What every brief can use. docs/design.md describes the keys. Figures here are the real system's.
choices:
  cache:
    group: &levels {en: Levels and sizes, zh: 层级与容量}
    en: Cache in Redis
    zh: 用 Redis 做缓存
    help: {en: "With no cache, every read goes to the database.", zh: 不用缓存，每次读都直接查库。}
    lesson: what-to-cache
    protection: true
    options:
      "no": {en: no cache at all, zh: 完全不用缓存, with: {cache.enabled: off}}
      "yes": {en: "yes", zh: 用}
  shards:
    group: *levels
    en: Redis shards
    zh: Redis 分片数
    help: {en: "Each adds memory and throughput, but one key is still on one shard.", zh: 每多一个分片就多一份内存和吞吐，但一个 key 始终只在一个分片上。}
    lesson: sharding
    options:
      1: {with: {redis.shards: 1}}
      2: {with: {redis.shards: 2}}
      3: {with: {redis.shards: 3}}
      4: {with: {redis.shards: 4}}
      5: {with: {redis.shards: 5}}
      6: {with: {redis.shards: 6}}
      8: {with: {redis.shards: 8}}
  memory:
    group: *levels
    en: Memory of a shard
    zh: 每个分片的内存
    help: {en: "A full shard evicts what was used least recently.", zh: 分片写满后，淘汰最久没用过的数据。}
    lesson: locality
    options:
      1gb: {en: 1 GB, zh: 1 GB, with: {redis.max_keys: "{{ceil(1e9 / entry_bytes)}}"}}
      2gb: {en: 2 GB, zh: 2 GB, with: {redis.max_keys: "{{ceil(2e9 / entry_bytes)}}"}}
      4gb: {en: 4 GB, zh: 4 GB, with: {redis.max_keys: "{{ceil(4e9 / entry_bytes)}}"}}
      8gb: {en: 8 GB, zh: 8 GB, with: {redis.max_keys: "{{ceil(8e9 / entry_bytes)}}"}}
      16gb: {en: 16 GB, zh: 16 GB, with: {redis.max_keys: "{{ceil(16e9 / entry_bytes)}}"}}
  replicas:
    group: *levels
    en: Replicas of a shard
    zh: 每个分片的从节点
    help: {en: "A replica takes over with the data. With none, a dead shard comes back empty.", zh: 有从节点，故障转移后数据还在；没有，分片重启后就是空的。}
    lesson: failover
    protection: true
    options:
      0: {en: none, zh: 不要}
      1: {with: {redis.replicas: 1}}
      2: {with: {redis.replicas: 2}}
  l1:
    group: *levels
    en: Local cache (L1)
    zh: 本地缓存（L1）
    help: {en: "A copy in each app server. It spares Redis, and other servers' writes do not clear it.", zh: 每个实例自己存一份，能替 Redis 分担流量，但别的实例写入时清不掉它。}
    lesson: two-levels
    protection: true
    options:
      "off": {en: "off", zh: 关}
      small: {en: "10,000 entries", zh: 1 万条, with: {cache.l1.capacity: 10000}}
      large: {en: "200,000 entries", zh: 20 万条, with: {cache.l1.capacity: 200000}}
  database:
    group: *levels
    en: Database
    zh: 数据库规格
    help: {en: "A larger one takes more misses and writes, and is the simplest thing to reason about.", zh: 扩容之后能承受更多回源和写入，也是最省心的办法。}
    lesson: why-cache
    protection: true
    options:
      x1: {en: as it is, zh: 保持现状}
      x2: {en: twice the size, zh: 扩到 2 倍, with: {db.pool: "{{2 * usual_pool}}"}}
      x4: {en: four times the size, zh: 扩到 4 倍, with: {db.pool: "{{4 * usual_pool}}"}}
  l1-ttl:
    group: *levels
    en: TTL in L1
    zh: L1 的 TTL
    help: {en: "The longest that a server can go on serving its own old copy.", zh: 一个实例拿着自己那份旧值，最多还能返回多久。}
    lesson: two-levels
    needs: l1
    options:
      60s: {en: 1 minute, zh: 1 分钟, with: {cache.l1.ttl: 60s}}
      10s: {en: 10 seconds, zh: 10 秒, with: {cache.l1.ttl: 10s}}
      1s: {en: 1 second, zh: 1 秒, with: {cache.l1.ttl: 1s}}
  ttl:
    group: &expiry {en: Expiry, zh: 过期}
    en: TTL in Redis
    zh: Redis 的 TTL
    help: {en: "Longer means fewer reloads, and a longer life for any mistake.", zh: TTL 越长回源越少，脏数据也留得越久。}
    lesson: what-to-cache
    options:
      1h: {en: 1 hour, zh: 1 小时, with: {cache.ttl: 1h}}
      10m: {en: 10 minutes, zh: 10 分钟, with: {cache.ttl: 10m}}
      1m: {en: 1 minute, zh: 1 分钟, with: {cache.ttl: 1m}}
      10s: {en: 10 seconds, zh: 10 秒, with: {cache.ttl: 10s}}
  jitter:
    group: *expiry
    en: TTL jitter
    zh: TTL 抖动
    help: {en: "A random extra on each TTL, so that keys cached together do not expire together.", zh: 给每个 TTL 随机多加一段，同时写入的 key 就不会同时过期。}
    lesson: avalanche
    protection: true
    options:
      "off": {en: "off", zh: 关}
      narrow: {en: up to 10% more, zh: 最多加 10%, with: {cache.jitter: 10%}}
      wide: {en: up to 100% more, zh: 最多加 100%, with: {cache.jitter: 100%}}
  grace:
    group: *expiry
    en: Logical expiry
    zh: 逻辑过期
    help: {en: "For a minute past its TTL, a row is served as it is and refreshed behind.", zh: 过期后的一分钟内先返回旧值，同时在后台刷新。}
    lesson: rebuild
    with: {cache.grace: 60s}
  write:
    group: &writes {en: Writes, zh: 写入}
    en: On a write
    zh: 写入策略
    help: {en: "How the cache hears of a change.", zh: 数据变了，缓存怎么知道。}
    lesson: write-strategies
    options:
      delete: {en: "DB, then delete", zh: 先写库，再删缓存}
      delete-first: {en: "delete, then DB", zh: 先删缓存，再写库, with: {cache.write: delete-then-db}}
      update: {en: "DB, then update", zh: 先写库，再更新缓存, with: {cache.write: db-then-update}}
      twice: {en: delete twice, zh: 延迟双删, with: {cache.write: double-delete}}
      log: {en: follow the change log, zh: 订阅 binlog 删缓存, with: {cache.write: change-log}}
      behind: {en: write-behind, zh: 异步写回, with: {cache.write: write-behind}}
  fills:
    group: *writes
    en: Guard on late fills
    zh: 防止旧值回填
    help: {en: "Stops a slow reader from caching a row that has changed since it was read.", zh: 慢的读请求查到的数据可能已经变了，不让它再写进缓存。}
    lesson: delete-order
    protection: true
    options:
      "off": {en: "off", zh: 关}
      lease: {en: lease, zh: 租约, with: {cache.lease: on}}
      version: {en: version check, zh: 版本校验, with: {cache.version_check: on}}
  broadcast:
    group: *writes
    en: Broadcast changes
    zh: 广播变更
    help: {en: "Each write tells the other servers to drop their L1 copy.", zh: 每次写入都通知其他实例清掉 L1 里的副本。}
    lesson: write-path
    needs: l1
    with: {cache.broadcast: on}
  missed-deletes:
    group: *writes
    en: Redo missed deletes
    zh: 补做漏掉的删除
    help: {en: "A server remembers the deletes that Redis missed, and makes them when it is back.", zh: Redis 故障期间没删成的 key 先记下来，恢复后补删。}
    lesson: hardening
    with: {cache.replay_deletes: on}
  herd:
    group: &protections {en: Protections, zh: 防护}
    en: One loader for a key
    zh: 合并回源
    help: {en: "Readers who miss the same key wait for one query.", zh: 同一个 key 同时未命中，只让一个请求查库，其余的等它。}
    lesson: breakdown
    protection: true
    options:
      "off": {en: "off", zh: 关}
      flight: {en: singleflight, zh: singleflight, with: {cache.singleflight.forget: on}}
      lock: {en: a lock in Redis, zh: Redis 分布式锁, with: {cache.lock.retry: 50ms}}
  nulls:
    group: *protections
    en: Cache "not found"
    zh: 缓存空值
    help: {en: "An id that does not exist is remembered for 30 seconds.", zh: 不存在的 id 也缓存 30 秒。}
    lesson: penetration
    with: {cache.null_ttl: 30s}
  bloom:
    group: *protections
    en: Bloom filter
    zh: 布隆过滤器
    help: {en: "Holds every id in the database, and turns the rest away. It must hear of each new id.", zh: 装着库里所有的 id，不在其中的直接拒绝。新增的 id 必须同步给它。}
    lesson: bloom-filter
    with: {cache.bloom.expected: "{{rows}}"}
  breaker:
    group: *protections
    en: Circuit breaker
    zh: 熔断器
    help: {en: "After five failures in a row, a server stops calling Redis for two seconds.", zh: 连续失败五次，实例就两秒内不再访问 Redis。}
    lesson: breaker
    with: {cache.breaker.open_for: 2s}
  bulkhead:
    group: *protections
    en: Limit on loads
    zh: 限制回源并发
    help: {en: "A bulkhead: each server keeps to its share of today's connections, and refuses a read that waits 200 ms.", zh: 舱壁：每个实例只用现有连接里自己的那一份，排队超过 200 毫秒就拒绝。}
    lesson: overload
    with: {cache.load_limit.concurrent: "{{ceil(usual_pool / servers)}}", cache.load_limit.wait: 200ms}

# Dollars a month, all made up. A mechanism's price stands for the work of building and running it.
prices:
  # Memory is bought by the whole GB. A shard with no bound pays for 64 GB, or for every row.
  nodes:
    en: Redis nodes
    zh: Redis 节点
    costs: (cache.enabled || sale.deduct || rate_limit.shared) * redis.shards * (1 + redis.replicas) * 100
  memory:
    en: Redis memory
    zh: Redis 内存
    costs: (cache.enabled || sale.deduct || rate_limit.shared) * redis.shards * (1 + redis.replicas) * max(1, ceil((redis.max_keys || max(rows, 64e9 / entry_bytes)) * entry_bytes / 1e9 - 0.001)) * 25
  disk:
    en: Redis persistence
    zh: Redis 持久化
    costs: redis.shards * (130 * (redis.snapshot_every > 0) + 150 * redis.aof)
  safe-writes:
    en: Waiting for replicas
    zh: 等待从节点确认
    costs: 40 * (redis.wait > 0) + 20 * (redis.min_replicas_to_write > 0)
  database:
    en: A larger database
    zh: 数据库扩容
    costs: 500 * (db.pool / (usual_pool || 1) - 1)
  l1:
    en: Local cache
    zh: 本地缓存
    costs: cache.l1 * (50 + instances * ceil((cache.l1.capacity || rows) * entry_bytes / 1e9) * 10)
  jitter: {en: TTL jitter, zh: TTL 抖动, costs: 10 * (cache.jitter > 0)}
  refresh: {en: Background refresh, zh: 后台刷新, costs: 90 * (cache.grace > 0) + 90 * (cache.early_refresh > 0)}
  second-delete: {en: Second delete, zh: 延迟双删, costs: '40 * (cache.write == "double-delete" || cache.write == "delete-db-delete")'}
  change-log: {en: Change log follower, zh: binlog 订阅服务, costs: '300 * (cache.write == "change-log")'}
  write-behind: {en: Write-behind, zh: 异步写回, costs: '150 * (cache.write == "write-behind")'}
  lease: {en: Leases, zh: 租约, costs: 100 * cache.lease}
  versions: {en: Version check, zh: 版本校验, costs: 120 * cache.version_check}
  turns: {en: Taking turns on a key, zh: 按 key 串行, costs: 130 * cache.serialize}
  broadcast: {en: Broadcast, zh: 广播变更, costs: 70 * cache.broadcast}
  missed-deletes: {en: Redoing deletes, zh: 补做删除, costs: 60 * cache.replay_deletes + 60 * (cache.retry_deletes > 0)}
  singleflight: {en: Singleflight, zh: singleflight, costs: 40 * cache.singleflight}
  lock: {en: Lock in Redis, zh: 分布式锁, costs: 90 * cache.lock}
  nulls: {en: Caching "not found", zh: 缓存空值, costs: 20 * (cache.null_ttl > 0)}
  bloom:
    en: Bloom filter
    zh: 布隆过滤器
    costs: cache.bloom * (80 + instances * ceil(cache.bloom.expected * ln(1 / (cache.bloom.false_positive || 1)) / 0.48 / 8e9) * 10)
  breaker: {en: Circuit breaker, zh: 熔断器, costs: 50 * cache.breaker}
  bulkhead: {en: Limit on loads, zh: 限制回源并发, costs: 50 * cache.load_limit}
  rate-limit: {en: Rate limit, zh: 限流, costs: 60 * rate_limit}
  retries: {en: Retries, zh: 重试, costs: 30 * (clients.retries > 0)}
