package routes

import (
	"context"
	"net/http"

	"gamehall/internal/games/tactics/balance"
	"gamehall/internal/hall/server"
)

// A pairing is two decks of the set with a hash.
type pairing struct{ cards, deck, opponentDeck string }

func (h *site) serveOdds(w http.ResponseWriter, r *http.Request) error {
	query := r.URL.Query()
	choice := deckChoice{
		Cards: query.Get("cards"), Deck: query.Get("deck"), OpponentDeck: query.Get("opponentDeck"),
		DeckCards: query.Get("deckCards"), OpponentCards: query.Get("opponentCards"),
	}
	cards, setup, err := h.findDecks(r.Context(), choice)
	if err != nil {
		return err
	}
	key := pairing{cards.Hash, setup.Decks[0].ID, setup.Decks[1].ID}
	found, err := h.odds.get(r.Context(), key, func() (balance.Odds, error) { return balance.FirstPlayersOdds(r.Context(), setup) })
	if err != nil {
		return err
	}
	return server.WriteJSON(w, http.StatusOK, found)
}

// A trial is a swap in the set with a hash.
type trial struct {
	cards string
	balance.Swap
}

func (h *site) serveVerdict(w http.ResponseWriter, r *http.Request) error {
	query := r.URL.Query()
	cards, err := h.findCards(r.Context(), query.Get("cards"))
	if err != nil {
		return err
	}
	swap := balance.Swap{Card: query.Get("card"), Deck: query.Get("deck"), Replacing: query.Get("replacing")}
	found, err := h.verdicts.get(r.Context(), trial{cards.Hash, swap}, func() (balance.CardVerdict, error) {
		verdict, err := balance.JudgeCard(r.Context(), cards.Value, swap)
		return verdict, asBadRequest(r.Context(), err)
	})
	if err != nil {
		return err
	}
	return server.WriteJSON(w, http.StatusOK, found)
}

// asBadRequest blames the request for an error, unless it is only that the request has ended.
func asBadRequest(ctx context.Context, err error) error {
	if err == nil || ctx.Err() != nil {
		return err
	}
	return server.BadRequest("%v", err)
}
