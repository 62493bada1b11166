package sandbox

import (
	"fmt"

	"cachelab/sim/backend"
	"cachelab/sim/scenario"
)

// WithOtherNodes is the tape with the next of one node, a primary with a replica, and three such shards.
// They are there from the start, so the run has to be played again.
func (s *Session) WithOtherNodes() (Tape, error) {
	next := backend.Topology{Shards: 1}
	switch now := s.present.Redis.Topology; {
	case now == next:
		next.Replicas = 1
	case now.Shards == 1:
		next = backend.Topology{Shards: 3, Replicas: 1}
	}
	act := Act{Mark: "N"}
	for _, setting := range []string{fmt.Sprint("redis.shards=", next.Shards), fmt.Sprint("redis.replicas=", next.Replicas)} {
		override, err := scenario.ParseOverride("", setting)
		if err != nil {
			return s.Tape, err
		}
		act.fromTheStart = append(act.fromTheStart, override)
	}
	tape := s.Tape.With(act)
	_, err := tape.Scenario()
	return tape, err
}
