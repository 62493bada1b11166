id: no-token
lesson: locks
title:
  en: A lock with no owner
  zh: 不校验持有者的锁
goal:
  en: Readers on three servers (@1 to @3) want the lock on an absent row, and release it with a plain DEL. You may expire the lock once. Get two readers whose lock did not expire to hold it at once.
  zh: 三个实例（@1 到 @3）上的读请求抢同一把锁，释放时直接 DEL；数据不存在，所以不会被缓存。你可以让锁过期一次。请让两个锁没有过期的请求同时持锁。

scenario:
  instances: 3
  cache: {lock: {owner_check: off}}
  explore: {property: two-holders, faults: [lock-expiry]}
  script: [{read: 0, count: 3}]
par: 11

hints:
  - en: Whose lock does a slow holder delete?
    zh: 慢的持有者删掉的是谁的锁？
  - en: 1 locks; expire it; 2 locks; 1 finishes and deletes; 3 locks.
    zh: 1 加锁；让锁过期；2 加锁；1 做完并删锁；3 加锁。
why:
  en: The holder whose lock had expired deleted its successor's. Redis now shows only the newest holder, but the one before is still at work, and does not know.
  zh: 锁已过期的请求误删了下一个持有者的锁，第三个请求趁机加锁成功。Redis 里只看得到最新的持有者，可前一个毫不知情，还在继续干活。

fixes:
  - en: a longer TTL
    zh: 把 TTL 调长
    with: {cache.lock.ttl: 60s}
    holds: false
    why:
      en: A holder can be slower than any TTL.
      zh: TTL 再长，也可能有更慢的持有者。
  - en: release only your own
    zh: 只释放自己的锁
    with: {cache.lock.owner_check: on}
    holds: true
    why:
      en: Now only a holder whose lock has expired can overlap with another. For that, the store must refuse its writes, by a fencing token.
      zh: 比对唯一标识之后，只有锁已过期的持有者才可能和别人重叠，这得靠 fencing token，让存储拒绝它的写入。
