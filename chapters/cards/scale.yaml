topic: scale
cards:
  - id: http-cache-layers
    lesson: tiers
    sources:
      - https://github.com/mdn/content/blob/main/files/en-us/web/http/guides/caching/index.md
      - https://github.com/mdn/content/blob/main/files/en-us/web/http/reference/headers/cache-control/index.md
    question:
      en: Which caches sit between a user and your service, and how do you control them?
      zh: 从用户到你的服务之间有哪些缓存？怎么控制它们？
    points:
      - en: The browser is private; a CDN and a proxy are shared
        zh: 浏览器是私有缓存，CDN 和反向代理是共享缓存
      - en: max-age and s-maxage set freshness; an ETag revalidates
        zh: max-age 和 s-maxage 定有效期，ETag 用于协商验证
      - en: Personal responses need private or no-store
        zh: 个人数据要用 private 或 no-store
      - en: Browsers are hard to purge, so put a hash in asset URLs
        zh: 浏览器缓存很难清，所以静态资源的 URL 要带哈希
    answer:
      en: |-
        There is the browser's cache, private to one user, then the CDN and my reverse proxy, which are shared. I steer them with Cache-Control: max-age says how long a response is fresh, and s-maxage overrides it for shared caches. After that, a cache can revalidate with the ETag and get a 304 with no body.
        Scripts and images get a content hash in the URL and a year's lifetime. The HTML that names them gets no-cache, so a release shows at once. Public API responses get a few seconds at the CDN. Anything personal is private, or no-store if it is sensitive.
        The nearer the user, the more a hit saves and the less control I have. I can purge a CDN at once. A browser clears its cache only if it comes back and I send Clear-Site-Data, so I change the URL.
      zh: |-
        先是浏览器缓存，只属于一个用户；然后是 CDN 和反向代理，所有用户共享。我用 Cache-Control 来控制：max-age 规定有效期，s-maxage 单独指定共享缓存的有效期。过期后缓存可以带着 ETag 来验证，内容没变就只返回 304。
        脚本和图片的 URL 里带上内容哈希，缓存一年；引用它们的 HTML 用 no-cache，这样一发布就生效。公开的接口在 CDN 上缓存几秒。个人数据用 private，敏感数据用 no-store。
        缓存离用户越近，命中省下的越多，我能控制的却越少。CDN 可以主动刷新，浏览器却要等它再来请求，才能用 Clear-Site-Data 整站清除，所以我一般直接换 URL。
    follow_ups:
      - question:
          en: How do no-cache and no-store differ?
          zh: no-cache 和 no-store 有什么区别？
        answer:
          en: With no-cache the response may be stored, but must be revalidated before each use. With no-store it may not be stored at all.
          zh: no-cache 允许存，但每次使用前都要向源站验证；no-store 是根本不许存。
      - question:
          en: The CDN showed one user another's page. How?
          zh: CDN 把一个用户的页面给了另一个用户，为什么？
        answer:
          en: The page depended on a cookie, but was cached by URL. A cookie alone does not make a response private; the response has to say so.
          zh: 页面内容取决于 Cookie，缓存却只按 URL 区分。带 Cookie 并不会让响应变成私有的，必须明确声明 private。
      - question:
          en: What if you send no Cache-Control?
          zh: 不发 Cache-Control 会怎样？
        answer:
          en: Caches may guess a lifetime, typically a tenth of the time since Last-Modified.
          zh: 缓存可以自己推测有效期，通常取 Last-Modified 至今时长的十分之一。

  - id: big-keys
    lesson: big-key
    sources:
      - https://github.com/redis/docs/blob/main/content/commands/unlink.md
      - https://github.com/redis/redis/blob/7.0.15/redis.conf
      - https://github.com/redis/docs/blob/main/content/operate/oss_and_stack/management/optimization/latency.md
      - https://github.com/redis/docs/blob/main/content/operate/oss_and_stack/reference/cluster-spec.md
      - https://redis.io/commands/cluster-migration
      - https://github.com/valkey-io/valkey/pull/913
    question:
      en: What is wrong with a big key in Redis? How do you find, split and delete one?
      zh: Redis 的大 key 有什么危害？怎么发现、拆分和删除？
    points:
      - en: It blocks other clients, fills the network, skews a shard
        zh: 阻塞其他请求，占满带宽，造成分片倾斜
      - en: Find it with --bigkeys, --memkeys or MEMORY USAGE
        zh: 用 --bigkeys、--memkeys 或 MEMORY USAGE 来找
      - en: Split it into buckets, and read it in pieces
        zh: 拆成多个桶，分批读取
      - en: Delete with UNLINK, which frees in the background
        zh: 用 UNLINK 删除，内存在后台释放
    answer:
      en: |-
        A big key is a huge string, or a collection with very many elements. Commands run one at a time, so reading or freeing it whole stalls every client. It also fills the network: one megabyte read a thousand times a second is eight gigabits. And a cluster cannot spread one key, so one shard runs hot.
        I find them with redis-cli --bigkeys or --memkeys, which use SCAN, preferably on a replica, and confirm with MEMORY USAGE. I split a big hash into buckets by a hash of the field, and read with HSCAN instead of HGETALL. To delete, I use UNLINK, from Redis 4.0: the key goes at once, and another thread frees the memory.
        Splitting has a price: reading everything takes several calls, and is no longer one atomic command.
      zh: |-
        大 key 是指很大的字符串，或者元素特别多的集合。命令是逐条执行的，整个读取或释放它，会卡住所有客户端。它还占带宽：1 MB 的值每秒读一千次，就是 8 Gbps。而且集群没法把一个 key 分散开，会造成分片倾斜。
        我用 redis-cli 的 --bigkeys 或 --memkeys 来找，它们基于 SCAN，最好在从节点上跑，再用 MEMORY USAGE 确认。大的 Hash 按字段的哈希值拆成多个桶，读取用 HSCAN 代替 HGETALL。删除用 4.0 加入的 UNLINK：key 立即消失，内存交给后台线程释放。
        拆分也有代价：读全量数据要调用多次，而且不再是一条原子的命令。
    follow_ups:
      - question:
          en: How big is too big?
          zh: 多大才算大 key？
        answer:
          en: There is no official line. It depends on size, read rate and the commands used. A long list that is only pushed and popped is cheap until it is deleted or moved.
          zh: 没有官方标准，要看大小、访问频率和用的命令。一个很长的 List 如果只做 push 和 pop，在删除或迁移之前都没什么开销。
      - question:
          en: What if the big key simply expires?
          zh: 大 key 自己过期，会阻塞吗？
        answer:
          en: It is freed on the main thread, as with DEL, unless lazyfree-lazy-expire is on. Eviction and overwriting have their own lazyfree settings. In Redis 7.0 all are off by default; from Valkey 8.0, on.
          zh: 会，和 DEL 一样在主线程释放，除非打开 lazyfree-lazy-expire。淘汰和覆盖写各有对应的 lazyfree 配置，在 Redis 7.0 里默认都是关闭的，Valkey 8.0 起默认打开。
      - question:
          en: Why does it hurt resharding?
          zh: 为什么它会影响集群扩容？
        answer:
          en: "MIGRATE moves a key whole, and blocks both nodes while it does. Redis 8.4's atomic slot migration does not use MIGRATE: it copies the slot in the background."
          zh: MIGRATE 是整个 key 一次搬完的，期间两端的节点都会阻塞。Redis 8.4 的原子槽迁移不用 MIGRATE，而是在后台复制整个槽。

  - id: consistent-hashing
    lesson: sharding
    sources:
      - https://github.com/envoyproxy/envoy/blob/main/docs/root/intro/arch_overview/upstream/load_balancing/load_balancers.rst
    question:
      en: What does consistent hashing solve, and why does it need virtual nodes?
      zh: 一致性哈希解决什么问题？为什么需要虚拟节点？
    points:
      - en: With hash mod N, changing N moves most keys
        zh: 哈希取模时，节点数一变，大部分 key 都要换位置
      - en: On a ring, a key belongs to the next node clockwise
        zh: 在哈希环上，key 归顺时针方向的第一个节点
      - en: Adding or removing a node moves about 1/N of the keys
        zh: 增删一个节点只影响约 1/N 的 key
      - en: Virtual nodes even the load and spread a failed node's keys
        zh: 虚拟节点让负载均匀，也分散故障节点的 key
    answer:
      en: |-
        If I pick a server by hash mod N, changing N moves most keys. Going from four servers to five moves 80% of them, and for a cache each one is a miss.
        Consistent hashing puts servers and keys on one ring, and a key belongs to the next server clockwise. A new server takes keys only from the arc before it, so about one in N moves: 20% in that example. But with one point per server the arcs are uneven, and a failed server dumps everything on one neighbour. So I give each server a hundred or more virtual nodes. That evens the load, spreads a failure, and lets bigger servers take more points.
        The cost is a larger table, and clients that must agree on the membership. And it balances keys, not traffic: one hot key still hits one server.
      zh: |-
        如果用哈希值对节点数取模，节点数一变，大部分 key 都要换位置。从四台扩到五台，80% 的 key 会变，对缓存来说就是 80% 的 key 失效。
        一致性哈希把节点和 key 映射到同一个环上，key 归顺时针方向的第一个节点。新节点只接管它前面那一段，所以只影响约 N 分之一，这个例子里是 20%。但每台只占一个点时，各段长短不均，一台宕机，压力还会全压给下一台。所以我给每台分配上百个虚拟节点，既能均衡负载、分散故障，也能让大机器多分一些。
        代价是路由表变大，客户端对节点列表的认识必须一致。而且它均衡的是 key，不是流量，热点 key 仍然落在一台上。
    follow_ups:
      - question:
          en: Does Redis Cluster use a ring?
          zh: Redis Cluster 用的是哈希环吗？
        answer:
          en: No. Keys hash to 16,384 fixed slots, and a table assigns slots to nodes. Few keys move there too, but placement is explicit and the data is migrated.
          zh: 不是。key 映射到固定的 16384 个槽，再由一张表把槽分给节点。同样只需移动少量 key，但分配是显式的，数据也会跟着迁移。
      - question:
          en: A node drops out, then returns with its data. Is that safe?
          zh: 节点掉线后带着数据回来，有问题吗？
        answer:
          en: No. Its keys were updated or deleted on other nodes meanwhile, so it serves old values. Flush it before it rejoins.
          zh: 有。这期间它那些 key 的更新和删除都发给了别的节点，它回来就会返回旧值。应该先清空再加入。

  - id: cluster-slots
    lesson: cluster
    sources:
      - https://github.com/redis/docs/blob/main/content/operate/oss_and_stack/reference/cluster-spec.md
      - https://github.com/redis/redis/issues/2576
      - https://github.com/redis/redis/blob/7.0.15/redis.conf
      - https://redis.io/commands/cluster-migration
    question:
      en: How does Redis Cluster decide where a key lives, and how does a client find it?
      zh: Redis Cluster 怎么决定 key 放在哪里？客户端怎么找到它？
    points:
      - en: The slot is CRC16 of the key mod 16384; primaries own slots
        zh: 槽号是 key 的 CRC16 对 16384 取模，槽归主节点所有
      - en: Clients cache the slot map; MOVED corrects it
        zh: 客户端缓存槽位表，收到 MOVED 就更新
      - en: ASK redirects one request during a key-by-key migration
        zh: 逐个 key 迁移期间，ASK 只重定向这一次请求
      - en: "Multi-key commands need one slot: use hash tags"
        zh: 多 key 命令要求同一个槽，可以用 hash tag
    answer:
      en: |-
        The key space is cut into 16,384 slots. A key's slot is its CRC16 modulo that number, and each primary owns some of the slots. To add a node, I move slots to it, with their keys.
        Nodes do not proxy. The client caches the slot map and goes straight to the owner. If the map is out of date, the node replies MOVED and the client updates it. While a slot migrates key by key, a key that is not on the old node gets ASK, which redirects only that request and leaves the map alone. Redis 8.4 can also migrate atomically: it copies the slot, then switches owner in one step.
        The cost is that multi-key commands, transactions and scripts need all their keys in one slot. I arrange that with a hash tag: only the part in braces is hashed. But too broad a tag piles data on one node.
      zh: |-
        整个键空间被分成 16384 个槽，key 的 CRC16 对 16384 取模就是槽号，每个主节点负责一部分槽。扩容就是把一些槽连同里面的 key 迁到新节点。
        节点不做代理。客户端缓存一份槽位表，直接访问对应的节点；表过时了，节点会返回 MOVED，客户端据此更新。槽逐个 key 迁移时，如果 key 不在旧节点上，会返回 ASK，它只重定向这一次请求，不更新槽位表。Redis 8.4 还支持原子迁移：先复制整个槽，再一次性切换归属。
        代价是多 key 命令、事务和脚本涉及的 key 必须在同一个槽里。我会用 hash tag 来保证：只有花括号里的部分参与哈希。但 tag 的粒度太粗，数据就会堆到一个节点上。
    follow_ups:
      - question:
          en: Why 16,384 slots?
          zh: 为什么是 16384 个槽？
        answer:
          en: "Heartbeats carry a node's slots as a bitmap: 2 KB, against 8 KB for 65,536. And it is plenty for the intended maximum of about 1,000 primaries."
          zh: 心跳包用位图携带节点的槽信息，16384 个槽是 2 KB，65536 个就要 8 KB。而集群设计上最多约一千个主节点，这些槽足够分了。
      - question:
          en: Two keys are on one node, in different slots. Does MGET work?
          zh: 两个 key 同节点不同槽，能 MGET 吗？
        answer:
          en: No, it fails with CROSSSLOT. Some clients split it by slot for you, and then it is not atomic.
          zh: 不能，会报 CROSSSLOT。有的客户端会自动按槽拆开，但那样就不是原子的了。
      - question:
          en: A primary with no replica dies. What happens?
          zh: 一个没有从节点的主节点宕机了会怎样？
        answer:
          en: By default the whole cluster stops serving. With cluster-require-full-coverage set to no, only its slots do.
          zh: 默认整个集群停止服务。把 cluster-require-full-coverage 设为 no，就只影响它的那些槽。

  - id: big-key-stall
    lesson: big-key
    points:
      - en: Unrelated commands slow down together, as they share one thread
        zh: 互不相干的命令同时变慢，因为共用一个线程
      - en: The slow log times the work, so it names the culprit
        zh: 慢日志只算执行时间，记下的是元凶
      - en: An expiry or a pipeline can stall with an empty slow log
        zh: 过期删除或 pipeline 造成的卡顿不进慢日志
      - en: Scan it, split it, and UNLINK it
        zh: 分批读、拆分，再用 UNLINK 删除

  - id: shard-and-grow
    lesson: sharding
    points:
      - en: With hash mod N, a new node makes most keys miss
        zh: 哈希取模时，加一个节点，大部分 key 都未命中
      - en: On a ring with virtual nodes, only that node's share misses
        zh: 带虚拟节点的哈希环上，只有该节点的那一份未命中
      - en: Slots migrate with their data, and need replicas for failures
        zh: 哈希槽连同数据迁移，故障则要靠从节点
      - en: No scheme spreads one hot key; copies do, at a cost in writes
        zh: 分片分散不了热点 key；副本可以，代价是写放大

  - id: cache-evolution
    lesson: tiers
    points:
      - en: One server needs only a local cache
        zh: 单实例只需要本地缓存
      - en: Share a cache when servers multiply loads, or disagree
        zh: 实例重复回源或互相不一致时，改用共享缓存
      - en: Add a short-lived L1 when Redis is the bottleneck
        zh: Redis 成为瓶颈时，加一层 TTL 很短的 L1
      - en: A CDN and the browser save distance, for public responses
        zh: CDN 和浏览器省的是距离，适合公开内容
      - en: Each tier is another copy to invalidate
        zh: 每多一层，就多一份要失效的副本
