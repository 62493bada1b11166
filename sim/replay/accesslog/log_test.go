package accesslog

import (
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/klauspost/compress/zstd"
	"golang.org/x/text/encoding/unicode"
)

// reading spells records as key, then :size, @time and *count if they are read; -key is a removal, and ~key a part read.
type reading struct {
	Summary
	format, records, warnings string
}

func readAll(text string, f Format) (reading, error) { return readFrom(strings.NewReader(text), f) }

func readFrom(r io.Reader, f Format) (got reading, err error) {
	log, err := Open(r, f)
	if err != nil {
		return got, err
	}
	defer log.Close()
	var records []string
	err = log.Each(func(r *Record) error {
		text := map[Op]string{PartRead: "~", Remove: "-"}[r.Op] + string(r.Key)
		if log.Numeric() {
			text = fmt.Sprint(r.ID)
		}
		if log.HasSizes() {
			text += fmt.Sprint(":", r.Size)
		}
		if log.readsTimes() {
			text += fmt.Sprint("@", r.Time)
		}
		if log.HasCounts() {
			text += fmt.Sprint("*", r.Count)
		}
		records = append(records, text)
		return nil
	})
	got = reading{Summary: log.Summary, format: log.Name, records: strings.Join(records, "|")}
	for _, warning := range log.Warnings() {
		got.warnings += warning.EN + "\n"
	}
	return got, err
}

func compressed(t testing.TB, method, text string) string {
	var out bytes.Buffer
	var w io.WriteCloser
	var err error
	switch method {
	case "gzip":
		w = gzip.NewWriter(&out)
	case "zstd":
		w, err = zstd.NewWriter(&out)
	}
	if err != nil {
		t.Fatal(err)
	}
	io.WriteString(w, text)
	w.Close()
	return out.String()
}

// The libraries only read xz and bzip2. These hold "a b\n键" and "\na b\n", and both together.
const xzStart = "\xfd\x37\x7a\x58\x5a\x00\x00\x01\x69\x22\xde\x36\x02\x00\x21\x01\x0c\x00\x00\x00\x8f\x98\x41\x9c\x01\x00\x06\x61\x20\x62\x0a\xe9\x94\xae\x00\x00\x8e\x73\x3e\xb9\x00\x01\x1b\x07\x12\xeb\xd4\x17\x90\x42\x99\x0d\x01\x00\x00\x00\x00\x01\x59\x5a"
const xzEnd = "\xfd\x37\x7a\x58\x5a\x00\x00\x01\x69\x22\xde\x36\x02\x00\x21\x01\x0c\x00\x00\x00\x8f\x98\x41\x9c\x01\x00\x04\x0a\x61\x20\x62\x0a\x00\x00\x00\x00\x01\xd9\x5b\x80\x00\x01\x19\x05\xbc\xe8\xec\xcb\x90\x42\x99\x0d\x01\x00\x00\x00\x00\x01\x59\x5a"
const bzipped = "\x42\x5a\x68\x39\x31\x41\x59\x26\x53\x59\x74\xc4\xf7\xdd\x00\x00\x03\x51\x31\x00\x10\x40\x00\x30\x00\x04\x00\x00\x01\x00\x20\x20\x00\x21\x28\x61\x08\x60\x23\x18\x86\x5a\xbc\x5d\xc9\x14\xe1\x42\x41\xd3\x13\xdf\x74"

var byKey, second = Format{Columns: Columns{Key: "key"}}, Format{Columns: Columns{Key: "2"}}

