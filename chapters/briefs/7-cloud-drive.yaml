id: cloud-drive
title: {en: A cloud drive, zh: 企业网盘}
pitch:
  en: Our staff keep their files on a cloud drive of our own. Opening a folder has become slow. Design a cache for the folder listings.
  zh: 公司员工的文件都放在自建的网盘上，现在打开文件夹越来越慢。请你给文件列表设计缓存。

scale: 20
figures:
  staff: 4000
  poll_s: 2
  changes_each: 20
  orders: 6
  rows: 60e3
  walk_us: 2.5
  entry_bytes: 4000
  db_ms: 40
  db_connections: 40
  shard_ops: 50e3
  stale_s: 1
  peak: staff / poll_s
  changes: staff * changes_each / (8 * 3600)
  db_qps: db_connections * 1000 / db_ms
  walk_ms: rows * walk_us / 1000
budget: 460

asks: 6
questions:
  - id: traffic
    en: How often are folders listed?
    zh: 文件列表读得有多频繁？
    answer: {en: "Each of **{{staff}}** people has a desktop client, which lists their folder every **{{poll_s}} seconds**.", zh: "**{{staff}}** 名员工都开着桌面客户端，每 **{{poll_s}} 秒**拉一次自己的文件夹。"}
    why: {en: "The load comes from programs that poll, and not from people.", zh: 流量来自客户端轮询，而不是人的点击。}
  - id: contents
    en: Where are the files' contents kept?
    zh: 文件内容存在哪里？
    answer: {en: In an object store. You handle only names and sizes., zh: 在对象存储里，你只处理文件名、大小这些元数据。}
    why: {en: Those bytes never pass through your cache., zh: 这些字节不经过你的缓存。}
  - id: orders
    en: Is a folder always listed in the same way?
    zh: 文件列表只有一种排序吗？
    answer:
      en: "It has **{{orders}}** sort orders, and each is cached apart, at **{{entry_bytes / 1000}} KB**. An upload must show in all within **{{stale_s}} second**."
      zh: "有 **{{orders}}** 种排序，分别缓存，每份 **{{entry_bytes / 1000}} KB**。上传之后，每种排序都要在 **{{stale_s}} 秒**内看到新文件。"
    why: {en: One write makes several keys stale., zh: 一次写入会让好几个 key 变脏。}
    warns: sorted
  - id: changes
    en: How often do files change?
    zh: 文件改动有多频繁？
    answer: {en: "Each person makes about **{{changes_each}}** changes in an eight-hour day.", zh: "每人在八小时的工作时间里大约改动 **{{changes_each}}** 次。"}
    why: {en: Each change pays for finding the keys to delete., zh: 每次改动都要付出一次找 key 的代价。}
  - id: redis
    en: Is anything else in this Redis?
    zh: 这个 Redis 里还有别的数据吗？
    answer: {en: "About **{{rows}}** keys of other teams'. Looking at one key, to match a pattern, takes **{{walk_us}} µs**.", zh: "还有其他团队的大约 **{{rows}}** 个 key。按模式匹配时，每看一个 key 要 **{{walk_us}} 微秒**。"}
    why: {en: "A delete by pattern walks every key, and not only yours.", zh: 模糊删除要遍历所有的 key，不只是你自己的。}
  - id: largest
    en: How large can a file be?
    zh: 单个文件最大多大？
    answer: {en: Ten gigabytes., zh: 10 GB。}
    why: {en: A listing is the same size whatever it lists., zh: 文件再大，列表也还是那么大。}
  - id: capacity
    en: What can the database take?
    zh: 数据库能扛多少？
    answer: {en: "**{{db_connections}}** connections, and **{{db_ms}} ms** for a listing.", zh: "**{{db_connections}}** 个连接，查一次列表 **{{db_ms}} 毫秒**。"}
    why: {en: It tells you what happens when the cache is not there., zh: 知道了它，才知道没有缓存时会怎样。}
  - id: outages
    en: What has gone wrong before?
    zh: 以前出过什么故障？
    answer: {en: "Redis has been **emptied**, and it has **hung**. Clients try again, so some errors are fine, but not a full stop.", zh: Redis 被**清空**过，也**卡死**过。客户端会重试，所以部分报错可以接受，但不能全站不可用。}
    why: {en: Both send more to the database than it can take., zh: 这两种故障都会让数据库过载。}
    warns: [cold, hang]
  - id: sharing
    en: Can folders be shared?
    zh: 文件夹可以共享吗？
    answer: {en: Not yet., zh: 暂时不行。}
    why: {en: "It would add copies to clear, but today it changes nothing.", zh: 如果可以，要清的副本会更多；但现在不影响方案。}

