package explore

import (
	"context"
	"errors"
	"runtime"
	"slices"
	"strings"
	"testing"

	"cachelab/sim/scenario"
)

func load(t testing.TB, text string, settings ...string) *scenario.Scenario {
	t.Helper()
	var overrides []scenario.Override
	for _, setting := range settings {
		override, err := scenario.ParseOverride("test", setting)
		if err != nil {
			t.Fatal(err)
		}
		overrides = append(overrides, override)
	}
	s, err := scenario.Read("test", strings.NewReader(text), overrides...)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// decide also holds that a counterexample breaks the property at its last move, and no sooner.
func decide(t testing.TB, s *scenario.Scenario) Result {
	t.Helper()
	result, err := Search(t.Context(), s, Options{})
	if err != nil || !result.Decided {
		t.Fatalf("decided %v, %v", result.Decided, err)
	}
	if moves := result.Counterexample; result.Broken {
		whole, err := Play(s, moves)
		short, _ := Play(s, moves[:len(moves)-1])
		if err != nil || !whole.Broken || short.Broken {
			t.Fatalf("%v does not replay to the breach (%v)", moves, err)
		}
	}
	return result
}

const oneEach = "script: [{read: 1}, {write: 1}]"

func TestVerdicts(t *testing.T) {
	for _, c := range []struct {
		settings string
		broken   bool
	}{
		{"cache.write=db-then-delete", true},
		{"cache.write=double-delete", true},
		{"cache.write=double-delete explore.max_pause=499ms", false},
		{"cache.write=double-delete explore.max_pause=500ms", true},
		{"cache.write=delete-db-delete explore.max_pause=499ms", false},
		{"cache.lease=on", false},
		{"cache.lease=on cache.l1=on", false},
		{"cache.lease=on cache.write=delete-then-db", true},
		{"cache.lease=on cache.write=delete-in-transaction", true},
		{"cache.lease=on cache.write=change-log", false},
		{"cache.lease=on cache.write=db-then-update", false},
		{"cache.lease=on db.replica_lag=1s", true},
		{"cache.version_check=on db.replica_lag=1s", false},
		{"cache.serialize=on", false},
		{"cache.serialize=on instances=2", true},
		{"cache.lease=on explore.faults=failed-delete", true},
		{"cache.lease=on explore.faults=failed-delete cache.retry_deletes=1s", false},
		{"cache.design=hardened instances=2", false},
		{"cache.design=hardened instances=2 explore.faults=lost-broadcast", true},
	} {
		if got := decide(t, load(t, oneEach, strings.Fields(c.settings)...)); got.Broken != c.broken {
			t.Errorf("%s: broken is %v, by %v", c.settings, got.Broken, got.Counterexample)
		}
	}
}

func TestCountsSchedulesAsByHand(t *testing.T) {
	// The reader misses wherever its GET falls, so it is four steps against three.
	if got := decide(t, load(t, oneEach)); got.Schedules.Int64() != 35 || len(got.Counterexample) != 7 {
		t.Errorf("%v schedules, and the counterexample %v", got.Schedules, got.Counterexample)
	}
}

func TestTooLargeIsUndecidedNeverSafe(t *testing.T) {
	for _, text := range []string{"script: [{read: 1, count: 9}]", "script: [{read: 1, count: 1000}]"} {
		if got, err := Search(t.Context(), load(t, text), Options{Budget: 200}); err != nil || got.Decided || got.Holds() {
			t.Errorf("%s: decided %v, %v", text, got.Decided, err)
		}
	}
}

func TestSearchCanBeCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	s := load(t, "{cache: {l1: on}, script: [{read: 1, count: 8}, {write: 1, count: 3}]}")
	if _, err := Search(ctx, s, Options{Progress: func(float64) { cancel() }}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestACounterexampleOutlastsTheBudget(t *testing.T) {
	s := load(t, "{cache: {l1: on}, script: [{read: 1, count: 3}, {write: 1}]}")
	whole := decide(t, s)
	cutShort := 0
	for _, options := range []Options{{First: true}, {Budget: 2 * whole.States / 3}, {Budget: whole.States}} {
		got, err := Search(t.Context(), s, options)
		if err != nil || !got.Decided || !got.Broken || !got.Shortest || !slices.Equal(got.Counterexample, whole.Counterexample) {
			t.Errorf("%+v: got %+v, %v; want %v", options, got, err, whole.Counterexample)
		}
		if !got.Counted() {
			cutShort++
		}
	}
	if cutShort != 3 {
		t.Errorf("only %d of the searches stopped early", cutShort)
	}
}

func TestARaceForTwoIsFoundInACrowd(t *testing.T) {
	s := load(t, "{cache: {l1: on}, script: [{read: 1, count: 5}, {write: 1, count: 2}]}")
	got, err := Search(t.Context(), s, Options{Budget: 1000})
	// Each writer has four steps, the slow reader six, and the other readers find its copy in L1.
	if err != nil || !got.Broken || !got.Shortest || len(got.Counterexample) != 2*4+6+4 {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestFirstStillTriesEveryOrderOfADesignThatHolds(t *testing.T) {
	s := load(t, oneEach, "cache.lease=on")
	got, err := Search(t.Context(), s, Options{First: true})
	if err != nil || !got.Holds() || got.Schedules.Cmp(decide(t, s).Schedules) != 0 {
		t.Errorf("got %+v, %v", got, err)
	}
}

// Each count is the release's, which merged no like actors and ran every move.
func TestCountsOfLargerCasts(t *testing.T) {
	for text, want := range map[string]string{
		"{cache: {l1: on}, script: [{read: 1, count: 2}, {write: 1}]}":                     "1648430",
		"{cache: {l1: on, lease: on}, script: [{read: 1, count: 2}, {write: 1}]}":          "5474580",
		"{cache: {singleflight: on, lock: on}, script: [{read: 1, count: 3}, {write: 1}]}": "5778336",
	} {
		if got := decide(t, load(t, text)).Schedules.String(); got != want {
			t.Errorf("%s: %s schedules, want %s", text, got, want)
		}
	}
}

func TestALargeSystemSpendsItsBudgetSooner(t *testing.T) {
	for instances, decided := range map[string]bool{"63": true, "200": false} {
		result, err := Search(t.Context(), load(t, oneEach, "instances="+instances), Options{Budget: 1000})
		if err != nil || result.Counted() != decided {
			t.Errorf("with %s servers it tried every order: %v, %v", instances, result.Counted(), err)
		}
	}
}

func BenchmarkSearch(b *testing.B) {
	for _, c := range []struct{ name, cache, readers, writers string }{
		{"2+2,l1", "{l1: on}", "2", "2"},
		{"2+2,l1,lease", "{l1: on, lease: on}", "2", "2"},
		{"2+2,hardened", "{design: hardened}", "2", "2"},
		{"3+2,l1", "{l1: on}", "3", "2"},
		{"3+2,l1,lease", "{l1: on, lease: on}", "3", "2"},
		{"3+3,l1,lease", "{l1: on, lease: on}", "3", "3"},
	} {
		b.Run(c.name, func(b *testing.B) {
			s := load(b, "{cache: "+c.cache+", script: [{read: 1, count: "+c.readers+"}, {write: 1, count: "+c.writers+"}]}")
			var result Result
			for b.Loop() {
				result = decide(b, s)
			}
			var memory runtime.MemStats
			runtime.ReadMemStats(&memory)
			b.ReportMetric(float64(result.Replays), "replays")
			b.ReportMetric(float64(result.States), "states")
			b.ReportMetric(float64(memory.Sys)/1e6, "peak-MB")
		})
	}
}
