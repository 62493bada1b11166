package setting

import (
	"math"
	"slices"
	"strconv"
	"time"

	"cachelab/sim/yamldoc"
)

// How a switch is written.
const Off, On = "off", "on"

func (o *Options) Bool(key string, fallback bool) Declaration[bool] {
	return Custom(o, key, func(v yamldoc.Value) (bool, string) {
		if v.Bool(fallback) {
			return true, On
		}
		return false, Off
	}, Off, On)
}

func (o *Options) Int(key string, fallback, low, high int, choices ...string) Declaration[int] {
	return Whole(o, key, fallback, low, high, choices...)
}

// Whole is Int for any type of whole number.
func Whole[N int | int64 | uint](o *Options, key string, fallback, low, high N, choices ...string) Declaration[N] {
	return Custom(o, key, func(v yamldoc.Value) (N, string) {
		n := v.Int(int64(fallback), int64(low), int64(high))
		return N(n), strconv.FormatInt(n, 10)
	}, choices...)
}

func (o *Options) Float(key string, fallback, low, high float64, choices ...string) Declaration[float64] {
	return Custom(o, key, func(v yamldoc.Value) (float64, string) {
		n := v.Float(fallback, low, high)
		return n, strconv.FormatFloat(n, 'f', -1, 64)
	}, choices...)
}

func (o *Options) Duration(key string, fallback, low, high time.Duration, choices ...string) Declaration[time.Duration] {
	return Custom(o, key, func(v yamldoc.Value) (time.Duration, string) {
		d := v.Duration(fallback, low, high)
		return d, yamldoc.FormatDuration(d)
	}, choices...)
}

// IntOrOff reads off as 0, and writes 0 as off if that is among the choices.
func (o *Options) IntOrOff(key string, fallback, high int, choices ...string) Declaration[int] {
	return Custom(o, key, func(v yamldoc.Value) (n int, written string) {
		if !v.IsOff() {
			n = int(v.Int(int64(fallback), 0, int64(high)))
		}
		if n == 0 && slices.Contains(choices, Off) {
			return 0, Off
		}
		return n, strconv.Itoa(n)
	}, choices...)
}

// DurationOrOff is off by default, which is 0.
func (o *Options) DurationOrOff(key string, high time.Duration, choices ...string) Declaration[time.Duration] {
	return Custom(o, key, func(v yamldoc.Value) (time.Duration, string) { return ReadDurationOrOff(v, high) }, choices...)
}

// ReadDurationOrOff is how DurationOrOff reads a value.
func ReadDurationOrOff(v yamldoc.Value, high time.Duration) (d time.Duration, written string) {
	if !v.IsOff() {
		d = v.Duration(0, 0, high)
	}
	if d == 0 {
		return 0, Off
	}
	return d, yamldoc.FormatDuration(d)
}

// OneOf defaults to the first word.
func (o *Options) OneOf(key string, words ...string) Declaration[string] {
	return Word(o, key, words[0], words...)
}

// Word is OneOf for any type of word, and any default.
func Word[W ~string](o *Options, key string, fallback W, words ...W) Declaration[W] {
	choices := make([]string, len(words))
	for i, word := range words {
		choices[i] = string(word)
	}
	return Custom(o, key, func(v yamldoc.Value) (W, string) {
		word := v.OneOf(string(fallback), choices...)
		return W(word), word
	}, choices...)
}

// Seed declares the one setting that scenarios and rigs have in common.
func (o *Options) Seed() uint64 {
	return uint64(o.OwnSeed().Help("Decides every random choice; one seed gives one run", "随机种子；种子相同，结果就相同"))
}

// OwnSeed is Seed for a rig that has more to say of it.
func (o *Options) OwnSeed() Declaration[int64] {
	return Whole[int64](o, "seed", 1, math.MinInt64, math.MaxInt64, "1", "2", "3", "4", "5").Fixed().Label("Random seed", "随机种子")
}
