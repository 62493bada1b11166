id: permissions
title: {en: Permissions, zh: 权限校验}
pitch:
  en: Every request to our product first asks whether this user may do this. That check has outgrown its database. Design a cache for it.
  zh: 我们产品的每个请求都要先校验用户有没有权限。这个校验已经把数据库压得扛不住了。请你给它设计缓存。

scale: 100
figures:
  online: 100e3
  requests_a_minute: 6
  checks_each: 3
  rows: 2e6
  entry_bytes: 2000
  hit_pct: 98
  db_ms: 10
  db_connections: 200
  shard_ops: 100e3
  peak: online * requests_a_minute / 60 * checks_each
  db_qps: db_connections * 1000 / db_ms
budget: 650

asks: 4
questions:
  - id: model
    en: Are permissions by role, or by user?
    zh: 权限是按角色给，还是按用户给？
    answer: {en: "By role, but they are flattened into one row for each user.", zh: 按角色，不过已经展开成每个用户一行了。}
    why: {en: "Either way, you cache one row for each user.", zh: 不管哪种，缓存的都是每个用户一行。}
  - id: traffic
    en: How many checks are there?
    zh: 校验的量有多大？
    answer:
      en: "At the peak **{{online}}** people are online. Each makes **{{requests_a_minute}}** requests a minute, and a request makes **{{checks_each}}** checks."
      zh: "高峰期 **{{online}}** 人在线，每人每分钟 **{{requests_a_minute}}** 个请求，每个请求校验 **{{checks_each}}** 次。"
    why: {en: "It shows how far over its limit the database is: not far.", zh: 问了才知道，数据库其实只超载了一点。}
  - id: data
    en: How large are one user's permissions?
    zh: 一个用户的权限数据有多大？
    answer: {en: "About **{{entry_bytes / 1000}} KB**, for each of **{{rows}}** users.", zh: "大约 **{{entry_bytes / 1000}} KB**，一共 **{{rows}}** 个用户。"}
    why: {en: Only those who are online need to be cached., zh: 只有在线用户的才需要缓存。}
  - id: login
    en: How do people log in?
    zh: 用户是怎么登录的？
    answer: {en: Through their company's single sign-on., zh: 走各自公司的单点登录。}
    why: {en: Who they are is settled before your check begins., zh: 身份认证在权限校验之前就完成了。}
  - id: revoke
    en: When access is taken away, how soon must that hold?
    zh: 权限被收回之后，多久必须生效？
    answer: {en: "**At once.** When the admin sees \"done\", no later check may pass. Not even one.", zh: "**立即生效。**管理员看到“操作成功”之后，任何校验都不能再通过，一次也不行。"}
    why: {en: "\"Never\" is a different requirement from \"soon\", and no TTL meets it.", zh: “绝不”和“尽快”是两种需求，TTL 再短也做不到“绝不”。}
    warns: [revoke, every-order]
  - id: capacity
    en: What can the database and one Redis node take?
    zh: 数据库和单个 Redis 节点各能扛多少？
    answer:
      en: "**{{db_connections}}** connections, and **{{db_ms}} ms** a query. A Redis node serves **{{shard_ops}}** commands a second."
      zh: "**{{db_connections}}** 个连接，每次查询 **{{db_ms}} 毫秒**。一个 Redis 节点每秒能处理 **{{shard_ops}}** 条命令。"
    why: {en: It lets you weigh a cache against a larger database., zh: 有了它，才能比较加缓存和扩数据库哪个划算。}
  - id: audit
    en: Must each check be logged?
    zh: 每次校验都要记审计日志吗？
    answer: {en: "Yes, and the gateway does that already.", zh: 要，网关已经在记了。}
    why: {en: "It is somebody else's write, to somebody else's store.", zh: 那是别的服务写别的存储，与你无关。}

estimates:
  - id: peak
    label: {en: Checks a second, zh: 峰值 QPS}
    en: How many checks are made a second at the peak?
    zh: 高峰期每秒校验多少次？
    is: peak
    worked:
      en: "{{online}} × {{requests_a_minute}} ÷ 60 = {{peak / checks_each}} requests a second, and × {{checks_each}} is **{{peak}}**."
      zh: "{{online}} × {{requests_a_minute}} ÷ 60 = 每秒 {{peak / checks_each}} 个请求，再乘 {{checks_each}} 是 **{{peak}}**。"
    measured: {trial: peak, is: reads / 3 * scale, en: reads in the trial, zh: 考验中的读请求}
  - id: working-set
    label: {en: Working set, zh: 热数据大小}
    en: How many GB are the permissions of those who are online?
    zh: 在线用户的权限数据一共多少 GB？
    is: online * entry_bytes / 1e9
    unit: GB
    worked:
      en: "{{online}} × {{entry_bytes / 1000}} KB = **{{online * entry_bytes / 1e9}} GB**."
      zh: "{{online}} × {{entry_bytes / 1000}} KB = **{{online * entry_bytes / 1e9}} GB**。"
    measured: {trial: peak, is: cache.enabled * redis_keys * scale * entry_bytes / 1e9, en: held in your Redis, zh: 你的 Redis 实际存的}
  - id: db-load
    label: {en: Queries a second, zh: 数据库 QPS}
    en: At a hit ratio of {{hit_pct}}%, how many queries a second reach the database?
    zh: 命中率 {{hit_pct}}% 时，每秒有多少查询落到数据库？
    is: peak * (100 - hit_pct) / 100
    worked:
      en: "{{100 - hit_pct}}% of {{peak}} is **{{peak * (100 - hit_pct) / 100}}**."
      zh: "{{peak}} 的 {{100 - hit_pct}}% 是 **{{peak * (100 - hit_pct) / 100}}**。"
    measured: {trial: peak, is: db_queries / 3 * scale, en: with your design, zh: 你的方案}
  - id: connections
    label: {en: Connections with no cache, zh: 不用缓存所需的连接数}
    en: With no cache at all, how many connections would the peak keep busy?
    zh: 如果完全不用缓存，高峰期要占用多少个数据库连接？
    is: peak * db_ms / 1000
    worked:
      en: "{{peak}} a second × {{db_ms}} ms = **{{peak * db_ms / 1000}}**. There are {{db_connections}}, so twice the database would do."
      zh: "每秒 {{peak}} 次 × {{db_ms}} 毫秒 = **{{peak * db_ms / 1000}}**。现在有 {{db_connections}} 个，扩容一倍就够了。"

scenario:
  instances: 4
  clients: {timeout: 1s}
  db: {rows: "{{rows}}", latency: "{{db_ms}}ms", pool: "{{db_connections}}"}
  redis: {ops_per_second: "{{shard_ops}}"}
  script:
    - {warm: "1..{{online}}"}
    - {read: "1..{{online}}", rate: "{{peak * hit_pct / 100}}", for: 3s, pick: uniform}
    - {read: "{{online + 1}}..{{rows}}", rate: "{{peak * (100 - hit_pct) / 100}}", for: 3s, pick: uniform}

choices:
  - cache
  - {id: shards, needs: cache, only: [1, 2, 3]}
  - {id: memory, needs: cache, only: [1gb, 2gb, 4gb]}
  - {id: replicas, needs: cache}
  - {id: l1, needs: cache}
  - l1-ttl
  - database
  - {id: ttl, needs: cache}
  - {id: write, needs: cache, only: [delete, delete-first, update, twice, log]}
  - {id: fills, needs: cache}
  - broadcast
  - {id: missed-deletes, needs: cache}
  - {id: herd, needs: cache}
start: {cache: "yes", l1: small}
prices:
  database: {en: A larger database, zh: 数据库扩容, costs: 600 * (db.pool / usual_pool - 1)}

goals: {errors % requests: ..0.1, p99_ms: ..50}
trials:
  - id: peak
    en: The peak hour
    zh: 高峰期
    story: {en: "{{peak}} checks a second.", zh: "每秒 {{peak}} 次校验。"}
    hint: {en: "The database is too small for every check. Cache them, or enlarge it.", zh: 数据库扛不住全部校验。要么加缓存，要么扩容。}
    lesson: why-cache
  - id: revoke
    en: Access is revoked
    zh: 收回权限
    story: {en: "An admin locks a busy user out, and that user keeps trying on every server.", zh: 管理员封禁了一个正在操作的用户，他还在各个实例上不停地重试。}
    hint: {en: "Some copy outlives the write. A message to another server, or a delete from the log, comes after \"done\".", zh: 写入返回之后，还有副本没清掉。发给其他实例的广播、订阅日志触发的删除，都发生在“操作成功”之后。}
    lesson: two-levels
    alone: true
    script:
      - {warm: 1}
      - {read: 1, rate: 200, for: 2s, scaled: false}
      - {at: 1s, write: 1}
    goals: {stale_reads: 0}
  - id: every-order
    en: In every order
    zh: 穷举所有顺序
    story: {en: "Two checks and a revocation, on two servers. The explorer tries every order of their steps.", zh: 两个实例上有两次校验和一次收回。穷举它们每一步的所有先后顺序。}
    hint: {en: "A slow reader can cache the old row after the delete. Waiting makes that rare; only refusing the fill makes it impossible.", zh: 慢的读请求会在删除之后把旧值写回缓存。多等一会儿只能降低概率，拒绝这次回填才能杜绝。}
    lesson: delete-order
    with: {instances: 2}
    explore: {property: stale-read}
    script: &race [{read: 1, instance: 2}, {write: 1, instance: 1}, {read: 1, instance: 2}]

par: {l1: "off", fills: lease}
also: {cache: "no", database: x2}

answer:
  en: |-
    The peak is {{peak}} checks a second, and the database can do {{db_qps}}. The people online need {{online * entry_bytes / 1e9}} GB, so one small Redis node is enough. The hard part is the requirement: once a revocation has returned, no check may pass. So I ask of each copy whether it can outlive that moment.

    A local cache can. Even with a broadcast, the message arrives after the write has returned, and it may be lost. So there is no local cache, though it would be the fastest thing here. For the same reason I do not delete from the binlog, which lags, and I do not read from a replica.

    That leaves one shared copy in Redis. The write commits, deletes the key, and only then says "done". One race remains. A check misses and reads the old row, the revocation commits and deletes, and then that check stores what it read. The user is back in until the TTL ends. A delayed second delete shortens this, but does not prevent it, and a short TTL is the same.

    So I use a lease. A reader takes a token from Redis before it queries, a delete destroys the token, and a fill without a valid token is refused, in one atomic script. A version check on the fill does the same job. I would be careful with singleflight too, since a check that begins after the revocation must not share a load that began before it.

    This holds as long as the delete itself succeeds, and I would say so. If Redis cannot be reached, the admin should be told that the revocation is not yet in force.

    I would also offer the plain alternative. The database is over its limit by only a half, so doubling it and having no cache is correct by construction. It costs more each month, and much less to reason about.
  zh: |-
    峰值是每秒 {{peak}} 次校验，数据库的上限是 {{db_qps}}。在线用户的数据只有 {{online * entry_bytes / 1e9}} GB，一个小规格的 Redis 节点就够。难点在需求：收回权限的操作一返回，任何校验都不能再通过。所以对每一份副本，我都要问：它会不会活过这个时刻？

    本地缓存会。就算有广播，消息也是在写入返回之后才到，还可能丢。所以尽管它最快，我也不用本地缓存。同样的道理，不靠订阅 binlog 删缓存，因为有延迟；也不读从库。

    这样只剩 Redis 里一份共享的副本。写请求先提交，再删缓存，删完才返回成功。但还有一个竞态：一次校验未命中，读到了旧的权限；这时收回操作提交并删了缓存；随后那次校验把脏数据写了回去。这个用户在 TTL 到期之前又有权限了。延迟双删只能缩短这段时间，不能杜绝，缩短 TTL 也一样。

    所以我用租约。读请求查库之前先从 Redis 领一个凭证，删除会让凭证作废，凭证无效的回填一律拒绝，校验和写入在一个 Lua 脚本里完成。回填时校验版本号也能达到同样的效果。singleflight 也要小心：收回之后才开始的校验，不能共用收回之前就开始的那次回源。

    这些都以删除成功为前提，这一点我会明说。如果连不上 Redis，就应该告诉管理员，这次收回还没有生效。

    我还会给出一个朴素的备选：数据库只超载了一半，扩容一倍、完全不用缓存，天然就是对的。每月多花一些钱，但省心得多。

twist:
  en: The auditors ask what happens if the delete does not reach Redis. A revocation that has returned must hold **even then**.
  zh: 审计提了个问题：如果删除命令没到 Redis 呢？现在要求，只要收回操作返回了，**即使删除失败**也必须生效。
  trials:
    - id: failed-delete
      en: A delete fails
      zh: 删除失败
      story: {en: "The same three requests, and now one delete may fail.", zh: 还是那三个请求，但其中一次删除可能失败。}
      hint: {en: "A retry comes later, and another server reads Redis before it. Which copy can you do without?", zh: 重试总要晚一步，别的实例在那之前就读了 Redis。想一想，哪份副本可以干脆不要？}
      lesson: what-to-cache
      with: {instances: 2}
      explore: {property: stale-read, faults: [failed-delete]}
      script: *race
  par: {cache: "no", database: x2}
  answer:
    en: The commit and the delete are in two systems, so one can happen without the other. Retries and leases only shorten the gap. Either the revocation fails whenever Redis does, or there is no second copy. At this size I would drop the cache, and double the database.
    zh: 提交和删除发生在两个系统里，总可能一个成功、一个失败。重试和租约都补不上这个空档。要么 Redis 一出故障就让收回操作失败，要么干脆不留第二份副本。以现在的规模，我会去掉缓存，把数据库扩容一倍。
