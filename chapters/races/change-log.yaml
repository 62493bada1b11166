id: change-log
lesson: write-strategies
title:
  en: Deleting from the log
  zh: 订阅变更日志
goal:
  en: The writer touches only the DB. A follower reads the DB's change log (MySQL's binlog), deletes each key, and retries on failure. No delete is ever lost. Leave Redis holding v1.
  zh: 写请求只写数据库。另有一个消费者订阅变更日志（binlog）来删缓存，失败了还会重试，删除绝不会丢。请让 Redis 里留下 v1。

scenario:
  cache: {write: change-log, retry_deletes: 1s}
  script: [{read: 1}, {write: 1}]
par: 7

hints:
  - en: The log makes sure that the delete happens. Does it make sure that it happens last?
    zh: 日志保证删除一定发生，可它能保证删除发生在最后吗？
  - en: It is the slow reader again.
    zh: 还是那个慢的读请求。
why:
  en: Reliable delivery and right order are different problems. The delete came, and the fill came after it.
  zh: "“一定送达”和“顺序正确”是两回事。删除确实来了，可回填来得更晚。"

fixes:
  - en: read the log more slowly
    zh: 晚一点再消费日志
    with: {db.log_lag: 2s}
    holds: false
    why:
      en: "That is the delayed delete over again: a reader can be slower still."
      zh: 这和延迟双删是一回事：读请求总可以更慢。
  - en: a lease on the fill
    zh: 回填时校验租约
    with: {cache.lease: on}
    holds: true
    why:
      en: The log makes sure of the delete, and the lease makes sure that no older fill follows it.
      zh: 日志保证删除一定发生，租约保证它之后不会再有更旧的回填。
  - en: a lease, and one DEL may fail
    zh: 加租约，并允许 DEL 失败一次
    with: {cache.lease: on, explore.faults: [failed-delete]}
    holds: true
    why:
      en: With retries and leases together, the cache is right in the end. Until the delete, reads are stale.
      zh: 重试加上租约，缓存最终一定是对的。只是在删除到来之前，读到的仍是旧值。
