package backend

import (
	"context"
	"errors"
	"io"
	"iter"
	"sync"
	"sync/atomic"
	"time"

	"github.com/redis/go-redis/v9"

	"cachelab/sim/cache"
	"cachelab/sim/sched"
)

// Prefix goes before every key that a run puts in Redis. On a real server, a random part follows it.
const Prefix = "cachelab:"

// Redis is one or more shards as the app servers meet them: at the end of a wire that has latency and faults.
// Every node runs real commands. Timing, replication, disks, eviction and elections are modelled.
type Redis struct {
	Prefix string // of this run's keys
	// OwnScriptsOnly says that no script will be a learner's, so that all can share an interpreter. Set it before Configure.
	OwnScriptsOnly bool
	Hooks

	env     sched.Environment
	now     func() time.Duration // the keys' clock
	client  io.Closer            // a *redis.Client, whose type would slow the build of every package that holds a Redis
	newNode func() (node, error)
	nodes   []node  // all that there have been
	real    node    // if set, the first primary of every shard
	live    batcher // the same, if it keeps its own time
	// onCluster says that the real server is a Redis Cluster.
	onCluster bool
	timeless  bool // it is the explorer's

	deleting atomic.Int64 // see Holds

	mu sync.Mutex // as in Redis, one command runs at a time; see lock
	state
}

// state is all that a run changes, but for the keys.
type state struct {
	config RedisConfig
	oneTag bool // config's, which never changes, and so can be read with no lock
	shards []*shard
	slots  slotMap
	faults faults
	news   []news
	broken error // a node that could not be started
}

// Hooks are how Redis reaches the system around it. None is called with a lock held.
type Hooks struct {
	// OnPublish is given each message. miniredis's own delivery has no fixed order.
	OnPublish func(ctx context.Context, message string)
	// Announce is told of what no request did, such as an expiry. Observe is told of what befalls a request or a job.
	Announce func(at time.Duration, e cache.Event)
	Observe  func(ctx context.Context, e cache.Event)
	// Later runs a job by itself, once wait has passed. ctx is that of its cause.
	Later func(ctx context.Context, kind Job, wait time.Duration, job func(context.Context))
	// ServerOf is the app server, from 1, that a call comes from. It alone may be called with a lock held.
	ServerOf func(ctx context.Context) int
}

// Job is something that Redis does by itself, and that others may get in ahead of.
type Job string

const (
	ReplicationJob Job = "redis-replica"
	TakeoverJob    Job = "takeover"
	SaveJob        Job = "save"
	MigrationJob   Job = "migration"
)

// node is what runs the commands: a timekeeper, or a real server on its own time.
type node interface {
	// send runs commands in one round trip.
	send(cmds ...redis.Cmder) error
	put(entry Entry) error
	// look gives a key's kind as TYPE does, or "", and its value if it is a string.
	look(key string) (kind, value string)
	flush()
	keys() []string

	// These know only of the keys whose time the run keeps.
	nextDeadline() (deadline, bool)
	expire(key string)
	deadlineOf(key string) time.Duration // or never
	size() int

	err() error
	close()
}

// batcher is a real server on its own time. Its own type reaches go-redis's clients, and must not be a field's.
type batcher interface {
	putAll(entries iter.Seq[Entry]) error
}

// Entry is a key, with its prefix, for PutAll.
type Entry struct {
	Key, Value string
	TTL        time.Duration
}

// NewRedis connects to the server at an address, or embeds one if that is nil. Configure and Close must follow.
// Once ctx ends, so does all traffic to a real server but the cleaning up.
func NewRedis(ctx context.Context, at *Address, env sched.Environment) (*Redis, error) {
	if at == nil {
		return newRedis(Prefix, env), nil
	}
	if at.realTime != nil {
		server, err := connectInRealTime(ctx, at)
		if err != nil {
			return nil, err
		}
		r := newRedis(server.prefix, env)
		r.live = server
		r.onCluster = server.clustered()
		r.use(server)
		return r, nil
	}
	remote, err := connect(ctx, at, 1)
	if err != nil {
		return nil, err
	}
	r := newRedis(remote.prefix, env)
	r.onCluster = remote.clustered()
	r.use(borrow(ctx, remote, env.Now))
	return r, nil
}

func newRedis(prefix string, env sched.Environment) *Redis {
	r := &Redis{Prefix: prefix, env: env, now: env.Now}
	r.client = relay(r.callAsClusterClient).client()
	r.newNode = func() (node, error) {
		embedded, err := newEmbeddedStore()
		if err != nil {
			return nil, err
		}
		embedded.pages.prefix = prefix
		if r.OwnScriptsOnly {
			return newTimekeeper(&interpreterStore{embeddedStore: embedded}, env.Now), nil
		}
		return newTimekeeper(embedded, env.Now), nil
	}
	r.Hooks = Hooks{
		OnPublish: func(context.Context, string) {},
		Announce:  func(time.Duration, cache.Event) {},
		Observe:   func(context.Context, cache.Event) {},
		ServerOf:  func(context.Context) int { return 1 },
		Later: func(ctx context.Context, _ Job, wait time.Duration, job func(context.Context)) {
			env.After(ctx, wait, func() { job(ctx) })
		},
	}
	return r
}

