package backend

import "cachelab/sim/trace"

// Shard is the present of one, from 1, for a picture. It does nothing that is due, so any Hook may call it.
func (r *Redis) Shard(number int) trace.ShardStatus {
	r.mu.Lock()
	defer r.mu.Unlock()
	sh := r.shards[number-1]
	status := trace.ShardStatus{
		Calls: sh.calls, BusyUntil: sh.busyUntil, Dead: sh.dead,
		Replicas: len(sh.replicas), OnTheirWay: len(sh.stream), Unsaved: len(sh.unsaved),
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

// ShardOfKey is the shard, from 1, that has a key or would be given it. The key is as events name it.
func (r *Redis) ShardOfKey(key string) int {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.holderOf(r.nameOfKey(key)).number
}
