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
	pages  [][]byte // of records: a key's number, its length and its text. One slice would be copied as it grew.
	count  int
	bytes  int    // of all records
	warmth uint32 // keeps the compiler from dropping warm's loads
}

type slot struct {
	hash   uint32
	record uint32 // its page and offset; 0 is an empty slot
}

const (
	recordHead = 8
	pageBytes  = 4 * accesslog.MaxLineBytes
)

func newTextNumbering() *textNumbering {
	return &textNumbering{slots: make([]slot, 1<<10), pages: [][]byte{make([]byte, recordHead)}}
}

func (n *textNumbering) recordOf(s slot) []byte {
	return n.pages[s.record/pageBytes][s.record%pageBytes:]
}

func (n *textNumbering) number(b *batch) error {
	start := uint32(0)
	for i, key := range b.hashed {
		if i%stride == 0 {
			n.warm(b.hashed[i:min(i+stride, len(b.hashed))])
		}
		text := b.text[start:key.end]
		k, free := n.find(text, key.hash)
		if k == evict.None && !b.removes(i) {
			k = n.add(text, key.hash, free)
		}
		b.keys = append(b.keys, k)
		start = key.end
		if n.bytes > MaxKeyBytes {
			return lang.Errorf("its distinct keys take more than the limit of %d GiB", MaxKeyBytes>>30)
		}
	}
	b.known = n.count
	return nil
}

func (n *textNumbering) name(k evict.Key) string {
	record, later := n.pages[0][recordHead:], n.pages[1:]
	for range k {
		if record = record[recordHead+len(textOf(record)):]; len(record) == 0 {
			record, later = later[0], later[1:]
		}
	}
	return string(textOf(record))
}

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
		sum += uint32(n.recordOf(n.slots[key.hash&mask])[0])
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
			if record := n.recordOf(s); string(textOf(record)) == string(key) {
				return evict.Key(binary.LittleEndian.Uint32(record)), 0
			}
		}
	}
}

func (n *textNumbering) add(key []byte, hash, free uint32) evict.Key {
	size := recordHead + len(key)
	if len(n.pages[len(n.pages)-1])+size > pageBytes {
		n.pages = append(n.pages, make([]byte, 0, pageBytes))
	}
	last := len(n.pages) - 1
	page := n.pages[last]
	n.slots[free] = slot{hash, uint32(last*pageBytes + len(page))}
	page = binary.LittleEndian.AppendUint32(page, uint32(n.count))
	page = binary.LittleEndian.AppendUint32(page, uint32(len(key)))
	n.pages[last] = append(page, key...)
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
