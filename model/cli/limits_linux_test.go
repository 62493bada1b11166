package cli_test

import (
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"cachelab/sim/rig"
	"cachelab/sim/scenario"
)

// capped runs the binary where the kernel ends it past some megabytes of data or 20 s of CPU.
func capped(t *testing.T, megabytes int, input io.Reader, args ...string) (complaint string, status int) {
	complaint, state := runCapped(t, megabytes, 20, input, args...)
	t.Logf("%v of CPU: %.150s", state.UserTime()+state.SystemTime(), complaint)
	return complaint, state.ExitCode()
}

func runCapped(t testing.TB, megabytes, seconds int, input io.Reader, args ...string) (complaint string, state *os.ProcessState) {
	script := fmt.Sprintf(`ulimit -d %d && ulimit -t %d && exec "$0" "$@"`, megabytes<<10, seconds)
	var stderr strings.Builder
	cmd := exec.Command("sh", append([]string{"-c", script, binary}, args...)...)
	cmd.Stdin, cmd.Stderr = input, &stderr
	cmd.Env = append(os.Environ(), "GOMAXPROCS=2") // each thread's stack counts against the cap
	if err := cmd.Run(); cmd.ProcessState == nil {
		t.Fatal(err)
	}
	return stderr.String(), cmd.ProcessState
}

// smallCap is in megabytes. The YAML lexer needs over a third of it for a file of a million tokens.
const smallCap = 768

func refuses(t *testing.T, megabytes int, want string, input io.Reader, args ...string) {
	t.Helper()
	if complaint, status := capped(t, megabytes, input, args...); status != 1 || !strings.Contains(complaint, want) {
		t.Errorf("want %q; it exited %d with %.400s", want, status, complaint)
	}
}

// endless repeats its text for ever.
type endless struct {
	text string
	at   int
}

func (e *endless) Read(p []byte) (n int, _ error) {
	for n < len(p) {
		copied := copy(p[n:], e.text[e.at:])
		n, e.at = n+copied, (e.at+copied)%len(e.text)
	}
	return n, nil
}

func numbered(format string, n int) string {
	var text strings.Builder
	for i := range n {
		fmt.Fprintf(&text, format, i+1)
	}
	return text.String()
}

// How the runtime dies when it is refused memory varies, so only the death is checked.
func TestTheMemoryCapBites(t *testing.T) {
	const allowed = "cache: {bloom: {expected: 200000000}}\nscript: [{read: 1}]" // a filter of 240 MB
	if _, status := capped(t, 200, strings.NewReader(allowed), "run", "-"); status == 0 || status == 1 {
		t.Errorf("under a cap of 200 MB it exited %d", status)
	}
	if complaint, status := capped(t, smallCap, strings.NewReader(allowed), "run", "-"); status != 0 {
		t.Errorf("with room, it exited %d: %.400s", status, complaint)
	}
}

