package workshop

import (
	"cmp"
	"errors"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"cachelab/model/workshop/wire"
	"cachelab/sim"
	"cachelab/sim/explore"
	"cachelab/sim/lang"
	"cachelab/sim/scenario"
)

// sample is a learner's file, by its parts. The line to blame ends in "// here".
type sample struct{ top, inNew, inRead string }

var importable = []string{
	"errors", "fmt", "log", "log/slog", "math/rand/v2", "os", "regexp", "runtime", "strings", "sync", "sync/atomic", "time",
	"github.com/redis/go-redis/v9", "golang.org/x/sync/singleflight",
}

func (s sample) code() string {
	body := s.top + `

type cache struct {
	lab.Env
	mu   sync.Mutex
	rows map[int64]string
}

func New(env lab.Env) lab.Cache {` + "\n" + s.inNew + `
	return &cache{Env: env}
}

func (c *cache) Read(ctx context.Context, id int64) (string, error) {` + "\n" + s.inRead + `
	return c.DB.Get(ctx, id)
}

func (c *cache) Write(ctx context.Context, id int64, value string) error { return c.DB.Put(ctx, id, value) }
`
	imports := `"context"; "workshop/lab"`
	for _, path := range importable {
		name := strings.TrimPrefix(filepath.Base(versionSuffix.ReplaceAllString(path, "")), "go-")
		if regexp.MustCompile(`\b` + name + `\.[A-Z]`).MatchString(body) {
			imports += `; "` + path + `"`
		}
	}
	return "package exercise\n\nimport (" + imports + ")\n\n" + body
}

var versionSuffix = regexp.MustCompile(`/v\d+$`)

func lineOf(code, mark string) int {
	before, _, found := strings.Cut(code, mark)
	if !found {
		return 0
	}
	return strings.Count(before, "\n") + 1
}

// inInit runs only in its own program, though many are linked together.
func inInit(code string) sample {
	return sample{top: "func init() {\nif _, file, _, _ := runtime.Caller(0); strings.Contains(file, os.Args[1]) {\n" + code + "\n}}"}
}

func evaluating(script string) sample {
	return sample{inRead: `c.Redis.Eval(ctx, "` + script + `", []string{"k"}) // here`}
}

const (
	oneRead  = "script: [{read: 1}]"
	twoReads = "script: [{read: 1, count: 2}]"
)

