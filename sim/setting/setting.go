// Package setting is how a scenario or a rig declares what can be set. One
// statement reads a key into its field, and says all that there is to know of it:
//
//	c.TTL = o.Duration("ttl", time.Minute, time.Millisecond, time.Hour, "5s", "60s").
//		Label("TTL", "存活时间").Help("How long a row stays", "数据存多久")
//
// Those are its key, default, least and most, and some values worth trying. Files,
// --set, changes in mid-run, the settings panel and completion all go by that.
package setting

import (
	"slices"

	"cachelab/sim/lang"
)

// Setting is one declared value, as it would be written.
type Setting struct {
	Path    string
	Value   string
	Choices []string  // some values worth trying
	Label   lang.Text // a few plain words that can stand for the path
	Help    lang.Text
	Group   lang.Text            // the heading that the panel lists it under
	Words   map[string]lang.Text // for those of its values that are not plain as they are
	Unit    string               // of a plain number, as sim/typed names it
	Fixed   bool                 // it cannot change in mid-run
	Hidden  bool                 // it decides nothing in this run, so the panel leaves it out
	Needs   []string             // if it has no effect as things stand, what else would give it one: any of these
}

var switchWords = map[string]lang.Text{On: {EN: "on", ZH: "开"}, Off: {EN: "off", ZH: "关"}}

// Said is its value in plain words.
func (s Setting) Said() lang.Text {
	if words, ok := s.Words[s.Value]; ok {
		return words
	} else if words, ok := switchWords[s.Value]; ok {
		return words
	}
	return lang.Same(s.Value)
}

// Neighbour is the next choice, or with -1 the previous, going round.
func (s Setting) Neighbour(by int) string {
	i, n := slices.Index(s.Choices, s.Value), len(s.Choices)
	if by > 0 {
		return s.Choices[(i+1)%n]
	}
	return s.Choices[(max(i, 0)+n-1)%n]
}

// Declaration is a setting that has been read. Help ends it, and gives the value.
type Declaration[T any] struct {
	setting *Setting
	value   T
}

// Fixed is for a setting that decides what there is at the start of a run.
func (d Declaration[T]) Fixed() Declaration[T] {
	d.setting.Fixed = true
	return d
}

// Needs is for a setting that matters only beside another. Whoever writes it without is
// warned, and told of the partners, any of which would do: "db.pool", or "scheme: ring".
func (d Declaration[T]) Needs(met bool, partners ...string) Declaration[T] {
	if !met && d.setting.Needs == nil {
		d.setting.Needs = partners
	}
	return d
}

// ShownIf is Needs for a setting that the panel then leaves out.
func (d Declaration[T]) ShownIf(matters bool, partners ...string) Declaration[T] {
	d.setting.Hidden = d.setting.Hidden || !matters
	return d.Needs(matters, partners...)
}

// In gives a plain number a unit, so that a learner may type 50% or 2KB for it.
func (d Declaration[T]) In(unit string) Declaration[T] {
	d.setting.Unit = unit
	return d
}

// Means gives one of its values in plain words.
func (d Declaration[T]) Means(value, en, zh string) Declaration[T] {
	if d.setting.Words == nil {
		d.setting.Words = map[string]lang.Text{}
	}
	d.setting.Words[value] = lang.Text{EN: en, ZH: zh}
	return d
}

func (d Declaration[T]) Label(en, zh string) Declaration[T] {
	d.setting.Label = lang.Text{EN: en, ZH: zh}
	return d
}

func (d Declaration[T]) Help(en, zh string) T {
	d.setting.Help = lang.Text{EN: en, ZH: zh}
	return d.value
}
