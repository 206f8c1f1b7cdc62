package server

import (
	"strconv"
	"time"
)

// A connection can die without closing, as when Wi-Fi goes out of range. Nothing says
// so, and the only way to find out is to ask for an answer.
const (
	// PingEvery is well under the time after which proxies close a quiet socket.
	PingEvery = 10 * time.Second
	// longestSilence is how long a client may answer no ping before it is dropped.
	longestSilence = 3 * time.Minute
)

// A page cannot see or send the WebSocket's own pings, so it asks with a message.
const (
	pingMessage = `{"messagetype":"ping"}`
	pongMessage = `{"messagetype":"pong"}`
)

// Silence returns how long ago the client last sent a message, or answered a ping.
func (c *Conn) Silence() time.Duration {
	return time.Since(c.opened) - time.Duration(c.heardAt.Load())
}

func (c *Conn) noteHeard() { c.heardAt.Store(int64(time.Since(c.opened))) }

// Ping asks the client for a sign of life. It never waits.
func (c *Conn) Ping() { c.ping(c.asked.Load()) }

// Ask sends a ping that a client can answer only once it has had all that was sent before. It never waits.
func (c *Conn) Ask() { c.ping(c.asked.Add(1)) }

func (c *Conn) ping(number uint64) {
	_ = c.ws.WritePing(strconv.AppendUint(nil, number, 10)) // it fails only once the connection is closing
}

// Answered reports whether the client has answered the last [Conn.Ask].
func (c *Conn) Answered() bool { return c.answered.Load() >= c.asked.Load() }

func (c *Conn) notePong(payload []byte) {
	c.noteHeard()
	if number, err := strconv.ParseUint(string(payload), 10, 64); err == nil {
		c.answered.Store(number)
	}
}

// keepAlive pings the client at intervals, until the connection closes.
func (c *Conn) keepAlive() {
	c.pingTimer.Store(time.AfterFunc(PingEvery, c.pingOrDrop))
}

func (c *Conn) pingOrDrop() {
	switch {
	case c.ctx.Err() != nil:
	case c.Silence() > longestSilence:
		c.cancel()
	default:
		c.Ping()
		if task := c.onPing.Load(); task != nil {
			c.Queue(*task)
		}
		c.keepAlive()
	}
}

// OnPing sets a task that runs every [PingEvery], and can look at [Conn.Silence].
func (c *Conn) OnPing(task func()) { c.onPing.Store(&task) }
