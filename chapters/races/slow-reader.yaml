id: slow-reader
lesson: delete-order
title:
  en: The slow reader
  zh: 慢读请求
goal:
  en: Now the writer updates the DB first, as the textbooks advise, and the key is not cached. Leave Redis holding v1 all the same.
  zh: 现在写请求按教科书的建议，先更新数据库再删缓存，而且 key 还没有被缓存。请照样让 Redis 里留下 v1。

scenario:
  script: [{read: 1}, {write: 1}]
par: 7

hints:
  - en: What the reader has read, it can carry for as long as you like.
    zh: 读请求查到数据后，可以拖任意久再回填。
  - en: SELECT first; then the whole write; then the reader's SET.
    zh: 先 SELECT，再走完整个写操作，最后才让读请求 SET。
why:
  en: The reader read v1, and slept through the update and the delete. Its fill came last, so it stayed.
  zh: 读请求读到 v1 之后，一直等到更新和删除都结束才回填。它是最后一个动手的，旧值就留了下来。

fixes:
  - en: delete twice
    zh: 延迟双删
    with: {cache.write: double-delete}
    holds: false
    why:
      en: The reader only has to sleep through the second delete too.
      zh: 读请求只要连第二次删除也一起等过去就行。
  - en: a lease on the fill
    zh: 回填时校验租约
    with: {cache.lease: on}
    holds: true
    why:
      en: The delete destroys the reader's lease, so Redis refuses the fill.
      zh: 删除会作废读请求的租约，Redis 随后拒绝回填。
  - en: update the cache instead
    zh: 改成更新缓存
    with: {cache.write: db-then-update}
    holds: false
    why:
      en: The reader's v1 lands on top of the writer's v2.
      zh: 读请求的 v1 会盖掉写请求的 v2。
