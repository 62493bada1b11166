package sim_test

import (
	"strings"
	"testing"
	"time"

	"cachelab/sim"
	"cachelab/sim/scenario"
	"cachelab/sim/trace"
)

func TestStalenessCountsFromTheFirstWriteThatWasMissed(t *testing.T) {
	const missedTwice = `{db: {latency: 100ms}, script: [{warm: 1}, {at: 1s, write: 1, bypass: true}, {at: 3s, write: 1, bypass: true}, {at: 4s, read: 1}, {at: 2s, read: 1}]}`
	for text, want := range map[string]time.Duration{
		missedTwice: 2900 * time.Millisecond,
		strings.ReplaceAll(missedTwice, "true", "false"):                                                          0,
		`{db: {latency: 100ms}, cache: {bloom: on}, script: [{write: 5000, bypass: true}, {at: 1s, read: 5000}]}`: 900 * time.Millisecond,
	} {
		s, err := scenario.Read("stale.yaml", strings.NewReader(text))
		if err != nil {
			t.Fatal(err)
		}
		run, err := sim.Run(t.Context(), s, sim.Options{Record: true, For: trace.Events})
		if err != nil {
			t.Fatal(err)
		}
		if run.Stalest != want {
			t.Errorf("%s: got %s, want %s", text, run.Stalest, want)
		}
	}
}
