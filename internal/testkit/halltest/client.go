package halltest

import (
	"context"
	"fmt"
	"testing"
	"time"

	"gamehall/internal/testkit/expect"

	"github.com/coder/websocket"
)

// A Client is the client's end of a socket. It uses another library than the server
// does, so that the two cannot share a misreading of the standard.
type Client struct {
	T    *testing.T
	Ctx  context.Context
	Conn *websocket.Conn
}

// Dial opens a socket, which lasts until the test ends or for five minutes. A whole game
// can take over a minute under the race detector on a busy machine.
func (s *Site) Dial(path string) *Client {
	s.T.Helper()
	ctx, cancel := context.WithTimeout(s.T.Context(), 5*time.Minute)
	s.T.Cleanup(cancel)
	conn, _, err := websocket.Dial(ctx, s.URL+path, nil) //nolint:bodyclose // the library closes it
	expect.NoError(s.T, err)
	s.T.Cleanup(func() { _ = conn.CloseNow() })
	conn.SetReadLimit(-1)
	return &Client{s.T, ctx, conn}
}

// Send sends a message.
func (c *Client) Send(format string, args ...any) {
	c.T.Helper()
	expect.NoError(c.T, c.Conn.Write(c.Ctx, websocket.MessageText, fmt.Appendf(nil, format, args...)))
}

// Next waits up to a minute for a message.
func (c *Client) Next() Reply {
	c.T.Helper()
	ctx, cancel := context.WithTimeout(c.Ctx, time.Minute)
	defer cancel()
	_, data, err := c.Conn.Read(ctx)
	expect.NoError(c.T, err)
	return Reply{Body: string(data)}
}

// Until returns the first message that has a value at a path.
func (c *Client) Until(path, value string) Reply {
	c.T.Helper()
	for {
		if message := c.Next(); message.At(path) == value {
			return message
		}
	}
}

// Greet waits for the server's first message, answers it, and returns that message and the next.
func (c *Client) Greet(answer string) (first, second Reply) {
	c.T.Helper()
	first = c.Next()
	c.Send("%s", answer)
	return first, c.Next()
}
