id: feed
title: {en: A feed with celebrities, zh: 有大 V 的信息流}
pitch:
  en: People scroll through posts on our social network. Most days it is fine, but we go down whenever somebody famous has news. Design the cache for posts.
  zh: 我们做社交产品，用户在信息流里刷帖子。平时都好好的，可一有明星官宣就宕机。请你设计帖子的缓存。

scale: 200
figures:
  users: 8e6
  posts_each: 80
  peak_factor: 3
  rows: 10e6
  hot: 60e3
  hot_pct: 97
  entry_bytes: 10e3
  db_ms: 200
  db_connections: 1600
  shard_ops: 80e3
  famous: 100e3
  stale_s: 2
  peak: users * posts_each / 86400 * peak_factor
  misses: peak * (100 - hot_pct) / 100
budget: 620

asks: 6
questions:
  - id: traffic
    en: How much is read on an ordinary day?
    zh: 平时的读流量有多大？
    answer:
      en: "**{{users}}** people see about **{{posts_each}}** posts each. The peak is **{{peak_factor}}** times the average."
      zh: "日活 **{{users}}**，每人大约刷 **{{posts_each}}** 条。高峰是平均的 **{{peak_factor}}** 倍。"
    why: {en: It sizes Redis for everything but the hot key., zh: 除了热点 key，Redis 的容量都由它决定。}
  - id: ranking
    en: How is the feed ranked?
    zh: 信息流是怎么排序的？
    answer: {en: "Another service picks the ids. You fetch the posts.", zh: 由推荐服务给出 id 列表，你只负责按 id 取帖子。}
    why: {en: "It is a large subject, but not this one.", zh: 这是个大话题，但不是这道题。}
  - id: famous
    en: How hot does a single post get?
    zh: 单条帖子最热能到多少？
    answer: {en: "A star's news is read **{{famous}}** times a second, from the moment that it is posted.", zh: "明星官宣的帖子，一发出来每秒就有 **{{famous}}** 次读。"}
    why: {en: "Shards divide keys, and never one key.", zh: 分片能分摊不同的 key，却拆不开同一个 key。}
    warns: celebrity
  - id: data
    en: How large is a post, and how many are being read?
    zh: 一条帖子有多大？同时被读的有多少条？
    answer:
      en: "**{{entry_bytes / 1000}} KB** once it is rendered. The latest **{{hot}}** get **{{hot_pct}}%** of ordinary reads."
      zh: "渲染后是 **{{entry_bytes / 1000}} KB**。最新的 **{{hot}}** 条占了平时 **{{hot_pct}}%** 的读。"
    why: {en: "It gives the memory, and the bytes that a hot key sends.", zh: 内存和热点 key 占的带宽都由它算出。}
  - id: follows
    en: How many people does a user follow?
    zh: 每个用户平均关注多少人？
    answer: {en: About two hundred., zh: 两百人左右。}
    why: {en: "It decides between push and pull for timelines, which you were not asked to build.", zh: 它决定时间线用推还是拉，可这道题不涉及时间线。}
  - id: capacity
    en: What can the database and one Redis node take?
    zh: 数据库和单个 Redis 节点各能扛多少？
    answer:
      en: "Rendering a post takes **{{db_ms}} ms**, on one of **{{db_connections}}** connections. A Redis node serves **{{shard_ops}}** posts a second."
      zh: "渲染一条帖子要查库 **{{db_ms}} 毫秒**，一共 **{{db_connections}}** 个连接。一个 Redis 节点每秒能返回 **{{shard_ops}}** 条。"
    why: {en: A slow load is what lets a herd gather., zh: 回源越慢，这期间涌进来的请求就越多。}
  - id: edits
    en: Can a post be edited, and how soon must that show?
    zh: 帖子能编辑吗？改完多久必须生效？
    answer: {en: "Yes, often just after it is posted. Readers may see the old text for **{{stale_s}} seconds**.", zh: "能，经常刚发出来就改。旧内容最多可以再显示 **{{stale_s}} 秒**。"}
    why: {en: It bounds how long each server may keep its own copy., zh: 它决定了每个实例的本地副本能留多久。}
    warns: [edit, late-fill]
  - id: deploys
    en: Does the cache ever start empty?
    zh: 缓存会不会有全空的时候？
    answer: {en: "Each time that the format of a post changes. Some reads may fail for a few seconds, but **it must recover by itself**.", zh: 每次帖子格式升级都会清空。头几秒可以有一部分请求失败，但**必须能自己恢复**。}
    why: {en: An overloaded database may never get the cache full again., zh: 数据库一旦过载，缓存可能再也填不回来。}
    warns: cold-deploy
  - id: video
    en: Do posts have video?
    zh: 帖子里有视频吗？
    answer: {en: "Yes, from a CDN. A post holds only its address.", zh: 有，放在 CDN 上，帖子里只有地址。}
    why: {en: Those bytes never pass through your cache., zh: 这些字节不经过你的缓存。}

