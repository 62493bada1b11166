package storage

import (
	"context"
	"maps"
	"slices"
	"strconv"

	"cachelab/sim/kv"
	"cachelab/sim/rig"
	"cachelab/sim/setting"
)

// CrashKind makes a few writes, a call at a time, and may lose power after any of them.
var CrashKind = rig.Register(rig.Kind[Layers]{
	Name: "crash",
	Events: []string{
		"start", "put", "create", "truncate", "write", "sync", "rename", "syncdir", "ack",
		"crash", "flip", "restart", "read", "recovered",
	},
	Measures: []string{"acked", "syncs", "lost", "garbled", "replayed", "dropped_bytes"},
	Pictures: []string{"disk"},
	Read:     readCrash,
})

// Layers is where a store's records are, from its client down to its disk.
type Layers struct {
	Plug
	Step          int
	File          string    // that the event is about
	Write         kv.Record // the latest to begin
	Pending       bool      // it has not been acknowledged
	Acked, Memory map[string]string
	Cached, Disk  []FileView
	Verdict       *Verdict // once recovery has ended
}

func (Layers) Snapshot() {}

type crash struct {
	design
	workload
	plug, flip int
	luck       kv.Luck
}

func readCrash(o *setting.Options) rig.Play[Layers] {
	var names []string
	for _, d := range designs {
		names = append(names, d.name)
	}
	steps := make([]string, 17)
	for i := range steps {
		steps[i] = strconv.Itoa(i)
	}
	var c crash
	name := o.OneOf("design", names...).
		Means("in-place", "overwrite in place", "原地覆盖").
		Means("two-files", "data, then a CRC file", "先数据后 CRC").
		Means("rename-only", "rename", "重命名").
		Means("replace", "rename, sync the directory", "重命名，再刷目录").
		Means("unsynced-log", "a log, never synced", "日志，不刷盘").
		Means("bare-log", "a log with no checksums", "日志，没有校验和").
		Means("log", "a log with checksums", "带校验和的日志").
		Means("snapshot", "a log and snapshots", "日志加快照").
		Label("Design", "存储方案").Help("How the store keeps its records on the disk", "存储引擎用什么方式把记录写到磁盘上")
	c.design = designs[slices.Index(names, name)]
	c.plug = o.Int(PlugSetting, 0, 0, 1000, steps...).
		Label("Power cut after step", "第几步后断电").Help("The power fails after this step; 0 is never. In playback, press x", "在这一步之后断电，0 表示不断电；播放时按 x 也行")
	fate := o.OneOf("unsynced", "torn", "lost", "kept").
		Needs(c.plug > 0, PlugSetting).
		Means("torn", "half written", "撕裂写").
		Means("lost", "all lost", "全丢").
		Means("kept", "all kept", "全留下").
		Label("Unsynced bytes", "未刷盘的字节").Help("Unsynced bytes end up half written (torn), all lost, or all kept", "未刷盘的字节：只写了一半（撕裂写）、全丢，还是全留下")
	c.luck = lucks[fate]
	c.flip = o.Int("flip", 0, 0, 10_000, "0", "4", "14", "24", "34").
		Needs(c.plug > 0, PlugSetting).
		Label("Damaged byte", "损坏的字节").Help("While the power is off, a bit flips in this byte of the file; 0 is none", "断电期间，文件的第几个字节翻转一位；0 表示不翻转")
	c.workload = readWorkload(o, 2, name == "snapshot")
	return c.play
}

func (c crash) play(_ context.Context, tape *rig.Tape[Layers]) error {
	m, err := boot(c.design, c.workload)
	if err != nil {
		return err
	}
	var last Layers
	var dead *machine
	counts := map[string]int{}
	err = m.run(func(event, file string) {
		if dead != nil {
			return
		}
		counts[event]++
		tape.Set("acked", float64(c.history+counts["ack"]))
		tape.Set("syncs", float64(counts["sync"]+counts["syncdir"]))
		last.Step++
		last.Here = strconv.Itoa(last.Step)
		if event == "put" {
			last.Write = m.pending
		}
		tape.Show(0, event, m.layers(last, file))
		if last.Step == c.plug {
			dead = m.cut(c.luck)
		}
	})
	if err != nil || c.plug == 0 {
		return err
	}
	if dead == nil {
		dead = m.cut(c.luck)
	}
	last.Out = true
	c.recover(tape, dead, last)
	return nil
}

func (c crash) recover(tape *rig.Tape[Layers], m *machine, last Layers) {
	read := map[string]bool{}
	show := func(event, file string) {
		state := m.layers(last, file)
		state.Cached = slices.DeleteFunc(state.Cached, func(f FileView) bool { return !read[f.Name] })
		tape.Show(0, event, state)
	}
	show("crash", "")
	if 0 < c.flip && c.flip <= len(m.disk.Read(c.file)) {
		m.disk.Flip(c.file, 8*(c.flip-1))
		show("flip", c.file)
	}
	show("restart", "")
	size := m.disk.Size()
	m.disk.Observe = func(op kv.Op) {
		read[op.File] = true
		tape.Set("dropped_bytes", float64(size-m.disk.Size()))
		show(string(op.Kind), op.File)
	}
	verdict := m.restart()
	if log, ok := m.store.(interface{ Len() int }); ok {
		tape.Set("replayed", float64(log.Len()))
	}
	tape.Set("lost", float64(len(verdict.Lost)))
	tape.Set("garbled", float64(len(verdict.Garbled)))
	last.Verdict = &verdict
	show("recovered", "")
}

// layers fills in what the machine holds now.
func (m *machine) layers(state Layers, file string) Layers {
	state.File, state.Pending = file, m.pending != kv.Record{}
	state.Acked, state.Memory = maps.Clone(m.acked), m.memory()
	state.Cached, state.Disk = viewFiles(m.disk.Files(), m.format), viewFiles(m.disk.Stored(), m.format)
	return state
}
