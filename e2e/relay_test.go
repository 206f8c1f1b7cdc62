package e2e

import (
	"bytes"
	"io"
	"net"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"gamehall/internal/testkit/expect"
)

// A relay stands between a browser and a server, as a network that can go bad.
type relay struct {
	url   string
	delay time.Duration
	// outages is odd during one. A connection passes bytes only until the next change, and never closes by it.
	outages atomic.Int32
	// loseAnswerTo is text that makes the answer to a POST go missing, once.
	loseAnswerTo atomic.Pointer[string]
}

// newRelay returns a relay to a server, which holds everything up by a delay, both ways.
func newRelay(t *testing.T, url string, delay time.Duration) *relay {
	t.Helper()
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	expect.NoError(t, err)
	t.Cleanup(func() { _ = listener.Close() })
	r := &relay{url: "http://" + listener.Addr().String(), delay: delay}
	go func() {
		for {
			client, err := listener.Accept()
			if err != nil {
				return
			}
			if server, err := new(net.Dialer).DialContext(t.Context(), "tcp", strings.TrimPrefix(url, "http://")); err == nil {
				r.connect(client, server)
			}
		}
	}()
	return r
}

func (r *relay) goSilent() { r.outages.Add(1) }

// recover lets new connections through. Old sockets stay silent, as after a change of network.
func (r *relay) recover() { r.outages.Add(1) }

func (r *relay) connect(client, server net.Conn) {
	born := r.outages.Load()
	alive := func() bool { return born%2 == 0 && r.outages.Load() == born }
	var losing atomic.Bool
	var isSocket bool
	go r.copyLate(server, client, alive, func(request []byte) bool {
		if bytes.Contains(request, []byte("Upgrade: websocket")) {
			isSocket = true
		}
		if !alive() && !isSocket && bytes.HasPrefix(request, []byte("GET")) {
			_ = client.Close() // or the browser would wait for minutes on a connection that it had kept
		}
		if text := r.loseAnswerTo.Load(); text != nil && bytes.HasPrefix(request, []byte("POST")) && bytes.Contains(request, []byte(*text)) {
			r.loseAnswerTo.Store(nil)
			losing.Store(true)
		}
		return true
	})
	go r.copyLate(client, server, alive, func(answer []byte) bool {
		if losing.Load() {
			// With one byte of the answer, the browser does not quietly send the request again.
			_, _ = client.Write(answer[:1])
			_ = client.Close()
		}
		return !losing.Load()
	})
}

func (r *relay) copyLate(to io.WriteCloser, from io.Reader, alive func() bool, passes func([]byte) bool) {
	type packet struct {
		data []byte
		due  time.Time
	}
	packets := make(chan packet, 1024)
	defer close(packets)
	go func() {
		for p := range packets {
			time.Sleep(time.Until(p.due))
			_, _ = to.Write(p.data)
		}
		if alive() {
			_ = to.Close()
		}
	}()
	for {
		data := make([]byte, 32<<10)
		n, err := from.Read(data)
		if err != nil {
			return
		}
		if passes(data[:n]) && alive() {
			packets <- packet{data[:n], time.Now().Add(r.delay)}
		}
	}
}
