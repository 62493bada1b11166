package chapters

import (
	"cachelab/sim/lang"
	"cachelab/sim/scenario"
	"cachelab/sim/yamldoc"
)

// withSumsDone turns a question on figures into a plain one: its draws set the figures, and nothing is run.
func withSumsDone(v yamldoc.Value, drawn []scenario.Override) yamldoc.Value {
	for _, key := range []string{"scenario", "runs", "expect", "watch", "options", "order"} {
		if v.Get(key).Present() {
			v.Get(key).Fail("does not go with figures, where the answer is a number that is worked out")
		}
	}
	f := newFigures()
	for _, o := range drawn {
		if !figureName.MatchString(o.Path) {
			v.Get("draw").Fail("a figure needs a name of its own, in lower-case letters, digits and _")
		}
		value, _ := f.number(v.Get("draw").As(o.Value))
		f.add(o.Path, value)
	}
	f.decode(v.Get("figures"))

	done := v.Node().Without("draw")
	put := func(path, text string) {
		if changed, err := done.With(path, yamldoc.Scalar(v.Pos(), text)); err == nil { // or its reader says what is wrong
			done = changed
		}
	}
	text, _ := f.say(v)
	why := f.text(v.Need("why"))
	for _, l := range lang.All {
		put(string(l), text.In(l))
		put("why."+string(l), why.In(l))
	}
	answer, _ := f.number(v.Need("number").Need("is"))
	put("number.is", plainNumber(answer))
	return v.As(done)
}
