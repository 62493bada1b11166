package backend

import (
	"cmp"
	"context"
	"errors"
	"strings"
	"time"

	"github.com/redis/go-redis/v9"

	"cachelab/sim/lang"
)

// borrowed is a real server as a store. Every key there has the SafetyTTL, and is unlinked when the run's clock says.
type borrowed struct {
	*remote
	run     context.Context // once it ends, so does all traffic but the cleaning up
	expects func(key string) bool
	chores  []redis.Cmder // warm-ups and expiries, which go with the next command
	given   map[string]time.Duration
}

func borrow(run context.Context, r *remote, now func() time.Duration) *timekeeper {
	b := &borrowed{remote: r, run: run, given: map[string]time.Duration{}}
	keeper := newTimekeeper(b, now)
	b.expects = func(key string) bool { return keeper.deadlines.byKey[key] > 0 }
	return keeper
}

func (b *borrowed) send(cmds ...redis.Cmder) error {
	chores := b.chores
	b.chores = nil
	clear(b.given)
	if b.run.Err() != nil {
		return context.Cause(b.run)
	}
	err := b.roundTrip(chores, cmds, lifespan{SafetyTTL, func(key string, asked time.Duration) { b.given[key] = asked }})
	for _, cmd := range cmds {
		if left, ok := cmd.(*redis.DurationCmd); ok && left.Val() > 0 {
			left.SetVal(-1) // the SafetyTTL is none of the run's business
		} else if errors.Is(cmd.Err(), redis.Nil) && b.expects(cmd.Args()[1].(string)) {
			key := strings.TrimPrefix(cmd.Args()[1].(string), b.prefix)
			return b.fail(lang.Errorf("it lost %s before its time; is it evicting keys, or has it been flushed?", key))
		}
	}
	return err
}

func (b *borrowed) queue(args ...any) {
	b.chores = append(b.chores, redis.NewCmd(context.Background(), args...))
	if len(b.chores) == batchSize {
		b.catchUp()
	}
}

func (b *borrowed) catchUp() { _ = b.send() } // a failure stays in err

func (b *borrowed) put(key, value string) error {
	b.queue("set", key, value, "px", SafetyTTL.Milliseconds())
	return b.err()
}

func (b *borrowed) look(key string) (kind, value string) { return lookThrough(b.send, key) }

func (b *borrowed) remove(key string) { b.queue("unlink", key) }

func (b *borrowed) shed() {}

func (b *borrowed) flush() {
	b.chores = nil
	if b.err() == nil {
		b.remote.flush()
	}
}

func (b *borrowed) keys() []string {
	b.catchUp()
	return b.matching(b.prefix + "*")
}

func (b *borrowed) ttlGiven(key string) time.Duration { return b.given[key] }

func (b *borrowed) exists(key string) bool {
	_, exists := b.given[key]
	return exists
}

func (b *borrowed) err() error { return cmp.Or(b.remote.err(), context.Cause(b.run)) }
