package trace

import (
	"path"
	"runtime"
	"slices"
	"strings"
)

// taught is the packages whose source the code panel can show.
var taught = []string{"cachelab/sim/cache.", "cachelab/sim/drive.", "cachelab/sim/evict.", "cachelab/sim/overload.", "cachelab/sim/sale.", "cachelab/sim/kv.", "cachelab/sim/rig/"}

type callers [40]uintptr

// stacks reads the running lines of sim/cache off the real call stack, so the
// code panel cannot drift from the code. Equal stacks share one slice.
type stacks map[callers][]Line

func (s stacks) capture() []Line {
	var pcs callers
	n := runtime.Callers(4, pcs[:]) // above the recorder, or Tape.Show
	lines, known := s[pcs]
	if !known {
		lines = cacheLines(pcs, n)
		s[pcs] = lines
	}
	return lines
}

func cacheLines(pcs callers, n int) []Line {
	var lines []Line
	frames := runtime.CallersFrames(pcs[:n])
	for more := n > 0; more; {
		var frame runtime.Frame
		frame, more = frames.Next()
		if slices.ContainsFunc(taught, func(name string) bool { return strings.HasPrefix(frame.Function, name) }) {
			dir, _, _ := strings.Cut(strings.TrimPrefix(frame.Function, "cachelab/sim/"), ".")
			lines = append(lines, Line{dir + "/" + path.Base(frame.File), frame.Line})
		}
	}
	return lines
}
