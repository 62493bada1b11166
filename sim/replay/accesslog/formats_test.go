package accesslog

import (
	"encoding/binary"
	"math"
	"strings"
	"testing"
	"time"
)

const combinedLog = `192.0.2.1 - - [01/Mar/2026:10:00:00 +0000] "GET /a?x=1 HTTP/1.1" 200 512 "-" "agent \"one\" [x]"
example.org:443 2001:db8::1 - jo ann [01/Mar/2026:11:00:01 +0100] "HEAD /b HTTP/2.0" 200 - "-" "-" 0.003
192.0.2.1 - - [01/Mar/2026:10:00:02 +0000] "POST /a?x=1 HTTP/1.1" 204 0
192.0.2.1 - - [01/Mar/2026:10:00:02 +0000] "-" 408 -
192.0.2.1 - - [01/Mar/2026:10:00:02 +0000] "\x16\x03\x01" 400 157 "-" "-"
192.0.2.1 - - [01/Mar/2026:10:00:03 +0000] "GET /c d\" 200 1 HTTP/1.0" 304 0
nginx[7]: 192.0.2.1 - - [2026-03-01T10:00:04+00:00] example.org "GET /old"quote" 404 7
`

const w3cLog = `#Software: a server
#Date: 2026-03-01 23:59:58
#Fields: time cs-method cs-uri-stem cs-uri-query cs(User-Agent) sc-status sc-bytes
23:59:58 GET /a - Agent+1 200 100 ` + "\r" + `
23:59:59  GET  /a  x=1  "Agent 2"  206  20
23:59:59 PUT /a - - 200 5
#Fields: date time sc-bytes cs-method cs-uri-stem cs(Cookie) cs-uri-query
2026-03-02	00:00:01	300	GET	/b c		-
`

const monitorLog = `OK
1767225600.000001 [0 192.0.2.1:5000] "get" "a \"b\\"
1767225600.500001 [0 [2001:db8::1]:5000] "MGET" "a" "\xe9\x94\xae"
1767225601.000001 [0 unix:/run/redis.sock] "SET" "a" "] \"v\n" "EX" "5"
1767225601.000001 [2 lua] "hget" "a" "field"
1767225601.000001 [0 lua] "ping"
1767225601.000001 [0 lua] "EXPIRE" "a" "5"
1767225602.000001 [0 lua] "mset" "p" "1" "q" "2"
1767225602.000001 [0 lua] "getdel" "r"
1767225602.000001 [0 lua] "zunion" "2" "s" "t" "WITHSCORES"
1767225602.000001 [0 lua] "unlink" "u" "v"
`

const twitterLog = `0,ns:a,4,100,1,get,0
1,ns:b,c,6,0,2,gets,0
1,ns:a,4,120,1,set,600
3,ns:a,4,0,1,delete,0
`

const jsonLog = `{"ts":1767225600.5,"req":{"method":"GET","uri":"/a"},"res.size":10,"tags":["x",{"n":2}]}
{"tags":["y",{"n":"3"}],"res":{"size":"20"},"req":{"uri":7,"method":"head"},"ts":1767225601}
{"ts":1767225602,"req":{"method":"DELETE","uri":"\/a"},"res":{"size":null},"tags":[0,{"n":1}]}
`

var oracleLog = func() string {
	type record struct {
		Time uint32
		ID   uint64
		Size uint32
		Next int64
	}
	// The first time begins as UTF-16 does.
	data, _ := binary.Append(nil, binary.LittleEndian, []record{{0xfeff, 7, 100, 3}, {0xfeff, math.MaxUint64, 0, -1}, {0xff01, 7, 101, math.MaxInt64}})
	return string(data)
}()

var everything = Format{NeedSizes: true, NeedTimes: true}

