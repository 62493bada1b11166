package backend

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/alicebob/miniredis/v2"
	"github.com/alicebob/miniredis/v2/server"
	"github.com/cespare/xxhash/v2"

	"cachelab/sim/cache"
	"cachelab/sim/trace"
)

// scanner gives SCAN its pages: miniredis ignores COUNT and returns all at once.
// As in Redis, keys come in hash order, COUNT applies before MATCH, and a key
// that exists for the whole scan is returned.
type scanner struct {
	space  keyspace
	prefix string // the run's, which must have no say in the order

	mu    sync.Mutex
	slots []slot // the keyspace when the latest scan began

	// A script's SET comes here with miniredis locked, while a page holds mu and
	// waits for miniredis. So this has a lock of its own, never held across a call.
	freshMu  sync.Mutex
	fresh    []string // keys set since the latest page
	complete bool     // fresh has every one of them
}

// keyspace is what a scanner pages through.
type keyspace interface {
	keys() []string
	// remaining is those of some keys that still exist.
	remaining(keys []string) []string
}

type embeddedKeys struct{ mini *miniredis.Miniredis }

func (e embeddedKeys) keys() []string { return e.mini.Keys() }

func (e embeddedKeys) remaining(keys []string) []string {
	return slices.DeleteFunc(keys, func(key string) bool { return !e.mini.Exists(key) })
}

// A cursor is a slot's position, so it outlives the snapshot that it came from.
type slot struct {
	position uint64
	key      string
}

// slotOf leaves out any hash tag of the cache's own, so that a scan goes the same way with tags or without.
func slotOf(key string) slot {
	name := key
	if rest, ours := strings.CutPrefix(key, Prefix); ours && strings.Contains(rest, "{") {
		name = Prefix + cache.Untagged(Prefix, rest)
	}
	return slot{xxhash.Sum64String(name) >> 32, key}
}

func (a slot) compare(b slot) int {
	return cmp.Or(cmp.Compare(a.position, b.position), cmp.Compare(a.key, b.key))
}

func (s *scanner) intercept(peer *server.Peer, command string, args ...string) bool {
	switch {
	case command == "SET" && len(args) > 0:
		s.noteSet(args[0])
		return false
	case command == "KEYS" && len(args) == 1:
		peer.WriteStrings(slices.DeleteFunc(s.space.keys(), func(key string) bool { return !MatchGlob(args[0], key) }))
		return true
	case command != "SCAN":
		return false
	}
	cursor, glob, count, ok := parseScan(args)
	if !ok {
		peer.WriteError("ERR syntax error")
		return true
	}
	keys, next := s.page(cursor, glob, count)
	peer.WriteLen(2)
	peer.WriteBulk(strconv.FormatUint(next, 10))
	peer.WriteStrings(keys)
	return true
}

// noteSet lets a scan in progress find a new key that lies ahead of its cursor.
func (s *scanner) noteSet(key string) {
	const mostFresh = 1024 // beyond which a new snapshot is cheaper
	s.freshMu.Lock()
	defer s.freshMu.Unlock()
	if s.complete = s.complete && len(s.fresh) < mostFresh; s.complete {
		s.fresh = append(s.fresh, key)
	}
}

func (s *scanner) takeFresh() (keys []string, complete bool) {
	s.freshMu.Lock()
	defer s.freshMu.Unlock()
	keys, complete = s.fresh, s.complete
	s.fresh, s.complete = nil, true
	return keys, complete
}

func parseScan(args []string) (cursor uint64, glob string, count int, ok bool) {
	if len(args)%2 != 1 {
		return 0, "", 0, false
	}
	cursor, err := strconv.ParseUint(args[0], 10, 64)
	glob, count = "*", 10
	for i := 1; i < len(args) && err == nil; i += 2 {
		switch strings.ToUpper(args[i]) {
		case "MATCH":
			glob = args[i+1]
		case "COUNT":
			count, err = strconv.Atoi(args[i+1])
		default:
			return 0, "", 0, false
		}
	}
	return cursor, glob, count, err == nil && count > 0
}

func (s *scanner) page(cursor uint64, glob string, count int) (keys []string, next uint64) {
	s.mu.Lock()
	defer s.mu.Unlock()
	fresh, complete := s.takeFresh()
	if cursor == 0 || !complete {
		s.slots = s.sortedSlots()
	}
	for _, key := range fresh {
		placed := s.place(key)
		if i, listed := slices.BinarySearchFunc(s.slots, placed, slot.compare); !listed {
			s.slots = slices.Insert(s.slots, i, placed)
		}
	}
	first, _ := slices.BinarySearchFunc(s.slots, cursor, func(at slot, cursor uint64) int {
		return cmp.Compare(at.position, cursor)
	})
	rest := s.slots[first:]
	for i, at := range rest {
		// Keys that share a position share a page, like a bucket's keys in Redis.
		if i >= count && at.position != rest[i-1].position {
			return s.space.remaining(keys), at.position
		}
		if MatchGlob(glob, at.key) {
			keys = append(keys, at.key)
		}
	}
	return s.space.remaining(keys), 0
}

func (s *scanner) place(key string) slot {
	if s.prefix == Prefix {
		return slotOf(key)
	}
	return slot{slotOf(strings.ReplaceAll(key, s.prefix, Prefix)).position, key}
}

func (s *scanner) sortedSlots() []slot {
	slots := []slot{}
	for _, key := range s.space.keys() {
		slots = append(slots, s.place(key))
	}
	slices.SortFunc(slots, slot.compare)
	return slots
}

// SlotOf places one of a run's keys for a scan for glob. Both are without their prefix.
func SlotOf(key, glob string) trace.Slot {
	placed := trace.Slot{Position: uint32(slotOf(Prefix + key).position)}
	if MatchGlob(glob, key) {
		placed.Key = key
	}
	return placed
}

// Keyspace is SlotOf for every key.
func (r *Redis) Keyspace(glob string) []trace.Slot {
	var slots []trace.Slot
	r.lock()
	defer r.unlock()
	for _, sh := range r.shards {
		for _, key := range r.keysOn(sh) {
			slots = append(slots, SlotOf(strings.TrimPrefix(key, r.Prefix), glob))
		}
	}
	return slots
}
