id: locality
title: {en: Locality and size, zh: 局部性与容量}
question:
  en: Why does a small cache work at all, and how large should it be?
  zh: 缓存那么小，为什么管用？到底该配多大？

scenario: {rig: zipf, key_count: 1000, skew: 1, capacity: 100}

runs:
  usual:
    label: {en: skew 1, zh: 倾斜度 1}
    expect: {first / second: 1.9..2.1, first / tenth: 9..12, bound_pct: 69.2..69.4, bound_pct - lru_pct: 10..13}
  doubled:
    label: {en: room for 200, zh: 容量 200}
    scenario: &curve {rig: hit-curve, key_count: 1000, skew: 1, capacity: 200}
  ninety:
    label: {en: room for 600, zh: 容量 600}
    scenario: {<<: *curve, capacity: 600}
  by_formula:
    label: {en: room for 500, zh: 容量 500}
    scenario: {<<: *curve, capacity: 500}
    expect: {bound_pct: 90..}
  everything:
    label: {en: room for all, zh: 全部装下}
    scenario: {<<: *curve, capacity: 1000}
  large:
    label: {en: room for 800, zh: 容量 800}
    scenario: {<<: *curve, capacity: 800}
  larger:
    label: {en: room for 900, zh: 容量 900}
    scenario: {<<: *curve, capacity: 900}
  flat:
    label: {en: "skew 0: all alike", zh: 倾斜度 0：一样热}
    with: {skew: 0}
  mild:
    label: {en: skew 0.8, zh: 倾斜度 0.8}
    with: {skew: 0.8}
  steep:
    label: {en: skew 1.2, zh: 倾斜度 1.2}
    with: {skew: 1.2}
  few:
    label: {en: top 20 of 100 keys, zh: 100 个 key 的前 20 个}
    with: {key_count: 100, capacity: 20}
  some:
    label: {en: "top 200 of 1,000", zh: "1,000 个的前 200 个"}
    with: {capacity: 200}
  many:
    label: {en: "top 20,000 of 100,000", zh: "100,000 个的前 20,000 个"}
    with: {key_count: 100000, capacity: 20000, requests: 100000}
  bursts:
    label: {en: half are repeats, zh: 一半是重复访问}
    with: {repeat: 50}
  roomier:
    label: {en: room for 500, zh: 容量 500}
    with: {capacity: 500}

