package scenario

import (
	"time"

	"cachelab/sim/cache"
	"cachelab/sim/evict"
	"cachelab/sim/setting"
	"cachelab/sim/typed"
)

func (c *Cache) declareLevels(o *setting.Options) {
	o.Heading("L1", "本地缓存")
	c.L1 = setting.Group(o, "l1", declareL1).
		Label("Local cache (L1)", "本地缓存（L1）").Help("A cache in each server's own memory", "每个实例进程内的本地缓存")
	o.Heading("Bloom filter", "布隆过滤器")
	c.Bloom = setting.Group(o, "bloom", declareBloom).
		Label("Bloom filter", "布隆过滤器").Help("A Bloom filter in front of Redis", "Redis 前面的布隆过滤器")
	o.Heading("Breaker", "熔断器")
	c.Breaker = setting.Group(o, "breaker", declareBreaker).
		Label("Circuit breaker", "熔断器").Help("A circuit breaker in front of Redis", "Redis 前面的熔断器")
}

func declareL1(o *setting.Options) (c cache.L1Config) {
	c.TTL = o.Duration("ttl", 30*time.Second, time.Nanosecond, MaxTime, "200ms", "1s", "5s", "30s", "120s").
		Label("TTL in L1", "L1 的 TTL").Help("How long a row stays in L1, whatever its TTL in Redis", "数据在 L1 中的存活时间，与 Redis 的 TTL 无关")
	c.Capacity = o.IntOrOff("capacity", 0, maxCount, off, "10", "100", "1000").
		Label("L1's capacity", "L1 的容量").Help("The most entries in L1; past that, the policy evicts one", "L1 最多存多少条，满了按淘汰策略腾位置")
	c.Policy = setting.Word(o, "policy", "lru", evict.Online...).ShownIf(c.Capacity > 0, "cache.l1.capacity").
		Label("L1's eviction policy", "L1 的淘汰策略").Help("Which entry a full L1 evicts", "L1 满了以后淘汰哪一条")
	c.HotReads = o.IntOrOff("hot_reads", 0, maxCount, off, "5", "20", "100").
		Label("Hot key threshold", "热点阈值").Help("L1 admits only keys read this often in a second", "每秒被读这么多次的 key 才能进 L1")
	c.WithinTTL = o.Bool("within_ttl", false).
		Label("L1 within Redis's TTL", "L1 不晚于 Redis 过期").Help("An L1 entry never outlives Redis's", "L1 的副本不比 Redis 的活得更久")
	c.ClearLast = o.Bool("clear_last", false).
		Label("Clear L1 last", "最后删 L1").Help("A delete clears L1 after Redis, not before", "删除时先删 Redis，再删 L1")
	c.GuardBackfill = o.Bool("guard_backfill", false).
		Label("Guard L1's backfill", "L1 回填保护").Help("Drop a backfill if its key was deleted since the miss", "未命中之后 key 被删过，就放弃回填 L1")
	c.ClearOnReconnect = o.Bool("clear_on_reconnect", false).
		Label("Clear L1 on reconnect", "重连后清空 L1").Help("Empty L1 when the subscription to broadcasts comes back", "广播订阅重连后清空 L1")
	return c
}

func declareBloom(o *setting.Options) (c cache.FilterConfig) {
	c.Holds = setting.Word(o, "holds", cache.DBKeys, cache.CachedKeys, cache.DBKeys).
		Means("cached-keys", "keys that were cached", "缓存过的 key").
		Means("db-keys", "every key in the DB", "库里所有的 key").
		Label("What the filter holds", "过滤器存什么").Help("The keys that this server cached, or all keys in the DB", "过滤器里放本实例缓存过的 key，还是数据库里所有的 key")
	c.Expected = setting.Whole[uint](o, "expected", 1e6, 1, maxCount, "10", "100", "1000", "10000", "1000000").
		Label("Filter's size in keys", "过滤器的设计容量").Help("How many keys the filter is sized for", "过滤器按多少个 key 设计")
	c.FalsePositive = o.Float("false_positive", 0.01, 1e-12, 0.99, "0.001", "0.01", "0.1", "0.3").In(typed.Fraction).
		Label("False positive rate", "误判率").Help("The share of absent keys that pass when it is full", "装满时的误判率")
	c.Warmup = o.IntOrOff("warmup", 100, maxCount, "0", "100", "1000").ShownIf(c.Holds == cache.CachedKeys, "cache.bloom.holds: cached-keys").
		Label("Filter's warm-up", "过滤器预热").Help("Everything passes until this many keys were added", "加入这么多个 key 之前一律放行")
	return c
}

func declareBreaker(o *setting.Options) (c cache.BreakerConfig) {
	c.Failures = o.Int("failures", 5, 1, maxCount, "1", "3", "4", "5", "10").
		Label("Failures to open", "熔断所需失败次数").Help("Failures that open it: in a row, or in the window", "失败多少次就打开：连续计数，或窗口内计数")
	c.OpenFor = o.Duration("open_for", 30*time.Second, time.Nanosecond, MaxTime, "1s", "5s", "30s", "60s").
		Label("Breaker's open time", "熔断时长").Help("How long it stays open after the latest failure", "最近一次失败之后，保持打开多久")
	c.Successes = o.Int("successes", 2, 1, maxCount, "1", "2", "5").
		Label("Successes to close", "恢复所需成功次数").Help("Successes that close it from half-open", "半开时成功多少次就关闭")
	c.Probes = o.IntOrOff("probes", 0, maxCount, off, "1", "3").
		Label("Probes at once", "探测并发上限").Help("The most calls on trial at once while half-open", "半开时最多同时放几个探测")
	c.CountCancels = o.Bool("count_cancels", false).
		Label("Count cancelled calls", "取消也算失败").Help("A mistake: a caller that gives up counts as a failure of Redis", "反面教材：调用方自己不等了，也算 Redis 失败")
	c.Window = o.DurationOrOff("window", MaxTime, off, "1s", "10s", "60s").
		Label("Breaker's window", "熔断统计窗口").Help("Count failures in this window, not in a row", "按这个时间窗口统计失败，而不是数连续失败")
	c.FailureRate = o.Float("failure_rate", 0.5, 0, 1, "0.2", "0.5", "0.9").In(typed.Fraction).ShownIf(c.Window > 0, "cache.breaker.window").
		Label("Failure rate to open", "熔断所需失败率").Help("The share of the window's calls that must fail", "窗口内失败率达到多少才打开")
	return c
}
