// Package ballast has garbage collected less often while the heap is small. A ballast is never
// touched, so it takes no memory itself, and it lets as much more garbage gather between collections.
package ballast

import (
	"os"
	"slices"
	"strings"
)

var ballast []byte

// Keep holds one of at least some megabytes, from now on.
func Keep(megabytes int) {
	if len(ballast) < megabytes<<20 {
		ballast = make([]byte, megabytes<<20)
	}
}

// KeepForTests is for those that make much garbage. Benchmarks keep the collector that the program has.
func KeepForTests() {
	benchmarking := slices.ContainsFunc(os.Args, func(arg string) bool { return strings.HasPrefix(arg, "-test.bench") })
	if !benchmarking {
		Keep(256)
	}
}
