package parts

import (
	"fmt"
	"strconv"
	"strings"

	"cachelab/sim/cache"
	"cachelab/sim/lang"
	"cachelab/sim/playback"
	"cachelab/sim/sched"
	"cachelab/sim/trace"
	"cachelab/views/canvas"
)

var inks = map[trace.Tone]canvas.Ink{
	trace.Plain: canvas.Plain, trace.Minor: canvas.Faint, trace.Notable: canvas.Accent, trace.Changing: canvas.Write,
	trace.Good: canvas.Good, trace.Worrying: canvas.Warn, trace.Bad: canvas.Bad,
}

func fill(template string, e *trace.Event, l lang.Lang) string {
	if !strings.Contains(template, "{") {
		return template
	}
	value := Row(e.Value)
	if e.Value == "" && e.Node != trace.DB && e.Node != trace.Client {
		value = `""`
	} else if e.Value == "" {
		value = l.T("no row", "无记录")
	}
	return strings.NewReplacer("{key}", e.Key, "{value}", value, "{ttl}", Brief(e.TTL)).Replace(template)
}

func WordFor(e *trace.Event, l lang.Lang) canvas.Span {
	w := e.Wording()
	return canvas.Span{Text: fill(w.Word.In(l), e, l), Ink: inks[w.Tone]}
}

func PhraseFor(e *trace.Event, l lang.Lang) canvas.Span {
	w := e.Wording()
	phrase := fill(w.Phrase.In(l), e, l)
	if e.Count > 0 && e.Kind == cache.LockAcquire {
		phrase = l.T("lock no.", "锁编号 ") + strconv.Itoa(e.Count) // for fencing
	}
	if e.Kind == cache.RedisCall && (e.Value == "DEL" || e.Value == "UNLINK") && strings.ContainsAny(e.Key, "*?[") {
		phrase = fill(l.T("sends {value} with the keys found", "对找到的 key 发送 {value}"), e, l) // neither takes a pattern
	}
	return canvas.Span{Text: scoped(phrase, e, l), Ink: inks[w.Tone]}
}

// scoped names the shard or the server, if what no request did befalls only one.
func scoped(phrase string, e *trace.Event, l lang.Lang) string {
	if e.Actor != 0 {
		return phrase
	}
	switch e.Kind {
	case trace.RedisWarm, trace.RedisExpire:
		return phrase
	case trace.RedisDown, trace.RedisHang, trace.RedisFlaky, trace.RedisReadOnly, trace.RedisUp, trace.BroadcastDown, trace.BroadcastUp:
		if e.Key != "" {
			phrase = fmt.Sprintf(l.T("server %s: %s", "实例 %s：%s"), e.Key, phrase)
		}
	}
	if e.Shard == 0 {
		return phrase
	}
	shard := fmt.Sprintf(l.T("shard %d", "分片 %d"), e.Shard)
	if strings.Contains(phrase, "Redis") {
		return strings.Replace(phrase, "Redis", shard, 1)
	}
	return shard + l.T(": ", "：") + phrase
}

// DescribeStep tells an event of the cache with the number of the request that it belongs to.
func DescribeStep(e *trace.Event, l lang.Lang) canvas.Line {
	if e.Actor == 0 {
		return canvas.Line{PhraseFor(e, l)}
	}
	return canvas.Line{{Text: "#" + strconv.Itoa(e.Actor) + " ", Ink: canvas.Faint}, PhraseFor(e, l)}
}

// BreakerWords is a breaker's state, and the count or timer that will end it.
func BreakerWords(status cache.BreakerStatus, limit *cache.BreakerConfig, m *playback.Moment, l lang.Lang) (word, detail canvas.Span) {
	switch status.State {
	case cache.Open:
		word = canvas.Span{Text: l.T("OPEN", "打开"), Ink: canvas.Bad}
		detail.Text = Countdown(status.RetryAt.Sub(sched.Epoch) - m.Clock)
	case cache.HalfOpen:
		word = canvas.Span{Text: l.T("half-open", "半开"), Ink: canvas.Warn}
		detail.Text = fmt.Sprintf("✓ %d/%d", status.Successes, limit.Successes)
	default:
		word = canvas.Span{Text: l.T("closed", "关闭"), Ink: canvas.Good}
		detail.Text = fmt.Sprintf("✗ %d/%d", status.Failures, limit.Failures)
	}
	return word, detail
}
