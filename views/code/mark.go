package code

import (
	"slices"
	"strings"

	"cachelab/sim"
	"cachelab/sim/trace"
)

// mainPath is the code that is shown when a step names none.
var mainPath = []string{
	"Cache.lookup", "Aside.load", "Aside.loadOnce", "Aside.Read",
	"dbThenDelete", "deleteThenDB", "dbThenUpdate", "doubleDelete", "deleteDBDelete", "Aside.invalidate",
	"sale.Shop.Buy",
}

// mark is a line of real work that has run. The zero mark is no line.
type mark struct {
	in    sim.Function
	line  int
	event *trace.Event // that shows it to have run
}

func (m mark) isIn(f sim.Function) bool {
	return f.Contains(trace.Line{File: m.in.File, Number: m.line})
}

// history is the events so far, the latest last.
type history []*trace.Event

// markFor is the latest line that is known to have run: in one of a step's functions,
// or else in code that calls one, or else wherever the run is.
func (h history) markFor(functions []sim.Function) mark {
	if m, ok := h.within(functions); ok {
		return m
	}
	running := h.running()
	// Calls are matched by name, so one from the same file is the surest.
	near := slices.DeleteFunc(slices.Clone(running), func(m mark) bool { return m.in.File != functions[0].File })
	for _, callers := range [][]mark{near, running} {
		if m, ok := callOf(functions, callers); ok {
			return m
		}
	}
	if m, ok := h.within(named(mainPath)); ok {
		return m
	}
	if len(running) > 0 {
		return running[0]
	}
	return mark{}
}

func (h history) within(functions []sim.Function) (mark, bool) {
	for _, e := range slices.Backward(h) {
		if m, ok := lineRan(functions, e); ok {
			return m, true
		}
		for _, at := range e.Stack {
			i := slices.IndexFunc(functions, func(f sim.Function) bool { return f.Contains(at) })
			if i < 0 {
				continue
			}
			if line, ok := functions[i].Subject(at.Number); ok {
				return mark{functions[i], line, e}, true
			}
		}
	}
	return mark{}, false
}

// lineRan is the line that a frame names by its text.
func lineRan(functions []sim.Function, e *trace.Event) (mark, bool) {
	if e.Frame == nil || e.Frame.Ran == "" {
		return mark{}, false
	}
	for _, f := range functions {
		for i, text := range f.Body {
			isComment := strings.HasPrefix(strings.TrimSpace(text), "//")
			if strings.Contains(text, e.Frame.Ran) && !isComment && !f.IsInstrumentation(f.First+i) {
				return mark{f, f.First + i, e}, true
			}
		}
	}
	return mark{}, false
}

// running is each line that has been on a stack, once: the latest first, and of those the innermost.
func (h history) running() (marks []mark) {
	stacks, lines := map[*trace.Line]bool{}, map[trace.Line]bool{}
	for _, e := range slices.Backward(h) {
		if len(e.Stack) == 0 || stacks[&e.Stack[0]] { // equal stacks share one slice
			continue
		}
		stacks[&e.Stack[0]] = true
		for _, at := range e.Stack {
			if lines[at] {
				continue
			}
			lines[at] = true
			f, known := sim.FunctionAt(at)
			if line, works := f.Subject(at.Number); known && works {
				marks = append(marks, mark{f, line, e})
			}
		}
	}
	return marks
}

func callOf(functions []sim.Function, running []mark) (mark, bool) {
	const mostBetween = 1
	for between := range mostBetween + 1 {
		ways := sim.WaysInto(functions, between)
		for _, m := range running {
			if line, calls := m.in.CallOf(ways, m.line); calls {
				return mark{m.in, line, m.event}, true
			}
		}
	}
	return mark{}, false
}

func named(names []string) (functions []sim.Function) {
	for _, name := range names {
		functions = append(functions, sim.FunctionsBeside(name)[name])
	}
	return functions
}
