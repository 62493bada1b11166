package replay

import (
	"context"
	"encoding/binary"
	"fmt"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"cachelab/sim/evict"
	"cachelab/sim/replay/accesslog"
	"cachelab/sim/sched"
)

func mustRun(t *testing.T, log string, o Options) Report {
	t.Helper()
	report, err := Run(t.Context(), strings.NewReader(log), o)
	if err != nil {
		t.Fatal(err)
	}
	return report
}

func TestKeysAreAnyText(t *testing.T) {
	keys := []string{"1", "01", "a", "A", "a ", `"a"`, "a,b", "#", "\xff", "\xfe", "\x1b[2J", strings.Repeat("x", accesslog.MaxLineBytes)}
	report := mustRun(t, strings.Repeat(strings.Join(keys, "\r\n")+"\n", 2), Options{})
	if report.Keys != len(keys) || report.Sweeps[0].Ceiling.HitRatio != 0.5 || !slices.Equal(report.FirstKeys, keys[:3]) {
		t.Errorf("%d keys in %d requests, from %q", report.Keys, report.Requests, report.FirstKeys)
	}
}

func TestLongKeysFillSeveralPages(t *testing.T) {
	var log strings.Builder
	for _, letter := range "abcdefghiabcdefghi" {
		log.WriteString(strings.Repeat(string(letter), accesslog.MaxLineBytes) + "\n")
	}
	log.WriteString(strings.Repeat("last\n", 82))
	report := mustRun(t, log.String(), Options{Policies: []string{"lru"}, Capacities: []int{9}})
	if report.Keys != 10 || report.Results()[0].Misses != 10 || !strings.Contains(report.Warnings[0].EN, `82.0% for "last"`) {
		t.Errorf("%d keys, %+v, %v", report.Keys, report.Results(), report.Warnings)
	}
}

func TestKeysWithOneHashStayApart(t *testing.T) {
	b := &batch{text: []byte("abaabb"), hashed: []hashedKey{{1, 7}, {2, 7}, {3, 7}, {5, 7}, {6, 7}}}
	b.ops = make([]accesslog.Op, len(b.hashed))
	if err := newTextNumbering().number(b); err != nil || !slices.Equal(b.keys, []evict.Key{0, 1, 0, 2, 1}) {
		t.Errorf("%v, %v", b.keys, err)
	}
}

// zipfTrace is long enough for several batches.
func zipfTrace() (text string, keys []evict.Key) {
	next, numbers := sched.Zipf(sched.Stream(1, sched.Arrivals, 0), 5000, 0.9), map[int64]evict.Key{}
	var out strings.Builder
	for range (batches+2)*batchKeys + 17 {
		rank := next()
		if _, seen := numbers[rank]; !seen {
			numbers[rank] = evict.Key(len(numbers))
		}
		keys = append(keys, numbers[rank])
		fmt.Fprintf(&out, "user:%d\n", rank)
	}
	return out.String(), keys
}

func appendOracle(data []byte, second int, id uint64, size int) []byte {
	data = binary.LittleEndian.AppendUint32(data, uint32(second))
	data = binary.LittleEndian.AppendUint64(data, id)
	data = binary.LittleEndian.AppendUint32(data, uint32(size))
	return binary.LittleEndian.AppendUint64(data, 1<<64-1)
}

func TestTogetherAloneAndDirectlyAgree(t *testing.T) {
	t.Setenv("TMPDIR", t.TempDir())
	text, keys := zipfTrace()
	var mu sync.Mutex
	progress := 0.0
	report := mustRun(t, text, Options{Capacities: []int{300, 7, 300}, Target: 0.5, Progress: func(share float64) {
		mu.Lock()
		defer mu.Unlock()
		progress = max(progress, share)
	}})
	if left, _ := os.ReadDir(os.TempDir()); len(report.Results()) != 24 || progress != 1 || len(left) > 0 || len(report.Warnings) > 0 {
		t.Fatalf("%d results, progress %v, files left %v, warnings %v", len(report.Results()), progress, left, report.Warnings)
	}
	var oracle []byte
	for _, k := range keys {
		oracle = appendOracle(oracle, 0, uint64(k)<<(k%2*40), 1)
	}
	for _, got := range report.Results() {
		got.Target = 0
		one := Options{Policies: []string{got.Policy}, Capacities: []int{got.Capacity}}
		alone, numeric := mustRun(t, text, one).Results()[0], mustRun(t, string(oracle), one).Results()[0]
		policy, _ := evict.New(got.Policy, got.Capacity, nil)
		if got.Policy == evict.Optimum {
			policy = evict.NewBelady(got.Capacity, evict.NewFuture(len(keys)).Add(keys))
		}
		if want := evict.Misses(policy, keys); got != alone || got != numeric || got.Misses != want || got.Requests != len(keys) {
			t.Errorf("%+v together, %+v alone, %+v from ids, %d misses directly", got, alone, numeric, want)
		}
	}
}

