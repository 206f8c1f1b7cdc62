package referee

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/coder/websocket"
)

// longestHandshake leaves time for the course's framework, which compiles a project when it is first asked for.
const longestHandshake = 2 * time.Minute

// Dialer returns a [Match.Dial] for a ws:// or wss:// URL. The client may be nil.
func Dialer(address *url.URL, client *http.Client) func(context.Context) (Socket, error) {
	// A browser says which page it is on, and some back ends insist.
	origin := strings.Replace(address.Scheme, "ws", "http", 1) + "://" + address.Host
	return func(ctx context.Context) (Socket, error) {
		ctx, cancel := context.WithTimeout(ctx, longestHandshake)
		defer cancel()
		options := &websocket.DialOptions{HTTPClient: client, HTTPHeader: http.Header{"Origin": {origin}}}
		conn, answer, err := websocket.Dial(ctx, address.String(), options) //nolint:bodyclose // the library closes it
		if err != nil {
			return nil, explainDial(address, answer, err)
		}
		conn.SetReadLimit(longestMessage)
		return webSocket{conn}, nil
	}
}

// explainDial says what to do about the usual failures to connect. The answer is nil if there was none.
func explainDial(address *url.URL, answer *http.Response, err error) error {
	const socketPath = "/gamews"
	failed, isNetwork := errors.AsType[*net.OpError](err)
	switch {
	case answer != nil && address.Path != socketPath:
		usual := url.URL{Scheme: address.Scheme, Host: address.Host, Path: socketPath}
		return fmt.Errorf("it answered %q and opened no socket; try %v", answer.Status, &usual)
	case answer != nil:
		return fmt.Errorf("it answered %q and opened no socket; its own log may say why", answer.Status)
	case errors.Is(err, context.DeadlineExceeded):
		return fmt.Errorf("%s did not answer in time", address.Host)
	case isNetwork && failed.Op == "dial":
		return fmt.Errorf("nothing answers at %s; start the back end first, and check its address", address.Host)
	default:
		return err
	}
}

type webSocket struct{ conn *websocket.Conn }

func (s webSocket) Read(ctx context.Context) ([]byte, error) {
	_, frame, err := s.conn.Read(ctx)
	if closed, hasReason := errors.AsType[websocket.CloseError](err); hasReason {
		return nil, closeReason(closed.Reason)
	}
	if errors.Is(err, websocket.ErrMessageTooBig) {
		return nil, closeReason(fmt.Sprintf("a message was over %d MB", longestMessage>>20))
	}
	return frame, err
}

// A closeReason is worth showing to the back end's author, which the library's own errors are not.
type closeReason string

func (r closeReason) Error() string { return string(r) }

func (s webSocket) Write(ctx context.Context, frame []byte) error {
	return s.conn.Write(ctx, websocket.MessageText, frame)
}

func (s webSocket) Close() { _ = s.conn.CloseNow() } // the game is over either way