func TestEveryFormGivesTheSameKeys(t *testing.T) {
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String("a b\r\n键\r\na b\r\n")
	for name, c := range map[string]struct {
		trace  string
		format Format
	}{
		"lines":            {"a b\n键\na b\n", Format{}},
		"untidy lines":     {"\ufeffa b\r\n\r\n \t\n键\r\na b", Format{}},
		"UTF-16":           {utf16, Format{}},
		"gzip in parts":    {compressed(t, "gzip", "\ufeffa b\n键") + compressed(t, "gzip", "\na b\n"), Format{}},
		"zstd in parts":    {compressed(t, "zstd", "a b\n键") + compressed(t, "zstd", "\na b\n"), Format{}},
		"xz in parts":      {xzStart + xzEnd, Format{}},
		"bzip2":            {bzipped, Format{}},
		"wide separator":   {"t，key\n1，a b\n2，键\n3，a b\n", Format{Columns: byKey.Columns, Separator: '，'}},
		"JSON lines":       {`{"key":"a b"}` + "\r\n\n" + `{"a":{},"b":[{},"key"],"key":"\u952e"}` + "\n" + ` {"x":{"key":1}, "key": "a b"}`, byKey},
		"CSV":              {"t,key\n1,a b\n2,键\n3,a b\n", byKey},
		"untidy CSV":       {"\ufeff\r\n\"t\",\"key\"\r\n\"1,\n\"\"\",\"a b\"\r\n,\r\n  \r\n2,键\r\n3,a b", byKey},
		"one column":       {"key\n\"a b\"\n键\na b\n", byKey},
		"TSV":              {compressed(t, "gzip", "t,u\tkey\n1,2\ta b\n\t键\n3\ta b\n"), byKey},
		"title":            {"The \"log\", May\n\nt;key\n1,5;a b\n2;键\n3;a b\n", byKey},
		"joined files":     {"T|Key\n1|a b\nT|Key\n2|键\n3|a b\n", byKey},
		"spaces":           {"t key\n1 \"a b\"\n2 键\n3 \"a b\"\n", Format{Columns: byKey.Columns, Separator: ' '}},
		"number":           {"t,key\n1,a b\n2,键\n3,a b\n", second},
		"number, bare":     {"1;a b\n2;键\n3;a b\n", second},
		"told of a header": {"op,key\nget,a b\nget,键\nget,a b\n", Format{Columns: second.Columns, Header: new(true)}},
		"told of none":     {"get,a b\nget,键\nget,a b\n", Format{Columns: second.Columns, Header: new(false)}},
	} {
		if got, err := readAll(c.trace, c.format); err != nil || got.records != "a b|键|a b" || got.warnings != "" {
			t.Errorf("%s: %+v, %v", name, got, err)
		}
	}
}

