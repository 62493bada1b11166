package chapters

import (
	"slices"
	"strings"

	"cachelab/sim/lang"
	"cachelab/sim/scenario"
	"cachelab/sim/setting"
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
	case slices.Contains(offered, asSetting(v)):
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
			values = appendOnce(appendOnce(values, b.blank.Setting(path).Value), asSetting(yamldoc.Root(o.Value)))
		}
	}
	return values
}

// asSetting spells a switch as a setting's value does.
func asSetting(v yamldoc.Value) string {
	if v.IsOn() {
		return setting.On
	} else if v.IsOff() {
		return setting.Off
	}
	return v.Node().String()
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

// Changes is what PlanWith needs to make this plan from the start.
func (p *Plan) Changes() (changes []scenario.Override) {
	before := p.Brief.overridesOf(p.Brief.Start)
	var undone []string
	for _, o := range before {
		if !slices.ContainsFunc(p.overrides, func(again scenario.Override) bool { return again.Path == o.Path }) {
			undone = appendOnce(undone, p.switchOver(o.Path))
		}
	}
	for _, path := range undone {
		changes = append(changes, scenario.Override{Path: path, Value: yamldoc.Scalar(p.Brief.Pos, p.Brief.blank.Setting(path).Value)})
	}
	for _, o := range p.overrides {
		if !slices.Contains(before, o) {
			changes = append(changes, o)
		}
	}
	return changes
}

// switchOver is the group that a setting is in, if the plan has that off, and otherwise the setting itself.
func (p *Plan) switchOver(path string) string {
	group := path[:max(0, strings.LastIndex(path, "."))]
	if p.Brief.blank.Setting(group).Value != "" && p.lookUp(group) == setting.Off {
		return group
	}
	return path
}
