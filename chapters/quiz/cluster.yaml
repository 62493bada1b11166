lesson: cluster
questions:
  - id: cluster-share
    step: one-down
    understood: [db.rows, redis.failover_after]
    scenario:
      db: {rows: 600}
      redis: {shards: 4}
      script: [{warm: 1..600}, {redis: crash}, {at: 1s, read: 1..600}]
    draw: [{redis.shards: [2, 4, 5, 10]}]
    en: A warm Redis Cluster has {{redis.shards}} even shards, and `cluster-require-full-coverage no`. One dies. The servers have no breaker. Of reads spread over all keys, about what share goes to the DB?
    zh: 一个已预热的 Redis Cluster 有 {{redis.shards}} 个均匀的分片，配置了 `cluster-require-full-coverage no`。其中一个宕机，实例上没有熔断器。均匀分布的读请求里，大约有多大比例会去查库？
    number: {of: db_queries % requests, within: 4, unit: "%"}
    why:
      en: "The dead shard's slots go to nobody else, so its share misses on every read: {{db_queries % requests}}%. The DB must have room for that."
      zh: 宕机分片的槽不会转给别人，所以它那一份每次都未命中，占 {{db_queries % requests}}%。数据库得留出这么多余量。

  - id: cluster-same-slot
    step: hash-tags
    en: Which pair of keys is sure to be accepted by one Lua script on Redis Cluster?
    zh: 在 Redis Cluster 上，哪一对 key 一定能放进同一个 Lua 脚本？
    options:
      - {right: true, en: "`{u:7}:cart` and `order:{u:7}`", zh: "`{u:7}:cart` 和 `order:{u:7}`"}
      - en: "`user:7:cart` and `user:7:order`"
        zh: "`user:7:cart` 和 `user:7:order`"
        why: {en: "With no braces the whole name is hashed. A shared prefix means nothing.", zh: 没有花括号就对整个名字做哈希，前缀相同没有用。}
      - en: "`{cart}:u:7` and `{order}:u:7`"
        zh: "`{cart}:u:7` 和 `{order}:u:7`"
        why: {en: "These tags differ. They would also put every cart on one shard.", zh: 这两个标签不一样，而且会把所有购物车挤到一个分片上。}
      - en: Any two on the same node
        zh: 在同一个节点上的任意两个
        why: {en: "The rule is the same slot, since either slot may move.", zh: 规则是同一个槽，因为任何一个槽都可能迁走。}
    why:
      en: Only the text in the first pair of braces is hashed, wherever in the name it stands.
      zh: 只有第一对花括号里的内容参与哈希，它在名字的什么位置都行。

  - id: cluster-ask
    step: ask
    en: A Redis Cluster node answers a GET with ASK. What should the client do?
    zh: Redis Cluster 的节点对一条 GET 回答了 ASK。客户端该怎么做？
    options:
      - {right: true, en: "Try the other node, and keep its map", zh: 去另一个节点试一次，槽表不变}
      - en: Give the slot to the other node in its map
        zh: 把槽表里这个槽改成另一个节点
        why: {en: "That is for MOVED. The slot's other keys may still be on the first node.", zh: 那是对 MOVED 的做法。这个槽里别的 key 可能还在原节点。}
      - en: Take it as a miss, and query the DB
        zh: 当作未命中，去查数据库
        why: {en: The key may well be on the other node., zh: key 很可能就在另一个节点上。}
      - en: Wait, and ask the same node again
        zh: 等一会儿，再问同一个节点
        why: {en: "That is for TRYAGAIN. This key will not come back.", zh: 那是对 TRYAGAIN 的做法。这个 key 不会再回来了。}
    why:
      en: The slot is in mid-migration. The client sends ASKING and the command to the other node, for this one call.
      zh: 这个槽正在迁移。客户端向另一个节点先发 ASKING，再发这条命令，只此一次。

  - id: cluster-moved
    step: moved
    understood: [redis.shards, db.rows]
    scenario:
      instances: 3
      db: {rows: 1}
      redis: {shards: 3}
      script: [{warm: 1}, {redis: migrate, slots: 1421, shard: 2}, {at: 2s, read: 1, rate: 100, count: 100}]
    draw: [{instances: 2..9}, {script.3.count: [100, 200]}]
    en: A slot has finished moving to another shard. {{instances}} servers still have the old map, and mend it at once when told. In turn, they read a key of that slot {{script.3.count}} times in all. How many MOVED replies are there?
    zh: 一个槽已经迁到了别的分片。{{instances}} 个实例还拿着旧的槽表，一得到通知就会更新。它们轮流读这个槽里的一个 key，一共 {{script.3.count}} 次。会出现多少次 MOVED？
    number: {of: redis.moved}
    why:
      en: "Each client keeps its own map, and needs telling once: {{redis.moved}}."
      zh: 每个客户端各有一份槽表，各自只需要被纠正一次，共 {{redis.moved}} 次。

  - id: cluster-breaker
    step: one-breaker
    watch: scene
    scenario:
      db: {rows: 300, pool: 6}
      clients: {timeout: 500ms}
      cache: {breaker: {open_for: 5s}}
      redis: {shards: 3}
      script: [{warm: 1..300}, {read: 1..300, rate: 400, for: 3s, pick: uniform}, {at: 500ms, redis: crash, shard: 2}]
    runs:
      plain: {expect: {errors: 100.., breaker.open: 1}}
      without: {with: {cache.breaker: off}, expect: {errors: 0}}
    en: This DB could carry the reads of one dead shard. Why do so many fail?
    zh: 这个数据库扛得住一个分片的读流量。为什么还有这么多请求失败？
    options:
      - {right: true, en: One breaker has cut off all the shards, zh: 一个熔断器切断了所有分片}
      - en: The other shards have refused to serve
        zh: 其他分片拒绝了服务
        why: {en: They are healthy. Nobody is calling them., zh: 它们很健康，只是没人去调用。}
      - en: The dead shard's keys have swamped the others
        zh: 宕机分片的 key 把其他分片压垮了
        why: {en: A Cluster never hands a dead shard's slots to the others., zh: 集群不会把宕机分片的槽转给其他分片。}
      - en: Most keys were on that shard
        zh: 大部分 key 都在那个分片上
        why: {en: It had about a third., zh: 它只有三分之一左右。}
    why:
      en: A few calls in a row went to the dead shard, and the breaker opened for the whole Cluster. Keep one for each node.
      zh: 连续几次调用落在宕机的分片上，熔断器就对整个集群打开了。应该按节点熔断。

  - id: cluster-neighbours
    step: hot-shard
    en: On a Redis Cluster, about a sixth of all keys have become slow, of every kind and for no clear reason. The average CPU of its six primaries is 30%. What do you look for first?
    zh: Redis Cluster 上大约六分之一的 key 莫名变慢，各种业务的都有。六个主节点的平均 CPU 是 30%。你先查什么？
    options:
      - {right: true, en: A hot or big key on one node, zh: 某个节点上的热点 key 或大 key}
      - en: Too few shards for the total traffic
        zh: 分片太少，撑不住总流量
        why: {en: "Then all keys would be slow, and the average would be high.", zh: 那样所有 key 都会慢，平均 CPU 也会很高。}
      - en: Scripts that get CROSSSLOT
        zh: 脚本报了 CROSSSLOT
        why: {en: "Those fail at once. They are not slow.", zh: 那会立刻失败，而不是变慢。}
      - en: A client pool that is too small
        zh: 客户端的连接池普遍太小
        why: {en: That would not single out one node's share of the keys., zh: 那不会恰好只影响一个节点上的 key。}
    why:
      en: A sixth of the keys is one shard. It runs one command at a time, so whatever fills it delays all its keys. Look at the busiest node, not the average.
      zh: 六分之一的 key 正好是一个分片。它逐条执行命令，被谁占满，上面所有的 key 都跟着慢。要看最忙的节点，而不是平均值。
