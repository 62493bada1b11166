package cache_test

// This is a program written against an earlier release, which names all that it exported.
// It must go on compiling and passing as it is: mend the package, never this file.

import (
	"context"
	"errors"
	"slices"
	"testing"
	"time"

	"github.com/alicebob/miniredis/v2"
	"github.com/redis/go-redis/v9"

	"cachelab/sim/cache"
)

var (
	_ func(redis.Cmdable, cache.Config) *cache.Cache               = cache.New
	_ func(*cache.Cache, cache.Policy) (*cache.Aside, error)       = cache.NewAside
	_ func(*cache.Aside, cache.Store) *cache.Through               = cache.NewThrough
	_ func(*cache.Aside, cache.Store, time.Duration) *cache.Behind = cache.NewBehind

	_ = []cache.BreakerState{cache.Closed, cache.Open, cache.HalfOpen}
	_ = cache.Event{
		Step: cache.L1Hit, Key: "k", Value: "v", TTL: time.Second, Count: 1, Err: cache.ErrOverloaded,
		Breaker: cache.BreakerStatus{State: cache.Open, Failures: 1, Successes: 1, RetryAt: time.Time{}},
	}
)

// ownRows, ownGroup and ownSemaphore have only the methods that the release asked for.
type ownRows map[string]string

func (r ownRows) Load(_ context.Context, key string) (string, error) {
	if row, ok := r[key]; ok {
		return row, nil
	}
	return "", cache.ErrNotFound
}

func (r ownRows) Save(_ context.Context, key, value string) error {
	r[key] = value
	return nil
}

type ownGroup struct{}

func (ownGroup) Do(_ string, fn func() (any, error)) (any, error, bool) {
	v, err := fn()
	return v, err, false
}

type ownSemaphore struct{}

func (ownSemaphore) TryAcquire(int64) bool                { return true }
func (ownSemaphore) Acquire(context.Context, int64) error { return nil }
func (ownSemaphore) Release(int64)                        {}

// onlyAtOnce drops a job that is for later, so that a write behind stays owed.
func onlyAtOnce(ctx context.Context, wait time.Duration, job func(context.Context)) {
	if wait == 0 {
		job(ctx)
	}
}

func TestAProgramOnTheReleasedAPIStillWorks(t *testing.T) {
	ctx, server, rows := t.Context(), miniredis.RunT(t), ownRows{"a": "1"}
	client := redis.NewClient(&redis.Options{Addr: server.Addr()})
	defer client.Close()
	is := func(what string, got, want any) {
		t.Helper()
		if got != want {
			t.Errorf("%s: %v, not %v", what, got, want)
		}
	}
	value := func(v string, _ error) string { return v }

	var steps []cache.Step
	filter := cache.NewFilter(cache.FilterConfig{Holds: cache.DBKeys, Expected: 100, FalsePositive: 0.001, Warmup: 0})
	filter.Add("a")
	levels := cache.New(client, cache.Config{
		Prefix: "app:", Filter: filter, ReplayDeletes: true, RetryAfter: time.Second, Lease: true, Channel: "changes", Unlink: true, UseKeys: false,
		L1:      &cache.L1Config{TTL: time.Minute, Capacity: 10, HotReads: 0, WithinTTL: true, ClearLast: true, GuardBackfill: true, Policy: "sieve"},
		Breaker: &cache.BreakerConfig{Failures: 5, OpenFor: time.Second, Successes: 1, Window: time.Minute, FailureRate: 0.5, Probes: 1},
		Limit:   &cache.LimitConfig{Concurrent: 2, Wait: time.Second},
		Runtime: cache.Runtime{
			Now:          time.Now,
			Sleep:        func(context.Context, time.Duration) error { return nil },
			After:        onlyAtOnce,
			WithTimeout:  context.WithTimeout,
			Observe:      func(_ context.Context, e cache.Event) { steps = append(steps, e.Step) },
			Yield:        func(context.Context, string) {},
			NewGroup:     func() cache.Group { return ownGroup{} },
			NewSemaphore: func(int64) cache.Semaphore { return ownSemaphore{} },
			NewToken:     func(context.Context) string { return "token" },
			ExpFloat64:   func() float64 { return 1 },
		},
	})
	var jitter cache.Jitter = cache.RandomJitter(time.Minute, func(int64) int64 { return 0 })
	policy := cache.Policy{
		TTL: time.Hour, Jitter: jitter, NullTTL: time.Minute, Singleflight: true, MarkEmpty: true,
		Flight: cache.FlightConfig{Timeout: time.Minute, Recheck: true, Forget: true},
		Lock: &cache.LockConfig{
			TTL: time.Minute, Retry: time.Millisecond, Wait: time.Second, Renew: false, Fence: false, NoOwnerCheck: false, LeakOnError: false,
		},
		Write: cache.DBThenDelete, SecondDelete: time.Second, Version: (func(string) int64)(nil), Serialize: true,
		Grace: time.Duration(0), Early: time.Duration(0), DeleteOnError: true,
	}
	is("the next TTL", policy.NextTTL(), time.Hour)
	is("a clock's jitter is in its window", cache.ClockJitter(time.Minute, time.Now)() < time.Minute, true)
	aside, err := cache.NewAside(levels, policy)
	if err != nil {
		t.Fatal(err)
	}

	var load cache.Query = func(ctx context.Context) (string, error) { return rows.Load(ctx, "a") }
	is("a miss", value(aside.Read(ctx, "a", load)), "1")
	is("Redis's copy", value(server.Get("app:a")), "1")
	is("its TTL", server.TTL("app:a"), time.Hour)
	rows["a"] = "2"
	is("a hit", value(aside.Read(ctx, "a", load)), "1")
	is("a hit was observed", slices.Contains(steps, cache.L1Hit), true)
	var local []cache.LocalEntry = levels.Local()
	is("L1's copy", len(local) == 1 && local[0].Key == "a" && local[0].Value == "1" && local[0].Left > time.Duration(0), true)
	aside.Invalidate(ctx, "a")
	is("after Invalidate", value(aside.Read(ctx, "a", load)), "2")
	is("Write", aside.Write(ctx, "a", func(ctx context.Context) (string, error) {
		cache.BeforeCommit(ctx)
		return "3", rows.Save(ctx, "a", "3")
	}), nil)
	is("after Write", value(aside.Read(ctx, "a", load)), "3")
	aside.InvalidateMatching(ctx, "a*")
	is("after InvalidateMatching", server.Exists("app:a"), false)

	_, err = aside.Read(ctx, "b", load)
	is("the filter stops an absent key", errors.Is(err, cache.ErrNotFound), true)
	levels.Admit(ctx, "b")
	is("after Admit", filter.MayContain("b"), true)
	is("Set", levels.Set(ctx, "b", "4", time.Minute), nil)
	levels.Receive(ctx, "no message")
	is("Get", value(levels.Get(ctx, "b")), "4")
	is("Delete", levels.Delete(ctx, "b"), nil)
	is("DeleteByPattern", levels.DeleteByPattern(ctx, "b*"), nil)
	is("after Delete", server.Exists("app:b"), false)

	through := cache.NewThrough(aside, rows)
	is("Put through", through.Put(ctx, "a", "5"), nil)
	is("Get through", value(through.Get(ctx, "a")), "5")
	behind := cache.NewBehind(aside, rows, time.Hour).With(aside, time.Minute)
	is("Put behind", behind.Put(ctx, "a", "6"), nil)
	is("Get behind", value(behind.Get(ctx, "a")), "6")
	is("the row", rows["a"], "5")
	is("what Abandon loses", slices.Equal(behind.Abandon(), []string{"a"}), true)
}

