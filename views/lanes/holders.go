package lanes

import (
	"strconv"

	"cachelab/sim/cache"
	"cachelab/sim/lang"
	"cachelab/sim/scenario"
)

// store is a kind of holder, in the order in which a read meets them.
type store int

const (
	nowhere store = iota
	inL1
	inBuffer
	inBreaker
	inRedis
	inRedisReplica
	inLease
	inLock
	inFlight
	inReplica
	inDB
	inOrders
	inLog
)

// standIns take the arrows of a store that has no column.
var standIns = map[store]store{inReplica: inDB, inLog: inDB, inLease: inRedis}

func (s store) isOnEachServer() bool {
	return s == inL1 || s == inBuffer || s == inBreaker || s == inFlight
}

// Holder is a place where the row, a copy of it, or something that guards it may be.
type Holder struct {
	Name     string // a short Title
	Title    string
	store    store
	instance int    // if each server has one
	lock     string // what goes before a row's key in its lock's name
	harm     string // what a count of a sale is called when it is wrong
}

const mostL1s, mostLocks = 3, 5

func holdersOf(s *scenario.Scenario, l lang.Lang) []Holder {
	if s.HasSale() {
		return saleHolders(s, l)
	}
	holders := []Holder{
		{Name: l.T("DB", "库"), Title: l.T("Database", "数据库"), store: inDB},
		{Name: "Redis", Title: "Redis", store: inRedis},
	}
	if s.Cache.L1 != nil {
		holders = append(holders, onEachServer(s, Holder{Name: "L1", Title: "L1", store: inL1}, "L1")...)
	}
	if s.Cache.Write == scenario.WriteBehind {
		owed := l.T("owed", "待写")
		holders = append(holders, onEachServer(s, Holder{Name: owed, Title: owed, store: inBuffer}, l.T("owe", "待"))...)
	}
	if s.Cache.Lock != nil {
		holders = append(holders, locksOf(s, l)...)
	}
	holders = append(holders, backupOf(s, l)...)
	if s.DB.ReplicaLag > 0 {
		holders = append(holders, Holder{Name: l.T("replica", "从库"), Title: l.T("Replica", "从库"), store: inReplica})
	}
	return holders
}

// locksOf is the lock or, under Redlock, each primary's copy.
func locksOf(s *scenario.Scenario, l lang.Lang) (holders []Holder) {
	for i, prefix := range s.Cache.Lock.Copies("") {
		name := l.T("lock", "锁")
		if s.Cache.Redlock {
			name += strconv.Itoa(i + 1)
		}
		holders = append(holders, Holder{Name: name, Title: name, store: inLock, lock: prefix})
	}
	return holders[:min(len(holders), mostLocks)]
}

// backupOf is what would take the place of a lone primary. Where there is a lock, it shows that and not the row.
func backupOf(s *scenario.Scenario, l lang.Lang) []Holder {
	backup := Holder{Name: l.T("repl.", "从"), Title: l.T("Its replica", "从节点"), store: inRedisReplica}
	switch {
	case s.Redis.Shards > 1, s.Redis.Replicas == 0 && !s.Redis.Persists():
		return nil
	case s.Redis.Replicas == 0:
		backup.Name, backup.Title = l.T("disk", "磁盘"), l.T("Its disk", "磁盘")
	case s.Cache.Lock != nil:
		backup.Title, backup.lock = l.T("On replica", "从节点的锁"), cache.LockPrefix
	}
	return []Holder{backup}
}

// onEachServer numbers the copies of a holder, under a name that leaves room for the number.
func onEachServer(s *scenario.Scenario, alone Holder, numbered string) (holders []Holder) {
	if s.Instances == 1 {
		return []Holder{alone}
	}
	for i := range min(s.Instances, mostL1s) {
		at := "@" + strconv.Itoa(i+1)
		holders = append(holders, Holder{Name: numbered + at, Title: alone.Title + " " + at, store: alone.store, instance: i})
	}
	return holders
}
