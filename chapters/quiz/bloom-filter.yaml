lesson: bloom-filter
questions:
  - id: bloom-filter-memory
    step: sizing
    understood: [cache.bloom]
    scenario:
      cache: {bloom: {holds: db-keys, expected: 100000, false_positive: 0.01}}
      script: [{read: 1}]
    draw: [{cache.bloom.expected: [50000, 100000, 200000, 500000, 800000]}]
    number: {of: bloom_kb, within: 10%, unit: KB}
    en: >-
      A Bloom filter for 1% false positives takes about 1.2 MB for a million 8-byte ids. Yours
      is for {{cache.bloom.expected}} URLs of 80 bytes each, also at 1%. About how many KB
      does it take?
    zh: 误判率 1% 的布隆过滤器，装一百万个 8 字节的 id 约需 1.2 MB。现在要装 {{cache.bloom.expected}} 个 80 字节的 URL，误判率同样是 1%，大约需要多少 KB？
    why:
      en: >-
        Keys are hashed, not stored, so their length does not matter. At 1% each takes about
        9.6 bits, or 1.2 bytes: {{bloom_kb}} KB for {{cache.bloom.expected}} keys.
      zh: key 只参与哈希，本身并不保存，所以长短无关。误判率 1% 时每个 key 约占 9.6 位，即 1.2 字节，{{cache.bloom.expected}} 个就是 {{bloom_kb}} KB。

  - id: bloom-filter-per-server
    step: fleet
    understood: [cache.ttl, cache.bloom]
    scenario:
      instances: 3
      db: {rows: 50}
      cache: {ttl: 1h, bloom: {holds: cached-keys, warmup: 0, expected: 100000}}
      script: [{read: 1..50, count: 2800, rate: 20}]
    draw: [{instances: [3, 7, 9]}, {db.rows: [20, 50, 100], script.1.read: [1..20, 1..50, 1..100]}]
    number: {of: db_queries, within: 2%}
    en: >-
      {{instances}} servers share an empty Redis. Each has its own Bloom filter of the keys
      that it has cached, and treats a rejection as a miss. Each reads the same {{db.rows}}
      rows several times; no reads overlap, and nothing expires. How many DB queries in all?
    zh: "{{instances}} 个实例共用一个空的 Redis。每个实例各有一个布隆过滤器，只记自己缓存过的 key，被拦下就按未命中处理。每个实例都把同样的 {{db.rows}} 条数据读了好几遍，请求互不重叠，也没有过期。一共查库多少次？"
    why:
      en: >-
        A server's filter hides what the others put in Redis, so each loads every row once for
        itself: {{instances}} × {{db.rows}} = {{db_queries}}. With no filter at all it would
        be {{db.rows}}.
      zh: 别的实例写进 Redis 的数据，都被本实例的过滤器挡住了，于是每个实例都要各自回源一遍：{{instances}} × {{db.rows}} = {{db_queries}}。不用过滤器反而只要 {{db.rows}} 次。

  - id: bloom-filter-verdicts
    step: test
    diagnostic: penetration
    en: >-
      In a Bloom filter, bits 1, 4, 6 and 9 are set, and no others. Key x hashes to bits 1, 4
      and 9. Key y hashes to bits 4, 6 and 7. What do you know?
    zh: 一个布隆过滤器里，只有第 1、4、6、9 位是 1。x 哈希到第 1、4、9 位，y 哈希到第 4、6、7 位。可以得出什么结论？
    options:
      - en: x may have been added; y certainly was not
        zh: x 可能加入过，y 一定没加入过
        right: true
      - en: x was certainly added; y certainly was not
        zh: x 一定加入过，y 一定没加入过
        why:
          en: A bit does not say who set it. Other keys may have set 1, 4 and 9 between them.
          zh: 位上没有记是谁置的 1。第 1、4、9 位可能是别的几个 key 凑出来的。
      - en: x may have been added, and so may y
        zh: x 可能加入过，y 也可能加入过
        why:
          en: Two bits in three is no partial match. Adding y would have set bit 7 too.
          zh: 三位里中了两位也不算数。y 要是加入过，第 7 位必然是 1。
      - en: x was certainly added; y may have been
        zh: x 一定加入过，y 可能加入过
        why:
          en: That has it backwards. The filter can be sure of "no", and never of "yes".
          zh: 说反了。过滤器能确定的是“没有”，而不是“有”。
    why:
      en: >-
        Adding a key sets all of its bits, and no bit is ever cleared, so one 0 proves "never
        added". Keys share bits, so all 1s proves only "maybe".
      zh: 加入一个 key 会把它的每一位都置 1，而且位从不清零，所以有一个 0 就一定没加入过。位是共用的，所以全是 1 只能说明“可能”。

  - id: bloom-filter-clear-bits
    step: no-delete
    en: >-
      To keep a Bloom filter of the DB's ids tidy, a colleague clears an id's bits whenever
      its row is deleted. What follows?
    zh: 布隆过滤器里装着数据库的 id。为了不留垃圾，同事在删除数据时，把这个 id 对应的几位清零了。后果是什么？
    options:
      - en: Some rows that still exist are rejected too
        zh: 一些仍然存在的数据也会被拦下
        right: true
      - en: More absent ids get through to the DB
        zh: 更多不存在的 id 会漏到数据库
        why:
          en: Fewer 1s let fewer ids through. The harm is on the other side.
          zh: 1 变少了，能通过的 id 只会更少。问题出在另一头。
      - en: The deleted id still passes the filter
        zh: 被删的 id 仍然能通过过滤器
        why:
          en: That is what happens if you leave the bits alone. With them cleared, it is rejected.
          zh: 不动那几位才会这样。清零之后，它确实会被拦下。
      - en: Only the deleted id is affected
        zh: 只有被删的那个 id 受影响
        why:
          en: That would need each key to own its bits. In a well-filled filter, many are shared.
          zh: 那得每个 key 独占自己的位才行。装得较满时，很多位都是共用的。
    why:
      en: >-
        Other keys share those bits, and one 0 rejects a key. So the filter loses its one
        promise, of no false negatives. Rebuild it, or use a counting or cuckoo filter.
      zh: 别的 key 也在用这些位，而只要有一位是 0 就会被拦。过滤器唯一的保证“不漏判”就没了。应该定期重建，或者改用计数布隆、布谷鸟过滤器。

  - id: bloom-filter-outgrown
    step: overfill
    scenario:
      db: {rows: 10000}
      cache: {bloom: {holds: db-keys, expected: 2000, false_positive: 0.01}}
      script: [{read: 100001..102000, rate: 1000}]
    runs:
      absent: {expect: {bloom.pass % requests: 79..87}}
      real: {with: {script: [{read: 1..2000, rate: 1000}]}, expect: {bloom_rejects: 0}}
    en: >-
      A plain Bloom filter was sized for a million ids at 1% false positives. The table has
      grown, and it now holds five million. How does it behave?
    zh: 一个普通的布隆过滤器按一百万个 id、1% 的误判率设计。表越来越大，现在已经装了五百万个。它的表现会怎样？
    options:
      - en: It passes over 80% of absent ids
        zh: 不存在的 id 有八成以上被放行
        right: true
      - en: It passes about 5% of absent ids
        zh: 不存在的 id 约有 5% 被放行
        why:
          en: >-
            The rate is not linear. It is the share of bits that are 1, to the power of the
            number of hashes.
          zh: 误判率不是线性增长的，它等于“为 1 的位所占比例”的 k 次方，k 是哈希个数。
      - en: It begins to reject the oldest ids
        zh: 最早加入的 id 开始被拦下
        why:
          en: A filter evicts nothing. Bits stay set, so an id that was added always passes.
          zh: 过滤器不会淘汰。位一旦置 1 就不再变，加入过的 id 永远能通过。
      - en: It grows, and stays close to 1%
        zh: 它会自动扩容，误判率保持在 1%
        why:
          en: A plain filter is a fixed array, and has no keys to rehash into a larger one. RedisBloom grows by stacking more filters.
          zh: 普通的布隆过滤器是定长的位数组，又没保存 key，无法重新哈希来扩容。RedisBloom 的扩容是再叠加一个过滤器。
    why:
      en: >-
        Nearly every bit is 1 by now. A filter overfilled fivefold passed
        {{bloom.pass % requests}} of absent ids in a run, and reported no error. Size for
        growth, and watch the rate.
      zh: 这时几乎每一位都是 1 了。实测装到五倍的过滤器放行了 {{bloom.pass % requests}} 的不存在的 id，而且不会报任何错。容量要留余量，误判率要监控。

  - id: bloom-filter-two-settings
    step: warm-up-zero
    scenario:
      cache: {bloom: {holds: cached-keys, warmup: 0}}
      script: [{warm: 1..200}, {at: 1s, restart: 1}, {at: 2s, read: 1..200, count: 400, rate: 100}]
    expect: {errors: 0, db_queries: 200, redis_hits: 200}
    en: >-
      A server keeps a Bloom filter of the keys that it has cached; a rejection counts as a
      miss. It is sized for 1% false positives, and passes everything until it holds 100 keys
      (its warm-up). Which are true?
    zh: 实例在内存里用布隆过滤器记录自己缓存过的 key，被拦下就按未命中处理。误判率设为 1%；预热阈值是 100，即攒够 100 个 key 之前一律放行。哪些说法是对的？
    options:
      - en: The 1% trades memory against wasted Redis GETs
        zh: 1% 是在内存和白发的 GET 之间做取舍
        right: true
      - en: The warm-up keeps Redis in use just after a restart
        zh: 预热阈值让实例刚重启时还能用上 Redis
        right: true
      - en: The 1% is the share of added keys that it rejects
        zh: 1% 是加入过的 key 被误拦的比例
        why:
          en: An added key is never rejected. The 1% is of keys that were never added, and pass.
          zh: 加入过的 key 绝不会被拦。1% 说的是没加入过却被放行的比例。
      - en: With no warm-up, reads would fail after a restart
        zh: 没有预热阈值，重启后读请求会失败
        why:
          en: >-
            A rejection is only a miss. In a run, {{bloom_rejects}} rejected keys cost a query
            each, with {{errors}} errors.
          zh: 拦截只算未命中。实测被拦的 {{bloom_rejects}} 个 key 各多查一次库，失败 {{errors}} 次。
      - en: After the warm-up, it knows what Redis holds
        zh: 预热结束后，它就认识 Redis 里的 key 了
        why:
          en: >-
            It knows the 100 keys that this server has cached since. The rest of Redis is now
            rejected.
          zh: 它只认识本实例重启后缓存的那 100 个 key，Redis 里其余的从此都会被拦。
    why:
      en: >-
        The rate sizes the filter: about 9.6 bits a key for 1%. The warm-up stops an empty
        filter from hiding all of Redis, but only puts that off until the hundredth key.
      zh: 误判率决定过滤器的大小，1% 约合每个 key 9.6 位。预热阈值是为了不让空的过滤器挡住整个 Redis，但它只是把问题推迟到了第 100 个 key。

  - id: bloom-filter-watch-late-spike
    step: postponed
    watch: {chart: db_qps}
    scenario:
      cache: {bloom: {holds: cached-keys, warmup: 100}}
      script:
        - {warm: 1..500}
        - {at: 1s, restart: 1}
        - {at: 2s, read: 1..500, rate: 100, for: 25s}
        - {at: 2s, read: 501..600, rate: 10}
    expect: {bloom_rejects: 500, db_queries: 600, redis.expire: 0, cache_errors: 0}
    en: >-
      This server's Bloom filter records the keys that it caches. Ten seconds after a restart,
      it floods the DB for rows that Redis holds. Why?
    zh: 这个实例用布隆过滤器记录自己缓存过的 key。重启十秒后，它突然为 Redis 里明明有的数据大量查库。为什么？
    options:
      - en: The filter began work without the keys that had only hit
        zh: 过滤器开始生效，却不认识一直命中的 key
        right: true
      - en: The filter filled up, and false positives shot up
        zh: 过滤器装满了，误判率急剧上升
        why:
          en: >-
            A false positive lets a read through to Redis, where it would hit. These reads
            were rejected.
          zh: 误判是把请求放去 Redis，那样反而会命中。这些请求是被拦下的。
      - en: The filter dropped its oldest keys to make room for new ones
        zh: 过滤器为了给新 key 腾地方，丢掉了旧 key
        why:
          en: A Bloom filter never drops a key. These keys had not been added since the restart.
          zh: 布隆过滤器从不丢 key。这些 key 是重启后压根没加入过。
      - en: Redis began to fail, and the reads went round it
        zh: Redis 开始报错，读请求绕过了它
        why:
          en: No call to Redis failed. It was the filter that turned the reads away.
          zh: 对 Redis 的调用没有一次失败，是过滤器把请求挡开了。
    why:
      en: >-
        The empty filter passed everything until {{cache.bloom.warmup}} new rows had been
        cached. A hit adds no key, so it then rejected {{bloom_rejects}} keys that Redis held.
        The warm-up only put off the cold start.
      zh: 空的过滤器一律放行，直到缓存了 {{cache.bloom.warmup}} 条新数据才生效。命中不会加入 key，于是 Redis 里现成的 {{bloom_rejects}} 个 key 全被拦下。预热阈值只是推迟了冷启动。

  - id: bloom-filter-estimate-megabytes
    step: sizing
    draw: [{keys: [10e6, 80e6, 500e6, 2e9]}]
    figures: {mb: keys * 9.6 / 8e6}
    number: {is: mb, within: 2x, unit: MB}
    en: "A Bloom filter must hold {{keys}} ids, with 1% false positives. About how much memory does it take?"
    zh: "布隆过滤器要装 {{keys}} 个 id，误判率 1%。大约占多少内存？"
    why:
      en: "At 1% it takes 9.6 bits a key, however long the keys are. {{keys}} × 9.6 ÷ 8 is **{{mb}} MB**."
      zh: "误判率 1% 时，每个 key 占 9.6 位，与 key 的长短无关。{{keys}} × 9.6 ÷ 8 = **{{mb}} MB**。"
