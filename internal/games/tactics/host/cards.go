package host

import (
	"net/http"
	"net/url"

	"gamehall/internal/games/tactics/cardfiles"
	"gamehall/internal/games/tactics/view"
	"gamehall/internal/hall/record"
	"gamehall/internal/hall/server"
	"gamehall/source"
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

func (h *Host) serveImage(w http.ResponseWriter, r *http.Request) error {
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

// keepCards stores a card file, for matches and links to name by its hash. It adds to the
// built-in cards and not to the server's own, so that a file has the same id everywhere.
func (h *Host) keepCards(w http.ResponseWriter, r *http.Request) error {
	data, err := server.ReadBody(w, r, source.MaxSize, "the card file is over the limit of 1 MiB")
	if err != nil {
		return err
	}
	var content record.Content
	var problems source.Problems
	err = h.server.CheckUpload(r.Context(), func() (err error) {
		var set *tactics.CardSet
		set, problems = tactics.Builtin().Extend("cards.json", data)
		if set == nil {
			return server.BadFile("%v", problems)
		}
		content, err = record.NewContent(set)
		return err
	})
	if err != nil {
		return err
	}
	if err := h.server.AdmitBytes(w, r, len(content.Data)); err != nil {
		return err
	}
	if err := h.server.Hall.Store.Keep(r.Context(), content); err != nil {
		return err
	}
	return server.WriteJSON(w, http.StatusCreated, map[string]string{"id": content.Hash, "warnings": problems.Error()})
}

func (h *Host) listCards(w http.ResponseWriter, r *http.Request) error {
	set, err := h.findCards(r.Context(), r.URL.Query().Get("cards"))
	if err != nil {
		return err
	}
	var cards []listedCard
	for _, card := range set.Value.Cards() {
		listed := listedCard{Card: card, Text: card.Text(), Image: h.art.Portrait(card)[0], Summons: card.Mentions()}
		if card.Kind != tactics.SpellCard {
			listed.Attack = &card.Attack
		}
		cards = append(cards, listed)
	}
	var decks []listedDeck
	for _, deck := range set.Value.Decks() {
		decks = append(decks, listedDeck{deck, h.art.Crest(deck)})
	}
	return server.WriteJSON(w, http.StatusOK, map[string]any{
		"cards": cards, "decks": decks, "glossary": tactics.Glossary(), "opponents": ai.Names(), "defaultOpponent": ai.Default,
	})
}
