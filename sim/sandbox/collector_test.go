package sandbox

import "cachelab/sim/ballast"

func init() { ballast.KeepForTests() }