var mishaps = map[string]struct {
	sample
	kind     ProblemKind
	says     string
	explored bool
	blames   string // if not "// here"
}{
	"panic":                      {sample: sample{inRead: `c.rows[id] = "" // here`}, kind: Panic, says: "panic: assignment to entry in nil map"},
	"panic when explored":        {sample: sample{inRead: `panic("boom") // here`}, kind: Panic, says: "panic: boom", explored: true},
	"panic on a goroutine":       {sample: sample{inRead: "go func() {\npanic(\"boom\") // here\n}()"}, kind: Panic, says: "panic: boom"},
	"panic in a flight":          {sample: sample{inRead: "<-new(singleflight.Group).DoChan(\"\", func() (any, error) {\npanic(\"boom\") // here\n})"}, kind: Panic, says: "panic: boom"},
	"panic after a false one":    {sample: sample{inRead: "fmt.Print(\"panic: not yet\\n\", strings.Repeat(\"x\", 1<<19))\npanic(\"boom\") // here"}, kind: Panic, says: "panic: boom"},
	"panic in init":              {sample: inInit(`panic("boom") // here`), kind: Panic, says: "panic: boom"},
	"panic in New":               {sample: sample{inNew: `panic("boom") // here`}, kind: Panic, says: "panic: boom"},
	"endless recursion":          {sample: sample{top: "func deep(n int) int { return deep(n+1) + 1 } // here", inRead: "deep(0)"}, kind: Panic, says: "stack overflow"},
	"unlocking twice":            {sample: sample{inRead: "c.mu.Unlock() // here"}, kind: Panic, says: "unlock of unlocked mutex"},
	"endless loop":               {sample: sample{inRead: "for id > 0 {} // here"}, kind: EndlessLoop, says: "is it an endless loop?"},
	"endless loop in init":       {sample: inInit("for {} // here"), kind: EndlessLoop, says: "is it an endless loop?"},
	"endless retries":            {sample: sample{inRead: `for c.Redis.Get(ctx, "k").Err() != nil {} // here`}, kind: EndlessLoop, says: "over 5,000 calls"},
	"endless retries explored":   {sample: sample{inRead: `for c.Redis.Get(ctx, "k").Err() != nil {} // here`}, kind: EndlessLoop, says: "over 100 calls", explored: true},
	"endless sleeping":           {sample: sample{inRead: "for id > 0 { time.Sleep(time.Millisecond) } // here"}, kind: EndlessLoop, says: "does it heed its context?"},
	"endless calls in New":       {sample: sample{inNew: `for env.Redis.Get(context.Background(), "k").Err() != nil {} // here`}, kind: EndlessLoop, says: "over 20,000 calls"},
	"endless Lua":                {sample: evaluating("while true do end"), kind: EndlessLoop, says: "Lua script"},
	"endless Lua explored":       {sample: evaluating("repeat until false"), kind: EndlessLoop, says: "Lua script", explored: true},
	"endless Lua by goto":        {sample: evaluating("::again:: goto again"), kind: EndlessLoop, says: "Lua script"},
	"endless Lua by tail call":   {sample: evaluating("local function f() return f() end return f()"), kind: EndlessLoop, says: "Lua script"},
	"endless Lua under pcall":    {sample: evaluating("while true do pcall(function() while true do end end) end"), kind: EndlessLoop, says: "Lua script"},
	"a huge Lua string":          {sample: evaluating("return string.rep('x', 1e10)"), kind: Runaway, says: "64 MB of strings"},
	"a Lua script for each call": {sample: sample{inRead: `for s := "return 1"; id > 0; s += " " { c.Redis.Eval(ctx, s, nil) } // here`}, kind: Runaway, says: "2,000 different"},
	"Lua on another key":         {sample: evaluating("return redis.call('GET', 'other')"), kind: Unsupported, says: "KEYS"},
	"Lua on a hash":              {sample: evaluating("return redis.call('HSET', KEYS[1], 'a', 'b')"), kind: Unsupported, says: "string commands"},
	"deadlock on a lock":         {sample: sample{inRead: "c.mu.Lock()\nc.mu.Lock() // here"}, kind: Deadlock, says: "waits here for ever"},
	"deadlock on a channel":      {sample: sample{inRead: "<-make(chan int) // here"}, kind: Deadlock, says: "waits here for ever"},
	"waiting on a pipe":          {sample: sample{inRead: "r, w, _ := os.Pipe()\ndefer w.Close()\nr.Read(make([]byte, 1)) // here"}, kind: Deadlock, says: "outside the exercise"},
	"New blocks":                 {sample: sample{inNew: "time.Sleep(time.Second) // here"}, kind: Deadlock, says: "New waits here"},
	"New returns nil":            {sample: sample{inNew: "if env.DB != nil { return nil }"}, kind: WrongValue, says: "New returned nil", blames: "func New"},
	"memory":                     {sample: sample{inRead: "for all := [][]byte{}; id > 0; { all = append(all, make([]byte, 64<<20)); for range 1 << 22 {} } // here"}, kind: Runaway, says: "over 512 MB"},
	"goroutines":                 {sample: sample{inRead: "for id > 0 { go func() { select {} }() } // here"}, kind: Runaway, says: "over 100,000 goroutines"},
	"flood":                      {sample: sample{inRead: `for id > 0 { fmt.Println(strings.Repeat("x", 1<<16)) } // here`}, kind: Flood, says: "prints far too much"},
	"os.Exit":                    {sample: sample{inRead: "os.Exit(0) // here"}, kind: Exit, says: "return an error"},
	"os.Exit in init":            {sample: inInit("os.Exit(3) // here"), kind: Exit, says: "return an error"},
	"log.Fatal":                  {sample: sample{inRead: `log.Fatalf("no row %d", id) // here`}, kind: Exit, says: "log.Fatal"},
	"a logger's Fatal":           {sample: sample{inRead: `log.Default().Fatal("panic: no")`}, kind: Exit, says: "stopped (exit status 1)"},
	"a value of its own":         {sample: sample{inRead: `if id > 0 { return "made up", nil }`}, kind: WrongValue, says: `Read(1) returned "made up"`},
	"ranging over a map": {
		sample: sample{inRead: "for key := range map[int]bool{1: true, 2: true, 3: true, 4: true, 5: true, 6: true, 7: true, 8: true} {\nc.Redis.Del(ctx, fmt.Sprint(key)) // here\n}"},
		kind:   Unrepeatable, says: "Does it range over a map", explored: true,
	},
}

