package realredis_test

import (
	"context"
	"errors"
	"strings"
	"testing"
	"time"

	"cachelab/model/load"
	"cachelab/sim/backend"
	"cachelab/sim/cache"
)

// A slow machine can only make a wait longer, so each check here holds however late things run.
func loadUsesTheServersOwnTTLs(t *testing.T, server *server) {
	s := parse(t, `{db: {latency: 0s}, cache: {ttl: 1ms, lease: on}, script: [
		{warm: 1..5}, {change: {cache.ttl: 1h}}, {warm: 6..8}, {at: 50ms, read: 1..8}]}`)
	report, err := load.Run(t.Context(), s, load.Options{Redis: server.address})
	if err != nil {
		t.Fatal(err)
	}
	if m := report.Measured; m.DBQueries != 5 || m.RedisHits != 3 || m.RedisCalls != report.Simulated.RedisCalls {
		t.Errorf("measured %+v\nsimulated %+v", m, report.Simulated)
	}
}

func loadGivesEveryKeyATTLAndAnInterruptLeavesNone(t *testing.T, server *server) {
	s := parse(t, `{cache: {ttl: 8000h, lock: {fence: on}}, script: [
		{warm: 1}, {change: {cache.ttl: 10m}}, {console: SET a b}, {read: 2}, {at: 30m, read: 1}]}`)
	want := map[string]time.Duration{"row:1": backend.SafetyTTL, "a": backend.SafetyTTL, "fence-counter:row:2": time.Hour, "row:2": 10 * time.Minute, "fence:row:2": 10 * time.Minute}
	ctx, interrupt := context.WithTimeout(t.Context(), time.Minute)
	defer interrupt()
	got := map[string]time.Duration{}
	_, err := load.Run(ctx, s, load.Options{Redis: server.address, Measuring: func(float64) {
		for _, key := range server.runKeys() {
			name := strings.SplitN(key, ":", 3)[2]
			got[cache.Untagged(strings.TrimSuffix(key, name), name)] = server.PTTL(t.Context(), key).Val()
		}
		if got["row:2"] != 0 && got["fence:row:2"] != 0 && got["fence-counter:row:2"] != 0 {
			interrupt()
		}
	}})
	if !errors.Is(err, context.Canceled) {
		t.Fatalf("got %v", err)
	}
	for key, ttl := range want {
		if got[key] > ttl || got[key] < ttl-2*time.Minute {
			t.Errorf("%s had a TTL of %v, not %v", key, got[key], ttl)
		}
	}
}

func messagesGoThroughTheServer(t *testing.T, server *server) {
	s := parse(t, `{instances: 2, cache: {l1: on, broadcast: on}, script: [
		{read: 1, instance: 2}, {at: 300ms, write: 1, instance: 1}, {at: 1s, read: 1, instance: 2}]}`)
	overheard := server.PSubscribe(t.Context(), backend.Prefix+"*")
	defer overheard.Close()
	if _, err := overheard.Receive(t.Context()); err != nil {
		t.Fatal(err)
	}
	report, err := load.Run(t.Context(), s, load.Options{Redis: server.address})
	if err != nil {
		t.Fatal(err)
	}
	if message, err := overheard.ReceiveMessage(t.Context()); err != nil || message.Payload != "key row:1" {
		t.Errorf("the server carried %v, %v", message, err)
	}
	if report.Measured.StaleReads != 0 {
		t.Errorf("the other server kept its copy: %+v", report.Measured)
	}
}
