# A small brief with one of everything, for the tests of the round's screens. Its choices and prices are its own.
id: canteen
title: {en: A canteen's menu, zh: 食堂菜单}
pitch: {en: The menu page falls over at noon. Design a cache for it., zh: 一到中午，菜单页就挂。请你给它设计缓存。}
scale: 10
figures: {diners: 2500, refresh_s: 5, rows: 1000, entry_bytes: 2000, stale_s: 15, peak: diners / refresh_s}
budget: 200

asks: 2
questions:
  - id: traffic
    en: How many people eat here?
    zh: 有多少人吃饭？
    answer: {en: "**{{diners}}**, who each look every {{refresh_s}} seconds.", zh: "**{{diners}}** 人，每人每 {{refresh_s}} 秒看一次。"}
    why: {en: It gives the peak., zh: 峰值由它算出。}
  - id: stale
    en: Who changes the menu?
    zh: 菜单由谁来改？
    answer: {en: "The cook, straight in the database. It may be {{stale_s}} seconds late.", zh: "厨师直接改库，最多可以晚 {{stale_s}} 秒。"}
    why: {en: It bounds the TTL., zh: 它决定了 TTL 的上限。}
    warns: soup
  - id: food
    en: Is the food good?
    zh: 饭菜好吃吗？
    answer: {en: On Fridays., zh: 周五还行。}
    why: {en: The cache does not care., zh: 缓存不关心这个。}
estimates:
  - id: peak
    label: {en: Reads a second, zh: 峰值 QPS}
    en: How many reads come in a second?
    zh: 每秒有多少次读？
    is: peak
    worked: {en: "{{diners}} ÷ {{refresh_s}} = {{peak}}.", zh: "{{diners}} ÷ {{refresh_s}} = {{peak}}。"}
    measured: {trial: noon, is: reads * scale, en: in the trial, zh: 考验中的读请求}
  - id: size
    label: {en: Size, zh: 数据量}
    en: How many MB are {{rows}} dishes of {{entry_bytes}} bytes?
    zh: "{{rows}} 道菜，每道 {{entry_bytes}} 字节，一共多少 MB？"
    is: rows * entry_bytes / 1e6
    unit: MB
    worked: {en: "{{rows}} × {{entry_bytes}} bytes.", zh: "{{rows}} × {{entry_bytes}} 字节。"}

scenario:
  instances: 2
  db: {rows: "{{rows}}", latency: 200ms, pool: 20, timeout: 500ms}
choices:
  - id: life
    group: &basics {en: Basics, zh: 基本}
    en: Life of a key
    zh: key 的寿命
    help: {en: How long Redis keeps a row., zh: 一行数据在 Redis 里留多久。}
    options:
      long: {en: 1 hour, zh: 1 小时, with: {cache.ttl: 1h}}
      short: {en: 10 seconds, zh: 10 秒, with: {cache.ttl: 10s}}
  - {id: merge, group: &guards {en: Guards, zh: 防护}, en: Merge loads, zh: 合并回源, lesson: breakdown, help: {en: One query for a key., zh: 一个 key 只查一次库。}, with: {cache.singleflight.forget: on}}
  - {id: lease, group: *guards, en: Leases, zh: 租约, lesson: delete-order, help: {en: Refuses a late fill., zh: 拒绝迟到的回填。}, with: {cache.lease: on}}
  - {id: nulls, group: *guards, en: Cache absence, zh: 缓存空值, lesson: penetration, help: {en: Remembers absent ids., zh: 记住不存在的 id。}, with: {cache.null_ttl: 30s}}
  - id: news
    group: &writes {en: Writes, zh: 写入}
    en: On a write
    zh: 写入策略
    help: {en: How the cache hears of a change., zh: 数据变了，缓存怎么知道。}
    options:
      delete: {en: delete, zh: 删缓存}
      log: {en: follow the log, zh: 订阅 binlog, with: {cache.write: change-log}}
      behind: {en: write-behind, zh: 异步写回, with: {cache.write: write-behind}}
  - {id: breaker, group: *writes, needs: news, en: Breaker, zh: 熔断器, help: {en: Skips a dead Redis., zh: 绕开挂掉的 Redis。}, with: {cache.breaker.open_for: 2s}}
prices:
  singleflight: {en: Singleflight, zh: singleflight, costs: 40 * cache.singleflight}
  lease: {en: Leases, zh: 租约, costs: 100 * cache.lease}
  nulls: {en: Absence, zh: 缓存空值, costs: 20 * (cache.null_ttl > 0)}
  change-log: {en: Log follower, zh: binlog 订阅, costs: '300 * (cache.write == "change-log")'}
  nodes: {en: Redis, zh: Redis, costs: 10}
  memory: {en: Memory, zh: 内存, costs: 0}
rules:
  - {refuse: cache.breaker, en: the canteen has nobody to run a breaker, zh: 食堂没有人会维护熔断器}

goals: {errors % requests: 0}
trials:
  - id: noon
    en: Noon
    zh: 中午
    story: {en: Everyone opens the menu at once., zh: 所有人同时打开菜单。}
    hint: {en: They all miss the same key., zh: 他们未命中的是同一个 key。}
    lesson: breakdown
    script: [{read: 1, rate: "{{peak}}", for: 1s}]
  - id: soup
    en: The soup runs out
    zh: 汤卖完了
    story: {en: The cook changes the menu., zh: 厨师改了菜单。}
    hint: {en: Nothing deletes the key., zh: 没有人去删这个 key。}
    lesson: write-strategies
    script:
      - {read: 1, rate: 1, for: 30s, scaled: false}
      - {at: 1s, write: 1, bypass: true}
    goals: {stalest_s: "..{{stale_s}}"}
  - id: orders
    en: In every order
    zh: 穷举所有顺序
    story: {en: A read and a write at once., zh: 一次读和一次写同时发生。}
    hint: {en: A slow reader caches the old row., zh: 慢的读请求会把旧值写回缓存。}
    lesson: delete-order
    explore: {property: ends-stale}
    script: [{read: 1}, {write: 1}]

par: {life: short, merge: "on", lease: "on"}
also: {life: short, merge: "on", lease: "on", nulls: "on"}
answer:
  en: One key takes {{peak}} reads a second, so I merge its loads. Nothing tells the cache of a change, so the TTL is under {{stale_s}} seconds.
  zh: 一个 key 每秒被读 {{peak}} 次，所以合并回源。菜单变了没有人通知缓存，所以 TTL 小于 {{stale_s}} 秒。
twist:
  en: People queue for soup that is gone. The menu may now be **{{stale_s}} seconds** late.
  zh: 大家排了半天队，汤却早就没了。现在菜单最多只能晚 **{{stale_s}} 秒**。
  figures: {stale_s: 2}
  budget: 500
  par: {news: log}
  answer: {en: Follow the change log., zh: 订阅 binlog 删缓存。}
