package races

import (
	"fmt"
	"strings"

	"github.com/dustin/go-humanize"

	"cachelab/sim/explore"
	"cachelab/sim/lang"
	"cachelab/sim/scenario"
	"cachelab/views/parts"
)

var breaches = map[scenario.Property]lang.Text{
	scenario.EndsStale:   {EN: "leaves a cache stale", ZH: "让缓存留下旧值"},
	scenario.StaleRead:   {EN: "gives a stale read", ZH: "读到旧值"},
	scenario.TwoHolders:  {EN: "gives a lock two holders", ZH: "让锁有两个持有者"},
	scenario.Oversold:    {EN: "oversells", ZH: "造成超卖"},
	scenario.DoubleOrder: {EN: "gives a buyer two orders", ZH: "让一个买家下两单"},
}

var faultNames = map[scenario.Fault]lang.Text{
	scenario.FailedDelete:  {EN: "a failed DEL", ZH: "一次删除失败"},
	scenario.LostBroadcast: {EN: "a lost message", ZH: "丢一条广播"},
	scenario.LockExpiry:    {EN: "a lock expiring", ZH: "一次锁过期"},
	scenario.CallerLeaves:  {EN: "a caller leaving", ZH: "一次调用方取消"},
	scenario.Failover:      {EN: "a failover", ZH: "一次故障转移"},
	scenario.BreakerTimer:  {EN: "the open breaker", ZH: "熔断"},
}

// Conclusion is Found, behind its verdict's mark.
func Conclusion(s *scenario.Scenario, r explore.Result, l lang.Lang) string {
	marks := [...]string{Holds: "✓ ", Breaks: "✗ ", Undecided: "? "}
	return marks[VerdictOf(r)] + Found(s, r, l)
}

// Found says what a search found. It never says "safe" without saying of what.
func Found(s *scenario.Scenario, r explore.Result, l lang.Lang) string {
	breach := breaches[s.Explore.Property].In(l)
	switch {
	case r.Broken && !r.Shortest:
		return fmt.Sprintf(l.T("It breaks. The shortest order found that %s has %d moves; there are too many to rule out a shorter.",
			"挡不住。已找到 %[2]d 步就能%[1]s的顺序；顺序太多，无法排除更短的。"), breach, len(r.Counterexample))
	case r.Stuck && !r.Broken:
		return fmt.Sprintf(l.T("It gets stuck. After these %d moves, a request waits for ever.", "会卡死。走完这 %d 步，有请求会永远等下去。"), len(r.Deadlock))
	case !r.Decided:
		return l.T("Undecided: there are too many orders to try within the budget.", "未定：顺序太多，在预算之内试不完。")
	case r.Broken:
		return fmt.Sprintf(l.T("It breaks. The shortest order that %s has %d moves.", "挡不住。最少 %[2]d 步就能%[1]s。"), breach, len(r.Counterexample))
	}
	pause := l.T("pauses of any length", "停顿不限时长")
	if s.Explore.MaxPause > 0 {
		pause = fmt.Sprintf(l.T("each pauses %s at most, though timers and replicas may be late", "每个请求最多停顿 %s，定时器和从库可以任意延迟"), parts.Brief(s.Explore.MaxPause))
	}
	var faults []string
	for _, fault := range s.Explore.Faults {
		faults = append(faults, faultNames[fault].In(l))
	}
	allowed := l.T("no other faults", "没有其他故障")
	if len(faults) > 0 {
		allowed = l.T("no faults but ", "故障仅限") + strings.Join(faults, l.T(", ", "、"))
	}
	if s.Cache.Replaced {
		allowed += l.T("; your code is interrupted only at calls, Redis's replies and timers; the clock stands still; a caller gives up on a loop that sleeps",
			"；你的代码只会在调用、Redis 的响应和定时器处被打断；时钟不走；遇到反复 sleep 的循环，调用方会放弃")
	}
	return fmt.Sprintf(l.T("It holds. None of the %s orders %s. Bounds: these requests only; %s; no value expires; %s.",
		"挡住了。全部 %s 种顺序都不会%s。范围：仅限这几个请求；%s；缓存不过期；%s。"), humanize.BigComma(r.Schedules), breach, pause, allowed)
}
