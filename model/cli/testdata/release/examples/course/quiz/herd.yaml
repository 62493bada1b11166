lesson: herd
questions:
  - id: herd-servers
    step: shared
    en: 50 readers miss one key together, on 2 servers with singleflight. How many queries?
    zh: 2 个实例都开了 singleflight，50 个请求同时未命中同一个 key，会查几次库？
    scenario: {instances: 2, cache: {singleflight: on}, script: [{read: 1, count: 50}]}
    number: {of: db_queries}
    why: {en: Singleflight works within one server., zh: singleflight 只在单个实例内生效。}
