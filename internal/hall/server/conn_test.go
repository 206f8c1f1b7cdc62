package server_test

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"

	"gamehall/internal/hall/server"
	"gamehall/internal/testkit/expect"
	"gamehall/internal/testkit/halltest"
)

// withSocket mounts a socket at /ws.
func withSocket(connect func(*server.Socket)) func(*server.Server) error {
	return func(s *server.Server) error {
		s.HandleSocket("GET /ws", server.DefaultRequest("bell", nil), connect)
		return mountBell(s)
	}
}

// sendLengths answers each message with its length.
func sendLengths(socket *server.Socket) {
	socket.OnMessage(func(message []byte) { socket.Send(len(message)) })
}

func closeOf(c *halltest.Client) string {
	for {
		if _, _, err := c.Conn.Read(c.Ctx); err != nil {
			closed, _ := errors.AsType[websocket.CloseError](err)
			return fmt.Sprint(int(closed.Code), " ", closed.Reason)
		}
	}
}

func TestMessagesOfEverySizeArriveWholeAndInOrder(t *testing.T) {
	var texts []string
	for i, size := range []int{0, 123, 124, 65533, 65534, 8 << 20, 1, 4 << 20, 7} {
		texts = append(texts, strings.Repeat(string(rune('a'+i)), size))
	}
	c := halltest.NewSite(t, withSocket(func(socket *server.Socket) {
		for _, text := range texts {
			socket.Send(text)
		}
	})).Dial("/ws")
	for _, text := range texts {
		expect.Equal(t, fmt.Sprint("the message of ", len(text), " being whole"), c.Next().Body == `"`+text+`"`, true)
	}
}

func TestAMessageIsHeardUpToTheLimitHoweverItIsFramed(t *testing.T) {
	s := halltest.NewSite(t, withSocket(sendLengths))
	sendInParts := func(c *halltest.Client, text string) {
		parts, err := c.Conn.Writer(c.Ctx, websocket.MessageText)
		expect.NoError(t, err)
		_, errFirst := io.WriteString(parts, text[:len(text)/2])
		_, errRest := io.WriteString(parts, text[len(text)/2:])
		expect.NoError(t, errors.Join(errFirst, errRest, parts.Close()))
	}
	for _, send := range []func(*halltest.Client, string){sendInParts, func(c *halltest.Client, text string) { c.Send("%s", text) }} {
		c := s.Dial("/ws")
		for _, size := range []int{0, 5, server.MaxMessage - 1, server.MaxMessage, 3} {
			send(c, strings.Repeat("x", size))
			expect.Equal(t, "the length heard", c.Next().Body, fmt.Sprint(size))
		}
		for _, size := range []int{server.MaxMessage + 1, 50_000} {
			c = s.Dial("/ws")
			send(c, strings.Repeat("x", size))
			expect.Equal(t, "the end", closeOf(c), "1009 a message is over the limit of 4 KiB")
		}
	}
}

func TestPingsAreAnsweredAndEitherEndMayClose(t *testing.T) {
	ended := make(chan struct{})
	c := halltest.NewSite(t, withSocket(func(socket *server.Socket) {
		socket.OnClose(func() { close(ended) })
	})).Dial("/ws")
	expect.NoError(t, c.Conn.Ping(c.Conn.CloseRead(c.Ctx)))
	expect.NoError(t, c.Conn.Close(websocket.StatusNormalClosure, ""))
	<-ended

	s := halltest.NewSite(t, withSocket(sendLengths))
	c, deaf := s.Dial("/ws"), s.Dial("/ws")
	s.Server.Close() // which does not wait for a client to answer
	expect.Equal(t, "the end of both", closeOf(c)+", "+closeOf(deaf), "1012 connect again, 1012 connect again")
}

func TestOurPageIsToldOnTheSocketWhyItIsRefused(t *testing.T) {
	s := halltest.NewSite(t, func(s *server.Server) error {
		s.HandleSocket("GET /ws", server.DefaultRequest("bell", nil), sendLengths)
		s.HandleSocket("GET /long", server.DefaultRequest("x"+strings.Repeat("€", 99), nil), sendLengths)
		return mountBell(s)
	})
	expect.Equal(t, "the refusal", closeOf(s.Dial("/ws?client=own&match=gone")), "4000 there is no such match")
	expect.Equal(t, "a long reason, cut between two characters", closeOf(s.Dial("/long?client=own")), `4000 game must be "bell", not "x`+strings.Repeat("€", 31))
}

