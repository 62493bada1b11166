package accesslog

import "strings"

// action is what an operation means to a cache.
type action uint8

const (
	unknown action = iota
	neither
	reads
	writes
	deletes
)

// actions has the words of memcached, HTTP, SQL, Meta's traces and SCSI, and then Redis's.
var actions = func() map[string]action {
	all := map[string]action{}
	for name, command := range redisCommands {
		all[name] = command.first
	}
	for does, names := range map[action]string{
		reads:   "read r get gets gat gats head get_lease lookup fetch select 28 88",
		writes:  "write w set add replace cas append prepend incr decr put post patch set_lease insert update upsert 2a 8a",
		deletes: "delete d del remove invalidate purge",
		neither: "options connect trace touch ping exists ttl pttl type expire pexpire expireat pexpireat persist",
	} {
		for name := range strings.FieldsSeq(names) {
			all[name] = does
		}
	}
	return all
}()

func actionOf(name []byte) action { return lookUp(actions, name) }

// lookUp ignores case, and allocates nothing.
func lookUp[T any](byName map[string]T, name []byte) T {
	var buffer [32]byte
	lower := buffer[:copy(buffer[:], name)]
	for i, b := range lower {
		if 'A' <= b && b <= 'Z' {
			lower[i] = b + 'a' - 'A'
		}
	}
	return byName[string(lower)]
}
