package chapters

import (
	"errors"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"cachelab/sim/scenario"
	"cachelab/sim/yamldoc"
)

const examples = "../docs/examples/*/"

// fuzzLoader starts from the files that match a pattern, which must load.
func fuzzLoader[T any](f *testing.F, seeds string, decode func(yamldoc.Value) []T) {
	load := func(text []byte) error {
		s := &shelf{files: fstest.MapFS{"own.yaml": {Data: text}}}
		if loaded := readFiles(s, []string{"own.yaml"}, decode); len(loaded) > 0 && errors.Join(s.problems...) != nil {
			return errors.New("a file with a mistake was let in")
		}
		return errors.Join(s.problems...)
	}
	names, _ := filepath.Glob(seeds)
	if len(names) == 0 {
		f.Fatalf("no file matches %s", seeds)
	}
	for _, name := range names {
		text, err := os.ReadFile(name)
		if err = errors.Join(err, load(text)); err != nil {
			f.Fatal(err)
		}
		f.Add(text)
		f.Add(text[:len(text)/2])
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		if err := load(text); err != nil && !strings.HasPrefix(err.Error(), "own.yaml") {
			t.Errorf("the error does not name the file: %v", err)
		}
	})
}

// taught has the lessons that the examples refer to.
func taught(f *testing.F) *Course {
	course, err := BuiltIn()
	if err == nil {
		_, err = course.AddFolder("../docs/examples/course")
	}
	if err != nil {
		f.Fatal(err)
	}
	return course
}

func FuzzLevel(f *testing.F)     { fuzzLoader(f, examples+"races/*.yaml", one(decodeLevel)) }
func FuzzDrill(f *testing.F)     { fuzzLoader(f, examples+"drills/*.yaml", one(decodeDrill)) }
func FuzzQuestions(f *testing.F) { fuzzLoader(f, examples+"quiz/*.yaml", taught(f).decodeOwnQuestions) }
func FuzzCards(f *testing.F)     { fuzzLoader(f, examples+"cards/*.yaml", taught(f).decodeOwnCards) }

func FuzzExercise(f *testing.F) {
	_, common := workshopContents(new([]error))
	fuzzLoader(f, examples+"exercises/*/exercise.yaml", one(exerciseDecoder(common)))
}

func FuzzBrief(f *testing.F) { fuzzLoader(f, examples+"briefs/*.yaml", one(taught(f).decodeOwnBrief)) }

func FuzzThreads(f *testing.F) { fuzzLoader(f, "threads/*.yaml", decodeThreads) }
func FuzzRoutes(f *testing.F)  { fuzzLoader(f, "routes/*.yaml", decodeRoutes) }

func scoresBrief(t testing.TB) (*Brief, error) {
	v, err := openYAML(os.DirFS("../docs/examples/course"), "", "briefs/scores.yaml")
	if err != nil {
		t.Fatal(err)
	}
	b := decodeBrief(v)
	return b, v.Err()
}

// What briefs have in common is decoded only as a brief draws on it.
func FuzzCommonToBriefs(f *testing.F) {
	seed, err := builtIn.ReadFile("design/common.yaml")
	if err != nil {
		f.Fatal(err)
	}
	f.Add(seed)
	f.Add(seed[:len(seed)/2])
	usual := commonToBriefs
	defer func() { commonToBriefs = usual }()
	f.Fuzz(func(t *testing.T, text []byte) {
		commonToBriefs = func() (yamldoc.Value, error) {
			return openYAML(fstest.MapFS{"common.yaml": {Data: text}}, "", "common.yaml")
		}
		b, err := scoresBrief(t)
		if err == nil {
			_, err = b.Plan(b.Par)
		}
		if err != nil && !strings.Contains(err.Error(), ".yaml") {
			t.Errorf("the error names no file: %v", err)
		}
	})
}

func FuzzChangeToADesign(f *testing.F) {
	b, err := scoresBrief(f)
	if err != nil {
		f.Fatal(err)
	}
	for _, seed := range []string{"cache.singleflight=on", "cache.l1={ttl: 1s}", "cache.ttl=90s", "redis.shards=3", "instances=0", "db=", "cache={l1: on}"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, assignment string) {
		change, err := scenario.ParseOverride("--set", assignment)
		if err != nil {
			return
		}
		if plan, err := b.PlanWith(change); (plan == nil) == (err == nil) {
			t.Errorf("%v, with the error %v", plan, err)
		}
	})
}

func FuzzSum(f *testing.F) {
	for _, seed := range []string{"ceil(users * 20 / 86_400)", `min(1, ln(users)) || cache.write == "change-log"`, "1 / (users < 2 && 0)", "max(1)", "0x1p9999"} {
		f.Add(seed, "30s")
	}
	f.Fuzz(func(t *testing.T, text, value string) {
		s, err := parseSum(yamldoc.Pos{}, text, []string{"users", "cache.write"})
		if err != nil {
			return
		}
		if n, err := s.value(func(string) string { return value }); err == nil && (math.IsNaN(n) || math.IsInf(n, 0)) {
			t.Errorf("it comes to %v", n)
		}
	})
}

// Whatever is typed into the settings panel is refused, or gives a scenario within the limits.
func FuzzTypedSetting(f *testing.F) {
	base, err := scenario.Read("s.yaml", strings.NewReader("{cache: {design: hardened}, script: [{read: 1..9, rate: 5, for: 2s}, {purge: 'row:*'}]}"))
	if err != nil {
		f.Fatal(err)
	}
	settings := base.Settings()
	for i, seed := range []string{"200毫秒", "4万", "关闭", "10％", "１..５", "｛ttl：1s｝", "*:2:*", "1e30 天"} {
		f.Add(uint(i*len(settings)/8), seed)
	}
	f.Fuzz(func(t *testing.T, which uint, text string) {
		setting := settings[which%uint(len(settings))]
		value, err := AsYAML(setting, text)
		if err != nil {
			return
		}
		change, err := scenario.ParseOverride("typed", setting.Path+"="+value)
		if err != nil {
			return
		}
		if s, err := base.With(change); err == nil && s.Requests() > scenario.MaxRequests {
			t.Errorf("%d requests were let through", s.Requests())
		}
	})
}
