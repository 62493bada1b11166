package sandbox

import (
	"context"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"
	"weak"

	"cachelab/sim"
	"cachelab/sim/scenario"
	"cachelab/sim/trace"
)

const small = `
until: 10s
instances: 2
db: {rows: 50, pool: 5}
clients: {timeout: 300ms}
cache: {l1: {ttl: 1s}, breaker: {open_for: 1s}}
script:
  - {read: 1..60, rate: 50, for: ever, pick: zipf}
  - {write: 1..50, rate: 5, for: ever, pick: uniform}
  - {at: 2s, change: {db.latency: 40ms}}
`

func read(t testing.TB, text string) *scenario.Scenario {
	t.Helper()
	s, err := scenario.Read("test.yaml", strings.NewReader(text))
	must(t, err)
	return s
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func open(t testing.TB, tape Tape, upTo time.Duration) *Session {
	t.Helper()
	s, err := Open(t.Context(), tape, upTo, func(float64) {})
	must(t, err)
	return s
}

func start(t *testing.T, text string, upTo time.Duration) *Session {
	t.Helper()
	s := open(t, Tape{Base: read(t, text)}, upTo)
	t.Cleanup(func() { s.Close() })
	return s
}

func wait(ctx context.Context, s *Session, d time.Duration) {
	for until := s.Now() + d; s.Now() < until && s.Stopped == nil; {
		s.Animate(s.Advance(ctx, min(time.Second, until-s.Now())))
	}
}

// meddle does one thing that a learner could.
func meddle(t *testing.T, s *Session, random *rand.Rand) *Session {
	commands := []string{"GET row:1", "SET row:1 缓存\x00'", `SET row:2 "v9" EX 1`, "DEL row:1 row:2", "TTL row:3", "KEYS row:*", "SCAN 0 COUNT 3", "L1"}
	switch settings := s.Settings(); random.IntN(5) {
	case 0:
		if fault := Fault(random.IntN(int(FaultCount))); fault != HotKey { // for speed
			must(t, s.Inject(t.Context(), fault))
		}
	case 1:
		_, err := s.Console(t.Context(), commands[random.IntN(len(commands))])
		must(t, err)
	case 2:
		defer s.Close()
		return open(t, s.Tape, max(0, s.Now()-200*time.Millisecond))
	default:
		setting := settings[random.IntN(len(settings))]
		again, err := s.Set(t.Context(), setting.Path, setting.Choices[random.IntN(min(5, len(setting.Choices)))])
		if must(t, err); again != nil {
			defer s.Close()
			return open(t, *again, s.Now())
		}
	}
	return s
}

func TestASavedRunIsReproducedExactly(t *testing.T) {
	if testing.Short() {
		t.Skip("many runs")
	}
	for seed := range uint64(12) {
		s, random := open(t, Tape{Base: read(t, small)}, 0), rand.New(rand.NewPCG(seed, 0))
		for range 25 {
			s = meddle(t, s, random)
			wait(t.Context(), s, time.Duration(random.IntN(4)*random.IntN(150))*time.Millisecond)
			s.Moment()
		}
		file, err := s.File()
		must(t, err)
		again, err := sim.Run(t.Context(), read(t, file), sim.Options{})
		must(t, err)
		if live := s.Close(); live != again.Results || live.Requests == 0 {
			t.Errorf("seed %d\nlive  %+v\nagain %+v\n%s", seed, live, again.Results, file)
		}
	}
}

func TestAScriptedChangeKeepsAnEarlierOneOfTheLearners(t *testing.T) {
	s := start(t, small, time.Second)
	_, err := s.Set(t.Context(), "cache.enabled", "off")
	must(t, err)
	wait(t.Context(), s, 3*time.Second)
	if second := s.Series.At(3 * time.Second); second.Counts.Hits() != 0 || s.Present().DB.Latency != 40*time.Millisecond {
		t.Errorf("%d hits, latency %s", second.Counts.Hits(), s.Present().DB.Latency)
	}
}

func TestEachFaultShowsInItsFigure(t *testing.T) {
	usual, err := Usual()
	must(t, err)
	figure := func(s *Session, name string) float64 {
		m, _ := trace.Find(s.Series.At(2*time.Second).Metrics(), name)
		next, _ := trace.Find(s.Series.At(3*time.Second).Metrics(), name)
		return m.Value + next.Value
	}
	calm := open(t, Tape{Base: usual}, 4*time.Second)
	defer calm.Close()
	for fault, name := range map[Fault]string{
		RedisDown: "cache_errors", RedisHang: "p99_ms", RedisFlaky: "cache_errors", RedisFlush: "db_queries", Restart: "redis_calls",
		Flood: "not_found", HotKey: "top_key_pct", SlowDB: "p99_ms", DBDown: "errors",
	} {
		s := open(t, Tape{Base: usual}, 2*time.Second)
		must(t, s.Inject(t.Context(), fault))
		if lasts := fault != RedisFlush && fault != Restart; s.Active(fault) != lasts {
			t.Errorf("fault %s: active is %v", fault.Mark(), !lasts)
		}
		if wait(t.Context(), s, 2*time.Second); figure(s, name) <= figure(calm, name) {
			t.Errorf("fault %s: %s is %v, and %v without it", fault.Mark(), name, figure(s, name), figure(calm, name))
		}
		if must(t, s.Inject(t.Context(), fault)); s.Active(fault) && fault != Flood && fault != HotKey {
			t.Errorf("fault %s did not end", fault.Mark())
		}
		s.Close()
	}
}

func TestConsoleSeesEveryLevel(t *testing.T) {
	s := start(t, "{instances: 2, cache: {l1: on}, script: [{read: 1, instance: 2}, {at: 1s, write: 1, instance: 1}, {at: 2s, redis: down}]}", 3*time.Second)
	a, err := s.Console(t.Context(), "get row:1")
	if must(t, err); !a.Missing || a.Row != "v2" || len(a.Local) != 1 || a.Local[0].Instance != 1 || a.Local[0].Value != "v1" {
		t.Errorf("%+v", a)
	}
	for _, x := range []struct {
		typed  string
		number int64
	}{{"TTL k", -2}, {"SET k v", 0}, {"TTL k", -1}, {"SET k v EX 9", 0}, {"TTL k", 9}, {"DEL k other", 1}} {
		if a, err := s.Console(t.Context(), x.typed); err != nil || a.Number != x.number {
			t.Errorf("%s: %+v, %v", x.typed, a, err)
		}
	}
}

func TestNoPatternCrashesTheConsole(t *testing.T) {
	s, random, pieces := start(t, small, time.Second), rand.New(rand.NewPCG(1, 0)), strings.Fields(`[ ] ^ - \ * ? a z 0 ( ) { + 缓 : row`)
	refused := 0
	for range 500 {
		var glob string
		for range 1 + random.IntN(6) {
			glob += pieces[random.IntN(len(pieces))]
		}
		if _, err := s.Console(t.Context(), []string{"KEYS ", "L1 ", "KEYS ", "SCAN 0 MATCH "}[random.IntN(4)]+glob); err != nil {
			refused++
		}
	}
	if _, err := s.Console(t.Context(), "KEYS [z-a]"); refused == 0 || s.Stopped != nil {
		t.Errorf("%d refused; %v; %v", refused, err, s.Stopped)
	}
}

func TestThePanelCanGoThroughEveryAlgorithm(t *testing.T) {
	s := start(t, "{rate_limit: {per_second: 10, burst: 3, ramp: 1s}, script: [{read: 1, rate: 30, for: 60s}]}", time.Second)
	for _, change := range [][2]string{
		{"shared", "on"}, {"without_redis", "local"}, {"algorithm", "sliding-log"}, {"window", "500ms"}, {"algorithm", "leaky-bucket"},
		{"queue", "4"}, {"shared", "off"}, {"algorithm", "sliding-counter"}, {"algorithm", "fixed-window"},
	} {
		_, err := s.Set(t.Context(), "rate_limit."+change[0], change[1])
		must(t, err)
		wait(t.Context(), s, time.Second)
		_, _ = s.Console(t.Context(), "GET rate:log") // a sorted set, which must not end the run
	}
	if refused := s.Series.At(9 * time.Second).Counts.Totals().Refused; refused != 20 {
		t.Errorf("a fixed window of 10 refused %d of 30", refused)
	}
}

func TestARefusedActChangesNothing(t *testing.T) {
	s := start(t, small, time.Second)
	for value, want := range map[[2]string]string{
		{"script.1.rate", "1e6"}: "at most 50000", {"cache.ttl", "5"}: "needs a unit", {"db.rows", "1e7"}: "at most 1000000", {"cache.ttl", "}"}: "",
	} {
		if _, err := s.Set(t.Context(), value[0], value[1]); err == nil || !strings.Contains(err.Error(), want) || len(s.Tape.Acts) > 0 {
			t.Errorf("%v: %v", value, err)
		}
	}
}

func TestAQueueWithoutEndStopsTheClock(t *testing.T) {
	s := start(t, "{until: 1s, cache: {enabled: off}, db: {pool: 1}, script: [{read: 1, rate: 50000, for: ever}]}", time.Hour)
	if s.Stopped == nil || s.Now() > time.Second {
		t.Errorf("at %s: %v", s.Now(), s.Stopped)
	}
}

func TestALongRunForgets(t *testing.T) {
	s := start(t, "{until: 1s, cache: {l1: {ttl: 24h}}, script: [{redis: down}, {read: 1, rate: 1, for: ever}]}", 5*time.Hour)
	shown := s.Moment().Shown
	if len(s.Series) > 2*mostSeconds || len(shown) > 2000 {
		t.Errorf("%d seconds and %d events are kept", len(s.Series), len(shown))
	}
	if total := s.Series.Before(s.Now()); total.Requests() != 5*3600 || !slices.ContainsFunc(shown, func(e *trace.Event) bool { return e.Kind == trace.RedisDown }) {
		t.Errorf("it forgot too much: %d requests", total.Requests())
	}
}

// Each act makes the scenario anew, so one that is kept for each would grow with the square of the acts.
func TestAnActLetsGoOfTheScenarioBeforeIt(t *testing.T) {
	s := start(t, "{until: 1s, script: [{read: 1, rate: 1, for: ever}]}", time.Second)
	var earlier []weak.Pointer[scenario.Line]
	for _, line := range []string{"{change: {db.latency: 5ms}}", "{read: 2, rate: 1, count: 9}", "{redis: flush}", "{change: {db.latency: 6ms}}"} {
		earlier = append(earlier, weak.Make(&s.scenario.Script[0]))
		must(t, s.doLine(t.Context(), "", line))
	}
	runtime.GC()
	for i, script := range earlier[1:] {
		if script.Value() != nil {
			t.Errorf("the script after act %d is still held", i+1)
		}
	}
}

// BenchmarkMemory plays the usual scenario, and reports the heap as the hours go by.
func BenchmarkMemory(b *testing.B) {
	usual, err := Usual()
	must(b, err)
	for b.Loop() {
		s := open(b, Tape{Base: usual}, 0)
		for _, age := range []time.Duration{10 * time.Minute, 2*time.Hour - time.Second, 3*time.Hour - time.Second} {
			wait(b.Context(), s, age-s.Now())
			var memory runtime.MemStats
			runtime.GC()
			runtime.ReadMemStats(&memory)
			b.ReportMetric(float64(memory.HeapAlloc)/1e6, "MB@"+age.Round(time.Minute).String())
		}
		s.Close()
	}
}

// BenchmarkLimits plays up to each limit. Run one at a time, since the memory is the process's.
func BenchmarkLimits(b *testing.B) {
	for name, text := range map[string]string{
		"rate":      "{until: 1s, script: [{read: 1..1000, rate: 50000, for: ever}]}",
		"in-flight": "{until: 1s, db: {latency: 1h}, script: [{read: 1..1000, rate: 10000, count: 20000}]}",
		"rows":      "{db: {rows: 1000000}, cache: {design: hardened}, script: [{warm: 1..100000}]}",
		"acts":      "{script: [{read: 1}]}",
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				s := open(b, Tape{Base: read(b, text)}, 5*time.Second)
				for i := 0; name == "acts" && i < MaxActs/2; i++ {
					must(b, s.doLine(b.Context(), "", "{change: {db.latency: 5ms}}"))
					must(b, s.doLine(b.Context(), "", "{redis: flush}"))
				}
				must(b, s.Stopped)
				s.Close()
			}
			var memory runtime.MemStats
			runtime.ReadMemStats(&memory)
			b.ReportMetric(float64(memory.Sys)/1e6, "peak-MB")
		})
	}
}

