package typed

import (
	"math"
	"regexp"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"cachelab/sim/lang"
)

var number = regexp.MustCompile(`^(?:about|around|roughly|approx\.?|大约|大概|约|每秒|~|≈)?\s*` +
	`([-+]?(?:[1-9]\d{0,2}(?:[,_ ]\d{3})+|\d*)(?:\.\d*)?(?:e[-+]?\d+)?)\s*(.*?)\s*(?:左右)?\.?$`)

var multiples = map[string]float64{
	"k": 1e3, "thousand": 1e3, "w": 1e4, "m": 1e6, "million": 1e6, "billion": 1e9,
	"百": 1e2, "千": 1e3, "万": 1e4, "十万": 1e5, "百万": 1e6, "千万": 1e7, "亿": 1e8,
}

// unit is a size, in the smallest of its kind.
type unit struct {
	kind string
	size float64
}

var units = func() map[string]unit {
	all := map[string]unit{}
	for u, names := range map[unit]string{
		{"time", 1}: "us μs 微秒", {"time", 1e3}: "ms msec millisecond milliseconds 毫秒", {"time", 1e6}: "s sec secs second seconds 秒 秒钟",
		{"time", 6e7}: "m min mins minute minutes 分 分钟", {"time", 36e8}: "h hour hours 小时 个小时", {"time", 864e8}: "d day days 天",
		{"size", 1}: "b byte bytes 字节", {"size", 1e3}: "kb", {"size", 1e6}: "mb m", {"size", 1e9}: "gb g 个g", {"size", 1e12}: "tb t",
		{"size", 1 << 10}: "kib", {"size", 1 << 20}: "mib", {"size", 1 << 30}: "gib", {"size", 1 << 40}: "tib",
		{"share", 1}: "% percent", {"share", 100}: "fraction",
	} {
		for name := range strings.FieldsSeq(names) {
			all[u.kind+" "+name] = u
		}
	}
	return all
}()

// What people count, which says nothing about the number.
var counted = regexp.MustCompile(`^(?:x|×|/s|/秒|qps|rps|tps|(?:个?分)?片|quer(?:y|ies)|entr(?:y|ies)|(?:miss|hash)(?:es)?|[次个条倍位页台行]\p{Han}*|请求|` +
	`(?:time|read|reader|write|get|set|request|command|key|row|item|call|load|error|failure|hit|bit|page|server|node|shard|connection|view)s?)(?:/s|/秒)?$`)

// Some of the units that a number can be asked for in. The others are ms, B, KB, MB and GB.
const (
	Count    = ""
	Seconds  = "s"
	Percent  = "%"
	Fraction = "fraction" // 50% is 0.5
)

var unitKinds = map[string]string{"ms": "time", Seconds: "time", "B": "size", "KB": "size", "MB": "size", "GB": "size", Percent: "share", Fraction: "share"}

const largest = 1e15

// Unreadable is a text that is no number at all, or none yet.
type Unreadable string

func (u Unreadable) Error() string { return u.Text().EN }

func (u Unreadable) Text() lang.Text {
	return lang.Textf("%.20q is not a number; write it like 1,200 or 98.5", string(u))
}

// Number takes a number as people type it, and gives it in the unit that
// was asked for. It refuses what could mean two things, such as 1,5.
func Number(text, asked string) (float64, error) {
	plain := strings.ReplaceAll(strings.ToLower(norm.NFKC.String(Plain(text))), "−", "-")
	parts := number.FindStringSubmatch(strings.TrimSpace(percentInWords.ReplaceAllString(plain, "$1%")))
	if parts == nil {
		return 0, Unreadable(text)
	}
	digits, suffix := parts[1], parts[2]
	n, err := strconv.ParseFloat(strings.NewReplacer(",", "", "_", "", " ", "").Replace(digits), 64)
	if err != nil || math.Abs(n) > largest {
		return 0, Unreadable(text)
	}
	if by, ok := scale(suffix, asked); ok {
		return strconv.ParseFloat(strconv.FormatFloat(n*by, 'g', 15, 64), 64) // 1.1万 is 11000, with no rounding error
	}
	if after := afterComma.FindStringSubmatch(suffix); after != nil && !strings.ContainsAny(digits, ",.") {
		return 0, lang.Errorf("%[1]s,%[2]s could be %[1]s.%[2]s or %[1]s%[2]s; write one of those", digits, after[1])
	}
	if strings.ContainsAny(suffix, "0123456789,.") {
		return 0, Unreadable(text)
	}
	return 0, wrongUnit(suffix, asked)
}

var (
	percentInWords = regexp.MustCompile(`百分之\s*([\d.,]+)`)
	afterComma     = regexp.MustCompile(`^,(\d+)[^\d,.]*$`)
)

// scale is what to multiply by for a suffix: a unit, a multiple such as 万, or both.
func scale(suffix, asked string) (float64, bool) {
	if by, ok := convert(suffix, asked); ok {
		return by, true
	}
	for word, times := range multiples {
		rest, has := strings.CutPrefix(suffix, word)
		// One letter hard against a unit would be a unit of its own: kb is not k b.
		standsApart := rest == "" || asked == Count || len(word) > 1 || rest[0] == ' '
		if by, ok := convert(strings.TrimSpace(rest), asked); has && standsApart && ok {
			return times * by, true
		}
	}
	return 0, false
}

func convert(word, asked string) (float64, bool) {
	kind := unitKinds[asked]
	if u, ok := units[kind+" "+word]; ok {
		return u.size / units[kind+" "+strings.ToLower(asked)].size, true
	}
	return 1, word == "" || asked == Count && counted.MatchString(word)
}

func wrongUnit(suffix, asked string) error {
	switch unitKinds[asked] {
	case "time":
		return lang.Errorf("%.20q does not fit here; write a length of time, such as 200ms or 2s", suffix)
	case "size":
		return lang.Errorf("%.20q does not fit here; write a size, such as 2KB", suffix)
	case "share":
		return lang.Errorf("%.20q does not fit here; write a percentage, such as 50%%", suffix)
	}
	return lang.Errorf("%.20q does not fit here; write a plain number, such as 600 or 40k", suffix)
}
