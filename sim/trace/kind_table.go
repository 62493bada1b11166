package trace

import (
	"strings"

	"cachelab/sim/cache"
	"cachelab/sim/lang"
	"cachelab/sim/overload"
)

// Wording is how one kind of event is told.
type Wording struct {
	Word   lang.Text // in its node; at most six cells. If empty, the node keeps its word.
	Phrase lang.Text // in a log, with {key}, {value} and {ttl} filled in
	Tone   Tone
}

// Tone is what sort of news an event is. A screen has a colour for each.
type Tone int

const (
	Plain Tone = iota
	Minor
	Notable
	Changing
	Good
	Worrying
	Bad
)

func words(tone Tone, wordEN, wordZH, phraseEN, phraseZH string) Wording {
	return Wording{lang.Text{EN: wordEN, ZH: wordZH}, lang.Text{EN: phraseEN, ZH: phraseZH}, tone}
}

// kinds says where each event happens, and how it is told.
// A row's number goes into every trace's hash, so add rows at the end.
var kinds = [...]struct {
	kind    Kind
	node    Node
	wording Wording
}{
	{RunStart, Nowhere, words(Minor, "", "", "the run begins", "开始运行")},
	{RunEnd, Nowhere, words(Minor, "", "", "the run ends", "运行结束")},
	{cache.CacheError, Nowhere, words(Worrying, "", "", "goes on without the cache", "缓存出错，请求继续")},
	{Pause, Nowhere, words(Worrying, "", "", "stalls {ttl}", "卡顿 {ttl}")},

	{ReadStart, Client, words(Plain, "read", "读", "asks for {key}", "请求 {key}")},
	{ReadDone, Client, words(Good, "got {value}", "读到{value}", "returns {value}", "返回 {value}")},
	{ReadAbsent, Client, words(Plain, "no row", "不存在", "not found", "返回不存在")},
	{ReadStale, Client, words(Bad, "STALE", "旧值!", "STALE: {value}", "读到旧值 {value}")},
	{ReadError, Client, words(Bad, "ERROR", "失败!", "fails", "请求失败")},
	{WriteStart, Client, words(Changing, "write", "写", "writes {key}", "写 {key}")},
	{WriteDone, Client, words(Good, "saved", "已写入", "write done", "写入完成")},
	{WriteError, Client, words(Bad, "ERROR", "失败!", "write fails", "写入失败")},
	{TimerFire, Client, words(Changing, "job", "后台", "{ttl} later", "{ttl} 之后")},
	{TimerDone, Client, words(Minor, "", "", "background job done", "后台任务结束")},

	{cache.L1Hit, L1, words(Good, "hit", "命中", "L1 → {value}", "L1 → {value}")},
	{cache.L1Null, L1, words(Good, "null", "空值", "L1 → null", "L1 → 空值")},
	{cache.L1Miss, L1, words(Worrying, "miss", "未命中", "L1 → miss", "L1 未命中")},
	{cache.L1Set, L1, words(Notable, "set", "回填", "L1 set {value}", "L1 写入 {value}")},
	{cache.L1Delete, L1, words(Changing, "delete", "删除", "L1 delete", "删除 L1")},
	{cache.L1Evict, L1, words(Worrying, "evict", "淘汰", "L1 evicts {key}", "L1 淘汰 {key}")},

	{cache.BloomPass, Bloom, words(Plain, "pass", "放行", "filter lets {key} pass", "过滤器放行 {key}")},
	{cache.BloomReject, Bloom, words(Worrying, "reject", "拦截", "filter rejects {key}", "过滤器拦截 {key}")},
	{cache.BloomAdd, Bloom, words(Notable, "add", "加入", "filter adds {key}", "{key} 加入过滤器")},

	{cache.BreakerPass, Breaker, words(Plain, "", "", "breaker lets it pass", "熔断器放行")},
	{cache.BreakerSkip, Breaker, words(Worrying, "", "", "skips Redis", "跳过 Redis")},
	{cache.BreakerSuccess, Breaker, words(Good, "", "", "breaker counts a success", "熔断器记一次成功")},
	{cache.BreakerFailure, Breaker, words(Bad, "", "", "breaker counts a failure", "熔断器记一次失败")},
	{cache.BreakerOpen, Breaker, words(Bad, "", "", "breaker opens", "熔断器打开")},
	{cache.BreakerHalfOpen, Breaker, words(Worrying, "", "", "breaker goes half-open", "熔断器进入半开")},
	{cache.BreakerClose, Breaker, words(Good, "", "", "breaker closes", "熔断器关闭")},

	{cache.RedisCall, Redis, words(Plain, "{value}", "{value}", "sends {value} {key}", "发送 {value} {key}")},
	{cache.RedisHit, Redis, words(Good, "hit", "命中", "GET → {value}", "GET → {value}")},
	{cache.RedisNull, Redis, words(Good, "null", "空值", "GET → null", "GET → 空值")},
	{cache.RedisMiss, Redis, words(Worrying, "miss", "未命中", "GET → miss", "GET 未命中")},
	{cache.RedisSet, Redis, words(Notable, "set", "回填", "SET {value}", "SET {value}")},
	{cache.RedisDelete, Redis, words(Changing, "delete", "删除", "DEL", "DEL")},
	{cache.RedisScan, Redis, words(Changing, "scan", "扫描", "SCAN {key}", "SCAN {key}")},
	{cache.RedisError, Redis, words(Bad, "error", "出错", "Redis error", "Redis 出错")},
	{RedisWarm, Redis, words(Notable, "warm", "预热", "{key} is in Redis", "{key} 已在 Redis 中")},
	{RedisExpire, Redis, words(Worrying, "expiry", "过期", "{key} expires", "{key} 过期")},
	{RedisDown, Redis, words(Bad, "DOWN", "宕机", "Redis goes down", "Redis 宕机")},
	{RedisHang, Redis, words(Bad, "HUNG", "无响应", "Redis hangs", "Redis 无响应")},
	{RedisFlaky, Redis, words(Bad, "FLAKY", "不稳定", "Redis fails {value} of calls", "Redis 有 {value} 的调用失败")},
	{RedisUp, Redis, words(Good, "up", "已恢复", "Redis is back", "Redis 恢复")},
	{RedisFlush, Redis, words(Bad, "empty", "已清空", "Redis is flushed", "Redis 被清空")},

	{cache.FlightLead, Flight, words(Notable, "lead", "回源", "leads the load", "负责回源")},
	{FlightWait, Flight, words(Worrying, "wait", "等待", "joins a load", "等待回源结果")},
	{cache.FlightDone, Flight, words(Good, "done", "完成", "hands out its result", "交出回源结果")},
	{cache.FlightShare, Flight, words(Good, "share", "共享", "shares the result", "拿到共享结果")},

	{DBQuery, DB, words(Worrying, "query", "查询", "queries {key}", "查库 {key}")},
	{DBRead, DB, words(Worrying, "", "", "SELECT → {value}", "SELECT → {value}")},
	{DBReply, DB, words(Plain, "reply", "返回", "DB replies {value}", "数据库返回 {value}")},
	{DBError, DB, words(Bad, "error", "出错", "query fails", "查询失败")},
	{DBUpdate, DB, words(Changing, "update", "更新", "UPDATE", "UPDATE")},
	{DBCommit, DB, words(Changing, "commit", "提交", "COMMIT {value}", "COMMIT {value}")},
	{DBRollback, DB, words(Bad, "error", "回滚", "ROLLBACK", "ROLLBACK")},
	{DBDown, DB, words(Bad, "DOWN", "宕机", "the DB goes down", "数据库宕机")},
	{DBUp, DB, words(Good, "up", "已恢复", "the DB is back", "数据库恢复")},

	{DBChange, Nowhere, words(Changing, "", "", "{key} changes too", "{key} 也变了")},
	{ReadMiss, Client, words(Worrying, "miss", "未命中", "gets a miss", "返回未命中")},
	{WriteAbsent, Client, words(Plain, "no row", "不存在", "nothing to write to", "写入目标不存在")},
	{ServerRestart, Nowhere, words(Bad, "", "", "server {value} restarts", "实例 {value} 重启")},
	{cache.L1Refuse, L1, words(Good, "drop", "丢弃", "L1 drops {value}", "L1 丢弃 {value}")},
	{cache.HotDetect, L1, words(Worrying, "hot!", "热点!", "{key} is hot", "{key} 是热点")},
	{cache.RedisKeys, Redis, words(Changing, "keys", "遍历", "KEYS {key}", "KEYS {key}")},
	{cache.RedisPong, Redis, words(Good, "PONG", "PONG", "PING → PONG", "PING → PONG")},
	{cache.RedisAbandon, Redis, words(Worrying, "left", "不等了", "stops waiting", "不再等 Redis")},

	{cache.BroadcastSend, Redis, words(Changing, "notify", "广播", "PUBLISH", "PUBLISH")},
	{BroadcastHear, Client, words(Changing, "heard", "收到", "hears of it", "收到广播")},
	{BroadcastLost, Nowhere, words(Bad, "", "", "message lost", "消息丢失")},
	{BroadcastDown, Nowhere, words(Bad, "", "", "subscribers drop off", "订阅连接断开")},
	{BroadcastUp, Nowhere, words(Good, "", "", "subscribers are back", "订阅连接恢复")},

	{cache.ReplayQueue, Nowhere, words(Worrying, "", "", "owes a DEL", "记下待删")},
	{cache.ReplayDelete, Nowhere, words(Changing, "", "", "replays it", "补做删除")},
	{cache.ReplayWait, Nowhere, words(Worrying, "", "", "skips Redis", "跳过 Redis")},
	{cache.RefreshOverdue, Nowhere, words(Worrying, "", "", "it is overdue", "已逻辑过期")},
	{cache.RefreshStart, Nowhere, words(Changing, "", "", "refreshes", "后台刷新")},
	{cache.LimitWait, Bulkhead, words(Worrying, "wait", "排队", "waits its turn", "排队等回源")},
	{cache.LimitShed, Bulkhead, words(Bad, "refuse", "拒绝", "is refused", "被限流")},

	{cache.LockAcquire, Redis, words(Good, "locked", "加锁", "takes lock", "拿到锁")},
	{cache.LockBusy, Redis, words(Worrying, "busy", "锁被占", "lock is busy", "锁被占用")},
	{cache.LockRenew, Redis, words(Changing, "renew", "续期", "renews lock", "给锁续期")},
	{cache.LockRelease, Redis, words(Changing, "unlock", "解锁", "deletes lock", "删除锁")},
	{cache.LockLost, Redis, words(Worrying, "lost", "锁已丢", "not my lock", "锁已不是我的")},
	{cache.FillRefuse, Redis, words(Good, "refuse", "被拒", "{value} refused", "{value} 被拒绝")},

	{cache.LeaseTake, Redis, words(Notable, "lease", "租约", "takes lease", "领取租约")},
	{cache.LeaseVoid, Redis, words(Changing, "", "", "voids the lease", "作废租约")},
	{cache.TurnWait, Nowhere, words(Worrying, "", "", "waits its turn", "排队等待")},
	{cache.TurnTake, Nowhere, words(Plain, "", "", "takes its turn", "轮到它执行")},
	{cache.RetryQueue, Nowhere, words(Worrying, "", "", "will retry", "放入重试队列")},
	{cache.Changed, Nowhere, words(Minor, "", "", "counts a change to {key}", "记下 {key} 变了")},
	{DBReplicate, DB, words(Changing, "synced", "同步", "replica {value}", "从库追上 {value}")},
	{LogHear, Client, words(Changing, "log", "日志", "log is read", "读到变更日志")},
	{FaultDelete, Nowhere, words(Bad, "", "", "next DEL fails", "下次 DEL 会失败")},
	{FaultBroadcast, Nowhere, words(Bad, "", "", "next message is lost", "下条广播会丢")},
	{FaultTimer, Nowhere, words(Worrying, "", "", "the breaker's wait is over", "熔断器的等待结束")},

	{overload.Retry, Client, words(Worrying, "retry", "重试", "retry in {ttl}", "{ttl} 后重试")},
	{overload.BudgetSpent, Client, words(Worrying, "stop", "不重试", "out of budget", "重试预算用完")},
	{overload.RateRefuse, RateLimit, words(Bad, "refuse", "拒绝", "over the rate", "超出限流速率")},
	{DBShed, DB, words(Bad, "full", "队列满", "queue is full", "队列已满")},
	{cache.BehindBuffer, Buffer, words(Changing, "hold", "暂存", "buffers {value}", "暂存 {value}")},
	{cache.BehindLost, Buffer, words(Bad, "LOST", "丢失!", "a write is lost", "一次写入丢失")},
	{SettingsChange, Nowhere, words(Notable, "", "", "{value}", "{value}")},
	{ConsoleCommand, Redis, words(Changing, "", "", "console: {value}", "控制台：{value}")},
	{DBWait, DB, words(Worrying, "busy", "繁忙", "joins queue", "排队等连接")},
	{cache.BehindSaved, Buffer, words(Good, "saved", "已落库", "a write is saved", "一次写入已落库")},
	{DBConnect, DB, words(Plain, "", "", "gets a connection", "拿到连接")},
	{FaultCaller, Client, words(Bad, "", "", "its caller leaves", "调用方走了")},
	{RedisReply, Redis, words(Plain, "", "", "{value}", "{value}")},
	{CodeResume, Nowhere, words(Minor, "", "", "gets the reply", "收到回复")},

	{RedisReadOnly, Redis, words(Bad, "R/O", "只读", "Redis refuses writes", "Redis 变为只读")},
	{RedisCrash, Redis, words(Bad, "DEAD", "宕机", "the primary dies", "主节点宕机")},
	{RedisIsolate, Redis, words(Bad, "CUT", "失联", "the primary is cut off", "主节点失联")},
	{RedisPromote, Redis, words(Notable, "new", "新主", "the replica takes over", "从节点升为主节点")},
	{RedisDemote, Redis, words(Worrying, "", "", "the old primary drops its keys", "旧主节点降为从节点，数据清空")},
	{RedisRestart, Redis, words(Notable, "up", "已重启", "Redis is back from its {value}", "Redis 从 {value} 恢复")},
	{RedisSave, Redis, words(Minor, "", "", "{value} reaches the disk", "{value} 落盘")},
	{RedisReplicate, Redis, words(Changing, "", "", "replica: {value}", "从节点 {value}")},
	{RedisUnsent, Redis, words(Bad, "", "", "lost: {value} {key}", "丢失：{value} {key}")},
	{RedisUnheard, Redis, words(Worrying, "", "", "WAIT fails", "WAIT 失败")},
	{RedisForget, Redis, words(Worrying, "", "", "{key} is gone", "{key} 丢了")},
	{RedisRevive, Redis, words(Bad, "", "", "{key} is {value} again", "{key} 回到 {value}")},
	{RedisEvict, Redis, words(Worrying, "evict", "淘汰", "Redis evicts {key}", "Redis 淘汰 {key}")},
	{RedisMigrate, Redis, words(Changing, "", "", "slots {value} begin to move", "槽 {value} 开始迁移")},
	{RedisHandOver, Redis, words(Notable, "", "", "slots {value} have moved", "槽 {value} 迁移完成")},
	{RedisMoved, Redis, words(Worrying, "MOVED", "MOVED", "MOVED → shard {value}", "MOVED → 分片 {value}")},
	{RedisAsk, Redis, words(Worrying, "ASK", "ASK", "ASK → shard {value}", "ASK → 分片 {value}")},
	{cache.LockMajority, Nowhere, words(Good, "", "", "has a majority", "拿到多数")},
	{cache.LockMinority, Nowhere, words(Worrying, "", "", "no majority", "没拿到多数")},

	{SaleOpen, Nowhere, words(Notable, "", "", "the sale opens", "秒杀开始")},
	{BuyStart, Client, words(Changing, "buy", "抢购", "{key} tries to buy", "{key} 来抢购")},
	{BuyDone, Client, words(Good, "got it", "抢到", "gets one", "抢到了")},
	{BuySoldOut, Client, words(Plain, "none", "售罄", "sold out", "已售罄")},
	{BuyRepeat, Client, words(Good, "has it", "已抢过", "already has one", "已经抢过了")},
	{BuyOversold, Client, words(Bad, "EXCESS", "超卖!", "OVERSOLD", "超卖了")},
	{BuyDouble, Client, words(Bad, "TWICE", "重复!", "buys TWICE", "买了两次")},
	{BuyError, Client, words(Bad, "ERROR", "失败!", "fails", "请求失败")},
	{StockRead, Redis, words(Plain, "{value}", "{value}", "GET → {value}", "GET → {value}")},
	{StockSet, Redis, words(Changing, "{value}", "{value}", "SET {value}", "SET {value}")},
	{StockTake, Redis, words(Good, "{value}", "{value}", "take ({value} left)", "扣减(剩 {value})")},
	{StockShort, Redis, words(Worrying, "{value}", "{value}", "DECR → {value}", "DECR → {value}")},
	{StockNone, Redis, words(Worrying, "none", "没货", "none left", "没有库存")},
	{StockReturn, Redis, words(Changing, "{value}", "{value}", "INCR → {value}", "INCR → {value}")},
	{BuyerSeen, Redis, words(Good, "seen", "来过", "seen before", "已经扣过")},
	{BuyerUnmark, Redis, words(Changing, "unmark", "删标记", "DEL its mark", "删除买家标记")},
	{OrderMade, DB, words(Changing, "order", "下单", "order ({value} left)", "下单(剩 {value})")},
	{OrderNoStock, DB, words(Good, "0 rows", "0 行", "0 rows changed", "影响 0 行")},
	{OrderRepeat, DB, words(Good, "dup", "冲突", "duplicate key", "唯一键冲突")},
	{OrderOversold, DB, words(Bad, "", "", "no item for it", "这一单没有货")},
	{OrderDouble, DB, words(Bad, "", "", "a second order", "重复的订单")},

	{overload.RateAdmit, RateLimit, words(Plain, "pass", "放行", "is let in", "限流放行")},
	{overload.RateWait, RateLimit, words(Worrying, "wait", "排队", "queues {ttl}", "排队 {ttl}")},
	{overload.RateLeave, RateLimit, words(Bad, "left", "不等了", "gives up", "不再等放行")},
	{overload.RateReply, Redis, words(Plain, "count", "计数", "limit checked", "查完限额")},
	{overload.RateUnchecked, RateLimit, words(Worrying, "blind", "查不到", "limit unknown", "查不到限额")},

	{RedisWait, Redis, words(Worrying, "WAIT", "WAIT", "WAITs", "WAIT 等从节点")},
	{RedisMoveKey, Redis, words(Changing, "", "", "{key} arrives", "{key} 迁入")},
}

