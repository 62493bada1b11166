package scale

import (
	"context"
	"time"

	"cachelab/sim/evict"
	"cachelab/sim/rig"
	"cachelab/sim/sched"
	"cachelab/sim/setting"
	"cachelab/sim/typed"
)

// Funnel is how far requests have had to go, and who holds the top page.
type Funnel struct {
	Tiers    [TierCount]TierState
	Requests int
	Edited   bool
}

// TierState is one tier's part.
type TierState struct {
	TTL               time.Duration // 0 if the tier is off, or is the database
	Reached, Answered int
	Caches            int
	Current, Old      int // those of them that hold the top page
}

func (Funnel) Snapshot() {}

const (
	tiersLength = 60 * time.Second
	editAt      = 12 * time.Second
	tiersFrame  = 4 * time.Second
)

type tiersSettings struct {
	ttls                                [DB]time.Duration
	servers, capacity, edges            int
	edit, purge, hashedURLs, private    bool
	personalPercent, users, pages, rate int
	skew                                float64
	seed                                uint64
}

var TiersKind = rig.Register(rig.Kind[Funnel]{
	Name:   "tiers",
	Events: []string{"start", "tick", "edit"},
	Measures: []string{
		"requests", "browser_pct", "cdn_pct", "origin_requests", "local_pct", "local_hit_pct", "redis_gets", "db_queries", "mean_ms",
		"stale_reads", "stale_s", "personal", "wrong_user",
	},
	Pictures: []string{"funnel"},
	Read: func(o *setting.Options) rig.Play[Funnel] {
		ttl := func(key string, fallback time.Duration) setting.Declaration[time.Duration] {
			return o.Duration(key, fallback, 0, 365*24*time.Hour, "0s", "1s", "2s", "5s", "10s", "30s", "60s")
		}
		var c tiersSettings
		c.ttls = [DB]time.Duration{
			ttl("browser_ttl", 0).
				Label("TTL in the browser", "浏览器的 TTL").Help("max-age: how long a browser may reuse a page; 0s is never", "max-age：浏览器可以复用页面多久；0s 表示不缓存"),
			ttl("cdn_ttl", 0).
				Label("TTL in the CDN", "CDN 的 TTL").Help("s-maxage: how long the CDN may reuse a page; 0s is no CDN", "s-maxage：CDN 可以复用页面多久；0s 表示不用 CDN"),
			ttl("local_ttl", time.Minute).
				Label("TTL in L1", "L1 的 TTL").Help("A page's life in a server's own memory; 0s is no L1", "页面在实例本地缓存里存多久；0s 表示不用 L1"),
			ttl("redis_ttl", 0).
				Label("TTL in Redis", "Redis 的 TTL").Help("A page's life in the shared cache; 0s is no Redis", "页面在共享缓存里存多久；0s 表示不用 Redis"),
		}
		c.servers = o.Int("servers", 1, 1, 100, "1", "2", "5", "10", "30").
			Needs(c.ttls[Local] > 0, "local_ttl").
			Label("App servers", "应用实例数").Help("App servers, which take requests in turn", "应用实例数，轮流接收请求")
		c.capacity = o.Int("local_capacity", 2000, 1, 20_000, "20", "200", "2000").
			Needs(c.ttls[Local] > 0, "local_ttl").
			Label("L1's capacity", "L1 的容量").Help("The most pages in a server's L1, which is an LRU", "每个实例的 L1 最多存多少页面，按 LRU 淘汰")
		c.edges = o.Int("edges", 4, 1, 200, "1", "4", "20", "100").
			Needs(c.ttls[CDN] > 0, "cdn_ttl").
			Label("CDN edges", "CDN 节点数").Help("The CDN's separate caches; a user always reaches the same one", "CDN 的边缘节点数；同一个用户总是访问同一个")
		c.edit = o.Bool("edit", true).
			Label("Edit the top page", "修改最热页面").Help("At 12 s the top page changes, and leaves one L1 and Redis", "第 12 秒修改最热的页面，并从一个 L1 和 Redis 里删掉")
		c.purge = o.Bool("purge", false).
			Needs(c.ttls[CDN] > 0, "cdn_ttl").Needs(c.edit, "edit: on").
			Label("Purge the CDN", "刷新 CDN").Help("The edit also deletes the page from every edge of the CDN", "修改页面时，同时刷新所有 CDN 节点")
		c.hashedURLs = o.Bool("hashed_urls", false).
			Needs(c.edit, "edit: on").
			Label("New URL on edit", "修改后换 URL").Help("The edited page gets a new URL, which users learn at once", "修改后的页面换一个新 URL，用户立即得知")
		c.personalPercent = o.Int("personal_percent", 0, 0, 100, "0", "5", "50").In(typed.Percent).
			Label("Personal pages, %", "个人页面占比（%）").Help("The share of requests for /account, which differs for each user", "百分之多少的请求是 /account，它的内容因人而异")
		c.private = o.Bool("private", false).
			Needs(c.ttls[CDN] > 0, "cdn_ttl").Needs(c.personalPercent > 0, "personal_percent").
			Label("Mark as private", "标记为 private").Help("Sends /account with Cache-Control: private", "/account 的响应带上 Cache-Control: private")
		c.users = o.Int("users", 1000, 1, 20_000, "100", "1000", "10000").
			Needs(c.ttls[Browser]+c.ttls[CDN] > 0 || c.personalPercent > 0, "browser_ttl", "cdn_ttl", "personal_percent").
			Label("Users", "用户数").Help("Users, each with a browser and the same tastes", "用户数；每人一个浏览器，喜好都一样")
		c.pages = o.Int("pages", 2000, 1, 20_000, "200", "2000", "20000").
			Label("Pages", "页面数").Help("Public pages on the site", "网站的公开页面数")
		c.rate = o.Int("rate", 1000, 1, 5000, "100", "1000", "3000").
			Label("Requests a second", "每秒请求数").Help("Requests a second, for a minute", "每秒请求数，持续一分钟")
		c.skew = o.Float("skew", 1, 0.1, 2, "0.5", "0.8", "1", "1.2").
			Label("Skew to hot pages", "热点倾斜度").Help("Zipf's exponent: how much the top pages dominate", "Zipf 指数：请求向热门页面集中的程度")
		c.seed = o.Seed()
		return c.play
	},
})

