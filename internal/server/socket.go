package server

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strings"
	"time"

	"github.com/coder/websocket"
	"golang.org/x/time/rate"

	"gamehall/internal/protocol"
	"gamehall/internal/replay"
)

const (
	// writeLimit is how long a client may leave a message unread before it is dropped.
	writeLimit = 10 * time.Second
	// closeForGood tells our pages that connecting again cannot help.
	closeForGood websocket.StatusCode = 4000
)

// The library's own check knows nothing of --public-url.
var originChecked = &websocket.AcceptOptions{InsecureSkipVerify: true}

// A socket is one client's connection to a match.
type socket struct {
	visit
	// tape is set, and no match, for a replay.
	tape       replay.Tape
	writeLimit time.Duration
	// token is set only if this socket made the match.
	token string
	// client is "own" for our page and "course" for the course's, if it said.
	client string
	conn   *websocket.Conn
	// ctx is done once the connection has failed or the server is stopping.
	ctx      context.Context
	end      context.CancelFunc
	messages chan []byte
}

// serveSocket finds or makes the match, and hands the connection to play.
func (s *Server) serveSocket(game string, play func(*socket)) handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		if !strings.EqualFold(r.Header.Get("Upgrade"), "websocket") {
			return fail(http.StatusUpgradeRequired, "not-a-socket", "this address takes a WebSocket")
		}
		origin := r.Header.Get("Origin")
		if _, host, _ := strings.Cut(origin, "://"); origin != "" && !strings.EqualFold(host, r.Host) && !strings.EqualFold(origin, s.publicURL) {
			return fail(http.StatusForbidden, "cross-origin", "pages on other sites may not use this server")
		}
		sock := &socket{writeLimit: s.writeLimit, client: r.URL.Query().Get("client"), messages: make(chan []byte)}
		err := s.seatSocket(w, r, game, sock)
		if err == nil {
			defer sock.release()
		}
		// Our page cannot read a refused handshake, so it is told on the socket.
		if err != nil && sock.client != "own" {
			return err
		}
		s.workers.Add(1)
		defer s.workers.Done()
		var refused error
		if sock.conn, refused = websocket.Accept(w, r, originChecked); refused != nil {
			return nil // Accept has answered
		}
		s.metrics.sockets.WithLabelValues(game).Inc()
		defer s.metrics.sockets.WithLabelValues(game).Dec()
		if err == nil && sock.tape != nil {
			err = s.converse(sock, s.watchReplay)
		} else if err == nil {
			err = s.converse(sock, play)
		}
		s.hangUp(sock.conn, err)
		return nil
	}
}

func (s *Server) seatSocket(w http.ResponseWriter, r *http.Request, game string, sock *socket) (err error) {
	query := r.URL.Query()
	if query.Has("replay") {
		// A finished match has no secrets, so either hand may be shown.
		if sock.visit = (visit{seat: 1, release: func() {}}); query.Get("seat") == "2" {
			sock.seat = 2
		}
		sock.tape, err = s.tape(r.Context(), game, query.Get("replay"))
		return err
	}
	id, token := query.Get("match"), cmp.Or(query.Get("token"), bearer(r))
	if !query.Has("match") {
		ticket, err := s.create(w, r, s.usualWish(game))
		if err != nil {
			return err
		}
		id, token, sock.token = ticket.ID, ticket.Token, ticket.Token
	} else if cookie, err := r.Cookie(seatCookie(id)); err == nil && token == "" {
		token = cookie.Value
	}
	sock.visit, err = s.visitGame(r, game, id, token)
	return err
}

func (s *Server) converse(sock *socket, play func(*socket)) error {
	sock.ctx, sock.end = context.WithCancel(s.closing)
	defer sock.end()
	go sock.read(s.limits.forSocket())
	return calmly(func() error { play(sock); return nil })
}

func (s *Server) hangUp(conn *websocket.Conn, err error) {
	code, reason := websocket.StatusServiceRestart, "connect again"
	if err != nil {
		f := s.explain(err)
		const longestReason = 120
		if reason = strings.ToValidUTF8(f.Message[:min(len(f.Message), longestReason)], ""); f.status != http.StatusServiceUnavailable {
			code = closeForGood
		}
	}
	// A client that does not answer the closing handshake must not hold up a stop.
	defer time.AfterFunc(time.Second, func() { _ = conn.CloseNow() }).Stop()
	_ = conn.Close(code, reason) // it may have gone already
}

// read passes on the client's messages, holding the limits on their size and rate.
func (s *socket) read(limiter *rate.Limiter) {
	defer s.end()
	s.conn.SetReadLimit(-1) // held below, where it can be explained
	warn := rate.Sometimes{Interval: time.Second}
	for {
		// Not s.ctx, which would cut the connection with no closing message.
		_, reader, err := s.conn.Reader(context.Background())
		if err != nil {
			return
		}
		message, err := io.ReadAll(io.LimitReader(reader, maxMessage+1))
		switch {
		case err != nil:
			return
		case len(message) > maxMessage:
			const reason = "a message is over the limit of 4 KiB"
			s.complain(reason)
			_ = s.conn.Close(websocket.StatusMessageTooBig, reason)
			return
		case !limiter.Allow():
			warn.Do(func() {
				s.complain(fmt.Sprintf("over the limit of %d events a second; the extra ones are dropped", eventsPerSecond))
			})
			continue
		}
		select {
		case s.messages <- message:
		case <-s.ctx.Done():
			return
		}
	}
}

// send writes a message, and ends the connection if that fails.
func (s *socket) send(message any) {
	data, err := json.Marshal(message)
	if err == nil {
		// A timer costs much less than a context for each write.
		watchdog := time.AfterFunc(s.writeLimit, func() { _ = s.conn.CloseNow() })
		err = s.conn.Write(context.Background(), websocket.MessageText, data)
		watchdog.Stop()
	}
	if err != nil {
		s.end()
	}
}

func (s *socket) complain(why string) {
	s.send(protocol.Error{Head: protocol.Head{Type: "ERR"}, Error: why})
}
