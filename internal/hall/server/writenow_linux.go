//go:build !386

package server

import (
	"syscall"
	"unsafe"
)

// writeNow returns how much of some data a socket took. The socket never blocks, so this does not
// tell the scheduler that it might, as any library's write would. docs/performance.md has the gain.
func writeNow(fd uintptr, data []byte) int {
	start := unsafe.Pointer(unsafe.SliceData(data))
	written, _, errno := syscall.RawSyscall6(syscall.SYS_SENDTO, fd, uintptr(start), uintptr(len(data)), syscall.MSG_NOSIGNAL, 0, 0)
	if errno != 0 {
		return 0
	}
	return int(written)
}
