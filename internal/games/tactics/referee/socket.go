package referee

import (
	"context"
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
		conn, _, err := websocket.Dial(ctx, address.String(), options) //nolint:bodyclose // the library closes it
		if err != nil {
			return nil, err
		}
		conn.SetReadLimit(longestMessage)
		return webSocket{conn}, nil
	}
}

type webSocket struct{ conn *websocket.Conn }

func (s webSocket) Read(ctx context.Context) ([]byte, error) {
	_, frame, err := s.conn.Read(ctx)
	return frame, err
}

func (s webSocket) Write(ctx context.Context, frame []byte) error {
	return s.conn.Write(ctx, websocket.MessageText, frame)
}

func (s webSocket) Close() { _ = s.conn.CloseNow() } // the game is over either way
