package server

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"strings"
	"time"

	"github.com/gobwas/ws"
	"golang.org/x/time/rate"

	"gamehall/internal/games/tactics/protocol"
	"gamehall/internal/replay"
	"gamehall/internal/scribe"
	"gamehall/internal/wire"
)

const (
	// writeLimit is how long a client may leave a message unread before it is dropped.
	writeLimit = 10 * time.Second
	// closeForGood tells our pages that connecting again cannot help.
	closeForGood ws.StatusCode = 4000
	connectAgain ws.StatusCode = 1012
)

// A socket is one client's connection to a match.
type socket struct {
	visit
	server *Server
	// tape is set, and no match, for a replay.
	tape replay.Tape
	// token is set only if this socket made the match.
	token string
	// client is "own" for our page and "course" for the course's, if it said.
	client string
	conn   *wire.Conn
	// ctx is done once the connection has failed or the server is stopping.
	ctx context.Context
	end context.CancelFunc
}

// A conversation is what a socket does once it has greeted its client.
type conversation interface {
	// hear is given each message, and may wait.
	hear(message []byte)
	// leave is called once, after the last.
	leave()
}

// silence is the conversation of a socket that is only closing.
type silence struct{}

func (silence) hear([]byte) {}
func (silence) leave()      {}

// serveSocket finds or makes the match, and hands the connection to greet.
func (s *Server) serveSocket(game string, greet func(*socket) conversation) handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		if !strings.EqualFold(r.Header.Get("Upgrade"), "websocket") {
			return fail(http.StatusUpgradeRequired, "not-a-socket", "this address takes a WebSocket")
		}
		origin := r.Header.Get("Origin")
		if _, host, _ := strings.Cut(origin, "://"); origin != "" && !strings.EqualFold(host, r.Host) && !strings.EqualFold(origin, s.publicURL) {
			return fail(http.StatusForbidden, "cross-origin", "pages on other sites may not use this server")
		}
		sock := &socket{server: s, client: strings.Clone(r.URL.Query().Get("client"))}
		refusal := s.seatSocket(w, r, game, sock)
		if refusal != nil {
			// Our page cannot read a refused handshake, so it is told on the socket.
			if sock.release = func() {}; sock.client != "own" {
				return refusal
			}
		}
		s.workers.Add(1)
		defer s.workers.Done()
		var err error
		if sock.conn, err = wire.Accept(w, r, s.writeLimit); err != nil {
			sock.release()
			return nil // Accept has answered
		}
		sock.ctx, sock.end = context.WithCancel(s.closing)
		context.AfterFunc(sock.ctx, func() { sock.conn.Close(connectAgain, "connect again") })
		var talk conversation = silence{}
		switch {
		case refusal != nil:
			sock.hangUp(refusal)
		case sock.tape != nil:
			talk = s.watchReplay(sock)
		default:
			sock.guard(func() { talk = greet(sock) })
		}
		// Returning frees the request, its buffers and a deep stack, which are most of an idle socket's memory.
		s.workers.Go(func() { sock.listen(game, talk) })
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

// listen passes on the client's messages, holding the limits on their size and rate.
func (s *socket) listen(game string, talk conversation) {
	open := s.server.metrics.sockets.WithLabelValues(game)
	open.Inc()
	defer open.Dec()
	defer s.release()
	defer talk.leave()
	defer s.end()
	limiter, warn := s.server.limits.forSocket(), rate.Sometimes{Interval: time.Second}
	s.conn.Listen(maxMessage+1, func(message []byte) {
		switch {
		case len(message) > maxMessage:
			const reason = "a message is over the limit of 4 KiB"
			s.complain(reason)
			s.conn.Close(ws.StatusMessageTooBig, reason)
		case limiter.Allow():
			s.guard(func() { talk.hear(message) })
		default:
			warn.Do(func() {
				s.complain(fmt.Sprintf("over the limit of %d events a second; the extra ones are dropped", eventsPerSecond))
			})
		}
	})
}

// guard makes a panic end this socket and nothing else.
func (s *socket) guard(task func()) {
	if err := calmly(func() error { task(); return nil }); err != nil {
		s.hangUp(err)
	}
}

func (s *socket) hangUp(err error) {
	f, code := s.server.explain(err), closeForGood
	if f.status == http.StatusServiceUnavailable {
		code = connectAgain
	}
	s.conn.Close(code, f.Message)
	s.end()
}

// plainly is a message that has no quicker way to be written.
type plainly struct{ value any }

func (p plainly) Write(to *scribe.Scribe) { to.Any("", p.value) }

// post sends a message without waiting.
func (s *socket) post(message wire.Message) {
	if err := s.conn.Send(message); err != nil {
		s.hangUp(err)
	}
}

// send waits for a slow client.
func (s *socket) send(message any) {
	quick, ok := message.(wire.Message)
	if !ok {
		quick = plainly{message}
	}
	s.post(quick)
	s.conn.Flush()
}

func (s *socket) complain(why string) {
	s.send(protocol.Error{Head: protocol.Head{Type: "ERR"}, Error: why})
}

// An inbox is the conversation of one who reads messages in their own time.
type inbox struct {
	*socket
	messages chan []byte
}

func newInbox(sock *socket) inbox { return inbox{sock, make(chan []byte, 1)} }

func (in inbox) hear(message []byte) {
	select {
	case in.messages <- message:
	case <-in.ctx.Done():
	}
}

func (inbox) leave() {}
