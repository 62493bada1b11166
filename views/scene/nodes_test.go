package scene

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/charmbracelet/x/exp/golden"

	"cachelab/sim/backend"
	"cachelab/sim/cache"
	"cachelab/sim/lang"
	"cachelab/sim/playback"
	"cachelab/sim/trace"
	"cachelab/views/canvas"
	"cachelab/views/parts"
)

const (
	lostDelete = `{redis: {replicas: 1, replica_lag: 200ms, failover_after: 1s%s},
		script: [{warm: 1}, {at: 900ms, write: 1}, {at: 1s, redis: crash}, {at: 3s, read: 1, count: 3}]}`
	splitBrain = `{instances: 2, redis: {replicas: 1, failover_after: 2s}, script: [{warm: 1..3}, {at: 1s, redis: isolate, instance: 1},
		{at: 4s, write: 1, instance: 1}, {at: 4500ms, read: 1, instance: 1}, {at: 5s, read: 1, instance: 2}, {at: 6s, redis: up}]}`
	oldSnapshot = `{redis: {failover_after: 1s, snapshot_every: 5s},
		script: [{warm: 1..2}, {at: 4s, write: 1}, {at: 6s, write: 2}, {at: 7500ms, redis: crash}, {at: 10s, read: 2}]}`
	deadAndHot = `{db: {pool: 8}, redis: {shards: %d, replicas: 1, ops_per_second: 300, failover_after: 2s}, script: [{warm: 1..200},
		{read: 1..200, rate: 200, for: 2s, pick: uniform}, {read: 1, rate: 400, for: 2s}, {at: 1s, redis: crash, shard: %[1]d}]}`
	movingSlot = `{redis: {shards: 3}, script: [{warm: 1..3}, {at: 1s, redis: migrate, slots: 1421, shard: 2, for: 2s}, {at: 2500ms, read: 1}, {at: 4s, read: 1}]}`
)

// after is the scene as the first side's first event of a kind is shown.
func (s showing) after(t *testing.T, kind trace.Kind) Scene {
	t.Helper()
	i := slices.IndexFunc(s.runs[0].Trace.Events, func(e trace.Event) bool { return e.Kind == kind })
	if i < 0 {
		t.Fatalf("there is no %s", kind)
	}
	return s.at(float64(s.TimeOf(i)+time.Microsecond/2) / float64(s.Length))
}

func drawn(s Scene, w, h int, l lang.Lang, theme *canvas.Theme) string {
	c := canvas.New(w, h)
	s.Draw(c, l)
	return c.Render(theme) + "\n"
}

func TestGoldenNodes(t *testing.T) {
	for name, c := range map[string]struct {
		runs []string
		at   trace.Kind
	}{
		"crash":    {[]string{fmt.Sprintf(lostDelete, "")}, trace.RedisCrash},
		"takeover": {[]string{fmt.Sprintf(lostDelete, "")}, trace.RedisPromote},
		"wait":     {[]string{fmt.Sprintf(lostDelete, ", wait: 500ms"), fmt.Sprintf(lostDelete, "")}, trace.RedisWait},
		"split":    {[]string{splitBrain}, trace.ReadStale},
		"disk":     {[]string{oldSnapshot}, trace.RedisCrash},
		"shards":   {[]string{fmt.Sprintf(deadAndHot, 3)}, trace.RedisCrash},
		"many":     {[]string{fmt.Sprintf(deadAndHot, 64)}, trace.RedisCrash},
		"ask":      {[]string{movingSlot}, trace.RedisAsk},
	} {
		t.Run(name, func(t *testing.T) {
			s := show(t, c.runs...).after(t, c.at)
			golden.RequireEqual(t, []byte(drawn(s, 78, 15, lang.EN, ascii)+drawn(s, 118, 25, lang.ZH, plain)))
		})
	}
}

func TestEachNodeHasItsOwnCopy(t *testing.T) {
	for _, c := range []struct {
		run                       string
		at                        trace.Kind
		key                       string
		primary, backup, stranded string
	}{
		{fmt.Sprintf(lostDelete, ""), trace.RedisCrash, "row:1", "", "v1", ""},
		{fmt.Sprintf(lostDelete, ""), trace.RedisPromote, "row:1", "v1", "v1", ""},
		{fmt.Sprintf(lostDelete, ", wait: 500ms"), trace.RedisWait, "row:1", "", "v1", ""},
		{splitBrain, trace.WriteDone, "row:1", "v1", "", ""},
		{splitBrain, trace.ReadStale, "row:1", "v1", "", "v2"},
		{splitBrain, trace.RedisDemote, "row:1", "v1", "v1", ""},
		{oldSnapshot, trace.WriteDone, "row:2", "v1", "", ""},
		{oldSnapshot, trace.RedisCrash, "row:2", "", "v1", ""},
		{oldSnapshot, trace.RedisRestart, "row:2", "v1", "v1", ""},
		{oldSnapshot, trace.RedisRestart, "row:1", "", "", ""},
	} {
		side := show(t, c.run).after(t, c.at).Sides[0]
		h, now := side.Holdings, side.Clock
		got := []string{h.Redis(c.key, now).Value, h.Backup(c.key, now).Value, h.Stranded(c.key, now).Value}
		if want := []string{c.primary, c.backup, c.stranded}; !slices.Equal(got, want) {
			t.Errorf("at %s, the primary, the backup and the stranded one have %q of %s, not %q, in %s", c.at, got, c.key, want, c.run)
		}
	}
}

