id: short-links
title: {en: A URL shortener, zh: 短链服务}
pitch:
  en: We turn long links into short ones, and redirect whoever clicks. It has a cache, yet the database still falls over now and then. Design it properly.
  zh: 我们做短链服务，用户点击短链就跳转到原地址。现在已经有缓存了，可数据库还是时不时被打挂。请你重新设计。

scale: 200
figures:
  clicks: 650e6
  peak_factor: 4
  rows: 4e6
  hot: 200e3
  hot_pct: 97
  entry_bytes: 500
  db_ms: 40
  db_connections: 400
  shard_ops: 100e3
  crawl: 24e3
  dead_clicks: 50e3
  live_s: 1
  peak: clicks / 86400 * peak_factor
  db_qps: db_connections * 1000 / db_ms
  misses: peak * (100 - hot_pct) / 100
budget: 640

asks: 6
questions:
  - id: length
    en: How long is a short code?
    zh: 短码有几位？
    answer: {en: "Seven letters and digits, chosen at random.", zh: 七位，字母加数字，随机生成。}
    why: {en: "It matters to whoever makes the codes, and hardly at all to the cache.", zh: 这对发号器很重要，对缓存几乎没有影响。}
  - id: traffic
    en: How many clicks are there, and how do they peak?
    zh: 点击量有多大？高峰是平时的几倍？
    answer:
      en: "**{{clicks}}** a day. The peak is **{{peak_factor}}** times the average."
      zh: "每天 **{{clicks}}** 次，高峰是平均的 **{{peak_factor}}** 倍。"
    why: {en: Every size follows from the peak., zh: 所有容量都要从峰值算起。}
  - id: data
    en: How many links are there, and how many are popular?
    zh: 一共有多少条短链？常被点的有多少？
    answer:
      en: "**{{rows}}** are live, at **{{entry_bytes}} bytes** each in Redis. The newest **{{hot}}** get **{{hot_pct}}%** of the clicks."
      zh: "有效的有 **{{rows}}** 条，每条在 Redis 里占 **{{entry_bytes}} 字节**。最新的 **{{hot}}** 条占了 **{{hot_pct}}%** 的点击。"
    why: {en: "It shows that memory is not the problem here.", zh: 问了才知道，这道题的难点不在内存。}
  - id: status
    en: Do you redirect with 301 or 302?
    zh: 跳转用 301 还是 302？
    answer: {en: "302, because we count the clicks.", zh: 302，因为要统计点击量。}
    why: {en: "A 301 would let browsers cache, but the clicks that you were given already allow for that.", zh: 301 可以让浏览器缓存，不过题目给的点击量已经是到达服务端的了。}
  - id: capacity
    en: What can the database and one Redis node take?
    zh: 数据库和单个 Redis 节点各能扛多少？
    answer:
      en: "**{{db_connections}}** connections, and **{{db_ms}} ms** a query. A Redis node serves **{{shard_ops}}** commands a second."
      zh: "**{{db_connections}}** 个连接，每次查询 **{{db_ms}} 毫秒**。一个 Redis 节点每秒能处理 **{{shard_ops}}** 条命令。"
    why: {en: It tells you how many misses you can afford., zh: 知道了它，才知道能承受多少未命中。}
  - id: outages
    en: What was going on when the database fell over?
    zh: 数据库被打挂的时候，流量有什么异常？
    answer:
      en: "A crawler was trying **{{crawl}}** codes a second, **never the same one twice**, from too many addresses to block."
      zh: "有爬虫在撞短码，每秒 **{{crawl}}** 次，**从不重复**，来源 IP 多到封不过来。"
    why: {en: Whether the bad ids repeat decides which remedy works., zh: 不存在的 id 会不会重复，决定了哪种对策管用。}
    warns: crawler
  - id: typos
    en: Do real people click links that do not exist?
    zh: 真实用户会不会点到不存在的短链？
    answer:
      en: "A TV advert once showed a mistyped code. That one code got **{{dead_clicks}}** clicks a second."
      zh: "有一次电视广告把短码印错了，那一个短码每秒被点了 **{{dead_clicks}}** 次。"
    why: {en: A row that does not exist can be a hot key too., zh: 不存在的数据也可以是热点 key。}
    warns: typo
  - id: fresh
    en: Do links change, and how soon must a new one work?
    zh: 短链会被修改吗？新建的多久必须能用？
    answer:
      en: "They never change. A new one must work within **{{live_s}} second**, even if somebody tried that code just before."
      zh: "不会修改。新建的要在 **{{live_s}} 秒**内可用，哪怕刚刚有人试过这个短码。"
    why: {en: Anything that remembers "not found" has to forget it in time., zh: 凡是记住了“不存在”的地方，都得及时忘掉。}
    warns: new-links
  - id: analytics
    en: How are clicks counted?
    zh: 点击量是怎么统计的？
    answer: {en: "From the access logs, by another team.", zh: 另一个团队从访问日志里统计。}
    why: {en: "It is off the read path, so it changes nothing.", zh: 它不在读链路上，不影响方案。}

