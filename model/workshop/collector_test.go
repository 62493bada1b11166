package workshop

import "cachelab/sim/ballast"

func init() { ballast.KeepForTests() }
