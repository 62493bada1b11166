package rigs

import "cachelab/sim/ballast"

func init() { ballast.KeepForTests() }
