package storage

import (
	"errors"
	"maps"
	"strconv"

	"cachelab/sim/kv"
	"cachelab/sim/setting"
)

// design is one way to keep a store on a disk.
type design struct {
	name   string
	file   string // that holds its latest writes
	format kv.Format
	open   func(d *kv.Disk, snapshotEvery int) kv.Store
}

func flat(open func(*kv.Disk) *kv.Flat) func(*kv.Disk, int) kv.Store {
	return func(d *kv.Disk, _ int) kv.Store { return open(d) }
}

func newLog(d *kv.Disk, format kv.Format, snapshotEvery int) *kv.Log {
	log := kv.NewLog(d)
	log.Format, log.SnapshotEvery = format, snapshotEvery
	return log
}

var designs = []design{
	{"in-place", kv.DataFile, kv.Bare, flat(kv.NewInPlace)},
	{"two-files", kv.DataFile, kv.Bare, flat(kv.NewTwoFiles)},
	{"rename-only", kv.DataFile, kv.Checked, flat(kv.NewRenameOnly)},
	{"replace", kv.DataFile, kv.Checked, flat(kv.NewFlat)},
	{"unsynced-log", kv.LogFile, kv.Checked, func(d *kv.Disk, _ int) kv.Store { return kv.Unsynced{Log: kv.NewLog(d)} }},
	{"bare-log", kv.LogFile, kv.Bare, func(d *kv.Disk, _ int) kv.Store { return newLog(d, kv.Bare, 0) }},
	{"log", kv.LogFile, kv.Checked, func(d *kv.Disk, _ int) kv.Store { return kv.NewLog(d) }},
	{"snapshot", kv.LogFile, kv.Checked, func(d *kv.Disk, every int) kv.Store { return newLog(d, kv.Checked, every) }},
}

var lucks = map[string]kv.Luck{"torn": kv.Torn, "lost": kv.Lost, "kept": kv.Kept}

// Keys are what a machine writes, in turn.
var Keys = []string{"a", "b", "c"}

// nthWrite counts from 0. Its values have three digits, and repeat only after 300 writes.
func nthWrite(n int) kv.Record {
	return kv.Record{Key: Keys[n%len(Keys)], Value: strconv.Itoa(100 + (11+111*n)%900)}
}

type workload struct{ history, writes, snapshotEvery int }

func readWorkload(o *setting.Options, writes int, snapshots bool) workload {
	return workload{
		history: o.Int("history", len(Keys), len(Keys), 200, "3", "6", "30", "200").
			Label("Earlier writes", "已有的写入次数").Help("Writes that were safely made before the run", "运行之前已经安全落盘的写入次数"),
		writes: o.Int("writes", writes, 1, 20, "1", "2", "4", "8").
			Label("Writes", "写入次数").Help("Writes to make, a step at a time", "要逐步执行的写入次数"),
		snapshotEvery: o.Int("snapshot_every", 4, 1, 1000, "2", "4", "8", "16").
			Needs(snapshots, "design: snapshot").
			Label("Records per snapshot", "每几条做一次快照").Help("A log with snapshots is cleared at this many records", "带快照的日志攒到多少条就做一次快照"),
	}
}

// machine is a store, its disk, and what its client has been told.
type machine struct {
	design
	workload
	disk    *kv.Disk
	store   kv.Store
	acked   map[string]string
	pending kv.Record // begun, and not acknowledged
	written map[kv.Record]bool
}

// boot makes the writes of the history, and lets them all reach the disk.
func boot(d design, w workload) (*machine, error) {
	m := &machine{design: d, workload: w, acked: map[string]string{}, written: map[kv.Record]bool{}}
	err := m.start(kv.NewDisk())
	for n := 0; n < w.history && err == nil; n++ {
		err = m.put(nthWrite(n), func(string, string) {})
	}
	return m, errors.Join(err, m.start(m.disk.Crash(kv.Kept)))
}

func (m *machine) start(d *kv.Disk) error {
	m.disk, m.store = d, m.open(d, m.snapshotEvery)
	return m.store.Recover()
}

// run calls step wherever the power could fail.
func (m *machine) run(step func(event, file string)) (err error) {
	m.disk.Observe = func(op kv.Op) { step(string(op.Kind), op.File) }
	step("start", "")
	for n := 0; n < m.writes && err == nil; n++ {
		err = m.put(nthWrite(m.history+n), step)
	}
	return err
}

func (m *machine) put(r kv.Record, step func(event, file string)) error {
	m.pending, m.written[r] = r, true
	step("put", "")
	if err := m.store.Put(r.Key, r.Value); err != nil {
		return err
	}
	m.acked[r.Key], m.pending = r.Value, kv.Record{}
	step("ack", "")
	return nil
}

// cut is the machine as a power cut would leave it, still to be started.
func (m *machine) cut(luck kv.Luck) *machine {
	dead := *m
	dead.disk, dead.store, dead.acked, dead.written = m.disk.Crash(luck), nil, maps.Clone(m.acked), maps.Clone(m.written)
	return &dead
}

// memory is what the store would answer. These designs never read the disk for it.
func (m *machine) memory() map[string]string {
	values := map[string]string{}
	if m.store != nil {
		for _, key := range Keys {
			values[key], _ = m.store.Get(key)
		}
	}
	return values
}

// Verdict compares a recovered store with what its client was told. A write that
// was in flight may be there or not.
type Verdict struct {
	Lost    []string // keys that are missing, or back at an older value
	Garbled []string // keys with a value that nobody wrote
	Refused bool     // the store would not open
}

// Harm is the number of keys that are wrong.
func (v Verdict) Harm() int { return len(v.Lost) + len(v.Garbled) }

func (m *machine) restart() Verdict {
	v := Verdict{Refused: m.start(m.disk) != nil}
	memory := m.memory()
	for _, key := range Keys {
		switch got := (kv.Record{Key: key, Value: memory[key]}); {
		case got.Value == m.acked[key], got == m.pending:
		case got.Value == "", m.written[got]:
			v.Lost = append(v.Lost, key)
		default:
			v.Garbled = append(v.Garbled, key)
		}
	}
	return v
}
