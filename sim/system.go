package sim

import (
	"context"
	"iter"
	"math/rand/v2"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"cachelab/sim/backend"
	"cachelab/sim/cache"
	"cachelab/sim/drive"
	"cachelab/sim/sale"
	"cachelab/sim/scenario"
	"cachelab/sim/sched"
	"cachelab/sim/trace"
)

// system is what a scenario describes: callers, app servers, Redis and one database.
// It is given its environment and what serves its requests, and never asks which it has.
type system struct {
	setup
	db      *backend.DB
	rows    *backend.Rows
	drive   *drive.Store // nil if the script does not use it
	orders  *sale.Orders // nil if it has no sale
	history *history

	deployed                atomic.Pointer[deployment]
	jitters, luck, backoffs *rand.Rand
	replications            atomic.Int64
	actors                  atomic.Int64
	ended                   atomic.Int64 // requests
	subscriptions           subscriptions
	dropMessage             atomic.Bool // the next one only
	abandoned               atomic.Bool
	listsFolders            bool        // so L1 holds pages, which are far larger than rows
	tookMuch                atomic.Bool // in one step, since the latest look at what the run holds

	// These are for whoever plays the script.
	choose     func(arrival) bool // whether a request is kept to be watched
	nextServer int
	retirees   []retiree
	lastReply  backend.Reply // to a console line

	recorderMu sync.Mutex
	recorder   *trace.Recorder
	keyspace   sync.Once
}

// setup is what a system takes from whoever runs it.
type setup struct {
	env        sched.Environment
	redis      *backend.Redis
	newService NewService    // nil is the scenario's own cache
	recording  bool          // for playback
	purpose    trace.Purpose // of the recording
	// only, unless it is nil, is the rows that warm-ups and filters take. No others may be asked for.
	only []int64
	// watch, if set, is given every event. The actor is nil if none did it.
	watch func(*actor, cache.Event)
	// saw, if set, is the servers' cache.Runtime.Saw.
	saw func(number uint64)
}

func newSystem(ctx context.Context, s *scenario.Scenario, given setup) (*system, error) {
	if given.saw == nil {
		given.saw = func(uint64) {}
	}
	seed := uint64(s.Seed)
	sys := &system{
		setup:    given,
		history:  newHistory(given.recording),
		choose:   evenly,
		jitters:  sched.SharedStream(seed, sched.Jitter),
		luck:     sched.SharedStream(seed, sched.Refresh),
		backoffs: sched.SharedStream(seed, sched.Backoff),
	}
	sys.listsFolders = slices.ContainsFunc(s.Script, func(line scenario.Line) bool { return line.Action == scenario.List })
	sys.db = backend.NewDB(s.DB, sys.env, sys.observe)
	sys.db.OnEnter = sys.countInDB
	sys.rows = backend.NewRows(sys.db)
	if s.UsesDrive() {
		sys.drive = drive.NewStore(s.Drive.Config)
		if s.DB.ReplicaLag > 0 {
			sys.drive.AddReplica()
		}
	}
	if sys.recording {
		sys.recorder = trace.NewPlaybackRecorder(sys.facts(s))
	} else {
		sys.recorder = trace.NewRecorder()
	}
	sys.recorder.KeepFor(sys.purpose)
	sys.redis.Hooks = sys.redisHooks()
	sys.redis.OwnScriptsOnly = sys.newService == nil
	sys.deployed.Store(&deployment{scenario: new(scenario.Scenario)})
	if s.HasSale() {
		sys.orders = sale.NewOrders(sys.db, s.Sale.Stock, sys.observe)
	}
	if err := sys.deploy(ctx, s); err != nil || sys.orders == nil {
		return sys, err
	}
	return sys, sys.openSale(s.Sale)
}

// now is the time, with every key that was due by then gone and recorded.
func (sys *system) now() time.Duration {
	sys.redis.Expire()
	return sys.env.Now()
}

func (sys *system) wait(d time.Duration) {
	_ = sys.env.SleepWithin(context.Background(), d) // it fails only if the run has been stopped
}

// deliver takes a published message to every other server, one latency later.
func (sys *system) deliver(ctx context.Context, message string) {
	sender, d := actorOf(ctx), sys.deployed.Load()
	latency := d.scenario.Redis.Latency
	sys.env.AfterEach(latency, sys.hearers(sender.Instance, len(d.servers)), func(instance int) (context.Context, func()) {
		return sys.newJob(sender, messageJob, instance, latency, func(ctx context.Context) {
			if servers := sys.servers(); instance < len(servers) {
				servers[instance].Load().levels.Receive(ctx, message)
			}
		})
	})
}

// hearers is the servers that a message will reach. It announces the loss of it to each of the others.
func (sys *system) hearers(sender, servers int) iter.Seq[int] {
	return func(yield func(int) bool) {
		for instance := range servers {
			if instance == sender {
				continue
			}
			if dropped := sys.dropMessage.Swap(false); dropped || sys.subscriptions.isDown(instance) {
				sys.announce(cache.Event{Step: trace.BroadcastLost})
			} else if !yield(instance) {
				return
			}
		}
	}
}

// resubscribe tells each server that was away that its subscription is back, if any would act on that.
func (sys *system) resubscribe(isBack func(instance int) bool) {
	d := sys.deployed.Load()
	if c := d.scenario.Cache; !c.Broadcast || c.L1 == nil || !c.L1.ClearOnReconnect {
		return
	}
	for instance, s := range d.servers {
		if isBack(instance) {
			sys.background(nobody(), messageJob, instance, 0, s.Load().levels.Resubscribed)
		}
	}
}

// propagate takes a commit to the replica, and a row's to the follower of the change log.
func (sys *system) propagate(writer *actor, commit cache.Event) {
	id, isRow := backend.IDOf(commit.Key)
	s := sys.deployed.Load().scenario
	if !isRow {
		if s.DB.ReplicaLag > 0 && commit.Step == trace.DBCommit {
			sys.background(writer, replicaJob, writer.Instance, s.DB.ReplicaLag, sys.replicateDrive)
		}
		return
	}
	if s.DB.ReplicaLag > 0 {
		sys.background(writer, replicaJob, writer.Instance, s.DB.ReplicaLag, func(ctx context.Context) {
			sys.rows.Replicate(id, backend.VersionOf(commit.Value))
			sys.observe(ctx, cache.Event{Step: trace.DBReplicate, Key: commit.Key, Value: commit.Value})
		})
	}
	if s.Cache.Write == cache.ChangeLog && !s.Cache.Disabled {
		sys.background(writer, logJob, 0, s.DB.LogLag, func(ctx context.Context) {
			sys.servers()[0].Load().aside.Invalidate(ctx, commit.Key)
		})
	}
}

func (sys *system) replicateDrive(ctx context.Context) {
	for _, change := range sys.drive.Replicate() {
		sys.observe(ctx, cache.Event{Step: trace.DBReplicate, Key: change.Subject, Value: change.Version.String()})
	}
}
