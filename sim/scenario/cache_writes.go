package scenario

import (
	"time"

	"cachelab/sim/cache"
	"cachelab/sim/setting"
)

// In these two the cache does the writing, so they are no order of an Aside's.
const (
	WriteThrough cache.WriteOrder = "write-through"
	WriteBehind  cache.WriteOrder = "write-behind"
)

var writeOrders = []cache.WriteOrder{
	cache.DBThenDelete, cache.DeleteThenDB, cache.DBThenUpdate, cache.DoubleDelete, cache.DeleteDBDelete,
	cache.DeleteInTransaction, cache.ChangeLog, WriteThrough, cache.WriteAround, WriteBehind,
}

func (c *Cache) declareWrites(o *setting.Options) {
	c.Write = setting.Word(o, "write", cache.DBThenDelete, writeOrders...).
		Means("db-then-delete", "DB, then delete", "先写库，再删缓存").
		Means("delete-then-db", "delete, then DB", "先删缓存，再写库").
		Means("db-then-update", "DB, then update the cache", "先写库，再更新缓存").
		Means("double-delete", "DB, delete, delete again", "写库，删缓存，延迟再删").
		Means("delete-db-delete", "delete, DB, delete again", "删缓存，写库，延迟再删").
		Means("delete-in-transaction", "delete before the commit", "在事务里删缓存").
		Means("change-log", "follow the change log", "订阅 binlog 删缓存").
		Means("write-through", "write-through", "写穿（write-through）").
		Means("write-around", "DB only", "只写库，不动缓存").
		Means("write-behind", "write-behind", "异步写回（write-behind）").
		Label("Write order", "写入顺序").Help("The order in which a write touches the DB and the cache", "写操作处理数据库和缓存的顺序")
	deletesTwice := c.Write == cache.DoubleDelete || c.Write == cache.DeleteDBDelete
	c.SecondDelete = o.Duration("second_delete", 500*time.Millisecond, 0, MaxTime, "10ms", "100ms", "500ms", "1s", "5s").
		ShownIf(deletesTwice, "cache.write: double-delete", "delete-db-delete").
		Label("Second delete's delay", "第二次删除的延迟").Help("The wait before the second delete", "第二次删除前的延迟")
	c.FlushAfter = o.Duration("flush_after", time.Second, 0, MaxLatency, "10ms", "100ms", "1s", "5s").ShownIf(c.Write == WriteBehind, "cache.write: write-behind").
		Label("Delay before saving", "落库延迟").Help("A row is saved this long after its first unsaved write", "一行数据第一次变脏之后，过多久落库")
	c.DeleteOnCallersContext = !o.Bool("detach_delete", true).
		Label("Delete outlives caller", "删除不随调用方取消").Help("A write's delete goes on even if its caller has left", "调用方走了，写请求也照样删缓存")
	c.ReplayDeletes = o.Bool("replay_deletes", false).
		Label("Replay missed deletes", "补做漏掉的删除").Help("Redo the deletes that Redis missed, before reading it again", "再次读 Redis 之前，先补做漏掉的删除")
	c.RetryAfter = o.DurationOrOff("retry_deletes", MaxLatency, off, "100ms", "1s").
		Label("Retry missed deletes", "删除失败后重试").Help("Retry a delete that Redis missed, after this and then ever longer", "删除失败后隔这么久重试，间隔逐次加倍")
	c.Lease = o.Bool("lease", false).
		Label("Lease", "租约").Help("Drop a fill if its key was deleted since the load began", "租约：回源期间 key 被删过，就放弃回填")
	c.VersionCheck = o.Bool("version_check", false).
		Label("Version check", "版本校验").Help("Redis refuses a row older than one that it has heard of", "版本校验：Redis 拒绝比已知版本更旧的数据")
	c.Serialize = o.Bool("serialize", false).
		Label("Take turns on a key", "按 key 串行").Help("A key's loads and writes take turns, in each server", "同一实例内，同一个 key 的回源和写串行执行")
	c.Broadcast = o.Bool("broadcast", false).
		Label("Broadcast changes", "广播变更").Help("Publish each change, so other servers drop their L1 copy", "广播每次变更，让其他实例清掉 L1")
	finder := o.OneOf("pattern_delete", "scan", "keys").
		Means("scan", "SCAN", "SCAN").
		Means("keys", "KEYS", "KEYS").
		Label("Find keys with", "查找 key 的命令").Help("How a pattern's keys are found", "按模式删除时，用哪个命令找 key")
	c.UseKeys = finder == "keys"
	c.Unlink = o.Bool("unlink", false).
		Label("Delete with UNLINK", "用 UNLINK 删除").Help("Delete with UNLINK, which frees memory in the background", "用 UNLINK 删除，内存在后台释放")
}
