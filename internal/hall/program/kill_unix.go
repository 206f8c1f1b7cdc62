//go:build unix

package program

import (
	"os/exec"
	"syscall"
)

// killWithItsChildren gives a process a group of its own, and makes cancelling end the group.
func killWithItsChildren(process *exec.Cmd) {
	process.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	process.Cancel = func() error { return syscall.Kill(-process.Process.Pid, syscall.SIGKILL) }
}
