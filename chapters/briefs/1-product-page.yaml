id: product-page
title: {en: A product page, zh: 商品详情页}
pitch:
  en: We run an online shop. The product page is slow in the evenings, and the database team is complaining. Design a cache for it.
  zh: 我们是做电商的。商品详情页一到晚上就慢，DBA 也在抱怨。请你给它设计一套缓存。

scale: 100
figures:
  users: 20e6
  views: 40
  peak_factor: 4
  rows: 5e6
  hot: 300e3
  hot_pct: 95
  entry_bytes: 20e3
  db_ms: 40
  db_connections: 400
  shard_ops: 25e3
  stale_s: 150
  daily: users * views
  peak: daily / 86400 * peak_factor
  db_qps: db_connections * 1000 / db_ms
budget: 1050

asks: 6
questions:
  - id: traffic
    en: How much traffic is there, and how does it peak?
    zh: 流量有多大？高峰是平时的几倍？
    answer:
      en: "**{{users}}** people a day open about **{{views}}** pages each. The evening peak is **{{peak_factor}}** times the day's average."
      zh: "日活 **{{users}}**，每人每天看 **{{views}}** 个详情页。晚高峰是全天平均的 **{{peak_factor}}** 倍。"
    why: {en: Every size follows from the peak., zh: 所有容量都要从峰值算起。}
  - id: language
    en: What language is the service written in?
    zh: 服务是用什么语言写的？
    answer: {en: "Java, mostly. Some of it is Go.", zh: 主要是 Java，也有一点 Go。}
    why: {en: No choice in the design depends on it., zh: 方案里没有哪个选择取决于它。}
  - id: data
    en: How much data is there, and how much of it is popular?
    zh: 数据有多少？其中热门的占多少？
    answer:
      en: "**{{rows}}** products, and a page is **{{entry_bytes / 1000}} KB**. The top **{{hot}}** get **{{hot_pct}}%** of the views."
      zh: "一共 **{{rows}}** 个商品，每页 **{{entry_bytes / 1000}} KB**。最热的 **{{hot}}** 个占了 **{{hot_pct}}%** 的访问。"
    why: {en: "You size a cache for what is read, not for what is stored.", zh: 缓存容量看的是常被读的数据，不是库里的全部数据。}
  - id: capacity
    en: What can the database and one Redis node take?
    zh: 数据库和单个 Redis 节点各能扛多少？
    answer:
      en: "The database has **{{db_connections}}** connections, and a page takes **{{db_ms}} ms**. With pages this large, a Redis node serves **{{shard_ops}}** a second."
      zh: "数据库有 **{{db_connections}}** 个连接，查一页要 **{{db_ms}} 毫秒**。value 这么大，一个 Redis 节点每秒能处理 **{{shard_ops}}** 次。"
    why: {en: It tells you how many misses you can afford., zh: 知道了它，才知道能承受多少未命中。}
  - id: regions
    en: Is the page shown in several languages?
    zh: 页面要不要支持多语言？
    answer: {en: "One language, one country.", zh: 只有一种语言，只做国内。}
    why: {en: "It could have multiplied the keys, but traffic and freshness come first.", zh: 多语言会让 key 成倍增加，不过流量和一致性更该先问。}
  - id: stale
    en: Who changes a product, and how soon must that show?
    zh: 商品由谁来改？改完多久必须生效？
    answer:
      en: "Sellers use an old back office that **writes straight to the database**. A change must show within **{{stale_s}} seconds**."
      zh: "商家用的是一套老后台，**直接写库**，不经过你的服务。改动要在 **{{stale_s}} 秒**内生效。"
    why: {en: A write that you never hear of deletes nothing., zh: 你不知道的写入，不会替你删缓存。}
    warns: back-office
  - id: batch
    en: Does anything load the cache in bulk?
    zh: 有没有批量写缓存的任务？
    answer: {en: "A job loads all the popular pages **at once**, just before the evening peak.", zh: 晚高峰之前有个预热任务，会把热门商品**一次性**全部写进缓存。}
    why: {en: What is cached together expires together., zh: 同时写入的 key 会同时过期。}
    warns: expiry
  - id: outage
    en: What may happen when a cache node dies?
    zh: 缓存节点挂了，业务能接受什么？
    answer: {en: "It is back in three seconds. Pages may be slow meanwhile, but **hardly any may fail**.", zh: 三秒就能恢复。这期间可以慢一点，但**几乎不能报错**。}
    why: {en: A dead shard's reads all land on the database., zh: 一个分片挂了，它的读请求全都会落到数据库上。}
    warns: dead-node
  - id: images
    en: Where are the pictures served from?
    zh: 商品图片放在哪里？
    answer: {en: A CDN. They never reach this service., zh: 都在 CDN 上，不经过这个服务。}
    why: {en: "Worth a sentence in an interview, but it changes nothing here.", zh: 面试时可以提一句，但对这个方案没有影响。}

estimates:
  - id: peak
    label: {en: Reads a second at the peak, zh: 峰值 QPS}
    en: How many pages are read a second at the peak?
    zh: 高峰期每秒有多少次读？
    is: peak
    worked:
      en: "{{users}} × {{views}} = {{daily}} a day. Over 86,400 seconds that is {{daily / 86400}} a second, and × {{peak_factor}} is **{{peak}}**."
      zh: "{{users}} × {{views}} = 每天 {{daily}} 次。除以 86,400 秒，平均每秒 {{daily / 86400}} 次；再乘 {{peak_factor}}，峰值是 **{{peak}}**。"
    measured: {trial: peak, is: reads / 6 * scale, en: reads in the trial, zh: 考验中的读请求}
  - id: working-set
    label: {en: Working set, zh: 热数据大小}
    en: How many GB do the popular pages take?
    zh: 热门商品一共占多少 GB？
    is: hot * entry_bytes / 1e9
    unit: GB
    worked:
      en: "{{hot}} × {{entry_bytes / 1000}} KB = **{{hot * entry_bytes / 1e9}} GB**. All the products would take {{rows * entry_bytes / 1e9}} GB."
      zh: "{{hot}} × {{entry_bytes / 1000}} KB = **{{hot * entry_bytes / 1e9}} GB**。全部商品则要 {{rows * entry_bytes / 1e9}} GB。"
    measured: {trial: peak, is: redis_keys * scale * entry_bytes / 1e9, en: held in your Redis, zh: 你的 Redis 实际存的}
  - id: db-load
    label: {en: Queries a second, zh: 数据库 QPS}
    en: If only the popular pages hit, how many queries a second reach the database at the peak?
    zh: 如果只有热门商品命中，高峰期每秒有多少查询落到数据库？
    is: peak * (100 - hot_pct) / 100
    worked:
      en: "{{100 - hot_pct}}% of {{peak}} is **{{peak * (100 - hot_pct) / 100}}**. The database can do {{db_connections}} ÷ {{db_ms}} ms = {{db_qps}}."
      zh: "{{peak}} 的 {{100 - hot_pct}}% 是 **{{peak * (100 - hot_pct) / 100}}**。数据库的上限是 {{db_connections}} ÷ {{db_ms}} 毫秒 = {{db_qps}}。"
    measured: {trial: peak, is: db_queries / 6 * scale, en: with your design, zh: 你的方案}
  - id: shards
    label: {en: Shards for the traffic, zh: 按流量算的分片数}
    en: How many Redis shards does the peak need, with none more than 70% busy?
    zh: 每个分片的负载不超过 70%，高峰期需要几个分片？
    is: ceil(peak / (0.7 * shard_ops))
    worked:
      en: "{{peak}} ÷ (70% of {{shard_ops}}) = {{peak / (0.7 * shard_ops)}}, so **{{ceil(peak / (0.7 * shard_ops))}}**. Losing one may call for more."
      zh: "{{peak}} ÷（{{shard_ops}} × 70%）= {{peak / (0.7 * shard_ops)}}，向上取整是 **{{ceil(peak / (0.7 * shard_ops))}}** 个。考虑到分片会挂，可能还要更多。"
    measured: {trial: peak, is: redis_calls / 6 * scale / (0.7 * shard_ops), en: for the commands that you sent, zh: 按你实际发出的命令算}

scenario:
  instances: 4
  clients: {timeout: 1s}
  db: {rows: "{{rows}}", latency: "{{db_ms}}ms", pool: "{{db_connections}}"}
  redis: {ops_per_second: "{{shard_ops}}", failover_after: 3s}
  script:
    - {warm: "1..{{hot}}"}
    - {read: "1..{{hot}}", rate: "{{peak * hot_pct / 100}}", for: ever, pick: uniform}
    - {read: "{{hot + 1}}..{{rows}}", rate: "{{peak * (100 - hot_pct) / 100}}", for: ever, pick: uniform}

choices:
  - shards
  - memory
  - replicas
  - l1
  - l1-ttl
  - database
  - ttl
  - jitter
  - {id: write, only: [delete, update, twice, log]}
  - fills
  - herd
  - breaker
  - bulkhead
prices:
  database: {en: A larger database, zh: 数据库扩容, costs: 250 * (db.pool / usual_pool - 1)}

goals: {errors % requests: ..0.1, p99_ms: ..150}
trials:
  - id: peak
    en: The evening peak
    zh: 晚高峰
    story: {en: "{{peak}} reads a second, on a warm cache.", zh: "缓存已经预热，每秒 {{peak}} 次读。"}
    hint: {en: "Do the popular pages fit in memory? Can the shards serve this many reads?", zh: 热门商品在内存里放得下吗？这几个分片扛得住这么多读吗？}
    lesson: locality
    with: {until: 6s}
  - id: expiry
    en: The first TTL runs out
    zh: 预热的 key 到期
    story: {en: "The popular pages were all cached at once, and one TTL has passed.", zh: 热门商品是同一时刻写进缓存的，现在刚好过了一个 TTL。}
    hint: {en: "Spread the expiries so thin that the database can reload them as they come.", zh: 这是缓存雪崩。要把过期时间打散到数据库来得及回源的程度。}
    lesson: avalanche
    alone: true
    with: {until: "{{min(cache.ttl, 30e6) + 6}}s"}
    script:
      - {warm: "1..{{hot}}"}
      - {at: "{{min(cache.ttl, 30e6)}}s", read: "1..{{hot}}", rate: "{{peak * hot_pct / 100}}", for: ever, pick: uniform}
      - {at: "{{min(cache.ttl, 30e6)}}s", read: "{{hot + 1}}..{{rows}}", rate: "{{peak * (100 - hot_pct) / 100}}", for: ever, pick: uniform}
  - id: back-office
    en: A seller changes prices
    zh: 商家改价
    story: {en: "The back office writes straight to the database, and shoppers keep looking.", zh: 老后台直接改了库，顾客还在不停地看这些商品。}
    hint: {en: "Nothing deletes these keys. Either they expire in time, or something follows the database's log.", zh: 没有人会去删这些 key。要么让它们及时过期，要么订阅数据库的变更日志。}
    lesson: write-strategies
    alone: true
    with: {until: "{{stale_s * 1.2 + 5}}s"}
    script:
      - {warm: 1..1000}
      - {read: 1..1000, rate: "{{60000 / (stale_s + 10)}}", for: ever, pick: uniform}
      - {at: 2s, write: 1..1000, for: 1s, bypass: true}
    goals: {stalest_s: "..{{stale_s}}"}
  - id: dead-node
    en: A shard dies
    zh: 一个分片宕机
    story: {en: "At the peak, one Redis primary crashes. It takes three seconds to replace.", zh: 高峰期一个 Redis 主节点宕机，三秒后才恢复。}
    hint: {en: "Its share of the reads goes to the database. Make that share small enough, or the database larger.", zh: 这个分片的读全都落到了数据库上。要么让每个分片的份额足够小，要么让数据库扛得住。}
    lesson: sharding
    with: {until: 7s}
    script: [{at: 1s, redis: crash}]
    goals: {errors % requests: ..0.5, p99_ms: ..600}

par: {shards: 4, memory: 2gb, ttl: 1m, jitter: wide}
also: {shards: 3, memory: 2gb, database: x2, ttl: 1h, jitter: narrow, write: log}

answer:
  en: |-
    I would start with the numbers. {{users}} people at {{views}} pages each is about {{peak}} reads a second at the peak, and the database can do {{db_qps}}. So a cache is needed, and it has to take at least three reads in four. The popular {{hot}} pages are {{hot * entry_bytes / 1e9}} GB and get {{hot_pct}}% of the reads, which leaves the database under a fifth busy. I would cache those, and not pay for the other {{(rows - hot) * entry_bytes / 1e9}} GB.

    The pattern is cache-aside: read Redis, load on a miss, and on a write commit first and then delete the key. No single product is hot and the reads are spread over gigabytes, so a local cache would seldom hit, and would be one more copy to go stale.

    Throughput alone needs two or three shards, but I size for the day that one dies. Its share of the reads goes to the database until it is back, so that share has to be about what the database has to spare. That means several small shards, and not two large ones. A replica would not help during those seconds, and it doubles the bill.

    Freshness is the catch. The back office writes straight to the database, so my deletes never happen for it, and the TTL is the only bound. We are allowed {{stale_s}} seconds. I would set a minute, plus a random extra of up to another minute. The jitter has to be that wide because the warm-up job caches everything at once: with 10%, all of it would expire within six seconds, which is an avalanche.

    The price is steady reloading, a few thousand queries a second, which the database can afford. If it could not, or if prices had to show sooner, I would follow the binlog and delete from there, with a TTL of an hour as a backstop. That is one more service to run, so I would wait until it is needed. I would watch the hit ratio, the database's queue and evictions.
  zh: |-
    我先算量。日活 {{users}}，每人 {{views}} 页，峰值大约每秒 {{peak}} 次读，而数据库的上限是 {{db_qps}}。所以必须加缓存，而且至少要挡住四分之三。最热的 {{hot}} 个商品一共 {{hot * entry_bytes / 1e9}} GB，占 {{hot_pct}}% 的访问，缓存它们之后，数据库的负载不到两成。剩下的 {{(rows - hot) * entry_bytes / 1e9}} GB 不值得花钱放进内存。

    模式用旁路缓存：先读 Redis，未命中再回源；写的时候先提交，再删缓存。这里没有特别热的单个商品，访问分散在几个 GB 上，本地缓存很难命中，还多出一份可能变脏的副本，所以不加。

    只看吞吐，两三个分片就够了，但我会按挂掉一个来算。分片恢复之前，它那份读请求全都落到数据库上，所以每个分片的份额要和数据库的余量相当。因此我选多个小分片，而不是两个大分片。故障转移的那几秒里，从节点也帮不上忙，成本却要翻倍。

    难点在一致性。老后台直接写库，不会触发我的删除，只能靠 TTL 兜底。业务允许 {{stale_s}} 秒，我把 TTL 设成一分钟，再随机加上最多一分钟。抖动要这么宽，是因为预热任务会把所有 key 同时写入：只加 10% 的话，它们会在六秒内全部过期，造成缓存雪崩。

    代价是持续回源，每秒几千次查询，数据库承受得起。如果承受不起，或者改价必须更快生效，我就订阅 binlog 来删缓存，TTL 放宽到一小时，只用来兜底。那要多维护一个服务，所以等需要时再上。上线后重点看命中率、数据库排队和淘汰数。

twist:
  en: A shopper was charged more than the page showed. From now on, a new price must show within **{{stale_s}} seconds**.
  zh: 有顾客投诉结算价比页面上的高。从现在起，改价必须在 **{{stale_s}} 秒**内生效。
  figures: {stale_s: 3}
  par: {write: log}
  answer:
    en: A TTL of three seconds would send most reads to the database. The cache has to hear of each write, and since the back office will not tell it, the binlog must. The TTL is then only a backstop, and can be long.
    zh: 把 TTL 缩到三秒，大部分读都会落到数据库上。缓存必须知道每一次写入；老后台不会通知，就只能订阅 binlog。这样 TTL 只是兜底，可以设得很长。
