package stage

import "cachelab/sim/ballast"

func init() { ballast.KeepForTests() }
