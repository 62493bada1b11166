id: lost-delete
lesson: failover
title:
  en: The delete that was lost
  zh: 丢失的删除
goal:
  en: Redis has a replica, and you decide when each command reaches it. You may kill the primary once, and the replica then takes over. No command will fail. Have the reader get v1 after the write has finished.
  zh: Redis 有一个从节点，每条命令什么时候同步过去由你决定。你可以让主节点宕机一次，从节点随即接管。不会有任何命令失败。请让读请求在写完成之后读到 v1。

scenario:
  redis: {replicas: 1}
  explore: {property: stale-read, faults: [failover]}
  script: [{warm: 1}, {read: 1}, {write: 1}]
par: 5

hints:
  - en: When the writer is told OK, who has deleted the key?
    zh: 写请求收到 OK 的时候，谁真的删掉了这个 key？
  - en: The whole write; kill the primary before its replica moves; then read.
    zh: 先走完写；趁从节点还没同步，让主节点宕机；再读。
why:
  en: The primary replied before its replica had the DEL, and then died with it. The replica took over with v1, and nobody saw an error.
  zh: 从节点还没收到 DEL，主节点就先响应了，随后带着它一起宕机。从节点拿着 v1 接管，谁也没看到报错。

fixes:
  - en: retry failed deletes
    zh: 删除失败就重试
    with: {cache.retry_deletes: 1s}
    holds: false
    why:
      en: The DEL did not fail.
      zh: 这条 DEL 没有失败。
  - en: WAIT for the replica
    zh: WAIT 等从节点
    with: {redis.wait: 1s}
    holds: false
    why:
      en: Now the writer hears that its DEL may be lost. But it goes on as after any failed delete.
      zh: 写请求现在知道 DEL 可能丢了，可它和遇到别的删除失败一样，照常往下走。
  - en: WAIT, and replay failed deletes
    zh: WAIT，并补做失败的删除
    with: {redis.wait: 1s, cache.replay_deletes: on}
    holds: true
    why:
      en: The server deletes again before it next reads Redis. That holds for one server and one replica. Another server could read v1 until the replay.
      zh: 实例下次读 Redis 之前会先再删一次。这只对单个实例、单个从节点成立；别的实例在补删之前仍可能读到 v1。
