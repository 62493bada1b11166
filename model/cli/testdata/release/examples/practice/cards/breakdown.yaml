topic: floods
cards:
  - id: own-breakdown
    lesson: breakdown
    points:
      - {en: One hot key expires, zh: 一个热点 key 过期}
      - {en: Every reader runs the same query, zh: 所有请求都去查同一行}
      - {en: Singleflight leaves one query a server, zh: singleflight 让每个实例只查一次}
