package backend

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/redis/go-redis/v9"
)

// errand is a command as a real server gets it. settle, if set, turns the replies into the one that was asked for.
type errand struct {
	sent   []redis.Cmder
	settle func()
}

func errandOf(sent redis.Cmder, settle func()) errand { return errand{[]redis.Cmder{sent}, settle} }

// lifespan is what becomes of the TTLs that commands ask for.
type lifespan struct {
	least time.Duration // a shorter one is raised to this; none, or a longer than SafetyTTL, becomes that
	// given is told of each key that a command leaves in being, and the TTL that it asked for, or 0.
	given func(key string, asked time.Duration)
}

// translate makes a command fit for a shared server, or for several: every key gets a TTL,
// a delete is divided among slots, and KEYS and SCAN look at every node.
func (r *remote) translate(cmd redis.Cmder, life lifespan) errand {
	given := life.given
	life.given = func(key string, asked time.Duration) {
		r.pages.noteSet(key)
		given(key, asked)
	}
	switch cmd.Name() {
	case "set":
		return translateSet(cmd, life)
	case "eval":
		return translateScript(cmd.(*redis.Cmd), life)
	case "incr", "decr", "pexpire":
		return translateInFrame(cmd.(*redis.IntCmd), life)
	case "zadd": // as a restart restores a key, which is too long for a script's arguments
		safety := redis.NewIntCmd(context.Background(), "pexpire", cmd.Args()[1], SafetyTTL.Milliseconds())
		return errand{sent: []redis.Cmder{cmd, safety}}
	case "del", "unlink":
		return r.translateDelete(cmd)
	case "keys":
		return errand{settle: func() { cmd.(*redis.StringSliceCmd).SetVal(r.matching(cmd.Args()[1].(string))) }}
	case "scan":
		return errand{settle: func() { r.scan(cmd) }}
	}
	return errandOf(cmd, nil)
}

func (r *remote) translateDelete(cmd redis.Cmder) errand {
	groups := r.link.together(keysOf(cmd))
	if len(groups) == 1 {
		return errandOf(cmd, nil)
	}
	var sent []redis.Cmder
	for _, group := range groups {
		sent = append(sent, redis.NewIntCmd(context.Background(), wordsOf(cmd.Name(), group)...))
	}
	return errand{sent, func() {
		var removed int64
		for _, part := range sent {
			removed += part.(*redis.IntCmd).Val()
		}
		cmd.(*redis.IntCmd).SetVal(removed)
	}}
}

// translateSet takes what go-redis's Set and SetNX send: key, value, perhaps EX or PX, perhaps NX.
func translateSet(cmd redis.Cmder, life lifespan) errand {
	args := cmd.Args()
	asked, ttl := time.Duration(0), SafetyTTL
	if len(args) >= 5 {
		if asked = time.Duration(args[4].(int64)) * time.Millisecond; args[3] == "ex" {
			asked *= 1000
		}
		ttl = min(max(asked, life.least), SafetyTTL)
	}
	ctx, key := context.Background(), args[1].(string)
	if nx, ok := cmd.(*redis.BoolCmd); ok {
		sent := redis.NewBoolCmd(ctx, "set", key, args[2], "px", ttl.Milliseconds(), "nx")
		return errandOf(sent, func() {
			if nx.SetVal(sent.Val()); sent.Val() {
				life.given(key, asked)
			}
		})
	}
	sent := redis.NewStatusCmd(ctx, "set", key, args[2], "px", ttl.Milliseconds())
	return errandOf(sent, func() {
		cmd.(*redis.StatusCmd).SetVal(sent.Val())
		life.given(key, asked)
	})
}

// scriptFrame runs a script, as it is, with a redis.call that does for its TTLs what translateSet does.
// It replies with the script's number and then, for each key, the milliseconds asked for, 0, or -1 if it is gone.
const scriptFrame = `
local least, most, asked, call = %d, %d, {}, redis.call
local redis = {call = function(command, key, ...)
	local args, at = {...}, command == 'PEXPIRE' and 1
	for i = 2, #args do
		if command == 'SET' and args[i] == 'PX' then at = i + 1 end
	end
	if not at then return call(command, key, ...) end
	local life = tonumber(args[at])
	args[at] = tostring(math.min(math.max(life, least), most))
	local reply = call(command, key, unpack(args))
	if reply and reply ~= 0 then asked[key] = life end
	return reply
end}
local replies = {(function() %s end)()}
for i, key in ipairs(KEYS) do
	local left = call('PTTL', key)
	if left == -1 then call('PEXPIRE', key, tostring(most)) end
	replies[i + 1] = left == -2 and -1 or asked[key] or 0
end
return replies`

func translateScript(cmd *redis.Cmd, life lifespan) errand {
	args := slices.Clone(cmd.Args())
	args[1] = fmt.Sprintf(scriptFrame, life.least.Milliseconds(), SafetyTTL.Milliseconds(), args[1])
	sent := redis.NewIntSliceCmd(context.Background(), args...)
	return errandOf(sent, func() {
		cmd.SetVal(sent.Val()[0])
		for i, key := range scriptKeys(cmd) {
			if asked := sent.Val()[i+1]; asked >= 0 {
				life.given(key, time.Duration(asked)*time.Millisecond)
			}
		}
	})
}

// translateInFrame sends a command of one key as a script, since it may make that key or change its TTL.
func translateInFrame(cmd *redis.IntCmd, life lifespan) errand {
	const call = "return redis.call(ARGV[1], KEYS[1], unpack(ARGV, 2))"
	args := append([]any{"eval", call, 1, cmd.Args()[1], nameOf(cmd)}, cmd.Args()[2:]...)
	script := redis.NewCmd(context.Background(), args...)
	framed := translateScript(script, life)
	return errand{framed.sent, func() {
		framed.settle()
		cmd.SetVal(script.Val().(int64))
	}}
}
