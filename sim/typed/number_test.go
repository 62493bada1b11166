package typed

import (
	"math"
	"strings"
	"testing"
	"unicode"
)

func TestNumbersAsPeopleTypeThem(t *testing.T) {
	for _, c := range []struct {
		unit  string
		want  float64
		typed string
	}{
		{"", 1000, "1000|1,000|1 000|1_000|1k|1K|1 k|1e3|1000.|1000.0|+1000| 1000 |１０００|１，０００|１ｋ|1千|0.1万|0.1w"},
		{"", 1000, "about 1000|~1k|约1000|1000左右|1,000 queries|1000次|1k次|1k rows|1000 QPS|1000 reads/s|1 thousand|1000。"},
		{"", 1.5e6, "1,500,000|1.5m|1.5M|1.5 million|150万|150w"},
		{"", 0.5, ".5|0.5|0。5|０．５"},
		{"", 0, "0|０|0 errors"},
		{"", -3, "-3|−3|－３"},
		{"%", 98.5, "98.5|98.5%|98.5 %|９８．５％|98。5|98.5 percent|百分之98.5|约百分之98.5"},
		{"ms", 30, "30|30ms|30 MS|0.03s|30毫秒|３０ｍｓ|30000us|30000µs"},
		{"ms", 1200, "1.2s|1,200 ms|1.2k|1.2k ms|1.2秒"},
		{"s", 120, "120s|2m|2 min|2分钟|120000ms"},
		{"MB", 1.2, "1.2|1.2MB|1.2m|1200 KB|1,200,000 bytes"},
		{"ms", 200, "200毫秒|0。2s|0.2秒"},
		{"", 40000, "4万|40k|４万次|每秒4万次|4万次/秒"},
		{Fraction, 0.5, "0.5|50%|百分之50"},
		{"KB", 2.048, "2KiB"},
	} {
		for typed := range strings.SplitSeq(c.typed, "|") {
			if got, err := Number(typed, c.unit); err != nil || math.Abs(got-c.want) > 1e-9*math.Abs(c.want) {
				t.Errorf("%q in %q: got %v, %v; want %v", typed, c.unit, got, err, c.want)
			}
		}
	}
}

func TestWhatCouldMeanTwoThingsIsRefused(t *testing.T) {
	for unit, all := range map[string]string{
		"":   "| |.|-|k|many|1,5|1,00|0,500|1.000,5|1.2.3|1 2|10-20|1/2|5 hundred|30ms|50%|百分之50|1kk|1万5|NaN|inf|0x10|1e999|1e300k",
		"%":  "30ms|98,5|5 queries",
		"ms": "30%|30MB|1m30s|5 queries",
	} {
		for typed := range strings.SplitSeq(all, "|") {
			if got, err := Number(typed, unit); err == nil {
				t.Errorf("%q in %q was read as %v", typed, unit, got)
			}
		}
	}
}

// Estimates, answers and settings are all read by Number.
func FuzzNumber(f *testing.F) {
	for i, seed := range []string{"1,200.5", "约 3 万 QPS", "百分之９８．５", "1.5 GiB", "30毫秒", "1e15 billion", "1,5"} {
		f.Add(seed, uint(i))
	}
	asked := []string{Count, Seconds, Percent, Fraction, "ms", "B", "KB", "MB", "GB"}
	f.Fuzz(func(t *testing.T, text string, unit uint) {
		n, err := Number(text, asked[unit%uint(len(asked))])
		if err == nil && (math.IsNaN(n) || math.IsInf(n, 0)) {
			t.Errorf("it was read as %v", n)
		}
		if err != nil && strings.ContainsFunc(err.Error(), unicode.IsControl) {
			t.Errorf("the message could drive a terminal: %q", err)
		}
	})
}
