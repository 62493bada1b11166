package scenario

import (
	"slices"
	"strings"

	"cachelab/sim/yamldoc"
)

// Action is what a line of the script does.
type Action string

const (
	ReadRows  Action = "read"
	WriteRows Action = "write"
	Preload   Action = "preload" // reads by a background job
	Buy       Action = "buy"     // in the flash sale; the ids are buyers

	// On the cache alone, with keys of any text.
	GetKeys   Action = "get"
	SetKeys   Action = "set"
	PurgeKeys Action = "purge"

	// On the drive.
	Stat   Action = "stat"
	List   Action = "list"
	Usage  Action = "usage"
	Upload Action = "upload"
	Rename Action = "rename"
	Move   Action = "move"
	Copy   Action = "copy"
	Delete Action = "delete"
	Mkdir  Action = "mkdir"

	Warm         Action = "warm"
	SetRedis     Action = "redis"
	SetDB        Action = "db"
	SetBroadcast Action = "broadcast"
	Restart      Action = "restart"

	ChangeSettings Action = "change"
	Console        Action = "console"
)

type actionKind struct {
	action              Action
	reads, writes       bool
	onDrive, onTextKeys bool
	options             []string
}

var (
	paceOptions = []string{"count", "rate", "for", "pick", "skew", "instance"}
	readOptions = []string{"pause", "pause_at", "timeout"}

	actionKinds = []actionKind{
		{action: ReadRows, reads: true, options: readOptions},
		{action: WriteRows, writes: true, options: []string{"bypass", "pause"}},
		{action: Warm},
		{action: SetRedis, options: []string{"fails", "of", "shard", "instance", "slots", "for"}},
		{action: SetDB},
		{action: SetBroadcast, options: []string{"instance"}},
		{action: Restart},
		{action: ChangeSettings},
		{action: Console},
		{action: Preload, reads: true},
		{action: GetKeys, reads: true, onTextKeys: true},
		{action: SetKeys, writes: true, onTextKeys: true},
		{action: PurgeKeys, writes: true, onTextKeys: true},
		{action: Stat, reads: true, onDrive: true, options: readOptions},
		{action: List, reads: true, onDrive: true, options: append([]string{"sort", "order", "page"}, readOptions...)},
		{action: Usage, reads: true, onDrive: true, options: readOptions},
		{action: Upload, writes: true, onDrive: true},
		{action: Rename, writes: true, onDrive: true},
		{action: Move, writes: true, onDrive: true, options: []string{"to"}},
		{action: Copy, writes: true, onDrive: true, options: []string{"to"}},
		{action: Delete, writes: true, onDrive: true},
		{action: Mkdir, writes: true, onDrive: true},
		{action: Buy, writes: true, options: []string{"pause", "timeout"}},
	}
)

// actionNames and lineKeys are every action, and every key that a line may have.
var actionNames, lineKeys = func() (names, keys []string) {
	for _, kind := range actionKinds {
		names, keys = append(names, string(kind.action)), append(keys, kind.options...)
	}
	keys = slices.DeleteFunc(keys, func(key string) bool { return slices.Contains(paceOptions, key) })
	slices.Sort(keys)
	return names, slices.Concat(names, []string{"at", "setup"}, paceOptions, slices.Compact(keys))
}()

func decodeAction(v yamldoc.Value) actionKind {
	given := slices.DeleteFunc(slices.Clone(actionKinds), func(k actionKind) bool { return !v.Get(string(k.action)).Present() })
	if len(given) != 1 {
		v.Fail("needs exactly one of %s", strings.Join(actionNames, ", "))
		return actionKind{}
	}
	kind := given[0]
	allowed := append([]string{"at", "setup", string(kind.action)}, kind.options...)
	if kind.reads || kind.writes {
		allowed = append(allowed, paceOptions...)
	}
	for key, value := range v.Entries() {
		if !slices.Contains(allowed, key) {
			value.Fail("does not go with %s; remove it", kind.action)
		}
	}
	return kind
}
