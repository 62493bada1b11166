package backend

import (
	"cmp"
	"context"
	cryptorand "crypto/rand"
	"slices"
	"sync/atomic"
	"time"

	"github.com/redis/go-redis/v9"

	"cachelab/sim/lang"
)

// SafetyTTL is the longest that a key stays on a real server if its run is killed.
const SafetyTTL = 24 * time.Hour

// batchSize is the most keys in one round trip of housekeeping.
const batchSize = 1000

// remote is one run's corner of a real server, which others may be using. It
// is safe for concurrent use.
//
// The first real failure ends it, and err tells why. To go on would be to count
// that failure among the scenario's own.
type remote struct {
	prefix string // random, and before every key; no trace shows it

	deployment *deployment
	link       link
	pages      remotePages
	turns      chan struct{} // one a connection: in go-redis's own queue, each waiter would sit out a timeout on a dead server
	failure    atomic.Pointer[error]
	failed     func(error) // if set, is told of the first
}

// connect opens all its connections now, so that no request pays for a handshake. close must follow.
func connect(ctx context.Context, a *Address, connections int) (*remote, error) {
	d, err := survey(ctx, a)
	if err != nil {
		return nil, cmp.Or(context.Cause(ctx), err)
	}
	r := &remote{prefix: Prefix + cryptorand.Text()[:16] + ":", deployment: d, link: d.dial(connections)}
	r.turns = make(chan struct{}, connections)
	r.pages.byShard = map[int]*scanner{}
	r.watch()
	if err := r.open(ctx, connections); err != nil {
		r.link.close()
		return nil, cmp.Or(context.Cause(ctx), r.fail(err))
	}
	return r, nil
}

// open also tries the commands that clean up, before there is anything to leave behind.
func (r *remote) open(ctx context.Context, connections int) error {
	nodes, err := r.link.primaries(ctx)
	if err != nil {
		return err
	}
	if len(nodes) == 0 {
		return errNoPrimaries
	}
	for _, node := range nodes {
		if err := r.openOn(ctx, node, connections); err != nil {
			return from(node, err)
		}
		if r.clustered() { // any of them can say where to clean up, should the URL's own die
			r.deployment.hosts = append(r.deployment.hosts, node.Options().Addr)
		}
	}
	return r.link.unlink(ctx, []string{r.prefix + "a", r.prefix + "b"})
}

func (r *remote) openOn(ctx context.Context, node *redis.Client, connections int) error {
	for range connections {
		conn := node.Conn()
		defer conn.Close()
		if err := conn.Scan(ctx, 0, r.prefix+"*", 1).Err(); err != nil {
			return err
		}
	}
	return nil
}

// clustered says whether a script's keys must share a slot.
func (r *remote) clustered() bool { return r.deployment.mode == cluster }

// err is the first real failure, or that of close.
func (r *remote) err() error {
	if err := r.failure.Load(); err != nil {
		return *err
	}
	return nil
}

func (r *remote) fail(err error) error {
	if err != nil {
		err = r.deployment.explain(err)
		if r.failure.CompareAndSwap(nil, &err) && r.failed != nil {
			r.failed(err)
		}
	}
	return r.err()
}

// roundTrip puts chores ahead of cmds. It returns a real failure, or else the first redis.Nil.
func (r *remote) roundTrip(chores, cmds []redis.Cmder, life lifespan) error {
	r.turns <- struct{}{}
	defer func() { <-r.turns }()
	if err := r.err(); err != nil {
		return err
	}
	errands, batch := make([]errand, len(cmds)), chores
	for i, cmd := range cmds {
		errands[i] = r.translate(cmd, life)
		batch = append(batch, errands[i].sent...)
	}
	if err := r.link.send(context.Background(), batch); err != nil {
		return r.fail(err)
	}
	var missed error
	for i, e := range errands {
		if e.settle != nil {
			e.settle()
		}
		missed = cmp.Or(missed, cmds[i].Err())
	}
	return cmp.Or(r.err(), missed)
}

// matching is the keys on every node that match a glob, sorted.
func (r *remote) matching(glob string) (keys []string) {
	r.fail(r.link.walk(glob, func(page []string) error {
		keys = append(keys, page...)
		return nil
	}))
	slices.SortFunc(keys, compareKeys)
	return slices.Compact(keys)
}

// flush unlinks the run's own keys.
func (r *remote) flush() { r.fail(r.link.unlinkMatching(r.prefix + "*")) }

// subscribe calls hear for each message on a channel, until stop returns.
func (r *remote) subscribe(channel string, hear func()) (stop func(), err error) {
	node, err := r.link.primaryOf(context.Background(), channel)
	if err != nil {
		return nil, r.fail(err)
	}
	ctx, cancel := context.WithCancel(context.Background())
	subscription := node.Subscribe(ctx, channel)
	if _, err := subscription.ReceiveTimeout(ctx, node.Options().ReadTimeout); err != nil {
		cancel()
		subscription.Close()
		return nil, r.fail(from(node, err))
	}
	done := make(chan struct{})
	go func() {
		defer close(done)
		_, err := subscription.ReceiveMessage(ctx)
		for err == nil {
			hear()
			_, err = subscription.ReceiveMessage(ctx)
		}
		if ctx.Err() == nil {
			r.fail(from(node, err))
		}
	}()
	return func() {
		cancel()
		subscription.Close()
		<-done
	}, nil
}

// close removes the run's keys, even after a failure. Nothing may be in flight.
// It connects afresh: the run's own connections may be dead, or to a node that is no longer a primary.
func (r *remote) close() {
	r.link.close()
	fresh := r.deployment.dial(1)
	defer fresh.close()
	if err := fresh.unlinkMatching(r.prefix + "*"); err != nil {
		err = lang.Errorf("%w; any keys left, named %s*, expire within %.0f hours", r.fail(err), r.prefix, SafetyTTL.Hours())
		r.failure.Store(&err)
	}
}
