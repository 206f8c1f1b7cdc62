package wire

import (
	"bytes"
	"errors"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/gobwas/ws"
)

// The client is another library's, so the two do not share a misreading of the RFC.
func pair(t *testing.T, patience time.Duration, hear func(*Conn, []byte)) (client *websocket.Conn, server *Conn, ended chan struct{}) {
	accepted, ended := make(chan *Conn, 1), make(chan struct{})
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		c, err := Accept(w, r, patience)
		if err != nil {
			t.Error(err)
			return
		}
		accepted <- c
		defer close(ended)
		c.Listen(100, func(message []byte) { hear(c, message) })
	}))
	t.Cleanup(site.Close)
	client, _, err := websocket.Dial(t.Context(), site.URL, nil) //nolint:bodyclose // the library closes it
	must(t, err)
	client.SetReadLimit(-1)
	t.Cleanup(func() { _ = client.CloseNow() })
	return client, <-accepted, ended
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func echo(c *Conn, message []byte) { _ = c.Send(control(message)) }

func expect(t *testing.T, client *websocket.Conn, want string) {
	t.Helper()
	if _, got, err := client.Read(t.Context()); err != nil || string(got) != want {
		t.Fatalf("got %d bytes, %.40q, %v; want %d", len(got), got, err, len(want))
	}
}

func TestMessagesOfEverySizeArriveWholeAndInOrder(t *testing.T) {
	client, server, _ := pair(t, time.Minute, echo)
	sizes := []int{0, 1, 125, 126, 65535, 65536, 16 << 20, 1, 8 << 20, 7}
	for i, size := range sizes {
		must(t, server.Send(control(bytes.Repeat([]byte{'a' + byte(i)}, size))))
	}
	for i, size := range sizes {
		expect(t, client, strings.Repeat(string(rune('a'+i)), size))
	}
}

func TestAMessageIsHeardUpToTheLimitHoweverItIsFramed(t *testing.T) {
	client, _, _ := pair(t, time.Minute, echo)
	for _, size := range []int{0, 5, 99, 100, 101, 50_000, 3} {
		text := strings.Repeat("x", size)
		must(t, client.Write(t.Context(), websocket.MessageText, []byte(text)))
		expect(t, client, text[:min(size, 100)])

		parts, err := client.Writer(t.Context(), websocket.MessageText)
		must(t, err)
		_, errFirst := io.WriteString(parts, text[:size/2])
		_, errRest := io.WriteString(parts, text[size/2:])
		must(t, errors.Join(errFirst, errRest, parts.Close()))
		expect(t, client, text[:min(size, 100)])
	}
}

func TestPingsAreAnsweredAndEitherEndMayClose(t *testing.T) {
	client, _, ended := pair(t, time.Minute, echo)
	ctx := client.CloseRead(t.Context())
	must(t, client.Ping(ctx))
	must(t, client.Close(websocket.StatusNormalClosure, ""))
	<-ended

	client, server, ended := pair(t, time.Minute, echo)
	server.Close(4000, "x"+strings.Repeat("é", 100))
	must(t, server.Send(control("too late")))
	_, _, err := client.Read(t.Context())
	if closed, _ := errors.AsType[websocket.CloseError](err); closed.Code != 4000 || closed.Reason != "x"+strings.Repeat("é", 59) {
		t.Errorf("the client got %v", err)
	}
	<-ended

	_, server, ended = pair(t, time.Minute, echo)
	server.Close(4000, "to a client that never answers")
	<-ended
}

type waiter chan struct{}

func (w waiter) CaughtUp() { close(w) }

func TestASlowClientIsWaitedForAndADeafOneDropped(t *testing.T) {
	big := strings.Repeat("x", 32<<20)
	client, server, _ := pair(t, time.Minute, echo)
	must(t, server.Send(control(big)))
	caughtUp := make(waiter)
	if !server.Busy(caughtUp) {
		t.Fatal("a client that has read nothing is not behind")
	}
	expect(t, client, big)
	<-caughtUp

	_, server, ended := pair(t, 50*time.Millisecond, echo)
	must(t, server.Send(control(big)))
	server.Flush()
	<-ended
}

// FuzzListen holds that no bytes make it panic, hang, or pass on more than the limit.
func FuzzListen(f *testing.F) {
	for _, frame := range []ws.Frame{ws.NewTextFrame([]byte("hello")), ws.NewFrame(ws.OpText, false, []byte("he")), ws.NewPingFrame([]byte("p")), ws.NewCloseFrame(nil)} {
		f.Add(append(ws.MustCompileFrame(ws.MaskFrame(frame)), ws.MustCompileFrame(frame)...))
	}
	f.Add([]byte("\x81\xff\x7f\xff\xff\xff\xff\xff\xff\xffmask"))
	f.Fuzz(func(t *testing.T, data []byte) {
		near, far := net.Pipe()
		must(t, far.Close())
		(&Conn{conn: near, early: data, patience: time.Second}).Listen(4, func(message []byte) {
			if len(message) > 4 {
				t.Errorf("heard %q", message)
			}
		})
	})
}
