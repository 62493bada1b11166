id: failed-over
title: {en: The failover worked, zh: 故障转移很成功}
lesson: failover
alert:
  en: A Redis primary crashed, and its replica took over within two seconds. Nothing fails now. But more and more users see seats that have already been sold.
  zh: Redis 主节点宕机，从节点两秒内就接管了，现在没有任何请求报错。可是越来越多的用户看到的，是早就卖掉的座位。
system:
  en: A ticket service on four servers. A sale commits and then deletes its key, whose TTL is an hour. A server keeps any failed delete in memory, and reads from the database until it has replayed them.
  zh: 一个票务服务，四个实例。售出时先提交数据库再删缓存，TTL 是一小时。删除失败时，实例会把它记在内存里，补做完之前一直直接读库。
happened:
  en: >-
    The old primary came back as a replica, and server 3 reconnected to its old address. A replica serves reads and refuses
    writes, so every delete from that server got READONLY. The other three went on serving the rows that it could not delete.
  zh: 旧的主节点以从节点的身份回来了，而实例 3 重连的还是它的老地址。从节点能读不能写，所以这个实例的每次删除都收到 READONLY。它删不掉的那些旧值，被另外三个实例一直读着。
all_at_once:
  en: The restart throws away the list of missed deletes, and the flush sends every read to a database that cannot take them all.
  zh: 重启丢掉了待补的删除，清空 Redis 又把所有读请求都推给了扛不住的数据库。
scenario:
  until: 55s
  instances: 4
  clients: {timeout: 500ms}
  db: {rows: 1500, latency: 50ms, pool: 5}
  redis: {replicas: 1, failover_after: 2s}
  cache: {ttl: 1h, jitter: 10%, replay_deletes: on}
  script:
    - {warm: 1..1500}
    - {read: 1..1500, rate: 240, for: ever, pick: uniform}
    - {write: 100..999, rate: 13, for: ever, pick: uniform}
    - {at: 5s, redis: crash}
    - {at: 7s, redis: readonly, instance: 3}
paged: 22s
charts: [stale_reads, errors, hit_pct, db_writes, redis_deletes]
healthy: {stale_reads: 0, errors: 0}
causes:
  - en: The replica took over without the latest deletes
    zh: 从节点接管时，还没收到最后几次删除
    why: {en: "That harm is done once, and then fades. These stale reads are still growing, and deletes still fall short of writes.", zh: 那种损失是一次性的，之后只会减少。而这里的旧值还在增加，删除数也一直比写库数少。}
  - en: The new primary refuses every write
    zh: 新的主节点拒绝所有写入
    why: {en: "Then every server would owe deletes and read from the database. Most reads still hit.", zh: 那样每个实例都会欠着删除、直接读库，可大部分读请求仍然命中。}
  - en: One server is talking to a node that is now a replica
    zh: 有一个实例连着的节点已经变成了从节点
    right: true
    why: {en: "Hits are down by a quarter, and a quarter of the writes have no delete. That is one server's share.", zh: 命中率少了四分之一，删除数也比写库数少四分之一，正好是一个实例的份额。}
  - en: The new primary started with an empty cache
    zh: 新的主节点是空的
    why: {en: "The hits came back at once, and an empty cache has no old rows to serve.", zh: 命中率马上就回来了，而且空的缓存里也不会有旧值。}
moves:
  - en: Restart the server, so that it finds the primary
    zh: 重启那个实例，让它重新找到主节点
    is: tempting
    do: [{restart: 3}, {at: 1s, redis: up, instance: 3}]
    why: {en: "Its deletes work again. But the list of those that it missed was in its memory, so those rows stay old.", zh: 它的删除是恢复了。可待补的删除都记在内存里，一重启就没了，那些旧值还在。}
  - en: Double the app servers
    zh: 应用实例扩容一倍
    is: not-enough
    do: [{at: 2s, change: {instances: 8}}]
    why: {en: "The new ones find the primary. The stray one gets fewer sales, and still deletes nothing.", zh: 新实例能找到主节点。连错的那个只是分到的请求少了，照样什么都删不掉。}
  - en: Have the running client look up the primary again
    zh: 不重启，让客户端重新查询主节点的地址
    is: reference
    do: [{at: 3s, redis: up, instance: 3}]
    why: {en: "Its next call reaches the primary, and it replays every delete that it owes.", zh: 它的下一次调用就到了主节点，欠下的删除随即全部补做。}
  - en: Delete the keys of all the shows that are on sale
    zh: 把所有在售场次的缓存都删掉
    is: not-enough
    do: [{at: 2s, purge: "row:???", instance: 1}]
    why: {en: "That is most of the cache, and the server still cannot delete, so old rows gather again.", zh: 这等于删掉了大半个缓存，而且那个实例还是删不了，旧值又会攒起来。}
  - en: Flush Redis
    zh: 清空 Redis
    is: not-enough
    do: [{redis: flush}]
    why: {en: "The database cannot take the whole load, and the server is still on the replica.", zh: 数据库扛不住全部流量，而那个实例还连在从节点上。}