var (
	printing = sample{inRead: `fmt.Println("\x1b[2J读", id); println("panic: only a word"); slog.Info("logged")`}
	dropping = sample{inRead: `c.Redis.Get(context.Background(), "k") // here`}
	holding  = sample{inRead: "c.mu.Lock() // here"} // so the second reader waits for ever
	polling  = sample{inRead: `
		ticker := time.NewTicker(10 * time.Millisecond)
		for !c.Redis.SetNX(ctx, "lock", 1, time.Minute).Val() {
			select {
			case <-ticker.C:
			case <-ctx.Done():
				return "", ctx.Err()
			}
		}
		defer c.Redis.Del(context.WithoutCancel(ctx), "lock")`}
	dawdling  = sample{inRead: "time.Sleep(time.Millisecond)"}
	crowded   = sample{inNew: "for range 2000 { go func() { select {} }() }", inRead: `for range 8 { c.Redis.Del(ctx, "k") }`}
	spinning  = sample{inRead: `os.WriteFile(os.Getenv("PID_FILE"), fmt.Append(nil, os.Getpid()), 0o600); for id > 0 {}`}
	scripting = sample{inRead: "fmt.Printf(\"%q\\n\", c.Redis.Eval(ctx, `-- do\n" + `
		local sum, t = '', {n = 3} for i = 1, t['n'] do sum = sum .. i end print('never shown')
		assert(#sum:upper() == 3 and -1 ~= 1 and 1 <= 2 and 2 >= 1 and 1 < 2 and 2 > 1 and (.5 + 0x1) * 2 ^ 1 / 1 % 4 - 1 == 2);
		return {sum, "it's \\ \n 键", [[while true do]], redis.call('set', KEYS[1], ARGV[1]).ok, function() end}` + "`, []string{\"k\"}, 1).Val())"}
	drawingInInit = inInit("fmt.Println(rand.N(1)); time.Sleep(time.Millisecond)")
)

// savedOnWindows has a byte order mark and CRLF.
var savedOnWindows = "\uFEFF" + strings.ReplaceAll(sample{inRead: "time.Sleep(1)\npanic(\"boom\") // here"}.code(), "\n", "\r\n")

func everyMishap() []string {
	codes := []string{savedOnWindows}
	for mishap := range maps.Values(mishaps) {
		codes = append(codes, mishap.code())
	}
	for _, s := range []sample{printing, dropping, holding, polling, dawdling, crowded, spinning, scripting, drawingInInit} {
		codes = append(codes, s.code())
	}
	return codes
}

