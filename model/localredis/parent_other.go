//go:build !linux

package localredis

import "os/exec"

// endWithParent can do nothing here: a server outlives this program if that is killed.
func endWithParent(*exec.Cmd) {}
