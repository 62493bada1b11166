package trace

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/cespare/xxhash/v2"

	"cachelab/sim/cache"
)

const (
	mostKeys    = 2048 // more than the largest window has cells for
	mostChanges = 60_000
)

// Blank is the Value of a copy that is the empty string itself, which a read takes for a miss.
const Blank = "\x00blank"

// Copy is what one holder has of a key. With no Value, it has nothing.
type Copy struct {
	Value          string
	Since, Expires time.Duration
	Cause          Kind // the event that put it there, or took it away
}

type change struct {
	seq int
	Copy
}

// history is one holder's changes to one key, in order.
type history []change

// Entry is all that has happened to one key.
type Entry struct {
	Key           string
	InRedis, InL1 bool // at some time

	rank        uint64
	db          *subject
	redis       history
	l1, unsaved [NamedServers]history

	backup, stranded history
	homes            []home
}

// subject is a row, or whatever else several keys may be copies of.
type subject struct {
	committed, replica history
}

// Ledger is what the database and each cache have held, from every event and
// not from the sample. Past its limits it follows only every second key, then
// every fourth, and keeps only the last of changes that come close together.
type Ledger struct {
	// Stride is how many keys there are for each that is followed.
	Stride int

	system    System
	entries   map[string]*Entry
	subjects  map[string]*subject
	sorted    []*Entry        // nil if entries has changed since
	unsettled map[*Entry]bool // whose Copies may yet change with no event of their own
	changes   int
	grain     int // of the changes within this many events, the last is kept
}

func newLedger(system System, grain int) *Ledger {
	return &Ledger{Stride: 1, system: system, grain: grain, entries: map[string]*Entry{}, subjects: map[string]*subject{}, unsettled: map[*Entry]bool{}}
}

// rankOf puts rows in order of id, with a row's lock beside it, and scatters other keys.
func rankOf(subject string) uint64 {
	if _, digits, isRow := strings.Cut(subject, "row:"); isRow {
		if id, err := strconv.ParseUint(digits, 10, 64); err == nil {
			return id - 1
		}
	}
	return xxhash.Sum64String(subject) | 1<<63
}

// entry is nil if the key is not followed.
func (l *Ledger) entry(key string) *Entry {
	if known := l.entries[key]; known != nil {
		return known
	}
	name := l.system.Subject(key)
	rank := rankOf(name)
	if rank%uint64(l.Stride) != 0 {
		return nil
	}
	if l.subjects[name] == nil {
		l.subjects[name] = &subject{}
		if value, known := l.system.Initial(name); known {
			l.subjects[name].committed = history{{Copy: Copy{Value: value}}}
			l.subjects[name].replica = history{{Copy: Copy{Value: value}}}
		}
	}
	l.entries[key] = &Entry{Key: key, rank: rank, db: l.subjects[name]}
	l.sorted = nil
	for len(l.entries) > mostKeys {
		l.followFewer()
	}
	return l.entries[key]
}

func (l *Ledger) followFewer() {
	l.Stride *= 2
	maps.DeleteFunc(l.entries, func(_ string, e *Entry) bool { return !e.Within(l.Stride) })
	maps.DeleteFunc(l.subjects, func(name string, _ *subject) bool { return rankOf(name)%uint64(l.Stride) != 0 })
}

func (l *Ledger) note(e *Event, redis *RedisState) {
	if e.Errand == ToBuy || strings.HasPrefix(e.Key, SaleTag) {
		return // the stock is no copy of a row, and the census has it
	}
	l.noteHolder(e)
	l.noteNodes(e, redis)
	if l.changes > mostChanges {
		l.coarsen()
	}
}

func (l *Ledger) noteHolder(e *Event) {
	switch e.Kind {
	case RedisFlush:
		for _, entry := range l.entries {
			l.drop(&entry.redis, e)
		}
	case RedisExpire:
		if entry := l.entries[e.Key]; entry != nil { // leases and version marks are not followed
			l.drop(&entry.redis, e)
		}
	case RedisForget, RedisEvict, RedisRevive, RedisUnheard, RedisWait:
		if !isBookkeeping(e.Key) || strings.HasPrefix(e.Key, cache.LockPrefix) {
			l.noteRedis(e)
		}
	case cache.RedisSet, RedisWarm, cache.RedisDelete, cache.LockAcquire, cache.LockRenew, cache.LockRelease:
		l.noteRedis(e)
	case cache.RedisMiss, DBQuery, DBUpdate, cache.BloomReject:
		l.entry(e.Key) // nothing has changed, but the picture has a place for it
	case DBRead, DBCommit, DBChange, DBReplicate:
		l.noteDB(e)
	case cache.L1Set, cache.L1Delete, cache.L1Evict, cache.L1Miss, cache.BehindBuffer, cache.BehindLost:
		if e.Server() < NamedServers {
			l.noteServer(e)
		}
	}
}

