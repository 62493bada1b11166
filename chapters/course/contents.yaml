- id: basics
  en: How a cache works
  zh: 缓存是怎么工作的
  lessons: [why-cache, two-levels, read-path, write-path, cache-aside]

- id: floods
  en: Three ways to flood the DB
  zh: 缓存三大问题
  lessons: [penetration, bloom-filter, avalanche, breakdown]

- id: hot-keys
  en: Hot keys
  zh: 热点 key
  lessons: [rebuild, locks, hot-key]

- id: outages
  en: Outages and old values
  zh: 故障与一致性
  lessons: [breaker, delete-order, scan]

- id: together
  en: Putting it together
  zh: 融会贯通
  lessons: [what-to-cache, hardening]

- id: overload
  en: When the DB can't keep up
  zh: 过载与自保
  lessons: [cold-start, overload]

- id: eviction
  en: Capacity and eviction
  zh: 容量与淘汰
  lessons: [locality, lru, eviction, tinylfu, redis-memory]

- id: scale
  en: Scaling out
  zh: 横向扩展
  lessons: [big-key, sharding, tiers]

- id: storage
  en: When data must not be lost
  zh: 数据不能丢的时候
  lessons: [write-strategies, durability, group-commit, storage-layouts, migration]

- id: redis
  en: Redis itself
  zh: Redis 本身
  lessons: [persistence, failover, cluster, flash-sale, rate-limits]