func ownCode(t testing.TB, text string) *scenario.Scenario {
	t.Helper()
	s, err := scenario.Read("test.yaml", strings.NewReader(text))
	if err == nil {
		s, err = s.ForOwnCode()
	}
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func wantPlace(t *testing.T, name string, got wire.Place, code, mark string) {
	t.Helper()
	want := wire.Place{}
	if line := lineOf(code, mark); line > 0 {
		want = wire.Place{File: filepath.Join(folderWith(t, code), "cache.go"), Line: line}
	}
	if got != want {
		t.Errorf("%s is put at %v, want %v", name, got, want)
	}
}

func wantProblem(t *testing.T, name string, err error, kind ProblemKind, says, code, mark string) {
	t.Helper()
	p, ok := errors.AsType[*Problem](err)
	if !ok || p.Kind != kind || !strings.Contains(p.Error(), says) {
		t.Errorf("%s gives %#v, want a %s problem that says %q", name, err, kind, says)
		return
	}
	if said := p.Text(); said.ZH == said.EN || strings.Contains(said.EN+said.ZH, "%!") || strings.Contains(said.EN, "standin") || builtAs.MatchString(said.EN) {
		t.Errorf("%s is worded as %q", name, said)
	}
	wantPlace(t, name, p.At, code, mark)
}

// They run all at once, since several wait out the watchdog.
func TestWhatGoesWrongIsSaidWithItsLine(t *testing.T) {
	programs := buildAll(t)
	var all sync.WaitGroup
	for name, mishap := range mishaps {
		one, two := ownCode(t, oneRead), ownCode(t, twoReads)
		all.Go(func() {
			var err error
			if p := programs[mishap.code()]; mishap.explored {
				_, _, err = p.Explore(t.Context(), two, explore.Options{})
			} else {
				_, _, err = p.Run(t.Context(), one, sim.Options{})
			}
			wantProblem(t, name, err, mishap.kind, mishap.says, mishap.code(), cmp.Or(mishap.blames, "// here"))
		})
	}
	all.Wait()
}

func run(t *testing.T, s sample, script string) Remarks {
	t.Helper()
	measured, remarks, err := buildAll(t)[s.code()].Run(t.Context(), ownCode(t, script), sim.Options{})
	if err != nil {
		t.Fatal(err)
	}
	if measured.Results.Errors > 0 {
		t.Errorf("%d requests failed", measured.Results.Errors)
	}
	return remarks
}

func TestPrintsReachTheLearnerAsTheyWere(t *testing.T) {
	if got := run(t, printing, oneRead).Output; !strings.HasPrefix(got, "\x1b[2J读 1\npanic: only a word\n") || !strings.HasSuffix(got, "INFO logged\n") {
		t.Errorf("got %q", got)
	}
}

func TestWhatWasPrintedBeforeAnEndIsKept(t *testing.T) {
	for name, want := range map[string]string{"log.Fatal": "no row 1\n", "panic after a false one": "xxx"} {
		_, remarks, _ := buildAll(t)[mishaps[name].code()].Run(t.Context(), ownCode(t, oneRead), sim.Options{})
		if got := remarks.Output; !strings.HasSuffix(got, want) || len(got) > keptPrinted {
			t.Errorf("%s leaves %d bytes, ending in %q", name, len(got), got[max(0, len(got)-80):])
		}
	}
}

func TestAGuardedScriptMeansTheSame(t *testing.T) {
	if got, want := run(t, scripting, oneRead).Output, `["123" "it's \\ \n 键" "while true do" "OK" <nil>]`+"\n"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestADroppedContextIsNoted(t *testing.T) {
	remarks := run(t, dropping, oneRead)
	wantPlace(t, "the call", remarks.Dropped, dropping.code(), "// here")
	passed := Verdict{Outcomes: []Outcome{{Trial: allExercises(t)[0].Trials[0], Passed: true, Remarks: remarks}}}
	if said := passed.Reason(lang.EN); !strings.HasSuffix(said, "pass ctx") {
		t.Errorf("the verdict is %q", said)
	}
	if at := run(t, polling, twoReads).Dropped; at.File != "" {
		t.Errorf("WithoutCancel is taken for a dropped context, at %v", at)
	}
}

func TestOrdinaryGoRaisesNoAlarm(t *testing.T) {
	run(t, dawdling, "script: [{warm: 1..3}, {read: 1}]")
	if got := run(t, drawingInInit, oneRead).Output; got != "0\n" {
		t.Errorf("its init printed %q", got)
	}
	// Each world leaves its goroutines behind, which come to more than the limit.
	result, _, err := buildAll(t)[crowded.code()].Explore(t.Context(), ownCode(t, twoReads), explore.Options{Budget: 900})
	if err != nil || result.Replays*2000 < wire.MaxGoroutines {
		t.Errorf("%d replays gave %v", result.Replays, err)
	}
}

func TestAFileFromWindowsKeepsItsLines(t *testing.T) {
	_, _, err := buildAll(t)[savedOnWindows].Run(t.Context(), ownCode(t, oneRead), sim.Options{})
	wantProblem(t, "the panic", err, Panic, "boom", savedOnWindows, "// here")
}

func TestTheExplorerShowsADeadlockWithItsLine(t *testing.T) {
	trial := *allExercises(t)[0].Trials[0]
	trial.Scenario, trial.Demands = ownCode(t, twoReads), nil
	o, err := buildAll(t)[holding.code()].try(t.Context(), &trial)
	if err != nil || o.Passed || o.Schedule == nil || !strings.Contains(o.Said.EN, "It gets stuck") {
		t.Fatalf("got %+v, %v", o, err)
	}
	var places []wire.Place
	for move := range o.Schedule.Ends {
		places = append(places, LineOf(o.Schedule, move))
	}
	if !slices.ContainsFunc(places, func(at wire.Place) bool { return at.Line == lineOf(holding.code(), "// here") }) {
		t.Errorf("no step is at the lock: %q", Steps(o.Scenario, o.Schedule, lang.EN))
	}
}
