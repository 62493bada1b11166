package stage

import (
	"cachelab/sim/lang"
	"cachelab/sim/scenario"
	"cachelab/sim/trace"
	"cachelab/views/instruments"
	"cachelab/views/lanes"
	"cachelab/views/lessons"
	"cachelab/views/menus"
	"cachelab/views/parts"
	"cachelab/views/rigs"
)

// look is how the runs of one subject are put on screen.
type look struct {
	exhibit parts.Exhibit
	layout  lessons.Layout
}

// looks is by the subject's name.
var looks = func() map[string]look {
	all := map[string]look{scenario.CacheSubject: {cacheExhibit, lessons.SceneLayout{}}}
	for name, exhibit := range rigs.Exhibits() {
		all[name] = look{exhibit, lessons.PictureLayout{}}
	}
	return all
}()

func lookOf(s *scenario.Scenario) look { return looks[s.Subject().Name] }

// ExhibitOf is the pictures and words for a scenario's runs.
func ExhibitOf(s *scenario.Scenario) parts.Exhibit { return lookOf(s).exhibit }

// NewRun gives a run the pictures and words of its subject.
func NewRun(label lang.Text, s *scenario.Scenario, t *trace.Trace) parts.Run {
	return parts.Run{Label: label, Scenario: s, Trace: t, Exhibit: ExhibitOf(s)}
}

var cacheExhibit = parts.Exhibit{
	Pictures: map[string]func([]parts.Run) parts.Instrument{
		trace.Scene:       alone(nil),
		"code":            alone(nil),
		"keys":            alone(nil), // the scene's nodes show their keys
		"lanes":           alone(lanes.Instrument{}),
		"states":          alone(instruments.States{}),
		"bits":            alone(instruments.Bits{}),
		"scan":            alone(instruments.Scan{}),
		trace.DoorPicture: func(against []parts.Run) parts.Instrument { return instruments.Door{Against: against} },
		"pyramid":         alone(instruments.Pyramid{}),
	},
	Describe: parts.DescribeStep,
	Plug:     parts.NoPlug,
	Summary:  []string{"db_queries", "db_peak_qps", "redis_calls", "p99_ms", "errors", "stale_reads"},
	Workload: []string{"requests"},
	Caveat:   menus.RealAndModelled,
}

// alone is a picture that sets no run beside its own.
func alone(picture parts.Instrument) func([]parts.Run) parts.Instrument {
	return func([]parts.Run) parts.Instrument { return picture }
}