func TestBadLogsNameTheCause(t *testing.T) {
	long := strings.Repeat("x", MaxLineBytes+1)
	damaged := []byte(compressed(t, "gzip", "a\nb\n"))
	damaged[len(damaged)-5]++
	wideXZ := []byte(xzEnd)
	wideXZ[16] = 40 // 4 GiB
	binary.LittleEndian.PutUint32(wideXZ[20:], crc32.ChecksumIEEE(wideXZ[12:20]))
	with := func(c Columns) Format { return Format{Columns: c} }
	for _, c := range []struct {
		log    string
		format Format
		want   string
	}{
		{"", Format{}, "has no requests"},
		{"t,key\n", byKey, "has no requests"},
		{"a\n" + long + "\nb\n", Format{}, "line 2 is longer than the limit of 1 MiB"},
		{"a\n" + long + long, Format{}, "line 2 is longer"},
		{"t,key\n1," + long + "\n", byKey, "line 2 is longer"},
		{"a\x00b\n", Format{}, "not text"},
		{strings.Repeat("\x00", 240), Format{}, "not text"},
		{"a\rb\r", Format{}, "CR alone"},
		{string(damaged), Format{}, "the gzip data is damaged"},
		{string(wideXZ), Format{}, "xz window is over the limit of 128 MiB"},
		{xzStart + string(wideXZ), Format{}, "xz window is over the limit of 128 MiB"},
		{"\x28\xb5\x2f\xfd\x00\x90\x11\x00\x00a\n", Format{}, "zstd window is over the limit of 128 MiB"},
		{"t,id\n1,a\n", byKey, `no column "key" in its first 20 lines; the widest has "t", "id"`},
		{"t key\n1 a\n", byKey, "add --separator ' '"},
		{"1 a\n2 b\n", second, "add --separator ' '"},
		{"key,key\n1,a\n", byKey, "twice"},
		{"Log\nt,key\n1,a,b\n", byKey, "line 3: has a column count of 3, but line 2 has 2"},
		{"t,key\n1,a\n2,\n3,\n4,\n", byKey, "3 of 5 lines cannot be read in the format table, starting at line 3: has no key"},
		{"t,key\n1,a\n" + strings.Repeat("2\n", 20_000) + long, byKey, "10,000 of 10,002 lines"},
		{"Log\nt,key\n1,a\n", second, "line 1 looks like a title"},
		{"Log,\nt,key\n1,a\n", Format{Columns: Columns{Key: "1"}, Header: new(true)}, "line 1 looks like a title"},
		{"get,a\nget,b\n", second, "add --header or --header=false"},
		{"1,5;a\n", second, "choose with --separator"},
		{"1,a\n", with(Columns{Key: "3"}), "line 1 has no column 3"},
		{"1,a\n", with(Columns{Key: "0"}), "count from 1"},
		{"key,n\na,1\n", with(Columns{Key: "key", Size: "size"}), `no column size, only "key", "n". Check --size-column`},
		{"key,n\na,6000000000\nb,6000000000\n", with(Columns{Key: "key", Count: "n"}), "limit of 10,000,000,000"},
		{"key,op\na,set\n", with(Columns{Key: "key", Op: "op"}), "only writes and deletes"},
		{"t,url,op\n1,/a,SET\n", Format{Tabular: true}, `For keys like "/a", use --column url --op-column op`},

		{combinedLog, Format{Columns: Columns{Key: "7"}, Separator: ' '}, "use --format combined"},
		{combinedLog, Format{Name: Monitor}, "looks like --format combined"},
		{combinedLog, Format{Name: Oracle}, "record 1 is not oracle-general's"},
		{combinedLog, with(Columns{Size: "9"}), "--size-column does not apply to the format combined"},
		{`h - - [01/Mar/2026:10:00:00 +0000] "POST /a HTTP/1.1" 200 5` + "\n", Format{}, "has no requests, only POST ×1"},
		{"#Fields: date time cs-uri-stem\n", Format{NeedSizes: true}, "has no column sc-bytes"},
		{monitorLog, Format{NeedSizes: true}, "MONITOR does not show the size"},
		{jsonLog, Format{}, `For keys like "/a", use --column req.uri --op-column req.method`},
		{jsonLog, with(Columns{Key: "uri"}), "use --column req.uri"},
		{jsonLog, with(Columns{Key: "req.uri", Size: "bytes"}), `has no field "bytes" for --size-column; it has "ts"`},
		{"[\n  {\"key\": 1},\n  {\"key\": 2}\n]\n", byKey, "jq -c"},
		{"a\n", Format{NeedSizes: true}, "--size-column"},
		{"a\n", Format{NeedTimes: true}, "--time-column"},
		{"a\n", with(Columns{Op: "2"}), "--op-column describes a table"},
		{"a\n", Format{Writes: WritesIgnored}, "--writes needs"},
		{"a\n", Format{TimeUnit: 1}, "--time-unit needs"},
		{"a\n", Format{Name: "apache"}, "choose from lines, table, combined"},
	} {
		if _, err := readAll(c.log, c.format); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%.30q: %v; want %s", c.log, err, c.want)
		}
	}
}

