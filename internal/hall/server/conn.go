package server

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/lxzan/gws"
	"golang.org/x/time/rate"
)

const (
	// MaxMessage is the limit on one message from a client.
	MaxMessage = 4 << 10
	// A message over maxRead is not read at all, so its sender gets a close code but no ERR.
	maxRead = 64 << 10

	defaultWriteTimeout = 10 * time.Second
	// closeTimeout is how long a client that is behind may take to accept the closing message.
	closeTimeout = time.Second
)

// The codes that a socket closes with.
const (
	closeTooBig       = 1009
	closeConnectAgain = 1012
	closeTryLater     = 1013
	// closeForGood tells our pages that connecting again cannot help.
	closeForGood = 4000
)

// A Conn is the server's end of a WebSocket, with the limits on what a client may send.
type Conn struct {
	server   *Server
	ws       *gws.Conn
	outbox   outbox
	messages chan []byte
	// onMessage is the task that is queued for each message.
	onMessage func()
	limiter   *rate.Limiter
	// limitWarning keeps a flood of events from getting a flood of errors.
	limitWarning rate.Sometimes

	// heardAt is how long after it opened the client last gave a sign of life.
	opened  time.Time
	heardAt atomic.Int64
	// asked and answered are the numbers of the last pings from [Conn.Ask].
	asked, answered atomic.Uint64
	pingTimer       atomic.Pointer[time.Timer]
	onPing          atomic.Pointer[func()]

	// ctx is done once the connection is closing.
	ctx    context.Context
	cancel context.CancelFunc
}

// An upgrader that knows a subprotocol refuses any client that does not offer it, so there are two.
var plainUpgrader, ownUpgrader = newUpgrader(), newUpgrader(ownProtocol)

func newUpgrader(protocols ...string) *gws.Upgrader {
	return gws.NewUpgrader(connEvents{}, &gws.ServerOption{ReadMaxPayloadSize: maxRead, CheckUtf8Enabled: true, SubProtocols: protocols})
}

// upgrade answers a handshake, whether it is good or bad.
func (s *Server) upgrade(w http.ResponseWriter, r *http.Request) (*Conn, error) {
	tcp, buffered, err := http.NewResponseController(w).Hijack()
	if err != nil {
		return nil, err
	}
	c := &Conn{
		server:       s,
		opened:       time.Now(),
		messages:     make(chan []byte, 1),
		limiter:      s.limits.forSocket(),
		limitWarning: rate.Sometimes{Interval: time.Second},
	}
	// A client's messages are short, and a small buffer keeps an idle socket small.
	const bufferSize = 256
	alreadyRead, _ := buffered.Peek(buffered.Reader.Buffered()) // what is buffered can be read
	reader := bufio.NewReaderSize(io.MultiReader(bytes.NewReader(bytes.Clone(alreadyRead)), tcp), bufferSize)
	c.outbox = outbox{Conn: tcp, timeout: cmp.Or(s.options.WriteTimeout, defaultWriteTimeout)}
	upgrader := plainUpgrader
	if slices.Contains(offeredProtocols(r), ownProtocol) {
		upgrader = ownUpgrader
	}
	c.ws, err = upgrader.UpgradeFromConn(transport{&c.outbox, c}, reader, r)
	if err != nil {
		return nil, err
	}
	c.ctx, c.cancel = context.WithCancel(s.ctx)
	c.keepAlive()
	context.AfterFunc(c.ctx, func() {
		c.pingTimer.Load().Stop() // or it would keep the connection in memory a while longer
		c.Close(nil)
	})
	return c, nil
}

// Messages gives what the client sends, to a task that must wait for an answer. It is
// closed when the connection ends.
func (c *Conn) Messages() <-chan []byte { return c.messages }

// Context returns a context that is done once the connection is closing.
func (c *Conn) Context() context.Context { return c.ctx }

// Send sends a value as JSON. It waits for a slow client, and drops one that has
// stopped reading. Any goroutine may call it.
func (c *Conn) Send(message any) {
	c.SendEncoded(Encode(message))
	c.Flush()
}

// SendEncoded sends a message from [Encode], and never waits. The caller must hold back
// while the client is [Conn.Behind], or a slow one could fill the memory.
func (c *Conn) SendEncoded(data []byte) {
	_ = c.ws.WriteMessage(gws.OpcodeText, data) // it fails only once the connection is closing
}

