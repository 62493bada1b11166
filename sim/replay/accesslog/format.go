package accesslog

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"cachelab/sim/lang"
)

// The formats that a log can have.
const (
	Lines    = "lines"
	Table    = "table"
	Combined = "combined"
	W3C      = "w3c"
	JSONL    = "jsonl"
	Monitor  = "monitor"
	Twitter  = "twitter"
	Oracle   = "oracle-general"
)

// Formats lists them.
var Formats = []string{Lines, Table, Combined, W3C, JSONL, Monitor, Twitter, Oracle}

// What a write can do to its key.
const (
	WritesRemove  = "remove"
	WritesIgnored = "ignore"
)

// Format says how to read a log. The zero value tells the format from the log, and reads only keys.
type Format struct {
	Name string
	Columns
	Separator rune          // 0 to tell it from the table
	Header    *bool         // for columns given by number; nil to tell it from the table
	Tabular   bool          // the file's name says that its lines are not keys
	TimeUnit  time.Duration // of times that are numbers; 0 to tell it from the first
	Writes    string        // if empty, ignored in a web log and removing in any other

	NeedSizes, NeedTimes bool // even if no column is named for them
}

// Columns say where each part of a request is: by name, by number from 1 or, in JSON, by a dotted path.
type Columns struct{ Key, Size, Time, Op, Count string }

// The parts of a request, in the order of Columns.
const (
	keyPart = iota
	sizePart
	timePart
	opPart
	countPart
	parts
)

var partFlags = [parts]string{"--column", "--size-column", "--time-column", "--op-column", "--count-column"}

func (c Columns) byPart() [parts]string { return [parts]string{c.Key, c.Size, c.Time, c.Op, c.Count} }

// Check finds a mistake that needs no look at the log.
func (f Format) Check() error {
	switch {
	case f.Name != "" && !slices.Contains(Formats, f.Name):
		return lang.Errorf("unknown format %q; choose from %s", f.Name, strings.Join(Formats, ", "))
	case f.Writes != "" && f.Writes != WritesRemove && f.Writes != WritesIgnored:
		return lang.Errorf("--writes is remove or ignore, not %q", f.Writes)
	case f.Key == "" && f.Name != W3C && f.describesTable():
		return lang.Errorf("--header and --separator describe a table, so they need --column")
	}
	return nil
}

func (f Format) describesTable() bool { return f.Header != nil || f.Separator != 0 }

func (f Format) hasColumns() bool { return f.Name == Table || f.Name == W3C || f.Name == JSONL }

func (f Format) isWeb() bool { return f.Name == Combined || f.Name == W3C }

func (f Format) writesRemove() bool {
	if f.isWeb() && f.Op == "" {
		return f.Writes == WritesRemove
	}
	return cmp.Or(f.Writes, WritesRemove) == WritesRemove
}

// fits refuses the settings that a format, once it is known, would ignore or cannot meet.
func (f Format) fits() error {
	for part, column := range f.byPart() {
		switch {
		case column == "" || f.hasColumns():
		case f.Name == Lines && part != keyPart:
			return lang.Errorf("%s describes a table, so it needs --column", partFlags[part])
		default:
			return lang.Errorf("%s does not apply to the format %s; leave it out, or add --format table", partFlags[part], f.Name)
		}
	}
	splitsAsW3C := f.Name == W3C && f.Header == nil && (f.Separator == ' ' || f.Separator == '\t')
	onlyWhatIsNamed := f.Name == Lines || f.Name == Table || f.Name == JSONL
	switch {
	case f.describesTable() && f.Name != Table && !splitsAsW3C:
		return lang.Errorf("--header and --separator do not apply to the format %s; leave them out, or add --format table", f.Name)
	case f.NeedSizes && f.Name == Monitor:
		return lang.Errorf("MONITOR does not show the size of what is read; give --capacity in entries")
	case f.NeedSizes && onlyWhatIsNamed && f.Size == "":
		return lang.Errorf("a capacity in bytes needs each request's size; name its column with --size-column")
	case f.NeedTimes && onlyWhatIsNamed && f.Time == "":
		return lang.Errorf("--ttl needs each request's time; name its column with --time-column")
	case f.TimeUnit != 0 && f.Time == "":
		return lang.Errorf("--time-unit needs --time-column")
	case f.Writes != "" && (f.Name == Oracle || onlyWhatIsNamed && f.Op == ""):
		return lang.Errorf("--writes needs a log that has operations; in a table or JSON, name them with --op-column")
	}
	return nil
}