func TestAPanicEndsOnlyItsOwnSocket(t *testing.T) {
	s := halltest.NewSite(t, withSocket(func(socket *server.Socket) {
		socket.OnMessage(func(message []byte) { socket.Send(1 / len(message)) })
	}))
	broken, other := s.Dial("/ws"), s.Dial("/ws")
	broken.Send("")
	expect.Equal(t, "the end", closeOf(broken), "4000 the server failed; its log says why")
	other.Send("x")
	expect.Equal(t, "the other's answer", other.Next().Body, "1")
}

func TestMessagesThatComeBeforeTheirHandlerKeepTheirOrder(t *testing.T) {
	client := halltest.NewSite(t, withSocket(func(socket *server.Socket) {
		for len(socket.Messages()) == 0 {
			runtime.Gosched()
		}
		socket.OnMessage(func(message []byte) { socket.Send(len(message)) })
	})).Dial("/ws")
	for length := 1; length <= 5; length++ {
		client.Send("%s", strings.Repeat("x", length))
	}
	for length := 1; length <= 5; length++ {
		expect.Equal(t, "the next answer", client.Next().Body, fmt.Sprint(length))
	}
}

func TestASlowClientIsWaitedForAndADeafOneDropped(t *testing.T) {
	big := strings.Repeat("x", 12<<20) // more than the system's buffers hold
	sent := make(chan *server.Socket, 1)
	sendBig := withSocket(func(socket *server.Socket) {
		socket.Send(big)
		sent <- socket
	})
	slow := halltest.NewSite(t, sendBig).Dial("/ws")
	expect.Equal(t, "the length read", len(slow.Next().Body), len(big)+2)
	expect.NoError(t, (<-sent).Context().Err())

	halltest.NewSite(t, sendBig, func(o *server.Options) { o.WriteTimeout = 50 * time.Millisecond }).Dial("/ws")
	select {
	case <-(<-sent).Context().Done():
	case <-time.After(time.Minute):
		t.Error("the deaf client was never dropped")
	}
}

// sendRaw sends some bytes straight after a handshake, and returns all that follows the server's answer.
func sendRaw(t *testing.T, url string, frames []byte) []byte {
	conn, err := new(net.Dialer).DialContext(t.Context(), "tcp", strings.TrimPrefix(url, "http://"))
	expect.NoError(t, err)
	defer conn.Close()
	const handshake = "GET /ws HTTP/1.1\r\nHost: x\r\nConnection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
	_, err = conn.Write([]byte(handshake))
	expect.NoError(t, errors.Join(err, conn.SetDeadline(time.Now().Add(time.Minute))))
	reader := bufio.NewReader(conn)
	answer, err := http.ReadResponse(reader, nil)
	expect.NoError(t, err)
	expect.NoError(t, answer.Body.Close())
	_, _ = conn.Write(frames) // the server may close before it has read them all
	_ = conn.(*net.TCPConn).CloseWrite()
	rest, err := io.ReadAll(reader)
	if timeout, ok := errors.AsType[net.Error](err); ok && timeout.Timeout() {
		t.Fatal("the server never closed")
	}
	return rest
}

func TestFramesThatBreakTheStandardAreRefused(t *testing.T) {
	s := halltest.NewSite(t, withSocket(sendLengths))
	for frames, want := range map[string]int{"\x81\x81\x00\x00\x00\x00\xff": 1007, "\x88\x82\x00\x00\x00\x00\x03\xe7": 1002, "\x81\x01x": 1002} {
		reply := sendRaw(t, s.URL, []byte(frames))
		expect.Equal(t, fmt.Sprintf("the close code for %q", frames), int(reply[2])<<8|int(reply[3]), want)
	}
}

// FuzzFrames holds that no bytes make the server crash, hang, or pass on more than the limit.
func FuzzFrames(f *testing.F) {
	for _, frames := range []string{
		"\x81\x85\x00\x00\x00\x00hello", "\x01\x82\x00\x00\x00\x00he\x80\x80\x00\x00\x00\x00", "\x89\x81\x00\x00\x00\x00p", "\x88\x80\x00\x00\x00\x00",
		"\x81\xff\x7f\xff\xff\xff\xff\xff\xff\xffmask", "\x81\xff\xff\xff\xff\xff\xff\xff\xff\xffmask",
	} {
		f.Add([]byte(frames))
	}
	longest := make(chan int, 1)
	web := httptest.NewServer(halltest.NewServer(f, withSocket(func(socket *server.Socket) {
		most := 0
		for message := range socket.Messages() {
			most = max(most, len(message))
		}
		longest <- most
	}), halltest.ForFuzzing))
	f.Cleanup(web.Close)
	f.Fuzz(func(t *testing.T, frames []byte) {
		sendRaw(t, web.URL, frames)
		if heard := <-longest; heard > server.MaxMessage {
			t.Errorf("heard %d bytes", heard)
		}
	})
}
