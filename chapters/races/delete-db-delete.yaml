id: delete-db-delete
lesson: delete-order
title:
  en: Delete, update, delete
  zh: 先删再更新再删
goal:
  en: "The other double delete: delete, update, and delete again 500 ms later. The cache may heal in the end. Make a read that begins after the write has finished return v1."
  zh: 另一种双删：先删，再更新，500 ms 后再删一次。缓存最后也许能恢复正常。请让一个在写完成之后才开始的读，拿到 v1。

scenario:
  cache: {write: delete-db-delete}
  explore: {property: stale-read}
  script: [{warm: 1}, {read: 1, count: 2}, {write: 1}]
par: 8

hints:
  - en: One reader plants v1. The other finds it.
    zh: 一个读请求把 v1 放进去，另一个把它读出来。
  - en: DEL; a whole read; UPDATE and COMMIT; then the other read, before the timer.
    zh: 先 DEL，走完一个读，再 UPDATE、COMMIT，然后赶在定时器之前走另一个读。
why:
  en: No reader had to be slow. For the whole delay this is plain delete-first, and everyone reads v1.
  zh: 这次根本不需要慢的读请求。在整个延迟期间，它就是普通的先删缓存，所有人读到的都是 v1。

fixes:
  - en: assume that no request pauses over 499 ms
    zh: 假设请求最多卡 499 ms
    with: {explore.max_pause: 499ms}
    holds: false
    why:
      en: That makes the cache right in the end. It does nothing for reads before the timer.
      zh: 这能保证缓存最终正确，却帮不了定时器之前的那些读。
  - en: a lease on the fill
    zh: 回填时校验租约
    with: {cache.lease: on}
    holds: false
    why:
      en: The planted fill took its lease after the first delete.
      zh: 那次回填的租约，是在第一次删除之后领的。
  - en: update first, with a lease
    zh: 先更新数据库，加租约
    with: {cache.write: db-then-delete, cache.lease: on}
    holds: true
    why:
      en: When the write returns, the old copy and all its leases are gone.
      zh: 写操作返回时，旧副本和它的租约都已经没了。
