package routes

import (
	"context"
	"net/http"
	"net/url"
	"strings"

	"gamehall/internal/games/tactics/balance"
	"gamehall/internal/hall/server"
)

func (h *site) serveOdds(w http.ResponseWriter, r *http.Request) error {
	query := r.URL.Query()
	choice := deckChoice{
		Cards: idIn(query, "cards"), Deck: idIn(query, "deck"), OpponentDeck: idIn(query, "opponentDeck"),
		DeckCards: idIn(query, "deckCards"), OpponentCards: idIn(query, "opponentCards"),
	}
	// The decks are found in the job, so that known odds never wait, and no set is held while it queues.
	found, err := h.odds.get(r.Context(), choice, func() (balance.Odds, error) {
		_, setup, err := h.findDecks(r.Context(), choice)
		if err != nil {
			return balance.Odds{}, err
		}
		return balance.FirstPlayersOdds(r.Context(), setup)
	})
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
	swap := balance.Swap{Card: idIn(query, "card"), Deck: idIn(query, "deck"), Replacing: idIn(query, "replacing")}
	found, err := h.verdicts.get(r.Context(), trial{idIn(query, "cards"), swap}, func() (balance.CardVerdict, error) {
		cards, err := h.findCards(r.Context(), query.Get("cards"))
		if err != nil {
			return balance.CardVerdict{}, err
		}
		verdict, err := balance.JudgeCard(r.Context(), cards.Value, swap)
		return verdict, asBadRequest(r.Context(), err)
	})
	if err != nil {
		return err
	}
	return server.WriteJSON(w, http.StatusOK, found)
}

// idIn returns a copy of a field, so that a known answer's key does not keep the whole address in memory.
func idIn(query url.Values, field string) string { return strings.Clone(query.Get(field)) }

// asBadRequest blames the request for an error, unless it is only that the request has ended.
func asBadRequest(ctx context.Context, err error) error {
	if err == nil || ctx.Err() != nil {
		return err
	}
	return server.BadRequest("%v", err)
}
