package cli_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"sort"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"cachelab/chapters"
	"cachelab/sim/rig"
	"cachelab/sim/scenario"
)

// cost is of one process.
type cost struct {
	peakMB float64
	cpu    time.Duration
}

func (c cost) report(b *testing.B) {
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(c.peakMB, "peak-MB")
	b.ReportMetric(c.cpu.Seconds(), "cpu-s")
}

const capMB, capSeconds = 4096, 300

// costOf runs the binary under the cap. It must succeed, or else be refused in the words given.
func costOf(b *testing.B, input, refusal string, args ...string) cost {
	complaint, state := runCapped(b, capMB, capSeconds, strings.NewReader(input), args...)
	if state.Success() != (refusal == "") || !strings.Contains(complaint, refusal) {
		b.Fatalf("%.200s: %v with %.400s", input, state, complaint)
	}
	return costIn(state)
}

func costIn(state *os.ProcessState) cost {
	kilobytes := state.SysUsage().(*syscall.Rusage).Maxrss
	return cost{float64(kilobytes) * 1024 / 1e6, state.UserTime() + state.SystemTime()}
}

// BenchmarkLimits is behind the table in docs/limits.md. "tenth" is a tenth of what a run may hold.
func BenchmarkLimits(b *testing.B) {
	const manyRows, held = "db: {rows: 100000000}\n", "limit of 2000 MB"
	for _, c := range []struct{ name, command, file, refusal string }{
		{"warmed", "run", manyRows + "script: [{warm: 1..4000000}]", ""},
		{"in-flight", "run", "db: {latency: 10s}\nscript: [{read: 1..1000, count: 100000}]", ""},
		{"in-flight,hardened", "run", manyRows + "cache: {design: hardened, bloom: off}\nscript: [{read: 1..100000}]", ""},
		{"tenth,384-nodes", "run", manyRows + "redis: {shards: 64, replicas: 5}\nscript: [{warm: 1..66666}]", ""},
		{"tenth,unsaved", "run", manyRows + "redis: {snapshot_every: 1h}\nscript: [{warm: 1..266666}]", ""},
		{"tenth,l1", "run", "instances: 1000\ncache: {l1: {capacity: 1000}}\nscript: [{read: 1..667, count: 666666, rate: 50000}]", ""},
		{"tenth,backlog", "run", "redis: {replicas: 1, replica_lag: 1h}\ncache: {write: db-then-update}\nscript: [{write: 1, count: 181818, rate: 10000}]", ""},
		{"tenth,timers", "run", "db: {replica_lag: 1h}\nscript: [{write: 1, count: 142857, rate: 10000}]", ""},
		{"tenth,rows-written", "run", "cache: {enabled: off}\nscript: [{write: 1..800000, rate: 10000}]", ""},
		{"past,broadcasts", "run", "instances: 1000\ncache: {broadcast: on}\nscript: [{write: 1..51000}]", held},
		{"past,restarts", "run", "db: {latency: 1h}\ncache: {bloom: {holds: cached-keys, expected: 200000000}}\nscript:\n- {read: 1..60, rate: 1}\n" + numbered("- {at: %ds, restart: 1}\n", 60), held},
		{"broadcasts", "run", "instances: 1000\ncache: {design: hardened}\nscript: [{write: 1..1000}]", ""},
		{"keys-that-expire,200000", "run", manyRows + "cache: {ttl: 1s}\nscript: [{read: 1..200000, rate: 10000}]", ""},
		{"keys-that-expire,1000000", "run", manyRows + "cache: {ttl: 1s}\nscript: [{read: 1..1000000, rate: 10000}]", ""},
		{"filter", "run", "db: {rows: 10000000}\ncache: {bloom: {expected: 224000000}}\nscript: [{read: 1}]", ""},
		{"rows", "run", manyRows + "cache: {bloom: {expected: 100000000}}\nscript: [{read: 1}]", ""},
		{"polling", "run", "cache: {lock: {ttl: 1m, wait: 1m}}\ndb: {latency: 20s}\nscript: [{read: 1, count: 1000}]", ""},
		{"drive", "run", "db: {replica_lag: 1s}\ndrive: {users: 100000, folders: 100000, files: 100000}\ncache: {design: hardened}\nscript: [{list: 1}]", ""},
		{"listing,10000", "run", "drive: {files: 10000}\nscript: [{list: 1, page: 2, count: 50, rate: 10}]", ""},
		{"listing,100000", "run", "drive: {files: 100000}\nscript: [{list: 1, page: 2, count: 50, rate: 10}]", ""},
		{"chain-of-copies", "run", "cache: {enabled: on}\ndrive: {invalidate: key}\nscript: [{copy: 60..100059, to: 1, rate: 10}]", ""},
		{"sale", "run", "sale: {stock: 1000000, deduct: decr, order_key: on}\nscript: [{buy: 1..1000000, rate: 10000}]", ""},
		{"shared-log", "run", "rate_limit: {algorithm: sliding-log, shared: on, per_second: 10000}\nscript: [{read: 1, count: 10000, rate: 10000}]", ""},
		{"changes", "run", "instances: 1000\nscript:\n" + numbered("- {at: %ds, change: {cache.l1.ttl: %[1]ds}}\n", 500), ""},
		{"changes-times-keys", "run", "until: 1s\nscript:\n- {get: [" + strings.Repeat("k,", 19000) + "k], rate: 1}\n" + strings.Repeat("- change: {script.1.rate: 2}\n", 500), ""},
		{"crashes", "run", manyRows + "redis: {failover_after: 1s}\nscript:\n" + numbered("- {at: %d0s, warm: 1..10000}\n- {at: %[1]d1s, redis: crash}\n", 100), ""},
		{"file", "run", "until: 1s\nscript: [{rate: 1, get: [" + strings.Repeat("k,", 499900) + "k]}]", ""},
		{"explore,budget", "explore", "cache: {l1: on, lease: on}\nscript: [{read: 1, count: 4}, {write: 1, count: 4}]", "undecided"},
		{"explore,1000-servers", "explore", "instances: 1000\ncache: {l1: on, broadcast: on}\nscript: [{read: 1}, {write: 1}]", "undecided"},
	} {
		b.Run(c.name, func(b *testing.B) {
			for b.Loop() {
				costOf(b, c.file, c.refusal, c.command, "-").report(b)
			}
		})
	}
}

