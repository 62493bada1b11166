package cache

import (
	"strconv"
	"testing"
)

// On real goroutines a delete can be missed between a reader's passing the gate and its GET.
func TestRedisIsNotReadOnceADeleteIsOwed(t *testing.T) {
	c := New(nil, Config{ReplayDeletes: true}) // with no client, a GET would panic
	c.owe(t.Context(), target{key: "k"})
	if h := c.askRedis(t.Context(), "k"); h != noHit {
		t.Errorf("got %+v", h)
	}
}

func TestTheListOfMissedDeletesIsBoundedWithNoNamespace(t *testing.T) {
	c := New(nil, Config{ReplayDeletes: true})
	c.owe(t.Context(), target{key: "listed", version: 1})
	c.missed.owed.order = append(c.missed.owed.order, make([]debt, mostListed-3)...)
	for i := range 5 {
		c.owe(t.Context(), target{key: strconv.Itoa(i)})
	}
	c.owe(t.Context(), target{key: "listed", version: 2})
	if owed, first := c.Owed(), c.missed.next(); owed != 1_000_000 || first.version != 2 {
		t.Errorf("it owes %d, and first %+v", owed, first)
	}
}
