package backend

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"sync"
	"sync/atomic"
	"time"

	"cachelab/sim/cache"
	"cachelab/sim/sched"
	"cachelab/sim/trace"
)

var (
	errDBDown    = errors.New("db: query failed")
	errDBTimeout = errors.New("db: timeout")
	errDBBusy    = errors.New("db: the queue is full")
)

var causes = map[error]string{errDBTimeout: trace.TimedOut, errDBBusy: trace.QueueFull}

// DBConfig describes the fake database.
type DBConfig struct {
	Rows    int64 // ids 1..Rows exist
	Empty   int64 // ids 1..Empty start with "" as their value
	Latency time.Duration
	// ReplicaLag, if set, has reads served by a replica that gets each commit this much later.
	ReplicaLag time.Duration
	LogLag     time.Duration // before a commit reaches whoever follows the log of changes
	Pool       int           // connections; 0 is no limit
	Queue      int           // the most that wait for a connection; the next is refused. 0 is no limit
	Timeout    time.Duration // for queue and query together; 0 is none
}

// Change is a new version of something that may be cached. Version 0 deletes it.
type Change struct {
	Subject string
	Version Version
}

// DB is the timing of a database; tables bring their own data. Reading a row and replying are separate
// steps, as are UPDATE and COMMIT: the races live between them.
type DB struct {
	// OnEnter is told how many are running or queued, each time that one more is. One that is refused never was.
	OnEnter func(inside int)

	env       sched.Environment
	observe   func(context.Context, cache.Event)
	pool      *sched.Semaphore
	config    atomic.Pointer[DBConfig]
	down      atomic.Bool
	inside    atomic.Int64
	abandoned atomic.Int64 // connections that are busy for a caller who has gone

	tables sync.Mutex // held while a query reads them or a commit changes them
}

func NewDB(config DBConfig, env sched.Environment, observe func(context.Context, cache.Event)) *DB {
	db := &DB{OnEnter: func(int) {}, env: env, observe: observe, pool: sched.NewSemaphore(env, config.connections())}
	db.config.Store(&config)
	return db
}

func (c DBConfig) connections() int64 { return int64(cmp.Or(c.Pool, math.MaxInt32)) }

// Configure applies to the queries that have yet to get a connection.
func (db *DB) Configure(config DBConfig) {
	before := db.config.Swap(&config)
	db.pool.Add(config.connections() - before.connections())
}

func (db *DB) Config() DBConfig { return *db.config.Load() }

// SetDown has queries fail after the usual latency.
func (db *DB) SetDown(down bool) { db.down.Store(down) }

// Pool says whether the next query would wait, and how many connections are working for nobody.
func (db *DB) Pool() (full bool, abandoned int) {
	full, _ = db.pool.Queue()
	return full, int(db.abandoned.Load())
}

// WriteState leaves out the pool, which the explorer turns off.
func (db *DB) WriteState(w io.Writer) { fmt.Fprintln(w, db.down.Load()) }

// note gives each event the length of the queue as its Count.
func (db *DB) note(ctx context.Context, e cache.Event) {
	_, e.Count = db.pool.Queue()
	db.observe(ctx, e)
}

// Locked runs use while no query or commit is at the tables.
func (db *DB) Locked(use func()) {
	db.tables.Lock()
	defer db.tables.Unlock()
	use()
}

// Query calls read when it gets its connection, and replies one latency later.
func (db *DB) Query(ctx context.Context, key string, read func() (value string, exists bool)) (string, error) {
	db.note(ctx, cache.Event{Step: trace.DBQuery, Key: key})
	db.env.Step("SELECT")
	var value, shown string
	var exists bool
	err := db.execute(ctx, key, func() (told bool) {
		db.Locked(func() { value, exists = read() })
		if exists {
			shown = cmp.Or(value, cache.Empty)
		}
		if db.down.Load() {
			return false
		}
		db.note(ctx, cache.Event{Step: trace.DBRead, Key: key, Value: shown})
		return true
	})
	db.env.Step("reply")
	if err != nil {
		db.note(ctx, cache.Event{Step: trace.DBError, Key: key, Value: causes[err], Err: err})
		return "", err
	}
	db.note(ctx, cache.Event{Step: trace.DBReply, Key: key, Value: shown})
	if !exists {
		return "", cache.ErrNotFound
	}
	return value, nil
}

