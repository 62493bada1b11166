package cache

import (
	"cmp"
	"slices"
	"time"
)

// LocalEntry is a copy that L1 holds.
type LocalEntry struct {
	Key, Value string
	Left       time.Duration
}

// Local lists what is alive in L1, by key. Looking is not a use: it changes nothing.
func (c *Cache) Local() []LocalEntry {
	entries := c.l1.list()
	slices.SortFunc(entries, func(a, b LocalEntry) int { return cmp.Compare(a.Key, b.Key) })
	return entries
}

// LocalSize is how many entries L1 keeps, expired ones included.
func (c *Cache) LocalSize() int { return c.l1.size() }

// Owed is how many deletes wait to be replayed.
func (c *Cache) Owed() int {
	if c.missed == nil {
		return 0
	}
	c.missed.mu.Lock()
	defer c.missed.mu.Unlock()
	return c.missed.owed.len()
}

func (noL1) size() int { return 0 }

func (l *l1) size() int {
	l.mu.Lock()
	defer l.mu.Unlock()
	return len(l.entries)
}

func (noL1) list() []LocalEntry { return nil }

func (l *l1) list() (entries []LocalEntry) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, e := range l.entries {
		if left := e.expires.Sub(l.rt.Now()); left >= 0 {
			entries = append(entries, LocalEntry{e.key, e.value, left})
		}
	}
	return entries
}
