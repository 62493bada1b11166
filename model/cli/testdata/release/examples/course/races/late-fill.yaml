id: late-fill
title: {en: A late fill, zh: 迟到的回填}
goal: {en: Leave the old row in Redis., zh: 让 Redis 里留下旧值。}
scenario: {script: [{read: 1}, {write: 1}]}
par: 7
hints: [{en: Let the reader fill last., zh: 让读请求最后回填。}]
why: {en: The delete came before the fill., zh: 删除发生在回填之前。}
fixes:
  - {en: a lease, zh: 租约, with: {cache.lease: on}, holds: true, why: {en: The delete voids it., zh: 删除会让租约作废。}}
