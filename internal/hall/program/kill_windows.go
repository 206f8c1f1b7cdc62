package program

import (
	"os/exec"
	"strconv"
)

// killWithItsChildren makes cancelling end a process's whole tree.
func killWithItsChildren(process *exec.Cmd) {
	process.Cancel = func() error {
		_ = exec.Command("taskkill", "/T", "/F", "/PID", strconv.Itoa(process.Process.Pid)).Run()
		return process.Process.Kill()
	}
}
