package code

import (
	"testing"

	"cachelab/sim"
)

func TestMainPathExists(t *testing.T) {
	for _, name := range mainPath {
		if len(sim.FunctionsBeside(name)[name].Body) == 0 {
			t.Errorf("there is no %s", name)
		}
	}
}
