package storage

import (
	"context"
	"time"

	"cachelab/sim/kv"
	"cachelab/sim/rig"
	"cachelab/sim/setting"
	"cachelab/sim/yamldoc"
)

// CommitKind has writers share one log, on the virtual clock.
var CommitKind = rig.Register(rig.Kind[Commits]{
	Name:   "commit",
	Events: []string{"start", "write", "gather", "syncing", "sync", "ack", "tick", "end", "crash", "recovered"},
	Measures: []string{
		"acked", "syncs", "per_second", "latency_ms", "per_sync", "elapsed_ms", "at_risk", "most_at_risk", "lost",
	},
	Pictures: []string{"timeline"},
	Read:     readCommit,
})

// Span is a stretch of virtual time. To is 0 while it lasts.
type Span struct{ From, To time.Duration }

// History is all that happens in a run, in order of time. A picture must not look ahead in it.
type History struct {
	Writes         [][]Span // by writer, each from its start to its acknowledgement
	Syncs, Gathers []Span
	Cycle          time.Duration // of a sync, and of the wait before it if there is one
	Total          int           // writes
}

// Commits is how far the writes have got.
type Commits struct {
	Plug
	*History
	Writer                  int // that the event is about, from 1
	Acked, Appended, Synced int
	AtRisk                  int // acknowledged, and not synced
	Batch                   int // writes that the latest sync made safe
	Recovered               bool
	Lost                    int
}

func (Commits) Snapshot() {}

type commit struct {
	mode                            string
	writers, writes                 int
	window, flushEvery, fsync, work time.Duration
	plug                            time.Duration
}

func readCommit(o *setting.Options) rig.Play[Commits] {
	const ms = time.Millisecond
	var c commit
	c.mode = o.OneOf("sync", "each", "later", "group").
		Means("each", "after each write", "每条都刷盘").
		Means("later", "later, after the reply", "先确认后刷盘").
		Means("group", "in groups", "组提交").
		Label("When to sync", "刷盘方式").Help("Sync each write; acknowledge now and sync later; or sync in groups", "每条都刷盘、先确认后刷盘，还是组提交")
	c.writers = o.Int("writers", 1, 1, 1000, "1", "4", "10", "100", "1000").
		Label("Writers", "写入方个数").Help("Each starts a write as soon as its last is acknowledged", "写入方的个数；每个都是上一条确认了才写下一条")
	c.window = o.Duration("window", 0, 0, time.Second, "0s", "1ms", "2ms", "5ms", "10ms", "20ms", "50ms").
		Needs(c.mode == "group", "sync: group").
		Label("Window", "等待窗口").Help("How long a group waits for more writes before its sync", "组提交刷盘之前，等多久来攒更多的写入")
	c.flushEvery = o.Duration("flush_every", 20*ms, ms, 10*time.Second, "5ms", "20ms", "100ms", "1s").
		Needs(c.mode == "later", "sync: later").
		Label("Time between syncs", "刷盘间隔").Help("When syncing later, the pause between one sync and the next", "先确认后刷盘时，两次刷盘之间隔多久")
	c.fsync = o.Duration("fsync", 5*ms, 10*time.Microsecond, time.Second, "100µs", "1ms", "5ms", "10ms").
		Label("Time per sync", "刷盘耗时").Help("Modelled time for one sync, whatever it carries", "一次刷盘的耗时，与数据量无关（模拟值）")
	c.work = o.Duration("work", 20*time.Microsecond, time.Microsecond, 10*ms, "5µs", "20µs", "100µs", "1ms").
		Label("Time per write", "写入耗时").Help("Modelled time for one write, on the one CPU", "一次写入占用 CPU 的时间，只有一个 CPU（模拟值）")
	c.writes = o.Int("writes", 3000, 1, 20_000, "8", "24", "100", "3000").
		Label("Writes", "写入次数").Help("Writes in all", "总的写入次数")
	c.plug = o.Duration(PlugSetting, 0, 0, 24*time.Hour, "0s", "10ms", "20ms", "30ms", "40ms", "50ms").
		Label("Power cut at", "断电时刻").Help("The power fails at this time; 0s is never. In playback, press x", "在这个时刻断电，0s 表示不断电；播放时按 x 也行")
	return c.play
}

const (
	mostWritesShown = 64  // above this a run is sampled at ticks of the clock
	mostSyncsShown  = 100 // in a sampled run
	ticks           = 60
)

// play runs twice, because the ticks depend on how long the run is.
func (c commit) play(ctx context.Context, tape *rig.Tape[Commits]) error {
	trial, err := c.newWriters()
	if err != nil {
		return err
	}
	trial.run(ctx, 0, 0)
	w, err := c.newWriters()
	if err != nil {
		return err
	}
	var tick time.Duration
	if c.writes > mostWritesShown {
		tick = (trial.clock.Now()/ticks + time.Microsecond).Truncate(time.Microsecond)
	}
	w.show = func(event string) {
		switch event {
		case "write", "ack":
			if tick > 0 {
				return
			}
		case "gather", "syncing", "sync":
			if len(trial.Syncs) > mostSyncsShown {
				return
			}
		case "tick":
			if w.mode == "each" && w.syncs > 0 {
				tape.Ran("for this write alone")
			}
		}
		w.measure(tape)
		w.Here = yamldoc.FormatDuration(max(w.clock.Now(), time.Microsecond))
		tape.Show(w.clock.Now(), event, w.Commits)
	}
	if w.run(ctx, tick, c.plug); ctx.Err() != nil || c.plug == 0 {
		return ctx.Err()
	}
	w.cut()
	return w.recover(tape)
}

func (w *writers) measure(tape *rig.Tape[Commits]) {
	const ms = int(time.Millisecond)
	tape.Set("acked", float64(w.Acked))
	tape.Set("syncs", float64(w.syncs))
	tape.Set("per_second", float64(time.Second)*ratio(w.Acked, int(w.lastAck)))
	tape.Set("latency_ms", ratio(int(w.waited), w.Acked*ms))
	tape.Set("per_sync", ratio(w.Synced, w.syncs))
	tape.Set("elapsed_ms", ratio(int(w.lastAck), ms))
	tape.Set("at_risk", float64(w.AtRisk))
	tape.Set("most_at_risk", float64(w.mostAtRisk))
}

// recover opens the disk that the cut left, and looks for each acknowledged write.
func (w *writers) recover(tape *rig.Tape[Commits]) error {
	w.measure(tape)
	state := w.Commits
	state.Plug, state.Appended = Plug{yamldoc.FormatDuration(w.plug), true}, state.Synced
	at := min(w.plug, w.clock.Now())
	tape.Show(at, "crash", state)
	log := kv.NewLog(w.left)
	if err := log.Recover(); err != nil {
		return err
	}
	for _, key := range w.ackedKeys {
		if !log.Knows(key) {
			state.Lost++
		}
	}
	state.Recovered = true
	tape.Set("lost", float64(state.Lost))
	tape.Show(at, "recovered", state)
	return nil
}