estimates:
  - id: peak
    label: {en: Ordinary reads a second, zh: 平时的峰值 QPS}
    en: How many posts are read a second at an ordinary peak?
    zh: 平时的高峰期，每秒读多少条帖子？
    is: peak
    worked:
      en: "{{users}} × {{posts_each}} ÷ 86,400 = {{peak / peak_factor}} a second, and × {{peak_factor}} is **{{peak}}**. One node can serve that."
      zh: "{{users}} × {{posts_each}} ÷ 86,400 = 每秒 {{peak / peak_factor}} 次，再乘 {{peak_factor}} 是 **{{peak}}**。一个节点就扛得住。"
    measured: {trial: peak, is: reads / 3 * scale, en: reads in the trial, zh: 考验中的读请求}
  - id: working-set
    label: {en: Working set, zh: 热数据大小}
    en: How many GB do the posts that are being read take?
    zh: 正在被读的这些帖子一共占多少 GB？
    is: hot * entry_bytes / 1e9
    unit: GB
    worked:
      en: "{{hot}} × {{entry_bytes / 1000}} KB = **{{hot * entry_bytes / 1e9}} GB**."
      zh: "{{hot}} × {{entry_bytes / 1000}} KB = **{{hot * entry_bytes / 1e9}} GB**。"
    measured: {trial: peak, is: redis_keys * scale * entry_bytes / 1e9, en: held in your Redis, zh: 你的 Redis 实际存的}
  - id: hot-shard
    label: {en: Load on the hot shard, zh: 热点分片的负载}
    en: With a hundred shards and no other cache, how busy is the one that holds a star's post, as a percentage?
    zh: 假设有一百个分片，没有别的缓存。存着明星那条帖子的分片，负载是百分之多少？
    is: 100 * famous / shard_ops
    unit: "%"
    worked:
      en: "One key lives on one shard, however many there are: {{famous}} ÷ {{shard_ops}} = **{{100 * famous / shard_ops}}%**."
      zh: "不管有多少个分片，一个 key 只在其中一个上：{{famous}} ÷ {{shard_ops}} = **{{100 * famous / shard_ops}}%**。"
    measured: {trial: celebrity, is: 100 * busiest_key_gets / 3 * scale / shard_ops, en: with your design, zh: 你的方案}
  - id: herd
    label: {en: Queries for one miss, zh: 一次失效引发的查询}
    en: A star's post is not cached, and nothing merges loads. How many queries begin before the first one returns?
    zh: 明星的帖子不在缓存里，又没有合并回源。第一条查询返回之前，会发出多少条查询？
    is: famous * db_ms / 1000
    worked:
      en: "{{famous}} a second × {{db_ms / 1000}} s = **{{famous * db_ms / 1000}}**, for {{db_connections}} connections."
      zh: "每秒 {{famous}} 次 × {{db_ms / 1000}} 秒 = **{{famous * db_ms / 1000}}**，而连接只有 {{db_connections}} 个。"

