//go:build !unix

package server

import "net"

// writeNow writes nothing on this system, so everything goes by the backlog.
func writeNow(net.Conn, []byte) int { return 0 }
