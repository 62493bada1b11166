package sim_test

import (
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"cachelab/sim"
	"cachelab/sim/explore"
	"cachelab/sim/rig"
	"cachelab/sim/scenario"
	"cachelab/sim/trace"
	"cachelab/sim/yamldoc"
)

var (
	warningSeed  = flag.Uint64("warnings.seed", 1, "of the random scenarios")
	warningTimes = flag.Int("warnings.times", 1, "multiplies their number")

	claimsNoEffect = regexp.MustCompile(`no effect|never happens|ignores it|only in explore|changes nothing|ends no fault`)
)

// draft is a scenario from which any one thing can be taken out again.
type draft struct{ lines, settings []string }

func (d draft) read(t *testing.T) (*scenario.Scenario, error) {
	text := "{script: [" + strings.Join(d.lines, ", ") + "]}"
	return scenario.Read("test.yaml", strings.NewReader(text), overridesOf(t, d.settings...)...)
}

func randomDraft(t *testing.T, random *rand.Rand, lines []string, lineCount, settingCount int) draft {
	d := draft{lines: []string{lines[random.IntN(3)]}}
	all := slices.DeleteFunc(load(t, "script: [{read: 1}]").AllSettings(), func(s scenario.Setting) bool { return s.Choices == nil })
	keep := func(longer draft) {
		if _, err := longer.read(t); err == nil {
			d = longer
		}
	}
	for range settingCount {
		s := all[random.IntN(len(all))]
		if !slices.ContainsFunc(d.settings, func(given string) bool { return strings.HasPrefix(given, s.Path) }) {
			keep(draft{d.lines, append(slices.Clone(d.settings), s.Path+"="+s.Choices[random.IntN(len(s.Choices))])})
		}
	}
	for range random.IntN(lineCount) {
		keep(draft{append(slices.Clone(d.lines), lines[random.IntN(len(lines))]), d.settings})
	}
	return d
}

// without leaves a line's place filled, since that seeds its picks.
func (d draft) without(path string) draft {
	var number int
	var option string
	lines := slices.Clone(d.lines)
	switch n, _ := fmt.Sscanf(path, "script.%d.%s", &number, &option); n {
	case 1:
		lines[number-1] = "{at: 1h, db: up, setup: true}"
	case 2:
		lines[number-1] = regexp.MustCompile(`, `+option+`: \w+`).ReplaceAllString(lines[number-1], "")
	}
	settings := slices.Clone(d.settings)
	for i, given := range settings {
		if group := strings.LastIndex(path, "."); strings.HasPrefix(given, path+"=") && strings.Count(path, ".") == 2 {
			settings[i] = path[:group] + "={}" // which its key had turned on
		}
	}
	return draft{lines, slices.DeleteFunc(settings, func(given string) bool {
		return strings.HasPrefix(given, path+"=") || strings.HasPrefix(given, path+".")
	})}
}

// holdClaims takes out each thing that is said to have no effect, and wants the same outcome.
func holdClaims[T comparable](t *testing.T, d draft, explored bool, outcome func(*scenario.Scenario) (T, error)) (claims int) {
	s, _ := d.read(t)
	with, err := outcome(s)
	if err != nil {
		return 0
	}
	for _, warning := range scenario.Warnings(scenario.Use{Scenario: s, Explored: explored}) {
		less, err := d.without(warning.Path).read(t)
		if err != nil || !claimsNoEffect.MatchString(warning.Message.EN) || less.SameAs(s) {
			continue
		}
		claims++
		if without, err := outcome(less); err != nil || without != with {
			t.Errorf("%v\nin %q\ngives %+v\nand without it %+v, %v", warning, d, with, without, err)
		}
	}
	return claims
}

func TestWhatIsSaidToHaveNoEffectOnARunHasNone(t *testing.T) {
	lines := []string{
		"{read: 1..4, rate: 20, for: 1s}", "{buy: 1..12, for: 1s}", "{list: 1..2, count: 8, for: 1s}",
		"{write: 1..3, for: 900ms}", "{write: 2, bypass: true}", "{read: 9999, count: 5, timeout: 20ms}", "{preload: 1..3}", "{warm: 1..3}",
		"{at: 500ms, upload: 1}", "{set: [a, b], for: 1s}", "{get: [a, b], count: 6, for: 1s}", `{at: 600ms, purge: "row:*"}`,
		"{read: 5, rate: 9}", "{read: 5, count: 3, pick: zipf}", "{read: 6, pause_at: redis}", "{read: 7, setup: true}",
		"{at: 200ms, redis: down}", "{at: 300ms, redis: down}", "{at: 250ms, redis: hang}", "{at: 400ms, redis: up}", "{at: 350ms, redis: flush}",
		"{at: 100ms, redis: crash}", "{at: 150ms, redis: crash}", "{at: 7s, read: 1..4}", "{at: 120ms, redis: isolate}",
		"{at: 50ms, db: down}", "{at: 450ms, db: up}", "{broadcast: down}", "{at: 700ms, broadcast: up}", "{at: 500ms, restart: 1}",
		"{at: 500ms, change: {db.pool: 1}}", "{at: 300ms, change: {cache.write: double-delete}}", "{at: 400ms, change: {cache.enabled: on}}",
	}
	results := func(s *scenario.Scenario) (trace.Results, error) {
		results := runWith(t, sim.Options{}, s).Results
		results.TraceHash = "" // which has a fault that nobody met
		return results, nil
	}
	random, claims := rand.New(rand.NewPCG(*warningSeed, 1)), 0
	for i := range 40 * *warningTimes {
		d := randomDraft(t, random, lines, 9, 16)
		if i%4 == 0 {
			d.settings = append(d.settings, "until=400ms")
		}
		claims += holdClaims(t, d, false, results)
	}
	if claims < 100 {
		t.Errorf("only %d claims were tried", claims)
	}
}