func TestShardsAddUpToRedisAtEveryCensus(t *testing.T) {
	run := show(t, `{instances: 2, cache: {ttl: 1s, jitter: 1s}, redis: {shards: 4, max_keys: 20, ops_per_second: 200, failover_after: 300ms}, script: [
		{warm: 1..60}, {read: 1..99, rate: 300, for: 2s, pick: zipf}, {write: 1..99, rate: 20, for: 2s}, {at: 300ms, redis: crash, shard: 3},
		{at: 700ms, redis: migrate, slots: 0..6000, shard: 4, for: 500ms}, {at: 1.5s, redis: flush}]}`).runs[0].Trace
	for _, c := range run.Censuses {
		var keys, calls, waiting, slots int
		for _, sh := range c.Redis.Shards {
			keys, calls, waiting = keys+sh.Keys, calls+sh.Calls, waiting+sh.Waiting
			for _, r := range sh.Slots {
				slots += r.Last - r.First + 1
			}
		}
		if keys != c.Redis.Keys || calls != c.Counts.Of(cache.RedisCall) || waiting != c.In(trace.AtRedis) || slots != cache.Slots {
			t.Fatalf("at %v the shards have %d keys, %d calls, %d waiting and %d slots", c.At, keys, calls, waiting, slots)
		}
	}
	last := run.LastCensus()
	held := run.Ledger.Holdings(last)
	for _, entry := range held.Entries() {
		slot := cache.Slot(entry.Key)
		want := backend.ShardOf(slot, 4)
		if slot <= 6000 {
			want = 4
		}
		if got := held.Shard(entry.Key); got != want {
			t.Errorf("%s ends on shard %d, not %d", entry.Key, got, want)
		}
	}
	if last.Redis.Shard(1).Slots != nil || last.Redis.Shard(1).Keys != 0 {
		t.Errorf("the first shard gave all away, but has %+v", last.Redis.Shard(1))
	}
}

func TestOnePlainNodeHasNoShardsInItsCensus(t *testing.T) {
	if shards := show(t, "script: [{read: 1}, {at: 1s, redis: down}]").runs[0].Trace.LastCensus().Redis.Shards; shards != nil {
		t.Errorf("it has %v", shards)
	}
}

func TestADeadShardAndAHotOneAreNeverHidden(t *testing.T) {
	s := show(t, fmt.Sprintf(deadAndHot, 64)).after(t, trace.RedisCrash)
	for h := s.LeastHeight(); h < 45; h++ {
		if text := drawn(s, 78, h, lang.EN, plain); !strings.Contains(text, "64 DEAD") || !strings.Contains(text, "6 HOT") {
			t.Fatal(text)
		}
	}
}

func TestARedirectedCommandGoesToOneShardAndThenAnother(t *testing.T) {
	s := show(t, movingSlot)
	var trips []string
	for at := time.Duration(0); at < s.Length; at += 20 * time.Millisecond {
		for _, m := range s.At(at).Marks {
			if m.Wire == playback.RedisWire {
				trips = append(trips, fmt.Sprint(m.Event.Kind, " ", m.Shard))
			}
		}
	}
	const want = "redis.call 1, redis.ask 1, redis.call 2, redis.hit 2, redis.call 1, redis.moved 1, redis.call 2, redis.hit 2"
	if got := strings.Join(slices.Compact(trips), ", "); got != want {
		t.Errorf("the marks are %s", got)
	}
}

func TestAFaultOfOneServerOrShardIsToldAsSuch(t *testing.T) {
	for _, c := range []struct {
		run       string
		at        trace.Kind
		log, says string
	}{
		{"{instances: 2, script: [{redis: down, instance: 2}, {at: 1s, read: 1}]}", trace.RedisDown, "server 2: Redis goes down", "DOWN for server 2"},
		{"{redis: {shards: 2}, script: [{redis: hang, shard: 2}, {at: 1s, read: 1}]}", trace.RedisHang, "shard 2 hangs", "shard 2 HUNG"},
		{"{instances: 2, cache: {l1: on, broadcast: on}, script: [{broadcast: down, instance: 2}, {at: 1s, read: 1}]}", trace.BroadcastDown, "server 2: subscribers drop off", "hears no broadcasts"},
		{"{script: [{redis: readonly}, {at: 1s, write: 1}]}", cache.RedisError, "READONLY", "1 READONLY"},
	} {
		s := show(t, c.run).after(t, c.at)
		if log := parts.PhraseFor(s.Sides[0].Latest, lang.EN).Text; log != c.log {
			t.Errorf("the log says %q, not %q", log, c.log)
		}
		if text := drawn(s, 118, 25, lang.EN, plain); !strings.Contains(text, c.says) {
			t.Errorf("no %q in\n%s", c.says, text)
		}
	}
}

func TestPlaySlowsForACommandOnItsWayToAReplica(t *testing.T) {
	s := show(t, "{redis: {replicas: 1}, script: [{warm: 1}, {at: 1s, write: 1}, {at: 2s, read: 2}]}")
	const frame = 20 * time.Millisecond
	clocks := map[time.Duration]bool{}
	for at := time.Duration(0); at < s.Length; at += frame {
		if m := s.At(at); m.Clock < 2*time.Second && m.Census.Redis.Shard(1).OnTheirWay > 0 {
			clocks[m.Clock] = true
		}
	}
	if moving := time.Duration(len(clocks)) * frame; moving < time.Second {
		t.Errorf("a lag of 1ms has %v on screen", moving)
	}
}
