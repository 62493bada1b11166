package races

import (
	"cmp"
	"slices"
	"strings"

	"cachelab/sim/cache"
	"cachelab/sim/explore"
	"cachelab/sim/lang"
	"cachelab/sim/trace"
	"cachelab/views/canvas"
)

// Plan is a mover's steps: those that it has taken, and those that it would take if nobody else moved.
type Plan struct {
	steps   []step
	taken   int
	waits   bool     // for another, after its last step
	leaves  []string // the jobs that it would start
	changed bool     // by the last move
}

// step is one move, in each wording.
type step struct {
	words   [2]lang.Text
	changed bool
}

// wording is how much is said of a step.
type wording int

const (
	inFull wording = iota
	inBrief
)

// briefNames are for steps whose phrases are long.
var briefNames = map[trace.Kind]lang.Text{
	cache.RedisHit: lang.Same("GET"), cache.RedisMiss: lang.Same("GET"), cache.RedisSet: lang.Same("SET"),
	cache.L1Hit: {EN: "L1 get", ZH: "读 L1"}, cache.L1Miss: {EN: "L1 get", ZH: "读 L1"}, cache.L1Set: {EN: "L1 set", ZH: "写 L1"},
	trace.DBRead: lang.Same("SELECT"), trace.DBReply: {EN: "reply", ZH: "返回"}, trace.DBCommit: lang.Same("COMMIT"),
	cache.LeaseTake: {EN: "lease", ZH: "领租约"}, cache.FillRefuse: {EN: "refused", ZH: "被拒"},
	cache.FlightLead: {EN: "lead", ZH: "回源"}, trace.FlightWait: {EN: "join", ZH: "合并"}, cache.FlightShare: {EN: "share", ZH: "共享"},
	trace.StockRead: lang.Same("GET"), trace.StockSet: lang.Same("SET"), trace.StockTake: {EN: "take", ZH: "扣减"}, trace.OrderMade: {EN: "order", ZH: "下单"},
	cache.BreakerSkip: {EN: "skip", ZH: "跳过"},
	cache.LockAcquire: {EN: "lock", ZH: "加锁"}, cache.LockBusy: {EN: "try lock", ZH: "抢锁"}, cache.LockRelease: {EN: "unlock", ZH: "删锁"},
}

// PlanOf reads a mover's plan from a schedule in which it has gone on alone.
func PlanOf(now Schedule, m explore.Choice, alone *explore.Position) Plan {
	later := Schedule{Scenario: now.Scenario, Position: alone, Shown: len(alone.Moves)}
	english, chinese := later.wordsOf(m, lang.EN), later.wordsOf(m, lang.ZH)
	var plan Plan
	for move, name := range alone.Moves {
		if name != m.Name {
			continue
		}
		var s step
		for w := range s.words {
			s.words[w] = lang.Text{EN: strings.Join(english[move][w], ", "), ZH: strings.Join(chinese[move][w], "，")}
		}
		plan.steps = append(plan.steps, s)
		if move < len(now.Moves) {
			plan.taken++
		}
	}
	for _, other := range alone.Movers {
		if other.Name == m.Name {
			plan.waits = !other.Finished
		} else if strings.HasPrefix(other.Name, m.Name+".") && !slices.ContainsFunc(now.Movers, func(old explore.Choice) bool { return old.Name == other.Name }) {
			plan.leaves = append(plan.leaves, other.Job)
		}
	}
	return plan
}

// wordsOf is a mover's own part in each move, in each wording. A move may also wake others.
func (s Schedule) wordsOf(m explore.Choice, l lang.Lang) [][2][]string {
	words := make([][2][]string, len(s.Moves))
	watcher := s.newWatcher(l)
	for move, e := range s.told(watcher) {
		if e.Actor != 0 && (e.Root != m.Root || e.Role != m.Role) {
			continue
		}
		phrase := watcher.Row(e, 0).Move.Text
		words[move][inFull] = append(words[move][inFull], phrase)
		words[move][inBrief] = append(words[move][inBrief], cmp.Or(briefNames[e.Kind].In(l), phrase))
	}
	return words
}

// Since marks the coming steps that were not in an earlier plan.
func (p Plan) Since(earlier Plan) Plan {
	if p.taken != earlier.taken || earlier.waits && earlier.taken == len(earlier.steps) {
		return p // it has moved as it planned, or has only stopped waiting
	}
	p.steps = slices.Clone(p.steps)
	foreseen := earlier.steps[p.taken:]
	for i := p.taken; i < len(p.steps); i++ {
		at := slices.IndexFunc(foreseen, func(s step) bool { return s.words == p.steps[i].words })
		foreseen = foreseen[at+1:]
		if at < 0 {
			p.steps[i].changed = true
			p.changed = true
		}
	}
	p.changed = p.changed || len(p.steps) != len(earlier.steps)
	return p
}

func (p Plan) next(l lang.Lang) string {
	if p.taken == len(p.steps) {
		return l.T("○ waiting", "○ 等待中")
	}
	first, _, _ := strings.Cut(p.steps[p.taken].words[inBrief].In(l), l.T(", ", "，"))
	return l.T("next: ", "下一步：") + first
}

func (p Plan) span(i int, w wording, l lang.Lang) canvas.Span {
	text := p.steps[i].words[w].In(l)
	switch {
	case p.steps[i].changed:
		return canvas.Span{Text: text + "*", Ink: canvas.Warn}
	case i < p.taken:
		return canvas.Span{Text: text, Ink: canvas.Faint}
	case i == p.taken:
		return canvas.Span{Text: text, Ink: canvas.Accent}
	}
	return canvas.Span{Text: text, Ink: canvas.Plain}
}
