package tui

import (
	"slices"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"cachelab/sim/lang"
	"cachelab/sim/sandbox"
	"cachelab/views/menus"
)

func (p *playground) keys() keyMap {
	if p.session == nil {
		return keyMap{backKey(p.app.pop)}
	}
	var keys keyMap
	if p.tray != nil {
		keys = p.tray.keys(p)
	}
	switch {
	case p.typing():
	case p.rerunning():
		rewind := on(keyLeft, "10s back", "后退 10 秒").starts(p.rewind)
		keys = slices.Concat(keys, keyMap{cancelKey(p.stopRerun), rewind}, p.rerunKeys())
	default:
		keys = slices.Concat(keys, p.steeringKeys(), p.rerunKeys(), keyMap{speedKey(&p.speed)})
	}
	return keys.after(p.dismiss)
}

func (p *playground) write(msg tea.KeyMsg) {
	if p.typing() {
		p.dismiss()
		p.tray.typedIn().press(msg)
	}
}

// dismiss takes away what the last key had to say.
func (p *playground) dismiss() { p.note, p.problem = lang.Text{}, nil }

func (p *playground) steeringKeys() keyMap {
	pin := on(keyPin, "pin", "对照").explained("pin this run, to compare", "固定这次运行，作为对照").does(p.pin)
	if p.pinned != nil {
		pin = on(keyPin, "unpin", "取消对照").does(func() { p.pinned = nil })
	}
	return keyMap{
		on(keyDigits(int(sandbox.Crash)), "bring on a fault, or end it", "注入故障，再按一次恢复").onlyInHelp().picks(p.inject),
		on(keyCrash, "kill Redis's primary", "让 Redis 主节点宕机").onlyInHelp().starts(func() tea.Cmd { return p.inject(int(sandbox.Crash)) }),
		on(keyTweak, "tweak", "调参").explained("change a setting as it runs", "边跑边调参数").does(func() { p.tray = &p.settings }),
		p.pauseKey(),
		on(keyLeftRight, "10s", "10秒").explained("10s back, forward", "后退、快进 10 秒").handles(p.jump),
		pin,
		on(keyConsole, "console", "控制台").explained("look into L1 and Redis", "查看 L1 和 Redis").does(func() { p.tray, p.console.field = &p.console, newField("") }),
		on(keySave, "save", "保存").explained("save it as a scenario", "保存为场景文件").does(func() { p.tray = &saveTray{newField("sandbox.yaml")} }),
		backKey(p.app.pop),
		on(keyNodes, "nodes", "节点").explained("Redis: one, a replica, shards", "Redis：单机、主从、集群").starts(p.changeNodes),
	}
}

func (p *playground) rerunKeys() keyMap {
	tape, now := p.place()
	return keyMap{
		on(keyUndo, "undo", "撤销").explained("undo your last act", "撤销上一个操作").when(len(tape.Acts) > 0).
			starts(func() tea.Cmd { return p.rerun(tape.Undone(), now.Truncate(time.Millisecond)) }),
		on(keyAgain, "from 0", "重放").explained("from 0; your acts repeat", "从头重放，操作照样重演").
			starts(func() tea.Cmd { return p.rerun(tape, 0) }),
	}
}

func (p *playground) inject(fault int) tea.Cmd {
	p.problem = p.session.Inject(p.app.ctx, sandbox.Fault(fault))
	return nil
}

func (p *playground) changeNodes() tea.Cmd {
	tape, err := p.session.WithOtherNodes()
	if p.problem = err; err != nil {
		return nil
	}
	return p.rerun(tape, p.session.Now())
}

func (p *playground) jump(arrow pressed) tea.Cmd {
	if direction(arrow) < 0 {
		return p.rewind()
	}
	p.skipAhead()
	return nil
}

func (p *playground) rewind() tea.Cmd {
	tape, now := p.place()
	return p.rerun(tape, max(0, now-leap).Truncate(time.Millisecond))
}

func (p *playground) pin() {
	p.pinned = p.session.Series
	p.note = lang.Text{EN: "Pinned. Now r to start again, and t to change something: the same faults come.", ZH: "已固定。按 r 从头重放，再按 t 改参数：同样的故障还会再来一遍。"}
}

func (p *playground) closeTray() { p.tray = nil }

func (*playground) marks() []menus.HelpRow {
	return []menus.HelpRow{mark("▲", "an act of yours, on the clock", "时间轴上的操作标记")}
}
