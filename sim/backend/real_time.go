package backend

import (
	"context"
	"iter"
	"slices"
	"time"

	"github.com/redis/go-redis/v9"
)

// RealTime is how a run on the wall clock uses a real server, whose own clock then ends the TTLs.
type RealTime struct {
	Connections int
	// Channel, if set, is subscribed to under the run's prefix.
	Channel string
	// Stop must end the run's context. It is given the first real failure.
	Stop context.CancelCauseFunc
}

// In returns the same server, to be used in real time.
func (a Address) In(realTime RealTime) *Address {
	a.realTime = &realTime
	return &a
}

// realServer keeps its own time, so the run knows of no deadlines.
type realServer struct {
	*remote
	run         context.Context
	heard       chan struct{}
	unsubscribe func()
}

func connectInRealTime(run context.Context, a *Address) (*realServer, error) {
	remote, err := connect(run, a, a.realTime.Connections)
	if err != nil {
		return nil, err
	}
	remote.failed = a.realTime.Stop
	s := &realServer{remote: remote, run: run, heard: make(chan struct{}), unsubscribe: func() {}}
	if a.realTime.Channel == "" {
		return s, nil
	}
	if s.unsubscribe, err = remote.subscribe(remote.prefix+a.realTime.Channel, s.hear); err != nil {
		remote.close()
		return nil, err
	}
	return s, nil
}

func (s *realServer) hear() {
	select {
	case s.heard <- struct{}{}:
	case <-s.run.Done():
	}
}

// send returns from a PUBLISH once a message has come back, so that none is delivered sooner than the server would.
func (s *realServer) send(cmds ...redis.Cmder) error {
	if s.run.Err() != nil {
		return context.Cause(s.run)
	}
	err := s.roundTrip(nil, cmds, lifespan{given: func(string, time.Duration) {}})
	for _, cmd := range cmds {
		if cmd.Name() == "publish" {
			select {
			case <-s.heard:
			case <-s.run.Done():
			}
		}
	}
	return err
}

func (s *realServer) putAll(entries iter.Seq[Entry]) error {
	var batch []redis.Cmder
	for e := range entries {
		batch = append(batch, redis.NewStatusCmd(s.run, "set", e.Key, e.Value, "px", e.TTL.Milliseconds()))
		if len(batch) == batchSize {
			if err := s.send(batch...); err != nil {
				return err
			}
			batch = nil
		}
	}
	return s.send(batch...)
}

func (s *realServer) keys() []string                       { return s.matching(s.prefix + "*") }
func (s *realServer) put(e Entry) error                    { return s.putAll(slices.Values([]Entry{e})) }
func (s *realServer) look(key string) (kind, value string) { return lookThrough(s.send, key) }
func (s *realServer) nextDeadline() (deadline, bool)       { return deadline{}, false }
func (s *realServer) expire(string)                        {}
func (s *realServer) deadlineOf(string) time.Duration      { return never }
func (s *realServer) size() int                            { return 0 }

func (s *realServer) close() {
	s.unsubscribe()
	s.remote.close()
}
