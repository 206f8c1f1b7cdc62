package e2e

import (
	"os/exec"
	"syscall"
)

// sharedMemoryIsSmall reports whether Chromium could fill /dev/shm, and crash. Docker gives it only 64 MB.
func sharedMemoryIsSmall() bool {
	const enough = 2 << 30
	var room syscall.Statfs_t
	err := syscall.Statfs("/dev/shm", &room)
	return err != nil || room.Bavail*uint64(room.Bsize) < enough
}

// endWithTheTests has the system end a process when this one ends, even if that is by a time-out.
func endWithTheTests(process *exec.Cmd) {
	if process.SysProcAttr == nil {
		process.SysProcAttr = new(syscall.SysProcAttr)
	}
	process.SysProcAttr.Pdeathsig = syscall.SIGTERM
}
