package realredis_test

import (
	"context"
	"crypto/rand"
	"fmt"
	"maps"
	"os"
	"slices"
	"strconv"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"

	"cachelab/sim/backend"
	"cachelab/sim/lab"
)

// shop is a service's surroundings: a real Redis through a real client, and a table.
type shop struct {
	*testing.T
	newCache func(lab.Env) lab.Cache
	redis    *redis.Client
	wire     *wire
	db       *table
}

const rows = 200

func key(id int64) string { return "row:" + strconv.FormatInt(id, 10) }

func newShop(t *testing.T, newCache func(lab.Env) lab.Cache) *shop {
	outside := realServer(t)
	options, _ := redis.ParseURL(os.Getenv(variable))
	options.ContextTimeoutEnabled = true
	s := &shop{t, newCache, redis.NewClient(options), &wire{prefix: backend.Prefix + rand.Text()[:16] + ":"}, &table{history: map[int64][]string{}}}
	s.redis.AddHook(s.wire)
	t.Cleanup(func() {
		s.redis.Close()
		outside.removeRunKeys()
	})
	for id := range int64(rows) {
		s.db.Put(t.Context(), id+1, s.db.newValue(id+1))
	}
	return s
}

func (s *shop) server() lab.Cache { return s.newCache(lab.Env{Redis: s.redis, DB: s.db}) }

const patience = 20 * time.Second

func (s *shop) caller() (context.Context, context.CancelFunc) {
	return context.WithTimeout(s.Context(), patience)
}

func (s *shop) readsLatest(server lab.Cache, id int64) {
	s.Helper()
	ctx, cancel := s.caller()
	defer cancel()
	want, _ := s.db.latest(id)
	if got, err := server.Read(ctx, id); got != want || err != nil {
		s.Errorf("read %q, %v; want %q", got, err, want)
	}
}

func (s *shop) write(server lab.Cache, id int64) {
	s.Helper()
	ctx, cancel := s.caller()
	defer cancel()
	if err := server.Write(ctx, id, s.db.newValue(id)); err != nil {
		s.Error(err)
	}
}

// beginLoad reads row 1 from a table that stalls, and returns once the query has the row.
func (s *shop) beginLoad(server lab.Cache) (leave func(), ended <-chan error) {
	ctx, leave := s.caller()
	result := make(chan error, 1)
	go func() {
		_, err := server.Read(ctx, 1)
		result <- err
	}()
	s.eventually("the query begins", func() bool { return s.db.queries.Load() > 0 })
	return leave, result
}

func (s *shop) wantQueries(want int64) {
	s.Helper()
	if got := s.db.queries.Load(); got != want {
		s.Errorf("there were %d queries, want %d", got, want)
	}
}

func (s *shop) eventually(what string, holds func() bool) {
	s.Helper()
	for deadline := time.Now().Add(patience); !holds(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			s.Error("still waiting until " + what)
			return
		}
	}
}

func together(n int, work func(n int)) {
	var all sync.WaitGroup
	for i := range n {
		all.Go(func() { work(i) })
	}
	all.Wait()
}

// wire is a hook that keeps a client to the test's own keys, counts its calls, and can make them hang.
type wire struct {
	prefix         string
	calls, replies atomic.Int64
	hangs          atomic.Bool
}

func (*wire) DialHook(next redis.DialHook) redis.DialHook { return next }

func (*wire) ProcessPipelineHook(next redis.ProcessPipelineHook) redis.ProcessPipelineHook {
	return next
}

func (w *wire) ProcessHook(next redis.ProcessHook) redis.ProcessHook {
	return func(ctx context.Context, cmd redis.Cmder) error {
		var keys []any
		switch args := cmd.Args(); cmd.Name() {
		case "hello", "client", "select", "auth": // a new connection's
			return next(ctx, cmd)
		case "eval", "evalsha":
			keys = args[3 : 3+args[2].(int)]
		case "del":
			keys = args[1:]
		default:
			keys = args[1:2]
		}
		for i, key := range keys {
			keys[i] = w.prefix + key.(string)
		}
		w.calls.Add(1)
		defer w.replies.Add(1)
		if w.hangs.Load() {
			<-ctx.Done()
			return ctx.Err()
		}
		return next(ctx, cmd)
	}
}

// table is a lab.DB that keeps every version of each row.
type table struct {
	queries, versions atomic.Int64
	stalled           chan struct{} // if set, a query reads its row and then waits for this
	onCommit          func()

	mu      sync.Mutex
	history map[int64][]string
}

func (t *table) newValue(id int64) string {
	return fmt.Sprintf("row %d, version %d", id, t.versions.Add(1))
}

func (t *table) stall() (release func()) {
	t.stalled = make(chan struct{})
	return func() { close(t.stalled) }
}

func (t *table) latest(id int64) (string, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if all := t.history[id]; all != nil {
		return all[len(all)-1], nil
	}
	return "", lab.ErrNotFound
}

func (t *table) hasHeld(id int64, value string) bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	return slices.Contains(t.history[id], value)
}

func (t *table) Get(ctx context.Context, id int64) (string, error) {
	value, err := t.latest(id)
	t.queries.Add(1)
	if t.stalled != nil {
		select {
		case <-t.stalled:
		case <-ctx.Done():
			return "", ctx.Err()
		}
	}
	return value, err
}

func (t *table) Put(ctx context.Context, id int64, value string) error {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.history[id] = append(t.history[id], value)
	if t.onCommit != nil {
		t.onCommit()
	}
	return ctx.Err()
}

func (t *table) IDs(context.Context) ([]int64, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	return slices.Collect(maps.Keys(t.history)), nil
}
