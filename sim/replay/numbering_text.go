package replay

import (
	"encoding/binary"

	"cachelab/sim/evict"
	"cachelab/sim/lang"
	"cachelab/sim/replay/accesslog"
)

// textNumbering is the numbering of keys that are text.
type textNumbering struct {
	slots  []slot
	pages  [1 << 32 / pageBytes]*page // one slice would be copied as it grew
	end    uint32                     // the address of the next record
	count  int
	bytes  int    // of all records
	warmth uint32 // keeps the compiler from dropping warm's loads
}

// page holds records, from firstRecord on: for each key its number, its length and its text.
type page [pageBytes]byte

type slot struct {
	hash   uint32
	record uint32 // its address; 0 is an empty slot
}

const (
	recordHead  = 8
	firstRecord = 8 // so that no address is 0
	pageBytes   = 4 * accesslog.MaxLineBytes
)

func newTextNumbering() *textNumbering {
	n := &textNumbering{slots: make([]slot, 1<<10)}
	n.openPage(0)
	return n
}

func (n *textNumbering) openPage(i uint32) {
	n.pages[i] = new(page)
	n.end = i*pageBytes + firstRecord
}

func (n *textNumbering) recordAt(address uint32) []byte {
	return n.pages[address/pageBytes][address%pageBytes:]
}

func (n *textNumbering) number(b *batch) error {
	keys, start := b.keys, uint32(0)
	for i, key := range b.hashed {
		if i%stride == 0 {
			n.warm(b.hashed[i:min(i+stride, len(b.hashed))])
		}
		text := b.text[start:key.end]
		k, free := n.find(text, key.hash)
		if k == evict.None && !b.removes(i) {
			k = n.add(text, key.hash, free)
		}
		keys = append(keys, k)
		start = key.end
		if n.bytes > MaxKeyBytes {
			return lang.Errorf("its distinct keys take more than the limit of %d GiB", MaxKeyBytes>>30)
		}
	}
	b.keys = keys
	b.known = n.count
	return nil
}

func (n *textNumbering) name(k evict.Key) string {
	i := n.end / pageBytes
	for numberOf(n.pages[i][firstRecord:]) > k {
		i--
	}
	record := n.pages[i][firstRecord:]
	for numberOf(record) != k {
		record = record[recordHead+len(textOf(record)):]
	}
	return string(textOf(record))
}

func numberOf(record []byte) evict.Key { return evict.Key(binary.LittleEndian.Uint32(record)) }

func textOf(record []byte) []byte {
	return record[recordHead : recordHead+binary.LittleEndian.Uint32(record[4:])]
}

// warm loads what find is about to need. With no branch to guess, the CPU overlaps the loads.
func (n *textNumbering) warm(keys []hashedKey) {
	mask, sum := uint32(len(n.slots)-1), uint32(0)
	for _, key := range keys {
		sum += n.slots[key.hash&mask].hash
	}
	for _, key := range keys {
		sum += uint32(n.recordAt(n.slots[key.hash&mask].record)[0])
	}
	n.warmth = sum
}

// find gives a key's number or, with None, the slot that it would take.
func (n *textNumbering) find(key []byte, hash uint32) (k evict.Key, free uint32) {
	mask := uint32(len(n.slots) - 1)
	for i := hash & mask; ; i = (i + 1) & mask {
		s := n.slots[i]
		if s.record == 0 {
			return evict.None, i
		}
		if s.hash == hash {
			if record := n.recordAt(s.record); string(textOf(record)) == string(key) {
				return numberOf(record), 0
			}
		}
	}
}

func (n *textNumbering) add(key []byte, hash, free uint32) evict.Key {
	size := recordHead + len(key)
	if len(n.recordAt(n.end)) <= size {
		n.openPage(n.end/pageBytes + 1)
	}
	record := n.recordAt(n.end)
	binary.LittleEndian.PutUint32(record, uint32(n.count))
	binary.LittleEndian.PutUint32(record[4:], uint32(len(key)))
	copy(record[recordHead:], key)
	n.slots[free] = slot{hash, n.end}
	n.end += uint32(size)
	n.bytes += size
	if n.count++; 2*n.count > len(n.slots) {
		n.double()
	}
	return evict.Key(n.count - 1)
}

func (n *textNumbering) double() {
	slots := make([]slot, 2*len(n.slots))
	mask := uint32(len(slots) - 1)
	for _, s := range n.slots {
		if s.record != 0 {
			i := s.hash & mask
			for slots[i].record != 0 {
				i = (i + 1) & mask
			}
			slots[i] = s
		}
	}
	n.slots = slots
}
