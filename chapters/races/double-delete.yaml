id: double-delete
lesson: delete-order
title:
  en: Update, delete twice
  zh: 先更新，再延迟双删
goal:
  en: The writer updates, deletes, and sets a timer to delete again 500 ms later. The timer is yours to move too. Leave Redis holding v1.
  zh: 写请求更新、删除，再定一个 500 ms 的定时器删第二次。定时器也由你来调度。请让 Redis 里留下 v1。

scenario:
  cache: {write: double-delete, second_delete: 500ms}
  script: [{read: 1}, {write: 1}]
par: 8

hints:
  - en: The timer waits 500 ms. How long may the reader wait?
    zh: 定时器等 500 ms。读请求可以等多久？
  - en: Hold the reader's SET until the timer has fired.
    zh: 等定时器触发之后，再让读请求 SET。
why:
  en: The reader stalled for longer than the delay. A second delete is a bet on how slow a reader can be.
  zh: 读请求卡得比延迟还久。第二次删除，赌的是读请求最慢能有多慢。

fixes:
  - en: assume that no request pauses over 499 ms
    zh: 假设请求最多卡 499 ms
    with: {explore.max_pause: 499ms}
    holds: true
    why:
      en: No reader can now outwait the timer. But that is an assumption, and no code enforces it.
      zh: 这样就没有读请求能等过定时器了。但这只是假设，没有任何代码来保证。
  - en: assume that no request pauses over 500 ms
    zh: 假设请求最多卡 500 ms
    with: {explore.max_pause: 500ms}
    holds: false
    why:
      en: Once a pause can equal the delay, the race is back. That is the exact line.
      zh: 只要卡顿能达到延迟的长度，问题就回来了。分界线正好在这里。
  - en: a lease on the fill
    zh: 回填时校验租约
    with: {cache.lease: on}
    holds: true
    why:
      en: It needs no assumption about time, and no second delete either.
      zh: 它不依赖任何时间上的假设，连第二次删除也不需要。