estimates:
  - id: peak
    label: {en: Clicks a second, zh: 峰值 QPS}
    en: How many clicks come in a second at the peak?
    zh: 高峰期每秒有多少次点击？
    is: peak
    worked:
      en: "{{clicks}} over 86,400 seconds is {{clicks / 86400}} a second, and × {{peak_factor}} is **{{peak}}**."
      zh: "{{clicks}} 除以 86,400 秒，平均每秒 {{clicks / 86400}} 次；再乘 {{peak_factor}} 是 **{{peak}}**。"
    measured: {trial: peak, is: reads / 4 * scale, en: reads in the trial, zh: 考验中的读请求}
  - id: working-set
    label: {en: Working set, zh: 热数据大小}
    en: How many GB do the popular links take?
    zh: 热门短链一共占多少 GB？
    is: hot * entry_bytes / 1e9
    unit: GB
    worked:
      en: "{{hot}} × {{entry_bytes}} bytes = **{{hot * entry_bytes / 1e9}} GB**. Even every link is only {{rows * entry_bytes / 1e9}} GB."
      zh: "{{hot}} × {{entry_bytes}} 字节 = **{{hot * entry_bytes / 1e9}} GB**。就算全部放进去也只有 {{rows * entry_bytes / 1e9}} GB。"
    measured: {trial: peak, is: redis_keys * scale * entry_bytes / 1e9, en: held in your Redis, zh: 你的 Redis 实际存的}
  - id: db-load
    label: {en: Queries in an attack, zh: 被爬时的数据库 QPS}
    en: With a plain cache, how many queries a second reach the database on a bad day?
    zh: 如果只有普通的缓存，出事那天数据库每秒会收到多少查询？
    is: misses + crawl
    worked:
      en: "Real clicks miss {{misses}} times a second, and all {{crawl}} of the crawler's do: **{{misses + crawl}}**. The database can do {{db_qps}}."
      zh: "真实点击每秒未命中 {{misses}} 次，爬虫的 {{crawl}} 次全部未命中，共 **{{misses + crawl}}**。数据库的上限是 {{db_qps}}。"
    measured: {trial: crawler, is: db_queries / 4 * scale, en: with your design, zh: 你的方案}
  - id: filter
    label: {en: A Bloom filter's size, zh: 布隆过滤器的大小}
    en: At about ten bits a key, how many MB is a Bloom filter of every link?
    zh: 每个 key 约 10 位，装下全部短链的布隆过滤器有多少 MB？
    is: rows * 10 / 8e6
    unit: MB
    worked:
      en: "{{rows}} × 10 bits ÷ 8 = **{{rows * 10 / 8e6}} MB**, for about 1% false positives. Every server can keep its own."
      zh: "{{rows}} × 10 位 ÷ 8 = **{{rows * 10 / 8e6}} MB**，误判率约 1%。每个实例都放得下一份。"

scenario:
  instances: 4
  clients: {timeout: 1s}
  db: {rows: "{{rows}}", latency: "{{db_ms}}ms", pool: "{{db_connections}}"}
  redis: {ops_per_second: "{{shard_ops}}"}
  until: 4s
  script:
    - {warm: "1..{{hot}}"}
    - {read: "1..{{hot}}", rate: "{{peak - misses}}", for: ever, pick: uniform}
    - {read: "{{hot + 1}}..{{rows}}", rate: "{{misses}}", for: ever, pick: uniform}

choices:
  - {id: shards, only: [1, 2, 3, 4]}
  - {id: memory, only: [1gb, 2gb, 4gb]}
  - replicas
  - l1
  - l1-ttl
  - database
  - ttl
  - {id: write, only: [delete, update, log]}
  - nulls
  - bloom
  - herd
  - bulkhead
prices:
  database: {en: A larger database, zh: 数据库扩容, costs: 150 * (db.pool / usual_pool - 1)}

goals: {errors % requests: ..0.1, p99_ms: ..200}
trials:
  - id: peak
    en: The peak hour
    zh: 高峰期
    story: {en: "{{peak}} clicks a second, all on links that exist.", zh: "每秒 {{peak}} 次点击，点的都是存在的短链。"}
    hint: {en: The popular links have to stay cached., zh: 热门短链得一直留在缓存里。}
    lesson: locality
  - id: crawler
    en: A crawler
    zh: 爬虫撞短码
    story: {en: "On top of the peak, {{crawl}} made-up codes a second, each one new.", zh: "高峰期之外，每秒再来 {{crawl}} 个瞎猜的短码，个个不同。"}
    hint: {en: 'No code comes twice, so remembering "not found" saves nothing. Know what exists without asking.', zh: 这是缓存穿透。短码从不重复，缓存空值一次也用不上；得不查库就知道它存不存在。}
    lesson: penetration
    script: [{read: "{{2 * rows}}..{{200 * rows}}", rate: "{{crawl}}", for: ever}]
  - id: typo
    en: A mistyped advert
    zh: 广告印错了短码
    story: {en: "One code that does not exist is clicked {{dead_clicks}} times a second.", zh: "同一个不存在的短码，每秒被点 {{dead_clicks}} 次。"}
    hint: {en: 'Only rows are cached, so each click is a query. Turn it away, or remember the answer.', zh: 缓存里只存查到的数据，所以每次点击都要查库。要么直接拒绝，要么把“不存在”也记下来。}
    lesson: penetration
    with: {until: 3s}
    script: [{read: "{{3 * rows}}", rate: "{{dead_clicks}}", for: ever}]
  - id: new-links
    en: New links
    zh: 新建短链
    story: {en: "Some codes are tried, then created, then clicked.", zh: 一批短码先被人试过，随后被创建，接着就有人点击。}
    hint: {en: 'Something still says "not found" after the link was made. Every copy of that answer has to go.', zh: 短链已经建好了，还有地方在说“不存在”。这个答案的每份副本都得清掉。}
    lesson: penetration
    alone: true
    script:
      - {read: &new "{{rows + 1}}..{{rows + 2000}}", rate: 4000, for: ever, pick: uniform}
      - {at: 1s, write: *new, for: 1s}
    goals: {stalest_s: "..{{live_s}}", p99_ms: off}

par: {bloom: "on"}
also: {database: x4, nulls: "on"}

answer:
  en: |-
    First the numbers. {{clicks}} clicks a day is about {{peak}} a second at the peak. The popular links are {{hot * entry_bytes / 1e6}} MB, and one Redis node serves {{shard_ops}} commands a second, so the smallest single shard will do. Links never change, so I use cache-aside with a long TTL, and there is nothing to invalidate. On a good day the database sees about {{misses}} queries a second, and it can take {{db_qps}}.

    So size is not why it falls over. The cause is codes that do not exist. A cache holds only what was found, so each of those goes through to the database. That is penetration, and the crawler alone is more than twice what the database can take.

    The usual first answer is to cache "not found". That works when one bad code repeats, as with a mistyped advert. The crawler never repeats itself, so there it saves no query at all, and it fills Redis with junk.

    I would put a Bloom filter of every existing code in front. At ten bits a key it is about {{rows * 10 / 8e6}} MB, so each server keeps its own, and a made-up code is refused with no network call. About one in a hundred gets through, which the database will not notice. The filter never refuses a code that it has been given.

    That last condition is the risk. Each new link must reach every server's filter before it is handed out, or a real link is a 404. A filter cannot forget either, so I would rebuild it now and then, and size it for growth. If a popular wrong code happens to be a false positive, a short null cache behind the filter covers that.

    The other way is to buy a database large enough for the crawler. It is simpler, but costs several times as much, and the attacker chooses how large it has to be. I would watch the share of reads that are "not found", since that is what moves first.
  zh: |-
    先算量。每天 {{clicks}} 次点击，峰值大约每秒 {{peak}} 次。热门短链只有 {{hot * entry_bytes / 1e6}} MB，单个 Redis 节点每秒能处理 {{shard_ops}} 条命令，所以一个最小规格的分片就够了。短链不会修改，用旁路缓存加长 TTL，也不存在失效的问题。平时数据库每秒大约 {{misses}} 次查询，上限是 {{db_qps}}。

    可见打挂数据库的不是容量，而是不存在的短码。缓存里只有查到过的数据，这类请求每次都会落到数据库，也就是缓存穿透。光是爬虫的流量，就是数据库上限的两倍多。

    最容易想到的是缓存空值。同一个错误短码反复出现时它很管用，比如广告印错了。但爬虫从不重复，缓存空值一次查询也省不下来，还会往 Redis 里塞满垃圾。

    我会在前面加一个布隆过滤器，装入所有存在的短码。每个 key 约 10 位，一共 {{rows * 10 / 8e6}} MB 左右，每个实例各放一份，瞎猜的短码不用走网络就能拒绝；也可以用 RedisBloom 共用一份。大约百分之一会被误判放行，数据库完全扛得住。只要加入过的短码，过滤器就绝不会拒绝。

    风险也正在这里：新短链发出去之前，必须先同步到每个实例的过滤器，否则真实的链接会返回 404。过滤器也不支持删除，所以要定期重建，容量要给增长留余地。万一某个热门的错误短码恰好被误判，可以在后面再加一层短 TTL 的空值缓存。

    另一条路是把数据库扩到扛得住爬虫。这样更简单，但要贵好几倍，而且该扩多大是攻击者说了算。上线后我会盯着“不存在”的请求占比，出事时它最先变化。

twist:
  en: A large customer will now import links in bulk, **straight into the database**. Those must work within **{{live_s}} second** too.
  zh: 一个大客户要批量导入短链，**直接写库**，不经过你的服务。这些短链同样要在 **{{live_s}} 秒**内可用。
  trials:
    - id: import
      en: A bulk import
      zh: 批量导入
      story: {en: "New links appear in the database, and no server is told.", zh: 新短链直接出现在数据库里，没有通知任何实例。}
      hint: {en: "A filter refuses whatever it has not heard of, for ever. Something has to tell it.", zh: 过滤器没见过的 id，它会一直拒绝。必须有人告诉它。}
      lesson: bloom-filter
      alone: true
      script:
        - {write: *new, for: 1s, bypass: true}
        - {at: 1500ms, read: *new, rate: 4000, for: ever}
      goals: {stalest_s: "..{{live_s}}", p99_ms: off}
  par: {write: log}
  answer:
    en: A Bloom filter has no false negatives only while it hears of every insert. These bypass the service, so the filter calls real links missing, and no TTL ever heals that. I would feed it from the binlog, which sees every writer.
    zh: 布隆过滤器不会漏判，前提是每次插入它都知道。导入绕过了服务，过滤器就会把真实的短链判成不存在，而且没有 TTL 能让它自愈。所以改为订阅 binlog 来更新过滤器，不管谁写库都不会漏。
