//go:build unix

package server

import (
	"net"
	"syscall"
)

// writerWithoutWaiting returns the writeNow of an [outbox].
func writerWithoutWaiting(conn net.Conn) func([]byte) int {
	tcp, ok := conn.(*net.TCPConn)
	if !ok {
		return func([]byte) int { return 0 }
	}
	raw, _ := tcp.SyscallConn() // fails only for a nil connection
	return func(data []byte) int {
		written := 0
		// The backlog's goroutine will meet any error again.
		_ = raw.Write(func(fd uintptr) (done bool) {
			written, _ = syscall.Write(int(fd), data)
			return true
		})
		return max(written, 0)
	}
}
