package cache

import (
	"strconv"
	"strings"
)

// Slots is how many parts Redis Cluster divides all keys into.
const Slots = 16384

// Slot is where Redis Cluster keeps a key. A command or a script may name keys of one slot only.
func Slot(name string) int {
	return int(crc16(hashed(name)) % Slots)
}

// BySlot divides names into the fewest groups that Redis Cluster takes in one command each.
func BySlot(names []string) [][]string {
	var groups [][]string
	groupOf := map[int]int{}
	for _, name := range names {
		slot := Slot(name)
		if _, seen := groupOf[slot]; !seen {
			groupOf[slot] = len(groups)
			groups = append(groups, nil)
		}
		groups[groupOf[slot]] = append(groups[groupOf[slot]], name)
	}
	return groups
}

// hashed is a name's {hash tag}, or else all of it.
func hashed(name string) string {
	_, rest, _ := strings.Cut(name, "{")
	tag, _, ok := strings.Cut(rest, "}")
	if ok && tag != "" {
		return tag
	}
	return name
}

// crc16 is the XMODEM variant, as in the Cluster specification.
func crc16(text string) (crc uint16) {
	for i := range len(text) {
		x := crc>>8 ^ uint16(text[i])
		x ^= x >> 4
		crc = crc<<8 ^ x<<12 ^ x<<5 ^ x
	}
	return crc
}

// tagOf is a hash tag that puts another key in name's slot.
func tagOf(name string) string {
	tag, slot := hashed(name), Slot(name)
	// A tag cannot be empty or hold a }. Then any other of the same slot will do.
	for n := 0; tag == "" || strings.Contains(tag, "}") || Slot(tag) != slot; n++ {
		tag = strconv.Itoa(n)
	}
	return "{" + tag + "}"
}

// name is what Redis calls a key. Under HashTags, "lease:k" becomes "lease:{k}k", which shares the slot of "k".
func (r *redisTier) name(key string) string {
	if !r.hashTags {
		return r.prefix + key
	}
	kind := r.reserved.prefixOf(key)
	if kind == "" {
		return r.prefix + key
	}
	subject := key[len(kind):]
	return r.prefix + kind + tagOf(r.prefix+subject) + subject
}

// Untagged undoes what HashTags does to the name of a lease, a lock or a mark. The name is without the Prefix.
func Untagged(name string) string {
	kind, rest, _ := strings.Cut(name, "{")
	switch kind {
	case LockPrefix, LeasePrefix, versionPrefix, fencePrefix, holdersPrefix:
		if _, subject, closed := strings.Cut(rest, "}"); closed {
			return kind + subject
		}
	}
	return name
}

// leasesOf is a glob for the leases of the keys that match one.
func (r *redisTier) leasesOf(glob string) string {
	if r.hashTags {
		return LeasePrefix + "{*}" + glob
	}
	return LeasePrefix + glob
}