func TestScenarioLimitsRefuseUnderAMemoryCap(t *testing.T) {
	if testing.Short() {
		t.Skip("parses megabytes of YAML")
	}
	const read = "\nscript: [{read: 1}]"
	bomb := "a0: &a0 [x, x, x, x, x, x, x, x, x, x]\n"
	for i := range 12 {
		bomb += fmt.Sprintf("a%d: &a%[1]d [%s]\n", i+1, strings.Repeat(fmt.Sprintf("*a%d, ", i), 10))
	}
	for _, c := range []struct{ name, command, file, want string }{
		{"requests", "run", "script: [{read: 1, count: 50000001, rate: 1000}]", "50000000"},
		{"requests for ever", "run", "until: 8760h\nscript: [{read: 1, rate: 1000, for: ever}]", "50000000"},
		{"requests after a change", "run", "until: 1000h\nscript: [{read: 1, rate: 1, for: ever}, {at: 1s, change: {script.1.rate: 1000}}]", "50000000"},
		{"at one instant", "run", "script: [{read: 1, count: 100001}]", "100000 in flight"},
		{"rows", "run", "db: {rows: 100000001}" + read, "100000000"},
		{"warmed", "run", "db: {rows: 100000000}\nscript: [{warm: 1..10000001}]", "limit of 10000000"},
		{"instances", "run", "instances: 1001" + read, "limit of 1000"},
		{"instances after a change", "run", "script: [{change: {instances: 1000000000}}]", "limit of 1000"},
		{"changes", "run", "script:\n" + numbered("- {at: %ds, change: {db.latency: 1ms}}\n", 501), "500 changes"},
		{"retries", "run", "clients: {retries: 11}" + read, "limit of 10"},
		{"drive users", "run", "drive: {users: 100001}" + read, "100000"},
		{"drive folders", "run", "drive: {folders: 100001}" + read, "100000"},
		{"drive files", "run", "drive: {files: 100001}" + read, "100000"},
		{"drive uploads", "run", "script: [{upload: 1, count: 100001, rate: 10}]", "limit of 100000"},
		{"key", "run", "script: [{get: " + strings.Repeat("k", 201) + "}]", "200 bytes"},
		{"filters", "run", "instances: 1000\ncache: {bloom: {holds: cached-keys, expected: 1000000}}" + read, "256 MiB"},
		{"one filter", "run", "cache: {bloom: {expected: 1000000000}}" + read, "256 MiB"},
		{"filters after a change", "run", "cache: {bloom: {holds: cached-keys, expected: 1000000}}\nscript: [{change: {instances: 1000}}]", "256 MiB"},
		{"latency", "run", "db: {latency: 61m}" + read, "1h"},
		{"timeout", "run", "redis: {timeout: 61m}" + read, "1h"},
		{"pause", "run", "script: [{read: 1, pause: 61m}]", "1h"},
		{"duration", "run", "cache: {ttl: 8761h}" + read, "8760h"},
		{"nesting", "run", "a: " + strings.Repeat("[", 33) + strings.Repeat("]", 33), "32 levels"},
		{"changes times lines", "run", "script:\n- {get: [" + strings.Repeat("k,", 41000) + "k], rate: 1}\n" + strings.Repeat("- change: {script.1.rate: 2}\n", 500), "limit of 10000000"},
		{"shards", "run", "redis: {shards: 65}" + read, "limit of 64"},
		{"replicas", "run", "redis: {replicas: 6}" + read, "limit of 5"},
		{"crashes", "run", "script:\n" + numbered("- {at: %ds, redis: crash}\n", 101), "limit of 100"},
		{"stock", "run", "sale: {stock: 1000001}\nscript: [{buy: 1}]", "limit of 1000000"},
		{"keys", "run", numbered("k%d: 1\n", 90000), "limit of 1000"},
		{"keys in braces", "run", "{" + numbered("k%d: 1, ", 80000) + "}", "limit of 1000"},
		{"empty values", "run", strings.Repeat("-\n", 1<<19), "limit of 1000"},
		{"aliases", "run", bomb, "500000"},
		{"real time", "load", "script: [{read: 1, rate: 1000, for: 61m}]", "limit of 1h"},
		{"a live rate", "sandbox", "script: [{read: 1, rate: 50001, for: 1s}]", "at most 50000"},
		{"live rows", "sandbox", "db: {rows: 1000001}" + read, "at most 1000000"},
		{"live warming", "sandbox", "db: {rows: 1000000}\nscript: [{warm: 1..100001}]", "at most 100000"},
		{"a rig's keys", "run", "rig: lru\nkeys: " + strings.Repeat("a ", 61), "limit of 60"},
		{"a rig's long key", "run", "rig: lru\nkeys: " + strings.Repeat("a", 41), "40 bytes"},
	} {
		t.Run(c.name, func(t *testing.T) { refuses(t, smallCap, c.want, strings.NewReader(c.file), c.command, "-") })
	}
}

// The cap is little more than the program needs to start.
func TestWhatWouldTakeGigabytesIsRefusedAtOnce(t *testing.T) {
	const tinyCap = 200
	for file, want := range map[string]string{
		strings.Repeat("[", 1<<20):  "32 levels",
		strings.Repeat("- ", 1<<19): "32 levels",
		strings.Repeat("q", 20_000) + ": [" + strings.Repeat("7,", 40_000) + "]": "300 bytes",
		"{db: {rows: 9000000}, script: [{warm: 1..9000000}]}":                    "limit of 2000 MB",
	} {
		refuses(t, tinyCap, want, strings.NewReader(file), "run", "-")
	}
}

func TestBroadcastsToManyServersFitUnderAMemoryCap(t *testing.T) {
	const file = "{instances: 300, cache: {broadcast: on}, script: [{write: 1..300}]}"
	if complaint, status := capped(t, 250, strings.NewReader(file), "run", "-"); status != 0 {
		t.Errorf("it exited %d with %.400s", status, complaint)
	}
}

func TestEveryRigBoundsEveryNumber(t *testing.T) {
	for _, kind := range rig.Names() {
		s, err := scenario.Read("rig", strings.NewReader("rig: "+kind))
		if err != nil {
			t.Fatal(err)
		}
		for _, setting := range s.Settings() {
			for _, huge := range []string{"1000000000000", "-1000000000000", "100000h"} {
				override, _ := scenario.ParseOverride("huge", setting.Path+"="+huge)
				if _, err := s.With(override); err == nil && setting.Path != "seed" && strings.ContainsAny(setting.Value[:min(1, len(setting.Value))], "0123456789") {
					t.Errorf("%s takes %s=%s", kind, setting.Path, huge)
				}
			}
		}
	}
}

