package chapters

import (
	"cachelab/sim/trace"
	"cachelab/sim/yamldoc"
)

// InstrumentKind is one of the forms that a step's show can take.
type InstrumentKind int

const (
	Picture InstrumentKind = iota
	Chart
	Histogram
	Table
)

// Instrument is a step's choice of picture.
type Instrument struct {
	Kind    InstrumentKind
	Name    string   // among the pictures, charts or histograms of the run's subject
	Runs    []*Run   // a table's rows, or the runs that the others are set against
	Top     int      // the least that a chart's axis goes up to
	Columns []string // of a table
}

// IsCode says that the step is about its code.
func (i Instrument) IsCode() bool { return i.Kind == Picture && i.Name == "code" }

func (r *Run) firstInstrument() Instrument {
	return Instrument{Kind: Picture, Name: r.subject().Pictures[0]}
}

func (r *Run) comparesWith(other *Run) bool { return r.subject().Name == other.subject().Name }

func (l *Lesson) decodeInstrument(v yamldoc.Value, run *Run) Instrument {
	subject := run.subject()
	var plot Instrument
	switch {
	case !v.IsMap():
		return Instrument{Kind: Picture, Name: v.OneOf(subject.Pictures[0], subject.Pictures...)}
	case v.Get("table").Present():
		return l.decodeTable(v.Only("table", "columns"), run)
	case len(subject.Charts) == 0 || v.Get("picture").Present():
		v.Only("picture", "against")
		name := v.Need("picture").OneOf(subject.Pictures[0], subject.Pictures...)
		if len(subject.Charts) > 0 && name != trace.DoorPicture && v.Get("against").Present() {
			v.Get("against").Fail("cannot be drawn in this picture; use twin")
		}
		return Instrument{Kind: Picture, Name: name, Runs: l.decodeBeside(v.Get("against"), run)}
	case v.Get("histogram").Present():
		v.Only("histogram", "against")
		plot = Instrument{Kind: Histogram, Name: v.Get("histogram").OneOf("", subject.Histograms...)}
	default:
		v.Only("chart", "against", "top", "histogram", "table")
		plot = Instrument{Kind: Chart, Name: v.Need("chart").OneOf("", subject.Charts...), Top: int(v.Get("top").Int(0, 1, 1e9))}
	}
	plot.Runs = l.decodeBeside(v.Get("against"), run)
	if len(plot.Runs) > 1 {
		v.Get("against").Fail("needs one run")
	}
	return plot
}

func (l *Lesson) decodeBeside(v yamldoc.Value, own *Run) (runs []*Run) {
	for _, item := range v.OneOrMany() {
		runs = append(runs, l.decodeComparable(item, own))
	}
	return runs
}

// decodeComparable reads the name of a run that is to be set beside own.
func (l *Lesson) decodeComparable(v yamldoc.Value, own *Run) *Run {
	run := l.decodeRunName(v, own)
	if !run.comparesWith(own) {
		v.Fail("run %q is of another kind than %q, so they cannot be compared", run.Name, own.Name)
	}
	return run
}

func (l *Lesson) decodeTable(v yamldoc.Value, run *Run) Instrument {
	table := Instrument{Kind: Table, Runs: l.decodeBeside(v.Get("table"), run)}
	for _, item := range v.Get("columns").OneOrMany() {
		table.Columns = append(table.Columns, item.OneOf("", run.subject().Results...))
	}
	if len(table.Columns) == 0 {
		table.Columns = run.subject().Columns
	}
	switch {
	case len(table.Runs) == 0:
		v.Get("table").Fail("needs at least one run")
	case len(table.Columns) == 0:
		v.Fail("needs columns")
	}
	return table
}
