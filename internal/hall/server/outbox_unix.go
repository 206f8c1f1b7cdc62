//go:build unix

package server

import (
	"net"
	"syscall"
)

// A quickWriter writes what the system will take at once. Package net has no such
// write: when the system's buffer is full, its Write waits for room.
type quickWriter struct {
	socket syscall.RawConn
	// send writes data and sets written. It is made once, so that a write allocates nothing.
	send    func(fd uintptr)
	data    []byte
	written int
}

func (w *quickWriter) open(conn net.Conn) {
	if tcp, ok := conn.(*net.TCPConn); ok {
		w.socket, _ = tcp.SyscallConn() // it fails only for a nil connection
	}
	w.send = func(fd uintptr) { w.written = writeNow(fd, w.data) }
}

// write returns how much of the data the system took. After an error that is none,
// and writing the backlog will meet the error again.
func (w *quickWriter) write(data []byte) int {
	if w.socket == nil {
		return 0
	}
	w.data = data
	w.written = 0
	_ = w.socket.Control(w.send)
	w.data = nil
	return w.written
}
