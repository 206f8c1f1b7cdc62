package server

import (
	"cmp"
	"context"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"gamehall/chance"
	"gamehall/internal/match"
	"gamehall/tactics"
	"gamehall/tactics/ai"
)

// A wish is the body of POST /api/matches.
type wish struct {
	Game         string  `json:"game"`
	Name         string  `json:"name"`
	Seed         *uint64 `json:"seed"`
	Opponent     string  `json:"opponent"`
	Deck         string  `json:"deck"`
	OpponentDeck string  `json:"opponentDeck"`
	Shuffle      *bool   `json:"shuffle"`
	TurnSeconds  int     `json:"turnSeconds"`
	Maze         string  `json:"maze"`
	Bot          string  `json:"bot"`
	// Like is a Pac-Man match whose config and map are to be played again.
	Like string `json:"like"`
}

func (s *Server) createMatch(w http.ResponseWriter, r *http.Request) error {
	var body wish
	if err := readJSON(w, r, &body); err != nil {
		return err
	}
	ticket, err := s.create(w, r, body)
	if err != nil {
		return err
	}
	reply := struct {
		match.Ticket
		InviteURL string `json:"inviteUrl,omitempty"`
	}{Ticket: ticket}
	if ticket.Invite != "" {
		// A fragment is never sent, so the invite stays out of every proxy's log.
		reply.InviteURL = s.baseURL(r) + "/join#match=" + ticket.ID + "&invite=" + ticket.Invite
	}
	return writeJSON(w, http.StatusCreated, reply)
}

func (s *Server) create(w http.ResponseWriter, r *http.Request, wanted wish) (none match.Ticket, err error) {
	var order match.Order
	if order.Name, err = playerName(wanted.Name); err != nil {
		return none, err
	}
	if wanted.Seed != nil {
		order.Seed = new(chance.Number(*wanted.Seed))
	}
	switch wanted.Game {
	case match.TacticsGame:
		options, err := s.tacticsOptions(wanted)
		if err == nil {
			err = s.limits.admit(w, r)
		}
		if err != nil {
			return none, err
		}
		order.Content = s.cards.content
		return s.hall.CreateTactics(r.Context(), order, options)
	case match.PacManGame:
		if order.Content, err = s.pacManContent(r, wanted); err == nil {
			err = s.limits.admit(w, r)
		}
		if err != nil {
			return none, err
		}
		return s.hall.CreatePacMan(r.Context(), order, match.PacManOptions{Bot: wanted.Bot})
	default:
		return none, badRequest(`game must be "tactics" or "pacman", not %.40q`, wanted.Game)
	}
}

func (s *Server) tacticsOptions(wanted wish) (match.TacticsOptions, error) {
	options := match.TacticsOptions{
		Opponent: cmp.Or(wanted.Opponent, ai.Default), Unshuffled: wanted.Shuffle != nil && !*wanted.Shuffle,
		TurnSeconds: wanted.TurnSeconds,
	}
	const longestTurn = 24 * 60 * 60
	setup, err := tactics.NewSetup(s.cards.set, wanted.Deck, wanted.OpponentDeck)
	switch opponents := append(ai.Names(), match.Human); {
	case err != nil:
		return options, badRequest("%v", err)
	case !slices.Contains(opponents, options.Opponent):
		return options, badRequest("there is no opponent %.40q; the choices are %s", options.Opponent, strings.Join(opponents, ", "))
	case options.TurnSeconds < 0 || options.TurnSeconds > longestTurn:
		return options, badRequest("turnSeconds must be from 1 to %d, or 0 for no timer", longestTurn)
	case options.TurnSeconds > 0 && options.Opponent != match.Human:
		return options, badRequest("turnSeconds is only for a match between people")
	case options.Opponent == match.Human && (wanted.Seed != nil || options.Unshuffled):
		return options, badRequest("a match between people takes no seed and is always shuffled, or one of them would know the decks")
	}
	options.Decks = [2]string{setup.Decks[0].ID, setup.Decks[1].ID}
	return options, nil
}

func playerName(name string) (string, error) {
	const most = 32
	name = strings.TrimSpace(strings.ToValidUTF8(name, "\uFFFD"))
	if n := utf8.RuneCountInString(name); n > most {
		return "", badRequest("the name has %d characters, over the limit of %d", n, most)
	}
	if strings.ContainsFunc(name, unicode.IsControl) {
		return "", badRequest("the name may not hold control characters")
	}
	return name, nil
}

// A visit is a request's match, and its seat there, which is 0 for a spectator.
type visit struct {
	match.Match
	seat    int
	release func()
}

func (s *Server) visit(ctx context.Context, id, token string) (visit, error) {
	m, release, err := s.hall.Open(ctx, id)
	if err != nil {
		return visit{}, err
	}
	seat, err := m.SeatOf(token)
	if err != nil {
		release()
	}
	return visit{m, seat, release}, err
}

func bearer(r *http.Request) string {
	header := r.Header.Get("Authorization")
	// Any other scheme is for a proxy in front.
	if scheme, token, _ := strings.Cut(header, " "); strings.EqualFold(scheme, "Bearer") {
		return strings.TrimSpace(token)
	}
	return ""
}

func (s *Server) withMatch(serve func(http.ResponseWriter, *http.Request, visit) error) handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		v, err := s.visit(r.Context(), r.PathValue("id"), bearer(r))
		if err != nil {
			return err
		}
		defer v.release()
		return serve(w, r, v)
	}
}

// longPoll is the longest that ?after waits, which is under most proxies' time-outs.
const longPoll = 25 * time.Second

func (s *Server) readMatch(w http.ResponseWriter, r *http.Request, v visit) error {
	if query := r.URL.Query(); query.Has("after") {
		after, err := strconv.Atoi(query.Get("after"))
		if err != nil {
			return badRequest("after must be a whole number, not %.40q", query.Get("after"))
		}
		ctx, cancel := context.WithTimeout(r.Context(), longPoll)
		defer cancel()
		defer context.AfterFunc(s.closing, cancel)()
		v.Await(ctx, after)
	}
	return writeJSON(w, http.StatusOK, v.Snapshot(v.seat))
}

func act(w http.ResponseWriter, r *http.Request, v visit) error {
	if v.seat == 0 {
		return fail(http.StatusUnauthorized, "no-token", "acting needs a seat's token, as Authorization: Bearer TOKEN")
	}
	var body struct {
		Seq    *int    `json:"seq"`
		Action *string `json:"action"`
	}
	if err := readJSON(w, r, &body); err != nil {
		return err
	}
	if body.Action == nil {
		return badRequest("action is missing")
	}
	if a, _ := tactics.ParseAction(*body.Action); body.Seq == nil && v.Game() == match.TacticsGame && a.Verb != tactics.Concede {
		return badRequest("seq is missing; quote the one you last saw")
	}
	if err := v.Act(r.Context(), v.seat, body.Seq, *body.Action); err != nil {
		return err
	}
	return writeJSON(w, http.StatusOK, v.Snapshot(v.seat))
}

func join(w http.ResponseWriter, r *http.Request, v visit) error {
	var body struct {
		Invite string `json:"invite"`
		Name   string `json:"name"`
	}
	if err := readJSON(w, r, &body); err != nil {
		return err
	}
	if body.Invite == "" {
		return badRequest("invite is missing")
	}
	name, err := playerName(body.Name)
	if err != nil {
		return err
	}
	token, err := v.Join(r.Context(), body.Invite, name)
	if err != nil {
		return err
	}
	return writeJSON(w, http.StatusOK, map[string]string{"token": token})
}
