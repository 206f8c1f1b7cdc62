//go:build unix

package process

import (
	"os/exec"
	"syscall"
)

// startWithItsChildren starts a process in a group of its own, and returns what ends the group.
func startWithItsChildren(process *exec.Cmd) (kill func(), err error) {
	if process.SysProcAttr == nil { // a sandbox has a group already
		process.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	}
	kill = func() {
		_ = syscall.Kill(-process.Process.Pid, syscall.SIGKILL) // there may be nothing left to end
	}
	return kill, process.Start()
}
