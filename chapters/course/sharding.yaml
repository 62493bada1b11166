id: sharding
title: {en: Sharding, zh: 分片}
question:
  en: Which node gets a key, and what happens when the nodes change?
  zh: key 该放到哪个节点？节点增减时又会怎样？

scenario: {rig: sharding, nodes: 4, seed: 58}

runs:
  modulo:
    label: {en: hash mod N, zh: 哈希取模}
    with: {scheme: modulo}
    expect: {moved_pct: 78..82}
  ring:
    label: {en: "ring, 1 point each", zh: 哈希环，各 1 个点}
    with: {scheme: ring}
    expect: {moved_pct - changed_share_pct: 0, receivers: 1}
  ring_loss:
    label: {en: "ring, B dies", zh: 哈希环，B 宕机}
    with: {scheme: ring, change: die}
  lumpy:
    label: {en: "ring, before B dies", zh: 哈希环，B 宕机之前}
    with: {scheme: ring, change: none}
    expect: {fullest_pct: 40..}
  spaced:
    label: {en: "even ring, B dies", zh: 均匀的环，B 宕机}
    with: {scheme: ring, change: die, seed: 90019}
    expect: {moved_pct: 24..26, emptiest_pct: 24..26, fullest_pct: 48..52, receivers: 1}
  doubled:
    label: {en: "ring of 8 nodes, B dies", zh: 8 个节点的环，B 宕机}
    with: {scheme: ring, change: die, nodes: 8}
    expect: {receivers: 1}
  modulo_loss:
    label: {en: "hash mod N, B dies", zh: 哈希取模，B 宕机}
    with: {scheme: modulo, change: die}
    expect: {moved_pct: 73..77, fullest_pct: ..35}
  even:
    label: {en: "100 points, before B dies", zh: 各 100 个点，B 宕机之前}
    with: {scheme: ring, change: none, virtual_nodes: 100}
    expect: {fullest_pct: ..28, emptiest_pct: 22..}
  virtual:
    label: {en: "ring, 100 points each", zh: 哈希环，各 100 个点}
    with: {scheme: ring, virtual_nodes: 100}
  virtual_loss:
    label: {en: "100 points, B dies", zh: 各 100 个点，B 宕机}
    with: {scheme: ring, change: die, virtual_nodes: 100}
    expect: {receivers: 3, moved_pct - changed_share_pct: 0}
  slots:
    label: {en: slots, zh: 哈希槽}
    with: {scheme: slots}
    expect: {missed_pct: 0, moved_pct: 19..21}
  slots_loss:
    label: {en: "slots, B dies", zh: 哈希槽，B 宕机}
    with: {scheme: slots, change: die, replicas: off}
    expect: {moved_pct: 0}
  hot:
    label: {en: "a hot key, 4 nodes", zh: 热点 key，4 个节点}
    scenario: {rig: hot-shard, nodes: 4}
    expect: {busiest_pct: 170..180, mean_pct: 60..65}
  wider:
    label: {en: "a hot key, 8 nodes", zh: 热点 key，8 个节点}
    scenario: {rig: hot-shard, nodes: 8}
  copied:
    label: {en: 4 copies, zh: 4 个副本}
    scenario: {rig: hot-shard, nodes: 4, copies: 4}
    expect: {backward_reads: 1..}
  paired:
    label: {en: 2 copies, zh: 2 个副本}
    scenario: {rig: hot-shard, nodes: 4, copies: 2}
    expect: {nodes_with_copy: 2}
  uneven:
    label: {en: 6 copies, zh: 6 个副本}
    scenario: {rig: hot-shard, nodes: 4, copies: 6}
    expect: {nodes_with_copy: 4, busiest_pct - copied.busiest_pct: 5..}
  swarm:
    label: {en: 32 copies, zh: 32 个副本}
    scenario: {rig: hot-shard, nodes: 4, copies: 32}
    expect: {sets: 320, busiest_pct: ..70}

