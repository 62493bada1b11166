id: lost-lock
lesson: failover
title:
  en: One lock, two primaries
  zh: 换了主节点的锁
goal:
  en: Readers on two servers want the lock on a row. It has a token, and will not expire. You decide when commands reach Redis's replica, and may kill the primary once. Get both to hold the lock.
  zh: 两个实例上的读请求抢同一行的锁。锁带唯一标识，也不会过期。命令什么时候同步到从节点由你决定，你还可以让主节点宕机一次。请让两个请求同时持锁。

scenario:
  instances: 2
  cache: {lock: on}
  redis: {replicas: 1}
  explore: {property: two-holders, faults: [failover]}
  script: [{read: 1, count: 2}]
par: 5

hints:
  - en: A lock is only a key. Who knows of it just after it is taken?
    zh: 锁只是一个 key。刚加上的那一刻，有谁知道它？
  - en: 1 locks; kill the primary; 2 locks.
    zh: 1 加锁；让主节点宕机；2 加锁。
why:
  en: The lock existed only on the primary that died. The new one had never heard of it, and gave it out again.
  zh: 这把锁只存在于宕机的主节点上。新主节点从没听说过它，于是又发了一次。

fixes:
  - en: a watchdog
    zh: 看门狗续期
    with: {cache.lock.renew: on}
    holds: false
    why:
      en: The lock did not expire. It was forgotten.
      zh: 锁不是过期了，是被忘了。
  - en: number the holders in Redis
    zh: 在 Redis 里给持有者编号
    with: {cache.lock.fence: on}
    holds: false
    why:
      en: The counter is lost with the lock, so both holders get the same number. A fencing token must come from something that cannot forget.
      zh: 计数器和锁一起丢了，两个持有者拿到同一个编号。fencing token 必须来自不会丢数据的地方。
  - en: WAIT for the replica
    zh: WAIT 等从节点
    with: {redis.wait: 1s}
    holds: true
    why:
      en: Nobody holds the lock until the only replica has it. With several, one that lacks it could be promoted. And a reader whose WAIT fails loads here with no lock.
      zh: 唯一的从节点收到之后才算持锁。从节点有多个时，被提升的可能恰好没收到。另外，WAIT 失败的请求在这里会不加锁直接回源。
