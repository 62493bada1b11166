package overload_test

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"cachelab/sim/backend"
	"cachelab/sim/cache"
	"cachelab/sim/overload"
	"cachelab/sim/sched"
)

var algorithms = []overload.Algorithm{
	overload.TokenBucket, overload.FixedWindow, overload.SlidingLog, overload.SlidingCounter, overload.LeakyBucket,
}

const refused time.Duration = -1

// play gives each arrival to a server in turn, and returns when each was let in.
// A shared limit runs its real scripts, and its keys expire on the same clock.
func play(t *testing.T, config overload.RateConfig, servers int, arrivals []time.Duration) (admitted []time.Duration) {
	t.Helper()
	clock := sched.New(1)
	redis, err := backend.NewRedis(t.Context(), nil, clock)
	if err != nil {
		t.Fatal(err)
	}
	defer redis.Close()
	redis.Configure(backend.RedisConfig{Timeout: time.Second})
	tokens := 0
	rt := cache.Runtime{
		Now:   func() time.Time { return sched.Epoch.Add(clock.Now()) },
		Sleep: clock.SleepWithin,
		NewToken: func(context.Context) string {
			tokens++
			return "#" + strconv.Itoa(tokens)
		},
		Observe: func(_ context.Context, e cache.Event) {
			if e.Err != nil {
				t.Error(e.Err)
			}
		},
	}
	var limiters []*overload.Limiter
	for range servers {
		limiters = append(limiters, overload.NewLimiter(&config, overload.Fleet{Redis: redis, Servers: servers}, rt))
	}
	admitted = slices.Repeat([]time.Duration{refused}, len(arrivals))
	for i, at := range arrivals {
		clock.AdvanceTo(at)
		clock.Start(context.Background(), func() {
			if limiters[i%servers].Admit(context.Background(), "k") == nil {
				admitted[i] = clock.Now()
			}
		})
		clock.RunDue()
	}
	clock.Finish()
	return admitted
}

func between(times []time.Duration, from, before time.Duration) (n int) {
	for _, at := range times {
		if at != refused && from <= at && at < before {
			n++
		}
	}
	return n
}

// reference decides from the whole history each time, in whole numbers, and keeps no state of its own.
func reference(c overload.RateConfig, past []time.Duration, now time.Duration) time.Duration {
	const ever = 1000 * time.Hour
	gap := time.Second / time.Duration(c.PerSecond)
	limit, start := int(c.Window/gap), now.Truncate(c.Window)
	fits, turn := true, now
	switch c.Algorithm {
	case overload.FixedWindow:
		fits = between(past, start, ever) < limit
	case overload.SlidingLog:
		fits = between(past, max(0, now-c.Window+1), ever) < limit
	case overload.SlidingCounter:
		before, count := time.Duration(between(past, start-c.Window, start)), time.Duration(between(past, start, ever))
		fits = before*(start+c.Window-now)+(count+1)*c.Window <= time.Duration(limit)*c.Window
	case overload.TokenBucket: // no stretch that ends now may have more than the bucket and its refill
		for _, from := range past {
			fits = fits && (from == refused || between(past, from, ever) < c.Burst+int((now-from)/gap))
		}
	case overload.LeakyBucket:
		for _, at := range past {
			if at != refused {
				turn = max(turn, at+gap)
			}
		}
		fits = turn-now <= time.Duration(c.Queue)*gap
	}
	if !fits {
		return refused
	}
	return turn
}

// draw makes times in 64ths of a second and rates that are powers of two, so that
// many reads fall exactly on an edge, and floating point has nothing to round.
func draw(seed uint64, algorithm overload.Algorithm, reads int) (overload.RateConfig, []time.Duration) {
	const tick = time.Second / 64
	random := rand.New(rand.NewPCG(seed, 0))
	config := overload.RateConfig{
		Algorithm: algorithm, PerSecond: 4 << random.IntN(3), Window: 250 * time.Millisecond << random.IntN(4),
		Burst: 1 + random.IntN(12), Queue: 1 + random.IntN(12),
	}
	var arrivals []time.Duration
	var at time.Duration
	for range reads {
		pause := random.IntN(3)
		if random.IntN(25) == 0 {
			pause = random.IntN(400) // long enough for a key to expire
		}
		at += time.Duration(pause) * tick
		arrivals = append(arrivals, at)
	}
	return config, arrivals
}

// eachDraw has fewer seeds for a shared limit, since each script starts an interpreter.
func eachDraw(t *testing.T, test func(t *testing.T, c overload.RateConfig, arrivals, admitted []time.Duration)) {
	for _, algorithm := range algorithms {
		for seed := range uint64(34) {
			config, arrivals := draw(seed, algorithm, 150)
			servers := 1
			if seed >= 30 {
				config.Shared = true
				servers = 3
			}
			t.Run(fmt.Sprintf("%s/shared=%v/%d", algorithm, config.Shared, seed), func(t *testing.T) {
				test(t, config, arrivals, play(t, config, servers, arrivals))
			})
		}
	}
}

