package chapters

import (
	"slices"

	"cachelab/sim/lang"
	"cachelab/sim/typed"
	"cachelab/sim/yamldoc"
)

// Estimate is a sum to be done on the back of an envelope.
type Estimate struct {
	Item
	Label, Text lang.Text // a few words; the question
	Worked      lang.Text // the sum, step by step
	Value       float64
	Unit        string           // as sim/typed names it
	Needs       []*Clarification // those that give its figures

	measured *counterpart // nil if no trial measures it
}

// counterpart is how a trial measures what was estimated.
type counterpart struct {
	label lang.Text
	trial *DesignTrial
	is    sum
}

// closeEnough is the factor by which an estimate may be out.
const closeEnough = 2

var estimateUnits = []string{typed.Percent, "ms", typed.Seconds, "KB", "MB", "GB"}

func (b *Brief) decodeEstimate(v yamldoc.Value) *Estimate {
	v.Only("id", "label", "is", "unit", "worked", "measured", "en", "zh")
	e := &Estimate{
		Item: decodeItem(v), Label: b.figures.text(v.Need("label")), Worked: b.figures.text(v.Need("worked")),
		Unit: v.Get("unit").OneOf(typed.Count, estimateUnits...),
	}
	var given, from []string
	e.Text, given = b.figures.say(v)
	if e.Value, from = b.figures.number(v.Need("is")); e.Value <= 0 {
		v.Get("is").Fail("must come to more than 0")
	}
	needed := slices.DeleteFunc(b.figures.behind(from), func(name string) bool { return slices.Contains(given, name) })
	for _, q := range b.Questions {
		if slices.ContainsFunc(q.reveals, func(name string) bool { return slices.Contains(needed, name) }) {
			e.Needs = append(e.Needs, q)
			q.Matters = true
		}
	}
	if measured := v.Get("measured"); measured.Present() {
		e.measured = b.decodeCounterpart(measured.Only("trial", "is", "en", "zh"))
	}
	return e
}

func (b *Brief) decodeCounterpart(v yamldoc.Value) *counterpart {
	c := &counterpart{trial: b.Trial(v.Need("trial").OneOf("", idsOf(b.Trials)...))}
	c.label, _ = b.figures.say(v)
	if c.trial != nil && c.trial.Explored {
		v.Get("trial").Fail("is explored, so it measures nothing; name another trial")
	} else if c.trial != nil {
		c.is = decodeSum(v.Need("is"), slices.Concat(b.names(), c.trial.run.subject().Totals))
	}
	return c
}

// Unasked is the questions without which the learner can only guess.
func (e *Estimate) Unasked(asked []string) []*Clarification { return unasked(e.Needs, asked) }

// Read takes an answer as people type it, and gives it in the estimate's unit.
func (e *Estimate) Read(text string) (float64, error) { return typed.Number(text, e.Unit) }

// Accepts is within a factor of two.
func (e *Estimate) Accepts(answer float64) bool {
	return Number{Value: e.Value, Factor: closeEnough}.Accepts(answer)
}

// Say is a number with the estimate's unit.
func (e *Estimate) Say(n float64) lang.Text {
	unit := e.Unit
	if unit != typed.Count && unit != typed.Percent {
		unit = " " + unit
	}
	return lang.Each(func(l lang.Lang) string { return Spoken(n).In(l) + unit })
}
