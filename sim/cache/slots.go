package cache

import (
	"strconv"
	"strings"
)

// Slots is how many parts Redis Cluster divides all keys into.
const Slots = 16384

// Slot is where Redis Cluster keeps a key. A command or a script may name keys of one slot only.
func Slot(name string) int {
	sum := crc16(hashed(name))
	return int(sum) % Slots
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

// hashed is a key's {hash tag}, or else all of it.
func hashed(k string) string {
	_, rest, _ := strings.Cut(k, "{")
	tag, _, ok := strings.Cut(rest, "}")
	if ok && tag != "" {
		return tag
	}
	return k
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

// name is what Redis calls a key.
func (r *redisTier) name(key string) string {
	if r.hashTags && r.reserved.prefixOf(key) != "" {
		return r.prefix + Tagged(r.prefix, key)
	}
	return r.prefix + key
}

// Tagged is what HashTags makes of the name of a lease, a lock or a mark: "lease:k" becomes "lease:{k}k",
// which shares the slot of "k". The tag has the Prefix in it, if there is one. Other names stay as they are.
func Tagged(prefix, name string) string {
	kind := OwnPrefix(name)
	if kind == "" {
		return name
	}
	key := name[len(kind):]
	return kind + tagOf(prefix+key) + key
}

// Untagged undoes Tagged.
func Untagged(prefix, name string) string {
	_, key, _ := strings.Cut(name, "}")
	if plain := OwnPrefix(name) + key; Tagged(prefix, plain) == name {
		return plain
	}
	return name
}

// matchOf is name for a glob: what SCAN and KEYS are given.
func (r *redisTier) matchOf(glob string) string {
	if subjects, ok := strings.CutPrefix(glob, LeasePrefix); ok && r.leases && r.hashTags {
		glob = LeasePrefix + "{*}" + subjects
	}
	return quoteGlob.Replace(r.prefix) + glob
}
