package replay

import (
	"cachelab/sim/evict"
	"cachelab/sim/lang"
)

// numbering gives each distinct key that is read a number, from 0 in order of first use.
//
// Each kind is a hash table with linear probing and no pointers. A Go map would do,
// but on a large log most look-ups miss the CPU's cache, and a map waits for
// each in turn. Given a batch, these have a stride of them on their way at once.
type numbering interface {
	// number fills in the block's keys, and how many are known.
	number(*batch) error
	// name is slow.
	name(evict.Key) string
}

const stride = 128

func number(names numbering, b *batch) error {
	if err := names.number(b); err != nil {
		return err
	}
	if b.known > MaxKeys {
		return lang.Errorf("has more distinct keys than the limit of %d million", MaxKeys/1_000_000)
	}
	return nil
}
