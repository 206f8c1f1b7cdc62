// Package wire is the server's end of a WebSocket. Sending never waits, so one
// goroutine can send a frame to thousands; and an idle one holds no big buffer.
package wire

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"io"
	"math"
	"net"
	"net/http"
	"strings"
	"sync"
	"time"

	"github.com/gobwas/ws"

	"gamehall/internal/scribe"
)

// farewell is how long a client may take to answer the closing handshake.
const farewell = time.Second

// A Conn is safe for concurrent use.
type Conn struct {
	conn net.Conn
	// early is what the client sent before the handshake was answered.
	early    []byte
	patience time.Duration

	mu     sync.Mutex
	direct direct
	// backlog is what the system would not take at once. While a goroutine is writing it, drained is not nil.
	backlog []byte
	drained chan struct{}
	waiter  Waiter
	closing bool
}

// Accept answers a handshake, well or badly. The handler may then return. A client
// that leaves a message unread for longer than patience is dropped.
func Accept(w http.ResponseWriter, r *http.Request, patience time.Duration) (*Conn, error) {
	conn, buffers, _, err := ws.HTTPUpgrader{Timeout: patience}.Upgrade(r, w)
	if err != nil {
		if conn != nil {
			_ = conn.Close() // the handshake's error says more
		}
		return nil, err
	}
	early, _ := buffers.Peek(buffers.Reader.Buffered()) // what is buffered can be read
	return &Conn{conn: conn, direct: directTo(conn), early: bytes.Clone(early), patience: patience}, nil
}

// cut closes the socket, which ends [Conn.Listen]. Nothing else may, as direct must not outlive it.
func (c *Conn) cut() {
	c.mu.Lock()
	c.backlog, c.closing = nil, true
	c.mu.Unlock()
	_ = c.conn.Close() // it may have been cut already
}

func (c *Conn) source() io.Reader {
	const usualMessage = 128
	return bufio.NewReaderSize(io.MultiReader(bytes.NewReader(c.early), c.conn), usualMessage)
}

var scribes = sync.Pool{New: func() any { return new(scribe.Scribe) }}

// A Message writes itself as JSON.
type Message interface{ Write(*scribe.Scribe) }

// Send sends a message, unless it cannot be written.
func (c *Conn) Send(m Message) error { return c.send(ws.OpText, m) }

func (c *Conn) send(kind ws.OpCode, m Message) error {
	const headerRoom = 10
	to := scribes.Get().(*scribe.Scribe)
	defer scribes.Put(to)
	*to = scribe.Scribe{Bytes: append(to.Bytes[:0], make([]byte, headerRoom)...)}
	if m.Write(to); to.Err != nil {
		return to.Err
	}
	// The header goes just before the payload, so that one write sends both.
	var room [headerRoom]byte
	header := appendHeader(room[:0], kind, len(to.Bytes)-headerRoom)
	frame := to.Bytes[headerRoom-len(header):]
	copy(frame, header)
	c.write(frame, kind == ws.OpClose)
	return nil
}

// appendHeader starts an unfragmented frame from a server (RFC 6455, section 5.2).
func appendHeader(b []byte, kind ws.OpCode, length int) []byte {
	const final, twoBytes, eightBytes = 0x80, 126, 127
	switch b = append(b, final|byte(kind)); {
	case length < twoBytes:
		return append(b, byte(length))
	case length <= math.MaxUint16:
		return binary.BigEndian.AppendUint16(append(b, twoBytes), uint16(length))
	default:
		return binary.BigEndian.AppendUint64(append(b, eightBytes), uint64(length))
	}
}

func (c *Conn) write(frame []byte, last bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.closing {
		return
	}
	if c.closing = last; c.drained == nil {
		if frame = frame[c.direct.write(frame):]; len(frame) == 0 {
			return
		}
		c.drained = make(chan struct{})
		go c.drain()
	}
	c.backlog = append(c.backlog, frame...)
}

func (c *Conn) drain() {
	c.mu.Lock()
	for len(c.backlog) > 0 {
		next := c.backlog
		c.backlog = nil
		c.mu.Unlock()
		_ = c.conn.SetWriteDeadline(time.Now().Add(c.patience)) // if it fails, so does the write
		if _, err := c.conn.Write(next); err != nil {
			c.cut()
		}
		c.mu.Lock()
	}
	close(c.drained)
	waiter := c.waiter
	c.drained, c.waiter = nil, nil
	if c.mu.Unlock(); waiter != nil {
		waiter.CaughtUp()
	}
}

// Flush waits until the system has taken all that was sent, or the client is dropped.
// A sender must call it or [Conn.Busy], or else a slow client could fill the memory.
func (c *Conn) Flush() {
	c.mu.Lock()
	drained := c.drained
	if c.mu.Unlock(); drained != nil {
		<-drained
	}
}

// A Waiter has held something back from a client that was behind.
type Waiter interface{ CaughtUp() }

// Busy reports whether the client is behind. If it is, the waiter is told when that ends.
func (c *Conn) Busy(waiter Waiter) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.drained != nil {
		c.waiter = waiter
	}
	return c.drained != nil
}

// Close starts the closing handshake, after which nothing is sent or heard, and
// [Conn.Listen] returns within a second. A long reason is cut.
func (c *Conn) Close(code ws.StatusCode, reason string) {
	const longestReason = 120
	reason = strings.ToValidUTF8(reason[:min(len(reason), longestReason)], "")
	c.sendControl(ws.OpClose, ws.NewCloseFrameBody(code, reason))
	_ = c.conn.SetReadDeadline(time.Now().Add(farewell)) // it may have gone already
}

// A control is the payload of a close or a pong, which is not JSON.
type control []byte

func (c control) Write(to *scribe.Scribe) { to.Bytes = append(to.Bytes, c...) }

func (c *Conn) sendControl(kind ws.OpCode, payload control) {
	_ = c.send(kind, payload) // it can always be written
}
