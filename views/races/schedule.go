package races

import (
	"fmt"
	"iter"
	"strconv"

	"cachelab/sim/backend"
	"cachelab/sim/explore"
	"cachelab/sim/lang"
	"cachelab/sim/scenario"
	"cachelab/sim/trace"
	"cachelab/views/canvas"
	"cachelab/views/lanes"
	"cachelab/views/parts"
)

// Schedule is a position, of which the first Shown moves are on screen.
type Schedule struct {
	Scenario *scenario.Scenario
	*explore.Position
	Shown int
	Plans map[string]Plan // by mover, while the learner is choosing moves
}

const numberWidth = 4 // of a move, with a gap on each side

func (s Schedule) newWatcher(l lang.Lang) *lanes.Watcher {
	watcher := lanes.NewWatcher(s.Scenario, s.Trace, &s.Trace.Events[s.First-1], s.FirstKey, l)
	watcher.ShowMechanisms(s.Scenario, s.Trace.Events[:s.First])
	return watcher
}

// told applies the events of the moves that are shown, and yields each that gets a row, with its move.
func (s Schedule) told(watcher *lanes.Watcher) iter.Seq2[int, *trace.Event] {
	return func(yield func(int, *trace.Event) bool) {
		next := s.First
		for move, end := range s.Ends[:s.Shown] {
			for silent := true; next < end; next++ {
				e := &s.Trace.Events[next]
				watcher.Apply(e)
				// A move that shows nothing else, such as taking a turn, still gets its row.
				if e.Actor == 0 || lanes.IsStep(e) || next == end-1 && silent {
					if !yield(move, e) {
						return
					}
					silent = false
				}
			}
		}
	}
}

// Draw fills a panel with the lanes.
func (s Schedule) Draw(panel canvas.Canvas, l lang.Lang) {
	panel.Box(false, canvas.Faint)
	s.picture(l).Draw(panel, l)
}

func (s Schedule) picture(l lang.Lang) lanes.Picture {
	watcher := s.newWatcher(l)
	start := lanes.Row{Column: -1, Move: canvas.Span{Text: l.T("start", "开始"), Ink: canvas.Faint}, Holds: watcher.Holds(0)}
	p := lanes.Picture{Holders: watcher.Holders, Rows: []lanes.Row{start}, TimeWidth: numberWidth}
	numbered := -1
	for move, e := range s.told(watcher) {
		row := s.row(watcher, e, l)
		if move > numbered {
			row.Time = strconv.Itoa(move + 1)
			numbered = move
		}
		p.Rows = append(p.Rows, row)
	}
	for _, m := range s.Movers {
		if m.Role == trace.Reader || m.Role == trace.Writer {
			p.Actors = append(p.Actors, s.actor(watcher, m, l))
		}
	}
	p.Holds = watcher.Holds(0)
	return p
}

func (s Schedule) row(watcher *lanes.Watcher, e *trace.Event, l lang.Lang) lanes.Row {
	row := watcher.Row(e, 0)
	row.Column = e.Root - 1
	if e.Kind == trace.DBRead { // its reply is a move of its own
		row.Arrow.From, row.Arrow.To = row.Arrow.To, row.Arrow.From
	}
	if e.Kind == trace.RedisExpire { // nothing else does in a race
		row.Move.Text = l.T("the lock expires", "锁过期")
	}
	if e.Role == trace.Timer {
		if s.Scenario.Instances > 1 {
			row.Move.Text += " @" + strconv.Itoa(e.Instance+1)
		}
		row.Move.Text = "↳ " + row.Move.Text // a job that the column's request left behind
	}
	return row
}

func (s Schedule) actor(watcher *lanes.Watcher, m explore.Choice, l lang.Lang) lanes.Actor {
	actor := lanes.Actor{Name: s.moverName(m, l), Reads: m.Role == trace.Reader, Notes: []canvas.Line{watcher.Hand(m.Root)}}
	plan, planned := s.Plans[m.Name]
	if planned && !m.Finished {
		actor.Notes = append(actor.Notes, parts.Say(plan.next(l), canvas.Accent))
	}
	for i := plan.taken; i < len(plan.steps); i++ {
		actor.Coming = append(actor.Coming, plan.span(i, inFull, l))
	}
	return actor
}

// Steps is the schedule in words, a line a move.
func (s Schedule) Steps(l lang.Lang) []string {
	var steps []string
	p := s.picture(l)
	for _, r := range p.Rows[1:] {
		if r.Time == "" && len(steps) > 0 {
			steps[len(steps)-1] += "; " + r.Move.Text
		} else if r.Column >= 0 {
			steps = append(steps, p.Actors[r.Column].Name+": "+r.Move.Text)
		} else {
			steps = append(steps, r.Move.Text)
		}
	}
	return steps
}

var jobNames = map[string]lang.Text{
	"timer":   {EN: "Timer", ZH: "定时器"},
	"retry":   {EN: "Retry", ZH: "重试"},
	"message": {EN: "Message", ZH: "广播消息"},
	"replica": {EN: "Replica", ZH: "从库同步"},
	"log":     {EN: "Log follower", ZH: "日志消费者"},

	string(backend.ReplicationJob): {EN: "Redis's replica", ZH: "从节点同步"},
	string(backend.TakeoverJob):    {EN: "Takeover", ZH: "故障转移"},
	string(backend.SaveJob):        {EN: "Save to disk", ZH: "落盘"},

	string(scenario.FailedDelete):  {EN: "Fail the next DEL", ZH: "让下一次 DEL 失败"},
	string(scenario.LostBroadcast): {EN: "Lose the next message", ZH: "丢掉下一条广播"},
	string(scenario.LockExpiry):    {EN: "Expire the lock", ZH: "让锁过期"},
	string(scenario.BreakerTimer):  {EN: "End the breaker's wait", ZH: "结束熔断倒计时"},
	string(scenario.Failover):      {EN: "Kill the primary", ZH: "让主节点宕机"},
}

func (s Schedule) moverName(m explore.Choice, l lang.Lang) string {
	if m.Job == string(scenario.CallerLeaves) {
		return fmt.Sprintf(l.T("%s's caller leaves", "%s 的调用方离开"), s.moverName(s.Movers[m.Root-1], l))
	} else if m.Shard > 0 && s.Scenario.Redis.Shards > 1 {
		return fmt.Sprintf(l.T("Kill shard %d's primary", "让分片 %d 的主节点宕机"), m.Shard)
	} else if name, ok := jobNames[m.Job]; ok {
		return name.In(l)
	} else if m.Job != "" {
		return m.Job
	}
	name := l.T("Writer ", "写请求 ") + m.Name
	if m.Role == trace.Reader {
		name = l.T("Reader ", "读请求 ") + m.Name
	}
	if m.Buyer != "" {
		name = s.buyerName(m, l)
	}
	if s.Scenario.Instances > 1 {
		name += " @" + strconv.Itoa(m.Instance+1)
	}
	return name
}

// buyerName takes any purchase after a buyer's first for a retry.
func (s Schedule) buyerName(m explore.Choice, l lang.Lang) string {
	for _, earlier := range s.Movers[:m.Root-1] {
		if earlier.Buyer == m.Buyer {
			return fmt.Sprintf(l.T("%s's retry", "买家 %s 的重试"), m.Buyer)
		}
	}
	return l.T("Buyer ", "买家 ") + m.Buyer
}
