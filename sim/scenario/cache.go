package scenario

import (
	"strconv"
	"strings"
	"time"

	"cachelab/sim/cache"
	"cachelab/sim/setting"
	"cachelab/sim/yamldoc"
)

// Cache is the cache section. A protection that is nil or zero is off.
type Cache struct {
	Disabled bool // every request goes straight to the database
	Replaced bool // by a learner's own code; see ForOwnCode

	Levels
	VersionCheck bool
	ReadThrough  bool
	Redlock      bool
	FlushAfter   time.Duration // under WriteBehind

	cache.Policy // with no Jitter or Version: a run supplies those

	JitterWindow  time.Duration
	JitterPercent float64       // of the TTL, instead of a fixed window
	JitterClock   time.Duration // if set, jitter is the remainder of a clock with this tick
}

// Levels is the part of Cache that a server cannot change without emptying its memory.
type Levels struct {
	cache.Config // with no Prefix, Filter, Channel or Runtime: a run supplies those

	Bloom     *cache.FilterConfig
	Broadcast bool
}

// JitterFor is the window for a TTL that would otherwise have the usual one.
func (c Cache) JitterFor(ttl, usual time.Duration) time.Duration {
	if c.JitterPercent > 0 {
		return time.Duration(float64(ttl) * c.JitterPercent / 100)
	}
	return usual
}

func declareCache(o *setting.Options) (c Cache) {
	c.Disabled = !o.Bool("enabled", true).
		Label("Cache", "缓存").Help("With this off, every request goes straight to the DB", "关掉之后，所有请求直接查库")
	o.ShowRestIf(!c.Disabled, "cache.enabled: on")
	declareDesign(o)
	c.declareExpiry(o)
	o.Heading("On a miss", "回源")
	c.declareLoads(o)
	o.Heading("Writes", "写入")
	c.declareWrites(o)
	c.declareLevels(o)
	return c
}

func (c *Cache) declareExpiry(o *setting.Options) {
	c.TTL = o.Duration("ttl", 120*time.Second, time.Millisecond, MaxTime, "5s", "30s", "60s", "120s", "300s").
		Label("TTL in Redis", "Redis 的 TTL").Help("How long a row stays in Redis", "数据在 Redis 中的存活时间")
	extra := setting.Custom(o, "jitter", readJitter, off, "3s", "10s", "30s", "60s", "10%").
		Label("TTL jitter", "TTL 抖动").Help("Each TTL gets a random extra, up to this", "每个 TTL 随机多加一段，最多这么长")
	c.JitterWindow, c.JitterPercent = extra.window, extra.percent
	c.JitterClock = o.DurationOrOff("jitter_clock", time.Second, off, "1ns", "100ns", "1us").
		Label("Jitter from a clock", "用时钟做抖动").Help("Take the jitter from a modelled clock with this tick", "改用时钟余数做抖动；这是（模拟的）时钟精度")
	c.NullTTL = o.DurationOrOff("null_ttl", MaxTime, off, "1s", "10s", "30s", "60s").
		Label("TTL of absent rows", "空值的 TTL").Help(`How long "not found" is cached`, "空值缓存的存活时间")
	if 0 < c.NullTTL && c.NullTTL < time.Millisecond {
		o.Written("null_ttl").Fail("is too short for Redis; the least is 1ms")
	}
	c.MarkEmpty = o.Bool("mark_empty", false).
		Label("Mark empty values", "标记空字符串").Help("Cache an empty value as a marker, so that it counts as a hit", "空字符串用标记存，这样也能命中")
}

// jitter is a window, or else a share of the TTL.
type jitter struct {
	window  time.Duration
	percent float64
}

func readJitter(v yamldoc.Value) (j jitter, written string) {
	if !strings.HasSuffix(v.Text(""), "%") {
		j.window, written = setting.ReadDurationOrOff(v, MaxTime)
		return j, written
	}
	percent, ok := readPercent(v)
	if !ok {
		v.Fail("needs a duration, or a share of the TTL from 0%% to 100%%")
	}
	if percent == 0 {
		return jitter{}, off
	}
	return jitter{percent: percent}, strconv.FormatFloat(percent, 'f', -1, 64) + "%"
}

func readPercent(v yamldoc.Value) (percent float64, ok bool) {
	number, isPercent := strings.CutSuffix(v.Text(""), "%")
	percent, err := strconv.ParseFloat(strings.TrimSpace(number), 64)
	return percent, isPercent && err == nil && 0 <= percent && percent <= 100
}
