package chapters

import (
	"slices"
	"strings"

	"cachelab/sim/lang"
	"cachelab/sim/scenario"
	"cachelab/sim/yamldoc"
)

// designersOwn is the settings, and sections, that any design may set to anything: the prices cover them.
var designersOwn = []string{
	"cache", "rate_limit", "clients.retries", "clients.backoff", "clients.jitter", "clients.budget",
	"redis.shards", "redis.replicas", "redis.max_keys", "redis.timeout", "redis.snapshot_every", "redis.aof", "redis.wait",
	"redis.min_replicas_to_write", "redis.full_coverage",
}

// PlanWith builds the starting design with some settings changed, in real figures.
// It refuses one that is the brief's to decide, unless one of its choices offers that very value.
func (b *Brief) PlanWith(changes ...scenario.Override) (*Plan, error) {
	for _, change := range changes {
		if err := b.allow(change.Path, yamldoc.Root(change.Value)); err != nil {
			return nil, err
		}
	}
	return b.plan(slices.Concat(b.overridesOf(b.Start), changes))
}

func (b *Brief) allow(path string, v yamldoc.Value) error {
	if slices.ContainsFunc(designersOwn, func(own string) bool { return path == own || strings.HasPrefix(path, own+".") }) {
		return nil
	}
	if v.IsMap() {
		for key, inner := range v.Entries() {
			if err := b.allow(path+"."+key, inner); err != nil {
				return err
			}
		}
		return nil
	}
	offered := b.offered(path)
	switch {
	case slices.Contains(offered, v.Node().String()):
		return nil
	case len(offered) > 0:
		return v.Pos().Errorf("this brief has a price for %s only at %s", path, strings.Join(offered, ", "))
	}
	if section, _, _ := strings.Cut(path, "."); section != "script" {
		if _, err := b.configured([]scenario.Override{{Path: path, Value: v.Node()}}); err != nil {
			return err
		}
	}
	return v.Pos().Errorf("%s is part of the brief, so a design cannot change it; a design sets %s", path, b.settable())
}

// offered is the values that the choices give a setting, after the one that it has without them.
func (b *Brief) offered(path string) (values []string) {
	for _, o := range b.everyOverride() {
		if o.Path == path {
			values = appendOnce(appendOnce(values, b.blank.Setting(path).Value), o.Value.String())
		}
	}
	return values
}

func (b *Brief) everyOverride() (all []scenario.Override) {
	for _, d := range b.Decisions {
		for _, option := range d.Options {
			all = append(all, option.overrides...)
		}
	}
	return all
}

func (b *Brief) settable() lang.Text {
	paths := slices.Clone(designersOwn)
	for _, o := range b.everyOverride() {
		if !strings.HasPrefix(o.Path, "cache.") && !strings.HasPrefix(o.Path, "rate_limit.") {
			paths = appendOnce(paths, o.Path)
		}
	}
	return lang.Each(func(l lang.Lang) string { return strings.Join(paths, l.T(", ", "、")) })
}

func appendOnce(all []string, one string) []string {
	if slices.Contains(all, one) {
		return all
	}
	return append(all, one)
}

// Changes is what PlanWith needs to make a design from the start.
func (b *Brief) Changes(d Design) (changes []scenario.Override) {
	before, after := b.overridesOf(b.Start), b.overridesOf(d)
	for _, o := range slices.Backward(before) {
		if !slices.ContainsFunc(after, func(again scenario.Override) bool { return again.Path == o.Path }) {
			changes = append(changes, scenario.Override{Path: o.Path, Value: yamldoc.Scalar(o.Value.Pos, b.blank.Setting(o.Path).Value)})
		}
	}
	for _, o := range after {
		if !slices.Contains(before, o) {
			changes = append(changes, o)
		}
	}
	return changes
}
