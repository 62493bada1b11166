package scene

import (
	"fmt"
	"slices"
	"strings"

	"cachelab/sim/lang"
	"cachelab/sim/trace"
	"cachelab/views/canvas"
	"cachelab/views/parts"
)

// drawLink is the row between a primary and its replica or disk. What is on it moves by the run's own clock.
func (p painter) drawLink(c canvas.Canvas, sh *trace.Shard, upward bool) {
	line, start, end := "─", "└", canvas.Span{Text: "▼", Ink: canvas.Faint}
	if upward {
		start, end.Text = "┌", "▲"
	}
	if sh.Dead || sh.CutOff && p.now.Redis.Replicas > 0 {
		line, end = "┄", canvas.Span{Text: "╳", Ink: canvas.Bad}
	}
	c.Text(1, 0, start, canvas.Faint)
	c.Text(c.W-2, 0, end.Text, end.Ink)
	lane := c.Inset(2, 0)
	lane.Repeat(0, 0, lane.W, line, canvas.Faint)
	if p.now.Redis.Replicas == 0 {
		p.drawUnsaved(lane, sh)
		return
	}
	l := p.l
	switch {
	case sh.TwoPrimaries:
		sayOnLine(lane, canvas.Bad, l.T("two primaries at once", "同时有两个主节点"), l.T("two primaries", "两个主节点"))
	case len(sh.Coming) > 0:
		p.drawCommands(lane, sh)
	case len(sh.Lost) > 0 && !sh.SentSince && !sh.IsStopped():
		lost := failed.glyph + " " + p.lostCommands(sh)
		sayOnLine(lane, canvas.Bad, lost+l.T(" was lost", " 丢了"), lost+l.T(" lost", " 丢了"), fmt.Sprintf(l.T("✗ %s lost", "✗ 丢了 %s 条"), lang.Number(sh.Unsent)))
	case !sh.IsStopped():
		lag := parts.Brief(p.now.Redis.ReplicaLag)
		sayOnLine(lane, canvas.Faint, l.T("replication, lag ", "复制，延迟 ")+lag, l.T("lag ", "延迟 ")+lag)
	}
}

func sayOnLine(lane canvas.Canvas, ink canvas.Ink, wordings ...string) {
	text := parts.FirstFitting(lane.W, append(wordings, "")...)
	if text != "" && canvas.Width(text)+2 <= lane.W {
		text = " " + text + " "
	}
	lane.Centre(0, text, ink)
}

// drawCommands names one command, a DEL if there is any, since that is the one whose loss does harm.
func (p painter) drawCommands(lane canvas.Canvas, sh *trace.Shard) {
	now, what := p.Clock, write
	if sh.IsStopped() {
		now = sh.StoppedAt
	}
	if sh.Dead {
		what = failed
	}
	draw := func(command trace.Command, text string) {
		progress := min(1, max(0, float64(now-command.Sent)/float64(max(1, command.Due-command.Sent))))
		lane.Text(int(progress*float64(lane.W-canvas.Width(text))), 0, text, p.mark(what).Ink)
	}
	for _, command := range sh.Coming {
		draw(command, what.glyph)
	}
	if sh.OnTheirWay > fewKeys && !sh.IsStopped() { // too many to read one
		return
	}
	named := telling(sh.Coming)
	more := ""
	if sh.OnTheirWay > 1 {
		more = " +" + lang.Number(sh.OnTheirWay-1)
	}
	verb, _, _ := strings.Cut(named.Value, " ")
	draw(named, what.glyph+" "+parts.FirstFitting(lane.W-2, commandText(named)+more, verb+" "+named.Key+more, verb+more))
}

// telling is the first DEL, or else the first command.
func telling(commands []trace.Command) trace.Command {
	return commands[max(0, slices.IndexFunc(commands, func(c trace.Command) bool { return c.Value == "DEL" }))]
}

func commandText(c trace.Command) string {
	verb, value, _ := strings.Cut(c.Value, " ")
	if value == "" || isLock(c.Key) {
		return verb + " " + c.Key
	}
	return verb + " " + c.Key + " " + parts.Row(value)
}

func (p painter) lostCommands(sh *trace.Shard) string {
	if sh.Unsent > 1 {
		return commandText(telling(sh.Lost)) + " +" + lang.Number(sh.Unsent-1)
	}
	return commandText(sh.Lost[0])
}

// drawUnsaved is the keys whose changes wait for the next save.
func (p painter) drawUnsaved(lane canvas.Canvas, sh *trace.Shard) {
	l := p.l
	word := func(what *sign, n int, long, short string) {
		marks := strings.Repeat(what.glyph, n) + " "
		if n > lane.W/4 {
			marks = what.glyph + " "
		}
		count := lang.Number(n)
		sayOnLine(lane, what.ink, marks+fmt.Sprintf(long, count), marks+fmt.Sprintf(short, count), what.glyph+" "+fmt.Sprintf(short, count))
	}
	switch lost := sh.Forgotten + sh.Revived; {
	case sh.Dead && sh.Unsaved > 0:
		word(failed, sh.Unsaved, l.T(plural(sh.Unsaved, "%s change never saved", "%s changes never saved"), "%s 处改动没能落盘"), l.T("%s never saved", "%s 处没落盘"))
	case sh.Unsaved > 0:
		word(write, sh.Unsaved, l.T(plural(sh.Unsaved, "%s change not yet saved", "%s changes not yet saved"), "%s 处改动还没落盘"), l.T("%s unsaved", "%s 处未落盘"))
	case lost > 0 && sh.SavedAt < sh.TookOverAt && !sh.Dead:
		word(failed, lost, l.T(plural(lost, "%s change was lost", "%s changes were lost"), "丢了 %s 处改动"), l.T("%s lost", "丢了 %s 处"))
	default:
		sayOnLine(lane, canvas.Faint, l.T("all saved", "已全部落盘"))
	}
}