scenario:
  instances: 4
  clients: {timeout: 1s}
  db: {rows: "{{rows}}", latency: "{{db_ms}}ms", pool: "{{db_connections}}"}
  redis: {ops_per_second: "{{shard_ops}}"}
  until: 3s
  script:
    - {warm: "1001..{{hot}}"}
    - {read: "1001..{{hot}}", rate: "{{peak - misses}}", for: ever, pick: zipf}
    - {read: "{{hot + 1}}..{{rows}}", rate: "{{misses}}", for: ever, pick: uniform}

choices:
  - {id: shards, only: [1, 2, 3, 4]}
  - {id: memory, only: [1gb, 2gb, 4gb]}
  - replicas
  - l1
  - l1-ttl
  - ttl
  - grace
  - {id: write, only: [delete, delete-first, twice, log]}
  - fills
  - broadcast
  - herd
  - breaker
  - bulkhead

goals: {errors % requests: ..1, p99_ms: ..500}
trials:
  - id: peak
    en: An ordinary evening
    zh: 平常的晚高峰
    story: {en: "{{peak}} reads a second, spread over many posts.", zh: "每秒 {{peak}} 次读，分散在很多帖子上。"}
    hint: {en: The latest posts have to stay cached., zh: 最新的帖子得一直留在缓存里。}
    lesson: locality
  - id: celebrity
    en: A star posts
    zh: 明星官宣
    story: {en: "One new post, not yet cached, is read {{famous}} times a second.", zh: "一条还没进缓存的新帖，每秒被读 {{famous}} 次。"}
    hint: {en: "There are two troubles: everyone loads it at once, and then everyone asks one shard for it.", zh: 这里有两个问题：先是所有请求同时回源，然后是所有请求都压在同一个分片上。}
    lesson: hot-key
    script: [&star {read: 1, rate: "{{famous}}", for: ever}]
  - id: edit
    en: The star edits it
    zh: 明星改了帖子
    story: {en: "The post is edited on one server, while everyone reads it on all four.", zh: 四个实例上都有人在读这条帖子，这时它在其中一个实例上被改了。}
    hint: {en: "A delete clears Redis and one server's L1. How do the other three find out?", zh: 删除只清掉了 Redis 和一个实例的 L1。另外三个实例怎么知道？}
    lesson: two-levels
    with: {until: 3500ms}
    script:
      - {warm: 1}
      - *star
      - {at: 500ms, write: 1, instance: 1}
    goals: {stalest_s: "..{{stale_s}}", p99_ms: ..900}
  - id: late-fill
    en: A slow reader
    zh: 慢请求回填旧值
    story: {en: "A server loads a new post, and stalls for a moment. Meanwhile its author fixes a typo.", zh: 一个实例查到了一条新帖，还没回填就卡了一下。这期间作者改了个错别字。}
    hint: {en: "The old text lands in Redis after the delete. Delete it again, or refuse that fill.", zh: 旧值是在删除之后才写进 Redis 的。要么再删一次，要么拒绝这次回填。}
    lesson: delete-order
    alone: true
    with: {until: 5s}
    script:
      - {read: 1, instance: 2, pause: 300ms}
      - {at: 50ms, write: 1, instance: 1}
      - {at: 600ms, read: 1, rate: 10, for: ever, scaled: false}
    goals: {stalest_s: "..{{stale_s}}", p99_ms: off}
  - id: cold-deploy
    en: A cold deploy
    zh: 发版后缓存全空
    story: {en: "A new format empties the cache at an ordinary peak.", zh: 平常的高峰期，一次格式升级清空了缓存。}
    hint: {en: "Queries queue until their callers have gone, and then fill nothing. Refuse some early, so that the rest finish.", zh: 查询排队排到调用方都超时了，结果谁也没能回填。要尽早拒绝一部分，让其余的能完成。}
    lesson: cold-start
    with: {until: 6s}
    script: [{redis: flush}]
    goals: {errors % requests: ..20, p99_ms: ..600}

par: {l1: small, l1-ttl: 1s, write: twice, herd: flight, bulkhead: "on"}
also: {l1: small, l1-ttl: 60s, fills: lease, broadcast: "on", herd: flight, bulkhead: "on"}

