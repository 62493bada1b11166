package backend

import (
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"

	"cachelab/sim/cache"
	"cachelab/sim/sched"
)

func embedded(t *testing.T) *Embedded {
	t.Helper()
	e, err := NewEmbedded()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(e.Close)
	return e
}

func TestExpiryAgreesWithFastForward(t *testing.T) {
	s, reference := sched.New(1), embedded(t)
	ours, err := NewRedis(t.Context(), nil, s)
	if err != nil {
		t.Fatal(err)
	}
	defer ours.Close()
	expired := 0
	if err := ours.Configure(RedisConfig{}); err != nil {
		t.Fatal(err)
	}
	ours.Announce = func(time.Duration, cache.Event) { expired++ }
	client := relay(ours.Call).client()
	defer client.Close()
	random := sched.Stream(1, sched.Arrivals, 0)
	for range 5000 {
		key, ttl := strconv.Itoa(random.IntN(12)), time.Duration(random.IntN(9))*500*time.Millisecond
		switch random.IntN(4) {
		case 0:
			s.AdvanceTo(s.Now() + ttl/2)
			reference.Server.FastForward(ttl / 2)
		case 1:
			client.Del(t.Context(), key)
			reference.Client.Del(t.Context(), key)
		default:
			client.Set(t.Context(), key, "v", ttl)
			reference.Client.Set(t.Context(), key, "v", ttl)
		}
		ours.Expire()
		if got, want := ours.shards[0].primary.keys(), reference.Server.Keys(); !slices.Equal(got, want) {
			t.Fatalf("at %v we hold %v, and FastForward holds %v", s.Now(), got, want)
		}
	}
	if expired < 100 {
		t.Errorf("only %d keys expired, which proves little", expired)
	}
}

func TestRewritingAKeyDoesNotGrowTheDeadlines(t *testing.T) {
	d := newDeadlines()
	for i := range time.Duration(100_000) {
		d.set("k", time.Hour+i)
	}
	if d.queue.Len() > 2000 {
		t.Errorf("%d deadlines for one key", d.queue.Len())
	}
	if due, ok := d.next(); !ok || due.at != time.Hour+99_999 {
		t.Errorf("got %v, want the latest deadline", due)
	}
}

func TestScanPagesAsRedisDoes(t *testing.T) {
	e := embedded(t)
	for i := range 101_000 {
		e.Server.Set([]string{"other:", "match:"}[i/100_000]+strconv.Itoa(i), "v")
	}
	calls, empty, found := 0, 0, 0
	for cursor := uint64(0); calls == 0 || cursor != 0; calls++ {
		var keys []string
		keys, cursor = e.Client.Scan(t.Context(), cursor, "match:*", 100).Val()
		if found += len(keys); len(keys) == 0 {
			empty++
		} else {
			e.Client.Del(t.Context(), keys...) // deleting in mid-scan must skip nothing
		}
	}
	// With about one match a page, 1/e of the pages come back empty.
	if found != 1000 || calls != 1010 || empty < 320 || empty > 420 {
		t.Errorf("found %d keys in %d calls, %d of them empty", found, calls, empty)
	}
}

func TestScanBesideScriptsDoesNotDeadlock(t *testing.T) {
	e := embedded(t)
	var clients sync.WaitGroup
	clients.Go(func() {
		for i := range 300 {
			e.Client.Eval(t.Context(), "return redis.call('SET', KEYS[1], 'v')", []string{strconv.Itoa(i)})
		}
	})
	clients.Go(func() {
		for range 1000 {
			e.Client.Scan(t.Context(), 0, "*", 100)
		}
	})
	clients.Wait()
	if keys, _ := e.Client.Scan(t.Context(), 0, "*", 1000).Val(); len(keys) != 300 {
		t.Errorf("found %d keys", len(keys))
	}
}

func TestValueLargerThanTheClientsBuffer(t *testing.T) {
	e, value := embedded(t), strings.Repeat("x", 1<<20)
	e.Client.Set(t.Context(), "k", value, 0)
	if got := e.Client.Get(t.Context(), "k").Val(); got != value {
		t.Errorf("got %d bytes back", len(got))
	}
}

// Each verdict was read from redis-server 7.0's KEYS.
func TestGlob(t *testing.T) {
	for _, c := range []struct {
		glob, key string
		want      bool
	}{
		{"list:*", "list:a/b", true}, {"*a*b", "xaxab", true}, {"*a*b", "xaxa", false},
		{"?", "é", false}, {"??", "é", true}, {"[z-a]", "m", true}, {"[^a-c]", "b", false}, {"[^a-c]", "d", true},
		{`\*`, "*", true}, {`\*`, "x", false}, {"[ab", "a", true}, {"[]", "a", false}, {`[\]]`, "]", true}, {`a\`, `a\`, true},
	} {
		if got := MatchGlob(c.glob, c.key); got != c.want {
			t.Errorf("MatchGlob(%q, %q) = %v", c.glob, c.key, got)
		}
	}
}

func TestSheddingKeepsTheKeysThatAreLeft(t *testing.T) {
	store, err := newEmbeddedStore()
	if err != nil {
		t.Fatal(err)
	}
	defer store.close()
	node := newTimekeeper(store, func() time.Duration { return 0 })
	store.Client.ZAdd(t.Context(), "log", redis.Z{Score: 7, Member: "a"})
	node.put(Entry{Key: "kept", Value: "v1", TTL: time.Hour})
	for i := range 70_000 {
		node.put(Entry{Key: strconv.Itoa(i), Value: "v1", TTL: time.Second})
		node.expire(strconv.Itoa(i))
	}
	if store.usedDBs != 2 {
		t.Errorf("it shed %d times", store.usedDBs)
	}
	value, score := store.Client.Get(t.Context(), "kept").Val(), store.Client.ZScore(t.Context(), "log", "a").Val()
	if value != "v1" || score != 7 || len(node.keys()) != 2 {
		t.Errorf("it has %q, %v and %d keys", value, score, len(node.keys()))
	}
	if node.flush(); len(node.keys()) != 0 {
		t.Error("a flush missed the new database")
	}
}