steps:
  - id: modulo
    run: modulo
    until: full
    code: scale.Modulo.Owner
    en: >-
      The keys no longer fit on one node, so we **shard**: {{nodes}} nodes, each with some of the keys. It is a cloakroom
      where the ticket's number tells you the rail. Hash the key, divide by {{nodes}}, and the remainder is its node: **modulo**.
      Every client gets the same answer, and the shares are even.
    zh: 一个节点装不下了，那就**分片**：{{nodes}} 个节点各存一部分 key。好比快递驿站，看取件码就知道包裹在哪个货架。对 key 求哈希，除以 {{nodes}}，余数就是节点编号，这叫**哈希取模**。每个客户端算出来都一样，分得也很均匀。
    expect: {now.fullest_pct: ..26}

  - id: rehash
    code: scale.Modulo.Owner
    predict:
      en: Traffic grows, and you add a fifth node. Then every key is read once. How many of those reads miss?
      zh: 流量涨了，加上第五个节点，再把每个 key 读一遍。有多少会未命中？
      of: missed_pct
      options:
        - {is: 0, en: none, zh: 一个都不会}
        - {is: 15..25, en: about 20%, zh: 20% 左右}
        - {is: 75..85, en: about 80%, zh: 80% 左右}
    en: >-
      {{missed_pct}}% miss. A key stays only if its hash leaves the same remainder by 4 and by 5. The new node
      needed just {{changed_share_pct}}% of the keys; the rest swapped places among the old nodes for nothing.
      You added room, and the DB got an avalanche.
    zh: "{{missed_pct}}% 未命中。只有哈希值除以 4 和除以 5 余数相同的 key 才留在原处。新节点其实只需要 {{changed_share_pct}}% 的 key，其余的都是在老节点之间白白换位置。本想扩容，却给数据库来了一场雪崩。"

  - id: ring
    run: ring
    until: full
    code: scale.Ring.Next
    en: >-
      **Consistent hashing** does not divide by the number of nodes. Bend the range of hashes into a ring, and hash each node's
      name onto it. A key belongs to the first node that it meets going clockwise. So each node owns the arc
      that ends at its letter.
    zh: "**一致性哈希**让结果不再依赖节点数。把哈希值的范围首尾相接成一个环，节点也按名字的哈希值放到环上。key 从自己的位置顺时针走，遇到的第一个节点就是它的归属。所以每个节点负责的，是从上一个节点到它自己的那段弧。"

  - id: ring-join
    code: scale.Ring.Next
    predict:
      en: Node E joins the ring. Which keys change node?
      zh: 节点 E 加入这个环。哪些 key 会换节点？
      of: moved_pct % changed_share_pct
      options:
        - {is: ..100.1, en: only those that E takes, zh: 只有 E 接手的那些}
        - {is: 101.., en: "those, and some between old nodes", zh: 除此之外，老节点之间也有}
    en: >-
      E cuts one arc in two and takes the first part: {{moved_pct}}% of the keys, against modulo's {{modulo.moved_pct}}%. No other key
      moves. On average a fifth node takes a fifth, but with one point each it is luck. And only one
      old node got any relief.
    zh: E 把一段弧一分为二，接手前一段：{{moved_pct}}% 的 key，而取模是 {{modulo.moved_pct}}%。其他 key 一个都不动。平均来说第五个节点会分到五分之一，但每个节点只有一个点时全凭运气。而且只有一个老节点减轻了负担。

  - id: ring-loss
    run: ring_loss
    from: change
    code: scale.Ring.Next
    predict:
      en: Back to four nodes. B dies, and the clients drop it from the ring. How many of the other three share its keys?
      zh: 回到四个节点。B 宕机了，客户端把它从环上摘掉。剩下三个节点里，有几个会分担它的 key？
      of: receivers
      options:
        - {is: 1, en: one, zh: 一个}
        - {is: 2, en: its two neighbours, zh: 左右相邻的两个}
        - {is: 3, en: all three, zh: 三个都会}
    en: >-
      All of B's keys, {{moved_pct}}% of the total, walk on to the next node clockwise. If that is more than it can
      carry, it falls too, and passes both loads on. And the arcs were never fair: before the failure,
      shares ran from {{lumpy.emptiest_pct}}% to {{lumpy.fullest_pct}}%.
    zh: B 的 key 占总数的 {{moved_pct}}%，全都落到顺时针的下一个节点上。它要是扛不住也倒下，两份压力会继续往下传。何况这些弧本来就不均匀：宕机之前，各节点的占比从 {{lumpy.emptiest_pct}}% 到 {{lumpy.fullest_pct}}% 不等。

  - id: virtual-nodes
    run: ring_loss
    from: change
    code: scale.Ring.Next
    goal:
      en: Before the next node dies, change the design. Its load must be shared among the survivors, and their own keys must stay where they are.
      zh: 趁下一次宕机之前改一改设计：宕机节点的压力要由剩下的节点一起分担，而它们原有的 key 不能挪动。
      reach:
        receivers: {is: 3.., en: nodes that take over, zh: 接手的节点}
        moved_pct: {is: ..30, en: keys moved (%), zh: 换节点的 key（%）}
      solution: virtual_loss
      choices:
        - run: spaced
          en: Space the nodes evenly round it
          zh: 把节点在环上摆均匀
          why:
            en: The shares were fair until B died. But its one arc still has one node after it, which ends up with {{fullest_pct}}% of the keys.
            zh: B 宕机之前确实很均匀。可它只有一段弧，后面也只有一个节点，这个节点最后扛了 {{fullest_pct}}% 的 key。
        - run: doubled
          en: Put twice as many nodes on it
          zh: 把节点数翻一倍
          why:
            en: You pay for {{nodes}} machines, and B still has just one next neighbour. The other six take none of its keys.
            zh: 机器加到了 {{nodes}} 台，B 顺时针的下一个节点还是只有一个，另外六台一点忙也帮不上。
        - run: virtual_loss
          en: Put each node on it many times
          zh: 让每个节点在环上出现多次
        - run: modulo_loss
          en: Go back to hash mod N
          zh: 改回哈希取模
          why:
            en: The survivors share the load evenly. But dividing by 3 in place of 4 moves their own keys too, and {{missed_pct}}% of all reads miss.
            zh: 剩下的节点分得很均匀。可除数从 4 变成 3，它们原有的 key 也跟着换了位置，{{missed_pct}}% 的读都未命中。
    en: >-
      These are **virtual nodes**, here {{virtual_nodes}} points each. B has many short arcs with different neighbours, so all
      {{receivers}} survivors take some. Long and short arcs also average out: before the failure, shares ran from only
      {{even.emptiest_pct}}% to {{even.fullest_pct}}%. The price is a larger ring for each client to keep.
    zh: 这就是**虚拟节点**，这里每个节点占 {{virtual_nodes}} 个点。B 有很多段短弧，后面跟着的节点各不相同，所以剩下 {{receivers}} 个节点都分到一些。长弧短弧还能相互抵消：宕机之前，各节点的占比在 {{even.emptiest_pct}}% 到 {{even.fullest_pct}}% 之间。代价是每个客户端要维护一个更大的环。

  - id: slots
    run: slots
    code: [Slot, hashed]
    en: >-
      Redis Cluster has no ring. A key hashes to one of 16,384 **slots**, for good, and a table gives each slot a node.
      To add E, you move some slots from each node, and their keys go with them: {{moved_pct}}% move, and {{missed_pct}}% miss.
      If a key has a `{tag}`, only that **hash tag** is hashed, so related keys can share a slot.
    zh: Redis Cluster 不用环。key 固定地映射到 16,384 个**哈希槽**之一，再由一张表把槽分给节点。加入 E 时，从每个节点迁一些槽过去，数据跟着走：{{moved_pct}}% 换了节点，未命中 {{missed_pct}}%。key 里如果有 `{tag}`，就只对这个 **hash tag** 求哈希，相关的 key 便能放进同一个槽。

  - id: slots-loss
    run: slots_loss
    from: change
    code: scale.Slots.Owner
    predict:
      en: In this cluster B dies, and it has no replica. What happens to reads of its keys?
      zh: 这个集群里 B 宕机了，它没有从节点。读它上面的 key 会怎样？
      of: unserved_pct
      options:
        - {is: 0, en: they miss on other nodes, zh: 转到别的节点，未命中}
        - {is: 20..30, en: they fail, zh: 直接报错}
    en: >-
      Nobody rewrites the table, so {{unserved_pct}}% of the keys have no node. That is the mild case: by default,
      with `cluster-require-full-coverage`, the other nodes refuse their own keys too. A ring heals by refilling from the DB.
      A cluster heals by promoting a **replica**, so give every node one.
    zh: 没人去改那张表，于是 {{unserved_pct}}% 的 key 无处可读。这还算轻的：默认开着 `cluster-require-full-coverage`，其他节点也会拒绝服务。哈希环靠未命中和回填恢复，集群则靠**从节点**接替（故障转移），所以每个主节点都要配一个。

  - id: hot-shard
    run: wider
    predict:
      en: One key gets {{hot_percent}}% of the reads. On {{hot.nodes}} nodes, its node is sent {{hot.busiest_pct}}% of what it can serve. You double the cluster. Now what is it sent?
      zh: 有个 key 占了 {{hot_percent}}% 的读请求。{{hot.nodes}} 个节点时，它所在节点的负载是上限的 {{hot.busiest_pct}}%。把节点数翻倍，它的负载会是多少？
      of: busiest_pct
      options:
        - {is: 80..95, en: about half of that, zh: 大约减半}
        - {is: 150..175, en: nearly as much, zh: 几乎没变}
    en: >-
      {{busiest_pct}}%, while the average node is at {{mean_pct}}%. Every scheme spreads **keys**, not traffic, and one key has
      one home. More nodes only took away some of its neighbours. So watch the busiest shard: the
      cluster's average looks healthy throughout.
    zh: 还是有 {{busiest_pct}}%，而节点的平均负载只有 {{mean_pct}}%。不管哪种分片，分散的都是 **key** 而不是流量，一个 key 只有一个归属。加节点只是搬走了它的一些邻居。所以监控要看最忙的分片，集群平均值从头到尾都很正常。

  - id: copies
    run: hot
    settings: [copies]
    goal:
      en: Back on {{nodes}} nodes, store the hot key under several names, `sale:1`, `sale:2` and so on, and let each read pick one. It changes {{writes}} times a second. How many copies cool its node without too many writes?
      zh: 回到 {{nodes}} 个节点。把热点 key 存成 `sale:1`、`sale:2` 等多个副本，每次读随机选一个。它每秒要改 {{writes}} 次。存几个副本，才能既把负载降下来，又不多写太多？
      reach:
        busiest_pct: {is: ..70, en: busiest node (%), zh: 最忙节点负载（%）}
        sets: {is: ..100, en: SETs, zh: SET 次数}
      solution: copied
      not_yet:
        en: "Nodes with a copy: {{nodes_with_copy}} of {{nodes}}. Reads want each node to have an equal share of the copies; writes want few."
        zh: "{{nodes}} 个节点里，{{nodes_with_copy}} 个有副本。对读来说，各节点的副本要一样多；对写来说，副本越少越好。"
      tempting:
        - run: paired
          why:
            en: Two nodes are at their limit, while the other two have none of the hot key's reads.
            zh: 两个节点已经满负荷，另外两个却一点热点流量也没分到。
        - run: uneven
          why:
            en: More copies are not always cooler. {{copies}} do not divide among {{nodes}} nodes, so some have two.
            zh: 副本不是越多越好。{{copies}} 个副本没法平分给 {{nodes}} 个节点，有的节点分到了两个。
        - run: swarm
          why:
            en: The reads are spread, but every change must set all {{copies}} copies, and meanwhile they disagree.
            zh: 读是分散了，可每改一次都要写遍 {{copies}} 个副本，写完之前它们还互相不一致。
    en: >-
      The busiest node is at {{busiest_pct}}%. But each write is now one SET a copy, {{sets}} in all, and they do not land
      together: {{backward_reads}} reads got the old value after another had got the new. Check where the names hash
      to, as well. Two copies on one node spread nothing.
    zh: 最忙的节点降到了 {{busiest_pct}}%。代价是每次修改都要写遍所有副本，共 {{sets}} 条 SET，而且不是同时生效：有 {{backward_reads}} 次读，在别人已经读到新值之后又读到了旧值（脏数据）。还要确认副本各自落在哪里，挤在同一个节点上就白拆了。
    expect: {paired.busiest_pct: 99..101}

  - id: compare
    run: slots
    from: change
    show: {table: [modulo, ring, virtual, slots], columns: [moved_pct, missed_pct, fullest_pct]}
    en: >-
      Here is the fifth node joining, four ways. Modulo is fine if the nodes never change. A ring with virtual nodes suits
      plain caches that know nothing of each other. Slots cost a table and a migration, and in return you choose
      what goes where, and lose nothing on the way.
    zh: 同样是加入第五个节点，四种做法对比如上。节点数永远不变，取模就够了。节点之间互不通信的纯缓存，适合带虚拟节点的哈希环。哈希槽要多维护一张表、多做一次迁移，换来的是分配可控，而且扩容不丢缓存。

