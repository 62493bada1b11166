id: scores
title: {en: Live scores, zh: 比分直播}
pitch: {en: Our score page falls over during big matches. Design a cache for it., zh: 一到焦点比赛，比分页就挂。请你给它设计缓存。}
scale: 10
figures:
  fans: 15000
  refresh_s: 5
  rows: 1000
  entry_bytes: 2000
  stale_s: 15
  peak: fans / refresh_s
budget: 550

asks: 2
questions:
  - id: traffic
    en: How many people watch?
    zh: 有多少人在看？
    answer: {en: "{{fans}}, and each page reloads every {{refresh_s}} seconds.", zh: "{{fans}} 人，页面每 {{refresh_s}} 秒刷新一次。"}
    why: {en: It gives the peak., zh: 峰值由它算出。}
  - id: stale
    en: How late may a score be?
    zh: 比分最多可以晚多久？
    answer: {en: "{{stale_s}} seconds. A feed writes it straight to the database.", zh: "{{stale_s}} 秒。比分由数据源直接写库。"}
    why: {en: It bounds the TTL., zh: 它决定了 TTL 的上限。}
    warns: goal
  - id: sport
    en: Which sport is it?
    zh: 是什么比赛？
    answer: {en: Football., zh: 足球。}
    why: {en: The cache does not care., zh: 缓存不关心这个。}
estimates:
  - id: peak
    label: {en: Reads a second, zh: 峰值 QPS}
    en: How many reads come in a second?
    zh: 每秒有多少次读？
    is: peak
    worked: {en: "{{fans}} ÷ {{refresh_s}} = {{peak}}.", zh: "{{fans}} ÷ {{refresh_s}} = {{peak}}。"}
    measured: {trial: kick-off, is: reads / 2 * scale, en: in the trial, zh: 考验中的读请求}

scenario:
  instances: 2
  db: {rows: "{{rows}}", latency: 100ms, pool: 40, timeout: 500ms}
choices: [memory, ttl, {id: write, only: [delete, log]}, herd, l1, l1-ttl, bloom]

goals: {errors % requests: 0, p99_ms: ..250}
trials:
  - id: kick-off
    en: Kick-off
    zh: 开球
    story: {en: Everyone opens one match at once., zh: 所有人同时打开同一场比赛。}
    hint: {en: They all miss the same key., zh: 他们未命中的是同一个 key。}
    lesson: breakdown
    script: [{read: 1, rate: "{{peak}}", for: 2s}]
  - id: goal
    en: A goal
    zh: 进球
    story: {en: The feed changes the score., zh: 数据源更新了比分。}
    hint: {en: Nothing deletes the key., zh: 没有人去删这个 key。}
    lesson: write-strategies
    script:
      - {read: 1, rate: 2, for: 40s, scaled: false}
      - {at: 1s, write: 1, bypass: true}
    goals: {stalest_s: "..{{stale_s}}"}

par: {ttl: 10s, herd: flight}
also: {ttl: 10s, herd: lock, write: log}
answer:
  en: One key takes {{peak}} reads a second, so I merge its loads with singleflight. Nothing tells the cache of a goal, so the TTL must be under {{stale_s}} seconds.
  zh: 一个 key 每秒被读 {{peak}} 次，所以用 singleflight 合并回源。进球时没有人通知缓存，所以 TTL 必须小于 {{stale_s}} 秒。
twist:
  en: Fans hear the neighbours cheer first. A score may now be {{stale_s}} seconds late.
  zh: 球迷抱怨邻居都欢呼了，比分还没变。现在最多只能晚 {{stale_s}} 秒。
  figures: {stale_s: 2}
  par: {write: log}
  answer: {en: Follow the change log., zh: 订阅 binlog 删缓存。}
