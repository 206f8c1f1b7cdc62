package routes

import (
	"net/http"

	"gamehall/internal/games/tactics/live"
	"gamehall/internal/games/tactics/play"
	"gamehall/internal/hall/match"
	"gamehall/internal/hall/server"
	"gamehall/tactics"
)

// bringGuestsDeck seats both players in another match, with the guest's deck and their same tokens.
//
// That match is made first, and nothing leads to it until the old one's result names it. So
// that one write decides all, and a request that fails at any step has changed nothing.
func (h *site) bringGuestsDeck(w http.ResponseWriter, r *http.Request, v server.Visit) error {
	var wanted struct {
		Deck      string `json:"deck"`
		DeckCards string `json:"deckCards"`
	}
	if _, err := server.ReadJSON(w, r, &wanted); err != nil {
		return err
	}
	game, isCardGame := v.Match.Session.(*live.Session)
	if !isCardGame || !game.Options().GuestChooses || v.Seat != 2 {
		return server.BadRequest("only the guest of a match that was made with guestChooses may bring a deck")
	}
	id := v.Match.ReplacementID(wanted.DeckCards + " " + wanted.Deck)
	if game.CheckUnplayed() == nil { // if not, Replace says why, unless an earlier try has done it all
		choice := deckChoice{Cards: v.Match.Header.Content, Deck: game.Options().Decks[0], OpponentDeck: wanted.Deck, OpponentCards: wanted.DeckCards}
		if err := h.createReplacement(w, r, v.Match, id, choice); err != nil {
			return err
		}
	}
	if err := game.Replace(id); err != nil {
		return err
	}
	return server.WriteJSON(w, http.StatusOK, map[string]any{"id": id, "token": v.SeatToken, "seat": v.Seat})
}

func (h *site) createReplacement(w http.ResponseWriter, r *http.Request, old *match.Match, id string, choice deckChoice) error {
	game := old.Session.(*live.Session)
	cards, setup, err := h.findDecks(r.Context(), choice)
	if err != nil {
		return err
	}
	options := game.Options()
	options.Decks[1] = setup.Decks[1].ID
	options.DeckNames = deckNames(setup)
	options.GuestChooses = false
	options.Replaces = old.Header.ID
	plan := match.Plan{ID: id, Game: play.Name, Rules: tactics.RulesVersion, Content: cards.Content, Options: options, FromVisitor: choice.bringsADeck()}
	_, notMade := h.server.Create(w, r, old.AsReplacement(plan))
	if notMade == nil {
		return nil
	}
	if found, _ := h.server.Hall.Store.Summaries(r.Context(), []string{id}); len(found) > 0 {
		return nil // an earlier try made it
	}
	return notMade
}

// callOff lets a host end a match that its guest has yet to play in, so that its invite seats nobody.
func callOff(w http.ResponseWriter, _ *http.Request, v server.Visit) error {
	if v.Seat == 0 {
		return server.ErrNoToken
	}
	game, isCardGame := v.Match.Session.(*live.Session)
	if !isCardGame || game.Options().Opponent != play.Human || v.Seat != 1 {
		return server.BadRequest("only the host of a card game between people may call it off")
	}
	if err := game.CallOff(); err != nil {
		return err
	}
	return server.WriteJSON(w, http.StatusOK, map[string]any{"id": v.Match.Header.ID})
}
