id: second-server
lesson: write-path
title:
  en: The other server
  zh: 另一个实例
goal:
  en: Two servers each have an L1, and leases are on. The writer is on server 1 (@1), and the reader on server 2 (@2). Leave an L1 holding v1.
  zh: 两个实例各有一层 L1，租约已经开启。写请求在实例 1（@1），读请求在实例 2（@2）。请让某个 L1 里留下 v1。

scenario:
  instances: 2
  cache: {l1: on, lease: on}
  script: [{warm: 1}, {read: 1, instance: 2}, {write: 1, instance: 1}]
par: 7

hints:
  - en: This one needs no trick.
    zh: 这一关不需要什么技巧。
  - en: Finish the read before the write begins.
    zh: 先走完读，再开始写。
why:
  en: It took no race at all. A delete reaches one server's L1, and the others never hear.
  zh: 这里根本没有竞态。删除只能清掉一个实例的 L1，别的实例完全不知情。

fixes:
  - en: take turns on each key
    zh: 同一个 key 串行执行
    with: {cache.serialize: on}
    holds: false
    why:
      en: Each server takes turns only with itself.
      zh: 串行只在各自的实例内部有效。
  - en: broadcast the delete
    zh: 广播删除
    with: {cache.broadcast: on}
    holds: true
    why:
      en: The message clears the other L1, and voids any backfill on its way there.
      zh: 广播会清掉另一个 L1，正在路上的回填也随之作废。
  - en: broadcast, and one message may be lost
    zh: 广播，但可能丢一条
    with: {cache.broadcast: on, explore.faults: [lost-broadcast]}
    holds: false
    why:
      en: Pub/sub delivers at most once, so L1's TTL is still the only bound.
      zh: 发布订阅最多投递一次，所以唯一的保证仍然是 L1 的 TTL。