func TestEndlessInputIsRefusedUnderAMemoryCap(t *testing.T) {
	if testing.Short() {
		t.Skip("reads hundreds of megabytes")
	}
	for _, c := range []struct{ name, command, repeated, want string }{
		{"scenario", "run -", "# more\n", "1 MiB"},
		{"trace line", "replay -", "x", "1 MiB"},
		{"trace row", "replay - --column 1 --header=false", "x,", "1 MiB"},
		{"lines of another format", "replay - --format combined", "x\n", "10,000 of 10,000 lines"},
		{"counts", "replay - --column 1 --count-column 2", "1,1000000\n", "10,000,000,000"},
		{"capacity", "replay - --capacity 1000000001", "x\n", "1000000000"},
		{"capacities", "replay - --capacity " + numbered("%d,", 100) + "101", "x\n", "limit of 100"},
		{"not progress", "progress import -", "x\n", "not a progress record"},
		{"progress", "progress import -", oneRecord, "256 MiB"},
	} {
		t.Run(c.name, func(t *testing.T) {
			refuses(t, smallCap, c.want, &endless{text: strings.Repeat(c.repeated, 1000)}, strings.Fields(c.command)...)
		})
	}
}

// The limit on requests in flight is the one that only a run can find.
func TestAGrowingQueueStopsUnderAMemoryCap(t *testing.T) {
	if testing.Short() {
		t.Skip("queues 100,000 requests")
	}
	queue := "cache: {enabled: off}\ndb: {pool: 1, latency: 1h}\nscript: [{read: 1, rate: 10000, count: 50000000}]"
	refuses(t, 2048, "at 10s, requests in flight passed the limit of 100000", strings.NewReader(queue), "run", "-")
}

func TestTheExplorerGivesUpUnderAMemoryCap(t *testing.T) {
	for script, flag := range map[string]string{"[{read: 1, count: 65}]": "--json", "[{read: 1, count: 100000}]": "--json", "[{read: 1..4, count: 16}]": "--budget=20000"} {
		if complaint, status := capped(t, smallCap, strings.NewReader("script: "+script), "explore", "-", flag); status != 2 || !strings.Contains(complaint, "undecided") {
			t.Errorf("%s: it exited %d with %.400s", script, status, complaint)
		}
	}
}

// Each case is one edit to a file of the example course.
func TestCourseLimitsRefuseUnderAMemoryCap(t *testing.T) {
	const lesson, quiz, drill = "herd.yaml", "quiz/herd.yaml", "drills/hang.yaml"
	for _, c := range []struct{ name, file, old, new, want string }{
		{"runs", lesson, "runs:\n", "runs:\n" + numbered("  r%d: {}\n", 39), "limit of 40 runs"},
		{"a run's requests", lesson, "count: 50", "count: 200001, rate: 100", "limit of 200000"},
		{"a question's requests", quiz, "count: 50", "count: 200001, rate: 100", "limit of 200000"},
		{"one draw", quiz, "    number:", "    draw: [{seed: 1..1000000000000}]\n    number:", "10000"},
		{"all draws", quiz, "    number:", "    draw: [{seed: 1..9000}, {db.rows: 1..9000}]\n    number:", "limit of 10000"},
		{"a drill's requests", drill, "rate: 20", "rate: 5001", "limit of 200000"},
		{"a drill's length", drill, "until: 40s", "until: 311s", "15s to 300s"},
		{"charts", drill, "charts: [", "charts: [requests, errors, db_queries, ", "1 to 5 charts"},
		{"causes", drill, "causes:\n", "causes:\n" + numbered("  - {en: c%d, zh: c, why: {en: w, zh: w}}\n", 4), "2 to 5 causes"},
		{"moves", drill, "moves:\n", "moves:\n" + numbered("  - {en: m%d, zh: m, is: enough, do: [{redis: up}], why: {en: w, zh: w}}\n", 4), "up to 5 moves"},
	} {
		t.Run(c.name, func(t *testing.T) {
			dir := t.TempDir()
			err := os.CopyFS(dir, os.DirFS(root+"/docs/examples/course"))
			text, unread := os.ReadFile(filepath.Join(dir, c.file))
			if err = errors.Join(err, unread, os.WriteFile(filepath.Join(dir, c.file), []byte(strings.Replace(string(text), c.old, c.new, 1)), 0o644)); err != nil {
				t.Fatal(err)
			}
			refuses(t, smallCap, c.want, nil, "list", "--course", dir)
		})
	}
}
