package scene

import "cachelab/sim/ballast"

func init() { ballast.KeepForTests() }
