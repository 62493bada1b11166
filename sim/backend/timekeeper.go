package backend

import (
	"time"

	"github.com/redis/go-redis/v9"
)

// timekeeper is a server whose keys expire on the run's clock. The store's own clock has
// no say, so the deadlines are read off the commands. Its owner removes the keys that are due.
type timekeeper struct {
	now       func() time.Duration
	store     store
	deadlines *deadlines
	gone      int // keys, since the store last shed them
}

func newTimekeeper(s store, now func() time.Duration) *timekeeper {
	return &timekeeper{now: now, store: s, deadlines: newDeadlines()}
}

func (k *timekeeper) nextDeadline() (deadline, bool) { return k.deadlines.next() }

func (k *timekeeper) expire(key string) {
	k.store.remove(key)
	k.deadlines.forget(key)
	k.noteGone(1)
}

// noteGone keeps the store's memory in proportion to the keys that it has, not to all that it has had.
func (k *timekeeper) noteGone(keys int) {
	const few = 30_000
	k.gone += keys
	if k.gone > few+2*k.size() {
		k.gone = 0
		k.store.shed()
	}
}

func (k *timekeeper) send(cmds ...redis.Cmder) error {
	now, before := k.now(), k.size()
	err := k.store.send(cmds...)
	for _, cmd := range cmds {
		if cmd.Err() == nil {
			k.follow(cmd, now)
		}
	}
	k.noteGone(max(0, before-k.size()))
	return err
}

// follow keeps the deadlines in step with a command that has run.
func (k *timekeeper) follow(cmd redis.Cmder, now time.Duration) {
	for _, key := range keysKeepingTTL(cmd) {
		if !k.adoptTTL(key, now) && !k.store.exists(key) {
			k.deadlines.forget(key)
		}
	}
	switch args := cmd.Args(); args[0] {
	case "del", "unlink", "getdel":
		for _, key := range args[1:] {
			k.deadlines.forget(key.(string))
		}
	case "set":
		if nx, ok := cmd.(*redis.BoolCmd); ok && !nx.Val() || keepsTTL(args) {
			return
		}
		if key := args[1].(string); !k.adoptTTL(key, now) {
			k.deadlines.forget(key)
		}
	case "pttl": // in whole milliseconds, so in a key's last it is 0, as on a real server
		if at, ok := k.deadlines.byKey[args[1].(string)]; ok {
			cmd.(*redis.DurationCmd).SetVal(max(0, at-now).Truncate(time.Millisecond))
		}
	}
}

// adoptTTL starts the clock on the TTL that a command has just set, if it set one.
func (k *timekeeper) adoptTTL(key string, now time.Duration) bool {
	ttl := k.store.ttlGiven(key)
	if ttl > 0 {
		k.deadlines.set(key, now+ttl)
	}
	return ttl > 0
}

// keysKeepingTTL is those of a command's keys whose TTL stays as it is, unless the command gives them another.
func keysKeepingTTL(cmd redis.Cmder) []string {
	switch args := cmd.Args(); {
	case args[0] == "expire", args[0] == "pexpire", args[0] == "set" && keepsTTL(args):
		return []string{args[1].(string)}
	}
	return scriptKeys(cmd)
}

func keepsTTL(set []any) bool { return len(set) > 3 && set[3] == "keepttl" }

func (k *timekeeper) put(entry Entry) error {
	if entry.TTL == never {
		k.deadlines.forget(entry.Key)
	} else {
		k.deadlines.set(entry.Key, k.now()+entry.TTL)
	}
	return k.store.put(entry.Key, entry.Value)
}

func (k *timekeeper) look(key string) (kind, value string) { return k.store.look(key) }

func (k *timekeeper) flush() {
	had := k.size()
	k.store.flush()
	k.deadlines = newDeadlines()
	k.noteGone(had)
}

func (k *timekeeper) keys() []string { return k.store.keys() }

func (k *timekeeper) deadlineOf(key string) time.Duration {
	if at, ok := k.deadlines.byKey[key]; ok {
		return at
	}
	return never
}

func (k *timekeeper) size() int { return len(k.deadlines.byKey) }

func (k *timekeeper) err() error { return k.store.err() }

func (k *timekeeper) close() { k.store.close() }
