//go:build unix

package server

import (
	"net"
	"syscall"
)

// writerWithoutWaiting returns the writeNow of an [outbox]. Package net has no such
// write: when the system's buffer is full, its Write waits for room.
func writerWithoutWaiting(conn net.Conn) func([]byte) int {
	tcp, ok := conn.(*net.TCPConn)
	if !ok {
		return func([]byte) int { return 0 }
	}
	socket, _ := tcp.SyscallConn() // it fails only for a nil connection

	// These are made once, so that a write allocates nothing.
	var call struct {
		data    []byte
		written int
	}
	send := func(fd uintptr) {
		call.written, _ = syscall.SendmsgN(int(fd), call.data, nil, nil, 0)
	}
	return func(data []byte) int {
		call.data = data
		call.written = 0
		_ = socket.Control(send) // writing the backlog will meet any error again
		call.data = nil
		return call.written
	}
}
