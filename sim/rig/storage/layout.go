package storage

import (
	"context"
	"fmt"
	"math/rand/v2"

	"cachelab/sim/kv"
	"cachelab/sim/rig"
	"cachelab/sim/sched"
	"cachelab/sim/setting"
	"cachelab/sim/typed"
)

// LayoutKind loads a store, then counts the disk's bytes through random overwrites and reads.
var LayoutKind = rig.Register(rig.Kind[Files]{
	Name:   "layout",
	Events: []string{"start", "put", "rewrite", "compact", "flush", "merge", "tidy", "get", "read", "answer"},
	Measures: []string{
		"write_amp", "read_amp", "space_amp", "peak_space_amp", "reads_per_get",
		"memory_bytes", "largest_put_bytes", "tables", "compactions",
	},
	Pictures: []string{"files"},
	Read:     readLayout,
})

// RowBytes is a key and its value.
const RowBytes = 100

const (
	mostFlatRecords = 2_000_000 // that a flat file may rewrite in a run
	mostOpsShown    = 60        // of each sort; above this a run is sampled
	mostReadsShown  = 600       // of the disk, which a get may make in every file
)

type layout struct {
	name                                string
	compactAt                           float64
	memtable, mergeAt, bloomBits, block int
	rows, writes, reads, absent         int
	seed                                uint64
}

func readLayout(o *setting.Options) rig.Play[Files] {
	var c layout
	c.name = o.OneOf("layout", "flat", "log", "lsm").
		Means("flat", "one flat file", "单个文件").
		Means("log", "a log with an index", "日志加索引").
		Means("lsm", "an LSM tree", "LSM 树").
		Label("File layout", "文件布局").Help("One flat file, a log with an index in memory, or an LSM tree", "单个文件、带内存索引的日志，还是 LSM 树")
	c.compactAt = o.Float("compact_at", 2, 0, 100, "0", "1.1", "1.5", "2", "3", "5").
		Needs(c.name == "log", "layout: log").
		Label("Compaction threshold", "日志合并阈值").Help("The log is compacted above this many times its live bytes; 0 is never", "日志超过有效数据的多少倍就合并；0 表示从不合并")
	c.memtable = o.Int("memtable", 20, 2, 1000, "4", "10", "20", "50").
		Needs(c.name == "lsm", "layout: lsm").
		Label("Memtable's size", "memtable 大小").Help("The LSM tree makes a table after this many writes", "LSM 树每写多少次就生成一张表")
	c.mergeAt = o.Int("merge_at", 4, 0, 100, "0", "2", "3", "4", "8").
		Needs(c.name == "lsm", "layout: lsm").
		Label("Tables per merge", "每次合并的表数").Help("This many tables of a level become one of the next; 0 is never", "同一层攒够几张表就合并到下一层；0 表示从不合并")
	c.bloomBits = o.Int("bloom_bits", 10, 0, 64, "0", "1", "2", "4", "10", "20").
		Needs(c.name == "lsm", "layout: lsm").
		Label("Filter bits per key", "每个 key 的过滤器位数").Help("Bits for each key in a table's Bloom filter; 0 is no filter", "每张表的布隆过滤器给每个 key 几位；0 表示不用")
	c.block = o.Int("block", 4, 1, 100, "1", "4", "16", "64").
		Needs(c.name == "lsm", "layout: lsm").
		Label("Rows per block", "每块行数").Help("Rows of a table that are read at a time; each block has one index entry", "表的每个数据块有几行；读盘以块为单位，每块一条索引")
	c.rows = o.Int("rows", 200, 2, 2000, "12", "26", "200", "1000").
		Label("Rows", "行数").Help("Rows of 100 bytes, loaded before the counting starts", "开始计数之前先写入多少行，每行 100 字节")
	c.writes = o.Int("writes", 1000, 1, 5000, "12", "50", "1000", "5000").
		Label("Writes", "写入次数").Help("Overwrites of random rows", "随机覆盖写的次数")
	c.reads = o.Int("reads", 0, 0, 5000, "0", "5", "50", "1000").
		Label("Reads", "查询次数").Help("Gets of random rows, after the writes", "写完之后随机查询的次数")
	c.absent = o.Int("absent", 0, 0, 100, "0", "50", "100").In(typed.Percent).
		Needs(c.reads > 0, "reads").
		Label("Absent keys, %", "不存在的 key（%）").Help("The percentage of gets that ask for a key which does not exist", "查询不存在的 key 的百分比")
	c.seed = o.Seed()
	switch {
	case c.compactAt > 0 && c.compactAt < 1.1:
		o.Written("compact_at").Fail("needs at least 1.1, or 0 for no compaction")
	case c.mergeAt == 1:
		o.Written("merge_at").Fail("needs at least 2 tables, or 0 for no merging")
	case c.name == "flat" && c.rows*c.writes > mostFlatRecords:
		o.Written("rows").Fail("a flat file would rewrite more than the limit of 2,000,000 records; use fewer rows or writes")
	case c.name == "lsm" && c.mergeAt == 0 && (c.rows+c.writes)/c.memtable > 500:
		o.Written("memtable").Fail("with no merging this makes more than the limit of 500 tables; raise memtable")
	}
	return c.play
}

func (c layout) open(d *kv.Disk) kv.Store {
	switch c.name {
	case "log":
		log := kv.NewHashLog(d)
		log.CompactAt = c.compactAt
		return log
	case "lsm":
		tree := kv.NewLSM(d)
		tree.Memtable, tree.MergeAt, tree.BitsPerKey, tree.Block = c.memtable, c.mergeAt, c.bloomBits, c.block
		return tree
	}
	return kv.NewFlat(d)
}

func (c layout) key(n int) string {
	if c.rows <= 26 {
		return string(rune('a' + n))
	}
	return fmt.Sprintf("k%04d", n)
}

func (c layout) play(ctx context.Context, tape *rig.Tape[Files]) error {
	m := &meter{layout: c, tape: tape, disk: kv.NewDisk(), latest: map[string]string{}, tables: map[string][]kv.Record{}}
	m.store = c.open(m.disk)
	random := sched.Stream(c.seed, sched.Arrivals, 0)
	err := m.load(random.Perm(c.rows))
	m.peak = m.disk.Size()
	m.show("start")
	for i := 0; i < c.writes+c.reads && err == nil; i++ {
		if err = ctx.Err(); err == nil && i < c.writes {
			err = m.put(c.key(random.IntN(c.rows)))
		} else if err == nil {
			err = m.get(c.keyToRead(random))
		}
	}
	return err
}

// keyToRead puts an absent key between two that exist, where no index can rule it out.
func (c layout) keyToRead(random *rand.Rand) string {
	key := c.key(random.IntN(c.rows))
	if random.IntN(100) < c.absent {
		key += "x"
	}
	return key
}
