package scenario

import (
	"os"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var manual = []string{"../../docs/scenarios.md", "../../docs/nodes.md"}

func readManual(t *testing.T) string {
	t.Helper()
	var all []byte
	for _, page := range manual {
		text, err := os.ReadFile(page)
		if err != nil {
			t.Fatal(err)
		}
		all = append(all, text...)
	}
	return strings.ReplaceAll(string(all), "\r\n", "\n")
}

var tableOfKeys = regexp.MustCompile(`(?m)^\| Key(?: under (\w+))? \| Default \|.*\n.*\n((?:\|.*\n)+)`)

// documented maps each path in the manual's tables to its default there. A row may have several of each.
func documented(t *testing.T) map[string]string {
	fallbacks := map[string]string{}
	for _, table := range tableOfKeys.FindAllStringSubmatch(strings.ReplaceAll(readManual(t), "`", ""), -1) {
		for row := range strings.Lines(table[2]) {
			cells := strings.Split(row, "|")
			values := strings.Split(cells[2], ",")
			for i, key := range strings.Split(cells[1], ",") {
				path := strings.TrimPrefix(table[1]+"."+strings.TrimSpace(key), ".")
				fallbacks[path] = strings.TrimSpace(values[min(i, len(values)-1)])
			}
		}
	}
	return fallbacks
}

func TestTheManualListsEverySettingWithItsDefault(t *testing.T) {
	listed := documented(t)
	for _, declared := range defaults().declared {
		fallback, ok := listed[declared.Path]
		if !ok {
			t.Errorf("%s lacks %s", manual, declared.Path)
		} else if fallback != declared.Value && declared.Path != "until" { // its default cannot be written
			t.Errorf("%s gives %s the default %q; it is %s", manual, declared.Path, fallback, declared.Value)
		}
		delete(listed, declared.Path)
	}
	for path := range listed {
		t.Errorf("%s lists %s, which is no setting", manual, path)
	}
}

func TestTheManualSpellsOutTheHardenedDesign(t *testing.T) {
	_, section, _ := strings.Cut(readManual(t), "`hardened` is:\n\n```yaml\n")
	section, _, _ = strings.Cut(section, "```")
	if got, want := mustParse(section).String(), designs["hardened"].String(); got != want {
		t.Errorf("%s has\n%s, but it is\n%s", manual, got, want)
	}
}

// beside puts what a setting is refused without before some assignments.
func beside(path string, assignments ...string) []string {
	needs := map[string][]string{
		"rate_limit.window":        {"rate_limit.algorithm=fixed-window"},
		"rate_limit.queue":         {"rate_limit.algorithm=leaky-bucket"},
		"rate_limit.without_redis": {"rate_limit.shared=on"},
	}
	return append(needs[path], assignments...)
}

// A declaration whose value went nowhere, or to another's field, would leave two scenarios alike.
func TestEveryChoiceSetsAFieldOfItsOwn(t *testing.T) {
	const allOn = `{rate_limit: on, redis: {replicas: 3, shards: 5}, drive: {folders: 10}, script: [{read: 1}],
		cache: {l1: on, bloom: on, breaker: on, singleflight: on, lock: on, load_limit: on}}`
	base := mustRead(t, allOn)
	seen := map[string]Scenario{"nothing": bare(base)}
	for _, declared := range base.declared {
		for _, choice := range declared.Choices {
			if choice == declared.Value || declared.Path == "cache.design" { // a design is other settings
				continue
			}
			assignment := declared.Path + "=" + choice
			changed := mustRead(t, allOn, beside(declared.Path, assignment)...)
			for other, s := range seen {
				if reflect.DeepEqual(s, bare(changed)) {
					t.Errorf("%s does the same as %s", assignment, other)
				}
			}
			seen[assignment] = bare(changed)
		}
	}
}

func TestOnlyFixedSettingsRefuseToChange(t *testing.T) {
	var refused []string
	for _, declared := range defaults().declared {
		_, err := read("script: [{read: 1}, {at: 1s, change: {"+declared.Path+": "+declared.Value+"}}]", beside(declared.Path)...)
		if err != nil && !strings.Contains(err.Error(), "cannot change in mid-run") {
			t.Errorf("%s: %v", declared.Path, err)
		} else if err != nil {
			refused = append(refused, declared.Path)
		}
	}
	want := strings.Fields(`db.rows db.empty_rows db.replica_lag redis.shards redis.replicas redis.hash_tags redis.one_tag drive.invalidate drive.users drive.folders drive.files sale.stock sale.deduct
		explore.property explore.faults explore.max_pause seed until`)
	if !slices.Equal(refused, want) {
		t.Errorf("refused %v", refused)
	}
}