estimates:
  - id: peak
    label: {en: Listings a second, zh: 列表 QPS}
    en: How many listings are read a second?
    zh: 每秒要读多少次文件列表？
    is: peak
    worked:
      en: "{{staff}} ÷ {{poll_s}} s = **{{peak}}**. The database can do {{db_connections}} ÷ {{db_ms}} ms = {{db_qps}}."
      zh: "{{staff}} ÷ {{poll_s}} 秒 = **{{peak}}**。数据库的上限是 {{db_connections}} ÷ {{db_ms}} 毫秒 = {{db_qps}}。"
    measured: {trial: cold, is: reads / 8 * scale, en: reads in the trial, zh: 考验中的读请求}
  - id: working-set
    label: {en: Every listing, zh: 全部列表的大小}
    en: How many MB is each person's folder, in every order, all together?
    zh: 每个人的文件夹按每种排序各缓存一份，一共多少 MB？
    is: staff * orders * entry_bytes / 1e6
    unit: MB
    worked:
      en: "{{staff}} × {{orders}} × {{entry_bytes / 1000}} KB = **{{staff * orders * entry_bytes / 1e6}} MB**."
      zh: "{{staff}} × {{orders}} × {{entry_bytes / 1000}} KB = **{{staff * orders * entry_bytes / 1e6}} MB**。"
  - id: stall
    label: {en: One walk of the keys, zh: 遍历一次的耗时}
    en: For how many ms does one KEYS command stop Redis?
    zh: 一条 KEYS 命令会让 Redis 卡住多少毫秒？
    is: walk_ms
    unit: ms
    worked:
      en: "{{rows}} keys × {{walk_us}} µs = **{{walk_ms}} ms**, in which it serves nobody."
      zh: "{{rows}} 个 key × {{walk_us}} 微秒 = **{{walk_ms}} 毫秒**，这期间它谁也不服务。"
    measured: {trial: workday, is: max_ms, en: your slowest read, zh: 你最慢的一次读}
  - id: walking
    label: {en: Time spent walking, zh: 花在遍历上的时间}
    en: If each change walks all the keys, what percentage of its time does Redis spend on that?
    zh: 如果每次改动都遍历全部 key，Redis 有百分之多少的时间花在这上面？
    is: changes * walk_ms / 10
    unit: "%"
    worked:
      en: "{{staff}} × {{changes_each}} in 8 hours is {{changes}} a second, and × {{walk_ms}} ms is **{{changes * walk_ms / 10}}%**. SCAN does the same work, in slices."
      zh: "8 小时 {{staff}} × {{changes_each}} 次，即每秒 {{changes}} 次；乘 {{walk_ms}} 毫秒是 **{{changes * walk_ms / 10}}%**。SCAN 的总工作量一样，只是分批做。"

# Each change walks the whole of Redis, so the changes keep their real pace, and each key that is here is walked for all that it stands for.
scenario:
  instances: 2
  clients: {timeout: 1s}
  db: {rows: "{{rows}}", latency: "{{db_ms}}ms", pool: "{{db_connections}}"}
  redis: {ops_per_second: "{{shard_ops}}", walk: "{{walk_us * scale}}us"}
  drive: {users: "{{staff}}", folders: "{{staff}}", files: "{{2 * staff}}"}
  script:
    - {list: &everyone "1..{{staff}}", for: 5s}
    - {at: 5s, list: *everyone, rate: "{{peak}}", for: ever, pick: uniform}

