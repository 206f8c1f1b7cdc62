//go:build !unix

package server

import "net"

// writerWithoutWaiting returns the writeNow of an [outbox]. Here, everything goes by the backlog.
func writerWithoutWaiting(net.Conn) func([]byte) int { return func([]byte) int { return 0 } }
