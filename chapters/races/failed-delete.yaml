id: failed-delete
lesson: delete-order
title:
  en: A delete that fails
  zh: 删除失败
goal:
  en: The row is cached, and there is one writer. You may also make one DEL fail. Leave Redis holding v1.
  zh: 数据已经缓存，只有一个写请求。你还可以让一次 DEL 失败。请让 Redis 里留下 v1。

scenario:
  explore: {faults: [failed-delete]}
  script: [{warm: 1}, {write: 1}]
par: 4

hints:
  - en: A fault is a move like any other.
    zh: 故障和别的步骤一样，也是一步。
  - en: Play the fault before the writer's DEL.
    zh: 在写请求 DEL 之前触发故障。
why:
  en: The commit and the delete are in two systems, with no transaction round them. One happened and the other did not.
  zh: 提交和删除发生在两个系统里，没有事务把它们包在一起。一个成了，另一个没成。

fixes:
  - en: a lease on the fill
    zh: 回填时校验租约
    with: {cache.lease: on}
    holds: false
    why:
      en: A lease guards fills. This v1 was cached already, and only a delete removes it.
      zh: 租约只管回填。这个 v1 早就在缓存里，只能靠删除清掉。
  - en: retry from a queue
    zh: 放入队列重试
    with: {cache.retry_deletes: 1s}
    holds: true
    why:
      en: The delete is tried until it works. A real queue must also survive a restart.
      zh: 删除会一直重试到成功。真实的队列还得扛得住重启。
  - en: delete from the change log
    zh: 订阅变更日志来删
    with: {cache.write: change-log}
    holds: false
    why:
      en: The log says what to delete. That delete can fail just the same, so it needs retries too.
      zh: 日志只是告诉你该删什么，删除本身照样会失败，仍然需要重试。