choices:
  - {id: shards, only: [1, 2, 3, 4]}
  - {id: memory, only: [1gb, 2gb, 4gb]}
  - replicas
  - l1
  - l1-ttl
  - database
  - id: clearing
    group: {en: Writes, zh: 写入}
    en: A change deletes
    zh: 改动后怎么删缓存
    help: {en: "A folder has a key for each sort order. They can be found by a pattern, or named one by one.", zh: 一个文件夹的每种排序各有一个 key，可以按模式查找，也可以逐个点名。}
    lesson: scan
    options:
      one: {en: the usual order only, zh: 只删默认排序, with: {drive.invalidate: key}}
      keys: {en: what KEYS finds, zh: 用 KEYS 模糊删除, with: {cache.pattern_delete: keys}}
      scan: {en: what SCAN finds, zh: 用 SCAN 模糊删除}
      named: {en: "six keys, with versions", zh: 逐个删除并校验版本, with: {cache.version_check: "on"}}
  - broadcast
  - herd
  - breaker
  - bulkhead
start: {clearing: one}
prices:
  database: {en: A larger database, zh: 数据库扩容, costs: 150 * (db.pool / usual_pool - 1)}
  patterns:
    en: Delete by pattern
    zh: 模糊删除
    costs: (drive.invalidate == "pattern") * (cache.version_check + cache.serialize == 0) * (10 + 20 * (cache.pattern_delete == "scan"))

goals: {errors % requests: ..0.5, p99_ms: ..110}
trials:
  - id: workday
    en: A working day
    zh: 工作日
    story: {en: "Clients come online and poll, while people change {{changes}} files a second.", zh: "客户端陆续上线并开始轮询，员工每秒改动 {{changes}} 个文件。"}
    hint: {en: "Redis does one thing at a time. While it walks its keys for one writer, every reader waits.", zh: Redis 同一时刻只做一件事。它替一个写请求遍历 key 的时候，所有读请求都得等着。}
    lesson: scan
    with: {until: 8s}
    script:
      - {warm: "1..{{rows}}"}
      - {at: 5s, upload: *everyone, rate: "{{changes}}", for: ever, pick: uniform, scaled: false}
    goals: {write_ms: ..500}
  - id: sorted
    en: Sorted by size
    zh: 换一种排序
    story: {en: "People look at a folder in every order, upload a file, and look again.", zh: 用户按每种排序都看了一遍，上传一个文件，再看一遍。}
    hint: {en: "Each order is a key of its own, and each server's L1 is another copy of each.", zh: 每种排序都是一个单独的 key，每个实例的 L1 里还各有一份。}
    lesson: scan
    alone: true
    script:
      - {list: &few "1..{{3 * scale}}", sort: all, for: 1s, instance: 2}
      - {at: 1500ms, upload: *few, for: 500ms, instance: 1}
      - {at: 3500ms, list: *few, sort: all, for: 1s, instance: 2}
    goals: {stalest_s: "..{{stale_s}}"}
  - id: cold
    en: Redis is emptied
    zh: Redis 被清空
    story: {en: "Every client is polling, and nothing is cached.", zh: 所有客户端都在轮询，而缓存是空的。}
    hint: {en: "Queries queue until their callers have gone, and then fill nothing. Refuse some early, so that the rest finish.", zh: 查询排队排到调用方都超时了，结果谁也没能回填。要尽早拒绝一部分，让其余的能完成。}
    lesson: cold-start
    alone: true
    with: {until: 8s}
    script: [{list: *everyone, rate: "{{peak}}", for: ever, pick: uniform}]
    goals: {errors % requests: ..15, p99_ms: ..400}
  - id: hang
    en: Redis hangs
    zh: Redis 卡死
    story: {en: "Redis takes connections, and answers nothing.", zh: Redis 连得上，却什么也不返回。}
    hint: {en: "Each read waits for Redis until its caller has gone. Stop asking it, and let the database serve what it can.", zh: 每次读都在等 Redis，一直等到调用方超时。别再访问它，让数据库能扛多少扛多少。}
    lesson: breaker
    alone: true
    with: {until: 8s}
    script:
      - {redis: hang}
      - {list: *everyone, rate: "{{peak}}", for: ever, pick: uniform}
    goals:
      errors % requests: ..80
      p99_ms: off
      redis_calls % requests: {is: ..75, en: calls to the hung Redis, zh: 仍发给 Redis 的调用}

