lesson: hot-key
questions:
  - id: hot-key-replica-gets
    step: replica
    understood: [db.rows]
    scenario:
      instances: 2
      db: {rows: 1}
      cache: {l1: {ttl: 1s}}
      script: [{warm: 1}, {read: 1, rate: 400, for: 10s}]
    draw: [{instances: [2, 4, 5]}, {cache.l1.ttl: [500ms, 1s, 2s]}, {script.2.rate: [300, 400]}]
    expect: {db_queries: 0}
    en: A hot key is read {{script.2.rate}} times a second, spread evenly over {{instances}} servers. Each server keeps a local replica of it for {{cache.l1.ttl}}, and then asks Redis again. About how many GETs does Redis get in {{script.2.for}}?
    zh: 一个热点 key 每秒被读 {{script.2.rate}} 次，均匀分到 {{instances}} 个实例。每个实例把它的本地副本保留 {{cache.l1.ttl}}，过期后再去读 Redis。{{script.2.for}} 内 Redis 大约收到多少次 GET？
    number: {of: redis_calls, within: 10%}
    why:
      en: "Each server asks once in each replica TTL: {{instances}} servers, times {{script.2.for}} over {{cache.l1.ttl}}. That gave {{redis_calls}} GETs for {{reads}} reads. The read rate hardly comes into it."
      zh: 每个实例在一个副本 TTL 里只问一次：{{instances}} 个实例，乘以 {{script.2.for}} 除以 {{cache.l1.ttl}}。实测 {{reads}} 次读只产生了 {{redis_calls}} 次 GET，和读的频率几乎无关。

  - id: hot-key-skew
    step: skew
    understood: [db.rows]
    scenario:
      instances: 2
      db: {rows: 1, latency: 1ms}
      cache: {l1: {ttl: 2s}}
      script: [{warm: 1}, {read: 1, rate: 600, for: 4s}, {at: 1s, write: 1, instance: 1}]
    draw: [{instances: [2, 3, 6]}, {cache.l1.ttl: [2s, 3s]}]
    en: "{{instances}} servers share {{script.2.rate}} reads a second of one key, evenly. At 0s each takes a local replica, good for {{cache.l1.ttl}}. At {{script.3.at}}, server 1 updates the row and deletes it from Redis and its own local cache. There is no broadcast. About how many reads are stale?"
    zh: "{{instances}} 个实例平分某个 key 每秒 {{script.2.rate}} 次的读。第 0 秒它们各存了一份本地副本，有效期 {{cache.l1.ttl}}。第 {{script.3.at}}，实例 1 更新数据，删掉了 Redis 和自己本地的副本，没有广播。大约会读到多少次旧值？"
    number: {of: stale_reads, within: 8%}
    why:
      en: "Every server but the writer serves its replica for the rest of its TTL. Take their share of the {{script.2.rate}} reads a second, from {{script.3.at}} to {{cache.l1.ttl}}: {{stale_reads}} in this run. On a hot key, a short skew is many reads."
      zh: 除了写入的那个实例，其余的都会把副本用到过期。它们分到的那部分流量，从第 {{script.3.at}} 到第 {{cache.l1.ttl}} 读到的全是旧值，实测 {{stale_reads}} 次。key 够热，再短的窗口也是一大批请求。

  - id: hot-key-brief-stale
    step: skew
    scenario:
      instances: 3
      db: {rows: 1}
      cache: {ttl: 120s, l1: {ttl: 2s}}
      script: [{warm: 1}, {read: 1, rate: 300, for: 8s}, {at: 2.5s, write: 1, instance: 1}]
    expect: {stale_reads: 280..310, last_stale_s: 4, cache_errors: 0}
    watch: {chart: stale_reads}
    en: Three servers keep a hot key locally (L1) for {{cache.l1.ttl}}, and in Redis for {{cache.ttl}}. One write updates the row and deletes the key. Why the stale reads?
    zh: 三个实例不停地读一个热点 key，本地缓存 L1 存 {{cache.l1.ttl}}，Redis 存 {{cache.ttl}}。有一次写先更新数据库，再删缓存。旧值从哪来？
    options:
      - right: true
        en: The other servers kept their L1 copies
        zh: 其他实例的 L1 副本还在
      - en: The delete never got through to Redis
        zh: 删除没能到达 Redis
        why:
          en: Then L1 would refill from Redis's old row, and stale reads would go on for two minutes. These stop within one L1 TTL.
          zh: 那样 L1 会不断从 Redis 回填旧值，要错上两分钟。而图里不到一个 L1 TTL 就结束了。
      - en: A slow reader put the old row back in Redis
        zh: 慢请求把旧值填回了 Redis
        why:
          en: That race leaves the old row for a whole Redis TTL. These stale reads stop by themselves within two seconds.
          zh: 这种竞态会让旧值留满一个 Redis TTL。而图里的旧值两秒内就自己消失了。
      - en: Constant hits kept renewing the L1 copies
        zh: 持续命中让 L1 副本一直续期
        why:
          en: Hits do not extend a TTL. If they did, the stale reads would never stop.
          zh: 命中不会续期。真要续期的话，旧值就永远不会消失了。
    why:
      en: A delete reaches Redis and the writer's own L1. The other two servers go on serving their copies, until those expire at second {{last_stale_s}}. How long staleness lasts tells you which level holds it.
      zh: 删除只清掉了 Redis 和写入方自己的 L1，另外两个实例继续返回副本，直到第 {{last_stale_s}} 秒过期。看旧值持续了多久，就知道它藏在哪一级。

  - id: hot-key-relief
    step: replica
    diagnostic: hot-and-big-keys
    scenario:
      instances: 3
      db: {rows: 1}
      script: [{warm: 1}, {read: 1, rate: 600, for: 3s}]
    runs:
      plain: {expect: {redis_calls: 1800}}
      replica: {with: {cache.l1: {ttl: 1s}}, expect: {redis_calls: ..12}}
      merged: {with: {cache.singleflight: on}, expect: {redis_calls: 1800}}
    en: One node of a Redis cluster is saturated by GETs of a single key. They all hit. Which of these take load off that node?
    zh: Redis 集群里有一个节点被同一个 key 的 GET 打满了，这些 GET 全都命中。哪些办法能给这个节点减压？
    options:
      - right: true
        en: Keep the key in each server's memory for a second
        zh: 在每个实例的内存里把它缓存一秒
      - right: true
        en: Spread reads over copies named to land on other nodes
        zh: 换名字复制几份到别的节点，随机读一份
      - en: Double the number of shards in the cluster
        zh: 把集群的分片数翻一倍
        why:
          en: Sharding spreads keys, not the reads of one key. It would still live on one node.
          zh: 分片分散的是 key，不是同一个 key 的请求。它仍然只落在一个节点上。
      - en: Wrap the key's DB load in singleflight
        zh: 给这个 key 的回源套上 singleflight
        why:
          en: That cures a hot key that is missing. Nothing misses here, so there is no load to merge.
          zh: 那治的是热点 key 不在缓存里的情况。现在没有未命中，也就没有回源可合并。
      - right: true
        en: Send some of the GETs to that node's replicas
        zh: 把一部分 GET 发给这个节点的从节点
    why:
      en: "The reads must go somewhere else: to the servers' own memory, or to other nodes. A one-second local replica cut {{plain.redis_calls}} GETs to {{replica.redis_calls}}. Every cure means more copies for a write to reach."
      zh: 只能让请求去别处：实例自己的内存，或者别的节点。一秒的本地副本把 {{plain.redis_calls}} 次 GET 降到了 {{replica.redis_calls}} 次。这些办法的代价都一样：写的时候要照顾更多副本。

  - id: hot-key-symptoms
    step: singleflight
    diagnostic: hot-and-big-keys
    en: A post goes viral and pages slow down. The hit ratio is 99.9% and the DB is idle. One of eight Redis shards is at full CPU, and the other seven are at 10%. What is the likeliest cause?
    zh: 一条帖子突然爆火，页面变慢了。命中率 99.9%，数据库很闲；八个 Redis 分片里，一个 CPU 打满，其余七个只有 10%。最可能的原因是？
    options:
      - right: true
        en: A hot key that is in the cache
        zh: 一个热点 key 总在命中
      - en: A hot key that has just expired
        zh: 一个热点 key 刚刚过期
        why:
          en: That is a breakdown, and it also begins with a hot key. But its readers miss, so the DB would be busy.
          zh: 那是缓存击穿，起因同样是热点 key。但击穿时请求都未命中，忙的应该是数据库。
      - en: Many keys that expired together
        zh: 大量 key 在同一时刻过期
        why:
          en: An avalanche lowers the hit ratio and loads the DB, and its keys lie on every shard.
          zh: 缓存雪崩会拉低命中率、压垮数据库，而且那些 key 分布在所有分片上。
      - en: A flood of ids that do not exist
        zh: 大量请求在查不存在的 id
        why:
          en: Penetration is misses that reach the DB, and assorted ids would spread over all the shards.
          zh: 缓存穿透是未命中一路打到数据库，而且各种 id 会分散到所有分片。
    why:
      en: Breakdown, avalanche and penetration are all misses, and hurt the DB. A hot key that is present hurts the one Redis node that holds it, and the hit ratio looks better than ever.
      zh: 击穿、雪崩、穿透都是未命中，受伤的是数据库。热点 key 在缓存里时，受伤的是它所在的那个 Redis 节点，命中率反而比平时还好看。

  - id: hot-key-detect
    step: detect
    en: A server reads millions of different keys a day. It must spot a newly hot key within a second or two, in a small fixed amount of memory. What should it keep?
    zh: 一个实例每天要读几百万个不同的 key。现在要用少量固定的内存，在一两秒内发现新出现的热点。它应该维护什么？
    options:
      - right: true
        en: A few dozen read counters, from which rare keys drop out
        zh: 几十个读计数器，冷门的 key 会被挤掉
      - en: A map from each key to its number of reads since startup
        zh: 一个 map，记录每个 key 启动以来的读次数
        why:
          en: It is exact, but grows with every new key. And yesterday's totals hide what is hot this second.
          zh: 这很精确，但每来一个新 key 就变大一点；而且昨天的累计值会盖过此刻的热点。
      - en: A Bloom filter of all the keys that were read in the last second
        zh: 一个布隆过滤器，装最近一秒读过的 key
        why:
          en: Its size is fixed, but it only says whether a key was seen. One read and a million look the same.
          zh: 它的大小是固定的，但只能回答“见没见过”，读一次和读一百万次没有区别。
      - en: A short list of the keys that have missed in Redis most often
        zh: 一个短名单，记录未命中最多的 key
        why:
          en: Misses show what loads the DB. A hot key hits nearly every time, so it would not be on the list.
          zh: 未命中反映的是数据库的压力。热点 key 几乎次次命中，上不了这个名单。
    why:
      en: You need only the heavy hitters, not every count. With a fixed set of counters, a newcomer knocks one off each, so rare keys leave and frequent ones stay. Counting afresh each second keeps it current.
      zh: 只需要找出高频的 key，不必给每个 key 计数。槽位固定，满了就让所有计数各减一，冷门的出局，高频的留下；每秒重新计数，就能跟上变化。

  - id: hot-key-keep-ttl
    step: compare
    scenario:
      instances: 2
      db: {rows: 1}
      cache: {ttl: 120s, l1: {ttl: 1h}, broadcast: on}
      script:
        - {warm: 1}
        - {read: 1, rate: 0.5, for: 4000s, instance: 2}
        - {at: 1s, broadcast: down}
        - {at: 1s, write: 1, instance: 1}
        - {at: 2s, broadcast: up}
    expect: {broadcast.lost: 1, last_stale_s: 3590..3601}
    en: Each server keeps local replicas of hot keys, and every delete is now broadcast by Redis pub/sub. So a colleague raises the replicas' TTL from one second to an hour. Redis's TTL is {{cache.ttl}}. What is the worst that one lost message can do?
    zh: 每个实例都存有热点 key 的本地副本，现在每次删除都通过 Redis 发布订阅广播。同事于是把副本的 TTL 从一秒调到一小时，Redis 的 TTL 仍是 {{cache.ttl}}。丢一条消息，最坏会怎样？
    options:
      - right: true
        en: A server is stale for the best part of an hour
        zh: 某个实例返回旧值，最长达一小时
      - en: A server is stale until Redis's TTL ends
        zh: 某个实例返回旧值，到 Redis 过期为止
        why:
          en: The replica has its own TTL. While it hits, the server never looks at Redis.
          zh: 副本有自己的 TTL。只要它还命中，实例就根本不会去看 Redis。
      - en: A server is stale until the message is resent
        zh: 某个实例返回旧值，到消息重发为止
        why:
          en: A queue would resend it. Pub/sub delivers at most once, and keeps nothing.
          zh: 消息队列会重发。发布订阅最多投递一次，不保存消息。
      - en: Every server is stale, the writer too
        zh: 所有实例都返回旧值，包括写入方
        why:
          en: The writer clears its own replica directly. Only a server that missed the message keeps the old row.
          zh: 写入方是直接清掉自己的副本的。只有没收到消息的实例才会留着旧值。
    why:
      en: A broadcast shortens the usual skew, but the replica's TTL is still the bound. Here the old row was served until second {{last_stale_s}}. A hot key gains almost nothing from a longer TTL anyway.
      zh: 广播缩短的是通常情况下的不一致窗口，上限仍然是副本的 TTL。实测旧值一直返回到第 {{last_stale_s}} 秒。何况对热点 key 来说，调长 TTL 本来也省不了多少。

  - id: hot-key-estimate-bandwidth
    step: celebrity
    draw: [{reads: [5000, 20e3, 80e3]}, {kb: [2, 10, 50]}]
    figures: {mb: reads * kb / 1000}
    number: {is: mb, within: 2x, unit: MB}
    en: "One key's value is {{kb}} KB, and it is read from Redis {{reads}} times a second. About how many MB does its node send each second?"
    zh: "一个 key 的 value 有 {{kb}} KB，每秒要从 Redis 读 {{reads}} 次。它所在的节点每秒大约要发出多少 MB？"
    why:
      en: "{{reads}} × {{kb}} KB is **{{mb}} MB**. A 10-gigabit link carries at most 1,250 MB a second, and more shards do not divide one key."
      zh: "{{reads}} × {{kb}} KB = **{{mb}} MB**。万兆网卡每秒最多 1,250 MB，而加再多分片也拆不开一个 key。"
