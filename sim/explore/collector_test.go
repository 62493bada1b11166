package explore

import "cachelab/sim/ballast"

func init() { ballast.KeepForTests() }
