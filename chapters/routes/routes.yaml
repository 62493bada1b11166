# The ways through the course that the home screen offers. docs/routes.md has the format.
# No duration is written here: each is worked out from what its stops hold.
- id: one-hour
  en: One hour
  zh: 一小时速成
  about:
    en: Why to cache, and the three classic failures.
    zh: 为什么要缓存，以及穿透、雪崩、击穿。
  stages:
    - en: What a cache is for
      zh: 缓存有什么用
      stops: [lesson/why-cache]
    - en: Three ways to flood the DB
      zh: 缓存三大问题
      stops: [lesson/penetration, lesson/avalanche, lesson/breakdown]

- id: one-week
  en: A week to an interview
  zh: 一周备战面试
  about:
    en: A subject a day, each with a mock interview. Reviews come on top.
    zh: 每天一个主题，学完就模拟面试。复习时间另算。
  daily: true
  stages:
    - en: Where you stand, and the basics
      zh: 摸底与基础
      stops: [quiz/diagnostic, lesson/why-cache, lesson/two-levels, lesson/cache-aside, interview/basics]
    - en: Penetration and avalanche
      zh: 穿透与雪崩
      stops: [lesson/penetration, lesson/bloom-filter, lesson/avalanche, drill/night-traffic, interview/penetration]
    - en: Breakdown and hot keys
      zh: 击穿与热点 key
      stops: [lesson/breakdown, exercise/singleflight, lesson/rebuild, lesson/hot-key, drill/breaking-news, interview/hot-keys]
    - en: Consistency and locks
      zh: 一致性与分布式锁
      stops: [lesson/delete-order, level/slow-reader, level/double-delete, lesson/locks, interview/consistency, interview/locks]
    - en: Outages and overload
      zh: 熔断、限流与预热
      stops: [lesson/breaker, lesson/cold-start, lesson/overload, interview/protection]
    - en: Redis's memory and size
      zh: 淘汰、大 key 与分片
      stops: [lesson/lru, exercise/lru, lesson/redis-memory, lesson/big-key, lesson/sharding, interview/redis-memory]
    - en: Putting it together
      zh: 融会贯通
      stops: [lesson/hardening, lesson/failover, interview/avalanche, interview/redis-failover, brief/product-page, interview/self-test]

- id: fourteen-questions
  en: The fourteen questions
  zh: 缓存十四问
  about:
    en: Q1 to Q14 in order, from why to cache to what to improve.
    zh: 从为什么要缓存到还能怎么改进，按顺序学完 Q1 到 Q14。
  stages:
    - en: How a cache works
      zh: 缓存是怎么工作的
      stops: [lesson/why-cache, lesson/two-levels, lesson/read-path, lesson/write-path, lesson/cache-aside]
    - en: Three ways to flood the DB
      zh: 缓存三大问题
      stops: [lesson/penetration, lesson/bloom-filter, lesson/avalanche, lesson/breakdown]
    - en: Outages and old values
      zh: 故障与一致性
      stops: [lesson/breaker, lesson/delete-order, lesson/scan]
    - en: Putting it together
      zh: 融会贯通
      stops: [lesson/what-to-cache, lesson/hardening, interview/self-test]
