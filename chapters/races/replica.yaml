id: replica
lesson: delete-order
title:
  en: The lagging replica
  zh: 主从延迟
goal:
  en: Leases are on, and the writer updates first. But reads go to a replica, a copy of the DB that lags, and you decide when it catches up. Leave Redis holding v1.
  zh: 租约已经开启，写请求也是先更新数据库。但读走的是从库，它什么时候追上由你决定。请让 Redis 里留下 v1。

scenario:
  db: {replica_lag: 200ms}
  cache: {lease: on}
  script: [{warm: 1}, {read: 1}, {write: 1}]
par: 9

hints:
  - en: The reader need not be slow, or early.
    zh: 读请求既不用慢，也不用早。
  - en: The whole write; the whole read; and only then the replica.
    zh: 先走完写，再走完读，最后才让从库同步。
why:
  en: The reader began after the delete, so its lease was good. It was the DB that gave it an old row.
  zh: 读请求在删除之后才开始，租约完全有效。给它旧数据的是数据库自己。

fixes:
  - en: delete twice
    zh: 延迟双删
    with: {cache.write: double-delete}
    holds: false
    why:
      en: The replica can lag for longer than the delay.
      zh: 从库的延迟可以比双删的延迟更长。
  - en: a version check
    zh: 校验版本号
    with: {cache.version_check: on}
    holds: true
    why:
      en: The delete leaves word of v2, so Redis refuses v1. This one reader still gets v1 from the replica.
      zh: 删除时留下了版本号 v2，Redis 就会拒绝 v1，缓存不会错；但这个请求自己拿到的仍是从库的旧值。
  - en: fill from the primary
    zh: 回源只读主库
    with: {db.replica_lag: off}
    holds: true
    why:
      en: Simple, at the cost of the primary taking every miss.
      zh: 简单有效，代价是所有未命中都压到主库上。
