package cache

import (
	"cmp"
	"context"
	"path"
	"slices"
	"sync"
	"time"

	"cachelab/sim/evict"
)

// L1Config describes the in-process level.
type L1Config struct {
	TTL      time.Duration
	Capacity int // entries; 0 is no bound
	// HotReads, if set, admits only keys that this server reads this often in a second.
	HotReads int

	WithinTTL     bool // an entry never outlives Redis's, nor hides its refresh; costs a PTTL with each GET
	ClearLast     bool // a write clears L1 after Redis, and does not touch it before
	GuardBackfill bool // drop a backfill if its key has changed since the miss
	// ClearOnReconnect empties L1 at [Cache.Resubscribed].
	ClearOnReconnect bool

	// Policy chooses what a full L1 evicts: fifo, lru, lfu, sieve, s3fifo, arc
	// or wtinylfu. Empty is lru. [New] panics on any other, given a Capacity.
	Policy string
}

type local interface {
	stateful
	get(ctx context.Context, key string) (string, bool)
	// set is told how long Redis's copy stays fresh. It stores nothing if
	// overtaken, which may be nil, says so under L1's lock.
	set(ctx context.Context, key, value string, left time.Duration, overtaken func() bool)
	holds(key string) bool
	list() []LocalEntry
	size() int
	// before tells the runtime of the step that comes next.
	before(ctx context.Context, step string)
	delete(ctx context.Context, key string)
	deleteMatching(ctx context.Context, glob string)
}

func newLocal(config *L1Config, rt Runtime) local {
	if config == nil {
		return noL1{}
	}
	all := &l1{L1Config: *config, rt: rt, entries: map[string]*entry{}, eviction: newEviction(config)}
	if config.HotReads > 0 {
		return &hotOnly{local: all, threshold: config.HotReads, rt: rt}
	}
	return all
}

type noL1 struct{}

func (noL1) get(context.Context, string) (string, bool)                      { return "", false }
func (noL1) set(context.Context, string, string, time.Duration, func() bool) {}
func (noL1) before(context.Context, string)                                  {}
func (noL1) holds(string) bool                                               { return false }
func (noL1) delete(context.Context, string)                                  {}
func (noL1) deleteMatching(context.Context, string)                          {}

// l1 is a map behind a lock. An expired entry is freed only when it is read,
// so without a capacity the map grows for as long as new keys arrive.
type l1 struct {
	L1Config
	rt Runtime

	mu       sync.Mutex
	entries  map[string]*entry
	eviction *evict.Named
}

type entry struct {
	key, value string
	expires    time.Time
}

func (l *l1) get(ctx context.Context, key string) (string, bool) {
	l.before(ctx, "L1 get")
	value, left, ok := l.lookup(key)
	step := found(value, L1Hit, L1Null, L1Miss)
	l.rt.Observe(ctx, Event{Step: step, Key: key, Value: value, TTL: left})
	return value, ok
}

func (l *l1) lookup(key string) (value string, left time.Duration, ok bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	e, ok := l.entries[key]
	if !ok {
		return "", 0, false
	}
	// A hit never extends the TTL.
	left = e.expires.Sub(l.rt.Now())
	if left < 0 {
		l.remove(key)
		return "", 0, false
	}
	l.eviction.Use(key)
	return e.value, left, true
}

func (l *l1) before(ctx context.Context, step string) { l.rt.Yield(ctx, step) }

func (l *l1) holds(key string) bool {
	_, _, ok := l.lookup(key)
	return ok
}

func (l *l1) set(ctx context.Context, key, value string, left time.Duration, overtaken func() bool) {
	ttl := l.TTL // whatever Redis has
	if l.WithinTTL {
		ttl = min(ttl, left)
	}
	l.before(ctx, "L1 set")
	if ttl <= 0 {
		l.forget(key) // dead on arrival
		return
	}
	victim, outcome := l.store(key,
		value, ttl, overtaken)
	l.report(ctx, victim, outcome)
}

func (l *l1) report(ctx context.Context, victim *entry, outcome Event) {
	if victim != nil {
		l.rt.note(ctx, L1Evict, victim.key)
	}
	l.rt.Observe(ctx, outcome)
}

func (l *l1) store(key, value string, ttl time.Duration, overtaken func() bool) (victim *entry, outcome Event) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if overtaken != nil && overtaken() {
		return nil, Event{Step: L1Refuse, Key: key, Value: value}
	}
	expires := l.rt.Now().Add(ttl)
	l.entries[key] = &entry{key, value, expires}
	loser, evicted := l.eviction.Use(key)
	if evicted {
		victim = l.entries[loser]
		delete(l.entries, loser)
	}
	return victim, Event{Step: L1Set, Key: key, Value: value, TTL: ttl, Count: len(l.entries)}
}

func (l *l1) delete(ctx context.Context, key string) {
	l.forget(key)
	l.rt.note(ctx, L1Delete, key)
}

func (l *l1) forget(key string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.remove(key)
}

func (l *l1) deleteMatching(ctx context.Context, glob string) {
	var matches []string
	l.mu.Lock()
	for key := range l.entries {
		// A malformed glob matches nothing.
		ok, _ := path.Match(glob, key)
		if ok || glob == "*" {
			matches = append(matches, key)
		}
	}
	l.mu.Unlock()
	slices.Sort(matches) // repeatable
	for _, key := range matches {
		l.delete(ctx, key)
	}
}

// remove needs l.mu held.
func (l *l1) remove(key string) {
	if _, ok := l.entries[key]; ok {
		l.eviction.Remove(key)
		delete(l.entries, key)
	}
}

// newEviction is nil if L1 has no capacity.
func newEviction(config *L1Config) *evict.Named {
	if config.Capacity <= 0 {
		return nil
	}
	policy, err := evict.NewNamed(cmp.Or(config.Policy, "lru"), config.Capacity)
	if err != nil {
		panic("cache: L1Config: " + err.Error())
	}
	return policy
}