func TestEachAlgorithmDecidesAsItsReference(t *testing.T) {
	refusals := map[overload.Algorithm]int{}
	eachDraw(t, func(t *testing.T, c overload.RateConfig, arrivals, admitted []time.Duration) {
		for i, at := range arrivals {
			if want := reference(c, admitted[:i], at); admitted[i] != want {
				t.Fatalf("%+v: read %d came at %v and was let in at %v, want %v", c, i, at, admitted[i], want)
			} else if want == refused {
				refusals[c.Algorithm]++
			}
		}
	})
	for _, algorithm := range algorithms {
		if refusals[algorithm] < 100 {
			t.Errorf("%s refused only %d reads, so the draws hardly test it", algorithm, refusals[algorithm])
		}
	}
}

func TestEachBoundHoldsInEveryWindow(t *testing.T) {
	overTheLimit := map[overload.Algorithm]bool{}
	eachDraw(t, func(t *testing.T, c overload.RateConfig, _, admitted []time.Duration) {
		limit := int(time.Duration(c.PerSecond) * c.Window / time.Second)
		bound := map[overload.Algorithm]int{
			overload.FixedWindow: 2 * limit, overload.SlidingCounter: 2*limit - 1, overload.SlidingLog: limit,
			overload.TokenBucket: c.Burst + limit, overload.LeakyBucket: limit,
		}[c.Algorithm]
		for _, from := range admitted {
			n := between(admitted, from, from+c.Window)
			if n > bound {
				t.Fatalf("%+v: %d were let in from %v, over the bound of %d", c, n, from, bound)
			}
			overTheLimit[c.Algorithm] = overTheLimit[c.Algorithm] || n > limit
		}
	})
	for _, loose := range []overload.Algorithm{overload.FixedWindow, overload.SlidingCounter, overload.TokenBucket} {
		if !overTheLimit[loose] {
			t.Errorf("%s never let in more than its rate, so the draws missed its edge", loose)
		}
	}
}

// embedded has no clock or latency, and takes calls from any goroutine.
type embedded struct{ *backend.Embedded }

func (e embedded) Eval(ctx context.Context, script string, keys, args []string) (int64, error) {
	return e.Client.Eval(ctx, script, keys, args).Int64()
}

type away struct{}

func (away) Eval(context.Context, string, []string, []string) (int64, error) {
	return 0, errors.New("down")
}

// rush has 60 goroutines call at once, under a clock that stands still.
func rush(t *testing.T, config overload.RateConfig, fleet overload.Fleet) (admitted int64) {
	var passed, tokens atomic.Int64
	rt := cache.Runtime{
		Now:      func() time.Time { return time.Unix(1_800_000_000, 123_456_000) },
		Sleep:    func(context.Context, time.Duration) error { return nil },
		NewToken: func(context.Context) string { return "#" + strconv.FormatInt(tokens.Add(1), 10) },
		Observe:  func(context.Context, cache.Event) {},
	}
	var all sync.WaitGroup
	for range fleet.Servers {
		limiter := overload.NewLimiter(&config, fleet, rt)
		for range 60 / fleet.Servers {
			all.Go(func() {
				if limiter.Admit(t.Context(), "k") == nil {
					passed.Add(1)
				}
			})
		}
	}
	all.Wait()
	return passed.Load()
}

func TestConcurrentCallersGetExactlyTheLimit(t *testing.T) {
	redis, err := backend.NewEmbedded()
	if err != nil {
		t.Fatal(err)
	}
	defer redis.Close()
	for _, algorithm := range algorithms {
		config := overload.RateConfig{Algorithm: algorithm, PerSecond: 9, Window: time.Second, Burst: 9, Queue: 8} // one need not queue
		if got := rush(t, config, overload.Fleet{Servers: 3}); got != 27 {
			t.Errorf("%s: three limits of 9 let in %d", algorithm, got)
		}
		config.Shared = true
		if got := rush(t, config, overload.Fleet{Redis: embedded{redis}, Servers: 3}); got != 9 {
			t.Errorf("%s: a shared limit of 9 let in %d", algorithm, got)
		}
		for fallback, want := range map[overload.Fallback]int64{overload.FailOpen: 60, overload.FailClosed: 0, overload.OwnShare: 9} {
			config.WithoutRedis = fallback
			if got := rush(t, config, overload.Fleet{Redis: away{}, Servers: 3}); got != want {
				t.Errorf("%s, %s without Redis: let in %d, want %d", algorithm, fallback, got, want)
			}
		}
	}
}