// Wording is that of e's kind, unless its details change the story.
func (e *Event) Wording() Wording {
	if !Known(e.Kind) {
		return Wording{} // a rig's frame, which its exhibit words
	}
	wording := kinds[indexOf(e.Kind)].wording
	switch {
	case e.Kind == DBError && e.Value == TimedOut:
		return words(Bad, "late", "超时", "times out", "超时放弃")
	case e.Kind == DBError && e.Value == QueueFull:
		return kinds[indexOf(DBShed)].wording
	case e.Kind == overload.Retry && e.TTL == 0:
		return words(Worrying, "retry", "重试", "retries", "立即重试")
	case e.Kind == RedisRevive && e.Key == SaleTag+"stock":
		return words(Bad, "", "", "stock is {value} again", "库存回到 {value}")
	case e.Kind == RedisForget && strings.HasPrefix(e.Key, SaleTag+"buyer"):
		return words(Bad, "", "", "a buyer's mark is lost", "买家标记丢了")
	case e.Kind == RedisUnsent && e.Key == SaleTag+"stock":
		return words(Bad, "", "", "a deduction is lost", "一次扣减丢了")
	case e.Kind == TimerFire && e.Errand == ToBuy && e.TTL == 0:
		return words(Changing, "", "", "server starts", "实例开始处理")
	case e.Kind == TimerFire && e.TTL == 0:
		return words(Changing, "job", "后台", "job starts", "后台任务开始")
	case e.Kind == cache.RedisError && e.Reason != "" && e.Reason != TimedOut && e.Reason != NotReplicated:
		wording.Phrase = lang.Same(e.Reason)
	case e.Kind == RedisRestart && e.Value == "":
		return words(Worrying, "empty", "已清空", "Redis is back, empty", "Redis 重启，数据全空")
	case e.Role == Writer && (e.Kind == cache.L1Set || e.Kind == cache.RedisSet):
		wording.Word.ZH = "写入" // 回填 is what a read does
	}
	return wording
}
