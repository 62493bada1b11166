package sim

import (
	"slices"
	"sync/atomic"

	"cachelab/sim/cache"
)

// users counts the requests and jobs that began on one build of a server's levels, and have not ended.
type users struct{ atomic.Int64 }

// use has a nil for the jobs of nobody.
func (a *actor) use(levels *users) {
	if a.using = levels; levels != nil {
		levels.Add(1)
	}
}

func (a *actor) stopUsing() {
	if a.using != nil {
		a.using.Add(-1)
	}
}

// retiree is levels that a restart or a change has replaced. They stay in memory until their last user ends.
type retiree struct {
	users       *users
	levels      *cache.Cache
	dbKeys      *cache.Filter // which it shares with others; nil if its filter is its own
	filterBytes int64
}

func (r retiree) isFree() bool { return r.users.Load() == 0 }

// retire is for a server of d that loses its levels.
func (sys *system) retire(d *deployment, instance int) {
	s := d.servers[instance].Load()
	if r := (retiree{s.users, s.levels, d.dbKeys, d.scenario.Cache.FilterBytes()}); !r.isFree() {
		sys.retirees = append(sys.retirees, r)
	}
	sys.forget(instance)
}

// heldByRetirees also lets go of those that are free.
func (sys *system) heldByRetirees() (bytes int64) {
	sys.retirees = slices.DeleteFunc(sys.retirees, retiree.isFree)
	counted := map[*cache.Filter]bool{sys.deployed.Load().dbKeys: true}
	for _, r := range sys.retirees {
		bytes += weigh(r.levels.LocalSize(), sys.entryBytes()) + weigh(r.levels.Owed(), owedBytes)
		if r.dbKeys == nil || !counted[r.dbKeys] {
			bytes += r.filterBytes
		}
		counted[r.dbKeys] = true
	}
	return bytes
}
