package scenario

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"cachelab/sim/yamldoc"
)

// Change is what a change line leaves in force.
type Change struct {
	System   *Scenario // with no script
	Rewrites []Rewrite
	Summary  string // path=value for each setting

	paths []string // with mappings opened up
}

// Rewrite is a line of traffic that goes on as if it had always been written so.
type Rewrite struct {
	Index int
	Line  Line
}

// mostInstances is how many servers the script ever has.
func mostInstances(script yamldoc.Value, atStart int) int {
	for _, item := range script.Items() {
		atStart = max(atStart, int(item.Get("change").Get("instances").Int(0, 1, MaxInstances)))
	}
	return atStart
}

// changes is the indexes of the change lines, in the order in which they happen.
func (s *Scenario) changes() (order []int) {
	for i := range s.Script {
		if s.Script[i].Action == ChangeSettings {
			order = append(order, i)
		}
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(s.Script[a].At, s.Script[b].At) })
	return order
}

// decodeChanges applies each change to the document as the ones before have left it.
func (s *Scenario) decodeChanges(root yamldoc.Value, instances int) {
	items, before := root.Get("script").Items(), s
	s.checkRewrites(items)
	for earlier, i := range s.changes() {
		v := items[i].Get("change")
		if earlier >= MaxChanges {
			v.Fail("is over the limit of %d changes", MaxChanges)
		}
		if root.Err() != nil {
			return
		}
		s.Script[i].Change = s.decodeChange(root, v, before, instances)
		before = s.Script[i].Change.System
	}
}

// lineAt is the number of the script's line that a path leads into, or 0 if it names none.
func (s *Scenario) lineAt(path string) (n int, inScript bool) {
	section, rest, _ := strings.Cut(path, ".")
	number, _, _ := strings.Cut(rest, ".")
	if n, _ = strconv.Atoi(number); n < 1 || n > len(s.Script) {
		n = 0
	}
	return n, section == "script"
}

func (s *Scenario) decodeChange(root, v yamldoc.Value, before *Scenario, instances int) *Change {
	doc := before.source
	var said, paths []string
	var rewritten []int
	for path, value := range v.Entries() {
		if n, inScript := s.lineAt(path); inScript {
			if n == 0 || s.Script[n-1].Rate == 0 {
				value.Fail("needs the number of a line with a rate, as in script.1.rate")
				continue
			}
			rewritten = append(rewritten, n-1)
		} else if !CanChange(path) {
			value.Fail("cannot change in mid-run; set it at the top of the file")
		}
		changed, err := doc.With(path, value.Node())
		if v.Report(err); err == nil {
			doc, said = changed, append(said, path+"="+value.Node().String())
			paths = append(paths, pathsIn(path, value)...)
		}
	}
	if len(said) == 0 {
		v.Fail("needs settings and their new values, such as {cache.singleflight: on}")
	}
	after := root.As(doc)
	c := &Change{System: decodeSystem(after), Summary: strings.Join(said, " "), paths: paths}
	for i, now := range c.System.declared {
		if now.Fixed && now.Value != before.declared[i].Value { // inside a mapping, as in db: {rows: 5}
			v.Fail("%s cannot change in mid-run; set it at the top of the file", now.Path)
		}
	}
	for _, i := range slices.Compact(slices.Sorted(slices.Values(rewritten))) {
		item := after.Get("script").Item(i)
		line := decodeLine(item, instances, s.Until)
		if line.Action != s.Script[i].Action || line.Rate == 0 {
			item.Fail("must stay a %s with a rate", s.Script[i].Action)
		}
		c.Rewrites = append(c.Rewrites, Rewrite{i, line})
	}
	return c
}

func pathsIn(path string, v yamldoc.Value) (paths []string) {
	if !v.IsMap() {
		return []string{path}
	}
	for key, inner := range v.Entries() {
		paths = append(paths, pathsIn(path+"."+key, inner)...)
	}
	return paths
}

// Changed is the settings that the change with a Summary sets, with their new values.
func (s *Scenario) Changed(summary string) []Setting {
	i := slices.IndexFunc(s.Script, func(line Line) bool { return line.Change != nil && line.Change.Summary == summary })
	if i < 0 {
		return nil
	}
	c := s.Script[i].Change
	all := c.System.AllSettings()
	for _, r := range c.Rewrites {
		all = append(all, r.Line.settings(r.Index+1)...)
	}
	return slices.DeleteFunc(all, func(one Setting) bool { return !slices.Contains(c.paths, one.Path) })
}

// At is the scenario as the changes up to and including t have left it.
func (s *Scenario) At(t time.Duration) *Scenario {
	system, script := s, slices.Clone(s.Script)
	for _, i := range s.changes() {
		line := &s.Script[i]
		if line.At > t {
			break
		}
		system = line.Change.System
		for _, r := range line.Change.Rewrites {
			script[r.Index] = r.Line
		}
	}
	now := *system
	now.Script = script
	return &now
}

// requestsByLine counts what each line sends, through its rewrites and up to until.
func (s *Scenario) requestsByLine() []int64 {
	end := cmp.Or(s.Until, never)
	counts := make([]int64, len(s.Script))
	current := make([]*Line, len(s.Script))
	for i := range s.Script {
		if current[i] = &s.Script[i]; current[i].IsTraffic() {
			counts[i] = current[i].SentBefore(end)
		}
	}
	for _, i := range s.changes() {
		line := &s.Script[i]
		if line.At >= end {
			break
		}
		for _, r := range line.Change.Rewrites {
			rest := func(l *Line) int64 { return l.SentBefore(end) - l.SentBefore(line.At) }
			counts[r.Index] += rest(&r.Line) - rest(current[r.Index])
			current[r.Index] = &r.Line
		}
	}
	return counts
}
