package parts

import (
	"fmt"
	"strings"
	"time"

	"cachelab/sim/cache"
	"cachelab/sim/lang"
	"cachelab/sim/trace"
)

// Brief writes a duration in a few cells: 31ms, 1.03s, 120s.
func Brief(d time.Duration) string {
	if d == 0 {
		return "0"
	}
	if d < time.Second {
		return lang.Number(float64(d)/float64(time.Millisecond)) + "ms"
	}
	return lang.Number(d.Seconds()) + "s"
}

// Countdown is a time left, in whole seconds.
func Countdown(d time.Duration) string {
	return fmt.Sprintf("%ds", (max(d, 0)+time.Second-1)/time.Second)
}

func Clock(d time.Duration) string { return fmt.Sprintf("%.3fs", d.Seconds()) }

// Row writes a cached or stored value.
func Row(value string) string {
	switch value {
	case "":
		return "-"
	case cache.Null:
		return "null"
	case cache.Empty, trace.Blank:
		return `""`
	}
	return value
}

// MetricName is the heading for a field of trace.Results.
func MetricName(name string, l lang.Lang) string { return metricNames[name].In(l) }

var metricNames = map[string]lang.Text{
	"requests":          {EN: "requests", ZH: "请求"},
	"l1_hits":           {EN: "L1 hits", ZH: "L1 命中"},
	"redis_hits":        {EN: "Redis hits", ZH: "Redis 命中"},
	"null_hits":         {EN: "null hits", ZH: "空值命中"},
	"bloom_rejects":     {EN: "rejected", ZH: "布隆拦截"},
	"shared":            {EN: "shared", ZH: "共享结果"},
	"redis_calls":       {EN: "Redis calls", ZH: "Redis 调用"},
	"db_queries":        {EN: "DB queries", ZH: "查库"},
	"db_peak_qps":       {EN: "DB peak/s", ZH: "峰值 QPS"},
	"stale_reads":       {EN: "stale", ZH: "读到旧值"},
	"errors":            {EN: "errors", ZH: "请求失败"},
	"cache_errors":      {EN: "cache errors", ZH: "缓存出错"},
	"p50_ms":            {EN: "median", ZH: "中位数"},
	"max_ms":            {EN: "slowest", ZH: "最慢"},
	"mean_ms":           {EN: "mean read", ZH: "读平均耗时"},
	"mean_all_ms":       {EN: "mean request", ZH: "请求平均耗时"},
	"l1_peak_entries":   {EN: "L1 entries", ZH: "L1 条目数"},
	"db_peak_in_flight": {EN: "in DB at once", ZH: "数据库并发"},
	"db_writes":         {EN: "DB writes", ZH: "写库"},
	"lost_writes":       {EN: "lost writes", ZH: "丢失的写"},
	"write_ms":          {EN: "mean write", ZH: "写平均耗时"},
	"retries":           {EN: "retries", ZH: "重试"},
	"refused":           {EN: "refused", ZH: "被拒绝"},
	"sold":              {EN: "orders", ZH: "订单"},
	"oversold":          {EN: "oversold", ZH: "超卖"},
	"double_orders":     {EN: "double orders", ZH: "重复订单"},
	"unsold":            {EN: "unsold", ZH: "未售出"},
	"sold_out":          {EN: "told sold out", ZH: "被告知售罄"},
	"admitted_peak":     {EN: "peak let in", ZH: "放行峰值"},
	"answered":          {EN: "answered", ZH: "请求成功"},
	"hit_pct":           {EN: "hit ratio", ZH: "命中率"},
	"db_in_flight":      {EN: "in the DB", ZH: "数据库积压"},
	"not_found":         {EN: "not found", ZH: "查无此行"},
	"top_key_pct":       {EN: "top key", ZH: "最热 key"},
	"redis_deletes":     {EN: "Redis DELs", ZH: "Redis 删除"},
	"expired":           {EN: "keys expired", ZH: "key 过期"},
	"p99_ms":            {EN: "p99", ZH: "p99"},
}

// MetricValue writes a result, with its unit if it has one.
func MetricValue(m trace.Metric) string {
	if strings.HasSuffix(m.Name, "_ms") {
		return lang.Number(m.Value) + " ms"
	} else if strings.HasSuffix(m.Name, "_pct") {
		return lang.Number(m.Value) + "%"
	}
	return lang.Number(m.Value)
}

func MetricOf(metrics []trace.Metric, name string) trace.Metric {
	metric, _ := trace.Find(metrics, name)
	return metric
}

func RunningText(progress float64, l lang.Lang) string {
	return fmt.Sprintf(l.T("Running the cache… %.0f%%", "正在运行缓存代码… %.0f%%"), 100*progress)
}
