levels:
  - delete-first
  - slow-reader
  - two-writers
  - failed-delete
  - before-commit
  - double-delete
  - delete-db-delete
  - l1-first
  - stale-flight
  - breaker-open
  - second-server
  - no-token
  - replica
  - change-log
  - cancelled-write
  - lost-delete
  - lost-lock
  - old-snapshot
  - last-item
  - stock-returns
  - lost-mark

# The closing table's columns. Each is laid over a level's own scenario.
strategies:
  - {en: DB first, zh: 先更新库, with: {cache.write: db-then-delete}}
  - {en: delete twice, zh: 更新后双删, with: {cache.write: double-delete}}
  - {en: lease, zh: 租约, with: {cache.lease: on}}
  - {en: version, zh: 版本校验, with: {cache.version_check: on}}
  - {en: take turns, zh: 串行, with: {cache.serialize: on}}
  - {en: retry, zh: 重试队列, with: {cache.retry_deletes: 1s}}
  - {en: change log, zh: 变更日志, with: {cache.write: change-log}}
  - en: combined
    zh: 组合方案
    how:
      en: DB first, with leases, versions and broadcasts. A delete outlives its caller, and is retried and replayed.
      zh: 先更新数据库，加上租约、版本校验和广播；删除不随调用方取消，失败了会重试、补做。
    with:
      cache:
        write: db-then-delete
        version_check: on
        lease: on
        retry_deletes: 1s
        replay_deletes: on
        broadcast: on
        detach_delete: on
