package settings

import (
	"regexp"
	"strings"
	"testing"

	"cachelab/sim/lang"
	"cachelab/sim/rig"
	"cachelab/sim/scenario"
	"cachelab/views/canvas"
	"cachelab/views/parts"
)

func TestEverySettingHasALabelAndHelpThatFit(t *testing.T) {
	const roomForLabel, roomForHelp = leastLabelWidth, parts.MinWidth - 4
	files := []string{"script: [{read: 1}]"}
	for _, name := range rig.Names() {
		files = append(files, "rig: "+name)
	}
	for _, file := range files {
		s, err := scenario.Read("test", strings.NewReader(file))
		if err != nil {
			t.Fatal(err)
		}
		for _, setting := range s.AllSettings() {
			for _, l := range lang.All {
				if label := setting.Label.In(l); label == "" || canvas.Width(label) > roomForLabel {
					t.Errorf("%s: %s in %s has the label %q", file, setting.Path, l, label)
				}
				inALine := strings.HasPrefix(setting.Path, "script.1.") // the panel has the whole line
				if help := setting.Help.In(l); help == "" && !inALine || canvas.Width(help) > roomForHelp {
					t.Errorf("%s: %s in %s has the help %q", file, setting.Path, l, help)
				}
			}
		}
	}
}

// Policies and commands go by the names that Redis and the papers give them.
var realName = regexp.MustCompile(`^(fifo|lru|lfu|sieve|s3fifo|arc|wtinylfu|belady|noeviction|(allkeys|volatile)-\w+)$`)

func TestEveryWordThatCanBeChosenIsSaidPlainly(t *testing.T) {
	files := []string{"{cache: {design: hardened, lock: on}, script: [{stat: 1}]}"}
	for _, name := range rig.Names() {
		files = append(files, "rig: "+name)
	}
	for _, file := range files {
		s, err := scenario.Read("test", strings.NewReader(file))
		if err != nil {
			t.Fatal(err)
		}
		for _, setting := range s.Settings() {
			for _, setting.Value = range setting.Choices {
				isWord := regexp.MustCompile(`^[a-z][a-z-]+$`).MatchString(setting.Value)
				if isWord && setting.Said().ZH == setting.Value && !realName.MatchString(setting.Value) {
					t.Errorf("%s: %s has no words for %s", file, setting.Path, setting.Value)
				}
			}
		}
	}
}

func TestALineOfTheScriptIsSaidInWords(t *testing.T) {
	s, err := scenario.Read("test", strings.NewReader(`script: [
		{at: 2s, read: 1..9, rate: 5, for: 3s, pick: zipf}, {redis: flaky, fails: 1, of: 4}, {change: {cache.ttl: 9s}}]`))
	if err != nil {
		t.Fatal(err)
	}
	for path, want := range map[string]lang.Text{
		"script.1": {EN: "id 1..9, at 2s, 5 a second, for 3s, mostly hot keys", ZH: "id 1..9，2s 时，每秒 5 次，持续 3s，集中在热点"},
		"script.2": {EN: "flaky, 1 fail, in every 4", ZH: "时好时坏，失败 1 次，每 4 次里"},
	} {
		if got := s.Setting(path).Said(); got != want {
			t.Errorf("%s is %q", path, got)
		}
	}
	if got := s.Setting("script.3").Said().EN; strings.Contains(got, "cache.ttl") || !strings.HasSuffix(got, "→ 9s") {
		t.Errorf("the change is %q", got)
	}
}
