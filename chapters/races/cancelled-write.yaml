id: cancelled-write
lesson: hardening
title:
  en: The caller hangs up
  zh: 写到一半，调用方走了
goal:
  en: The row is cached, and there is one writer. Its UPDATE and its DEL both run on its caller's context. Once it has begun, you may make the caller leave. End with v1 in Redis and v2 in the DB.
  zh: 数据已经缓存，只有一个写请求，它的 UPDATE 和 DEL 都用调用方的 context。你可以让调用方中途离开。请让数据库变成 v2，而 Redis 里留下 v1。

scenario:
  cache: {detach_delete: off}
  explore: {faults: [caller-leaves]}
  script: [{warm: 1}, {write: 1}]
par: 4

hints:
  - en: Once the caller has left, no new call is sent on its context. A write that has reached the DB still commits.
    zh: 调用方一走，用它的 context 就再也发不出新的调用；已经发到数据库的写却照样提交。
  - en: UPDATE and COMMIT; then the caller leaves; then the DEL.
    zh: 先 UPDATE、COMMIT，再让调用方离开，最后 DEL。
why:
  en: Nothing was down. A user closed a tab, and that cancelled the second half of a write whose first half could not be undone.
  zh: 什么故障都没有。用户只是关了个页面，写操作的后一半就被取消了，而前一半已经撤不回来。

fixes:
  - en: delete twice
    zh: 延迟双删
    with: {cache.write: double-delete}
    holds: true
    why:
      en: The second delete runs on a timer, which no caller can cancel. Until it fires, readers get v1.
      zh: 第二次删除由定时器执行，调用方取消不了。不过在那之前，读到的都是 v1。
  - en: a lease on the fill
    zh: 回填时校验租约
    with: {cache.lease: on}
    holds: false
    why:
      en: A lease guards fills. This v1 was cached already, and the DEL never left the server.
      zh: 租约只管回填。这个 v1 早就在缓存里，而 DEL 根本没发出去。
  - en: detach the delete from its caller
    zh: 删除不随调用方取消
    with: {cache.detach_delete: on}
    holds: true
    why:
      en: After the commit, the delete is owed to every later reader, whether or not this caller waits.
      zh: 事务一旦提交，后面所有的读请求都指望这次删除，不管调用方还等不等，都得执行。