var formatCases = []struct {
	name, log string
	format    Format
	want      string
	skipped   int
}{
	{Combined, combinedLog, everything, `/a?x=1:512@0s|~/b:0@1s|~/c d\" 200 1:0@3s|/old"quote:7@4s`, 3},
	{Combined, combinedLog, Format{Writes: WritesRemove}, `/a?x=1|~/b|-/a?x=1|~/c d\" 200 1|/old"quote`, 2},
	{W3C, w3cLog, everything, "/a:100@0s|~/a?x=1:20@1s|/b c:300@3s", 1},
	{W3C, w3cLog, Format{Columns: Columns{Key: "CS-URI-STEM"}, Separator: ' '}, "/a|~/a|/b c", 1},
	{W3C, w3cLog, Format{Columns: Columns{Op: "cs-method"}}, "/a|/a?x=1|-/a|/b c", 0},
	{Monitor, monitorLog, Format{NeedTimes: true}, `a "b\@0s|a@500ms|键@500ms|-a@1s|[db 2] a@1s|-p@2s|-q@2s|r@2s|-r@2s|s@2s|t@2s|-u@2s|-v@2s`, 2},
	{Monitor, monitorLog, Format{Writes: WritesIgnored}, `a "b\|a|键|[db 2] a|r|-r|s|t|-u|-v`, 5},
	{Twitter, twitterLog, everything, "ns:a:104@0s|~ns:b,c:6@1s|-ns:a:124@1s|-ns:a:4@3s", 0},
	{JSONL, jsonLog, Format{Columns: Columns{Key: "req.uri", Size: "res.size", Time: "ts", Op: "req.method", Count: "tags.1.n"}}, "/a:10@0s*2|7:20@500ms*3|-/a:0@1.5s*1", 0},
	{Oracle, oracleLog, everything, "7:100@0s|18446744073709551615:0@0s|7:101@2s", 0},
	{Table, "Report\nn,t,key,op,size\n2,10,a,GET,5\n0,10,z,get,5\n1,11,a, Set ,6\n1,12,,ping,\n3,12,b,read,7\n",
		Format{Columns: Columns{Key: "3", Size: "size", Time: "2", Op: "op", Count: "n"}}, "a:5@0s*2|-a:6@1s*1|b:7@2s*3", 1},
}

func TestEachFormatNamedOrNot(t *testing.T) {
	for _, c := range formatCases {
		for _, c.format.Name = range []string{"", c.name} {
			for _, log := range []string{c.log, compressed(t, "zstd", c.log)} {
				got, err := readAll(log, c.format)
				if err != nil || got.format != c.name || got.records != c.want || got.Skipped != c.skipped || got.warnings != "" {
					t.Errorf("%s, %+v:\n got %+v, %v\nwant %s", c.name, c.format, got, err, c.want)
				}
			}
		}
	}
}

func TestALogCutAnywhereInItsLastLineIsReplayedWithANote(t *testing.T) {
	for _, c := range formatCases {
		if c.name == Oracle || c.name == Table { // a table's last line may have no end
			continue
		}
		start := strings.LastIndexByte(c.log[:len(c.log)-1], '\n') + 1
		before, _ := readAll(c.log[:start], c.format)
		for end := start + 1; end < len(c.log)-1; end++ {
			got, err := readAll(c.log[:end], c.format)
			if err != nil || !strings.HasPrefix(got.records, before.records) || !strings.Contains(got.warnings, "cut short") {
				t.Errorf("%s, cut to %q: %+v, %v", c.name, c.log[start:end], got, err)
			}
		}
	}
}

func TestAStrayLineIsLocatedAndChangesNothingElse(t *testing.T) {
	for _, c := range formatCases {
		if c.name == Oracle {
			continue
		}
		lines := strings.SplitAfterN(c.log, "\n", 3)
		got, err := readAll(lines[0]+lines[1]+"\x1b[2Jstray\n"+lines[2], c.format)
		if err != nil || got.records != c.want || !strings.Contains(got.warnings, "(at 3)") {
			t.Errorf("%s: %+v, %v", c.name, got, err)
		}
	}
}

func TestTimes(t *testing.T) {
	const want = 1500 * time.Millisecond
	for _, c := range []struct {
		first, second string
		unit          time.Duration
	}{
		{first: "0", second: "1.5"},
		{first: "1767225600.25", second: "1767225601.75"},
		{first: "1.7672256e9", second: "1767225601.5"},
		{first: "1767225600000", second: "1767225601500"},
		{first: "1767225600000000", second: "1767225601500000"},
		{first: "1767225600000000001", second: "1767225601500000001"},
		{first: "10", second: "1510", unit: time.Millisecond},
		{first: "128166372000000000", second: "128166372015000000", unit: 100},
		{first: "20260131235959", second: "2026-02-01 00:00:00.5"},
		{first: "2026-01-31T23:59:59Z", second: "2026-02-01T08:00:00.5+08:00"},
		{first: "2026/1/31 23:59:59", second: "2026-02-01 00:00:00,500"},
		{first: "31/Jan/2026:18:59:59 -0500", second: "2026-02-01 00:00:00.5 +0000 UTC"},
		{first: "31/Jan/2026 23:59:59", second: "01/Feb/2026:00:00:00.5"},
		{first: "2026/1/31 1:00:00 PM", second: "31.01.2026 13:00:01.5"},
	} {
		clock := clock{unit: c.unit}
		_, err := clock.read([]byte(c.first))
		if got, later := clock.read([]byte(c.second)); got != want || err != nil || later != nil {
			t.Errorf("%+v: %v, %v, %v", c, got, err, later)
		}
	}
	for _, second := range []string{"", "01/02/2026 10:00:00", "2026-01-31", "1,5", "-1", "NaN", "1767225600000"} {
		var clock clock
		clock.read([]byte("1767225600"))
		if got, err := clock.read([]byte(second)); err == nil {
			t.Errorf("%q was read as %v", second, got)
		}
	}
}
