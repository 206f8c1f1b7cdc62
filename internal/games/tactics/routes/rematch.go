package routes

import (
	"errors"
	"net/http"

	"gamehall/internal/games/tactics/live"
	"gamehall/internal/games/tactics/play"
	"gamehall/internal/hall/match"
	"gamehall/internal/hall/server"
	"gamehall/internal/hall/store"
	"gamehall/tactics"
)

// nextID returns the id of the match that has replaced one, or else of its rematch.
func nextID(m *match.Match) string {
	if game, isCardGame := m.Session.(*live.Session); isCardGame && game.Game().ReplacedBy != "" {
		return game.Game().ReplacedBy
	}
	return m.RematchID()
}

// findRematch says whether a player has offered a rematch that can still be played.
func (h *site) findRematch(w http.ResponseWriter, r *http.Request, v server.Visit) error {
	id := nextID(v.Match)
	found, err := h.server.Hall.Store.Summaries(r.Context(), []string{id})
	if err != nil {
		return err
	}
	answer := map[string]any{"id": id, "offered": len(found) > 0 && found[0].Result == ""}
	if len(found) > 0 {
		options, _ := play.ParseOptions([]byte(found[0].Options)) // a damaged match replaces nothing
		answer["replaces"] = options.Replaces != ""
	}
	return server.WriteJSON(w, http.StatusOK, answer)
}

// agreeToRematch seats a player in the rematch. The first to ask makes it, and goes first.
// Asking again gives the same seat.
func (h *site) agreeToRematch(w http.ResponseWriter, r *http.Request, v server.Visit) error {
	if err := checkRematch(v); err != nil {
		return err
	}
	id := nextID(v.Match)
	rematch, release, err := h.server.Hall.Open(r.Context(), id)
	if errors.Is(err, store.ErrNotFound) {
		notMade := h.createRematch(w, r, v)
		rematch, release, err = h.server.Hall.Open(r.Context(), id) // the other player may have made it just now
		if err != nil && notMade != nil {
			return notMade
		}
	}
	if err != nil {
		return err
	}
	defer release()
	token := v.SeatToken
	seat, notTheHost := rematch.SeatOf(token)
	if notTheHost != nil {
		seat = 2
		token, err = rematch.Join(r.Context(), match.Guest{Invite: token, Key: token, Name: v.Match.Names()[v.Seat-1]})
		if err != nil {
			return err
		}
	}
	return server.WriteJSON(w, http.StatusOK, map[string]any{"id": id, "token": token, "seat": seat})
}

func checkRematch(v server.Visit) error {
	switch {
	case v.Seat == 0:
		return server.ErrNoToken
	case v.Match.Header.Game != play.Name || v.Match.GuestSeat().TokenHash == "" || v.Match.Session.(*live.Session).Options().Opponent != play.Human:
		return server.BadRequest("only a card game between two people has a rematch; make a new match instead")
	case !v.Match.Session.Snapshot(0).Over:
		return server.BadRequest("the match has not ended")
	default:
		return nil
	}
}

func (h *site) createRematch(w http.ResponseWriter, r *http.Request, v server.Visit) error {
	cards, err := h.findCards(r.Context(), v.Match.Header.Content)
	if err != nil {
		return err
	}
	options := v.Match.Session.(*live.Session).Options()
	options.GuestChooses = false
	options.Replaces = ""
	if v.Seat == 2 { // each keeps their deck
		options.Decks[0], options.Decks[1] = options.Decks[1], options.Decks[0]
		options.DeckNames[0], options.DeckNames[1] = options.DeckNames[1], options.DeckNames[0]
	}
	plan := match.Plan{Game: play.Name, Rules: tactics.RulesVersion, Content: cards.Content, Options: options}
	_, err = h.server.Create(w, r, v.Match.AsRematch(plan, v.Seat))
	return err
}
