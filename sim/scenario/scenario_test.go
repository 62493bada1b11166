package scenario

import (
	"reflect"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding/unicode"

	"cachelab/sim/cache"
	"cachelab/sim/yamldoc"
)

const oneRead = "\nscript: [{read: 1}]"

func read(text string, settings ...string) (*Scenario, error) {
	var overrides []Override
	for _, setting := range settings {
		override, err := ParseOverride("--set", setting)
		if err != nil {
			return nil, err
		}
		overrides = append(overrides, override)
	}
	return Read("s.yaml", strings.NewReader(text), overrides...)
}

func mustRead(t *testing.T, text string, settings ...string) *Scenario {
	t.Helper()
	s, err := read(text, settings...)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// bare leaves out where things were written, so that two scenarios can be compared.
func bare(s *Scenario) Scenario {
	plain := *s
	plain.source, plain.declared, plain.Script = nil, nil, nil
	for _, line := range s.Script {
		line.Source = nil
		plain.Script = append(plain.Script, line)
	}
	return plain
}

func TestTextbookDesign(t *testing.T) {
	want := Cache{
		Policy:     cache.Policy{TTL: 120 * time.Second, Write: cache.DBThenDelete, SecondDelete: 500 * time.Millisecond},
		FlushAfter: time.Second,
		Levels: Levels{
			Config: cache.Config{
				L1:      &cache.L1Config{TTL: 30 * time.Second, Policy: "lru"},
				Breaker: &cache.BreakerConfig{Failures: 5, OpenFor: 30 * time.Second, Successes: 2, FailureRate: 0.5},
			},
			Bloom: &cache.FilterConfig{Holds: cache.CachedKeys, Expected: 1e6, FalsePositive: 0.01, Warmup: 100},
		},
	}
	if got := mustRead(t, "cache: {design: textbook}"+oneRead).Cache; !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v", got)
	}
	want.L1, want.Breaker.Failures, want.Bloom.Warmup = nil, 3, 0
	got := mustRead(t, "cache: {design: textbook, l1: off, breaker: {failures: 3}}"+oneRead, "cache.bloom.warmup=0").Cache
	if !reflect.DeepEqual(got, want) {
		t.Errorf("with overrides, got %+v", got)
	}
}

func TestPace(t *testing.T) {
	for line, want := range map[string]struct {
		count int64
		last  time.Duration
	}{
		"{read: 1..10}":                        {10, 0},
		"{read: 1..10, count: 25}":             {25, 0},
		"{read: 1..10, rate: 2}":               {10, 4500 * time.Millisecond},
		"{read: 1, rate: 500, for: 10s}":       {5000, 9998 * time.Millisecond},
		"{read: 1, rate: 0.1, for: 30s}":       {3, 20 * time.Second},
		"{read: 1, count: 4, for: 2s, at: 1s}": {4, 2500 * time.Millisecond},
	} {
		got := mustRead(t, "script: ["+line+"]").Script[0]
		if got.Count != want.count || got.Time(got.Count-1) != want.last {
			t.Errorf("%s: %d requests, the last at %v", line, got.Count, got.Time(got.Count-1))
		}
	}
}

