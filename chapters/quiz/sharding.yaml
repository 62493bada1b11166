lesson: sharding
questions:
  - id: sharding-modulo-join
    step: rehash
    understood: [scheme]
    scenario: {rig: sharding, scheme: modulo}
    draw: [{nodes: [2, 3, 5, 7]}]
    number: {of: missed_pct, within: 3, unit: "%"}
    en: Keys are placed by hash mod N on {{nodes}} full cache nodes. You add one more, and read every key once. About what share of the reads miss?
    zh: "{{nodes}} 个缓存节点按哈希取模分片，数据都已缓存。再加一个节点，把每个 key 读一遍，大约百分之多少未命中？"
    why:
      en: A key stays only if its hash has the same remainder by N and by N+1, which is one key in N+1. The run missed {{missed_pct}}%. The larger the cluster, the worse it is.
      zh: 只有哈希值除以 N 和除以 N+1 余数相同的 key 才不动，这样的 key 只占 1/(N+1)。实测未命中 {{missed_pct}}%。集群越大越严重。

  - id: sharding-ring-join
    step: ring-join
    understood: [scheme]
    scenario: {rig: sharding, scheme: ring, virtual_nodes: 1000}
    draw: [{nodes: [2, 3, 4, 7]}]
    number: {of: moved_pct, within: 3, unit: "%"}
    en: A consistent-hashing ring has {{nodes}} nodes, with {{virtual_nodes}} virtual nodes each. One more joins. About what share of the keys change node?
    zh: 一致性哈希环上有 {{nodes}} 个节点，每个有 {{virtual_nodes}} 个虚拟节点。再加入一个节点，大约百分之多少的 key 会换节点？
    why:
      en: Only the keys that the newcomer takes, which is its fair share, one in N+1. The run moved {{moved_pct}}%.
      zh: 只有新节点接手的那些，也就是它应得的 1/(N+1)。实测 {{moved_pct}}%。

  - id: sharding-virtual-nodes
    step: virtual-nodes
    diagnostic: sharding
    scenario: {rig: sharding, scheme: ring, change: die, virtual_nodes: 300}
    expect: {receivers: 3, missed_pct: 20..30}
    en: On a consistent-hashing ring, you go from one point for each node to 300 virtual nodes. What does that buy?
    zh: 在一致性哈希环上，每个节点原来只占 1 个点，现在改成 300 个虚拟节点，能得到什么？
    options:
      - {right: true, en: Nodes get more even shares of the keys, zh: 各节点分到的 key 更均匀}
      - {right: true, en: A dead node's keys spread over the rest, zh: 宕机节点的 key 由其余节点分担}
      - en: A hot key's reads spread over many nodes
        zh: 热点 key 的读请求分散到多个节点
        why: {en: "A key has one hash, so it meets one point and one node.", zh: 一个 key 只有一个哈希值，只会遇到一个点、一个节点。}
      - en: A dead node's keys still hit
        zh: 节点宕机后，它的 key 仍能命中
        why: {en: "Virtual nodes are places, not copies. In a run with four nodes, {{missed_pct}}% missed.", zh: "虚拟节点只是位置，不是副本。四个节点实测未命中 {{missed_pct}}%。"}
    why:
      en: Many short arcs average out, and they border on every other node's. Each key still has one home and one copy.
      zh: 很多段短弧会相互平均，而且和其他每个节点都相邻。但每个 key 仍然只有一个归属、一份数据。

  - id: sharding-cluster-grows
    step: slots
    scenario: {rig: sharding, scheme: slots}
    expect: {missed_pct: 0, moved_pct: 19..21}
    en: A Redis Cluster grows from four primaries to five, and is rebalanced. What changes for a key that ends up on the new node?
    zh: Redis Cluster 从四个主节点扩到五个，并完成了重新均衡。对于最后落到新节点上的 key，什么变了？
    options:
      - {right: true, en: Its slot moved there and took it along, zh: 它所在的槽连同数据迁到了新节点}
      - en: It hashes to a different slot, one of the new node's
        zh: 它被哈希到另一个槽，那个槽属于新节点
        why: {en: "The slot is CRC16 mod 16,384, whatever the number of nodes.", zh: 槽号是 CRC16 对 16384 取模，和节点数无关。}
      - en: It misses once, and is loaded from the DB
        zh: 它会未命中一次，再从数据库回填
        why: {en: That is a client-side ring. A cluster migrates the data., zh: 那是客户端哈希环的做法，集群会迁移数据。}
      - en: Its old node forwards requests for it
        zh: 旧节点会替它转发请求
        why: {en: "Nodes do not proxy. They answer MOVED, and the client goes there itself.", zh: 节点不做代理，只返回 MOVED，由客户端自己去找新节点。}
    why:
      en: A key's slot is fixed; only the table of slots changes. In a run {{moved_pct}}% of keys moved with their slots, and {{missed_pct}}% missed.
      zh: key 属于哪个槽是固定的，变的只是槽位表。实测 {{moved_pct}}% 的 key 随槽迁移，未命中 {{missed_pct}}%。

  - id: sharding-hot-node
    step: hot-shard
    understood: [writes]
    scenario: {rig: hot-shard, rate: 100000, writes: 0}
    draw: [{nodes: [2, 4, 8]}, {hot_percent: [20, 40, 60]}]
    number: {of: busiest, within: 4%}
    en: >-
      A cluster of {{nodes}} nodes gets {{rate}} reads a second. {{hot_percent}}% are for one key, and the rest spread evenly. About how
      many reads a second does the busiest node get?
    zh: "{{nodes}} 个节点的集群每秒收到 {{rate}} 次读，其中 {{hot_percent}}% 读的是同一个 key，其余均匀分布。最忙的节点每秒大约收到多少次？"
    why:
      en: "It gets all of the hot key's reads, and its even share of the rest: {{busiest}} in the run. More nodes shrink only the second part."
      zh: 它要承担热点 key 的全部读请求，再加上其余请求里平均的一份，实测 {{busiest}} 次。加节点只能减少后一部分。

  - id: sharding-copies-cost
    step: copies
    scenario: {rig: hot-shard, copies: 8, writes: 10}
    expect: {sets: 80, backward_reads: 1..}
    en: In a Redis Cluster, you store a hot key under eight names, and each read picks one at random. What do you pay?
    zh: 在 Redis 集群里，把一个热点 key 换名字存成八个副本，每次读随机选一个。代价是什么？
    options:
      - {right: true, en: Each change takes eight writes, zh: 每次修改要写八遍}
      - {right: true, en: A reader may see the new value and then the old, zh: 可能先读到新值，又读到旧值}
      - en: Each read takes eight commands
        zh: 每次读要发八条命令
        why: {en: "Any one copy is the whole value. Reading all the parts is for a split counter.", zh: 任何一个副本都是完整的值。拆分的计数器才需要读全部。}
      - en: The names need one hash tag
        zh: 这些副本必须带同一个 hash tag
        why: {en: "That would put them in one slot on one node, and spread nothing.", zh: 那样它们就在同一个槽、同一个节点上，等于没拆。}
    why:
      en: Copies trade writes for reads. In a run {{writes}} changes took {{sets}} SETs, and as those land one by one, {{backward_reads}} reads went back to an old value.
      zh: 副本是用写换读。实测 {{writes}} 次修改发了 {{sets}} 条 SET；它们是逐个生效的，所以有 {{backward_reads}} 次读退回了旧值。

  - id: sharding-watch-tag
    step: slots
    watch: placement
    scenario: {rig: sharding, scheme: slots, one_tag: on, change: none}
    expect: {fullest_pct: 100}
    en: A Redis Cluster of four nodes is being filled, and one of them is running out of memory. What went wrong?
    zh: 正在往四个节点的 Redis Cluster 里写数据，其中一个节点的内存快满了。问题出在哪里？
    options:
      - {right: true, en: Every key has the same hash tag, zh: 所有 key 的 hash tag 都一样}
      - en: That node owns most of the slots
        zh: 大部分槽都归那个节点
        why: {en: The table gives each node a quarter. The keys all fall in one slot., zh: 槽位表里每个节点各占四分之一，是 key 全落在了同一个槽。}
      - en: There are too few virtual nodes
        zh: 虚拟节点太少
        why: {en: "Those belong to a ring, and a cluster has none.", zh: 虚拟节点是哈希环的概念，集群里没有。}
      - en: Consecutive ids hash close together
        zh: 连续的 id 哈希之后挨得太近
        why: {en: "CRC16 scatters them, if it gets to see them.", zh: 只要 id 参与了哈希，CRC16 就会把它们打散。}
    why:
      en: Only the part in braces is hashed, so every `{shop}` key has one slot, and one node holds {{fullest_pct}}% of them. Keep tags narrow, such as one for each user.
      zh: 只有花括号里的部分参与哈希，所有 `{shop}` 的 key 都在同一个槽，一个节点存了 {{fullest_pct}}%。tag 的粒度要细，比如每个用户一个。

  - id: sharding-why-ring
    step: ring-join
    diagnostic: sharding
    scenario: {rig: sharding, scheme: ring, virtual_nodes: 300, nodes: 4}
    runs:
      ring: {expect: {missed_pct: 15..25}}
      modulo: {with: {scheme: modulo}, expect: {missed_pct: 77..83}}
    en: Why shard a cache with consistent hashing, and not with the hash of the key modulo the number of nodes?
    zh: 缓存分片为什么要用一致性哈希，而不是直接用 key 的哈希值对节点数取模？
    options:
      - en: Adding a node moves only a small share of keys
        zh: 增加节点时，只有少量 key 换位置
        right: true
      - en: It keeps the cache consistent with the database
        zh: 它能让缓存和数据库保持一致
        why:
          en: Despite the name, it only decides where a key lives.
          zh: 名字里虽然有“一致性”，它管的只是 key 放在哪里。
      - en: It spreads a hot key's reads over all the nodes
        zh: 它能把热点 key 分散到各个节点
        why:
          en: One key has one hash, and so one node, in either scheme.
          zh: 不管哪种方案，一个 key 都只有一个哈希值，只落在一个节点上。
      - en: It gives each node a more even share of keys
        zh: 它让各节点分到的 key 更均匀
        why:
          en: Modulo is very even already. A ring needs virtual nodes to come close.
          zh: 取模本来就很均匀，哈希环要靠虚拟节点才能接近它。
    why:
      en: "Going from four nodes to five, a run missed {{modulo.missed_pct}}% of keys with modulo, which is an avalanche. On a ring it missed {{missed_pct}}%: only the share that the new node took."
      zh: 从四个节点扩到五个，取模实测有 {{modulo.missed_pct}}% 的 key 未命中，等于一次缓存雪崩；哈希环只有 {{missed_pct}}%，也就是新节点接手的那一份。

  - id: sharding-estimate-for-memory
    step: slots
    draw: [{keys: [100e6, 400e6, 1.5e9]}, {bytes: [500, 2000]}, {node: [8, 16]}]
    figures: {gb: keys * bytes / 1e9, shards: ceil(gb / node)}
    number: {is: shards, within: 2x}
    en: "You must cache {{keys}} entries of {{bytes}} bytes each, overhead included. A shard may hold {{node}} GB. About how many shards do you need?"
    zh: "要缓存 {{keys}} 条数据，连同开销每条 {{bytes}} 字节。每个分片最多存 {{node}} GB。大约需要几个分片？"
    why:
      en: "The data is {{gb}} GB, and at {{node}} GB a shard that is **{{shards}}**. Replicas add nodes, but no room."
      zh: "数据一共 {{gb}} GB，每个分片 {{node}} GB，需要 **{{shards}}** 个。从节点只增加节点数，不增加容量。"

  - id: sharding-estimate-for-traffic
    step: slots
    draw: [{reads: [200e3, 900e3, 3e6]}, {node: [50e3, 100e3]}, {busy: [50, 70]}]
    figures: {usable: node * busy / 100, shards: ceil(reads / usable)}
    number: {is: shards, within: 2x}
    en: "{{reads}} commands a second spread evenly over a Redis Cluster. A node can serve {{node}}, and should be at most {{busy}}% busy. About how many shards do you need?"
    zh: "每秒 {{reads}} 条命令均匀地落在 Redis Cluster 上。单个节点每秒能处理 {{node}} 条，负载不应超过 {{busy}}%。大约需要几个分片？"
    why:
      en: "Each may take {{usable}}, and {{reads}} ÷ {{usable}} rounds up to **{{shards}}**. That holds only while no one key is hot."
      zh: "每个分片可以承担 {{usable}}，{{reads}} ÷ {{usable}} 向上取整是 **{{shards}}**。前提是没有热点 key。"

  - id: sharding-estimate-dead-shard
    step: slots-loss
    draw: [{reads: [60e3, 240e3, 600e3]}, {shards: [4, 10, 30]}]
    figures: {lost: reads / shards, usual: reads / 100, queries: lost + (reads - lost) / 100}
    number: {is: queries, within: 2x}
    en: "{{reads}} reads a second spread evenly over {{shards}} shards, and 99% hit. One shard dies, and all its reads go to the DB. About how many queries a second does the DB get?"
    zh: "每秒 {{reads}} 次读均匀地落在 {{shards}} 个分片上，命中率 99%。一个分片挂了，它的读全部落到数据库。数据库每秒大约收到多少次查询？"
    why:
      en: "The dead shard's share is {{lost}}. With the others' misses that is **{{queries}}**, where a moment ago it was {{usual}}."
      zh: "挂掉的分片承担着 {{lost}}，加上其他分片的未命中，一共 **{{queries}}**；而刚才还只有 {{usual}}。"
