lesson: tiers
questions:
  - id: tiers-cold-fleet
    step: fleet
    understood: [rate, skew, edit]
    scenario: {rig: tiers, skew: 0.1, rate: 300, edit: off}
    draw: [{servers: [3, 5, 8]}, {pages: [40, 50, 100]}]
    runs:
      local: {}
      shared: {with: {redis_ttl: 300s}}
    number: {of: db_queries}
    en: >-
      {{servers}} servers start with empty local caches, and there is no Redis. Each gets
      requests for all of a site's {{pages}} pages. Nothing expires or is evicted, and no
      requests overlap. How many queries does the DB get?
    zh: "{{servers}} 个实例刚启动，本地缓存都是空的，没有 Redis。每个实例都会收到全部 {{pages}} 个页面的请求。期间没有过期和淘汰，请求也不重叠。一共会查几次库？"
    why:
      en: >-
        Each server loads each page for itself: {{servers}} × {{pages}} = {{db_queries}}. With a
        shared Redis behind them a run made {{shared.db_queries}}, and more servers would add
        none.
      zh: 每个实例都要把每个页面查一遍：{{servers}} × {{pages}} = {{db_queries}}。后面加一个共享的 Redis 就只有 {{shared.db_queries}} 次，实例再多也不会增加。

  - id: tiers-origin-load
    step: cdn
    understood: [local_ttl, users, pages, edit]
    scenario: {rig: tiers, pages: 1, rate: 500, users: 200, local_ttl: 0s, edit: off}
    draw: [{edges: [4, 10, 20]}, {cdn_ttl: [5s, 10s, 30s]}]
    number: {of: origin_requests, within: 5%}
    en: >-
      One page gets {{rate}} requests a second, spread over a CDN's {{edges}} edges. Each edge starts empty and keeps the page for {{cdn_ttl}}. Misses do not overlap.
      How many requests reach your servers in a minute?
    zh: 一个页面每秒有 {{rate}} 次请求，分散在 CDN 的 {{edges}} 个边缘节点上。每个节点一开始是空的，缓存 {{cdn_ttl}}，回源互不重叠。一分钟内有多少请求到达源站？
    why:
      en: "Each edge asks once in each TTL: {{edges}} × 60s ÷ {{cdn_ttl}} = {{origin_requests}}. For a busy page, that does not depend on the traffic."
      zh: 每个边缘节点在一个 TTL 里回源一次：{{edges}} × 60s ÷ {{cdn_ttl}} = {{origin_requests}}。对热门页面来说，这和流量无关。

  - id: tiers-signal
    step: disagree
    en: You went from one server to eight, each with only a local cache. DB load has risen with no more traffic, and edits seem to come and go. What is the next step?
    zh: 实例从一个扩到八个，每个都只有本地缓存。流量没变，数据库压力却涨了，修改的内容还时有时无。下一步该做什么？
    options:
      - {right: true, en: Move to a cache that the servers share, zh: 换成各实例共享的缓存}
      - en: Give the local caches a much longer TTL
        zh: 把本地缓存的 TTL 大幅调长
        why: {en: "That spares the DB, but the servers then disagree for longer.", zh: 数据库是轻松了，实例之间不一致的时间却更长。}
      - en: Shorten the local TTL
        zh: 调短本地 TTL
        why: {en: "They would agree sooner, and query the DB even more.", zh: 不一致是短了，查库却更多。}
      - en: Give each of the local caches more memory
        zh: 给每个本地缓存分配更多内存
        why: {en: "However large, each must load every key itself, and misses the others' deletes.", zh: 再大也得各自回源，也照样收不到别人的删除。}
    why:
      en: Both symptoms come from having eight separate copies. A shared cache is loaded once and deleted once.
      zh: 两个症状都来自八份互不相干的副本。共享缓存只需回源一次、删除一次。

  - id: tiers-purge-order
    step: cdn
    en: A page is cached in a CDN, in each server's local cache (L1) and in Redis. Order the steps of an edit, so that no tier refills from one that is still old.
    zh: 一个页面在 CDN、各实例的本地缓存 L1 和 Redis 里都有副本。请给修改的步骤排序，避免某一层从还没失效的另一层取回旧值。
    order:
      - {en: Commit the change to the DB, zh: 提交数据库的修改}
      - {en: Delete the key from Redis, zh: 删除 Redis 里的 key}
      - {en: Clear it from every server's L1, zh: 清除每个实例 L1 里的副本}
      - {en: Purge it from the CDN, zh: 刷新 CDN}
    why:
      en: Each tier refills from the one behind it, so clear from the DB outward. Otherwise an old copy is fetched again, with a fresh TTL.
      zh: 每一层都从它后面那层回填，所以要从数据库往外清。否则旧值会被重新取回，还带着全新的 TTL。

  - id: tiers-bad-script
    step: hashed-urls
    scenario: {rig: tiers, rate: 200, users: 200, local_ttl: 0s, cdn_ttl: 1h, browser_ttl: 1h}
    runs:
      purged: {with: {purge: on}, expect: {stale_s: 45..}}
      renamed: {with: {hashed_urls: on}, expect: {stale_reads: 0}}
    en: You shipped a broken app.js with a max-age of a year. The HTML that loads it is no-cache. How do you get the fix to users who have the broken file?
    zh: 你发布了一个有问题的 app.js，max-age 是一年。引用它的 HTML 是 no-cache。怎样让已经拿到坏文件的用户用上修复版？
    options:
      - {right: true, en: Point the HTML at a new URL, zh: 让 HTML 引用一个新的 URL}
      - en: Replace the file, and purge the CDN
        zh: 替换文件，再刷新 CDN
        why: {en: "Their browsers will not ask the CDN. In a run, {{purged.stale_reads}} reads were old after a purge.", zh: "他们的浏览器不会再去问 CDN。实测刷新之后仍有 {{purged.stale_reads}} 次读到旧值。"}
      - en: Serve app.js with no-cache from now on
        zh: 从现在起给 app.js 加上 no-cache
        why: {en: "A browser learns new headers only when it asks, and it has no reason to.", zh: 浏览器发请求才能看到新的响应头，而它没有理由再发。}
      - en: Change its ETag
        zh: 改掉它的 ETag
        why: {en: An ETag is compared only when a copy is revalidated. A fresh one is not., zh: 只有验证副本时才会比较 ETag，而没过期的副本不需要验证。}
    why:
      en: "A browser uses a fresh copy without asking anyone. A new URL is a new key, in every cache at once. `Clear-Site-Data: \"cache\"` on the HTML can also empty a browser's cache, but of the whole site, and not the CDN's."
      zh: "副本没过期，浏览器谁也不问就直接用。换了 URL，在所有缓存里就都是一个新 key。给 HTML 加上 `Clear-Site-Data: \"cache\"` 也能清浏览器缓存，但清的是整个站点的，而且管不到 CDN。"

  - id: tiers-headers
    step: private
    scenario: {rig: tiers, rate: 200, cdn_ttl: 1s, personal_percent: 50}
    runs:
      brief: {expect: {wrong_user: 1000..}}
      private: {with: {private: on}, expect: {wrong_user: 0}}
    en: A page shows the signed-in user's orders, and goes through a CDN that obeys Cache-Control. Which of these keep it from being shown to another user?
    zh: 一个页面显示当前登录用户的订单，经过的 CDN 遵守 Cache-Control。哪些做法能防止它被别的用户看到？
    options:
      - {right: true, en: "private, max-age=60", zh: "private, max-age=60"}
      - {right: true, en: no-store, zh: no-store}
      - en: s-maxage=1
        zh: s-maxage=1
        why: {en: "A second is plenty on a busy site. In a run, {{wrong_user}} of {{personal}} visits leaked.", zh: "访问量一大，缓存一秒也足以串号。实测 {{personal}} 次访问里串号 {{wrong_user}} 次。"}
      - en: max-age=60, with a session cookie
        zh: max-age=60，请求带会话 Cookie
        why: {en: "A cookie is not part of the cache's key, unless you make it so.", zh: 除非特意配置，Cookie 并不是缓存 key 的一部分。}
    why:
      en: The response itself must forbid shared caches to store it. `private` still lets the user's browser keep it; `no-store` lets nobody.
      zh: 必须由响应自己禁止共享缓存保存。`private` 仍允许用户的浏览器保存，`no-store` 则谁都不许存。

  - id: tiers-watch-refill
    step: cdn
    watch: funnel
    scenario: {rig: tiers, rate: 300, users: 200, servers: 4, edges: 12, local_ttl: 20s, redis_ttl: 300s, cdn_ttl: 40s, purge: on}
    expect: {stale_s: 38..42}
    en: At 12 seconds the top page was edited, deleted from Redis and purged from the CDN. Yet edges served the old page for 40 more. Why?
    zh: 第 12 秒修改了最热的页面，删了 Redis，也刷新了 CDN。可之后的 40 秒里，边缘节点仍在返回旧页面。为什么？
    options:
      - {right: true, en: They refilled from other servers' L1, zh: 它们从其他实例的 L1 取回了旧值}
      - en: The purge did not reach all of the edges
        zh: 刷新请求没有送达所有的边缘节点
        why: {en: "At the edit every edge's copy goes. Old ones come back just after.", zh: 修改的那一刻，所有边缘节点的副本都清掉了，旧值是随后才回来的。}
      - en: Browsers sent it back to them
        zh: 浏览器把旧页面传了回去
        why: {en: "Copies only travel toward the user, and browsers cache nothing here.", zh: 副本只会朝用户的方向流动，何况这里浏览器没有缓存。}
      - en: Redis still had the old page
        zh: Redis 里还是旧页面
        why: {en: Redis's row never shows an old copy. L1's does., zh: Redis 那一行从没出现过旧副本，L1 那一行才有。}
    why:
      en: The edit cleared only one server's L1. Purged edges fetched the old page from the others, and kept it for their own whole TTL. Clear the inner tiers first.
      zh: 修改只清了一个实例的 L1。被刷新的边缘节点从其他实例取回旧页面，又存了一整个 TTL。要先清内层。
