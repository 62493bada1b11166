package scenario

import (
	"slices"
	"strings"
	"sync"

	"cachelab/sim/lang"
	"cachelab/sim/setting"
	"cachelab/sim/yamldoc"
)

// Setting is one value that decides a run's result, as it would be written.
type Setting = setting.Setting

const off = setting.Off

// Settings lists everything that decides the result, defaults included.
// Writing any Value back to its Path changes nothing.
func (s *Scenario) Settings() []Setting {
	return slices.DeleteFunc(s.AllSettings(), func(s Setting) bool { return s.Hidden })
}

// AllSettings is every path that can be set: those of Settings, those that decide
// nothing as things stand, and the keys inside the lines of the script.
func (s *Scenario) AllSettings() (all []Setting) {
	const usualPerLine = 6
	all = make([]Setting, 0, len(s.declared)+usualPerLine*len(s.Script))
	for _, declared := range s.declared {
		all = append(all, s.inContext(declared))
	}
	for i, line := range s.Script {
		all = append(all, line.settings(i+1)...)
	}
	return all
}

// inContext hides the drive's and the sale's settings from a script that never goes there.
func (s *Scenario) inContext(declared *Setting) Setting {
	one := *declared
	if strings.HasPrefix(one.Path, "drive.") && !s.UsesDrive() || strings.HasPrefix(one.Path, "sale.") && !s.HasSale() {
		one.Hidden = true
	}
	return one
}

// Setting finds one of AllSettings. An unknown path has no Value, and is its own Label.
func (s *Scenario) Setting(path string) Setting {
	for _, declared := range s.declared {
		if declared.Path == path {
			return s.inContext(declared)
		}
	}
	for i, line := range s.Script {
		for _, one := range line.settings(i + 1) {
			if one.Path == path {
				return one
			}
		}
	}
	return Setting{Path: path, Label: lang.Same(path)}
}

// defaults is the system of a file that sets nothing.
var defaults = sync.OnceValue(func() *Scenario { return decodeSystem(yamldoc.Root(mustParse("{}"))) })

// CanChange says whether a setting, or anything in a section, may change in mid-run.
func CanChange(path string) bool {
	fixed := false
	for _, declared := range defaults().declared {
		if declared.Path == path || strings.HasPrefix(declared.Path, path+".") {
			if !declared.Fixed {
				return true
			}
			fixed = true
		}
	}
	return !fixed
}
