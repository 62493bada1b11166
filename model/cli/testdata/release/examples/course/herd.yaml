id: herd
title: {en: A small herd, zh: 一次小小的击穿}
scenario:
  script: [{read: 1, count: 50}]
runs:
  naive: {expect: {db_queries: 50}}
  fixed: {with: {cache.singleflight: true}, expect: {db_queries: 1}}
steps:
  - run: naive
    show: {chart: db_in_flight}
    en: "{{requests}} readers miss together, and all of them query."
    zh: "{{requests}} 个请求同时未命中，全都去查库了。"
  - id: shared
    run: fixed
    show: {table: [naive, fixed], columns: [db_queries, shared]}
    code: Aside.loadOnce
    predict:
      en: With singleflight on, how many queries are there?
      zh: 打开 singleflight 之后，会查几次库？
      of: db_queries
      options:
        - {is: 1, en: just one, zh: 只有一次}
        - {is: 2.., en: more than one, zh: 不止一次}
    en: "{{naive.db_queries}} queries became {{db_queries}}."
    zh: "{{naive.db_queries}} 次查询变成了 {{db_queries}} 次。"
