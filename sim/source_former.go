package sim

import "cmp"

// formerNames is the functions that a release had, and what does their work.
// A course's files may name either.
var formerNames = map[string]string{
	"Aside.deletingOnError":    "Aside.queryDB",
	"Aside.inTurn":             "Aside.takeTurn",
	"Aside.limited":            "Aside.queryDB",
	"Aside.loadFenced":         "Aside.conditions",
	"Aside.loadIf":             "Cache.fillIf",
	"Aside.loadSafely":         "Aside.load",
	"Aside.loadVersioned":      "Aside.conditions",
	"Aside.lookup":             "Cache.lookup",
	"Aside.rebuild":            "Aside.onMiss",
	"Cache.replaceIfNewer":     "Cache.replace",
	"Service.change":           "Service.write",
	"Service.insert":           "Store.insert",
	"loadLimit.around":         "loadLimit.run",
	"overload.Limiter.note":    "overload.request.note",
	"overload.Limiter.rate":    "overload.tokenBucket.rate",
	"overload.Limiter.refill":  "overload.tokenBucket.refill",
	"overload.Limiter.take":    "overload.tokenBucket.take",
	"redisTier.setLeased":      "redisTier.setIf",
	"redisTier.setUnlessOlder": "redisTier.setIf",
	"scale.Slot":               "Slot",
	"scale.crc16":              "crc16",
	"scale.hashTag":            "hashed",
	"storage.move.note":        "storage.move.keepError",
}

// CurrentName is a function's name in the source, given any that it has had.
func CurrentName(name string) string { return cmp.Or(formerNames[name], name) }
