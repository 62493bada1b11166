package tui

import "testing"

func TestAChangeThatCanDoNothingSaysSo(t *testing.T) {
	const caution = "Find keys with: has no effect without"
	for _, l := range []*learner{open(t, "two-levels"), inSandbox(t)} {
		l.press("t").choose("cache.pattern_delete").sees("!" + caution)
		l.press("right").sees(caution)
		l.press("left").sees("!" + caution)
	}
}
