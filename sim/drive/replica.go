package drive

import (
	"cmp"

	"cachelab/sim/backend"
)

// AddReplica has reads served by a copy of the tables that gets each commit only
// at [Store.Replicate]. It comes before any write.
func (s *Store) AddReplica() { s.replica = NewStore(s.config) }

// Replicate gives the replica the oldest commit that it lacks, and returns what that changed.
func (s *Store) Replicate() []backend.Change {
	s.mu.Lock()
	defer s.mu.Unlock()
	apply := s.backlog[0]
	s.backlog = s.backlog[1:]
	changes, _ := apply(s.replica) // it succeeded on the same tables
	return changes
}

func (s *Store) commit(apply edit) ([]backend.Change, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	changes, err := apply(s)
	if err == nil && s.replica != nil {
		s.backlog = append(s.backlog, apply)
	}
	return changes, err
}

// view lends the tables that serve reads. It lends them to one at a time, since a listing may build an index.
func (s *Store) view(read func(*Store)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	read(cmp.Or(s.replica, s))
}
