package scenario

import (
	"strconv"

	"cachelab/sim/overload"
	"cachelab/sim/setting"
	"cachelab/sim/yamldoc"
)

func declareClients(o *setting.Options) (c overload.ClientConfig) {
	c.Timeout = o.DurationOrOff("timeout", MaxLatency, off, "100ms", "300ms", "500ms", "1s", "3s").
		Label("Client's timeout", "客户端超时").Help("A reader or buyer gives up on each attempt after this", "读请求或抢购每次尝试的超时时间")
	c.Retries = o.IntOrOff("retries", 0, MaxRetries, off, "1", "2", "3", "5").
		Label("Retries", "重试次数").Help("How often a reader or buyer tries again after a failure", "读请求或抢购失败后最多重试几次")
	o.ShowRestIf(c.Retries > 0, "clients.retries")
	c.Backoff = o.DurationOrOff("backoff", MaxLatency, off, "50ms", "200ms", "1s").
		Label("Backoff", "退避时间").Help("The wait before the first retry; it doubles each time", "第一次重试前的退避时间，之后逐次加倍")
	c.Jitter = o.Bool("jitter", false).Needs(c.Backoff > 0, "clients.backoff").
		Label("Backoff jitter", "退避抖动").Help("Wait a random part of the backoff", "退避时间加随机抖动")
	c.Budget = setting.Custom(o, "budget", readBudget, off, "10%", "20%", "50%").
		Label("Retry budget", "重试预算").Help("Retries may be at most this share of first attempts", "重试预算：重试次数最多占首次请求的这个比例")
	return c
}

func readBudget(v yamldoc.Value) (share float64, written string) {
	if !v.Present() || v.IsOff() {
		return 0, off
	}
	percent, ok := readPercent(v)
	if !ok || percent == 0 {
		v.Fail("needs off, or a share of first attempts above 0%% and up to 100%%, such as 10%%")
	}
	return percent / 100, strconv.FormatFloat(percent, 'f', -1, 64) + "%"
}