func TestWhatIsLeftOutOrDoubtfulIsSaid(t *testing.T) {
	sized := Format{Columns: Columns{Key: "key", Size: "n"}}
	for _, c := range []struct {
		log           string
		format        Format
		records, want string
	}{
		{"t,key\n1,a\n2,b,c\n\n3,\n4,d\n", byKey, "a|d", "left out: 2 of 5 (at 3, 5). The first is line 3: has a column count of 3"},
		{"t,key\n\"1\n\",a\n2,\"b\n3,c\n4,\"d\"\n5,e\"\n6,f\n", byKey, "a|c|d|f", "(at 4, 7)"},
		{"key,t\na,1\nb", byKey, "a", "the last line is cut short, and was left out; it is line 3"},
		{"t,key\n1,a\n2,\"b", byKey, "a", "the last line is cut short"},
		{"key,n\na,1\nb,\"1,024\"\nc,2KB\nd,-\ne,3.0\nf,2.000\ng,-1\nh,1.5\n", sized, "a:1|b:1024|c:2000|d:0|e:3", "(at 7, 8, 9)"},
		{"key,op\na,get\nb,frob\n", Format{Columns: Columns{Key: "key", Op: "op"}}, "a", `"frob" is not a known operation`},
		{"key,t\na,5\nb,9\nc,6\n", Format{Columns: Columns{Key: "key", Time: "t"}}, "a@0s|b@4s|c@4s", "out of order: 1, by up to 3s"},
		{"key,verb,count\na,GET,2\na,DELETE,1\n", byKey, "a|a", "add --op-column verb --count-column count\n"},
		{"1 x 9\n2 y 9\n3 x 9\n", Format{}, "1 x 9|2 y 9|3 x 9", "use --column 2 --separator ' '\n"},
		{"1 x\n2 y\n3 z\n", Format{}, "1 x|2 y|3 z", "use --column N --separator ' '\n"},
		{"p;x\nq;y\ns;x\n", Format{}, "p;x|q;y|s;x", "use --column 2 --header=false\n"},
		{"id,path\n1,/a\n", Format{}, "id,path|1,/a", "use --column path\n"},
		{"0,a,1,2,3,get,0\n1,a,1,2,3,set,9\n", second, "a|a", "use --format twitter"},
		{`{"a":1}` + "\n", Format{Name: Lines}, `{"a":1}`, "looks like --format jsonl"},
		{"OK\n1.5 [0 lua] \"get\" \"a\"\n2.5 [0 lua] \"flushdb\"\n", Format{}, "a", "FLUSHDB and FLUSHALL are not replayed, and the log has 1"},
		{oracleLog + "\x01\x02", Format{}, "7|18446744073709551615|7", "cut short, at 2 of its 24 bytes"},
	} {
		if got, err := readAll(c.log, c.format); err != nil || got.records != c.records || !strings.Contains(got.warnings, c.want) {
			t.Errorf("%.40q: %q, %s %v; want %s", c.log, got.records, got.warnings, err, c.want)
		}
	}
}

func TestJSONIsToldFromALineLongerThanTheHead(t *testing.T) {
	log := `{"body":"` + strings.Repeat("x", headBytes) + `","key":"a"}` + "\n" + `{"key":"b"}` + "\n"
	if got, err := readAll(log, byKey); err != nil || got.records != "a|b" {
		t.Errorf("%+v, %v", got, err)
	}
}

func TestAnOpenQuoteCostsOneLine(t *testing.T) {
	rows := MaxLineBytes / 2
	got, err := readAll("t,key\n1,\"a\n"+strings.Repeat("2,b\n", rows), byKey)
	if err != nil || got.Requests != rows || !strings.Contains(got.warnings, "(at 2)") {
		t.Errorf("%d requests, %s %v", got.Requests, got.warnings, err)
	}
}

func TestCompressedDataCutShortIsAnError(t *testing.T) {
	var text strings.Builder
	for i := range 8000 {
		fmt.Fprintf(&text, "%d,user:%d\n", i, i*i%977)
	}
	for _, whole := range []string{compressed(t, "gzip", text.String()), compressed(t, "zstd", text.String()), xzStart, bzipped} {
		for _, size := range []int{10, 12, 20, 24, len(whole) / 2, len(whole) - 13, len(whole) - 12, len(whole) - 8, len(whole) - 1} {
			if _, err := readAll(whole[:size], Format{}); err == nil || !strings.Contains(err.Error(), "cut short") {
				t.Errorf("%.3q, cut at %d of %d: %v", whole, size, len(whole), err)
			}
		}
	}
	broken := errors.New("disk fault")
	for _, format := range []Format{{}, second} {
		for _, size := range []int{2, 500, 100_000} {
			if _, err := readFrom(io.MultiReader(strings.NewReader(text.String()[:size]), iotest.ErrReader(broken)), format); err != broken {
				t.Errorf("%+v, failing at %d: %v", format, size, err)
			}
		}
	}
}
