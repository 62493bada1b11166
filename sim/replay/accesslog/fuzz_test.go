package accesslog

import (
	"encoding/csv"
	"strings"
	"testing"
	"time"
	"unicode"

	"cachelab/sim/lang"
)

// checkLog holds, of any bytes, that the records are sound, the summary counts them, and no message can drive a terminal.
func checkLog(t *testing.T, text string, f Format) {
	harmless := func(message lang.Text) {
		if strings.ContainsFunc(message.EN+message.ZH, unicode.IsControl) {
			t.Fatalf("%q", message.EN)
		}
	}
	log, err := Open(strings.NewReader(text), f)
	if err != nil {
		harmless(lang.Explain(err))
		return
	}
	defer log.Close()
	const latest = max(MaxSpan+24*time.Hour, 1<<32*time.Second) // oracle-general has 32 bits of seconds
	requests, removals, last := 0, 0, time.Duration(0)
	err = log.Each(func(r *Record) error {
		if r.Time < last || r.Time > latest || r.Size < 0 || r.Size > MaxSize || r.Count < 1 {
			t.Fatalf("%+v after %v", r, last)
		}
		if last = r.Time; r.Op == Remove {
			removals++
		} else {
			requests += r.Count
		}
		return nil
	})
	if err == nil && (requests == 0 || requests != log.Requests || removals != log.Removals) {
		t.Fatalf("%d requests and %d removals, but %+v", requests, removals, log.Summary)
	}
	for _, message := range append(log.Warnings(), lang.Explain(err), lang.Same(log.MostSkipped())) {
		harmless(message)
	}
}

// fuzzFormat reads each input with the settings of every case of one format.
func fuzzFormat(f *testing.F, name string) {
	var formats []Format
	for _, c := range formatCases {
		if c.name == name {
			f.Add(c.log)
			f.Add(strings.ReplaceAll(c.log, "e", "\x1b"))
			c.format.Name = name
			formats = append(formats, c.format)
		}
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, format := range formats {
			checkLog(t, text, format)
		}
	})
}

func FuzzColumns(f *testing.F)  { fuzzFormat(f, Table) }
func FuzzCombined(f *testing.F) { fuzzFormat(f, Combined) }
func FuzzW3C(f *testing.F)      { fuzzFormat(f, W3C) }
func FuzzJSONL(f *testing.F)    { fuzzFormat(f, JSONL) }
func FuzzMonitor(f *testing.F)  { fuzzFormat(f, Monitor) }
func FuzzTwitter(f *testing.F)  { fuzzFormat(f, Twitter) }
func FuzzOracle(f *testing.F)   { fuzzFormat(f, Oracle) }

func FuzzUnnamedFormat(f *testing.F) {
	for _, c := range formatCases {
		f.Add(c.log)
	}
	for _, seed := range []string{bzipped, compressed(f, "gzip", "a\n"), compressed(f, "zstd", "a\n"), xzStart, "\xff\xfea\x00", "1 \x1b\n2 b\n3 \x1b\n"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, format := range []Format{{}, {Tabular: true}, byKey, second} {
			checkLog(t, text, format)
		}
	})
}

func FuzzLines(f *testing.F) {
	f.Add("\r\n\nb\n \t\na ")
	f.Fuzz(func(t *testing.T, rest string) {
		var want []string
		for line := range strings.SplitSeq("a"+rest, "\n") {
			if strings.Trim(line, " \t\r") != "" {
				want = append(want, strings.TrimSuffix(line, "\r"))
			}
		}
		if got, err := readAll("a"+rest, Format{Name: Lines}); err == nil && got.records != strings.Join(want, "|") {
			t.Fatalf("%q, not %q", got.records, want)
		}
	})
}

// A table that encoding/csv accepts whole has the keys that it finds.
func FuzzTable(f *testing.F) {
	f.Add("1,a\r\n\"2\n\n\",\"b\"\"\r\n\"\n\n3,\"c,\"")
	f.Fuzz(func(t *testing.T, body string) {
		text := "t,key\n" + body
		rows, err := csv.NewReader(strings.NewReader(text)).ReadAll()
		if err != nil || len(rows) < 2 || strings.Contains(text, "\x00") {
			return
		}
		var want []string
		for _, row := range rows[1:] {
			if strings.TrimSpace(row[1]) == "" || row[1] == "key" {
				return
			}
			want = append(want, row[1])
		}
		if got, err := readAll(text, Format{Name: Table, Columns: byKey.Columns, Separator: ','}); err != nil || got.records != strings.Join(want, "|") {
			t.Fatalf("%q, not %q: %v", got.records, want, err)
		}
	})
}
