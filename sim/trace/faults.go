package trace

import (
	"slices"
	"strconv"
)

// Fault befalls the calls of one app server, those to one shard, or both. Each is from 1, and 0 is all.
type Fault struct {
	Kind          Kind // "" where an earlier and wider one has ended
	Server, Shard int
}

func (f Fault) covers(server, shard int) bool {
	return (f.Server == 0 || f.Server == server) && (f.Shard == 0 || f.Shard == shard)
}

// Faults is those in force, oldest first. Censuses share it, so it is never changed in place.
type Faults []Fault

// after takes in an event that begins a fault of some kind or, with "", ends any.
func (all Faults) after(e *Event, kind Kind) Faults {
	server, _ := strconv.Atoi(e.Key)
	latest := Fault{Kind: kind, Server: server, Shard: e.Count}
	all = slices.DeleteFunc(slices.Clone(all), func(old Fault) bool { return latest.covers(old.Server, old.Shard) })
	if kind == "" && len(all) == 0 {
		return nil
	}
	return append(all, latest)
}

// On is what a server's calls to a shard meet, or "".
func (all Faults) On(server, shard int) Kind {
	for _, f := range slices.Backward(all) {
		if f.covers(server, shard) {
			return f.Kind
		}
	}
	return ""
}

// Has says whether any call may meet a kind of fault.
func (all Faults) Has(kind Kind) bool {
	return slices.ContainsFunc(all, func(f Fault) bool { return f.Kind == kind })
}

// Among is the fault of the first of some servers that meets one on a shard, and all that meet the same.
func (all Faults) Among(servers, shard int) (kind Kind, struck []int) {
	for server := 1; server <= servers && len(all) > 0; server++ {
		if met := all.On(server, shard); met != "" && (kind == "" || met == kind) {
			kind = met
			struck = append(struck, server)
		}
	}
	return kind, struck
}
