package backend

import (
	"fmt"
	"io"
	"iter"
	"maps"
	"slices"
	"time"

	"cachelab/sim/sched"
)

// Ageless is an embedded Redis for the explorer. No key expires in it, it can be
// looked into, and it can be made as new.
type Ageless struct {
	*Redis
	keepers []*timekeeper // all that it has made
}

// NewAgeless runs each distinct Lua call only once, unless scripts are to run afresh.
func NewAgeless(env sched.Environment, runScriptsAfresh bool) *Ageless {
	a := &Ageless{Redis: newRedis(Prefix, env)}
	a.timeless = true
	a.now = func() time.Duration { return 0 }
	effects := map[string]scriptEffect{}
	a.newNode = func() (node, error) {
		if used := len(a.nodes); used < len(a.keepers) {
			return a.keepers[used], nil
		}
		embedded, err := newEmbeddedStore()
		if err != nil {
			return nil, err
		}
		var s store = memoStore{embedded, effects}
		if runScriptsAfresh {
			s = embedded
		}
		keeper := newTimekeeper(s, a.now)
		a.keepers = append(a.keepers, keeper)
		return keeper, nil
	}
	return a
}

// Reset empties it and ends its faults. Configure must follow.
func (a *Ageless) Reset() {
	for _, keeper := range a.keepers {
		for _, key := range keeper.keys() { // cheaper than a flush, for a handful
			keeper.store.remove(key)
		}
		keeper.deadlines = newDeadlines()
	}
	a.nodes = a.nodes[:0]
	a.state = state{}
}

// find is the name of a key as events give it. A learner's own code has no tags put in for it.
func (a *Ageless) find(key string) (name string) {
	if a.Peek(key) != "" {
		return a.Prefix + key
	}
	return a.nameOfKey(key)
}

// Value is Peek for a key as events name it.
func (a *Ageless) Value(key string) string {
	name := a.find(key)
	_, value := a.holderOf(name).primary.look(name)
	return value
}

// ExpireKey ends a key's TTL, on its primary and so on its replicas. It is as events name it.
func (a *Ageless) ExpireKey(key string) {
	name := a.find(key)
	sh := a.holderOf(name)
	_, value := sh.primary.look(name)
	sh.recency.Remove(name)
	for _, n := range append([]node{sh.primary}, sh.replicas...) {
		if _, copied := n.look(name); copied == value {
			n.expire(name)
		}
	}
	for _, c := range sh.stream {
		for i, k := range c.keys {
			if k.name == name && k.value == value {
				c.keys[i] = keyState{name: name}
			}
		}
	}
}

// Values is those of every key on every primary.
func (a *Ageless) Values() iter.Seq[string] {
	return func(yield func(string) bool) {
		for _, sh := range a.shards {
			for _, key := range sh.primary.keys() {
				if _, value := sh.primary.look(key); !yield(value) {
					return
				}
			}
		}
	}
}

// DropDelete makes the next command that deletes a row fail.
func (a *Ageless) DropDelete() { a.faults.dropDelete = true }

func (a *Ageless) WillDropDelete() bool { return a.faults.dropDelete }

// WriteState gives the faults, and each key with its value as name shows it.
func (a *Ageless) WriteState(w io.Writer, name func(value string) string) {
	fmt.Fprintln(w, a.faults.scoped, a.faults.dropDelete)
	write := func(k keyState) { fmt.Fprintf(w, "%q %q %q %d\n", k.name, name(k.value), k.members, a.left(k)) }
	for _, sh := range a.shards {
		for _, key := range sh.primary.keys() {
			write(a.stateOf(sh.primary, key))
		}
		io.WriteString(w, "|")
		if sh.dead {
			io.WriteString(w, "dead")
		}
		if !a.config.FollowsKeys() {
			continue
		}
		for _, replica := range sh.replicas[:min(1, len(sh.replicas))] { // they are all alike
			for _, key := range replica.keys() {
				write(a.stateOf(replica, key))
			}
		}
		for _, c := range sh.stream {
			fmt.Fprintln(w, "on its way", len(c.acks))
			for _, k := range c.keys {
				write(k)
			}
		}
		fmt.Fprintf(w, "%v %q\n", sh.shipping, sh.recency.Order())
		for _, key := range slices.Sorted(maps.Keys(sh.unsaved)) {
			write(sh.unsaved[key])
		}
	}
}
