package realredis_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/redis/go-redis/v9"

	"cachelab/sim/backend"
	"cachelab/sim/cache"
	"cachelab/sim/trace"
)

func TestSlotsAreTheClustersOwn(t *testing.T) {
	g := startServers(t, threeShards)
	names := append(numbered("row:", 300), "", "{}", "{}{a}", "{{a}}", "a{b}{c}", "用户:{七}")
	random, pieces := rand.New(rand.NewPCG(1, 1)), []string{"{", "}", "a", "b", ":", "\xff", "\x00", "键"}
	for range 1000 {
		var name strings.Builder
		for range random.IntN(9) {
			name.WriteString(pieces[random.IntN(len(pieces))])
		}
		names = append(names, name.String())
	}
	pipe := g.client().Pipeline()
	for _, name := range names {
		pipe.ClusterKeySlot(t.Context(), name)
	}
	replies, _ := pipe.Exec(t.Context())
	for i, name := range names {
		if want, err := replies[i].(*redis.IntCmd).Result(); err != nil || cache.Slot(name) != int(want) {
			t.Errorf("%q is in slot %d, not %d (%v)", name, want, cache.Slot(name), err)
		}
	}
	for i, n := range g.Primaries {
		if backend.ShardOf(n.FirstSlot, 3) != i+1 || backend.ShardOf(n.LastSlot, 3) != i+1 {
			t.Errorf("the model does not give shard %d the slots %d-%d", i+1, n.FirstSlot, n.LastSlot)
		}
	}
}

// unrecognised hides that a client is a Cluster's, so that the cache leaves its own keys untagged.
type unrecognised struct{ redis.Cmdable }

func TestAScriptAcrossSlotsIsRefused(t *testing.T) {
	g := startServers(t, threeShards)
	steps := []cache.Step{cache.RedisMiss, cache.RedisError, cache.RedisSet, cache.RedisHit}
	readTwice := func(client redis.Cmdable, hashTags string, want ...string) *app {
		a := newApp(t, client, newVersions(), cache.Config{Lease: true}, forAnHour)
		a.read(rowA)
		a.read(rowA)
		m := modelled(t, `{redis: {shards: 3, hash_tags: `+hashTags+`}, cache: {lease: on}, script: [{read: $A}, {at: 1s, read: $A}]}`)
		bothTell(t, a.story(steps...), m.story(1, steps...), want...)
		return a
	}
	untagged := readTwice(unrecognised{g.client()}, "off", "redis.miss A", "redis.error A", "redis.miss A", "redis.error A")
	untagged.failedWith(backend.ErrCrossSlot)
	readTwice(g.client(), "on", "redis.miss A", "redis.set A", "redis.hit A")
}

func TestAMovingSlotAnswersASKAndThenMOVED(t *testing.T) {
	g := startServers(t, threeShards)
	g.do(g.primaryOf(rowA), "SET "+rowA+" 1")
	m := g.beginMoving(rowA)
	var real story
	get := func() {
		_, err := m.from.Do("GET", rowA)
		for word, kind := range map[string]trace.Kind{"ASK": trace.RedisAsk, "MOVED": trace.RedisMoved} {
			if strings.HasSuffix(fmt.Sprint(err), word+" "+m.slot+" "+m.to.Addr()) {
				real = real.with(kind, rowA)
				err = m.followedWith(word)
			}
		}
		if err != nil {
			t.Fatal(err)
		}
		real = real.with(cache.RedisHit, rowA)
	}
	get()
	m.move(rowA)
	get()
	if refusal := g.refusal(m.to, "GET "+rowA); refusal != "MOVED "+m.slot+" "+m.from.Addr() {
		t.Errorf("without ASKING, the new node said %s", refusal)
	}
	m.finish()
	get()

	modelled := modelled(t, `{redis: {shards: 3}, script: [{warm: $A}, {at: 1s, redis: migrate, slots: `+m.slot+`, shard: 2, for: 2s},
		{at: 1500ms, read: $A}, {at: 2500ms, read: $A}, {at: 4s, read: $A}, {at: 5s, read: $A}]}`)
	bothTell(t, real, modelled.story(1, cache.RedisHit, trace.RedisAsk, trace.RedisMoved),
		"redis.hit A", "redis.ask A", "redis.hit A", "redis.moved A", "redis.hit A")
}

// followedWith reads A where a redirection points. Only ASK needs an ASKING first.
func (m migration) followedWith(redirection string) error {
	client := redis.NewClient(&redis.Options{Addr: m.to.Addr()})
	defer client.Close()
	pipe := client.Pipeline()
	if redirection == "ASK" {
		pipe.Do(m.t.Context(), "ASKING")
	}
	pipe.Get(m.t.Context(), rowA)
	_, err := pipe.Exec(m.t.Context())
	return err
}
