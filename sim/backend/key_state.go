package backend

import (
	"context"
	"slices"
	"time"

	"github.com/redis/go-redis/v9"

	"cachelab/sim/cache"
	"cachelab/sim/trace"
)

// keyState is all that a node has of one key.
type keyState struct {
	name    string
	kind    string // as TYPE gives it; "" if there is no such key
	value   string
	members []string      // of a collection, as the command that adds them takes them
	expires time.Duration // or never
}

func (k keyState) exists() bool { return k.kind != "" }

func (k keyState) equal(other keyState) bool {
	return k.kind == other.kind && k.value == other.value && k.expires == other.expires && slices.Equal(k.members, other.members)
}

// collections says how to read and write each kind that a script might make.
var collections = map[string]struct {
	read, add string
	options   []any
}{
	"list": {"lrange", "rpush", []any{0, -1}},
	"set":  {"smembers", "sadd", nil},
	"hash": {"hgetall", "hset", nil},
	"zset": {"zrange", "zadd", []any{0, -1, "withscores"}},
}

// stateOf leaves a real server's failure in Err, as restore does.
func (r *Redis) stateOf(n node, name string) keyState {
	k := keyState{name: name, expires: never}
	if k.kind, k.value = n.look(name); !k.exists() {
		return k
	}
	k.expires = n.deadlineOf(name)
	if collection, ok := collections[k.kind]; ok {
		read := redis.NewStringSliceCmd(context.Background(), append([]any{collection.read, name}, collection.options...)...)
		_ = n.send(read)
		if k.members = read.Val(); k.kind == "zset" {
			slices.Reverse(k.members) // it gives each score after its member, and takes it before
		}
	}
	return k
}

// left is the life that a key has now. It has none if it does not exist.
func (r *Redis) left(k keyState) time.Duration {
	switch {
	case !k.exists():
		return 0
	case k.expires == never:
		return k.expires
	}
	return max(0, k.expires-r.now())
}

// restore gives a node a key as it was somewhere else. Its time of expiry goes with it, as in Redis.
func (r *Redis) restore(n node, k keyState) {
	ctx, left := context.Background(), r.left(k)
	if k.kind == "string" && left > 0 {
		_ = n.put(Entry{Key: k.name, Value: k.value, TTL: left})
		return
	}
	_ = n.send(redis.NewIntCmd(ctx, "unlink", k.name))
	if collection, ok := collections[k.kind]; ok && left > 0 {
		add := []any{collection.add, k.name}
		for _, member := range k.members {
			add = append(add, member)
		}
		_ = n.send(redis.NewIntCmd(ctx, add...))
		if left != never {
			_ = n.send(redis.NewIntCmd(ctx, "pexpire", k.name, max(1, left.Milliseconds())))
		}
	}
}

// rewind tells that a primary has gone back to an earlier state of a key. It does not get back one that has migrated.
func (r *Redis) rewind(sh *shard, from, to keyState) (kept keyState) {
	if r.hasLeft(sh, to.name) {
		kept = keyState{name: to.name}
		if sh.primary != r.holderOf(to.name).primary { // as two shards on a real server are
			r.restore(sh.primary, kept)
		}
		return kept
	}
	left := r.left(to)
	switch {
	case left == 0 && r.left(from) == 0:
	case left == 0:
		sh.recency.Remove(to.name)
		r.announce(sh, cache.Event{Step: trace.RedisForget, Key: r.shown(to.name)})
	case !to.equal(from):
		r.announce(sh, cache.Event{Step: trace.RedisRevive, Key: r.shown(to.name), Value: to.value, TTL: min(left, trace.Forever)})
		r.noteWrites(context.Background(), sh, []keyState{to})
	}
	return to
}

// expireSilently is for a node that is not a primary, and so has nobody to look at its deadlines.
func (r *Redis) expireSilently(n node) {
	if n == r.real && slices.ContainsFunc(r.shards, func(sh *shard) bool { return sh.primary == n }) {
		return
	}
	for due, ok := n.nextDeadline(); ok && due.at <= r.now(); due, ok = n.nextDeadline() {
		n.expire(due.key)
	}
}

// lookThrough is look for a server that can only be sent commands. A failure stays in its err.
func lookThrough(send func(...redis.Cmder) error, key string) (kind, value string) {
	ctx := context.Background()
	asked := redis.NewStatusCmd(ctx, "type", key)
	if send(asked) != nil || asked.Val() == "none" {
		return "", ""
	}
	get := redis.NewStringCmd(ctx, "get", key)
	if asked.Val() == "string" {
		_ = send(get)
	}
	return asked.Val(), get.Val()
}