steps:
  - id: zipf
    run: usual
    show: ranks
    en: >-
      A playlist holds {{key_count}} songs, yet you keep hearing the same few. Keys are like
      that. Here the favourite is read {{first}} times, the second about half as often, and
      the tenth about a tenth. That is **Zipf's law**, a common model of popularity. How steeply
      it falls is the **skew**: here, {{skew}}.
    zh: 歌单里有 {{key_count}} 首歌，可你听来听去总是那几首。key 也一样：第一名被读了 {{first}} 次，第二名约是它的一半，第十名约是十分之一。这就是 **Zipf 定律**，描述热度最常用的模型。热度下降得有多陡，叫**倾斜度**，这里是 {{skew}}。

  - id: head
    show: tenths
    predict:
      en: The key of rank r is read 1/r as often as the favourite. Take the top {{capacity}} of the {{key_count}}. What share of all reads do they get?
      zh: 第 r 名的访问量是第一名的 1/r。在 {{key_count}} 个 key 里取最热的 {{capacity}} 个，它们占了全部访问的多少？
      of: top_pct
      options:
        - {is: 5..15, en: about 10%, zh: 约 10%}
        - {is: 30..45, en: about 40%, zh: 约 40%}
        - {is: 65..75, en: about 70%, zh: 约 70%}
        - {is: 90..100, en: about 95%, zh: 约 95%}
    en: >-
      A tenth of the keys got {{top_pct}}% of the reads. The formula agrees: add 1/rank over
      the top {{capacity}}, divide by the same sum over all {{key_count}}, and you get
      {{bound_pct}}%. Reads crowd onto a few keys, and that is why a small cache works.
    zh: 十分之一的 key 拿走了 {{top_pct}}% 的访问。公式也是这么说的：把前 {{capacity}} 名的“1/名次”加起来，除以全部 {{key_count}} 名的总和，得 {{bound_pct}}%。访问集中在少数 key 上，所以小缓存才管用。

  - id: bound
    show: cached
    predict:
      en: So give a cache room for {{capacity}} keys. It is an LRU, so every miss goes in, and the key unused for longest goes out. What is its hit ratio, once warm?
      zh: 那就给缓存 {{capacity}} 个位置，用 LRU：未命中的 key 都放进来，挤掉最久没用的那个。预热之后，命中率是多少？
      of: lru_pct - bound_pct
      options:
        - {is: ..-5, en: "well below {{bound_pct}}%", zh: "明显低于 {{bound_pct}}%"}
        - {is: -2..2, en: "about {{bound_pct}}%", zh: "{{bound_pct}}% 左右"}
        - {is: 5.., en: well above it, zh: 明显更高}
    en: >-
      Only {{lru_pct}}%. The formula assumes that the top keys are pinned in place. LRU does
      not know the ranks: it admits every key that misses, so {{cold_slots}} of its
      {{capacity}} slots now hold colder ones. Size by the formula, and you fall short.
    zh: 只有 {{lru_pct}}%。公式假设最热的 key 一直钉在缓存里，可 LRU 并不知道排名：谁未命中就放谁进来，此刻 {{capacity}} 个位置里有 {{cold_slots}} 个被冷门 key 占着。照着公式配容量，就会配少了。

  - id: double
    run: doubled
    from: size#6
    predict:
      en: Room for {{usual.capacity}} keys gave {{usual.lru_pct}}%, and the curve is bending. Pay for twice the memory. What do you get?
      zh: 容量 {{usual.capacity}} 时命中率是 {{usual.lru_pct}}%，曲线正在变缓。把内存加一倍，能到多少？
      of: lru_pct
      options:
        - {is: 65..74, en: about 70%, zh: 约 70%}
        - {is: 80..89, en: about 85%, zh: 约 85%}
        - {is: 95..100, en: nearly 100%, zh: 接近 100%}
    en: >-
      Each column is a run of the same reads through a larger cache. The first
      {{usual.capacity}} slots bought {{usual.lru_pct}} points. The next {{usual.capacity}}
      bought only {{lru_pct - usual.lru_pct}}, because each new slot holds a colder key
      than the last. Returns diminish.
    zh: 图中每一列，都是同一批请求在更大的缓存上重跑的结果。头 {{usual.capacity}} 个位置换来 {{usual.lru_pct}} 个百分点，再加 {{usual.capacity}} 个位置，只多了 {{lru_pct - usual.lru_pct}} 个百分点，因为新位置装的 key 越来越冷。这就是边际收益递减。

  - id: ninety
    run: doubled
    settings:
      - {path: capacity, choices: [100, 200, 300, 400, 500, 600, 700, 800, 1000]}
    goal:
      en: The DB can take one read in ten. Finance will not pay for more than 92% hits. Choose a capacity that suits them both.
      zh: 数据库只扛得住十分之一的读；而命中率超过 92% 的那部分内存，预算不批。选一个两边都满意的容量。
      reach:
        miss_pct: {is: ..10, en: "% sent to the DB", zh: 查库的比例（%）}
        lru_pct: {is: ..92, en: "% of hits", zh: 命中率（%）}
      solution: ninety
      not_yet:
        en: Room for {{size}} gives {{lru_pct}}%. From 100 to 800, each doubling buys about 12 points.
        zh: 容量 {{size}}，命中率 {{lru_pct}}%。从 100 到 800，容量每翻一倍，大约多 12 个百分点。
      tempting:
        - run: by_formula
          why:
            en: The formula promises {{bound_pct}}% here. LRU gets {{lru_pct}}%, and the DB is left with {{miss_pct}}% of the reads.
            zh: 按公式算，这个容量有 {{bound_pct}}%。可 LRU 只有 {{lru_pct}}%，数据库还得扛 {{miss_pct}}% 的读。
        - run: everything
          why:
            en: That is a copy of the whole DB. See how flat the curve ends, and how little the last slots bought.
            zh: 这等于把整个数据库抄了一份。看看曲线的末段有多平，最后那些内存没换来多少命中。
    en: >-
      It takes room for {{size}} keys to reach {{lru_pct}}%: more than half of all the data.
      Cold keys are each read rarely, but there are so many that together they matter. This
      **long tail** is what makes the last points expensive.
    zh: 要放下 {{size}} 个 key，命中率才到 {{lru_pct}}%，超过了全部数据的一半。冷门 key 单个看访问很少，可数量太多，加起来就不少了。正是这条**长尾**，让最后几个百分点特别贵。
    expect: {doubled.lru_pct - usual.lru_pct: 11.5..13.5, large.lru_pct - doubled.lru_pct: 24..27}

  - id: bytes
    run: ninety
    from: size#28
    en: >-
      Memory is bought in bytes. Say your own log also calls for 60% of 50 million products: 30 million
      entries. Each is a 400-byte value, and about 100 more for its key and Redis's bookkeeping.
      30 million × 500 B = **15 GB**. To be only three quarters full, buy 20 GB, and as much again for a replica.
    zh: 内存是按字节买的。假设回放你自己的日志，结论也是 5000 万个商品里要缓存 60%，即 3000 万条。每条 value 400 字节，加上 key 和 Redis 自身的开销约 100 字节：3000 万 × 500 B = **15 GB**。按只用到四分之三来配，要买 20 GB；有从节点，还要再买一份。
    expect: {size % key_count: 60}

  - id: misses
    run: larger
    from: size#41
    predict:
      en: From {{large.size}} slots to {{size}}, hits creep from {{large.lru_pct}}% to {{lru_pct}}%. How much does the DB's load fall?
      zh: 容量从 {{large.size}} 加到 {{size}}，命中率只从 {{large.lru_pct}}% 涨到 {{lru_pct}}%。数据库的压力会降多少？
      of: miss_pct % large.miss_pct
      options:
        - {is: 95..100, en: by about 2%, zh: 降约 2%}
        - {is: 75..90, en: by about a fifth, zh: 降约五分之一}
        - {is: 40..55, en: by about half, zh: 降约一半}
    en: >-
      The DB never sees the hits. It sees the gap above the curve, and that went from
      {{large.miss_pct}}% of reads to {{miss_pct}}%. So judge a cache by its **miss ratio**.
      It cuts both ways: slip from 99% hits to 98%, and the DB's load doubles.
    zh: 命中的请求数据库根本看不到，它看到的是曲线上方的缺口：从 {{large.miss_pct}}% 降到了 {{miss_pct}}%。所以评估缓存要看**未命中率**。反过来也一样：命中率从 99% 掉到 98%，数据库的压力就翻倍。

  - id: skew
    run: flat
    show: {table: [flat, mild, usual, steep], columns: [bound_pct, lru_pct]}
    settings: [skew, capacity]
    predict:
      en: At a skew of 0, every key is equally likely. What hit ratio does room for a tenth of the keys get then?
      zh: 倾斜度为 0 时，每个 key 都一样热。这时缓存十分之一的 key，命中率是多少？
      of: lru_pct
      options:
        - {is: 0..2, en: almost nothing, zh: 几乎为零}
        - {is: 9..11, en: about 10%, zh: 约 10%}
        - {is: 20..35, en: about 25%, zh: 约 25%}
    en: >-
      With no favourites, you hit just the share that you hold: {{lru_pct}}%. No practical policy
      does better. The same cache gets {{mild.lru_pct}}% at skew {{mild.skew}}, and
      {{steep.lru_pct}}% at {{steep.skew}}. A hit ratio says as much about the traffic as about
      the cache.
    zh: 没有热点时，存了多大比例就命中多大比例：{{lru_pct}}%，换哪种实用策略都一样。同样的缓存，倾斜度 {{mild.skew}} 时是 {{mild.lru_pct}}%，{{steep.skew}} 时是 {{steep.lru_pct}}%。命中率高不高，既看缓存，也看流量。

  - id: eighty-twenty
    run: many
    show: {table: [few, some, many], columns: [top_pct, bound_pct]}
    en: >-
      You will hear that 20% of the keys get 80% of the reads. It is not a law. All three
      runs have skew {{skew}}, yet the top fifth gets from {{few.top_pct}}% to {{top_pct}}%,
      depending on how many keys there are.
    zh: 常听人说“20% 的 key 占 80% 的访问”，但这不是定律。这三次运行的倾斜度都是 {{skew}}，前五分之一的 key 所占的访问却从 {{few.top_pct}}% 到 {{top_pct}}% 不等，取决于 key 的总数。
    expect: {top_pct: 85.., few.top_pct: ..72}

  - id: bursts
    run: usual
    show: cached
    settings:
      - {path: capacity, choices: [20, 100, 200, 500]}
      - {path: skew, choices: [0, 0.8, 1, 1.2]}
      - {path: repeat, en: "Reloads, % of reads", zh: 重复刷新的占比（%）, choices: [0, 10, 25, 50, 75]}
      - {path: key_count, choices: [200, 1000, 10000]}
    goal:
      en: LRU has always fallen short of the formula, so people call the formula a ceiling. Prove them wrong. Change the cache or the traffic until LRU is clearly above it.
      zh: 到现在为止，LRU 都没超过公式，所以有人说公式就是上限。请推翻它：改缓存或者改流量，让 LRU 明显高过公式。
      reach:
        lru_pct - bound_pct: {is: 3.., en: LRU's lead in points, zh: LRU 高出的百分点}
      solution: bursts
      not_yet:
        en: LRU {{lru_pct}}%, the formula {{bound_pct}}%. The formula knows each key's rank. What does LRU know that it does not?
        zh: LRU {{lru_pct}}%，公式 {{bound_pct}}%。公式知道每个 key 的排名；有什么是 LRU 知道、公式却不知道的？
      tempting:
        - run: steep
          why:
            en: LRU rises to {{lru_pct}}%, but the formula knows the skew too, and rises to {{bound_pct}}%.
            zh: LRU 涨到了 {{lru_pct}}%，可倾斜度公式也知道，它涨到了 {{bound_pct}}%。
        - run: roomier
          why:
            en: More room narrows the gap, but the formula gets the same room, and fills it with the best keys.
            zh: 容量大了，差距是小了。可公式用的是同样的容量，装的还都是最热的 key。
    en: >-
      The formula is a ceiling only if each read is independent of the last. But a key just used tends
      to be used again: that is **temporal locality**, and LRU lives on it. So measure your own
      traffic: `cachelab replay` draws the curve from a log.
    zh: 只有各次请求相互独立时，公式才是上限。而刚用过的 key 往往马上又会用到，这叫**时间局部性**，LRU 靠的正是它。所以要拿自己的流量来测：`cachelab replay` 能根据访问日志画出曲线。

interview:
  question:
    en: How do you decide how large a cache should be?
    zh: 缓存的容量该怎么定？
  answer:
    en: |-
      I start from the database. The load that it can take, divided by the peak read rate, is the miss ratio that I can afford. I think in misses, because going from 98% hits to 99% halves the load.
      A small cache works because reads are skewed and recent keys come back. But returns diminish: each extra slot holds a colder key. The Zipf formula is only a first guess. It assumes that the top keys are pinned, which flatters LRU, and it ignores bursts.
      So I replay a real access log at several sizes, and take the smallest that meets the target. I multiply by the bytes per entry, overhead included, and leave headroom. In production I watch misses and evictions, since traffic changes.
    zh: |-
      我从数据库倒推：它能承受的 QPS 除以峰值读 QPS，就是我能接受的未命中率。之所以看未命中率，是因为命中率从 98% 到 99%，数据库的压力就少了一半。
      小缓存管用，是因为访问有倾斜，刚用过的 key 还会再用。但收益是递减的，多出来的位置装的 key 越来越冷。Zipf 公式只能做初步估计：它假设最热的 key 常驻，会高估 LRU，又没考虑短时间内的重复访问。
      所以我会拿真实的访问日志按几种容量回放，取达标的最小值，乘以每个条目的实际内存占用，再留些余量。上线后持续观察未命中率和淘汰数，因为流量会变。
  follow_ups:
    - question:
        en: You doubled a cache's memory, and its hit ratio did not move. Why?
        zh: 缓存的内存加了一倍，命中率却没变，为什么？
      answer:
        en: The misses were not for lack of room. They are first reads, expiries or invalidations. If nothing is being evicted, more memory cannot help.
        zh: 说明未命中不是容量造成的，而是首次访问、过期或主动删除。如果本来就没有淘汰，加内存不会有用。
    - question: {en: "What are temporal and spatial locality?", zh: 什么是时间局部性和空间局部性？}
      answer:
        en: "Temporal: what was just used is soon used again, so keep it. Spatial: its neighbours are used next, so fetch a whole page or batch."
        zh: 时间局部性是刚用过的很快还会用，所以要留着；空间局部性是相邻的数据接着会用到，所以按页或按批读取。
    - question:
        en: You put a local cache (L1) in front of Redis, and Redis's hit ratio fell. Why?
        zh: 在 Redis 前面加了本地缓存（L1）之后，Redis 的命中率为什么反而降了？
      answer:
        en: L1 takes the hottest keys and the repeats, so Redis sees flatter traffic. Judge the pair by the share of reads that reach the database.
        zh: 最热的 key 和重复访问都被 L1 挡掉了，到 Redis 的流量更平。应该看最终有多少请求落到数据库。
