package backend

// Holds counts what takes memory in Redis, and on the way to it.
type Holds struct {
	Keys     int // with a TTL, on all nodes
	Unsaved  int // keys of which a disk has an older state
	Changes  int // on their way to replicas
	Members  int // of the collections in those changes
	Deleting int // keys in DELs that have yet to be answered
}

func (r *Redis) Holds() Holds {
	r.mu.Lock()
	defer r.mu.Unlock()
	h := Holds{Deleting: int(r.deleting.Load())}
	for _, n := range r.nodes {
		h.Keys += n.size()
	}
	for _, sh := range r.shards {
		h.Unsaved += len(sh.unsaved)
		h.Changes += len(sh.stream)
		if n := len(sh.stream); n > 0 {
			h.Members += sh.stream[n-1].membersThrough - sh.stream[0].membersThrough
		}
	}
	return h
}
