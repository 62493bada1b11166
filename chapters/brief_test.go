package chapters

import (
	"context"
	"errors"
	"os"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"cachelab/sim/lang"
	"cachelab/sim/scenario"
	"cachelab/sim/yamldoc"
)

var courseOfBriefs = sync.OnceValues(BuiltIn)

func builtInBriefs(t testing.TB) (*Course, []*Brief) {
	t.Helper()
	course := must(courseOfBriefs())(t)
	return course, must(course.Library())(t).Briefs
}

func builtInBrief(t testing.TB, id string) *Brief {
	_, all := builtInBriefs(t)
	return withID(all, id)
}

func must[T any](value T, err error) func(testing.TB) T {
	return func(t testing.TB) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

// exampleBrief loads the documented example, with each old text in it replaced by the new one after it.
func exampleBrief(t *testing.T, oldNew ...string) (*Brief, error) {
	t.Helper()
	text := string(must(os.ReadFile("../docs/examples/course/briefs/scores.yaml"))(t))
	for pair := range slices.Chunk(oldNew, 2) {
		if !strings.Contains(text, pair[0]) {
			t.Fatalf("the example has no %q", pair[0])
		}
		text = strings.Replace(text, pair[0], pair[1], 1)
	}
	course, _ := builtInBriefs(t)
	v := yamldoc.Root(must(yamldoc.Read("own.yaml", strings.NewReader(text)))(t))
	return course.decodeOwnBrief(v), v.Err()
}

func judged(t testing.TB, b *Brief, d Design) *Judgement {
	t.Helper()
	return must(must(b.Plan(d))(t).Judge(t.Context(), Judging{}))(t)
}

func TestBuiltInBriefsHold(t *testing.T) {
	if testing.Short() {
		t.Skip("judges some twenty designs for each brief")
	}
	course, all := builtInBriefs(t)
	for _, b := range all {
		t.Run(b.ID, func(t *testing.T) {
			t.Parallel()
			if err := errors.Join(course.CheckBrief(t.Context(), b, all)...); err != nil {
				t.Error(err)
			}
		})
	}
}

func TestVerdictsAgreeAtTwoScales(t *testing.T) {
	if testing.Short() {
		t.Skip("judges five designs twice for each brief")
	}
	_, all := builtInBriefs(t)
	for _, b := range all {
		t.Run(b.ID, func(t *testing.T) {
			t.Parallel()
			v := yamldoc.Root(must(b.source.With("scale", yamldoc.Scalar(b.Pos, strconv.Itoa(b.Scale/2))))(t))
			larger := must(decodeBrief(v), v.Err())(t)
			for name, c := range map[string]struct {
				small, large *Brief
				design       Design
			}{
				"the start":           {b, larger, b.Start},
				"par":                 {b, larger, b.Par},
				"also":                {b, larger, b.Also},
				"par after the twist": {b.Twist.Brief, larger.Twist.Brief, b.Par},
				"the twist's par":     {b.Twist.Brief, larger.Twist.Brief, b.Twist.Brief.Par},
			} {
				small, large := judged(t, c.small, c.design), judged(t, c.large, c.design)
				if small.Plan.Bill.Total != large.Plan.Bill.Total {
					t.Errorf("%s costs %v and %v", name, small.Plan.Bill.Total, large.Plan.Bill.Total)
				}
				if few, many := small.Outcomes[0].Scenario.Requests(), large.Outcomes[0].Scenario.Requests(); many < few*19/10 {
					t.Errorf("%s: %d requests at one scale, and only %d at half of it", name, few, many)
				}
				for i, o := range small.Outcomes {
					if other := large.Outcomes[i]; o.Passed != other.Passed {
						t.Errorf("%s in %s: %v at 1/%d, and %v at 1/%d", name, o.Trial.ID, o.Standings, b.Scale, other.Standings, larger.Scale)
					}
				}
			}
		})
	}
}

func TestFalseClaimsOfABriefAreFound(t *testing.T) {
	course, _ := builtInBriefs(t)
	for _, c := range []struct{ old, new, want string }{
		{"budget: 550", "budget: 550", ""},
		{"budget: 550", "budget: 550\nstart: {ttl: 10s, herd: flight}", "the starting design passes"},
		{"budget: 550", "budget: 5000\nstart: {ttl: 10s}", "the hardened preset passes"},
		{"budget: 550", "budget: 5000\nstart: {l1-ttl: 1s}", "every protection on passes"},
		{"budget: 550", "budget: 200", "also must pass, but on seed 1 it costs $515"},
		{"par: {ttl: 10s, herd: flight}", "par: {ttl: 1m, herd: flight}", `par must pass, but on seed 1 trial "goal" gives stalest read`},
		{"par: {ttl: 10s, herd: flight}", `par: {ttl: 10s, herd: flight, bloom: "on"}`, "par still passes with bloom: off, for $100 less"},
		{"herd: lock, write: log}", "herd: flight, write: log}", "must differ"},
		{"figures: {stale_s: 2}", "figures: {stale_s: 14}", "after the twist, par passes"},
		{"par: {write: log}", "par: {herd: lock}", "twist.par must pass"},
	} {
		b := must(exampleBrief(t, c.old, c.new))(t)
		if found := errors.Join(course.CheckBrief(t.Context(), b, nil)...); !says(found, c.want) {
			t.Errorf("with %q: got %v, want %q", c.new, found, c.want)
		}
	}
}

func says(err error, words string) bool {
	return err == nil && words == "" || err != nil && words != "" && strings.Contains(err.Error(), words)
}

func TestNoDesignMayWinThreeBriefs(t *testing.T) {
	course, _ := builtInBriefs(t)
	var copies []*Brief
	for _, id := range []string{"a", "b", "c"} {
		copies = append(copies, must(exampleBrief(t, "id: scores", "id: "+id))(t))
	}
	if found := errors.Join(course.CheckBrief(t.Context(), copies[0], copies[:2])...); found != nil {
		t.Errorf("two briefs: %v", found)
	}
	if found := errors.Join(course.CheckBrief(t.Context(), copies[0], copies)...); !says(found, "par also passes the briefs [b c]") {
		t.Errorf("three briefs: %v", found)
	}
}

func TestMistakesInABriefAreNamed(t *testing.T) {
	for _, c := range []struct{ old, new, want string }{
		{"fans / refresh_s", "fan / refresh_s", `own.yaml:11: there is no figure "fan"; did you mean "fans"?`},
		{"fans / refresh_s", "fans ^ 2", `own.yaml:11: cannot read "fans ^ 2"; write a sum such as`},
		{"refresh_s: 5", "refresh_s: 0", "own.yaml:11: fans / refresh_s divides by zero"},
		{"  rows: 1000\n", "", `"rows"`},
		{"  rows: 1000\n", "  rows: 1000\n  servers: 3\n", "own.yaml:9: figures.servers: a figure needs a name of its own"},
		{"asks: 2", "asks: 1", "2 questions matter, and asks allows only 1"},
		{"warns: goal", "warns: gaol", `own.yaml:26: questions.2.warns: unknown value "gaol"`},
		{"id: sport", "id: stale", `the id "stale" is used twice`},
		{"herd, l1, l1-ttl", "herds, l1, l1-ttl", `did you mean "herd"?`},
		{"l1, l1-ttl", "l1-ttl", `needs the choice "l1" before it`},
		{"only: [delete, log]", "only: [delete]", "needs 2 to 20 options"},
		{", bloom]", ", {id: bloom, with: {cache.blom: on}}]", `did you mean "bloom"?`},
		{"par: {ttl: 10s", "par: {ttl: 11s", `par.ttl: unknown value "11s"; did you mean "10s"?`},
		{"par: {ttl: 10s", "par: {l1-ttl: 1s, ttl: 10s", "par.l1-ttl: has no effect without l1"},
		{"goals: {stalest_s", "goals: {p99: off, stalest_s", "goals.p99: drops nothing"},
		{"lesson: breakdown", "lesson: brekdown", `did you mean "breakdown"?`},
		{"p99_ms: ..250", "db_queries: ..250", "this goal needs a label"},
		{"for: 2s}", "for: 2}", "needs a unit"},
		{`rate: "{{peak}}"`, `rate: "{{peak * 1000}}"`, "over a lesson's limit"},
		{"latency: 100ms", "latency: soon", `"soon" is not a duration`},
		{"is: reads / 2", "is: raeds / 2", `did you mean "reads"?`},
	} {
		_, err := exampleBrief(t, c.old, c.new)
		if !says(err, c.want) || !strings.HasPrefix(err.Error(), "own.yaml:") {
			t.Errorf("with %q: got %v, want %q", c.new, err, c.want)
		}
	}
}

func TestNoSettingGetsRoundABrief(t *testing.T) {
	b := builtInBrief(t, "product-page")
	start := must(b.Plan(b.Start))(t)
	with := func(setting string) (*Plan, error) {
		return b.PlanWith(must(scenario.ParseOverride("--set", setting))(t))
	}
	for setting, want := range map[string]string{
		"db.latency=1ms": "db.latency is part of the brief", "db={rows: 5}": "db.rows is part of the brief", "script.2.rate=1": "is part of the brief",
		"script=[{read: 1}]": "is part of the brief", "until=1s": "is part of the brief", "seed=2": "is part of the brief", "instances=1": "is part of the brief",
		"redis={shards: 2, ops_per_second: off}": "redis.ops_per_second is part of the brief", "redis.failover_after=1ms": "is part of the brief",
		"clients.timeout=off": "is part of the brief", "redis=off": "needs keys and values",
		"db.pool=off": "has a price for db.pool only at 400, 800, 1600", "db.pol=800": `did you mean "pool"?`, "redis.shards=100000": "over the limit",
	} {
		if _, err := with(setting); !says(err, want) {
			t.Errorf("%s: got %v, want %q", setting, err, want)
		}
	}
	for _, setting := range []string{
		"db.pool=800", "redis.shards=2", "redis.replicas=1", "redis.max_keys=off", "redis.aof=always", "redis.snapshot_every=1s", "rate_limit=on", "clients.retries=1",
		"cache.l1=on", "cache.bloom=on", "cache.breaker=on", "cache.singleflight=on", "cache.lock=on", "cache.load_limit=on", "cache.jitter=1s", "cache.null_ttl=1s",
		"cache.grace=1s", "cache.early_refresh=1s", "cache.lease=on", "cache.version_check=on", "cache.serialize=on", "cache.broadcast=on",
		"cache.replay_deletes=on", "cache.retry_deletes=1s", "cache.write=change-log", "cache.write=write-behind", "cache.design=hardened",
	} {
		if plan := must(with(setting))(t); plan.Bill.Total <= start.Bill.Total {
			t.Errorf("%s is free", setting)
		}
	}
}

func TestRedisIsPaidForIfTheSaleUsesIt(t *testing.T) {
	plan := must(builtInBrief(t, "flash-sale").PlanWith(must(scenario.ParseOverride("--set", "cache.enabled=off"))(t)))(t)
	if plan.Bill.Items[0].ID != "nodes" {
		t.Errorf("the bill is %v", plan.Bill.Items)
	}
}

func TestATrialIsOneSliceOfTheSystem(t *testing.T) {
	b := builtInBrief(t, "product-page")
	s := must(must(b.Plan(b.Par))(t).Scenario(b.Trial("peak")))(t)
	got := []int64{s.DB.Rows, int64(s.DB.Pool), int64(s.Redis.MaxKeys), int64(s.Redis.OpsPerSecond), int64(s.Redis.Shards), s.Script[1].Last, s.Script[2].First, int64(s.Script[1].Rate)}
	if want := []int64{50_000, 4, 1000, 250, 4, 3000, 3001, 351}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	hardened := must(must(b.hardened())(t).Scenario(b.Trial("peak")))(t)
	if got := hardened.Cache.L1.Capacity; got != 100 {
		t.Errorf("the preset's L1 holds %d", got)
	}
}

func TestEstimatesAreReadAsPeopleTypeThem(t *testing.T) {
	b := builtInBrief(t, "product-page")
	peak, size := b.Estimates[0], b.Estimates[1] // 37,037 and 6 GB
	for e, answers := range map[*Estimate]map[string]bool{
		peak: {"40k": true, "4万": true, "约 7w qps": true, "19,000": true, "18k": false, "7.5万": false, "-40k": false},
		size: {"12 GB": true, "3": true, "6G": true, "5000MB": true, "12.1 GB": false, "0.1 TB": false},
	} {
		for text, want := range answers {
			if got := e.Accepts(must(e.Read(text))(t)); got != want {
				t.Errorf("%s: %q is accepted: %v", e.ID, text, got)
			}
		}
	}
	if got, want := peak.Say(peak.Value), (lang.Text{EN: "37,000", ZH: "3.7 万"}); got != want {
		t.Errorf("got %v, want %v", got, want)
	}
	if want := "2000 万 × 40 = 每天 8 亿次。"; !strings.HasPrefix(peak.Worked.ZH, want) {
		t.Errorf("got %q, want %q", peak.Worked.ZH, want)
	}
}

func TestWhatIsNotAskedIsNotKnown(t *testing.T) {
	b, asked := builtInBrief(t, "product-page"), []string{"traffic", "language", "stale"}
	if got := idsOf(b.Estimates[0].Unasked(asked)); got != nil {
		t.Errorf("the peak needs %v", got)
	}
	if got := idsOf(b.Estimates[2].Unasked(asked)); !slices.Equal(got, []string{"data"}) {
		t.Errorf("the database's load needs %v", got)
	}
	for _, brief := range []*Brief{b, b.Twist.Brief} {
		if !brief.Trial("peak").Foreseen(nil) || !brief.Trial("back-office").Foreseen(asked) || brief.Trial("expiry").Foreseen(asked) {
			t.Error("a trial is foreseen if it needs no question, or if its question was asked")
		}
	}
	if got, want := idsOf(b.Missed(asked)), []string{"data", "capacity", "batch", "outage"}; !slices.Equal(got, want) {
		t.Errorf("missed %v, want %v", got, want)
	}
}

func TestAnImpossibleDesignIsRefusedInPlainWords(t *testing.T) {
	b := must(exampleBrief(t,
		", bloom]", ", bloom, {id: shards, options: {1: {}, many: {with: {redis.shards: 2}}}}]\nrules: [{refuse: cache.lock && cache.l1, en: no room, zh: 放不下}]"))(t)
	_, err := b.Plan(Design{"herd": "lock", "l1": "small"})
	if got, want := lang.Explain(err), (lang.Text{EN: "this design cannot be built: no room", ZH: "这个方案搭不起来：放不下"}); got != want {
		t.Errorf("got %v, want %v", got, want)
	}
	b.Decision("shards").Options[1].overrides[0].Value = yamldoc.Scalar(b.Pos, "99999")
	_, err = b.Plan(Design{"shards": "many"})
	if got := lang.Explain(err); !strings.HasPrefix(got.EN, "this design cannot be built: Shards: 99999 is over the limit") || !strings.Contains(got.ZH, "分片数") {
		t.Errorf("got %v", got)
	}
}

func TestAStoredDesignOutlivesItsChoices(t *testing.T) {
	b := builtInBrief(t, "permissions")
	if got := b.differences(b.Start, Design{"gone": "on", "l1": "no-such-size"}); len(got) > 0 {
		t.Errorf("differs from the start in %v", idsOf(got))
	}
}

func TestJudgingTellsOfItsProgress(t *testing.T) {
	b := builtInBrief(t, "permissions")
	var shares []float64
	var told []string
	j := must(must(b.Plan(b.Start))(t).Judge(t.Context(), Judging{
		Watched:   true,
		Progress:  func(share float64) { shares = append(shares, share) },
		OnOutcome: func(o Outcome) { told = append(told, o.Trial.ID) },
	}))(t)
	if !slices.Equal(told, idsOf(b.Trials)) || !slices.IsSorted(shares) || shares[len(shares)-1] != 1 {
		t.Errorf("told of %v, at %v", told, shares)
	}
	if len(j.Outcomes[0].Trace.Censuses) < 100 || len(j.Outcomes[2].Explored.Witness()) == 0 || j.Passed {
		t.Error("the start must fail, with a run to play and an order to show")
	}
}

func TestJudgingCanBeCancelled(t *testing.T) {
	b := builtInBrief(t, "product-page")
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	if _, err := must(b.Plan(b.Par))(t).Judge(ctx, Judging{Progress: func(float64) { cancel() }}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestWhatCannotBeExploredFails(t *testing.T) {
	b := builtInBrief(t, "permissions")
	plan := must(b.PlanWith(must(scenario.ParseOverride("--set", "cache.write=write-behind"))(t)))(t)
	if o := must(plan.Play(t.Context(), b.Trial("every-order")))(t); o.Passed || !strings.Contains(o.Shortfall().EN, "cannot show") {
		t.Errorf("passed: %v, %v", o.Passed, o.Shortfall())
	}
}

func TestTheReviewFindsWhatEarnedItsPlace(t *testing.T) {
	b := must(exampleBrief(t))(t)
	notes := Notes{Asked: []string{"traffic", "sport"}, Estimates: map[string]float64{"peak": 10_000}}
	j := judged(t, b.Twist.Brief, Design{"ttl": "10s", "herd": "flight", "bloom": "on"})
	r := must(j.Review(t.Context(), notes, nil))(t)
	if e := r.Estimates[0]; !e.Answered || e.Close || e.Measured != 3000 {
		t.Errorf("the estimate: %+v", e)
	}
	if len(r.Protections) != 2 || !r.Protections[0].Earned || r.Protections[1].Earned {
		t.Fatalf("the protections: %+v", r.Protections)
	}
	if len(r.Missed) != 1 || r.Missed[0].ID != "stale" || r.Plan.Bill.Total != 265 || r.Par.Bill.Total != 465 {
		t.Errorf("it missed %v, and costs %v beside %v", r.Missed, r.Plan.Bill.Total, r.Par.Bill.Total)
	}
	for i, want := range []string{"without it, “Kick-off” fails", "passed without it, for $100 less"} {
		if got := r.Protections[i].Verdict().EN; !strings.Contains(got, want) {
			t.Errorf("no %q in %q", want, got)
		}
	}
}

func TestSums(t *testing.T) {
	values := map[string]string{"n": "40000", "cache.ttl": "2m", "cache.jitter": "10%", "cache.l1": "off", "cache.write": "change-log"}
	for text, want := range map[string]float64{
		"n * (1 - 0.95)": 2000, "ceil(n * (1 - 0.95) / 1_000)": 2, "cache.ttl * cache.jitter": 12, "cache.l1 || 7": 7, "n || 7": 40000, "n && cache.l1": 0,
		`3 * (cache.write == "change-log")`: 3, `cache.write == "write-behind"`: 0, "max(1, min(n, 5e3))": 5000, "ln(1) + (n > 1) + (n < 1)": 1,
	} {
		s := must(parseSum(yamldoc.Pos{}, text, []string{"n", "cache.ttl", "cache.jitter", "cache.l1", "cache.write"}))(t)
		if got := must(s.value(func(name string) string { return values[name] }))(t); got != want {
			t.Errorf("%s: got %v, want %v", text, got, want)
		}
	}
	for _, text := range []string{"", "1 +", "max(1)", "sqrt(4)", `"word"`, "2 % 3", "'a'", "func() {}", "1e999", strings.Repeat("(", 500)} {
		if _, err := parseSum(yamldoc.Pos{}, text, nil); err == nil {
			t.Errorf("%q was read", text)
		}
	}
}

func TestAQuestionOnFiguresTakesAFactor(t *testing.T) {
	course, _ := builtInBriefs(t)
	q := withID(must(course.Library())(t).Questions, "locality-estimate-working-set")
	asked := must(q.Ask(t.Context(), q.Outcomes()-1))(t) // 20% of 200 million, at 8 KB
	n := asked.Number
	if n.Value != 320 || !n.Accepts(160) || !n.Accepts(640) || n.Accepts(159) || n.Accepts(641) || !strings.Contains(asked.Text.ZH, "有 2 亿行") {
		t.Errorf("%+v: %s", n, asked.Text.ZH)
	}
}
