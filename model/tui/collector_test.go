package tui

import "cachelab/sim/ballast"

func init() { ballast.KeepForTests() }
