package routes

import (
	"context"

	"gamehall/internal/bots"
	"gamehall/internal/games/tactics/episode"
	"gamehall/internal/hall/record"
	"gamehall/internal/hall/server"
	"gamehall/tactics"
)

// A deckChoice names two decks. Each set is given by its hash.
type deckChoice struct {
	// Cards is the set that both decks are in, or empty for the server's own.
	Cards, Deck, OpponentDeck string
	// DeckCards and OpponentCards are for a deck that is brought from a set of its own.
	DeckCards, OpponentCards string
}

func (c deckChoice) bringsADeck() bool { return c.DeckCards != "" || c.OpponentCards != "" }

// findDecks returns one set that has both decks.
func (h *site) findDecks(ctx context.Context, choice deckChoice) (cardSet, tactics.Setup, error) {
	cards, err := h.findCards(ctx, choice.Cards)
	if err == nil && choice.DeckCards != "" {
		cards, choice.Deck, err = h.bring(ctx, cards, choice.DeckCards, choice.Deck)
	}
	if err == nil && choice.OpponentCards != "" {
		cards, choice.OpponentDeck, err = h.bring(ctx, cards, choice.OpponentCards, choice.OpponentDeck)
	}
	if err != nil {
		return cards, tactics.Setup{}, err
	}
	setup, err := tactics.NewSetup(cards.Value, choice.Deck, choice.OpponentDeck)
	return cards, setup, asBadRequest(ctx, err)
}

// deckNames returns the [play.Options.DeckNames] of two decks.
func deckNames(setup tactics.Setup) (names [2]string) {
	for i, deck := range setup.Decks {
		if builtin, err := tactics.Builtin().Deck(deck.ID); err != nil || builtin.Name != deck.Name {
			names[i] = deck.Name
		}
	}
	return names
}

// bring adds a deck of a stored set to another set, and returns its id there.
func (h *site) bring(ctx context.Context, into cardSet, fromHash, deck string) (both cardSet, id string, err error) {
	from, err := h.findCards(ctx, fromHash)
	if err != nil {
		return both, "", err
	}
	err = h.server.WorkOn(ctx, len(into.Data)+len(from.Data), func() error {
		both.Value, id, err = into.Value.Bring(from.Value, deck)
		if err != nil {
			return asBadRequest(ctx, err)
		}
		both.Content, err = record.NewContent(both.Value)
		return err
	})
	return both, id, err
}

// chooseForBots is the card game's [hosted.Game.Choose].
func (h *site) chooseForBots(ctx context.Context, request server.CreateRequest) (*bots.Setup, string, error) {
	var wanted deckChoice
	if err := request.Decode(&wanted); err != nil {
		return nil, "", err
	}
	cards, found, err := h.findDecks(ctx, wanted)
	if err != nil {
		return nil, "", err
	}
	first, second := found.Decks[0], found.Decks[1]
	setup, err := episode.Choice{Cards: cards.Value, Content: cards.Content, Decks: []string{first.ID, second.ID}}.Setup()
	return setup, first.Name + " and " + second.Name, err
}