func namesProperty(w *yamldoc.Error) bool { return w.Path == "explore.property" }

func TestWhatIsSaidToHaveNoEffectOnASearchHasNone(t *testing.T) {
	lines := []string{"{read: 1}", "{buy: 1}", "{write: 1}", "{read: 1, timeout: 1ms}", "{write: 1}", "{warm: 1}"}
	verdict := func(s *scenario.Scenario) (string, error) {
		r, err := explore.Search(t.Context(), s, explore.Options{Budget: 3000})
		vacuous := slices.ContainsFunc(scenario.Warnings(scenario.Use{Scenario: s, Explored: true}), namesProperty)
		if vacuous && r.Broken {
			t.Errorf("it was said that no order could break\n%s", s.YAML())
		}
		if err == nil && !r.Counted() {
			err = errors.New("too many orders")
		}
		return fmt.Sprint(r.Broken, r.Stuck, r.EndsStale), err
	}
	random, claims := rand.New(rand.NewPCG(*warningSeed, 2)), 0
	for range 12 * *warningTimes {
		claims += holdClaims(t, randomDraft(t, random, lines, 3, 14), true, verdict)
	}
	if claims < 30 {
		t.Errorf("only %d claims were tried", claims)
	}
}

// silent is the settings of which no choice changes anything, and none is warned of.
func silent(t *testing.T, base *scenario.Scenario) (paths []string) {
	outcome := func(s *scenario.Scenario) string {
		result, err := sim.Run(t.Context(), s, sim.Options{})
		if err != nil {
			return err.Error()
		}
		return fmt.Sprint(result.Metrics(), result.Results.TraceHash, len(result.Events))
	}
	before := outcome(base)
	for _, s := range base.AllSettings() {
		isNamed := func(w *yamldoc.Error) bool { return strings.HasPrefix(s.Path+".", w.Path+".") }
		shows := func(choice string) bool {
			changed, err := base.With(overridesOf(t, s.Path+"="+choice)...)
			return err != nil || slices.ContainsFunc(scenario.Warnings(scenario.Use{Scenario: changed}), isNamed) || outcome(changed) != before
		}
		others := slices.DeleteFunc(slices.Clone(s.Choices), func(choice string) bool { return choice == s.Value })
		if len(others) > 0 && !slices.ContainsFunc(others, shows) {
			paths = append(paths, s.Path)
		}
	}
	return paths
}

func TestASettingChangesARunOrIsWarnedOf(t *testing.T) {
	// These are in force, and it is the traffic that never comes up against them.
	standingBy := strings.Fields(`cache.null_ttl cache.mark_empty cache.read_through cache.delete_on_error cache.detach_delete
		cache.replay_deletes cache.retry_deletes clients.timeout clients.retries rate_limit rate_limit.per_second rate_limit.algorithm
		rate_limit.burst db.timeout redis.timeout redis.max_keys redis.shards`)
	for _, path := range silent(t, load(t, "script: [{read: 1..4, count: 8, for: 400ms}, {write: 1..4, for: 400ms}, {read: 5..9}]")) {
		if !slices.Contains(standingBy, path) {
			t.Errorf("%s is accepted in silence", path)
		}
	}
}

func TestASettingChangesARigOrIsWarnedOf(t *testing.T) {
	if testing.Short() {
		t.Skip("many runs")
	}
	small := map[string]string{
		"zipf": "requests: 1000", "hit-curve": "requests: 1000", "redis-hits": "requests: 2000, capacity: 100", "sketch-error": "requests: 2000",
		"tiers": "rate: 100, servers: 2", "sharding": "key_count: 300", "hot-shard": "rate: 5000", "commit": "writes: 24, work: 1ms",
		"layout": "rows: 26, writes: 50", "big-key": "fields: 1000, rate: 1000", "policy-race": "capacity: 20", "redis-maxmemory": "with_ttl: 50, writes: 6",
	}
	onlyDrawn := strings.Fields(`big-key.per_field every-crash.history layout.seed redis-expiry.seed
		redis-maxmemory.with_ttl redis-maxmemory.capacity redis-maxmemory.seed`)
	for _, name := range rig.Names() {
		plain := load(t, "{rig: "+name+", "+small[name]+"}")
		modes := []*scenario.Scenario{plain}
		for _, s := range plain.AllSettings() {
			for word := range s.Words {
				modes = append(modes, load(t, "{rig: "+name+", "+small[name]+"}", s.Path+"="+word))
			}
		}
		for _, mode := range modes {
			for _, path := range silent(t, mode) {
				if !slices.Contains(onlyDrawn, name+"."+path) {
					t.Errorf("%s is accepted in silence by\n%s", path, mode.YAML())
				}
			}
		}
	}
}
