package workshop

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"cachelab/model/workshop/wire"
	"cachelab/sim/backend"
)

func evaluate(t *testing.T, script string) (string, error) {
	t.Helper()
	redis, err := backend.NewEmbedded()
	if err != nil {
		t.Fatal(err)
	}
	defer redis.Close()
	reply, err := redis.Client.Eval(t.Context(), script, []string{"k"}, "7").Result()
	return fmt.Sprint(reply), err
}

func TestGuardsLeaveAScriptsResultAlone(t *testing.T) {
	for _, script := range []string{
		`return 'a' .. 1 + 2 .. ('b' .. ARGV[1]) .. #KEYS[1]`,
		`return ('x' .. 'y' == 'xy' and 'same' or 'other') .. '!'`,
		`local function f(s) return s .. '.' end return f('a') .. f('b') .. f('c')`,
		`return {('ab'):rep(2), string.format('%5s|%03d|%%', 'a', 7), table.concat({1, 'b'}, '-'), ('a'):upper()}`,
		`return {(('abc'):gsub('b', '%0%0')), (('abc'):gsub('%w', {a = 'X'})), (('abc'):gsub('(a)(b)', function(x, y) return y .. x end))}`,
		`return cjson.decode(cjson.encode({a = {1, 2}})).a`,
		`redis.call('SET', KEYS[1], 'v') redis.call('APPEND', KEYS[1], 'w') return redis.call('MGET', KEYS[1], KEYS[1])`,
		`local seen = {} seen[60000000] = 'far' return seen[60000000]`,
	} {
		want, unguarded := evaluate(t, script)
		got, err := evaluate(t, guarded(script))
		if err = errors.Join(unguarded, err); err != nil || got != want {
			t.Errorf("%s\ngot %s, %v; want %s", script, got, err, want)
		}
	}
}

func TestGuardsStopEachWayToBuildAHugeString(t *testing.T) {
	const megabyte = `local s, t = ('x'):rep(1e6), {} for i = 1, 1000 do t[i] = s end `
	for _, script := range []string{
		`return ('x'):rep(1e12)`,
		`local s = 'x' for i = 1, 60 do s = s .. s end`,
		`local s = 'x' for i = 1, 60 do s = string.format('%s%s', s, s) end`,
		`for i = 1, 1000 do string.format('%999999s', '') end`,
		megabyte + `return table.concat(t)`,
		megabyte + `return cjson.encode(t)`,
		megabyte + `return t`,
		megabyte + `return s:gsub('x', s)`,
		megabyte + `return s:sub(1, 1000):gsub('x', function() return s end)`,
		megabyte + `for i = 1, 1000 do t[i] = s:upper() end`,
		megabyte + `redis.call('SET', KEYS[1], s) for i = 1, 1000 do t[i] = redis.call('GET', KEYS[1]) end`,
	} {
		if _, err := evaluate(t, guarded(script)); err == nil || !strings.Contains(err.Error(), scriptSwells) {
			t.Errorf("%s\ngot %v", script, err)
		}
	}
	if _, err := evaluate(t, guarded(`return loadstring('return 1')()`)); err == nil || !strings.Contains(err.Error(), scriptLoads) {
		t.Errorf("loading code got %v", err)
	}
}

func TestWhatIsLeftInRedisIsBounded(t *testing.T) {
	w := world{inRedis: map[string]string{}}
	value := strings.Repeat("x", 1<<20)
	for i := range 600 {
		w.store(fmt.Sprint(i%256), value)
	}
	if err := w.checkStored(wire.Place{}); err == nil || !strings.Contains(err.Error(), "256 MB") {
		t.Errorf("got %v", err)
	}
	w.store("0", "")
	if err := w.checkStored(wire.Place{}); err != nil {
		t.Errorf("after a delete: %v", err)
	}
}
