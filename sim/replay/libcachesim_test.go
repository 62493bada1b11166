package replay

import (
	"encoding/csv"
	"math"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"cachelab/sim/replay/accesslog"
)

// The public traces are not in the repository; docs/replay.md says what the folder holds.
func TestMissesMatchLibCacheSim(t *testing.T) {
	folder := os.Getenv("CACHELAB_TRACES")
	if folder == "" {
		t.Skip("set CACHELAB_TRACES to the folder of public traces")
	}
	counts, err := os.ReadFile(filepath.Join(folder, "reference.csv"))
	if err != nil {
		t.Fatal(err)
	}
	rows, err := csv.NewReader(strings.NewReader(string(counts))).ReadAll()
	if err != nil || len(rows) < 2 {
		t.Fatalf("%d reference rows: %v", len(rows), err)
	}
	traces := map[string]struct {
		file, column string
		keys         int
	}{
		"web12": {"web12.txt.gz", "", 13756}, "gli": {"gli.trace.gz", "", 2529}, "cloudPhysicsIO": {"cloudPhysicsIO.csv.gz", "lbn", 48974},
	}
	// In points of hit ratio. The others must match exactly.
	tolerance := map[string]float64{"arc": 1, "s3fifo": 1, "wtinylfu": 5}
	for _, row := range rows[1:] {
		number := func(column int) int { n, _ := strconv.Atoi(row[column]); return n }
		trace, policy := traces[row[0]], strings.ToLower(row[2])
		data, err := os.ReadFile(filepath.Join(folder, trace.file))
		if err != nil {
			t.Fatal(err)
		}
		report := mustRun(t, string(data), Options{Format: accesslog.Format{Columns: accesslog.Columns{Key: trace.column}}, Policies: []string{policy}, Capacities: []int{number(1)}})
		got := report.Results()[0]
		gap := 100 * float64(number(4)-got.Misses) / float64(got.Requests)
		if got.Requests != number(3) || report.Keys != trace.keys || math.Abs(gap) > tolerance[policy] {
			t.Errorf("%v: got %+v over %d keys", row, got, report.Keys)
		}
		if gap != 0 {
			t.Logf("%v: %+.2f points", row[:3], gap)
		}
	}
}
