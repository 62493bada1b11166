package chapters

import (
	"math"
	"regexp"
	"slices"
	"strings"

	"cachelab/sim/lang"
	"cachelab/sim/yamldoc"
)

// figures are named numbers, each given or worked out from those before it.
type figures struct {
	names  []string
	values map[string]float64
	from   map[string][]string // the names in its sum
}

const mostFigures = 100

var figureName = regexp.MustCompile(`^[a-z][a-z0-9_]{0,39}$`)

func newFigures() *figures {
	return &figures{values: map[string]float64{}, from: map[string][]string{}}
}

func (f *figures) add(name string, value float64) {
	f.names = append(f.names, name)
	f.values[name] = value
}

func (f *figures) decode(v yamldoc.Value) {
	for name, written := range v.Entries() {
		if !figureName.MatchString(name) || slices.Contains(f.names, name) {
			written.Fail("a figure needs a name of its own, in lower-case letters, digits and _")
		} else if len(f.names) == mostFigures {
			written.Fail("is past the limit of %d figures", mostFigures)
			return
		}
		value, from := f.number(written)
		f.add(name, value)
		f.from[name] = from
	}
}

func (f *figures) lookUp(name string) string { return plainNumber(f.values[name]) }

// number works out a sum, and lists the figures in it.
func (f *figures) number(v yamldoc.Value) (value float64, from []string) {
	s := decodeSum(v, f.names)
	value, err := s.value(f.lookUp)
	v.Report(err)
	return value, s.names
}

// behind is some figures, and all that they are worked out from.
func (f *figures) behind(names []string) []string {
	all := slices.Clone(names)
	for _, name := range slices.Backward(f.names) {
		if slices.Contains(all, name) {
			all = append(all, f.from[name]...)
		}
	}
	return all
}

// A Chinese multiple is a word, so no space comes between it and the next.
var afterMultiple = regexp.MustCompile(`(\d [万亿]\**) (\p{Han})`)

// say fills in a text's {{sums}}, and lists the figures in them.
func (f *figures) say(v yamldoc.Value) (text lang.Text, quoted []string) {
	written := bothLanguages(v)
	text = lang.Each(func(l lang.Lang) string {
		at := v.Get(string(l))
		filled := placeholder.ReplaceAllStringFunc(written.In(l), func(slot string) string {
			value, from := f.number(at.As(yamldoc.Scalar(at.Pos(), strings.Trim(slot, "{}"))))
			quoted = append(quoted, from...)
			return Spoken(value).In(l)
		})
		if strings.Contains(filled, "{{") {
			at.Fail("a {{ has no }} to close it")
		}
		return afterMultiple.ReplaceAllString(filled, "$1$2")
	})
	return text, quoted
}

// text is say for a value that is only a text, or is left out.
func (f *figures) text(v yamldoc.Value) lang.Text {
	if !v.Present() {
		return lang.Text{}
	}
	text, _ := f.say(v.Only("en", "zh"))
	return text
}

// Spoken is a number to three figures, as people say it: 2.5 million, or 250 万.
func Spoken(n float64) lang.Text {
	if size := math.Abs(n); size >= 1e4 {
		unit := math.Pow(10, math.Floor(math.Log10(size))-2)
		n = math.Round(n/unit) * unit
	}
	text := lang.Same(lang.Number(n))
	switch size := math.Abs(n); {
	case size >= 1e9:
		text.EN = lang.Number(n/1e9) + " billion"
	case size >= 1e6:
		text.EN = lang.Number(n/1e6) + " million"
	}
	switch size := math.Abs(n); {
	case size >= 1e8:
		text.ZH = strings.ReplaceAll(lang.Number(n/1e8), ",", "") + " 亿"
	case size >= 1e4:
		text.ZH = strings.ReplaceAll(lang.Number(n/1e4), ",", "") + " 万"
	}
	return text
}
