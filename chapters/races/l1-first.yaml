id: l1-first
lesson: write-path
title:
  en: L1 cleared first
  zh: 先删了 L1
goal:
  en: The row is in Redis, and not yet in L1. The writer clears L1, and then Redis. Leave L1 holding v1.
  zh: 数据在 Redis 里，还没进 L1。写请求先删 L1，再删 Redis。请让 L1 里留下 v1。

scenario:
  cache: {l1: on}
  script: [{warm: 1}, {read: 1}, {write: 1}]
par: 7

hints:
  - en: A hit in Redis is copied into L1.
    zh: 在 Redis 命中之后，会回填 L1。
  - en: The reader's L1 set must come after the writer's L1 delete, and its GET before the DEL.
    zh: 读请求回填 L1 要晚于写请求删 L1，而它的 GET 要早于 DEL。
why:
  en: The reader copied Redis's old value into an L1 that had just been cleared. Redis is clean, and this server is wrong.
  zh: 读请求把 Redis 里的旧值，填进了刚清空的 L1。Redis 是干净的，这个实例却还会返回旧值。

fixes:
  - en: clear L1 last
    zh: 最后再删 L1
    with: {cache.l1.clear_last: on}
    holds: false
    why:
      en: That is the better order, but a slow backfill can still land after both deletes.
      zh: 顺序是更好了，但慢的回填仍然可以落在两次删除之后。
  - en: drop a backfill that was overtaken
    zh: 丢弃过时的回填
    with: {cache.l1.guard_backfill: on}
    holds: false
    why:
      en: A read that begins after L1 is cleared has been overtaken by nothing, and Redis still has v1.
      zh: L1 清空后才开始的读不算过时，可它从 Redis 读到的仍是 v1。
  - en: clear L1 last, and drop such backfills
    zh: 最后删 L1，同时丢弃过时的回填
    with: {cache.l1: {clear_last: on, guard_backfill: on}}
    holds: true
    why:
      en: Each closes the gap that the other leaves.
      zh: 两者正好补上彼此的漏洞。