// The first batches have only reads, and so take the plain path.
func TestRemovalsAndTTLsCarryAcrossBatches(t *testing.T) {
	rows := randomRows(3, 3*batchKeys, 300)
	for i := range rows {
		rows[i].count = 1
		if i < batchKeys+100 {
			rows[i].op, rows[i].key = "get", i%300
		}
	}
	for _, ttls := range [][]time.Duration{nil, {time.Minute}} {
		o := Options{Policies: []string{"lru", "sieve"}, Capacities: []int{20}, TTLs: ttls}
		o.Columns = accesslog.Columns{Key: "key", Op: "op", Time: "time"}
		spooled := mustRun(t, tableOf(rows), o).Sweeps[0]
		o.Policies = o.Policies[:1]
		streamed := mustRun(t, tableOf(rows), o).Sweeps[0]
		misses, _ := plainRun(rows, streamed.run("lru", 20))
		fewest, _ := plainRun(rows, streamed.run("", 0))
		if spooled.Results[0] != streamed.Results[0] || spooled.Ceiling != streamed.Ceiling || streamed.Results[0].Misses != misses || streamed.Ceiling.Misses != fewest {
			t.Errorf("spooled %+v, streamed %+v, plainly %d and %d misses", spooled, streamed, misses, fewest)
		}
	}
}

// A ledger compacts only between batches.
func TestBytesAndTTLsCarryAcrossBatches(t *testing.T) {
	rows := randomRows(5, 3*batchKeys, 60)
	for i := range rows {
		rows[i].count = 1
	}
	o := Options{
		Format: accesslog.Format{Columns: allColumns}, Policies: []string{"fifo", "lru"},
		InBytes: true, Capacities: []int{500}, TTLs: []time.Duration{20 * time.Second, time.Hour},
	}
	for _, sweep := range mustRun(t, tableOf(rows), o).Sweeps {
		for _, got := range sweep.Results {
			if misses, byteHitRatio := plainRun(rows, sweep.run(got.Policy, got.Capacity)); got.Misses != misses || *got.ByteHitRatio != byteHitRatio {
				t.Errorf("%+v, but the plain cache misses %d times, with %v of bytes hit", got, misses, byteHitRatio)
			}
		}
	}
}

func TestAPartOfAFileCachesAllOfIt(t *testing.T) {
	var log strings.Builder
	for _, request := range []string{`GET /big HTTP/1.1" 206 10`, `GET /small HTTP/1.1" 200 50`, `GET /big HTTP/1.1" 200 100`, `GET /big HTTP/1.1" 304 0`} {
		log.WriteString(`h - - [01/Mar/2026:10:00:00 +0000] "` + request + "\n")
	}
	results := mustRun(t, log.String(), Options{Policies: []string{"lru"}, Capacities: []int{149, 150}, InBytes: true}).Results()
	if results[0].Misses != 3 || results[1].Misses != 2 || *results[1].ByteHitRatio != 100.0/160 {
		t.Errorf("%+v", results)
	}
}

func TestAReadThatMissedInTwittersCacheFillsAWholeEntry(t *testing.T) {
	const log = "0,a,10,0,1,get,0\n0,a,10,990,1,set,60\n1,a,10,990,1,get,0\n"
	o := Options{Format: accesslog.Format{Writes: accesslog.WritesIgnored}, Policies: []string{"lru"}, Capacities: []int{999, 1000}, InBytes: true}
	if got := mustRun(t, log, o).Results(); got[0].Misses != 2 || got[1].Misses != 1 {
		t.Errorf("%+v", got)
	}
}

func TestALargeCountTakesNoLonger(t *testing.T) {
	for _, got := range mustRun(t, "key,op,count\na,get,9000000000\nb,get,2\na,get,1\n", Options{Format: unsized, Capacities: []int{1}}).Results() {
		if got.Requests != 9_000_000_003 || got.Misses != 3 {
			t.Errorf("%+v", got)
		}
	}
}

func TestWarningsAndNotes(t *testing.T) {
	columns := func(c accesslog.Columns) accesslog.Format { return accesslog.Format{Columns: c} }
	const table = "key,n\na,0\nb,5\na,0\n"
	for _, c := range []struct {
		log     string
		options Options
		want    string
	}{
		{"a\nb\nc\n\x1b[2J\n", Options{}, `nearly every key is distinct: 4 in 4 requests, such as "a", "b"`},
		{"a\n" + strings.Repeat("\x1b[2J\n", 9), Options{}, `for one key: 90.0% for "\x1b[2J"`},
		{table, Options{Format: columns(accesslog.Columns{Key: "key", Time: "n"})}, "changes no result without --ttl"},
		{table, Options{Format: columns(accesslog.Columns{Key: "key", Time: "n"}), TTLs: []time.Duration{time.Hour}}, "covers only 5s, so nothing expires with a TTL of 1h"},
		{table, Options{Format: columns(accesslog.Columns{Key: "key", Time: "n"}), TTLs: []time.Duration{time.Second}}, "no defined form of belady with a TTL"},
		{table, Options{Format: columns(accesslog.Columns{Key: "key", Size: "n"})}, "the capacities count entries"},
		{table, Options{Format: columns(accesslog.Columns{Key: "key", Size: "n"}), InBytes: true}, "take no room: 1 of 2"},
		{table, Options{Format: columns(accesslog.Columns{Key: "key", Size: "n"}), InBytes: true}, "no defined form of arc, wtinylfu, belady with sizes"},
	} {
		report := mustRun(t, c.log, c.options)
		if said := fmt.Sprint(report.Warnings, report.Notes); !strings.Contains(said, c.want) {
			t.Errorf("%q: %s; want %s", c.log, said, c.want)
		}
	}
}

