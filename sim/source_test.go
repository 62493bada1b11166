package sim_test

import (
	"slices"
	"strings"
	"testing"

	"cachelab/sim"
)

func lineOf(t *testing.T, f sim.Function, text string) int {
	i := slices.IndexFunc(f.Body, func(line string) bool { return strings.Contains(line, text) })
	if i < 0 {
		t.Fatalf("%s has no line with %q", f.Name, text)
	}
	return f.First + i
}

func TestAReportStandsForTheWorkThatItTellsOf(t *testing.T) {
	for _, c := range []struct{ function, running, want string }{
		{"bloomGuard.allow", "g.rt.note(", "MayContain("},
		{"redisTier.set", "r.sending(", "r.client.Set("},
		{"redisTier.lock", "r.replied(", "r.client.SetNX("},
		{"redisTier.delete", "r.rt.Observe(", "del(ctx, keys...)"},
		{"redisTier.deleteByKeys", "r.replied(", "node.Keys("},
		{"l1.delete", "l.rt.note(", "l.forget("},
		{"Aside.keepFresh", "RefreshOverdue", "if fresh <= 0"},
		{"circuit.allow", "BreakerSkip", "return false"},
		{"Behind.hold", "b.note(", "b.mark("},
		{"Aside.load", "a.queryDB(", "a.queryDB("},
	} {
		f := sim.Functions()[c.function]
		if got, _ := f.Subject(lineOf(t, f, c.running)); got != lineOf(t, f, c.want) {
			t.Errorf("%s: %s stands for line %d, not %s", c.function, c.running, got, c.want)
		}
	}
	if f := sim.Functions()["circuit.note"]; !f.IsInstrumentation(f.First) {
		t.Error("a function that only reports has a line of work")
	}
}

func TestACallIsMarkedOnlyIfItMustHaveBeenReached(t *testing.T) {
	for _, c := range []struct {
		callee, caller, running, want string
		between                       int
	}{
		{"circuit.mayProbe", "circuit.allow", "return true", "b.mayProbe()", 0},
		{"RandomJitter", "Aside.fill", "a.store(", "NextTTL()", 1},
		{"streak.count", "circuit.record", "b.onSuccess(", "b.onSuccess(", 0},         // in a branch
		{"bloomGuard.verdict", "Cache.lookup", "c.guard.allow(", "c.guard.allow(", 0}, // still to come
	} {
		f := sim.Functions()[c.caller]
		got, calls := f.CallOf(sim.WaysInto([]sim.Function{sim.Functions()[c.callee]}, c.between), lineOf(t, f, c.running))
		if !calls || got != lineOf(t, f, c.want) {
			t.Errorf("%s from %s: calls %v, line %d, want %s", c.callee, c.caller, calls, got, c.want)
		}
	}
}
