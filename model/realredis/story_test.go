package realredis_test

import (
	"slices"
	"strconv"
	"strings"
	"testing"

	"cachelab/sim"
	"cachelab/sim/backend"
	"cachelab/sim/cache"
	"cachelab/sim/trace"
)

// Three rows whose slots are the first of three shards', so that one crash takes them all.
var rowA, rowB, rowC = func() (a, b, c string) {
	var found []string
	for id := int64(1); len(found) < 3; id++ {
		if key := backend.Key(id); backend.ShardOf(cache.Slot(key), 3) == 1 {
			found = append(found, key)
		}
	}
	return found[0], found[1], found[2]
}()

// story is the steps that a test cares about, as "redis.hit A", with none twice in a row.
type story []string

var letters = strings.NewReplacer(rowA+"$", "A", rowB+"$", "B", rowC+"$", "C", "$", "")

func (s story) with(step cache.Step, key string) story {
	return slices.Compact(append(s, string(step)+" "+letters.Replace(key+"$")))
}

func (a *app) story(steps ...cache.Step) (s story) {
	a.mu.Lock()
	defer a.mu.Unlock()
	for _, e := range a.events {
		if slices.Contains(steps, e.Step) {
			s = s.with(e.Step, e.Key)
		}
	}
	return s
}

// model is a run of a scenario on the embedded nodes.
type model struct{ *trace.Trace }

// modelled takes a scenario in which $A, $B and $C are those rows' ids.
func modelled(t *testing.T, text string) model {
	t.Helper()
	id := func(key string) string { return strings.TrimPrefix(key, "row:") }
	text = strings.NewReplacer("$A", id(rowA), "$B", id(rowB), "$C", id(rowC)).Replace(text)
	return model{run(t, parse(t, text), sim.Options{Record: true})}
}

// story is one server's, from 1.
func (m model) story(server int, steps ...cache.Step) (s story) {
	for _, e := range m.All() {
		if e.Instance == server-1 && slices.Contains(steps, e.Kind) {
			s = s.with(e.Kind, e.Key)
		}
	}
	return s
}

func bothTell(t *testing.T, real, modelled story, want ...string) {
	t.Helper()
	if !slices.Equal(real, want) || !slices.Equal(modelled, want) {
		t.Errorf("\nreal     %q\nmodelled %q\nwant     %q", real, modelled, want)
	}
}

func (m model) hasStale(t *testing.T, real []string, want ...string) {
	t.Helper()
	if !slices.Equal(real, want) || int(m.Results.StaleReads) != len(want) {
		t.Errorf("%v were stale, and %d reads in the model; want %v", real, m.Results.StaleReads, want)
	}
}

// failedWith holds the first of a real server's refusals against the model's, by the word that each begins with.
func (a *app) failedWith(modelled error) {
	a.t.Helper()
	code, _, _ := strings.Cut(modelled.Error(), " ")
	if failed := a.saw(cache.RedisError); len(failed) == 0 || !strings.HasPrefix(failed[0].Err.Error(), code+" ") {
		a.t.Errorf("it failed with %v, and the model with %v", failed, modelled)
	}
}

func (g *group) shards() string { return strconv.Itoa(len(g.Primaries)) }
