package races

import (
	"cmp"

	"cachelab/sim/lang"
	"cachelab/sim/scenario"
)

// mechanisms is by a setting's path and value. The lab can be opened before the lessons that teach them.
var mechanisms = map[[2]string]lang.Text{
	{"cache.lease", "on"}: {
		EN: "A **lease** is a token that a reader takes before its SELECT. A delete destroys it, and no fill of Redis or L1 is accepted without it.",
		ZH: "**租约**是读请求查库之前领的凭证。删缓存会让它作废；作废之后，无论回填 Redis 还是 L1 都会被拒绝。",
	},
	{"cache.version_check", "on"}: {
		EN: "Each write tells Redis the row's new **version**, and from then on Redis refuses any older one.",
		ZH: "每次写都把新的**版本号**告诉 Redis，此后比它旧的值一律被拒绝。",
	},
	{"redis.wait", "1s"}: {
		EN: "After each write, **WAIT** blocks until the replica has it. If the primary dies first, the call fails.",
		ZH: "每条写命令之后用 **WAIT** 等从节点收到；主节点先宕机的话，这次调用就算失败。",
	},
	{"redis.aof", "everysec"}: {
		EN: "Redis appends each write to a log, which reaches the disk up to a second later.",
		ZH: "Redis 把每条写命令追加到日志里，最多一秒之后才落盘。",
	},
	{"redis.aof", "always"}: {
		EN: "Redis appends each write to a log, and replies only once that is on disk.",
		ZH: "Redis 把每条写命令追加到日志里，落盘之后才响应。",
	},
	{"redis.snapshot_every", "off"}: {
		EN: "Redis keeps nothing on disk.",
		ZH: "Redis 不往磁盘上存任何东西。",
	},
	{"cache.lock.renew", "on"}: {
		EN: "A **watchdog** extends the lock's TTL for as long as its holder is at work.",
		ZH: "持有者还在干活，**看门狗**就不断给锁续期。",
	},
	{"cache.lock.fence", "on"}: {
		EN: "A counter in Redis gives each holder a higher number, and a fill from a lower one is refused.",
		ZH: "Redis 里的计数器给每个持有者发一个递增的编号，编号较小的回填会被拒绝。",
	},
	{"cache.serialize", "on"}: {
		EN: "A mutex for each key lets one load or one write run at a time.",
		ZH: "每个 key 一把互斥锁，回源和写操作同一时刻只能执行一个。",
	},
	{"cache.write", "db-then-delete"}: {
		EN: "The writer commits, and only then deletes the key.",
		ZH: "写请求先提交事务，再删缓存。",
	},
	{"cache.write", "db-then-update"}: {
		EN: "The writer commits, and then SETs the new value in place of a delete.",
		ZH: "写请求提交之后不删缓存，而是直接 SET 新值。",
	},
	{"cache.write", "double-delete"}: {
		EN: "The writer commits and deletes, and a timer deletes again a little later.",
		ZH: "写请求提交并删缓存，过一会儿再由定时器删一次。",
	},
	{"cache.write", "change-log"}: {
		EN: "A follower reads the DB's **change log** (MySQL's binlog), and deletes the key of each committed row. The writer leaves Redis alone.",
		ZH: "写请求不碰 Redis，由消费者订阅数据库的**变更日志**（binlog），每提交一行就删掉对应的 key。",
	},
	{"cache.retry_deletes", ""}: {
		EN: "A delete that fails or is skipped goes on a queue, and a background job tries it until it works.",
		ZH: "失败或被跳过的删除放进队列，由后台任务重试到成功为止。",
	},
	{"cache.replay_deletes", "on"}: {
		EN: "The server lists the deletes that Redis missed, and sends them before it reads Redis again.",
		ZH: "实例记下没送到 Redis 的删除，全部补做之后才恢复读 Redis。",
	},
	{"cache.detach_delete", "on"}: {
		EN: "The delete runs on `context.WithoutCancel`, so it goes on when its caller has left.",
		ZH: "删缓存改用 `context.WithoutCancel`，调用方走了也照样执行。",
	},
	{"cache.broadcast", "on"}: {
		EN: "Each delete is published through Redis, and the other servers clear their L1.",
		ZH: "每次删除都通过 Redis 的发布订阅通知其他实例，让它们清掉各自的 L1。",
	},
	{"cache.l1.guard_backfill", "on"}: {
		EN: "A reader does not copy a value into L1 if L1's key was deleted since it missed there.",
		ZH: "从 L1 未命中到回填，期间只要 L1 里这个 key 被删过，就放弃回填。",
	},
	{"cache.singleflight.forget", "on"}: {
		EN: "A **flight** is a load that readers share. After a write, no new reader may join one that began before it.",
		ZH: "写操作完成之后，新来的读请求不再合并到写之前就开始的那次回源上。",
	},
	{"sale.deduct", "get-decr"}: {
		EN: "The buyer GETs the stock and, if any is left, sends DECR, which is atomic.",
		ZH: "先 GET 库存，还有货就发 DECR；DECR 本身是原子的。",
	},
	{"sale.deduct", "decr"}: {
		EN: "The buyer sends DECR at once, and is told \"sold out\" if the reply is below zero.",
		ZH: "不先读，直接 DECR；返回值小于 0 就告知已售罄。",
	},
	{"sale.deduct", "lua"}: {
		EN: "A Lua script checks the stock and deducts one. Redis runs nothing else until it ends.",
		ZH: "用 Lua 脚本判断库存并扣减；脚本执行期间，Redis 不处理别的命令。",
	},
	{"sale.mark_buyers", "on"}: {
		EN: "The script that deducts also sets a key for the buyer, and takes nothing for one who has it.",
		ZH: "扣库存的 Lua 脚本同时给买家留一个标记，已有标记就不再扣。",
	},
	{"sale.db_check", "on"}: {
		EN: "The order runs `UPDATE … WHERE stock > 0`, and rolls back if that changes no row.",
		ZH: "下单时执行 `UPDATE … WHERE stock > 0`，影响行数为 0 就回滚。",
	},
	{"sale.order_key", "on"}: {
		EN: "The orders table has a **unique index** on the buyer, so it refuses a second order.",
		ZH: "订单表在买家上建**唯一索引**，同一个人的第二笔订单插不进去。",
	},
	{"cache.lock.owner_check", "on"}: {
		EN: "The lock holds a value unique to its owner, and a Lua script deletes it only if that matches. Redisson does this for you.",
		ZH: "锁里存着持有者的唯一标识，释放时用 Lua 脚本比对，是自己的才删。Redisson 的可重入锁就是这么做的。",
	},
}

// Mechanism says how a fix works, by the last of its settings that needs explaining.
func Mechanism(overrides []scenario.Override) (how lang.Text) {
	for _, o := range overrides {
		if value := o.Value.String(); value != "off" {
			how = cmp.Or(mechanisms[[2]string{o.Path, value}], mechanisms[[2]string{o.Path, ""}], how)
		}
	}
	return how
}
