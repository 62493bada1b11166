package chapters

import (
	"errors"
	"slices"

	"cachelab/sim/lang"
	"cachelab/sim/scenario"
	"cachelab/sim/setting"
	"cachelab/sim/yamldoc"
)

// Plan is a design that can be built, for one brief. It never changes, so any goroutine may use it.
type Plan struct {
	Brief  *Brief
	Design Design // nil if it was made from settings
	Bill   Bill

	overrides []scenario.Override
	settings  map[string]string // in real figures
	seedShift int64
}

// These figures come from the scenario, for the common choices and prices.
const serversFigure, usualPoolFigure = "servers", "usual_pool"

// decodeSystem keeps the usual traffic as it is written, since its sums may name a design's settings.
func (b *Brief) decodeSystem(v yamldoc.Value) {
	if !v.IsMap() {
		v.Fail("needs keys and values")
		return
	}
	system, err := workOut(v.Node().Without("script"), b.figures.names, b.figures.lookUp)
	v.Report(err)
	b.system, b.traffic = b.scaleDownData(v.As(system)), v.Get("script").Items()
	empty, err := b.configured(nil)
	if err == nil {
		err = empty.NeedCache("design")
	}
	if v.Report(err); err == nil {
		b.blank = empty
		b.figures.add(serversFigure, float64(empty.Instances))
		b.figures.add(usualPoolFigure, float64(empty.DB.Pool))
	}
}

// configured is the system under some settings, in real figures but for its data, and with no real traffic.
func (b *Brief) configured(overrides []scenario.Override) (*scenario.Scenario, error) {
	action := scenario.ReadRows // a service's settings count only if the script goes there
	if system := yamldoc.Root(b.system); system.Get("drive").Present() {
		action = scenario.Stat
	} else if system.Get("sale").Present() {
		action = scenario.Buy
	}
	line, _ := new(yamldoc.Node).With(string(action), yamldoc.Scalar(b.Pos, "1")) // the path is plain
	script := yamldoc.List(b.Pos, line)
	return scenario.Decode(b.system, append(slices.Clone(overrides), scenario.Override{Path: "script", Value: script})...)
}

// names is what a sum about a design can name: the figures, and the settings.
func (b *Brief) names() []string {
	names := slices.Clone(b.figures.names)
	for _, s := range b.blank.AllSettings() {
		names = append(names, s.Path)
	}
	return names
}

// Plan builds a design. Its error is in a learner's words, and means that they must choose again.
func (b *Brief) Plan(d Design) (*Plan, error) {
	p, err := b.plan(b.overridesOf(d))
	if err != nil {
		return nil, b.inPlainWords(err)
	}
	p.Design = d
	return p, nil
}

func (b *Brief) plan(overrides []scenario.Override) (*Plan, error) {
	real, err := b.configured(overrides)
	if err != nil {
		return nil, err
	}
	p := &Plan{Brief: b, overrides: overrides, settings: settingsOf(real)}
	for _, r := range b.rules {
		if broken, err := r.refuses.value(p.lookUp); err != nil {
			return nil, err
		} else if broken != 0 {
			return nil, lang.Errorf("this design cannot be built: %s", r.why)
		}
	}
	p.Bill, err = b.bill(p.lookUp)
	return p, err
}

// lookUp takes a setting that decides nothing as off.
func (p *Plan) lookUp(name string) string {
	if _, isFigure := p.Brief.figures.values[name]; isFigure {
		return p.Brief.figures.lookUp(name)
	} else if value, decides := p.settings[name]; decides {
		return value
	}
	return setting.Off
}

// inPlainWords names a setting by its label, and not by its file and path.
func (b *Brief) inPlainWords(err error) error {
	mistake, ok := errors.AsType[*yamldoc.Error](err)
	if !ok {
		return err
	}
	why := mistake.Message
	if s := b.blank.Setting(mistake.Path); s.Value != "" {
		why = lang.Textf("%s: %s", s.Label, why)
	}
	return lang.Errorf("this design cannot be built: %s", why)
}

// Scenario is the design in a trial, scaled down: what the scene draws and plays, or what the explorer searches.
func (p *Plan) Scenario(t *DesignTrial) (*scenario.Scenario, error) {
	s, err := p.scenario(t)
	if err != nil && p.Design != nil {
		return nil, p.Brief.inPlainWords(err)
	}
	return s, err
}

func (p *Plan) scenario(t *DesignTrial) (*scenario.Scenario, error) {
	b := p.Brief
	worked, err := workOut(t.source, b.names(), p.lookUp)
	if err != nil {
		return nil, err
	}
	v := yamldoc.Root(worked)
	overrides := slices.Concat(p.overrides, decodeOverrides(v.Get("with")))
	real, err := b.configured(overrides)
	if err != nil {
		return nil, err
	}
	script := v.Get("script").Node()
	if t.Explored {
		overrides = append(overrides, explorable(real, v.Get("explore"))...)
	} else {
		overrides = append(overrides, b.scaleDownSettings(real)...)
		script = b.scaleDownScript(v.Get("script"))
	}
	if v.Err() != nil {
		return nil, v.Err()
	}
	seed := yamldoc.Scalar(t.Pos, plainNumber(float64(real.Seed+p.seedShift)))
	s, err := scenario.Decode(b.system, append(overrides, scenario.Override{Path: "script", Value: script}, scenario.Override{Path: "seed", Value: seed})...)
	if err != nil {
		return nil, err
	}
	return s, Playable(s, t.Pos)
}

// explorable takes out what cannot change the explorer's verdict, and would only stop or slow it:
// L1's bound, which its few rows never reach, and replicas, unless one may take over.
func explorable(real *scenario.Scenario, explore yamldoc.Value) []scenario.Override {
	overrides := []scenario.Override{{Path: "explore", Value: explore.Node()}}
	set := func(path, value string) {
		overrides = append(overrides, scenario.Override{Path: path, Value: yamldoc.Scalar(explore.Pos(), value)})
	}
	if real.Cache.L1 != nil {
		set("cache.l1.capacity", setting.Off)
	}
	failsOver := slices.ContainsFunc(explore.Get("faults").OneOrMany(), func(fault yamldoc.Value) bool { return fault.Text("") == string(scenario.Failover) })
	if !failsOver {
		set("redis.replicas", "0")
		set("redis.min_replicas_to_write", "0")
		set("redis.wait", setting.Off)
	}
	return overrides
}
