package cache

import (
	"unicode"
	"unicode/utf8"
)

// Past this many missed deletes, everything in the cache's namespace is deleted
// instead. With no namespace that is not safe, and the list grows to mostListed.
const mostMissed = 10_000

// Past this many, a missed delete is lost, as it is without ReplayDeletes.
const mostListed = 1_000_000

// isNamespace says whether a prefix sets the cache's keys apart from other
// programs'. "shop:" does. "" does not, nor "shop", which "shopping:7" begins with.
func isNamespace(prefix string) bool {
	last, _ := utf8.DecodeLastRuneInString(prefix)
	return unicode.IsPunct(last) || last == '|'
}

// debts is a queue of deletes, with each key or glob in it once.
type debts struct {
	order  []debt
	newest map[debt]target
}

type debt struct {
	key     string
	pattern bool
}

func debtOf(t target) debt { return debt{key: t.key, pattern: t.pattern} }

func (d *debts) len() int { return len(d.order) }

func (d *debts) hasRoomFor(t target) bool {
	_, listed := d.newest[debtOf(t)]
	return listed || d.len() < mostListed
}

func (d *debts) add(t target) {
	if _, covered := d.newest[debtOf(everything)]; covered {
		return
	}
	if d.newest == nil {
		d.newest = map[debt]target{}
	}
	name := debtOf(t)
	earlier, listed := d.newest[name]
	if !listed {
		d.order = append(d.order, name)
	}
	if t.version >= earlier.version {
		d.newest[name] = t
	}
}

func (d *debts) takeOldest() target {
	name := d.order[0]
	d.order = d.order[1:]
	t := d.newest[name]
	delete(d.newest, name)
	return t
}
