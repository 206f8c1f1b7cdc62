//go:build !unix

package server

import "net"

// A quickWriter writes nothing on this system, so everything goes by the backlog.
type quickWriter struct{}

func (quickWriter) open(net.Conn) {}

func (quickWriter) write([]byte) int { return 0 }
