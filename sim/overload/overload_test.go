package overload

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"cachelab/sim/cache"
)

// stopped is real goroutines under a clock that stands still.
var stopped = cache.Runtime{
	Now:         func() time.Time { return time.Unix(0, 0) },
	Sleep:       func(context.Context, time.Duration) error { return nil },
	WithTimeout: context.WithTimeout,
	Observe:     func(context.Context, cache.Event) {},
}

func together(callers int, call func()) {
	var all sync.WaitGroup
	for range callers {
		all.Go(call)
	}
	all.Wait()
}

func TestConcurrentCallersShareOneBudget(t *testing.T) {
	client := NewClient(ClientConfig{Retries: 3, Budget: 0.1}, stopped, nil)
	var attempts atomic.Int64
	together(200, func() {
		_, err := client.Do(t.Context(), "k", time.Minute, func(context.Context) (string, error) {
			attempts.Add(1)
			return "", errors.New("down")
		})
		if err == nil {
			t.Error("a read that never worked has no error")
		}
	})
	if retries := attempts.Load() - 200; retries < mostSaved || retries > mostSaved+20 {
		t.Errorf("200 reads on a budget of 10%% made %d retries", retries)
	}
}