func (l *Ledger) noteRedis(e *Event) {
	entry := l.entry(e.Key)
	if entry == nil {
		return
	}
	switch {
	case e.missesPrimary():
		entry.InRedis = true
	case e.Kind == cache.RedisDelete, e.Kind == cache.LockRelease, e.restatesKey() && e.TTL == 0:
		l.drop(&entry.redis, e)
	default:
		entry.InRedis = true
		l.cache(&entry.redis, e)
	}
}

func (l *Ledger) noteDB(e *Event) {
	entry := l.entry(e.Key)
	if entry == nil {
		return
	}
	switch {
	case e.Kind == DBReplicate:
		l.put(&entry.db.replica, e)
	case e.Kind != DBRead:
		l.put(&entry.db.committed, e)
		if e.Instance < NamedServers && entry.unsaved[e.Instance].last().Value == e.Value {
			l.drop(&entry.unsaved[e.Instance], e)
		}
	case len(entry.db.committed) == 0: // otherwise it is known, and a replica's answer may be old
		l.put(&entry.db.committed, e)
	}
}

func (l *Ledger) noteServer(e *Event) {
	entry := l.entry(e.Key)
	if entry == nil {
		return
	}
	switch server := e.Server(); e.Kind {
	case cache.BehindBuffer:
		l.put(&entry.unsaved[server], e)
	case cache.BehindLost:
		l.drop(&entry.unsaved[server], e)
	case cache.L1Set:
		entry.InL1 = true
		l.cache(&entry.l1[server], e)
	case cache.L1Miss:
		if entry.l1[server].last().Value != Blank {
			l.drop(&entry.l1[server], e)
		}
	default:
		l.drop(&entry.l1[server], e)
	}
}

func (l *Ledger) emptyL1(server int, e *Event) {
	for _, entry := range l.entries {
		l.drop(&entry.l1[server], e)
	}
}

func (h history) last() Copy {
	if len(h) == 0 {
		return Copy{}
	}
	return h[len(h)-1].Copy
}

func (l *Ledger) put(h *history, e *Event) {
	l.add(h, change{e.seq, Copy{Value: e.Value, Since: e.At, Cause: e.Kind}})
}

func (l *Ledger) cache(h *history, e *Event) {
	l.add(h, change{e.seq, Copy{Value: cmp.Or(e.Value, Blank), Since: e.At, Expires: e.At + e.TTL, Cause: e.Kind}})
}

func (l *Ledger) drop(h *history, e *Event) {
	if h.last().Value != "" {
		l.add(h, change{e.seq, Copy{Since: e.At, Cause: e.Kind}})
	}
}

func (l *Ledger) add(h *history, c change) {
	if n := len(*h); n > 1 && (*h)[n-1].seq/l.grain == c.seq/l.grain {
		(*h)[n-1] = c
		return
	}
	*h = append(*h, c)
	l.changes++
}

// coarsen makes the grain larger until the changes take half of their room.
func (l *Ledger) coarsen() {
	for l.changes > mostChanges/2 {
		l.grain = min(2*l.grain, presentOnly)
		l.changes = 0
		for _, entry := range l.entries {
			l.rewrite(&entry.redis)
			l.rewrite(&entry.backup)
			l.rewrite(&entry.stranded)
			for server := range NamedServers {
				l.rewrite(&entry.l1[server])
				l.rewrite(&entry.unsaved[server])
			}
		}
		for _, s := range l.subjects {
			l.rewrite(&s.committed)
			l.rewrite(&s.replica)
		}
		if l.grain == presentOnly {
			return
		}
	}
}

// presentOnly is a grain at which a history is its first change and its latest.
const presentOnly = 1 << 60

func (l *Ledger) rewrite(h *history) {
	old := *h
	*h = nil
	for _, c := range old {
		l.add(h, c)
	}
}

// CompareEntries puts rows first, by id, and then other keys by name.
func CompareEntries(a, b *Entry) int {
	const others = 1 << 63
	return cmp.Or(cmp.Compare(min(a.rank, others), min(b.rank, others)), cmp.Compare(len(a.Key), len(b.Key)), cmp.Compare(a.Key, b.Key))
}

// Within says whether a ledger with some stride would follow the key.
func (e *Entry) Within(stride int) bool { return e.rank%uint64(stride) == 0 }

// Entries is the keys that are followed, in order.
func (l *Ledger) Entries() []*Entry {
	if l.sorted == nil {
		l.sorted = slices.SortedFunc(maps.Values(l.entries), CompareEntries)
	}
	return l.sorted
}
