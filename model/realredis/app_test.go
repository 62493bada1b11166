package realredis_test

import (
	"context"
	"strconv"
	"sync"
	"testing"

	"github.com/redis/go-redis/v9"

	"cachelab/sim/cache"
)

// versions is a database whose rows are their own version, from 1.
type versions struct {
	mu      sync.Mutex
	writes  map[string]int
	queries int
}

func newVersions() *versions { return &versions{writes: map[string]int{}} }

func (db *versions) row(key string) string {
	db.mu.Lock()
	defer db.mu.Unlock()
	return strconv.Itoa(db.writes[key] + 1)
}

func (db *versions) query(key string) cache.Query {
	return func(context.Context) (string, error) {
		db.mu.Lock()
		defer db.mu.Unlock()
		db.queries++
		return strconv.Itoa(db.writes[key] + 1), nil
	}
}

func (db *versions) update(key string) cache.Query {
	return func(context.Context) (string, error) {
		db.mu.Lock()
		defer db.mu.Unlock()
		db.writes[key]++
		return strconv.Itoa(db.writes[key] + 1), nil
	}
}

func versionOf(row string) int64 {
	version, _ := strconv.ParseInt(row, 10, 64)
	return version
}

// app is one server of a program that uses the cache as a library, with no simulator about it.
type app struct {
	*cache.Aside
	cache *cache.Cache
	t     *testing.T
	db    *versions

	mu     sync.Mutex
	events []cache.Event
}

func newApp(t *testing.T, client redis.Cmdable, db *versions, config cache.Config, policy cache.Policy) *app {
	a := &app{t: t, db: db}
	config.Runtime.Observe = func(_ context.Context, e cache.Event) {
		a.mu.Lock()
		defer a.mu.Unlock()
		a.events = append(a.events, e)
	}
	a.cache = cache.New(client, config)
	var err error
	if a.Aside, err = cache.NewAside(a.cache, policy); err != nil {
		t.Fatal(err)
	}
	return a
}

func (a *app) saw(step cache.Step) (events []cache.Event) {
	a.mu.Lock()
	defer a.mu.Unlock()
	for _, e := range a.events {
		if e.Step == step {
			events = append(events, e)
		}
	}
	return events
}

func (a *app) read(key string) string {
	row, err := a.Read(a.t.Context(), key, a.db.query(key))
	if err != nil {
		a.t.Error(err)
	}
	return row
}

func (a *app) write(key string) {
	if err := a.Write(a.t.Context(), key, a.db.update(key)); err != nil {
		a.t.Error(err)
	}
}

// stale reads each key, and returns those that came back older than the database's.
func (a *app) stale(keys ...string) (stale []string) {
	for _, key := range keys {
		if a.read(key) != a.db.row(key) {
			stale = append(stale, key)
		}
	}
	return stale
}

func (a *app) metNoError() {
	a.t.Helper()
	if failed := a.saw(cache.RedisError); len(failed) > 0 {
		a.t.Errorf("%d commands failed, the first on %s: %v", len(failed), failed[0].Key, failed[0].Err)
	}
}

func numbered(prefix string, count int) (keys []string) {
	for n := range count {
		keys = append(keys, prefix+strconv.Itoa(n+1))
	}
	return keys
}
