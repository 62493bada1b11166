package sandbox

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"cachelab/sim/scenario"
	"cachelab/sim/setting"
)

// Settings lists the pace of the scenario's own traffic, and then the system, as they are now.
func (s *Session) Settings() []scenario.Setting { return s.settingsOf(s.present) }

// FirstSettings is Settings before anything was changed.
func (s *Session) FirstSettings() []scenario.Setting { return s.settingsOf(s.Tape.Base) }

func (s *Session) settingsOf(now *scenario.Scenario) (settings []scenario.Setting) {
	for i, line := range now.Script[:len(s.Tape.Base.Script)] {
		settings = append(settings, line.Pace(i+1)...)
	}
	system := now.Settings()
	instances := slices.IndexFunc(system, func(s scenario.Setting) bool { return s.Path == "instances" })
	settings = append(settings, system[instances])
	return append(settings, slices.DeleteFunc(system, func(s scenario.Setting) bool {
		return s.Path == "instances" || s.Path == "until" || strings.HasPrefix(s.Path, "script.")
	})...)
}

// Set changes a setting from now on. One that cannot change in mid-run needs
// the run played again, and Set returns the tape for that.
func (s *Session) Set(ctx context.Context, path, value string) (again *Tape, err error) {
	override, err := scenario.ParseOverride("", path+"="+value)
	if err != nil {
		return nil, err
	}
	if scenario.CanChange(path) {
		changes := fmt.Sprintf("%s: %s", path, override.Value)
		for _, displaced := range s.present.Displaced(path, value) {
			changes += fmt.Sprintf(", %s: %s", displaced, setting.Default)
		}
		return nil, s.doLine(ctx, "t", "{change: {"+changes+"}}")
	}
	tape := s.Tape.With(Act{Mark: "t", fromTheStart: []scenario.Override{override}})
	if _, err := tape.Scenario(); err != nil {
		return nil, err
	}
	return &tape, nil
}
