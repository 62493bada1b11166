package backend

import (
	"cmp"
	"errors"
	"sort"
	"strings"

	"cachelab/sim/trace"
)

// What a picture asks of the nodes. None of it does anything that is due, so any Hook may call it.

// Shard is the present of one, from 1.
func (r *Redis) Shard(number int) trace.ShardStatus {
	r.mu.Lock()
	defer r.mu.Unlock()
	sh := r.shards[number-1]
	status := trace.ShardStatus{
		Dead: sh.dead, Replicas: len(sh.replicas), OnTheirWay: len(sh.stream), Coming: r.someOnTheirWay(sh),
		Disk: r.config.medium(), Unsaved: len(sh.unsaved),
	}
	if sh.election != nil {
		status.TakeoverAt = sh.election.ends
	}
	if sh.split != nil {
		status.CutOff, status.CutOffWith = true, sh.split.server
		status.TwoPrimaries = sh.split.stranded != nil
	}
	return status
}

// someOnTheirWay is all of a few commands. Of many it is the first in each stretch of time, so that one stays chosen until it arrives.
func (r *Redis) someOnTheirWay(sh *shard) (some []trace.Command) {
	const most = 8
	lag := r.config.ReplicaLag
	stretch := max(lag/most, 1)
	for i := 0; i < len(sh.stream) && len(some) <= most; {
		c := sh.stream[i]
		told := r.eventOf(trace.RedisReplicate, sh, c)
		some = append(some, trace.Command{Key: told.Key, Value: told.Value, Sent: c.sent, Due: c.sent + lag})
		if i++; len(sh.stream) > most {
			i = sort.Search(len(sh.stream), func(n int) bool { return sh.stream[n].sent/stretch > c.sent/stretch })
		}
	}
	return some
}

// ShardOfKey is the shard, from 1, that has a key or would be given it. The key is as events name it.
func (r *Redis) ShardOfKey(key string) int {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.holderOf(r.nameOfKey(key)).number
}

// Copies is what the other nodes of a key's shard have of it.
func (r *Redis) Copies(key string) (copies trace.Copies) {
	r.mu.Lock()
	defer r.mu.Unlock()
	name := r.nameOfKey(key)
	sh := r.holderOf(name)
	saved, changed := sh.unsaved[name]
	switch {
	case len(sh.replicas) > 0:
		copies.Backup = r.copyOf(r.stateOf(sh.replicas[0], name))
	case changed:
		copies.Backup = r.copyOf(saved)
	case r.config.Persists():
		copies.Backup = r.copyOf(r.stateOf(sh.primary, name))
	}
	if sh.split != nil && sh.split.stranded != nil {
		copies.Stranded = r.copyOf(r.stateOf(sh.split.stranded, name))
	}
	return copies
}

func (r *Redis) copyOf(k keyState) trace.Copy {
	if r.left(k) == 0 {
		return trace.Copy{}
	}
	return trace.Copy{Value: cmp.Or(k.value, trace.Blank), Expires: min(k.expires, trace.Forever)}
}

// FollowsKeys is that of the settings in force.
func (r *Redis) FollowsKeys() bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.config.FollowsKeys()
}

// ReasonFor is why a call failed, as trace.Event.Reason gives it.
func ReasonFor(err error) string {
	switch {
	case errors.Is(err, ErrRedisTimeout):
		return trace.TimedOut
	case errors.Is(err, ErrNotReplicated):
		return trace.NotReplicated
	}
	for _, refusal := range []error{ErrReadOnly, ErrNoReplicas, ErrCrossSlot, ErrTryAgain, ErrClusterDown} {
		if errors.Is(err, refusal) {
			code, _, _ := strings.Cut(refusal.Error(), " ")
			return code
		}
	}
	return ""
}
