package cache_test

import (
	"context"
	"strings"
	"testing"
	"time"

	"cachelab/sim/cache"
)

// The numbers are CLUSTER KEYSLOT's.
func TestSlotsAreRedisClusters(t *testing.T) {
	for key, want := range map[string]int{
		"123456789": 0x31c3, "somekey": 11058, "foo{hash_tag}": 2515, "": 0,
		"foo{}{bar}": 8363, "foo{{bar}}zap": 4015, "foo{bar}{zap}": 5061, "a}b{c": 13587, "用户:1": 7998,
	} {
		if got := cache.Slot(key); got != want {
			t.Errorf("%q is in slot %d, not %d", key, got, want)
		}
	}
}

func TestHashTagsPutAllThatIsKeptOfAKeyInItsSlot(t *testing.T) {
	for _, prefix := range []string{"", "shop:", "{shop}:"} {
		for _, key := range []string{"row:7", "{user:1}:cart", "a}b", "{}x", "a{b", "键"} {
			r := newRig(t, cache.Config{Prefix: prefix, HashTags: true, Lease: true})
			lock := &cache.LockConfig{TTL: time.Minute, Fence: true}
			aside := r.aside(t, cache.Policy{TTL: time.Minute, Lock: lock, Version: func(string) int64 { return 1 }})
			kept := map[string]bool{}
			r.onStep = func(context.Context, cache.Event) {
				for _, name := range r.Server.Keys() {
					kept[name] = true
				}
			}
			if _, err := aside.Read(t.Context(), key, func(context.Context) (string, error) { return "v1", nil }); err != nil {
				t.Fatal(err)
			}
			if len(kept) != 6 {
				t.Errorf("want the row, its lease, lock, version and two fence marks; got %v", kept)
			}
			for name := range kept {
				if cache.Slot(name) != cache.Slot(prefix+key) {
					t.Errorf("%q is not in the slot of %q", name, prefix+key)
				}
				plain := cache.Untagged(prefix, strings.TrimPrefix(name, prefix))
				if _, subject, _ := strings.Cut(plain, ":"); plain != key && subject != key {
					t.Errorf("%q is read back as %q", name, plain)
				}
			}
			if err := r.Delete(t.Context(), key); err != nil || len(r.Server.Keys()) != 3 {
				t.Errorf("a delete leaves only the marks, not %q (%v)", r.Server.Keys(), err)
			}
		}
	}
}
