package scenario

import (
	"fmt"
	"strings"

	"cachelab/sim/yamldoc"
)

// Followed is the override that puts more lines at the end of s's script.
func (s *Scenario) Followed(lines ...*yamldoc.Node) Override {
	return Override{"script", yamldoc.Root(s.source).Get("script").Node().Append(lines...)}
}

// Gives says that a setting outside the script is written, and not left to its default.
func (s *Scenario) Gives(path string) bool { return s.written(path).Present() }

// written has the place of the nearest section, if the setting itself is left out.
func (s *Scenario) written(path string) yamldoc.Value {
	v := yamldoc.Root(s.source)
	for key := range strings.SplitSeq(path, ".") {
		v = v.Get(key)
	}
	return v
}

// YAML is a file that reads back as s.
func (s *Scenario) YAML() string {
	var file strings.Builder
	root := yamldoc.Root(s.source)
	for key, value := range root.Entries() {
		if key != "script" {
			fmt.Fprintf(&file, "%s: %s\n", key, value.Node())
		}
	}
	if s.Rig == nil {
		file.WriteString("script:\n")
	}
	for _, item := range root.Get("script").Items() {
		fmt.Fprintf(&file, "  - %s\n", item.Node())
	}
	return file.String()
}
