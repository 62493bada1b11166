id: breaker-open
lesson: breaker
title:
  en: The open breaker
  zh: 熔断期间的删除
goal:
  en: Redis has just recovered, and still holds v1, but the breaker is open. Its timer, after which it goes half-open, is yours to move. Make a read that begins after the write has finished return v1.
  zh: Redis 刚刚恢复，里面还是 v1，而熔断器仍处于打开（Open）状态；倒计时由你控制，结束后进入半开（Half-Open）。请让一个在写完成之后才开始的读，拿到 v1。

scenario:
  cache: {breaker: {failures: 1}}
  explore: {property: stale-read, faults: [breaker-timer]}
  script:
    - {warm: 1}
    - {redis: down, setup: true}
    - {get: other, setup: true}
    - {redis: up, setup: true}
    - {read: 1}
    - {write: 1}
par: 4

hints:
  - en: What does Delete do while the breaker is open?
    zh: 熔断器打开时，Delete 会做什么？
  - en: The whole write; then the timer; then the read.
    zh: 先走完写操作，再结束倒计时，最后读。
why:
  en: The breaker skipped the delete, and called it a success. Then it let reads back into a Redis that had missed the news.
  zh: 熔断器跳过了删除，却返回成功；恢复后，读请求又读到了 Redis 里没删掉的旧值。

fixes:
  - en: retry from a queue
    zh: 放入队列重试
    with: {cache.retry_deletes: 1s}
    holds: false
    why:
      en: The retry comes in the end, but a read can get to Redis first.
      zh: 重试终究会来，但读请求可能抢在它前面。
  - en: replay missed deletes before reading
    zh: 读之前先补做删除
    with: {cache.replay_deletes: on}
    holds: true
    why:
      en: This server does not read Redis while it owes a delete. Other servers would.
      zh: 只要还欠着删除，这个实例就不读 Redis。不过别的实例还是会读。
