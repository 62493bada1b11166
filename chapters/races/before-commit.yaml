id: before-commit
lesson: delete-order
title:
  en: DEL before COMMIT
  zh: 提交之前就删
goal:
  en: The writer updates first and deletes second, but inside its transaction. The row is cached. Leave Redis holding v1.
  zh: 写请求确实是先更新、后删除，只不过删除写在了事务里面。数据已经缓存。请让 Redis 里留下 v1。

scenario:
  cache: {write: delete-in-transaction}
  script: [{warm: 1}, {read: 1}, {write: 1}]
par: 7

hints:
  - en: Until the COMMIT, what does everyone else see?
    zh: 在 COMMIT 之前，别人看到的是什么？
  - en: Stop the writer between its DEL and its COMMIT, and run the reader.
    zh: 让写请求停在 DEL 和 COMMIT 之间，再让读请求走。
why:
  en: An UPDATE is invisible until it commits. So a delete inside the transaction is a delete first, however the code reads.
  zh: UPDATE 在提交之前对别人不可见。所以不管代码看起来怎样，在事务里删缓存就等于先删缓存。

fixes:
  - en: a lease on the fill
    zh: 回填时校验租约
    with: {cache.lease: on}
    holds: false
    why:
      en: The lease is taken after the delete, so nothing destroys it.
      zh: 租约是在删除之后领的，没有谁来作废它。
  - en: delete after the commit
    zh: 提交之后再删
    with: {cache.write: db-then-delete}
    holds: true
    why:
      en: A reader can now miss only once v2 is visible. That is because the row began cached; if not, it is the slow reader again.
      zh: 现在读请求只有在 v2 可见之后才可能未命中。前提是数据一开始就在缓存里，否则又回到慢读请求那一关。
  - en: delete from the change log
    zh: 订阅变更日志来删
    with: {cache.write: change-log}
    holds: true
    why:
      en: Here a change is logged only once it is visible, so its delete cannot come early. Until it comes, reads are stale.
      zh: 这里的变更可见之后才进日志，删除不会提前；但删除到来之前，仍会读到旧值。
