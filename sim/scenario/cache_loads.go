package scenario

import (
	"time"

	"cachelab/sim/cache"
	"cachelab/sim/setting"
)

func (c *Cache) declareLoads(o *setting.Options) {
	flight := setting.Group(o, "singleflight", declareFlight).
		Label("Singleflight", "合并回源").Help("Misses on one key, in one server, share one load", "同一实例内，同一个 key 的并发回源合并成一次")
	if flight != nil {
		c.Singleflight, c.Flight = true, *flight
	}
	c.Lock = setting.Group(o, "lock", c.declareLock).
		Label("Redis lock", "分布式锁").Help("A lock in Redis: one loader for a key across all servers", "Redis 分布式锁：所有实例中只有一个去回源")
	c.ReadThrough = o.Bool("read_through", false).
		Label("Read-through", "读穿").Help("The cache loads a missing row itself; callers see only the cache", "读穿：未命中时由缓存自己回源，调用方只面对缓存")
	c.DeleteOnError = o.Bool("delete_on_error", false).
		Label("Delete on failed load", "回源失败就删缓存").Help("A mistake: when a load fails, delete its key from the cache", "反面教材：回源失败时，把缓存里的 key 删掉")
	c.Grace = o.DurationOrOff("grace", MaxTime, off, "1s", "60s").
		Label("Grace past the TTL", "逻辑过期的宽限期").Help("Serve a row this long past its TTL, and refresh it behind", "逻辑过期：过期后这么久内先返回旧值，后台刷新")
	c.Early = o.DurationOrOff("early_refresh", MaxLatency, off, "10ms", "100ms", "300ms", "1s").
		Label("Early refresh", "提前刷新").Help("Reads may refresh a row about this long before it expires", "读请求按概率提前刷新，平均提前这么久")
	c.Limit = setting.Group(o, "load_limit", declareLoadLimit).
		Label("Bulkhead", "舱壁").Help("A limit on each server's loads from the DB", "限制每个实例的回源并发")
}

func declareFlight(o *setting.Options) (c cache.FlightConfig) {
	c.Timeout = o.DurationOrOff("timeout", MaxLatency, off, "100ms", "1s", "5s").
		Label("Shared load's timeout", "合并回源的超时").Help("Run the load apart from its caller, with this time limit", "回源使用独立的 context，并设这个超时")
	c.Recheck = o.Bool("recheck", false).
		Label("Recheck before loading", "回源前再查一次").Help("The leader looks in the cache again before it loads", "回源之前再查一次缓存")
	c.Forget = o.Bool("forget", false).
		Label("New load after a write", "写之后重新回源").Help("A read after a write does not join a load from before it", "写之后的读，不加入写之前开始的回源")
	return c
}

func (c *Cache) declareLock(o *setting.Options) (l cache.LockConfig) {
	l.TTL = o.Duration("ttl", time.Second, 10*time.Millisecond, MaxLatency, "100ms", "300ms", "1s", "5s").
		Label("Lock's TTL", "锁的 TTL").Help("The lock frees itself after this", "锁的过期时间")
	l.Retry = o.Duration("retry", 20*time.Millisecond, time.Millisecond, MaxLatency, "5ms", "20ms", "100ms", "500ms").
		Label("Lock's retry interval", "抢锁间隔").Help("How often a waiter looks again", "等锁时多久重试一次")
	l.Wait = o.Duration("wait", 5*time.Second, 0, time.Minute, "100ms", "1s", "5s").
		Label("Longest wait for lock", "等锁上限").Help("After this long, a waiter loads without the lock", "等这么久还没结果，就不等锁直接回源")
	l.NoOwnerCheck = !o.Bool("owner_check", true).
		Label("Check the lock's owner", "校验锁的持有者").Help("Release only a lock that is still ours, in Lua", "用 Lua 校验持有者，只释放自己的锁")
	l.LeakOnError = !o.Bool("release_on_error", true).
		Label("Unlock on failure", "失败时也解锁").Help("Release the lock when the load fails, too", "回源失败时也释放锁")
	l.Renew = o.Bool("renew", false).
		Label("Renew the lock", "锁续期").Help("A watchdog extends the lock while the load runs", "看门狗：回源期间给锁续期")
	l.Fence = o.Bool("fence", false).
		Label("Fencing", "锁编号校验").Help("Number the holders; refuse a fill from an older one", "给持有者编号，拒绝较旧持有者的回填")
	c.Redlock = o.Bool("redlock", false).
		Label("Redlock", "Redlock").Help("Take the lock on every shard, and hold it if most agree", "向每个分片加锁，多数成功才算拿到")
	if c.Redlock && l.Fence {
		o.Written("redlock").Fail("its primaries share no counter, so it cannot go with fence; turn one of them off")
	}
	return l
}

func declareLoadLimit(o *setting.Options) (c cache.LimitConfig) {
	c.Concurrent = o.Int("concurrent", 100, 1, maxCount, "1", "10", "20", "100").
		Label("Loads at once", "回源并发上限").Help("The most loads at once", "同时最多几个回源")
	c.Wait = o.Duration("wait", time.Second, 0, MaxLatency, "0s", "100ms", "1s").
		Label("Longest wait to load", "回源排队上限").Help("A read that waits longer for its turn is refused", "排队超过这么久就拒绝")
	return c
}
