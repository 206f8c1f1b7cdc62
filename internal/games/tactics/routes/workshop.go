package routes

import (
	"encoding/json"
	"net/http"

	"gamehall/internal/hall/record"
	"gamehall/internal/hall/server"
	"gamehall/schemas"
	"gamehall/source"
	"gamehall/tactics"
)

// addWorkshopRoutes adds what the workshop asks of the server. The page holds no rule.
func (h *site) addWorkshopRoutes() {
	s := h.server
	s.Handle("GET /workshop", server.WebFile("workshop.html"))
	s.Handle("GET /api/cards/schema", serveSchema)
	s.Handle("GET /api/verdict", h.serveVerdict)
	s.HandleUpload("POST /api/cards", h.keepCards)
	s.HandleUpload("POST /api/drafts/tactics", h.checkDraft)
}

func serveSchema(w http.ResponseWriter, r *http.Request) error {
	data, err := schemas.Files.ReadFile("cards.schema.json")
	if err == nil {
		server.ServeBytes(w, r, "cards.schema.json", data)
	}
	return err
}

func readCardFile(w http.ResponseWriter, r *http.Request) ([]byte, error) {
	return server.ReadBody(w, r, source.MaxSize, "the card file is over the limit of 1 MiB")
}

// checkDraft gives a card file's faults, its set as /api/cards would list it, and the file in its clean form.
func (h *site) checkDraft(w http.ResponseWriter, r *http.Request) error {
	data, err := readCardFile(w, r)
	if err != nil {
		return err
	}
	answer := map[string]any{}
	err = h.server.CheckUpload(r.Context(), func() error {
		set, problems := tactics.Builtin().Extend("cards.json", data)
		answer["problems"] = append(source.Problems{}, problems...)
		if set != nil {
			answer["file"] = cleanFile(set)
		} else {
			set = withoutDecks(data)
		}
		if set != nil {
			answer["catalogue"] = h.catalogueOf(set)
		}
		return nil
	})
	if err != nil {
		return err
	}
	return server.WriteJSON(w, http.StatusOK, answer)
}

// withoutDecks returns the set of a file's cards alone, or nil. A deck that is half built must not hide their text.
func withoutDecks(data []byte) *tactics.CardSet {
	var file struct {
		Cards json.RawMessage `json:"cards"`
	}
	_ = json.Unmarshal(data, &file) // if this fails there are no cards, which Extend refuses
	cardsAlone, _ := json.Marshal(file)
	set, _ := tactics.Builtin().Extend("cards.json", cardsAlone)
	return set
}

func cleanFile(set *tactics.CardSet) map[string]any {
	type withImage struct {
		*tactics.Card
		Image string `json:"image,omitempty"`
	}
	added, decks := set.Added()
	cards := []withImage{}
	for _, card := range added {
		image, _ := card.Image()
		cards = append(cards, withImage{card, image})
	}
	return map[string]any{"cards": cards, "decks": decks}
}

// keepCards stores a card file, for matches and links to name by its hash. It adds to the
// built-in cards and not to the server's own, so that a file has the same id everywhere.
func (h *site) keepCards(w http.ResponseWriter, r *http.Request) error {
	data, err := readCardFile(w, r)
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
