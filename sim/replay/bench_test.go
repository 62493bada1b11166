//go:build unix

package replay

import (
	"bufio"
	"container/list"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"slices"
	"strconv"
	"syscall"
	"testing"
	"time"

	"cachelab/sim/evict"
	"cachelab/sim/replay/accesslog"
	"cachelab/sim/sched"
)

const benchRequests, benchKeys, benchCapacity = 10_000_000, 1_000_000, 100_000

var benchLRU = Options{Policies: []string{"lru"}, Capacities: []int{benchCapacity}}

// A form appends request i, which is for some key. A thousand arrive each second, and a key has one size, of about 1 KB.
type form func(data []byte, i int, key int64) []byte

func benchSize(key int64) int { return int(100 + key*7919%1900) }

func asLines(data []byte, _ int, key int64) []byte {
	return append(strconv.AppendInt(data, key, 10), '\n')
}

func asTable(data []byte, i int, key int64) []byte {
	return fmt.Appendf(data, "%d,%d,%d\n", i/1000, key, benchSize(key))
}

func asOracle(data []byte, i int, key int64) []byte {
	return appendOracle(data, i/1000, uint64(key), benchSize(key))
}

// zipfFile writes the benchmarks' trace, and returns a way to read it some times over.
func zipfFile(b *testing.B, write form) func(times int) io.Reader {
	file, err := os.Create(filepath.Join(b.TempDir(), "zipf"))
	if err != nil {
		b.Fatal(err)
	}
	b.Cleanup(func() { file.Close() })
	w, next, size := bufio.NewWriter(file), sched.Zipf(sched.Stream(1, sched.Arrivals, 0), benchKeys, 1), 0
	for i := range benchRequests {
		n, _ := w.Write(write(w.AvailableBuffer(), i, next()))
		size += n
	}
	if err := w.Flush(); err != nil {
		b.Fatal(err)
	}
	return func(times int) io.Reader {
		var parts []io.Reader
		for range times {
			parts = append(parts, io.NewSectionReader(file, 0, int64(size)))
		}
		return io.MultiReader(parts...)
	}
}

var (
	benchTable = Options{Format: accesslog.Format{Columns: accesslog.Columns{Key: "2"}}, Policies: benchLRU.Policies, Capacities: benchLRU.Capacities}
	benchBytes = Options{
		Format:   accesslog.Format{Columns: accesslog.Columns{Key: "2", Time: "1", Size: "3"}},
		Policies: benchLRU.Policies, Capacities: []int{1000 * benchCapacity}, InBytes: true, TTLs: []time.Duration{10 * time.Minute},
	}
)

// baseline is the LRU that anyone would write first. A hit allocates nothing.
func baseline(r io.Reader) (misses int) {
	entries, recency := map[string]*list.Element{}, list.New()
	for lines := bufio.NewScanner(r); lines.Scan(); {
		if element, ok := entries[string(lines.Bytes())]; ok {
			recency.MoveToFront(element)
			continue
		}
		if misses++; len(entries) == benchCapacity {
			delete(entries, recency.Remove(recency.Back()).(string))
		}
		key := lines.Text()
		entries[key] = recency.PushFront(key)
	}
	return misses
}

func usage() (cpu time.Duration, peakMB float64) {
	var u syscall.Rusage
	syscall.Getrusage(syscall.RUSAGE_SELF, &u)
	if peakMB = float64(u.Maxrss) / 1e6; runtime.GOOS != "darwin" {
		peakMB *= 1024
	}
	return time.Duration(u.Utime.Nano() + u.Stime.Nano()), peakMB
}

type timings struct{ wall, cpu []float64 }

// measure starts from an empty heap, as a new process would.
func (t *timings) measure(run func()) {
	debug.FreeOSMemory()
	before, _ := usage()
	start := time.Now()
	run()
	after, _ := usage()
	t.wall, t.cpu = append(t.wall, time.Since(start).Seconds()), append(t.cpu, (after-before).Seconds())
}

func median(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }

func benchRun(b *testing.B, r io.Reader, o Options) Report {
	report, err := Run(b.Context(), r, o)
	if err != nil {
		b.Fatal(err)
	}
	return report
}

