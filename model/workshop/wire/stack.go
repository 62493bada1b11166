package wire

import (
	"strconv"
	"strings"
)

// InTrace is the innermost line of the learner's in a stack trace, where each function has its place on the
// next line. A trace is indented when it is part of a panic's value, as singleflight makes it.
func InTrace(trace string) Place {
	function := ""
	for line := range strings.SplitSeq(trace, "\n") {
		if IsLearners(function) {
			if at, found := placeIn(line); found {
				return at
			}
		}
		function = strings.TrimPrefix(strings.TrimLeft(line, "\t"), "created by ")
	}
	return Place{}
}

// placeIn reads a line such as "\t/shop/cache.go:12 +0x1d".
func placeIn(line string) (at Place, found bool) {
	colon := strings.LastIndexByte(line, ':')
	if !strings.HasPrefix(line, "\t") || colon < 0 {
		return Place{}, false
	}
	digits, _, _ := strings.Cut(line[colon+1:], " +0x")
	number, err := strconv.Atoi(digits)
	return Place{strings.TrimLeft(line[:colon], "\t"), number}, err == nil
}

// Inside is where the app's own packages go in a learner's module.
const Inside = "workshop/cachelab/"

// IsLearners takes a function's full name.
func IsLearners(function string) bool {
	return strings.HasPrefix(function, "workshop/") && !strings.HasPrefix(function, Inside)
}
