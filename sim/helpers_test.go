package sim_test

import (
	"strings"
	"testing"

	"cachelab/sim"
	"cachelab/sim/scenario"
	"cachelab/sim/trace"
)

func load(t testing.TB, text string, settings ...string) *scenario.Scenario {
	t.Helper()
	s, err := scenario.Read("test.yaml", strings.NewReader(text), overridesOf(t, settings...)...)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func overridesOf(t testing.TB, settings ...string) (overrides []scenario.Override) {
	t.Helper()
	for _, setting := range settings {
		override, err := scenario.ParseOverride("test", setting)
		if err != nil {
			t.Fatal(err)
		}
		overrides = append(overrides, override)
	}
	return overrides
}

func runWith(t testing.TB, options sim.Options, s *scenario.Scenario) *trace.Trace {
	t.Helper()
	result, err := sim.Run(t.Context(), s, options)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func run(t testing.TB, text string, settings ...string) trace.Results {
	t.Helper()
	return runWith(t, sim.Options{}, load(t, text, settings...)).Results
}

func record(t testing.TB, text string, settings ...string) *trace.Trace {
	t.Helper()
	return runWith(t, sim.Options{Record: true}, load(t, text, settings...))
}

// measured is a recording for a test that reads no census or call stack.
func measured(t testing.TB, text string, settings ...string) *trace.Trace {
	t.Helper()
	return runWith(t, sim.Options{Record: true, For: trace.Events}, load(t, text, settings...))
}

type want map[string]float64

func expect(t *testing.T, results trace.Results, metrics want) {
	t.Helper()
	for name, value := range metrics {
		if got, ok := results.Metric(name); !ok || got != value {
			t.Errorf("%s = %v, want %v", name, got, value)
		}
	}
}

func within(t *testing.T, what string, got, low, high int) {
	t.Helper()
	if got < low || got > high {
		t.Errorf("%s = %d, want %d to %d", what, got, low, high)
	}
}

func eventsOf(run *trace.Trace, kind trace.Kind) []trace.Event {
	var events []trace.Event
	for _, e := range run.Events {
		if e.Kind == kind {
			events = append(events, e)
		}
	}
	return events
}
