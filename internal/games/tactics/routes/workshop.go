package routes

import (
	"encoding/json"
	"net/http"

	"gamehall/internal/games/tactics/draft"
	"gamehall/internal/hall/match"
	"gamehall/internal/hall/record"
	"gamehall/internal/hall/server"
	"gamehall/internal/hall/store"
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

// checkDraft gives a card file's faults. The part of it that can be played comes back in its clean form, and as /api/cards would list it.
func (h *site) checkDraft(w http.ResponseWriter, r *http.Request) error {
	data, err := readCardFile(w, r)
	if err != nil {
		return err
	}
	answer := map[string]any{}
	err = h.server.CheckUpload(r.Context(), func() error {
		checked := draft.Check(data)
		answer["problems"] = checked.Problems
		answer["cards"] = checked.Cards
		answer["decks"] = checked.Decks
		if checked.Playable == nil {
			return nil
		}
		answer["playable"] = cleanFile(checked.Playable)
		answer["catalogue"] = h.catalogueOf(checked.Playable)
		if checked.Problems.Err() == nil {
			answer["file"] = answer["playable"]
		}
		return nil
	})
	if err != nil {
		return err
	}
	if len(data) <= match.LargeFile/8 { // the answer has the file twice over, with its text
		return server.WriteJSON(w, http.StatusOK, answer)
	}
	return h.server.WriteBulk(w, r, func() (any, error) { return answer, nil })
}

// Export implements [server.Exporter].
func (*site) Export(things []store.Thing) map[string]string {
	lists := map[string][]json.RawMessage{}
	for _, thing := range things {
		if thing.Kind == "card" || thing.Kind == "deck" {
			lists[thing.Kind+"s"] = append(lists[thing.Kind+"s"], thing.Data)
		}
	}
	if len(lists) == 0 {
		return nil
	}
	// It is not indented, as deep nesting would then make it far larger than what is stored.
	text, _ := json.Marshal(lists) // each part is JSON
	return map[string]string{"cards.json": string(text)}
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