interview:
  question:
    en: How would you shard a cache, and grow it without flooding the database?
    zh: 缓存怎么分片？扩容时怎么避免把数据库打垮？
  answer:
    en: |-
      Not by hash mod N: going from four nodes to five sends 80% of the keys to another node, and each is a miss.
      For independent nodes, as with Memcached, I use consistent hashing with a hundred or more virtual nodes each. A new node takes only its own share, and a dead node's keys spread over all the others. That share still misses, so I add one node at a time, off peak.
      With Redis Cluster, keys hash to 16,384 slots, and slots migrate with their data, so growing causes no misses. A dead node's slots are not handed out, so each needs a replica.
      Neither spreads one hot key. For that I add a local cache, or copies under several names, and pay with more writes and brief disagreement.
    zh: |-
      不能用哈希取模：四个节点扩到五个，80% 的 key 会换节点，全都变成未命中。
      如果节点互相独立，比如 Memcached，我用一致性哈希，每个节点配上百个虚拟节点。新节点只接手自己那一份，宕机节点的 key 由其余节点分担。这一份仍然会未命中，所以要在低峰期逐台加。
      如果是 Redis Cluster，key 映射到 16384 个槽，槽连同数据一起迁移，扩容不会造成未命中。但宕机节点的槽不会自动分给别人，所以每个主节点都要有从节点。
      两种办法都分散不了单个热点 key。那要靠本地缓存，或者存成多个副本，代价是写放大和短暂的不一致。
  follow_ups:
    - question:
        en: "In Redis Cluster, a command's keys must share a slot. Why not give every key the same hash tag?"
        zh: Redis Cluster 要求一条命令里的 key 都在同一个槽，那为什么不给所有 key 加同一个 hash tag？
      answer:
        en: They would all share one slot, and so one node. Tag only keys that one command needs together, such as one user's.
        zh: 那样它们全在一个槽里，也就全在一个节点上。只给需要一起操作的 key 加同一个 tag，比如同一个用户的。
    - question:
        en: "Copies under several names spread a hot key's reads. Do they help a key that is written a lot?"
        zh: 把热点 key 存成多个副本可以分散读请求。如果它写得很频繁，加副本还有用吗？
      answer:
        en: No. Every copy takes every write. Split the value instead, such as a counter into parts that a read adds up.
        zh: 没用，每个副本都要承受全部的写。应该拆分值本身，比如把计数器拆成几份，读的时候再相加。
    - question:
        en: "How does Redis Cluster move a slot to a new node while it goes on serving?"
        zh: Redis Cluster 扩容时，怎么一边对外服务一边迁移槽？
      answer:
        en: Classically key by key, with MIGRATE, and a client is redirected with ASK for a key that has left. Redis 8.4 and Valkey 9 can also copy whole slots in the background, and switch the owner atomically.
        zh: 传统做法是用 MIGRATE 逐个搬 key，已经搬走的用 ASK 让客户端去新节点找。Redis 8.4 和 Valkey 9 还支持原子槽迁移：在后台复制整个槽，再一次性切换归属。
