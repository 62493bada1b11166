id: old-snapshot
lesson: persistence
title:
  en: Back from a snapshot
  zh: 从快照里回来
goal:
  en: Redis has no replica, but saves snapshots, and you decide when. You may crash it once, and it restarts from the last one. It starts empty. Leave it holding v1 after the write.
  zh: Redis 没有从节点，但会做快照，时机由你决定。你可以让它宕机一次，它会从最近的快照恢复。一开始它是空的。请让写完成之后 Redis 里留下 v1。

scenario:
  cache: {lease: on}
  redis: {snapshot_every: 60s}
  explore: {faults: [failover]}
  script: [{read: 1}, {write: 1}]
par: 11

hints:
  - en: Leases are on, so no slow fill can land. What else can put v1 in Redis?
    zh: 租约开着，慢请求回填不进来。还有什么能把 v1 放进 Redis？
  - en: The whole read; save; the whole write; crash before the next save.
    zh: 先走完读；落盘；再走完写；赶在下次落盘之前宕机。
why:
  en: The snapshot had v1, and the DEL came after it. The restart undid the DEL, and no lease or version in Redis can outlive that.
  zh: 快照里有 v1，DEL 在它之后。重启撤销了 DEL，存在 Redis 里的租约、版本号也会一起回滚。

fixes:
  - en: AOF, everysec
    zh: AOF，everysec
    with: {redis.aof: everysec}
    holds: false
    why:
      en: The window is shorter, and is still there.
      zh: 窗口变短了，但还在。
  - en: AOF, always
    zh: AOF，always
    with: {redis.aof: always}
    holds: true
    why:
      en: Each DEL is on disk before its reply. Here the restart takes no time; a real one also misses the DELs that fail meanwhile.
      zh: 每条 DEL 都先落盘再响应。这里的重启是瞬间完成的；真实的重启还会漏掉宕机期间失败的 DEL。
  - en: restart empty
    zh: 空着重启
    with: {redis.snapshot_every: off}
    holds: true
    why:
      en: An empty cache cannot be stale, if the DB can take the cold start.
      zh: 空的缓存不会有旧值，前提是数据库扛得住冷启动。
