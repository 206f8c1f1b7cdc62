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

// bringGuestsDeck ends a match that its guest has yet to play in, and seats both players in
// another with the guest's deck. That one is its rematch, so neither needs a new secret.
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
	_, release, err := h.server.Hall.Open(r.Context(), v.Match.RematchID())
	if errors.Is(err, store.ErrNotFound) {
		choice := deckChoice{Cards: v.Match.Header.Content, Deck: game.Options().Decks[0], OpponentDeck: wanted.Deck, OpponentCards: wanted.DeckCards}
		err = h.createReplacement(w, r, v.Match, choice)
	} else if err == nil { // an earlier try made it
		release()
	}
	if err != nil {
		return err
	}
	if err := game.Concede(tactics.Player2, "The guest brought a deck, so the match starts afresh."); err != nil {
		return err
	}
	return h.agreeToRematch(w, r, v)
}

func (h *site) createReplacement(w http.ResponseWriter, r *http.Request, old *match.Match, choice deckChoice) error {
	game := old.Session.(*live.Session)
	now := &game.Game().State
	if now.Over() || now.Round() > 1 || now.Turn() == tactics.Player2 && now.ActionsThisTurn() > 0 {
		return server.BadRequest("it is too late to bring a deck, as the guest has played or the match has ended")
	}
	cards, setup, err := h.findDecks(r.Context(), choice)
	if err != nil {
		return err
	}
	options := game.Options()
	options.Decks[1] = setup.Decks[1].ID
	options.GuestChooses = false
	options.Replaces = old.Header.ID
	plan := match.Plan{Game: play.Name, Rules: tactics.RulesVersion, Content: cards.Content, Options: options, FromVisitor: choice.bringsADeck()}
	_, err = h.server.Create(w, r, old.AsRematch(plan, 1))
	return err
}
