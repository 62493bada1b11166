package search_test

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"

	"cachelab/chapters"
	"cachelab/model/search"
	"cachelab/model/tui"
)

var builtIn = sync.OnceValues(func() (*search.Index, error) {
	course, err := chapters.BuiltIn()
	if err != nil {
		return nil, err
	}
	return tui.Index(context.Background(), course), nil
})

func index(t testing.TB) *search.Index {
	x, err := builtIn()
	if err != nil {
		t.Fatal(err)
	}
	return x
}

func names(results []search.Result) (all []string) {
	for _, r := range results {
		all = append(all, string(r.Kind)+"/"+r.ID)
	}
	return all
}

// Each row is what must come first, and the queries that it must come first for.
var firsts = map[string]string{
	"lesson/why-cache":        "Q1|缓存|为什么要缓存|hit rate|命中率|入门",
	"lesson/two-levels":       "多级缓存|二级缓存|本地缓存|L1|multi-level cache|local cache",
	"lesson/read-path":        "读流程|回源|fail open|q3",
	"lesson/cache-aside":      "cache aside|CacheAside|旁路缓存|cache invalidation",
	"lesson/penetration":      "穿透|缓存穿透|如何防止缓存穿透|缓存空对象|negative caching|cache penetration",
	"lesson/bloom-filter":     "布隆|bloom|bloomfilter|Bloom filters|误判率|RedisBloom|false positive",
	"lesson/avalanche":        "雪崩|缓存雪崩怎么解决？|cache avalanche|jitter|随机过期时间|avala",
	"lesson/breakdown":        "击穿|缓存击穿|什么是缓存击穿|击 穿|stampede|cache stampede|Thundering Herd|dogpile|dog pile|singleflight|single flight|SingleFlight|ｓｉｎｇｌｅｆｌｉｇｈｔ|Q9|q9|Ｑ９|q 9|第9题|惊群|stamp|what is a cache stampede?|jichuan",
	"lesson/rebuild":          "逻辑过期|互斥锁|stale-while-revalidate|refresh ahead",
	"lesson/locks":            "看门狗|watchdog|分布式锁|redis分布式锁|Redisson|setnx|可重入|redis lock|锁|锁续期",
	"lesson/hot-key":          "热key|热 key|热KEY|热　ｋｅｙ|热点key|hotkey|hot key|hot keys|热key问题",
	"lesson/breaker":          "熔断|熔断器|断路器|circuit breaker|half open|半开|Q10",
	"lesson/delete-order":     "一致性|缓存一致性|双写一致性|缓存和数据库一致性|如何保证缓存与数据库的一致性|延迟双删|延时双删|consistency|脏数据|delayed double delete|Q11|how to keep cache and DB consistent",
	"lesson/scan":             "模糊删除|scan|KEYS|批量删除|unlink",
	"lesson/hardening":        "改进|Q14",
	"lesson/cold-start":       "预热|缓存预热|cache warming|冷启动",
	"lesson/overload":         "retry storm|重试风暴|backoff",
	"lesson/rate-limits":      "限流|rate limit|rate limiting|令牌桶|限流算法|漏桶|sliding window|固定窗口|分布式限流",
	"lesson/lru":              "LRU|lru|手写LRU",
	"lesson/eviction":         "淘汰策略|LFU|ARC|eviction policy|S3-FIFO",
	"lesson/tinylfu":          "caffeine|tinylfu",
	"lesson/redis-memory":     "内存淘汰|maxmemory|惰性删除|过期策略",
	"lesson/big-key":          "大key|bigkey|big keys|大 Key",
	"lesson/sharding":         "一致性哈希|一致性hash|consistent hashing",
	"lesson/cluster":          "redis cluster|集群|CROSSSLOT",
	"lesson/flash-sale":       "秒杀|flash sale",
	"lesson/persistence":      "持久化|AOF|redis持久化",
	"lesson/failover":         "哨兵|哨兵模式|sentinel|主从复制|故障转移",
	"lesson/tiers":            "CDN",
	"lesson/write-strategies": "write back|写穿|缓存模式",
	"lesson/durability":       "WAL|fsync",
	"level/change-log":        "binlog|canal",
	"level/replica":           "主从延迟|replication lag",
	"level/slow-reader":       "slow reader|level 2|第2关",
	"drill/sale":              "大促|drill 1|雪崩 演练|avalanche drill",
	"card/three-floods":       "三大问题|缓存三大问题|穿透 击穿 雪崩|穿透、击穿、雪崩的区别|雪崩和击穿的区别",
	"card/redlock":            "红锁|redlock",
	"card/split-brain":        "脑裂|split brain",
	"card/why-redis-is-fast":  "Redis为什么快|单线程",
	"card/redis-down":         "redis挂了怎么办",
	"card/breakdown":          "击穿 面试题",
	"term/watchdog":           "看门狗 术语",
	"page/glossary":           "glossary|术语表",
	"page/race-lab":           "race|竞态",
	"page/self-test":          "自测|自测题|self-test|self test",
	"page/one-hour":           "one hour|学习路线",
	"page/diagnostic":         "摸底",

	"card/redis-or-memcached": "memcached|redis vs memcached",
}

func TestTheRightThingComesFirst(t *testing.T) {
	for want, queries := range firsts {
		for query := range strings.SplitSeq(queries, "|") {
			if got := names(index(t).Find(query)); len(got) == 0 || got[0] != want {
				t.Errorf("%q finds %v first, want %s", query, got[:min(len(got), 3)], want)
			}
		}
	}
}

