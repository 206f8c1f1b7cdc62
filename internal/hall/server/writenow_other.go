//go:build unix && (!linux || 386)

package server

import "syscall"

// writeNow returns how much of some data a socket took.
func writeNow(fd uintptr, data []byte) int {
	written, _ := syscall.Write(int(fd), data)
	return max(written, 0)
}