// Behind reports whether the client has yet to take what it was sent.
func (c *Conn) Behind() bool { return c.outbox.behind() != nil }

// Flush waits until the client is not behind, or has been dropped.
func (c *Conn) Flush() {
	if drained := c.outbox.behind(); drained != nil {
		<-drained
	}
}

// Queue runs a task after those that are queued already. It never waits. The tasks have
// a goroutine only while there are some, which keeps an idle connection small.
func (c *Conn) Queue(task func()) {
	c.ws.Async(func() { c.closeOnPanic(task) })
}

// closeOnPanic makes a task's panic end this connection and nothing else.
func (c *Conn) closeOnPanic(task func()) {
	err := recoverPanic(func() error {
		task()
		return nil
	})
	if err != nil {
		c.Close(err)
	}
}

// SendError answers a message that made no sense.
func (c *Conn) SendError(why string) {
	c.Send(struct {
		Type  string `json:"messagetype"`
		Error string `json:"error"`
	}{"ERR", why})
}

// AllowEvents changes how many messages a second the client may send.
func (c *Conn) AllowEvents(perSecond int) {
	c.limiter.SetLimit(rate.Limit(perSecond))
	c.limiter.SetBurst(perSecond)
}

// Explain is [Server.Explain].
func (c *Conn) Explain(err error) *Error { return c.server.Explain(err) }

// read queues a task for each of the client's messages, until the connection ends.
func (c *Conn) read(onMessage func()) {
	defer close(c.messages)
	c.onMessage = onMessage
	c.closeOnPanic(c.ws.ReadLoop)
	c.cancel()
}

func (c *Conn) receive(message []byte) {
	c.noteHeard()
	switch {
	case len(message) > MaxMessage:
		const reason = "a message is over the limit of 4 KiB"
		c.SendError(reason)
		c.close(closeTooBig, reason)
	case !c.limiter.Allow():
		c.limitWarning.Do(func() {
			c.SendError(fmt.Sprintf("over the limit of %d events a second; the extra ones are dropped", eventsPerSecond))
		})
	case string(message) == pingMessage:
		c.SendEncoded([]byte(pongMessage))
		c.Flush()
	default:
		select {
		case c.messages <- bytes.Clone(message):
			c.Queue(c.onMessage)
			c.noteHeard() // nothing was read while it waited for room, and that is not the client's silence
		case <-c.ctx.Done():
		}
	}
}

// Close ends the connection, and tells the client why. With no error, the
// client is invited to connect again.
func (c *Conn) Close(err error) {
	if err == nil {
		c.close(closeConnectAgain, "connect again")
		return
	}
	explained := c.Explain(err)
	switch explained.status {
	case http.StatusServiceUnavailable, http.StatusTooManyRequests:
		c.close(closeTryLater, explained.Message)
	default:
		c.close(closeForGood, explained.Message)
	}
}

// close may be called many times. Only the first reaches the client.
func (c *Conn) close(code uint16, reason string) {
	defer c.cancel()
	const longestReason = 120
	reason = strings.ToValidUTF8(reason[:min(len(reason), longestReason)], "")
	_ = c.ws.WriteClose(code, []byte(reason)) // the client may have gone already
}

// connEvents is how the WebSocket library reports what a client sends.
type connEvents struct{ gws.BuiltinEventHandler }

// A transport is what the library reads and writes. It leads back to our connection.
type transport struct {
	*outbox
	conn *Conn
}

func connOf(ws *gws.Conn) *Conn { return ws.NetConn().(transport).conn }

// OnMessage implements [gws.Event].
func (connEvents) OnMessage(ws *gws.Conn, message *gws.Message) {
	defer message.Close()
	connOf(ws).receive(message.Bytes())
}

// OnPing implements [gws.Event].
func (connEvents) OnPing(ws *gws.Conn, payload []byte) {
	connOf(ws).noteHeard()
	_ = ws.WritePong(payload) // it fails only once the connection is closing
	connOf(ws).Flush()
}

// OnPong implements [gws.Event].
func (connEvents) OnPong(ws *gws.Conn, payload []byte) { connOf(ws).notePong(payload) }
