package wire

import (
	"net"
	"unsafe"

	"golang.org/x/sys/unix"
)

// direct writes to a socket without waiting for it. It keeps the descriptor, as
// the way to it through the net package is several misses of the cache, so it must
// not be used once the socket has been closed.
type direct struct {
	fd     uintptr
	usable bool
}

func directTo(conn net.Conn) (d direct) {
	if socket, ok := conn.(*net.TCPConn); ok {
		if raw, err := socket.SyscallConn(); err == nil {
			_ = raw.Control(func(fd uintptr) { d = direct{fd, true} }) // without it, all goes by the backlog
		}
	}
	return d
}

// write returns how much of the data the system took. The backlog's writer meets any error again.
func (d direct) write(data []byte) int {
	if !d.usable {
		return 0
	}
	// The call cannot block, so the scheduler need not be told of it.
	n, _, failed := unix.RawSyscall6(unix.SYS_SENDTO, d.fd, uintptr(unsafe.Pointer(&data[0])), uintptr(len(data)), unix.MSG_DONTWAIT|unix.MSG_NOSIGNAL, 0, 0)
	if failed != 0 {
		return 0
	}
	return int(n)
}