par: {clearing: scan, breaker: "on", bulkhead: "on"}
also: {clearing: named, breaker: "on", database: x2}

answer:
  en: |-
    The clients poll {{peak}} times a second, and the database can list {{db_qps}} folders a second, so we need a cache. Every listing in every order is about {{staff * orders * entry_bytes / 1e6}} MB, which fits on the smallest node. I use cache-aside, with a key for each user, folder and sort order, and a TTL of under a minute, with jitter.

    The interesting part is invalidation. I am caching the result of a query, so one upload makes {{orders}} keys stale. If I delete only the usual order, the file is missing for whoever sorts by size. I leave out a local cache, because people look straight after they upload, and perhaps through another server.

    So I delete by pattern, and how matters. KEYS walks all {{rows}} keys in one command, other teams' too, and Redis serves nobody for {{walk_ms}} ms. SCAN walks them in slices, and reads get in between. But SCAN is no less work. At {{changes}} changes a second it takes about {{changes * walk_ms / 10}}% of Redis's time, so it will do today, and I would say that it will not survive growth. The way out is to stop searching: name the keys, since I know the orders, or put a version of the folder in each key.

    Then failures. The database can take only half the load, so without Redis something has to be refused. I cap each server's loads, and fail the rest quickly. Otherwise the queue outlasts the callers, the work is wasted, and an empty cache stays empty. A Redis that hangs is worse than one that is down, since each read spends its whole timeout waiting. A circuit breaker stops calling it, so the database serves the share that it can.

    I would watch Redis's CPU and slow log, the time that a write takes, and the breaker's state.
  zh: |-
    客户端每秒轮询 {{peak}} 次，数据库每秒只能查 {{db_qps}} 次列表，所以需要缓存。所有列表的所有排序加起来约 {{staff * orders * entry_bytes / 1e6}} MB，最小的节点就放得下。我用旁路缓存，key 由用户、文件夹和排序方式组成，TTL 不到一分钟，带抖动。

    难点在失效。这里缓存的是查询结果，一次上传会让 {{orders}} 个 key 变脏。如果只删默认排序，按大小排序的人就看不到新文件。我不加本地缓存，因为用户上传完马上就会去看，请求还可能落到另一个实例上。

    所以要模糊删除，而怎么删很关键。KEYS 一条命令就遍历全部 {{rows}} 个 key，包括其他团队的，Redis 会卡住 {{walk_ms}} 毫秒。SCAN 分批遍历，读请求可以穿插执行。但 SCAN 的总工作量并没有减少：每秒 {{changes}} 次改动，要占掉 Redis 大约 {{changes * walk_ms / 10}}% 的时间。眼下够用，但我会说明它撑不住增长。根本的办法是不再查找：排序方式是已知的，可以直接拼出每个 key；或者在 key 里带上文件夹的版本号。

    再说故障。数据库只扛得住一半的流量，没有 Redis 时必须拒绝一部分。我会限制每个实例的回源并发，超出的快速失败；否则排队时间超过调用方的超时，查了也白查，缓存就一直填不上。Redis 卡死比宕机更糟，每次读都要等满超时。所以加熔断器，打开（Open）之后不再访问 Redis，让数据库能扛多少扛多少。

    上线后重点看 Redis 的 CPU 和慢日志、写请求的耗时，以及熔断器的状态。

twist:
  en: The office suite now saves to the drive as people type. Each person makes **{{changes_each}}** changes a day.
  zh: 办公套件上线了自动保存，边写边存。现在每人每天改动 **{{changes_each}}** 次。
  figures: {changes_each: 80}
  par: {clearing: named}
  answer:
    en: Walking the keys would now take more time than Redis has. SCAN only ever spread that work out. I know the six orders, so I can name their keys, and a change then costs the same however large Redis grows.
    zh: 遍历 key 需要的时间已经超过了 Redis 的全部时间。SCAN 只是把工作摊开，并没有减少。排序只有六种，直接拼出这六个 key 来删，一次改动的代价就和 Redis 里有多少 key 无关了。