func TestOptionsThatCannotBeMet(t *testing.T) {
	sized := accesslog.Format{Columns: accesslog.Columns{Key: "key", Size: "size"}}
	var huge strings.Builder
	for i := range 1000 {
		fmt.Fprintf(&huge, "%d,%d\n", i, accesslog.MaxSize)
	}
	for _, c := range []struct {
		rows    string
		options Options
		want    string
	}{
		{"", Options{Policies: []string{"lru", "arc"}, InBytes: true}, "no defined form of arc with sizes in bytes; choose from fifo, lru, lfu, sieve, s3fifo"},
		{"", Options{Policies: []string{"belady"}, TTLs: []time.Duration{1}}, "no defined form of belady with a TTL"},
		{"", Options{TTLs: []time.Duration{0}}, "leave out --ttl"},
		{"", Options{TTLs: []time.Duration{MaxTTL + 1}}, "10 years"},
		{"", Options{TTLs: make([]time.Duration, MaxTTLs+1)}, "limit of 10"},
		{"", Options{TTLs: make([]time.Duration, 3), Capacities: make([]int, 34)}, "limit of 100"},
		{"", Options{Capacities: []int{MaxByteCapacity + 1}, InBytes: true}, "1PB"},
		{"a,0\nb,-\n", Options{Format: sized, InBytes: true}, "no request has a size"},
		{huge.String(), Options{Format: sized, InBytes: true}, "add up to more than the limit of 1PB"},
	} {
		if _, err := Run(t.Context(), strings.NewReader("key,size\n"+c.rows), c.options); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%+v: %v; want %s", c.options, err, c.want)
		}
	}
}

func TestCancellingStopsARun(t *testing.T) {
	text, _ := zipfTrace()
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	for range 20 { // in mid-run, and then before reading, where a select chooses at random
		if _, err := Run(ctx, strings.NewReader(text), Options{Progress: func(float64) { cancel() }}); err != context.Canceled {
			t.Error(err)
		}
	}
}

func TestDefaultCapacities(t *testing.T) {
	for room, want := range map[int][]int{1: {1}, 7: {1, 2, 5}, 13756: {20, 50, 100, 200, 500, 1000, 2000, 5000, 10000}} {
		if got := capacitiesUpTo(room); !slices.Equal(got, want) {
			t.Errorf("room for %d: %v", room, got)
		}
	}
}

func TestUnits(t *testing.T) {
	for text, want := range map[string]int{"64MB": 64e6, "64MiB": 64 << 20, "1.23GB": 123e7, "1KiB": 1024, "999B": 999, "1001B": 1001, "4.1MB": 41e5, "2.01KB": 2010, "1PB": 1e15} {
		for _, typed := range []string{text, " " + strings.ToLower(text)} {
			if got, inBytes, err := ParseCapacity(typed); got != want || !inBytes || err != nil || ShortBytes(got) != text {
				t.Errorf("%q: %d, written %s: %v", typed, got, ShortBytes(got), err)
			}
		}
	}
	for _, text := range []string{"", "64M", "10k", "000", "000MB", "1.5", "MB", "-1MB"} {
		if got, _, err := ParseCapacity(text); err == nil {
			t.Errorf("%q was read as %d", text, got)
		}
	}
	for text, want := range map[string]string{"90": "1m30s", "1h30m": "1h30m", "7d": "168h", "5分钟": "5m", "0.25s": "250ms", "10m": "10m", "3601s": "1h0m1s"} {
		if got, err := ParseDuration(text); err != nil || ShortDuration(got) != want {
			t.Errorf("%q: %s, %v", text, ShortDuration(got), err)
		}
	}
}

func FuzzUnits(f *testing.F) {
	for _, seed := range []string{"100", "4.1MB", "６４ＭｉＢ", "1,000", "99999999999PB", "1h30m", "7天", "-1e15d"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if bytes, inBytes, _ := ParseCapacity(text); inBytes && bytes <= MaxByteCapacity {
			if again, _, err := ParseCapacity(ShortBytes(bytes)); again != bytes || err != nil {
				t.Errorf("%d is written %s, which is read as %d, %v", bytes, ShortBytes(bytes), again, err)
			}
		}
		if ttl, err := ParseDuration(text); err == nil && ttl > 0 && strings.HasPrefix(text, "-") {
			t.Errorf("it was read as %v", ttl)
		}
	})
}
