package workshop

import (
	"context"
	"errors"
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/redis/go-redis/v9"

	"cachelab/model/workshop/wire"
	"cachelab/sim/cache"
	"cachelab/sim/trace"
)

// keysOf is where a command's keys are among its words.
func keysOf(words []string) (from, to int) {
	switch words[0] {
	case "ping":
		return 1, 1
	case "del", "unlink", "exists", "mget":
		return 1, len(words)
	case "eval":
		n, _ := strconv.Atoi(words[2])
		return 3, 3 + n
	}
	return 1, 2
}

func deletes(words []string) bool { return words[0] == "del" || words[0] == "unlink" }

// newCommand puts the run's prefix before each key.
func (b *bridge) newCommand(words []string) (cmd redis.Cmder, keys []string) {
	from, to := keysOf(words)
	args := make([]any, len(words))
	for i, word := range words {
		args[i] = word
		if from <= i && i < to {
			args[i] = b.host.Redis.Prefix + word
		}
	}
	ctx, keys := context.Background(), words[from:to]
	switch words[0] {
	case "get":
		return redis.NewStringCmd(ctx, args...), keys
	case "ttl", "pttl":
		return redis.NewDurationCmd(ctx, time.Millisecond, "pttl", args[1]), keys
	case "eval":
		args[1], args[2] = b.guardedScript(words[1]), len(keys)
	}
	return redis.NewCmd(ctx, args...), keys
}

// command makes a call, and tells of it in the events that the built-in cache uses.
func (b *bridge) command(ctx context.Context, c wire.Call) wire.Answer {
	words := c.Words
	cmd, keys := b.newCommand(words)
	name, key := strings.ToUpper(words[0]), ""
	if len(keys) > 0 {
		key = keys[0]
	}
	observe := func(e cache.Event) { b.host.Runtime.Observe(ctx, e) }
	observe(cache.Event{Step: cache.RedisCall, Key: key, Value: name})
	err := b.host.Redis.Call(ctx, cmd)
	b.checkScript(c, err)
	answer := answerOf(words, cmd, err)
	switch {
	case answer.Error != "" && ctx.Err() != nil:
		observe(cache.Event{Step: cache.RedisAbandon, Key: key, Err: err})
	case answer.Error != "":
		observe(cache.Event{Step: cache.RedisError, Key: key, Err: err})
		observe(cache.Event{Step: cache.CacheError, Key: key, Err: err})
	case name == "GET" && answer.Missing:
		observe(cache.Event{Step: cache.RedisMiss, Key: key})
	case name == "GET":
		observe(cache.Event{Step: cache.RedisHit, Key: key, Value: b.shown(answer.Value.Text)})
	case name == "SET" && answer.Missing:
		observe(cache.Event{Step: cache.LockBusy, Key: key})
	default:
		changes := b.changes(c, keys)
		if len(changes) == 0 {
			changes = append(changes, cache.Event{Step: trace.RedisReply, Key: key, Value: name + " → " + b.shownReply(answer.Value)})
		}
		for _, e := range changes {
			observe(e)
		}
	}
	return answer
}

func (b *bridge) commandAtOnce(c wire.Call) wire.Answer {
	words := c.Words
	cmd, keys := b.newCommand(words)
	err := b.host.Redis.CallAtOnce(cmd)
	b.checkScript(c, err)
	answer := answerOf(words, cmd, err)
	if answer.Error == "" && !answer.Missing {
		for _, e := range b.changes(c, keys) {
			if e.Step == cache.RedisSet {
				e.Step = trace.RedisWarm
			}
			b.host.Announce(e)
		}
	}
	return answer
}

// changes finds what a command has done by looking at its keys, since a script could do anything.
func (b *bridge) changes(c wire.Call, keys []string) (events []cache.Event) {
	words := c.Words
	const forever = math.MaxInt64 / 2
	renews := words[0] == "set" || words[0] == "expire" || words[0] == "pexpire"
	for _, key := range keys {
		value := b.host.Redis.Peek(key)
		changed := value != b.inRedis[key]
		switch {
		case value == "" && words[0] != "set" && (changed || deletes(words)):
			b.store(key, "")
			events = append(events, cache.Event{Step: cache.RedisDelete, Key: key})
		case changed || renews && (value != "" || words[0] == "set"):
			b.store(key, value)
			ttl := b.host.Redis.TTL(b.host.Redis.Prefix + key)
			if ttl == 0 {
				ttl = forever
			}
			events = append(events, cache.Event{Step: cache.RedisSet, Key: key, Value: b.shown(value), TTL: ttl})
		}
	}
	if err := b.checkStored(c.At); err != nil {
		b.fail(err)
	}
	return events
}

func (b *bridge) shownReply(v wire.Value) string {
	switch v.Kind {
	case wire.Text:
		return b.shown(v.Text)
	case wire.Number:
		return strconv.FormatInt(v.Number, 10)
	case wire.List:
		return "[…]"
	}
	return "nil"
}

func answerOf(words []string, cmd redis.Cmder, err error) wire.Answer {
	if errors.Is(err, redis.Nil) {
		return wire.Answer{Missing: true}
	} else if err != nil {
		return failed(err)
	}
	switch cmd := cmd.(type) {
	case *redis.StringCmd:
		return wire.Answer{Value: valueOf(cmd.Val())}
	case *redis.DurationCmd:
		left := cmd.Val()
		if words[0] == "ttl" && left > 0 {
			left = left.Round(time.Second)
		}
		return wire.Answer{Value: valueOf(int64(left))}
	}
	return wire.Answer{Value: valueOf(cmd.(*redis.Cmd).Val())}
}

func valueOf(reply any) wire.Value {
	switch reply := reply.(type) {
	case string:
		return wire.Value{Kind: wire.Text, Text: reply}
	case int64:
		return wire.Value{Kind: wire.Number, Number: reply}
	case []any:
		list := wire.Value{Kind: wire.List}
		for _, item := range reply {
			list.Items = append(list.Items, valueOf(item))
		}
		return list
	}
	return wire.Value{}
}
