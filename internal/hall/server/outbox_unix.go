//go:build unix

package server

import (
	"net"
	"syscall"
)

// writeNow returns how much of some data the system took at once. Package net has no such
// write: when the system's buffer is full, its Write waits for room. After an error the
// answer is 0, and writing the backlog will meet the error again.
func writeNow(conn net.Conn, data []byte) (written int) {
	tcp, ok := conn.(*net.TCPConn)
	if !ok {
		return 0
	}
	socket, _ := tcp.SyscallConn() // it fails only for a nil connection
	_ = socket.Control(func(fd uintptr) { written, _ = syscall.Write(int(fd), data) })
	return max(written, 0)
}
