// Package freeport finds a port for a test's server that cannot pick its own, or must come back on the same one.
package freeport

import (
	"context"
	"fmt"
	"math/rand/v2"
	"net"
	"sync/atomic"
)

// Systems assign ports from 32768 up to any program that connects, or listens on port 0.
// One of those could be taken while the server is starting, or is down, so these are lower.
const (
	lowest = 20000
	count  = 10000
)

var (
	// Each process starts somewhere else, so that packages tested together keep apart.
	offset = rand.IntN(count)
	tried  atomic.Int64
)

// Next returns a port of 127.0.0.1 that nothing listens on, and that it has not returned lately.
func Next(ctx context.Context) (int, error) {
	var err error
	for range 100 {
		port := lowest + (offset+int(tried.Add(1)))%count
		var listener net.Listener
		listener, err = new(net.ListenConfig).Listen(ctx, "tcp", fmt.Sprint("127.0.0.1:", port))
		if err == nil {
			return port, listener.Close()
		}
	}
	return 0, fmt.Errorf("found no free port: %w", err)
}
