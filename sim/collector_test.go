package sim_test

import "cachelab/sim/ballast"

func init() { ballast.KeepForTests() }
