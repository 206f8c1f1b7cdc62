package server

import (
	"cmp"
	"context"
	"net/http"
	"strings"
)

// HandleSocket adds the route of a game's socket. Connect is the first task of each
// [Socket]. A client that names no match gets the one that newMatch asks for.
func (s *Server) HandleSocket(pattern string, newMatch CreateRequest, connect func(*Socket)) {
	s.Handle(pattern, func(w http.ResponseWriter, r *http.Request) error {
		if err := s.checkHandshake(r); err != nil {
			return err
		}
		// A copy, so that the socket does not keep the whole request in memory.
		socket := &Socket{Client: strings.Clone(r.URL.Query().Get("client"))}
		socket.End = func() {}
		refusal := s.findSeat(w, r, newMatch, socket)
		if refusal == nil {
			refusal = s.holdPlace(socket)
		}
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
			return nil // upgrade has answered
		}
		socket.Conn = conn
		// Returning now frees the request and its buffers, which would be most of an idle socket's memory.
		s.Go(func(context.Context) {
			defer socket.End()
			if refusal != nil {
				conn.Close(refusal)
				return
			}
			open := s.metrics.sockets.WithLabelValues(newMatch.Game)
			open.Inc()
			defer open.Dec()
			socket.run(connect)
		})
		return nil
	})
}

// holdPlace counts a socket against the limit, until its visit ends. If there is no room, it ends the visit.
func (s *Server) holdPlace(socket *Socket) (err error) {
	endVisit := socket.End
	defer func() {
		if err != nil {
			endVisit()
			socket.End = func() {}
		}
	}()
	release, err := s.connections.hold(socket.Match != nil && socket.Seat != 0)
	if err != nil {
		return err
	}
	releaseBulk, err := s.holdBulk(socket)
	if err != nil {
		release()
		return err
	}
	socket.End = func() {
		endVisit()
		release()
		releaseBulk()
	}
	return nil
}

func (s *Server) checkHandshake(r *http.Request) error {
	if !strings.EqualFold(r.Header.Get("Upgrade"), "websocket") {
		return newError(http.StatusUpgradeRequired, "not-a-socket", "this address takes a WebSocket")
	}
	origin := r.Header.Get("Origin")
	_, originHost, _ := strings.Cut(origin, "://")
	if origin == "" || strings.EqualFold(originHost, r.Host) || strings.EqualFold(origin, s.origin) {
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
		found, err := s.replay(r.Context(), newMatch.Game, query.Get("replay"))
		if err != nil {
			return err
		}
		socket.Replay = found.replay
		socket.replayKept = found.kept
		socket.replaySize = found.size
		return nil
	}
	id := query.Get("match")
	token := cmp.Or(query.Get("token"), bearerToken(r), offeredToken(r), cookieToken(r, id))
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

// A page cannot give a socket a header of its own, and an address ends up in logs. So it offers
// two subprotocols: ownProtocol, which is accepted, and "token." with its token.
const ownProtocol = "gamehall"

func offeredProtocols(r *http.Request) []string {
	return strings.Fields(strings.ReplaceAll(r.Header.Get("Sec-WebSocket-Protocol"), ",", " "))
}

func offeredToken(r *http.Request) string {
	for _, protocol := range offeredProtocols(r) {
		if token, ok := strings.CutPrefix(protocol, "token."); ok {
			return token
		}
	}
	return ""
}

func cookieToken(r *http.Request, matchID string) string {
	cookie, err := r.Cookie(SeatCookie(matchID))
	if err != nil {
		return ""
	}
	return cookie.Value
}
