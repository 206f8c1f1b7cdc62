package server_test

import (
	"context"
	"net"
	"net/http"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/coder/websocket"

	"gamehall/internal/hall/server"
	"gamehall/internal/testkit/expect"
	"gamehall/internal/testkit/halltest"
)

// pipes are a listener with no network, which a fake clock needs.
type pipes chan net.Conn

func (p pipes) Accept() (net.Conn, error) {
	if conn, open := <-p; open {
		return conn, nil
	}
	return nil, net.ErrClosed
}

func (p pipes) Close() error { close(p); return nil }
func (pipes) Addr() net.Addr { return nil }

func (p pipes) dial(context.Context, string, string) (net.Conn, error) {
	near, far := net.Pipe()
	p <- far
	return near, nil
}

func TestAClientThatOnlyAnswersPingsStaysAndASilentOneGoesAfterMinutes(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		n, listener := halltest.NewNode(t, halltest.NewMemory(), false), make(pipes)
		expect.NoError(t, withSocket(sendLengths)(n.Server))
		go func() { _ = n.Serve(t.Context(), listener) }()
		var pings atomic.Int32
		connect := func(answers bool) context.Context {
			conn, _, err := websocket.Dial(t.Context(), "ws://test/ws", &websocket.DialOptions{ //nolint:bodyclose // the library closes it
				HTTPClient:     &http.Client{Transport: &http.Transport{DialContext: listener.dial}},
				OnPingReceived: func(context.Context, []byte) bool { pings.Add(1); return answers },
			})
			expect.NoError(t, err)
			return conn.CloseRead(t.Context())
		}
		answering, silent := connect(true), connect(false)
		halltest.Pass(2 * time.Minute)
		expect.Equal(t, "the pings in two minutes", pings.Load(), 24)
		expect.NoError(t, silent.Err())
		halltest.Pass(2 * time.Minute)
		expect.Equal(t, "the silent one being closed", silent.Err() != nil, true)
		halltest.Pass(time.Hour)
		expect.NoError(t, answering.Err())
	})
}

func TestAPagesPingIsAnsweredWhileATaskWaits(t *testing.T) {
	c := halltest.NewSite(t, withSocket(func(socket *server.Socket) { <-socket.Context().Done() })).Dial("/ws")
	c.Send(`{"messagetype":"ping"}`)
	expect.Equal(t, "the answer", c.Next().At("messagetype"), "pong")
}

func TestAWatcherThatPanicsEndsOnlyItsOwnSocket(t *testing.T) {
	s := halltest.NewSite(t, withSocket(func(socket *server.Socket) {
		socket.OnChange(func() { socket.Send(1 / socket.Seat) }) // a spectator's seat is 0
		socket.Send("ready")
	}))
	me := s.Create(`{"game":"bell"}`)
	player, spectator := me.Connect("/ws"), me.With("").Connect("/ws")
	player.Next()
	spectator.Next()
	expect.Equal(t, "the action", me.Act(0, "1").Outcome(), "200")
	expect.Equal(t, "the spectator's end", closeOf(spectator), "4000 the server failed; its log says why")
	expect.Equal(t, "the player's news", player.Next().Body, "1")
}
