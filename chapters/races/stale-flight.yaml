id: stale-flight
lesson: breakdown
title:
  en: Joining an old flight
  zh: 复用了过时的回源
goal:
  en: Singleflight and leases are both on, so the cache itself stays right. Make a read that begins after the write has finished return v1.
  zh: singleflight 和租约都开着，所以缓存本身不会错。请让一个在写完成之后才开始的读，拿到 v1。

scenario:
  cache: {singleflight: on, lease: on}
  explore: {property: stale-read}
  script: [{read: 1, count: 2}, {write: 1}]
par: 11

hints:
  - en: A reader can get a value without any cache holding it.
    zh: 读请求拿到的值，不一定来自缓存。
  - en: Hold the leader after its SELECT. Do the whole write. Then let the other reader join.
    zh: 让回源的请求停在 SELECT 之后，走完整个写操作，再让另一个读请求加入。
why:
  en: The late reader shared a load that began before the write. The lease kept v1 out of Redis, but not out of the reply.
  zh: 后到的读请求，共享了写之前就开始的那次回源。租约没让 v1 进 Redis，却拦不住它被返回。

fixes:
  - en: delete twice
    zh: 延迟双删
    with: {cache.write: double-delete}
    holds: false
    why:
      en: The old value never goes through Redis, so no delete can reach it.
      zh: 旧值根本不经过 Redis，删多少次都没用。
  - en: forget the flight on a write
    zh: 写之后不再合并
    with: {cache.singleflight.forget: on}
    holds: true
    why:
      en: Later readers start a load of their own.
      zh: 之后的读请求会自己重新回源。
