package chapters

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"cachelab/sim/scenario"
	"cachelab/sim/yamldoc"
)

// A trial is one slice of the real system: a share of its rows, traffic and capacities.
// Times, and the numbers of servers and shards, stay as they are.
var (
	scaledData     = []string{"db.rows", "db.empty_rows", "drive.users", "drive.folders", "drive.files", "sale.stock"}
	scaledSettings = []string{
		"db.pool", "db.queue", "redis.ops_per_second", "redis.max_keys", "rate_limit.per_second", "rate_limit.burst", "rate_limit.queue",
		"cache.l1.capacity", "cache.l1.hot_reads", "cache.bloom.expected", "cache.load_limit.concurrent",
	}
	scaledIDs = []string{"read", "write", "warm", "preload", "stat", "list", "usage", "upload", "mkdir", "rename", "delete", "move", "copy", "to", "buy"}
)

// scaleDown rounds to the nearest, and never to nothing.
func (b *Brief) scaleDown(at yamldoc.Pos, n float64) *yamldoc.Node {
	if n > 0 {
		n = max(1, math.Round(n/float64(b.Scale)))
	}
	return yamldoc.Scalar(at, plainNumber(n))
}

// scaleDownData comes before the scenario is read, since the real figures may be past its limits.
func (b *Brief) scaleDownData(system yamldoc.Value) *yamldoc.Node {
	doc := system.Node()
	for _, path := range scaledData {
		section, key, _ := strings.Cut(path, ".")
		if v := system.Get(section).Get(key); v.Present() {
			doc, _ = doc.With(path, b.scaleDown(v.Pos(), v.Float(0, 0, 1e15))) // the path is there
		}
	}
	return doc
}

// scaleDownSettings takes them as they were read, so that defaults and presets are scaled too.
func (b *Brief) scaleDownSettings(real *scenario.Scenario) (overrides []scenario.Override) {
	for _, s := range real.Settings() {
		if n, err := strconv.ParseFloat(s.Value, 64); err == nil && slices.Contains(scaledSettings, s.Path) {
			overrides = append(overrides, scenario.Override{Path: s.Path, Value: b.scaleDown(b.Pos, n)})
		}
	}
	return overrides
}

func (b *Brief) scaleDownScript(script yamldoc.Value) *yamldoc.Node {
	var lines []*yamldoc.Node
	for _, line := range script.Items() {
		lines = append(lines, b.scaleDownLine(line))
	}
	return yamldoc.List(script.Pos(), lines...)
}

// scaleDownLine leaves the pace of a line with "scaled: false" alone: one person's edits do not shrink with the site.
func (b *Brief) scaleDownLine(v yamldoc.Value) *yamldoc.Node {
	line, paced := v.Node().Without("scaled"), v.Get("scaled").Bool(true)
	for key, value := range v.Entries() {
		var scaled *yamldoc.Node
		switch {
		case slices.Contains(scaledIDs, key):
			scaled = b.scaleDownIDs(value)
		case key == "count" && paced:
			scaled = b.scaleDown(value.Pos(), value.Float(1, 1, 1e15))
		case key == "rate" && paced:
			scaled = yamldoc.Scalar(value.Pos(), plainNumber(value.Float(1, 0, 1e15)/float64(b.Scale)))
		default:
			continue
		}
		line, _ = line.With(key, scaled) // the key is there
	}
	return line
}

// scaleDownIDs rounds up, so that 1..500 and 501..900 stay side by side. The scenario reports what is not an id.
func (b *Brief) scaleDownIDs(v yamldoc.Value) *yamldoc.Node {
	return v.Node().Rewritten(func(_ yamldoc.Pos, text string) string {
		ends := strings.Split(text, "..")
		for i, end := range ends {
			if id, err := strconv.ParseFloat(strings.ReplaceAll(strings.TrimSpace(end), "_", ""), 64); err == nil {
				ends[i] = plainNumber(math.Ceil(id / float64(b.Scale)))
			}
		}
		return strings.Join(ends, "..")
	})
}
