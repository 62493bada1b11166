package replay

import (
	"slices"
	"time"

	"cachelab/sim/evict"
)

// ledger counts the misses of evict.FIFO or evict.LRU in bytes or with a TTL. Where a simulation relinks two lists, it
// appends to two slices and strikes out what has gone, so that the next to leave or expire is the first that stands.
type ledger struct {
	tally
	run
	hitsRenew bool
	largest   []int // size by key, if the capacity is in bytes

	placeOf               []place  // by key
	uses                  []uint32 // places in fills, in order of eviction; 0 is struck out
	fills                 []fill   // in order of expiry
	oldestUse, oldestFill int      // all before these are struck out
	len, used             int
	warmth                uint32
}

// place is 0 in both if the key is not cached.
type place struct{ use, fill uint32 }

type fill struct {
	key  evict.Key // None is struck out
	size int
	end  time.Duration
}

func newLedger(one run, counts *census) *ledger {
	return &ledger{
		run: one, hitsRenew: one.policy == "lru", largest: counts.largest,
		uses: []uint32{0}, fills: []fill{{key: evict.None}},
	}
}

func (l *ledger) replay(b *block) {
	l.placeOf = lengthened(l.placeOf, b.known)
	l.compact()
	for i, k := range b.keys {
		if i%stride == 0 {
			l.warm(b.keys[i:min(i+stride, len(b.keys))])
		}
		if l.ttl > 0 && (i == 0 || b.times[i] != b.times[i-1]) {
			l.expire(b.times[i])
		}
		switch {
		case k == evict.None:
		case b.removes(i):
			l.remove(k)
		case l.placeOf[k].fill == 0:
			l.miss(b, i)
		case l.hitsRenew:
			l.renew(&l.placeOf[k])
		}
	}
}

// warm is as evict.Prefetch.
func (l *ledger) warm(keys []evict.Key) {
	sum := uint32(0)
	for _, k := range keys {
		if k != evict.None {
			sum += l.placeOf[k].use
		}
	}
	l.warmth = sum
}

func (l *ledger) renew(at *place) {
	l.uses[at.use] = 0
	at.use = uint32(len(l.uses))
	l.uses = append(l.uses, at.fill)
}

func (l *ledger) miss(b *block, i int) {
	entry := fill{key: b.keys[i], size: b.entrySize(i, l.largest)}
	if entry.size > l.capacity {
		l.add(b, i, b.count(i))
		return
	}
	if l.ttl > 0 {
		entry.end = b.times[i] + l.ttl
	}
	l.add(b, i, 1)
	for l.used+entry.size > l.capacity {
		l.evict()
	}
	at := &l.placeOf[entry.key]
	at.fill = uint32(len(l.fills))
	l.renew(at)
	l.fills = append(l.fills, entry)
	l.used += entry.size
	l.len++
}

func (l *ledger) evict() {
	for l.uses[l.oldestUse] == 0 {
		l.oldestUse++
	}
	l.strike(place{use: uint32(l.oldestUse), fill: l.uses[l.oldestUse]})
}

func (l *ledger) expire(now time.Duration) {
	for ; l.oldestFill < len(l.fills) && l.fills[l.oldestFill].end <= now; l.oldestFill++ {
		if k := l.fills[l.oldestFill].key; k != evict.None {
			l.remove(k)
		}
	}
}

func (l *ledger) remove(k evict.Key) {
	if at := l.placeOf[k]; at.fill != 0 {
		l.strike(at)
	}
}

func (l *ledger) strike(at place) {
	entry := &l.fills[at.fill]
	l.placeOf[entry.key] = place{}
	l.uses[at.use] = 0
	entry.key = evict.None
	l.used -= entry.size
	l.len--
}

// compact drops what is struck out once that is most, so that memory follows the keys and not the reads.
func (l *ledger) compact() {
	const usesPerEntry, fillsPerEntry = 8, 4 // so that this is rare
	if len(l.uses) <= usesPerEntry*l.len && len(l.fills) <= fillsPerEntry*l.len {
		return
	}
	l.uses = slices.Insert(slices.DeleteFunc(l.uses, func(fill uint32) bool { return fill == 0 }), 0, 0)
	for use := 1; use < len(l.uses); use++ {
		l.placeOf[l.fills[l.uses[use]].key].use = uint32(use)
	}
	kept := l.fills[:1]
	for _, entry := range l.fills {
		if entry.key != evict.None {
			at := &l.placeOf[entry.key]
			at.fill = uint32(len(kept))
			l.uses[at.use] = at.fill
			kept = append(kept, entry)
		}
	}
	l.fills = kept
	l.oldestUse, l.oldestFill = 0, 0
}