func TestTheHandsOnExercisesAreFoundAsSuch(t *testing.T) {
	for _, query := range []string{"动手练习", "动手", "hands-on", "Hands on"} {
		var lessons []string
		for _, r := range index(t).Find(query) {
			if r.Step == 0 {
				break
			}
			lessons = append(lessons, string(r.Kind)+"/"+r.ID)
		}
		if want := []string{"lesson/bloom-filter", "lesson/breakdown", "lesson/scan"}; !slices.Equal(lessons, want) {
			t.Errorf("%q begins with %v, want %v", query, lessons, want)
		}
	}
}

func TestEachWordNarrows(t *testing.T) {
	for _, pair := range [][2]string{{"redis", "lua"}, {"锁", "过期"}, {"ttl", "抖动"}, {"删除", "失败"}} {
		both := names(index(t).Find(pair[0] + " " + pair[1]))
		for _, word := range pair {
			alone := names(index(t).Find(word))
			extra := slices.ContainsFunc(both, func(name string) bool { return !slices.Contains(alone, name) })
			if extra || len(both) == 0 || len(both) >= len(alone) && word == pair[0] {
				t.Errorf("%v finds %v, and %q alone %v", pair, both, word, alone)
			}
		}
	}
}

func TestAWordIsNotFoundInsideAnother(t *testing.T) {
	for _, query := range []string{"tampede", "atabase", "", "  ", "？！", "\x00\xff"} {
		if got := names(index(t).Find(query)); len(got) > 0 {
			t.Errorf("%q finds %v", query, got)
		}
	}
}

func TestADrillsCauseIsNotGivenAway(t *testing.T) {
	for _, query := range []string{"雪崩", "penetration", "击穿"} {
		for _, r := range index(t).Find(query) {
			if r.Kind == search.Drill {
				t.Errorf("%q finds the drill %s", query, r.ID)
			}
		}
	}
}

func TestOneIsMeantOnlyWhenItStandsOut(t *testing.T) {
	for _, c := range []struct {
		kind        search.Kind
		words, want string
	}{
		{search.Lesson, "击穿", "breakdown"}, {search.Lesson, "热key", "hot-key"}, {search.Lesson, "一致性", "delete-order"},
		{search.Lesson, "看门狗", "locks"}, {search.Lesson, "9", "breakdown"}, {search.Lesson, "bloom", "bloom-filter"},
		{search.Lesson, "三大问题", ""}, {search.Lesson, "path", ""}, {search.Lesson, "redis", ""}, {search.Lesson, "mmap", ""}, {search.Lesson, "20", ""},
		{search.Level, "延迟双删", "double-delete"}, {search.Level, "binlog", "change-log"}, {search.Level, "３", "two-writers"}, {search.Level, "delete", ""},
		{search.Drill, "雪崩", "sale"}, {search.Drill, "新闻", "breaking-news"}, {search.Drill, "限流", ""}, {search.Drill, "500", ""},
	} {
		candidates, isClear := index(t).Meant(c.kind, c.words)
		got := ""
		if isClear {
			got = candidates[0].ID
		}
		if got != c.want {
			t.Errorf("%s %q means %q, want %q; the candidates are %v", c.kind, c.words, got, c.want, names(candidates))
		}
	}
}

func TestNoResultSaysWhatToTry(t *testing.T) {
	for query, want := range map[string]string{
		"stampeed": "Did you mean “stampede”?", "缓存雪奔": "Did you mean “缓存雪崩”?", "雪崩 zebra": "try fewer: 雪崩.", "zebra": "Try a subject",
	} {
		if got := index(t).Advice(query).EN; len(index(t).Find(query)) > 0 || !strings.Contains(got, want) {
			t.Errorf("%q: %s", query, got)
		}
	}
	for example := range strings.SplitSeq(search.Examples.EN+", "+strings.ReplaceAll(search.Examples.ZH, "、", ", "), ", ") {
		if len(index(t).Find(example)) == 0 {
			t.Errorf("the example %q finds nothing", example)
		}
	}
}

func TestAliasesAreSound(t *testing.T) {
	for _, fault := range index(t).AliasFaults() {
		t.Error(fault)
	}
}

func BenchmarkNew(b *testing.B) {
	for b.Loop() {
		course, _ := chapters.BuiltIn()
		tui.Index(b.Context(), course)
	}
}

func BenchmarkFind(b *testing.B) {
	x := index(b)
	for _, query := range []string{"e", "击穿", "how do I keep the cache and the database consistent"} {
		b.Run(query, func(b *testing.B) {
			for b.Loop() {
				x.Find(query)
			}
		})
	}
}

func FuzzFind(f *testing.F) {
	for _, seed := range []string{"bloom filters", "如何防止缓存穿透", "Ｑ９", "sinlgeflight", "\xff \u0130"} {
		f.Add(seed)
	}
	x := index(f)
	f.Fuzz(func(t *testing.T, words string) {
		found := x.Find(words)
		listed := map[string]bool{}
		for _, r := range found {
			name := fmt.Sprint(r.Kind, "/", r.ID, "/", r.Step)
			if listed[name] {
				t.Errorf("%s is listed twice", name)
			}
			listed[name] = true
		}
		if advice := x.Advice(words); len(found) == 0 && advice.EN == "" {
			t.Error("nothing is found, and nothing advised")
		}
	})
}
