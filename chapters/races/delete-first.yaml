id: delete-first
lesson: delete-order
title:
  en: Delete first
  zh: 先删缓存
goal:
  en: The row is cached as v1. The writer deletes the key, and then updates the DB. Move the two so that Redis ends up holding v1 while the DB has v2.
  zh: 缓存里是 v1。写请求先删缓存，再更新数据库。请安排两者的步骤，让数据库变成 v2，而 Redis 里最后留下 v1。

scenario:
  cache: {write: delete-then-db}
  script: [{warm: 1}, {read: 1}, {write: 1}]
par: 7

hints:
  - en: A reader that hits fills nothing. It has to miss.
    zh: 命中的读请求不会回填，得让它未命中。
  - en: Let the writer delete, and then let the reader SELECT before the writer commits.
    zh: 先让写请求删除，再让读请求赶在提交之前 SELECT。
why:
  en: The reader missed after the delete, and read v1 before the commit. Nothing was left to remove what it cached.
  zh: 读请求在删除之后未命中，又在提交之前读到 v1。它回填的旧值（也就是常说的脏数据），再也没有人来删。

fixes:
  - en: a lease on the fill
    zh: 回填时校验租约
    with: {cache.lease: on}
    holds: false
    why:
      en: A lease is destroyed by a delete. This one is taken after the only delete.
      zh: 租约要靠删除来作废，可这个租约是在唯一的那次删除之后才领的。
  - en: update first
    zh: 先更新数据库
    with: {cache.write: db-then-delete}
    holds: true
    why:
      en: While the key is cached, a reader either hits, or misses after the commit. The next level starts with it not cached.
      zh: key 在缓存里时，读请求要么命中，要么在提交之后才未命中。下一关里，key 一开始不在缓存中。
  - en: take turns on each key
    zh: 同一个 key 串行执行
    with: {cache.serialize: on}
    holds: true
    why:
      en: The load must wait for the whole write. That works only within one server.
      zh: 回源必须等整个写操作结束。不过这只在单个实例内有效。
