package realredis_test

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"reflect"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"

	"cachelab/chapters"
	"cachelab/sim"
	"cachelab/sim/backend"
	"cachelab/sim/cache"
	"cachelab/sim/scenario"
	"cachelab/sim/trace"
)

func run(t *testing.T, s *scenario.Scenario, options sim.Options) *trace.Trace {
	t.Helper()
	result, err := sim.Run(t.Context(), s, options)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

// agree wants the same results and hash.
func (server *server) agree(t *testing.T, s *scenario.Scenario) {
	t.Helper()
	embedded, onServer := run(t, s, sim.Options{}), run(t, s, sim.Options{Redis: server.address})
	if onServer.Results != embedded.Results {
		got, want := run(t, s, sim.Options{Record: true, Redis: server.address}), run(t, s, sim.Options{Record: true})
		t.Errorf("%s\nreal     %+v\nembedded %+v", firstDifference(got, want), onServer.Results, embedded.Results)
	}
}

func firstDifference(real, embedded *trace.Trace) string {
	lines := func(run *trace.Trace) (all []string) {
		for _, e := range run.All() {
			all = append(all, fmt.Sprintln(e.At, e.Kind, e.Key, e.Value, e.TTL, e.Count))
		}
		return append(all, "the end\n")
	}
	got, want := lines(real), lines(embedded)
	for i := range min(len(got), len(want)) {
		if got[i] != want[i] {
			return "they part at\nreal     " + got[i] + "embedded " + want[i]
		}
	}
	return "the events that were sampled agree"
}

func TestEveryLessonAgrees(t *testing.T) { everyLessonAgrees(t, realServer(t)) }

var lessonsOnACluster = flag.Bool("lessons-on-a-cluster", false, "also run every lesson on a real Cluster")

func TestEveryLessonAgreesOnACluster(t *testing.T) {
	if !*lessonsOnACluster {
		t.Skip("slow; ask for it with -lessons-on-a-cluster")
	}
	server := startServers(t, threeShards).server()
	server.expectNoTrace(t)
	everyLessonAgrees(t, server)
}

func everyLessonAgrees(t *testing.T, server *server) {
	course, err := chapters.BuiltIn()
	if err != nil {
		t.Fatal(err)
	}
	lessons, err := course.Lessons()
	if err != nil {
		t.Fatal(err)
	}
	compared := 0
	for _, lesson := range lessons {
		for _, r := range lesson.Runs {
			if r.Scenario.Rig == nil { // a rig has no Redis
				compared++
				t.Run(lesson.ID+"/"+r.Name, func(t *testing.T) { server.agree(t, r.Scenario) })
			}
		}
	}
	if compared < 50 {
		t.Errorf("only %d runs were compared", compared)
	}
}

// TTLs here are shorter than a round trip, or outlast the run: the server's own clock must have no say.
func anyMixOfSettingsAgrees(t *testing.T, server *server) {
	base := parse(t, `{instances: 2, db: {rows: 6, empty_rows: 1}, cache: {ttl: 300ms, pattern_delete: keys}, script: [
		{warm: 1..3}, {read: 0..7, rate: 60, for: 1s, pick: zipf}, {write: 1..7, rate: 9, for: 1s, pick: uniform, pause: 3ms},
		{at: 90ms, read: 3, count: 9, pause: 2s, pause_at: frozen}, {at: 0.6s, purge: "row:[1-4]"},
		{at: 200ms, redis: hang}, {at: 300ms, redis: flaky, fails: 1, of: 3}, {at: 450ms, redis: up}, {at: 650ms, restart: 1},
		{at: 700ms, console: SET row:2 v9}, {at: 800ms, redis: flush}, {at: 850ms, change: {cache.ttl: 1ms}},
		{at: 2s, change: {cache.ttl: 1000h}}, {at: 3s, read: 1..6}, {at: 999h, read: 1..6}, {at: 1200h, read: 1..6}]}`)
	random := rand.New(rand.NewPCG(1, 1))
	for n := range server.mixes {
		s := base
		for range 25 {
			options := s.Settings()
			o := options[random.IntN(len(options))]
			if len(o.Choices) == 0 || o.Path == "cache.enabled" {
				continue
			}
			override, err := scenario.ParseOverride("test", o.Path+"="+o.Choices[random.IntN(len(o.Choices))])
			if err != nil {
				t.Fatal(err)
			}
			if changed, err := s.With(override); err == nil { // some settings rule others out
				s = changed
			}
		}
		t.Run(strconv.Itoa(n), func(t *testing.T) { server.agree(t, s) })
	}
}

func patternDeletesRemoveTheSameKeysOverManyPages(t *testing.T, server *server) {
	for _, way := range []string{"pattern_delete: scan", "pattern_delete: keys", "lease: on, unlink: on"} {
		s := parse(t, `{db: {rows: 1500}, cache: {`+way+`}, script: [
			{warm: 1..1400}, {read: 1401..1500}, {at: 1s, purge: "row:1?"}, {at: 1s, read: 1..30, rate: 2000}, {at: 2s, read: 1..30}]}`)
		server.agree(t, s)
		if got := run(t, s, sim.Options{Redis: server.address}).Results.DBQueries; got != 100+10 {
			t.Errorf("with %s, %d rows had to be loaded again, not 10", way, got-100)
		}
	}
}

func modelledNodesAgree(t *testing.T, server *server) {
	for _, nodes := range []string{"replicas: 1, replica_lag: 150ms", "snapshot_every: 1s, max_keys: 200, walk: 1us"} {
		server.agree(t, parse(t, `{instances: 2, db: {rows: 450}, redis: {shards: 3, failover_after: 300ms, `+nodes+`}, cache: {lease: on, ttl: 3s}, script: [
			{warm: 1..400}, {read: 1..450, rate: 40, for: 4s, pick: uniform}, {write: 1..450, rate: 20, for: 4s, pick: uniform},
			{at: 500ms, purge: "row:1?"}, {at: 1200ms, redis: crash, shard: 2}, {at: 1600ms, purge: "row:2?"},
			{at: 1700ms, redis: migrate, slots: 0..999, shard: 3, for: 500ms}, {at: 2500ms, purge: "row:3?"}]}`))
	}
	server.agree(t, parse(t, `{redis: {shards: 3, hash_tags: off, one_tag: on}, cache: {lease: on}, script: [{read: 1..9, count: 30, rate: 20}]}`))
}

func salesAgree(t *testing.T, server *server) {
	for _, sale := range []string{"deduct: get-set", "deduct: decr, give_back: on, order_key: on", "deduct: lua, mark_buyers: on"} {
		server.agree(t, parse(t, `{sale: {stock: 5, `+sale+`}, script: [{buy: 1..8, count: 24, rate: 2000}]}`))
	}
}

// With hash tags, row 10's name sorts before row 1's.
func keysOfOneMomentKeepTheirOrder(t *testing.T, server *server) {
	server.agree(t, parse(t, `{redis: {snapshot_every: 1s, failover_after: 1s}, cache: {lease: on, version_check: on, pattern_delete: keys, ttl: 5s}, script: [
		{read: 1..12}, {at: 1100ms, purge: "row:1*"}, {at: 1200ms, redis: crash}, {at: 3s, read: 1..12}, {at: 1h, read: 1}]}`))
}

func consoleAgrees(t *testing.T, server *server) {
	s := parse(t, `{script: [{warm: 1..3}, {at: 1s, console: SET a b}, {at: 1s, console: SET c d EX 5}, {at: 1s, console: DEL row:3}]}`)
	replies := func(at *backend.Address) (all []backend.Reply) {
		live, err := sim.Start(t.Context(), s, sim.Options{Redis: at})
		if err != nil {
			t.Fatal(err)
		}
		defer live.Finish()
		for _, now := range []time.Duration{3 * time.Second, time.Minute, 1000 * time.Hour} {
			live.Advance(t.Context(), now)
			for _, line := range []string{"GET a", "GET c", "TTL a", "TTL c", "TTL row:1", "KEYS *", "KEYS row:*", "SCAN 0 COUNT 1000000"} {
				command, _ := backend.ParseCommand(line)
				reply, err := live.Ask(command)
				if err != nil {
					t.Fatal(err)
				}
				reply.Keys = append([]string{}, reply.Keys...) // nil or empty
				all = append(all, reply)
			}
		}
		return all
	}
	if got, want := replies(server.address), replies(nil); !reflect.DeepEqual(got, want) || want[3].Number != 3 {
		t.Errorf("real     %v\nembedded %v", got, want)
	}
}

// Between them, these write every kind of key, by every kind of command.
func everyKeyHasTheSafetyTTLAndAnInterruptLeavesNone(t *testing.T, server *server) {
	for _, settings := range []string{"lease: on", "version_check: on", "lock: {fence: on, renew: on}"} {
		s := parse(t, `{db: {latency: 2s}, cache: {ttl: 8000h, `+settings+`}, script: [
			{warm: 1..3}, {console: SET a b}, {read: 1..1000, rate: 20, for: 1h}, {write: 5..9}]}`)
		ctx, interrupt := context.WithCancel(t.Context())
		var keys []string
		_, err := sim.Run(ctx, s, sim.Options{Redis: server.address, OnSecond: func(second trace.Second) {
			if second.At < 3*time.Second || ctx.Err() != nil {
				return
			}
			keys = server.runKeys()
			pipe := server.Pipeline()
			for _, key := range keys {
				pipe.TTL(ctx, key)
			}
			replies, _ := pipe.Exec(t.Context())
			for _, reply := range replies {
				if ttl := reply.(*redis.DurationCmd).Val(); ttl > backend.SafetyTTL || ttl < backend.SafetyTTL-time.Hour {
					t.Errorf("got %v", reply)
				}
			}
			interrupt()
		}})
		if left := server.runKeys(); !errors.Is(err, context.Canceled) || len(keys) < 30 || len(left) > 0 {
			t.Errorf("with %s, %d of %d keys are left after %v", settings, len(left), len(keys), err)
		}
	}
}

func aKeyThatTheServerLosesStopsTheRun(t *testing.T, server *server) {
	_, err := sim.Run(t.Context(), parse(t, `script: [{read: 1..10, rate: 1000, for: 5s}]`), sim.Options{
		Redis: server.address, Progress: func(float64) { server.removeRunKeys() },
		OnSecond: func(second trace.Second) {
			if n := second.Counts.Of(cache.CacheError); n > 0 {
				t.Errorf("the second at %v was passed on with %d errors", second.At, n)
			}
		},
	})
	if err == nil || !strings.Contains(err.Error(), "before its time") {
		t.Errorf("got %v", err)
	}
}

func twoRunsAtOnceDoNotMeet(t *testing.T, server *server) {
	s, other := parse(t, `script: [{read: 1..10, rate: 20, for: 3s}]`), parse(t, `script: [{write: 1..10}, {at: 1s, purge: "*"}, {at: 2s, redis: flush}]`)
	got := run(t, s, sim.Options{Redis: server.address, OnSecond: func(trace.Second) { run(t, other, sim.Options{Redis: server.address}) }})
	if want := run(t, s, sim.Options{}); got.Results != want.Results {
		t.Errorf("got %+v\nwant %+v", got.Results, want.Results)
	}
}
