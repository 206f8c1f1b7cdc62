package routes

import (
	"net/http"
	"net/url"

	"gamehall/internal/games/tactics/cardfiles"
	"gamehall/internal/games/tactics/view"
	"gamehall/internal/hall/match"
	"gamehall/internal/hall/server"
	"gamehall/tactics"
	"gamehall/tactics/ai"
)

// artWith returns our drawings, with the addresses of some cards' own pictures.
func artWith(images map[string]cardfiles.Image, root string) *view.OwnArt {
	art := view.NewOwnArt(root)
	for id := range images {
		art.Pictures[id] = root + "/cards/" + url.PathEscape(id) + "/image"
	}
	return art
}

func (h *site) serveImage(w http.ResponseWriter, r *http.Request) error {
	image, ok := h.images[r.PathValue("id")]
	if !ok {
		return server.NotFound("that card has no picture of its own")
	}
	// An SVG can hold scripts, which must not run even if it is opened by itself.
	w.Header().Set("Content-Security-Policy", "sandbox; default-src 'none'; style-src 'unsafe-inline'; img-src data:")
	w.Header().Set("Content-Type", image.ContentType)
	server.ServeBytes(w, r, "image", image.Data)
	return nil
}

type listedCard struct {
	*tactics.Card
	// Attack is left out for a spell.
	Attack  *int     `json:"attack,omitempty"`
	Text    string   `json:"text"`
	Image   string   `json:"image"`
	Summons []string `json:"summons,omitempty"`
}

type listedDeck struct {
	*tactics.Deck
	Crest string `json:"crest"`
}

func (h *site) listCards(w http.ResponseWriter, r *http.Request) error {
	set, err := h.findCards(r.Context(), r.URL.Query().Get("cards"))
	if err != nil {
		return err
	}
	if len(set.Data) <= match.LargeFile {
		return server.WriteJSON(w, http.StatusOK, h.catalogueOf(set.Value))
	}
	return h.server.WriteBulk(w, r, func() (any, error) { return h.catalogueOf(set.Value), nil })
}

func (h *site) catalogueOf(set *tactics.CardSet) map[string]any {
	var cards []listedCard
	for _, card := range set.Cards() {
		listed := listedCard{Card: card, Text: card.Text(), Image: h.art.Portrait(card)[0], Summons: card.Mentions()}
		if card.Kind != tactics.SpellCard {
			listed.Attack = &card.Attack
		}
		cards = append(cards, listed)
	}
	var decks []listedDeck
	for _, deck := range set.Decks() {
		decks = append(decks, listedDeck{deck, h.art.Crest(deck)})
	}
	return map[string]any{
		"cards": cards, "decks": decks, "glossary": tactics.Glossary(), "opponents": ai.Names(), "defaultOpponent": ai.Default,
	}
}
