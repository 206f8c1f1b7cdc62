package wire

import (
	"net"
	"syscall"
	"unsafe"
)

// direct writes to a socket without waiting for it.
type direct struct {
	raw syscall.RawConn
	// attempt, with the fields that it works on, is made once to spare each write an allocation.
	attempt func(fd uintptr) bool
	data    []byte
	written int
}

func (d *direct) open(conn net.Conn) {
	if socket, ok := conn.(*net.TCPConn); ok {
		d.raw, _ = socket.SyscallConn() // without it, all goes by the backlog
	}
	d.attempt = func(fd uintptr) bool {
		// The socket cannot block, and not telling the scheduler saves a sixth of a frame's cost.
		if n, _, failed := syscall.RawSyscall(syscall.SYS_WRITE, fd, uintptr(unsafe.Pointer(&d.data[0])), uintptr(len(d.data))); failed == 0 {
			d.written = int(n)
		}
		return true
	}
}

// write returns how much of the data the system took.
func (d *direct) write(data []byte) int {
	if d.data, d.written = data, 0; d.raw != nil {
		_ = d.raw.Write(d.attempt) // the backlog's writer meets any error again
	}
	d.data = nil
	return d.written
}
