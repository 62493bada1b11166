# What every brief can use. docs/design.md describes the keys. Figures here are the real system's.
choices:
  cache:
    group: &levels {en: Levels and sizes, zh: 层级与容量}
    en: Cache in Redis
    zh: 用 Redis 做缓存
    help: {en: "With no cache, every read goes to the database.", zh: 不用缓存，每次读都直接查库。}
    lesson: what-to-cache
    options:
      "yes": {en: "yes", zh: 用}
      "no": {en: "no cache at all", zh: 完全不用缓存, with: {cache.enabled: off}}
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
  l1-ttl:
    group: &expiry {en: Expiry, zh: 过期}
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
    group: *expiry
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
    help: {en: "Each server runs at most 100 queries at once, and refuses a read that waits 200 ms.", zh: 每个实例最多同时查库 100 次，排队超过 200 毫秒就拒绝。}
    lesson: overload
    with: {cache.load_limit.concurrent: 100, cache.load_limit.wait: 200ms}

# Dollars a month, all made up. A mechanism's price stands for the work of building and running it.
prices:
  l1:
    en: Local cache
    zh: 本地缓存
    costs: cache.l1 * (80 + instances * (cache.l1.capacity || rows) * entry_bytes / 1e9 * 25)
  jitter: {en: TTL jitter, zh: TTL 抖动, costs: '10 * (cache.jitter || cache.jitter_clock > 0) + 10 * (cache.jitter == "100%")'}
  refresh: {en: Background refresh, zh: 后台刷新, costs: 90 * (cache.grace > 0) + 90 * (cache.early_refresh > 0)}
  second-delete: {en: Second delete, zh: 延迟双删, costs: '40 * (cache.write == "double-delete" || cache.write == "delete-db-delete")'}
  change-log: {en: Change log follower, zh: binlog 订阅服务, costs: '300 * (cache.write == "change-log")'}
  write-behind: {en: Write-behind, zh: 异步写回, costs: '150 * (cache.write == "write-behind")'}
  lease: {en: Leases, zh: 租约, costs: 100 * cache.lease}
  versions: {en: Version check, zh: 版本校验, costs: 120 * cache.version_check}
  turns: {en: Taking turns on a key, zh: 按 key 串行, costs: 110 * cache.serialize}
  broadcast: {en: Broadcast, zh: 广播变更, costs: 70 * cache.broadcast}
  missed-deletes: {en: Redoing deletes, zh: 补做删除, costs: 60 * cache.replay_deletes + 60 * (cache.retry_deletes > 0)}
  singleflight: {en: Singleflight, zh: singleflight, costs: 40 * cache.singleflight}
  lock: {en: Lock in Redis, zh: 分布式锁, costs: 90 * cache.lock}
  nulls: {en: Caching "not found", zh: 缓存空值, costs: 20 * (cache.null_ttl > 0)}
  bloom:
    en: Bloom filter
    zh: 布隆过滤器
    costs: cache.bloom * (120 + instances * cache.bloom.expected * (0 - ln(cache.bloom.false_positive || 1)) / 0.48 / 8e9 * 25)
  breaker: {en: Circuit breaker, zh: 熔断器, costs: 50 * cache.breaker}
  bulkhead: {en: Limit on loads, zh: 限制回源并发, costs: 50 * cache.load_limit}
  rate-limit: {en: Rate limit, zh: 限流, costs: 60 * rate_limit}
  retries: {en: Retries, zh: 重试, costs: 30 * (clients.retries > 0)}
