package cache

import (
	"context"
	"sync"
)

// missedDeletes stands where the breaker does, and keeps the gate shut until
// Redis has had every delete that it missed. The list is in this server's
// memory: other servers do not wait for it, and a restart loses it.
type missedDeletes struct {
	breaker
	redis *redisTier

	mu        sync.Mutex
	owed      debts
	replaying bool
}

func (m *missedDeletes) allow(ctx context.Context) bool {
	switch m.claim() {
	case otherReplaying:
		m.redis.rt.note(ctx, ReplayWait, "")
		return false // skip Redis
	case yourTurn: // pay up first
		if !m.catchUp(ctx) {
			return false
		}
	}
	return m.breaker.allow(ctx)
}

// catchUp replays on no caller's context. A long list would outlast every
// caller's deadline, and the gate would never open.
func (m *missedDeletes) catchUp(ctx context.Context) bool {
	if !m.breaker.allow(ctx) {
		m.stop()
		return false
	}
	done := false
	left := m.redis.rt.detach(ctx, func(job context.Context) {
		done = m.replayAll(job)
	})
	return left == nil && done
}

// replayAll begins with the breaker's leave for its first delete.
func (m *missedDeletes) replayAll(ctx context.Context) bool {
	for m.replay(ctx, m.next()) {
		if m.finish() {
			return true
		}
		if !m.breaker.allow(ctx) {
			break
		}
	}
	m.stop()
	return false
}

func (m *missedDeletes) replay(ctx context.Context, t target) bool {
	m.redis.rt.note(ctx, ReplayDelete, t.key)
	err := m.redis.remove(ctx, t)
	if err == nil {
		err = m.redis.publish(ctx, t)
	}
	m.breaker.record(ctx, err)
	if err != nil {
		m.list(t) // still owed
	}
	return err == nil
}

// add does nothing on a nil list, which is how a delete is lost.
func (m *missedDeletes) add(ctx context.Context, t target) {
	if m == nil || !m.hasRoomFor(t) {
		return
	}
	m.list(t)
	m.redis.rt.note(ctx, ReplayQueue, t.key)
}

func (m *missedDeletes) hasRoomFor(t target) bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.owed.hasRoomFor(t)
}

func (m *missedDeletes) list(t target) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.owed.add(t)
	if m.owed.len() > mostMissed && isNamespace(m.redis.prefix) {
		m.owed = debts{}
		m.owed.add(everything)
	}
}

func (m *missedDeletes) outstanding() bool {
	if m == nil {
		return false
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.replaying || m.owed.len() > 0
}

type replayState int

const (
	caughtUp replayState = iota
	otherReplaying
	yourTurn
)

// claim makes its caller the one that replays, if any must.
func (m *missedDeletes) claim() replayState {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.replaying {
		return otherReplaying
	}
	if m.owed.len() == 0 {
		return caughtUp
	}
	m.replaying = true
	return yourTurn
}

func (m *missedDeletes) next() target {
	m.mu.Lock()
	defer m.mu.Unlock()
	t := m.owed.takeOldest()
	m.redis.rt.Saw(uint64(t.version))
	return t
}

// finish ends the replay if nothing is owed, and says whether it did.
func (m *missedDeletes) finish() bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.replaying = m.owed.len() > 0
	return !m.replaying
}

func (m *missedDeletes) stop() {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.replaying = false
}
