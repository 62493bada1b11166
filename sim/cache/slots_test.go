package cache_test

import (
	"context"
	"strings"
	"testing"
	"time"

	"cachelab/sim/cache"
)

// The values are CLUSTER KEYSLOT's, from Redis's own documentation.
func TestSlotsAreRedisClusters(t *testing.T) {
	for name, want := range map[string]int{"123456789": 0x31C3, "somekey": 11058, "foo{hash_tag}": 2515, "bar{hash_tag}": 2515, "foo": 12182} {
		if got := cache.Slot(name); got != want {
			t.Errorf("%q is in slot %d, not %d", name, got, want)
		}
	}
	for name, hashed := range map[string]string{"foo{{bar}}zap": "{bar", "foo{bar}{zap}": "bar"} {
		if cache.Slot(name) != cache.Slot(hashed) {
			t.Errorf("%q is not hashed as %q", name, hashed)
		}
	}
	if cache.Slot("foo{}{bar}") == cache.Slot("bar") {
		t.Error("an empty tag must leave the whole name to be hashed")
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
