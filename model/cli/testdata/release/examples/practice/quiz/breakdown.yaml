lesson: breakdown
questions:
  - id: own-l1
    step: l1
    en: A hot key is in L1 and is read all the time. What happens when its L1 TTL ends?
    zh: 热点 key 在 L1 里，一直有请求在读。L1 的 TTL 到了会怎样？
    why: {en: A hit does not extend a TTL., zh: 命中不会续期。}
    options:
      - {right: true, en: It expires all the same, zh: 照样过期}
      - en: The hits keep it alive
        zh: 一直命中就不会过期
        why: {en: "Hits protect it from eviction, not from expiry.", zh: 命中只能让它不被淘汰，挡不住过期。}

  - id: own-fleet
    step: fleet
    scenario: {cache: {singleflight: on}, script: [{read: 1, count: 200}]}
    draw: [{instances: 2..9}, {script.1.count: [90, 200, 450]}]
    en: "{{script.1.count}} readers miss one key on {{instances}} servers with singleflight. How many queries?"
    zh: "{{instances}} 个实例都开了 singleflight，{{script.1.count}} 个请求同时未命中同一个 key。查几次库？"
    number: {of: db_queries}
    why: {en: "Each server has its own leader: {{db_queries}}.", zh: "每个实例各回源一次，共 {{db_queries}} 次。"}