// Commit is a transaction. It calls apply at its end, so nobody sees a change
// before then; on an error it rolls back.
func (db *DB) Commit(ctx context.Context, key string, apply func() ([]Change, error)) error {
	db.env.Step("UPDATE")
	db.note(ctx, cache.Event{Step: trace.DBUpdate, Key: key})
	var changes []Change
	err := db.execute(ctx, key, func() (told bool) { return false })
	if err == nil {
		db.inside.Add(1) // its transaction is still open
		cache.BeforeCommit(ctx)
		db.inside.Add(-1)
		db.env.Step("COMMIT")
		db.Locked(func() { changes, err = apply() })
	}
	if err != nil {
		db.note(ctx, cache.Event{Step: trace.DBRollback, Key: key, Err: err})
		return err
	}
	step := trace.DBCommit
	for _, change := range changes {
		db.note(ctx, cache.Event{Step: step, Key: change.Subject, Value: change.Version.String()})
		step = trace.DBChange
	}
	return nil
}

// Transact is Commit for a table whose checks and writes are one step, under a row's lock.
// Unless it fails, the caller reports how it ended.
func (db *DB) Transact(ctx context.Context, key string, apply func()) error {
	db.env.Step("UPDATE")
	db.note(ctx, cache.Event{Step: trace.DBUpdate, Key: key})
	if err := db.execute(ctx, key, func() (told bool) { return false }); err != nil {
		db.note(ctx, cache.Event{Step: trace.DBRollback, Key: key, Err: err})
		return err
	}
	db.Locked(apply)
	return nil
}

// execute waits for a connection, calls connected, which says if it told of that, and waits out the latency.
// A caller that times out in mid-query leaves its connection busy to the end, and that work is wasted.
func (db *DB) execute(ctx context.Context, key string, connected func() (told bool)) error {
	if timeout := db.config.Load().Timeout; timeout > 0 {
		var cancel context.CancelFunc
		ctx, cancel = db.env.WithTimeout(ctx, timeout)
		defer cancel()
	}
	waited, err := db.connect(ctx, key)
	if err != nil {
		return err
	}
	if told := connected(); waited && !told {
		db.note(ctx, cache.Event{Step: trace.DBConnect, Key: key})
	}
	latency := db.config.Load().Latency
	done := db.env.Now() + latency
	late := db.env.SleepWithin(ctx, latency)
	db.inside.Add(-1)
	if late != nil {
		db.abandon(ctx, done)
		return errDBTimeout
	}
	db.pool.Release(1)
	if db.down.Load() {
		return errDBDown
	}
	return nil
}

// connect takes a connection from the pool. A caller that times out in the queue leaves it.
func (db *DB) connect(ctx context.Context, key string) (waited bool, err error) {
	ticket, refused := db.pool.Join(db.config.Load().Queue)
	if refused {
		db.note(ctx, cache.Event{Step: trace.DBShed, Key: key})
		return false, errDBBusy
	}
	db.OnEnter(int(db.inside.Add(1)))
	if ticket != nil {
		db.note(ctx, cache.Event{Step: trace.DBWait, Key: key})
		if ticket.Wait(ctx) != nil {
			db.inside.Add(-1)
			return true, errDBTimeout
		}
	}
	if ctx.Err() != nil {
		db.inside.Add(-1)
		db.pool.Release(1)
		return ticket != nil, errDBTimeout
	}
	return ticket != nil, nil
}

func (db *DB) abandon(ctx context.Context, done time.Duration) {
	db.abandoned.Add(1)
	db.env.After(ctx, done-db.env.Now(), func() {
		db.abandoned.Add(-1)
		db.pool.Release(1)
	})
}
