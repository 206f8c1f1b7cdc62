package server

import (
	"fmt"
	"net"
	"net/http"
	"sync"
	"sync/atomic"

	"gamehall/internal/hall/match"
)

// connections keep the process from running out of file descriptors, after which it
// could answer nobody.
type connections struct {
	// limit is on the sockets and long polls together.
	limit int
	// plain counts the HTTP connections that are not sockets.
	plain atomic.Int64

	mu sync.Mutex
	// held counts the sockets and long polls, and watching those of them that have no seat.
	held, watching int
}

// DefaultMaxSockets returns a limit that leaves a third of this process's file
// descriptors to plain requests, and some to the store.
func DefaultMaxSockets() int {
	const most, forTheStore = 20_000, 50
	return max(min(most, (openFileLimit()-forTheStore)*2/3), 1)
}

// hold takes a place for a socket or a long poll. A quarter of the places are only for players.
func (c *connections) hold(seated bool) (release func(), err error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.held >= c.limit {
		return nil, fmt.Errorf("%w of %d sockets", match.ErrFull, c.limit)
	}
	if mostWatching := c.limit - c.limit/4; !seated && c.watching >= mostWatching {
		return nil, fmt.Errorf("%w of %d spectators", match.ErrFull, mostWatching)
	}
	c.add(1, seated)
	return func() {
		c.mu.Lock()
		defer c.mu.Unlock()
		c.add(-1, seated)
	}, nil
}

func (c *connections) add(change int, seated bool) {
	c.held += change
	if !seated {
		c.watching += change
	}
}

// countPlain is an [http.Server.ConnState].
func (c *connections) countPlain(_ net.Conn, state http.ConnState) {
	switch state {
	case http.StateNew:
		c.plain.Add(1)
	case http.StateHijacked, http.StateClosed:
		c.plain.Add(-1)
	case http.StateActive, http.StateIdle:
	}
}

// crowded reports whether a plain connection should close after its answer. A
// browser would otherwise keep up to six open.
func (c *connections) crowded() bool {
	const alwaysRoomFor = 16
	return int(c.plain.Load()) > max(c.limit/4, alwaysRoomFor)
}