func (r *Redis) use(real node) {
	r.real = real
	r.nodes = append(r.nodes, real)
}

// Configure applies to the calls that have yet to begin. The first settles the Topology.
func (r *Redis) Configure(config RedisConfig) error {
	r.lock()
	defer r.unlock()
	before := r.config
	r.config = config
	if len(r.shards) == 0 {
		r.oneTag = config.OneTag
	}
	for len(r.shards) < max(1, config.Shards) {
		if err := r.addShard(); err != nil {
			return err
		}
	}
	for _, sh := range r.shards {
		r.configureDisk(sh, before.Persistence)
		if config.MaxKeys != before.MaxKeys {
			r.limitKeys(sh)
		}
	}
	return nil
}

// NewCache is cache.New in front of this Redis. Inlined, it would have its callers compile go-redis's client types.
//
//go:noinline
func (r *Redis) NewCache(config cache.Config) *cache.Cache {
	config.HashTags = r.tagsKeys()
	return cache.New(r.client.(*redis.Client), config)
}

func (r *Redis) tagsKeys() bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.hashTags()
}

func (r *Redis) hashTags() bool {
	if r.onCluster && r.config.OneTag { // only the model has them in one slot
		return true
	}
	if r.config.Shards > 1 {
		return !r.config.Untagged
	}
	return r.onCluster
}

// Call makes one round trip for an app server.
func (r *Redis) Call(ctx context.Context, cmds ...redis.Cmder) error {
	r.env.Step(nameOf(cmds[0]))
	if walks(cmds[0]) {
		return r.walk(cmds[0], func(c *call) error { return r.make(ctx, c) })
	}
	err := r.make(ctx, &call{cmds: cmds})
	if err != nil && !errors.Is(err, redis.Nil) {
		return err
	}
	for _, cmd := range cmds {
		if args := cmd.Args(); args[0] == "publish" {
			r.OnPublish(ctx, args[2].(string))
		}
	}
	return err
}

// CallAtOnce is Call with no latency or fault.
func (r *Redis) CallAtOnce(cmd redis.Cmder) error {
	if walks(cmd) {
		return r.walk(cmd, r.makeAtOnce)
	}
	return r.makeAtOnce(&call{cmds: []redis.Cmder{cmd}})
}

// PutAll stores keys at once, on primaries and replicas, whatever the fault.
func (r *Redis) PutAll(entries iter.Seq[Entry]) error {
	if r.live != nil {
		return r.live.putAll(entries)
	}
	for entry := range entries {
		if err := r.put(entry); err != nil {
			return err
		}
	}
	return nil
}

func (r *Redis) put(entry Entry) error {
	r.lock()
	defer r.unlock()
	sh := r.holderOf(entry.Key)
	entry.TTL = entry.TTL.Truncate(time.Millisecond)
	return r.write(inBulk, sh, []string{entry.Key}, func() error { return sh.primary.put(entry) })
}

// Peek returns the value of a key, which is without its prefix, at once. It is "" if there is none. Looking is not a use.
func (r *Redis) Peek(key string) string {
	r.lock()
	defer r.unlock()
	name := r.Prefix + key
	_, value := r.holderOf(name).primary.look(name)
	return value
}

// Flush empties every node and every disk.
func (r *Redis) Flush() {
	r.lock()
	defer r.unlock()
	for _, n := range r.nodes {
		n.flush()
	}
	for _, sh := range r.shards {
		r.release(sh, nil)
		sh.stream = nil
		clear(sh.unsaved)
		r.limitKeys(sh)
	}
}

// TTL is the life that key has left, or 0.
func (r *Redis) TTL(key string) time.Duration {
	now := r.lock()
	defer r.unlock()
	if deadline := r.holderOf(key).primary.deadlineOf(key); deadline != never {
		return deadline - now
	}
	return 0
}

// Expire does what is due by now, such as deleting keys. Every command does that first.
func (r *Redis) Expire() {
	r.lock()
	r.unlock()
}

// Err says why a run on a real server cannot go on, or could not clean up. It is never an injected fault.
func (r *Redis) Err() error {
	if r.real != nil && r.real.err() != nil {
		return r.real.err()
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.broken
}

// Close leaves nothing behind on a real server.
func (r *Redis) Close() {
	r.client.Close()
	for _, n := range r.nodes {
		n.close()
	}
}
