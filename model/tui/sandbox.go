package tui

import (
	"cmp"
	"fmt"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"cachelab/sim/lang"
	"cachelab/sim/sandbox"
	"cachelab/sim/scenario"
	"cachelab/views/live"
	"cachelab/views/parts"
)

var (
	sandboxTitle  = lang.Text{EN: "Sandbox", ZH: "沙盒"}
	sandboxCharts = []string{"hit_pct", "db_queries", "p99_ms", "errors", "stale_reads"}

	// The other faults are events, which announce themselves.
	trafficNotes = map[sandbox.Fault]lang.Text{
		sandbox.Flood:  {EN: "For a while, a flood of reads asks for ids that do not exist.", ZH: "接下来一段时间，会有大量请求查询不存在的 id。"},
		sandbox.Crash:  {EN: "The primary is dead. N tries it on other nodes: one, a replica, or shards.", ZH: "主节点宕机了。按 N 换一种部署再看：单机、主从、集群。"},
		sandbox.HotKey: {EN: "A crowd reads row 1. That is harmless while it hits: now try 8, then 4.", ZH: "大量请求正在读 row:1。只要命中就没事；试试再按 8 和 4。"},
	}
)

// playground is the sandbox's screen. The app keeps it, so that leaving loses nothing.
type playground struct {
	liveRun
	pinned sandbox.Series // nil if no run is
	note   lang.Text
	tray   tray // nil while the faults' keys are showing

	settings settingsTray
	console  consoleTray
}

// tray is something that the sandbox opens under its charts.
type tray interface {
	keys(p *playground) keyMap
	// typedIn is nil unless a field has the keyboard.
	typedIn() *field
	view(p *playground, switches live.Switches) live.Tray
}

// openSandbox goes on where the learner left off, unless it is given a scenario.
func (a *App) openSandbox(s *scenario.Scenario) tea.Cmd {
	if a.sandbox == nil || s != nil {
		var err error
		if s == nil {
			if s, err = sandbox.Usual(); err != nil {
				return a.fail(err)
			}
		}
		a.sandbox = &playground{liveRun: liveRun{app: a, playing: !a.NoMotion, speed: normalSpeed, coming: sandbox.Tape{Base: s}}}
	}
	a.push(a.sandbox)
	return a.sandbox.rerun(a.sandbox.place())
}

// place is where the run is, or will be when the rerun has ended.
func (p *playground) place() (sandbox.Tape, time.Duration) {
	if p.rerunning() || p.session == nil {
		return p.coming, p.comingTo
	}
	return p.session.Tape, p.session.Now()
}

func (p *playground) close() {
	p.coming, p.comingTo = p.place()
	p.liveRun.close()
}

func (p *playground) typing() bool { return p.tray != nil && p.tray.typedIn() != nil }

func (p *playground) view() parts.Screen {
	if p.session == nil {
		return p.waiting(sandboxTitle)
	}
	v := p.screen(sandboxTitle, sandboxCharts)
	switches := p.switches(v.Reading)
	if p.pinned != nil {
		v.Monitor.Other, v.Monitor.OtherName = p.pinned, lang.Text{EN: "pinned", ZH: "对照"}
		// Whole seconds on both sides, or the pinned run would always seem a little behind.
		second := p.session.Now().Truncate(time.Second)
		if own, pinned := p.session.Series.Before(second), p.pinned.Before(second); p.pinned.At(second-time.Second) != nil {
			moment := *v.Reading.Moment
			moment.Counts, switches.Pinned = &own, &pinned
			switches.Reading.Moment = &moment
		}
	}
	v.Tray = switches
	if p.tray != nil {
		v.Tray = p.tray.view(p, switches)
	}
	return v
}

func (p *playground) switches(r parts.Reading) live.Switches {
	v := live.Switches{Reading: r, Note: cmp.Or(p.note, p.trafficNote())}
	if p.problem != nil {
		v.Problem = messageOf(p.problem, p.session.Settings()...)
	}
	for fault := range sandbox.FaultCount {
		v.Active = append(v.Active, p.session.Active(fault))
	}
	switch {
	case p.rerunning():
		v.Note = lang.Each(func(l lang.Lang) string {
			return fmt.Sprintf(l.T("Running it again from the start… %.0f%%   esc cancels", "正在从头重跑… %.0f%%   按 esc 取消"), 100*p.progress.get())
		})
	case p.session.Stopped != nil:
		v.Problem = lang.Textf("%s. Rewind (←) or undo (u).", messageOf(p.session.Stopped))
	case p.session.Idle() && v.Note == lang.Text{}:
		v.Note = lang.Text{EN: "The script has no more traffic. r plays it again.", ZH: "脚本里的流量已经发完，按 r 重放。"}
	}
	return v
}

// trafficNote stays for as long as its fault lasts and is the latest act.
func (p *playground) trafficNote() lang.Text {
	var latest sandbox.Act
	for _, act := range p.session.Tape.Acts {
		if latest.At <= act.At && act.At <= p.session.Now() {
			latest = act
		}
	}
	for fault, note := range trafficNotes {
		if latest.Mark == fault.Mark() && p.session.Active(fault) {
			return note
		}
	}
	return lang.Text{}
}
