package scenario

import (
	"time"

	"cachelab/sim/lang"
	"cachelab/sim/overload"
	"cachelab/sim/setting"
	"cachelab/sim/yamldoc"
)

// rateOption is a key of rate_limit that has an effect only beside some values of the others.
type rateOption struct {
	key     string
	applies func(overload.RateConfig) bool
	needs   lang.Text
}

var (
	burstOption = rateOption{"burst",
		func(c overload.RateConfig) bool { return c.Algorithm == overload.TokenBucket },
		lang.Text{EN: "a token bucket", ZH: "令牌桶"}}
	rampOption = rateOption{"ramp",
		func(c overload.RateConfig) bool { return c.Algorithm == overload.TokenBucket && !c.Shared },
		lang.Text{EN: "a token bucket that is not shared", ZH: "不共享的令牌桶"}}
	windowOption = rateOption{"window",
		func(c overload.RateConfig) bool { return c.Algorithm.HasWindow() },
		lang.Text{EN: "a fixed or sliding window", ZH: "固定窗口和滑动窗口"}}
	queueOption = rateOption{"queue",
		func(c overload.RateConfig) bool { return c.Algorithm == overload.LeakyBucket },
		lang.Text{EN: "a leaky bucket", ZH: "漏桶"}}
	fallbackOption = rateOption{"without_redis",
		func(c overload.RateConfig) bool { return c.Shared },
		lang.Text{EN: "a shared limit", ZH: "共享限额"}}

	rateOptions = []rateOption{burstOption, rampOption, windowOption, queueOption, fallbackOption}
)

const longestWindow = time.Hour

func declareRateLimit(o *setting.Options) (c overload.RateConfig) {
	for _, option := range rateOptions {
		o.AllowDefault(option.key)
	}
	c.PerSecond = o.Int("per_second", 1000, 1, maxCount, "50", "100", "200", "500", "1000", "2000").
		Label("Reads let in a second", "每秒放行数").Help("For each server, or for all together if the limit is shared", "每个实例每秒放行多少读请求；共享限额时是总数")
	c.Algorithm = declareAlgorithm(o)
	c.Shared = o.Bool("shared", false).
		Label("Limit shared in Redis", "用 Redis 共享限额").Help("One limit for all servers, at a round trip for each read", "所有实例共用一个限额，每个读请求多一次往返")
	c.WithoutRedis = setting.Word(o, "without_redis", overload.FailOpen, overload.FailOpen, overload.FailClosed, overload.OwnShare).
		ShownIf(fallbackOption.applies(c)).
		Means("open", "let all in", "全部放行").Means("closed", "refuse all", "全部拒绝").Means("local", "own share", "本地限流").
		Label("If Redis is away", "Redis 不可用时").Help("What a shared limit does when Redis gives no answer", "Redis 没有应答时，共享限额怎么办")
	c.Burst = o.Int("burst", 10, 1, maxCount, "1", "10", "100").ShownIf(burstOption.applies(c)).
		Label("Burst allowed", "允许的突发量").Help("Reads that may come in at once after a lull", "桶的容量：允许多大的突发")
	c.Ramp = o.DurationOrOff("ramp", time.Hour, off, "5s", "10s", "30s", "60s").ShownIf(rampOption.applies(c)).
		Label("Ramp-up time", "放量时长").Help("The limit rises from nothing over this time", "预热：限流值在这段时间内从零逐步升到上限")
	c.Window = o.Duration("window", time.Second, time.Millisecond, longestWindow, "100ms", "500ms", "1s", "2s", "10s").ShownIf(windowOption.applies(c)).
		Label("Limit's window", "限流窗口").Help("Each window lets in its length times the rate", "每个窗口放行的数量是窗口长度乘以每秒放行数")
	c.Queue = o.Int("queue", 100, 1, MaxInFlight, "1", "10", "50", "100", "500").ShownIf(queueOption.applies(c)).
		Label("Leaky bucket's queue", "漏桶的队列长度").Help("Reads that may wait their turn; the rest are refused", "最多这么多读请求排队等放行，其余的直接拒绝")
	checkRateLimit(o, c)
	return c
}

func declareAlgorithm(o *setting.Options) overload.Algorithm {
	return setting.Word(o, "algorithm", overload.TokenBucket,
		overload.TokenBucket, overload.FixedWindow, overload.SlidingLog, overload.SlidingCounter, overload.LeakyBucket).
		Means("token-bucket", "token bucket", "令牌桶").
		Means("fixed-window", "fixed window", "固定窗口").
		Means("sliding-log", "sliding log", "滑动日志").
		Means("sliding-counter", "sliding counter", "滑动计数").
		Means("leaky-bucket", "leaky bucket", "漏桶").
		Label("Limit's algorithm", "限流算法").Help("How the limit counts; only a leaky bucket makes reads wait", "限流怎么计数；只有漏桶会让请求排队")
}

func checkRateLimit(o *setting.Options, c overload.RateConfig) {
	for _, option := range rateOptions {
		if v := o.Written(option.key); isSet(v) && !option.applies(c) {
			v.Fail("has an effect only with %s; leave it out, or set it to default", option.needs)
		}
	}
	if !c.Algorithm.HasWindow() {
		return
	}
	if c.Window%time.Millisecond != 0 {
		o.Written("window").Fail("needs a whole number of milliseconds")
	} else if thousandths := int64(c.PerSecond) * c.Window.Milliseconds(); thousandths%1000 != 0 {
		o.Written("window").Fail("would let in %s reads at %d a second; make that a whole number", lang.Number(float64(thousandths)/1000), c.PerSecond)
	}
}

func isSet(v yamldoc.Value) bool { return v.Present() && !v.IsOff() && !setting.IsDefault(v) }

// Displaced is the written settings that a new value for another would leave with no effect.
// A panel sets them to setting.Default in the same change.
func (s *Scenario) Displaced(path, value string) (paths []string) {
	if s.RateLimit == nil {
		return nil
	}
	c := *s.RateLimit
	switch path {
	case "rate_limit.algorithm":
		c.Algorithm = overload.Algorithm(value)
	case "rate_limit.shared":
		c.Shared = value == setting.On
	}
	written := yamldoc.Root(s.source).Get("rate_limit")
	for _, option := range rateOptions {
		if isSet(written.Get(option.key)) && !option.applies(c) {
			paths = append(paths, "rate_limit."+option.key)
		}
	}
	return paths
}
