id: room-to-spare
title: {en: Half of it is idle, zh: 容量明明还剩一半}
lesson: cluster
alert:
  en: A live stream has begun, and pages are slow or fail. The capacity dashboard says that the Redis cluster is only about half used.
  zh: 一场直播刚刚开始，页面就开始变慢、报错。可容量大盘显示，Redis 集群只用了一半左右。
system:
  en: A shop on a Redis Cluster of four shards, each good for 200 commands a second. A call that waits 200 ms counts as a miss. Most products change now and then, and a checker counts stale reads.
  zh: 一个电商服务，Redis Cluster 有四个分片，每个每秒能处理 200 条命令。调用等满 200 毫秒就按未命中处理。多数商品不时会改，有对账程序统计旧值（脏数据）。
happened:
  en: >-
    Everyone watching the stream opened the same product. One key has one slot, and one slot has one shard, so that shard
    got more than it could do while three idled. Calls to it timed out, for its other keys too, and overran the database.
  zh: 看直播的人都点开了同一件商品。一个 key 只属于一个槽，一个槽只属于一个分片，于是这个分片被打满，另外三个却闲着。发给它的调用纷纷超时，连它上面的其他 key 也一样，回源又压垮了数据库。
all_at_once:
  en: The restart takes a shard away in the middle of the rush, and the minute-long L1 replaces the short one, so users see old prices.
  zh: 重启在高峰期拿掉了一个分片；一分钟的 L1 又顶掉了一秒的那个，用户看到的成了旧价格。
scenario:
  until: 45s
  instances: 2
  clients: {timeout: 500ms}
  db: {rows: 400, latency: 50ms, pool: 4}
  redis: {shards: 4, ops_per_second: 200, timeout: 200ms, failover_after: 3s}
  cache: {ttl: 1h, jitter: 10%, retry_deletes: 100ms}
  script:
    - {warm: 1..400}
    - {read: 2..400, rate: 100, for: ever, pick: uniform}
    - {write: 2..400, rate: 3, for: ever, pick: uniform}
    - {at: 8s, read: 1, rate: 270, for: ever}
paged: 15s
charts: [errors, p99_ms, redis_calls, top_key_pct, stale_reads]
healthy: {errors: 0, stale_reads: 0}
causes:
  - en: The cluster as a whole is too small for the traffic
    zh: 整个集群的容量不够了
    why: {en: "Together the shards can do 800 commands a second, and they are sent far fewer.", zh: 四个分片合起来每秒能处理 800 条命令，实际发来的远没有这么多。}
  - en: One key is more than its shard can serve
    zh: 单个 key 的请求量超过了它所在分片的能力
    right: true
    why: {en: "One key has most of the reads, which is over 200 a second. An average over the shards hides that.", zh: 一个 key 占了大部分读请求，每秒超过 200 次。按分片一平均，就看不出来了。}
  - en: The slots are shared out unevenly
    zh: 槽在分片之间分得不均匀
    why: {en: "The trouble came with one key's traffic, and that key alone is too much for any shard.", zh: 问题是跟着一个 key 的流量来的，光这一个 key，哪个分片都扛不住。}
  - en: A popular key has expired, and is being reloaded
    zh: 一个热点 key 过期了，正在回源
    why: {en: "That ends with the first fill. This goes on, and Redis itself is slow to answer.", zh: 那样的话回填一次就结束了。而现在一直不见好，慢的是 Redis 本身。}
moves:
  - en: Move half of the busy shard's slots to an idle one
    zh: 把繁忙分片一半的槽迁到空闲的分片上
    is: tempting
    do: [{at: 1s, redis: migrate, slots: 0..2047, shard: 2, for: 3s}]
    why: {en: "A key cannot be split. Its slot moves, and the overload moves with it.", zh: 一个 key 是拆不开的。它的槽迁到哪里，哪里就过载。}
  - en: Keep the most-read keys in each server for a second
    zh: 让各实例把读得最多的 key 在本地存一秒
    is: reference
    do: [{at: 1s, change: {cache.l1: {ttl: 1s, hot_reads: 20}}}]
    why: {en: "The shard now gets a few reads of that key a second. L1 holds only that key, and is never more than a second behind.", zh: 这个 key 每秒只剩几次读会到分片。L1 里只存它一个，最多旧一秒。}
  - en: Restart the busy shard
    zh: 重启繁忙的那个分片
    is: not-enough
    do: [{redis: crash, shard: 1}]
    why: {en: "It was busy, and not broken. It comes back empty, to the same traffic.", zh: 它只是忙，并没有坏。重启之后数据没了，流量还是那些。}
  - en: Wait longer for Redis, so that fewer calls time out
    zh: 调大 Redis 超时，让超时的调用少一些
    is: not-enough
    do: [{at: 1s, change: {redis.timeout: 400ms}}]
    why: {en: "The shard does no more than before. Its queue grows to the new timeout, and callers have less time left.", zh: 分片的处理能力没变，队列会一直排到新的超时为止，留给回源的时间反而更少。}
  - en: Keep every product in each server for a minute
    zh: 让各实例把所有商品在本地存一分钟
    is: not-enough
    do: [{at: 3s, change: {cache.l1: {ttl: 60s, hot_reads: off}}}]
    why: {en: "It spares the shard. But a change clears only one server's copy, and the other serves the old price.", zh: 分片是缓过来了。可改价只能清掉一个实例的副本，另一个实例会一直返回旧价格。}
