lesson: locality
questions:
  - id: locality-uniform
    step: skew
    understood: [skew, requests]
    scenario: {rig: zipf, skew: 0, key_count: 1000, capacity: 200, requests: 10000}
    draw: [{key_count: [1000, 2000]}, {capacity: [100, 300, 500, 800]}]
    number: {of: lru_pct, within: 2.5, unit: "%"}
    en: >-
      Reads pick among {{key_count}} keys at random, all equally likely. A warm LRU has room for
      {{capacity}}. What is its hit ratio, as a percentage?
    zh: 请求在 {{key_count}} 个 key 里随机挑选，每个的概率相同。LRU 的容量是 {{capacity}}，已经预热。命中率是百分之几？
    why:
      en: >-
        With no favourites and no bursts, it does not matter which keys are held. A read hits as
        often as its key is among them: {{capacity}} of {{key_count}}. The run got {{lru_pct}}%.
      zh: 没有热点，也没有集中的重复访问，存哪些 key 就无所谓了。命中率等于存下的比例：{{key_count}} 个里的 {{capacity}} 个。实测 {{lru_pct}}%。

  - id: locality-rank
    step: zipf
    understood: [capacity, key_count, skew, requests]
    scenario: {rig: zipf, skew: 1, key_count: 100, requests: 20000, capacity: 10}
    draw: [{key_count: [20, 50, 100]}, {requests: [20000, 40000]}]
    number: {of: tenth, within: 15%}
    en: >-
      The popularity of a cache's keys follows Zipf's law with skew 1. In some period, the most
      popular key is read {{first}} times. About how many times is the tenth most popular read?
    zh: 缓存里各个 key 的热度服从倾斜度为 1 的 Zipf 分布。某段时间里，最热的 key 被读了 {{first}} 次。排第十的大约被读了多少次？
    why:
      en: >-
        At skew 1, reads go as 1/rank, so the tenth key gets about a tenth of the first's. The
        run had {{tenth}}, and {{second}} for the second.
      zh: 倾斜度为 1 时，访问量与名次成反比，第十名约是第一名的十分之一。实测第十名 {{tenth}} 次，第二名 {{second}} 次。

  - id: locality-db-load
    step: misses
    number: {is: 5}
    en: >-
      After a release, a cache's hit ratio slips from 99% to 95%. The read rate is unchanged, and
      each miss is one query. By what factor is the DB's read load multiplied?
    zh: 一次发布之后，缓存命中率从 99% 降到了 95%。读 QPS 不变，每次未命中查一次库。数据库的读压力变成了原来的几倍？
    why:
      en: >-
        The DB sees only the misses, and they went from 1% of reads to 5%. Four points of hit
        ratio look small, which is why it is the miss ratio that you should alert on.
      zh: 数据库只看得到未命中的请求，它们从 1% 变成了 5%。命中率差四个百分点看着不多，所以告警应该盯着未命中率。

  - id: locality-formula
    step: bound
    scenario: {rig: zipf, requests: 10000}
    expect: {bound_pct - lru_pct: 8..}
    en: >-
      The top tenth of your keys gets {{bound_pct}}% of the reads, which are independent. You give
      an LRU room for a tenth, and it hits only {{lru_pct}}%. Why?
    zh: 最热的十分之一 key 占了 {{bound_pct}}% 的访问，各次请求相互独立。你给 LRU 配了十分之一的容量，命中率却只有 {{lru_pct}}%。为什么？
    options:
      - {right: true, en: Cold keys are admitted too, zh: 冷门 key 也会进来占位置}
      - en: It has not finished warming up
        zh: 缓存还没有预热完
        why: {en: "The gap is there however long it runs, since every miss brings a key in.", zh: 跑多久都有这个差距，因为每次未命中都会放进一个 key。}
      - en: Its hash map has collisions
        zh: 哈希表冲突导致查不到 key
        why: {en: A collision slows a lookup. It never turns a hit into a miss., zh: 哈希冲突只会让查找变慢，不会把命中变成未命中。}
      - en: The hottest keys expire first
        zh: 最热的 key 最先过期
        why: {en: "Nothing expires in this run, and the gap is still there.", zh: 这次运行里没有任何过期，差距照样存在。}
    why:
      en: >-
        That share would hit in a cache that pins the top keys. LRU takes in whatever misses: at
        the end of the run, {{cold_slots}} of its {{capacity}} slots held keys from outside the
        top tenth.
      zh: 要达到那个比例，前提是最热的 key 常驻缓存，而 LRU 是谁未命中就收谁。运行结束时，{{capacity}} 个位置里有 {{cold_slots}} 个存的不是头部 key。

  - id: locality-what-helps
    step: bursts
    scenario: {rig: zipf, requests: 10000}
    runs:
      base: {}
      steep: {with: {skew: 1.2}, expect: {lru_pct - base.lru_pct: 10..}}
      bursts: {with: {repeat: 50}, expect: {lru_pct - base.lru_pct: 10..}}
      more: {with: {key_count: 10000}, expect: {base.lru_pct - lru_pct: 10..}}
      busy: {with: {requests: 20000}, expect: {base.lru_pct - lru_pct: -2..2}}
    en: A warm LRU of a fixed size, with no TTL, hits {{lru_pct}}%. Which changes in the traffic raise that?
    zh: 一个容量固定、不设 TTL 的 LRU，预热后命中率是 {{lru_pct}}%。流量发生哪些变化会让它升高？
    options:
      - {right: true, en: Reads crowd more onto the top keys, zh: 访问更集中在头部 key 上}
      - {right: true, en: Users reload pages more, zh: 用户更频繁地刷新}
      - en: The catalogue grows tenfold, at the same skew
        zh: key 总数增加到十倍，倾斜度不变
        why: {en: "A longer tail takes reads from the head: {{more.lru_pct}}% in a run.", zh: "长尾更长，会分走头部的访问：实测 {{more.lru_pct}}%。"}
      - en: Twice the reads, in the same mix
        zh: 请求量翻倍，分布不变
        why: {en: "With no TTL, LRU sees only the order of reads: {{busy.lru_pct}}% in a run.", zh: "没有 TTL 时，LRU 只看请求的先后，与快慢无关：实测 {{busy.lru_pct}}%。"}
    why:
      en: >-
        Hits come from skew and from temporal locality. A steeper skew gave {{steep.lru_pct}}%, and
        making half the reads repeats gave {{bursts.lru_pct}}%.
      zh: 命中来自访问倾斜和时间局部性。加大倾斜度，实测 {{steep.lru_pct}}%；让一半请求是重复访问，实测 {{bursts.lru_pct}}%。

  - id: locality-sizing-order
    step: ninety
    en: You must choose a cache's size before a launch. Put the work in order.
    zh: 上线前要确定缓存容量。请给这几步排序。
    order:
      - {en: Measure the read load that the DB can take, zh: 测出数据库能承受的读 QPS}
      - {en: Divide by peak reads to get a miss ratio, zh: 除以峰值读 QPS，得到允许的未命中率}
      - {en: Find the entries for that ratio on a replayed log, zh: 回放日志，找出达到它所需的条目数}
      - {en: Multiply by the bytes for each entry, zh: 乘以每个条目占用的字节数}
    why:
      en: >-
        The DB sets the target, and the traffic sets its price. A rule such as "cache 20%" knows
        about neither.
      zh: 目标由数据库决定，代价由流量决定。“缓存 20% 就够”之类的经验，两样都没考虑。

  - id: locality-estimate-peak-reads
    step: misses
    draw: [{users: [2e6, 8e6, 30e6, 100e6]}, {each: [10, 30, 60]}, {times: [3, 5]}]
    figures: {mean: users * each / 86400, peak: mean * times}
    number: {is: peak, within: 2x}
    en: "{{users}} people use an app each day, and each makes {{each}} reads. The peak is {{times}} times the day's average. About how many reads come in a second at the peak?"
    zh: "一个应用日活 {{users}}，每人每天读 {{each}} 次，高峰是全天平均的 {{times}} 倍。峰值大约每秒多少次读？"
    why:
      en: "{{users}} × {{each}} over the 86,400 seconds of a day is {{mean}} a second, and × {{times}} is **{{peak}}**. In your head, call a day 100,000 seconds."
      zh: "{{users}} × {{each}}，除以一天的 86,400 秒，平均每秒 {{mean}} 次；再乘 {{times}}，是 **{{peak}}**。心算时可以把一天当成 10 万秒。"

  - id: locality-estimate-working-set
    step: bytes
    draw: [{items: [5e6, 40e6, 200e6]}, {pct: [5, 20]}, {kb: [1, 2, 8]}]
    figures: {hot: items * pct / 100, gb: hot * kb / 1e6}
    number: {is: gb, within: 2x, unit: GB}
    en: "A table has {{items}} rows, and you want the most popular {{pct}}% in the cache. An entry takes {{kb}} KB in all. About how much memory is that?"
    zh: "一张表有 {{items}} 行，你要把最热的 {{pct}}% 放进缓存，每条一共占 {{kb}} KB。大约需要多少内存？"
    why:
      en: "{{pct}}% of {{items}} is {{hot}} entries, and × {{kb}} KB is **{{gb}} GB**. A million kilobytes make a gigabyte."
      zh: "{{items}} 的 {{pct}}% 是 {{hot}} 条，乘 {{kb}} KB 是 **{{gb}} GB**。记住：100 万个 KB 就是 1 GB。"

  - id: locality-estimate-small-values
    step: bytes
    draw: [{keys: [20e6, 100e6, 600e6]}, {value: [4, 8, 16]}, {overhead: [70, 100]}]
    figures: {gb: keys * (value + overhead) / 1e9}
    number: {is: gb, within: 2x, unit: GB}
    en: "You keep {{keys}} flags in Redis, a key each. A value is {{value}} bytes, and its key and Redis's bookkeeping take {{overhead}} more. About how much memory is that?"
    zh: "Redis 里存了 {{keys}} 个标记，每个一个 key。value 是 {{value}} 字节，key 和 Redis 自身的开销另占 {{overhead}} 字节。大约需要多少内存？"
    why:
      en: "{{keys}} × {{value + overhead}} bytes is **{{gb}} GB**. The values alone are {{keys * value / 1e9}} GB: with small ones, you pay mostly for the keys."
      zh: "{{keys}} × {{value + overhead}} 字节 = **{{gb}} GB**。光算 value 只有 {{keys * value / 1e9}} GB：value 很小时，内存主要花在 key 上。"

  - id: locality-estimate-miss-load
    step: misses
    draw: [{reads: [20e3, 80e3, 300e3]}, {hit: [90, 97, 99, 99.5]}]
    figures: {queries: reads * (100 - hit) / 100}
    number: {is: queries, within: 2x}
    en: "A cache gets {{reads}} reads a second, and its hit ratio is {{hit}}%. Each miss is one query. About how many queries a second does the DB get?"
    zh: "缓存每秒收到 {{reads}} 次读，命中率 {{hit}}%，每次未命中查一次库。数据库每秒大约收到多少次查询？"
    why:
      en: "The DB sees the misses: {{100 - hit}}% of {{reads}} is **{{queries}}**."
      zh: "数据库只看得到未命中的那部分：{{reads}} 的 {{100 - hit}}% 是 **{{queries}}**。"

  - id: locality-estimate-affordable-misses
    step: ninety
    draw: [{reads: [50e3, 120e3, 400e3]}, {db: [1000, 3000, 8000]}]
    figures: {pct: 100 * db / reads}
    number: {is: pct, within: 2x, unit: "%"}
    en: "The peak is {{reads}} reads a second, and the DB can take {{db}} queries a second. At most what percentage of the reads may miss the cache?"
    zh: "峰值是每秒 {{reads}} 次读，数据库每秒最多承受 {{db}} 次查询。未命中率最高可以是百分之几？"
    why:
      en: "{{db}} ÷ {{reads}} is **{{pct}}%**. Size the cache for less than that, or the DB has nothing to spare when a node dies."
      zh: "{{db}} ÷ {{reads}} = **{{pct}}%**。实际要配得比这更低，否则挂掉一个节点，数据库就没有余量了。"
