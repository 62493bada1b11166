package localredis

import (
	"os/exec"
	"syscall"
)

// endWithParent has the system end a server even if this program is killed.
func endWithParent(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
}