answer:
  en: |-
    An ordinary peak is about {{peak}} reads a second on {{hot * entry_bytes / 1e9}} GB of posts, which one Redis node can serve. The real problem is one key. A star's post is read {{famous}} times a second, and a node manages {{shard_ops}}. More shards cannot help, since a key lives on one of them.

    So I add a small local cache to each app server. It needs to hold only the few hottest posts, and then Redis sees that key a few times a second, not {{famous}}.

    Next, the miss. A post takes {{db_ms}} ms to render, and in that time {{famous * db_ms / 1000}} readers arrive, far more than the database has connections. I merge loads with singleflight, which leaves one query a server. A lock in Redis would leave one in all, but its waiters would poll the very shard that is hot.

    Then edits. A write commits and deletes the key, but the old text can survive in two places. Other servers still have their local copy, so I give that a TTL of one second, within the {{stale_s}} that we are allowed. And a slow load that began before the edit can put the old text back into Redis after the delete. With loads this slow, and edits that come just after posting, that will happen. A second delete half a second later clears it. That relies on loads being quicker than the delay, and a lease is the answer if I need a guarantee.

    Last, a cold start. With an empty cache the database gets more than it can finish, its queue outlasts the callers, and their work is wasted. I cap each server's loads and refuse the rest quickly, so that every query which does run fills the cache.

    I would watch the busiest key's share of reads, the local hit ratio, and refused loads.
  zh: |-
    平时的峰值大约是每秒 {{peak}} 次读，热数据 {{hot * entry_bytes / 1e9}} GB，一个 Redis 节点就够。真正的问题是热点 key：明星的一条帖子每秒被读 {{famous}} 次，而一个节点只能扛 {{shard_ops}}。加分片没有用，因为一个 key 只在一个分片上。

    所以我给每个实例加一层很小的本地缓存，只要装得下最热的几条就行。这样这个 key 每秒只会访问 Redis 几次，而不是 {{famous}} 次。

    其次是缓存击穿。渲染一条帖子要 {{db_ms}} 毫秒，这期间会涌进 {{famous * db_ms / 1000}} 个请求，远远超过数据库的连接数。我用 singleflight 合并回源，每个实例只查一次。用 Redisson 这类分布式锁可以做到全局只查一次，但等锁的请求压的正是那个热点分片。

    然后是编辑。写请求先提交再删缓存，但旧值还可能留在两个地方。一是其他实例的本地缓存，我把它的 TTL 设成一秒，在业务允许的 {{stale_s}} 秒之内。二是编辑之前就开始的回源，会在删除之后把脏数据写回 Redis。回源这么慢，帖子又经常刚发就改，这种情况一定会出现。我用延迟双删，半秒后再删一次。它的前提是回源比这个延迟快；如果需要严格保证，就改用租约。

    最后是冷启动。缓存全空时，数据库处理不过来，排队时间超过调用方的超时，查了也白查。我会限制每个实例的回源并发，超出的尽快拒绝，保证执行了的查询都能回填。

    上线后重点看热点 key 的访问占比、本地缓存命中率，以及被拒绝的回源数。

twist:
  en: The lawyers have called. When a post is edited or taken down, the old text must be gone within **{{stale_s * 1000}} ms**.
  zh: 法务找上门了：帖子被编辑或下架之后，旧内容必须在 **{{stale_s * 1000}} 毫秒**内消失。
  figures: {stale_s: 0.1}
  par: {write: delete, fills: lease, broadcast: "on"}
  answer:
    en: Waiting for a TTL or a second delete is now too slow. Each write has to tell every server to drop its copy, and a lease has to stop the late fill from landing at all. A broadcast can be lost, so I keep the short local TTL as a backstop.
    zh: 等 TTL 到期、等第二次删除，现在都太慢了。每次写入都要广播，让所有实例清掉本地副本；再用租约让迟到的回填根本写不进去。广播可能丢，所以本地缓存的短 TTL 仍然留着兜底。
