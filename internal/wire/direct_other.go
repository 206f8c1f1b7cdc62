//go:build !linux

package wire

import "net"

// direct writes nothing here, so all goes by the backlog, which costs a goroutine a message.
type direct struct{}

func directTo(net.Conn) direct { return direct{} }

func (direct) write([]byte) int { return 0 }