// The two take turns, so that a busy machine slows both.
func BenchmarkLRUAgainstBaseline(b *testing.B) {
	trace := zipfFile(b, asLines)
	var theirs, ours timings
	for b.Loop() {
		var want, got int
		theirs.measure(func() { want = baseline(trace(1)) })
		ours.measure(func() { got = benchRun(b, trace(1), benchLRU).Results()[0].Misses })
		if got != want {
			b.Fatalf("%d misses; the baseline has %d", got, want)
		}
	}
	b.Logf("wall seconds: baseline %.2f, replay %.2f", theirs.wall, ours.wall)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(median(theirs.wall), "baseline-s")
	b.ReportMetric(median(ours.wall), "replay-s")
	b.ReportMetric(median(theirs.wall)/median(ours.wall), "x-wall")
	b.ReportMetric(median(theirs.cpu)/median(ours.cpu), "x-cpu")
}

// One trace in each form. They take turns, so that a busy machine slows all.
func BenchmarkForms(b *testing.B) {
	lines, table, oracle := zipfFile(b, asLines), zipfFile(b, asTable), zipfFile(b, asOracle)
	oracleBytes := benchBytes
	oracleBytes.Format = accesslog.Format{}
	cases := []struct {
		name    string
		trace   func(int) io.Reader
		options Options
		timings
	}{
		{name: "lines", trace: lines, options: benchLRU},
		{name: "table", trace: table, options: benchTable},
		{name: "oracle", trace: oracle, options: benchLRU},
		{name: "table-bytes-ttl", trace: table, options: benchBytes},
		{name: "oracle-bytes-ttl", trace: oracle, options: oracleBytes},
	}
	for b.Loop() {
		for i, c := range cases {
			cases[i].measure(func() { benchRun(b, c.trace(1), c.options) })
		}
	}
	b.ReportMetric(0, "ns/op")
	cpu := map[string]float64{}
	for _, c := range cases {
		cpu[c.name] = median(c.cpu)
		b.ReportMetric(cpu[c.name], c.name+"-cpu-s")
	}
	for _, pair := range [][2]string{{"lines", "oracle"}, {"table", "oracle"}, {"table-bytes-ttl", "table"}, {"oracle-bytes-ttl", "oracle"}} {
		b.ReportMetric(cpu[pair[0]]/cpu[pair[1]], pair[0]+"/"+pair[1])
	}
}

// Each policy alone, on keys that are already numbered.
func BenchmarkPolicies(b *testing.B) {
	log, err := accesslog.Open(zipfFile(b, asLines)(1), accesslog.Format{})
	if err != nil {
		b.Fatal(err)
	}
	defer log.Close()
	var whole block
	shared := runs{counts: &census{}}
	if _, err := read(b.Context(), log, shared.counts, func(some *block) error {
		whole.keys = append(whole.keys, some.keys...)
		whole.ops = append(whole.ops, some.ops...)
		whole.known = some.known
		return nil
	}); err != nil {
		b.Fatal(err)
	}
	shared.future = evict.NewFuture(benchRequests).Add(whole.keys)
	for _, name := range Policies {
		b.Run(name, func(b *testing.B) {
			var t timings
			for b.Loop() {
				cache, _ := shared.cacheFor(run{policy: name, capacity: benchCapacity})
				t.measure(func() { cache.replay(&whole) })
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(1e9*median(t.cpu)/benchRequests, "cpu-ns/request")
		})
	}
}

// The peak is the process's, so run one case at a time.
func BenchmarkMemory(b *testing.B) {
	online := Options{Policies: evict.Online, Capacities: benchLRU.Capacities}
	curve := Options{Policies: benchLRU.Policies}
	for _, c := range []struct {
		name    string
		form    form
		options Options
		times   int
	}{
		{"lru-10M", asLines, benchLRU, 1}, {"lru-100M", asLines, benchLRU, 10},
		{"curve-10M", asLines, curve, 1}, {"curve-100M", asLines, curve, 10},
		{"bytes-ttl-10M", asTable, benchBytes, 1}, {"bytes-ttl-100M", asTable, benchBytes, 10},
		{"online-10M", asLines, online, 1}, {"default-10M", asLines, Options{}, 1},
	} {
		b.Run(c.name, func(b *testing.B) {
			trace := zipfFile(b, c.form)
			var t timings
			for b.Loop() {
				t.measure(func() { benchRun(b, trace(c.times), c.options) })
			}
			_, peak := usage()
			b.ReportMetric(median(t.cpu), "cpu-s")
			b.ReportMetric(peak, "peak-MB")
		})
	}
}
