package storage

import (
	"context"
	"strings"

	"cachelab/sim/kv"
	"cachelab/sim/rig"
	"cachelab/sim/setting"
)

// SweepKind cuts the power after every step of every design, with each kind of luck.
var SweepKind = rig.Register(rig.Kind[Sweep]{
	Name:     "every-crash",
	Events:   []string{"start", "try"},
	Measures: append([]string{"points", "recoveries", "harmful", "safe_designs"}, designMeasures()...),
	Pictures: []string{"points"},
	Read:     func(o *setting.Options) rig.Play[Sweep] { return readWorkload(o, 4, true).sweep },
})

// HarmMeasure names the count of a design's crash points that do harm.
func HarmMeasure(design string) string { return "harmful_" + strings.ReplaceAll(design, "-", "_") }

func designMeasures() (names []string) {
	for _, d := range designs {
		names = append(names, HarmMeasure(d.name))
	}
	return names
}

// Sweep is each design's crash points, as far as they have been tried.
type Sweep struct {
	Tried   int // steps
	Designs []Swept
}

func (Sweep) Snapshot() {}

// Swept has the worst outcome at each crash point of a design.
type Swept struct {
	Name   string
	Points []Verdict
}

// Worst is the earliest of the verdicts that do most harm.
func Worst(verdicts []Verdict) (worst Verdict) {
	for _, v := range verdicts {
		if v.Harm() > worst.Harm() {
			worst = v
		}
	}
	return worst
}

// Harmful counts the points at which some key comes back wrong.
func (s Swept) Harmful() (n int) {
	for _, v := range s.Points {
		n += min(v.Harm(), 1)
	}
	return n
}

var everyLuck = []kv.Luck{kv.Lost, kv.Torn, kv.Kept}

func (w workload) tryAll(d design) (Swept, error) {
	swept := Swept{Name: d.name}
	m, err := boot(d, w)
	if err != nil {
		return swept, err
	}
	err = m.run(func(string, string) {
		var verdicts []Verdict
		for _, luck := range everyLuck {
			verdicts = append(verdicts, m.cut(luck).restart())
		}
		swept.Points = append(swept.Points, Worst(verdicts))
	})
	return swept, err
}

func (w workload) sweep(_ context.Context, tape *rig.Tape[Sweep]) error {
	var all []Swept
	longest := 0
	for _, d := range designs {
		swept, err := w.tryAll(d)
		if err != nil {
			return err
		}
		all, longest = append(all, swept), max(longest, len(swept.Points))
	}
	for tried, event := 0, "start"; tried <= longest; tried, event = tried+1, "try" {
		state := Sweep{Tried: tried}
		points, harmful, safe := 0, 0, 0
		for _, swept := range all {
			swept.Points = swept.Points[:min(tried, len(swept.Points))]
			state.Designs = append(state.Designs, swept)
			points, harmful, safe = points+len(swept.Points), harmful+swept.Harmful(), safe+1-min(swept.Harmful(), 1)
			tape.Set(HarmMeasure(swept.Name), float64(swept.Harmful()))
		}
		tape.Set("points", float64(points))
		tape.Set("recoveries", float64(points*len(everyLuck)))
		tape.Set("harmful", float64(harmful))
		tape.Set("safe_designs", float64(safe))
		tape.Show(0, event, state)
	}
	return nil
}
