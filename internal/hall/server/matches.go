package server

import (
	"context"
	"net/http"
	"strconv"
	"strings"
	"time"

	"gamehall/internal/hall/match"
)

// A Visit is an open match, and the visitor's seat in it. A spectator's seat is 0.
type Visit struct {
	Match *match.Match
	Seat  int
	// SeatToken is the one that the visitor came with.
	SeatToken string
	// End lets the match leave memory, once nobody else has it open.
	End func()
}

// visit opens a match for the holder of a token, or with none for a spectator.
func (s *Server) visit(ctx context.Context, id, token string) (Visit, error) {
	m, release, err := s.Hall.Open(ctx, id)
	if err != nil {
		return Visit{}, err
	}
	seat, err := m.SeatOf(token)
	if err != nil {
		release()
		return Visit{}, err
	}
	return Visit{Match: m, Seat: seat, SeatToken: token, End: release}, nil
}

// VisitGame opens a match that must be of one game. The visit must be ended.
func (s *Server) VisitGame(ctx context.Context, game, id, token string) (Visit, error) {
	v, err := s.visit(ctx, id, token)
	if err != nil {
		return Visit{}, err
	}
	if v.Match.Header.Game != game {
		v.End()
		return Visit{}, NotFound("that match is a game of %s, not of %s", v.Match.Header.Game, game)
	}
	return v, nil
}

func bearerToken(r *http.Request) string {
	scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	if !strings.EqualFold(scheme, "Bearer") {
		return "" // any other scheme is meant for a proxy in front
	}
	return strings.TrimSpace(token)
}

// ErrNoToken refuses a spectator something that only a player may do.
var ErrNoToken = newError(http.StatusUnauthorized, "no-token", "acting needs a seat's token, as Authorization: Bearer TOKEN")

// WithVisit returns a handler for a route with a match's {id}. The visit lasts as long as the request.
func (s *Server) WithVisit(serve func(http.ResponseWriter, *http.Request, Visit) error) Handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		v, err := s.visit(r.Context(), r.PathValue("id"), bearerToken(r))
		if err != nil {
			return err
		}
		defer v.End()
		return serve(w, r, v)
	}
}

func (v Visit) writeSnapshot(w http.ResponseWriter, now match.Snapshot) error {
	return WriteJSON(w, http.StatusOK, struct {
		ID   string `json:"id"`
		Game string `json:"game"`
		Seq  int    `json:"seq"`
		View any    `json:"view"`
	}{v.Match.Header.ID, v.Match.Header.Game, now.Seq, now.View})
}

// longPoll is the longest that ?after waits. It is under most proxies' time-outs.
const longPoll = 25 * time.Second

func (s *Server) readMatch(w http.ResponseWriter, r *http.Request, v Visit) error {
	query := r.URL.Query()
	if !query.Has("after") {
		return v.writeSnapshot(w, v.Match.Session.Snapshot(v.Seat))
	}
	after, err := strconv.Atoi(query.Get("after"))
	if err != nil {
		return BadRequest("after must be a whole number, not %.40q", query.Get("after"))
	}
	release, err := s.connections.hold(v.Seat != 0)
	if err != nil {
		return err
	}
	defer release()
	ctx, cancel := context.WithTimeout(r.Context(), longPoll)
	defer cancel()
	forgetServer := context.AfterFunc(s.ctx, cancel)
	defer forgetServer()
	return v.writeSnapshot(w, v.Match.Await(ctx, v.Seat, after))
}

func act(w http.ResponseWriter, r *http.Request, v Visit) error {
	if v.Seat == 0 {
		return ErrNoToken
	}
	var body struct {
		Seq    *int    `json:"seq"`
		Action *string `json:"action"`
	}
	if _, err := ReadJSON(w, r, &body); err != nil {
		return err
	}
	if body.Action == nil {
		return BadRequest("action is missing")
	}
	if err := v.Match.Session.Act(r.Context(), v.Seat, body.Seq, *body.Action); err != nil {
		return err
	}
	return v.writeSnapshot(w, v.Match.Session.Snapshot(v.Seat))
}
