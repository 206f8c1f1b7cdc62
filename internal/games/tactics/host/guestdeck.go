package host

import (
	"errors"
	"net/http"

	"gamehall/internal/games/tactics/play"
	"gamehall/internal/hall/match"
	"gamehall/internal/hall/server"
	"gamehall/internal/hall/store"
	"gamehall/tactics"
)

// bringGuestsDeck ends a match that its guest has yet to play in, and seats both players in
// another with the guest's deck. That one is its rematch, so neither needs a new secret.
func (h *Host) bringGuestsDeck(w http.ResponseWriter, r *http.Request, v server.Visit) error {
	var wanted struct {
		Deck      string `json:"deck"`
		DeckCards string `json:"deckCards"`
	}
	if _, err := server.ReadJSON(w, r, &wanted); err != nil {
		return err
	}
	game, isCardGame := v.Match.Session.(*session)
	if !isCardGame || !game.options.GuestChooses || v.Seat != 2 {
		return server.BadRequest("only the guest of a match that was made with guestChooses may bring a deck")
	}
	_, release, err := h.server.Hall.Open(r.Context(), v.Match.RematchID())
	if errors.Is(err, store.ErrNotFound) {
		choice := deckChoice{Cards: v.Match.Header.Content, Deck: game.options.Decks[0], OpponentDeck: wanted.Deck, OpponentCards: wanted.DeckCards}
		err = h.createReplacement(w, r, game, choice)
	} else if err == nil { // an earlier try made it
		release()
	}
	if err != nil {
		return err
	}
	err = v.Match.Do(func() error {
		if game.latest.Load().game.State.Over() {
			return nil
		}
		concede := play.Move{Seat: tactics.Player2, Action: tactics.Action{Verb: tactics.Concede}}
		return game.apply(concede, "The guest brought a deck, so the match starts afresh.")
	})
	if err != nil {
		return err
	}
	return h.agreeToRematch(w, r, v)
}

func (h *Host) createReplacement(w http.ResponseWriter, r *http.Request, game *session, choice deckChoice) error {
	now := &game.latest.Load().game.State
	if now.Over() || now.Round() > 1 || now.Turn() == tactics.Player2 && now.ActionsThisTurn() > 0 {
		return server.BadRequest("it is too late to bring a deck, as the guest has played or the match has ended")
	}
	cards, setup, err := h.findDecks(r.Context(), choice)
	if err != nil {
		return err
	}
	options := game.options
	options.Decks[1] = setup.Decks[1].ID
	options.GuestChooses = false
	options.Replaces = game.match.Header.ID
	plan := match.Plan{Game: play.Name, Rules: tactics.RulesVersion, Content: cards.Content, Options: options, FromVisitor: choice.bringsADeck()}
	_, err = h.server.Create(w, r, game.match.AsRematch(plan, 1))
	return err
}
