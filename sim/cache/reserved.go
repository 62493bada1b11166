package cache

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"
)

// What a protection keeps in Redis is named by its key, after one of these. See also Config.HashTags.
const (
	LockPrefix    = "lock:"
	LeasePrefix   = "lease:"
	versionPrefix = "version:"       // the newest version that Redis has heard of
	fencePrefix   = "fence:"         // the latest holder that has filled the key
	holdersPrefix = "fence-counter:" // the latest holder
)

// OwnPrefix is the one of those that a name begins with, or "".
func OwnPrefix(name string) string {
	switch kind := name[:strings.IndexByte(name, ':')+1]; kind {
	case LockPrefix, LeasePrefix, versionPrefix, fencePrefix, holdersPrefix:
		return kind
	}
	return ""
}

// prefixes is those that a policy's protections use.
func (p Policy) prefixes() []string {
	var used []string
	if p.Version != nil {
		used = append(used, versionPrefix)
	}
	if p.Lock != nil {
		used = append(used, LockPrefix)
	}
	if p.Lock != nil && p.Lock.Fence {
		used = append(used, fencePrefix, holdersPrefix)
	}
	return used
}

// reserved is the prefixes that are in use.
type reserved struct {
	mu       sync.RWMutex
	prefixes []string
}

func (r *reserved) add(prefixes ...string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, prefix := range prefixes {
		if !slices.Contains(r.prefixes, prefix) {
			r.prefixes = append(r.prefixes, prefix)
		}
	}
}

// prefixOf is the one that key begins with, or "".
func (r *reserved) prefixOf(key string) string {
	r.mu.RLock()
	defer r.mu.RUnlock()
	for _, prefix := range r.prefixes {
		if strings.HasPrefix(key, prefix) {
			return prefix
		}
	}
	return ""
}

func (r *reserved) check(key string) error {
	if prefix := r.prefixOf(key); prefix != "" {
		return fmt.Errorf("cache: %q is kept out of Redis, where keys that begin with %q are the cache's own", key, prefix)
	}
	return nil
}

// refuses keeps a caller's key "lock:7" from being read, written or deleted
// as the lock of key "7". It is a miss every time, and a CacheError says why.
func (r *redisTier) refuses(ctx context.Context, key string) bool {
	err := r.reserved.check(key)
	if err != nil {
		r.rt.Observe(ctx, Event{Step: CacheError, Key: key, Err: err})
	}
	return err != nil
}
