package scenario

import (
	"time"

	"cachelab/sim/backend"
	"cachelab/sim/cache"
	"cachelab/sim/setting"
	"cachelab/sim/yamldoc"
)

// decodeSystem is all but the script.
func decodeSystem(root yamldoc.Value) *Scenario {
	s, declared := setting.Read(root, "script", declareSystem)
	s.declared, s.source = declared, root.Node()
	s.checkFilters(root.Get("cache").Get("bloom"))
	s.spreadLock(root.Get("cache").Get("lock").Get("redlock"))
	return s
}

// declareSystem's order is that of the settings panel.
func declareSystem(o *setting.Options) *Scenario {
	s := &Scenario{}
	o.Heading("Cache", "缓存")
	s.Cache = setting.Section(o, "cache", declareCache)
	o.Heading("App servers", "应用实例")
	s.Instances = o.Int("instances", 1, 1, MaxInstances, "1", "2", "3", "10").
		Label("App servers", "应用实例数").Help("App servers, each with its own L1, filter, breaker and singleflight", "应用实例数；L1、过滤器、熔断器和 singleflight 各有一份")
	o.Heading("Callers", "调用方")
	s.Clients = setting.Section(o, "clients", declareClients)
	s.RateLimit = setting.Group(o, "rate_limit", declareRateLimit).
		Label("Rate limit", "限流").Help("A limit on reads, at each server's door", "在每个实例的入口处限制读请求的速率")
	o.Heading("Database", "数据库")
	s.DB = setting.Section(o, "db", s.declareDB)
	o.Heading("Redis", "Redis")
	s.Redis = setting.Section(o, "redis", declareRedis)
	o.Heading("Cloud drive", "网盘")
	s.Drive = setting.Section(o, "drive", declareDrive)
	o.Heading("Flash sale", "秒杀")
	s.Sale = setting.Section(o, "sale", declareSale)
	o.Heading("The run", "本次运行")
	s.Explore = setting.Section(o, "explore", declareExplore)
	s.Seed = int64(o.Seed())
	s.Until = o.Duration("until", 0, time.Nanosecond, MaxTime).Fixed().ShownIf(o.Written("until").Present()).
		Label("End of traffic", "流量结束时间").Help("No request arrives from this time on", "从这个时刻起不再有新请求")
	return s
}

func (s *Scenario) declareDB(o *setting.Options) (c backend.DBConfig) {
	c.Rows = setting.Whole[int64](o, "rows", 1000, 0, MaxRows, "1", "100", "1000", "10000").Fixed().
		Label("Rows in the DB", "数据行数").Help("Ids from 1 to this exist", "数据库里存在的 id：从 1 到这个数")
	c.Empty = setting.Whole[int64](o, "empty_rows", 0, 0, MaxRows, "0", "1", "10").Fixed().
		Label("Rows that are empty", "值为空的行数").Help("Ids from 1 to this start with an empty value", "从 1 到这个 id 的数据，初始值是空字符串")
	c.Latency = o.Duration("latency", 30*time.Millisecond, 0, MaxLatency, "1ms", "10ms", "30ms", "100ms", "300ms", "2s").
		Label("DB latency", "数据库耗时").Help("Modelled time for one query or write", "一次查询或写入的耗时（模拟值）")
	c.Pool = o.IntOrOff("pool", 0, maxCount, off, "1", "10", "50").
		Label("DB connections", "数据库连接数").Help("Connections; with none free, a query queues", "连接数；没有空闲连接时，查询要排队")
	c.Queue = o.IntOrOff("queue", 0, maxCount, off, "1", "10", "100", "1000").ShownIf(c.Pool > 0, "db.pool").
		Label("DB queue limit", "数据库排队上限").Help("Load shedding: with this many queued, the next query is refused", "过载保护：排队达到这么多，新查询直接拒绝")
	c.Timeout = o.DurationOrOff("timeout", MaxLatency, off, "100ms", "500ms", "1s").
		Label("DB timeout", "数据库超时").Help("A caller gives up after this, queueing included", "超过这么久就放弃，排队时间也算在内")
	c.ReplicaLag = o.DurationOrOff("replica_lag", MaxLatency, off, "10ms", "200ms", "2s").Fixed().
		Label("Replica lag", "主从延迟").Help("Reads go to a replica that is this far behind", "读走从库，主从延迟是这么久")
	c.LogLag = o.Duration("log_lag", 10*time.Millisecond, 0, MaxLatency, "1ms", "10ms", "200ms", "2s").ShownIf(s.Cache.Write == cache.ChangeLog, "cache.write: change-log").
		Label("Change log's lag", "变更日志延迟").Help("How long a commit takes to come out of the change log", "一次提交多久之后出现在变更日志里")
	return c
}
