id: slow-pages
title: {en: Slow pages, zh: 页面变慢}
lesson: breaker
alert: {en: Every page takes seconds to load., zh: 每个页面都要好几秒才能打开。}
system: {en: A small site with Redis and an idle database., zh: 一个小网站，用了 Redis，数据库很空闲。}
happened: {en: Redis hung and each call waited for its timeout., zh: Redis 卡死了，每次调用都要等到超时。}
scenario:
  until: 40s
  script:
    - {warm: 1..100}
    - {read: 1..100, rate: 20, for: ever}
    - {at: 5s, redis: hang}
paged: 10s
charts: [p99_ms, hit_pct, cache_errors]
healthy: {p99_ms: 100}
causes:
  - {en: Redis hangs, zh: Redis 卡死了, right: true, why: {en: Its calls fail slowly., zh: 对它的调用很久才失败。}}
  - {en: The keys expired, zh: key 过期了, why: {en: A miss is not a cache error., zh: 未命中不算缓存出错。}}
moves:
  - en: Add a circuit breaker
    zh: 加上熔断器
    is: reference
    do: [{change: {cache.breaker: {open_for: 60s}}}]
    why: {en: Reads stop waiting for Redis., zh: 读请求不再等 Redis。}
  - en: Add servers
    zh: 应用扩容
    is: tempting
    do: [{change: {instances: 3}}]
    why: {en: They all wait for the same Redis., zh: 它们等的是同一个 Redis。}