func TestReleasedConstantsKeepTheirValues(t *testing.T) {
	keepValues(t, map[string]string{cache.Null: "\x00null", cache.Empty: "\x00empty", cache.LeasePrefix: "lease:", cache.LockPrefix: "lock:"})
	keepValues(t, map[cache.Holds]string{cache.DBKeys: "db-keys", cache.CachedKeys: "cached-keys"})
	keepValues(t, map[cache.WriteOrder]string{
		cache.DBThenDelete:        "db-then-delete",
		cache.DeleteThenDB:        "delete-then-db",
		cache.DBThenUpdate:        "db-then-update",
		cache.DoubleDelete:        "double-delete",
		cache.DeleteDBDelete:      "delete-db-delete",
		cache.DeleteInTransaction: "delete-in-transaction",
		cache.ChangeLog:           "change-log",
		cache.WriteAround:         "write-around",
	})
	keepValues(t, map[cache.Step]string{
		cache.L1Hit:           "l1.hit",
		cache.L1Null:          "l1.null",
		cache.L1Miss:          "l1.miss",
		cache.L1Set:           "l1.set",
		cache.L1Delete:        "l1.delete",
		cache.L1Evict:         "l1.evict",
		cache.L1Refuse:        "l1.refuse",
		cache.HotDetect:       "hot.detect",
		cache.BloomPass:       "bloom.pass",
		cache.BloomReject:     "bloom.reject",
		cache.BloomAdd:        "bloom.add",
		cache.BreakerPass:     "breaker.pass",
		cache.BreakerSkip:     "breaker.skip",
		cache.BreakerSuccess:  "breaker.success",
		cache.BreakerFailure:  "breaker.failure",
		cache.BreakerOpen:     "breaker.open",
		cache.BreakerHalfOpen: "breaker.half_open",
		cache.BreakerClose:    "breaker.close",
		cache.RedisCall:       "redis.call",
		cache.RedisHit:        "redis.hit",
		cache.RedisNull:       "redis.null",
		cache.RedisMiss:       "redis.miss",
		cache.RedisSet:        "redis.set",
		cache.RedisDelete:     "redis.delete",
		cache.RedisScan:       "redis.scan",
		cache.RedisKeys:       "redis.keys",
		cache.RedisError:      "redis.error",
		cache.FlightLead:      "flight.lead",
		cache.FlightDone:      "flight.done",
		cache.FlightShare:     "flight.share",
		cache.BroadcastSend:   "broadcast.send",
		cache.ReplayQueue:     "replay.queue",
		cache.ReplayDelete:    "replay.delete",
		cache.ReplayWait:      "replay.wait",
		cache.LockAcquire:     "lock.acquire",
		cache.LockBusy:        "lock.busy",
		cache.LockRenew:       "lock.renew",
		cache.LockRelease:     "lock.release",
		cache.LockLost:        "lock.lost",
		cache.LeaseTake:       "lease.take",
		cache.LeaseVoid:       "lease.void",
		cache.FillRefuse:      "fill.refuse",
		cache.TurnTake:        "turn.take",
		cache.TurnWait:        "turn.wait",
		cache.RetryQueue:      "retry.queue",
		cache.Changed:         "cache.changed",
		cache.RefreshOverdue:  "refresh.overdue",
		cache.RefreshStart:    "refresh.start",
		cache.LimitWait:       "limit.wait",
		cache.LimitShed:       "limit.shed",
		cache.BehindBuffer:    "behind.buffer",
		cache.BehindSaved:     "behind.saved",
		cache.BehindLost:      "behind.lost",
		cache.CacheError:      "cache.error",
	})
}

func keepValues[T ~string](t *testing.T, values map[T]string) {
	for got, want := range values {
		if string(got) != want {
			t.Errorf("%q is now %q", want, got)
		}
	}
}
