package server

import (
	"net"
	"sync"
	"time"
)

// An outbox is a connection whose writes never wait. What the system cannot take at
// once is kept, and a goroutine writes it as the client reads.
//
// It lets one goroutine send a frame to each of many clients. The WebSocket library's
// own queue would start a goroutine for every frame; docs/performance.md has the cost.
type outbox struct {
	net.Conn
	// timeout is how long the client may leave something unread.
	timeout time.Duration

	mu      sync.Mutex
	backlog []byte
	// drained is nil unless there is a backlog, and is closed when that has gone.
	drained chan struct{}
}

// Write implements [io.Writer]. If the client has gone, reading from it says so.
func (o *outbox) Write(data []byte) (int, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	written := 0
	if o.drained == nil {
		written = writeNow(o.Conn, data)
		if written == len(data) {
			return written, nil
		}
		o.drained = make(chan struct{})
		go o.drain()
	}
	o.backlog = append(o.backlog, data[written:]...)
	return len(data), nil
}

func (o *outbox) drain() {
	for data := o.takeBacklog(); data != nil; data = o.takeBacklog() {
		_ = o.SetWriteDeadline(time.Now().Add(o.timeout)) // if this fails, so does the write
		if _, err := o.Conn.Write(data); err != nil {
			_ = o.Conn.Close()
		}
		_ = o.SetWriteDeadline(time.Time{})
	}
}

// takeBacklog returns nil, and ends the backlog, once all of it has been taken.
func (o *outbox) takeBacklog() []byte {
	o.mu.Lock()
	defer o.mu.Unlock()
	data := o.backlog
	o.backlog = nil
	if data == nil {
		close(o.drained)
		o.drained = nil
	}
	return data
}

// behind returns nil if the system has taken everything. Otherwise it returns a channel
// that is closed when it has, or when the client is dropped.
func (o *outbox) behind() <-chan struct{} {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.drained
}

// Close gives a client that is behind a moment to take the rest, which ends with why it is closed.
func (o *outbox) Close() error {
	if drained := o.behind(); drained != nil {
		select {
		case <-drained:
		case <-time.After(closeTimeout):
		}
	}
	return o.Conn.Close()
}
