package server

import (
	"cmp"
	"context"
	"net/http"
	"strings"

	"gamehall/internal/hall/record"
)

// A Socket is one client's connection to a match or to a replay.
type Socket struct {
	*Conn
	// Visit is the match and the client's seat in it. For a replay it has no match,
	// and the seat is the one to show the game from.
	Visit
	// Replay is nil for a match.
	Replay record.Replay
	// Token is set only if this socket made the match.
	Token string
	// Client is "own" for our pages. Other clients may give a word of their own.
	Client string
}

// HandleSocket adds the route of a game's socket. Talk runs on a goroutine of its
// own for each client, and the socket closes when it returns. A client that names
// no match gets the one that newMatch asks for.
func (s *Server) HandleSocket(pattern string, newMatch CreateRequest, talk func(*Socket)) {
	s.Handle(pattern, func(w http.ResponseWriter, r *http.Request) error {
		if err := s.checkHandshake(r); err != nil {
			return err
		}
		// A copy, so that the socket does not keep the whole request in memory.
		socket := &Socket{Client: strings.Clone(r.URL.Query().Get("client"))}
		socket.End = func() {}
		refusal := s.findSeat(w, r, newMatch, socket)
		// A page cannot read why a handshake was refused, so ours is told on the socket instead.
		if refusal != nil && socket.Client != "own" {
			return refusal
		}
		// Counting starts before the connection is taken from the HTTP server, so that Close cannot miss it.
		s.workers.Add(1)
		defer s.workers.Done()
		conn, err := s.upgrade(w, r)
		if err != nil {
			socket.End()
			return nil //nolint:nilerr // upgrade has answered
		}
		socket.Conn = conn
		// Returning now frees the request and its buffers, which would be most of an idle socket's memory.
		s.Go(func(context.Context) {
			defer socket.End()
			if refusal != nil {
				conn.closeWith(refusal)
				return
			}
			s.runSocket(newMatch.Game, socket, talk)
		})
		return nil
	})
}

func (s *Server) checkHandshake(r *http.Request) error {
	if !strings.EqualFold(r.Header.Get("Upgrade"), "websocket") {
		return newError(http.StatusUpgradeRequired, "not-a-socket", "this address takes a WebSocket")
	}
	origin := r.Header.Get("Origin")
	_, originHost, _ := strings.Cut(origin, "://")
	if origin == "" || strings.EqualFold(originHost, r.Host) || strings.EqualFold(origin, s.options.PublicURL) {
		return nil
	}
	return errCrossOrigin
}

// findSeat gives a socket the replay or the match that its address names, or a new match.
func (s *Server) findSeat(w http.ResponseWriter, r *http.Request, newMatch CreateRequest, socket *Socket) error {
	query := r.URL.Query()
	if query.Has("replay") {
		// A finished match has no secrets, so it may be shown from either seat.
		socket.Seat = 1
		if query.Get("seat") == "2" {
			socket.Seat = 2
		}
		var err error
		socket.Replay, err = s.replay(r.Context(), newMatch.Game, query.Get("replay"))
		return err
	}
	id := query.Get("match")
	token := cmp.Or(query.Get("token"), bearerToken(r), cookieToken(r, id))
	if !query.Has("match") {
		ticket, err := s.create(w, r, newMatch)
		if err != nil {
			return err
		}
		id = ticket.ID
		token = ticket.Token
		socket.Token = ticket.Token
	}
	v, err := s.VisitGame(r.Context(), newMatch.Game, id, token)
	if err != nil {
		return err
	}
	socket.Visit = v
	return nil
}

func cookieToken(r *http.Request, matchID string) string {
	cookie, err := r.Cookie(SeatCookie(matchID))
	if err != nil {
		return ""
	}
	return cookie.Value
}

// runSocket lets a game talk to its client. A panic ends this socket and nothing else.
func (s *Server) runSocket(game string, socket *Socket, talk func(*Socket)) {
	open := s.metrics.sockets.WithLabelValues(game)
	open.Inc()
	defer open.Dec()
	s.Go(func(context.Context) { socket.read() })
	err := recoverPanic(func() error {
		talk(socket)
		return nil
	})
	socket.closeWith(err)
}