// BenchmarkLessonLimits films, at the largest size, a lesson of two large runs.
func BenchmarkLessonLimits(b *testing.B) {
	const lesson = `{id: large, title: {en: Large, zh: 大}, scenario: %s,
  runs: {a: {}, b: {with: {seed: 2}}}, steps: [{run: a, twin: b, en: Look., zh: 看。}]}`
	for name, system := range map[string]string{
		"requests":  "{script: [{read: 1..1000, count: 200000, rate: 10000}]}",
		"seconds":   "{cache: {ttl: 8760h}, script: [{read: 1, count: 200000, rate: 1}]}",
		"in-flight": "{script: [{read: 1, count: 100000}]}",
		"polling":   "{cache: {lock: {ttl: 9s, retry: 100ms}}, db: {latency: 2s}, script: [{read: 1, count: 20000}]}",
	} {
		b.Run(name, func(b *testing.B) {
			dir := courseOf(b, fmt.Sprintf(lesson, system))
			for b.Loop() {
				costOf(b, "", "", "film", "large", "--course", dir, "--size", "240x80", "-o", filepath.Join(b.TempDir(), "film.svg")).report(b)
			}
		})
	}
}

// BenchmarkLongestLesson checks as many long runs as a lesson may have, until their recordings pass its limit.
func BenchmarkLongestLesson(b *testing.B) {
	dir := courseOf(b, "{id: large, scenario: {cache: {ttl: 8760h}, script: [{read: 1, count: 200000, rate: 1}]}, steps: [{run: r1, en: a, zh: a}], runs: {"+
		numbered("r%d: {}, ", chapters.MaxRuns)+"}}")
	for b.Loop() {
		costOf(b, "", "recordings pass the limit", "check", dir).report(b)
	}
}

func courseOf(b *testing.B, lesson string) (dir string) {
	dir = b.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "large.yaml"), []byte(lesson), 0o644); err != nil {
		b.Fatal(err)
	}
	return dir
}

// BenchmarkRigLimits reports the worst of a rig's runs with every whole number at its most, under each of its words in turn.
func BenchmarkRigLimits(b *testing.B) {
	for _, kind := range rig.Names() {
		b.Run(kind, func(b *testing.B) {
			for b.Loop() {
				var worst cost
				for _, s := range underEachWord(b, kind) {
					file := atItsMost(s).YAML()
					complaint, state := runCapped(b, capMB, capSeconds, strings.NewReader(file), "run", "-")
					if !state.Success() && !strings.Contains(complaint, "the limit of") { // some limits only a run can find
						b.Fatalf("%s: %v with %.400s", file, state, complaint)
					}
					c := costIn(state)
					worst = cost{max(worst.peakMB, c.peakMB), max(worst.cpu, c.cpu)}
				}
				worst.report(b)
			}
		})
	}
}

func with(s *scenario.Scenario, path, value string) (*scenario.Scenario, error) {
	override, err := scenario.ParseOverride("benchmark", path+"="+value)
	if err != nil {
		return nil, err
	}
	return s.With(override)
}

func underEachWord(b *testing.B, kind string) []*scenario.Scenario {
	plain, err := scenario.Read("rig", strings.NewReader("rig: "+kind))
	if err != nil {
		b.Fatal(err)
	}
	all := []*scenario.Scenario{plain}
	for _, setting := range plain.Settings() {
		for _, word := range setting.Choices {
			if s, err := with(plain, setting.Path, word); err == nil && word != setting.Value && !strings.ContainsAny(word, "0123456789 ") {
				all = append(all, s)
			}
		}
	}
	return all
}

// atItsMost leaves alone the numbers of which more would be less work.
func atItsMost(s *scenario.Scenario) *scenario.Scenario {
	lessWork := []string{"seed", "skew", "count", "plug", "memtable", "compact_at", "snapshot_every", "personal_percent", "repeat"}
	for _, setting := range s.Settings() {
		number, unit := setting.Value, ""
		if setting.Path == "for" {
			number, unit = strings.TrimSuffix(number, "s"), "s"
		}
		least, err := strconv.Atoi(number)
		if err != nil || slices.Contains(lessWork, setting.Path) {
			continue
		}
		raised := func(by int) (*scenario.Scenario, error) { return with(s, setting.Path, strconv.Itoa(least+by)+unit) }
		tooMuch := sort.Search(1e9, func(by int) bool {
			_, err := raised(by)
			return err != nil
		})
		if most, err := raised(tooMuch - 1); err == nil {
			s = most
		}
	}
	return s
}