func TestMistakesNameThePlaceAndTheFix(t *testing.T) {
	var laughs strings.Builder
	laughs.WriteString("a: &a [x, x, x, x, x, x, x, x, x, x]\n")
	for c := 'b'; c < 'j'; c++ {
		laughs.WriteString(string(c) + ": &" + string(c) + " [" + strings.Repeat("*"+string(c-1)+", ", 10) + "]\n")
	}
	for _, c := range []struct{ text, setting, want string }{
		{"cache:\n  ttl: 120" + oneRead, "", "s.yaml:2: cache.ttl: needs a unit, such as 120s"},
		{"\ncache: {singelflight: true}" + oneRead, "", `s.yaml:2: cache: unknown key "singelflight"; did you mean "singleflight"?`},
		{"cache: {write: sideways}" + oneRead, "", "use one of db-then-delete, delete-then-db"},
		{"cache: {singleflight: maybe}" + oneRead, "", "needs on, off"},
		{"cache: {broadcast: maybe}" + oneRead, "", "needs true or false"},
		{"cache: {jitter: 200%}" + oneRead, "", "from 0% to 100%"},
		{"explore: {max_pause: 0s}" + oneRead, "", "use off for no bound"},
		{"script: [{read: 1, rate: 5, for: ever}]", "", "ever needs an end"},
		{"script: [{change: {db.rows: 5}}]", "", "cannot change in mid-run"},
		{"script: [{change: {db: {rows: 5}}}]", "", "db.rows cannot change in mid-run"},
		{"script:\n- read: 1\n- change: {cache.tll: 5s}", "", `s.yaml:3: cache: unknown key "tll"`},
		{"script: [{read: 1}, {change: {script.1.rate: 5}}]", "", "needs the number of a line with a rate"},
		{"script: [{change: {}}]", "", "needs settings and their new values"},
		{"script: [{console: FLUSHALL}]", "", "the commands are GET"},
		{"script: [{console: 'KEYS row:['}]", "", "bad pattern"},
		{"clients: {retries: 11}" + oneRead, "", "over the limit of 10"},
		{"clients: {budget: 0%}" + oneRead, "", "above 0%"},
		{"{until: 1000h, script: [{read: 1, rate: 1000, for: ever}]}", "", "over the limit of 50000000"},
		{"script: [{move: 1}]", "", `needs the key "to"`},
		{"script: [{get: []}]", "", "needs a key"},
		{"script: [{restart: 2}]", "", "there is no instance 2"},
		{"script: [{upload: 1, count: 200000, rate: 9}]", "", "over the limit of 100000"},
		{"{cache: {enabled: off}, script: [{list: 1}]}", "", "list needs the cache"},
		{"cache: {ttl: 0s}" + oneRead, "", "the least is 1ms"},
		{"cache: {ttl: 2d}" + oneRead, "", "use ns, us, ms, s, m or h"},
		{"cache: {l1: 30s}" + oneRead, "", "needs on, off, or keys such as {ttl: ...}"},
		{"cache:\n  l1:" + oneRead, "", "needs on, off"},
		{"cache: {bloom: {false_positive: 1}}" + oneRead, "", "over the limit of 0.99"},
		{"cache: {bloom: {expected: 1e9}}" + oneRead, "", "over the limit of 256 MiB"},
		{"instances: 1000\ncache: {design: textbook}" + oneRead, "", "over the limit of 256 MiB"},
		{"db: {rows: 1,000}" + oneRead, "", "write numbers without one"},
		{"cache: {bloom: {false_positive: 0,01}}" + oneRead, "", "write numbers without one"},
		{"script: [{change: {drive: {users: 2}}}]", "", "cannot change in mid-run"},
		{"script: [{change: {explore.faults: lock-expiry}}]", "", "cannot change in mid-run"},
		{"db: {rows: 1.5}" + oneRead, "", "needs a whole number"},
		{"db: {rows: .nan}" + oneRead, "", "is not a number"},
		{"db: {rows：5}" + oneRead, "", `a key ends with ":" and a space`},
		{"db: [1]" + oneRead, "", "needs keys and values"},
		{"instances: 1001" + oneRead, "", "over the limit of 1000"},
		{"", "", "there is nothing to run"},
		{"script: [{read: 9..1}]", "", "write 1..9"},
		{"script: [{read: 1-9}]", "", "such as 7 or 1..1000"},
		{"script: [{at: 1s}]", "", "needs exactly one of"},
		{"script: [{read: 1, write: 1}]", "", "needs exactly one of"},
		{"script: [{warm: 1, count: 2}]", "", "does not go with warm"},
		{"script: [{read: 1, instance: 2}]", "", "there is no instance 2"},
		{"script: [{read: 1, skew: 2}]", "", "needs pick: zipf"},
		{"script: [{read: 1, rate: 0}]", "", "too small"},
		{"script: [{read: 1, count: 1, rate: 1, for: 1s}]", "", "remove one of the three"},
		{"script: [{redis: flaky}]", "", `needs the key "of"`},
		{"script: [{read: 1, rate: 1e9, for: 8000h}]", "", "over the limit of 50000000"},
		{"script: [{read: 1, count: 100001}]", "", "over the limit of 100000 in flight"},
		{"script: [{warm: 1..99999999}]", "", "over the limit of 10000000"},
		{"seed: 1\nseed: 2" + oneRead, "", `s.yaml:2: not valid YAML: the key "seed" is already on line 1`},
		{"seed: note: 1" + oneRead, "", "put quotes around text that has a colon"},
		{"db:\n\trows: 1" + oneRead, "", "s.yaml:2: not valid YAML: the line is indented with a tab"},
		{"seed:\u00a01" + oneRead, "", "s.yaml:1: not valid YAML: the line has a no-break"},
		{"```yaml" + oneRead, "", "Markdown code fence"},
		{"seed: 1" + oneRead + "\n---\nseed: 2", "", "a second document"},
		{"seed: *x" + oneRead, "", "has no anchor"},
		{"seed: &x [*x]" + oneRead, "", "limit of 32 levels"},
		{"seed: " + strings.Repeat("[", 100_000), "", "limit of 32 levels"},
		{strings.Repeat("- ", 100_000) + "x", "", "limit of 32 levels"},
		{strings.Repeat("k: 1\n", 100_000), "", "limit of 1000"},
		{strings.Repeat("-\n", 100_000), "", "more empty values than the limit"},
		{"seed: 1\n" + strings.Repeat("q", 301) + ": [1]", "", "s.yaml:2: the key"},
		{strings.Repeat("q", 300) + ": [1]", "", "unknown key"},
		{strings.Repeat("{"+strings.Repeat("q", 80)+": ", 4) + "1}}}}", "", "limit of 300 bytes"},
		{"? " + strings.Repeat("q", 301) + "\n# a remark\n: [1]", "", "limit of 300 bytes"},
		{"a: &a " + strings.Repeat("x", 1<<15) + "\nb: [" + strings.Repeat("*a, ", 512) + "]", "", "16 MiB of text"},
		{laughs.String(), "", "aliases expanded"},
		{strings.Repeat("#", 1<<20+1), "", "limit of 1 MiB"},
		{`"\e[2J": 1`, "", `unknown key "\x1b[2J"`},
		{oneRead, "cache.ttl=5", "--set: cache.ttl: needs a unit"},
		{oneRead, "cache.tll=5s", `--set: cache: unknown key "tll"`},
		{oneRead, "script.2.count=1", "the list has items 1 to 1"},
		{oneRead, "cache.ttl", "needs a key and a value"},
	} {
		var settings []string
		if c.setting != "" {
			settings = append(settings, c.setting)
		}
		if _, err := read(c.text, settings...); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%.60q %s\n got %v\nwant %s", c.text, c.setting, err, c.want)
		}
	}
}

