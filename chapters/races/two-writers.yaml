id: two-writers
lesson: delete-order
title:
  en: Two writers
  zh: 两个写请求
goal:
  en: Each writer updates the DB, and then SETs its new value in the cache. There is no reader. Leave Redis holding an older version than the DB.
  zh: 每个写请求先更新数据库，再把自己的新值写进缓存。没有读请求。请让 Redis 里的版本比数据库的旧。

scenario:
  cache: {write: db-then-update}
  script: [{warm: 1}, {write: 1, count: 2}]
par: 6

hints:
  - en: The DB and Redis need not see the writers in the same order.
    zh: 数据库和 Redis 看到的先后顺序可以不一样。
  - en: The first to commit should be the last to SET.
    zh: 让先提交的那个最后 SET。
why:
  en: The DB ordered the commits, and nothing ordered the SETs. The last SET won, and it carried the older version.
  zh: 提交的顺序由数据库保证，SET 的顺序却没人管。最后一次 SET 说了算，而它带的是旧版本。

fixes:
  - en: delete instead
    zh: 改成删缓存
    with: {cache.write: db-then-delete}
    holds: true
    why:
      en: Deletes carry no value, so their order does not matter.
      zh: 删除不带值，先后顺序无关紧要。
  - en: a lease on the fill
    zh: 回填时校验租约
    with: {cache.lease: on}
    holds: false
    why:
      en: Each writer's DEL voids readers' leases, but its own SET is unchecked.
      zh: 写请求的 DEL 只作废读请求的租约，它自己的 SET 不受校验。
  - en: a version check
    zh: 校验版本号
    with: {cache.version_check: on}
    holds: true
    why:
      en: Redis remembers the highest version, and refuses a lower one.
      zh: Redis 记着最高的版本号，更低的一律拒绝。
