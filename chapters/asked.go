package chapters

import (
	"context"
	"errors"
	"math"
	"slices"

	"cachelab/sim/lang"
	"cachelab/sim/scenario"
)

// AnswerKind is how a question is answered.
type AnswerKind int

const (
	OneChoice AnswerKind = iota
	SeveralChoices
	InOrder
	Typed
)

// Asked is a question with its settings drawn, its runs made and its answer known.
type Asked struct {
	*Question
	Kind      AnswerKind
	Text, Why lang.Text
	Options   []Choice // as written, which for InOrder is the answer
	Number    Number
	Watch     *ReadyStep // nil if nothing plays
	Measured  bool       // a run gave the answer

	Unstated []scenario.Setting // those of that run which the text leaves out
}

// Choice is an option of a question.
type Choice struct {
	Text, Why lang.Text
	Right     bool
}

// Number is an answer to be typed.
type Number struct {
	Value, Within float64
	Factor        float64 // if set, an answer may be this many times too large or too small
	Unit          string
}

// Accepts also takes the value as it is shown, which is rounded.
func (n Number) Accepts(typed float64) bool {
	if n.Factor > 0 && n.Value/n.Factor <= typed && typed <= n.Value*n.Factor {
		return true
	}
	return math.Abs(typed-n.Value) <= n.Within+1e-9*math.Abs(n.Value) ||
		n.Value != math.Trunc(n.Value) && lang.Number(typed) == lang.Number(n.Value)
}

// Ask makes one of the question's outcomes. It fails rather than ask something false.
func (q *Question) Ask(ctx context.Context, outcome int) (*Asked, error) {
	d, err := q.draft(outcome)
	if err != nil {
		return nil, err
	}
	asked, step := &Asked{Question: q, Kind: d.kind, Number: d.number, Measured: d.of != nil, Unstated: d.unstated}, d.lesson.Steps[0]
	var e evidence
	if step.Run != nil {
		lab := NewLab(d.lesson)
		lab.Unwatched = !d.watched
		readySteps, problems := lab.Check(ctx)
		if len(problems) > 0 {
			return nil, errors.Join(problems...)
		}
		if e = readySteps[0].evidence(); d.watched {
			asked.Watch = readySteps[0]
		}
	}
	asked.Text, asked.Why = step.Text.fill(e, "**"), d.why.fill(e, "**")
	if d.of != nil {
		if asked.Number.Value = d.of.value(e); math.IsNaN(asked.Number.Value) || math.IsInf(asked.Number.Value, 0) {
			return nil, q.Pos.Errorf("%s divides by zero", d.of.written)
		}
	}
	asked.Number.Within += math.Abs(asked.Number.Value) * d.percent / 100
	return asked, asked.fillOptions(d, e)
}

func (a *Asked) fillOptions(d *draft, e evidence) error {
	rights := 0
	for _, option := range d.options {
		choice := Choice{option.text.fill(e, ""), option.why.fill(e, ""), option.right || d.of != nil && option.is.Contains(a.Number.Value)}
		if slices.ContainsFunc(a.Options, func(other Choice) bool { return other.Text.EN == choice.Text.EN || other.Text.ZH == choice.Text.ZH }) {
			return a.Pos.Errorf("two options both read %q", choice.Text)
		}
		if choice.Right && d.of != nil {
			choice.Why, rights = lang.Text{}, rights+1 // it is written for when the option is wrong
		}
		a.Options = append(a.Options, choice)
	}
	if d.of != nil && a.Kind == OneChoice && rights != 1 {
		return a.Pos.Errorf("%s is %s, which fits %d options; exactly one must fit", d.of.written, lang.Number(a.Number.Value), rights)
	}
	return nil
}

// checkedOutcomes is how many of a generated question's outcomes Check tries.
const checkedOutcomes = 12

// Check asks the question in several of its ways, the first and the last among them.
func (q *Question) Check(ctx context.Context) (all []*Asked, err error) {
	n := min(q.Outcomes(), checkedOutcomes)
	for i := range n {
		outcome := i * (q.Outcomes() - 1) / max(n-1, 1)
		asked, err := q.Ask(ctx, outcome)
		if err != nil {
			for _, o := range q.drawn(outcome) {
				err = errors.Join(err, q.Pos.Errorf("that was with %s drawn as %s", o.Path, o.Value))
			}
			return nil, err
		}
		all = append(all, asked)
	}
	if n > 1 && !slices.ContainsFunc(all, all[0].differs) {
		return all, q.Pos.Errorf("every draw has the same answer, so it can be memorised; draw something that changes it")
	}
	return all, nil
}

// differs says that the other's answer would be wrong here.
func (a *Asked) differs(other *Asked) bool {
	if a.Kind == Typed {
		return !a.Number.Accepts(other.Number.Value)
	}
	return !slices.EqualFunc(a.Options, other.Options, func(x, y Choice) bool { return x.Right == y.Right && (!x.Right || x.Text == y.Text) })
}
