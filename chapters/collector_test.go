package chapters

import "cachelab/sim/ballast"

func init() { ballast.KeepForTests() }
