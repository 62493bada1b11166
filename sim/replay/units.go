package replay

import (
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/dustin/go-humanize"

	"cachelab/sim/lang"
	"cachelab/sim/typed"
)

// ParseCapacity takes plain digits, or bytes with a unit that ends in B. A bare 64M could be either, and is refused.
func ParseCapacity(text string) (capacity int, inBytes bool, err error) {
	plain := strings.TrimSpace(typed.Plain(text))
	grouped := len(plain) > 1 && plain[0] == '0' && '0' <= plain[1] && plain[1] <= '9' // what is left of 1,000
	if entries, err := strconv.Atoi(plain); err == nil && !grouped {
		return entries, false, nil
	}
	if bytes, err := humanize.ParseBigBytes(plain); err == nil && !grouped && strings.HasSuffix(strings.ToUpper(plain), "B") {
		exact, _ := bytes.Float64() // ParseBytes makes 4.1MB a byte short
		return int(min(exact, MaxByteCapacity+1)), true, nil
	}
	return 0, false, lang.Errorf("--capacity takes entries in plain digits, such as 100,1000, or bytes, such as 64MB,1GiB; not %q", text)
}

// ShortBytes writes a size exactly, as ParseCapacity takes it, in the unit that needs the fewest digits.
func ShortBytes(n int) string {
	best := strconv.Itoa(n) + "B"
	decimal, binary := 1, 1
	for _, prefix := range []string{"K", "M", "G", "T", "P"} {
		decimal, binary = decimal*1000, binary*1024
		if n >= decimal && n%(decimal/100) == 0 {
			best = strconv.FormatFloat(float64(n)/float64(decimal), 'f', -1, 64) + prefix + "B"
		}
		if text := strconv.Itoa(n/binary) + prefix + "iB"; n >= binary && n%binary == 0 && len(text) < len(best) {
			best = text
		}
	}
	return best
}

// ParseDuration takes 1h30m, 7d or 5分钟; a plain number is seconds.
func ParseDuration(text string) (time.Duration, error) {
	if d, err := time.ParseDuration(strings.TrimSpace(text)); err == nil {
		return d, nil
	}
	seconds, err := typed.Number(text, typed.Seconds)
	return time.Duration(math.Round(min(seconds, 2*MaxTTL.Seconds()) * float64(time.Second))), err
}

// ShortDuration writes 1h for 1h0m0s, and leaves out fractions of a second past a minute.
func ShortDuration(d time.Duration) string {
	if d < time.Minute {
		return d.String()
	}
	return strings.NewReplacer("h0m0s", "h", "m0s", "m").Replace(d.Round(time.Second).String())
}
