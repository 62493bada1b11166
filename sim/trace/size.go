package trace

// What each part of a recording adds to the process's peak, with the collector's headroom. BenchmarkLessonLimits measures them.
const (
	eventBytes  = 1800
	censusBytes = 5000
	secondBytes = 2000
	getBytes    = 20
	changeBytes = 150
)

// Bytes counts the parts of a recording that grow for as long as its run goes on.
func (r *Recorder) Bytes() int64 {
	return int64(len(r.seconds))*secondBytes + int64(r.getCount)*getBytes
}

// Bytes counts what it takes to keep a finished recording.
func (t *Trace) Bytes() int64 {
	total := int64(len(t.Events))*eventBytes + int64(len(t.Censuses))*censusBytes + int64(len(t.Seconds))*secondBytes
	for _, key := range t.Busiest {
		total += int64(len(key.Times)) * getBytes
	}
	if t.Ledger != nil {
		total += int64(t.Ledger.changes) * changeBytes
	}
	return total
}
