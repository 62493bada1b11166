lesson: failover
questions:
  - id: failover-gap
    step: gap
    understood: [redis.replicas, db.rows]
    scenario:
      db: {rows: 20}
      redis: {replicas: 1, failover_after: 5s}
      script: [{warm: 1..20}, {read: 1..20, rate: 20, for: 17s}, {at: 1s, redis: crash}]
    draw: [{redis.failover_after: [5s, 10s, 15s]}, {script.2.rate: [20, 30, 40]}]
    en: A service reads {{db.rows}} cached rows, {{script.2.rate}} times a second in all, with no local cache. Redis's primary dies. Its replica has every key, and takes over after {{redis.failover_after}}. How many queries reach the DB?
    zh: 一个服务每秒读 {{script.2.rate}} 次，读的是已缓存的 {{db.rows}} 行，没有本地缓存。Redis 主节点宕机，从节点上 key 是全的，{{redis.failover_after}} 之后接管。数据库会收到多少次查询？
    number: {of: db_queries, within: 2}
    why:
      en: "Until the promotion nothing answers, and nothing can be refilled. So it is the rate times the gap: {{db_queries}}, however few rows there are."
      zh: 从节点提升之前，没有节点响应，也没法回填。所以是 QPS 乘以空档时长，共 {{db_queries}} 次，和有多少行无关。

  - id: failover-lost
    step: lost-delete
    understood: [redis.replicas, redis.failover_after, db.rows, db.latency, redis.latency]
    scenario:
      db: {rows: 200, latency: 0s}
      redis: {replicas: 1, replica_lag: 100ms, failover_after: 1s, latency: 0s}
      script: [{warm: 1..200}, {at: 1ms, write: 1..200, rate: 100, for: 1s}, {at: 1s, redis: crash}, {at: 3s, read: 1..200}]
    draw: [{redis.replica_lag: [100ms, 200ms, 500ms]}, {script.2.rate: [50, 100, 200]}]
    en: Writers delete {{script.2.rate}} different cached keys a second. Redis's replica is {{redis.replica_lag}} behind. The primary dies, the writes stop, and the replica takes over. How many old rows does it have?
    zh: 写请求每秒删除 {{script.2.rate}} 个不同的缓存 key，从节点落后 {{redis.replica_lag}}。主节点宕机，写入随即停止，从节点接管。它上面有多少个旧值？
    number: {of: stale_reads, within: 1}
    why:
      en: "Whatever was on its way is lost: the rate times the lag, {{stale_reads}}. Each of those DELs had been acknowledged."
      zh: 还在路上的全部丢失，数量是速率乘以延迟，共 {{stale_reads}} 个。这些 DEL 当时都返回了成功。

  - id: failover-watch
    step: wait
    watch: scene
    scenario:
      db: {rows: 1}
      redis: {replicas: 1, replica_lag: 200ms, failover_after: 1s}
      script: [{warm: 1}, {at: 900ms, write: 1}, {at: 1s, redis: crash}, {at: 3s, read: 1, rate: 2, for: 2s}]
    runs:
      plain: {expect: {stale_reads: 4}}
      twice: {with: {cache.write: double-delete, cache.second_delete: 1500ms}, expect: {stale_reads: 0}}
      retried: {with: {cache.retry_deletes: 100ms}, expect: {stale_reads: 4}}
      leased: {with: {cache.lease: on}, expect: {stale_reads: 4}}
      more: {with: {redis.replicas: 2}, expect: {stale_reads: 4}}
    en: These readers get an old row. What would have prevented that?
    zh: 这些请求读到了旧值。怎样做才能避免？
    options:
      - {right: true, en: Deleting it again after the takeover, zh: 故障转移完成之后再删一次}
      - en: Retrying each delete that returns an error
        zh: 删除报错时就重试
        why: {en: "The delete succeeded, so there was nothing to retry.", zh: 删除是成功的，没有什么可重试。}
      - en: A lease on each fill
        zh: 给每次回填加上租约
        why: {en: Nobody filled the old row in. The replica had it all along., zh: 旧值不是谁回填的，从节点上一直都有。}
      - en: A second replica with the same lag
        zh: 再加一个延迟相同的从节点
        why: {en: It would lack the same delete., zh: 它同样收不到那条删除。}
    why:
      en: The DEL died with the primary, and the replica took over with the old row. Only another DEL, or the TTL, removes it.
      zh: DEL 随主节点一起没了，从节点带着旧值接管。只有再删一次，或者等 TTL，才能清掉它。

  - id: failover-wait
    step: wait
    diagnostic: outages
    en: You SET a key on Redis, then send `WAIT 1 100`, and it returns 0. What has become of the write?
    zh: 你向 Redis 发了 SET，接着发 `WAIT 1 100`，返回值是 0。这次写入现在是什么状态？
    options:
      - {right: true, en: "It is on the primary, and may yet be lost", zh: 已在主节点生效，但仍可能丢失}
      - en: It has been rolled back on the primary
        zh: 已在主节点上回滚
        why: {en: "WAIT only reports. Other clients could read the write before you even sent it.", zh: WAIT 只负责报告。你还没发 WAIT，别的客户端就已经能读到这次写入了。}
      - en: It stays hidden until a replica has got it too
        zh: 从节点收到之前，对其他客户端不可见
        why: {en: Redis applies a write at once. It has no state between., zh: Redis 的写入立即生效，没有中间状态。}
      - en: It will never be replicated
        zh: 不会再被复制了
        why: {en: "It is still in the stream, and may arrive a moment later.", zh: 它还在复制流里，也许马上就到。}
    why:
      en: Zero replicas had acknowledged it within 100 ms. So the outcome is unknown, and you must retry something that is safe to repeat.
      zh: 100 ms 内没有从节点确认。结果是不确定的，只能靠幂等的重试来补救。

  - id: failover-redlock
    step: bare-majority
    en: Redlock runs on five primaries with no persistence. Client A holds it on three of them. Which of these can give it a second holder?
    zh: Redlock 部署在五个不持久化的主节点上，客户端 A 拿到了其中三个。哪些情况可能出现第二个持有者？
    options:
      - {right: true, en: One of A's three restarts at once, zh: A 的三个节点之一立即重启}
      - {right: true, en: A is paused for longer than the TTL, zh: A 卡顿的时间超过了 TTL}
      - en: One of the other two restarts at once
        zh: 另外两个节点之一立即重启
        why: {en: "A still has three, so anyone else can get two at most.", zh: A 仍然握着三个，别人最多拿到两个。}
      - en: One of A's three dies and stays down
        zh: A 的三个节点之一宕机，一直没起来
        why: {en: "A dead node votes for nobody. The two that are free are no majority.", zh: 宕机的节点不给任何人投票，空着的两个凑不成多数。}
    why:
      en: A node that forgets can vote twice, and a TTL runs out whether or not its holder is done. Delayed restarts stop the first, and only a check by the store stops the harm of the second.
      zh: 丢了数据的节点可以再投一次票；TTL 到期也不管持有者做完没有。延迟重启能防前者，后者的危害只能靠存储端校验来挡。

  - id: failover-split
    step: min-replicas
    en: A Redis primary has `min-replicas-to-write 1` and a max lag of 10s. It is cut off from its replicas for a minute, while a client goes on writing to it. A replica is promoted. Which acknowledged writes are lost?
    zh: Redis 主节点配了 `min-replicas-to-write 1`，最大延迟 10 秒。它和从节点失联了一分钟，期间一个客户端一直在向它写入，另一边提升了新主。哪些已确认的写入会丢？
    options:
      - {right: true, en: Those of about the first 10s, zh: 大约前 10 秒的}
      - en: None, since it refuses them all
        zh: 都不会丢，它全部拒绝了
        why: {en: "It counts a silent replica as good until the max lag has passed.", zh: 没超过最大延迟之前，不回应的从节点仍然算数。}
      - en: Those of the whole minute
        zh: 整整一分钟的
        why: {en: "That is so without the setting. With it, later writes get NOREPLICAS.", zh: 不配这个参数才是这样。配了之后，后面的写入会收到 NOREPLICAS。}
      - en: "None: both sides are merged"
        zh: 都不丢，两边会合并
        why: {en: Nothing is merged. The old primary copies the new one., zh: 不会合并。旧主会直接复制新主的数据。}
    why:
      en: The setting bounds the window in which a lone primary takes writes. All that it took in that window is dropped when it rejoins.
      zh: 这个参数限制的是孤立的主节点还能接受写入的时间。这段时间里收下的写入，重新加入时全部作废。
