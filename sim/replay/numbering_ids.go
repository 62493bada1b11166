package replay

import (
	"math/bits"
	"slices"
	"strconv"

	"cachelab/sim/evict"
)

// idNumbering is the numbering of keys that are 64-bit numbers. A slot holds all of one, so a look-up is one load.
type idNumbering struct {
	slots  []idSlot
	shift  uint
	count  int
	warmth uint32
}

type idSlot struct {
	low, high uint32 // a uint64 would pad the slot to 16 bytes
	number    uint32 // from 1; 0 is an empty slot
}

func (s idSlot) id() uint64 { return uint64(s.high)<<32 | uint64(s.low) }

func newIDNumbering() *idNumbering {
	const sizeBits = 10
	return &idNumbering{slots: make([]idSlot, 1<<sizeBits), shift: 64 - sizeBits}
}

// home takes the top bits of a hash, so that doubling the table keeps the slots in order.
func (n *idNumbering) home(id uint64) int {
	high, low := bits.Mul64(id, 0x9e3779b97f4a7c15)
	return int((high ^ low) * 0xbf58476d1ce4e5b9 >> (n.shift & 63))
}

func (n *idNumbering) number(b *batch) error {
	keys := b.keys // b may share a line of the CPU's cache with a batch that is being packed
	for ids := range slices.Chunk(b.ids, stride) {
		n.makeRoom(len(ids))
		var homes [stride]int
		for i, id := range ids {
			homes[i] = n.home(id)
		}
		sum := uint32(0)
		for _, home := range &homes {
			sum += n.slots[home].number
		}
		n.warmth = sum
		for i, id := range ids {
			slot := n.find(id, homes[i])
			if slot.number == 0 {
				n.count++
				*slot = idSlot{low: uint32(id), high: uint32(id >> 32), number: uint32(n.count)}
			}
			keys = append(keys, evict.Key(slot.number-1))
		}
	}
	b.keys = keys
	b.known = n.count
	return nil
}

// find gives an id's slot, or the empty one that it would take.
func (n *idNumbering) find(id uint64, i int) *idSlot {
	for n.slots[i].id() != id && n.slots[i].number != 0 {
		i = (i + 1) & (len(n.slots) - 1)
	}
	return &n.slots[i]
}

func (n *idNumbering) makeRoom(more int) {
	if 2*(n.count+more) <= len(n.slots) {
		return
	}
	old := n.slots
	n.slots = make([]idSlot, 2*len(old))
	n.shift--
	for _, slot := range old {
		if slot.number != 0 {
			*n.find(slot.id(), n.home(slot.id())) = slot
		}
	}
}

func (n *idNumbering) name(k evict.Key) string {
	i := slices.IndexFunc(n.slots, func(s idSlot) bool { return s.number == uint32(k)+1 })
	return strconv.FormatUint(n.slots[i].id(), 10)
}