// A long file's beginning is looked at alone, and may end inside anything.
func TestBracketsInALongTextAreOnlyText(t *testing.T) {
	brackets := strings.Repeat("[{", 20_000)
	for _, value := range []string{`"` + brackets + `"`, `'` + brackets + `'`, "|\n  " + brackets, "1 # " + brackets} {
		if _, err := yamldoc.Typed("", "text: "+value); err != nil {
			t.Errorf("%.10q: %v", value, err)
		}
	}
}

const clean = `seed: 7
db:
  rows: 2000
cache:
  ttl: 90s
  singleflight: true
script:
  - {at: 1s, read: 1..10, count: 20}
  - at: 2s
    read: 1..10
    count: 20
`

func TestBytesThatAreNotTextAreRefusedAtTheirLine(t *testing.T) {
	const script = "script:\n  - {read: 1}\n"
	marked, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(script)
	for name, c := range map[string]struct{ text, place string }{
		"GBK":                   {script + "# \xbb\xba\xb4\xe6\n", "s.yaml:3:"},
		"Windows-1252":          {"seed: 2\r\n# caf\xe9\r\n" + script, "s.yaml:2:"},
		"after a UTF-8 mark":    {"\uFEFF" + script + "  - {get: \x93a\x94}\n", "s.yaml:3:"},
		"UTF-16, cut short":     {marked + "#", "s.yaml:3:"},
		"UTF-16 without a mark": {marked[2:], "s.yaml:1:"},
	} {
		if _, err := read(c.text); err == nil || !strings.HasPrefix(err.Error(), c.place) || !strings.Contains(err.Error(), "UTF-8") {
			t.Errorf("%s: %v", name, err)
		}
	}
	mustRead(t, script+"# \uFFFD is text\n")
	if _, err := ParseOverride("--set", "script.1={get: \xbb\xba}"); err == nil {
		t.Error("a value that was typed in GBK was taken")
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	for name, text := range map[string]string{
		"BOM":             "\uFEFF" + clean,
		"CRLF":            strings.ReplaceAll(clean, "\n", "\r\n"),
		"UTF-16":          utf16,
		"no last newline": strings.TrimSpace(clean),
		"markers":         "%YAML 1.2\n---\n" + clean + "...\n",
		"comments":        "# 注释\n" + strings.ReplaceAll(clean, "\n", "  # note\n\n"),
		"other spellings": strings.NewReplacer("2000", `"2_000"`, "90s", "1m 30s", "true", "Yes", "20", "2e1").Replace(clean),
		"empty section":   clean + "redis:\n  # latency: 5ms\n",
		"JSON":            `{"seed":7,"db":{"rows":2000},"cache":{"ttl":"90s","singleflight":true},"script":[{"at":"1s","read":"1..10","count":20},{"at":"2s","read":"1..10","count":20}]}`,
		"anchors":         clean[:strings.Index(clean, "  - {")] + "  - &line {at: 1s, read: 1..10, count: 20}\n  - {<<: *line, at: 2s}\n",
	} {
		if got, err := read(text); err != nil || !reflect.DeepEqual(bare(got), bare(mustRead(t, clean))) {
			t.Errorf("%s: got %+v, %v", name, got, err)
		}
	}
}

const busy = `{seed: 3, instances: 2, db: {rows: 5, empty_rows: 1, replica_lag: 3ms, latency: 1.5ms, pool: 2, timeout: 90s},
  redis: {latency: 200us, timeout: 2s, walk: 1us, free: 1ms}, drive: {users: 1, folders: 3, files: 4, invalidate: key},
  cache: {design: hardened, ttl: 2h, jitter: 7s, jitter_clock: 1us, null_ttl: 3s, write: double-delete, second_delete: 1s,
    l1: {ttl: 2s, capacity: 9, hot_reads: 3}, bloom: {holds: cached-keys, expected: 50, false_positive: 0.2, warmup: 4},
    breaker: {failures: 2, open_for: 3s, successes: 4, failure_rate: 0.3}, load_limit: {concurrent: 3, wait: 2s},
    lock: {ttl: 2s, retry: 3ms, wait: 1s, owner_check: off, release_on_error: off, renew: on, fence: on},
    retry_deletes: 2s, version_check: on, serialize: on, grace: 4s, early_refresh: 5ms, unlink: on, pattern_delete: keys},
  script: [{read: 1..5, rate: 3, for: 2s, pick: zipf, skew: 0.8}, {list: 1}, {get: ["a, b: [c]", 缓存]}]}`

// If a setting were hidden, the scenario rebuilt from the list would differ.
func TestSettingsHideNothing(t *testing.T) {
	s := mustRead(t, busy)
	var settings []string
	for _, setting := range s.Settings() {
		settings = append(settings, setting.Path+"="+setting.Value)
		for _, choice := range setting.Choices {
			if setting.Path != "cache.enabled" && setting.Path != "cache.lock.redlock" { // the drive needs the cache, and the fence one primary
				mustRead(t, busy, setting.Path+"="+choice)
			}
		}
	}
	if rebuilt := mustRead(t, "script: [{read: 1}, {read: 1}, {read: 1}]", settings...); !reflect.DeepEqual(bare(rebuilt), bare(s)) {
		t.Errorf("rebuilt %+v\n   from %+v", bare(rebuilt), bare(s))
	}
}

func FuzzRead(f *testing.F) {
	for _, seed := range []string{clean, busy, "a: &a {b: 1}\nc: {<<: *a}", "? [a]\n: !!str |\n  x"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if s, err := read(text); err != nil && !strings.HasPrefix(err.Error(), "s.yaml") {
			t.Errorf("the error does not name the file: %v", err)
		} else if err == nil && s.Requests() > MaxRequests {
			t.Errorf("%d requests were let through", s.Requests())
		} else if err == nil {
			Warnings(Use{Scenario: s}, Use{Scenario: s, Explored: true})
		}
	})
}

func TestARigIsWrittenAsAFileThatLoads(t *testing.T) {
	s := mustRead(t, "{rig: lru, capacity: 5}")
	if again := mustRead(t, s.YAML()); !again.SameAs(s) {
		t.Errorf("got %s", again.YAML())
	}
}
