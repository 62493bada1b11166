package trace

import (
	"time"

	"cachelab/sim/cache"
)

// Copies is what the other nodes of a key's shard have of it. Only Value and Expires are set.
type Copies struct {
	Backup   Copy // a replica's or, with none, the disk's
	Stranded Copy // that of a primary which has been replaced, and does not know
}

// home is the shard that a key belongs to, from an event on.
type home struct{ seq, shard int }

// noteNodes follows which shard each key is on or, if there is one shard, what its other nodes have.
func (l *Ledger) noteNodes(e *Event, redis *RedisState) {
	switch {
	case len(redis.Shards) > 1:
		l.noteHomes(e)
	case len(redis.Shards) == 1 && (e.mayChangeNodes() || e.Kind == RedisFlush || e.Kind == SettingsChange || e.Kind == ConsoleCommand):
		l.noteCopies(e, redis.Shards[0])
	}
}

func (l *Ledger) noteHomes(e *Event) {
	if e.Kind == RedisMigrate || e.Kind == RedisHandOver {
		for _, entry := range l.entries {
			l.findHome(entry, e)
		}
	} else if entry := l.entries[e.Key]; entry != nil && (entry.homes == nil || e.mayChangeNodes()) {
		l.findHome(entry, e)
	}
}

func (l *Ledger) findHome(entry *Entry, e *Event) {
	shard := l.system.ShardOfKey(entry.Key)
	if n := len(entry.homes); n == 0 || entry.homes[n-1].shard != shard {
		entry.homes = append(entry.homes, home{e.seq, shard})
	}
}

// noteCopies asks the nodes, since one event may stand for a change to several keys.
// It looks again at a key until its shard has nothing left to send or to save.
func (l *Ledger) noteCopies(e *Event, sh *Shard) {
	const few = 16
	switch e.Kind {
	case RedisPromote, RedisDemote, RedisRestart, RedisFlush, SettingsChange, ConsoleCommand:
		for _, entry := range l.entries {
			l.unsettled[entry] = true
		}
	case RedisSave:
	default:
		if entry := l.entries[e.Key]; entry != nil {
			l.unsettled[entry] = true
			l.lookAtCopies(entry, e)
		}
		if len(l.unsettled) > few && !sh.isSettled() {
			return
		}
	}
	for entry := range l.unsettled {
		l.lookAtCopies(entry, e)
	}
	if sh.isSettled() && len(l.unsettled) > 0 {
		l.unsettled = map[*Entry]bool{}
	}
}

func (l *Ledger) lookAtCopies(entry *Entry, e *Event) {
	copies := l.system.Copies(entry.Key)
	l.restate(&entry.backup, copies.Backup, e)
	l.restate(&entry.stranded, copies.Stranded, e)
}

func (l *Ledger) restate(h *history, c Copy, e *Event) {
	was := h.last().at(e.At + time.Nanosecond)
	if was.Value == c.Value && (c.Value == "" || was.Expires == c.Expires) {
		return
	}
	c.Since, c.Cause = e.At, cache.RedisSet
	if c.Value == "" {
		c.Cause = cache.RedisDelete
	}
	l.add(h, change{e.seq, c})
}

// Backup is a replica's copy of a key or, with no replica, the disk's. It is known only if there is one shard.
func (h Holdings) Backup(key string, now time.Duration) Copy {
	c, _ := h.latest(h.of(key).backup)
	return c.at(now)
}

// Stranded is the same of a primary that has been replaced, and does not know.
func (h Holdings) Stranded(key string, now time.Duration) Copy {
	c, _ := h.latest(h.of(key).stranded)
	return c.at(now)
}

// Shard is the one, from 1, that has a key or would be given it. It is 0 unless there are several.
func (h Holdings) Shard(key string) (shard int) {
	for i, home := range h.of(key).homes {
		if i == 0 || home.seq <= h.seq {
			shard = home.shard
		}
	}
	return shard
}