// visit is a run in progress.
type visit struct {
	site
	funnel                     Funnel
	took, lastStale            time.Duration
	stale, personal, wrongUser int
}

// Pages are numbered by rank from 1, which leaves 0 for the top page's second address.
func (c tiersSettings) newVisit() *visit {
	v := &visit{site: site{private: c.private, top: 1, account: evict.Key(c.pages + 1)}}
	for tier, count := range [DB]int{c.users, c.edges, c.servers, 1} {
		v.tiers[tier] = newStores(count, c.ttls[tier])
		v.funnel.Tiers[tier] = TierState{TTL: c.ttls[tier], Caches: count}
	}
	for i := range v.tiers[Local] {
		v.tiers[Local][i].lru = evict.NewLRU(c.capacity)
	}
	return v
}

func (c tiersSettings) play(ctx context.Context, tape *rig.Tape[Funnel]) error {
	v, random := c.newVisit(), sched.Stream(c.seed, sched.Arrivals, 0)
	rank := sched.Zipf(sched.Stream(c.seed, sched.Arrivals, 1), int64(c.pages), c.skew)
	v.show(tape, 0, "start")
	for until := tiersFrame; until <= tiersLength && ctx.Err() == nil; until += tiersFrame {
		for n := v.funnel.Requests; n < c.rate*int(until/time.Second); n++ {
			q := request{evict.Key(rank()), 1 + random.IntN(c.users), n % c.servers, time.Duration(n) * time.Second / time.Duration(c.rate)}
			if random.IntN(100) < c.personalPercent {
				q.page = v.account
			} else if q.page == 1 {
				q.page = v.top
			}
			v.serve(q)
		}
		if v.show(tape, until, "tick"); c.edit && until == editAt {
			if v.edit(c.purge); c.hashedURLs {
				v.top = 0
			}
			v.funnel.Edited = true
			v.show(tape, until, "edit")
		}
	}
	return ctx.Err()
}

func (v *visit) serve(q request) {
	r, from := v.get(q)
	v.funnel.Requests++
	v.funnel.Tiers[from].Answered++
	for tier := Browser; tier <= from; tier++ {
		if state := &v.funnel.Tiers[tier]; tier == DB || state.TTL > 0 {
			state.Reached++
			v.took += Takes[tier]
		}
	}
	if from > CDN {
		v.took += ToOrigin
	}
	if q.page == v.top && r.version < v.version {
		v.stale, v.lastStale = v.stale+1, q.now-editAt
	}
	if q.page == v.account {
		if v.personal++; r.user != q.user {
			v.wrongUser++
		}
	}
}

func (v *visit) show(tape *rig.Tape[Funnel], now time.Duration, event string) {
	f := v.funnel
	for tier, stores := range v.tiers {
		for i := range stores {
			if r, ok := stores[i].peek(v.top, now); ok && r.version < v.version {
				f.Tiers[tier].Old++
			} else if ok {
				f.Tiers[tier].Current++
			}
		}
	}
	origin := f.Requests - f.Tiers[Browser].Answered - f.Tiers[CDN].Answered
	tape.Set("requests", float64(f.Requests))
	tape.Set("browser_pct", rig.Percent(f.Tiers[Browser].Answered, f.Requests))
	tape.Set("cdn_pct", rig.Percent(f.Tiers[CDN].Answered, f.Requests))
	tape.Set("origin_requests", float64(origin))
	tape.Set("local_pct", rig.Percent(f.Tiers[Local].Answered, f.Requests))
	tape.Set("local_hit_pct", rig.Percent(f.Tiers[Local].Answered, f.Tiers[Local].Reached))
	tape.Set("redis_gets", float64(f.Tiers[Redis].Reached))
	tape.Set("db_queries", float64(f.Tiers[DB].Reached))
	tape.Set("mean_ms", millis(v.took)/float64(max(f.Requests, 1)))
	tape.Set("stale_reads", float64(v.stale))
	tape.Set("stale_s", v.lastStale.Seconds())
	tape.Set("personal", float64(v.personal))
	tape.Set("wrong_user", float64(v.wrongUser))
	tape.Show(now, event, f)
}