func TestOneKeyGoesRoundTheNodesAndAnotherKillsAPrimary(t *testing.T) {
	base, err := scenario.Read("test", strings.NewReader("{redis: {failover_after: 1s}, script: [{warm: 1..30}]}"))
	if err != nil {
		t.Fatal(err)
	}
	tape := Tape{Base: base}
	for _, want := range []struct{ shards, promotions, restarts int }{{1, 0, 1}, {1, 1, 0}, {3, 1, 0}, {1, 0, 1}} {
		s, err := Open(t.Context(), tape, 0, func(float64) {})
		if err != nil {
			t.Fatal(err)
		}
		if len(tape.Acts) == 0 { // later runs have it on their tape
			if err := s.Inject(t.Context(), Crash); err != nil {
				t.Fatal(err)
			}
		}
		dead := s.Active(Crash)
		s.Advance(t.Context(), 2*time.Second)
		shards := s.Moment().Census.Redis.Shards
		if first := shards[0]; !dead || s.Active(Crash) || len(shards) != want.shards || first.Promotions != want.promotions || first.Restarts != want.restarts {
			t.Errorf("want %+v; it died: %v, and the first of %d is %+v", want, dead, len(shards), first)
		}
		if tape, err = s.WithOtherNodes(); err != nil {
			t.Fatal(err)
		}
		s.Close()
	}
}
