package backend

import (
	"slices"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"

	"cachelab/sim/sched"
)

func TestOneInterpreterAgreesWithANewOneForEachScript(t *testing.T) {
	scripts := []string{
		`return redis.call('INCR', KEYS[1])`,
		`return tonumber(redis.call('GET', KEYS[1]) or -1)`,
		`return redis.call('DEL', KEYS[1], KEYS[2])`,
		`return #redis.call('SET', KEYS[2], 1767225600000001 + ARGV[1], 'PX', ARGV[1]).ok`,
		`return redis.call('PEXPIRE', KEYS[1], ARGV[1] * 2)`,
		`return redis.call('ZADD', KEYS[1], ARGV[1], string.format('%.0f', ARGV[1]))`,
		`return -math.max(#KEYS, #ARGV) * 1.7`,
		`return redis.call('GET', false)`,
		`return (`,
	}
	type state struct {
		reply       int64
		failed      bool
		kind, value [2]string
		deadline    [2]time.Duration
	}
	play := func(sharing bool) (states []state) {
		r := newRedis(Prefix, sched.New(1))
		defer r.Close()
		r.OwnScriptsOnly = sharing
		if err := r.Configure(RedisConfig{}); err != nil {
			t.Fatal(err)
		}
		random, node := sched.Stream(1, sched.Arrivals, 0), r.shards[0].primary
		for range 500 {
			keys := [][2]string{{"a", "b"}, {"b", "a"}}[random.IntN(2)]
			cmd := redis.NewCmd(t.Context(), "eval", scripts[random.IntN(len(scripts))], 2, keys[0], keys[1], []string{"5", "70"}[random.IntN(2)])
			s := state{failed: r.CallAtOnce(cmd) != nil}
			s.reply, _ = cmd.Int64()
			for i, key := range keys {
				s.kind[i], s.value[i] = node.look(key)
				s.deadline[i] = node.deadlineOf(key)
			}
			states = append(states, s)
		}
		return states
	}
	got, want := play(true), play(false)
	for i := range want {
		if got[i] != want[i] {
			t.Fatalf("script %d left %+v, want %+v", i+1, got[i], want[i])
		}
	}
	if !slices.ContainsFunc(want, func(s state) bool { return s.failed }) || !slices.ContainsFunc(want, func(s state) bool { return s.kind[0] == "zset" }) {
		t.Error("no script failed, or none made a sorted set, which proves little")
	}
}
