package replay

import (
	"math/bits"
	"slices"

	"cachelab/sim/evict"
)

// stamps counts the misses of evict.FIFO or evict.LRU, in entries with no TTL, and is several times as fast because it needs no
// list. Each fill, and in LRU each hit, gives its key the next stamp. A key is cached until the oldest stamp passes its own.
type stamps struct {
	tally
	hitsRenew     bool
	stampOf       []uint32 // by key; 0 is none
	held          []uint64 // a bit for the stamp of each cached key
	oldest, next  uint32   // every bit is from the one, and below the other
	len, capacity int
	warmth        uint32
}

func newStamps(one run) *stamps {
	return &stamps{hitsRenew: one.policy == "lru", capacity: one.capacity, oldest: 1, next: 1}
}

func (s *stamps) replay(b *block) {
	s.stampOf = lengthened(s.stampOf, b.known)
	if int(s.next)+len(b.keys) > 64*len(s.held) {
		s.compact(len(b.keys))
	}
	if b.plain() {
		for keys := range slices.Chunk(b.keys, stride) {
			s.warm(keys)
			s.requests += s.misses(keys)
		}
		return
	}
	for i, k := range b.keys {
		if !b.removes(i) {
			s.add(b, i, s.misses(b.keys[i:i+1]))
		} else if k != evict.None {
			s.remove(k)
		}
	}
}

// warm is as evict.Prefetch.
func (s *stamps) warm(keys []evict.Key) {
	sum := uint32(0)
	for _, k := range keys {
		sum += s.stampOf[k]
	}
	s.warmth = sum
}

func (s *stamps) misses(keys []evict.Key) int {
	misses := 0
	for _, k := range keys {
		switch stamp := s.stampOf[k]; {
		case stamp < s.oldest:
			misses++
			s.makeRoom()
		case s.hitsRenew:
			s.flip(stamp)
		default:
			continue
		}
		s.stampOf[k] = s.next
		s.flip(s.next)
		s.next++
	}
	return misses
}

func (s *stamps) flip(stamp uint32) { s.held[stamp>>6] ^= bit(int(stamp)) }

func (s *stamps) makeRoom() {
	if s.len < s.capacity {
		s.len++
		return
	}
	word := s.oldest >> 6
	for s.held[word] == 0 {
		word++
	}
	victim := word<<6 + uint32(bits.TrailingZeros64(s.held[word]))
	s.flip(victim)
	s.oldest = victim + 1
}

func (s *stamps) remove(k evict.Key) {
	if s.stampOf[k] >= s.oldest {
		s.flip(s.stampOf[k])
		s.stampOf[k] = 0
		s.len--
	}
}

// compact numbers the stamps from 1 again, with room for more, so that memory follows the keys and not the reads.
func (s *stamps) compact(more int) {
	const stampsPerKey = 16 // so that this is rare
	before := make([]uint32, len(s.held)+1)
	for i, word := range s.held {
		before[i+1] = before[i] + uint32(bits.OnesCount64(word))
	}
	for k, stamp := range s.stampOf {
		s.stampOf[k] = 0
		if stamp >= s.oldest {
			s.stampOf[k] = 1 + before[stamp>>6] + uint32(bits.OnesCount64(s.held[stamp>>6]&(bit(int(stamp))-1)))
		}
	}
	s.held = make([]uint64, (stampsPerKey*len(s.stampOf)+more)/64+2)
	s.oldest = 1
	for s.next = 1; int(s.next) <= s.len; s.next++ {
		s.flip(s.next)
	}
}
