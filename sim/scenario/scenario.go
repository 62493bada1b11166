// Package scenario is the file that describes a run: the system, and a script
// of traffic and faults. docs/scenarios.md is its reference.
package scenario

import (
	"io"
	"slices"
	"strings"
	"time"

	"cachelab/sim/backend"
	"cachelab/sim/overload"
	"cachelab/sim/rig"
	"cachelab/sim/sale"
	"cachelab/sim/yamldoc"
)

// Scenario is a valid file with its defaults filled in.
type Scenario struct {
	Seed      int64
	Until     time.Duration // no request arrives from then on; 0 is no bound
	Instances int
	Clients   overload.ClientConfig
	RateLimit *overload.RateConfig
	DB        backend.DBConfig
	Redis     backend.RedisConfig
	Cache     Cache
	Drive     Drive
	Sale      sale.Config
	Explore   Explore
	Script    []Line
	Rig       *rig.Rig // if set, the rest is zero

	source   *yamldoc.Node
	declared []*Setting
}

// Override replaces the value at a dotted path, such as cache.l1.ttl.
type Override struct {
	Path  string
	Value *yamldoc.Node
}

// ParseOverride reads "path=value". Mistakes in it are blamed on source.
func ParseOverride(source, assignment string) (Override, error) {
	path, text, ok := strings.Cut(assignment, "=")
	if path = strings.TrimSpace(path); !ok || path == "" || strings.TrimSpace(text) == "" {
		return Override{}, yamldoc.Pos{File: source}.Errorf("needs a key and a value, such as cache.singleflight=true")
	}
	value, err := yamldoc.Typed(source, text)
	return Override{path, value}, err
}

// Read loads a scenario file.
func Read(name string, r io.Reader, overrides ...Override) (*Scenario, error) {
	doc, err := yamldoc.Read(name, r)
	if err != nil {
		return nil, err
	}
	return Decode(doc, overrides...)
}

// With returns s with some settings changed.
func (s *Scenario) With(overrides ...Override) (*Scenario, error) {
	return Decode(s.source, overrides...)
}

// Decode checks a parsed scenario.
func Decode(doc *yamldoc.Node, overrides ...Override) (*Scenario, error) {
	for _, o := range overrides {
		var err error
		if doc, err = doc.With(o.Path, o.Value); err != nil {
			return nil, err
		}
	}
	root := yamldoc.Root(doc)
	if root.Get("rig").Present() {
		return decodeRig(root)
	}
	s := decodeSystem(root)
	instances := mostInstances(root.Get("script"), s.Instances)
	s.Script = decodeScript(root.Get("script"), s, instances)
	s.decodeChanges(root, instances)
	if root.Err() == nil {
		s.checkTotals(root.Get("script").Items())
		s.checkSharedLog(s, root.Get("rate_limit"))
		s.checkRedisFaults(root.Get("script").Items())
	}
	if err := root.Err(); err != nil {
		return nil, err
	}
	return s, nil
}

// Requests is how many reads and writes the script makes.
func (s *Scenario) Requests() int64 {
	var total int64
	for _, count := range s.requestsByLine() {
		total += count
	}
	return total
}

// UsesDrive says whether any line of the script is a request to the drive.
func (s *Scenario) UsesDrive() bool {
	return slices.ContainsFunc(s.Script, func(line Line) bool { return line.kind.onDrive })
}
